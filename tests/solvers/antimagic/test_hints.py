from random import Random

import pytest

from solvers.antimagic import review
from solvers.antimagic.ladder import CHAINED, steps_from
from solvers.antimagic.puzzle import PUZZLE
from solvers.antimagic.rules import cell_at
from solvers.antimagic.search import backtrack, propagate
from solvers.puzzle import DIFFICULTIES, PuzzleError
from tests.solvers.antimagic.samples import LOW_RANGE, UNIQUE, ample, blank, is_valid, made, played


def follow(board):
    hints = []
    while not is_valid(board.numbers):
        hint = PUZZLE.hint(board, ample())
        assert len(hint.stages) == 3 and all(0 < len(stage.text) <= 600 for stage in hint.stages)
        assert hint.cells and len(hints) < 2 * len(board.givens)
        hints.append(hint)
        board = played(board, hint.move)
    return hints


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("size", range(4, 10))
def test_hints_finish_a_generated_puzzle_without_search(size, difficulty):
    board = made(size, difficulty).board
    hints = follow(board)
    assert len(hints) == board.givens.count(0)
    assert not {"search", "mistake"} & {hint.technique for hint in hints}


def test_a_hint_goes_from_where_to_why_to_the_number():
    hint = PUZZLE.hint(played(PUZZLE.read(UNIQUE), "B1 13"), ample())
    assert (hint.technique, hint.move, hint.cells) == ("last cell", "C2 4", ("C2",))
    assert [stage.text for stage in hint.stages] == [
        "Look at C2, the last empty cell of row 2.",
        "Row 2 has 34 so far. For a wanted sum, C2 must be 1 to 4. Only one of those is unused.",
        "So C2 is 4. Row 2 then adds up to 38.",
    ]
    assert hint.stages[0].marks.context == ("A2", "B2", "C2", "D2")


@pytest.mark.parametrize("seed", range(25))
def test_every_step_holds_in_every_solution(seed):
    rng = Random(seed)
    numbers = list(next(propagate((0,) * 16, ample(), rng)))
    for cell in rng.sample(range(16), rng.randint(6, 8)):
        numbers[cell] = 0
    solutions = list(backtrack(tuple(numbers), ample()))
    assert solutions
    for step in steps_from(tuple(numbers), CHAINED):
        assert {solution[step.cell] for solution in solutions} == {step.number}


@pytest.mark.parametrize("size", [4, 6, 9])
def test_hints_finish_the_blank_square_and_own_up_to_search(size):
    first = follow(blank(size))[0]
    assert first.technique == "search" and all("search" in stage.text for stage in first.stages[1:])


@pytest.mark.parametrize("seed", range(8))
def test_hints_finish_whatever_was_written(seed):
    rng = Random(seed)
    board = blank(4) if seed % 2 else made(4, "hard").board
    empty = [cell for cell, number in enumerate(board.givens) if not number]
    for cell in rng.sample(empty, rng.randint(2, len(empty))):
        board = played(board, f"{cell_at(cell, 4).name} {rng.randint(1, 16)}")
    assert "mistake" not in [hint.technique for hint in follow(board)[1:]]


def test_any_number_that_some_square_holds_stands():
    board = played(blank(4), "A1 across 15 2 12 4")
    assert not PUZZLE.check(board, ample()).marks.wrong
    assert len(follow(board)) == 12


def test_a_mistake_comes_first_and_is_cleared():
    board = played(PUZZLE.read(UNIQUE), "C2 4", "A3 5")
    hint = PUZZLE.hint(board, ample(), "B1")
    assert (hint.technique, hint.move) == ("mistake", "A3 clear")
    assert "A3" not in hint.stages[0].text and not hint.stages[0].marks.wrong
    assert hint.stages[1].marks.wrong == PUZZLE.check(board, ample()).marks.wrong == ("A3",)


def test_a_hint_about_a_wrong_cell_is_about_that_cell():
    hint = PUZZLE.hint(played(PUZZLE.read(UNIQUE), "A3 5", "B1 1"), ample(), "b1")
    assert hint.move == "B1 clear" and "1 is in A1 and B1" in hint.text


def test_a_clash_on_the_blank_square_costs_only_its_latest_number():
    hint = PUZZLE.hint(played(blank(5), "A1 7", "C3 7", "E2 20"), ample())
    assert hint.move == "C3 clear" and "7 is in A1 and C3" in hint.text


def test_a_hidden_conflict_is_put_down_to_search():
    board = played(blank(4), "A1 1, C1 3, D1 12, A2 15, B2 9, D2 10, B3 2, D3 8, A4 14, B4 6", "C4 13")
    hint = PUZZLE.hint(board, ample())
    assert hint.move == "C4 clear" and "no antimagic square holds all of these numbers" in hint.text


def test_a_search_that_gives_up_blames_nobody(monkeypatch):
    monkeypatch.setattr(review, "_QUICK", 0)
    monkeypatch.setattr(review, "_THOROUGH", 0)
    board = played(blank(4), "A1 across 15 2 12 4")
    remark, hint = PUZZLE.check(board, ample()), PUZZLE.hint(board, ample())
    assert "gave up" in remark.text and not remark.marks.wrong
    assert hint.technique == "step back" and "clear" in hint.move


@pytest.mark.parametrize("board", [made(5, "hard").board, blank(4)])
def test_a_hint_for_a_cell_fills_that_cell_rightly(board):
    for cell, number in enumerate(board.givens):
        if not number:
            name = cell_at(cell, board.order).name
            hint = PUZZLE.hint(board, ample(), name)
            assert hint.cells == (name,) and hint.move.startswith(f"{name} ")
            assert (hint.technique == "search") == (not any(board.givens))
            assert "can be finished from here" in PUZZLE.check(played(board, hint.move), ample()).text


@pytest.mark.parametrize(("cell", "cause"), [("A1", "given"), ("C2", "is fine"), ("Z9", "off the board")])
def test_cells_that_need_no_hint_say_why(cell, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.hint(played(PUZZLE.read(UNIQUE), "C2 4"), ample(), cell)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(LOW_RANGE, "finished"), (". . / . .", "order 2"), (UNIQUE.replace("11", "13"), "no solution")],
)
def test_squares_with_no_hint_say_why(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.hint(PUZZLE.read(text), ample())
