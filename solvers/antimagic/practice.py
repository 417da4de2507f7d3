"""Practice positions: empty a few cells of a small square, until the simplest step is of the technique asked for."""

from random import Random

from solvers.antimagic.ladder import HARD, TECHNIQUES, climb, steps_from
from solvers.antimagic.rules import LEAST_ORDER, Numbers, Square
from solvers.antimagic.search import propagate
from solvers.puzzle import Budget

_EMPTY = range(4, 7)
_TRIES = 100  # on each square


def practice(technique: str, rng: Random, budget: Budget) -> Square:
    """The explained steps finish it, so it has one solution."""
    while True:
        solution = next(propagate((0,) * LEAST_ORDER**2, budget, rng))
        for _ in range(_TRIES):
            budget.spend()
            empty = rng.sample(range(len(solution)), rng.choice(_EMPTY))
            givens: Numbers = tuple([0 if cell in empty else number for cell, number in enumerate(solution)])
            step = next(steps_from(givens, TECHNIQUES[technique]), None)
            if step and step.named_for == technique and len(list(climb(givens, HARD, budget))) == len(empty):
                return Square(givens)
