from collections import Counter
from random import Random

import pytest

from solvers.uno.cards import BLUE, GREEN
from solvers.uno.decks import NO_MERCY
from solvers.uno.legal import playable_cards
from solvers.uno.odds import seen_cards
from solvers.uno.rules import time_out
from solvers.uno.seats import remove_seat
from solvers.uno.state import CHALLENGE, DRAW, PASS, Move
from solvers.uno.strategies import choose
from solvers.uno.view import view_of
from tests.solvers.uno.tables import counts, do, kinds, laid_out, load, names, playing, refused


def mercy(top, *hands, **more):
    return laid_out("no-mercy", top, *hands, **more)


def test_the_cards_and_their_points():
    [cards] = NO_MERCY.cards
    expected = {(str(n), n): 8 for n in range(10)}
    expected |= {(name, 20): 12 for name in ("Skip", "Reverse", "Draw Two", "Discard All")}
    expected |= {("Draw Four", 20): 8, ("Skip Everyone", 20): 8, ("Wild Draw Six", 50): 4, ("Wild Draw Ten", 50): 4}
    expected |= {("Wild Reverse Draw Four", 50): 8, ("Wild Colour Roulette", 50): 8}
    assert Counter((NO_MERCY.symbol_of[card].name, NO_MERCY.faces[card].points) for card in cards) == expected
    assert len(cards) == 168


def test_a_player_draws_until_a_card_fits_and_must_play_it():
    round = mercy("Red 1", "Blue 2", "Blue 3", draws="Green 2, Green 3, Red 9")
    do(round, 0, DRAW)
    assert (counts(round), refused(round, 0, PASS)) == ([4, 1], "You must play the Red 9 that you drew.")


def test_a_stack_takes_the_last_value_or_more_in_any_colour_and_no_challenge():
    last = "Red Draw Two, Green Draw Four, Wild Draw Six, Wild Colour Roulette"
    round = mercy("Red 1", "Red Draw Two, Red 2", "Blue Draw Four, Red 3", last)
    do(round, 0, playing(round, "Red Draw Two"))
    do(round, 1, playing(round, "Blue Draw Four"))
    assert names(round, playable_cards(round, 2)) == "Green Draw Four, Wild Draw Six"
    do(round, 2, playing(round, "Wild Draw Six", BLUE))
    assert refused(round, 0, CHALLENGE) == "There is no card to challenge."
    do(round, 0, DRAW)
    assert (counts(round), round.turn) == ([13, 1, 3], 1)


def test_discard_all_stays_on_top_of_cards_that_have_no_effect():
    round = mercy("Red 1", "Red Discard All, Red 7, Red Draw Four, Blue 1", "Blue 2", "Blue 3")
    assert kinds(do(round, 0, playing(round, "Red Discard All"))) == ["played", "discarded"]
    assert names(round, round.discards) == "Red 1, Red 7, Red Draw Four, Red Discard All"
    assert (counts(round), round.turn, round.phase, round.catchable) == ([1, 1, 1], 1, "turn", 0)


def test_discard_all_can_go_out():
    round = mercy("Red 1", "Red Discard All, Red Discard All, Red 0", "Blue 2")
    do(round, 0, playing(round, "Red Discard All"))
    assert (round.winner, round.points) == (0, 2)


@pytest.mark.parametrize(("others", "victim"), [(["Blue 2", "Blue 3"], 2), (["Blue 2"], 0)])
def test_wild_reverse_draw_four_hits_the_player_before_or_between_two_its_own(others, victim):
    round = mercy("Red 1", "Wild Reverse Draw Four, Red Draw Four, Red 2", *others)
    do(round, 0, playing(round, "Wild Reverse Draw Four", BLUE))
    assert (round.turn, round.penalty) == (victim, 4)
    if victim == 0:
        do(round, 0, playing(round, "Red Draw Four"))
        assert (round.turn, round.penalty) == (1, 8)


def test_a_last_wild_reverse_draw_four_between_two_just_wins():
    round = mercy("Red 1", "Wild Reverse Draw Four", "Blue 2")
    do(round, 0, playing(round, "Wild Reverse Draw Four", BLUE))
    assert (round.winner, counts(round)) == (0, [0, 1])


def test_the_victim_of_a_roulette_names_the_colour_and_draws_in_the_open():
    round = mercy("Red 1", "Wild Colour Roulette, Red 2", "Blue 2", "Blue 3", draws="Wild Draw Ten, Red 4, Green 4")
    refused(round, 0, playing(round, "Wild Colour Roulette", BLUE))
    do(round, 0, playing(round, "Wild Colour Roulette"))
    refused(round, 1, DRAW)
    *_, revealed = do(round, 1, Move("colour", colour=GREEN))
    assert names(round, revealed.cards) == "Wild Draw Ten, Red 4, Green 4"
    assert (round.turn, round.colour, tuple(seen_cards(view_of(round, 2), 1))) == (2, GREEN, revealed.cards)


def test_a_last_roulette_still_makes_the_next_player_draw():
    round = mercy("Red 1", "Wild Colour Roulette", "Blue 2", draws="Wild Draw Ten, Red 4, Yellow 4, Green 4, Blue 4")
    _, revealed, won = do(round, 0, playing(round, "Wild Colour Roulette"))
    assert round.deck.colour_of[revealed.cards[-1]] == revealed.colour == round.colour
    assert (won.who, won.count) == (0, 2 + 50 + 4 * (revealed.count - 1))


def test_a_roulette_does_not_pass_to_a_bystander_when_its_victim_leaves():
    round = mercy("Red 1", "Wild Colour Roulette, Red 2", "Blue 2", "Blue 3")
    do(round, 0, playing(round, "Wild Colour Roulette"))
    remove_seat(round, 1, Random(0))
    do(round, 1, Move("colour", colour=GREEN))
    assert (round.turn, counts(round)) == (1, [1, 1])


def one_put_out(*others, **more):
    round = mercy("Red 1", "Wild Draw Ten, Red 2, Red 3", "Blue 2", *others, **more)
    load(round, 1, 20)
    do(round, 0, playing(round, "Wild Draw Ten", BLUE))
    return round, do(round, 1, DRAW)


def test_25_cards_put_a_player_out_at_once_and_return_at_the_next_reshuffle():
    round, events = one_put_out("Red 4")
    assert [(event.kind, event.count) for event in events] == [("penalised", 5), ("put_out", 25)]
    assert (counts(round), round.turn, len(round.set_aside)) == ([2, 0, 1], 2, 25)
    round.discards[:0], round.pile = round.pile, []
    assert "reshuffled" in kinds(do(round, 2, DRAW))
    assert len(round.pile) + sum(counts(round)) == 167


def test_the_last_one_left_wins_250_for_each_player_put_out():
    round, events = one_put_out()
    assert (kinds(events)[-1], round.phase, round.winner, round.points) == ("outlasted", "over", 0, 250)


def test_going_out_scores_the_cards_held_and_those_put_out():
    round, _ = one_put_out("Blue 4")
    do(round, 2, playing(round, "Blue 4"))
    assert (round.winner, round.points) == (2, 2 + 3 + 250)


def test_someone_put_out_still_counts_after_leaving():
    round, _ = one_put_out("Blue 4")
    remove_seat(round, 1, Random(0))
    do(round, 1, playing(round, "Blue 4"))
    assert (round.winner, round.points) == (1, 2 + 3 + 250)


def test_the_last_rival_leaving_ends_the_round():
    round, _ = one_put_out("Blue 4")
    assert kinds(remove_seat(round, 0, Random(0))) == ["left", "outlasted"]
    assert (round.phase, round.winner) == ("over", 1)


@pytest.mark.parametrize("is_away", [False, True])
def test_the_25th_card_puts_a_player_out_even_if_it_fits(is_away):
    round = mercy("Red 1", "Blue 2", "Blue 3", draws="Red 9")
    load(round, 0, 24)
    time_out(round, Random(0)) if is_away else do(round, 0, DRAW)
    assert (round.put_out, round.winner) == ([0], 1)


def test_only_its_last_holder_remembers_a_hand_that_was_swapped_away():
    round = mercy("Red 1", "Red 7, Red 4, Blue 5", "Blue 2, Blue 3, Blue 4", "Blue 6")
    do(round, 0, playing(round, "Red 7", target=1))
    do(round, 1, playing(round, "Red 4"))
    assert [names(round, seen_cards(view_of(round, viewer), 1)) for viewer in (0, 2)] == ["Blue 5", ""]


def test_sharp_saves_its_best_answer():
    round = mercy("Red 1", "Red Draw Two, Red 2, Red 3, Red 5", "Blue Draw Two, Wild Draw Ten, Green 1, Green 2, Red 8")
    do(round, 0, playing(round, "Red Draw Two"))
    assert choose("sharp", view_of(round, 1), Random(0)) == playing(round, "Blue Draw Two")
