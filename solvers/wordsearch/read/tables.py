"""Putting back what copying a table takes away: its empty cells, or its rows. And leaving its answer grid out."""

import re
from collections.abc import Sequence
from itertools import combinations, groupby

from solvers.reading.text import Line, Row, stated_size
from solvers.wording import Text
from solvers.wordsearch.alphabet import capitals
from solvers.wordsearch.lines import text_of
from solvers.wordsearch.read.page import MAX_SIDE
from solvers.wordsearch.rules import HOLE

_CELLS = r"[ \t,;|]*[^\s,;|](?:[ \t,;|]+[^\s,;|])*"  # no two characters together
_SINGLES = re.compile(rf"{_CELLS}[ \t,;|]*")
_BESIDE = r"(?: ?[\t,;|]|  )[ \t,;|]*+([\W\d]{0,6}[^\W\d]{2}.*)"  # a word of the list, with any number or bullet
_ROW = re.compile(rf"({_CELLS}?)(?:[ \t,;|]*+|{_BESIDE})")
_BLANKS = "·•_*#-–■□"
_SOLID = re.compile(rf"[\w .{re.escape(_BLANKS)}]+")
_ROW_NUMBER = re.compile(r"^\W*[0-9]+[.:)]?(?=[\s,;|]+[^\s,;|0-9])")
_BETWEEN_CELLS = str.maketrans("", "", " \t,;|()[]")
_LONE = re.compile(r"\s*([^\W\d]|[.#*-])\s*")
_GAP = re.compile(r"\.|[,;\t]{2}| {3}")
_SMALLEST_FOLDED = 9


def with_holes(lines: list[Line]) -> list[Line]:
    """With a dot in each empty cell of a shaped grid, whether that was left blank or given another mark."""
    texts = []
    for is_grid, group in groupby((line.text for line in lines), lambda text: bool(_ROW.fullmatch(text))):
        rows = list(group)
        texts += _dotted(rows) if is_grid and 2 < len(rows) <= MAX_SIDE and max(map(len, rows)) < 5 * MAX_SIDE else rows
    texts = [text for width, run in groupby(texts, _solid_width) for text in _solid_dotted(list(run), width)]
    return [Line(line.number, text.strip(" ")) for line, text in zip(lines, texts, strict=True)]


def _solid_width(text: str) -> int:
    """With as much space after it as before, so that centred rows are all of one width."""
    if not _SOLID.fullmatch(text) or (" " in text.strip() and _SINGLES.fullmatch(text)):
        return 0
    return len(text.rstrip()) + len(text) - len(text.lstrip())


def _solid_dotted(rows: list[str], width: int) -> list[str]:
    """Bullets are all in one place, and a word's hyphens are single and inside it."""
    if not width or len(rows) < 3:
        return rows
    margin = min(len(row) - len(row.lstrip()) for row in rows)
    rows = [row.ljust(width)[margin : width - margin] for row in rows]
    blanks = _BLANKS + " " if any(row.startswith(" ") for row in rows) else _BLANKS
    dotted = [row.translate(dict.fromkeys(map(ord, blanks), HOLE)) for row in rows]
    outlines = {re.sub(r"\w", "a", row) for row in dotted}
    is_shaped = len(outlines) > 1 and any(each.endswith(HOLE) or HOLE * 2 in each for each in outlines)
    return dotted if is_shaped and " " not in "".join(outlines) else rows


def _dotted(texts: list[str]) -> list[str]:
    parts = list(filter(None, map(_ROW.fullmatch, texts)))
    lettered = "".join(part[1] for part in parts if any(map(str.isalpha, part[1])))
    marks = {ord(mark): HOLE for mark in _BLANKS if lettered.count(mark) > 1}
    rows = [part[1].translate(marks) for part in parts]
    delimiter = next((delimiter for delimiter in "\t;|," if delimiter in lettered), "")
    table = [row.split(delimiter) if delimiter else row for row in rows]
    cells = [{col: cell.strip() for col, cell in enumerate(row) if cell.strip()} for row in table]
    used = sorted({col for row in cells for col in row})
    leads = [part.string[: part.start(2)] for part in parts if part[2]]
    beside = [lead.count(delimiter) if delimiter else len(lead) for lead in leads]
    # A row that is only short may be a mistake, which the reader should name.
    gapped = [row for row in cells if list(row) != used[: len(row)] and not "".join(row.values()).isdigit()]
    is_full_table = delimiter and len({text.count(delimiter) for text in texts}) == 1
    is_shaped = len(gapped) > 1 or (is_full_table and not beside and not any(map(str.isdigit, lettered)))
    is_lined_up = (delimiter or len({col % 2 for col in used}) == 1) and all(col > used[-1] for col in beside)
    if is_shaped and is_lined_up and len(set(map(len, cells))) > 1:
        rows = [" ".join(row.get(col, HOLE) for col in used) for row in cells]
    return [row + part.string[part.end(1) :] for row, part in zip(rows, parts, strict=True)]


def answer_grids(lines: Sequence[Line]) -> set[Line]:
    """The lines that repeat the grid: with some letters blanked, in another case, or just as it is."""
    cells = {line: _ROW_NUMBER.sub("", line.text).translate(_BETWEEN_CELLS) for line in lines}
    runs = (list(run) for width, run in groupby(lines, lambda line: len(cells[line])) if width)
    blocks = [block for block in runs if 2 < len(block) <= 2 * MAX_SIDE]
    blocks = sorted(blocks, key=lambda block: -sum(map(str.isalpha, "".join(cells[line] for line in block))))[:8]
    keys: set[Line] = set()
    for grid, key in combinations(blocks, 2):
        # A title or a word as long as a row may touch either of them.
        for pairs in (zip(grid, key, strict=False), zip(grid[::-1], key[::-1], strict=False)):
            copies = [(row, copy) for row, copy in pairs if _is_copy(cells[row], cells[copy])]
            is_exact = all(cells[row].lower() == cells[copy].lower() for row, copy in copies)
            if len(copies) >= max(min(len(grid), len(key)) - 1, 3) and not (is_exact and _is_list(copies, lines)):
                keys.update(copy for _, copy in copies)
    return keys or (_sparse_key(blocks[0], lines) if blocks else keys)


def _sparse_key(grid: list[Line], lines: Sequence[Line]) -> set[Line]:
    """A key that lost its empty rows and columns still has the letters of the grid's rows, in their order."""
    below = (line for line in lines if line.number > grid[-1].number + 1)
    key = [line for line in below if _SINGLES.fullmatch(line.text) and any(map(str.isalpha, line.text))]
    if len(key) < 2 or not _SINGLES.fullmatch(grid[0].text) or not any(_GAP.search(line.text) for line in key):
        return set()
    rows = iter(grid)
    return set(key) if all(any(_is_within(line.text, row.text) for row in rows) for line in key) else set()


def _is_within(some: str, row: str) -> bool:
    letters = iter(row.lower())
    return all(letter in letters for letter in some.lower() if letter.isalpha())


def _is_list(copies: list[tuple[Line, Line]], lines: Sequence[Line]) -> bool:
    """A small grid's words may be its very rows."""
    first, second = copies[0]
    are_spaced = [bool(_SINGLES.fullmatch(line.text)) for line in copies[0]]
    between = sum(bool(line.text) for line in lines if first.number < line.number < second.number) - len(copies) + 1
    return not all(are_spaced) and (any(are_spaced) or between < 2)


def without_key_beside(rows: list[Row]) -> tuple[list[Row], list[Line]]:
    half = len(rows[0].cells) // 2
    key = [Line(row.number, " ".join(row.cells[half:])) for row in rows]
    if len(rows) < 3 or not any(HOLE in line.text for line in key) or any(HOLE in row.cells[:half] for row in rows):
        return rows, []
    is_key = all(_is_copy(row.cells[:half], row.cells[half:]) for row in rows)
    return ([Row(row.number, row.cells[:half]) for row in rows], key) if is_key else (rows, [])


def _is_copy(row: Sequence[str], copy: Sequence[str]) -> bool:
    is_alike = (mark.lower() == letter.lower() or not mark.isalnum() for letter, mark in zip(row, copy, strict=False))
    return len(row) == len(copy) and any(map(str.isalnum, row)) and all(is_alike)


def folded(lines: list[Line]) -> tuple[list[Line], list[Text]]:
    """A table pasted a cell a line, in the rows that hold most of the words, and a doubt if others do as well."""
    filled = (line for line in lines if line.text.strip())
    runs = (list(run) for is_cell, run in groupby(filled, lambda line: bool(_LONE.fullmatch(line.text))) if is_cell)
    singles = max(runs, key=len, default=[])
    if len(singles) < _SMALLEST_FOLDED:
        return lines, []
    start, stop = lines.index(singles[0]), len(lines) - lines[::-1].index(singles[-1])
    if start > 0 and 1 in stated_size(lines[start - 1].text):
        return lines, []
    letters = "".join(capitals(cell)[0] if (cell := line.text.strip()).isalpha() else HOLE for line in singles)
    words = re.findall(r"\w{2,}", capitals(" ".join(line.text for line in lines[:start] + lines[stop:])))[:50]
    count = len(letters)
    shapes = {
        width: tuple(letters[at : at + width] for at in range(0, count, width))
        for width in range(1, min(count // 2, MAX_SIDE) + 1)
        if count % width == 0 and count // width <= MAX_SIDE
    }
    held = {width: sum(word in text_of(rows) for word in words) for width, rows in shapes.items()}
    best = [width for width in shapes if held[width] == max(held.values())]
    width = min(best, key=lambda width: width + count // width, default=1)
    doubt = Text("The letters came one to a line, and were put in rows of {width}.", width=width)
    rows = [
        Line(line.number, " ".join(row)) for line, row in zip(singles[::width], shapes.get(width, letters), strict=True)
    ]
    # A lost cell may leave no way to fold them at all.
    is_sure = len(best) == 1 and (width > 1 or held[width] == len(words))
    return [*lines[:start], *rows, *lines[stop:]], [] if is_sure else [doubt]
