"""Advice from the players' position: a pair that keeps the board winnable, or the way to one tile."""

from contextlib import suppress

from solvers.bits import mask_of
from solvers.mahjong import reasons, sentences
from solvers.mahjong.freeing import plan_removal
from solvers.mahjong.gains import Gain, by_gain, rivals, stranded_by
from solvers.mahjong.generate import may_be_reshuffled
from solvers.mahjong.look import Look
from solvers.mahjong.moves import tile_asked_about
from solvers.mahjong.rules import Board, Pair, Position, Removal
from solvers.mahjong.safety import safe_pairs
from solvers.mahjong.solve import at_most, find_order, measure_loss, problem_of
from solvers.mahjong.window import is_wide
from solvers.puzzle import Budget, GaveUp, Hint, Marks, PuzzleError, Remark

_TRIAL_STEPS = 1000
_MOST_TRIALS = 4  # of pairs with a better reason than any in the winning order that was found
_MOST_RIVALS = 2


def check(board: Board, budget: Budget) -> Remark:
    position = Position(board)
    if not position.tiles:
        return Remark(sentences.CLEARED)
    try:
        order = find_order(problem_of(board), budget)
    except GaveUp:
        return Remark(sentences.UNDECIDED)
    if order is None:
        return _lost(board, position, budget)
    return Remark(sentences.STILL_WINNABLE.fill(count=len(order), free=len(position.free_pairs())))


def next_pair(board: Board, budget: Budget) -> Hint:
    look = Look(board)
    position = _unfinished(look.position)
    try:
        order = find_order(look.problem, budget) if look.pairs else None
    except GaveUp:
        gain = by_gain(look, look.pairs)[0]
        return _hint("unchecked pair", look, gain.pair, reasons.why_useful(look, gain))
    if order is None:
        return Hint("lost", (_lost(board, position, budget),), (), None)

    if proofs := {proof.pair: proof for proof in safe_pairs(look, look.pairs)}:
        proof = proofs[by_gain(look, list(proofs))[0].pair]
        # Numbered pairs are drawn on the whole board, which is too small to read if it is wide.
        return _hint(proof.technique, look, proof.pair, reasons.why_safe(look, proof, not is_wide(board)))
    gain = _best_winning(look, order, budget)
    trap = _trap(look, gain.pair, budget)
    why, answer = reasons.why_useful(look, gain, trap), reasons.checked_answer(look, gain.pair, trap)
    return _hint("right partner" if trap else "checked pair", look, gain.pair, why, answer)


def free_tile(board: Board, name: str, budget: Budget) -> Hint:
    position = _unfinished(Position(board))
    target = tile_asked_about(board, position, name)
    plan = plan_removal(problem_of(board), target, position.labels, budget)
    focus = (position.labels[target],)
    if plan is None:
        remark = Remark(sentences.out_of_reach(position, target, measure_loss(board, budget)), Marks(wrong=focus))
        return Hint("out of reach", (remark,), focus, None)
    loss = measure_loss(board, budget) if plan.outlook == "lost" else None
    pairs = tuple(position.named(pair) for pair in plan.pairs)
    marks = Marks(focus=focus, pairs=pairs)
    texts = sentences.plan_stages(position, target, plan, loss)
    cells = tuple(label for pair in pairs for label in pair)
    return Hint("free a tile", tuple(Remark(text, marks) for text in texts), cells, ", ".join(map(" ".join, pairs)))


def _unfinished(position: Position) -> Position:
    if not position.tiles:
        raise PuzzleError(sentences.CLEARED)
    return position


def _lost(board: Board, position: Position, budget: Budget) -> Remark:
    loss = measure_loss(board, budget)
    mistake = None
    if loss.moves and loss.exact and isinstance(move := board.history[-loss.moves], Removal):
        mistake = Position(board.after(len(board.history) - loss.moves)).described(move.pair)
    is_stuck = not position.free_pairs()
    text = sentences.lost(loss, is_stuck, is_stuck and may_be_reshuffled(board), mistake)
    return Remark(text, Marks(wrong=tuple(mistake[:2]) if mistake else ()))


def _wins_after(look: Look, pair: Pair, budget: Budget) -> bool | None:
    """None if a short search cannot tell."""
    with suppress(GaveUp), at_most(_TRIAL_STEPS, budget) as part:
        return find_order(look.problem.without(mask_of(pair)), part) is not None
    return None


def _best_winning(look: Look, order: list[Pair], budget: Budget) -> Gain:
    """Any pair of a winning order may go as soon as it is free, and one of those is in some tile's way."""
    winning = set(map(mask_of, order))
    return next(
        gain
        for rank, gain in enumerate(by_gain(look, look.pairs))
        if mask_of(gain.pair) in winning or (rank < _MOST_TRIALS and _wins_after(look, gain.pair, budget))
    )


def _trap(look: Look, pair: Pair, budget: Budget) -> Pair | None:
    """Another free pair of the same face that would lose the board; if possible, for a reason that can be seen."""
    others = sorted(rivals(look, pair), key=lambda other: not stranded_by(look, other))[:_MOST_RIVALS]
    return next((other for other in others if _wins_after(look, other, budget) is False), None)


def _hint(technique: str, look: Look, pair: Pair, why: Remark, answer: Remark | None = None) -> Hint:
    where, labels = reasons.where(look, pair, technique == "unchecked pair"), look.position.named(pair)
    return Hint(technique, (where, why, answer or reasons.answer(look, pair, why)), labels, " ".join(labels))
