"""A puzzle in the making: a filled layout, whose digits change where a grade's techniques get stuck."""

from collections.abc import Iterable, Mapping
from functools import cache
from random import Random

from solvers.kakuro.digits import ANY, SIZE, combinations
from solvers.kakuro.network import Filter, Network
from solvers.kakuro.rules import BLACK, Board, Clue, Square
from solvers.kakuro.techniques import grade_filter
from solvers.numbers.entries import EMPTY
from solvers.puzzle import Budget

_DOUBT = [(0, 0, 10, 14, 17, 19, 21, 22, 23, 24)[count] for count in SIZE]  # of a cell, by its candidates
_SLACK = 3  # a change may add this much doubt, so that the climb can drift
_PATIENCE = 30  # fruitless changes before a shake, besides two for each open cell
_SWAPS = 0.5  # the chance of a swap, when only one other digit is free
_OPENING_TRIES = 4  # for each cell, when only a part of the board need come out

_FOOTHOLD_SWEEPS = 8
_FOOTHOLD_WORTH = 15  # in doubt
_FOOTHOLD_ODDS = 50  # in a sweep, for a digit that makes one against a digit that does not


class Draft:
    """Its clues follow its digits. Doubt measures how far a grade is from finishing it."""

    def __init__(self, layout: list[list[bool]], rng: Random, budget: Budget) -> None:
        self._rng, self._budget = rng, budget
        self._squares: list[list[Square]] = [[BLACK] * (len(layout[0]) + 1)]
        self._squares += [[BLACK, *(EMPTY if white else BLACK for white in row)] for row in layout]
        self.network = network = Network(self._squares)
        self._neighbours = [network.members[across] + network.members[down] for across, down in network.runs_at]
        self._regions: dict[tuple[int, ...], tuple[list[int], list[int]]] = {}
        self.digits = [EMPTY] * len(self.network.cells)
        while EMPTY in self.digits:
            budget.spend()
            for cell in range(len(self.digits)):
                self.change(cell)
        self._foothold_worth = 0
        self._filter: Filter = grade_filter("easy")
        self._masks: list[int] = []

    def board(self, given: Iterable[int] = ()) -> Board:
        squares = [list(row) for row in self._squares]
        for run in map(self.network.run, range(len(self.network.totals))):
            clue = squares[run.head.row][run.head.col]
            assert isinstance(clue, Clue)
            squares[run.head.row][run.head.col] = clue._replace(**{run.direction: run.total})
        for cell in given:
            row, col = self.network.cells[cell]
            squares[row][col] = self.digits[cell]
        return Board(tuple(map(tuple, squares)))

    def plant(self, digits: Mapping[int, int]) -> bool:
        """Sets those digits, and changes others that would repeat them. False, with nothing changed, if it cannot."""
        before = dict(enumerate(self.digits))
        self.write(digits)
        for cell in range(len(before)):
            if self._repeats(cell) and cell not in digits:
                self.change(cell)
        if not any(map(self._repeats, range(len(before)))):
            return True
        self.write(before)
        return False

    def _repeats(self, cell: int) -> bool:
        return any(other != cell and self.digits[other] == self.digits[cell] for other in self._neighbours[cell])

    def favour_footholds(self) -> None:
        """Gives about half of the runs only one combination, and makes later changes slow to spoil them."""
        self._foothold_worth = _FOOTHOLD_WORTH
        digits, totals = self.digits, self.network.totals
        weights = [_foothold_weights(len(cells)) for cells in self.network.members]
        for _ in range(_FOOTHOLD_SWEEPS):
            for cell, (across, down) in enumerate(self.network.runs_at):
                old, taken = digits[cell], [digits[other] for other in self._neighbours[cell]]
                along, under = (totals[across] or 0) - old, (totals[down] or 0) - old
                options = [digit for digit in range(1, 10) if digit == old or digit not in taken]
                odds = [weights[across][along + digit] * weights[down][under + digit] for digit in options]
                digits[cell] = new = self._rng.choices(options, odds)[0]
                totals[across], totals[down] = along + new, under + new

    def _footholds_gained(self, old: Mapping[int, int]) -> int:
        """How many more runs have only one combination than had with those digits."""
        members, totals, gained = self.network.members, self.network.totals, 0
        growth: dict[int, int] = {}
        for cell, digit in old.items():
            for run in self.network.runs_at[cell]:
                growth[run] = growth.get(run, 0) + self.digits[cell] - digit
        for run, more in growth.items():
            length, total = len(members[run]), totals[run] or 0
            gained += (len(combinations(length, total)) == 1) - (len(combinations(length, total - more)) == 1)
        return gained

    def refine(self, grade: str, reserve: float, left_open: tuple[float, float] = (0, 0)) -> bool:
        """Changes digits until the share of the cells that the grade leaves open is within those limits.

        False if the layout proves too stubborn, or only `reserve` seconds are left.
        """
        self._filter = grade_filter(grade)
        self._masks = self._deduced()
        least, fruitless = _doubt(self._masks), 0
        fewest, most = (share * len(self.digits) for share in left_open)
        for _ in range(len(self.digits) * (_OPENING_TRIES if most else len(self.digits))):
            undecided = [cell for cell, mask in enumerate(self._masks) if SIZE[mask] > 1]
            if len(undecided) <= most:
                return len(undecided) >= fewest
            if self._budget.seconds_left < reserve:
                break
            cell = self._rng.choice(undecided)
            shaken = fruitless > _PATIENCE + 2 * len(undecided)
            if shaken:
                self._shake(cell)
            else:
                self._try_change(cell if self._rng.random() < 0.9 else self._rng.choice(self._neighbours[cell]), fewest)
            fruitless += 1
            if (doubt := _doubt(self._masks)) < least or shaken:
                least, fruitless = doubt, 0
        return False

    def _try_change(self, cell: int, fewest_open: float) -> None:
        if not (old := self.change(cell)):
            return
        gained = self._foothold_worth and self._footholds_gained(old)
        limit = _doubt(self._masks) + _SLACK + self._foothold_worth * gained
        is_better = _doubt(self._deduced_near(old)) <= limit and _doubt(masks := self._deduced()) <= limit
        if is_better and sum([SIZE[mask] > 1 for mask in masks]) >= fewest_open:
            self._masks = masks
        else:
            self.write(old)

    def _shake(self, cell: int) -> None:
        for other in self._neighbours[cell]:
            if SIZE[self._masks[other]] > 1:
                self.change(other)
        self._masks = self._deduced()

    def _deduced(self) -> list[int]:
        masks = [ANY] * len(self.digits)
        self.network.propagate(masks, self._filter, self._budget)
        return masks

    def _deduced_near(self, cells: Iterable[int]) -> list[int]:
        """Trusts the old deductions far from the cells. That can only flatter a change, so it safely rejects most."""
        forgotten, runs = self._region(tuple(cells))
        masks = self._masks.copy()
        for cell in forgotten:
            masks[cell] = ANY
        self.network.propagate(masks, self._filter, self._budget, runs)
        return masks

    def _region(self, cells: tuple[int, ...]) -> tuple[list[int], list[int]]:
        """The cells of the runs that cross these cells' runs, and all the runs through those."""
        if cells not in self._regions:
            members, runs_at = self.network.members, self.network.runs_at
            close = dict.fromkeys(run for cell in cells for other in self._neighbours[cell] for run in runs_at[other])
            region = list(dict.fromkeys(cell for run in close for cell in members[run]))
            self._regions[cells] = region, list(close | dict.fromkeys(run for cell in region for run in runs_at[cell]))
        return self._regions[cells]

    def change(self, cell: int) -> dict[int, int]:
        """Gives the cell another digit if it can. Returns the digits that `write` needs to take that back."""
        digits, neighbours = self.digits, self._neighbours[cell]
        taken = {digits[other] for other in neighbours}
        free = [digit for digit in range(1, 10) if digit not in taken]
        if digits[cell] and (not free or (len(free) == 1 and self._rng.random() < _SWAPS)):
            # A long run has few digits to spare, or none, so two of its cells change places.
            other = self._rng.choice(max((self.network.members[run] for run in self.network.runs_at[cell]), key=len))
            before = self.write({cell: digits[other], other: digits[cell]})
            if not (self._repeats(cell) or self._repeats(other)):
                return before
            self.write(before)
        return self.write({cell: self._rng.choice(free)} if free else {})

    def write(self, digits: Mapping[int, int]) -> dict[int, int]:
        """Returns the digits that were there."""
        before, totals = {cell: self.digits[cell] for cell in digits}, self.network.totals
        for cell, digit in digits.items():
            for run in self.network.runs_at[cell]:
                totals[run] = (totals[run] or 0) + digit - before[cell]
            self.digits[cell] = digit
        return before


@cache
def _foothold_weights(length: int) -> list[int]:
    """By a run's total."""
    return [_FOOTHOLD_ODDS if len(combinations(length, total)) == 1 else 1 for total in range(46)]


def _doubt(masks: list[int]) -> int:
    return sum([_DOUBT[mask] for mask in masks])
