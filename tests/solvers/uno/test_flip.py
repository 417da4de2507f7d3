from collections import Counter
from random import Random

import pytest

from solvers.uno.cards import DARK, PINK, RED, TEAL
from solvers.uno.decks import FLIP
from solvers.uno.odds import Odds
from solvers.uno.rules import time_out
from solvers.uno.seats import deal
from solvers.uno.setup import Rules
from solvers.uno.state import CHALLENGE, DRAW, Move
from solvers.uno.view import view_of
from tests.solvers.uno.tables import counts, do, kinds, laid_out, names, playing, refused, set_backs


def test_the_cards_and_their_points():
    for cards, actions in zip(
        FLIP.cards,
        [
            {("Draw One", 10): 8, ("Skip", 20): 8, ("Wild Draw Two", 50): 4},
            {("Draw Five", 20): 8, ("Skip Everyone", 30): 8, ("Wild Draw Colour", 60): 4},
        ],
        strict=True,
    ):
        shared = {(str(n), n): 8 for n in range(1, 10)} | {("Reverse", 20): 8, ("Flip", 20): 8, ("Wild", 40): 4}
        assert Counter((FLIP.symbol_of[card].name, FLIP.faces[card].points) for card in cards) == shared | actions


def test_a_round_starts_on_a_light_number_with_faces_paired_afresh():
    rounds = [deal(3, Rules(deck_name="flip"), Random(seed))[0] for seed in range(20)]
    assert all(round.top in FLIP.numbers.intersection(FLIP.cards[0]) for round in rounds)
    assert len({round.backs.pile[round.pile.index(0)] for round in rounds if 0 in round.pile}) > 8


def about_to_flip(bottom_back, hand="Red Flip, Blue 1", backs="Orange 2, Pink 9", **rules):
    round = laid_out("flip", "Green 2, Red 2", hand, "Red 3, Wild", "Blue 5", **rules)
    set_backs(round, f"{bottom_back}, Orange 1", backs, "Teal 4, Pink 4", "Purple Draw Five")
    return round


def test_a_flip_turns_everything_over_and_the_new_top_card_has_no_effect():
    round = about_to_flip("Teal Draw Five")
    pile = round.backs.pile[::-1]
    assert kinds(do(round, 0, playing(round, "Red Flip"))) == ["played", "flipped"]
    assert [names(round, hand) for hand in round.hands] == ["Pink 9", "Pink 4, Teal 4", "Purple Draw Five"]
    assert names(round, round.discards) == "Orange 2, Orange 1, Teal Draw Five"
    assert (round.pile, round.colour, round.colours, round.turn, round.phase) == (pile, TEAL, DARK, 1, "turn")
    assert names(round, round.backs.hands[1]) == "Wild, Red 3"


def test_whoever_flips_up_a_wild_names_its_colour_and_the_next_player_goes_on():
    round = about_to_flip("Wild Draw Colour")
    do(round, 0, playing(round, "Red Flip"))
    assert "name the colour" in refused(round, 0, Move("colour", colour=RED))
    do(round, 0, Move("colour", colour=PINK))
    assert (round.turn, round.phase, round.colour, counts(round)) == (1, "turn", PINK, [1, 2, 1])


def test_a_flipper_who_runs_out_of_time_gets_a_colour_and_draws_nothing():
    round = about_to_flip("Wild")
    do(round, 0, playing(round, "Red Flip"))
    assert kinds(time_out(round, Random(0))) == ["timed_out", "named"]
    assert (round.turn, counts(round)) == (1, [1, 2, 1])


def test_a_round_that_ends_on_a_flip_is_scored_on_the_other_side():
    round = about_to_flip("Wild", hand="Red Flip", backs="Orange 2")
    do(round, 0, playing(round, "Red Flip"))
    assert (round.winner, round.points) == (0, 4 + 4 + 20)


def test_everyone_sees_the_backs_of_the_others_and_of_the_pile_and_knows_them_after_a_flip():
    round = about_to_flip("Teal 1")
    view = view_of(round, 0)
    assert [names(round, backs) for backs in view.backs] == ["", "Pink 4, Teal 4", "Purple Draw Five"]
    assert view.pile_back == round.backs.pile[-1]
    do(round, 0, playing(round, "Red Flip"))
    assert Odds(view_of(round, 0)).expected(1, FLIP.colour_bits[PINK]) == 1


def test_skip_everyone_plays_again():
    round = laid_out("flip", "Pink 1", "Pink Skip Everyone, Teal 1, Teal 2", "Pink 2", "Pink 3", side=1)
    assert kinds(do(round, 0, playing(round, "Pink Skip Everyone"))) == ["played", "skipped_everyone"]
    assert round.turn == 0


@pytest.mark.parametrize(
    ("held", "reply", "cards", "turn"),
    [("Teal 1", DRAW, [1, 4, 1], 2), ("Teal 1", CHALLENGE, [1, 6, 1], 2), ("Pink 5", CHALLENGE, [4, 1, 1], 1)],
)
def test_wild_draw_colour_draws_past_wilds_until_the_colour_comes(held, reply, cards, turn):
    draws = "Wild, Orange 3, Teal 7"
    round = laid_out("flip", "Pink 1", f"Wild Draw Colour, {held}", "Pink 2", "Pink 3", draws=draws, side=1)
    do(round, 0, playing(round, "Wild Draw Colour", TEAL))
    do(round, 1, reply)
    assert (counts(round), round.turn, round.colour) == (cards, turn, TEAL)


def test_wild_draw_colour_cannot_be_stacked_on():
    hands = "Wild Draw Colour, Teal 1", "Wild Draw Colour, Teal Draw Five"
    round = laid_out("flip", "Pink 1", *hands, side=1, mixed_stacking=True)
    do(round, 0, playing(round, "Wild Draw Colour", TEAL))
    assert refused(round, 1, playing(round, "Teal Draw Five")).endswith("Draw until a teal card comes, or challenge.")


def test_a_wrong_challenge_of_wild_draw_two_costs_four():
    round = laid_out("flip", "Red 1", "Wild Draw Two, Blue 1", "Red 2")
    do(round, 0, playing(round, "Wild Draw Two", RED))
    do(round, 1, CHALLENGE)
    assert counts(round) == [1, 5]
