"""The strategies as players meet them: Easy, Normal and Hard."""

from random import Random
from typing import NamedTuple

from solvers.wording import Text


class Level(NamedTuple):
    key: str
    name: Text
    catches: bool = True  # someone who has not called UNO
    forgets: float = 0  # the share of its own calls


EASY = Level("easy", Text.meaning("computer's level", "Easy"), catches=False, forgets=0.3)
NORMAL = Level("normal", Text.meaning("computer's level", "Normal"))
HARD = Level("hard", Text.meaning("computer's level", "Hard"))

LEVELS = {"random": EASY, "safe": NORMAL, "counting": NORMAL, "sharp": HARD}  # by strategy
STRATEGY_OF = {EASY.key: "random", NORMAL.key: "safe", HARD.key: "sharp"}  # from the easiest


def forgets_to_call(strategy: str, rng: Random) -> bool:
    """Ask once, when the computer is down to one card."""
    return rng.random() < LEVELS[strategy].forgets
