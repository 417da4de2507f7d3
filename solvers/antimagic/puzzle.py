"""Antimagic squares behind the common puzzle interface."""

from random import Random

from solvers.antimagic import hints
from solvers.antimagic.formats import READER, write_numbers
from solvers.antimagic.generate import BLANK, MAX_GENERATED_ORDER, generate
from solvers.antimagic.keys import AntimagicKeypad
from solvers.antimagic.ladder import TECHNIQUES
from solvers.antimagic.practice import practice
from solvers.antimagic.rules import LEAST_ORDER, Square, clashes, is_antimagic
from solvers.antimagic.solve import METHODS, solve
from solvers.grid import Cell
from solvers.numbers.entries import History, written
from solvers.numbers.puzzle import NumberGrid
from solvers.options import NO_SUCH_TECHNIQUE, chosen, technique_of
from solvers.pad import View
from solvers.puzzle import DIFFICULTIES, Assets, Budget, Hint, Made, Option, Options, Remark, Solution
from solvers.wording import Template, Text, joined

_FILLED = Template("{filled} of {count} cell filled", "{filled} of {count} cells filled")


class Antimagic(NumberGrid[Square]):
    kind = "antimagic"
    title = Text("Antimagic square")
    invitation = Text("Start an antimagic square")
    emoji = "🔢"
    tagline = Text("No two sums alike")
    starter = "size:4 difficulty:easy"
    board_type = Square
    reader = READER
    methods = tuple(METHODS)
    techniques = tuple(TECHNIQUES)
    goal = Text("Place each number once, so that the sums of the rows, columns and diagonals are consecutive numbers.")
    example_note = Text(
        "This example uses 1 to 16. Its four rows, four columns and two diagonals make ten different sums, "
        "29 to 38, with none missing."
    )
    rules = Text(
        "In a 4×4 square the numbers are 1 to 16, and the ten sums are either 29 to 38 or 30 to 39, each once. "
        "The picture shows each line's sum so far, the unused numbers and the sums still wanted.\n"
        "For example, if a row has 16 so far and one empty cell, and the only unused number that brings it to a "
        "wanted sum is 13, then 13 goes there."
    )
    move_examples = ("B3 7", "b3=7 c3=12", "A1 across 1 13 3 12", "B3 clear")
    text_example = "1 . 3 12\n15 9 . 10\n. 2 . 8\n14 6 11 ."

    def options(self, assets: Assets) -> tuple[Option, ...]:
        sizes = Text("Cells along a side, {least} to {most}", least=LEAST_ORDER, most=MAX_GENERATED_ORDER)
        return (
            Option("difficulty", Text("How hard it is; blank is the empty square"), choices=(*DIFFICULTIES, BLANK)),
            Option("size", sizes, "integer"),
        )

    def generate(self, options: Options, rng: Random, budget: Budget, assets: Assets) -> Made[Square]:
        if (technique := technique_of(options)) is not None:
            return self.practice(technique, rng, budget)
        return generate(options, rng, budget)

    def practice(self, technique: str, rng: Random, budget: Budget) -> Made[Square]:
        technique = chosen(technique, TECHNIQUES, NO_SUCH_TECHNIQUE, "")
        return Made(practice(technique, rng, budget), DIFFICULTIES[TECHNIQUES[technique]])

    def write(self, board: Square) -> str:
        return write_numbers(board.numbers)

    def heading(self, board: Square) -> Text:
        return Text("Antimagic square {size}", size=self.size(board))

    def size(self, board: Square) -> str:
        return f"{board.order}×{board.order}"

    def grade(self, difficulty: str) -> Text:
        return Text.meaning("grade", "blank") if difficulty == BLANK else super().grade(difficulty)

    def progress(self, board: Square) -> Text:
        filled = _FILLED.fill(filled=len(written(board.history)), count=board.givens.count(0))
        if broken := len(clashes(board.numbers)):
            return joined([filled, Text.plural("{count} clash", "{count} clashes", count=broken)], ", ")
        return filled

    def history(self, board: Square) -> History:
        return board.history

    def limits(self, board: Square) -> tuple[int, int, int]:
        return board.order, board.order, len(board.givens)

    def given(self, board: Square, cell: Cell) -> int:
        return board.givens[cell.row * board.order + cell.col]

    def keypad(self, board: Square, view: View) -> AntimagicKeypad:
        return AntimagicKeypad(board, view)

    def is_solved(self, board: Square) -> bool:
        return is_antimagic(board.numbers)

    def check(self, board: Square, budget: Budget) -> Remark:
        return hints.check(board, budget)

    def hint(self, board: Square, budget: Budget, cell: str | None = None) -> Hint:
        return hints.hint(board, budget, cell)

    def solve(self, board: Square, budget: Budget, method: str | None = None) -> Solution[Square]:
        return solve(board, budget, method)


PUZZLE = Antimagic()
