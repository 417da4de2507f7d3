import asyncio
import multiprocessing
import os
import signal
import sys
import time
from functools import partial

import pytest

from bot import workers as module
from bot.workers import MAX_QUEUED, InlineWorkers, QueueFull, WorkerLost, Workers
from solvers.puzzle import GaveUp, PuzzleError
from tests.bot import worker_jobs as jobs
from tests.standin.model import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture
async def workers(monkeypatch):
    """With no time limits, or a busy machine would decide which jobs meet them. Tests set them for endless jobs."""
    for limit in ("_TRIAL_SECONDS", "_OUR_TRIAL_SECONDS", "_TRIAL_GRACE_SECONDS", "_STUCK_SECONDS"):
        monkeypatch.setattr(module, limit, 1000)
    workers = Workers(budget_seconds=1000)
    yield workers
    await workers.close()


def start(workers, job, *arguments):
    return asyncio.create_task(workers.search(partial(job, *arguments)))


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def test_inline_workers_give_each_search_its_budget():
    assert await InlineWorkers(budget_seconds=7).search(lambda budget: budget.seconds) == 7


async def test_searches_run_in_one_other_process_that_outlives_errors_and_stop_signals(workers):
    pid = await workers.search(jobs.pid)
    assert pid != os.getpid()
    with pytest.raises(PuzzleError, match="bad puzzle"):
        await workers.search(jobs.refuse)
    for number in (signal.SIGINT, signal.SIGTERM):
        os.kill(pid, number)
    assert await workers.search(jobs.pid) == pid
    assert os.getpriority(os.PRIO_PROCESS, pid) == min(19, os.nice(0) + 5)


async def test_long_searches_hold_up_only_each_other_and_their_budgets_wait(workers, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_TRIAL_SECONDS", 0.01)
    searches = [start(workers, jobs.wait_for, tmp_path / "go") for _ in range(2 + MAX_QUEUED)]
    await until(lambda: len(jobs.waiting_in(tmp_path)) == 2)
    with pytest.raises(QueueFull):
        await workers.search(partial(jobs.wait_for, tmp_path / "go"))
    searches.append(asyncio.create_task(workers.search(partial(jobs.wait_for, tmp_path / "go"), is_owed=True)))
    assert await workers.search(jobs.pid, is_ours=True) not in (os.getpid(), *jobs.waiting_in(tmp_path))
    assert await workers.paint_board(os.getpid) not in (os.getpid(), *jobs.waiting_in(tmp_path))
    released = time.monotonic()
    (tmp_path / "go").touch()
    budget_starts = await asyncio.gather(*searches)
    assert all(began > released - 0.01 for began in budget_starts[2:])


async def test_a_trial_keeps_its_process_unless_it_ignores_its_budget(workers, monkeypatch):
    on_trial = await workers.search(jobs.pid)
    monkeypatch.setattr(module, "_TRIAL_SECONDS", 0.01)
    assert await workers.search(jobs.spend_in_a_part) != on_trial
    assert await workers.search(jobs.pid) == on_trial
    monkeypatch.setattr(module, "_TRIAL_GRACE_SECONDS", 0.01)
    assert await workers.search(jobs.ignore_the_trial) != on_trial
    assert not is_alive(on_trial)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")
async def test_a_job_past_the_memory_cap_is_refused_and_its_worker_goes_on(workers):
    for run in (workers.search, workers.read_picture):
        pid = await run(jobs.pid)
        with pytest.raises(GaveUp, match="more than 1 GB of memory"):
            await run(jobs.hoard)
        assert await run(jobs.pid) == pid


async def test_a_worker_that_is_killed_while_idle_is_replaced(workers):
    pid = await workers.search(jobs.pid)
    os.kill(pid, signal.SIGKILL)
    assert await workers.search(jobs.pid) != pid


async def test_the_picture_reader_starts_on_demand_is_replaced_and_leaves_when_idle(monkeypatch):
    monkeypatch.setattr(module, "_IDLE_SECONDS", 0.2)
    workers = Workers()
    with pytest.raises(WorkerLost):
        await workers.read_picture(jobs.die)
    pid = await workers.read_picture(jobs.pid)
    await until(lambda: not is_alive(pid))
    assert await workers.read_picture(jobs.pid) != pid
    await workers.close()


async def test_job_that_kills_two_workers_fails_alone(workers, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_TRIAL_SECONDS", 0.01)
    innocent = start(workers, jobs.wait_for, tmp_path / "go")
    await until(lambda: jobs.waiting_in(tmp_path))
    with pytest.raises(WorkerLost):
        await workers.search(jobs.die)
    (tmp_path / "go").touch()
    await innocent
    assert len(jobs.waiting_in(tmp_path)) == 1


async def test_worker_that_ignores_its_budget_is_killed(workers, monkeypatch):
    first = await workers.paint_board(os.getpid)
    with monkeypatch.context() as patch, pytest.raises(GaveUp):
        patch.setattr(module, "_STUCK_SECONDS", 0.05)
        await workers.paint_board(partial(time.sleep, 1000))
    assert not is_alive(first)
    assert await workers.paint_board(os.getpid) != first


async def test_failure_to_start_a_worker_passes(workers, monkeypatch):
    def no_room(*_, **__):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(WorkerLost):
        patch.setattr(multiprocessing.context.SpawnProcess, "start", no_room)
        await workers.search(jobs.pid)
    assert await workers.search(jobs.pid)


async def test_closing_ends_running_and_queued_jobs_and_starts_no_new_worker(workers, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_TRIAL_SECONDS", 0.01)
    searches = [start(workers, jobs.wait_for, tmp_path / "never") for _ in range(3)]
    await until(lambda: len(jobs.waiting_in(tmp_path)) == 2)
    await workers.close()
    assert [type(error) for error in await asyncio.gather(*searches, return_exceptions=True)] == [WorkerLost] * 3
    assert [is_alive(pid) for pid in jobs.waiting_in(tmp_path)] == [False, False]
