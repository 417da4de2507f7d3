"""Work that must stay off the event loop: generating, solving and drawing."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from solvers.puzzle import BUDGET_SECONDS, Budget, GaveUp

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Job = Callable[[], object]

log = logging.getLogger(__name__)

MAX_QUEUED = 16
_SOLVER_COUNT = 2
_STUCK_SECONDS = 3 * BUDGET_SECONDS


class Search(Protocol[T_co]):
    def __call__(self, *, budget: Budget) -> T_co: ...


class QueueFull(Exception):
    pass


class WorkerLost(Exception):
    """Two workers in a row died under the same job, or could not be started."""


class InlineWorkers:
    """Does everything on the spot. For tests, which want no processes."""

    def __init__(self, budget_seconds: float = BUDGET_SECONDS) -> None:
        self._budget_seconds = budget_seconds

    def warm_up(self, solvers: Job, boards: Job, cards: Job) -> None:
        """Starts any workers, each with a first job that loads what it will need."""

    async def search(self, work: Search[T]) -> T:
        """The budget starts when the work does, not while it waits in the queue."""
        return _with_budget(work, self._budget_seconds)

    async def paint_board(self, work: Callable[[], T]) -> T:
        return work()

    async def paint_cards(self, work: Callable[[], T]) -> T:
        return work()

    async def close(self) -> None:
        """Stops any processes."""


class Workers(InlineWorkers):
    """Searches and boards, which members can make heavy, run in low-priority processes. Cards get a thread."""

    def __init__(self, budget_seconds: float = BUDGET_SECONDS) -> None:
        super().__init__(budget_seconds)
        self._solvers = _Pool(_SOLVER_COUNT, niceness=10)
        self._board_painter = _Pool(1, niceness=5)
        self._card_painter = ThreadPoolExecutor(1, "cards")

    def warm_up(self, solvers: Job, boards: Job, cards: Job) -> None:
        self._solvers.warm_up(solvers)
        self._board_painter.warm_up(boards)
        self._card_painter.submit(cards)

    async def search(self, work: Search[T]) -> T:
        if self._solvers.jobs >= _SOLVER_COUNT + MAX_QUEUED:
            raise QueueFull
        return await self._solvers.run(partial(_with_budget, work, self._budget_seconds))

    async def paint_board(self, work: Callable[[], T]) -> T:
        return await self._board_painter.run(work)

    async def paint_cards(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._card_painter.submit(work))

    async def close(self) -> None:
        self._card_painter.shutdown(cancel_futures=True)
        await asyncio.gather(self._solvers.close(), self._board_painter.close())


class _Pool:
    """Each process has an executor of its own, so that losing one never fails another's job."""

    def __init__(self, size: int, niceness: int) -> None:
        self.jobs = 0
        self._processes = [_Process(niceness) for _ in range(size)]
        self._idle = list(self._processes)
        self._vacancies = asyncio.Semaphore(size)

    def warm_up(self, work: Job) -> None:
        for process in self._processes:
            process.submit(work)

    async def run(self, work: Callable[[], T]) -> T:
        self.jobs += 1
        try:
            async with self._vacancies:
                process = self._idle.pop()
                try:
                    return await process.run(work)
                finally:
                    self._idle.append(process)
        finally:
            self.jobs -= 1

    async def close(self) -> None:
        await asyncio.gather(*(process.close() for process in self._processes))


class _Process:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None
        self._is_closed = False

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """Starts the process if there is none, so a failure to start one is not for ever."""
        if self._is_closed:
            raise WorkerLost
        if not self._executor:
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(1, context, _become_worker, (self._niceness,))
        return self._executor.submit(work)

    async def run(self, work: Callable[[], T]) -> T:
        for _ in range(2):
            try:
                return await asyncio.wait_for(asyncio.wrap_future(self.submit(work)), _STUCK_SECONDS)
            except BrokenExecutor:
                if not self._is_closed:
                    log.warning("A worker process died. Starting another.")
                await self._stop()
            except TimeoutError:
                log.warning("A worker process overran its budget. Starting another.")
                await self._stop()
                raise GaveUp(f"Gave up after {_STUCK_SECONDS:g} s.") from None
            except OSError as error:
                log.warning("A worker process could not be started: %s.", error)
                await self._stop()
        raise WorkerLost

    async def close(self) -> None:
        self._is_closed = True
        await self._stop()

    async def _stop(self) -> None:
        executor, self._executor = self._executor, None
        if executor:
            # Before Python 3.14 an executor has no public way to end a running job.
            for process in list((executor._processes or {}).values()):
                process.kill()
            await asyncio.to_thread(executor.shutdown)


def _with_budget(work: Search[T], seconds: float) -> T:
    return work(budget=Budget(seconds))


def _become_worker(niceness: int) -> None:
    # Ctrl-C and systemd signal the whole group. The bot stops its own workers, once their work is done.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    with suppress(AttributeError, OSError):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
