"""Work that must stay off the event loop: generating, solving, reading and drawing.

Nobody can tell how long a search will take, so each gets a short trial in a process kept for that, and most end there.
One that does not is started again among the long ones, where it holds up only its like.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, TypeVar

import pebble

from solvers.puzzle import BUDGET_SECONDS, Budget, GaveUp
from solvers.wording import Text

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Job = Callable[[], object]

log = logging.getLogger(__name__)

MAX_QUEUED = 16
READING_SECONDS = 15
MEMORY_GIGABYTES = 1
_LONG_SEARCHES = 2
_TRIAL_SECONDS, _OUR_TRIAL_SECONDS = 0.2, 3.0
# A trial ends when it next spends from its budget. One that does not do so within this time loses its process.
_TRIAL_GRACE_SECONDS = 1.5
_IDLE_SECONDS = 120
_STUCK_SECONDS = 3 * BUDGET_SECONDS
# Pebble times a job from its start, and a pool that breaks just as it is given one never starts it.
_UNANSWERED_SECONDS = 60

# Workers ignore a request to stop, so there is no use in waiting before they are killed.
pebble.CONSTS.term_timeout = 0


class Search(Protocol[T_co]):
    def __call__(self, *, budget: Budget) -> T_co: ...


class QueueFull(Exception):
    pass


class WorkerLost(Exception):
    """Two workers in a row died under the same job, or could not be started."""


class _Overran(GaveUp):
    """The job ignored its budget, and its process was killed."""


class _TrialOver(BaseException):
    """Not an Exception, so that no solver takes it for one of its own."""


class InlineWorkers:
    """Does everything on the spot. For tests, which want no processes."""

    def __init__(self, budget_seconds: float = BUDGET_SECONDS) -> None:
        self._budget_seconds = budget_seconds

    def warm_up(self, solvers: Job, boards: Job, cards: Job) -> None:
        """Starts any workers, each with a first job that loads what it will need."""

    async def search(self, work: Search[T], *, is_ours: bool = False, is_owed: bool = False) -> T:
        """The budget starts when the work does, not while it waits in the queue. The work may be run twice.

        Work that `is_owed` finishes a request that was already let in, so a full queue does not refuse it.
        """
        return _with_budget(work, self._budget_seconds)

    async def read_picture(self, work: Search[T]) -> T:
        return _with_budget(work, max(READING_SECONDS, self._budget_seconds))

    async def paint_board(self, work: Callable[[], T]) -> T:
        return work()

    async def close(self) -> None:
        """Stops any processes."""


class Workers(InlineWorkers):
    """Searches and boards, which members can make heavy, run in low-priority processes."""

    def __init__(self, budget_seconds: float = BUDGET_SECONDS) -> None:
        super().__init__(budget_seconds)
        self._trials = _Pool(1, niceness=5)
        self._long_searches = _Pool(_LONG_SEARCHES, niceness=15, idle_seconds=_IDLE_SECONDS)
        self._picture_reader = _Pool(1, niceness=15, idle_seconds=_IDLE_SECONDS)
        self._board_painter = _Pool(1, niceness=5)

    def warm_up(self, solvers: Job, boards: Job, cards: Job) -> None:
        self._trials.warm_up(solvers)
        self._board_painter.warm_up(boards)
        threading.Thread(target=cards).start()

    async def search(self, work: Search[T], *, is_ours: bool = False, is_owed: bool = False) -> T:
        seconds = _OUR_TRIAL_SECONDS if is_ours else _TRIAL_SECONDS
        with suppress(_TrialOver, _Overran):
            trial = partial(_on_trial, work, self._budget_seconds, seconds)
            return await self._trials.run(trial, seconds + _TRIAL_GRACE_SECONDS)
        if not is_owed:
            self._long_searches.check_room()
        return await self._long_searches.run(partial(_with_budget, work, self._budget_seconds))

    async def read_picture(self, work: Search[T]) -> T:
        self._picture_reader.check_room()
        return await self._picture_reader.run(partial(_with_budget, work, READING_SECONDS))

    async def paint_board(self, work: Callable[[], T]) -> T:
        return await self._board_painter.run(work)

    async def close(self) -> None:
        pools = self._trials, self._long_searches, self._picture_reader, self._board_painter
        await asyncio.gather(*(pool.close() for pool in pools))


class _Pool:
    """Processes that start with the first job. With `idle_seconds`, they leave after so long without one."""

    def __init__(self, size: int, niceness: int, idle_seconds: float | None = None) -> None:
        self._size, self._niceness, self._idle_seconds = size, niceness, idle_seconds
        self._processes: pebble.ProcessPool | None = None
        self._jobs = 0
        self._vacancies = asyncio.Semaphore(size)
        self._running: set[asyncio.Future[Any]] = set()
        self._leaving: asyncio.TimerHandle | None = None
        self._is_closed = False

    def warm_up(self, work: Job) -> None:
        self._schedule(work, None)

    def check_room(self) -> None:
        if self._jobs >= self._size + MAX_QUEUED:
            raise QueueFull

    async def run(self, work: Callable[[], T], seconds: float | None = None) -> T:
        self._jobs += 1
        if self._leaving:
            self._leaving.cancel()
        try:
            async with self._vacancies:
                return await self._try_twice(work, seconds or _STUCK_SECONDS)
        finally:
            self._jobs -= 1
            if self._idle_seconds is not None and not self._jobs:
                self._leaving = asyncio.get_running_loop().call_later(self._idle_seconds, self._dismiss)

    async def _try_twice(self, work: Callable[[], T], seconds: float) -> T:
        for _ in range(2):
            try:
                self._running.add(outcome := asyncio.wrap_future(self._schedule(work, seconds)))
                outcome.add_done_callback(self._forget)
                if (await asyncio.wait([outcome], timeout=seconds + _UNANSWERED_SECONDS))[0]:
                    return outcome.result()
                log.warning("A worker process never took its job. Starting another.")
                outcome.cancel()
                self._dismiss()
            except TimeoutError:
                log.info("A worker process overran its time, and was replaced.")
                raise _Overran(Text("Gave up after {seconds} s.", seconds=seconds)) from None
            except MemoryError:
                limit = Text("That needs more than {count} GB of memory, which is the limit.", count=MEMORY_GIGABYTES)
                raise GaveUp(limit) from None
            except (pebble.ProcessExpired, BrokenExecutor, OSError) as error:
                log.warning("A worker process died, or could not be started: %s.", error)
        raise WorkerLost

    def _forget(self, outcome: "asyncio.Future[Any]") -> None:
        self._running.discard(outcome)
        if not outcome.cancelled():
            outcome.exception()  # if its request was cancelled, asyncio would log it as never retrieved

    def _schedule(self, work: Callable[[], T], seconds: float | None) -> Future[T]:
        if self._is_closed:
            raise WorkerLost
        if not self._processes or not self._processes.active:
            self._dismiss()
            context: Any = multiprocessing.get_context("spawn")
            self._processes = pebble.ProcessPool(self._size, 0, _become_worker, (self._niceness,), context)
        return self._processes.schedule(work, timeout=seconds)

    def _dismiss(self) -> "asyncio.Future[None] | None":
        processes, self._processes = self._processes, None
        if not processes:
            return None
        processes.stop()  # type: ignore[no-untyped-call]
        return asyncio.get_running_loop().run_in_executor(None, processes.join)

    async def close(self) -> None:
        self._is_closed = True
        if leaving := self._dismiss():
            await leaving
        for outcome in self._running:
            if not outcome.done():
                outcome.set_exception(WorkerLost())


class _TrialBudget(Budget):
    """It has the whole of its time as far as the work can tell, so a trial never gives a poorer answer."""

    def __init__(self, seconds: float, trial_seconds: float) -> None:
        super().__init__(seconds)
        self._trial_ends = time.monotonic() + trial_seconds

    def spend(self, steps: int = 1) -> None:
        if time.monotonic() >= self._trial_ends:
            raise _TrialOver
        super().spend(steps)


def _with_budget(work: Search[T], seconds: float) -> T:
    return work(budget=Budget(seconds))


def _on_trial(work: Search[T], seconds: float, trial_seconds: float) -> T:
    return work(budget=_TrialBudget(seconds, trial_seconds))


def _become_worker(niceness: int) -> None:
    # Ctrl-C and systemd signal the whole group. The bot stops its own workers, once their work is done.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        with suppress(OSError):
            os.nice(niceness)
        # Not RLIMIT_AS, which also counts what libraries reserve and never use. A host's lower limit stays.
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_GIGABYTES << 30,) * 2)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
