"""The toy puzzle's page."""

from solvers.latin.puzzle import CELLS, PUZZLE

from bot.paper.pen import Lattice

KEY_HAS_EVERY_ANSWER = False


def subject(board):
    return ""


def instruction(sheet):
    return PUZZLE.rules


def keys_a_page(board):
    return 3, 4


def draw_sheet(pen, box, board):
    lattice = Lattice.within(box, 3, 3, 68)
    for cell, number in zip(CELLS, board.numbers, strict=True):
        pen.write(lattice.cell(*cell).at(), str(number or ""), lattice.side / 2)
    pen.grid(lattice, 0.9)


draw_key = draw_sheet
