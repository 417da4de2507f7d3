"""Practice positions: empty a small square cell by cell, until the simplest step is of the technique asked for."""

from random import Random

from solvers.antimagic.ladder import TECHNIQUES, climb
from solvers.antimagic.rules import LEAST_ORDER, Square
from solvers.antimagic.search import propagate
from solvers.puzzle import Budget

_LEAST_EMPTY = 4


def practice(technique: str, rng: Random, budget: Budget) -> Square:
    """It has one solution, and its hint is of that technique."""
    level = TECHNIQUES[technique]
    while True:
        solution = next(propagate((0,) * LEAST_ORDER**2, budget, rng))
        for _ in range(8):
            givens = list(solution)
            for cell in rng.sample(range(len(givens)), len(givens)):
                givens[cell] = 0
                steps = []
                for step in climb(tuple(givens), level, budget):
                    steps.append(step)
                    if step.cell == cell:
                        break
                else:
                    givens[cell] = solution[cell]
                    continue
                if steps[0].named_for == technique and givens.count(0) >= _LEAST_EMPTY:
                    return Square(tuple(givens))
