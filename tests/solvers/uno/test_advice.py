import re
from typing import get_args

import pytest

from solvers.uno.advice import advise
from solvers.uno.decks import CLASSIC
from solvers.uno.sentences import HOUSE_RULES, house_rule_names, reveal_sentence, sentence
from solvers.uno.setup import Rules
from solvers.uno.state import CHALLENGE, DRAW, Event, EventKind, IllegalMove
from solvers.uno.view import view_of
from tests.solvers.uno.tables import NAMES, card, deal_turning_up, do, play, table

FIVE = "y1 y2 y3 y4 y6"


def advice(round, seat=0):
    given = advise(view_of(round, seat), NAMES)
    return f"{given.action} {given.reason}"


def test_the_reason_names_the_draw_that_gave_a_colour_away():
    round = table("g5", "r5 g1 r2 g2", FIVE, draws="b9")
    round.turn = 1
    do(round, 1, DRAW)
    assert re.match(r"Play Green \d\. Dita drew on green last turn\.", advice(round))


@pytest.mark.parametrize(
    ("round", "words"),
    [
        (table("r5", "b1 b2", FIVE), "Draw. None of your cards can be played."),
        (table("r5", "r1 b2", FIVE), "Call UNO, then play Red 1. It is the only card that you can play."),
        (table("r5", "r1 b2", FIVE, auto_uno=True), "Play Red 1. It is the only card"),
        (table("r5", "r1", FIVE), "Play Red 1. It is your last card, so it wins the round."),
        (table("r5", "r1 W4 b1", FIVE), "without bluffing"),
        (table("r5", "W r1 g2 b3 b4 y8", FIVE), "Play Red 1. It saves your Wild"),
        (table("r5", "rS rR r1", FIVE), "whole hand from here before Dita gets another turn"),
        (table("r5", "r1 r+ g2 b3", "b1", FIVE, FIVE), "Play Red Draw Two. Dita has only 1 card"),
        (
            table("r5", "r1 rR g2 b3", FIVE, FIVE, "b1"),
            "Eko has only 1 card. Your Red Reverse would give them the turn.",
        ),
        (table("r5", f"r7 r9 {FIVE}", "g1", seven_zero=True), "You give away 6 cards and get 1 from Dita."),
        (
            table("r5", "r1 r+ g2 b3", "b1", FIVE, FIVE, stacking=True),
            "Dita will have to draw, unless a card is stacked",
        ),
        (table("r5", "r1 rS g2 b3", "b1", FIVE, FIVE, jump_in=True), "It costs Dita a turn, unless someone jumps in."),
    ],
)
def test_the_reason_fits_the_position(round, words):
    assert words in advice(round)


def test_advice_on_a_penalty():
    round = table("r5", "W4 b1 b2", "W4 g1 g2", "g3", stacking=True)
    do(round, 0, play("W4", "b"))
    assert "Stacking saves you 4 cards, and Budi will face 8." in advice(round, 1)
    round = table("r5", f"W4 {FIVE}", "g1 g2")
    do(round, 0, play("W4", "b"))
    assert advice(round, 1).startswith("Draw the 4 cards. There is too little sign that Ana bluffed")
    round.bluffed[0] = True
    assert advice(round, 1).startswith("Challenge. Ana has bluffed before")


def test_advice_on_a_first_wild():
    assert re.match(r"Choose (red|yellow|green|blue)\. \w", advice(deal_turning_up("W", 3)[0]))


def test_advice_out_of_turn():
    round = table("r5", "r1 b1", FIVE, "r1 g1 g2", FIVE, jump_in=True)
    do(round, 0, "r1")
    assert advice(round, 0).startswith("Call UNO.")
    assert advice(round, 2).startswith("Jump in with Red 1.")
    with pytest.raises(IllegalMove, match="your turn"):
        advice(round, 3)


@pytest.mark.parametrize("kind", get_args(EventKind))
@pytest.mark.parametrize("count", [0, 1, 4])
def test_every_event_has_one_short_sentence(kind, count):
    words = sentence(Event(kind, 0, card("r7"), 2, count, 1), CLASSIC, NAMES.__getitem__)
    assert len(words) < 90
    assert not re.search(r"[*_`]|[.!] ", words)


def test_a_challenge_in_words():
    round = table("r5", "W4 r1 r1 b2", "g1")
    [played] = do(round, 0, play("W4", "g"))
    reveal, verdict = do(round, 1, CHALLENGE)
    assert sentence(played, CLASSIC, NAMES.__getitem__) == "Ana played Wild Draw Four and chose green."
    assert (
        sentence(verdict, CLASSIC, NAMES.__getitem__)
        == "Dita challenged and was right: Ana had bluffed, and drew 4 cards."
    )
    assert (
        reveal_sentence(reveal, CLASSIC, NAMES.__getitem__)
        == "Ana played the Wild Draw Four on red, holding Red 1 ×2 and Blue 2."
    )


def test_every_house_rule_is_named_and_fits_a_menu():
    assert set(HOUSE_RULES) == set(Rules().offered)
    assert all(len(description) < 100 for _, description in HOUSE_RULES.values())
    assert house_rule_names(Rules(stacking=True, auto_uno=True)) == ["Stacking", "Auto UNO"]
