"""The toy puzzle's picture."""

from solvers.latin.puzzle import CELLS, PUZZLE

from bot.render.grid import Grid
from solvers.numbers.entries import authors


def draw(board, scene):
    grid, writers = Grid(scene, 3, 3, PUZZLE.is_solved(board)), authors(board.history)
    numbers = dict(zip(CELLS, board.numbers, strict=True))
    for cell, number in numbers.items():
        grid.draw_cell(cell, number, writers.get(cell))
    grid.draw_legend(PUZZLE.contributions(board))
    return grid.picture([PUZZLE.title, PUZZLE.progress(board)], grid.in_text(lambda cell: ".123"[numbers[cell]]))
