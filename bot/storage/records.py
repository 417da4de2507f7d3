"""Results of finished games, and the totals that stats and leaderboards read."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bot.storage.database import Database, Transaction

ALL_VARIANTS = ""


@dataclass(frozen=True)
class Result:
    server: int
    game: int
    member: int
    kind: str
    variant: str  # for UNO "people" or "computers"; for a puzzle its grade and size
    finished: date  # in the server's time zone
    won: bool
    points: int
    round: int = 1
    seconds: int | None = None  # only for a puzzle solved alone
    hints: int = 0
    daily: str | None = None  # the day of the daily puzzle that this was


@dataclass(frozen=True)
class Total:
    member: int
    name: str
    kind: str
    variant: str  # on a puzzle's leaderboard, the variant of the best time
    played: int
    wins: int
    points: int
    best_seconds: int | None


@dataclass(frozen=True)
class DailyTime:
    name: str
    kind: str
    seconds: int
    hints: int


def periods_of(day: date) -> dict[str, str]:
    """The stored names of the periods that hold this day. Weeks start on Monday."""
    return {"week": f"{day:%G-W%V}", "month": f"{day:%Y-%m}", "all": "all"}


async def write_results(transaction: Transaction, results: Sequence[Result]) -> None:
    """A result that is already stored breaks the primary key, so none can count twice."""
    await transaction.run_many(
        """INSERT INTO results (server, game, member, kind, variant, finished, won, points, round, seconds, hints,
            daily) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [[str(value) if isinstance(value, date) else value for value in vars(r).values()] for r in results],
    )
    await transaction.run_many(
        """INSERT INTO totals VALUES (?, ?, ?, ?, ?, 1, ?, ?, ?)
        ON CONFLICT (server, period, kind, member, variant) DO UPDATE SET
            played = played + 1, wins = wins + excluded.wins, points = points + excluded.points,
            best_seconds = coalesce(min(best_seconds, excluded.best_seconds), best_seconds, excluded.best_seconds)""",
        [
            (r.server, period, r.kind, r.member, variant, r.won, r.points, None if r.hints else r.seconds)
            for r in results
            for period in periods_of(r.finished).values()
            for variant in (r.variant, ALL_VARIANTS)
        ],
    )


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def totals_of(self, server: int, member: int, period: str) -> list[Total]:
        sql = """SELECT member, '', kind, variant, played, wins, points, best_seconds
            FROM totals INDEXED BY totals_by_member WHERE member = ? AND server = ? AND period = ? AND variant != ?"""
        return [Total(*row) for row in await self._database.run(sql, member, server, period, ALL_VARIANTS)]

    async def leaders(
        self, server: int, period: str, kind: str, variant: str, most: int, member: int | None = None
    ) -> list[Total]:
        """By wins, then points. With `member`, nobody else."""
        sql = """SELECT member, name, kind, coalesce((
                SELECT variant FROM totals AS own WHERE own.server = ?1 AND own.period = ?2 AND own.kind = ?3
                    AND own.member = totals.member AND own.variant != ?4 AND own.best_seconds = totals.best_seconds
            ), variant), played, wins, points, best_seconds
            FROM totals INDEXED BY totals_by_rank CROSS JOIN members USING (server, member)
            WHERE server = ?1 AND period = ?2 AND kind = ?3 AND variant = ?4 AND (?5 IS NULL OR member = ?5)
            ORDER BY wins DESC, points DESC, played LIMIT ?6"""
        return [Total(*row) for row in await self._database.run(sql, server, period, kind, variant, member, most)]

    async def daily_best(self, server: int, day: str, kind: str, most: int) -> list[DailyTime]:
        """Fewest hints first, then quickest."""
        sql = """SELECT name, kind, seconds, hints FROM results INDEXED BY results_by_daily
            CROSS JOIN members USING (server, member)
            WHERE server = ? AND daily = ? AND kind = ? ORDER BY hints, seconds LIMIT ?"""
        return [DailyTime(*row) for row in await self._database.run(sql, server, day, kind, most)]

    async def daily_days(self, server: int, member: int) -> list[date]:
        """The days whose daily puzzle, of any kind, the member solved; oldest first."""
        sql = """SELECT DISTINCT daily FROM results INDEXED BY results_by_member
            WHERE member = ? AND server = ? AND daily IS NOT NULL ORDER BY daily"""
        return [date.fromisoformat(day) for (day,) in await self._database.run(sql, member, server)]
