"""The pencil marks that a person could make on a position, looking at one line at a time."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property, reduce
from itertools import combinations
from operator import and_

from solvers.antimagic.rules import Numbers, Position, cell_at, possible_sums, wanted_sums
from solvers.bits import between, greatest, least, mask_of, members

_WORKED_OUT = ("marks", "_fitted", "candidates")


class Notes(Position):
    """Sets are bit masks. `allowed` and `targets` start as the unused numbers and the wanted sums."""

    def __init__(self, numbers: Numbers) -> None:
        super().__init__(numbers)
        self.wanted = mask_of(wanted_sums(numbers))
        self.gaps = {line: cells for line, cells in enumerate(self.free) if cells}
        self.allowed = dict.fromkeys(self.empty, mask_of(self.unused))
        self.targets = dict.fromkeys(self.gaps, self.wanted)

    def narrowed(self, cells: dict[int, int], lines: dict[int, int], wanted: int = -1) -> "Notes | None":
        """These notes within the masks given, or None if that rules nothing out."""
        notes = copy(self)
        notes.allowed = {cell: mask & cells.get(cell, -1) for cell, mask in self.allowed.items()}
        notes.targets = {line: mask & lines.get(line, -1) & wanted for line, mask in self.targets.items()}
        notes.wanted &= wanted
        for name in _WORKED_OUT:
            vars(notes).pop(name, None)
        return None if (notes.allowed, notes.targets) == (self.allowed, self.targets) else notes

    @property
    def needed(self) -> int:
        """The sums that some open line must make. While both ends of the range are wanted, neither is certain."""
        sums = possible_sums(self.order)
        ends = 1 << sums[0] | 1 << sums[-1]
        return self.wanted ^ ends if self.wanted & ends == ends else self.wanted

    def lines_ended_by(self, cell: int) -> list[int]:
        return [line for line in self.through[cell] if len(self.gaps[line]) == 1]

    def name_of(self, cell: int) -> str:
        return cell_at(cell, self.order).name

    @cached_property
    def marks(self) -> dict[int, int]:
        """What each cell can hold, judging by the lines in which it is the last gap."""
        marks = dict(self.allowed)
        for line, gaps in self.gaps.items():
            if len(gaps) == 1:
                marks[gaps[0]] &= self.targets[line] >> self.totals[line]
        return marks

    @cached_property
    def candidates(self) -> dict[int, int]:
        """What each cell can hold, judging by all of its lines."""
        candidates = dict(self.marks)
        for _, fits in self._fitted.values():
            for cell, mask in fits.items():
                candidates[cell] &= mask
        return candidates

    def fits(self, line: int, cell: int) -> int:
        """What the cell can hold, judging by this line."""
        if len(self.gaps[line]) == 1:
            return self.allowed[cell] & self.targets[line] >> self.totals[line]
        return self._fitted[line][1][cell]

    def deciding(self, cell: int, lines: Sequence[int]) -> Numbers:
        """The fewest of the lines that rule out as much for the cell as all of them do. Short lines come first."""
        fits = {line: self.fits(line, cell) for line in sorted(lines, key=lambda line: len(self.gaps[line]))}
        left = reduce(and_, fits.values(), self.allowed[cell])
        choices = (chosen for count in range(len(fits) + 1) for chosen in combinations(fits, count))
        return next(
            chosen for chosen in choices if reduce(and_, map(fits.__getitem__, chosen), self.allowed[cell]) == left
        )

    def reach(self, line: int) -> int:
        """The sums that a line can still make."""
        return self._fitted[line][0]

    def spread(self, count: int) -> tuple[int, int]:
        """The least and the most that so many unused numbers can add."""
        return sum(self.unused[:count]), sum(self.unused[-count:])

    @cached_property
    def _fitted(self) -> dict[int, tuple[int, dict[int, int]]]:
        return {line: self._fit(line) for line in self.gaps}

    def _fit(self, line: int) -> tuple[int, dict[int, int]]:
        gaps, total = self.gaps[line], self.totals[line]
        short = self.targets[line] >> total
        if len(gaps) == 1:
            return self.marks[gaps[0]] << total, {}
        if len(gaps) == 2:
            reach, fits = 0, dict.fromkeys(gaps, 0)
            for cell, partner in (gaps, gaps[::-1]):
                for number in members(self.marks[partner]):
                    matches = short >> number & self.allowed[cell] & ~(1 << number)
                    fits[cell] |= matches
                    reach |= (matches & self.marks[cell]) << number
            return reach << total, fits
        low, high = self.spread(len(gaps) - 1)
        window = between(least(short) - high, greatest(short) - low)
        reach = short & between(*self.spread(len(gaps)))
        return reach << total, {cell: self.allowed[cell] & window for cell in gaps}
