"""Lists of words, however people type them."""

import re
from collections.abc import Iterable

from solvers.prose import quoted
from solvers.puzzle import PuzzleError
from solvers.text import check_size
from solvers.wordsearch.alphabet import check_drawable, label_of, letters_of
from solvers.wordsearch.rules import Word

MAX_WORDS = 2000

_SEPARATOR = re.compile(r"[,;|/\t\r\n\u2028•·、，；،]")
_NUMBERING = re.compile(r"(?:^|(?<=\s))\(?[0-9]{1,4}(?:\)|\.(?![0-9]))|\[[ xX]?\]")


def entries_of(text: str) -> list[str]:
    """The labels in a piece of a list, without bullets or numbering. A space does not end a word."""
    labels = (label_of(entry) for part in _SEPARATOR.split(text) for entry in _NUMBERING.split(part))
    return [label for label in labels if any(map(str.isalnum, label))]


def too_many_words() -> PuzzleError:
    return PuzzleError(f"That is more than {MAX_WORDS:,} words, the limit for a word search.")


def distinct(words: Iterable[Word]) -> tuple[Word, ...]:
    """The first word of each spelling."""
    firsts: dict[str, Word] = {}
    for word in words:
        firsts.setdefault(word.letters, word)
        if len(firsts) > MAX_WORDS:
            raise too_many_words()
    return tuple(firsts.values())


def words_to_hide(text: str) -> tuple[tuple[Word, ...], str]:
    """A member's own words, and a note if they were not taken quite as typed."""
    check_size(len(text))
    notes = []
    labels = entries_of(text.replace("ß", "ss"))
    if len(labels) == 1 and labels[0].count(" ") >= 2:
        labels = entries_of(labels[0].replace(" ", ","))
        notes.append("The list has no commas, so each space was taken to end a word.")
    for entry in _SEPARATOR.split(text):
        if not entry.isascii() and entry.strip() and not any(map(str.isalnum, entry)):
            raise PuzzleError(f"{quoted(entry.strip())} has no letters: emoji and symbols cannot be hidden in a grid.")
    if not labels:
        raise PuzzleError("There are no words in that list. Put commas between them, as in cat, dog, ice cream.")
    words = distinct(Word(label, "".join(letters_of(label))) for label in labels)
    check_drawable(word.label for word in words)
    for word in words:
        if len(word.letters) < 2:
            raise PuzzleError(f"{quoted(word.label)} is too short to hide. A word needs at least 2 letters.")
    if len(words) < len(labels):
        notes.append("Repeated words are hidden once.")
    return words, " ".join(notes)
