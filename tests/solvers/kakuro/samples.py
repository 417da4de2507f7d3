"""Small puzzles, and a slow plain solver to check the real one against."""

from functools import cache
from random import Random

from bot.resources import ASSETS
from solvers.kakuro.puzzle import PUZZLE
from solvers.kakuro.rules import BLACK, Board, givens, runs_of, whites
from solvers.puzzle import Budget, Options

SMALL = "# # # 10\\ 17\\\n# 7\\ 11\\12 . .\n\\30 . . . .\n\\3 . . # #"
SMALL_SOLVED = "# # # 10\\ 17\\\n# 7\\ 11\\12 3 9\n\\30 6 9 7 8\n\\3 1 2 # #"
TWO_WAYS = "# 4\\ 4\\\n\\4 . .\n\\4 . ."


def budget():
    """So generous that a slow machine changes no result."""
    return Budget(3600)


@cache
def generated(size, difficulty, seed=0):
    return PUZZLE.generate(Options(size=size, difficulty=difficulty), Random(seed), budget(), ASSETS).board


def played(text, *moves, player=0):
    board = PUZZLE.read(text)
    for move in moves:
        board = PUZZLE.play(board, move, player).board
    return board


def with_clue(board, run, total):
    squares = [list(row) for row in board.squares]
    row, col = run.head
    squares[row][col] = squares[row][col]._replace(**{run.direction: total})
    return Board(tuple(map(tuple, squares)))


def random_board(rng, size, white_share=0.75):
    """Clues from a random filling, so it has at least one solution and often several."""
    inner = [[0 if rng.random() < white_share else BLACK for _ in range(size)] for _ in range(size)]
    inner[0][0] = 0
    board = Board(((BLACK,) * (size + 1), *((BLACK, *row) for row in inner)))
    runs, digits = runs_of(board), {}
    for cell in whites(board):
        taken = {digits.get(other) for run in runs if cell in run.cells for other in run.cells}
        digits[cell] = rng.choice([digit for digit in range(1, 10) if digit not in taken])
    for run in runs:
        board = with_clue(board, run, sum(digits[cell] for cell in run.cells))
    return board


def every_solution(board, fixed=None):
    fixed = givens(board) | (fixed or {})
    cells, runs = list(whites(board)), runs_of(board)
    through = {cell: [run for run in runs if cell in run.cells] for cell in cells}

    def fits(run, digits):
        placed = [digits[cell] for cell in run.cells if cell in digits]
        empty = len(run.cells) - len(placed)
        return len(set(placed)) == len(placed) and (not run.total or empty <= run.total - sum(placed) <= 9 * empty)

    def extend(digits):
        if len(digits) == len(cells):
            yield digits
            return
        cell = cells[len(digits)]
        for digit in [fixed[cell]] if cell in fixed else range(1, 10):
            longer = digits | {cell: digit}
            if all(fits(run, longer) for run in through[cell]):
                yield from extend(longer)

    return extend({})
