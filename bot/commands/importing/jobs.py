"""What worker processes run. They import this module, so it stays light."""

from bot.reading.choosing import read_source
from bot.reading.files import read_file
from bot.reading.reading import Reading
from solvers.puzzle import Budget


def propose(source: str | bytes, kind: str | None, *, budget: Budget) -> Reading:
    return read_source(source, kind, budget) if isinstance(source, str) else read_file(source, kind, budget)
