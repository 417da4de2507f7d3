"""A draw needs no forced Pass, and still nobody learns whether a card that was kept would have fitted."""

from random import Random

import pytest

from solvers.uno.rules import apply, time_out
from solvers.uno.seats import add_seat, remove_seat
from solvers.uno.secrecy import as_seen_by
from solvers.uno.state import CATCH, DRAW, PASS
from solvers.uno.view import pile_back, view_of
from tests.solvers.uno.tables import cards, counts, do, kinds, laid_out, table


def after_drawing(card, **rules):
    round = table("r5", "b1 b2", "g1 r5", "g2", draws=card, **rules)
    round.catchable = 2
    before = round.copy()
    return before, round, apply(round, 0, DRAW, Random(0), secret=True)


def test_a_card_that_does_not_fit_ends_the_turn_at_once():
    _, round, events = after_drawing("y1")
    assert (kinds(events), round.turn, round.catchable) == (["drew", "passed"], 1, None)


def test_only_its_holder_knows_of_a_card_that_fits():
    before, round, events = after_drawing("r1")
    assert events == []
    assert as_seen_by(round, None) == as_seen_by(round, 1) == before
    assert view_of(round, 0).playable == tuple(cards("r1"))
    assert kinds(do(round, 0, "r1")) == ["drew", "played"]


@pytest.mark.parametrize("is_away", [False, True])
def test_keeping_a_card_that_fits_looks_like_drawing_one_that_does_not(is_away):
    (_, kept, _), (unlucky, _, _) = after_drawing("r1"), after_drawing("y1")
    if is_away:
        assert time_out(kept, Random(0)) == time_out(unlucky, Random(0))
    else:
        assert do(kept, 0, PASS) == apply(unlucky, 0, DRAW, Random(0), secret=True)
    assert view_of(kept, 1) == view_of(unlucky, 1)


def test_a_catch_meanwhile_works_and_gives_nothing_away():
    _, round, _ = after_drawing("r1")
    assert kinds(do(round, 1, CATCH)) == ["caught"]
    assert counts(as_seen_by(round, 1)) == [2, 2, 3]


def test_a_jump_in_meanwhile_leaves_the_drawn_card_in_its_hand():
    _, round, _ = after_drawing("r1", jump_in=True)
    assert kinds(do(round, 1, "r5")) == ["drew", "jumped_in"]
    assert (counts(as_seen_by(round, 1)), round.turn) == ([3, 1, 1], 2)


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_secret_draw_stays_with_its_holder_when_the_seats_close_up(leaver):
    round = table("r5", "b1 b2", "g1 g3", "g2 g4", draws="r1")
    round.turn = 2
    apply(round, 2, DRAW, Random(0), secret=True)
    remove_seat(round, leaver, Random(0))
    assert counts(as_seen_by(round, 0)) == [2, 2]
    assert [(event.kind, event.who) for event in do(round, 1, "r1")] == [("drew", 1), ("played", 1)]


@pytest.mark.parametrize(
    "meanwhile", [add_seat, lambda round, rng: remove_seat(round, 1, rng), lambda round, rng: do(round, 1, CATCH)]
)
@pytest.mark.parametrize("has_drawn", [False, True])
def test_the_piles_back_does_not_tell_of_a_secret_draw(meanwhile, has_drawn):
    round = laid_out("flip", "Red 5", "Blue 1, Blue 2", "Green 1, Green 3", "Green 2", draws="Red 1")
    round.catchable, round.backs.pile[-1] = 2, round.backs.pile[-20]
    on_show = pile_back(round)
    if has_drawn:
        apply(round, 0, DRAW, Random(0), secret=True)
    meanwhile(round, Random(0))
    assert pile_back(as_seen_by(round, None)) == on_show
