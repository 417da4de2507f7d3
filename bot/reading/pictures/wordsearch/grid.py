"""Reading a grid's letters, with the chance of every other letter in each cell."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from bot.reading.pictures import engine
from bot.reading.pictures.guesses import is_upright
from bot.reading.pictures.lattice import Lattice
from bot.reading.pictures.pixels import Floats, Pixels
from bot.reading.pictures.scatter import LEAST_SIDE
from bot.reading.pictures.wordsearch.glyphs import cut_glyphs
from bot.reading.pictures.wordsearch.letters import LETTERS, SYMBOLS, among_small_letters, capital, certainly, plain
from bot.reading.pictures.wordsearch.typeface import Face, read_capitals, shape_of
from solvers.grid import Cell
from solvers.puzzle import Budget

_STRIP = 12  # letters shown to the engine side by side, as if they were a word
_SAMPLE = 16
_GAP = 6
_CLEAR = 0.95
_CLEAR_L = 0.66  # even a perfect l may be an I
_ONLY_SMALL = "abdefghnqrt"  # whose capitals have other shapes
_LEAST_OF_A_CASE = 3
_ALIKE = 0.93  # the correlation between two prints of one letter


@dataclass
class Letter:
    chances: Floats  # of each of SYMBOLS
    seen: str  # as the engine saw it, with its case and accent
    face: Face | None = None  # if it was matched exactly in our own typeface

    @property
    def symbol(self) -> str:
        return SYMBOLS[int(self.chances.argmax())]

    @property
    def confidence(self) -> float:
        return float(self.chances.max())

    @property
    def shown(self) -> str:
        return capital(self.seen) if plain(self.seen) == self.symbol else self.symbol


Grid = dict[Cell, Letter]


def read_grid(grey: Pixels, lattice: Lattice, budget: Budget) -> Grid | None:
    """By the lattice's rows and columns. None if the marks are not letters, or not the right way up."""
    glyphs = _without_neighbours(cut_glyphs(grey, lattice), lattice)
    if len(glyphs) < LEAST_SIDE**2 or not (letters := _read_glyphs(list(glyphs.values()), budget)):
        return None
    grid = _without_strays(_without_rulers(dict(zip(glyphs, letters, strict=True))))
    return _with_blots(grid) if len(grid) >= LEAST_SIDE**2 and _are_letters(list(grid.values())) else None


def _read_glyphs(inks: list[Pixels], budget: Budget) -> list[Letter] | None:
    face, capitals = read_capitals(inks)
    known = {index: Letter(certainly(seen)[1:], seen, face) for index, seen in enumerate(capitals) if seen}
    sample = inks[:: len(inks) // _SAMPLE][:_SAMPLE]
    if not known and not is_upright(sample, lambda turned: _legibility(turned, budget)):
        return None
    rest = [index for index in range(len(inks)) if index not in known]
    for start in range(0, len(rest), _STRIP):
        strip = rest[start : start + _STRIP]
        known |= zip(strip, _read_strip([inks[index] for index in strip], budget), strict=True)
    letters = [known[index] for index in range(len(inks))]
    small, tall = (sum(each.seen in case for each in letters) for case in (_ONLY_SMALL, _ONLY_SMALL.upper()))
    if min(small, tall) >= _LEAST_OF_A_CASE:
        letters = [_either_case(letter) if letter.seen in "Il" and not letter.face else letter for letter in letters]
    else:
        letters = [_in_other_case(each) if each.seen == ("I" if small > tall else "l") else each for each in letters]
    _look_again(letters, inks, budget)
    _compare_prints(letters, inks)
    return letters


def _either_case(letter: Letter) -> Letter:
    """Some grids show their answers in small letters among capitals. Only the list can tell l from I there."""
    return Letter((certainly("I") + certainly("L"))[1:] / 2 * letter.chances.sum(), "l")


def _in_other_case(letter: Letter) -> Letter:
    """A bare upright is an I among capitals. Among small letters it is an l, or an i that has lost its dot."""
    chances = certainly("I") if letter.seen == "l" else 0.65 * certainly("L") + 0.35 * certainly("I")
    return Letter(chances[1:] * letter.chances.sum(), "I" if letter.seen == "l" else "l")


def _legibility(inks: list[Pixels], budget: Budget) -> float:
    letters = _read_strip(inks, budget)
    clarity = [1 if letter.seen == "l" else letter.confidence for letter in letters if letter.seen.isalpha()]
    return sum(clarity) / len(inks) if len({letter.symbol for letter in letters}) > 2 else 0


def _are_letters(letters: list[Letter]) -> bool:
    clear = [letter.symbol for letter in letters if letter.confidence > 0.6 and letter.seen.isalpha()]
    return len(clear) >= 0.7 * len(letters) and len(set(clear)) >= 4


def _read_strip(inks: Sequence[Pixels], budget: Budget) -> list[Letter]:
    slots = []
    for ink in inks:
        inked = np.flatnonzero(ink.max(axis=0) > 0.1)
        spare = _GAP + -(inked[-1] + 1 - inked[0] + _GAP) % engine.FRAME_WIDTH
        slots.append(np.pad(ink[:, inked[0] : inked[-1] + 1], ((0, 0), (spare // 2, spare - spare // 2))))
    frames = engine.read_frames(np.pad(np.hstack(slots), ((0, 0), (engine.FRAME_WIDTH,) * 2)), budget)[1:-1]
    ends = np.cumsum([slot.shape[1] // engine.FRAME_WIDTH for slot in slots])
    return [_letter_in(part) for part in np.split(frames, ends[:-1])]


def _letter_in(frames: Floats) -> Letter:
    seen = engine.characters()[1 + int(frames[:, 1:-1].max(axis=0).argmax())]
    folded = LETTERS.fold(among_small_letters(frames) if seen == "l" else frames)
    chances, foreign = folded[:, 1:].max(axis=0), 1 - folded.sum(axis=1).min()
    return Letter(chances / max(0.5, chances.sum() + foreign), seen)


def _look_again(letters: list[Letter], inks: list[Pixels], budget: Budget) -> None:
    """Shows the engine each unclear letter between two clear ones, since its neighbours sway it."""
    clear = [
        ink
        for letter, ink in zip(letters, inks, strict=True)
        if letter.confidence > _CLEAR and letter.seen in "EHNRTAehnrta"
    ]
    unclear = sorted(range(len(letters)), key=lambda index: letters[index].confidence)[:60]
    for turn, index in enumerate(unclear):
        if clear and letters[index].confidence < _CLEAR and letters[index].seen != "l":
            escorts = clear[turn % len(clear)], clear[-1 - turn % len(clear)]
            again = _read_strip([escorts[0], inks[index], escorts[1]], budget)[1]
            better = max(letters[index], again, key=lambda letter: letter.confidence)
            letters[index] = Letter((letters[index].chances + again.chances) / 2, better.seen)


def _compare_prints(letters: list[Letter], inks: list[Pixels]) -> None:
    """A font prints a letter the same way each time, so cells that look alike share their chances."""
    shapes = np.array([shape_of(ink) for ink in inks])
    chances = np.array([letter.chances for letter in letters])
    for letter, shape in zip(letters, shapes, strict=True):
        likeness = shapes @ shape
        twins = np.argsort(-likeness)[:5]
        twins = twins[likeness[twins] > max(_ALIKE, 1 - 2 * (1 - likeness[twins[1]]))]
        if letter.confidence < (_CLEAR_L if letter.seen == "l" else _CLEAR) and len(twins) > 1:
            letter.chances = chances[twins].mean(axis=0)


def _without_neighbours(glyphs: dict[Cell, Pixels], lattice: Lattice) -> dict[Cell, Pixels]:
    """Without outer lines whose ink is mostly out of step. A title or a list that stands close by makes those."""
    in_step = {Cell(row, col) for col, row in lattice.places}
    for axis, outermost in product((0, 1), (min, max)):
        while glyphs:
            edge = outermost(cell[axis] for cell in glyphs)
            line = {cell for cell in glyphs if cell[axis] == edge}
            if len(line & in_step) >= len(line) / 2:
                break
            glyphs = {cell: ink for cell, ink in glyphs.items() if cell not in line}
    return glyphs


def _without_rulers(grid: Grid) -> Grid:
    """Without any edge that only names the rows or columns, by numbers or by the alphabet."""
    for axis in (1, 0):
        for outermost in (min, max):
            edge = outermost((cell[axis] for cell in grid), default=0)
            line = {cell[1 - axis]: letter for cell, letter in grid.items() if cell[axis] == edge}
            numbered = sum(letter.seen.isdigit() for letter in line.values())
            first = min((cell[1 - axis] for cell in grid), default=0)
            # The first letter's place is one further on if the other ruler is still there.
            in_order = max(
                sum(ord(line[at].symbol) - ord("A") == at - start for at in line) for start in (first, first + 1)
            )
            if max(numbered, in_order) >= max(3, 0.6 * len(line)):
                grid = {cell: letter for cell, letter in grid.items() if cell[axis] != edge}
    return grid


def _with_blots(grid: Grid) -> Grid:
    """Empty cells that make no shape hold letters that could not be seen. The list may yet say which."""
    rows, columns = spans_of(grid)
    empty = {Cell(*place) for place in product(rows, columns)} - set(grid)
    is_mirrored = empty == {Cell(row, columns[0] + columns[-1] - col) for row, col in empty}
    if (is_mirrored and len(empty) > 2) or len(empty) > 0.15 * len(rows) * len(columns):
        return grid
    return grid | {cell: Letter(np.zeros(len(SYMBOLS)), "") for cell in empty}


def spans_of(grid: Grid) -> tuple[range, range]:
    """Its rows and its columns."""
    rows, columns = (range(min(places), max(places) + 1) for places in zip(*grid, strict=True))
    return rows, columns


def _without_strays(grid: Grid) -> Grid:
    """Without the odd mark that happens to lie in step beside a full rectangle. A shaped grid is left as it is."""
    spans = []
    for axis in (0, 1):
        counts = Counter(cell[axis] for cell in grid)
        spans.append({line for line, count in counts.items() if count > 0.6 * max(counts.values())})
    core = {cell: letter for cell, letter in grid.items() if cell.row in spans[0] and cell.col in spans[1]}
    is_rectangle = len(core) >= 0.97 * len(spans[0]) * len(spans[1]) and len(core) >= 0.9 * len(grid)
    return core if is_rectangle else grid
