"""Advice from the players' position: a pair that keeps the board winnable, or the way to one tile."""

from contextlib import suppress

from solvers.bits import mask_of, members
from solvers.mahjong import sentences
from solvers.mahjong.freeing import plan_removal
from solvers.mahjong.generate import may_be_reshuffled
from solvers.mahjong.moves import tile_asked_about
from solvers.mahjong.rules import Board, Pair, Position, Removal
from solvers.mahjong.safety import Reason, safe_pairs, stranded_by
from solvers.mahjong.solve import Problem, at_most, find_order, measure_loss, problem_of
from solvers.puzzle import Budget, GaveUp, Hint, Marks, PuzzleError, Remark

_TRAP_STEPS = 1000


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
    position = _unfinished(board)
    problem = problem_of(board)
    pairs = position.free_pairs()
    try:
        order = find_order(problem, budget) if pairs else None
    except GaveUp:
        return _hint(Reason("unchecked pair", _most_useful(problem, pairs)), position, problem)
    if order is None:
        return Hint("lost", (_lost(board, position, budget),), (), None)

    if safe := {reason.pair: reason for reason in safe_pairs(problem, pairs)}:
        return _hint(safe[_most_useful(problem, list(safe))], position, problem)
    winning = {frozenset(pair) for pair in order}
    pair = _most_useful(problem, [pair for pair in pairs if frozenset(pair) in winning])
    if trap := _trap(problem, pair, pairs, budget):
        return _hint(Reason("right partner", pair, stranded_by(problem, trap) or (), (trap,)), position, problem)
    return _hint(Reason("checked pair", pair, members(problem.group_with(pair[0]) & ~mask_of(pair))), position, problem)


def free_tile(board: Board, name: str, budget: Budget) -> Hint:
    position = _unfinished(board)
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


def _unfinished(board: Board) -> Position:
    position = Position(board)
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


def _opened(problem: Problem, pair: Pair) -> int:
    stack, present = problem.stack, problem.present
    gone = mask_of(pair)
    return stack.freed_by(gone, present ^ gone) & ~stack.free(present)


def _most_useful(problem: Problem, pairs: list[Pair]) -> Pair:
    present = problem.present
    return max(
        pairs,
        key=lambda pair: _opened(problem, pair).bit_count() + sum(problem.stack.weight(tile, present) for tile in pair),
    )


def _trap(problem: Problem, pair: Pair, pairs: list[Pair], budget: Budget) -> Pair | None:
    """Another free pair of the same face that would lose the board."""
    with suppress(GaveUp):
        for other in [other for other in pairs if other != pair and problem.group_with(pair[0]) >> other[0] & 1][:2]:
            with at_most(_TRAP_STEPS, budget) as part:
                if find_order(problem.without(mask_of(other)), part) is None:
                    return other
    return None


def _hint(reason: Reason, position: Position, problem: Problem) -> Hint:
    technique, pair = reason.technique, reason.pair
    group, labels = position.in_order(members(problem.group_with(pair[0]))), position.named(pair)
    named = dict.fromkeys([*group, *(tile for other in reason.pairs for tile in other)])
    showing = tuple(position.labels[tile] for tile in named if any(position.showing(tile)))
    stages = (
        Remark(sentences.where(technique, position.tiles[pair[0]].face)),
        Remark(sentences.why(technique, position, group, reason), Marks(context=showing)),
        Remark(sentences.answer(position, pair, members(_opened(problem, pair))), Marks(focus=labels)),
    )
    return Hint(technique, stages, labels, " ".join(labels))
