"""The default strategy: every candidate move gets one score, a weighted sum of named terms, and the highest wins."""

from collections.abc import Mapping

from solvers.uno.deck_terms import Terms
from solvers.uno.legal import is_bluff, ways_to_play
from solvers.uno.odds import Odds, worth_challenging
from solvers.uno.outlook import hand_giver, is_self_defeating
from solvers.uno.state import CHALLENGE, DRAW, PASS, Move
from solvers.uno.terms import style_of, terms_of
from solvers.uno.view import View
from solvers.uno.weights import WEIGHTS

_UNWEIGHED = 5.0  # the least cost of a move that sharp would not even consider, such as a bluff


def column_for(view: View) -> str:
    style, seats = style_of(view), len(view.counts)
    if view.partners:
        return style
    return f"{style}/2" if seats == 2 else "classic/6+" if style == "classic" and seats > 5 else f"{style}/3+"


def weights_for(view: View) -> Mapping[str, float]:
    return WEIGHTS[column_for(view)]


def score(terms: Terms, weights: Mapping[str, float]) -> float:
    return sum([weights[term] * value for term, value in terms.items()])


def best_move(view: View) -> Move:
    moves = candidates(view)
    if len(moves) == 1:
        return moves[0]
    odds, weights = Odds(view), weights_for(view)
    return max(moves, key=lambda move: score(terms_of(view, odds, move), weights))


def judge(view: View, move: Move, moves: list[Move]) -> tuple[Move, float]:
    """The best of the candidates, and how far a legal move falls short of it: by 0 if it is as good."""
    if view.phase == "penalty" and move.card is None and moves[0].card is None:
        return moves[0], 0 if move in moves else _UNWEIGHED
    odds, weights = Odds(view), weights_for(view)
    scores = {each: score(terms_of(view, odds, each), weights) for each in dict.fromkeys([*moves, move])}
    best = max(moves, key=scores.__getitem__)
    cost = round(scores[best] - scores[move], 6)
    return best, cost if move in moves else max(cost, _UNWEIGHED)


def candidates(view: View) -> list[Move]:
    if view.phase == "colour":
        return [Move("colour", colour=colour) for colour in view.colours]
    plays = [
        move
        for card in dict.fromkeys(view.honest_cards())
        if view.phase != "penalty" or not is_self_defeating(view, card)
        for move in ways_to_play(card, view.hand, view.seat, len(view.counts), view.rules)
    ]
    wait = PASS if view.phase == "drawn" else DRAW
    if not plays:
        return [CHALLENGE if worth_challenging(view) else wait]
    return [*plays, wait] if _may_wait(view, plays) else plays


def _may_wait(view: View, plays: list[Move]) -> bool:
    """Not playing is weighed only when it would save a card, avoid a swap, or keep a nearly finished rival stuck."""
    if view.turn != view.seat or view.phase == "more" or len(view.hand) == 1:
        return False
    if view.phase == "penalty":  # an answer may be needed more against the penalty that would put this player out
        return len(view.hand) + view.penalty < (view.deck.card_limit or 0)
    if view.phase == "drawn":
        if view.rules.force_play and not is_bluff(view.deck, view.drawn, view.hand, view.colour):
            return False
    elif view.deck.card_limit:  # a few more cards may be better than a long hand, or than having no answer left
        return all(move.colour is not None or hand_giver(view, move) is not None for move in plays)
    elif view.rules.draw_to_match or view.pile + len(view.discards) == 1:
        return False
    following = view.neighbour(1)
    if view.counts[following] <= 2 and view.colour in view.tells[following].lacks:  # a partner's tell has none
        return True
    return all(move.colour is not None or hand_giver(view, move) is not None for move in plays)
