"""What a kind declares so that its puzzles can be read, and told from those of the other kinds."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import filterfalse
from math import sqrt
from typing import ClassVar, Generic, NoReturn

from msgspec.structs import replace

from solvers.grid import Cell, are_labels
from solvers.puzzle import BoardT, Parsed, PuzzleError
from solvers.reading.blocks import IsCell
from solvers.reading.cells import Source
from solvers.reading.page import Page
from solvers.reading.tables import Finder, Table
from solvers.reading.text import Row
from solvers.wording import Template, Text, joined, quoted

POOR_FIT = 0.5
_SIZE_BONUS = 1.1  # for a table that is as large as its header says

_TOKEN = re.compile(r"[^\s,;|]+")

_NO_GRID = Template("Line {line}: no grid starts here or below. Put a row on each line, with spaces between cells.")
_SECOND_GRID = Template("Line {line} starts a second grid. Give one puzzle at a time.")
_NOT_A_CELL = Template("Line {line}: {typed} cannot go in {cell}.")
_RAGGED = Template(
    "Line {line} has {count} cell, but other rows have {width}. That is row {row} of the grid.",
    "Line {line} has {count} cells, but other rows have {width}. That is row {row} of the grid.",
)
_NOT_A_ROW = Text("If it is a title or a word, put a blank line between it and the grid.")
STRAY_ROW = Template("Line {line} looks like part of the grid, but was left out.")
_FOLDED = Template("The cells came one to a line, and were put in rows of {width}.")


@dataclass(frozen=True)
class Match(Generic[BoardT]):
    """The most that one kind can make of a page."""

    fit: float  # how well it obeys the kind's rules, from 0 to 1; under POOR_FIT it is probably something else
    weight: float  # how much of the page it accounts for: about two for each cell
    read: Callable[[], Parsed[BoardT]]  # raises PuzzleError with the line and the cause
    table: Table | None = None

    @property
    def score(self) -> float:
        return self.fit * sqrt(self.weight)


class Reader(ABC, Generic[BoardT]):
    @abstractmethod
    def match(self, page: Page) -> Match[BoardT]:
        """Raises nothing: a mistake in the puzzle is raised by the match's `read`."""

    def parse(self, source: Source) -> Parsed[BoardT]:
        return self.match(Page(source)).read()


class TableReader(Reader[BoardT]):
    """For a kind that is written as a grid. The finder proposes tables, and the best by `fit` goes to `read`."""

    legend: ClassVar[Text]  # what a cell may hold, said after a mistake
    has_empty_edges: ClassVar[bool] = False  # whether a spreadsheet's empty row or column may be part of the grid

    @abstractmethod
    def is_cell(self, text: str) -> bool:
        """It is never asked about an empty cell, which any grid may have."""

    @abstractmethod
    def fit(self, table: Table) -> float:
        """See `Match.fit`. The table is a rectangle of any size, in which a mistake has become an empty cell."""

    @abstractmethod
    def read(self, table: Table) -> Parsed[BoardT]:
        """The table is a rectangle of cells. Raises PuzzleError if it is no puzzle."""

    def cells_in(self, solid: str) -> list[str]:
        """Of a row that is written with nothing between its cells."""
        return list(solid)

    def inside(self, table: Table) -> Table | None:
        """A smaller table, if this kind's grids are printed with something round them that looks like cells."""
        return None

    def is_stray(self, text: str, table: Table) -> bool:
        """Whether a line that was left out could be one of the table's rows."""
        tokens = _TOKEN.findall(text[:1000])
        cells = list(filter(self.is_cell, tokens))
        is_full = len(cells) >= max(table.width - 1, 3) and 3 * len(cells) > len(tokens) + table.width
        return is_full and len(set(cells)) > 1 and not are_labels(cells) and not are_labels(cells[1:])

    def match(self, page: Page) -> Match[BoardT]:
        is_cell = cache(lambda text: not text or self.is_cell(text))
        matches = [self._scored(table, is_cell) for table in self._tables(page, is_cell)]
        if not matches:
            return Match(0, 0, partial(self._refuse, _NO_GRID.fill(line=page.lines[0].number if page.lines else 1)))
        score, fit, table = max(matches, key=lambda each: each[0])
        ties = sum(other.is_folded and rank == score for rank, _, other in matches)
        is_unsure = table.is_folded and not table.has_its_size and (ties > 1 or (table.width == 1 and fit < 1))
        if is_unsure:
            table = table._replace(doubts=(_FOLDED.fill(width=table.width),))
        return Match(fit * _soundness(table, is_cell), table.weight, partial(self._read, table, is_cell), table)

    def _tables(self, page: Page, is_cell: IsCell) -> Iterator[Table]:
        finder = Finder(page, is_cell, self.has_empty_edges)
        plain = finder.plain()
        tables = [plain] if plain else [table for splitting in page.separated for table in finder.tables(splitting)]
        if not any(min(len(table.rows), table.width) > 1 and table.weight > 4 for table in tables):
            solid = (table for splitting in page.solid(self.cells_in) for table in finder.tables(splitting))
            tables = [*finder.folded(), *tables, *solid]
        return (each for table in tables for each in (self.inside(table), table) if each and each.width)

    def _scored(self, table: Table, is_cell: IsCell) -> tuple[tuple[float, bool], float, Table]:
        """A table with a mistake can win, so that the mistake is named and not cut away. It loses only a tie."""
        width = table.width
        rows = [
            row
            if len(row.cells) == width and all(map(is_cell, row.cells))
            else Row(row.number, [cell if is_cell(cell) else "" for cell in (row.cells + [""] * width)[:width]])
            for row in table.rows
        ]
        fit = self.fit(table._replace(rows=rows))
        score = fit * sqrt(table.weight) * (_SIZE_BONUS if table.has_its_size else 1)
        return (round(score, 6), rows == table.rows), fit, table

    def _read(self, table: Table, is_cell: IsCell) -> Parsed[BoardT]:
        if table.second_grid:
            raise PuzzleError(_SECOND_GRID.fill(line=table.second_grid))
        width = table.width
        for row, (line, cells) in enumerate(table.rows):
            for cell in filterfalse(is_cell, cells):
                self._refuse(_NOT_A_CELL.fill(line=line, typed=quoted(cell), cell=Cell(row, cells.index(cell)).name))
            if len(cells) != width:
                fault = _RAGGED.fill(line=line, count=len(cells), width=width, row=row + 1)
                self._refuse(joined([fault, _NOT_A_ROW if table.is_solid else None]))
        parsed = self.read(table)
        strays = [STRAY_ROW.fill(line=number) for number, text in parsed.skipped if self.is_stray(text, table)]
        return replace(parsed, notes=table.notes + parsed.notes, doubts=(*table.doubts, *parsed.doubts, *strays[:1]))

    def _refuse(self, cause: Text) -> NoReturn:
        raise PuzzleError(joined([cause, self.legend]))


def _soundness(table: Table, is_cell: IsCell) -> float:
    """The share of its places that hold a cell."""
    width = table.width
    return sum(sum(map(is_cell, row.cells[:width])) for row in table.rows) / (width * len(table.rows))
