"""A word list that is to be saved, checked now so that every board can use it later."""

from contextlib import suppress
from typing import NamedTuple

from bot.reading.files import text_in
from bot.reading.text import Decoded
from solvers.puzzle import Budget, PuzzleError
from solvers.wording import Text, listed, shortened
from solvers.wordsearch.make.hiding import SIZES
from solvers.wordsearch.play.clues import check_clues
from solvers.wordsearch.read.wordlist import words_to_hide

MAX_WORDS = 200


class WordList(NamedTuple):
    text: str  # what to store
    entries: tuple[str, ...]  # each word, with its clue if it has one
    notes: tuple[Text, ...]


def read_list(source: str | bytes, *, budget: Budget) -> WordList:
    """From typed words or a file's bytes. Raises PuzzleError."""
    found = text_in(source) if isinstance(source, bytes) else Decoded(source, None)
    words, notes = words_to_hide(found.text)
    if len(words) > MAX_WORDS:
        raise PuzzleError(
            Text("That is more than {most} words, the limit for a theme. Split it into several.", most=MAX_WORDS)
        )
    if too_long := [shortened(word.label, 30) for word in words if len(word.letters) > SIZES[-1]]:
        raise PuzzleError(
            Text(
                "No grid can hold {words}: the largest size is {size}, so a word can have at most {size} letters.",
                words=listed(too_long, most=8),
                size=SIZES[-1],
            )
        )
    check_clues(words)
    entries = tuple(f"{word.label} = {word.clue}" if word.clue else word.label for word in words)
    # What was skipped need not be kept, unless the list reads otherwise without it.
    text, tidied = found.text, "\n".join(entries)
    with suppress(PuzzleError):
        if words_to_hide(tidied)[0] == words:
            text = tidied
    return WordList(text, entries, (*found.notes, *notes))
