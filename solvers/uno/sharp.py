"""The default strategy: every candidate move gets one score, a weighted sum of named terms, and the highest wins."""

from solvers.uno.cards import COLOUR_OF, COLOURS, RANK_OF, REVERSE, SKIP, WILD, WILD_DRAW_FOUR
from solvers.uno.legal import ways_to_play
from solvers.uno.odds import Odds, worth_challenging
from solvers.uno.state import CHALLENGE, DRAW, PASS, Move
from solvers.uno.tells import MATCH_BITS
from solvers.uno.view import View
from solvers.uno.weights import WEIGHTS

Terms = dict[str, float]


def candidates(view: View) -> list[Move]:
    if view.phase == "colour":
        return [Move("colour", colour=colour) for colour in COLOURS]
    moves = [
        move
        for card in dict.fromkeys(view.honest_cards())
        for move in ways_to_play(card, view.hand, view.seat, len(view.counts), view.rules)
    ]
    return moves or [PASS if view.phase == "drawn" else CHALLENGE if worth_challenging(view) else DRAW]


def terms_of(view: View, odds: Odds, move: Move) -> Terms:
    card = WILD if move.card is None else move.card
    colour = COLOUR_OF[card] if move.colour is None else move.colour
    follows = float(any(COLOUR_OF[other] == colour and other != card for other in view.hand))
    terms = {"blocks": odds.holds_none(view.neighbour(1), MATCH_BITS[colour][RANK_OF[card]]), "follows": follows}
    if card >= WILD:
        terms["draw_four" if card == WILD_DRAW_FOUR else "wild"] = 1
    if RANK_OF[card] >= SKIP and card != WILD:
        terms["chains"] = follows
        if RANK_OF[card] != REVERSE:
            terms["hits_short_hand"] = 1 / view.counts[view.neighbour(1)]
    if move.target is not None:
        terms["swap_gain"] = len(view.hand) - 1 - view.counts[move.target]
    return terms


def best_move(view: View) -> Move:
    moves = candidates(view)
    if len(moves) == 1:
        return moves[0]
    odds, size = Odds(view), 0 if len(view.counts) == 2 else 1 if len(view.counts) < 6 else 2
    return max(moves, key=lambda move: sum(WEIGHTS[name][size] * x for name, x in terms_of(view, odds, move).items()))
