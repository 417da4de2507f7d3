"""Reading a kakuro in the forms that people save and paste, and writing our own."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, pairwise, repeat
from math import inf

from solvers.grid import Cell
from solvers.kakuro import pzpr
from solvers.kakuro.phrases import clue_name
from solvers.kakuro.rules import BLACK, Board, Clue, Square, check_dimensions, digits_shown, whites
from solvers.numbers.entries import EMPTY
from solvers.puzzle import Parsed, PuzzleError
from solvers.reading.page import Page
from solvers.reading.reader import Match, TableReader
from solvers.reading.tables import Table
from solvers.reading.text import Row, check_stated_size, lines_of, stated_size
from solvers.wording import Template, Text, joined, quoted

_SIDE = r"\s*([0-9]{1,2}|[-x#*._]?)\s*"
_CLUE = re.compile(rf"{_SIDE}(?:\\\\?|[:,/|╲∖]){_SIDE}")
_LETTERED_CLUE = re.compile(r"(?:([cf])[0-9]{1,2}(?!.*\1)){1,2}")  # C11F12: the column, and the row or fila
_PART_OF_A_ROW = re.compile(r"[0-9]\\[0-9#.]|\\[0-9]+[#.]")  # a clue that has run into the next cell
_BLACKS = re.compile(r"[#*@■█▓⬛]+|x+|b")
_WHITES = re.compile(r"_+|\.+|[?ow□·•⬜]")
_EITHER = {"", "-", "--", "–", "—", "0", "00"}  # white in some dialects and black in others

_LEGEND = Text("Use . for a white cell, # for a black one and DOWN\\ACROSS for a clue, as in 11\\12.")
_STRAY_CLUE = Template("Line {line}: {clue} has no white cell to add up. Look for a missing or extra cell.")
_SWAPPED_CLUE = Template("Line {line}: {clue} has no white cell to add up. Write each clue as DOWN\\ACROSS.")
_NO_COLOUR = Template("Line {line}: {typed} could be white or black.")
_TWO_COLOURS = Template("Line {line}: {typed} must be white here, but is black on line {other}.")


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


class KakuroReader(TableReader[Board]):
    legend = _LEGEND

    def match(self, page: Page) -> Match[Board]:
        if pzpr.is_in(page.text):
            return Match(1, inf, partial(_from_pzpr, page.text))
        return super().match(page)

    def is_cell(self, text: str) -> bool:
        return _meaning(text) is not None

    def is_stray(self, text: str, table: Table) -> bool:
        return bool(_PART_OF_A_ROW.search(text)) or super().is_stray(text, table)

    def fit(self, table: Table) -> float:
        """Each sum should have a white cell to add up, and each white cell a black one before it."""
        counts = Counter(chain.from_iterable(row.cells for row in table.rows))
        clues = {token: each for token in counts if isinstance(each := _meaning(token), Clue)}
        rows = [list(map(clues.get, row.cells, repeat(EMPTY))) for row in table.rows]
        sums = sum(counts[token] * (2 - clue.count(0)) for token, clue in clues.items())
        if not sums:
            return 0.01
        is_sure = any("\\" in token for token in counts)
        least = 0.6 if is_sure else 0.2
        open_edge = sum(isinstance(_meaning(row.cells[0]), int) for row in table.rows) / len(rows)
        return (1 - (1 - least) * len(list(_stray_clues(rows))) / sums) * (1 - open_edge / 10)

    def read(self, table: Table) -> Parsed[Board]:
        rows = table.rows
        check_dimensions(len(rows) - 1, table.width - 1)
        if table.header and len(stated_size(table.header.text)) == 2:
            check_stated_size(table.header, len(rows), table.width, border=1)
        known = _dialect(rows)
        board = Board(tuple([tuple(map(known.__getitem__, row.cells)) for row in rows]))
        return Parsed(_checked(board, [row.number for row in rows]), table.left_over)


READER = KakuroReader()


def _from_pzpr(text: str) -> Parsed[Board]:
    lines = lines_of(text)
    board, numbers = pzpr.read(lines)
    used = set(numbers)
    return Parsed(_checked(board, numbers), tuple(line for line in lines if line.number not in used))


def _checked(board: Board, numbers: list[int]) -> Board:
    """Takes the number of each row's line."""
    if not any(isinstance(square, int) for row in board.squares for square in row):
        raise _with_legend(Text("Line {line}: that grid has no white cells.", line=numbers[0]))
    if all(isinstance(square, int) or square == BLACK for row in board.squares for square in row):
        raise _with_legend(Text("Line {line}: that grid has no clues.", line=numbers[0]))
    for cell, direction in _stray_clues(board.squares):
        swapped = [
            [Clue(*square[::-1]) if isinstance(square, Clue) else square for square in row] for row in board.squares
        ]
        refusal = _STRAY_CLUE if any(_stray_clues(swapped)) else _SWAPPED_CLUE
        raise PuzzleError(refusal.fill(line=numbers[cell.row], clue=clue_name(cell, direction)))
    return board


def _with_legend(cause: Text) -> PuzzleError:
    return PuzzleError(joined([cause, _LEGEND]))


def _stray_clues(squares: Sequence[Sequence[Square]]) -> Iterator[tuple[Cell, str]]:
    edge = [BLACK] * len(squares[0])
    for row, (line, below) in enumerate(pairwise([*squares, edge])):
        for col, square in enumerate(line):
            if type(square) is Clue:
                if square[0] and type(below[col]) is Clue:
                    yield Cell(row, col), "down"
                if square[1] and (col + 1 == len(line) or type(line[col + 1]) is Clue):
                    yield Cell(row, col), "across"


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


def _dialect(rows: list[Row]) -> dict[str, Square]:
    """What each token means throughout this grid."""
    known: dict[str, Square] = {}
    doubtful = []
    for token in dict.fromkeys(chain.from_iterable(row.cells for row in rows)):
        meaning = _meaning(token)
        if meaning is None or isinstance(meaning, str):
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
