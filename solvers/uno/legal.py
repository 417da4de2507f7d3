"""Which moves are allowed, and why the others are not. Nothing here changes a round."""

from collections.abc import Sequence
from functools import cache

from solvers.uno.cards import COLOUR_NAMES, Card, Colour, Face
from solvers.uno.deck import Deck
from solvers.uno.setup import Rules
from solvers.uno.state import Move, Round, Seat
from solvers.wording import Text, joined

# A `Text` is slow to make, so those that come up whenever a hand is shown are made once.
ROUND_OVER = Text("The round is over.")
NO_SEAT = Text("You have no seat in this round.")
DRAWN_CARD_IS_USELESS = Text("The card that you drew cannot be played, so pass.")
_NOT_YOUR_TURN = Text("It is not your turn.")
_NOT_A_MOVE = Text("That is not an UNO move.")
_DRAW_FIRST = Text("You can pass only after drawing. Play a card or draw.")
_NO_COLOUR_TO_NAME = Text("There is no colour to name now.")
_NOTHING_TO_CHALLENGE = Text("There is no card to challenge.")
_NO_CALLS = Text("Auto UNO is on, so there is no need to call.")
_NO_CATCHES = Text("Auto UNO is on, so nobody can be caught.")
_NOBODY_TO_CATCH = Text("There is nobody to catch.")
_NAMING = {
    "first": Text("The top card is a wild with no colour yet: name the colour."),
    "flipped": Text("Your Flip turned up a wild: name the colour."),
    "roulette": Text("Name a colour. You will draw until it comes, and miss your turn."),
}


def is_bluff(deck: Deck, card: Card | None, hand: Sequence[Card], colour: Colour) -> bool:
    return card in deck.bluffable and not deck.of_colour[colour].isdisjoint(hand)


def swaps_hands(card: Card, hand: Sequence[Card], rules: Rules) -> bool:
    return rules.seven_zero and rules.deck.symbol_of[card].number == 7 and len(hand) > 1


@cache
def answers_to(top: Card, rules: Rules) -> frozenset[Card]:
    """The cards that may be stacked on this one."""
    symbols = rules.deck.symbol_of
    if not rules.stacking or not symbols[top].draws:
        return frozenset()
    if rules.mixed_stacking:
        return frozenset(card for card, symbol in enumerate(symbols) if symbol.draws >= symbols[top].draws)
    return frozenset(card for card, symbol in enumerate(symbols) if symbol is symbols[top])


def playable_cards(round: Round, seat: Seat) -> list[Card]:
    """The cards that this seat may play now, in or out of turn, a pair listed twice."""
    hand, top, phase, rules = round.hands[seat], round.discards[-1], round.phase, round.rules
    if phase == "over" or phase == "colour":
        return []
    deck = rules.deck
    if seat != round.turn:
        return [top] if rules.jump_in and top in hand and top not in deck.wilds else []
    if phase == "turn":
        matches = deck.matches[round.colour][top]
        cards = [card for card in hand if card in matches]
    elif phase == "drawn":
        cards = [round.drawn] if round.drawn in deck.matches[round.colour][top] else []
    elif phase == "more":
        cards = [card for card in hand if deck.symbol_of[card] is deck.symbol_of[top]]
    else:
        answers = answers_to(top, rules)
        cards = [card for card in hand if card in answers]
    if rules.no_bluffing:
        return [card for card in cards if not is_bluff(deck, card, hand, round.colour)]
    return cards


def ways_to_play(card: Card, hand: Sequence[Card], seat: Seat, seats: int, rules: Rules) -> list[Move]:
    face = rules.deck.faces[card]
    if face.names_colour:
        return [Move("play", card, colour) for colour in face.palette]
    if swaps_hands(card, hand, rules):
        return [Move("play", card, None, other) for other in range(seats) if other != seat]
    return [Move("play", card)]


def objection(round: Round, seat: Seat, move: Move) -> Text | None:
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
        return None if kind == "colour" and move.colour in round.colours else what_to_do(round)
    if phase == "more":
        return None if kind == "pass" else what_to_do(round)
    if kind == "draw":
        return _already_drawn(what_to_do(round)) if phase == "drawn" else None
    if kind == "pass":
        if phase == "turn":
            return _DRAW_FIRST
        return None if phase == "drawn" and not _must_play_drawn(round) else what_to_do(round)
    if kind == "challenge":
        return _against_challenge(round)
    return _NO_COLOUR_TO_NAME if kind == "colour" else _NOT_A_MOVE


def _must_play_drawn(round: Round) -> bool:
    # Force play never forces a bluff.
    is_forced = round.rules.force_play and bool(playable_cards(round, round.turn))
    return is_forced and not is_bluff(round.deck, round.drawn, round.hands[round.turn], round.colour)


def forced_play(round: Round, seat: Seat) -> Move | None:
    """A drawn card that must be played, if that leaves its player nothing to choose and no UNO to call."""
    card, hand, deck = round.drawn, round.hands[seat], round.deck
    if card is None or seat != round.turn or not _must_play_drawn(round):
        return None
    same_colour = [each for each in hand if deck.colour_of[each] == deck.colour_of[card]]
    shed = len(same_colour) if deck.symbol_of[card].discards_colour else 1
    if len(hand) - shed == 1 and not round.rules.auto_uno:
        return None
    move = Move("play", card)
    return None if objection(round, seat, move) else move


def what_to_do(round: Round) -> Text:
    """The choices of the player whose turn it is, in any phase but "turn" and "over"."""
    if round.phase == "colour":
        return _NAMING[round.naming]
    if round.phase == "more":
        return Text("Play another {number}, or pass.", number=round.deck.symbol_of[round.top].name)
    if round.drawn is not None and not playable_cards(round, round.turn):
        return DRAWN_CARD_IS_USELESS
    if round.drawn is not None:
        return _after_drawing(round.deck.faces[round.drawn], _must_play_drawn(round))
    if not round.penalty:
        return Text("Draw until a {colour} card comes, or challenge.", colour=COLOUR_NAMES[round.colour])
    return ways_out(round.penalty, round.rules.stacking, round.evidence is not None)


@cache
def _after_drawing(face: Face, must_play: bool) -> Text:
    if must_play:
        return Text("You must play the {card} that you drew.", card=face.name)
    return Text("Play the {card} that you drew, or pass.", card=face.name)


@cache
def _already_drawn(choices: Text) -> Text:
    return joined([Text("You have already drawn."), choices])


@cache
def ways_out(count: int, can_stack: bool, can_challenge: bool) -> Text:
    """What a player who faces a penalty can do."""
    if not can_stack and can_challenge:
        return Text.plural("Draw {count} card or challenge.", "Draw {count} cards or challenge.", count=count)
    if not can_stack:
        return Text.plural("Draw {count} card.", "Draw {count} cards.", count=count)
    if can_challenge:
        return Text.plural(
            "Draw {count} card, stack your own or challenge.",
            "Draw {count} cards, stack your own or challenge.",
            count=count,
        )
    return Text.plural("Draw {count} card or stack your own.", "Draw {count} cards or stack your own.", count=count)


def _against_play(round: Round, seat: Seat, move: Move) -> Text | None:
    card, hand = move.card, round.hands[seat]
    faces = round.deck.faces
    if card is None or not 0 <= card < len(faces):
        return Text("There is no such card.")
    if card not in hand:
        return Text("You have no {card}.", card=faces[card].name)
    if card not in playable_cards(round, seat):
        return _why_unplayable(round, seat, card)
    if faces[card].names_colour:
        if move.colour not in faces[card].palette:
            return Text("Choose a colour for your {card}.", card=faces[card].name)
    elif move.colour is not None:
        return Text("That card does not let you choose the colour.")
    if swaps_hands(card, hand, round.rules):
        if move.target == seat or move.target not in round.still_in:
            return Text("Choose another player to swap hands with.")
    elif move.target is not None:
        return Text("That card does not swap hands.")
    return None


def _why_unplayable(round: Round, seat: Seat, card: Card) -> Text:
    face, top = round.deck.faces[card], round.deck.faces[round.top]
    if seat != round.turn:
        if round.rules.jump_in and not top.is_wild:
            return Text("It is not your turn, and only another {card} can jump in.", card=top.name)
        return _NOT_YOUR_TURN
    if round.phase in ("colour", "more"):
        return what_to_do(round)
    if round.phase == "drawn":
        return joined([Text("After drawing, only the drawn card may be played."), what_to_do(round)])
    if round.phase == "penalty" and card not in answers_to(round.top, round.rules):
        return joined([Text("You are facing a {card}.", card=top.symbol.name), what_to_do(round)])
    values = {"card": face.name, "colour": COLOUR_NAMES[round.colour], "rank": top.symbol.name}
    if face.is_wild:
        return Text("No bluffing is on: you cannot play a {card} while you hold a {colour} card.", **values)
    if top.is_wild:
        return Text("{card} does not match. Play a {colour} card or a wild, or draw.", **values)
    return Text("{card} does not match. Play a {colour} card, another {rank} or a wild, or draw.", **values)


def _against_challenge(round: Round) -> Text | None:
    if round.evidence is not None:
        return None
    if round.phase != "penalty" or round.top not in round.deck.bluffable:
        return _NOTHING_TO_CHALLENGE
    card = round.deck.name_of(round.top)
    if round.rules.no_bluffing:
        return joined([Text("No bluffing is on, so every {card} is honest.", card=card), what_to_do(round)])
    return joined([Text("A stacked {card} cannot be challenged.", card=card), what_to_do(round)])


def _against_call(round: Round, seat: Seat) -> Text | None:
    cards = len(round.hands[seat])
    if round.rules.auto_uno:
        return _NO_CALLS
    if round.called[seat]:
        return Text("You have already called UNO.")
    if cards == 1:
        return None if round.catchable == seat else Text("There is no need to call: nobody can catch you now.")
    if cards == 2 and playable_cards(round, seat):
        return None
    return _too_early_to_call(cards)


@cache
def _too_early_to_call(count: int) -> Text:
    held = Text.plural("You hold {count} card.", "You hold {count} cards.", count=count)
    return joined([held, Text("Call UNO just before or after you play your next-to-last card.")])


def _against_catch(round: Round, seat: Seat) -> Text | None:
    if round.rules.auto_uno:
        return _NO_CATCHES
    if round.catchable is None:
        return _NOBODY_TO_CATCH
    return Text("You cannot catch yourself. Call UNO, quickly!") if round.catchable == seat else None
