"""Each member's fair share of the workers."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.commands.core.controls import Refusal
from solvers.wording import Text

PER_MINUTE = 10
_MOST_WAITING = 10


class Allowance:
    def __init__(self) -> None:
        self._recent: dict[int, list[float]] = {}
        self._waiting: Counter[int] = Counter()

    def spend(self, member: int, now: float) -> None:
        """Counts one generation or solve."""
        self._recent = {who: times for who, times in self._recent.items() if times[-1] > now - 60}
        times = [time for time in self._recent.get(member, ()) if time > now - 60]
        if len(times) >= PER_MINUTE:
            wait = math.ceil(times[0] + 60 - now)
            raise Refusal(
                Text(
                    "The limit is {most} new puzzles and solves a minute. Try again in {wait} s.",
                    most=PER_MINUTE,
                    wait=wait,
                )
            )
        self._recent[member] = [*times, now]

    @contextmanager
    def waiting(self, member: int) -> Iterator[None]:
        if self._waiting[member] >= _MOST_WAITING:
            raise Refusal(
                Text("You have {most} requests waiting, which is the limit. Let them finish first.", most=_MOST_WAITING)
            )
        self._waiting[member] += 1
        try:
            yield
        finally:
            self._waiting -= Counter([member])
