"""Kakuro behind the interface that every puzzle offers."""

from collections.abc import Iterator
from random import Random

from solvers.grid import Cell
from solvers.kakuro import formats, hints, mistakes, rules
from solvers.kakuro.generate import DEFAULT_SIZE, SIZES, generate
from solvers.kakuro.keys import KakuroKeypad
from solvers.kakuro.practice import practice
from solvers.kakuro.rules import Board, Clue
from solvers.kakuro.solve import solve
from solvers.kakuro.techniques import LADDER, grade_of
from solvers.numbers.entries import History
from solvers.numbers.puzzle import NumberGrid
from solvers.options import NO_SUCH_DIFFICULTY, NO_SUCH_METHOD, NO_SUCH_TECHNIQUE, chosen, technique_of
from solvers.pad import View
from solvers.puzzle import (
    DIFFICULTIES,
    Assets,
    Budget,
    Hint,
    Made,
    Option,
    Options,
    PuzzleError,
    Remark,
    Solution,
    difficulty_option,
)
from solvers.wording import Template, Text, joined

_BAD_SIZE = Template("A kakuro's size must be from {least} to {most}, not {size}.")
_OTHER_GRADE = Template("Time ran out for the grade {asked}, so this puzzle has the grade {made}.")
_PROGRESS = Template("{filled} of {count} cell filled", "{filled} of {count} cells filled")
_BLACK_CELL = Template("{cell} is a black cell. Name a white one, by the labels at the board's edge.")


class Kakuro(NumberGrid[Board]):
    kind = "kakuro"
    title = Text("Kakuro")
    invitation = Text("Start a kakuro")
    emoji = "🧮"
    tagline = Text("A crossword of sums")
    starter = "size:6 difficulty:easy"
    board_type = Board
    reader = formats.READER
    methods = ("propagate",)
    techniques = LADDER
    goal = Text("Fill the white cells with 1 to 9, so that each run adds up to its clue with no digit twice.")
    example_note = Text(
        "A run is a line of white cells, and its clue is in the dark cell to its left or above it. "
        "In this example, the top run makes 3 as 1 + 2, and the left one makes 4 as 1 + 3."
    )
    rules = Text(
        "Fill the white cells with digits from 1 to 9. Each run of white cells adds up to its clue, with no digit "
        "twice. A clue in the upper right of a black cell is for the run to its right; one in the lower left is for "
        "the run below it.\n"
        "Start where a sum has few combinations. 3 in two cells can only be 1+2, and 11 in two cells cannot use a 1, "
        "so where those two cross there is a 2."
    )
    move_examples = ("B3 7", "b3=7 c3=9", "B3 across 798", "B3 clear")
    text_example = "# 4\\ 7\\\n\\3 . .\n\\8 . ."

    def options(self, assets: Assets) -> tuple[Option, ...]:
        sizes = Text("Cells along a side, {least} to {most}", least=SIZES[0], most=SIZES[-1])
        return difficulty_option(), Option("size", sizes, "integer")

    def generate(self, options: Options, rng: Random, budget: Budget, assets: Assets) -> Made[Board]:
        if (technique := technique_of(options)) is not None:
            return self.practice(technique, rng, budget)
        size = DEFAULT_SIZE if options.size is None else options.size
        asked = chosen(options.difficulty, DIFFICULTIES, NO_SUCH_DIFFICULTY, "medium")
        if size not in SIZES:
            raise PuzzleError(_BAD_SIZE.fill(least=SIZES[0], most=SIZES[-1], size=size))
        board, made = generate(size, asked, rng, budget)
        if made == asked:
            return Made(board, made)
        return Made(board, made, _OTHER_GRADE.fill(asked=self.grade(asked), made=self.grade(made)))

    def practice(self, technique: str, rng: Random, budget: Budget) -> Made[Board]:
        technique = chosen(technique, LADDER, NO_SUCH_TECHNIQUE, "")
        return Made(practice(technique, rng, budget), grade_of(technique))

    def write(self, board: Board) -> str:
        return formats.write(board)

    def heading(self, board: Board) -> Text:
        return rules.heading(board)

    def size(self, board: Board) -> str:
        return rules.size_name(board)

    def progress(self, board: Board) -> Text:
        return _PROGRESS.fill(filled=len(rules.digits_shown(board)), count=len(rules.whites(board)))

    def history(self, board: Board) -> History:
        return board.history

    def limits(self, board: Board) -> tuple[int, int, int]:
        return board.height, board.width, 9

    def given(self, board: Board, cell: Cell) -> int:
        square = board.squares[cell.row][cell.col]
        if isinstance(square, Clue):
            raise PuzzleError(_BLACK_CELL.fill(cell=cell.name))
        return square

    def keypad(self, board: Board, view: View) -> KakuroKeypad:
        return KakuroKeypad(board, view)

    def is_solved(self, board: Board) -> bool:
        return rules.is_solved(board)

    def check(self, board: Board, budget: Budget) -> Remark:
        return mistakes.check(board, budget)

    def hint(self, board: Board, budget: Budget, cell: str | None = None) -> Hint:
        return hints.hint(board, budget, cell)

    def walkthrough(self, board: Board, budget: Budget) -> Iterator[Hint]:
        return hints.walkthrough(board, budget)

    def solve(self, board: Board, budget: Budget, method: str | None = None) -> Solution[Board]:
        chosen(method, self.methods, NO_SUCH_METHOD, self.methods[0])
        return solve(board, budget)

    def prepare(self, board: Board, budget: Budget) -> Made[Board]:
        if rules.givens(board) and solve(board, budget).status == "impossible":
            # Someone's attempt with a slip in it, so its digits must stay open to change.
            made = super().prepare(rules.loosened(board), budget)
            note = Text("Not all of the digits already filled in are right, so you may change them. Check shows which.")
            return Made(made.board, made.difficulty, joined([note, made.note]))
        return super().prepare(board, budget)


PUZZLE = Kakuro()
