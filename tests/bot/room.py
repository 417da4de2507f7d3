"""A chat room over the App, with a clock that tests move. It checks Discord's limits on everything that it is sent."""

import re
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime

from bot.app import App
from bot.chat import Click, Command, Form, Later, Member, Menu, Place, Placing, Upload
from bot.commands.puzzles.sitting import Sitting
from bot.commands.uno.session import Session
from bot.workers import InlineWorkers
from solvers.puzzle import Budget
from solvers.uno.state import Round
from solvers.uno.tells import unknown
from tests.solvers.uno.classic import CARDS, COLOUR_OF, DECK, card_name

ANA, BUDI, CITRA, DITA = (Member(10**17 + n, name) for n, name in enumerate(("Ana", "Budi", "Citra", "Dita")))
ADMIN = Member(10**17 + 9, "Admin", moderates=True, manages_server=True)
HERE, NEXT_DOOR, ABROAD, DM = Place(1, 11), Place(1, 12), Place(2, 21), Place(0, 31)
MONDAY_NOON = datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp()
HOUR, DAY = 3600, 24 * 3600

_CARDS = {card_name(card): card for card in CARDS}


def cards(names):
    return sorted(_CARDS[name.strip()] for name in names.split(","))


def upload(data, size=None):
    async def read():
        assert size is None, "a file that is too large must not be downloaded"
        return data

    return Upload("puzzle.txt", size or len(data), read)


def buttons(message):
    return {b.label: b for row in message.rows if not isinstance(row, Menu) for b in row if not b.disabled}


def menu(message):
    return next(row for row in message.rows if isinstance(row, Menu))


def check_limits(message):
    assert len(message.text) <= 2000
    assert message.text or message.placing is Placing.REMOVE
    assert len(message.rows) <= 5
    ids = []
    for row in message.rows:
        if isinstance(row, Menu):
            assert 1 <= len({option.value for option in row.options}) == len(row.options) <= 25
            assert all(len(o.label) <= 100 and len(o.description or "") <= 100 for o in row.options)
            ids.append(row.id)
        else:
            assert 1 <= len(row) <= 5
            assert all(len(button.label) <= 80 for button in row)
            ids += [button.id for button in row]
    assert len(set(ids)) == len(ids)
    assert all(len(control) <= 100 for control in ids)
    assert {int(found) for found in re.findall(r"(?<!\\)<@(\d+)>", message.text)} == set(message.pings)


class Room:
    def __init__(self, path, time=MONDAY_NOON):
        self.path, self.time = path, time
        self.wall_error = 0  # how far the system's clock is out
        self.sent = []
        self.standing = {}  # by key

    async def open(self, workers=None):
        self.app = await App.open(
            self.path, lambda: self.time, workers or InlineWorkers(120), lambda: self.time + self.wall_error
        )
        self.services = self.app._services
        return self

    async def restart(self, downtime=0):
        await self.app.close()
        self.time += downtime
        await self.open()

    async def wait(self, seconds):
        self.time += seconds
        messages = await self._built(await self.app.tick())
        for message in messages:
            self._take(message)
        return messages

    async def say(self, member, name, place=HERE, /, **options):
        return await self.ask(Command(member, place, name, options))

    async def press(self, member, message, label):
        return await self.click(member, message, buttons(message)[label].id)

    async def tap(self, member, pad, *labels):
        """Presses buttons, or picks from menus, in turn. A key may be named by the first word of its label."""
        for label in labels:
            keys = {name: (button.id,) for name, button in buttons(pad).items()}
            keys |= {o.label: (row.id, o.value) for row in pad.rows if isinstance(row, Menu) for o in row.options}
            keys = {name.replace("\ufe0f", "").split()[0]: key for name, key in keys.items()} | keys
            pad = await self.click(member, pad, *keys[label])
        return pad

    async def choose(self, member, message, *values):
        return await self.click(member, message, menu(message).id, *values)

    async def click(self, member, message, control, *values):
        return await self.ask(Click(member, message.place, control, values, on_private=message.viewer is not None))

    async def submit(self, member, form, text, place=HERE):
        return await self.ask(Click(member, place, form.id, (text,)))

    async def ask(self, request):
        response = await self.app.handle(request)
        self.response = response = replace(response, updates=tuple(await self._built(response.updates)))
        if isinstance(response.answer, Form):
            assert len(response.answer.title) <= 45
            assert all(len(field.placeholder) <= 100 and len(field.label) <= 45 for field in response.answer.fields)
            return response.answer
        assert response.answer.viewer in (None, request.member.id)
        if response.in_place:
            assert request.on_private == (response.answer.viewer is not None)
        for message in (response.answer, *response.updates):
            self._take(message)
        return response.answer

    async def _built(self, updates):
        messages = [await self.app.ready(update) for update in updates]
        assert [(m.key, m.revision) for m in messages] == [(update.key, update.revision) for update in updates]
        self.could_wait = {m.viewer for m, update in zip(messages, updates, strict=True) if isinstance(update, Later)}
        return messages

    def _take(self, message):
        check_limits(message)
        self.sent.append(message)
        if message.placing is Placing.REMOVE:
            self.standing.pop(message.key, None)
        elif message.key:
            self.standing[message.key] = message

    def public(self, place=HERE, part="main"):
        """The newest game's message."""
        found = [m for key, m in sorted(self.standing.items()) if key.part == part and m.place.channel == place.channel]
        return found[-1] if found else None

    def panel(self, member, place=HERE):
        return self.public(place, f"panel {member.id}")

    async def sql(self, statement, *values):
        return await self.services.database.run(statement, *values)

    async def dump(self):
        return [await self.sql(f"SELECT * FROM {table}") for table in ("games", "players", "results", "totals")]

    async def session(self, place=HERE):
        return Session(self.services, await self.services.games.load(self.public(place).key.game))

    async def table(self, place=HERE):
        return (await self.session(place)).table

    @asynccontextmanager
    async def editing_table(self):
        session = await self.session()
        yield session.table
        await session.save()

    async def start_uno(self, *people, rules=(), **options):
        lobby = await self.say(people[0], "uno new", **options)
        for person in people[1:]:
            lobby = await self.press(person, lobby, "Join")
        if rules:
            lobby = await self.choose(people[0], lobby, *rules)
        return await self.press(people[0], lobby, "Start")

    async def rig(self, top, *hands, turn=0, next_draws=None):
        """Lays out a position with the rest of the deck in the pile."""
        async with self.editing_table() as table:
            held, (top,) = [cards(hand) for hand in hands], cards(top)
            on_top = [cards(name)[0] for name in reversed(next_draws.split(","))] if next_draws else []
            pile = list(DECK)
            for card in [top, *on_top, *(card for hand in held for card in hand)]:
                pile.remove(card)
            table.round = Round(
                rules=table.rules,
                hands=held,
                pile=pile + on_top,
                discards=[top],
                colour=COLOUR_OF[top],
                first=0,
                turn=turn,
                called=[False] * len(held),
                tells=[unknown(len(hand)) for hand in held],
                bluffed=[False] * len(held),
            )
            table.log = []

    async def play(self, member, *labels):
        """Opens the member's hand and presses these buttons in turn."""
        panel = await self.say(member, "uno hand")
        for label in labels:
            panel = await self.press(member, panel, label)
        return panel

    async def sitting(self, message):
        return Sitting(self.services, await self.services.games.load(message.key.game))

    async def moves_to_finish(self, message):
        sitting = await self.sitting(message)
        return [hint.move for hint in sitting.puzzle.walkthrough(sitting.state.board, Budget(120)) if hint.move]

    async def finish(self, member, board):
        return await self.say(member, "answer", board.place, move=", ".join(await self.moves_to_finish(board)))
