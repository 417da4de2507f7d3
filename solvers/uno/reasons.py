"""What each theme of sharp's score has to say for one move over another. None means nothing that is plainly true."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solvers.uno.cards import COLOUR_NAMES, NO_COLOUR, Card, Colour
from solvers.uno.deck_terms import Terms
from solvers.uno.odds import Odds
from solvers.uno.outlook import hand_giver, victim_of
from solvers.uno.state import Move, Seat
from solvers.uno.view import View
from solvers.wording import Template, Text, joined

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


def _lacking(contest: Contest, seat: Seat, colour: Colour) -> Text | None:
    view, tell = contest.view, contest.view.tells[seat]
    values = {"name": contest.names[seat], "colour": COLOUR_NAMES[colour]}
    if tell.drew_on == colour:
        return Text("{name} drew on {colour} last turn.", **values)
    # Any short hand probably lacks any one colour: say so only when play has shown it.
    odds, kinds = contest.odds, view.deck.colour_bits[colour]
    if odds.holds_none(seat, kinds) < 0.5 or odds.expected(seat, kinds) > 0.6 * view.counts[seat] * odds.share(kinds):
        return None
    if colour in tell.lacks and not view.rules.seven_zero:  # under seven-zero, someone else may have held the hand
        return Text("{name} drew on {colour} earlier, and probably still has none.", **values)
    return Text("{name} probably has no {colour}.", **values)


def _blocking(contest: Contest) -> Text | None:
    view, names, odds, best, other = contest
    seat = best.replier
    if seat == view.seat or seat in view.partners or best.colour == NO_COLOUR:
        return None
    if other.replier != seat or other.colour == NO_COLOUR:
        return _lacking(contest, seat, best.colour)
    values = {"name": names[seat], "colour": COLOUR_NAMES[best.colour], "other": COLOUR_NAMES[other.colour]}
    if best.colour == other.colour:
        if best.move.card is None or best.term("rank_left") >= other.term("rank_left"):
            return None
        if best.move.card in view.deck.numbers:
            return Text("Fewer unseen cards match its number, so the colour is more likely to stay {colour}.", **values)
        return Text("Fewer unseen cards match its symbol, so the colour is more likely to stay {colour}.", **values)
    if odds.expected(seat, view.deck.colour_bits[best.colour]) >= odds.expected(
        seat, view.deck.colour_bits[other.colour]
    ):
        if view.tells[seat].named == other.colour and not view.rules.seven_zero:
            return Text("{name} chose {other}, and probably wants it.", **values)
        if best.term("colour_left") < other.term("colour_left"):
            return Text("Fewer {colour} cards than {other} are still unseen.", **values)
        return None
    return _lacking(contest, seat, best.colour) or Text(
        "Going by the cards seen so far, {name} is likely to hold less {colour} than {other}.", **values
    )


def _blocking_others(contest: Contest) -> Text | None:
    view, _, odds, best, other = contest
    if NO_COLOUR in (best.colour, other.colour):
        return None
    chosen, otherwise = view.deck.colour_bits[best.colour], view.deck.colour_bits[other.colour]
    gains = {
        seat: (odds.holds_none(seat, chosen) - odds.holds_none(seat, otherwise)) / count
        for seat, count in enumerate(view.counts)
        if seat not in (view.seat, best.replier, *view.partners)
    }
    seat = max(gains, key=gains.__getitem__, default=None)
    return None if seat is None or gains[seat] <= 0 else _lacking(contest, seat, best.colour)


def _following(contest: Contest) -> Text | None:
    view, _, _, best, other = contest
    if NO_COLOUR in (best.colour, other.colour):
        return None
    held, otherwise = ([view.deck.colour_of[card] for card in each.kept].count(each.colour) for each in (best, other))
    colour = COLOUR_NAMES[best.colour]
    if best.replier == view.seat or not held:
        return None
    if held > otherwise or other.replier == view.seat:
        return Template(
            "You will still hold {count} {colour} card to follow with.",
            "You will still hold {count} {colour} cards to follow with.",
        ).fill(count=held, colour=colour)
    if best.term("follows_with_action") > other.term("follows_with_action"):
        return Text("You will still hold a {colour} action card to follow with.", colour=colour)
    return None


def _finishing(contest: Contest) -> Text | None:
    _, _, _, best, other = contest
    if best.move.kind == "draw" or other.term("ends_on_wild"):
        return None
    if best.term("ends_on_wild"):
        return Text("It leaves you nothing but wilds, which go on any colour.")
    if best.term("nearly_ends_on_wild") > other.term("nearly_ends_on_wild"):
        return Text("It leaves you one coloured card to shed before you finish on a wild.")
    return None


def _keeping(contest: Contest) -> Text | None:
    """Whether a varied hand or a narrow one scores better depends on the table, so this can praise either."""
    view, _, _, best, other = contest
    if best.move.card is None or other.move.card is None or {best.move.card, other.move.card} & view.deck.wilds:
        return None
    if min(len(best.kept), len(other.kept)) < len(view.hand) - 1:
        return None
    if best.term("colours") < other.term("colours"):
        return Text("It sheds your only {colour} card while you have the chance.", colour=COLOUR_NAMES[best.colour])
    if best.term("colours") > other.term("colours"):
        return Template(
            "It leaves you cards in {count} colour, so you are less likely to be stuck.",
            "It leaves you cards in {count} colours, so you are less likely to be stuck.",
        ).fill(count=int(best.term("colours")))
    if len(view.counts) == 2 and best.term("lone_actions") < other.term("lone_actions"):
        return Text("It leaves fewer of your action cards without a number of their colour to follow them.")
    if best.term("cover") > other.term("cover"):
        return Text("The cards that you keep will fit more of those still to come.")
    return None


def _can_be_stacked_on(view: View, card: Card) -> bool:
    return view.rules.stacking and view.deck.symbol_of[card].draws > 0


def _can_be_answered(view: View, card: Card) -> bool:
    """Whether house rules let someone undo what an action card does to the order of play."""
    return _can_be_stacked_on(view, card) or (view.rules.jump_in and card not in view.deck.wilds)


def _chaining(contest: Contest) -> Text | None:
    view, _, _, best, other = contest
    if best.replier != view.seat:
        if other.term("stranded") and other.move.card is not None:
            return Text("You would have nothing to follow your {card} with.", card=view.deck.name_of(other.move.card))
        return None
    if best.colour == NO_COLOUR:
        return None
    matches = view.deck.matches[best.colour][view.top if best.move.card is None else best.move.card]
    follow_ups = [view.deck.name_of(card) for card in best.kept if card in matches - view.deck.wilds]
    if not follow_ups:
        return None
    card = follow_ups[-1]
    if best.move.card is None:
        return Text("You can follow at once with {card}.", card=card)
    if view.deck.symbol_of[best.move.card].skips_everyone and not view.rules.jump_in:
        return Text("You play again, and can follow it with {card}.", card=card)
    if len(view.counts) > 2:
        return None
    if _can_be_answered(view, best.move.card):
        return Text("With two players you play again unless it is answered, and can follow it with {card}.", card=card)
    return Text("With two players you play again, and can follow it with {card}.", card=card)


def _timing(contest: Contest) -> Text | None:
    """Why to spend a special card now, or save it."""
    view, _, _, best, other = contest
    card, saved, following = best.move.card, other.move.card, view.neighbour(1)
    if card == saved or (saved is not None and saved not in best.kept):
        return None
    attack = None if card is None or not view.deck.symbol_of[card].steers else _attacking(contest, card)
    warning = _short_hand(contest, following)
    if attack and warning and card is not None and victim_of(view, view.deck.symbol_of[card]) == following:
        return joined([warning, attack])
    if saved is None:
        if warning:
            return joined([warning, Text("This is no time to hold cards back.")])
        return Text("Holding it back is not worth having an extra card.")
    if saved in view.deck.wilds:
        return Text("It saves your {card} for when you need it more.", card=view.deck.name_of(saved))
    if saved in view.deck.numbers:
        return attack
    is_worse = view.seat not in (best.replier, other.replier) and view.counts[other.replier] < view.counts[best.replier]
    if is_worse and not _can_be_answered(view, saved) and (warning := _short_hand(contest, other.replier)):
        return joined([warning, Text("Your {card} would give them the turn.", card=view.deck.name_of(saved))])
    if card is None or card in view.deck.numbers:
        return Text("It saves your {card} for when it will do more.", card=view.deck.name_of(saved))
    return attack


def _short_hand(contest: Contest, seat: Seat) -> Text | None:
    count, name = contest.view.counts[seat], contest.names[seat]
    if count > _SHORT_HAND or seat in contest.view.partners:
        return None
    return Text.plural("{name} has only {count} card.", "{name} has only {count} cards.", count=count, name=name)


def _attacking(contest: Contest, card: Card) -> Text | None:
    """What an action card does to the next player, under the rules of this table."""
    view, replier, symbol = contest.view, contest.best.replier, contest.view.deck.symbol_of[card]
    following = victim_of(view, symbol)
    if following == view.seat or following in view.partners:
        return None
    name = contest.names[following]
    if symbol.reverses and not symbol.punishes and len(view.counts) > 2:
        if view.counts[replier] <= view.counts[following]:
            return None
        return Text(
            "It turns play towards {other}, who has more cards than {name}.", name=name, other=contest.names[replier]
        )
    if _can_be_stacked_on(view, card):
        return Text("{name} will have to draw, unless a card is stacked on it.", name=name)
    if _can_be_answered(view, card):
        return Text("It costs {name} a turn, unless someone jumps in.", name=name)
    if not symbol.punishes:
        return Text("It costs {name} a turn.", name=name)
    return Text("It costs {name} a turn and adds to their hand.", name=name)


def _swapping(contest: Contest) -> Text | None:
    """A swap is a reason only if it gains cards, or loses fewer than the other move would."""
    view, names, _, best, other = contest
    giver, other_giver = hand_giver(view, best.move), hand_giver(view, other.move)
    if giver is not None and view.counts[giver] < len(best.kept):
        return Template(
            "You give away {count} card and get {theirs} from {name}.",
            "You give away {count} cards and get {theirs} from {name}.",
        ).fill(count=len(best.kept), theirs=view.counts[giver], name=names[giver])
    held = len(best.kept) + (best.move.kind == "draw") if giver is None else view.counts[giver]
    if other_giver is None:
        return None
    if view.counts[other_giver] <= held:
        return _keeping_an_answer(contest) if giver is None else None
    return Template(
        "Taking the hand of {name} instead would leave you with {count} card.",
        "Taking the hand of {name} instead would leave you with {count} cards.",
    ).fill(count=view.counts[other_giver], name=names[other_giver])


def _keeping_an_answer(contest: Contest) -> Text | None:
    view, _, _, best, other = contest
    card = max(other.kept, key=lambda card: view.deck.symbol_of[card].draws)
    if card not in best.kept or not _can_be_stacked_on(view, card):
        return None
    return Text("Changing hands would give away your {card}.", card=view.deck.name_of(card))


VOICES: dict[str, Callable[[Contest], Text | None]] = {
    "blocking": _blocking,
    "blocking_others": _blocking_others,
    "following": _following,
    "keeping": _keeping,
    "finishing": _finishing,
    "chaining": _chaining,
    "timing": _timing,
    "swapping": _swapping,
    "shedding": lambda contest: Text("It sheds more points, in case you lose the round."),
}
