"""What members have chosen for themselves, in every server."""

from typing import NamedTuple

from bot.storage.database import Database


class Preference(NamedTuple):
    pings: bool = True
    language: str | None = None
    pictures: bool = True  # without them, their own boards and hands are text


class Preferences:
    """Every private message asks for one and few members have any, so all are kept in memory."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._chosen: dict[int, Preference] = {}

    async def load(self) -> None:
        rows = await self._database.run("SELECT member, pings, language, pictures FROM preferences")
        self._chosen = {
            member: Preference(bool(pings), language, bool(pictures)) for member, pings, language, pictures in rows
        }

    def of(self, member: int) -> Preference:
        return self._chosen.get(member, Preference())

    async def save(self, member: int, preference: Preference) -> None:
        """The defaults are stored as no row at all."""
        if preference == Preference():
            await self._database.run("DELETE FROM preferences WHERE member = ?", member)
            self._chosen.pop(member, None)
        else:
            await self._database.run("REPLACE INTO preferences VALUES (?, ?, ?, ?)", member, *preference)
            self._chosen[member] = preference
