"""A PDF's own words, set out as cells and read like any other text."""

from collections.abc import Callable
from itertools import pairwise
from statistics import median

import numpy as np
from msgspec.structs import replace

from bot.reading.choosing import read_source
from bot.reading.pictures.doubts import not_in_grid
from bot.reading.pictures.pdf import Word
from bot.reading.reading import Reading
from solvers.puzzle import Budget
from solvers.reading.cells import Section
from solvers.wordsearch.rules import Board as WordSearch
from solvers.wordsearch.solve import is_present

_LEAST_CELLS = 16
_MOST_CELLS = 4000
_PHRASE_GAP = 0.6  # of a letter's height: any wider parts two columns
_REACH = 1.7  # steps of the grid, within which a letter is its neighbour's
_SAME_SIZE = 0.15
_CHANCE_LENGTH = 2  # a word so short may be in any grid


def read_text(words: list[Word], overleaf: list[Word], kind: str | None, budget: Budget) -> Reading:
    reading = read_source(_sections(words, []), kind, budget)
    if overleaf:
        longer = read_source(_sections(words, overleaf), kind, budget)
        gained = set(_labels(longer, in_grid=True)) - set(_labels(reading, in_grid=True))
        if any(len(word) > _CHANCE_LENGTH for word in gained):
            reading = longer
    # Columns that are set close may have run together.
    return replace(reading, doubts=(*reading.doubts, *not_in_grid(_labels(reading, in_grid=False))))


def is_word_search(reading: Reading) -> bool:
    """With most of its words in its grid, which the text of a badly encoded font does not have."""
    return len(_labels(reading, in_grid=True)) > len(_labels(reading, in_grid=False))


def _labels(reading: Reading, *, in_grid: bool) -> list[str]:
    board = reading.board
    words = board.words if isinstance(board, WordSearch) else ()
    return [word.label for word in words if is_present(board, word) == in_grid]


def _sections(words: list[Word], overleaf: list[Word]) -> list[Section]:
    """What is above a grid of letters, the grid, and the rest. A page with no such grid is just its lines."""
    phrases, grid = _phrases_and_grid(words)
    if not grid:
        return [_section(list(map(_whole, phrases)))]
    in_grid, top = set(grid), min(word.middle - word.height for word in grid)
    rest = [_whole(phrase) for phrase in phrases if not in_grid.issuperset(phrase)]
    above = [each for each in rest if each.middle < top or _is_heading(each, rest)]
    below = [each for each in rest if each not in above]
    more, other_grid = _phrases_and_grid(overleaf)  # with a grid, that page is the key or another puzzle
    return [
        _section(above),
        Section(_cells(grid)),
        _section(below),
        _section([] if other_grid else [*map(_whole, more)]),
    ]


def _phrases_and_grid(words: list[Word]) -> tuple[list[list[Word]], list[Word]]:
    phrases = [phrase for line in _lines(words) for phrase in _runs(line, _is_apart)]
    return phrases, _grid([word for phrase in phrases if all(map(_is_cell, phrase)) for word in phrase])


def _section(phrases: list[Word]) -> Section:
    return Section([[each.text for each in line] for line in _lines(phrases)])


def _runs(words: list[Word], is_break: Callable[[Word, Word], bool]) -> list[list[Word]]:
    runs = [words[:1]] if words else []
    for before, word in pairwise(words):
        if is_break(before, word):
            runs.append([])
        runs[-1].append(word)
    return runs


def _lines(words: list[Word]) -> list[list[Word]]:
    lines = _runs(sorted(words, key=lambda word: word.middle), lambda upper, lower: not upper.is_level_with(lower))
    return [sorted(line, key=lambda word: word.left) for line in lines]


def _is_apart(before: Word, word: Word) -> bool:
    return word.left - before.right > _PHRASE_GAP * before.height or not before.is_level_with(word)


def _whole(phrase: list[Word]) -> Word:
    return phrase[0]._replace(text=" ".join(word.text for word in phrase), right=phrase[-1].right)


def _is_cell(word: Word) -> bool:
    return len(word.text) == 1 or (len(word.text) == 2 and word.text.isdigit())


def _is_heading(phrase: Word, phrases: list[Word]) -> bool:
    """Whether it tops a column whose other lines share another typeface."""
    column = [
        other
        for other in phrases
        if other.left < phrase.right
        and other.right > phrase.left
        and -3 < (other.middle - phrase.middle) / phrase.height < 6
    ]
    lower = [other for other in column if other.middle > phrase.middle]
    fonts = {other.font for other in lower}
    is_top = not any(other.middle < phrase.middle and other.font in fonts for other in column)
    return is_top and len(lower) > 1 and len(fonts) == 1 and phrase.font not in fonts and "," not in phrase.text


def _grid(cells: list[Word]) -> list[Word]:
    """The largest patch of lone letters that stand a step apart."""
    letters = [cell for cell in cells if cell.text.isalpha()]
    if len(letters) < _LEAST_CELLS or len(cells) > _MOST_CELLS:
        return []
    size = median(letter.height for letter in letters)
    cells = [cell for cell in cells if abs(cell.height / size - 1) < _SAME_SIZE]
    lines = [line for line in _lines(cells) if len(line) > 2]
    if len(lines) < 2:
        return []
    step = _step_along(lines), median(lower[0].middle - upper[0].middle for upper, lower in pairwise(lines))
    places = np.array([(cell.centre, cell.middle) for cell in cells]) / step
    left, patches = np.ones(len(cells), bool), []
    while left.any():
        patch = [int(left.argmax())]
        left[patch] = False
        for member in patch:
            near = left & (np.abs(places - places[member]).max(axis=1) < _REACH)
            left &= ~near
            patch += np.flatnonzero(near).tolist()
        patches.append([cells[index] for index in patch])
    largest = max(patches, key=len)
    return largest if sum(cell.text.isalpha() for cell in largest) >= max(_LEAST_CELLS, len(largest) / 2) else []


def _step_along(lines: list[list[Word]]) -> float:
    return median(after.centre - cell.centre for line in lines for cell, after in pairwise(line))


def _cells(grid: list[Word]) -> list[list[str]]:
    """With a gap for each hole. Letters that are merely spaced out keep to no columns, and are taken in order."""
    lines = _lines(grid)
    step = _step_along(lines)
    columns = _runs(sorted(grid, key=lambda cell: cell.centre), lambda one, other: other.centre - one.centre > step / 3)
    numbers = {cell: number for number, column in enumerate(columns) for cell in column}
    if any(len({numbers[cell] for cell in line}) < len(line) for line in lines):
        return [[cell.text for cell in line] for line in lines]
    rows = [[""] * len(columns) for _ in lines]
    for row, line in zip(rows, lines, strict=True):
        for cell in line:
            row[numbers[cell]] = cell.text
    return rows
