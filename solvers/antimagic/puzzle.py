"""Antimagic squares behind the common puzzle interface."""

from random import Random

from solvers.antimagic import hints
from solvers.antimagic.formats import read_square, write_numbers
from solvers.antimagic.generate import generate
from solvers.antimagic.rules import Square, clashes, is_antimagic
from solvers.antimagic.solve import METHODS, solve
from solvers.entries import cells_by_player, parse_entries, undo_entries, write_entries, written
from solvers.prose import counted
from solvers.puzzle import Assets, Budget, Hint, Made, Options, Played, Puzzle, PuzzleError, Remark, Solution


class Antimagic(Puzzle[Square]):
    kind = "antimagic"
    title = "Antimagic square"
    board_type = Square
    methods = METHODS
    unit = "cell"
    rules = (
        "Put each number from 1 up to the number of cells in the square once, so that the rows, the columns and both "
        "diagonals all have different sums, and those sums are consecutive. In a 4×4 square the numbers are 1 to 16, "
        "and the ten sums are either 29 to 38 or 30 to 39. The picture shows each line's sum so far, the unused "
        "numbers and the sums still wanted. For example, if a row has 16 so far and one empty cell, and the only "
        "unused number that brings it to a wanted sum is 13, then 13 goes there."
    )
    move_examples = ("B3 7", "b3=7 c3=12", "A1 across 1 13 3 12", "B3 clear")
    text_example = "1 . 3 12\n15 9 . 10\n. 2 . 8\n14 6 11 ."

    def generate(self, options: Options, rng: Random, budget: Budget, assets: Assets) -> Made[Square]:
        return generate(options, rng, budget)

    def read(self, text: str) -> Square:
        return read_square(text)

    def write(self, board: Square) -> str:
        return write_numbers(board.numbers)

    def heading(self, board: Square) -> str:
        return f"{self.title} {self.size(board)}"

    def size(self, board: Square) -> str:
        return f"{board.order}×{board.order}"

    def progress(self, board: Square) -> str:
        filled = f"{len(written(board.history))} of {counted(board.givens.count(0), 'cell')} filled"
        broken = len(clashes(board.numbers))
        return f"{filled}, {counted(broken, 'clash', 'clashes')}" if broken else filled

    def play(self, board: Square, moves: str, player: int) -> Played[Square]:
        order = board.order
        entries = {}
        for cell, number in parse_entries(moves, order, order, order**2).items():
            given = board.givens[cell.row * order + cell.col]
            if not given:
                entries[cell] = number
            elif given != number:
                raise PuzzleError(f"{cell.name} is given as {given} and cannot be changed.")
        history, summary = write_entries(board.history, entries, player)
        return Played(Square(board.givens, history), summary)

    def undo(self, board: Square, player: int) -> Played[Square]:
        history, summary = undo_entries(board.history, player)
        return Played(Square(board.givens, history), summary)

    def is_solved(self, board: Square) -> bool:
        return is_antimagic(board.numbers)

    def contributions(self, board: Square) -> dict[int, int]:
        return cells_by_player(board.history)

    def check(self, board: Square, budget: Budget) -> Remark:
        return hints.check(board, budget)

    def hint(self, board: Square, budget: Budget, cell: str | None = None) -> Hint:
        return hints.hint(board, budget, cell)

    def solve(self, board: Square, budget: Budget, method: str | None = None) -> Solution[Square]:
        return solve(board, budget, method)


PUZZLE = Antimagic()
