from collections import Counter
from random import Random

import pytest

from solvers.uno.seats import deal
from solvers.uno.setup import Rules
from solvers.uno.state import CALL_UNO, CATCH, CHALLENGE, DRAW, PASS, Event, Move, PrivateReveal
from tests.solvers.uno.classic import BLUE, DECK, GREEN, NO_COLOUR, RED, WILD_DRAW_FOUR, card_name
from tests.solvers.uno.tables import (
    all_cards,
    card,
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


def test_the_deck():
    names = Counter(map(card_name, DECK))
    assert len(DECK) == 108
    assert (names["Red 0"], names["Blue 9"], names["Green Draw Two"], names["Yellow Skip"]) == (1, 2, 2, 2)
    assert (names["Wild"], names["Wild Draw Four"]) == (4, 4)


@pytest.mark.parametrize("seats", range(2, 11))
def test_everyone_is_dealt_seven(seats):
    round, _ = deal_turning_up("r5", seats, first=1)
    assert counts(round) == [7] * seats
    assert all_cards(round) == sorted(DECK)
    assert (round.top, round.colour, round.turn, round.phase) == (card("r5"), RED, 1, "turn")


@pytest.mark.parametrize(("seats", "first"), [(1, None), (11, None), (3, 3), (3, -1)])
def test_an_impossible_table_is_refused(seats, first):
    with pytest.raises(ValueError, match=r"players|seat"):
        deal(seats, Rules(), Random(0), first)


def test_the_highest_number_starts_other_cards_count_nothing_and_ties_draw_again():
    class Scripted(Random):
        draws = iter([cards("W r8 gS b8"), cards("y+ g1")])

        def sample(self, population, k):
            return next(self.draws)

    round, events = deal(4, Rules(), Scripted(0))
    assert events[0] == Event("high_card", 3, card("g1"))
    assert round.first == 3


@pytest.mark.parametrize(
    ("top", "seats", "turn", "direction", "first_hand"),
    [("rS", 4, 2, 1, 7), ("r+", 4, 2, 1, 9), ("rR", 4, 0, -1, 7), ("rR", 2, 0, -1, 7)],
)
def test_an_action_as_the_first_card(top, seats, turn, direction, first_hand):
    round, _ = deal_turning_up(top, seats, first=1)
    assert (round.turn, round.direction, len(round.hands[1]), round.phase) == (turn, direction, first_hand, "turn")


def test_the_first_player_names_the_colour_of_a_first_wild_and_then_plays():
    round, _ = deal_turning_up("W", 3, first=1)
    assert round.colour == NO_COLOUR
    assert legal_moves(round, 1) == [Move("colour", colour=colour) for colour in range(4)]
    assert "name the colour" in refused(round, 1, DRAW)
    refused(round, 0, Move("colour", colour=BLUE))
    do(round, 1, Move("colour", colour=BLUE))
    assert (round.colour, round.turn, round.phase) == (BLUE, 1, "turn")


def test_a_first_draw_four_is_put_back():
    round, _ = deal_turning_up("W4", 3)
    assert WILD_DRAW_FOUR not in round.discards
    assert all_cards(round) == sorted(DECK)


def test_a_card_matches_by_colour_number_or_symbol_or_is_wild():
    round = table("r5", "r1 r1 g5 g6 bS W", "y1")
    assert legal_moves(round, 0) == [play("r1"), play("g5"), *(play("W", colour) for colour in "rygb"), DRAW]
    assert legal_moves(table("rS", "bS bR", "y1"), 0) == [play("bS"), DRAW, CALL_UNO]


def test_after_a_wild_only_its_colour_counts():
    round = table("r5", "W r1 r2", "r3 g3 b3")
    do(round, 0, play("W", "g"))
    assert legal_moves(round, 1) == [play("g3"), DRAW]


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (0, play("g6"), "Green 6 does not match. Play a red card, another 5 or a wild, or draw."),
        (0, play("r9"), "You have no Red 9."),
        (0, play("W"), "Choose a colour for your Wild."),
        (0, Move("play", card("W"), 4), "Choose a colour for your Wild."),
        (0, play("r7", "g"), "That card does not let you choose the colour."),
        (0, play("r7", target=1), "That card does not swap hands."),
        (0, Move("play", -1), "There is no such card."),
        (0, Move("play"), "There is no such card."),
        (0, Move("dance"), "That is not an UNO move."),
        (0, PASS, "You can pass only after drawing. Play a card or draw."),
        (0, CHALLENGE, "There is no card to challenge."),
        (0, Move("colour", colour=0), "There is no colour to name now."),
        (0, CATCH, "There is nobody to catch."),
        (1, play("r5"), "It is not your turn."),
        (1, DRAW, "It is not your turn."),
        (2, DRAW, "You have no seat in this round."),
        (-1, play("r5"), "You have no seat in this round."),
    ],
)
def test_an_illegal_move_says_why(seat, move, reason):
    assert refused(table("r5", "r7 g6 W", "r5 y1"), seat, move) == reason


def test_drawing_is_always_allowed_and_then_only_the_drawn_card_may_be_played():
    round = table("r5", "r1 r2", "y1", draws="g5")
    do(round, 0, DRAW)
    assert legal_moves(round, 0) == [play("g5"), PASS]
    assert "only the drawn card" in refused(round, 0, "r1")
    assert "already drawn" in refused(round, 0, DRAW)
    do(round, 0, PASS)
    assert (counts(round), round.turn) == ([3, 1], 1)


def test_drawing_a_card_that_does_not_fit_ends_the_turn():
    round = table("r5", "r1", "y1", draws="g6")
    assert kinds(do(round, 0, DRAW)) == ["drew", "passed"]
    assert round.turn == 1


@pytest.mark.parametrize(
    ("played", "seats", "turn", "direction", "next_hand"),
    [
        ("r1", 4, 1, 1, 1),
        ("rS", 4, 2, 1, 1),
        ("rR", 4, 3, -1, 1),
        ("r+", 4, 2, 1, 3),
        ("rS", 2, 0, 1, 1),
        ("rR", 2, 0, 1, 1),
        ("r+", 2, 0, 1, 3),
        ("r7", 2, 1, 1, 1),
        ("r0", 2, 1, 1, 1),
    ],
)
def test_what_each_card_does(played, seats, turn, direction, next_hand):
    round = table("r5", f"{played} b1 b2", *["g+", "y2", "y3"][: seats - 1])
    do(round, 0, played)
    assert (round.turn, round.direction, len(round.hands[1]), round.phase) == (turn, direction, next_hand, "turn")


def test_a_draw_four_is_taken_and_cannot_be_stacked_on():
    round = table("r5", "W4 b1 b2", "W4 g1", "y2")
    do(round, 0, play("W4", "g"))
    assert legal_moves(round, 1) == [DRAW, CHALLENGE]
    assert refused(round, 1, play("W4", "g")) == "You are facing a Wild Draw Four. Draw 4 cards or challenge."
    refused(round, 2, CHALLENGE)
    do(round, 1, DRAW)
    assert (counts(round), round.turn, round.colour) == ([2, 6, 1], 2, GREEN)


def test_a_guilty_player_draws_four_and_the_challenger_plays_on():
    round = table("r5", "W4 r1 b2", "g1", "y2")
    do(round, 0, play("W4", "g"))
    assert do(round, 1, CHALLENGE) == [
        PrivateReveal(to=1, who=0, card=WILD_DRAW_FOUR, colour=RED, cards=tuple(cards("r1 b2"))),
        Event("guilty", 1, count=4, other=0),
    ]
    assert (counts(round), round.turn, round.colour, round.phase) == ([6, 1, 1], 1, GREEN, "turn")


@pytest.mark.parametrize("kept", ["g1 b2", "b5 b2", "W b2"])
def test_only_the_colour_that_was_in_force_makes_a_bluff(kept):
    round = table("r5", f"W4 {kept}", "g2", "y2")
    do(round, 0, play("W4", "g"))
    assert kinds(do(round, 1, CHALLENGE)) == ["reveal", "innocent"]
    assert (counts(round), round.turn, round.colour) == ([2, 7, 1], 2, GREEN)


def test_a_bluff_is_judged_by_the_colour_named_for_a_wild():
    round = table("W", "W4 b1 b2", "g1", colour="b")
    do(round, 0, play("W4", "g"))
    assert "guilty" in kinds(do(round, 1, CHALLENGE))


def test_a_challenge_judges_the_hand_as_it_was_played_from():
    round = table("r5", "W4 b2", "g1", "y2", draws="r1 r2")
    do(round, 0, play("W4", "g"))
    do(round, 2, CATCH)
    reveal, verdict = do(round, 1, CHALLENGE)
    assert (reveal.cards, verdict.kind) == ((card("b2"),), "innocent")


def test_the_winner_scores_the_other_hands():
    round = table("r5", "r1", "g0 g9 bS", "yR y+ W W4")
    assert do(round, 0, "r1")[-1] == Event("won", 0, count=169)
    assert (round.phase, round.winner, round.points) == ("over", 0, 169)
    assert refused(round, 1, DRAW) == "The round is over."
    assert not any(legal_moves(round, seat) for seat in range(3))


@pytest.mark.parametrize(("last", "points"), [(play("r+"), 1 + 2 + 3), (play("W4", "b"), 1 + 2 + 3 + 4 + 50)])
def test_a_last_draw_card_is_still_drawn_and_scored(last, points):
    round = table("r5", "r+" if last.colour is None else "W4", "g1", draws="g2 g3 g4 W")
    do(round, 0, last)
    assert (round.winner, round.points) == (0, points)


def test_an_empty_pile_is_made_again_from_all_discards_but_the_top():
    round = table("r5", "r1 r+ b1", "r2 g1", "y1")
    do(round, 0, "r1")
    exhaust_pile(round, into=2, leave=1)
    round.turn = 0
    assert kinds(do(round, 0, "r+")) == ["played", "reshuffled", "penalised"]
    assert (round.discards, len(round.pile), len(round.hands[1])) == ([card("r+")], 1, 4)
    assert all_cards(round) == sorted(DECK)


def test_with_nothing_to_draw_play_goes_on():
    round = table("r5", "b1", "W4 b2 b3", "y1")
    exhaust_pile(round, into=2)
    assert do(round, 0, DRAW) == [Event("drew", 0, count=0), Event("passed", 0)]
    do(round, 1, play("W4", "b"))
    assert do(round, 2, DRAW)[-1] == Event("penalised", 2, count=1)
    assert (round.turn, round.phase) == (0, "turn")


def test_a_player_who_does_not_call_is_caught_once_for_two_cards():
    round = table("r5", "r1 b1", "g1", "y1")
    do(round, 0, "r1")
    assert round.catchable == 0
    assert "yourself" in refused(round, 0, CATCH)
    assert do(round, 2, CATCH) == [Event("caught", 2, count=2, other=0)]
    assert (counts(round), round.turn) == ([3, 1, 1], 1)
    refused(round, 1, CATCH)
    refused(round, 0, CALL_UNO)


@pytest.mark.parametrize("moves", [(CALL_UNO, "r1"), ("r1", CALL_UNO)])
def test_uno_may_be_called_before_or_after_the_card(moves):
    round = table("r5", "r1 b1", "g1")
    for move in moves:
        do(round, 0, move)
    refused(round, 1, CATCH)
    assert "already" in refused(round, 0, CALL_UNO)


@pytest.mark.parametrize("move", ["g1", DRAW])
def test_the_chance_to_catch_ends_when_the_next_player_acts(move):
    round = table("r5", "r1 b1", "g1 g2 g3", "y1")
    do(round, 0, "r1")
    do(round, 1, move)
    refused(round, 2, CATCH)
    assert "no need" in refused(round, 0, CALL_UNO)


def test_the_victim_of_a_draw_two_can_still_catch():
    round = table("r5", "r+ b1", "g1", "y1")
    do(round, 0, "r+")
    do(round, 1, CATCH)
    assert counts(round) == [3, 3, 1]


@pytest.mark.parametrize(("seat", "hand"), [(0, "r1 r2 r3"), (0, "b1 b2"), (1, "r1 r2")])
def test_a_call_needs_the_next_to_last_card_to_be_ready_to_play(seat, hand):
    assert "next-to-last" in refused(table("r5", hand, hand), seat, CALL_UNO)


def test_an_early_call_lapses_on_drawing():
    round = table("r5", "r1 b1", "g1", draws="r2 y9 y8")
    for seat, move in [(0, CALL_UNO), (0, DRAW), (0, "r2"), (1, DRAW), (0, "r1")]:
        do(round, seat, move)
    assert round.catchable == 0


def test_uno_is_called_afresh_after_drawing_a_card_and_playing_it():
    round = table("r5", "r1 b2", "g3", draws="y9 r2")
    for seat, move in [(0, CALL_UNO), (0, "r1"), (1, DRAW), (0, DRAW)]:
        do(round, seat, move)
    assert CALL_UNO in legal_moves(round, 0)
    do(round, 0, "r2")
    assert round.catchable == 0
