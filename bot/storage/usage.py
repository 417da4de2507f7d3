"""How much a server plays, counted from the results and open games that are stored anyway."""

from datetime import date
from typing import NamedTuple

from bot.storage.database import Database

ALL_KINDS = ""


class Usage(NamedTuple):
    games: int
    players: int
    dailies: int  # of those games


async def usage_since(database: Database, server: int, day: date, game_time: float) -> dict[str, Usage]:
    """By kind, the busiest first, and for ALL_KINDS. A match is one game, and so is each racer's board."""
    sql = """WITH seats AS (
            SELECT kind, game, member, daily IS NOT NULL AS is_daily FROM results INDEXED BY results_by_day
                WHERE server = ?1 AND finished >= ?2 AND kind != 'race'
            UNION ALL SELECT kind, game, member, role = 'daily' FROM games JOIN players ON game = id
                WHERE server = ?1 AND open AND role NOT IN ('race', 'results') AND games.touched >= ?3
        )
        SELECT iif(apart, kind, ?4) AS counted, count(DISTINCT game) AS played, count(DISTINCT member),
            count(DISTINCT iif(is_daily, game, NULL))
        FROM seats, (SELECT 0 AS apart UNION SELECT 1) GROUP BY counted ORDER BY played DESC, counted"""
    return {kind: Usage(*counts) for kind, *counts in await database.run(sql, server, str(day), game_time, ALL_KINDS)}
