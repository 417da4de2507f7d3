"""The order of the messages that share a key, and the backlog of those that can wait."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.chat import Key, Later, Message, Placing
from bot.discord_chat.delivery.tokens import steady_time
from bot.discord_chat.responder import Responder

_MOST_A_TICK, _LEAST_A_TICK = 10, 2
# Past any of these, the backlog would slow the messages that someone is waiting for.
_BUSY_CPU_SHARE, _BUSY_LATENESS, _BUSY_UPLOAD_SECONDS = 0.4, 0.05, 1.0
_LONGEST_WAIT = 30


class Age(NamedTuple):
    """Of two messages with one key, the newer has the higher revision or, failing that, was made later."""

    revision: int
    serial: int


class Held(NamedTuple):
    later: Later
    age: Age


class Queued(NamedTuple):
    message: Message
    age: Age
    cause: Responder | None  # who made the change

    def merged(self, other: "Queued") -> "Queued":
        """The newer one's content, posted afresh if either asks for that."""
        older, newer = sorted((self, other), key=lambda update: update.age)
        if older.message.placing is Placing.REPOST and newer.message.placing is Placing.EDIT:
            newer = newer._replace(message=replace(newer.message, placing=Placing.REPOST), cause=older.cause)
        return newer


@dataclass
class Lane:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: Queued | None = None  # while there is one, a task is on its way to send it
    answers: dict[Responder, Age] = field(default_factory=dict)  # those that wait for their turn
    shown: Age | None = None  # the latest answer

    def has_overtaken(self, responder: Responder, age: Age) -> bool:
        if responder.replaces is None:
            return False
        return any(other.replaces == responder.replaces and newer > age for other, newer in self.answers.items())


class Backlog:
    """Updates that nobody is waiting for. Each tick lets a few through, or only the overdue ones if the bot is busy."""

    def __init__(self) -> None:
        self._updates: dict[Key, tuple[float, Held]] = {}  # the longest waiting first
        self._room = _MOST_A_TICK
        self._measured_at, self._cpu_seconds = time.monotonic(), time.process_time()

    def hold(self, held: Held) -> bool:
        """False if there is room for it now."""
        if self._room and not self._updates:
            self._room -= 1
            return False
        since, earlier = self._updates.get(held.later.key) or (steady_time(), held)
        self._updates[held.later.key] = since, held if held.age >= earlier.age else earlier
        return True

    def take(self, key: Key) -> Held | None:
        held = self._updates.pop(key, None)
        return held and held[1]

    def release(self, lateness: float, upload_seconds: float) -> Iterator[Held]:
        """Call it each tick, with how late that came."""
        is_busy = self._cpu_share() > _BUSY_CPU_SHARE or lateness > _BUSY_LATENESS
        self._room = 0 if is_busy or upload_seconds > _BUSY_UPLOAD_SECONDS else _MOST_A_TICK
        overdue_before = steady_time() - _LONGEST_WAIT
        for _ in range(min(max(self._room, _LEAST_A_TICK), len(self._updates))):
            key, (since, held) = next(iter(self._updates.items()))
            if not self._room and since > overdue_before:
                return
            del self._updates[key]
            self._room = max(0, self._room - 1)
            yield held

    def _cpu_share(self) -> float:
        before, spent_before = self._measured_at, self._cpu_seconds
        self._measured_at, self._cpu_seconds = time.monotonic(), time.process_time()
        return (self._cpu_seconds - spent_before) / max(self._measured_at - before, 0.001)
