"""What the solver and the ladder find, as data. Sentences are made from these elsewhere."""

from typing import NamedTuple

from solvers.grid import Cell
from solvers.kakuro.rules import Fault, Run
from solvers.kakuro.techniques import LAST_CELL


class Remainder(NamedTuple):
    """What is left to do in a run."""

    run: Run
    total: int | None
    used: int  # a mask
    cells: tuple[Cell, ...]  # the empty ones


class Elimination(NamedTuple):
    technique: str
    within: Remainder
    candidates: tuple[int, ...]  # of the run's empty cells, beforehand
    cell: Cell
    left: int  # the cell's candidates afterwards
    supports: tuple[Remainder, ...]  # crossing runs whose combinations it relies on, if no earlier step did

    @property
    def before(self) -> int:
        return self.candidates[self.within.cells.index(self.cell)]

    @property
    def others(self) -> dict[Cell, int]:
        return {cell: mask for cell, mask in zip(self.within.cells, self.candidates, strict=True) if cell != self.cell}


class Deduction(NamedTuple):
    """A digit, and all the reasoning that it needs."""

    technique: str
    cell: Cell
    digit: int
    runs: tuple[Remainder, ...]  # through the cell; the one to work on comes first
    fillings: int  # of that run
    steps: tuple[Elimination, ...] = ()
    after: tuple[tuple[Cell, int], ...] = ()  # digits that must be worked out first

    @property
    def involved(self) -> list[Run]:
        if self.steps:
            return [part.run for step in self.steps for part in (step.within, *step.supports)]
        return [part.run for part in (self.runs[:1] if self.technique == LAST_CELL else self.runs)]


class Mistake(NamedTuple):
    cell: Cell
    digit: int
    runs: tuple[Run, ...]
    others: int  # how many more digits are wrong
    fault: Fault | None = None  # a rule that it visibly breaks
    unfillable: Remainder | None = None  # a run that it leaves with no combination


class BadClue(NamedTuple):
    """No different digits can fill the run, whatever crosses it."""

    run: Run


class Unbalanced(NamedTuple):
    """A region's across and down clues count the same cells, yet their totals differ."""

    cells: tuple[Cell, ...]
    across: int
    down: int
    repairs: tuple[tuple[Run, int], ...]  # a clue, and a total for it that gives a solution (just one, if any does)
    near: Run | None


class WrongGivens(NamedTuple):
    digits: tuple[tuple[Cell, int], ...]


class Clash(NamedTuple):
    """Each clue is possible, but not all together."""

    near: Run | None


Obstacle = BadClue | Unbalanced | WrongGivens | Clash
