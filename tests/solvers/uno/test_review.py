from random import Random

import msgspec

from solvers.uno import review
from solvers.uno.levels import LEVELS, STRATEGY_OF, forgets_to_call
from solvers.uno.rules import apply
from solvers.uno.seats import deal
from solvers.uno.setup import Rules
from solvers.uno.state import CHALLENGE, DRAW
from solvers.uno.strategies import STRATEGIES, choose
from solvers.uno.view import view_of
from tests.solvers.uno.tables import NAMES, do, play, table, with_hidden_cards_changed


def noted(round, move, seat=0):
    notes = review.Notes()
    review.note(notes, round, seat, move, range(len(round.hands)))
    return notes


def words(round, move, seat=0):
    [lesson] = review.lessons(noted(round, move, seat), NAMES.__getitem__)
    return lesson.words


def notes_on_a_round_by(strategy, deck_name, seed=3):
    rng, notes = Random(seed), review.Notes()
    round, _ = deal(3, Rules(deck_name=deck_name), rng)
    while round.phase != "over":
        move = choose("safe" if round.turn else strategy, view_of(round, round.turn), rng)
        if not round.turn:
            review.note(notes, round, 0, move, range(3))
        apply(round, round.turn, move, rng)
    return notes


def test_a_lesson_gives_both_moves_and_the_reason():
    round = table("r5", "r1 W b2 b3 g4", "y1 y2 y3 y4 y5 y6")
    assert words(round, play("W", "b")) == (
        "You played Wild and chose blue. Hard's choice: Play Red 1. It saves your Wild for when you need it more."
    )
    assert words(round, DRAW).endswith("Playing sheds a card, and there is little to gain by waiting.")


def test_a_bluff_and_a_rash_challenge_are_lessons_however_they_turned_out():
    round = table("r5", "r1 W4 b2", "y1 y2")
    assert words(round, play("W4", "b")).endswith("Your Wild Draw Four would be a bluff, since you hold red.")
    do(round, 0, play("W4", "b"))
    assert "too little sign that Ana bluffed" in words(round, CHALLENGE, seat=1)


def test_nothing_that_is_kept_depends_on_hidden_cards():
    round = table("r5", "r1 W b2 b3 g4", "y1 y2 y3 y4 y5 y6")
    assert noted(round, DRAW) == noted(with_hidden_cards_changed(round, 0, Random(0)), DRAW)


def test_a_forced_move_is_not_judged():
    assert review.verdict(noted(table("r5", "b1", "b2"), DRAW)).startswith("You had no real choice")


def test_playing_as_hard_would_is_said():
    notes = notes_on_a_round_by("sharp", "flip")
    assert (review.verdict(notes), notes.slips) == ("You played every turn as Hard would have.", [])


def test_only_three_turns_are_kept_in_little_room_and_told_in_order():
    stored = msgspec.json.encode(notes_on_a_round_by("random", "no-mercy"))
    notes = msgspec.json.decode(stored, type=review.Notes)
    turns = [lesson.turn for lesson in review.lessons(notes, NAMES.__getitem__)]
    assert notes.differences > len(turns) == 3 and turns == sorted(turns)
    assert len(stored) < 3000


def test_a_turn_with_no_plain_reason_is_shown_only_for_want_of_another():
    rounds = [notes_on_a_round_by("random", "flip", seed) for seed in range(20)]
    assert any(not slip.has_reason for notes in rounds for slip in notes.slips)
    for notes in rounds:
        said = [lesson.words for lesson in review.lessons(notes, NAMES.__getitem__)]
        assert bool(said) == bool(notes.differences)
        assert len(said) == 1 or not any("small things" in words or "close call" in words for words in said)


def test_only_easy_forgives_and_forgets():
    rng = Random(0)
    forgotten = {name: sum(forgets_to_call(name, rng) for _ in range(100)) for name in STRATEGIES}
    assert 15 < forgotten.pop(STRATEGY_OF["easy"]) < 45 and not any(forgotten.values())
    assert [name for name, level in LEVELS.items() if not level.catches] == ["random"]
