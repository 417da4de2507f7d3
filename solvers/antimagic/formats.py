"""Reading a square from the ways in which people save and paste one, and writing it back."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import chain, product

from solvers.antimagic.rules import LEAST_ORDER, MAX_ORDER, Numbers, Square, finished_sums, order_of, possible_sums
from solvers.grid import Cell
from solvers.puzzle import Parsed, PuzzleError
from solvers.reading.reader import TableReader
from solvers.reading.tables import Table
from solvers.reading.text import Row, check_stated_size
from solvers.wording import Template, Text, quoted

_EMPTY = re.compile(r"[.?_*x·•…□–—-]*|none|null|nan", re.IGNORECASE)
_NUMBER = re.compile(r"\+?0*([0-9]{1,9})(?:[.,]0+)?")
_SUM = re.compile(r"\W*(?:sum|total)?\W*[0-9]+", re.IGNORECASE)

_SUMS_LEFT_OUT = Text("The sums round the square were left out.")
_TOO_LARGE = Template("Line {line}: that square is larger than order {most}, the limit.")
_OBLONG = Template(
    "Line {line}: there is {count} row of {cells}, but a square has as many rows as columns.",
    "Line {line}: there are {count} rows of {cells}, but a square has as many rows as columns.",
)
_UNFIT = Template("Line {line}: {typed} cannot go in {cell}. Use a number from 1 to {most}, or . for an empty cell.")


def write_numbers(numbers: Numbers) -> str:
    order = order_of(numbers)
    rows = (numbers[start : start + order] for start in range(0, len(numbers), order))
    return "\n".join(" ".join(str(number or ".") for number in row) for row in rows)


class SquareReader(TableReader[Square]):
    legend = Text("Give a number in each cell, or . for an empty one.")
    has_empty_edges = True

    def is_cell(self, text: str) -> bool:
        return _number_in(text) is not None

    def inside(self, table: Table) -> Table | None:
        rows = _inside_sums(table.rows)
        return table._replace(rows=rows, notes=(_SUMS_LEFT_OUT,)) if rows else None

    def fit(self, table: Table) -> float:
        """A Sudoku repeats its numbers, a magic square its sums, and a sliding puzzle has sums of any size."""
        height, width = len(table.rows), table.width
        cells = [_number_in(cell) or 0 for row in table.rows for cell in row.cells]
        numbers, order = list(filter(None, cells)), max(height, width)
        usable = {number for number in numbers if number <= order**2}
        fit = (len(usable) / len(numbers)) ** 2 if numbers else 1
        if height != width:
            return fit * 0.05 * min(height, width) / order
        if order < LEAST_ORDER or (len(numbers) >= order and max(numbers) <= order):
            fit *= 0.4
        elif numbers and (max(numbers) / order**2) ** len(numbers) < 0.03:
            fit *= 0.9  # margins can make a square too, but then its numbers are all suspiciously small
        sums = list(finished_sums(cells).values()) if order <= MAX_ORDER else []
        possible = possible_sums(order)
        # These count twice, since no one wrong number could explain them.
        far_out = sum(not min(possible) - order**2 < total < max(possible) + order**2 for total in sums)
        return fit * max((len(set(sums).intersection(possible)) + 2) / (len(sums) + far_out + 2), 0.2)

    def read(self, table: Table) -> Parsed[Square]:
        rows, order = table.rows, table.width
        if min(len(rows), order) > MAX_ORDER:
            raise PuzzleError(_TOO_LARGE.fill(line=rows[0].number, most=MAX_ORDER))
        if len(rows) != order:
            width = Text.plural("{count} cell", "{count} cells", count=order)
            raise PuzzleError(_OBLONG.fill(line=rows[min(order, len(rows) - 1)].number, count=len(rows), cells=width))
        if table.header:
            check_stated_size(table.header, order, order)
        square = Square(tuple(_given(row, index, col) for index, row in enumerate(rows) for col in range(order)))
        if table.beside and all(_SUM.fullmatch(line.text) for line in table.beside):
            return Parsed(square, table._replace(beside=[]).left_over, () if table.notes else (_SUMS_LEFT_OUT,))
        return Parsed(square, table.left_over)


READER = SquareReader()


@lru_cache(maxsize=1024)
def _number_in(cell: str) -> int | None:
    """0 for an empty cell."""
    cell = unicodedata.normalize("NFKC", cell)
    return int(found[1]) if (found := _NUMBER.fullmatch(cell)) else 0 if _EMPTY.fullmatch(cell) else None


def _given(row: Row, index: int, col: int) -> int:
    number, most = _number_in(row.cells[col]) or 0, len(row.cells) ** 2
    if number > most:
        typed = quoted(row.cells[col])
        raise PuzzleError(_UNFIT.fill(line=row.number, typed=typed, cell=Cell(index, col).name, most=most))
    return number


def _inside_sums(rows: list[Row]) -> list[Row]:
    """The square, if all that stands round it is too large to be in one, or is the total of an unfinished line."""
    table = [[_number_in(cell) or 0 for cell in row.cells] for row in rows[: MAX_ORDER + 3]]
    for order, top, left in product(range(max(len(rows) - 2, 3), min(len(rows), MAX_ORDER) + 1), (0, 1), (0, 1)):
        square = [numbers[left : left + order] for numbers in table[top : top + order]]
        if [len(numbers) for numbers in square] != [order] * order or max(map(max, square)) > order**2:
            continue
        around = Counter(filter(None, chain(*table))) - Counter(chain(*square))
        totals = set(map(sum, [*square, *zip(*square, strict=True)]))
        are_sums = all(number > order**2 or number in totals for number in around)
        if are_sums and around.total() >= order and max(around) > max(order + 1, min(len(rows), len(table[0]))) ** 2:
            return [Row(row.number, row.cells[left : left + order]) for row in rows[top : top + order]]
    return []
