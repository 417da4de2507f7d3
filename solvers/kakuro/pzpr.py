"""The two forms of the pzprjs puzzle editor: its saved files, and its puzz.link and pzv.jp addresses."""

import re
from collections.abc import Iterator

from solvers.grid import Cell
from solvers.kakuro.rules import BLACK, Board, Clue, Square, check_dimensions, with_digits
from solvers.numbers.entries import EMPTY
from solvers.puzzle import PuzzleError
from solvers.reading.text import Line
from solvers.wording import Template, Text, quoted

_ADDRESS = re.compile(
    r"\?([a-z0-9]+)(?:_edit|_play)?/(?:[a-z]:[^/\s]*/)?([0-9]{1,9})/([0-9]{1,9})/([\w.-]*)", re.I | re.A
)
_FILE = re.compile(r"^[^\w\n]{0,9}pzprv3", re.I | re.M)
_SUMS = {"-": 0} | {symbol: total for total, symbol in enumerate("0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ")}
_WHITE_SPANS = {symbol: length for length, symbol in enumerate("klmnopqrstuvwxyz", 1)}
_NUMBER = r"-1|[0-9]{1,2}"

_CUT_SHORT = Template("Line {line}: the address stops before the puzzle does. Copy all of it.")
_NOT_A_SUM = Template("Line {line}: the address has {typed} where a sum should be. Copy it again.")
_OVERFULL = Template("Line {line}: the address holds more than a puzzle of {width} by {height}. Copy it again.")
_NO_SIZE = Template("Line {line}: a pzprv3 file gives its rows and then its columns, a line each.")
_ROWS_MISSING = Template("Line {line}: the file stops after {found} of its {needed} rows of clues.")
_RAGGED = Template(
    "Line {line} has {count} cell, but the file's size needs {needed}.",
    "Line {line} has {count} cells, but the file's size needs {needed}.",
)
_NOT_A_SQUARE = Template("Line {line}: {typed} is not what a pzprv3 file holds in {cell}.")
_NOT_A_DIGIT = Template("Line {line}: {typed} cannot be an answer in {cell}.")


def is_in(text: str) -> bool:
    return bool(_FILE.search(text) or _ADDRESS.search(text))


def read(lines: list[Line]) -> tuple[Board, list[int]]:
    """The board and the lines it takes, starting with one for each row."""
    for index, line in enumerate(lines):
        if line.text.lower().startswith("pzprv3"):
            return _read_file(lines[index:])
    addresses = [(line.number, match) for line in lines if "?" in line.text for match in _ADDRESS.finditer(line.text)]
    if not addresses:
        raise PuzzleError(_CUT_SHORT.fill(line=lines[0].number))
    number, match = addresses[0]
    if others := [other for other, found in addresses if found[0] != match[0]]:
        raise PuzzleError(Text("Line {line} has a second puzzle's address. Give one at a time.", line=others[0]))
    _check_genre(match[1], number)
    board = _read_address(int(match[3]), int(match[2]), match[4], number)
    return board, [number] * board.height


def _check_genre(genre: str, number: int) -> None:
    if genre.lower() != "kakuro":
        raise PuzzleError(
            Text("Line {line}: that is a {typed} puzzle, not a kakuro.", line=number, typed=quoted(genre))
        )


def _read_address(height: int, width: int, data: str, number: int) -> Board:
    check_dimensions(height, width)
    symbols = iter(data)

    def take() -> str:
        if (symbol := next(symbols, None)) is None:
            raise PuzzleError(_CUT_SHORT.fill(line=number))
        return symbol

    def total(symbol: str) -> int:
        if symbol not in _SUMS:
            raise PuzzleError(_NOT_A_SUM.fill(line=number, typed=quoted(symbol)))
        return _SUMS[symbol]

    inner: list[Square] = []
    while len(inner) < height * width:
        symbol = take()
        if symbol in _WHITE_SPANS:
            inner += [EMPTY] * _WHITE_SPANS[symbol]
        else:
            inner.append(BLACK if symbol == "." else Clue(total(symbol), total(take())))
    if not inner:
        raise PuzzleError(Text("Line {line}: the address gives the puzzle no cells.", line=number))
    rows = [inner[row * width : (row + 1) * width] for row in range(height)]
    top = [Clue(total(take()), 0) if square == EMPTY else BLACK for square in rows[0]]
    left = [Clue(0, total(take())) if row[0] == EMPTY else BLACK for row in rows]
    if len(inner) > height * width or "".join(symbols).strip("."):
        raise PuzzleError(_OVERFULL.fill(line=number, width=width, height=height))
    return Board(((BLACK, *top), *((clue, *row) for clue, row in zip(left, rows, strict=True))))


def _read_file(lines: list[Line]) -> tuple[Board, list[int]]:
    # Older files end each line with a slash instead of a line break.
    parts = [Line(line.number, part.strip()) for line in lines for part in line.text.split("/") if part.strip()]
    if len(parts) > 1:
        _check_genre(parts[1].text, parts[1].number)
    if len(parts) < 4 or not all(re.fullmatch(r"[0-9]{1,9}", part.text) for part in parts[2:4]):
        raise PuzzleError(_NO_SIZE.fill(line=parts[:3][-1].number))
    height, width = int(parts[2].text), int(parts[3].text)
    check_dimensions(height, width)
    grid, rest = parts[4 : 5 + height], parts[5 + height :]
    if len(grid) <= height:
        raise PuzzleError(_ROWS_MISSING.fill(line=parts[-1].number, found=len(grid), needed=height + 1))
    squares = tuple(
        tuple(_square(token, Cell(row, col), line) for col, token in enumerate(_tokens(line, width + 1)))
        for row, line in enumerate(grid)
    )
    board = Board(squares)
    return with_digits(board, list(_saved_digits(board, rest[:height]))), [line.number for line in grid + parts]


def _tokens(line: Line, count: int) -> list[str]:
    tokens = line.text.split()
    if len(tokens) != count:
        raise PuzzleError(_RAGGED.fill(line=line.number, count=len(tokens), needed=count))
    return tokens


def _square(token: str, cell: Cell, line: Line) -> Square:
    if not (cell.row and cell.col):
        if token == "." or re.fullmatch(_NUMBER, token):
            total = 0 if token == "." else max(int(token), 0)
            return Clue(total if cell.col else 0, total if cell.row else 0)
    elif token == ".":
        return EMPTY
    elif match := re.fullmatch(f"({_NUMBER}),({_NUMBER})", token):
        return Clue(max(int(match[2]), 0), max(int(match[1]), 0))
    raise PuzzleError(_NOT_A_SQUARE.fill(line=line.number, typed=quoted(token), cell=cell.name))


def _saved_digits(board: Board, lines: list[Line]) -> Iterator[tuple[Cell, int]]:
    for row, line in enumerate(lines, 1):
        for col, token in enumerate(_tokens(line, board.width - 1), 1):
            entry = token.partition("[")[0]  # pencil marks follow in brackets
            if re.fullmatch("[1-9]", entry) and board.squares[row][col] == EMPTY:
                yield Cell(row, col), int(entry)
            elif entry not in (".", "0", "-", ""):
                raise PuzzleError(_NOT_A_DIGIT.fill(line=line.number, typed=quoted(token), cell=Cell(row, col).name))
