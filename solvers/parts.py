"""What is shown of a grid too large to be read whole on a phone: a window on a pad, or a part in public."""

from itertools import chain
from typing import NamedTuple

from solvers.grid import Cell, parse_cell
from solvers.puzzle import Marks


def stretch_round(middle: int, size: int, length: int) -> range:
    """So many of a side's cells, or all that it has."""
    start = max(0, min(middle - size // 2, length - size))
    return range(start, min(start + size, length))


def window_round(length: int, at: int, size: int) -> range:
    """It moves in strides, so that the picture holds still for a few taps."""
    stride = size // 3
    return stretch_round(at // stride * stride + stride // 2, size, length)


def _holding(shown: range, marked: range, at: int, most: int) -> range:
    """Moved, and if need be widened, as little as will show what is marked. Of too much, it shows what is near `at`."""
    size = min(max(len(shown), len(marked)), most)
    if size < len(marked):
        start = marked.start + stretch_round(at - marked.start, size, len(marked)).start
    else:
        start = max(marked.stop - size, min(shown.start, marked.start))
    return range(start, start + size)


def with_marks(
    shown: tuple[range, range], whole: tuple[range, range], marks: Marks, at: Cell, most_whole: int, most: int
) -> tuple[range, range]:
    """All that a hint points at stays in sight while the cursor is among it, as far as it can be read."""
    names = (*marks.focus, *marks.context, *marks.wrong, *chain(*marks.pairs))
    if not names or shown == whole:
        return shown
    cells = [parse_cell(name, *map(len, whole)) for name in names]
    rows, columns = (range(min(places), max(places) + 1) for places in zip(*cells, strict=True))
    if at.row not in rows or at.col not in columns:
        return shown
    if max(len(rows), len(columns)) > max(map(len, shown)) and max(map(len, whole)) <= most_whole:
        return whole
    return _holding(shown[0], rows, at.row, most), _holding(shown[1], columns, at.col, most)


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
