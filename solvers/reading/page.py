"""A page of text or cells, and each way of splitting its lines into cells."""

import re
from collections.abc import Callable, Collection, Iterator
from copy import copy
from functools import cached_property
from itertools import groupby, islice, pairwise
from typing import Literal, NamedTuple

from solvers.puzzle import PuzzleError
from solvers.reading.cells import Source, as_text
from solvers.reading.code import without_code, without_latex
from solvers.reading.text import Line, delimiters_in, is_rule, lines_of, rows_of
from solvers.wording import Text

MAX_LINES = 16_000  # the largest word search pasted a cell a line, and its list
_MOST_BLANKS = 13  # in a row; a spreadsheet may save thousands

_SPACED = re.compile(r"(?<!\S)(?!\|+(?!\S))(\S+)\s*")
_LOOSE = re.compile(r"""([^\s,;|\[\]'"]+)[\s,;|\[\]'"]*""")
_SOLID = re.compile(r"(?:([0-9]{1,3}[.:)]?|[-*•])\s+(?=\S\S))?([^\s,;|:=\"']+)(?:[\"']?(?:\t| {2}| \| )(.*))?")
_BESIDE = r"(?: {2,}+([\W\d]{0,6}[^\W\d]{2}.*))?"  # a word of a list, with any number or bullet
_ALIGNED = re.compile(rf"( *+\S(?: ++\S)*?){_BESIDE}")
_ALIGNED_SOLID = re.compile(rf"( *+[^\s,;|:=]++(?: ++[^\s,;|:=]++)*?){_BESIDE}")
_WIDEST_ALIGNED = 500
_ROW_WORD = re.compile(r"^row *(?=[0-9])", re.IGNORECASE)

# Spaced cells cannot be empty. Delimited ones can, and after tabs an editor may have dropped the last few.
# Aligned cells are single characters, and stand in the column in which they were typed.
Spacing = Literal["spaced", "delimited", "tabbed", "aligned"]


class Strip(NamedTuple):
    """One line, split."""

    place: int  # in the page's lines
    cells: list[str]
    pieces: list[str]  # each cell with the gap that follows it


class Splitting(NamedTuple):
    spacing: Spacing
    strips: list[Strip]
    is_solid: bool = False  # with nothing between the cells, so that any word looks like a row

    @property
    def has_columns(self) -> bool:
        return self.spacing != "spaced"


class Page:
    """Raises PuzzleError for a source that is empty or too long."""

    def __init__(self, source: Source) -> None:
        self.text = as_text(source)
        self._is_cells = not isinstance(source, str)
        lines = _without_long_gaps(lines_of(self.text, indented=True))
        if len(lines) == 1 or (len(lines) == 2 and "/" not in lines[0].text and lines[1].text.count("/") > 2):
            lines[-1:] = [Line(lines[-1].number, part) for part in lines[-1].text.split("/")]
        if "&" in self.text:
            lines = without_latex(lines)
        if any(bracket in self.text for bracket in "[({"):
            lines = without_code(lines)
        if len(lines) > MAX_LINES:
            raise PuzzleError(Text("That has more than {most} lines, the limit for a puzzle.", most=MAX_LINES))
        self.lines = [Line(number, _ROW_WORD.sub("", text)) for number, text in _single_spaced(lines)]

    def without(self, lines: Collection[Line]) -> "Page":
        if not lines:
            return self
        page = copy(self)
        page.lines = [Line(line.number, "") if line in lines else line for line in self.lines]
        vars(page).pop("separated", None)
        return page

    @cached_property
    def separated(self) -> list[Splitting]:
        """Each way in which something may stand between the cells. The first are the most telling."""
        found = list(self._delimited())
        found.append(Splitting("spaced", self._tokens(_SPACED)))
        if any(mark in line.text for line in self.lines for mark in ",;|[]'\""):
            found.append(Splitting("spaced", self._tokens(_LOOSE)))
        return [*found, *self._aligned(_ALIGNED, is_solid=False)]

    def solid(self, cells_in: Callable[[str], list[str]]) -> list[Splitting]:
        strips = []
        for place, line in enumerate(self.lines):
            found = None if is_rule(line.text) else _SOLID.fullmatch(line.text.strip(" \t,;|\"'[]"))
            cells = [found[1], *cells_in(found[2]), found[3]] if found else []
            strips.append(_strip(place, [cell for cell in cells if cell], " "))
        return [Splitting("spaced", strips, is_solid=True), *self._aligned(_ALIGNED_SOLID, is_solid=True)]

    @property
    def _unruled(self) -> list[Line]:
        """Numbered by their places."""
        return [Line(place, line.text) for place, line in enumerate(self.lines) if not is_rule(line.text)]

    def _delimited(self) -> Iterator[Splitting]:
        lines = self._unruled
        if self._is_cells:
            yield Splitting("tabbed", [_strip(place, text.split("\t"), "\t") for place, text in lines])
            return
        for delimiter in delimiters_in(lines):
            rows = rows_of([Line(place, text.strip(" ")) for place, text in lines], delimiter)
            yield Splitting("tabbed" if delimiter == "\t" else "delimited", [_strip(*row, "\t") for row in rows])
            if delimiter == "|":  # what looks like a table's frame may be two empty columns
                yield Splitting("delimited", [_strip(place, text.split("|"), "\t") for place, text in lines])

    def _tokens(self, token: re.Pattern[str]) -> list[Strip]:
        found = ((place, list(token.finditer(text))) for place, text in self._unruled)
        return [Strip(place, [each[1] for each in tokens], [each[0] for each in tokens]) for place, tokens in found]

    def _aligned(self, row: re.Pattern[str], is_solid: bool) -> Iterator[Splitting]:
        if sum(line.text.startswith(" ") or "   " in line.text for line in self.lines) < 2:
            return
        strips = []
        for place, text in self._unruled:
            found = len(text) < _WIDEST_ALIGNED and row.fullmatch(text.rstrip())
            cells = [*found[1], *[""] * max(found.start(2) - found.end(1), 0), found[2] or ""] if found else [text]
            strips.append(_strip(place, cells, ""))
        yield Splitting("aligned", strips, is_solid)


def _strip(place: int, cells: list[str], gap: str) -> Strip:
    return Strip(place, [cell.strip() for cell in cells], [cell + gap for cell in cells])


def _without_long_gaps(lines: list[Line]) -> list[Line]:
    groups = groupby(lines, lambda line: bool(line.text.strip(" \t,;")))
    return [line for is_filled, group in groups for line in islice(group, None if is_filled else _MOST_BLANKS)]


def _single_spaced(lines: list[Line]) -> list[Line]:
    """With a blank line after every other, only a second blank line means anything."""
    if len(lines) < 7 or any(upper.text.strip() and lower.text.strip() for upper, lower in pairwise(lines)):
        return lines
    return [
        lines[0],
        *(lower for upper, lower in pairwise(lines) if lower.text.strip(" ") or not upper.text.strip(" ")),
    ]
