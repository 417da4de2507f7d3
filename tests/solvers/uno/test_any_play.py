"""Whatever people do, under whatever house rules, the round stays sound and keeps its secrets."""

from functools import partial
from random import Random

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from solvers.uno.advice import advise
from solvers.uno.decks import CLASSIC
from solvers.uno.rules import apply, time_out
from solvers.uno.seats import add_seat, deal, remove_seat
from solvers.uno.sentences import reveal_sentence, sentence
from solvers.uno.setup import Rules
from solvers.uno.state import DRAW, Event, IllegalMove, Move, PrivateReveal
from solvers.uno.strategies import STRATEGIES, choose, jump_in
from solvers.uno.view import view_of
from tests.solvers.uno.classic import COLOUR_OF, COLOURS, DECK, WILD
from tests.solvers.uno.tables import NAMES, all_cards, counts, legal_moves, restored, with_hidden_cards_changed

KINDS = ["play", "draw", "pass", "challenge", "colour", "uno", "catch"]


def rules_numbered(number):
    return Rules(*(bool(number >> bit & 1) for bit in range(9)))


def check_round(round):
    assert all_cards(round) == sorted(DECK)
    assert restored(round) == round
    assert [len(tell.could_be) for tell in round.tells] == counts(round)
    assert len(round.called) == len(round.bluffed) == len(round.hands)
    assert 0 <= round.first < len(round.hands)
    assert (round.phase == "penalty") == (round.penalty > 0)
    assert (round.phase == "drawn") == (round.drawn in round.hands[round.turn])
    assert round.catchable is None or len(round.hands[round.catchable]) == 1
    assert round.top >= WILD or round.colour == COLOUR_OF[round.top]
    if round.phase != "over":
        assert all(round.hands) or (round.rules.play_on and round.gone_out)
        assert round.hands[round.turn] and len(round.still_in) > 1
        assert round.colour in COLOURS or round.phase == "colour"
        assert any(move.kind not in ("uno", "catch") for move in legal_moves(round, round.turn))


def check_events(events, round, seat=None, move=None):
    """A public event names no card but one that is face up; the only private one goes to a challenger."""
    assert msgspec.json.decode(msgspec.json.encode(events), type=list[Event | PrivateReveal]) == events
    for event in events:
        if isinstance(event, PrivateReveal):
            assert (move.kind, event.to) == ("challenge", seat)
            assert reveal_sentence(event, CLASSIC, NAMES.__getitem__).endswith(".")
        else:
            assert event.card in (None, round.top) or event.kind == "high_card"
            assert sentence(event, CLASSIC, NAMES.__getitem__)[-1] in ".!"


def check_secrets(round, seat, rng):
    twin = with_hidden_cards_changed(round, seat, rng)
    assert view_of(twin, seat) == view_of(round, seat)
    assert legal_moves(twin, seat) == legal_moves(round, seat)


class Table(RuleBasedStateMachine):
    @initialize(seats=st.integers(2, 10), rules=st.integers(0, 511), seed=st.integers(0, 999), near_end=st.booleans())
    def start(self, seats, rules, seed, near_end):
        self.rng = Random(seed)
        self.round, events = deal(seats, rules_numbered(rules), self.rng)
        check_events(events, self.round)
        while near_end and min(counts(self.round)) > (0 if self.round.rules.play_on else 1):
            seat = self.round.turn
            apply(self.round, seat, choose("safe", view_of(self.round, seat), self.rng), self.rng)

    def attempt(self, change, *arguments):
        before = restored(self.round)
        try:
            events = change(self.round, *arguments, self.rng)
        except IllegalMove as error:
            assert self.round == before
            assert str(error)[-1] in ".!"
            return False
        check_events(events, self.round, *arguments)
        return True

    @rule(moves=st.integers(1, 12))
    def anyone_moves(self, moves):
        for _ in range(moves):
            legal = [(seat, move) for seat in range(len(self.round.hands)) for move in legal_moves(self.round, seat)]
            if legal:
                assert self.attempt(partial(apply, discreet=self.rng.random() < 0.5), *self.rng.choice(legal))

    @rule(
        seat=st.integers(-1, 10),
        move=st.builds(
            Move,
            st.sampled_from(KINDS),
            st.none() | st.integers(-1, 54),
            st.none() | st.integers(-1, 4),
            st.none() | st.integers(-1, 10),
        ),
    )
    def someone_tries_anything(self, seat, move):
        legal = move in legal_moves(self.round, seat)
        assert self.attempt(apply, seat, move) == legal

    @rule()
    def someone_times_out(self):
        seat, over = self.round.turn, self.round.phase == "over"
        assert self.attempt(time_out) != over
        assert over or self.round.turn != seat

    @rule()
    def someone_joins(self):
        self.attempt(add_seat)

    @rule(seat=st.integers(0, 9))
    def someone_leaves(self, seat):
        seats = len(self.round.hands)
        assert self.attempt(remove_seat, seat % seats) == (seats > 2)

    @rule()
    def the_bot_restarts(self):
        self.round = restored(self.round)

    @invariant()
    def is_sound_and_secret(self):
        check_round(self.round)
        check_secrets(self.round, self.rng.randrange(len(self.round.hands)), self.rng)


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=60, stateful_step_count=50, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize("batch", range(8))
def test_computers_finish_a_round_legally_under_every_combination_of_house_rules(batch):
    for number in range(batch, 512, 8):
        rng = Random(number)
        players = rng.choices(list(STRATEGIES), k=rng.choice([2, 2, 3, 4, 7, 10]))
        round, _ = deal(len(players), rules_numbered(number), rng)
        for _ in range(5000):
            seat = rng.randrange(len(players))
            move = jump_in(players[seat], view_of(round, seat), rng)
            if move is None:
                seat = round.turn
                move = choose(players[seat], view_of(round, seat), rng)
            assert "guilty" not in [getattr(event, "kind", None) for event in apply(round, seat, move, rng)]
            if round.phase == "over":
                break
        assert round.phase == "over" and round.gone_out == (len(players) - 1 if round.rules.play_on else 1)
        check_round(round)


@pytest.mark.parametrize("rules", [0, 0b1000, 0b100101, 255, 511])
def test_a_table_that_hoards_the_whole_deck_still_finishes(rules):
    rng = Random(rules)
    round, _ = deal(4, rules_numbered(rules), rng)
    while round.drawable:
        time_out(round, rng)
    check_events(apply(round, round.turn, DRAW, rng), round)
    for _ in range(5000):
        if round.phase != "over":
            apply(round, round.turn, choose("sharp", view_of(round, round.turn), rng), rng)
    assert round.phase == "over"
    check_round(round)


@pytest.mark.parametrize("seed", range(16))
def test_changing_hidden_cards_never_changes_a_choice_or_the_advice(seed):
    rng = Random(seed)
    round, _ = deal(2 + seed % 5, rules_numbered(rng.randrange(512) if seed % 2 else 0), rng)
    for turn in range(80):
        seat = round.turn
        view, twin = view_of(round, seat), view_of(with_hidden_cards_changed(round, seat, rng), seat)
        legal = legal_moves(round, seat)
        for name in STRATEGIES:
            move = choose(name, view, Random(turn))
            assert move in legal
            assert move == choose(name, twin, Random(turn))
        advice = advise(view, NAMES)
        assert advice == advise(twin, NAMES)
        assert advice.move == choose("sharp", view, rng)
        assert advice.reason.endswith(".")
        apply(round, seat, rng.choice([advice.move, rng.choice(legal)]), rng)
        if round.phase == "over":
            break
