"""The language of whoever started each public game."""

from cachetools import LRUCache

from bot.storage.database import Database

_MOST_RECENT = 4000


class GameLanguages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent: LRUCache[int, str] = LRUCache(_MOST_RECENT)  # saves busy games a query a move

    async def find(self, game: int) -> str | None:
        if game not in self._recent:
            for (name,) in await self._database.run("SELECT language FROM game_languages WHERE game = ?", game):
                self._recent[game] = name
        return self._recent.get(game)

    async def keep(self, game: int, name: str) -> None:
        """Unless the game has one already."""
        sql = "INSERT OR IGNORE INTO game_languages SELECT id, ? FROM games WHERE id = ?"
        await self._database.run(sql, name, game)
