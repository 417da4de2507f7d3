"""A word with a clue goes by that clue until it is found."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import accumulate

from solvers.puzzle import PuzzleError
from solvers.wording import Text, joined, listed, quoted, verbatim
from solvers.wordsearch.alphabet import DRAWABLE, bare, undrawable
from solvers.wordsearch.rules import Board, Word, finders

# The pictures' font also has the punctuation and symbols in these ranges.
SIGNS = ((0x0020, 0x002F), (0x2000, 0x20BF), (0x2100, 0x215F))
_MOST_PICTURED = 20  # words
_ROOM_FOR_WORDS = 1000  # characters


def listed_as(word: Word) -> str:
    """What may be shown before the word is found: "cat (6)", or the word itself if it has no clue."""
    return f"{word.clue} ({len(word.letters)})" if word.clue else word.label


def has_clues(board: Board) -> bool:
    return any(word.clue for word in board.words)


def to_find(board: Board) -> list[str]:
    found = finders(board)
    return [listed_as(word) for index, word in enumerate(board.words) if index not in found]


def is_listed_in_public_text(board: Board) -> bool:
    """A long list would make the picture so tall that a chat would shrink it."""
    return has_clues(board) or len(board.words) > _MOST_PICTURED


def public_list(board: Board) -> list[Text]:
    if not is_listed_in_public_text(board):
        return []
    words = to_find(board)
    if has_clues(board):
        return list(map(verbatim, words))
    fitting = sum(length <= _ROOM_FOR_WORDS for length in accumulate(len(word) + 2 for word in words))
    return [Text("To find: {words}.", words=listed(words, most=fitting))]


def in_list_order(words: Iterable[Word]) -> tuple[Word, ...]:
    """Alphabetical by what is shown, so that a clue's place in the list says nothing of its word."""
    return tuple(sorted(words, key=lambda word: bare(word.clue.upper() or word.letters)))


def words_clued(board: Board, typed: str) -> list[int]:
    """The positions of the words with this clue, typed with or without its length, or else of those it begins."""
    wanted = _key(typed)
    clued = [(index, word) for index, word in enumerate(board.words) if word.clue]
    exact = [index for index, word in clued if wanted in (_key(word.clue), _key(listed_as(word)))]
    return exact or [index for index, word in clued if f"{_key(word.clue)} ".startswith(f"{wanted} ")]


def _key(text: str) -> str:
    return " ".join(re.findall(r"\w+", bare(text.casefold()))) or text.strip()


def check_clues(words: Iterable[Word]) -> None:
    for word in words:
        for character in "" if word.clue.isascii() else unicodedata.normalize("NFKC", word.clue):
            if not any(low <= ord(character) <= high for low, high in (*DRAWABLE, *SIGNS)):
                advice = Text("Use Latin, Greek or Cyrillic letters.")
                raise PuzzleError(joined([_undrawable(character, word.clue), advice]))


def _undrawable(character: str, clue: str) -> Text:
    if character.isalpha():
        return undrawable(character, clue)
    return Text("Pictures cannot show {symbol} in the clue {clue}.", symbol=character, clue=quoted(clue))
