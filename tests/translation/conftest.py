from functools import cache
from random import Random

import pytest

from bot.commands.puzzles import jobs
from bot.resources import ASSETS
from solvers.catalogue import puzzle_of
from solvers.puzzle import Budget


@cache
def _made(kind, options):
    return puzzle_of(kind).generate(options, Random(1), Budget(120), ASSETS)


@pytest.fixture(autouse=True)
def each_puzzle_made_once(monkeypatch):
    """A tour starts a hundred boards, and is about what is said of them."""
    monkeypatch.setattr(jobs, "generate", lambda kind, options, budget: _made(kind, options))
