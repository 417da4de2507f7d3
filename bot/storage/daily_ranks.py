"""Who ranks where on each day's puzzles, and the points that those ranks earn in the longer tables.

Points are kept in `totals`, under the kind 'daily', for each day and for the periods that hold it.
"""

from datetime import date
from typing import NamedTuple

from bot.storage.database import Database, Transaction
from bot.storage.records import ALL_VARIANTS, periods_of

MOST_POINTS = 10


class DailyTime(NamedTuple):
    member: int
    name: str
    hints: int
    seconds: int


class DailyPoints(NamedTuple):
    member: int
    name: str
    points: int
    days: int


class OwnTimes(NamedTuple):
    average: float
    best: int | None  # without hints


async def credit_ranks(transaction: Transaction, server: int, day: date, kind: str) -> None:
    """Call it with each new result. A member's day is worth their best rank, however many kinds they solved.

    First place earns `MOST_POINTS` and last earns 1, as does someone who is alone. A solver who has been erased
    still counts in the field, as its last, so that nobody loses a point by it.
    """
    sql = "UPDATE dailies SET solvers = solvers + 1 WHERE server = ? AND day = ? AND kind = ?"
    await transaction.run(sql, server, str(day), kind)
    changes = await transaction.run(
        """SELECT member, totals.member IS NULL, earned - coalesce(points, 0) FROM (
            SELECT member, max(1 + (?3 - 1) * (field - rank) / max(field - 1, 1)) AS earned FROM (
                SELECT member, rank() OVER (PARTITION BY kind ORDER BY hints, seconds) AS rank,
                    max(count(*) OVER (PARTITION BY kind), coalesce(solvers, 0)) AS field
                FROM results INDEXED BY results_by_daily
                LEFT JOIN (SELECT kind, solvers FROM dailies WHERE server = ?1 AND day = ?2) USING (kind)
                WHERE server = ?1 AND daily = ?2
            ) GROUP BY member
        ) LEFT JOIN (SELECT member, points FROM totals WHERE server = ?1 AND period = ?2 AND kind = 'daily') AS totals
        USING (member) WHERE earned IS NOT points""",
        *(server, str(day), MOST_POINTS),
    )
    await transaction.run_many(
        """INSERT INTO totals VALUES (?, ?, 'daily', ?, ?, ?, 0, ?, NULL)
        ON CONFLICT (server, period, kind, member, variant) DO UPDATE SET
            played = played + excluded.played, points = points + excluded.points""",
        [
            (server, period, member, ALL_VARIANTS, is_new, gain)
            for period in (str(day), *periods_of(day).values())
            for member, is_new, gain in changes
        ],
    )


class DailyRanks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def times(self, server: int, day: date, kind: str) -> list[DailyTime]:
        """Fewest hints first, then quickest."""
        sql = """SELECT member, name, hints, seconds
            FROM results INDEXED BY results_by_daily CROSS JOIN members USING (server, member)
            WHERE server = ? AND daily = ? AND kind = ? ORDER BY hints, seconds"""
        return list(map(DailyTime._make, await self._database.run(sql, server, str(day), kind)))

    async def table(self, server: int, period: str) -> list[DailyPoints]:
        """Most points first."""
        sql = """SELECT member, name, points, played
            FROM totals INDEXED BY totals_by_rank CROSS JOIN members USING (server, member)
            WHERE server = ? AND period = ? AND kind = 'daily' AND variant = ?
            ORDER BY wins DESC, points DESC, played"""
        return list(map(DailyPoints._make, await self._database.run(sql, server, period, ALL_VARIANTS)))

    async def days(self, server: int, member: int) -> list[date]:
        """The days on which the member ranked, in any kind; oldest first."""
        # As one row, since fetching hundreds costs more than finding them.
        sql = """SELECT coalesce(group_concat(daily, ' '), '') FROM results INDEXED BY results_by_member
            WHERE member = ? AND server = ? AND daily IS NOT NULL"""
        [(days,)] = await self._database.run(sql, member, server)
        return list(map(date.fromisoformat, sorted(dict.fromkeys(days.split()))))

    async def times_before(
        self, game: int, server: int, member: int, kind: str, variant: str | None
    ) -> OwnTimes | None:
        """On the member's earlier dailies of a kind: those of one grade and size, or else all."""
        sql = """SELECT avg(seconds), min(iif(hints, NULL, seconds)) FROM results INDEXED BY results_by_member
            WHERE member = ? AND server = ? AND daily IS NOT NULL AND kind = ? AND game < ?
            AND variant = coalesce(?, variant)"""
        [(average, best)] = await self._database.run(sql, member, server, kind, game, variant)
        return None if average is None else OwnTimes(average, best)
