"""Reading a square from the ways in which people save and paste one, and writing it back."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import chain, dropwhile, product
from math import isqrt

from solvers.antimagic.rules import MAX_ORDER, Numbers, Square, order_of
from solvers.grid import Cell, are_labels
from solvers.puzzle import Parsed, PuzzleError
from solvers.reading.text import (
    Line,
    Row,
    check_size,
    check_stated_size,
    delimiter_of,
    lines_of,
    rows_of,
    span_of,
    stated_size,
    unused,
)
from solvers.wording import Template, Text, quoted

_MOST_LINES = 2000
_EMPTY = re.compile(r"[.?_*x·•…□–—-]*|none|null|nan", re.IGNORECASE)
_NUMBER = re.compile(r"\+?0*([0-9]{1,9})(?:[.,]0+)?")
_WORD = re.compile(r"[^\W\d_]{2}")
_ROW_WORD = re.compile("^row *", re.IGNORECASE)
# What stands before a nested list in a program, such as square = np.array(, and what else a program adds.
_ASSIGNMENT = re.compile(
    r"^(?:[^=\n]{1,60}(=\s?(new \w+[\[\] ]*|[\w.]{0,20})(?=[\[({])|:\s?(?=\[))|[\w.]{0,20}(?=\(\[|\{\{))", re.MULTILINE
)
_CODE = re.compile(r"(?<=[\]),}]) {0,9}(#|//).*|, ?dtype=[\w.]+|'(?=\w)|(?<=\w)'")
_BRACKETS = str.maketrans("({)}", "[[]]")

_TOO_LONG = Template("That has more than {lines} lines. Give one square, up to the limit of order {most}.")
_TOO_LARGE = Template("Line {line}: that square is larger than order {most}, the limit.")
_NO_SQUARE = Template("Line {line}: no square starts here or below. Give a row a line, with . for an empty cell.")
_ONLY_A_FRAME = Text("There is no square in that, only a frame. Give a row a line, with . for an empty cell.")
_RAGGED = Template(
    "Line {line} has {count} cell, where {usual} would match the other rows. Write . for an empty cell.",
    "Line {line} has {count} cells, where {usual} would match the other rows. Write . for an empty cell.",
)
_OBLONG = Template(
    "Line {line}: there is {count} row of {cells}, but a square has as many rows as columns.",
    "Line {line}: there are {count} rows of {cells}, but a square has as many rows as columns.",
)
_UNFIT = Template("Line {line}: {typed} cannot go in {cell}. Use a number from 1 to {most}, or . for an empty cell.")


def write_numbers(numbers: Numbers) -> str:
    order = order_of(numbers)
    rows = (numbers[start : start + order] for start in range(0, len(numbers), order))
    return "\n".join(" ".join(str(number or ".") for number in row) for row in rows)


def parse_square(text: str) -> Parsed[Square]:
    check_size(len(text))
    if max(text.count(separator) for separator in "\n\r/") > _MOST_LINES:
        raise PuzzleError(_TOO_LONG.fill(lines=_MOST_LINES, most=MAX_ORDER))
    if _ASSIGNMENT.search(text):
        text = _CODE.sub("", _ASSIGNMENT.sub("", text)).replace("''", ".").translate(_BRACKETS)
    page = lines_of(text)
    lines = _grid_lines(page)
    skipped = unused(page, {line.number for line in lines})
    try:
        return Parsed(_headed_square(lines), skipped)
    except PuzzleError:
        rows = _rows(lines[1:] if stated_size(lines[0].text) else lines)
        if inside := _inside_sums(next(_unlabelled(rows))) or _inside_sums(_rows(lines)):
            return Parsed(_square(inside), skipped, (Text("The sums round the square were left out."),))
        raise


def _unlabelled(rows: list[Row]) -> Iterator[list[Row]]:
    """With and without what could be labels on top or on the left. A last row of sums may have no label."""
    table = list(dropwhile(lambda row: not any(row.cells), rows))  # a spreadsheet's gap under a title
    heads = [cell for row in table[:1] for cell in row.cells if cell and not _WORD.search(cell)]
    has_heads = min(len(heads), len(table) - 1) > 2 and (are_labels(heads) or are_labels(heads[1:]))
    for body in (table[1:], table) if has_heads else (table,):
        for end in (len(body), len(body) - 1):
            if end > 2 and are_labels([row.cells[0] for row in body[:end]]):
                yield [Row(row.number, row.cells[1:]) for row in body[:end]] + body[end:]
        if body is not table and table[0].cells[0]:  # an empty corner would stand over row labels
            yield body
    yield rows


def _inside_sums(rows: list[Row]) -> list[Row]:
    """The square, if all that stands round it is too large to be in one, or is the total of an unfinished line."""
    rows = [Row(number, [cell for cell in cells if cell not in ("=", "|", "→")]) for number, cells in rows]
    table = [[int(found[1]) if (found := _NUMBER.search(cell)) else 0 for cell in row.cells] for row in rows[:15]]
    for order, top, left in product(range(max(len(rows) - 2, 3), min(len(rows), MAX_ORDER) + 1), (0, 1), (0, 1)):
        square = [numbers[left : left + order] for numbers in table[top : top + order]]
        if [len(numbers) for numbers in square] != [order] * order or max(map(max, square)) > order**2:
            continue
        around = Counter(filter(None, chain(*table))) - Counter(chain(*square))
        totals = set(map(sum, [*square, *zip(*square, strict=True)]))
        are_sums = all(number > order**2 or number in totals for number in around)
        if are_sums and around.total() >= order and max(around) > max(order + 1, min(len(rows), len(table[0]))) ** 2:
            return [Row(row.number, row.cells[left : left + order]) for row in rows[top : top + order]]
    return []


def _headed_square(lines: list[Line]) -> Square:
    top = next((index for index, line in enumerate(lines) if _words(line.text)), 0)
    header, below = lines[top], lines[top + 1 :]
    rows, size = _rows(lines), stated_size(header.text)
    # A spreadsheet's row with only one or two numbers in it looks just like a size.
    is_row = _is_square(rows) and len(set(size)) == len(size) and not are_labels([row.cells[0] for row in rows[1:]])
    if is_row or not size or not below:
        return _square(rows)
    try:
        square = _square(_rows(below))
        check_stated_size(header, square.order, square.order)
    except PuzzleError:
        if len({len(row.cells) for row in rows}) > 1:
            raise
        return _square(rows)
    return square


def _square(rows: list[Row]) -> Square:
    rows = _shaped(rows)
    order = len(rows)
    return Square(tuple(_number(row, index, col, order) for index, row in enumerate(rows) for col in range(order)))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;|\"]+", text)


def _is_cell(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word) or _EMPTY.fullmatch(word))


def _is_prose(text: str) -> bool:
    words = _words(text)
    if words and not _is_cell(words[0]) and (_WORD.search(words[0]) or words[0].startswith(("#", "//"))):
        return not re.match(r"row\W*\d+\W+\S", text, re.IGNORECASE)
    cells = sum(map(_is_cell, words))
    return cells * 2 < len(words) or (cells * 2 == len(words) and bool(_WORD.search(text)))


def _rows(lines: list[Line]) -> list[Row]:
    delimiter = delimiter_of(lines)
    rows = [row for row in rows_of(lines, delimiter) if row.cells]
    is_framed = delimiter == "|" and all(line.text[0] == line.text[-1] == "|" for line in lines if line.text)
    if is_framed and {len(row.cells) + 2 for row in rows} == {len(rows)} and not are_labels(rows[0].cells):
        # What looked like a table's frame is two empty columns.
        return [Row(row.number, ["", *row.cells, ""]) for row in rows]
    # Where cells are apart by spaces, any other separator only ends a row or follows its label.
    if rows and all(any(" " in cell for cell in row.cells) for row in rows[1:] or rows):
        return [Row(row.number, cells) for row in rows if (cells := " ".join(row.cells).split())]
    return rows


def _grid_lines(lines: list[Line]) -> list[Line]:
    """From the first line of numbers to the last, without titles, notes and the brackets of a nested list."""
    tidied = []
    for line in lines:
        text = line.text if line.text.isascii() else unicodedata.normalize("NFKC", line.text)
        parts = [text]
        if "[" in text or "]" in text or lines[0].text == "[":  # an indented list has a number a line
            parts = [part.strip("[],; ") for part in re.split(r"\][ ,]*\[", text)]
        elif text.count("/") >= 3 and len(lines) <= 2 and not _is_prose(text.replace("/", " ")):
            parts = text.split("/")
        tidied += [Line(line.number, _ROW_WORD.sub("", part.strip(" "))) for part in parts]
    rows = span_of(tidied, lambda line: bool(line.text) and not _is_prose(line.text))
    if not rows:
        raise PuzzleError(_NO_SQUARE.fill(line=lines[0].number))
    start, stop = rows.start, rows.stop
    if start and _is_missing_row(tidied[start - 1], tidied[start:stop]):
        start -= 1
    elif stop < len(tidied) and _is_missing_row(tidied[stop], tidied[start:stop]):
        stop += 1
    return tidied[start:stop]


def _is_missing_row(line: Line, grid: list[Line]) -> bool:
    """Whether a line that looks like a title is rather a row with a mistake in it, which the error should name."""
    rows = rows_of([line, *grid], delimiter_of(grid))
    fits = {len(row.cells) for row in rows} == {len(grid) + 1}
    return fits and any(cell and _is_cell(cell) for cell in rows[0].cells)


def _shaped(rows: list[Row]) -> list[Row]:
    """Exactly as many rows as cells in each, without labels or a spreadsheet's padding."""
    if not rows:
        raise PuzzleError(_ONLY_A_FRAME)
    cells = [cell for row in rows for cell in row.cells]
    if len(rows) in (1, len(cells)) and (order := isqrt(len(cells))) ** 2 == len(cells) and order > 2:
        # All on one line, or a table pasted a cell a line.
        rows = [
            Row(rows[start % len(rows)].number, cells[start : start + order]) for start in range(0, order**2, order)
        ]
    rows = _without_labels(rows)
    inner = _unpadded(rows)
    if not _is_square(rows) or _is_smaller_square(inner, rows):
        rows = _without_labels(inner)
    widths = [len(row.cells) for row in rows]
    usual = len(rows) if len(rows) in widths else max(widths, key=widths[: 2 * MAX_ORDER].count)
    if min(usual, len(rows)) > MAX_ORDER:
        raise PuzzleError(_TOO_LARGE.fill(line=rows[0].number, most=MAX_ORDER))
    for row in rows:
        if len(row.cells) != usual:
            raise PuzzleError(_RAGGED.fill(line=row.number, count=len(row.cells), usual=usual))
    if len(rows) != usual:
        width = Text.plural("{count} cell", "{count} cells", count=usual)
        raise PuzzleError(_OBLONG.fill(line=rows[min(usual, len(rows) - 1)].number, count=len(rows), cells=width))
    return rows


def _is_square(rows: list[Row]) -> bool:
    return all(len(row.cells) == len(rows) for row in rows)


def _is_smaller_square(inner: list[Row], rows: list[Row]) -> bool:
    """Margins can make a square too, but then its numbers are all suspiciously small."""
    numbers = [int(found[1]) for row in inner for cell in row.cells if (found := _NUMBER.fullmatch(cell))]
    return 3 < len(inner) < len(rows) and max(numbers, default=0) <= len(inner) ** 2 <= 2 * len(numbers)


def _without_labels(rows: list[Row]) -> list[Row]:
    """Labels go only if a square is left. Numbers along both edges would repeat, so they are never a real square's."""
    return next(filter(_is_square, _unlabelled(rows)), rows)


def _unpadded(rows: list[Row]) -> list[Row]:
    """Without the empty cells that a spreadsheet saves around a square, if just one square can be meant."""
    filled = [(index, col) for index, row in enumerate(rows) for col, cell in enumerate(row.cells) if cell]
    if not filled or any(len(row.cells) != len(rows[0].cells) for row in rows):
        return rows
    top, bottom = filled[0][0], filled[-1][0] + 1
    left, right = min(col for _, col in filled), max(col for _, col in filled) + 1
    width = len(rows[top].cells)
    order = max(bottom - top, right - left)
    tops = range(max(bottom - order, 0), min(top, len(rows) - order) + 1)
    lefts = range(max(right - order, 0), min(left, width - order) + 1)
    if len(tops) != 1 or len(lefts) != 1:
        return rows
    return [Row(row.number, row.cells[lefts[0] : lefts[0] + order]) for row in rows[tops[0] : tops[0] + order]]


def _number(row: Row, index: int, col: int, order: int) -> int:
    word = row.cells[col]
    if (found := _NUMBER.fullmatch(word)) and int(found[1]) <= order**2:
        return int(found[1])
    if _EMPTY.fullmatch(word):
        return 0
    raise PuzzleError(_UNFIT.fill(line=row.number, typed=quoted(word), cell=Cell(index, col).name, most=order**2))
