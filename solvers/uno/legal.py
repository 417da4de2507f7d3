"""Which moves are allowed, and why the others are not. Nothing here changes a round."""

from collections.abc import Sequence

from solvers.uno.cards import (
    CARDS,
    COLOUR_NAMES,
    COLOURS,
    DRAW_TWO,
    MATCHES,
    OF_COLOUR,
    RANK_NAMES,
    RANK_OF,
    WILD,
    WILD_DRAW_FOUR,
    Card,
    Colour,
    card_name,
)
from solvers.uno.state import CALL_UNO, CATCH, CHALLENGE, DRAW, PASS, HouseRules, Move, Round, Seat

ROUND_OVER = "The round is over."
NO_SEAT = "You have no seat in this round."
_NOT_YOUR_TURN = "It is not your turn."
_NOT_A_MOVE = "That is not an UNO move."


def is_bluff(card: Card | None, hand: Sequence[Card], colour: Colour) -> bool:
    return card == WILD_DRAW_FOUR and not OF_COLOUR[colour].isdisjoint(hand)


def swaps_hands(card: Card, hand: Sequence[Card], rules: HouseRules) -> bool:
    return rules.seven_zero and RANK_OF[card] == 7 and len(hand) > 1


def playable_cards(round: Round, seat: Seat) -> list[Card]:
    """The cards that this seat may play now, in or out of turn, a pair listed twice."""
    hand, top, phase = round.hands[seat], round.discards[-1], round.phase
    if phase == "over" or phase == "colour":
        return []
    if seat != round.turn:
        return [top] if round.rules.jump_in and top < WILD and top in hand else []
    if phase == "turn":
        matches = MATCHES[round.colour][RANK_OF[top]]
        cards = [card for card in hand if card in matches]
    elif phase == "drawn":
        cards = [] if round.drawn is None else [round.drawn]
    else:
        cards = [card for card in hand if RANK_OF[card] == RANK_OF[top]] if round.rules.stacking else []
    if round.rules.no_bluffing:
        return [card for card in cards if not is_bluff(card, hand, round.colour)]
    return cards


def ways_to_play(card: Card, hand: Sequence[Card], seat: Seat, seats: int, rules: HouseRules) -> list[Move]:
    if card >= WILD:
        return [Move("play", card, colour) for colour in COLOURS]
    if swaps_hands(card, hand, rules):
        return [Move("play", card, None, other) for other in range(seats) if other != seat]
    return [Move("play", card)]


def legal_moves(round: Round, seat: Seat) -> list[Move]:
    """Exactly the moves that `apply` accepts from this seat, each once."""
    if not 0 <= seat < len(round.hands):
        return []
    plays = [
        move
        for card in dict.fromkeys(playable_cards(round, seat))
        for move in ways_to_play(card, round.hands[seat], seat, len(round.hands), round.rules)
    ]
    others = (*(Move("colour", colour=colour) for colour in COLOURS), DRAW, PASS, CHALLENGE, CALL_UNO, CATCH)
    return plays + [move for move in others if objection(round, seat, move) is None]


def objection(round: Round, seat: Seat, move: Move) -> str | None:
    """Why the move is illegal, as a sentence for the player who tried it; None if it is legal."""
    kind, phase = move.kind, round.phase
    if phase == "over":
        return ROUND_OVER
    if not 0 <= seat < len(round.hands):
        return NO_SEAT
    if kind == "play":
        return _against_play(round, seat, move)
    if move.card is not None or move.target is not None or (move.colour is not None and kind != "colour"):
        return _NOT_A_MOVE
    if kind == "uno":
        return _against_call(round, seat)
    if kind == "catch":
        return _against_catch(round, seat)
    if seat != round.turn:
        return _NOT_YOUR_TURN
    if phase == "colour":
        return None if kind == "colour" and move.colour in COLOURS else _what_to_do(round)
    if kind == "draw":
        return "You have already drawn. " + _what_to_do(round) if phase == "drawn" else None
    if kind == "pass":
        if phase == "turn":
            return "You can pass only after drawing. Play a card or draw."
        return None if phase == "drawn" and not _must_play_drawn(round) else _what_to_do(round)
    if kind == "challenge":
        return _against_challenge(round)
    return "There is no colour to name now." if kind == "colour" else _NOT_A_MOVE


def _must_play_drawn(round: Round) -> bool:
    # Force play never forces a bluff.
    return round.rules.force_play and not is_bluff(round.drawn, round.hands[round.turn], round.colour)


def _what_to_do(round: Round) -> str:
    if round.phase == "colour":
        return "The first card is a Wild: name red, yellow, green or blue first."
    if round.drawn is not None:
        if _must_play_drawn(round):
            return f"Force play is on: you must play the {card_name(round.drawn)} that you drew."
        return f"Play the {card_name(round.drawn)} that you drew, or pass."
    options = [f"Draw {round.penalty} cards"]
    if round.rules.stacking:
        options.append(f"stack a {RANK_NAMES[RANK_OF[round.top]]}")
    if round.draw_four is not None:
        options.append("challenge")
    return ", or ".join(options) + "."


def _against_play(round: Round, seat: Seat, move: Move) -> str | None:
    card, hand = move.card, round.hands[seat]
    if card is None or card not in hand:
        return f"You have no {card_name(card)}." if card is not None and card in CARDS else "There is no such card."
    if card not in playable_cards(round, seat):
        return _why_unplayable(round, seat, card)
    if card >= WILD:
        if move.colour not in COLOURS:
            return f"Choose a colour for your {card_name(card)}."
    elif move.colour is not None:
        return "Only a wild lets you choose the colour."
    if swaps_hands(card, hand, round.rules):
        if move.target == seat or move.target not in range(len(round.hands)):
            return "Choose another player to swap hands with."
    elif move.target is not None:
        return "That card does not swap hands."
    return None


def _why_unplayable(round: Round, seat: Seat, card: Card) -> str:
    top = round.top
    if seat != round.turn:
        if round.rules.jump_in and top < WILD:
            return f"It is not your turn, and only another {card_name(top)} can jump in."
        return _NOT_YOUR_TURN
    if round.phase == "colour":
        return _what_to_do(round)
    if round.phase == "drawn":
        return "After drawing, only the drawn card may be played. " + _what_to_do(round)
    if round.phase == "penalty" and not (round.rules.stacking and card == top):
        return f"You are facing a {RANK_NAMES[RANK_OF[top]]}. " + _what_to_do(round)
    colour = COLOUR_NAMES[round.colour]
    if card == WILD_DRAW_FOUR:
        return f"No bluffing is on: you cannot play a Wild Draw Four while you hold a {colour} card."
    same_rank = "" if top >= WILD else f", another {RANK_NAMES[RANK_OF[top]]}"
    return f"{card_name(card)} does not match. Play a {colour} card{same_rank} or a wild, or draw."


def _against_challenge(round: Round) -> str | None:
    if round.draw_four is not None:
        return None
    if round.phase != "penalty" or RANK_OF[round.top] == DRAW_TWO:
        return "There is no Wild Draw Four to challenge."
    if round.rules.no_bluffing:
        return "No bluffing is on, so every Wild Draw Four is honest. " + _what_to_do(round)
    return "A stacked Wild Draw Four cannot be challenged. " + _what_to_do(round)


def _against_call(round: Round, seat: Seat) -> str | None:
    cards = len(round.hands[seat])
    if round.rules.auto_uno:
        return "Auto UNO is on, so there is no need to call."
    if round.called[seat]:
        return "You have already called UNO."
    if cards == 1:
        return None if round.catchable == seat else "There is no need to call: nobody can catch you now."
    if cards == 2 and playable_cards(round, seat):
        return None
    return f"You hold {cards} cards. Call UNO just before or after you play your next-to-last card."


def _against_catch(round: Round, seat: Seat) -> str | None:
    if round.rules.auto_uno:
        return "Auto UNO is on, so nobody can be caught."
    if round.catchable is None:
        return "There is nobody to catch."
    return "You cannot catch yourself. Call UNO, quickly!" if round.catchable == seat else None
