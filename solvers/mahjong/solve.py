"""Finding an order of pairs that clears a board, or proving that there is none."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import comb
from typing import NamedTuple

from solvers.bits import mask_of
from solvers.mahjong.ordering import search_moves
from solvers.mahjong.pairing import PairingSearch
from solvers.mahjong.rules import Board, Pair, Position, Reshuffle, groups_of
from solvers.mahjong.stack import Stack, stack_of
from solvers.puzzle import Budget, GaveUp

_FIRST_TURN_STEPS = 200
_MOST_PARTNERSHIPS = 6000  # the pairing search's memory grows with the square of this


class Problem(NamedTuple):
    """The tiles that are left, as the searches see them."""

    stack: Stack
    groups: list[int]

    @property
    def present(self) -> int:
        return sum(self.groups)

    def group_with(self, tile: int) -> int:
        return next(group for group in self.groups if group >> tile & 1)

    def without(self, gone: int) -> "Problem":
        return Problem(self.stack, [group & ~gone for group in self.groups if group & ~gone])


class Loss(NamedTuple):
    """How far back a lost board must go."""

    moves: int | None  # None if it was lost as dealt
    exact: bool = True  # otherwise the search gave up, and it may be more


def problem_of(board: Board) -> Problem:
    return Problem(stack_of(board.spots), [mask_of(group) for group in groups_of(Position(board).tiles)])


@contextmanager
def at_most(steps: int, budget: Budget) -> Iterator[Budget]:
    """A part of the budget. Running out of it only ends the block, unless the whole budget has gone too."""
    part = budget.part(budget.seconds_left, steps)
    try:
        yield part
    except GaveUp:
        budget.spend(part.steps)
    else:
        budget.steps += part.steps  # an answer found in the last moment still counts


def find_order(problem: Problem, budget: Budget, goal: int | None = None) -> list[Pair] | None:
    """Pairs that remove the goal's tiles, by default all; None if that is proved impossible. May raise GaveUp."""
    stack, groups = problem
    goal = problem.present if goal is None else goal
    if all(group.bit_count() <= 4 for group in groups):
        return PairingSearch(stack, groups, goal, budget).run()
    if sum(comb(group.bit_count(), 2) for group in groups) > _MOST_PARTNERSHIPS:
        return search_moves(stack, groups, goal, budget)
    # With larger groups either search may be far the quicker, so they take ever longer turns.
    steps = _FIRST_TURN_STEPS
    while True:
        with at_most(steps, budget) as part:
            return search_moves(stack, groups, goal, part)
        with at_most(4 * steps, budget) as part:
            return PairingSearch(stack, groups, goal, part).run()
        steps *= 4


def measure_loss(board: Board, budget: Budget) -> Loss:
    """For a board known to be lost. Every position after a lost one is lost too, so halving finds the first."""
    reshuffles = [moves for moves, move in enumerate(board.history, 1) if isinstance(move, Reshuffle)]
    winnable, lost = max(reshuffles, default=-1), len(board.history)
    try:
        while lost - winnable > 1:
            middle = (winnable + lost + 1) // 2
            if find_order(problem_of(board.after(middle)), budget) is None:
                lost = middle
            else:
                winnable = middle
    except GaveUp:
        return Loss(len(board.history) - lost + 1 if lost else None, exact=False)
    return Loss(len(board.history) - winnable if lost else None)
