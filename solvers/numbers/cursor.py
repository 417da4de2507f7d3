"""Where a pad's cursor goes. It stands only on cells that can be written in."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, count

from solvers.grid import Cell
from solvers.pad import MENU_LENGTH

Track = Sequence[Cell]  # the cells of a run, a row or a column that can be written in


def onward(tracks: Sequence[Track], cursor: Cell, filled: Container[Cell]) -> Cell:
    """The next empty cell of its track, else one that it passed there, else the first in a later track."""
    at = next(index for index, track in enumerate(tracks) if cursor in track)
    own, later = tracks[at], list(chain(*tracks[at + 1 :], *tracks[:at]))
    place = own.index(cursor)
    ahead, behind = own[place + 1 :], own[:place]
    empty = (cell for cell in chain(ahead, behind, later) if cell not in filled)
    return next(chain(empty, ahead, later, own))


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
