"""Results of finished games, and the totals that stats and leaderboards read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from math import inf
from typing import NamedTuple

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
    deck: str = ""  # of UNO
    level: str = ""  # of UNO against computers only: easy, normal or hard


class Total(NamedTuple):
    member: int
    name: str
    kind: str
    variant: str  # on a puzzle's leaderboard, the variant of the best time
    played: int
    wins: int
    points: int
    best_seconds: int | None


def periods_of(day: date) -> dict[str, str]:
    """The stored names of the periods that hold this day. Weeks start on Monday."""
    return {"week": f"{day:%G-W%V}", "month": f"{day:%Y-%m}", "all": "all"}


def uno_kind(deck: str = "", level: str = "") -> str:
    """The kind of the totals that count only the rounds with this deck, or at this level, or both."""
    return " ".join(filter(None, ("uno", deck, level)))


def _narrower_kinds(deck: str, level: str) -> set[str]:
    return {uno_kind(deck), uno_kind(level=level), uno_kind(deck, level)} - {"uno"}


async def write_results(transaction: Transaction, results: Sequence[Result]) -> None:
    """A result that is already stored breaks the primary key, so none can count twice."""
    await transaction.run_many(
        """INSERT INTO results (server, game, member, kind, variant, finished, won, points, round, seconds, hints,
            daily, deck, level) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [[str(value) if isinstance(value, date) else value for value in vars(r).values()] for r in results],
    )
    await transaction.run_many(
        """INSERT INTO totals VALUES (?, ?, ?, ?, ?, 1, ?, ?, ?)
        ON CONFLICT (server, period, kind, member, variant) DO UPDATE SET
            played = played + 1, wins = wins + excluded.wins, points = points + excluded.points,
            best_seconds = coalesce(min(best_seconds, excluded.best_seconds), best_seconds, excluded.best_seconds)""",
        [
            (r.server, period, kind, r.member, variant, r.won, r.points, None if r.hints else r.seconds)
            for r in results
            for period in periods_of(r.finished).values()
            for kind in (r.kind, *_narrower_kinds(r.deck, r.level))
            for variant in ((r.variant, ALL_VARIANTS) if kind == r.kind else (r.variant,))
        ],
    )


def leaders_among(totals: Iterable[Total], most: int) -> list[Total]:
    """As `Records.leaders` gives them: one total a member, with the variant of their best time."""
    sums: dict[int, Total] = {}
    for total in sorted(totals, key=lambda total: total.best_seconds or inf):
        own = sums.get(total.member) or total._replace(played=0, wins=0, points=0)
        played, wins, points = own.played + total.played, own.wins + total.wins, own.points + total.points
        sums[total.member] = own._replace(played=played, wins=wins, points=points)
    return sorted(sums.values(), key=lambda total: (-total.wins, -total.points, total.played))[:most]


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def totals_of(self, server: int, member: int, period: str) -> list[Total]:
        sql = """SELECT member, '', kind, variant, played, wins, points, best_seconds
            FROM totals INDEXED BY totals_by_member WHERE member = ? AND server = ? AND period = ? AND variant != ?"""
        return list(map(Total._make, await self._database.run(sql, member, server, period, ALL_VARIANTS)))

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

    async def totals_on(self, server: int, day: date) -> list[Total]:
        """Each member's, by kind and variant, of which UNO may have several. A day needs no stored sums."""
        sql = """SELECT deck, level, member, name, kind, variant, count(*), sum(won), sum(points),
                min(iif(hints, NULL, seconds))
            FROM results INDEXED BY results_by_day CROSS JOIN members USING (server, member)
            WHERE server = ? AND finished = ? GROUP BY member, kind, variant, deck, level"""
        totals = []
        for deck, level, *row in await self._database.run(sql, server, str(day)):
            total = Total(*row)
            totals += [total, *(total._replace(kind=kind) for kind in _narrower_kinds(deck, level))]
        return totals
