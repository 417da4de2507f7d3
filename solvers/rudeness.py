"""Finding a listed rude word in what a member wrote."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from solvers.puzzle import Assets

_LISTS = ("latin", "spanish", "portuguese", "greek", "cyrillic")
_DISGUISES = str.maketrans("013457@$аеіорсѕух", "oieastasaeiopcsyx")
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_LONGEST, _SHORTEST_INSIDE, _SHORTEST_AT_START = 9, 5, 4  # shorter words turn up in any grid by chance


@lru_cache(maxsize=8)
def _words(text: str) -> frozenset[str]:
    return frozenset(text.casefold().split())


def _unaccented(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


@lru_cache(maxsize=2)
def _listed(*lists: str) -> frozenset[str]:
    return _words(_unaccented("\n".join(lists)))


@lru_cache(maxsize=2)
def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns.split())))


class Rudeness:
    """Knows every language's list, since a member may write in any."""

    def __init__(self, assets: Assets) -> None:
        self._rude = _listed(*(assets.read(f"words/rude/{name}.txt") for name in _LISTS))
        self._everyday = _words(assets.read("words/rude/everyday.txt"))
        self._insults = _any_of(assets.read("words/rude/insults.txt"))

    def in_phrases(self, phrases: Iterable[str]) -> str | None:
        """Whole words only, so that GRAPE and THERAPIST pass. A phrase is also read without its spaces."""
        for phrase in phrases:
            words = re.findall(r"(?:[^\W_]|[@$])+", unicodedata.normalize("NFKC", phrase).casefold())
            spelt_out = ["".join(run) for is_letter, run in groupby(words, lambda word: len(word) == 1) if is_letter]
            for word in (*words, *spelt_out, *(run[1:] for run in spelt_out)):  # the first letter may be a word
                if self._is_rude(word) or any(map(self._insults.match, _readings(word))):
                    return word
            if self._is_rude(whole := "".join(words)):
                return whole
        return None

    def in_grid(self, lines: Iterable[str], hidden: Iterable[str]) -> str | None:
        """What lies inside one of the `hidden` words does not count."""
        inside = " ".join(hidden).casefold()
        spelt = (word for line in lines for word in _stretches(line.casefold()))
        return next((word for word in spelt if self._is_rude(word) and word not in inside + inside[::-1]), None)

    def _is_rude(self, word: str) -> bool:
        return not word.isdigit() and word not in self._everyday and not self._rude.isdisjoint(_readings(word))


def _readings(word: str) -> tuple[str, ...]:
    """Without accents, then also without disguises, and with a letter that is drawn out cut to one or two."""
    plain = word if word.isascii() else _unaccented(word)
    bare = plain.translate(_DISGUISES) if re.search("[a-z]", plain) else plain  # Russian is no disguise
    if not _DRAWN_OUT.search(bare):
        return plain, bare
    return plain, bare, _DRAWN_OUT.sub(r"\1", bare), _DRAWN_OUT.sub(r"\1\1", bare)


def _stretches(line: str) -> Iterator[str]:
    yield line
    yield line[:_SHORTEST_AT_START]
    for length in range(_SHORTEST_INSIDE, _LONGEST + 1):
        yield from (line[start : start + length] for start in range(len(line) - length + 1))
