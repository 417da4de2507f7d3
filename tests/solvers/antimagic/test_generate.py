import os
import subprocess
import sys
from random import Random

import pytest

from solvers.antimagic.ladder import climb
from solvers.antimagic.puzzle import PUZZLE
from solvers.antimagic.rules import lines_of_order
from solvers.puzzle import DIFFICULTIES, Budget, GaveUp, Options, PuzzleError
from tests.solvers.antimagic.samples import ample, is_valid, made, numbers_in, played


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("size", range(4, 10))
def test_a_puzzle_has_one_solution_and_earns_its_grade(size, difficulty):
    puzzle = made(size, difficulty)
    givens, level = puzzle.board.givens, DIFFICULTIES.index(difficulty)
    assert (puzzle.board.order, puzzle.difficulty, puzzle.note) == (size, difficulty, "")
    result = PUZZLE.solve(puzzle.board, ample(), "backtrack" if size == 4 else None)
    assert result.unique and is_valid(numbers_in(result.solution))
    assert len(list(climb(givens, level, ample()))) == givens.count(0) > size
    if level:
        assert len(list(climb(givens, level - 1, ample()))) < givens.count(0)


def test_both_sum_ranges_turn_up():
    squares = [made(4, "easy", seed).board for seed in range(10)]
    solutions = [numbers_in(PUZZLE.solve(square, ample()).solution) for square in squares]
    assert {sum(numbers[::5]) + sum(numbers[3:13:3]) for numbers in solutions} == {63, 73}


def test_blank_is_the_empty_square():
    assert (made(6, "blank").board.givens, made(6, "blank").difficulty) == ((0,) * 36, "blank")


def test_a_seed_gives_the_same_puzzle_in_another_process():
    program = "from tests.solvers.antimagic.samples import made; print(made(5, 'hard').board.givens)"
    environment = os.environ | {"PYTHONHASHSEED": "77", "PYTHONPATH": os.pathsep.join(sys.path)}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert output.strip() == str(made(5, "hard").board.givens)


def test_a_short_budget_names_the_grade_really_made():
    notes = set()
    for seed in range(20):
        try:
            puzzle = PUZZLE.generate(Options(size=4, difficulty="hard"), Random(seed), Budget(3600, 250), None)
        except GaveUp:
            continue
        level = max(step.level for step in climb(puzzle.board.givens, 2, ample()))
        assert puzzle.difficulty == DIFFICULTIES[level]
        assert bool(puzzle.note) == (puzzle.difficulty != "hard")
        notes.add(puzzle.note)
    assert "No hard puzzle turned up in time, so this one is medium." in notes


def test_no_budget_gives_up():
    with pytest.raises(GaveUp):
        PUZZLE.generate(Options(), Random(0), Budget(0), None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (Options(size=1), "same cell"),
        (Options(size=2, difficulty="blank"), "always equals"),
        (Options(size=3), "362,880"),
        (Options(size=0), "4 to 9"),
        (Options(size=10), "4 to 9"),
        (Options(size=10**9), "4 to 9"),
        (Options(difficulty="evil"), "easy, medium, hard or blank"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.generate(options, Random(0), ample(), None)


def has_easy_cell(numbers):
    """For a 5×5 square: whether the lines that some cell ends leave it just one unused number."""
    sums = {sum(numbers[cell] for cell in line) for line in lines_of_order(5) if all(numbers[cell] for cell in line)}
    wanted = set(range(59 + (71 in sums), 72 - (59 in sums))) - sums
    options = {cell: set(range(1, 26)) - set(numbers) for cell in range(25) if not numbers[cell]}
    for line in lines_of_order(5):
        if len(gaps := [cell for cell in line if not numbers[cell]]) == 1:
            options[gaps[0]] &= {total - sum(numbers[cell] for cell in line) for total in wanted}
    return any(len(left) == 1 for left in options.values())


@pytest.mark.parametrize("seed", range(4))
def test_a_medium_square_opens_easily_and_mostly_has_an_easy_cell(seed):
    board, moments = made(5, "medium", seed).board, []
    for _ in range(board.givens.count(0) // 2):
        moments.append(has_easy_cell(board.numbers))
        board = played(board, PUZZLE.hint(board, ample()).move)
    assert moments[0] and moments.count(False) <= 0.4 * len(moments)
