"""A puzzle as the solver sees it: numbered cells, and the runs that tie them together."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter

from solvers.grid import Cell
from solvers.kakuro.digits import ANY, bit
from solvers.kakuro.rules import Run, Square
from solvers.puzzle import Budget

Masks = tuple[int, ...]
# Takes a run's total and its cells' candidates, and rules out all that it can. Gives 0s if the run cannot be filled.
Filter = Callable[[int | None, Masks], Masks]


class Network:
    """Cells are numbered in reading order. Each is in two runs, which may be one cell long or have no total."""

    def __init__(self, squares: Sequence[Sequence[Square]]) -> None:
        self.places: list[tuple[int, int]] = []
        self.runs_at: list[tuple[int, int]] = []  # across, down
        self.totals: list[int | None] = []
        self.members: list[list[int]] = []
        self.crossing: list[list[int]] = []  # for each member, its other run
        self.given: dict[int, int] = {}
        self._link(squares)
        self._readers: list[Callable[[list[int]], Masks]] = [
            itemgetter(*cells) if len(cells) > 1 else _lone_reader(cells[0]) for cells in self.members
        ]

    def _link(self, squares: Sequence[Sequence[Square]]) -> None:
        totals, members, crossing = self.totals, self.members, self.crossing
        down_runs = [-1] * len(squares[0])
        down_totals = [0] * len(squares[0])
        cell = 0
        for row, line in enumerate(squares):
            across, across_total = -1, 0
            for col, square in enumerate(line):
                if not isinstance(square, int):
                    down_totals[col], across_total = square
                    across = down_runs[col] = -1
                    continue
                if across < 0:
                    across = len(totals)
                    totals.append(across_total or None)
                    members.append([])
                    crossing.append([])
                if (down := down_runs[col]) < 0:
                    down = down_runs[col] = len(totals)
                    totals.append(down_totals[col] or None)
                    members.append([])
                    crossing.append([])
                members[across].append(cell)
                members[down].append(cell)
                crossing[across].append(down)
                crossing[down].append(across)
                self.places.append((row, col))
                self.runs_at.append((across, down))
                if square:
                    self.given[cell] = square
                cell += 1

    def cell(self, number: int) -> Cell:
        return Cell(*self.places[number])

    def is_across(self, run: int) -> bool:
        return self.runs_at[self.members[run][0]][0] == run

    def run(self, run: int) -> Run:
        direction = "across" if self.is_across(run) else "down"
        return Run(direction, self.totals[run] or 0, tuple(map(self.cell, self.members[run])))

    def numbered(self, digits: Mapping[Cell, int]) -> dict[int, int]:
        numbers = {place: number for number, place in enumerate(self.places)}
        return {numbers[cell]: digit for cell, digit in digits.items()}

    def candidates(self, digits: Mapping[int, int]) -> list[int]:
        masks = [ANY] * len(self.places)
        for cell, digit in digits.items():
            masks[cell] = bit(digit)
        return masks

    def propagate(self, masks: list[int], narrow: Filter, budget: Budget, runs: Iterable[int] | None = None) -> int:
        """Filters the runs (or all of them), then those that this disturbs. Returns a run with no filling, or -1."""
        totals, members, crossing, readers = self.totals, self.members, self.crossing, self._readers
        queue = list(range(len(totals)) if runs is None else runs)
        waiting = set(queue)
        for visits, run in enumerate(queue, 1):
            waiting.discard(run)
            before = readers[run](masks)
            after = narrow(totals[run], before)
            if after != before:
                if not after[0]:
                    budget.spend(visits)
                    return run
                for cell, mask, other in zip(members[run], after, crossing[run], strict=False):
                    if masks[cell] != mask:
                        masks[cell] = mask
                        if other not in waiting:
                            waiting.add(other)
                            queue.append(other)
        budget.spend(len(queue))
        return -1

    def nearby(self, runs: Iterable[int]) -> list[int]:
        """The runs and all that are connected to them, nearest first."""
        found = list(runs)
        seen = set(found)
        for run in found:
            for other in self.crossing[run]:
                if other not in seen:
                    seen.add(other)
                    found.append(other)
        return found


def _lone_reader(cell: int) -> Callable[[list[int]], Masks]:
    return lambda masks: (masks[cell],)
