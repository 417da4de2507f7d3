"""Making a puzzle of a grade: refine drafts until one needs the grade's techniques and, if it is medium, flows."""

from random import Random

from solvers.kakuro.digits import SIZE
from solvers.kakuro.draft import Draft
from solvers.kakuro.ladder import Position
from solvers.kakuro.layout import make_layout
from solvers.kakuro.network import Network
from solvers.kakuro.rules import Board
from solvers.kakuro.techniques import grade_filter
from solvers.puzzle import DIFFICULTIES, Budget, GaveUp

SIZES = range(5, 13)
DEFAULT_SIZE = 8

_LONGEST_RUN = {"easy": 5, "medium": 6, "hard": 7}
_LONG_RUN_SIZE = 9  # from this size, some layouts have a run of 8 or 9 cells
_LONG_RUN_CHANCE = 0.25
_EARNED_SHARE = 0.3  # of the cells, which the easier grade must leave open
_LATE_SHARE = 0.65  # of a medium puzzle's cells, at most, which wait for its harder steps
_TIGHT_SHARE = 0.35  # of the moments in a medium puzzle's first half, at most, with one easy cell or none
_RESERVE = 0.2  # of the budget, kept for making a puzzle of any grade
_QUICKEST_GRADE = "medium"


def generate(size: int, grade: str, rng: Random, budget: Budget) -> tuple[Board, str]:
    """The board and its grade, which is the nearest to the one asked for that there was time to make."""
    reserve = budget.seconds_left * _RESERVE
    made: dict[str, Board] = {}
    try:
        while budget.seconds_left > reserve:
            has_long_run = size >= _LONG_RUN_SIZE and rng.random() < _LONG_RUN_CHANCE
            draft = Draft(make_layout(size, _LONGEST_RUN[grade], rng, budget, has_long_run), rng, budget)
            if grade != "hard":
                draft.favour_footholds()
            if grade == "medium" and not draft.refine("easy", reserve, (_EARNED_SHARE, _LATE_SHARE)):
                continue
            if draft.refine(grade, reserve):
                earned, share = _grading(draft.network, budget)
                made[earned] = draft.board()
                if earned == grade and share >= _EARNED_SHARE and (grade != "medium" or _flows(draft.network, budget)):
                    break
        while not made:
            draft = Draft(make_layout(size, _LONGEST_RUN[_QUICKEST_GRADE], rng, budget), rng, budget)
            if draft.refine(_QUICKEST_GRADE, 0):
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


def _flows(network: Network, budget: Budget) -> bool:
    """Whether someone who follows the hints mostly has a choice of easy cells, until half of the board is filled."""
    position, moments, tight = Position(network, {}), len(network.cells) // 2, 0
    for _ in range(moments):
        tight += sum(SIZE[mask] == 1 for mask in position.masks.values()) <= 1
        found = position.deduce(budget)
        assert found is not None, "the ladder finishes a refined draft"
        position.place(network.numbers[found.cell], found.digit)
    return tight <= _TIGHT_SHARE * moments
