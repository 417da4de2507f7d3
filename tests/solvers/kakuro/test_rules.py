import contextlib
import pickle

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.kakuro.puzzle import PUZZLE
from solvers.kakuro.rules import Board
from solvers.puzzle import PuzzleError
from tests.solvers.kakuro.samples import SMALL, SMALL_SOLVED, TWO_WAYS, budget, played
from tests.solvers.told import told

WITH_GIVEN = SMALL.replace("\\30 .", "\\30 6")


def test_filling_every_run_wins():
    board = played(SMALL, "d2=3, e2=9", "B3 across 6978", "B4 1")
    assert not PUZZLE.is_solved(board)
    assert PUZZLE.progress(board) == "7 of 8 cells filled"
    result = PUZZLE.play(board, "C4 2", 1)
    assert told(PUZZLE, result) == "put 2 in C4"
    assert PUZZLE.is_solved(result.board)
    assert PUZZLE.write(result.board) == SMALL_SOLVED
    assert PUZZLE.contributions(result.board) == {0: 7, 1: 1}


@pytest.mark.parametrize(("top", "bottom", "wins"), [(13, 31, True), (31, 13, True), (22, 22, False), (12, 31, False)])
def test_a_win_is_judged_by_the_rules(top, bottom, wins):
    assert PUZZLE.is_solved(played(TWO_WAYS, f"B2 across {top}, B3 across {bottom}")) is wins


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("A1 3", "A1 is a black cell"),
        ("B4 across 123", "D4 is a black cell"),
        ("F9 1", "off the board"),
        ("C3 0", "1 to 9"),
        ("C3 clear", "nothing changed"),
        ("B3 5", "B3 was given as 6"),
        ("B3 clear", "B3 was given as 6"),
    ],
)
def test_a_bad_move_names_its_cause(move, cause):
    with pytest.raises(PuzzleError, match=cause):
        played(WITH_GIVEN, move)


def test_a_run_may_be_written_through_its_given():
    assert PUZZLE.contributions(played(WITH_GIVEN, "B3 across 6978")) == {0: 3}


def test_undo_takes_back_only_your_own_move():
    board = PUZZLE.play(played(SMALL, "B3 6"), "C3 9", 1).board
    assert "\\30 . 9 . ." in PUZZLE.write(PUZZLE.undo(board, 0).board)
    with pytest.raises(PuzzleError):
        PUZZLE.undo(board, 2)


def test_a_stored_snapshot_still_loads():
    stored = b'{"squares":[[[0,0],[3,0]],[[0,1],0],[[0,2],2]],"history":[{"player":0,"entries":[[[1,1],1]]}]}'
    board = msgspec.json.decode(stored, type=Board)
    assert PUZZLE.write(board) == "# 3\\\n\\1 1\n\\2 2"
    assert PUZZLE.is_solved(board)
    assert msgspec.json.encode(board) == stored
    assert pickle.loads(pickle.dumps(board)) == board


def test_the_heading_leaves_out_the_clue_border():
    assert PUZZLE.heading(PUZZLE.read(SMALL)) == "Kakuro 4×3"


def test_the_example_puzzle_has_one_solution():
    assert PUZZLE.solve(PUZZLE.read(PUZZLE.text_example), budget()).unique


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(["B3", "c4", "A1", "ZZ99", "across", "down", "clear", "7", "798", "0", ",", "²"])))
def test_any_move_is_played_or_refused(words):
    board = PUZZLE.read(SMALL)
    with contextlib.suppress(PuzzleError):
        assert PUZZLE.write(PUZZLE.play(board, " ".join(words), 0).board) != SMALL
