"""What the whole table can guess about a hand from how it has been played.

Tells are made from public play alone, never from the hand. They assume that a player draws only when nothing fits, so
they are good guesses rather than facts. A set of cards is an integer with one bit for each face.
"""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from solvers.uno.cards import Card, Colour, Face

ANY_CARD = -1  # every bit, whatever the deck


class Tell(Struct, frozen=True, gc=False, omit_defaults=True):
    could_be: tuple[int, ...]  # for each card in the hand, oldest first, the set of cards that it might be
    lacks: tuple[Colour, ...] = ()  # colours drawn on, with no penalty taken and none of them played since
    drew_on: Colour | None = None  # if the holder's last turn was a draw, the colour then in force
    named: Colour | None = None  # the colour that the holder last named, until they play it or draw on it


def unknown(cards: int) -> Tell:
    return Tell((ANY_CARD,) * cards)


def known(cards: Iterable[Card]) -> Tell:
    return Tell(tuple([1 << card for card in cards]))


def after_play(tell: Tell, card: Card, face: Face, colour: Colour | None, just_drawn: bool = False) -> Tell:
    """`colour` is the one that was named with it."""
    could_be = tell.could_be
    if just_drawn:
        return Tell(could_be[:-1], tell.lacks, tell.drew_on, tell.named if colour is None else colour)
    bit = 1 << card
    if bit in could_be:
        index = could_be.index(bit)
    else:
        # Crossing off the oldest card that fits, which is the best known, never rules out too much.
        index = 0
        while index < len(could_be) and not could_be[index] & bit:
            index += 1
    could_be = could_be[:index] + could_be[index + 1 :] if index < len(could_be) else _after_surprise(could_be, face)
    lacks = tell.lacks
    if face.colour in lacks:
        lacks = tuple(lacked for lacked in lacks if lacked != face.colour)
    named = colour if colour is not None else None if face.colour == tell.named else tell.named
    return Tell(could_be, lacks, None, named)


def _after_surprise(could_be: tuple[int, ...], face: Face) -> tuple[int, ...]:
    """They held the card back. Many save a wild, but after any other card, only cards that were seen are trusted."""
    seen = [bits for bits in could_be if is_seen(bits)]
    guessed = [bits if face.is_wild else ANY_CARD for bits in could_be if not is_seen(bits)]
    return (*seen, *guessed)[:-1]


def is_seen(bits: int) -> bool:
    """Whether the set is one face. In a tell, that is a card that the table has seen."""
    return bits & (bits - 1) == 0


def _narrowed(could_be: tuple[int, ...], allowed: int) -> tuple[int, ...]:
    return tuple([bits & allowed or (bits if is_seen(bits) else allowed) for bits in could_be])


def after_draw(tell: Tell, colour: Colour, misfits: int, cards: int) -> Tell:
    """The holder drew rather than play. What they drew is taken not to fit either, unless they now play it."""
    could_be = _narrowed(tell.could_be, misfits) + (misfits,) * cards
    lacks = tell.lacks if colour in tell.lacks else (*tell.lacks, colour)
    return Tell(could_be, lacks, colour, None if tell.named == colour else tell.named)


def after_penalty(tell: Tell, taken: Iterable[int]) -> Tell:
    return Tell((*tell.could_be, *taken), (), None, tell.named)


def holding_only(tell: Tell, allowed: int) -> Tell:
    return Tell(_narrowed(tell.could_be, allowed), tell.lacks, tell.drew_on, tell.named)


def knowing(tell: Tell, cards: Iterable[Card]) -> Tell:
    """For one who remembers that these are in the hand. They are older than any card that was drawn since."""
    seen = [*(Counter(filter(is_seen, tell.could_be)) | Counter(known(cards).could_be)).elements()]
    guessed = [bits for bits in tell.could_be if not is_seen(bits)]
    could_be = (*seen, *guessed[len(seen) + len(guessed) - len(tell.could_be) :])
    return Tell(could_be, tell.lacks, tell.drew_on, tell.named)


def after_changing_hands(tell: Tell) -> Tell:
    """What is known of the cards goes with them; what their last holder did does not."""
    return Tell(tell.could_be, tell.lacks)
