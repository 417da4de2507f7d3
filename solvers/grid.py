"""Cell names such as B3: a column letter, then a row number."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from solvers.puzzle import PuzzleError
from solvers.wording import Text, quoted

CELL_PATTERN = r"[A-Za-z]{1,2}[0-9]{1,3}"


class Cell(NamedTuple):
    """Counted from 0."""

    row: int
    col: int

    @property
    def name(self) -> str:
        return _name_of(self)


@lru_cache(maxsize=4096)  # hints and pictures ask for the same few again and again
def _name_of(cell: Cell) -> str:
    return f"{column_name(cell.col)}{cell.row + 1}"


@lru_cache(maxsize=1024)
def column_name(col: int) -> str:
    """A to Z, then AA, AB and so on."""
    high, low = divmod(col, 26)
    return (column_name(high - 1) if high else "") + chr(ord("A") + low)


def are_labels(cells: Sequence[str]) -> bool:
    """Whether they could name a grid's rows or columns: 1, 2, 3 or 0, 1, 2 or A, B, C."""
    if cells and cells[0].upper().strip(".:)|").lstrip("0") not in ("", "1", "A"):
        return False
    labels = [cell.upper().strip(".:)|") for cell in cells]
    if not all(labels):
        return False
    if labels == [column_name(col) for col in range(len(labels))]:
        return True
    numbers = [str(number or "") for number in range(len(labels) + 1)]
    return [label.lstrip("0") for label in labels] in (numbers[:-1], numbers[1:])


def parse_cell(name: str, height: int, width: int) -> Cell:
    name = name.strip()
    if not re.fullmatch(CELL_PATTERN, name):
        raise PuzzleError(
            Text("{typed} is not a cell. Give a column letter and a row number, such as B3.", typed=quoted(name))
        )
    letters = name.rstrip("0123456789").upper()
    col = 0
    for letter in letters:
        col = col * 26 + ord(letter) - ord("A") + 1
    cell = Cell(int(name[len(letters) :]) - 1, col - 1)
    if not (0 <= cell.row < height and cell.col < width):
        last = Cell(height - 1, width - 1).name
        raise PuzzleError(Text("{cell} is off the board, which runs from A1 to {last}.", cell=name.upper(), last=last))
    return cell
