"""A kakuro on paper. Its blocks are only tinted, to save ink."""

from bot.paper.pen import Box, Lattice, Pen
from bot.paper.sheets import Sheet
from solvers.kakuro.rules import Board, Clue, digits_shown
from solvers.wording import Text

KEY_HAS_EVERY_ANSWER = False
_LARGEST_CELL = 60.0


def subject(board: Board) -> str:
    return ""


def instruction(sheet: Sheet[Board]) -> Text:
    return Text(
        "Fill the white cells with digits from 1 to 9. Each run of white cells adds up to its clue, with no digit "
        "twice. A clue above a diagonal is for the run to its right; one below it is for the run going down."
    )


def draw_sheet(pen: Pen, box: Box, board: Board) -> None:
    _draw(pen, box.below(box.top + 12), board, weight=0.9, clue_size=0.32)


def keys_a_page(board: Board) -> tuple[int, int]:
    return (2, 3) if board.width > 7 else (3, 4)


def draw_key(pen: Pen, box: Box, solved: Board) -> None:
    _draw(pen, box, solved, weight=0.4, clue_size=0.35)


def _draw(pen: Pen, box: Box, board: Board, weight: float, clue_size: float) -> None:
    lattice = Lattice.within(box, board.height, board.width, _LARGEST_CELL)
    digits = digits_shown(board)
    for row, squares in enumerate(board.squares):
        for col, square in enumerate(squares):
            if isinstance(square, Clue):
                _draw_block(pen, lattice.cell(row, col), square, weight, clue_size * lattice.side)
    for cell, digit in sorted(digits.items()):
        pen.write(lattice.cell(*cell).at(), str(digit), 0.62 * lattice.side, bold=True)
    pen.grid(lattice, weight)


def _draw_block(pen: Pen, cell: Box, clue: Clue, weight: float, size: float) -> None:
    pen.shade(cell)
    if any(clue):
        pen.lines([(cell.at(0, 0), cell.at(1, 1))], 0.7 * weight)
    if clue.across:
        pen.write(cell.at(0.71, 0.27), str(clue.across), size)
    if clue.down:
        pen.write(cell.at(0.29, 0.73), str(clue.down), size)
