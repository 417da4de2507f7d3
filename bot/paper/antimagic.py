"""An antimagic square on paper, with a circle for each line's sum."""

from bot.paper.pen import GREY, Box, Lattice, Pen, Point
from bot.paper.sheets import Sheet
from solvers.antimagic.rules import Square, line_sums, sum_ranges, unused_numbers
from solvers.wording import Text, joined

KEY_HAS_EVERY_ANSWER = False
_LARGEST_CELL = 68.0
_LIST_SIZE = 13.0


def subject(board: Square) -> str:
    return ""


def instruction(sheet: Sheet[Square]) -> Text:
    order = sheet.made.board.order
    low, high = sum_ranges(order)
    return Text(
        "Use each number from 1 to {most} once. The rows, the columns and both diagonals must all have different "
        "sums, which are consecutive: either {low_start} to {low_end}, or {high_start} to {high_end}. "
        "Write each sum in its circle.",
        most=order**2,
        low_start=low[0],
        low_end=low[-1],
        high_start=high[0],
        high_end=high[-1],
    )


def draw_sheet(pen: Pen, box: Box, board: Square) -> None:
    lattice = _lattice(box._replace(height=box.height - 100), board)
    _draw_numbers(pen, lattice, board, 0.9)
    for place in _sum_places(lattice, board.order):
        pen.ring(place, place, 0.33 * lattice.side, 0.6, GREY)
    rest = box.below(lattice.frame.bottom + lattice.side + 16)
    rest = pen.paragraph(rest, Text("Numbers to place:"), 11, bold=True)
    pen.paragraph(rest.below(rest.top + 3), joined(unused_numbers(board.givens), ", "), _LIST_SIZE)


def keys_a_page(board: Square) -> tuple[int, int]:
    return (2, 3) if board.order > 6 else (3, 4)


def draw_key(pen: Pen, box: Box, solved: Square) -> None:
    lattice = _lattice(box, solved)
    _draw_numbers(pen, lattice, solved, 0.4)
    for place, total in zip(_sum_places(lattice, solved.order), line_sums(solved.numbers), strict=True):
        pen.write(place, str(total), 0.34 * lattice.side)
        pen.ring(place, place, 0.38 * lattice.side, 0.3, GREY)


def _lattice(box: Box, board: Square) -> Lattice:
    """With a cell's room for the sums on each side and below."""
    outer, side = Lattice.within(box, board.order + 1, board.order + 2, _LARGEST_CELL)
    return Lattice(Box(outer.left + side, outer.top, side * board.order, side * board.order), side)


def _sum_places(lattice: Lattice, order: int) -> list[Point]:
    """In the order of `line_sums`. A diagonal's is off its lower corner."""
    cells = [*((row, order) for row in range(order)), *((order, col) for col in range(order + 1)), (order, -1)]
    return [lattice.cell(*cell).at() for cell in cells]


def _draw_numbers(pen: Pen, lattice: Lattice, board: Square, weight: float) -> None:
    """What was given is plain, and answers are bold."""
    for index, number in enumerate(board.numbers):
        if number:
            cell = lattice.cell(*divmod(index, board.order))
            pen.write(cell.at(), str(number), 0.46 * lattice.side, bold=not board.givens[index])
    pen.grid(lattice, weight)
    falling, rising = lattice.cell(board.order, board.order), lattice.cell(board.order, -1)
    pen.lines([(falling.at(0, 0), falling.at(0.22, 0.22)), (rising.at(1, 0), rising.at(0.78, 0.22))], weight, GREY)
