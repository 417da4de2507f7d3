"""Dealing players in, at the start or in mid-round, and taking them out."""

from random import Random

from msgspec.structs import replace

from solvers.uno import effects, piles, tells
from solvers.uno.cards import Face
from solvers.uno.deck import MIN_SEATS, Deck
from solvers.uno.legal import NO_SEAT, ROUND_OVER
from solvers.uno.setup import Rules, in_force
from solvers.uno.state import Backs, Event, IllegalMove, Memory, Round, Seat
from solvers.wording import Text

_TEAMS_ARE_FIXED = Text("The teams cannot change in the middle of a round.")


def deal(seats: int, rules: Rules, rng: Random, first: Seat | None = None) -> tuple[Round, list[Event]]:
    """With no `first`, the players draw for the highest number."""
    if objection := rules.objection_to(seats):
        raise ValueError(objection)
    deck, events = rules.deck, []
    if first is None:
        events.append(_draw_for_start(deck, seats, rng))
        first = events[0].who
    elif not 0 <= first < seats:
        raise ValueError(f"A table of {seats} has no seat {first}.")
    round = _dealt(seats, in_force(rules), rng, first)
    face = deck.faces[round.top]
    events.append(Event("first_card", first, round.top))
    if face.is_wild:
        round.phase = "colour"
    elif face.symbol.skips:
        effects.skip(round, events)
    elif face.symbol.draws:
        effects.threaten(round, face.symbol.draws, rng, events)
    elif face.symbol.reverses:
        round.direction = -1
        round.turn = round.after(first)
        events.append(Event("reversed", first))
    return round, events


def _dealt(seats: int, rules: Rules, rng: Random, first: Seat) -> Round:
    deck = rules.deck
    round = Round(
        rules=rules,
        hands=[],
        pile=list(deck.cards[0]),
        discards=[],
        backs=Backs([], rng.sample(deck.cards[1], len(deck.cards[1])), []) if deck.is_two_sided else None,
        colour=0,
        first=first,
        turn=first,
        called=[False] * seats,
        tells=[tells.unknown(rules.hand_size)] * seats,
        bluffed=[False] * seats,
    )
    piles.shuffle(round, rng)
    for seat in range(seats):
        for layer in round.layers:
            layer.hands.append(layer.pile[: -rules.hand_size - 1 : -1])
            del layer.pile[-rules.hand_size :]
        piles.sort_hand(round, seat)
    while not _may_start(deck, deck.faces[round.pile[-1]]):
        if not any(_may_start(deck, deck.faces[card]) for card in round.pile):
            return _dealt(seats, rules, rng, first)
        piles.shuffle(round, rng)
    for layer in round.layers:
        layer.discards.append(layer.pile.pop())
    round.colour = deck.colour_of[round.top]
    return round


def _may_start(deck: Deck, face: Face) -> bool:
    return face.symbol.number is not None if deck.starts_on_number else not (face.is_wild and face.symbol.punishes)


def _draw_for_start(deck: Deck, seats: int, rng: Random) -> Event:
    tied = list(range(seats))
    while True:
        cards = dict(zip(tied, rng.sample(deck.cards[0], len(tied)), strict=True))
        numbers = {seat: deck.symbol_of[card].number or 0 for seat, card in cards.items()}
        tied = [seat for seat in tied if numbers[seat] == max(numbers.values())]
        if len(tied) == 1:
            return Event("high_card", tied[0], cards[tied[0]])


def table_full(rules: Rules) -> Text:
    return Text("The table is full: it takes at most {most} players.", most=rules.most_seats)


def add_seat(round: Round, rng: Random) -> list[Event]:
    """Deals a newcomer in, as the last seat."""
    seat, size = len(round.hands), round.rules.hand_size
    if round.phase == "over":
        raise IllegalMove(ROUND_OVER)
    if round.rules.teams:
        raise IllegalMove(_TEAMS_ARE_FIXED)
    if seat >= round.rules.most_seats:
        raise IllegalMove(table_full(round.rules))
    if round.drawable < size:
        raise IllegalMove(Text("There are too few cards left to deal you in. Try again in a few turns."))
    for layer in round.layers:
        layer.hands.append([])
    round.called.append(False)
    round.tells.append(tells.unknown(0))
    round.bluffed.append(False)
    events: list[Event] = []
    with piles.under_the_top(round, size):
        effects.give(round, seat, size, rng, events)
    return [*events, Event("joined", seat, count=size)]


def remove_seat(round: Round, seat: Seat, rng: Random) -> list[Event]:
    """Shuffles the seat's cards into the pile and renumbers the later seats. The events use the old numbers."""
    if not 0 <= seat < len(round.hands):
        raise IllegalMove(NO_SEAT)
    if len(round.hands) <= MIN_SEATS:
        raise IllegalMove(Text("A round needs at least {least} players.", least=MIN_SEATS))
    if round.rules.teams:
        raise IllegalMove(_TEAMS_ARE_FIXED)
    events = [Event("left", seat)]
    # A penalty never moves on to a bystander, and nobody takes a card that they can no longer challenge.
    if round.phase == "penalty" and (seat == round.turn or (round.evidence and round.evidence.seat == seat)):
        events.append(Event("lapsed", round.turn, count=round.penalty))
        round.phase, round.penalty, round.evidence = "turn", 0, None
    if seat == round.turn and round.phase != "over":
        round.turn, round.naming = round.after(seat), "first"
        if round.phase != "colour":
            round.phase, round.drawn, round.secret_draw = "turn", None, None
    with piles.under_the_top(round, 0):
        for layer in round.layers:
            layer.pile, layer.hands[seat] = layer.pile + layer.hands[seat], []
        piles.shuffle(round, rng)
    if round.phase != "over":
        effects.end_if_unopposed(round, events)
    _close_gap(round, seat)
    return events


def _close_gap(round: Round, seat: Seat) -> None:
    for layer in round.layers:
        del layer.hands[seat]
    del round.called[seat], round.tells[seat], round.bluffed[seat]

    def renumbered(other: Seat) -> Seat:
        return other - (other > seat)

    round.turn = renumbered(round.turn) % len(round.hands)
    round.first = (round.first - (round.first >= seat)) % len(round.hands)  # the same player starts the next round
    round.catchable = None if round.catchable is None or round.catchable == seat else renumbered(round.catchable)
    round.winner = None if round.winner is None or round.winner == seat else renumbered(round.winner)
    round.put_out_and_gone += seat in round.put_out
    round.put_out = [renumbered(other) for other in round.put_out if other != seat]
    round.memories = [
        Memory(renumbered(each.owner), renumbered(each.holder), each.cards)
        for each in round.memories
        if seat not in (each.owner, each.holder)
    ]
    if round.evidence is not None:
        round.evidence = replace(round.evidence, seat=renumbered(round.evidence.seat))
    if round.secret_draw:
        round.secret_draw.events = [replace(event, who=round.turn) for event in round.secret_draw.events]
