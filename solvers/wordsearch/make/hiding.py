"""Hiding a list of words: lay them, fill the gaps, then mend whatever the grid spells by accident."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from solvers.puzzle import Assets, Budget
from solvers.wordsearch.make.accidents import Watch
from solvers.wordsearch.make.filler import Filler
from solvers.wordsearch.make.placing import EMPTY, Layout
from solvers.wordsearch.make.shapes import blank_grid
from solvers.wordsearch.rules import DIRECTIONS

SIZES = range(8, 26)
QUICK_TRIES, ALL_TRIES = 2, 60

_MENDING_ROUNDS = 60
_PATIENCE = 8  # rounds of mending without progress
_SCATTERED_TRIES = 10
_INTERLOCKED_TRIES = 50  # counting the scattered ones


class Grade(NamedTuple):
    size: int
    directions: int  # how many, from the start of DIRECTIONS
    crossing: float  # the share of words that try to cross another
    cells_per_word: float  # for themes
    decoys: bool


class Style(NamedTuple):
    grade: Grade
    shape: str
    language: str | None
    masks_accents: bool


class Attempt(NamedTuple):
    rows: tuple[str, ...]  # none if it failed
    left_out: list[str]
    directions: int = 0  # how many were used


class Setter:
    """Hides one list of words in grids of any size."""

    def __init__(self, words: Sequence[str], style: Style, rng: Random, budget: Budget, assets: Assets) -> None:
        self._words = words
        self._grade = style.grade
        self._shape = style.shape
        self._budget = budget
        self._filler = Filler(words, style.language, style.masks_accents)
        self._watch = Watch(words, self._filler.letters, style.language, assets)
        self._seed = rng.getrandbits(64)

    def grow(self, size: int) -> Attempt:
        """The first grid from this size up that takes the words readily, so that it would do so again."""
        for roomier in range(size, SIZES[-1]):
            if (attempt := self.fit(roomier, QUICK_TRIES)).rows:
                return attempt
        return self.fit(SIZES[-1], ALL_TRIES)

    def fit(self, size: int, tries: int) -> Attempt:
        """A grid, or else the fewest words that any try left out."""
        # Each size has its own stream, so a size that is suggested with one seed is sure to work with it.
        rng = Random(self._seed + size)
        best = list(self._words)
        too_long = sum(len(word) > size for word in self._words)
        for number in range(tries):
            layout = Layout(blank_grid(self._shape, size), DIRECTIONS[: self._grade.directions])
            left_out = self._lay(layout, number, rng)
            if not left_out and (rows := self._fill(layout, rng)):
                return Attempt(rows, [], len({cells.step for cells in layout.placed.values()}))
            best = min(best, left_out or best, key=len)
            if len(best) == too_long or (left_out and len(best) > max(20, len(self._words) // 2)):
                break
        return Attempt((), best)

    def _lay(self, layout: Layout, number: int, rng: Random) -> list[str]:
        """Places the words, more tightly on later tries. Returns those that found no room."""
        waiting = sorted(self._words, key=lambda word: -len(word) - 2 * rng.random())
        left_out = []
        history: list[int] = []
        for _ in range(_MENDING_ROUNDS):
            self._budget.spend()
            for word in waiting:
                if number < _SCATTERED_TRIES:
                    # The first few stand clear, or all the others would huddle round one.
                    may_cross = len(layout.placed) * 4 >= len(self._words)
                    crossing = number > 0 or (may_cross and rng.random() < self._grade.crossing)
                    placed = layout.scatter(word, crossing, rng)
                elif number < _INTERLOCKED_TRIES:
                    placed = layout.interlock(word, rng)
                else:
                    placed = layout.stack(word)
                if not placed:
                    left_out.append(word)
            if left_out:
                return left_out
            waiting = []
            for cells in self._watch.accidents(layout, layout.flat):
                if all(layout.flat[cell] != EMPTY for cell in cells):
                    cell = rng.choice(cells)
                    waiting.append(rng.choice([word for word, used in layout.placed.items() if cell in used]))
                    layout.remove(waiting[-1])
            history.append(len(waiting))
            if not waiting or len(history) - history.index(min(history)) > _PATIENCE:
                break
        return waiting

    def _fill(self, layout: Layout, rng: Random) -> tuple[str, ...]:
        flat = [rng.choice(self._filler.letters) if letter == EMPTY else letter for letter in layout.flat]
        if self._grade.decoys:
            self._add_decoys(layout, flat, rng)
        for number in range(_MENDING_ROUNDS):
            self._budget.spend()
            if number < _MENDING_ROUNDS // 3:
                self._filler.mask_accents(flat, layout.flat, rng)
            accidents = self._watch.accidents(layout, flat)
            if not accidents:
                return tuple("".join(flat).splitlines())
            # Many short words can leave a cell no safe letter of their own.
            letters = self._filler.letters if number < _MENDING_ROUNDS // 3 else self._filler.spare_letters
            for cells in accidents:
                flat[rng.choice([cell for cell in cells if layout.flat[cell] == EMPTY])] = rng.choice(letters)
        return ()

    def _add_decoys(self, layout: Layout, flat: list[str], rng: Random) -> None:
        """False starts: the first few letters of a word, which then go astray."""
        taken: set[int] = set()
        longer = [word for word in self._words if len(word) > 3]
        for word in rng.sample(longer, len(longer)):
            for length in range(min(len(word) - 1, 5), 2, -1):
                cells = layout.room_for(word[:length], rng)
                if cells and taken.isdisjoint(cells):
                    taken.update(cell for cell in cells if layout.flat[cell] == EMPTY)
                    for cell, letter in zip(cells, word, strict=False):
                        flat[cell] = letter
                    break
