import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from bot.resources import ASSETS
from solvers.kakuro.puzzle import PUZZLE
from solvers.kakuro.rules import givens, runs_of, whites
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
