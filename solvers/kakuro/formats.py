"""Reading a kakuro in the forms that people save and paste, and writing our own."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, groupby, pairwise

from solvers.grid import Cell, are_labels
from solvers.kakuro import pzpr
from solvers.kakuro.phrases import clue_name
from solvers.kakuro.rules import BLACK, MAX_SIZE, Board, Clue, Square, check_dimensions, digits_shown, whites
from solvers.numbers.entries import EMPTY
from solvers.puzzle import Parsed, PuzzleError
from solvers.reading.text import (
    Line,
    Row,
    check_stated_size,
    delimiters_in,
    lines_of,
    rows_of,
    span_of,
    stated_size,
    unused,
)
from solvers.wording import Template, Text, joined, quoted

_SIDE = r"\s*([0-9]{1,2}|[-x#*._]?)\s*"
_CLUE = re.compile(rf"{_SIDE}(?:\\\\?|[:,/|╲∖]){_SIDE}")
_LETTERED_CLUE = re.compile(r"(?:([cf])[0-9]{1,2}(?!.*\1)){1,2}")  # C11F12: the column, and the row or fila
_BLACKS = re.compile(r"[#*@■█▓⬛]+|x+|b")
_WHITES = re.compile(r"_+|\.+|[?ow□·•⬜]")
_EITHER = {"", "-", "--", "–", "—", "0", "00"}  # white in some dialects and black in others
_WORD = re.compile(r"[^\W\d_x]{3}", re.IGNORECASE)
_MOST_LINES = 10 * MAX_SIZE  # leaves room for a table's rules and any text around it

_LEGEND = Text("Use . for a white cell, # for a black one and DOWN\\ACROSS for a clue, as in 11\\12.")
_NO_GRID = Template("Line {line}: there is no kakuro grid here. Put a row on each line, with spaces between cells.")
_TOO_LONG = Template(
    "That has {count} line. The limit for a kakuro is {most} by {most}.",
    "That has {count} lines. The limit for a kakuro is {most} by {most}.",
)
_SECOND_GRID = Template("Line {line} starts a second grid. Give one puzzle at a time.")
_STRAY_CLUE = Template("Line {line}: {clue} has no white cell to add up. Look for a missing or extra cell.")
_SWAPPED_CLUE = Template("Line {line}: {clue} has no white cell to add up. Write each clue as DOWN\\ACROSS.")
_NOT_A_CELL = Template("Line {line}: {typed} is not a kakuro cell.")
_NO_COLOUR = Template("Line {line}: {typed} could be white or black.")
_TWO_COLOURS = Template("Line {line}: {typed} must be white here, but is black on line {other}.")
_RAGGED = Template(
    "Line {line} has {count} cell, but other rows have {width}. Every row needs the same number, black cells included.",
    "Line {line} has {count} cells, but other rows have {width}. "
    "Every row needs the same number, black cells included.",
)


def write(board: Board) -> str:
    return write_squares(board.squares, (whites(board) | digits_shown(board)).values())


def write_squares(squares: Sequence[Sequence[Square]], digits: Iterable[int]) -> str:
    """Takes a digit or EMPTY for each white cell, in reading order."""
    entries = iter(digits)
    rows = ([token_of(next(entries) if isinstance(square, int) else square) for square in row] for row in squares)
    return "\n".join(map(" ".join, rows))


@lru_cache(maxsize=4096)
def token_of(square: Square) -> str:
    if isinstance(square, int):
        return str(square or ".")
    return "#" if square == BLACK else f"{square.down or ''}\\{square.across or ''}"


def parse(text: str) -> Parsed[Board]:
    lines = lines_of(text)
    board, numbers = pzpr.read(lines) or _read_grid(lines)
    if not any(isinstance(square, int) for row in board.squares for square in row):
        raise _with_legend(Text("Line {line}: that grid has no white cells.", line=numbers[0]))
    if all(isinstance(square, int) or square == BLACK for row in board.squares for square in row):
        raise _with_legend(Text("Line {line}: that grid has no clues.", line=numbers[0]))
    if stray := _stray_clue(board.squares):
        cell, direction = stray
        swapped = [
            [Clue(*square[::-1]) if isinstance(square, Clue) else square for square in row] for row in board.squares
        ]
        refusal = _STRAY_CLUE if _stray_clue(swapped) else _SWAPPED_CLUE
        raise PuzzleError(refusal.fill(line=numbers[cell.row], clue=clue_name(cell, direction)))
    return Parsed(board, unused(lines, numbers))


def _with_legend(cause: Text) -> PuzzleError:
    return PuzzleError(joined([cause, _LEGEND]))


def _stray_clue(squares: Sequence[Sequence[Square]]) -> tuple[Cell, str] | None:
    edge = [BLACK] * len(squares[0])
    for row, (line, below) in enumerate(pairwise([*squares, edge])):
        for col, square in enumerate(line):
            if not isinstance(square, int):
                if square[0] and not isinstance(below[col], int):
                    return Cell(row, col), "down"
                if square[1] and (col + 1 == len(line) or not isinstance(line[col + 1], int)):
                    return Cell(row, col), "across"
    return None


@lru_cache(maxsize=4096)
def _short_meaning(token: str) -> Square | str | None:
    token = unicodedata.normalize("NFKC", token).lower().replace("\ufe0f", "")
    if token in _EITHER:
        return token
    if re.fullmatch(r"0?[1-9](\.0)?", token):
        return int(float(token))
    if _WHITES.fullmatch(token):
        return EMPTY
    if _BLACKS.fullmatch(token):
        return BLACK
    if _LETTERED_CLUE.fullmatch(token):
        sums = dict(re.findall("([cf])([0-9]+)", token))
        return Clue(int(sums.get("c", 0)), int(sums.get("f", 0)))
    if match := _CLUE.fullmatch(token.strip("()[]")):
        return Clue(*(int(side) if side.isdigit() else 0 for side in match.groups()))
    return None


def _meaning(token: str) -> Square | str | None:
    """A square; the token itself if only the whole grid can tell its colour; None if it is no cell."""
    return _short_meaning(token) if len(token) <= 12 else None


def _is_sum(token: str) -> bool:
    return isinstance(meaning := _meaning(token), Clue) and meaning != BLACK


def _read_grid(lines: list[Line]) -> tuple[Board, list[int]]:
    lines_used = sum(bool(line.text.strip(" \t,;")) for line in lines)
    if lines_used > _MOST_LINES:
        raise PuzzleError(_TOO_LONG.fill(count=lines_used, most=MAX_SIZE))
    delimiter, rows = _split(lines)
    rows = _without_labels(_grid_rows(rows), delimiter)
    check_dimensions(len(rows) - 1, len(rows[0].cells) - 1)
    known = _dialect(rows)
    for line in lines:
        if line.number <= rows[0].number and len(stated_size(line.text)) == 2:
            check_stated_size(line, len(rows), len(rows[0].cells), border=1)
    return Board(tuple([tuple(map(known.__getitem__, row.cells)) for row in rows])), [row.number for row in rows]


def _dialect(rows: list[Row]) -> dict[str, Square]:
    """What each token means throughout this grid."""
    known: dict[str, Square] = {}
    doubtful = []
    for token in dict.fromkeys(chain.from_iterable(row.cells for row in rows)):
        meaning = _meaning(token)
        if meaning is None:
            raise _with_legend(_NOT_A_CELL.fill(line=_line_of(token, rows), typed=quoted(token)))
        if isinstance(meaning, str):
            doubtful.append(token)
        else:
            known[token] = meaning
    corner = rows[0].cells[0]
    if known.get(corner) == EMPTY and (doubtful or list(known.values()).count(EMPTY) > 1):
        doubtful.append(corner)  # some use a dot for black, and another mark for white
        del known[corner]
    known |= {token: colour for token in doubtful if (colour := _colour(token, rows)) is not None}
    for token in doubtful:
        if token not in known:
            if EMPTY in known.values():
                raise _with_legend(_NO_COLOUR.fill(line=_line_of(token, rows), typed=_named(token)))
            known[token] = EMPTY
    return known


def _line_of(token: str, rows: list[Row]) -> int:
    return next(row.number for row in rows if token in row.cells)


def _named(token: str) -> str:
    return quoted(token) if token else Text("an empty cell")


def _split(lines: list[Line]) -> tuple[str | None, list[Row]]:
    """Cells by whichever delimiter makes the most sense of them: a comma may also stand inside a clue."""
    delimiters = delimiters_in(lines)
    splits = [(delimiter, rows_of(lines, delimiter)) for delimiter in (*delimiters, None)]
    return max(splits, key=lambda split: _sense(split[1])) if delimiters else splits[0]


def _sense(rows: list[Row]) -> tuple[int, int, int]:
    clued = [row.cells for row in rows if any(map(_is_sum, row.cells))]
    sums = [cell for cells in clued for cell in cells if _is_sum(cell)]
    # A backslash is sure evidence. Split wrongly, a row number with its comma or pipe also looks like a sum.
    sure = sum("\\" in cell for cell in sums)
    return sure, 0 if sure else len(sums), -sum(_meaning(cell) is None for cells in clued for cell in cells)


def _is_grid_row(cells: list[str]) -> bool:
    """Not a title, a size or a row of column labels."""
    if any("\\" in cell and _is_sum(cell) for cell in cells):
        return True
    filled = [cell for cell in cells if cell]
    unknown = sum(_meaning(cell) is None for cell in filled)
    is_size = len(stated_size(" ".join(filled))) == 2
    is_title = any(map(_WORD.search, filled)) and not any(_is_sum(cell) or _WHITES.fullmatch(cell) for cell in filled)
    is_rule = len(filled) > 1 and all(len(cell) > 1 and not cell.strip("-") for cell in filled)
    return len(cells) > 1 and unknown * 2 < len(filled) and not (is_size or is_title or is_rule or _are_labels(filled))


def _are_labels(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and are_labels(cells)


def _grid_rows(rows: list[Row]) -> list[Row]:
    span = span_of(rows, lambda row: _is_grid_row(row.cells))
    if not span:
        raise _with_legend(_NO_GRID.fill(line=rows[0].number if rows else 1))
    rows = rows[span.start : span.stop]
    if len(rows) > 1 and _are_labels(rows[0].cells[1:]):
        del rows[0]  # column labels, after a mark in the corner
    blocks = [list(block) for filled, block in groupby(rows, lambda row: any(row.cells)) if filled]
    for block in blocks[1:]:
        if min(len(block), len(blocks[0])) > 1 and _is_border(block[0].cells, blocks[0][0].cells):
            raise PuzzleError(_SECOND_GRID.fill(line=block[0].number))
    return list(chain.from_iterable(blocks))


def _is_border(cells: list[str], top: list[str]) -> bool:
    return all(cell in top or isinstance(_meaning(cell), Clue) for cell in cells)


def _without_labels(rows: list[Row], delimiter: str | None) -> list[Row]:
    """Rows of one width, without row numbers or the empty columns that a spreadsheet adds."""
    if margin := min(next(index for index, cell in enumerate(row.cells) if cell) for row in rows):
        rows = [Row(row.number, row.cells[margin:]) for row in rows]
    if _are_labels([row.cells[0] for row in rows]) and all(len(row.cells) > 1 for row in rows):
        rows = [Row(row.number, row.cells[1:]) for row in rows]
    if delimiter:
        width = max(index + 1 for row in rows for index, cell in enumerate(row.cells) if cell or not index)
        check_dimensions(len(rows) - 1, width - 1)
        # Editors and chat drop the tabs at the end of a line.
        padding = [""] * (width if delimiter == "\t" else 0)
        rows = [Row(row.number, (row.cells + padding)[:width]) for row in rows]
    else:
        width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for row in rows:
        if len(row.cells) != width:
            raise PuzzleError(_RAGGED.fill(line=row.number, count=len(row.cells), width=width))
    return rows


def _colour(token: str, rows: list[Row]) -> Square | None:
    """White if it stands where a clue needs a white cell; black if it stands on the clue border."""
    white = black = None
    for index, (number, cells) in enumerate(rows):
        for col, cell in enumerate(cells):
            if cell == token:
                left = _meaning(cells[col - 1]) if col else None
                above = _meaning(rows[index - 1].cells[col]) if index else None
                if (isinstance(left, Clue) and left.across) or (isinstance(above, Clue) and above.down):
                    white = white or number
                elif not index or not col:
                    black = black or number
    if white and black:
        raise _with_legend(_TWO_COLOURS.fill(line=white, typed=_named(token), other=black))
    return BLACK if black else EMPTY if white else None
