"""What a grid must not spell by chance: a second copy of a word, or anything rude."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from solvers.puzzle import Assets
from solvers.wordsearch.alphabet import plain_form, script_of
from solvers.wordsearch.lines import lines_of_shape, offsets
from solvers.wordsearch.make.placing import Layout

_HEAD = 3  # the length of the shortest rude word


@lru_cache(maxsize=8)
def _by_head(text: str) -> dict[str, tuple[str, ...]]:
    """A list's words, forwards and backwards, by their first letters."""
    groups = defaultdict(list)
    for word in text.upper().split():
        for reading in (word, word[::-1]):
            groups[reading[:_HEAD]].append(reading)
    return {head: tuple(readings) for head, readings in groups.items()}


class Watch:
    """Looks over grids that hide the given words."""

    def __init__(self, words: Sequence[str], filler: str, language: str | None, assets: Assets) -> None:
        self._words = words
        letters = set("".join(words) + filler)
        self._unaccented = {ord(letter): plain_form(letter) for letter in letters if plain_form(letter) != letter}
        scripts = sorted({script_of(letter).lower() for letter in letters} & {"greek", "cyrillic"} | {"latin"})
        lists = [*scripts, language] if language and language in assets.names("words/rude") else scripts
        self._rude = [_by_head(assets.read(f"words/rude/{name}.txt")) for name in lists]

    def accidents(self, layout: Layout, flat: Sequence[str]) -> list[list[int]]:
        """The cells of each. What lies wholly inside a hidden word, as TIN does in PLATINUM, is no accident."""
        lines = lines_of_shape(layout.size, layout.size)
        text = lines.forwards(flat)
        spelt = [
            (offset, len(word))
            for word in self._words
            for reading in dict.fromkeys((word, word[::-1]))
            if reading in text
            for offset in offsets(text, reading)
        ]
        spelt += self._rude_in(text.translate(self._unaccented) if self._unaccented else text)
        whole = {(cells[0], cells[-1]) for cells in layout.placed.values()}
        found = []
        for offset, length in spelt:
            first, last = lines.positions[offset], lines.positions[offset + length - 1]
            if (first, last) not in whole and (last, first) not in whole:
                cells = lines.positions[offset : offset + length]
                if not any(first in word and last in word and cells[1] in word for word in layout.placed.values()):
                    found.append(cells)
        return found

    def _rude_in(self, text: str) -> Iterable[tuple[int, int]]:
        return [
            (offset, len(word))
            for heads in self._rude
            for offset in range(len(text))
            if (words := heads.get(text[offset : offset + _HEAD])) and text.startswith(words, offset)
            for word in words
            if text.startswith(word, offset)
        ]
