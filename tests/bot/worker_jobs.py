"""Jobs for test_workers.py, in a module that a worker can import quickly."""

import os
import time

from solvers.puzzle import PuzzleError


def pid(*, budget):
    return os.getpid()


def refuse(*, budget):
    raise PuzzleError("A bad puzzle.")


def die(*, budget):
    os._exit(1)


def wait_for(file, *, budget):
    """Returns when its budget began."""
    began = time.monotonic() - (budget.seconds - budget.seconds_left)
    file.with_name(f"{os.getpid()}.pid").touch()
    while not file.exists():
        time.sleep(0.01)
    return began


def waiting_in(folder):
    """The workers that have run `wait_for` there."""
    return [int(file.stem) for file in folder.glob("*.pid")]
