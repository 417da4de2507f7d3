"""Making a puzzle: fill a layout, then change digits where a grade's techniques get stuck until they do not."""

from random import Random

from solvers.entries import EMPTY
from solvers.kakuro.digits import ANY, SIZE
from solvers.kakuro.layout import make_layout
from solvers.kakuro.network import Network
from solvers.kakuro.rules import BLACK, Board, Square
from solvers.kakuro.techniques import grade_filter
from solvers.puzzle import DIFFICULTIES, Budget, Made, Options, PuzzleError

SIZES = range(5, 13)
DEFAULT_SIZE = 8
DEFAULT_DIFFICULTY = "medium"

_LONGEST_RUN = {"easy": 5, "medium": 6, "hard": 7}
_DOUBT = (0, 0, 10, 14, 17, 19, 21, 22, 23, 24)  # of a cell, by its number of candidates


def generate(options: Options, rng: Random, budget: Budget) -> Made[Board]:
    size = DEFAULT_SIZE if options.size is None else options.size
    grade = DEFAULT_DIFFICULTY if options.difficulty is None else options.difficulty
    if size not in SIZES:
        raise PuzzleError(f"A kakuro's size must be from {SIZES[0]} to {SIZES[-1]}, not {size}.")
    if grade not in DIFFICULTIES:
        raise PuzzleError("A kakuro's difficulty must be easy, medium or hard.")
    while True:
        draft = _Draft(make_layout(size, _LONGEST_RUN[grade], rng, budget), rng, budget)
        if draft.refine(grade) and grade_of(draft.network, budget) == grade:
            return Made(draft.board(), grade)


def grade_of(network: Network, budget: Budget) -> str | None:
    """The easiest grade whose techniques finish the puzzle."""
    for grade in DIFFICULTIES:
        masks = network.candidates(network.given)
        if network.propagate(masks, grade_filter(grade), budget) < 0 and all(SIZE[mask] == 1 for mask in masks):
            return grade
    return None


class _Draft:
    def __init__(self, layout: list[list[bool]], rng: Random, budget: Budget) -> None:
        self._rng, self._budget = rng, budget
        self._squares: list[list[Square]] = [[BLACK] * (len(layout) + 1)]
        self._squares += [[BLACK, *(EMPTY if white else BLACK for white in row)] for row in layout]
        self.network = Network(self._squares)
        self._digits = [0] * len(self.network.cells)
        for cell in range(len(self._digits)):
            self._set(cell, rng.choice(self._free_digits(cell) or [0]))

    def board(self) -> Board:
        squares = [list(row) for row in self._squares]
        for number in range(len(self.network.totals)):
            run = self.network.run(number)
            clue = squares[run.head.row][run.head.col]
            assert not isinstance(clue, int)
            squares[run.head.row][run.head.col] = clue._replace(**{run.direction: run.total})
        return Board(tuple(map(tuple, squares)))

    def refine(self, grade: str) -> bool:
        if 0 in self._digits:
            return False
        rng, network = self._rng, self.network
        doubt, masks = self._assess(grade)
        for _ in range(40 * len(masks)):
            if not doubt:
                return True
            cell = rng.choice([cell for cell, mask in enumerate(masks) if mask & mask - 1])
            if rng.random() < 0.3:
                cell = rng.choice(network.members[rng.choice(network.runs_at[cell])])
            if not (free := self._free_digits(cell)):
                continue
            old = self._digits[cell]
            self._set(cell, rng.choice(free))
            new_doubt, new_masks = self._assess(grade)
            if new_doubt <= doubt + 3:
                doubt, masks = new_doubt, new_masks
            else:
                self._set(cell, old)
        return False

    def _assess(self, grade: str) -> tuple[int, list[int]]:
        masks = [ANY] * len(self._digits)
        self.network.propagate(masks, grade_filter(grade), self._budget)
        return sum([_DOUBT[SIZE[mask]] for mask in masks]), masks

    def _free_digits(self, cell: int) -> list[int]:
        taken = {self._digits[other] for run in self.network.runs_at[cell] for other in self.network.members[run]}
        return [digit for digit in range(1, 10) if digit not in taken]

    def _set(self, cell: int, digit: int) -> None:
        for run in self.network.runs_at[cell]:
            self.network.totals[run] = (self.network.totals[run] or 0) + digit - self._digits[cell]
        self._digits[cell] = digit
