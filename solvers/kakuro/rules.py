"""The board, its moves, and a checker that shares nothing with the solver."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from solvers.grid import Cell
from solvers.numbers.entries import EMPTY, NOBODY, History, Turn, written
from solvers.puzzle import PuzzleError
from solvers.wording import Template, Text

MAX_SIZE = 50  # not counting the clue border
_TOO_BIG = Template("That kakuro is {width} by {height} inside its clue border. The limit is {most} by {most}.")


class Clue(NamedTuple):
    """A black square. A side with no sum is 0."""

    down: int
    across: int


BLACK = Clue(0, 0)

# A white square is its given digit, or EMPTY.
Square = int | Clue


class Board(Struct, frozen=True):
    squares: tuple[tuple[Square, ...], ...]
    history: History = ()

    @property
    def height(self) -> int:
        return len(self.squares)

    @property
    def width(self) -> int:
        return len(self.squares[0])


class Run(NamedTuple):
    direction: str  # "across" or "down"
    total: int  # 0 if it has no clue
    cells: tuple[Cell, ...]

    @property
    def head(self) -> Cell:
        """Where its clue stands."""
        row, col = self.cells[0]
        return Cell(row, col - 1) if self.direction == "across" else Cell(row - 1, col)


class Fault(NamedTuple):
    """A broken rule that anyone can see, without solving."""

    run: Run
    cells: tuple[Cell, ...]
    repeated: int  # the digit, or 0 if it is the finished run's sum that is wrong


def whites(board: Board) -> dict[Cell, int]:
    """Every white cell in reading order, with its given digit or EMPTY."""
    return {
        Cell(row, col): square
        for row, squares in enumerate(board.squares)
        for col, square in enumerate(squares)
        if isinstance(square, int)
    }


def givens(board: Board) -> dict[Cell, int]:
    return {cell: digit for cell, digit in whites(board).items() if digit != EMPTY}


def digits_shown(board: Board) -> dict[Cell, int]:
    return givens(board) | written(board.history)


def runs_of(board: Board) -> list[Run]:
    return list(_runs_in(board.squares))


@lru_cache(maxsize=8)  # a tap or a hint asks several times
def _runs_in(squares: tuple[tuple[Square, ...], ...]) -> list[Run]:
    white = whites(Board(squares))
    runs = []
    for direction, down, right in (("across", 0, 1), ("down", 1, 0)):
        for row, col in white:
            if (row - down, col - right) in white:
                continue
            cells = [Cell(row, col)]
            while (following := Cell(cells[-1].row + down, cells[-1].col + right)) in white:
                cells.append(following)
            head = squares[row - down][col - right] if row >= down and col >= right else BLACK
            runs.append(Run(direction, getattr(head, direction), tuple(cells)))
    return runs


def faults(board: Board) -> list[Fault]:
    shown = digits_shown(board)
    found = []
    for run in runs_of(board):
        digits = [shown[cell] for cell in run.cells if cell in shown]
        for digit in sorted({digit for digit in digits if digits.count(digit) > 1}):
            found.append(Fault(run, tuple(cell for cell in run.cells if shown.get(cell) == digit), digit))
        if run.total and len(digits) == len(run.cells) and sum(digits) != run.total:
            found.append(Fault(run, run.cells, 0))
    return found


def is_solved(board: Board) -> bool:
    return len(digits_shown(board)) == len(whites(board)) and not faults(board)


def with_digits(board: Board, digits: Collection[tuple[Cell, int]]) -> Board:
    """The puzzle as it was set, with digits that no player wrote."""
    return Board(board.squares, (Turn(NOBODY, tuple(digits)),) if digits else ())


def loosened(board: Board) -> Board:
    """The same position with its givens as ordinary entries, which can be changed."""
    bare = tuple(tuple(square if isinstance(square, Clue) else EMPTY for square in row) for row in board.squares)
    return Board(bare, with_digits(board, givens(board).items()).history + board.history)


def check_dimensions(height: int, width: int) -> None:
    """Takes the size without the clue border."""
    if max(height, width) > MAX_SIZE:
        raise PuzzleError(_TOO_BIG.fill(width=width, height=height, most=MAX_SIZE))


def heading(board: Board) -> Text:
    return Text("Kakuro {size}", size=size_name(board))


def size_name(board: Board) -> str:
    bordered_top = all(isinstance(square, Clue) for square in board.squares[0])
    bordered_left = all(isinstance(row[0], Clue) for row in board.squares)
    return f"{board.width - bordered_left}×{board.height - bordered_top}"
