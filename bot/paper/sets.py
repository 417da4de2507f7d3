"""Gathering sheets that all differ. Only the jobs that need the PDF library import it."""

from math import inf
from random import Random
from typing import Any

from bot.paper.sheets import Look, Sheet
from bot.resources import ASSETS
from solvers.catalogue import puzzle_of
from solvers.puzzle import Budget, GaveUp, Options
from solvers.wording import Text

_PATIENCE = 5  # tries in a row that give nothing new


def make_sheet(kind: str, options: Options, seed: str | None, *, budget: Budget) -> Sheet[Any]:
    puzzle = puzzle_of(kind)
    made = puzzle.generate(options, Random(seed), budget, ASSETS)
    solution = puzzle.solve(made.board, budget.part(budget.seconds))  # a generator may use all of its time
    if solution.status != "solved" or solution.board is None:
        raise GaveUp(solution.message)
    return Sheet(made, solution.board, solution.unique is False)


class ClassSet:
    """Takes each try's sheet, or its failure, for as long as it `wants_more`."""

    def __init__(self, kind: str, copies: int) -> None:
        self.kind, self.copies = kind, copies
        self.tries = 0
        self._sheets: dict[str, Sheet[Any]] = {}
        self._misses = 0

    @property
    def sheets(self) -> list[Sheet[Any]]:
        return list(self._sheets.values())

    @property
    def wants_more(self) -> bool:
        return len(self._sheets) < self.copies and self._misses < _PATIENCE

    def take(self, outcome: Sheet[Any] | GaveUp) -> None:
        """Raises GaveUp if it has come to the end of its patience without a single sheet."""
        self.tries += 1
        self._misses += 1
        if isinstance(outcome, GaveUp):
            if not self._sheets and not self.wants_more:
                raise outcome
        elif (text := puzzle_of(self.kind).write(outcome.made.board)) not in self._sheets:
            self._sheets[text], self._misses = outcome, 0

    @property
    def notes(self) -> list[Text]:
        """What the generator said, once each."""
        return list(dict.fromkeys(sheet.made.note for sheet in self.sheets if sheet.made.note))

    @property
    def shortfall(self) -> Text | None:
        if len(self._sheets) == self.copies:
            return None
        return Text.plural(
            "Only {count} different sheet of the {copies} could be made. Try another size or difficulty.",
            "Only {count} different sheets of the {copies} could be made. Try another size or difficulty.",
            count=len(self._sheets),
            copies=self.copies,
        )


def checked_title(typed: str, *, budget: Budget) -> str:
    from bot.paper.fonts import printable_title

    return printable_title(typed)


def as_pdf(kind: str, sheets: list[Sheet[Any]], look: Look, *, budget: Budget) -> bytes:
    from bot.paper.pages import bound

    return bound(kind, sheets, look, budget.part(inf))  # sheets that were made are never given up
