"""Timing out, joining and leaving: where other bots' tables stick."""

from itertools import product
from random import Random

import pytest

from solvers.uno.decks import CLASSIC
from solvers.uno.rules import time_out
from solvers.uno.seats import add_seat, remove_seat
from solvers.uno.sentences import sentence
from solvers.uno.state import CATCH, CHALLENGE, DRAW, IllegalMove
from tests.solvers.uno.classic import COLOURS, DECK
from tests.solvers.uno.tables import (
    NAMES,
    all_cards,
    cards,
    counts,
    deal_turning_up,
    do,
    exhaust_pile,
    kinds,
    legal_moves,
    play,
    restored,
    table,
)


@pytest.mark.parametrize(("force_play", "draw_to_match", "already_drawn"), list(product([False, True], repeat=3)))
def test_a_time_out_draws_once_and_passes(force_play, draw_to_match, already_drawn):
    round = table("r5", "r1", "g1", draws="r2", force_play=force_play, draw_to_match=draw_to_match)
    if already_drawn:
        do(round, 0, DRAW)
    time_out(round, Random(0))
    assert (round.hands[0], round.turn, round.phase, round.drawn) == (cards("r1 r2"), 1, "turn", None)


def test_a_time_out_while_choosing_a_colour_chooses_one():
    round, _ = deal_turning_up("W", 3)
    assert kinds(time_out(round, Random(0))) == ["timed_out", "named", "drew", "passed"]
    assert round.colour in COLOURS
    assert (counts(round), round.turn, round.phase) == ([8, 7, 7], 1, "turn")


def test_a_time_out_takes_a_penalty_without_challenging_or_stacking():
    round = table("r5", "W4 r1", "W4", "y1", stacking=True)
    do(round, 0, play("W4", "g"))
    time_out(round, Random(0))
    assert (counts(round), round.turn, round.catchable) == ([1, 5, 1], 2, None)


def test_a_time_out_is_not_taken_for_lacking_the_colour():
    round = table("r5", "r1", "g1")
    time_out(round, Random(0))
    assert (round.tells[0].lacks, round.tells[0].drew_on) == ((), None)


@pytest.mark.parametrize("change", [time_out, add_seat])
def test_a_finished_round_takes_no_time_out_or_newcomer(change):
    round = table("r5", "r1", "g1")
    do(round, 0, "r1")
    with pytest.raises(IllegalMove, match="over"):
        change(round, Random(0))


def test_a_newcomer_gets_seven_and_leaves_a_pending_penalty_where_it_was():
    round = table("r5", "g1", "W4 b1 b2")
    round.turn = 1
    do(round, 1, play("W4", "g"))
    add_seat(round, Random(0))
    assert (counts(round), round.turn, round.penalty) == ([1, 2, 7], 0, 4)
    assert all_cards(round) == sorted(DECK)


def test_a_full_table_or_an_empty_pile_refuses_a_newcomer():
    full, _ = deal_turning_up("r5", 10)
    short = table("r5", "r1", "g1")
    exhaust_pile(short, into=1, leave=6)
    for round, reason in ((full, "full"), (short, "too few cards")):
        before = restored(round)
        with pytest.raises(IllegalMove, match=reason):
            add_seat(round, Random(0))
        assert round == before


@pytest.mark.parametrize(("turn", "leaver", "direction"), list(product(range(4), range(4), [1, -1])))
def test_after_a_leaver_the_right_player_is_to_move_and_no_card_is_lost(turn, leaver, direction):
    round = table("r5", "b1", "b2", "b3", "b4")
    round.turn, round.direction = turn, direction
    expected = round.hands[(turn + direction) % 4 if turn == leaver else turn]
    assert sentence(remove_seat(round, leaver, Random(0))[0], CLASSIC, NAMES.__getitem__).startswith(
        f"{NAMES[leaver]} left"
    )
    assert round.hands[round.turn] == expected
    assert all_cards(round) == sorted(DECK)


@pytest.mark.parametrize(("first", "leaver"), list(product(range(4), repeat=2)))
def test_a_leaver_does_not_change_who_starts_the_next_round(first, leaver):
    round = table("r5", "b1", "b2", "b3", "b4")
    round.first = first
    due = next(round.hands[seat % 4] for seat in range(first + 1, first + 3) if seat % 4 != leaver)
    remove_seat(round, leaver, Random(0))
    assert round.hands[(round.first + 1) % 3] == due


def test_leaving_after_drawing_gives_the_next_player_a_whole_turn():
    round = table("r5", "b1", "r2 r3 r4", "b3", draws="r1")
    do(round, 0, DRAW)
    remove_seat(round, 0, Random(0))
    assert legal_moves(round, 0) == [play("r2"), play("r3"), play("r4"), DRAW]


def test_leaving_while_choosing_a_colour_passes_the_choice_on():
    round, _ = deal_turning_up("W", 3, first=2)
    remove_seat(round, 2, Random(0))
    assert (round.turn, round.phase) == (0, "colour")


def bluffed_by_seat_two(**rules):
    round = table("r5", "b1", "b2", "W4 r1 r2", "b4", "b5", **rules)
    round.turn = 2
    do(round, 2, play("W4", "g"))
    return round


@pytest.mark.parametrize("leaver", [0, 1, 4])
def test_a_challenge_hits_the_right_player_after_a_bystander_leaves(leaver):
    round = bluffed_by_seat_two()
    remove_seat(round, leaver, Random(0))
    reveal, _ = do(round, round.turn, CHALLENGE)
    assert round.hands[reveal.to] == cards("b4")
    assert len(round.hands[reveal.who]) == 6
    assert set(cards("r1 r2")) <= set(round.hands[reveal.who])


@pytest.mark.parametrize(("leaver", "next_hand"), [(2, "b4"), (3, "b5")])
def test_a_draw_four_lapses_when_either_side_leaves(leaver, next_hand):
    round = bluffed_by_seat_two()
    assert kinds(remove_seat(round, leaver, Random(0))) == ["left", "lapsed"]
    assert (round.hands[round.turn], round.phase, round.penalty) == (cards(next_hand), "turn", 0)
    assert CHALLENGE not in legal_moves(round, round.turn)


@pytest.mark.parametrize(("leaver", "penalty"), [(0, 4), (1, 4), (2, 0), (3, 4)])
def test_a_stack_stands_unless_its_victim_leaves(leaver, penalty):
    round = table("r5", "r+ b1 b2", "g+ b3 b4", "y1", "y2", stacking=True)
    do(round, 0, "r+")
    do(round, 1, "g+")
    remove_seat(round, leaver, Random(0))
    assert (round.penalty, round.hands[round.turn]) == (penalty, cards("y1" if penalty else "y2"))


@pytest.mark.parametrize(("leaver", "catchable"), [(0, 0), (1, None), (2, 1)])
def test_the_right_player_stays_catchable(leaver, catchable):
    round = table("r5", "b1", "r1 g1", "b3", "b4")
    round.turn = 1
    do(round, 1, "r1")
    remove_seat(round, leaver, Random(0))
    assert round.catchable == catchable
    assert (CATCH in legal_moves(round, 2)) == (catchable is not None)


@pytest.mark.parametrize(("leaver", "winner"), [(0, 0), (1, None), (2, 1)])
def test_leaving_a_finished_round_keeps_its_result(leaver, winner):
    round = table("r5", "b1", "r1", "b3")
    round.turn = 1
    do(round, 1, "r1")
    remove_seat(round, leaver, Random(0))
    assert (round.phase, round.winner, round.points) == ("over", winner, 4)


@pytest.mark.parametrize(("hands", "seat"), [(["b1", "b2"], 0), (["b1", "b2", "b3"], 3), (["b1", "b2", "b3"], -1)])
def test_an_impossible_removal_changes_nothing(hands, seat):
    round = table("r5", *hands)
    with pytest.raises(IllegalMove):
        remove_seat(round, seat, Random(0))
    assert round == table("r5", *hands)
