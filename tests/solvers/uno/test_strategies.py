from collections import Counter
from random import Random

import pytest

from solvers.uno.state import CHALLENGE, DRAW, PASS
from solvers.uno.strategies import STRATEGIES, choose, jump_in
from solvers.uno.terms import THEMES
from solvers.uno.view import view_of
from solvers.uno.weights import WEIGHTS
from tests.solvers.uno.tables import cards, do, exhaust_pile, play, table

THINKERS = ["safe", "counting", "sharp"]
FIVE = "y1 y2 y3 y4 y6"


def choice(name, round, seed=0):
    return choose(name, view_of(round, round.turn), Random(seed))


def after_rival_drew_on_green(hand):
    """Two players; the top card is then Green 5."""
    round = table("g5", hand, FIVE, draws="b9")
    round.turn = 1
    do(round, 1, DRAW)
    return round


def test_random_is_uniform_over_its_honest_cards():
    round = table("r5", "r1 r1 g5 W4 b2", "y1")
    chosen = Counter(choice("random", round, seed) for seed in range(900))
    assert set(chosen) == {play("r1"), play("g5")}
    assert 550 < chosen[play("r1")] < 650


def test_random_names_any_colour():
    assert {choice("random", table("r5", "W b1", "y1"), seed).colour for seed in range(40)} == {0, 1, 2, 3}


@pytest.mark.parametrize("name", STRATEGIES)
def test_nobody_bluffs_with_a_drawn_draw_four(name):
    round = table("r5", "r1 b1", "y1", draws="W4", force_play=True)
    do(round, 0, DRAW)
    assert choice(name, round) == PASS


@pytest.mark.parametrize("name", ["safe", "counting"])
@pytest.mark.parametrize(
    ("top", "hand", "move"),
    [("r+", "g+ W4 W g1", play("g+")), ("rS", "gS W4 W g1", play("W4", "g")), ("r5", "r9 rS W", play("rS"))],
)
def test_the_attack_on_one_card(name, top, hand, move):
    assert choice(name, table(top, hand, "y1", FIVE.replace("y", "b"))) == move


@pytest.mark.parametrize(
    ("top", "hand", "move"),
    [
        ("r5", "r2 r8 g5 rS W", play("r8")),
        ("r5", "rS r+ W b1 b2 b3", play("W", "b")),
        ("r5", "rR r+ b1", play("rR")),
        ("r+", "g+ W4 b1", play("g+")),
    ],
)
def test_safe_sheds_in_its_order(top, hand, move):
    assert choice("safe", table(top, hand, FIVE)) == move


def test_counting_prefers_a_lacked_colour_and_names_it():
    assert choice("counting", after_rival_drew_on_green("r5 g1 r2")) == play("g1")
    assert choice("counting", after_rival_drew_on_green("W r1 r2")) == play("W", "g")


def test_counting_otherwise_plays_the_number_seen_most():
    round = table("r5", "r1 r3 r9", FIVE)
    round.discards[:0] = cards("g3 b3 b9")
    assert choice("counting", round) == play("r3")


def test_sharp_steers_to_what_the_next_player_lacks():
    assert choice("sharp", after_rival_drew_on_green("r5 g1 r2 g2")).card in cards("g1 g2")


def test_sharp_keeps_a_wild_while_it_has_another_card():
    assert choice("sharp", table("r5", "W r1 g2 b3 b4 y8", FIVE)) == play("r1")


def test_sharp_sees_how_to_play_out_its_hand_against_one_rival():
    round = table("r5", "rS rR gR W4 b1", FIVE)
    while round.phase != "over":
        move = DRAW if round.phase == "penalty" else choice("sharp", round)
        assert round.turn == 0 or round.phase == "penalty"
        do(round, round.turn, move)
    assert round.winner == 0


def test_sharp_attacks_a_short_hand_and_does_not_reverse_towards_one():
    assert choice("sharp", table("r5", "r1 r+ g2 b3", "b1", FIVE, FIVE)) == play("r+")
    assert choice("sharp", table("r5", "r1 rR g2 b3", FIVE, FIVE, "b1")) == play("r1")


def test_sharp_does_not_wait_on_an_empty_pile():
    round = table("r5", "W b1 b2 b3 b4 g1 g2 g3", "y1")
    exhaust_pile(round, into=1)
    assert choice("sharp", round).kind == "play"


def test_every_weight_belongs_to_one_theme():
    assert sorted(["goes_out", *(term for terms in THEMES.values() for term in terms)]) == sorted(WEIGHTS["classic/2"])


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_seven_takes_the_shortest_hand(name):
    round = table("r5", "r7 b1 b2 b3 b4 b6", FIVE, "g1 g2", FIVE, seven_zero=True)
    assert choice(name, round) == play("r7", target=2)


@pytest.mark.parametrize("name", THINKERS)
@pytest.mark.parametrize("swapper", ["r7", "r0"])
def test_hands_are_moved_only_to_gain(name, swapper):
    assert choice(name, table("r5", f"{swapper} r1", FIVE, seven_zero=True)) == play("r1")
    assert choice(name, table("r5", f"{swapper} r9 {FIVE}", "g1", seven_zero=True)).card == cards(swapper)[0]


@pytest.mark.parametrize("name", STRATEGIES)
def test_everyone_stacks_rather_than_draws(name):
    round = table("r5", "r+ b1 b2", "g+ y1 y2", stacking=True)
    do(round, 0, "r+")
    assert choice(name, round) == play("g+")


@pytest.mark.parametrize("name", STRATEGIES)
@pytest.mark.parametrize(
    ("kept", "bluffed_before", "suspect"),
    [("b1 b2", False, False), (FIVE, False, False), (FIVE, True, True), (f"{FIVE} {FIVE} b1 b2 b3", False, True)],
)
def test_a_challenge_needs_a_big_hand_or_a_known_bluffer(name, kept, bluffed_before, suspect):
    round = table("r5", f"W4 {kept}", "g1 g2")
    round.bluffed[0] = bluffed_before
    do(round, 0, play("W4", "b"))
    assert choice(name, round) == (CHALLENGE if suspect and name != "random" else DRAW)


@pytest.mark.parametrize("name", THINKERS)
def test_nobody_challenges_a_player_who_just_drew_on_the_colour(name):
    round = table("r5", f"{FIVE} {FIVE} b1 b2 b3", "g1 g2", draws="W4")
    do(round, 0, DRAW)
    do(round, 0, play("W4", "b"))
    assert choice(name, round) == DRAW


@pytest.mark.parametrize("name", STRATEGIES)
def test_jumping_in(name):
    def jump(top, seat, **rules):
        return jump_in(name, view_of(table(top, FIVE, FIVE, f"{top} g1", **rules), seat), Random(0))

    assert jump("r5", 2, jump_in=True) == play("r5")
    assert jump("r5", 2) is jump("r5", 1, jump_in=True) is jump("r5", 0, jump_in=True) is None
    assert (jump("r7", 2, jump_in=True, seven_zero=True) is None) == (name != "random")


def test_choosing_needs_a_known_strategy_and_the_turn():
    round = table("r5", "r1", "r2")
    with pytest.raises(ValueError, match="sharp, safe, counting or random"):
        choice("clever", round)
    with pytest.raises(ValueError, match="own turn"):
        choose("safe", view_of(round, 1), Random(0))
