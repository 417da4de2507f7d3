"""Puzzles: fill a square at random, then empty cells for as long as explained steps can fill them again."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from solvers.antimagic.ladder import EASY, MEDIUM, climb, steps_from
from solvers.antimagic.rules import LEAST_ORDER, Numbers, Square
from solvers.antimagic.search import propagate
from solvers.antimagic.sentences import NONE_EXISTS
from solvers.options import NO_SUCH_DIFFICULTY, chosen
from solvers.puzzle import DIFFICULTIES, Budget, GaveUp, Made, Options, PuzzleError
from solvers.wording import NOTHING, Template, Text, joined

BLANK = "blank"
MAX_GENERATED_ORDER = 9
_DEFAULT_ORDER = 5
_STUCK_SHARE = 0.4  # of the steps in a medium puzzle's first half, at most, which are not easy
_SHORTLIST = 8  # the best of this many puzzles of the right grade is the one offered

_NONE_MADE = Template("Gave up after {seconds} s without a puzzle. Try again, or ask for a smaller size.")
_EASIER = {
    ("medium", "easy"): Text("No medium puzzle turned up in time, so this one is easy."),
    ("hard", "easy"): Text("No hard puzzle turned up in time, so this one is easy."),
    ("hard", "medium"): Text("No hard puzzle turned up in time, so this one is medium."),
}


class _Draft(NamedTuple):
    level: int
    interest: int
    givens: Numbers


def generate(options: Options, rng: Random, budget: Budget) -> Made[Square]:
    order = _checked_order(options.size)
    difficulty = chosen(options.difficulty, (*DIFFICULTIES, BLANK), NO_SUCH_DIFFICULTY, default="medium")
    if difficulty == BLANK:
        return Made(Square((0,) * order**2), BLANK)
    level = DIFFICULTIES.index(difficulty)
    drafts: list[_Draft] = []
    with suppress(GaveUp):
        while sum(draft.level == level for draft in drafts) < _SHORTLIST:
            solution = next(propagate((0,) * order**2, budget, rng))
            if draft := _graded(_dig(solution, level, rng, budget), level, budget):
                drafts.append(draft)
    if not drafts:
        raise GaveUp(_NONE_MADE.fill(seconds=budget.seconds))
    best = max(drafts)
    made = DIFFICULTIES[best.level]
    return Made(Square(best.givens), made, _EASIER.get((difficulty, made), NOTHING))


def _checked_order(size: int | None) -> int:
    order = _DEFAULT_ORDER if size is None else size
    if not LEAST_ORDER <= order <= MAX_GENERATED_ORDER:
        why = NONE_EXISTS.get(order) or Text("Antimagic squares are not made in that size.")
        sizes = Text("Choose a size from {least} to {most}.", least=LEAST_ORDER, most=MAX_GENERATED_ORDER)
        raise PuzzleError(joined([why, sizes]))
    return order


def _dig(solution: Numbers, level: int, rng: Random, budget: Budget) -> Numbers:
    givens = list(solution)
    for cell in rng.sample(range(len(givens)), len(givens)):
        givens[cell] = 0
        if not _comes_out(tuple(givens), cell, level, budget):
            givens[cell] = solution[cell]
    return tuple(givens)


def _comes_out(givens: Numbers, emptied: int, level: int, budget: Budget) -> bool:
    """Once that cell is filled again, the rest is known to come out. A medium puzzle must also open easily and flow."""
    watched, stuck, is_refilled = givens.count(0) // 2 if level == MEDIUM else 0, 0, False
    if level == MEDIUM and not any(steps_from(givens, EASY)):
        return False
    for made, step in enumerate(climb(givens, level, budget), 1):
        stuck += made <= watched and step.level > EASY
        if stuck > _STUCK_SHARE * watched:
            return False
        is_refilled |= step.cell == emptied
        if is_refilled and made >= watched:
            return True
    return False


def _graded(givens: Numbers, level: int, budget: Budget) -> _Draft | None:
    """The simplest step is always taken, so the hardest step made is one at which the easier grade sticks."""
    levels = [step.level for step in climb(givens, level, budget)]
    if len(levels) < givens.count(0):
        return None
    earned = max(levels, default=EASY)
    return _Draft(earned, len(levels) + 2 * levels.count(earned), givens)
