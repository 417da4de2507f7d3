"""The house rule "Play on for places"."""

from random import Random

import pytest

from solvers.uno.advice import advise
from solvers.uno.seats import remove_seat
from solvers.uno.strategies import STRATEGIES, choose
from solvers.uno.view import view_of
from tests.solvers.uno.tables import NAMES, cards, counts, do, play, refused, table


def test_each_scores_what_is_still_held_until_one_is_left():
    round = table("r5", "r7", "r1 r2", "r3", "r9 W", play_on=True)
    scores = [
        (event.who, event.count)
        for seat, card in ((0, "r7"), (1, "r1"), (2, "r3"), (3, "r9"), (1, "r2"))
        for event in do(round, seat, card)
        if event.kind == "won"
    ]
    assert scores == [(0, 65), (2, 61), (1, 50)]
    assert (round.phase, round.winner, round.points) == ("over", 0, 65)


@pytest.mark.parametrize(
    ("last", "turn", "held"), [("r7", 1, [0, 2, 2]), ("rS", 2, [0, 2, 2]), ("rR", 2, [0, 2, 2]), ("r+", 2, [0, 4, 2])]
)
def test_a_last_card_still_acts(last, turn, held):
    round = table("r5", last, "b1 b2", "g1 g2", play_on=True, stacking=True, seven_zero=True)
    do(round, 0, last)
    assert (round.phase, round.turn, counts(round)) == ("turn", turn, held)


def test_reverse_skips_once_two_are_left():
    round = table("r5", "r7", "rR b1 b2", "g1 g2", play_on=True)
    do(round, 0, "r7"), do(round, 1, "rR")
    assert round.turn == 1


def test_hands_move_only_among_those_still_in():
    round = table("r5", "r1", "r7 r0 b1 b2", "g1 g2", play_on=True, seven_zero=True)
    do(round, 0, "r1")
    assert "another player" in refused(round, 1, play("r7", target=0))
    do(round, 1, "r0")
    assert round.hands == [[], cards("g1 g2"), cards("r7 b1 b2")]


def test_computers_and_hints_swap_with_someone_who_is_still_in():
    round = table("r5", "r1", "r7 b4 b2 b3", "g1 g2", "y1", play_on=True, seven_zero=True)
    do(round, 0, "r1")
    assert {choose(name, view_of(round, 1), Random(0)) for name in STRATEGIES} == {play("r7", target=3)}
    assert NAMES[3] in advise(view_of(round, 1), NAMES).action


def test_the_round_is_over_when_one_of_the_last_two_leaves():
    round = table("r5", "r7", "b1 b2", "g1 g2", play_on=True)
    do(round, 0, "r7")
    remove_seat(round, 1, Random(0))
    assert (round.phase, round.winner) == ("over", 0)
