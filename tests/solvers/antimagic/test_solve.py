from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.antimagic.puzzle import PUZZLE
from solvers.antimagic.rules import Square
from solvers.antimagic.search import backtrack, propagate
from solvers.puzzle import Budget, PuzzleError
from tests.solvers.antimagic.samples import HIGH_RANGE, LOW_RANGE, UNIQUE, ample, is_valid, keeps, numbers_in, played


def holed(seed, order, holes, spoil=False):
    rng = Random(seed)
    numbers = list(next(propagate((0,) * order**2, ample(), rng)))
    if spoil:
        first, second = rng.sample(range(order**2), 2)
        numbers[first], numbers[second] = numbers[second], numbers[first]
    for cell in rng.sample(range(order**2), holes):
        numbers[cell] = 0
    return tuple(numbers)


@pytest.mark.parametrize("method", PUZZLE.methods)
def test_every_method_proves_the_one_solution(method):
    result = PUZZLE.solve(PUZZLE.read(UNIQUE), ample(), method)
    assert (result.status, result.unique, result.solution) == ("solved", True, LOW_RANGE)
    assert result.steps > 0 and PUZZLE.is_solved(result.board)


@pytest.mark.parametrize("method", PUZZLE.methods)
@pytest.mark.parametrize("text", [LOW_RANGE, HIGH_RANGE])
def test_finished_squares_of_both_ranges_are_accepted(text, method):
    result = PUZZLE.solve(PUZZLE.read(text), ample(), method)
    assert (result.status, result.unique, result.solution) == ("solved", True, text)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 10_000), st.integers(4, 6), st.integers(0, 6), st.booleans())
def test_the_methods_agree(seed, order, holes, spoil):
    board = Square(holed(seed, order, holes, spoil))
    results = [PUZZLE.solve(board, ample(), method) for method in PUZZLE.methods]
    assert len({(result.status, result.unique, result.unique and result.solution) for result in results}) == 1
    assert spoil or results[0].status == "solved"
    for result in results:
        if result.status == "solved":
            assert is_valid(numbers_in(result.solution)) and keeps(board.givens, numbers_in(result.solution))


@pytest.mark.parametrize("seed", range(12))
def test_propagation_loses_no_solution(seed):
    numbers = holed(seed, 4, 9, spoil=seed % 3 == 0)
    assert sorted(propagate(numbers, ample())) == list(backtrack(numbers, ample()))


@pytest.mark.parametrize("order", range(4, 13))
def test_empty_squares_are_filled(order):
    result = PUZZLE.solve(Square((0,) * order**2), ample())
    assert (result.status, result.unique) == ("solved", False)
    assert is_valid(numbers_in(result.solution))


def test_several_solutions_are_told_apart_by_empty_cells():
    result = PUZZLE.solve(PUZZLE.read("1 13 3 12 / . . . . / . . . . / . . . ."), ample())
    assert result.unique is False and "more than one" in result.message
    assert result.marks.context[0] in result.message
    assert not any(name.endswith("1") for name in result.marks.context)


def test_players_numbers_are_ignored():
    assert PUZZLE.solve(played(PUZZLE.read(UNIQUE), "B1 4"), ample()).solution == LOW_RANGE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 . . . / . 1 . . / . . . . / . . . .", "1 is in A1 and B2"),
        ("1 2 3 4 / . . . . / . . . . / . . . .", "Row 1 makes 10"),
        ("16 3 2 13 / 5 10 11 8 / . . . . / . . . .", "Row 1 and row 2 both make 34"),
        ("1 13 3 12 / 16 15 2 6 / . . . . / . . . .", "29 and 39"),
        ("16 . . . / . 15 . . / . . 14 . / . . . .", "The A1–D4 diagonal will make at least 46"),
        ("1 . . . / 2 . . . / 3 . . . / . . . .", "Column A can make at most 22"),
        ("1 . 3 12 / 15 9 . 10 / . 2 . 8 / 14 6 13 .", "No way of placing"),
    ],
)
def test_an_impossible_square_gets_its_cause(text, cause):
    result = PUZZLE.solve(PUZZLE.read(text), ample())
    assert result.status == "impossible" and cause in result.message
    with pytest.raises(PuzzleError, match="no solution"):
        PUZZLE.prepare(PUZZLE.read(text), ample())


@pytest.mark.parametrize(("order", "reason"), [(1, "same cell"), (2, "1 + 4"), (3, "362,880")])
def test_small_orders_get_the_reason(order, reason):
    result = PUZZLE.solve(Square((0,) * order**2), ample())
    assert result.status == "impossible" and reason in result.message


def test_order_three_is_called_impossible_as_trying_every_square_shows():
    assert PUZZLE.solve(Square((0,) * 9), ample()).status == "impossible"
    for a, b, c, d, e, f, g, h, i in permutations(range(1, 10)):
        sums = {a + b + c, d + e + f, g + h + i, a + d + g, b + e + h, c + f + i, a + e + i, c + e + g}
        assert len(sums) < 8 or max(sums) - min(sums) > 7


@pytest.mark.parametrize("method", PUZZLE.methods)
def test_running_out_of_budget_is_not_impossible(method):
    result = PUZZLE.solve(Square((0,) * 64), Budget(3600, max_steps=5), method)
    assert (result.status, result.unique) == ("gave_up", None)


def test_a_solution_is_kept_when_uniqueness_runs_out_of_budget():
    board = PUZZLE.read(UNIQUE)
    steps = PUZZLE.solve(board, ample(), "brute").steps
    result = PUZZLE.solve(board, Budget(3600, max_steps=steps - 1), "brute")
    assert (result.status, result.unique, result.solution) == ("solved", None, LOW_RANGE)


def test_an_unknown_method_lists_the_known():
    with pytest.raises(PuzzleError, match="propagate, backtrack or brute"):
        PUZZLE.solve(PUZZLE.read(UNIQUE), ample(), "magic")


def test_a_square_that_is_short_of_large_numbers_is_solved_in_few_steps():
    board = PUZZLE.read("""
        62 57  .  . 79  .  . 72 11
         . 58 24  .  . 69 59  8  .
         .  . 21 68  . 30 61 17  .
        76  1 73  2  7 46 37 64 66
         .  .  . 47 14  .  . 20 18
         . 54 32 45  . 60  . 15  .
         . 52 63  . 81  . 31 67  .
         . 36 77  .  .  .  . 43 70
        75 23 40  .  .  . 74 55  .
    """)
    solution = next(propagate(board.givens, Budget(3600, max_steps=3000)))
    assert is_valid(solution) and keeps(board.givens, solution)


def test_a_large_square_that_is_half_empty_is_solved_in_few_steps():
    numbers = list(next(propagate((0,) * 144, ample(), Random(6))))
    for cell in Random(1).sample(range(144), 75):
        numbers[cell] = 0
    solution = next(propagate(tuple(numbers), Budget(600, 5000)))
    assert is_valid(solution) and keeps(numbers, solution)
