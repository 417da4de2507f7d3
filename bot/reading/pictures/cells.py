"""A ruled grid seen square on: each cell's paint, its rules, and what is written in it."""

from functools import cached_property
from itertools import product

import cv2
import numpy as np

from bot.reading.pictures.lattice import Lattice
from bot.reading.pictures.numerals import Guesses, read_number
from bot.reading.pictures.page import Page
from bot.reading.pictures.pixels import Floats, Pixels, blobs_of, blurred, centres_of, grey_of, only_blobs
from solvers.grid import Cell
from solvers.puzzle import Budget

SIDE = 72
RIGHT, DOWN = Cell(0, 1), Cell(1, 0)
_MARGIN = 3  # cells seen beyond the lattice, which may have missed the outermost ones
_INSET = 6
_RULE_REACH = 9  # how far a rule may lie from where it is expected
_RULE_CONTRAST = 4
_INK_CONTRAST = 22
_LEAST_HEIGHT = 9
_LINE = 41  # longer than any stroke of a number in a corner

_Y, _X = np.mgrid[:SIDE, :SIDE]
_INSIDE = (np.minimum(_X, _Y) >= _INSET) & (np.maximum(_X, _Y) < SIDE - _INSET)
_SAMPLED = _INSIDE & (_X % 3 == 0) & (_Y % 3 == 0)
_PLANE = np.dstack([_X, _Y, np.ones_like(_X)])
_ALONG = np.arange(SIDE // 6, SIDE - SIDE // 6)


def moved(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return Cell(cell.row + times * step.row, cell.col + times * step.col)


class Cells:
    def __init__(self, page: Page, lattice: Lattice, budget: Budget) -> None:
        columns, rows = (range(-_MARGIN, count + _MARGIN) for count in (lattice.columns, lattice.rows))
        self._colour = lattice.view(page.colour, columns, rows, (SIDE, SIDE))
        self._grey = blurred(grey_of(self._colour), 0.6)
        self._smooth = blurred(self._grey, 1.0)
        self._wideness = lattice.pitch[0] / lattice.pitch[1]
        self._budget = budget
        self.all = {Cell(*at) for at in product(range(1, len(rows) - 1), range(1, len(columns) - 1))}
        self._typed = [
            (int(word.text), lattice.places_of(np.array([(word.centre, word.middle)]))[0] + _MARGIN)
            for word in page.words
            if word.text.isdecimal() and len(word.text) <= 3
        ]

    def number(self, cell: Cell, ink: Pixels, step: Cell | None = None) -> Guesses:
        """What that ink says, in the cell's middle or in the half for a step. A PDF's own text needs no guessing."""
        typed = {
            number
            for number, (x, y) in self._typed
            if max(abs(x - cell.col), abs(y - cell.row)) < (0.5 if step else 0.25)
            and (not step or (x - cell.col > y - cell.row) == (step == RIGHT))
        }
        return {typed.pop(): 1} if len(typed) == 1 else read_number(ink, self._budget)

    @staticmethod
    def _cut(picture: Pixels, cell: Cell) -> Pixels:
        return picture[cell.row * SIDE : (cell.row + 1) * SIDE, cell.col * SIDE : (cell.col + 1) * SIDE]

    def paint(self, cell: Cell, towards: tuple[int, int] = (0, 0)) -> Floats:
        """The colour behind whatever is written in the cell, or only along one of its sides."""
        parts = {-1: slice(_INSET + 1, 16), 0: slice(_INSET, -_INSET, 2), 1: slice(-16, -_INSET - 1)}
        patch = self._cut(self._colour, cell)[parts[towards[0]], parts[towards[1]]]
        self._budget.spend()
        paint: Floats = np.median(patch.reshape(-1, 3), axis=0)
        return paint

    def is_ruled_after(self, cell: Cell, step: Cell) -> bool:
        """Whether a line, or a change of paint, parts the cell from the next one."""
        picture, (row, col) = (self._smooth, cell) if step == RIGHT else (self._smooth.T, cell[::-1])
        border = (col + 1) * SIDE
        return _has_line(picture[row * SIDE + _ALONG, border - _RULE_REACH : border + _RULE_REACH])

    @cached_property
    def enclosed(self) -> set[Cell]:
        enclosed = set(self.all)
        for cell, step in product(self.all, (RIGHT, DOWN)):
            self._budget.spend()
            for before in (cell, moved(cell, step, -1)) if moved(cell, step, -1) not in self.all else (cell,):
                if not self.is_ruled_after(before, step):
                    enclosed -= {before, moved(before, step)}
        return enclosed

    def is_split(self, cell: Cell) -> bool:
        """Whether it is divided from top left to bottom right."""
        along, aside = _ALONG[:, None], np.arange(-10, 11)
        return _has_line(self._cut(self._smooth, cell)[along - aside // 2, along + (aside + 1) // 2])

    def middle_ink(self, cell: Cell) -> Pixels | None:
        """What is written in the middle of an undivided cell."""
        ink = self._plain_ink(cell)
        labels, boxes = blobs_of(ink > max(_INK_CONTRAST, 0.3 * ink[18:-18, 18:-18].max()))
        x, y = np.abs(centres_of(boxes) - SIDE / 2).T / SIDE
        is_inside = (x < 0.41) & (boxes[:, 3] < SIDE - 2 * _INSET)  # what spans the cell is a thick rule
        if not (is_inside & (y < 0.18) & (boxes[:, 3] >= _LEAST_HEIGHT)).any():
            return None
        ink = only_blobs(ink, labels, is_inside & (y < 0.28) & (boxes[:, 4] >= 8))
        return cv2.resize(ink, (round(SIDE * self._wideness), SIDE))

    def corner_ink(self, cell: Cell, step: Cell) -> Pixels | None:
        """What is written in the upper right half, for the step right, or else in the lower left half."""
        sign = 1 if step == RIGHT else -1
        beyond = sign * (_X - _Y)
        core = _INSIDE & (beyond > 10)
        ink = self._ink_between_lines(cell, core) * (beyond > 0) if self.is_split(cell) else self._plain_ink(cell)
        labels, boxes = blobs_of(ink > max(_INK_CONTRAST, 0.4 * np.percentile(ink[core], 99)))
        x, y = centres_of(boxes).T
        is_inside = (np.minimum(x, y) > _INSET) & (np.maximum(x, y) < SIDE - _INSET) & (sign * (x - y) > 3)
        is_tall = is_inside & (sign * (x - y) > 13) & (boxes[:, 3] >= _LEAST_HEIGHT) & (boxes[:, 3] < 0.6 * SIDE)
        if not is_tall.any():
            return None
        _, top, _, height, _ = boxes[np.argmax(boxes[:, 4] * is_tall)]
        is_level = (y > top) & (y < top + height) & (boxes[:, 4] >= 12)
        return only_blobs(ink, labels, is_inside & is_level)

    def _plain_ink(self, cell: Cell) -> Pixels:
        grey = self._cut(self._grey, cell).astype(np.float32)
        # The light may slope across the cell, so its paper is fitted as a plane to the more ordinary pixels.
        levels = grey[_SAMPLED]
        oddness = np.abs(levels - np.median(levels))
        is_paper = oddness <= np.percentile(oddness, 65)
        ink = (grey - _PLANE @ np.linalg.lstsq(_PLANE[_SAMPLED][is_paper], levels[is_paper])[0]) * _INSIDE
        low, high = np.percentile(ink[10:-10, 10:-10], (0.5, 99.5))
        marks: Pixels = np.maximum(ink if high > -low else -ink, 0)
        return marks

    def _ink_between_lines(self, cell: Cell, core: Pixels) -> Pixels:
        """Marks against the paint of `core`, less the rules and the diagonal, which they may touch."""
        top, left = cell.row * SIDE - SIDE // 2, cell.col * SIDE - SIDE // 2
        around = cv2.getRectSubPix(self._grey, (2 * SIDE, 2 * SIDE), (left + SIDE - 0.5, top + SIDE - 0.5))
        own = np.s_[SIDE // 2 : -SIDE // 2, SIDE // 2 : -SIDE // 2]
        lines = [np.ones((1, _LINE), np.uint8), np.ones((_LINE, 1), np.uint8), np.eye(_LINE, dtype=np.uint8)]
        inks = []
        for light in (around, 255 - around):
            ground = np.max([cv2.morphologyEx(light, cv2.MORPH_OPEN, line)[own] for line in lines], axis=0)
            inks.append(np.maximum(light[own] - np.maximum(ground, np.median(light[own][core]), dtype=np.float32), 0))
        strongest: Pixels = max(inks, key=lambda ink: float(np.percentile(ink[core], 98)))
        return strongest


def _has_line(band: Pixels) -> bool:
    """Whether one column of the band is darker than another nearly all the way down."""
    first, last = np.sort(band[:, [0, -1]], axis=0)[len(band) // 2]
    ordered = np.sort(band - np.linspace(first, last, band.shape[1]), axis=0)  # without the slope of a shadow
    slack = len(band) // 6
    return bool(ordered[slack].max() - ordered[-slack - 1].min() > _RULE_CONTRAST)


def paint_difference(one: Floats, other: Floats) -> float:
    """From 0 for the same paint to nearly 1 for black and white, in any light."""
    return float((np.abs(one - other) / (np.maximum(one, other) + 30)).max())
