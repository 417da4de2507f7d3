"""Finding a grid whose letters are apart, by spaces, tabs, commas, semicolons or pipes."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from solvers.grid import are_labels, column_name
from solvers.puzzle import PuzzleError
from solvers.reading.text import Row
from solvers.wording import Template, quoted
from solvers.wordsearch.read.page import PageLine, Parts, bad_cell, check_rows, is_cell, number_in, usual_width
from solvers.wordsearch.read.typography import is_heading

_BULLETS = "-*•·☐□"
_SIDES = re.compile(r"(?:^|[^\W\d]{2}\W+)[0-9]+ x [0-9]+\b", re.IGNORECASE)  # in a title: "Word search 8 x 8"
_STRAY_ROW = Template(
    "Line {line} looks like a row of letters but stands apart from the grid. "
    "Give one grid, with its rows together and of one length."
)
_NOT_A_ROW = Template(
    "Line {line} is inside the grid, but {text} is not a row of single letters. "
    "Give one grid, then a blank line, then the words."
)
_ROW_OR_WORD = Template(
    "Line {line} could be the grid's last row or a word. "
    "Space its letters like the other rows, or put a blank line above it."
)


def spaced_grid(page: list[PageLine]) -> Parts | None:
    wide = [line for line in page if len(line.tokens) > 1]
    lettered = any(_is_row(line) and not line.tokens[1].isdigit() for line in wide)
    ruler = next((line.tokens[: _ruler_length(line)] for line in wide if lettered and _ruler_length(line)), [])
    if ruler:
        page = [line.after(_ruler_length(line)) for line in page]
    if not (extent := _extent(page)):
        return None
    lines = [line for line in page[extent.start : extent.stop] if line.tokens]
    heads = []
    has_heads = len(lines) > 1 and _is_numbered(lines[1:]) and number_in(lines[0].tokens[0]) != 1
    if has_heads and (names := _column_letters(lines[0], lines[1])):
        heads, lines = [lines[0].after(names)], lines[1:]
    # Under column numbers, rows may be named by letters instead.
    has_spare_column = bool(ruler) and _leading_cells(lines[0].tokens) == sum(map(str.isdigit, ruler)) + 1
    labelled = _is_numbered(lines) or (has_spare_column and are_labels([line.tokens[0] for line in lines]))
    if labelled:
        lines = [line.after(1) for line in lines]
    rows, beside = _cut_up(lines)
    _check_cells(rows, beside)
    check_rows(rows)
    after = page[extent.stop :]
    _check_next_line(rows, after)
    return Parts(rows, page[: extent.start], [line for line in heads + beside if line.tokens], after, labelled)


def _counts_up(numbers: Sequence[int | None]) -> bool:
    return any(list(numbers) == list(range(first, first + len(numbers))) for first in (0, 1))


def _leading_cells(tokens: list[str]) -> int:
    """After any row number."""
    return len(list(takewhile(is_cell, tokens[1:] if number_in(tokens[0]) is not None else tokens)))


def _is_row(line: PageLine) -> bool:
    if len(line.tokens) < 2:
        return False
    if _leading_cells(line.tokens[:4]) >= 3:
        return True
    cells = [token for token in line.tokens if is_cell(token)]
    return 2 * len(cells) > len(line.tokens) and "=" not in line.tokens and not all(map(str.isdigit, cells))


def _ruler_length(line: PageLine) -> int:
    """How many of the line's tokens are column numbers, with any label in the corner."""
    for corner in (0, 1):
        numbers = list(takewhile(lambda number: number is not None, map(number_in, line.tokens[corner:])))
        length = corner + len(numbers)
        if len(numbers) > 2 and _counts_up(numbers) and not any(map(is_cell, line.tokens[length:])):
            return length
    return 0


def _extent(page: Sequence[PageLine]) -> range | None:
    """From the first row of the usual width to the last, and any other rows that touch them."""
    widths = {index: _leading_cells(line.tokens) for index, line in enumerate(page) if _is_row(line)}
    if not any(widths.values()):
        return None
    counts = Counter(widths.values())
    usual = max(counts, key=lambda width: width * counts[width])
    widths = {index: width for index, width in widths.items() if width == usual or not _SIDES.search(page[index].text)}
    core = [index for index, width in widths.items() if width == usual]

    def belongs(index: int) -> bool:
        tokens = page[index].tokens
        return index in widths or (len(tokens) == 1 and is_cell(tokens[0]) and not tokens[0].isdigit())

    start, stop = core[0], core[-1] + 1
    while start > 0 and belongs(start - 1):
        start -= 1
    while stop < len(page) and belongs(stop):
        stop += 1
    for index in widths:
        if not start <= index < stop and sum(map(is_cell, page[index].tokens)) >= max(usual - 1, 3) and len(core) > 1:
            raise PuzzleError(_STRAY_ROW.fill(line=page[index].number))
    return range(start, stop)


def _is_numbered(lines: Sequence[PageLine]) -> bool:
    numbers = [number_in(line.tokens[0]) for line in lines]
    if None in numbers:
        return False
    return _counts_up(numbers) or not any(token.isdigit() for line in lines for token in line.tokens[1:3])


def _column_letters(line: PageLine, first_row: PageLine) -> int:
    """How many of the line's tokens are the column letters A, B, C, with any label in the corner."""
    width = sum(not token.isdigit() for token in takewhile(is_cell, first_row.tokens[1:]))
    names = list(map(column_name, range(width)))
    return next((corner + len(names) for corner in (0, 1) if line.tokens[corner:][: len(names)] == names), 0)


def _cut_up(lines: Sequence[PageLine]) -> tuple[list[Row], list[PageLine]]:
    """Each row, and what is beside it. Numbers that count up on the right belong to the rows or to the list."""
    rows = [Row(line.number, list(takewhile(is_cell, line.tokens))) for line in lines]
    width = min(len(cells) - "".join(cells[-1:]).isdigit() for _, cells in rows)
    closing = [number_in(line.tokens[width]) for line in lines if line.tokens[width:]]
    if len(lines) > 2 and len(closing) > 1 and _counts_up(closing):
        return [Row(line.number, line.tokens[:width]) for line in lines], [line.after(width + 1) for line in lines]
    return rows, [line.after(len(row.cells)) for line, row in zip(lines, rows, strict=True)]


def _check_cells(rows: Sequence[Row], beside: Sequence[PageLine]) -> None:
    width = usual_width(rows)
    for index, (row, rest) in enumerate(zip(rows, beside, strict=True)):
        if not rest.tokens:
            continue
        first = rest.tokens[0]
        if not row.cells and not any(map(is_cell, rest.tokens)):
            raise PuzzleError(_NOT_A_ROW.fill(line=row.number, text=quoted(rest.text)))
        cut_short = len(row.cells) < width and (len(first) < 3 or any(map(is_cell, rest.tokens)))
        is_symbol = not any(map(str.isalnum, first)) and not (first in _BULLETS and len(rest.tokens) > 1)
        if cut_short or is_symbol or _is_row(rest):
            raise bad_cell(index, row, first)


def _check_next_line(rows: Sequence[Row], after: Sequence[PageLine]) -> None:
    """A last row that lost its spaces would otherwise pass for a word."""
    if len(after) > 2 and not after[1].tokens and len("".join(after[0].tokens)) == len(rows[0].cells):
        line = after[0]
        if "".join(line.tokens).isalpha() and "," not in line.text and not is_heading(line.text):
            raise PuzzleError(_ROW_OR_WORD.fill(line=line.number))
