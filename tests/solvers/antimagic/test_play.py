import pickle

import msgspec
import pytest

from solvers.antimagic.puzzle import PUZZLE
from solvers.puzzle import PuzzleError
from tests.solvers.antimagic.samples import HIGH_RANGE, LOW_RANGE, UNIQUE, blank, played
from tests.solvers.told import told


def filled_with(text):
    return played(blank(4), *(f"A{row} across {line}" for row, line in enumerate(text.splitlines(), 1)))


@pytest.mark.parametrize("text", [LOW_RANGE, HIGH_RANGE])
def test_any_valid_square_wins_the_blank_one(text):
    assert PUZZLE.is_solved(filled_with(text))


@pytest.mark.parametrize(
    "text",
    [
        "16 3 2 13\n5 10 11 8\n9 6 7 12\n4 15 14 1",
        "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 16",
        LOW_RANGE.replace("16", "15"),
    ],
)
def test_other_full_squares_do_not(text):
    assert not PUZZLE.is_solved(filled_with(text))
    assert "clash" in PUZZLE.progress(filled_with(text))


def test_a_run_may_repeat_a_given_but_not_change_it():
    board = PUZZLE.read(UNIQUE)
    assert told(PUZZLE, PUZZLE.play(board, "A1 across 1 13 3 12", 0)) == "put 13 in B1"
    for move in ("A1 2", "A1 clear", "B1 13, C1 4"):
        with pytest.raises(PuzzleError, match="was given"):
            PUZZLE.play(board, move, 0)
    with pytest.raises(PuzzleError, match="1 to 16"):
        PUZZLE.play(board, "B1 17", 0)


def test_each_player_is_counted_and_undoes_their_own():
    board = played(played(PUZZLE.read(UNIQUE), "B1 13, C2 4"), "A3 7", player=1)
    assert (PUZZLE.contributions(board), PUZZLE.progress(board)) == ({0: 2, 1: 1}, "3 of 5 cells filled")
    assert PUZZLE.write(PUZZLE.undo(board, 0).board) == UNIQUE.replace(". 2", "7 2")


def test_a_board_survives_storage_and_a_worker():
    board = played(PUZZLE.read(UNIQUE), "B1 13")
    stored = msgspec.json.encode(board)
    assert (
        stored == b'{"givens":[1,0,3,12,15,9,0,10,0,2,0,8,14,6,11,0],"history":[{"player":0,"entries":[[[0,1],13]]}]}'
    )
    assert msgspec.json.decode(stored, type=PUZZLE.board_type) == pickle.loads(pickle.dumps(board)) == board
