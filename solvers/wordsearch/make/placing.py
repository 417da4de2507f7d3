"""Laying words in a grid. A set of cells is one integer, so every start for a word is tried at once."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from solvers.wordsearch.lines import flattened

EMPTY = " "

# The outer lines stay clear the longest, so left to chance they would get twice their share of the words.
_INLAND_SHARE = 0.5


class Layout:
    """Cells are numbered as in a flattened grid, and a direction is the step from one cell to the next."""

    def __init__(self, blank: Sequence[str], directions: Sequence[tuple[int, int]]) -> None:
        """Takes the rows of a square, with EMPTY wherever a letter may go."""
        self.size = size = len(blank)
        self.steps = [down * (size + 1) + across for down, across in directions]
        self.flat = list(flattened(blank))
        self.placed: dict[str, range] = {}
        self._everywhere = sum(1 << cell for cell, letter in enumerate(self.flat) if letter == EMPTY)
        self._empty = self._everywhere
        self._edges = {  # by the step that runs along them
            1: (1 << size) - 1 | ((1 << size) - 1) << (size - 1) * (size + 1),
            size + 1: sum((1 | 1 << size - 1) << row * (size + 1) for row in range(size)),
        }
        self._holding: dict[str, int] = defaultdict(int)
        self._along: dict[int, int] = defaultdict(int)  # words may cross, but never share a stretch of one line
        self._uses = dict.fromkeys(self.steps, 0)

    def scatter(self, word: str, crossing: bool, rng: Random) -> bool:
        """Puts the word in the least used direction that has room, across another or clear of all as asked."""
        steps = sorted(self.steps, key=lambda step: (self._uses[step], rng.random()))
        for step in steps:
            anywhere, crossed, _ = self._starts(word, step)
            if anywhere:
                starts = (crossed if crossing else anywhere & ~crossed) or anywhere
                if rng.random() < _INLAND_SHARE:
                    starts = starts & ~self._edges.get(abs(step), 0) or starts
                self._put(word, _any_of(starts, rng), step)
                return True
        return False

    def interlock(self, word: str, rng: Random) -> bool:
        """Puts the word where it shares most letters, to save room."""
        choices = [
            (shared, -self._uses[step], rng.random(), starts, step)
            for step in self.steps
            for shared, starts in enumerate(self._starts(word, step))
            if starts
        ]
        if choices:
            *_, starts, step = max(choices)
            self._put(word, _any_of(starts, rng), step)
        return bool(choices)

    def stack(self, word: str) -> bool:
        """Puts the word in the first gap, across if it can go across: the last resort for a very full grid."""
        for step in self.steps:
            if starts := self._starts(word, step)[0]:
                self._put(word, (starts & -starts).bit_length() - 1, step)
                return True
        return False

    def remove(self, word: str) -> None:
        cells = self.placed.pop(word)
        self._uses[cells.step] -= 1
        for cell in cells:
            self._along[abs(cells.step)] &= ~(1 << cell)
            if not any(used >> cell & 1 for used in self._along.values()):
                self._holding[self.flat[cell]] &= ~(1 << cell)
                self._empty |= 1 << cell
                self.flat[cell] = EMPTY

    def room_for(self, letters: str, rng: Random) -> range | None:
        """Cells that could spell the letters, in any of the directions, without disturbing a word."""
        step = rng.choice(self.steps)
        starts = self._starts(letters, step)[0]
        if not starts:
            return None
        start = _any_of(starts, rng)
        return range(start, start + step * len(letters), step)

    def _starts(self, word: str, step: int) -> tuple[int, int, int]:
        """The cells from which the word fits: all, those where it crosses a word, and those where it crosses two."""
        fits, once, twice = self._everywhere, 0, 0
        unused = ~self._along[abs(step)]
        for index, letter in enumerate(word):
            same = self._holding[letter] & unused
            allowed, shift = same | self._empty, index * step
            same, allowed = (same >> shift, allowed >> shift) if shift > 0 else (same << -shift, allowed << -shift)
            fits &= allowed
            if not fits:
                break
            twice |= once & same
            once |= same
        return fits, fits & once, fits & twice

    def _put(self, word: str, start: int, step: int) -> None:
        self.placed[word] = range(start, start + step * len(word), step)
        self._uses[step] += 1
        for cell, letter in zip(self.placed[word], word, strict=True):
            self.flat[cell] = letter
            self._holding[letter] |= 1 << cell
            self._along[abs(step)] |= 1 << cell
            self._empty &= ~(1 << cell)


def _any_of(cells: int, rng: Random) -> int:
    digits = f"{cells:b}"
    return len(digits.split("1", rng.randrange(cells.bit_count()) + 1)[-1])
