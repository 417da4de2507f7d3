"""What each theme of sharp's score has to say for one move over another. None means nothing that is plainly true."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solvers.prose import counted
from solvers.uno.cards import (
    COLOUR_NAMES,
    COLOUR_OF,
    MATCHES,
    RANK_OF,
    REVERSE,
    SKIP,
    WILD,
    Card,
    Colour,
    card_name,
)
from solvers.uno.odds import Odds
from solvers.uno.state import Move, Seat
from solvers.uno.tells import COLOUR_BITS
from solvers.uno.terms import Terms, hand_giver
from solvers.uno.view import View

_SHORT_HAND = 3


class Option(NamedTuple):
    move: Move
    terms: Terms
    kept: list[Card]
    colour: Colour
    replier: Seat

    def term(self, name: str) -> float:
        return self.terms.get(name, 0)


class Contest(NamedTuple):
    view: View
    names: Sequence[str]
    odds: Odds
    best: Option
    other: Option


def _lacking(contest: Contest, seat: Seat, colour: Colour) -> str | None:
    view, name, tell = contest.view, contest.names[seat], contest.view.tells[seat]
    if tell.drew_on == colour:
        return f"{name} drew on {COLOUR_NAMES[colour]} last turn."
    # Any short hand probably lacks any one colour: say so only when play has shown it.
    odds, kinds = contest.odds, COLOUR_BITS[colour]
    if odds.holds_none(seat, kinds) < 0.5 or odds.expected(seat, kinds) > 0.6 * view.counts[seat] * odds.share(kinds):
        return None
    if colour in tell.lacks and not view.rules.seven_zero:  # under seven-zero, someone else may have held the hand
        return f"{name} drew on {COLOUR_NAMES[colour]} earlier, and probably still has none."
    return f"{name} probably has no {COLOUR_NAMES[colour]}."


def _blocking(contest: Contest) -> str | None:
    view, names, odds, best, other = contest
    if best.replier == view.seat:
        return None
    seat, name, colour = best.replier, names[best.replier], COLOUR_NAMES[best.colour]
    if other.replier != seat:
        return _lacking(contest, seat, best.colour)
    if best.colour == other.colour:
        if best.move.card is not None and best.term("rank_left") < other.term("rank_left"):
            return (
                f"Fewer unseen cards match its {_face(best.move.card)}, so the colour is more likely to stay {colour}."
            )
        return None
    if odds.expected(seat, COLOUR_BITS[best.colour]) >= odds.expected(seat, COLOUR_BITS[other.colour]):
        if view.tells[seat].named == other.colour and not view.rules.seven_zero:
            return f"{name} chose {COLOUR_NAMES[other.colour]}, and probably wants it."
        if best.term("colour_left") < other.term("colour_left"):
            return f"Fewer {colour} cards than {COLOUR_NAMES[other.colour]} are still unseen."
        return None
    return _lacking(contest, seat, best.colour) or (
        f"Going by the cards seen so far, {name} is likely to hold less {colour} than {COLOUR_NAMES[other.colour]}."
    )


def _face(card: Card) -> str:
    return "number" if RANK_OF[card] < SKIP else "symbol"


def _blocking_others(contest: Contest) -> str | None:
    view, _, odds, best, other = contest
    gains = {
        seat: (odds.holds_none(seat, COLOUR_BITS[best.colour]) - odds.holds_none(seat, COLOUR_BITS[other.colour])) / n
        for seat, n in enumerate(view.counts)
        if seat not in (view.seat, best.replier)
    }
    seat = max(gains, key=gains.__getitem__, default=None)
    return None if seat is None or gains[seat] <= 0 else _lacking(contest, seat, best.colour)


def _following(contest: Contest) -> str | None:
    view, _, _, best, other = contest
    held, otherwise = ([COLOUR_OF[card] for card in each.kept].count(each.colour) for each in (best, other))
    colour = COLOUR_NAMES[best.colour]
    if best.replier == view.seat or not held:
        return None
    if held > otherwise or other.replier == view.seat:
        return f"You will still hold {counted(held, colour + ' card')} to follow with."
    if best.term("follows_with_action") > other.term("follows_with_action"):
        return f"You will still hold a {colour} action card to follow with."
    return None


def _finishing(contest: Contest) -> str | None:
    _, _, _, best, other = contest
    if best.term("ends_on_wild") > other.term("ends_on_wild"):
        return "It leaves you nothing but wilds, which go on anything."
    if best.term("nearly_ends_on_wild") > other.term("nearly_ends_on_wild") and not other.term("ends_on_wild"):
        return "It leaves you one coloured card to shed before you finish on a wild."
    return None


def _keeping(contest: Contest) -> str | None:
    """Whether a varied hand or a narrow one scores better depends on the table, so this can praise either."""
    view, _, _, best, other = contest
    if best.move.card is None or other.move.card is None or max(best.move.card, other.move.card) >= WILD:
        return None
    if best.term("colours") < other.term("colours"):
        return f"It sheds your only {COLOUR_NAMES[best.colour]} card while you have the chance."
    if best.term("colours") > other.term("colours"):
        return f"It leaves you cards in {best.term('colours'):.0f} colours, so you are less likely to be stuck."
    if len(view.counts) == 2 and best.term("lone_actions") < other.term("lone_actions"):
        return "It leaves fewer of your action cards without a number of their colour to follow them."
    if best.term("cover") > other.term("cover"):
        return "The cards that you keep will fit more of those still to come."
    if best.term("cover") < other.term("cover"):
        return "The cards that you keep match fewer unseen cards, so they will be harder to follow."
    return None


def _chaining(contest: Contest) -> str | None:
    view, _, _, best, other = contest
    if best.replier != view.seat:
        if other.term("stranded") and other.move.card is not None:
            return f"You would have nothing to follow your {card_name(other.move.card)} with."
        return None
    rank = RANK_OF[view.top if best.move.card is None else best.move.card]
    follow_ups = [card for card in best.kept if card < WILD and card in MATCHES[best.colour][rank]]
    if not follow_ups:
        return None
    if best.move.card is None:
        return f"You can follow at once with {card_name(follow_ups[-1])}."
    unless = " unless it is stacked on" if view.rules.stacking and RANK_OF[best.move.card] > REVERSE else ""
    return f"With two players you play again{unless}, and can follow it with {card_name(follow_ups[-1])}."


def _timing(contest: Contest) -> str | None:
    """Why to spend a special card now, or save it."""
    view, names, _, best, other = contest
    card, saved, following = best.move.card, other.move.card, view.neighbour(1)
    short = f"{names[following]} has only {counted(view.counts[following], 'card')}"
    if card == saved:
        return None
    if card is not None and RANK_OF[card] >= SKIP and card != WILD and view.counts[following] <= _SHORT_HAND:
        return f"{short}, and this keeps the turn from them."
    if saved is not None and saved >= WILD:
        return f"It saves your {card_name(saved)} for when you need it more."
    if saved is None and card is not None:
        if view.counts[following] <= _SHORT_HAND:
            return f"{short}, so this is no time to hold cards back."
        return "Holding it back is not worth having an extra card."
    if saved is not None and RANK_OF[saved] >= SKIP:
        if other.replier != view.seat and view.counts[other.replier] < min(view.counts[following], _SHORT_HAND + 1):
            cards = counted(view.counts[other.replier], "card")
            return f"Your {card_name(saved)} would give the turn to {names[other.replier]}, who has only {cards}."
        if card is None or RANK_OF[card] < SKIP:
            return f"It saves your {card_name(saved)} for when it will do more."
    if card is not None and RANK_OF[card] >= SKIP and card != WILD:
        if RANK_OF[card] == REVERSE and len(view.counts) > 2:
            cards = counted(view.counts[best.replier], "card")
            return f"It turns play towards {names[best.replier]}, who has {cards}."
        return f"It costs {names[following]} a turn{'' if RANK_OF[card] <= REVERSE else ' and adds to their hand'}."
    return None


def _swapping(contest: Contest) -> str | None:
    view, names, _, best, other = contest
    for option, form in (
        (best, "You give away {mine} and get {theirs} from {name}."),
        (other, "Your {card} would leave you with {theirs} from {name}."),
    ):
        card = option.move.card
        if card is not None and (giver := hand_giver(view, card, option.move.target)) is not None:
            mine, theirs = counted(len(option.kept), "card"), counted(view.counts[giver], "card")
            return form.format(mine=mine, theirs=theirs, name=names[giver], card=card_name(card))
    return None


def _shedding(contest: Contest) -> str | None:
    return "It sheds more points, in case you lose the round."


VOICES: dict[str, Callable[[Contest], str | None]] = {
    "blocking": _blocking,
    "blocking_others": _blocking_others,
    "following": _following,
    "keeping": _keeping,
    "finishing": _finishing,
    "chaining": _chaining,
    "timing": _timing,
    "swapping": _swapping,
    "shedding": _shedding,
}
