from collections import Counter
from itertools import product
from random import Random

import msgspec
import pytest

from solvers.uno.match import Command, advance
from solvers.uno.setup import Rules
from solvers.uno.state import CATCH, CHALLENGE, DRAW, PASS, Event, IllegalMove, PrivateReveal
from solvers.uno.table import Table
from tests.solvers.uno import tables
from tests.solvers.uno.classic import DECK
from tests.solvers.uno.tables import all_cards, card, kinds, legal_moves, play

HANDS = "r7 b1 b2", "y3 y4", "g1 g2"


class Match:
    def __init__(self, people, computers=0, *, target=None, rules=None, seed=0):
        self.now, self.rng = 1000.0, Random(seed)
        self.table = Table(rules=rules or Rules(), strategy="safe", target=target, turn_seconds=90, turn_pings=True)
        for player in range(people):
            self.do("join", player, player)
        for _ in range(computers):
            self.do("add_computer", 0)

    def do(self, *command):
        self.table, events = advance(self.table, Command(*command), self.now, self.rng)
        return events

    def rig(self, *hands, **options):
        if not self.table.round:
            self.do("deal", 0)
        self.table.round = tables.table("r5", *hands, **options)
        return self

    def wake(self):
        self.now = self.table.deadline
        return self.do("wake")

    @property
    def players(self):
        return [chair.player for chair in self.table.chairs]


def test_an_idle_lobby_closes_a_quarter_of_an_hour_after_its_last_use():
    match = Match(1)
    match.now += 600
    match.do("add_computer", 0)
    match.wake()
    assert (match.now, match.table.outcome, match.table.deadline) == (2500, "expired", None)
    with pytest.raises(IllegalMove, match="over"):
        match.do("join", 1, 1)


def test_others_may_run_the_table_once_the_host_has_kept_them_waiting():
    table = Match(2).table
    assert [table.may_run(player, 1119) for player in (0, 1, 2)] == [True, False, False]
    assert [table.may_run(player, 1120) for player in (0, 1, 2)] == [True, True, False]


def test_events_name_players_after_seats_have_shifted():
    match = Match(4).rig("b9", "W4 r9 b3", "y7 y2", "g1")
    assert match.do("leave", 0) == [Event("left", 0), Event("hosting", 1)]
    match.do("play", 1, play("W4", "g"))
    assert match.do("play", 2, CHALLENGE) == [
        PrivateReveal(2, 1, card("W4"), 0, (card("r9"), card("b3"))),
        Event("guilty", 2, count=4, other=1),
    ]
    assert kinds(match.table.log[-2:]) == ["played", "guilty"] and match.table.news == 1


def test_a_computer_takes_the_hand_of_one_of_two_and_the_score_stays_theirs():
    match = Match(2).rig(*HANDS[:2])
    match.table.chairs[1].score = 30
    assert match.do("leave", 1) == [Event("replaced", 1, other=-1)]
    assert match.players == [0, -1] and match.table.scores == {0: 0, -1: 0, 1: 30}
    with pytest.raises(IllegalMove, match="fresh hand"):
        match.do("join", 1, 1)
    with pytest.raises(IllegalMove, match="needs that computer"):
        match.do("kick", 0, -1)
    match.do("leave", 0)
    assert match.table.outcome == "deserted"


def test_a_draw_and_its_pass_are_two_moves_and_one_line():
    match = Match(2).rig(*HANDS[:2], draws="r8")
    assert kinds(match.do("play", 0, DRAW) + match.do("play", 0, PASS)) == ["drew", "passed"]
    assert match.table.log[-1] == Event("drew_and_passed", 0, count=1)
    assert match.table.news == 1


@pytest.mark.parametrize(("people", "teams"), [(2, False), (3, False), (4, False), (4, True)])
def test_play_goes_on_whoever_leaves_during_anyones_secret_draw(people, teams):
    for drawer, leaver in product(range(people), repeat=2):
        match = Match(people, rules=Rules(teams=teams, jump_in=True))
        match.rig(*("b1 b2 b3", "y3 y4 y6", "g1 g2 g3", "b7 b8 b9")[:people], draws="r8", teams=teams, jump_in=True)
        match.table.round.turn = drawer
        match.do("play", drawer, DRAW)
        match.do("leave", leaver)
        if drawer != leaver:
            assert match.do("play", drawer, PASS)[0] == Event("drew", drawer, count=1)
        assert match.table.person_to_move is not None
        assert not match.table.round.secret_draw


def test_three_timeouts_hand_over_the_seat_and_the_table():
    match = Match(2)
    for _ in range(3):
        events = match.rig(*HANDS[:2], draws="g8").wake()
    assert events[-2:] == [Event("away", 0), Event("hosting", 1)] and match.now == 1270
    with pytest.raises(IllegalMove, match="computer is playing"):
        match.do("play", 0, DRAW)
    assert match.do("come_back", 0) == [Event("back", 0)]


def test_a_forgotten_call_is_safe_for_three_seconds_and_people_have_seven_more_before_a_computer_catches():
    match = Match(2, 1).rig("r7 b1", *HANDS[1:])
    match.do("play", 0, play("r7"))
    match.now += 2.9
    with pytest.raises(IllegalMove, match="Too soon"):
        match.do("play", 1, CATCH)
    assert match.wake() == [Event("caught", -1, count=2, other=0)] and match.now == 1010


def test_scores_add_up_to_the_target():
    match = Match(2, target=60)
    for hand, score, outcome in ("W y4", 54, None), ("y6", 60, "finished"):
        match.rig("r7", hand).do("play", 0, play("r7"))
        assert (match.table.chairs[0].score, match.table.outcome) == (score, outcome)


def test_lines_stored_by_format_1_stay_in_the_log():
    match = Match(2).rig(*HANDS[:2])
    match.table.log = ["{1} drew a card."]
    match.do("play", 0, play("r7"))
    assert match.table.log == ["{1} drew a card.", Event("played", 0, card("r7"))]


def any_command(table, rng):
    by = rng.randrange(5)
    if table.person_to_move is not None and rng.random() < 0.8:
        return Command("play", table.person_to_move, rng.choice(legal_moves(table.round, table.round.turn)))
    others = [Command(action, by) for action in ("add_computer", "leave", "come_back", "deal", "resume")]
    seats = [Command("join", by, by), Command("kick", by, rng.choice(table.chairs).player)]
    return rng.choice([*others, *seats, Command("play", by, CATCH), Command("wake"), Command("wake")])


@pytest.mark.parametrize("seed", range(20))
def test_any_commands_keep_the_table_sound_and_depend_only_on_what_is_passed_in(seed):
    rng = Random(seed)
    rules = Rules(*(rng.random() < 0.4 for _ in Rules().offered))
    table, now = Match(3, 1, target=500, rules=rules).table, 1000.0
    table, _ = advance(table, Command("deal", 0), now, rng)
    for step in range(200):
        command, before = any_command(table, rng), msgspec.json.encode(table)
        now = max(now, table.deadline or now) if command.action == "wake" else now + 1
        try:
            after, events = advance(table, command, now, Random(step))
        except IllegalMove:
            after = table
        else:
            assert (after, events) == advance(table, command, now, Random(step))
        assert msgspec.json.encode(table) == before
        table = after
        if table.outcome:
            break
        present = [chair.player for chair in table.chairs if chair.is_present]
        assert table.people and (table.deadline is None) == table.is_put_away and (table.host in present or not present)
        assert max(Counter(chair.player for chair in table.chairs).values()) == 1
        if round := table.round:
            assert all_cards(round) == sorted(DECK) and len(round.hands) == len(table.chairs)
            assert table.person_to_move is not None or table.is_paused or round.catchable is not None
