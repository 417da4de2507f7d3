import pytest

from solvers.uno import arena
from solvers.uno.arena import run_arena
from solvers.uno.rules import apply


def test_a_seed_repeats_and_progress_adds_up():
    reports = []
    result = run_arena("safe", "random", 3, 130, 5, reports.append)
    assert result == run_arena("safe", "random", 3, 130, 5) != run_arena("safe", "random", 3, 130, 6)
    assert sum(reports) == result.rounds == 130
    assert len(reports) > 1


def test_equals_win_their_share():
    result = run_arena("random", "random", 4, 1200, 1)
    assert abs(result.win_rate - 0.25) < 0.04
    assert result.margin == pytest.approx(0.0255, abs=0.002)
    assert 15 < result.points_per_round < 45


@pytest.mark.parametrize(("opponent", "floor"), [("random", 0.67), ("safe", 0.58), ("counting", 0.58)])
def test_sharp_is_strong(opponent, floor):
    assert run_arena("sharp", opponent, 2, 1200, 1).win_rate > floor


def test_every_move_is_legal_after_players_are_put_out(monkeypatch):
    def checked(round, seat, move, rng):
        assert move.target is None or (move.target != seat and round.hands[move.target])
        apply(round, seat, move, rng)

    monkeypatch.setattr(arena, "perform", checked)
    assert run_arena("safe", "random", 5, 20, 1, deck="no-mercy").rounds == 20


@pytest.mark.parametrize(("deck", "floor"), [("flip", 0.64), ("no-mercy", 0.62)])
def test_sharp_is_strong_with_the_other_decks(deck, floor):
    assert run_arena("sharp", "random", 2, 250, 1, deck=deck).win_rate > floor


def test_one_round_proves_little():
    assert run_arena("random", "random", 2, 1, 1).margin > 0.75


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("clever", "random", 2, 1), "no strategy called"),
        (("sharp", "", 2, 1), "no strategy called"),
        (("sharp", "random", 1, 1), "2 to 10"),
        (("sharp", "random", 11, 1), "2 to 10"),
        (("sharp", "random", 2, 0), "at least 1"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        run_arena(*arguments, seed=0)
