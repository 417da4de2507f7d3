"""Each server's own word lists. Nothing says who saved one."""

import unicodedata
from typing import NamedTuple

from bot.storage.database import Database


class SavedTheme(NamedTuple):
    name: str
    words: str  # as the `words` option takes them


def key_of(name: str) -> str:
    """The same for a name in any letter case or spacing, and with or without what joins emoji."""
    visible = "".join(character for character in name if character.isprintable() or character.isspace())
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


class Themes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, server: int) -> list[str]:
        rows = await self._database.run("SELECT name FROM themes WHERE server = ? ORDER BY key", server)
        return [name for (name,) in rows]

    async def find(self, server: int, name: str) -> SavedTheme | None:
        rows = await self._database.run(
            "SELECT name, words FROM themes WHERE server = ? AND key = ?", server, key_of(name)
        )
        return SavedTheme(*rows[0]) if rows else None

    async def save(self, server: int, theme: SavedTheme) -> None:
        async with self._database.transaction() as transaction:
            await transaction.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", server)
            await transaction.run("REPLACE INTO themes VALUES (?, ?, ?, ?)", server, key_of(theme.name), *theme)

    async def delete(self, server: int, name: str) -> None:
        await self._database.run("DELETE FROM themes WHERE server = ? AND key = ?", server, key_of(name))
