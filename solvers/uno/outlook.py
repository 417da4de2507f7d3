"""What a move is sure to lead to, going by the card's effects."""

from solvers.uno.cards import NO_COLOUR, Card, Colour, Symbol
from solvers.uno.legal import answers_to
from solvers.uno.state import Move, Seat
from solvers.uno.view import View


def played_with(view: View, move: Move) -> list[Card]:
    """The cards that this player will add in the same turn, under multi-play."""
    card, symbols = move.card, view.deck.symbol_of
    if not view.rules.multi_play or card not in view.deck.numbers or hand_giver(view, move) is not None:
        return []
    others = [other for other in view.hand if symbols[other] is symbols[card]]
    others.remove(card)
    return others


def colour_after(view: View, move: Move) -> Colour:
    """NO_COLOUR if it cannot be known."""
    if move.colour is not None:
        return move.colour
    if move.card is None:
        return view.colour
    face = view.deck.faces[[move.card, *played_with(view, move)][-1] if view.rules.multi_play else move.card]
    return NO_COLOUR if face.symbol.flips else face.colour


def cards_kept(view: View, move: Move) -> list[Card]:
    if move.card is None:
        return list(view.hand)
    deck = view.deck
    if deck.symbol_of[move.card].discards_colour:
        return [card for card in view.hand if deck.colour_of[card] != deck.colour_of[move.card]]
    kept = list(view.hand)
    for card in (move.card, *played_with(view, move)) if view.rules.multi_play else (move.card,):
        kept.remove(card)
    return kept


def victim_of(view: View, symbol: Symbol) -> Seat:
    """Who draws or is skipped, if the symbol does that."""
    if symbol.reverses and symbol.punishes:
        return view.seat if len(view.counts) == 2 else view.neighbour(-1)
    return view.neighbour(1)


def is_self_defeating(view: View, card: Card) -> bool:
    """Whether the card's penalty would come back to this player, who could not pass it on."""
    if victim_of(view, view.deck.symbol_of[card]) != view.seat or len(view.hand) == 1:
        return False
    return answers_to(card, view.rules).isdisjoint(cards_kept(view, Move("play", card)))


def replier_to(view: View, move: Move) -> Seat:
    """Who is next to choose a card after this move, if nobody stacks or jumps in."""
    if move.card is None:
        return view.seat if move.kind == "colour" and view.naming == "first" else view.neighbour(1)
    symbol = view.deck.symbol_of[move.card]
    if not symbol.steers:
        return view.neighbour(1)
    if symbol.skips_everyone:
        return view.seat
    if symbol.reverses and len(view.counts) == 2:
        return view.neighbour(1) if symbol.punishes else view.seat
    steps = 2 if symbol.punishes or symbol.skips else 1
    return view.neighbour(-steps if symbol.reverses else steps)


def hand_giver(view: View, move: Move) -> Seat | None:
    """Whose hand this player would get by making the move, under seven-zero."""
    if view.rules.seven_zero and move.card is not None and len(view.hand) > 1:
        return view.neighbour(-1) if view.deck.symbol_of[move.card].number == 0 else move.target
    return None
