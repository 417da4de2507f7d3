"""What worker processes run. They import this module, so it stays light."""

from random import Random

from bot.kinds import DECLARED
from bot.resources import ASSETS
from solvers.lessons import Exercise, Workshop
from solvers.puzzle import Budget


def make_exercise(kind: str, name: str, seed: int, language: str, *, budget: Budget) -> Exercise:
    lesson = next(lesson for lesson in DECLARED[kind].course() if lesson.name == name)
    return lesson.exercise(Workshop(Random(seed), budget, ASSETS, language))
