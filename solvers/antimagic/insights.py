"""Observations that rule numbers or sums out without filling a cell."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from solvers.antimagic.notes import Notes
from solvers.antimagic.rules import Numbers, magic_sum, sum_ranges
from solvers.bits import in_only_one, mask_of, members


class Insight(NamedTuple):
    technique: Literal[
        "diagonal total", "claimed sum", "reserved line", "twin cells", "twin lines", "shared total", "narrowed cell"
    ]
    lines: Numbers = ()
    cells: Numbers = ()
    values: Numbers = ()  # numbers if it is about cells, otherwise sums
    totals: Numbers = ()  # what two lines can make together
    options: tuple[Numbers, ...] = ()  # the sums that this leaves to each of the lines


Found = Iterator[tuple[Insight, Notes]]


def _diagonal_totals(order: int) -> Numbers:
    """What is left of the low range and of the high one after the rows and columns have had their share."""
    return tuple(sum(sums) - 2 * order * magic_sum(order) for sums in sum_ranges(order))


def from_full_diagonal(notes: Notes) -> Found:
    """A full diagonal fixes the other's sum, and with it the range."""
    order = notes.order
    totals = _diagonal_totals(order)
    for full, other in ((2 * order, 2 * order + 1), (2 * order + 1, 2 * order)):
        if full in notes.gaps:
            continue
        made = notes.totals[full]
        open_to = notes.targets.get(other, 1 << notes.totals[other])
        ways = [
            (sums, total - made)
            for sums, total in zip(sum_ranges(order), totals, strict=True)
            if total - made in sums and open_to >> (total - made) & 1
        ]
        wanted = mask_of(total for sums, _ in ways for total in sums)
        options = tuple(partner for _, partner in ways)
        if narrowed := notes.narrowed({}, {other: mask_of(options)}, wanted):
            ends = (ways[0][0][0], ways[0][0][-1]) if len(ways) == 1 and narrowed.wanted != notes.wanted else ()
            yield Insight("diagonal total", (full, other), (), ends, totals, ((made,), options)), narrowed
        return


def from_several_lines(notes: Notes) -> Found:
    for find in (_claimed_sums, _reserved_lines, _twins, _shared_totals, _narrowed_cells):
        yield from ((insight, narrowed) for insight, narrowed in find(notes) if narrowed)


_Tried = Iterator[tuple[Insight, Notes | None]]


def _keep_for(notes: Notes, owners: Numbers, sums: int) -> Notes | None:
    rivals = [line for line in notes.gaps if line not in owners]
    if not any(notes.reach(line) & sums for line in rivals):
        return None
    return notes.narrowed({}, dict.fromkeys(rivals, ~sums))


def _claimed_sums(notes: Notes) -> _Tried:
    for line in notes.gaps:
        if (reach := notes.reach(line)).bit_count() == 1:
            yield Insight("claimed sum", (line,), values=members(reach)), _keep_for(notes, (line,), reach)


def _reserved_lines(notes: Notes) -> _Tried:
    lonely = in_only_one(map(notes.reach, notes.gaps))[0] & notes.needed
    for line in notes.gaps:
        if (total := notes.reach(line) & lonely) and total != notes.reach(line):
            yield Insight("reserved line", (line,), values=members(total)), notes.narrowed({}, {line: total})


def _twins(notes: Notes) -> _Tried:
    candidates = notes.candidates
    for cells in combinations([cell for cell, mask in candidates.items() if mask.bit_count() == 2], 2):
        if (pair := candidates[cells[0]]) == candidates[cells[1]]:
            rivals = {cell: ~pair for cell, mask in candidates.items() if mask & pair and cell not in cells}
            yield Insight("twin cells", _limiting(notes, *cells), cells, members(pair)), notes.narrowed(rivals, {})
    for lines in combinations([line for line in notes.gaps if notes.reach(line).bit_count() == 2], 2):
        if (pair := notes.reach(lines[0])) == notes.reach(lines[1]):
            yield Insight("twin lines", lines, values=members(pair)), _keep_for(notes, lines, pair)


def _shared_totals(notes: Notes) -> _Tried:
    """Two open diagonals, or the last two open rows or columns, have a known total between them."""
    order = notes.order
    for group in (range(2 * order, 2 * order + 2), range(order), range(order, 2 * order)):
        lines = tuple(line for line in group if line in notes.gaps)
        if len(lines) != 2:
            continue
        if group.start == 2 * order:
            ranges = zip(sum_ranges(order), _diagonal_totals(order), strict=True)
            totals = tuple(total for sums, total in ranges if not notes.needed & ~mask_of(sums))
        else:
            totals = (order * magic_sum(order) - sum(notes.totals[line] for line in group if line not in lines),)
        first, second = (members(notes.reach(line)) for line in lines)
        pairs = [(one, other) for one in first for other in second if one != other and one + other in totals]
        options = tuple(tuple(sorted(set(side))) for side in zip(*pairs, strict=True))
        if options and options != (first, second):
            narrowed = notes.narrowed({}, dict(zip(lines, map(mask_of, options), strict=True)))
            yield Insight("shared total", lines, totals=totals, options=options), narrowed


def _narrowed_cells(notes: Notes) -> _Tried:
    for cell, mask in notes.candidates.items():
        if mask != notes.marks[cell] and mask.bit_count() <= 3:
            yield (
                Insight("narrowed cell", _limiting(notes, cell), (cell,), members(mask)),
                notes.narrowed({cell: mask}, {}),
            )


def _limiting(notes: Notes, *cells: int) -> Numbers:
    """The fewest lines that leave the cells their candidates."""
    return tuple(sorted({line for cell in cells for line in notes.deciding(cell, notes.through[cell])}))
