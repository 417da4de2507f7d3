"""What a card does once it is on the discards, by the fields of its symbol, and how a round is won."""

from random import Random

from solvers.uno import piles, tells
from solvers.uno.cards import Card, Colour, Symbol
from solvers.uno.setup import Rules
from solvers.uno.state import Event, Evidence, Round, Seat


def take_effect(round: Round, seat: Seat, symbol: Symbol, played_on: Colour, rng: Random, events: list[Event]) -> None:
    """The turn has already gone to the next player. A last card's penalty cannot be answered or challenged."""
    if symbol.flips:
        _flip(round, seat, events)
    if symbol.reverses:
        _reverse(round, seat, symbol, events)
    if symbol.skips:
        skip(round, events)
    if symbol.skips_everyone and round.hands[seat]:
        round.turn = seat
        events.append(Event("skipped_everyone", seat))
    if symbol.roulette and not round.hands[seat]:  # the round does not wait for a choice
        round.colour = rng.choice(round.colours)
        spin_roulette(round, rng, events)
    elif symbol.roulette:
        round.phase, round.naming = "colour", "roulette"
    elif symbol.punishes and not round.hands[seat]:
        round.penalty += symbol.draws
        take_penalty(round, rng, events)
    elif symbol.punishes:
        if symbol.can_be_challenged and round.rules.no_bluffing:
            _believe(round, seat, played_on)
        elif symbol.can_be_challenged and not round.penalty:
            round.evidence = Evidence(seat, played_on, tuple(round.hands[seat]))
        threaten(round, symbol.draws, rng, events)


def skip(round: Round, events: list[Event]) -> None:
    events.append(Event("skipped", round.turn))
    round.turn = round.after(round.turn)


def _reverse(round: Round, seat: Seat, symbol: Symbol, events: list[Event]) -> None:
    """Between two, play comes straight back, and so does any penalty that the card carries."""
    if len(round.still_in) != 2 or not round.hands[seat]:
        round.direction = -round.direction
        round.turn = round.after(seat)
        events.append(Event("reversed", seat))
    elif symbol.punishes:
        round.turn = seat
        events.append(Event("reversed", seat))
    else:
        skip(round, events)


def _flip(round: Round, seat: Seat, events: list[Event]) -> None:
    piles.turn_over(round)
    round.tells = [tells.known(hand) for hand in round.hands]  # everyone else has been looking at these faces
    round.colour = round.deck.colour_of[round.top]
    events.append(Event("flipped", seat, round.top))
    if round.top in round.deck.wilds:
        round.phase, round.naming = "colour", "first"
        if round.hands[seat]:
            round.turn, round.naming = seat, "flipped"


def discard_colour(round: Round, seat: Seat, card: Card, events: list[Event]) -> None:
    """Sheds the other cards of this one's colour, before it is put on top of them."""
    deck, colour = round.deck, round.deck.colour_of[card]
    others = [each for each in round.hands[seat] if deck.colour_of[each] == colour]
    others.remove(card)
    for each in others:
        piles.discard(round, seat, each)
        round.tells[seat] = tells.after_play(round.tells[seat], each, deck.faces[each], None)
    _believe(round, seat, colour)
    if others:
        events.append(Event("discarded", seat, count=len(others), cards=tuple(others)))


def move_hands(round: Round, seat: Seat, target: Seat | None, events: list[Event]) -> None:
    """A swap, or with no target a rotation. Nobody can be caught with a hand that they were only just given."""
    if target is None:
        givers = {round.after(giver): giver for giver in round.still_in}
        events.append(Event("rotated", seat))
    else:
        givers = {seat: target, target: seat}
        events.append(Event("swapped", seat, other=target))
    piles.move_hands(round, givers)
    known = list(round.tells)
    for taker, giver in givers.items():
        round.tells[taker] = tells.after_changing_hands(known[giver])
        round.called[taker] = False


def threaten(round: Round, cards: int, rng: Random, events: list[Event]) -> None:
    """Under stacking the victim is always asked, since not asking would show that they hold no answer."""
    round.penalty += cards
    if round.penalty > cards:
        events.append(Event("stacked", round.turn, count=round.penalty))
    if (round.rules.stacking and cards) or round.evidence is not None:
        round.phase = "penalty"
    else:
        take_penalty(round, rng, events)


def take_penalty(round: Round, rng: Random, events: list[Event]) -> None:
    count = pay_penalty(round, round.turn, rng, events)
    events.append(Event("penalised", round.turn, count=count))
    end_penalty(round)


def pay_penalty(round: Round, seat: Seat, rng: Random, events: list[Event]) -> int:
    if round.penalty:
        return give(round, seat, round.penalty, rng, events)
    taken, wanted = _draw_to_colour(round, seat, rng, events), round.deck.colour_bits[round.colour]
    # Unless the cards ran out, where the drawing stopped shows which of them has the colour.
    others = round.deck.side_bits[round.side] & ~wanted
    shown = [wanted if wanted >> card & 1 and can_draw(round, seat) else others for card in taken]
    round.tells[seat] = tells.after_penalty(round.tells[seat], shown)
    return len(taken)


def end_penalty(round: Round) -> None:
    evidence = round.evidence
    if evidence is not None and len(round.hands[evidence.seat]) == len(evidence.hand):  # not caught meanwhile
        _believe(round, evidence.seat, evidence.colour)
    round.phase, round.penalty, round.evidence = "turn", 0, None
    round.turn = round.after(round.turn)


def spin_roulette(round: Round, rng: Random, events: list[Event]) -> None:
    seat = round.turn
    taken = _draw_to_colour(round, seat, rng, events)
    round.tells[seat] = tells.after_penalty(round.tells[seat], tells.known(taken).could_be)
    events.append(Event("revealed", seat, colour=round.colour, count=len(taken), cards=tuple(taken)))
    end_penalty(round)


def _believe(round: Round, seat: Seat, lacked: Colour) -> None:
    others = round.deck.side_bits[round.side] & ~round.deck.colour_bits[lacked]
    round.tells[seat] = tells.holding_only(round.tells[seat], others)


def can_draw(round: Round, seat: Seat) -> bool:
    """Drawing stops when the cards run out, or at the number that puts a player out."""
    return len(round.hands[seat]) != round.rules.deck.card_limit and bool(round.pile or round.drawable)


def give(round: Round, seat: Seat, cards: int, rng: Random, events: list[Event]) -> int:
    """Gives as many of the cards as can be drawn, and says how many that was."""
    count = 0
    while count < cards and can_draw(round, seat):
        piles.take(round, seat, rng, events)
        count += 1
    piles.sort_hand(round, seat)
    round.tells[seat] = tells.after_penalty(round.tells[seat], (tells.ANY_CARD,) * count)
    round.called[seat] = False
    return count


def _draw_to_colour(round: Round, seat: Seat, rng: Random, events: list[Event]) -> list[Card]:
    taken: list[Card] = []
    while can_draw(round, seat) and round.deck.of_colour[round.colour].isdisjoint(taken[-1:]):
        taken.append(piles.take(round, seat, rng, events))
    piles.sort_hand(round, seat)
    round.called[seat] = False
    return taken


def put_out_the_overloaded(round: Round, events: list[Event]) -> None:
    for seat, hand in enumerate(round.hands):
        if len(hand) == round.deck.card_limit:
            events.append(Event("put_out", seat, count=len(hand)))
            round.set_aside += hand
            round.hands[seat], round.tells[seat] = [], tells.unknown(0)
            round.put_out.append(seat)
            round.memories = [each for each in round.memories if seat not in (each.owner, each.holder)]
            if round.turn == seat and round.still_in:
                round.phase, round.drawn, round.penalty, round.evidence = "turn", None, 0, None
                round.turn = round.after(seat)


def end_if_unopposed(round: Round, events: list[Event]) -> None:
    seat, *others = round.still_in
    if not set(others) <= set(round.team_of(seat)):
        return
    if not round.gone_out:
        round.winner, round.points, round.turn = seat, _points_for(round, seat), seat
        events.append(Event("outlasted", seat, count=round.points))
    _close(round)


def go_out(round: Round, seat: Seat, events: list[Event]) -> None:
    points = _points_for(round, seat)
    events.append(Event("won", seat, count=points))
    if not round.gone_out:
        round.winner, round.points = seat, points
    round.gone_out += 1
    if not round.rules.play_on or len(round.still_in) == 1:
        round.turn = seat
        _close(round)


def hand_points(hand: list[Card], rules: Rules) -> int:
    faces = rules.deck.faces
    return sum([faces[card].points for card in hand if not (rules.free_wilds and faces[card].is_wild)])


def _points_for(round: Round, seat: Seat) -> int:
    team = round.team_of(seat)
    held = sum(hand_points(hand, round.rules) for other, hand in enumerate(round.hands) if other not in team)
    return held + round.deck.put_out_points * (len(set(round.put_out) - set(team)) + round.put_out_and_gone)


def _close(round: Round) -> None:
    round.secret_draw = None
    round.phase, round.drawn, round.penalty, round.evidence, round.catchable = "over", None, 0, None, None
