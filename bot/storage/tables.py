"""Finding UNO tables other than the one that has a channel."""

from bot.chat import Place
from bot.storage.database import Database
from bot.storage.games import Game, Games

_OF_MEMBER = "JOIN players AS me ON me.game = games.id AND me.member = ? WHERE +server = ?"
_LATEST_FIRST = "ORDER BY games.touched DESC, id DESC"
_PUBLIC = "role IN ('table', 'paused')"


async def private_tables(games: Games, member: int, server: int) -> list[Game]:
    """Those that are open, the latest first."""
    return await games.matching(f"{_OF_MEMBER} AND role = 'solo' AND open {_LATEST_FIRST}", member, server)


async def paused_tables(games: Games, server: int) -> list[Game]:
    """The latest first."""
    return await games.matching(f"WHERE server = ? AND role = 'paused' AND open {_LATEST_FIRST}", server)


async def last_table_in(games: Games, place: Place) -> Game | None:
    """The one that has the channel, or else the last that did."""
    clause = f"WHERE server = ? AND channel = ? AND {_PUBLIC} ORDER BY open AND role = 'table' DESC, touched DESC"
    return await games.first_matching(clause, place.server, place.channel)


async def earlier_tables_of(games: Games, member: int, game: Game, since: float) -> list[Game]:
    """The last few others that they were at in this game's channel."""
    clause = f"{_OF_MEMBER} AND channel = ? AND {_PUBLIC} AND id != ? AND games.touched > ? {_LATEST_FIRST}"
    return await games.matching(f"{clause} LIMIT 5", member, game.place.server, game.place.channel, game.id, since)


async def count_tables(database: Database, server: int) -> int:
    """With those that have ended in the last few days."""
    count: int = (await database.run(f"SELECT count(*) FROM games WHERE server = ? AND {_PUBLIC}", server))[0][0]
    return count
