"""Making a puzzle: fill a layout, then change digits where a grade's techniques get stuck until they do not."""

from random import Random

from solvers.kakuro.digits import ANY, SIZE
from solvers.kakuro.layout import make_layout
from solvers.kakuro.network import Network
from solvers.kakuro.rules import BLACK, Board, Clue, Square
from solvers.kakuro.techniques import grade_filter
from solvers.numbers.entries import EMPTY
from solvers.puzzle import DIFFICULTIES, Budget, GaveUp

SIZES = range(5, 13)
DEFAULT_SIZE = 8

_LONGEST_RUN = {"easy": 5, "medium": 6, "hard": 7}
_EARNED_SHARE = 0.3  # of the cells, which the easier grade must leave open
_RESERVE = 0.2  # of the budget, kept for making a puzzle of any grade
_QUICKEST_GRADE = "medium"

_DOUBT = (0, 0, 10, 14, 17, 19, 21, 22, 23, 24)  # of a cell, by its number of candidates
_SLACK = 3  # a change may add this much doubt, so that the climb can drift
_PATIENCE = 30  # fruitless changes before a shake, besides two for each open cell


def generate(size: int, grade: str, rng: Random, budget: Budget) -> tuple[Board, str]:
    """The board and its grade, which is the nearest to the one asked for that there was time to make."""
    reserve = budget.seconds_left * _RESERVE
    made: dict[str, Board] = {}
    try:
        while budget.seconds_left > reserve:
            draft = _Draft(size, grade, rng, budget)
            if draft.refine(reserve):
                earned, share = _grading(draft.network, budget)
                made[earned] = draft.board()
                if earned == grade and share >= _EARNED_SHARE:
                    break
        while not made:
            draft = _Draft(size, _QUICKEST_GRADE, rng, budget)
            if draft.refine(0):
                made[_grading(draft.network, budget)[0]] = draft.board()
    except GaveUp:
        if not made:
            raise
    nearest = min(made, key=lambda other: abs(DIFFICULTIES.index(other) - DIFFICULTIES.index(grade)))
    return made[nearest], nearest


def _grading(network: Network, budget: Budget) -> tuple[str, float]:
    """The easiest grade that finishes a refined draft, and the share of cells that easier ones leave open."""
    masks = network.candidates({})
    share = 1.0
    for grade in DIFFICULTIES:
        network.propagate(masks, grade_filter(grade), budget)
        if not (undecided := sum(SIZE[mask] > 1 for mask in masks)):
            break
        share = undecided / len(masks)
    return grade, share


class _Draft:
    """A filled layout whose clues follow its digits. Doubt measures how far the grade is from finishing it."""

    def __init__(self, size: int, grade: str, rng: Random, budget: Budget) -> None:
        self._rng, self._budget, self._filter = rng, budget, grade_filter(grade)
        layout = make_layout(size, _LONGEST_RUN[grade], rng, budget)
        self._squares: list[list[Square]] = [[BLACK] * (size + 1)]
        self._squares += [[BLACK, *(EMPTY if white else BLACK for white in row)] for row in layout]
        self.network = Network(self._squares)
        self._digits = [EMPTY] * len(self.network.cells)
        while EMPTY in self._digits:
            budget.spend()
            for cell in range(len(self._digits)):
                self._change(cell)
        self._masks = self._deduced()

    def board(self) -> Board:
        squares = [list(row) for row in self._squares]
        for run in map(self.network.run, range(len(self.network.totals))):
            clue = squares[run.head.row][run.head.col]
            assert isinstance(clue, Clue)
            squares[run.head.row][run.head.col] = clue._replace(**{run.direction: run.total})
        return Board(tuple(map(tuple, squares)))

    def refine(self, reserve: float) -> bool:
        """False if the layout proves too stubborn, or only `reserve` seconds are left."""
        least, fruitless = _doubt(self._masks), 0
        for _ in range(len(self._digits) ** 2):
            undecided = [cell for cell, mask in enumerate(self._masks) if SIZE[mask] > 1]
            if not undecided:
                return True
            if self._budget.seconds_left < reserve:
                break
            cell = self._rng.choice(undecided)
            shaken = fruitless > _PATIENCE + 2 * len(undecided)
            if shaken:
                self._shake(cell)
            else:
                self._try_change(cell if self._rng.random() < 0.9 else self._rng.choice(self._neighbours(cell)))
            fruitless += 1
            if (doubt := _doubt(self._masks)) < least or shaken:
                least, fruitless = doubt, 0
        return False

    def _try_change(self, cell: int) -> None:
        old, limit = self._digits[cell], _doubt(self._masks) + _SLACK
        self._change(cell)
        if _doubt(self._deduced_near(cell)) <= limit and _doubt(masks := self._deduced()) <= limit:
            self._masks = masks
        else:
            self._set(cell, old)

    def _shake(self, cell: int) -> None:
        for other in self._neighbours(cell):
            if SIZE[self._masks[other]] > 1:
                self._change(other)
        self._masks = self._deduced()

    def _deduced(self) -> list[int]:
        masks = [ANY] * len(self._digits)
        self.network.propagate(masks, self._filter, self._budget)
        return masks

    def _deduced_near(self, cell: int) -> list[int]:
        """Trusts the old deductions far from the cell. That can only flatter a change, so it safely rejects most."""
        network, masks = self.network, self._masks.copy()
        close = dict.fromkeys(run for other in self._neighbours(cell) for run in network.runs_at[other])
        forgotten = [other for run in close for other in network.members[run]]
        for other in forgotten:
            masks[other] = ANY
        touched = close | dict.fromkeys(run for other in forgotten for run in network.runs_at[other])
        network.propagate(masks, self._filter, self._budget, touched)
        return masks

    def _neighbours(self, cell: int) -> list[int]:
        across, down = self.network.runs_at[cell]
        return self.network.members[across] + self.network.members[down]

    def _change(self, cell: int) -> None:
        taken = {self._digits[other] for other in self._neighbours(cell)}
        if free := [digit for digit in range(1, 10) if digit not in taken]:
            self._set(cell, self._rng.choice(free))

    def _set(self, cell: int, digit: int) -> None:
        for run in self.network.runs_at[cell]:
            self.network.totals[run] = (self.network.totals[run] or 0) + digit - self._digits[cell]
        self._digits[cell] = digit


def _doubt(masks: list[int]) -> int:
    return sum([_DOUBT[SIZE[mask]] for mask in masks])
