"""The database that is kept for a format, and the buttons that its players were shown."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from bot.chat import Click, Place
from tests.bot.room import HOUR, MONDAY_NOON, Room


class Kept:
    def __init__(self, format):
        self._database = Path(__file__).with_name(f"format-{format}.sqlite")
        self.shown = json.loads(self._database.with_suffix(".json").read_text(encoding="utf-8"))

    @asynccontextmanager
    async def room_in(self, folder):
        """On a copy, so that the kept file never changes."""
        room = await Room(shutil.copy(self._database, folder / "bot.db"), MONDAY_NOON + HOUR).open()
        yield room
        await room.app.close()

    async def press(self, room, member, message, label, *values):
        shown = self.shown[message]
        place = Place(shown.get("server", 1), shown["channel"])
        click = Click(member, place, shown["controls"][label], values, shown["private"])
        return await room.ask(click)
