"""Text or cells to a reading: each kind makes what it can of the page, and the best match wins."""

from typing import Any

from bot.reading.reading import READING_SECONDS, Reading
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget, PuzzleError
from solvers.reading.cells import Source, as_text
from solvers.reading.page import Page
from solvers.reading.reader import POOR_FIT, Match
from solvers.reading.ruling import ruled
from solvers.reading.text import check_size, left_out
from solvers.wording import Template, Text

_CLOSE = 0.95  # of the best score
_LEAST_STRANGER = 3  # rows, and cells in each

_WHICH_KIND = Text("I cannot tell what kind of puzzle that is.")
_STRANGER = Text("That grid does not follow the rules of any puzzle that I know.")
_POOR = Template("That does not follow the rules of this puzzle ({title}), so it may be another kind.")
_RIVAL = Template("It could also be another kind of puzzle ({title}).")


def read_source(source: Source, kind: str | None, budget: Budget) -> Reading:
    """What is refused comes back with its refusal, to be mended. Raises PuzzleError only for what is far too long."""
    text = as_text(source)
    check_size(len(text))
    try:
        (name, best), *others = _matches(Page(source), kind, budget)
    except PuzzleError as error:
        return Reading(kind or "", text, refusal=error.text)
    if not kind and best.fit < POOR_FIT:
        is_grid = _is_grid(best) or any(_is_grid(match) for _, match in others)
        return Reading("", text, (_STRANGER,) if is_grid else (), refusal=_WHICH_KIND)
    try:
        found = best.read()
    except PuzzleError as error:
        return Reading(name, text, refusal=error.text)
    doubts = list(found.doubts)
    if best.fit < POOR_FIT and not doubts:
        doubts.append(_POOR.fill(title=puzzle_of(name).title))
    rivals = (other for other, match in others if match.fit >= POOR_FIT and match.score >= _CLOSE * best.score)
    doubts += [_RIVAL.fill(title=puzzle_of(other).title) for other in rivals]
    return Reading(name, text, tuple(doubts), notes=(*found.notes, *left_out(found.skipped)), board=found.board)


def _matches(page: Page, kind: str | None, budget: Budget) -> list[tuple[str, Match[Any]]]:
    """The best first."""
    matches = []
    for name in [kind] if kind else KINDS:
        matches.append((name, puzzle_of(name).reader.match(page)))
        budget.part(READING_SECONDS).spend()  # it cannot give up, but a worker may move it among the long jobs
    return sorted(matches, key=lambda each: (each[1].fit < POOR_FIT, -each[1].score))


def _is_grid(match: Match[Any]) -> bool:
    return bool(match.table and min(len(match.table.rows), match.table.width) >= _LEAST_STRANGER)


def for_editing(text: str, kind: str | None, budget: Budget) -> str:
    """With its grid ruled, so that a cell which a doubt names can be found, unless that would change the puzzle."""
    try:
        _, before = _matches(Page(text), kind, budget)[0]
        if before.table is None or before.table.second_grid:
            return text
        result = ruled(before.table)
        _, after = _matches(Page(result), kind, budget)[0]
    except PuzzleError:
        return text
    return result if _contents(before) == _contents(after) else text


def _contents(match: Match[Any]) -> tuple[object, object]:
    cells = match.table and [row.cells for row in match.table.rows]
    try:
        return cells, match.read().board
    except PuzzleError:
        return cells, None
