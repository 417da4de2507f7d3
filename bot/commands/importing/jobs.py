"""What worker processes run. They import this module, so it stays light."""

from contextlib import suppress

from msgspec.structs import replace

from bot.reading.choosing import for_editing, read_source
from bot.reading.files import read_file
from bot.reading.reading import Reading
from solvers.catalogue import puzzle_of
from solvers.puzzle import Budget, GaveUp, PuzzleError
from solvers.wording import NOTHING, Text

_MOST_IN_A_FORM = 4000
_CHECKING_SECONDS = 1


def propose(source: str | bytes, kind: str | None, *, budget: Budget) -> Reading:
    """The text for Edit is made now, because a form must open at once and so cannot wait for a worker."""
    reading = read_source(source, kind, budget) if isinstance(source, str) else read_file(source, kind, budget)
    if kind and isinstance(source, str) and reading.doubts and not reading.refusal:
        reading = replace(reading, refusal=_fault_in(reading, budget))
    ruled = for_editing(reading.text, reading.kind or None, budget) if fits_a_form(reading.text) else ""
    return replace(reading, ruled=ruled if fits_a_form(ruled) else "")


def _fault_in(reading: Reading, budget: Budget) -> Text:
    """Whoever names the kind wants the number that repeats, more than a doubt about the kind."""
    with suppress(GaveUp):
        try:
            puzzle_of(reading.kind).prepare(reading.board, budget.part(_CHECKING_SECONDS))
        except PuzzleError as error:
            return error.text
    return NOTHING


def fits_a_form(text: str) -> bool:
    return len(text.encode("utf-16-le", "replace")) // 2 <= _MOST_IN_A_FORM
