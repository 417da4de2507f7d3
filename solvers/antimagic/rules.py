"""The board, its lines, and the checker. Cells are indexes in reading order; an empty cell holds 0."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import isqrt
from typing import Literal

from msgspec import Struct

from solvers.grid import Cell
from solvers.numbers.entries import History, written

LEAST_ORDER = 4
MAX_ORDER = 12

Numbers = tuple[int, ...]


class Square(Struct, frozen=True):
    givens: Numbers
    history: History = ()

    @property
    def order(self) -> int:
        return order_of(self.givens)

    @property
    def numbers(self) -> Numbers:
        """The givens and what players have written."""
        numbers, order = list(self.givens), self.order
        for cell, number in written(self.history).items():
            numbers[cell.row * order + cell.col] = number
        return tuple(numbers)


class Clash(Struct, frozen=True):
    """A broken rule that anyone can see, without looking ahead."""

    kind: Literal["number twice", "sum twice", "both ends", "out of range", "too high", "too low"]
    values: Numbers  # the number or the sums; for too high and too low, the nearest sum within reach
    cells: Numbers
    lines: Numbers = ()


class Position:
    """A partly filled square, as the searches and the hints see it."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers
        self.order = order_of(numbers)
        self.through = lines_through(self.order)
        self.totals = line_sums(numbers)
        self.unused = unused_numbers(numbers)
        self.empty = [cell for cell, number in enumerate(numbers) if not number]
        self.free = [[cell for cell in cells if not numbers[cell]] for cells in lines_of_order(self.order)]  # by line


def order_of(numbers: Sequence[int]) -> int:
    return isqrt(len(numbers))


def cell_at(index: int, order: int) -> Cell:
    return Cell(*divmod(index, order))


@cache
def lines_of_order(order: int) -> tuple[Numbers, ...]:
    """The rows, the columns, the diagonal from the top left, and the one from the top right."""
    rows = [tuple(range(row * order, (row + 1) * order)) for row in range(order)]
    columns = [tuple(range(col, order * order, order)) for col in range(order)]
    falling = tuple(row[step] for step, row in enumerate(rows))
    rising = tuple(row[-1 - step] for step, row in enumerate(rows))
    return (*rows, *columns, falling, rising)


@cache
def lines_through(order: int) -> tuple[Numbers, ...]:
    lines = lines_of_order(order)
    return tuple(tuple(line for line, cells in enumerate(lines) if cell in cells) for cell in range(order * order))


def magic_sum(order: int) -> int:
    """The average sum of a row."""
    return order * (order * order + 1) // 2


def sum_ranges(order: int) -> tuple[range, range]:
    """The low and the high run of consecutive sums. No other run lets the rows and the columns average out."""
    magic = magic_sum(order)
    return range(magic - order - 1, magic + order + 1), range(magic - order, magic + order + 2)


def possible_sums(order: int) -> range:
    low, high = sum_ranges(order)
    return range(low.start, high.stop)


def line_sums(numbers: Sequence[int]) -> list[int]:
    return [sum([numbers[cell] for cell in cells]) for cells in lines_of_order(order_of(numbers))]


def finished_sums(numbers: Sequence[int]) -> dict[int, int]:
    """The sum of each full line."""
    held = ([numbers[cell] for cell in cells] for cells in lines_of_order(order_of(numbers)))
    return {line: sum(values) for line, values in enumerate(held) if all(values)}


def differing(numbers: Numbers, solution: Numbers) -> Numbers:
    """The filled cells where the solution has another number."""
    return tuple(cell for cell, number in enumerate(numbers) if number not in (0, solution[cell]))


def unused_numbers(numbers: Sequence[int]) -> list[int]:
    return sorted(set(range(1, len(numbers) + 1)).difference(numbers))


def wanted_sums(numbers: Sequence[int]) -> list[int]:
    """The sums that no full line has made. Both ends stay in the list until a line makes one of them."""
    sums = possible_sums(order_of(numbers))
    made = set(finished_sums(numbers).values())
    ends = {sums[0], sums[-1]}
    return sorted(set(sums) - made - (ends if made & ends else set()))


def is_antimagic(numbers: Sequence[int]) -> bool:
    if sorted(numbers) != list(range(1, len(numbers) + 1)):
        return False
    sums = sorted(line_sums(numbers))
    return sums == list(range(sums[0], sums[0] + len(sums)))


def clashes(numbers: Sequence[int]) -> list[Clash]:
    order = order_of(numbers)
    lines, sums, finished = lines_of_order(order), possible_sums(order), finished_sums(numbers)

    def cells_of(group: Sequence[int]) -> Numbers:
        return tuple(sorted({cell for line in group for cell in lines[line] if numbers[cell]}))

    places, makers = defaultdict(list), defaultdict(list)
    for cell, number in enumerate(numbers):
        places[number].append(cell)
    for line, total in finished.items():
        makers[total].append(line)
    found = [Clash("number twice", (number,), tuple(at)) for number, at in places.items() if number and len(at) > 1]
    for total, group in makers.items():
        if total not in sums:
            found += [Clash("out of range", (total,), cells_of([line]), (line,)) for line in group]
        elif len(group) > 1:
            found.append(Clash("sum twice", (total,), cells_of(group), tuple(group)))
    if sums[0] in makers and sums[-1] in makers:
        ends = (makers[sums[0]][0], makers[sums[-1]][0])
        found.append(Clash("both ends", (sums[0], sums[-1]), cells_of(ends), ends))
    unused = unused_numbers(numbers)
    for line, total in enumerate(line_sums(numbers)):
        if gaps := sum(not numbers[cell] for cell in lines[line]):
            if (least := total + sum(unused[:gaps])) > sums[-1]:
                found.append(Clash("too high", (least,), cells_of([line]), (line,)))
            elif (most := total + sum(unused[-gaps:])) < sums[0]:
                found.append(Clash("too low", (most,), cells_of([line]), (line,)))
    return found
