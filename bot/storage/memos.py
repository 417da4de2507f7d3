"""What the bot remembers of a member from one game to the next, such as their last choices or their lessons."""

from typing import TypeVar

import msgspec

from bot.storage.database import Database

T = TypeVar("T")


class Memos:
    """One small JSON value for each member and topic, the same in every server."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, member: int, topic: str, shape: type[T]) -> T | None:
        rows = await self._database.run("SELECT value FROM memos WHERE member = ? AND topic = ?", member, topic)
        return msgspec.json.decode(rows[0][0], type=shape) if rows else None

    async def save(self, member: int, topic: str, value: object) -> None:
        encoded = msgspec.json.encode(value).decode()
        await self._database.run("REPLACE INTO memos VALUES (?, ?, ?)", member, topic, encoded)
