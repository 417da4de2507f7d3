"""A part of a grid that is too large to be read whole on a phone."""

from typing import NamedTuple

from solvers.grid import Cell


def stretch_round(middle: int, size: int, length: int) -> range:
    """So many of a side's cells, or all that it has."""
    start = max(0, min(middle - size // 2, length - size))
    return range(start, min(start + size, length))


class Part(NamedTuple):
    middle: Cell
    size: int  # cells along a side
    height: int  # of the whole grid
    width: int

    @property
    def shown(self) -> tuple[range, range]:
        """Its rows and columns."""
        row, col = self.middle
        return stretch_round(row, self.size, self.height), stretch_round(col, self.size, self.width)

    def next_middle(self, down: int, across: int) -> Cell | None:
        """Of the part that way, which overlaps this one by half. None at the grid's edge."""
        (rows, columns), half = self.shown, self.size // 2
        row = min(max(rows.start + half + down * half, 0), self.height - 1)
        col = min(max(columns.start + half + across * half, 0), self.width - 1)
        return None if self._replace(middle=Cell(row, col)).shown == self.shown else Cell(row, col)
