"""What moves do. Every function changes the round in place and returns what happened, or raises and changes nothing."""

from random import Random

from solvers.uno import effects, piles, tells
from solvers.uno.cards import Card, Colour
from solvers.uno.legal import ROUND_OVER, is_bluff, objection
from solvers.uno.state import Event, IllegalMove, Move, PrivateReveal, Round, Seat, SecretDraw

_CATCH_PENALTY = 2
FAILED_CHALLENGE_PENALTY = 2


def apply(
    round: Round, seat: Seat, move: Move, rng: Random, *, discreet: bool = False, secret: bool = False
) -> list[Event | PrivateReveal]:
    """A `secret` draw that fits reports nothing until the card is played or kept, so that onlookers cannot tell."""
    reason = objection(round, seat, move)
    if reason is not None:
        raise IllegalMove(reason)
    return perform(round, seat, move, rng, discreet, secret)


def perform(
    round: Round, seat: Seat, move: Move, rng: Random, discreet: bool = False, secret: bool = False
) -> list[Event | PrivateReveal]:
    """For a move that is known to be legal, as a strategy's is."""
    events: list[Event] = []
    reveals = []
    kind = move.kind
    if round.secret_draw and _gives_draw_away(round, seat, move):
        events, round.secret_draw = round.secret_draw.events, None
        round.catchable = round.catchable if kind == "catch" else None
    if kind == "play":
        _play(round, seat, move, rng, events)
    elif kind == "draw" and round.phase == "penalty":
        round.catchable = None
        effects.take_penalty(round, rng, events)
    elif kind == "draw":
        before = round.copy() if secret else None
        _draw(round, rng, events, discreet)
        if before and round.phase == "drawn":
            round.secret_draw = SecretDraw(before, events)
            return []
        round.catchable = None
    elif kind == "pass":
        _pass(round, events)
    elif kind == "challenge":
        reveals.append(_challenge(round, rng, events))
    elif kind == "colour":
        assert move.colour is not None
        _name(round, move.colour, rng, events)
    elif kind == "uno":
        round.called[seat] = True
        if round.catchable == seat:
            round.catchable = None
        events.append(Event("uno", seat))
    else:
        assert round.catchable is not None
        with piles.under_the_top(round, _CATCH_PENALTY):
            count = effects.give(round, round.catchable, _CATCH_PENALTY, rng, events)
        events.append(Event("caught", seat, count=count, other=round.catchable))
        round.catchable = None
    if round.rules.deck.card_limit:
        _show_no_mercy(round, events)
    return [*reveals, *events]


def _gives_draw_away(round: Round, seat: Seat, move: Move) -> bool:
    if move.kind == "catch":
        return round.catchable == round.turn
    return move.kind == "play" or seat == round.turn


def time_out(round: Round, rng: Random) -> list[Event]:
    """Ends the turn of an absent player, who draws what is due and never plays a card, even under force play."""
    if round.phase == "over":
        raise IllegalMove(ROUND_OVER)
    seat = round.turn
    events = [Event("timed_out", seat)]
    round.catchable = None
    if round.secret_draw:  # it must look like any other time-out
        before = round.secret_draw.before
        _learn_nothing(round, before.tells[before.turn])
        events, round.secret_draw = events + round.secret_draw.events, None
    elif round.phase == "penalty":
        effects.take_penalty(round, rng, events)
    elif round.phase == "colour":
        _name(round, rng.choice(round.colours), rng, events)
    if round.turn == seat:
        if round.phase == "turn":
            _draw_for_turn(round, rng, events)
            _learn_nothing(round, round.tells[seat])
        _pass(round, events)
    _show_no_mercy(round, events)
    return events


def _learn_nothing(round: Round, before: tells.Tell) -> None:
    """Being away says nothing about a hand."""
    drawn = len(round.hands[round.turn]) - len(before.could_be)
    round.tells[round.turn] = tells.after_penalty(before, (tells.ANY_CARD,) * drawn)


def _show_no_mercy(round: Round, events: list[Event]) -> None:
    if round.phase != "over":
        effects.put_out_the_overloaded(round, events)
        effects.end_if_unopposed(round, events)


def _play(round: Round, seat: Seat, move: Move, rng: Random, events: list[Event]) -> None:
    card, hand, rules = move.card, round.hands[seat], round.rules
    assert card is not None
    face, played_on, in_turn = rules.deck.faces[card], round.colour, seat == round.turn
    symbol = face.symbol
    events.append(Event("played" if in_turn else "jumped_in", seat, card, move.colour))
    round.tells[seat] = tells.after_play(round.tells[seat], card, face, move.colour, in_turn and round.phase == "drawn")
    if symbol.discards_colour:
        effects.discard_colour(round, seat, card, events)
    piles.discard(round, seat, card)
    round.colour = face.colour if move.colour is None else move.colour
    round.phase, round.drawn, round.evidence, round.catchable = "turn", None, None, None
    round.turn = round.after(seat)
    if not hand:
        _play_last(round, seat, played_on, rng, events)
        return
    if rules.seven_zero and symbol.number in (0, 7):
        effects.move_hands(round, seat, move.target, events)
        return
    if len(hand) == 1 and not round.called[seat]:
        if rules.auto_uno:
            round.called[seat] = True
            events.append(Event("uno", seat))
        else:
            round.catchable = seat
    if symbol.number is None:
        effects.take_effect(round, seat, symbol, played_on, rng, events)
    elif rules.multi_play and any(rules.deck.symbol_of[other] is symbol for other in hand):
        round.phase, round.turn = "more", seat


def _play_last(round: Round, seat: Seat, played_on: Colour, rng: Random, events: list[Event]) -> None:
    """What changes the score acts before it is counted. What only steers matters if the round goes on."""
    symbol = round.deck.symbol_of[round.top]
    changes_score = symbol.punishes or symbol.flips
    # Between two it would come back to a player who has already won.
    rebounds = symbol.reverses and len(round.still_in) == 1
    if changes_score and not rebounds:
        effects.take_effect(round, seat, symbol, played_on, rng, events)
        effects.put_out_the_overloaded(round, events)
    effects.go_out(round, seat, events)
    if round.phase != "over" and not changes_score:
        effects.take_effect(round, seat, symbol, played_on, rng, events)


def _name(round: Round, colour: Colour, rng: Random, events: list[Event]) -> None:
    naming = round.naming
    round.colour, round.phase, round.naming = colour, "turn", "first"
    events.append(Event("named", round.turn, colour=colour))
    if naming == "roulette":
        round.catchable = None
        effects.spin_roulette(round, rng, events)
    elif naming == "flipped":
        round.turn = round.after(round.turn)


def _challenge(round: Round, rng: Random, events: list[Event]) -> PrivateReveal:
    challenger, played = round.turn, round.evidence
    assert played is not None
    round.catchable = None
    if is_bluff(round.deck, round.top, played.hand, played.colour):
        count = effects.pay_penalty(round, played.seat, rng, events)
        events.append(Event("guilty", challenger, count=count, other=played.seat))
        round.bluffed[played.seat] = True
        round.phase, round.penalty, round.evidence = "turn", 0, None
    else:
        count = effects.pay_penalty(round, challenger, rng, events)
        count += effects.give(round, challenger, FAILED_CHALLENGE_PENALTY, rng, events)
        events.append(Event("innocent", challenger, count=count, other=played.seat))
        effects.end_penalty(round)
    return PrivateReveal(challenger, played.seat, round.top, played.colour, played.hand)


def _draw(round: Round, rng: Random, events: list[Event], discreet: bool) -> None:
    count, last, fits = _draw_for_turn(round, rng, events)
    deck = round.rules.deck
    misfits = deck.side_bits[round.side] & ~deck.match_bits[round.colour][round.discards[-1]]
    round.tells[round.turn] = tells.after_draw(round.tells[round.turn], round.colour, misfits, count)
    if fits or (discreet and count):
        round.phase, round.drawn = "drawn", last
    else:
        _pass(round, events)


def _draw_for_turn(round: Round, rng: Random, events: list[Event]) -> tuple[int, Card | None, bool]:
    """How many cards were drawn, the last of them, and whether it can be played."""
    seat, hand, rules, deck = round.turn, round.hands[round.turn], round.rules, round.rules.deck
    matches = deck.matches[round.colour][round.discards[-1]]
    count, last, fits = 0, None, False
    while not fits and (count == 0 or rules.draw_to_match) and effects.can_draw(round, seat):
        count, last = count + 1, piles.take(round, seat, rng, events)
        fits = last in matches and not (rules.no_bluffing and is_bluff(deck, last, hand, round.colour))
    piles.sort_hand(round, seat)
    round.called[seat] = False
    events.append(Event("drew", seat, count=count))
    return count, last, fits and len(hand) != deck.card_limit


def _pass(round: Round, events: list[Event]) -> None:
    if round.phase != "more":
        events.append(Event("passed", round.turn))
    if round.phase != "more" or len(round.hands[round.turn]) > 1:
        round.called[round.turn] = False
    round.phase, round.drawn = "turn", None
    round.turn = round.after(round.turn)
