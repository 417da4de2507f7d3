"""Teams, the starting hand, mixed stacking and multi-play, and which house rules go with which deck."""

from random import Random

import pytest

from solvers.uno.cards import BLUE
from solvers.uno.rules import time_out
from solvers.uno.seats import add_seat, deal, remove_seat
from solvers.uno.setup import Rules
from solvers.uno.state import CATCH, CHALLENGE, DRAW, PASS, IllegalMove
from solvers.uno.strategies import choose
from solvers.uno.view import view_of
from tests.solvers.uno.tables import counts, do, laid_out, load, play, playing, refused, table


def test_only_rules_that_mean_something_and_are_not_built_in_are_offered():
    every = set(Rules().offered)
    assert every - set(Rules(deck_name="flip").offered) == {"seven_zero"}
    assert every - set(Rules(teams=True).offered) == {"play_on"}
    assert set(Rules(deck_name="no-mercy").offered) == {"jump_in", "auto_uno", "free_wilds", "multi_play", "no_hints"}


def test_a_rule_that_is_not_offered_is_not_played():
    round, _ = deal(4, Rules(deck_name="flip", teams=True, seven_zero=True, play_on=True, jump_in=True), Random(0))
    assert round.rules == Rules(deck_name="flip", teams=True, jump_in=True)


@pytest.mark.parametrize(
    ("rules", "seats", "words"),
    [
        (Rules(deck_name="no-mercy"), 7, "2 to 6 players"),
        (Rules(teams=True), 2, "at least 4"),
        (Rules(teams=True), 5, "even number"),
        (Rules(hand_size=15), 7, "at most 6 players"),
        (Rules(hand_size=2), 2, "3 to 15 cards"),
        (Rules(hand_size=16), 2, "3 to 15 cards"),
    ],
)
def test_a_deal_that_cannot_be_made_says_why(rules, seats, words):
    with pytest.raises(ValueError, match=words):
        deal(seats, rules, Random(0))


def test_a_newcomer_gets_the_starting_hand():
    round, _ = deal(2, Rules(deck_name="flip", hand_size=4), Random(0))
    add_seat(round, Random(0))
    assert counts(round) == [4, 4, 4]


def test_mixed_stacking_goes_up_and_never_down():
    round = laid_out(
        "classic", "Red 1", "Red Draw Two, Red 2", "Wild Draw Four, Red 3", "Blue Draw Two", mixed_stacking=True
    )
    do(round, 0, "r+")
    do(round, 1, play("W4", "b"))
    assert refused(round, 2, "b+").startswith("You are facing a Wild Draw Four.")
    assert refused(round, 2, CHALLENGE).startswith("A stacked Wild Draw Four cannot be challenged.")
    do(round, 2, DRAW)
    assert counts(round) == [1, 1, 7]


def test_multi_play_goes_on_with_the_same_number_until_none_is_left():
    round = table("r1", "r5 g5 b5 g1 g2", "y1", multi_play=True)
    do(round, 0, "r5")
    do(round, 0, "g5")
    assert refused(round, 0, "g1") == refused(round, 0, DRAW) == "Play another 5, or pass."
    do(round, 0, "b5")
    assert (round.turn, round.phase, round.colour) == (1, "turn", BLUE)


def test_multi_play_is_for_numbers_only():
    round = table("r1", "rS gS g1", "y1", "y2", multi_play=True)
    do(round, 0, "rS")
    assert (round.turn, round.phase) == (2, "turn")


def test_a_pass_ends_a_multi_play_and_leaves_a_forgotten_call_to_be_caught():
    round = table("r1", "r5 g5", "y1", multi_play=True)
    do(round, 0, "r5")
    do(round, 0, PASS)
    do(round, 1, CATCH)
    assert (round.turn, counts(round)) == (1, [3, 1])


def test_a_time_out_ends_a_multi_play_without_a_draw():
    round = table("r1", "r5 g5 g1", "y1", multi_play=True)
    do(round, 0, "r5")
    time_out(round, Random(0))
    assert (round.turn, counts(round)) == (1, [2, 1])


def test_a_team_scores_only_the_other_teams_cards():
    round = table("r1", "r5", "y1", "W", "y2", teams=True)
    do(round, 0, "r5")
    assert (round.team_of(round.winner), round.points) == ([0, 2], 3)


def test_a_team_wins_when_all_of_the_other_is_put_out():
    round = laid_out(
        "no-mercy", "Red 1", "Red Draw Four, Red 2", "Blue 1", "Red Draw Four, Red 3", "Blue 2", teams=True
    )
    for seat in (0, 2):
        assert round.phase == "turn"
        load(round, seat + 1, 22)
        do(round, seat, playing(round, "Red Draw Four"))
        do(round, seat + 1, DRAW)
    assert (round.phase, round.team_of(round.winner), round.points) == ("over", [0, 2], 500)


def test_teams_keep_their_seats_for_the_round():
    round = table("r1", "r5", "y1", "W", "y2", teams=True)
    with pytest.raises(IllegalMove, match="teams cannot change"):
        add_seat(round, Random(0))
    with pytest.raises(IllegalMove, match="teams cannot change"):
        remove_seat(round, 1, Random(0))


@pytest.mark.parametrize(("last_card", "skip"), [("g3", "gS"), ("b3", "bS")])
def test_sharp_skips_to_a_partner_who_can_go_out(last_card, skip):
    round = table("rS", "gS bS r1 r2 r4", "y1 y2 y3", last_card, "y4 y5 y6", teams=True)
    assert choose("sharp", view_of(round, 0), Random(0)) == play(skip)
