"""The playground's channels, the threads that games open in them, and its group chat."""

import time
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from bot.chat import NoThread, Place
from bot.playground.people import CHANNELS, GROUP_CHATS, SERVER
from bot.storage.memos import Memos
from solvers.wording import Text

MOST_THREADS = 20
# A thread's id starts with its channel's, so that one found in the database after a restart knows where it belongs.
_IDS_A_CHANNEL = 10**13
_FULL = Text("The playground holds {most} threads. Restart it to clear those that have ended.", most=MOST_THREADS)
_NOBODY, _TOPIC = 0, "playground threads"


class Channels:
    def __init__(self, memos: Memos) -> None:
        self._memos = memos
        self._threads: dict[int, str] = {}

    def __contains__(self, channel: int) -> bool:
        return channel in CHANNELS or channel in GROUP_CHATS or channel in self._threads

    def place(self, channel: int, locale: str | None) -> Place:
        if channel in GROUP_CHATS:
            return replace(Place.chat(channel), locale=locale)
        return Place(SERVER, channel, channel // _IDS_A_CHANNEL or None, locale)

    async def open_thread(self, channel: int, name: str) -> int:
        if channel in GROUP_CHATS:
            raise NoThread(Text("Threads cannot be opened here."))
        if len(self._threads) >= MOST_THREADS:
            raise NoThread(_FULL)
        thread = next(id for id in count(channel * _IDS_A_CHANNEL + time.time_ns() // 10**6) if id not in self)
        self._add(thread, name)
        await self._memos.save(_NOBODY, _TOPIC, self._threads)
        return thread

    async def reopen(self, channels: Iterable[int]) -> None:
        """After a restart, the threads that still have a game come back."""
        names = await self._memos.load(_NOBODY, _TOPIC, dict[int, str]) or {}
        for thread in sorted({channel for channel in channels if channel not in self}):
            self._add(thread, names.get(thread, "UNO"))

    def _add(self, thread: int, name: str) -> None:
        """No two threads share a name."""
        names = (name if number == 1 else f"{name} ({number})" for number in count(1))
        self._threads[thread] = next(each for each in names if each not in self._threads.values())

    def listing(self) -> list[dict[str, object]]:
        """Each channel is followed by its threads."""
        entries = []
        for channel, name in CHANNELS.items():
            entries.append((channel, name, "channel"))
            entries += [(id, title, "thread") for id, title in self._threads.items() if id // _IDS_A_CHANNEL == channel]
        entries += [(id, name, "chat") for id, name in GROUP_CHATS.items()]
        return [{"id": id, "name": name, "kind": kind} for id, name, kind in entries]
