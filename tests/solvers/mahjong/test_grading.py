from random import Random
from statistics import mean

import msgspec
import pytest

from bot.resources import ASSETS
from solvers.mahjong.puzzle import PUZZLE
from solvers.mahjong.rules import Board
from solvers.puzzle import DIFFICULTIES, Options, PuzzleError
from tests.solvers.mahjong.samples import referee_of, unhurried


def graded(layout, difficulty, seed=0):
    return PUZZLE.generate(Options(layout=layout, difficulty=difficulty), Random(seed), unhurried(), ASSETS)


def wins_at_random(referee, rng):
    left_over = referee.all
    while moves := referee.moves(left_over):
        left_over -= rng.choice(moves)
    return not left_over


@pytest.mark.parametrize(("grade", "least", "most"), [("easy", 0.85, 1), ("medium", 0.45, 0.8), ("hard", 0, 0.4)])
def test_random_play_wins_a_mini_deal_as_often_as_its_grade_says(grade, least, most):
    rng, referees = Random(1), [referee_of(graded("mini", grade, seed).board) for seed in range(10)]
    assert least <= mean(wins_at_random(referee, rng) for referee in referees for _ in range(12)) <= most


@pytest.mark.parametrize("grade", DIFFICULTIES)
@pytest.mark.parametrize("layout", ["gem", "castle", "turtle"])
def test_a_graded_deal_can_be_won_and_is_still_known_by_its_layout(layout, grade):
    made = graded(layout, grade)
    assert (made.difficulty, made.note, PUZZLE.heading(made.board)) == (layout, "", f"Mahjong · {layout} · {grade}")
    assert not referee_of(made.board).replay(PUZZLE.solve(made.board, unhurried()).solution)


def test_a_layout_that_cannot_be_hard_says_what_it_gave():
    made = graded("<mahjongg><map name='A'><row left='0' right='1'/></map></mahjongg>", "hard")
    assert "this one has the grade easy" in made.note
    assert PUZZLE.heading(made.board) == "Mahjong · 2 tiles · easy"


def test_an_unknown_grade_is_refused():
    with pytest.raises(PuzzleError, match="easy, medium or hard"):
        graded("mini", "evil")


def test_a_board_stored_without_a_grade_shows_none():
    board = msgspec.json.decode(b'{"tiles":[[0,0,0,"B1"],[2,0,0,"B1"]],"layout":"mini"}', type=Board)
    assert PUZZLE.heading(board) == "Mahjong · mini"
