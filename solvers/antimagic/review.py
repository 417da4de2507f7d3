"""Whether a position can still be finished and, if not, which of the players' numbers to take out.

Searches here stop after a number of steps, so that only the verdict "unknown" can depend on the clock.
"""

from itertools import islice
from random import Random
from typing import Literal, NamedTuple

from solvers.antimagic import sentences
from solvers.antimagic.rules import Clash, Numbers, Square, clashes, differing, order_of
from solvers.antimagic.search import propagate
from solvers.puzzle import Budget, GaveUp, PuzzleError

_THOROUGH = 60_000
_QUICK = 3_000
_SUSPECTS = 8


class Review(NamedTuple):
    """`wrong` numbers are in no solution. `conflict` is for numbers that are only known not to work together."""

    verdict: Literal["sound", "wrong", "conflict", "unknown"]
    numbers: Numbers
    solution: Numbers  # one that keeps every number but those to clear
    clear: Numbers = ()

    @property
    def order(self) -> int:
        return order_of(self.numbers)

    @property
    def clash(self) -> Clash | None:
        return next((clash for clash in clashes(self.numbers) if set(clash.cells) & set(self.clear)), None)


def review(square: Square, budget: Budget) -> Review:
    """Raises PuzzleError if the puzzle as set has no solution."""
    numbers = square.numbers
    if flaw := sentences.evident_flaw(square.givens):
        raise PuzzleError(flaw.text)
    # Trying this first keeps a player who follows the hints on one solution, however few are left.
    first = next(propagate(square.givens, budget), None)
    if first is None:
        raise PuzzleError(sentences.NO_ARRANGEMENT)
    if not differing(numbers, first):
        return Review("sound", numbers, first)
    solutions, is_settled = _search(numbers, budget, _QUICK)
    if not is_settled:
        # The seed moves on with the game, so stepping back and coming this way again does not stick in the same place.
        solutions, is_settled = _search(numbers, budget, _THOROUGH, seed=len(square.history))
    if solutions:
        return Review("sound", numbers, solutions[0])

    as_set, finished = _search(square.givens, budget, _QUICK, most=2)
    if finished and len(as_set) == 1:
        return Review("wrong", numbers, first, differing(numbers, first))
    solution = _nearest_solution(square, first, budget)
    return Review("conflict" if is_settled else "unknown", numbers, solution, differing(numbers, solution))


def _search(numbers: Numbers, budget: Budget, steps: int, most: int = 1, seed: int = 0) -> tuple[list[Numbers], bool]:
    """The solutions found, and whether the search finished."""
    if clashes(numbers):
        return [], True
    # On a slow machine, keep time to find a way back.
    allowance = budget.part(budget.seconds_left / 2, steps)
    solutions: list[Numbers] = []
    try:
        solutions.extend(islice(propagate(numbers, allowance, Random(seed)), most))
    except GaveUp:
        return solutions, False
    finally:
        budget.spend(allowance.steps)
    return solutions, True


def _nearest_solution(square: Square, fallback: Numbers, budget: Budget) -> Numbers:
    """A solution that keeps all but one of the players' numbers, or failing that as many as is quickly possible."""
    numbers, order = square.numbers, square.order
    if len(differing(numbers, fallback)) == 1:
        return fallback
    written = [cell.row * order + cell.col for turn in square.history for cell, _ in turn.entries]
    latest_first = [cell for cell in dict.fromkeys(reversed(written)) if numbers[cell]]
    broken = clashes(numbers)

    def without(cells: list[int]) -> list[Numbers]:
        kept = tuple(0 if cell in cells else number for cell, number in enumerate(numbers))
        return _search(kept, budget, _QUICK)[0]

    suspects = [cell for cell in latest_first if all(cell in clash.cells for clash in broken)]
    for cell in suspects[:_SUSPECTS]:
        if solutions := without([cell]):
            return solutions[0]
    # Clearing more can only help, so halve the way to the fewest of the latest numbers that must go.
    in_clashes = [next((cell for cell in latest_first if cell in clash.cells), -1) for clash in broken]
    latest_first.sort(key=lambda cell: cell not in in_clashes)
    best, low, high = fallback, 1, len(latest_first)
    while low < high:
        middle = (low + high) // 2
        if solutions := without(latest_first[:middle]):
            best, high = min(best, solutions[0], key=lambda found: len(differing(numbers, found))), middle
        else:
            low = middle + 1
    return best
