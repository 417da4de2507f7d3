"""A word list that is to be saved, checked now so that every board can use it later."""

from contextlib import suppress
from typing import NamedTuple

from bot.reading.files import contents_of
from solvers.puzzle import Budget, PuzzleError
from solvers.reading.cells import Source, as_text
from solvers.wording import Text, listed, shortened
from solvers.wordsearch.make.hiding import SIZES
from solvers.wordsearch.play.clues import check_clues, in_list_order, listed_as
from solvers.wordsearch.read.wordlist import words_to_hide


class WordList(NamedTuple):
    text: str  # what to store
    entries: tuple[str, ...]  # each word, with its clue if it has one
    without_answers: tuple[str, ...]  # as a board lists them
    notes: tuple[Text, ...]
    source: Source


def read_list(source: Source | bytes, *, budget: Budget) -> WordList:
    """From typed words or a file's bytes. Raises PuzzleError."""
    contents, assumed = contents_of(source, budget) if isinstance(source, bytes) else (source, ())
    text = as_text(contents)
    words, notes = words_to_hide(text)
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
    tidied = "\n".join(entries)
    with suppress(PuzzleError):
        if words_to_hide(tidied)[0] == words:
            text = tidied
    shown = map(listed_as, in_list_order(words) if any(word.clue for word in words) else words)
    return WordList(text, entries, tuple(shown), (*assumed, *notes), contents)
