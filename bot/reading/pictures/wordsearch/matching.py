"""Looking for a line's words in the grid, allowing that either may have been misread."""

import math
import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from bot.reading.pictures.wordsearch.grid import Grid
from bot.reading.pictures.wordsearch.letters import LETTERS, SYMBOLS, plain
from bot.reading.pictures.wordsearch.lines import Line
from solvers.grid import Cell
from solvers.puzzle import Budget
from solvers.wordsearch.rules import DIRECTIONS

_UNSEEN = 1e-4  # the chance given to a letter that the engine did not think of
_ABSENT = 12.0  # the surprise of a word that is not in the grid
_BLOT = 1.5  # the surprise of any letter in a cell that could not be seen
_PER_ENTRY = 3.0  # which favours ICE CREAM over ICE and CREAM
_MOST_TOKENS = 4
_SEPARATORS = ",;:|/•·"
_TICK_BOXES = "OQD0C"  # as an empty box before a word may be read
_RULES = ("I", "l")  # as an upright line beside a word may be read
_NUMBERING = re.compile(r"\W*(\d+|[a-z]\)|\(?\d[\d,-]*\)?)?\W*")


@dataclass(frozen=True)
class Entry:
    label: str  # as it was seen
    spelling: str  # as it is matched
    cells: tuple[Cell, ...] = ()  # none if the grid does not hold it
    surprise: float = _ABSENT  # 0 if the word and the cells are just as first read


class Matcher:
    def __init__(self, grid: Grid) -> None:
        self._cells = list(grid)
        chances = np.array([letter.chances for letter in grid.values()]) + _UNSEEN
        surprises = np.log(chances.max(axis=1, keepdims=True) / chances)
        surprises[chances.max(axis=1) <= _UNSEEN] = _BLOT
        # One more cell stands for everywhere outside the grid.
        self._surprises = np.vstack([surprises, np.full(len(SYMBOLS), np.inf)])
        numbers, outside = {cell: number for number, cell in enumerate(grid)}, len(grid)
        self._next = np.array(
            [
                [*(numbers.get(Cell(row + down, col + right), outside) for row, col in grid), outside]
                for down, right in DIRECTIONS
            ]
        )

    def entries(self, line: Line, budget: Budget) -> list[Entry]:
        """The line's words and phrases, divided in the way that the grid bears out best."""
        entries: list[Entry] = []
        for tokens in _phrases(line):
            budget.spend()
            if not self._is_prose(line, tokens):
                entries += self._divided(line, tokens)
        return entries

    def _is_prose(self, line: Line, tokens: list[slice]) -> bool:
        """Whether it is many words, few of which are in the grid."""
        words = ["".join(map(plain, line.seen[token])) for token in tokens]
        found = (word for word in words if len(word) > 3 and self._place(word)[0] < _allowance(word) / 2)
        return len(words) > _MOST_TOKENS and sum(map(len, found)) < sum(map(len, words)) / 3

    def _divided(self, line: Line, tokens: list[slice]) -> tuple[Entry, ...]:
        @cache
        def best_from(start: int) -> tuple[float, tuple[Entry, ...]]:
            choices = []
            for stop in range(start + 1, min(start + _MOST_TOKENS, len(tokens)) + 1):
                entry = self._entry(line, slice(tokens[start].start, tokens[stop - 1].stop))
                cost, rest = best_from(stop)
                own = entry.surprise + _PER_ENTRY if entry.cells else _absence(line, tokens[start:stop])
                if stop == start + 1 and len(entry.spelling) < 2:
                    # A lone character is a bullet or a rule, unless the grid has it too, as in VITAMIN C.
                    choices.append((cost + (-1 if entry.label in _RULES else 2), rest))
                else:
                    choices.append((cost + own, (entry, *rest)))
            return min(choices, key=lambda choice: choice[0], default=(0.0, ()))

        return best_from(0)[1]

    def _entry(self, line: Line, frames: slice) -> Entry:
        label = "".join(line.seen[frames]).strip()
        best = Entry(label, "".join(map(plain, label)))
        spellings = LETTERS.spellings(line.chances[frames])
        top = max(spellings.values(), default=0)
        costs = {spelling: math.log(top / chance) for spelling, chance in spellings.items() if chance}
        if len(best.spelling) > 3 and best.spelling[0] in _TICK_BOXES:
            costs.setdefault(best.spelling[1:], 7)
        for spelling, cost in costs.items():
            if cost < best.surprise and len(spelling) >= 2:
                surprise, cells = self._place(spelling)
                if cost + surprise < min(best.surprise, _allowance(spelling)):
                    best = Entry(label, spelling, cells, cost + surprise)
        return best

    def _place(self, spelling: str) -> tuple[float, tuple[Cell, ...]]:
        """The least surprising place for it."""
        ways = np.arange(len(self._next))[:, None]
        path = [np.broadcast_to(np.arange(len(self._cells)), (len(ways), len(self._cells)))]
        for _ in spelling[1:]:
            path.append(self._next[ways, path[-1]])
        total = np.sum([self._surprises[at, SYMBOLS.index(s)] for at, s in zip(path, spelling, strict=True)], axis=0)
        best = np.unravel_index(total.argmin(), total.shape)
        return float(total[best]), tuple(self._cells[at[best]] for at in path if at[best] < len(self._cells))


def _allowance(spelling: str) -> float:
    """The most surprise to accept. A short word is nearly in any grid by chance."""
    return {2: 0.5, 3: 4, 4: 7.5}.get(len(spelling), _ABSENT)


def _absence(line: Line, tokens: list[slice]) -> float:
    """A phrase that is absent as a whole stays whole, unless a part of it is found that is too long to be chance."""
    return _ABSENT + 1.2 * sum(len("".join(line.seen[token]).strip()) for token in tokens)


def _phrases(line: Line) -> list[list[slice]]:
    """The frames of each token, grouped between commas and the like, without numbering."""
    phrases: list[list[slice]] = [[]]
    start = 0
    for at, character in enumerate([*line.seen, ","]):
        token = "".join(line.seen[start:at])
        ends_number = character in (".", ")") and token.lstrip("(").isdigit()
        if character and (character in _SEPARATORS or character in " (" or ends_number):
            if not _NUMBERING.fullmatch(token):
                phrases[-1].append(slice(start, at))
            if character != " ":
                phrases.append([])
            start = at + 1
    return [tokens for tokens in phrases if tokens]
