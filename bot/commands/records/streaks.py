"""Runs of days on which a member ranked in a daily puzzle."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bot.commands.core.context import Services
from bot.storage.daily_ranks import DailyRanks
from solvers.wording import Text

_DAY, _WEEK = timedelta(days=1), timedelta(days=7)


class Streak(NamedTuple):
    current: int = 0
    longest: int = 0
    forgiven: date | None = None  # the latest day that the current streak missed

    def reaching(self, day: date, last: date) -> "Streak":
        """On `day`, if the member last ranked on `last`. One missed day in any seven is forgiven."""
        missed = day - _DAY
        if missed <= last:
            return self
        if missed - _DAY == last and (not self.forgiven or missed - self.forgiven >= _WEEK):
            return self._replace(forgiven=missed)
        return Streak(0, self.longest)

    def is_on_notice(self, today: date) -> bool:
        """Whether missing tomorrow would end it."""
        return self.forgiven is not None and today + _DAY - self.forgiven < _WEEK


def streak_of(days: Sequence[date], today: date) -> Streak:
    """`days` is in order. A forgiven day keeps a streak alive, but does not add to it."""
    streak = Streak()
    for last, day in zip([*days[:1], *days], days, strict=False):
        run, longest, forgiven = streak.reaching(day, last)
        streak = Streak(run + 1, max(longest, run + 1), forgiven)
    return streak.reaching(today, days[-1]) if days else streak


async def members_streak(services: Services, server: int, member: int, today: date) -> Streak:
    return streak_of(await DailyRanks(services.database).days(server, member), today)


def streak_badge(days: int) -> Text:
    return Text.plural("🔥 {count}-day streak", "🔥 {count}-day streak", count=days)
