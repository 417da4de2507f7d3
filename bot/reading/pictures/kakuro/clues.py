"""Choosing among the guesses at a kakuro's clues: the likeliest ones that make a puzzle with a solution."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from bot.reading.pictures.numerals import Guesses, confidence, likeliest, surprise
from solvers.grid import Cell
from solvers.kakuro.digits import sum_range
from solvers.kakuro.puzzle import PUZZLE
from solvers.kakuro.rules import Board, Clue, Square
from solvers.puzzle import Budget, Solution

_CLEAR = 0.97
_MOST_TRIES = 60
_SOLVE_STEPS = 150_000
_MOST_SURPRISE = 12  # of a mending: any more, and the print itself is as likely to be at fault
_MOST_CHANGES = 40  # considered in pairs and threes


@dataclass(frozen=True, eq=False)
class Sighting:
    """What was seen where a run's clue should be."""

    head: Cell
    is_across: bool
    length: int
    guesses: Guesses

    @property
    def likeliest(self) -> int:
        return max(self.guesses, key=self.guesses.__getitem__, default=0)

    @property
    def allowed(self) -> range:
        """A clear clue stays as it is printed, even if it is a misprint."""
        if confidence(self.guesses) >= _CLEAR and self.likeliest <= 45:
            return range(self.likeliest, self.likeliest + 1)
        return sum_range(min(self.length, 9))


Totals = dict[Sighting, int]


@dataclass(frozen=True)
class Shape:
    height: int
    width: int
    whites: frozenset[Cell]

    def board(self, totals: Totals, digits: dict[Cell, int] | None = None) -> Board:
        sums = {(clue.head, clue.is_across): total for clue, total in totals.items()}

        def square(cell: Cell) -> Square:
            if cell in self.whites:
                return (digits or {}).get(cell, 0)
            return Clue(sums.get((cell, False), 0), sums.get((cell, True), 0))

        return Board(tuple(tuple(square(Cell(row, col)) for col in range(self.width)) for row in range(self.height)))


def solved(board: Board, budget: Budget) -> Solution[Board]:
    return PUZZLE.solve(board, Budget(budget.seconds_left / 4, _SOLVE_STEPS))


def first_guesses(clues: list[Sighting]) -> Totals:
    return {clue: likeliest(clue.guesses, clue.allowed) for clue in clues}


def mended(shape: Shape, totals: Totals, is_complete: bool, budget: Budget) -> Totals | None:
    """The least surprising change that gives a solution. With every clue there, across and down must add up alike."""
    balanced = (changed for changed in _changes(totals) if not is_complete or not _imbalance(changed))
    for _, changed in zip(range(_MOST_TRIES), balanced, strict=False):
        if budget.seconds_left < 3:
            break
        if solved(shape.board(changed), budget).status == "solved":
            return changed
    return None


def _imbalance(totals: Totals) -> int:
    return sum(total if clue.is_across else -total for clue, total in totals.items())


def _changes(totals: Totals) -> Iterator[Totals]:
    """With one, two or three clues read otherwise, least surprising first."""
    costs = {
        (clue, other): surprise(clue.guesses, other) - surprise(clue.guesses, total)
        for clue, total in totals.items()
        for other in clue.allowed
        if other != total
    }
    singles = sorted((change for change in costs if costs[change] < _MOST_SURPRISE), key=costs.__getitem__)
    groups: list[tuple[tuple[Sighting, int], ...]] = [(change,) for change in singles]
    groups += [group for count in (2, 3) for group in combinations(singles[:_MOST_CHANGES], count)]
    for cost, _, group in sorted((sum(map(costs.__getitem__, group)), n, group) for n, group in enumerate(groups)):
        if cost < _MOST_SURPRISE:
            yield totals | dict(group)
