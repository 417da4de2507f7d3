import os
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean

import pytest

from bot.resources import ASSETS
from solvers.kakuro.layout import make_layout
from solvers.kakuro.puzzle import PUZZLE
from solvers.kakuro.rules import digits_shown, givens, runs_of, whites
from solvers.kakuro.techniques import grade_of
from solvers.puzzle import DIFFICULTIES, Budget, GaveUp, Options, PuzzleError
from tests.solvers.kakuro.samples import budget, every_solution, generated


@pytest.mark.parametrize("grade", DIFFICULTIES)
@pytest.mark.parametrize("size", range(5, 13))
def test_boards_look_like_published_ones(size, grade):
    board = generated(size, grade)
    white = set(whites(board))
    assert (board.height, board.width) == (size + 1, size + 1)
    end = size + 1
    images = [((end - r, end - c), (c, r), (end - c, end - r), (r, end - c), (end - r, c)) for r, c in white]
    turned, *mirrored = map(set, zip(*images, strict=True))
    assert white == turned or (size <= 6 and white in mirrored)
    assert len(white) >= 0.7 * size * size
    assert not givens(board)
    assert all(len(run.cells) > 1 and run.total for run in runs_of(board))
    reached = [min(white)]
    for row, col in reached:
        reached += white & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)} - set(reached)
    assert set(reached) == white
    assert PUZZLE.solve(board, budget()).unique


@pytest.mark.parametrize("grade", DIFFICULTIES)
def test_trying_everything_finds_one_solution(grade):
    assert len(list(every_solution(generated(5, grade)))) == 1


def test_a_seed_gives_the_same_puzzle_in_another_process():
    script = "from tests.solvers.kakuro.samples import *; print(PUZZLE.write(generated(6, 'hard')))"
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=environment, cwd=Path(__file__).parents[3], text=True
    )
    assert printed.strip() == PUZZLE.write(generated(6, "hard"))
    assert generated(6, "hard", 1) != generated(6, "hard")


class NearlySpent(Budget):
    """Its clock jumps to the last second as soon as work starts."""

    @property
    def seconds_left(self):
        return 1 if self.steps else self.seconds


def test_short_of_time_it_says_which_grade_it_made():
    made = PUZZLE.generate(Options(difficulty="hard"), Random(0), NearlySpent(3600), ASSETS)
    assert made.difficulty == "medium"
    assert "this puzzle has the grade medium" in made.note
    assert PUZZLE.solve(made.board, budget()).unique


def test_with_no_time_it_gives_up():
    with pytest.raises(GaveUp):
        PUZZLE.generate(Options(), Random(0), Budget(0), ASSETS)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (Options(size=4), "5 to 12"),
        (Options(size=13), "5 to 12"),
        (Options(difficulty="blank"), "easy, medium or hard"),
    ],
)
def test_bad_options_list_the_good_ones(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.generate(options, Random(0), budget(), ASSETS)


def easy_cells(board):
    """Those where the combinations of two crossing runs share just one digit."""
    shown, options = digits_shown(board), {}
    for run in runs_of(board):
        used = {shown[cell] for cell in run.cells if cell in shown}
        sets = [digits for digits in sets_making(run.total, len(run.cells)) if used <= digits]
        for cell in set(run.cells) - set(shown):
            options[cell] = options.get(cell, set(range(1, 10))) & set().union(*sets) - used
    return sum(len(digits) == 1 for digits in options.values())


@cache
def sets_making(total, length):
    return [set(digits) for digits in combinations(range(1, 10), length) if sum(digits) == total]


def test_medium_boards_mostly_offer_a_choice_of_easy_cells():
    moments, footholds = [], []
    for board in (generated(8, "medium", seed) for seed in range(3)):
        footholds += [len(sets_making(run.total, len(run.cells))) == 1 for run in runs_of(board)]
        for _ in range(len(whites(board)) // 2):
            moments.append(easy_cells(board))
            board = PUZZLE.play(board, PUZZLE.hint(board, budget()).move, 0).board
    assert mean(count <= 1 for count in moments) <= 0.25
    assert mean(footholds) >= 0.45


@pytest.mark.parametrize(("size", "grade"), [(5, "easy"), (5, "hard"), (6, "easy")])
def test_small_boards_have_many_layouts_and_no_usual_one(size, grade):
    layouts = Counter(tuple(whites(generated(size, grade, seed))) for seed in range(20))
    assert len(layouts) >= 13 and max(layouts.values()) <= 5


def test_size_six_has_more_layouts_than_a_half_turn_allows():
    assert len({str(make_layout(6, 5, Random(seed), budget())) for seed in range(80)}) > 35  # a half turn allows 30


@pytest.mark.parametrize("grade", ["easy", "medium"])
def test_some_large_boards_have_a_run_of_eight_or_nine(grade):
    boards = (generated(9, grade, seed) for seed in range(30))
    board = next(board for board in boards if max(len(run.cells) for run in runs_of(board)) >= 8)
    assert PUZZLE.solve(board, budget()).unique
    assert {grade_of(hint.technique) for hint in PUZZLE.walkthrough(board, budget())} == {"easy", grade}
