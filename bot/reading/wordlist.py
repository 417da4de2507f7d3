"""A word list from typed text or a file, ready to be shown and saved."""

from typing import NamedTuple

from bot.reading.files import contents_of
from solvers.puzzle import Budget
from solvers.reading.cells import Source
from solvers.wordsearch.read.vocabulary import Columns
from solvers.wordsearch.read.wordlist import WordList, exact_text, read_words


class Understood(NamedTuple):
    found: WordList
    text: str  # as the `words` option takes it
    source: Source  # to be read again by other columns


def read_list(given: Source | bytes, columns: Columns | None = None, *, budget: Budget) -> Understood:
    """Raises PuzzleError."""
    source, assumed = contents_of(given, budget) if isinstance(given, bytes) else (given, ())
    found = read_words(source, columns)
    budget.spend()
    return Understood(found._replace(notes=found.notes + assumed), exact_text(found), source)
