"""The outlines that a grid can be cut to."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from solvers.wordsearch.make.placing import EMPTY
from solvers.wordsearch.rules import HOLE


class Shape(NamedTuple):
    holds: Callable[[float, float], bool]  # a point of the right half: 0 to 1 across, and -1 to 1 down
    sign: str  # written after a board's size
    smallest: int  # any smaller, and it would not look like its name
    extra: int  # added to a grade's size, to make up for the holes


def _in_circle(across: float, down: float) -> bool:
    return math.hypot(across, down) <= 1


def _in_diamond(across: float, down: float) -> bool:
    return across + abs(down) <= 1.001


def _in_triangle(across: float, down: float) -> bool:
    return 2 * across <= down + 1.101


def _in_heart(across: float, down: float) -> bool:
    in_lobe = math.hypot(across - 0.51, down + 0.45) <= 0.515
    return in_lobe or (down >= -0.56 and across <= min(0.9 * (1.06 - down), 0.88 - 0.4 * down))


def _in_star(across: float, down: float) -> bool:
    """A little stouter than a pentagram, whose points would be too thin to hold letters."""
    in_head = down < 0.3 and across <= max(0.42 * (down + 1.04), 0.072)
    in_arm = -0.36 <= down <= 0.3 and across <= 0.76 - 1.05 * down
    in_leg = down >= 0 and 1.3 * (down - 0.55) <= across <= 0.42 + 0.3 * down
    return in_head or in_arm or in_leg


SQUARE = "square"
SHAPES = {
    SQUARE: Shape(lambda across, down: True, "", smallest=8, extra=0),
    "circle": Shape(_in_circle, "●", smallest=8, extra=2),
    "heart": Shape(_in_heart, "♥", smallest=9, extra=3),
    "star": Shape(_in_star, "★", smallest=13, extra=5),
    "diamond": Shape(_in_diamond, "◆", smallest=9, extra=5),
    "triangle": Shape(_in_triangle, "▲", smallest=9, extra=5),
}


def usual_size(shape: str, square_size: int) -> int:
    """Odd for a shape, so that its points are sharp, and small enough for each column to have a key on the pad."""
    return square_size if shape == SQUARE else min((square_size + SHAPES[shape].extra) | 1, 19)


@lru_cache(maxsize=64)
def blank_grid(shape: str, size: int) -> tuple[str, ...]:
    holds = SHAPES[shape].holds
    centres = [(2 * index + 1) / size - 1 for index in range(size)]
    return tuple("".join(EMPTY if holds(abs(across), down) else HOLE for across in centres) for down in centres)


def cell_count(shape: str, size: int) -> int:
    return sum(row.count(EMPTY) for row in blank_grid(shape, size))


@lru_cache(maxsize=64)
def longest_line(shape: str, size: int) -> int:
    return max(len(run) for row in blank_grid(shape, size) for run in row.split(HOLE))
