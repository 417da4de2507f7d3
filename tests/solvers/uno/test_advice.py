import re
from random import Random
from typing import get_args

import pytest

from solvers.uno.advice import advise
from solvers.uno.cards import COLOUR_NAMES, COLOUR_OF, card_name
from solvers.uno.rules import apply, deal
from solvers.uno.sentences import HOUSE_RULES, house_rule_names, reveal_sentence, sentence
from solvers.uno.state import CHALLENGE, DRAW, Event, EventKind, HouseRules, IllegalMove
from solvers.uno.strategies import choose
from solvers.uno.view import view_of
from tests.solvers.uno.tables import NAMES, card, deal_turning_up, do, play, table

FIVE = "y1 y2 y3 y4 y6"


def advice(round, seat=0):
    return advise(view_of(round, seat), NAMES).text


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
        (table("r5", "r1 rR g2 b3", FIVE, FIVE, "b1"), "would give the turn to Eko, who has only 1 card"),
        (table("r5", f"r7 r9 {FIVE}", "g1", seven_zero=True), "You give away 6 cards and get 1 card from Dita."),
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


def test_what_the_advice_claims_is_true():
    """Checked against a diary of the events, which the advice never sees."""
    rng, claims = Random(0), 0
    for number in range(40):
        round, _ = deal(2 + number % 4, HouseRules(seven_zero=number % 3 == 0, stacking=number % 5 == 0), rng)
        last_drew_on = {}
        while round.phase != "over":
            seat, colour, view = round.turn, round.colour, view_of(round, round.turn)
            given = advise(view, NAMES)
            kept = list(view.hand)
            if given.move.card is not None:
                kept.remove(given.move.card)
            for name, lacked in re.findall(r"(\w+) drew on (\w+) last turn", given.reason):
                assert last_drew_on[name] == lacked
                claims += 1
            for name, count in re.findall(r"(\w+)(?:, who)? has (?:only )?(\d+) card", given.reason):
                assert len(round.hands[NAMES.index(name)]) == int(count)
            for count, held in re.findall(r"still hold (\d+) (\w+) card", given.reason):
                assert [COLOUR_OF[each] for each in kept].count(COLOUR_NAMES.index(held)) == int(count)
            for name in re.findall(r"(?:saves your|follow it with) ((?:[A-Z\d]\w* ?)+)", given.reason):
                assert name.strip() in map(card_name, kept)
            drew = round.phase == "turn"
            move = given.move if seat else choose("random", view, rng)
            if drew:
                last_drew_on[NAMES[seat]] = COLOUR_NAMES[colour] if move == DRAW else None
            apply(round, seat, move, rng)
    assert claims > 10


@pytest.mark.parametrize("kind", get_args(EventKind))
def test_every_event_has_one_short_sentence(kind):
    words = sentence(Event(kind, 0, card("r7"), 2, 4, 1), ["{0}", "Dita"])
    assert len(words) < 90
    assert not re.search(r"[*_`]|[.!] ", words)


def test_a_challenge_in_words():
    round = table("r5", "W4 r1 r1 b2", "g1")
    [played] = do(round, 0, play("W4", "g"))
    reveal, verdict = do(round, 1, CHALLENGE)
    assert sentence(played, NAMES) == "Ana played Wild Draw Four and chose green."
    assert sentence(verdict, NAMES) == "Dita challenged and was right: Ana had bluffed, and drew 4 cards."
    assert reveal_sentence(reveal, NAMES) == "Ana played the Wild Draw Four on red, holding Red 1 ×2 and Blue 2."


def test_every_house_rule_is_named_and_fits_a_menu():
    assert tuple(HOUSE_RULES) == HouseRules.__struct_fields__
    assert all(len(description) < 100 for _, description in HOUSE_RULES.values())
    assert house_rule_names(HouseRules(stacking=True, auto_uno=True)) == ["Stacking", "Auto UNO"]
