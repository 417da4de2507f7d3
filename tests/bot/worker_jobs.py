"""Jobs for test_workers.py, in a module that a worker can import quickly."""

import os
import time

from bot.workers import _TrialBudget
from solvers.puzzle import PuzzleError


def pid(*, budget):
    return os.getpid()


def refuse(*, budget):
    raise PuzzleError("A bad puzzle.")


def spend_in_a_part(*, budget):
    if isinstance(budget, _TrialBudget):
        part = budget.part(1000)
        while True:
            part.spend()
    return os.getpid()


def ignore_the_trial(*, budget):
    if isinstance(budget, _TrialBudget):
        time.sleep(1000)
    return os.getpid()


def hoard(*, budget):
    return len(bytes(1_100_000_000))


def die(*, budget):
    os._exit(1)


def wait_for(file, *, budget):
    """Returns when its budget began."""
    began = time.monotonic() - (budget.seconds - budget.seconds_left)
    mark = file.with_name(f"{os.getpid()}.pid")
    if not isinstance(budget, _TrialBudget):
        mark.touch()
    while not file.exists():
        budget.spend()
        time.sleep(0.01)
    return began


def waiting_in(folder):
    """The workers for long searches that have run `wait_for` there."""
    return [int(file.stem) for file in folder.glob("*.pid")]
