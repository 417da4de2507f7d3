"""Squares for the tests, and a checker written without the project's own."""

from functools import cache
from math import isqrt
from random import Random

from solvers.antimagic.puzzle import PUZZLE
from solvers.puzzle import Budget, Options

UNIQUE = "1 . 3 12\n15 9 . 10\n. 2 . 8\n14 6 11 ."
LOW_RANGE = "1 13 3 12\n15 9 4 10\n7 2 16 8\n14 6 11 5"
HIGH_RANGE = "15 2 12 4\n1 14 10 5\n8 9 3 16\n11 13 6 7"


def ample():
    """Enough time for any machine."""
    return Budget(3600)


@cache
def made(size, difficulty, seed=0):
    return PUZZLE.generate(Options(size=size, difficulty=difficulty), Random(seed), ample(), None)


def blank(size):
    return made(size, "blank").board


def played(board, *moves, player=0):
    for move in moves:
        board = PUZZLE.play(board, move, player).board
    return board


def numbers_in(text):
    return [0 if word == "." else int(word) for word in text.split()]


def is_valid(numbers):
    n = isqrt(len(numbers))
    sums = [sum(numbers[i * n : i * n + n]) for i in range(n)] + [sum(numbers[i::n]) for i in range(n)]
    sums += [sum(numbers[:: n + 1]), sum(numbers[n - 1 : -1 : n - 1])]
    return set(numbers) == set(range(1, n * n + 1)) and len(set(sums)) == 2 * n + 2 == max(sums) - min(sums) + 1


def keeps(numbers, solution):
    return all(number in (0, final) for number, final in zip(numbers, solution, strict=True))
