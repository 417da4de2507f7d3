"""Finding the answer grid that a worksheet prints with its puzzle, so that it can be left out."""

import re
from collections.abc import Sequence
from itertools import combinations, groupby

from solvers.reading.text import Line, Row
from solvers.wordsearch.read.grid import MAX_SIDE

_CELLS = r"[ \t,;|]*[^\s,;|](?:[ \t,;|]+[^\s,;|])*"  # no two characters together
_SINGLES = re.compile(rf"{_CELLS}[ \t,;|]*")
_ROW_NUMBER = re.compile(r"^\W*[0-9]+[.:)]?(?=[\s,;|]+[^\s,;|0-9])")
_BETWEEN_CELLS = str.maketrans("", "", " \t,;|()[]")
_GAP = re.compile(r"\.|[,;\t]{2}| {3}")


def answer_grids(lines: Sequence[Line]) -> set[Line]:
    """The lines that repeat the grid: with some letters blanked, in another case, or just as it is."""
    cells = {line: _ROW_NUMBER.sub("", line.text).translate(_BETWEEN_CELLS) for line in lines}
    runs = (list(run) for width, run in groupby(lines, lambda line: len(cells[line])) if width)
    blocks = [block for block in runs if 2 < len(block) <= 2 * MAX_SIDE]
    blocks = sorted(blocks, key=lambda block: -sum(map(str.isalpha, "".join(cells[line] for line in block))))[:8]
    keys: set[Line] = set()
    for grid, key in combinations(blocks, 2):
        # A title or a word as long as a row may touch either of them.
        for pairs in (list(zip(grid, key, strict=False)), list(zip(grid[::-1], key[::-1], strict=False))):
            copies = [(row, copy) for row, copy in pairs if _is_copy(cells[row], cells[copy])]
            is_exact = all(cells[row].lower() == cells[copy].lower() for row, copy in copies)
            if len(copies) >= max(min(len(grid), len(key)) - 1, 3) and not (is_exact and _is_list(copies, lines)):
                keys.update(copy for row, copy in pairs if (row, copy) in copies or _SINGLES.fullmatch(copy.text))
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


def without_key_beside(rows: list[Row]) -> list[Row]:
    """Nothing unless the right half of each row repeats the left, with some letters blanked."""
    half = len(rows[0].cells) // 2
    left, right = ([cell for row in rows for cell in row.cells[side]] for side in (slice(half), slice(half, None)))
    if len(rows) < 3 or not all(map(str.isalnum, left)) or all(map(str.isalnum, right)) or not _is_copy(left, right):
        return []
    return [Row(row.number, row.cells[:half]) for row in rows]


def _is_copy(row: Sequence[str], copy: Sequence[str]) -> bool:
    is_alike = (mark.lower() == letter.lower() or not mark.isalnum() for letter, mark in zip(row, copy, strict=False))
    return len(row) == len(copy) and any(map(str.isalnum, row)) and all(is_alike)
