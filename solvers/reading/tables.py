"""The table finder: every rectangle that a page could hold, for a kind's rules to choose from."""

import re
from collections.abc import Iterator
from itertools import chain, groupby
from math import isqrt
from typing import NamedTuple

from solvers.grid import are_labels
from solvers.reading import margins
from solvers.reading.blocks import Block, Blocks, IsCell, usual
from solvers.reading.margins import Cut
from solvers.reading.page import Page, Splitting, Strip
from solvers.reading.text import Line, Row, stated_size
from solvers.wording import Template, Text

_MOST_BLOCKS = 4  # of one splitting, besides its first
_LEAST_FOLDED, _WIDEST_FOLDED = 9, 100
_LONGEST_WORD = 25
_SEPARATORS = str.maketrans(',;|"', "    ")
_NOT_PLAIN = re.compile(r"""[,;|\[\]'"]|[^\S ]|  |^ | $""")
_LEAST_PLAIN = 3  # rows, and cells in each
_MISCOUNTED = Template("The rows' numbers stop counting up on line {line}. Look for a missing or repeated row.")


class Table(NamedTuple):
    """Its rows are as they were typed: they may be ragged, and hold what is no cell. An empty cell is ""."""

    rows: list[Row]
    before: list[Line]
    beside: list[Line]
    after: list[Line]
    weight: int  # how much of the page it accounts for, with its labels
    is_labelled: bool = False  # its rows had numbers or letters, which leaves no doubt where they start
    is_solid: bool = False
    is_folded: bool = False  # its cells came one to a line
    second_grid: int = 0  # the line on which another starts, if one does
    notes: tuple[Text, ...] = ()
    doubts: tuple[Text, ...] = ()

    @property
    def width(self) -> int:
        return usual(len(row.cells) for row in self.rows)

    @property
    def header(self) -> Line | None:
        """The line above it, if that gives a size."""
        above = next((line for line in reversed(self.before) if any(map(str.isalnum, line.text))), None)
        return above if above and stated_size(above.text) else None

    @property
    def has_its_size(self) -> bool:
        return bool(self.header and set(stated_size(self.header.text)) == {len(self.rows), self.width})

    @property
    def has_another_size(self) -> bool:
        """One number alone may count something else."""
        return bool(self.header and len(stated_size(self.header.text)) == 2 and not self.has_its_size)

    @property
    def left_over(self) -> tuple[Line, ...]:
        """All that stands round it but its size."""
        lines, header = [*self.before, *self.beside, *self.after], self.header
        return tuple(Line(line.number, line.text.strip(" ")) for line in lines if line is not header and line.text)


class Finder:
    def __init__(self, page: Page, is_cell: IsCell, has_empty_edges: bool) -> None:
        self._page, self._is_cell, self._has_empty_edges = page, is_cell, has_empty_edges

    def plain(self) -> Table | None:
        """The only table of a page that is a grid and nothing else, with a space between cells. It needs no search."""
        lines = self._page.lines
        if len(lines) < _LEAST_PLAIN or any(_NOT_PLAIN.search(text) for _, text in lines):
            return None
        block = [Strip(place, text.split(), []) for place, (_, text) in enumerate(lines)]
        width = len(block[0].cells)
        if width < _LEAST_PLAIN or not all(
            len(cells) == width and all(map(self._is_cell, cells)) for _, cells, _ in block
        ):
            return None
        rows = [Cut(place, "", cells, "") for place, cells, _ in block]
        if margins.may_have_margins(rows) or any(
            self._is_size(end) or self._is_ruler(end) for end in (block[0], block[-1])
        ):
            return None
        return Table([Row(lines[row.place].number, row.cells) for row in rows], [], [], [], self._weight(block))

    def tables(self, splitting: Splitting) -> Iterator[Table]:
        """Of two that differ only by what could be a label, the one without it comes first."""
        finder = Blocks(self._page, splitting, self._is_cell, self._has_empty_edges)
        blocks = list(finder)
        weights = list(map(self._weight, blocks))
        heaviest = sorted(range(len(blocks)), key=lambda at: -weights[at])[:_MOST_BLOCKS]
        grids = [at for at in sorted(heaviest) if finder.is_grid(blocks[at])]
        for at in sorted({*heaviest, *range(len(blocks))[:2]}):
            second = self._page.lines[blocks[grids[1]][0].place].number if at in grids and grids[1:] else 0
            for table in self._in_block(blocks[at], splitting):
                yield table._replace(weight=weights[at], is_solid=splitting.is_solid, second_grid=second)

    def folded(self) -> Iterator[Table]:
        """A table that was pasted a cell a line, in rows of each length that is possible, the squarest first."""
        filled = (Strip(place, [text.strip()], []) for place, (_, text) in enumerate(self._page.lines) if text.strip())
        runs = (list(run) for is_cell, run in groupby(filled, lambda strip: self._is_cell(strip.cells[0])) if is_cell)
        strips = max(runs, key=len, default=[])
        count = len(strips)
        sides = range(1, min(count // 2, _WIDEST_FOLDED) + 1) if count >= _LEAST_FOLDED else ()
        widths = [width for width in sides if count % width == 0 and count // width <= _WIDEST_FOLDED]
        for width in sorted(widths, key=lambda width: width + count // width):
            rows = [strips[at : at + width] for at in range(0, count, width)]
            table = self._table([Cut(row[0].place, "", [strip.cells[0] for strip in row], "") for row in rows], [])
            after = self._page.lines[strips[-1].place + 1 :]
            if not table.has_another_size:
                yield table._replace(after=after, weight=self._weight(strips), is_folded=True)

    def _weight(self, block: Block) -> int:
        """Letters and digits count double, so that a grid outweighs an answer grid of dots."""
        cells = list(filter(self._is_cell, filter(None, chain.from_iterable(strip.cells for strip in block))))
        return len(cells) + sum(map(str.isalnum, cells)) + 1

    def _in_block(self, block: Block, splitting: Splitting) -> Iterator[Table]:
        for body, rulers in self._bodies(block):
            rows = margins.cut(body, splitting.spacing, self._is_cell)
            if len(rows) > 1 and are_labels([row.left.strip(" \t,;") for row in rows]):
                rows = [row._replace(left="") for row in rows]
            unbulleted = margins.without_bullets(rows)
            labelled = margins.without_row_labels(unbulleted or rows, by_letter=bool(rulers) or not self._is_cell("A"))
            names = margins.row_labels(unbulleted or rows)
            slips = [] if are_labels(names[::-1]) else margins.miscounts(names)[:1]
            for table in self._framed(labelled, rulers, splitting):
                doubts = tuple(_MISCOUNTED.fill(line=table.rows[at].number) for at in slips if at < len(table.rows) - 1)
                yield table._replace(is_labelled=True, doubts=doubts)
            has_corner = splitting.has_columns and any(not ruler.cells[0] for ruler in rulers)
            is_lettered = self._is_cell("A") and any("A" in map(str.upper, ruler.cells) for ruler in rulers)
            if not is_lettered and not (labelled and has_corner):  # with no row labels, letters could as well be a row
                yield from self._framed(unbulleted, rulers, splitting)
                yield from self._framed(rows, rulers, splitting)

    def _framed(self, rows: list[Cut], rulers: Block, splitting: Splitting) -> Iterator[Table]:
        for inner in filter(None, (margins.without_right_margin(rows), rows)):
            for framed in margins.framings(inner, self._has_empty_edges):
                yield self._table(framed, rulers)
                yield from self._squared(framed, splitting)

    def _bodies(self, block: Block) -> Iterator[tuple[Block, Block]]:
        """The block without and with what could be its size, or a ruler of column names, and any such rulers."""
        filled = [at for at, strip in enumerate(block) if any(strip.cells)]
        tops = [0]
        for at in filled[:-1][:2]:
            if not self._is_size(block[at]) and not self._is_ruler(block[at]):
                break
            tops.insert(0, at + 1)
        last = block[-1]
        is_count = self._is_size(last) and (len(last.cells) == 1 or not self._has_empty_edges)
        has_foot = is_count or (self._is_ruler(last) and are_labels([cell for cell in last.cells if cell]))
        for top in tops:
            for end in (-1, len(block)) if has_foot and len(block) > top + 1 else (len(block),):
                yield block[top:end], list(filter(self._is_ruler, block[:top] + block[end:]))

    def _is_size(self, strip: Strip) -> bool:
        return bool(stated_size(self._page.lines[strip.place].text))

    def _is_ruler(self, strip: Strip) -> bool:
        return bool(margins.ruler_length(strip.cells, self._is_cell))

    def _squared(self, rows: list[Cut], splitting: Splitting) -> Iterator[Table]:
        """All of a square's cells on one line."""
        cells = rows[0].cells
        side = isqrt(len(cells))
        if len(rows) == 1 and side * side == len(cells) >= (_LONGEST_WORD if splitting.is_solid else _LEAST_FOLDED):
            place, left, _, right = rows[0]
            square = [Cut(place, "", cells[at : at + side], "") for at in range(0, len(cells), side)]
            table = self._table([square[0]._replace(left=left, right=right), *square[1:]], [])
            if not table.has_another_size:
                yield table

    def _table(self, rows: list[Cut], rulers: Block) -> Table:
        lines = self._page.lines
        sides = [
            (place, "".join(pieces[margins.ruler_length(cells, self._is_cell) :])) for place, cells, pieces in rulers
        ]
        sides += [(row.place, text) for row in rows for text in (row.left, row.right)]
        beside = [Line(lines[place].number, text.strip(" \t|")) for place, text in sides if text.strip(" \t|")]
        named = {ruler.place for ruler in rulers} | self._rulers_next_to(rows)
        before = [line for place, line in enumerate(lines[: rows[0].place]) if place not in named]
        after = [
            line for place, line in enumerate(lines[rows[-1].place + 1 :], rows[-1].place + 1) if place not in named
        ]
        return Table([Row(lines[row.place].number, row.cells) for row in rows], before, beside, after, 0)

    def _rulers_next_to(self, rows: list[Cut]) -> set[int]:
        """Column letters are no part of a block of numbers. A rule may stand between them and it."""
        lines, top, bottom = self._page.lines, rows[0].place, rows[-1].place
        near = (place for place in (top - 2, top - 1, bottom + 1, bottom + 2) if 0 <= place < len(lines))
        names = {place: lines[place].text[:500].translate(_SEPARATORS).split() for place in near}
        return {place for place, cells in names.items() if len(cells) == margins.ruler_length(cells, bool) > 2}
