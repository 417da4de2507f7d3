"""Finding a listed rude word in what a member wrote."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from solvers.puzzle import Assets

_LISTS = ("latin", "spanish", "portuguese", "greek", "cyrillic")
_DISGUISES = str.maketrans("013457@$", "oieastas")
_LONGEST, _SHORTEST_INSIDE, _SHORTEST_AT_START = 9, 5, 4  # shorter words turn up in any grid by chance


@lru_cache(maxsize=8)
def _words(text: str) -> frozenset[str]:
    return frozenset(text.casefold().split())


def _unaccented(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


@lru_cache(maxsize=2)
def _listed(*lists: str) -> frozenset[str]:
    return _words(_unaccented("\n".join(lists)))


class Rudeness:
    """Knows every language's list, since a member may write in any."""

    def __init__(self, assets: Assets) -> None:
        self._rude = _listed(*(assets.read(f"words/rude/{name}.txt") for name in _LISTS))
        self._everyday = _words(assets.read("words/rude/everyday.txt"))

    def in_phrases(self, phrases: Iterable[str]) -> str | None:
        """Whole words only, so that GRAPE and THERAPIST pass. A phrase is also read without its spaces."""
        for phrase in phrases:
            words = re.findall(r"(?:[^\W_]|[@$])+", unicodedata.normalize("NFKC", phrase).casefold())
            if found := next(filter(self._is_rude, (*words, "".join(words))), None):
                return found
        return None

    def in_grid(self, lines: Iterable[str], hidden: Iterable[str]) -> str | None:
        """What lies inside one of the `hidden` words does not count."""
        inside = " ".join(hidden).casefold()
        spelt = (word for line in lines for word in _stretches(line.casefold()))
        return next((word for word in spelt if self._is_rude(word) and word not in inside + inside[::-1]), None)

    def _is_rude(self, word: str) -> bool:
        plain = word if word.isascii() else _unaccented(word)
        return not word.isdigit() and word not in self._everyday and plain.translate(_DISGUISES) in self._rude


def _stretches(line: str) -> Iterator[str]:
    yield line
    yield line[:_SHORTEST_AT_START]
    for length in range(_SHORTEST_INSIDE, _LONGEST + 1):
        yield from (line[start : start + length] for start in range(len(line) - length + 1))
