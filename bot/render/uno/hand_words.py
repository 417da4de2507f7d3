"""All that a hand's picture shows, in words. What matters most comes first, since alt text may be cut short."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from bot.render.uno.views import HandView
from bot.render.uno.words import WAITING, seat_line, tidied, top_line
from solvers.uno.cards import COLOUR_LABELS, NO_COLOUR, Card
from solvers.uno.deck import Deck
from solvers.wording import Text, joined

YOUR_TURN = Text("Your turn")


def hand_lines(view: HandView) -> Iterator[Text]:
    deck = view.deck
    yield Text.plural("Your hand: {count} card", "Your hand: {count} cards", count=len(view.cards))
    yield from _by_colour(view.cards, deck)
    yield top_line(view)
    if view.drawn is not None:
        yield Text("You drew: {card}", card=deck.name_of(view.drawn))
    if view.penalty:
        yield WAITING.fill(count=view.penalty)
    if view.your_turn:
        yield YOUR_TURN
    if playable := view.playable.intersection(view.cards):
        yield Text("You can play: {cards}", cards=_in_one_line(playable, deck))
    others = [(seat, tidied(seat.name)) for seat in view.seats[1:]]
    if others:
        yield Text("After you: {players}", players=joined((seat_line(*each) for each in others), "; "))
    if deck.card_limit:
        yield Text("Whoever reaches {limit} cards is out", limit=deck.card_limit)
    yield from view.told
    for seat, name in others:
        if seat.faces:
            yield Text("Your partner {name} holds: {cards}", name=name, cards=_in_one_line(seat.faces, deck))
        if seat.backs:
            yield Text("The backs of {name}'s cards: {cards}", name=name, cards=_in_one_line(seat.backs, deck))
    if view.pile_back is not None:
        yield Text("The back of the next card: {card}", card=deck.name_of(view.pile_back))


def _in_one_line(cards: Iterable[Card], deck: Deck) -> Text:
    return joined(_by_colour(cards, deck), "; ")


def _by_colour(cards: Iterable[Card], deck: Deck) -> Iterator[Text]:
    for _, stacks in groupby(sorted(Counter(cards).items()), lambda stack: deck.colour_of[stack[0]]):
        yield _of_one_colour(tuple(stacks), deck)


@lru_cache(maxsize=4096)
def _of_one_colour(stacks: tuple[tuple[Card, int], ...], deck: Deck) -> Text:
    """Such as "Red 3, 7 ×2, Skip": naming each colour once lets the largest hand fit in alt text."""
    names = (joined([deck.symbol_of[card].name, f"×{count}" if count > 1 else None]) for card, count in stacks)
    colour = deck.colour_of[stacks[0][0]]
    return joined([None if colour == NO_COLOUR else COLOUR_LABELS[colour], joined(names, ", ")])
