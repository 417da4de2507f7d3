"""Random players, timeouts, joins and leaves under random house rules, through the whole App."""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.commands.uno import session as session_module
from bot.commands.uno.hand import panel
from bot.commands.uno.public import table_message
from solvers.uno.sentences import HOUSE_RULES
from solvers.uno.strategies import STRATEGIES
from solvers.uno.table import Table
from tests.bot.room import ADMIN, ANA, BUDI, CITRA, DITA, Room, buttons
from tests.solvers.uno.classic import DECK
from tests.solvers.uno.tables import legal_moves

PEOPLE = (ANA, BUDI, CITRA, DITA)
people = st.sampled_from(PEOPLE)


class TableMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.run, self.checked = self.runner.run, set()
        self.room = self.run(Room(Path(self.folder.name, "bot.db")).open())
        self.run(self.room.sql("PRAGMA synchronous = OFF"))

    def teardown(self):
        self.run(self.room.app.close())
        self.runner.close()
        self.folder.cleanup()

    @initialize(
        rules=st.sets(st.sampled_from(list(HOUSE_RULES))),
        seated=st.integers(1, 3),
        computers=st.integers(1, 4),
        strategy=st.sampled_from(tuple(STRATEGIES)),
        seed=st.integers(0, 10**6),
    )
    def start(self, rules, seated, computers, strategy, seed):
        session_module.SystemRandom().seed(seed)  # conftest puts a seedable one in its place
        self.rng = Random(seed)
        options = {"rules": sorted(rules), "computers": computers, "strategy": strategy, "target": 300}
        self.open_table = lambda: self.run(self.room.start_uno(*PEOPLE[:seated], **options))
        self.open_table()

    def press_any(self, person, message):
        if labels := list(buttons(message)):
            return self.run(self.room.press(person, message, self.rng.choice(labels)))
        return message

    @rule(times=st.integers(1, 8))
    def whoever_is_to_move_plays(self, times):
        for _ in range(times):
            session = self.run(self.room.session())
            if (player := session.table.person_to_move) is not None:
                person = next(p for p in PEOPLE if p.id == session.game.players[player].member)
                self.press_any(person, self.press_any(person, self.run(self.room.say(person, "uno hand"))))

    @rule(person=people)
    def presses_a_public_button(self, person):
        self.press_any(person, self.room.public())

    @rule(person=people)
    def presses_any_old_button(self, person):
        self.press_any(person, self.rng.choice(self.room.sent))

    @rule(person=people, kicked=st.booleans())
    def goes(self, person, kicked):
        self.run(self.room.say(ADMIN, "uno kick", member=person) if kicked else self.room.say(person, "uno leave"))

    @rule(person=people, command=st.sampled_from(["uno pause", "uno resume"]))
    def pauses_or_resumes(self, person, command):
        self.run(self.room.say(person, command))

    @rule(seconds=st.sampled_from([1, 5, 90]), times=st.integers(1, 4))
    def time_passes(self, seconds, times):
        for _ in range(times):
            self.run(self.room.wait(seconds))

    @invariant()
    def the_table_is_sound(self):
        if not self.room.public():
            return
        if self.run(self.room.table()).outcome:
            self.open_table()
        session = self.run(self.room.session())
        table, round = session.table, session.table.round
        assert (
            msgspec.json.encode(msgspec.json.decode(session.game.snapshot, type=Table)).decode()
            == session.game.snapshot
        )
        assert (session.game.deadline is None) == table.is_put_away and table.people
        assert not any("Something went wrong" in message.text for message in self.room.sent[-30:])
        if not round:
            return
        assert Counter(round.pile + round.discards + sum(round.hands, [])) == Counter(DECK)  # noqa: RUF017
        assert len(round.hands) == len(table.chairs) and legal_moves(round, round.turn)
        assert table.person_to_move is not None or table.is_paused or round.catchable is not None
        player = self.rng.choice(table.people).player
        if (seen := (session.game.snapshot, player)) not in self.checked:
            self.checked.add(seen)
            self.check_secrecy(session, player)

    def check_secrecy(self, session, player):
        """Whatever the others hold, the table and this player's panel look the same."""
        round, own = session.table.round, session.table.seat_of(player)
        shown = self.look(panel(session, player)), self.look(table_message(session))
        self.redeal(round, [seat for seat in range(len(round.hands)) if seat != own])
        assert self.look(panel(session, player)) == shown[0]
        self.redeal(round, range(len(round.hands)))
        assert self.look(table_message(session)) == shown[1]

    def redeal(self, round, seats):
        hidden = round.pile + [card for seat in seats for card in round.hands[seat]]
        self.rng.shuffle(hidden)
        for seat in seats:
            round.hands[seat] = sorted(hidden.pop() for _ in round.hands[seat])
        round.pile = hidden
        if round.drawn is not None and round.turn in seats:
            round.drawn = round.hands[round.turn][0]

    def look(self, message):
        return message.text, message.rows, self.run(message.picture())


TestTable = TableMachine.TestCase
TestTable.settings = settings(
    max_examples=15,
    stateful_step_count=30,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],  # shrinking a whole game takes minutes
    suppress_health_check=list(HealthCheck),
)
