"""A 3 by 3 Latin square, which is about the least that a kind can be."""

from itertools import permutations

from msgspec import Struct

from solvers.grid import Cell
from solvers.numbers.entries import History, written
from solvers.numbers.puzzle import NumberGrid
from solvers.puzzle import Hint, Made, Marks, Option, Parsed, PuzzleError, Remark, Solution
from solvers.reading.reader import TableReader
from solvers.wording import Text, verbatim

CELLS = [Cell(row, col) for row in range(3) for col in range(3)]
SQUARES = [
    sum(rows, ())
    for rows in permutations(permutations((1, 2, 3)), 3)
    if all(len(set(column)) == 3 for column in zip(*rows, strict=True))
]


class Board(Struct, frozen=True):
    givens: tuple[int, ...]
    history: History = ()

    @property
    def numbers(self):
        entries = written(self.history)
        return tuple(entries.get(cell, given) for cell, given in zip(CELLS, self.givens, strict=True))


def completion(numbers):
    fitting = (square for square in SQUARES if all(n in (0, own) for n, own in zip(numbers, square, strict=True)))
    return next(fitting, None)


class LatinReader(TableReader[Board]):
    legend = Text("Use 1, 2, 3, and . for an empty cell.")

    def is_cell(self, text):
        return text in (".", "1", "2", "3")

    def fit(self, table):
        if len(table.rows) != 3 or table.width != 3:
            return 0
        return 1 if completion(self.read(table).board.givens) else 0.5

    def read(self, table):
        if len(table.rows) != 3 or table.width != 3:
            raise PuzzleError(Text("A Latin square has nine cells."))
        return Parsed(Board(tuple(".123".index(cell) for row in table.rows for cell in row.cells)), table.left_over)


class Latin(NumberGrid[Board]):
    kind = "latin"
    title = Text("Latin square")
    invitation = Text("Start a Latin square")
    board_type = Board
    reader = LatinReader()
    methods = ("lookup",)
    rules = Text("Every row and column holds 1, 2 and 3.")
    move_examples = ("B3 1",)
    text_example = "1 2 . / 2 . . / . . ."

    def options(self, assets):
        return (Option("gaps", Text("How many cells are empty"), "integer"),)

    def generate(self, options, rng, budget, assets):
        gaps = rng.sample(range(9), dict(options.others).get("gaps", 4))
        return Made(Board(tuple(0 if at in gaps else n for at, n in enumerate(rng.choice(SQUARES)))), "easy")

    def write(self, board):
        return "\n".join(" ".join(".123"[n] for n in board.numbers[start : start + 3]) for start in (0, 3, 6))

    def history(self, board):
        return board.history

    def limits(self, board):
        return 3, 3, 3

    def given(self, board, cell):
        return board.givens[CELLS.index(cell)]

    def heading(self, board):
        return self.title

    def progress(self, board):
        return self.tally(9 - board.numbers.count(0))

    def is_solved(self, board):
        return board.numbers in SQUARES

    def check(self, board, budget):
        return Remark(Text("Nothing is wrong.") if completion(board.numbers) else Text("Something is wrong."))

    def hint(self, board, budget, cell=None):
        if not (square := completion(board.numbers)):
            raise PuzzleError(Text("Something is wrong."))
        at = board.numbers.index(0)
        name, number = CELLS[at].name, square[at]
        remark = Remark(Text("Put {number} in {cell}.", number=number, cell=name), Marks(focus=(name,)))
        return Hint("lookup", (remark,), (name,), f"{name} {number}")

    def solve(self, board, budget, method=None):
        if not (square := completion(board.givens)):
            return Solution(status="impossible", steps=1, message=Text("Something is wrong."))
        text = self.write(Board(square))
        return Solution(status="solved", steps=1, solution=text, text=verbatim(text), board=Board(square))


PUZZLE = Latin()
