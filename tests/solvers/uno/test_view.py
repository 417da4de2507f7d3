from random import Random

import pytest

from solvers.uno.deck import bits_of
from solvers.uno.decks import CLASSIC
from solvers.uno.odds import Odds
from solvers.uno.seats import add_seat, remove_seat
from solvers.uno.state import DRAW, PASS
from solvers.uno.view import view_of
from tests.solvers.uno.classic import BLUE, GREEN, RED
from tests.solvers.uno.tables import cards, do, play, restored, table


def no_green(round, seat, viewer):
    return Odds(view_of(round, viewer)).holds_none(seat, CLASSIC.colour_bits[GREEN])


def seat_one_drew_on_green(**rules):
    round = table("g5", "g1 g+ g7 g0 b1", "y1 y2 y3 y4", "g2 g3 b2", draws="r1", **rules)
    round.turn = 1
    do(round, 1, DRAW)
    do(round, 2, "g2")
    return round


def test_a_draw_shows_a_lack_that_survives_a_snapshot_and_ends_with_a_penalty():
    round = restored(seat_one_drew_on_green())
    assert (round.tells[1].lacks, round.tells[1].drew_on, no_green(round, 1, 0)) == ((GREEN,), GREEN, 1)
    do(round, 0, "g+")
    assert round.tells[1].lacks == ()
    assert 0.5 < no_green(round, 1, 0) < 0.8  # only the two new cards can be green


@pytest.mark.parametrize(("move", "holder"), [(play("g7", target=1), 0), (play("g0"), 2)])
def test_what_is_known_follows_the_hand(move, holder):
    round = seat_one_drew_on_green(seven_zero=True)
    do(round, 0, move)
    assert no_green(round, holder, 1) == 1
    assert [tell.drew_on for tell in round.tells] == [None] * 3


def test_what_is_known_survives_joins_and_leaves():
    round = seat_one_drew_on_green()
    add_seat(round, Random(0))
    remove_seat(round, 0, Random(0))
    assert no_green(round, 0, 1) == 1
    assert no_green(round, 2, 1) < 0.3


def test_a_player_who_held_cards_back_is_no_longer_believed():
    round = table("g5", "g1 g2 g3", "b1", draws="r1 r2")
    for seat, move in [(0, DRAW), (1, DRAW), (0, "g1")]:
        do(round, seat, move)
    assert round.tells[0].lacks == ()
    assert no_green(round, 0, 1) < 0.6


def test_an_unchallenged_draw_four_suggests_none_of_the_colour():
    round = table("g5", "W4 b1 b2", "y1")
    do(round, 0, play("W4", "b"))
    assert view_of(round, 1).challengeable == (0, GREEN)
    assert no_green(round, 0, 1) < 1
    do(round, 1, DRAW)
    assert (no_green(round, 0, 1), round.tells[0].named) == (1, BLUE)


def test_others_cannot_tell_whether_a_kept_card_could_have_been_played():
    kept, unplayable = table("r5", "b1", "g1", draws="r1"), table("r5", "b1", "g1", draws="y1")
    events = do(kept, 0, DRAW)
    assert (view_of(kept, 1).phase, view_of(kept, 1).drawn, view_of(kept, 0).phase) == ("turn", None, "drawn")
    assert events + do(kept, 0, PASS) == do(unplayable, 0, DRAW)
    assert view_of(kept, 1) == view_of(unplayable, 1)


def test_odds_count_the_cards_that_are_not_in_sight():
    odds = Odds(view_of(table("r5", "r5 r1 W W", "g1 g2"), 0))
    assert odds.share(CLASSIC.colour_bits[RED]) == pytest.approx(22 / 103)
    assert odds.expected(1, bits_of(cards("W r5"))) == pytest.approx(2 * 2 / 103)


@pytest.mark.parametrize("seat", [-1, 2])
def test_there_is_no_view_from_a_seat_that_does_not_exist(seat):
    with pytest.raises(ValueError, match="no seat"):
        view_of(table("r5", "r1", "g1"), seat)
