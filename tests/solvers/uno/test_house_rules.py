import pytest

from solvers.uno.state import CALL_UNO, CATCH, CHALLENGE, DRAW, PASS, Event
from tests.solvers.uno.tables import (
    cards,
    counts,
    deal_turning_up,
    do,
    exhaust_pile,
    kinds,
    legal_moves,
    play,
    refused,
    table,
)


def test_the_first_who_does_not_stack_draws_the_total():
    round = table("r5", "r+ b1 b2", "g+ r1 W4", "y+ y1 y2", stacking=True)
    do(round, 0, "r+")
    assert legal_moves(round, 1) == [play("g+"), DRAW]
    assert refused(round, 1, "r1") == "You are facing a Draw Two. Draw 2 cards or stack your own."
    assert do(round, 1, "g+")[-1] == Event("stacked", 2, count=4)
    do(round, 2, DRAW)
    assert (counts(round), round.turn, round.penalty) == ([2, 2, 7], 0, 0)


def test_a_victim_with_nothing_to_stack_is_still_asked():
    round = table("r5", "r+ b1 b2", "g1", stacking=True)
    do(round, 0, "r+")
    assert (round.phase, legal_moves(round, 1)) == ("penalty", [DRAW])


def test_a_draw_two_that_has_been_taken_starts_no_stack():
    round = table("r5", "r+ b1 b2", "g1", "y+ y1 y2", stacking=True)
    for seat, move in [(0, "r+"), (1, DRAW), (2, "y+")]:
        do(round, seat, move)
    assert round.penalty == 2


def test_only_an_unstacked_draw_four_can_be_challenged():
    round = table("r5", "W4 r1 b2", "W4 g+ g1", "y1", stacking=True)
    do(round, 0, play("W4", "g"))
    assert CHALLENGE in legal_moves(round, 1)
    refused(round, 1, "g+")
    do(round, 1, play("W4", "b"))
    assert "stacked" in refused(round, 2, CHALLENGE)
    do(round, 2, DRAW)
    assert counts(round) == [2, 2, 9]


def test_going_out_on_a_stack_makes_the_next_player_draw_it_all():
    round = table("r5", "r+ b1 b2", "g+", "y+", draws="y1 y2 y3 y4", stacking=True)
    do(round, 0, "r+")
    do(round, 1, "g+")
    assert (round.winner, counts(round), round.points) == (1, [2, 0, 5], 33)


def test_a_first_card_draw_two_can_be_stacked_on():
    round, _ = deal_turning_up("r+", 3, stacking=True)
    assert (round.turn, round.phase, round.penalty) == (0, "penalty", 2)


def test_a_seven_swaps_hands_with_the_chosen_player():
    round = table("r5", "r7 b1 b2", "g1", "y1 y2 y3", seven_zero=True)
    assert legal_moves(round, 0) == [play("r7", target=1), play("r7", target=2), DRAW]
    for target in (None, 0, 3, -1):
        assert "another player" in refused(round, 0, play("r7", target=target))
    do(round, 0, play("r7", target=2))
    assert (round.hands, round.turn) == ([cards("y1 y2 y3"), cards("g1"), cards("b1 b2")], 1)


@pytest.mark.parametrize(("direction", "hands"), [(1, ["y1", "b1 b2", "g1"]), (-1, ["g1", "y1", "b1 b2"])])
def test_a_zero_passes_every_hand_on_in_the_direction_of_play(direction, hands):
    round = table("r5", "r0 b1 b2", "g1", "y1", seven_zero=True)
    round.direction = direction
    do(round, 0, "r0")
    assert round.hands == [cards(hand) for hand in hands]


@pytest.mark.parametrize("last", ["r7", "r0"])
def test_a_last_seven_or_zero_simply_wins(last):
    round = table("r5", last, "g1", "y2", seven_zero=True)
    assert kinds(do(round, 0, last)) == ["played", "won"]
    assert (round.winner, round.points) == (0, 3)


@pytest.mark.parametrize("top", ["r7", "r0"])
def test_a_first_card_seven_or_zero_moves_no_hands(top):
    assert deal_turning_up(top, 3, seven_zero=True)[0].hands == deal_turning_up(top, 3)[0].hands


def test_nobody_is_caught_with_a_hand_just_received_and_a_call_does_not_outlive_its_hand():
    round = table("r5", "r7 b1", "g1 g2", seven_zero=True)
    do(round, 0, CALL_UNO)
    do(round, 0, play("r7", target=1))
    assert (round.catchable, round.called) == (None, [False, False])


def test_an_identical_card_jumps_in_and_play_goes_on_from_there():
    round = table("r5", "b1", "g1", "r5 r6 g5", "y1", jump_in=True)
    assert legal_moves(round, 2) == [play("r5")]
    assert "only another Red 5" in refused(round, 2, "g5")
    assert kinds(do(round, 2, "r5")) == ["jumped_in"]
    assert round.turn == 3


def test_a_wild_cannot_jump_in():
    refused(table("W", "b1", "W g1", colour="r", jump_in=True), 1, play("W", "g"))


@pytest.mark.parametrize(("action", "turn"), [("rS", 0), ("rR", 1), ("r+", 0)])
def test_an_action_that_jumps_in_acts_from_its_player(action, turn):
    round = table(action, "b1", "g1", f"{action} r6 g5", "y1", jump_in=True)
    do(round, 2, action)
    assert (round.turn, len(round.hands[3])) == (turn, 3 if action == "r+" else 1)


def test_jumping_in_ends_the_turn_of_a_player_who_has_just_drawn():
    round = table("r5", "b1", "g1", "r5 r6 g5", "y1", draws="r1", jump_in=True)
    do(round, 0, DRAW)
    do(round, 2, "r5")
    assert (round.phase, round.drawn, round.turn, round.hands[0]) == ("turn", None, 3, cards("r1 b1"))


def test_jumping_in_on_a_stack_carries_it_on():
    round = table("r5", "r+ b1 b2", "g1", "r+ r6 g5", "y1", jump_in=True, stacking=True)
    do(round, 0, "r+")
    do(round, 2, "r+")
    assert (round.turn, round.penalty, len(round.hands[1])) == (3, 4, 1)


def test_a_seven_that_jumps_in_swaps():
    round = table("r7", "b1", "g1", "r7 r6 g5", jump_in=True, seven_zero=True)
    do(round, 2, play("r7", target=1))
    assert (counts(round), round.turn) == ([1, 2, 1], 0)


def test_a_player_can_call_uno_jump_in_twice_over_and_win():
    round = table("r5", "r1 b1", "g2", "r1 y1", "y2", jump_in=True)
    for seat, move in [(0, "r1"), (2, CALL_UNO), (2, "r1")]:
        do(round, seat, move)
    assert round.catchable is None
    round = table("r5", "r1 r1", "g2", jump_in=True)
    do(round, 0, "r1")
    do(round, 0, "r1")
    assert round.winner == 0


def test_draw_to_match_draws_until_a_card_fits():
    round = table("r5", "b1", "g1", draws="y1 y2 g5 r1", draw_to_match=True)
    assert do(round, 0, DRAW) == [Event("drew", 0, count=3)]
    assert legal_moves(round, 0) == [play("g5"), PASS]


def test_draw_to_match_stops_when_the_cards_run_out():
    round = table("r5", "b1", "g1", draws="y1 y2", draw_to_match=True)
    exhaust_pile(round, into=1, leave=2)
    assert do(round, 0, DRAW) == [Event("drew", 0, count=2), Event("passed", 0)]


def test_draw_to_match_leaves_penalties_alone():
    round = table("r5", "r+ b1 b2", "g1", draws="y1 y2 y3", draw_to_match=True)
    do(round, 0, "r+")
    assert counts(round) == [2, 3]


def test_force_play_allows_no_pass():
    round = table("r5", "r1 r2", "g1", draws="g5", force_play=True)
    do(round, 0, DRAW)
    assert legal_moves(round, 0) == [play("g5")]
    assert refused(round, 0, PASS) == "You must play the Green 5 that you drew."


@pytest.mark.parametrize(("hand", "may_pass"), [("r1", True), ("b1", False)])
def test_force_play_never_forces_a_bluff(hand, may_pass):
    round = table("r5", hand, "g1", draws="W4", force_play=True)
    do(round, 0, DRAW)
    assert (PASS in legal_moves(round, 0)) == may_pass


def test_no_bluffing_bars_a_dishonest_draw_four():
    assert "hold a red card" in refused(table("r5", "W4 r1", "g1", no_bluffing=True), 0, play("W4", "b"))


def test_no_bluffing_leaves_nothing_to_challenge():
    round = table("r5", "W4 b5 b1", "g1", "y1", no_bluffing=True)
    do(round, 0, play("W4", "b"))
    assert (counts(round), round.turn) == ([2, 5, 1], 2)


def test_no_bluffing_holds_on_a_stack():
    round = table("r5", "W4 b5 b1", "W4 b2", no_bluffing=True, stacking=True)
    do(round, 0, play("W4", "b"))
    assert legal_moves(round, 1) == [DRAW]
    assert "honest" in refused(round, 1, CHALLENGE)
    assert "hold a blue card" in refused(round, 1, play("W4", "b"))


def test_under_no_bluffing_a_dishonest_draw_four_is_not_a_match():
    round = table("r5", "r1", "g1", draws="W4 r2", no_bluffing=True, draw_to_match=True, force_play=True)
    do(round, 0, DRAW)
    assert legal_moves(round, 0) == [play("r2")]


def test_auto_uno_calls_for_everyone():
    round = table("r5", "r1 b1", "g1", auto_uno=True)
    refused(round, 0, CALL_UNO)
    assert kinds(do(round, 0, "r1")) == ["played", "uno"]
    assert "Auto UNO" in refused(round, 1, CATCH)


def test_free_wilds_score_nothing():
    round = table("r5", "r1", "W W4 gS g3", free_wilds=True)
    do(round, 0, "r1")
    assert round.points == 23
