"""Which lines of a page stand together as the rows of a grid. A row with a mistake in it must still count as one."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from solvers.reading.page import Page, Splitting, Strip
from solvers.reading.text import stated_size

Block = list[Strip]
IsCell = Callable[[str], bool]

NUMBERING = re.compile(r"[0-9]{1,3}(?:\.0|[.:)])?")
_TITLE = re.compile(r"[^\W\d]{2}\W+[0-9]+ [x×] [0-9]+(?!\W*[0-9])|^\W*[0-9]+([-/])[0-9]+(\1[0-9]+)?\W*$", re.I)
_LEAST_RUN = 3


def usual(widths: Iterable[int]) -> int:
    widths = list(widths)
    if len(set(widths)) == 1:
        return widths[0]
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width] if width else 0, width), default=0)


def longest_run(cells: list[str], belongs: IsCell) -> range:
    """The cells side by side that hold the most."""
    if any(cells) and all(map(belongs, cells)):
        return range(len(cells))
    best, most, start = range(0), 0, 0
    for is_run, group in groupby(cells, lambda cell: not cell or belongs(cell)):
        run = list(group)
        if is_run and (filled := sum(map(bool, run))) > most:
            best, most = range(start, start + len(run)), filled
        start += len(run)
    return best


class Blocks:
    def __init__(self, page: Page, splitting: Splitting, is_cell: IsCell, has_empty_rows: bool) -> None:
        self._page, self._splitting, self._is_cell = page, splitting, is_cell
        self._has_empty_rows = has_empty_rows and splitting.spacing in ("delimited", "tabbed")

    def __iter__(self) -> Iterator[Block]:
        block: Block = []
        gap: Block = []
        for is_row, group in groupby(self._splitting.strips, self._is_row):
            strips = list(group)
            if not is_row:
                gap = strips
            elif self._splitting.is_solid:
                yield from self._among_words(strips)
            elif block and self._are_one(block, gap, strips):
                block += [strip for strip in gap if any(strip.cells)] + strips
            else:
                yield from [block] if block else []
                block = strips
        yield from [block] if block else []

    def is_grid(self, block: Block) -> bool:
        """Too much like one to be left out."""
        rows = [[cell for cell in strip.cells if cell] for strip in block]
        full = [cells for cells in rows if len(cells) >= _LEAST_RUN and all(map(self._is_cell, cells[:_LEAST_RUN]))]
        return not self._splitting.is_solid and len(full) >= _LEAST_RUN

    def _is_row(self, strip: Strip) -> bool:
        filled = [cell for cell in strip.cells if cell]
        if not filled:
            return self._has_empty_rows and len(strip.cells) > 1
        good = sum(map(self._is_cell, filled))
        if not good or _TITLE.search(self._page.lines[strip.place].text[:200]):
            return False
        if len(strip.cells) == 1:
            return filled[0] == "." or any(map(str.isalnum, filled[0]))  # else a rule or a bullet
        return 2 * good > len(filled) or len(longest_run(strip.cells, self._is_cell)) >= _LEAST_RUN

    def _width(self, block: Block) -> int:
        if self._splitting.has_columns:
            return usual(len(strip.cells) for strip in block)
        return usual(sum(map(self._is_cell, strip.cells)) for strip in block[-20:])

    def _are_one(self, upper: Block, gap: Block, lower: Block) -> bool:
        """Blank lines may part the bands of a grid, and one line between two bands is a row gone wrong."""
        above, below = self._width(upper[-20:]), self._width(lower)
        height = min(len(upper), len(lower))
        if min(above, below) < _LEAST_RUN or abs(above - below) > 1 or (height > 2 and 2 * height > above):
            return False
        if any(any(strip.cells) for strip in gap):
            return len(gap) == 1 and above == below
        edge = min(upper[-2:], lower[:2], key=len)[0]
        return all(
            self._is_cell(cell) or NUMBERING.fullmatch(cell) for cell in edge.cells[_is_lettered(edge) :] if cell
        )

    def _among_words(self, block: Block) -> Iterator[Block]:
        """Solid rows may run on into a title or a list, so the lines of one length are also offered alone."""
        widths = [len(longest_run(strip.cells, self._is_cell)) for strip in block]
        cases = [_case_of(strip.cells[:width]) for strip, width in zip(block, widths, strict=True)]
        runs = (list(run) for _, run in groupby(range(len(block)), widths.__getitem__))
        even = max(runs, key=lambda run: len(run) * widths[run[0]])
        model = even[-1]
        alike = [at for at, case in enumerate(cases) if case == cases[model] or (case and widths[at] == widths[model])]
        spans = [(alike[0], alike[-1] + 1), (max(even[0], alike[0]), model + 1)]
        size = stated_size(self._page.lines[block[0].place - 1].text) if block[0].place else ()
        if widths[0] in size:
            spans.append((0, max(size[0] + size[-1] - widths[0], 1)))
        yield from (block[start:stop] for start, stop in dict.fromkeys(spans))


def _is_lettered(strip: Strip) -> bool:
    return len(strip.cells[0]) == 1 and strip.cells[0].isalpha()


def _case_of(cells: list[str]) -> str:
    """Nothing if it is mixed, as a title's is."""
    text = "".join(cells)
    return "upper" if text == text.upper() else "lower" if text == text.lower() else ""
