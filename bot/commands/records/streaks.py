"""Runs of consecutive days on which a member solved a daily puzzle."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from solvers.wording import Text


class Streak(NamedTuple):
    current: int
    longest: int


def streak_of(days: Sequence[date], today: date) -> Streak:
    """`days` is in order. A streak lives on until a whole day has been missed."""
    if not days:
        return Streak(0, 0)
    run = longest = 1
    for earlier, later in pairwise(map(date.toordinal, days)):
        run = run + 1 if later == earlier + 1 else 1
        if run > longest:
            longest = run
    return Streak(run if (today - days[-1]).days <= 1 else 0, longest)


def streak_badge(days: int) -> Text:
    return Text.plural("🔥 {count}-day streak", "🔥 {count}-day streak", count=days)
