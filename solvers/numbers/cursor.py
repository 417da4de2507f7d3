"""Where a pad's cursor goes. It stands only on cells that can be written in."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from solvers.grid import Cell
from solvers.pad import MENU_LENGTH

Track = Sequence[Cell]  # the cells of a run, a row or a column that can be written in
_DETOUR = 4  # cells


class Tracks(NamedTuple):
    """Where these lead the cursor depends only on which cells are filled, so it gives nothing away."""

    across: Sequence[Track]
    down: Sequence[Track]

    def gaps(self, cursor: Cell, down: bool, filled: Container[Cell]) -> list[Cell]:
        """The other empty cells of the cursor's track: those ahead, and then those that it has passed."""
        track = next((track for track in self[down] if cursor in track), [cursor])
        place = track.index(cursor)
        return [cell for cell in chain(track[place + 1 :], track[:place]) if cell not in filled]

    def way(self, cursor: Cell, down: bool, filled: Container[Cell]) -> bool:
        """Whether the cursor should run down. It turns for a track's last cell, or if its own track has no other."""
        own, crossing = len(self.gaps(cursor, down, filled)), len(self.gaps(cursor, not down, filled))
        turns = own != 1 and (crossing == 1 or own == 0 < crossing)
        return down != turns

    def onward(self, cursor: Cell, down: bool, filled: Container[Cell], reach: int = 0) -> Cell:
        """The next empty cell along or across, else one nearby, and best of all one that completes a track.

        It leaves a track with several gaps for the last cell of another that is within `reach`.
        """
        gaps = self.gaps(cursor, down, filled) or self.gaps(cursor, not down, filled)
        empty = [[cell for cell in track if cell not in filled and cell != cursor] for track in chain(*self)]

        def distance(cell: Cell) -> int:
            return abs(cell.row - cursor.row) + abs(cell.col - cursor.col)

        if gaps:
            last_cells = [track[0] for track in empty if len(track) == 1 and distance(track[0]) <= reach]
            return min(last_cells, key=distance) if last_cells and len(gaps) > 1 else gaps[0]
        efforts = ((distance(cell) - _DETOUR * (len(track) == 1), cell) for track in empty for cell in track)
        nearest = min(efforts, default=None)
        return nearest[1] if nearest else stepped(chain(*self.across), cursor, down, 1)


def stepped(cells: Iterable[Cell], cursor: Cell, down: bool, step: int) -> Cell:
    """One cell on or back. Past the end of a row or a column comes the next, so that every cell can be reached."""
    ordered = sorted(cells, key=(lambda cell: (cell.col, cell.row)) if down else None)
    return ordered[(ordered.index(cursor) + step) % len(ordered)]


def outline(length: int, at: int, fan: int = 0) -> list[range]:
    """A long list as one menu: the items round `at` one by one, and the rest in groups of `fan`, or of such groups.

    Going to a group's first item opens that group, so any item is a few choices away.
    """
    if length <= MENU_LENGTH:
        return [range(index, index + 1) for index in range(length)]
    for depth in count(2):
        widest = fan or (MENU_LENGTH - 1) // depth + 1
        if widest**depth >= length:
            break

    def opened(span: range, size: int) -> Iterator[range]:
        for start in span[::size]:
            part = range(start, min(start + size, span.stop))
            yield from opened(part, size // widest) if at in part and size > 1 else [part]

    return list(opened(range(length), widest ** (depth - 1)))
