"""An antimagic square from a picture: a square of ruled cells, with no number in it twice."""

from collections import Counter
from itertools import product
from statistics import median

from bot.reading.pictures.cells import Cells
from bot.reading.pictures.doubts import hard_to_read, names_of
from bot.reading.pictures.guesses import is_upright
from bot.reading.pictures.numerals import LEGIBLE, SURE, Guesses, confidence, read_number
from bot.reading.pictures.page import Page
from bot.reading.pictures.pixels import Pixels
from bot.reading.reading import Reading
from solvers.antimagic.puzzle import PUZZLE
from solvers.antimagic.rules import LEAST_ORDER, MAX_ORDER, Square
from solvers.grid import Cell
from solvers.puzzle import Budget
from solvers.wording import Text

_SAMPLE = 10  # numbers, which must be legible for the rest to be tried
_SOLVE_SECONDS = 1.5
_PLAUSIBLE = 0.6  # enough for a number that a solution bears out


def read(page: Page, budget: Budget) -> Reading | None:
    for lattice in page.ruled:
        if max(lattice.rows, lattice.columns) > MAX_ORDER + 2:
            continue
        if reading := _read_grid(Cells(page, lattice, budget), budget):
            return reading
    return None


def _read_grid(cells: Cells, budget: Budget) -> Reading | None:
    rows, columns = (_full_lines([cell[axis] for cell in cells.enclosed]) for axis in (0, 1))
    if abs(len(rows) - len(columns)) > 1 or len(rows) < LEAST_ORDER:
        return None
    places = {Cell(row - rows.start, col - columns.start): Cell(row, col) for row, col in product(rows, columns)}
    inks = {cell: ink for cell, place in places.items() if (ink := cells.middle_ink(place)) is not None}
    if not inks or not is_upright(list(inks.values())[:_SAMPLE], lambda sample: _legibility(sample, budget)):
        return None
    seen = {cell: cells.number(places[cell], ink) for cell, ink in inks.items()}
    order = _order(seen, len(rows), len(columns))
    seen = {cell: guesses for cell, guesses in seen.items() if max(cell) < order}
    if not LEAST_ORDER <= order <= MAX_ORDER:
        return None
    numbers = _without_repeats(seen, order)
    if sum(seen[cell].get(number, 0) > LEGIBLE for cell, number in numbers.items()) < max(2, 0.7 * len(seen)):
        return None  # some other grid of numbers, such as a sudoku
    return _checked(seen, numbers, order, budget)


def _order(seen: dict[Cell, Guesses], height: int, width: int) -> int:
    """The side of the square, without a last row or column of sums. It is 0 if what is left is no square."""
    sides = []
    for axis, side in enumerate((height, width)):
        last = [
            max(guesses, key=guesses.__getitem__)
            for cell, guesses in seen.items()
            if guesses and cell[axis] == side - 1
        ]
        sides.append(side - (len(last) > 2 and median(last) > side * side))
    return sides[0] if sides[0] == sides[1] else 0


def _places(order: int) -> list[Cell]:
    return [Cell(row, col) for row in range(order) for col in range(order)]


def _full_lines(lines: list[int]) -> range:
    """From the first to the last row or column that has nearly as many cells as any."""
    counts = Counter(lines)
    full = [line for line, count in counts.items() if count > 0.6 * max(counts.values())]
    return range(min(full), max(full) + 1) if full else range(0)


def _legibility(inks: list[Pixels], budget: Budget) -> float:
    """How clearly they show different numbers."""
    sightings = [read_number(ink, budget, looks=1) for ink in inks]
    clearest = {max(guesses, key=guesses.__getitem__): confidence(guesses) for guesses in sightings if guesses}
    return sum(clearest.values()) / len(inks)


def _without_repeats(seen: dict[Cell, Guesses], order: int) -> dict[Cell, int]:
    """Each number goes to the cell that looks most like it."""
    claims = [(chance, cell, number) for cell, guesses in seen.items() for number, chance in guesses.items()]
    numbers: dict[Cell, int] = {}
    for _, cell, number in sorted(claims, reverse=True):
        if cell not in numbers and number <= order * order and number not in numbers.values():
            numbers[cell] = number
    return numbers


def _checked(seen: dict[Cell, Guesses], numbers: dict[Cell, int], order: int, budget: Budget) -> Reading:
    square = Square(tuple(numbers.get(cell, 0) for cell in _places(order)))
    solution = PUZZLE.solve(square, Budget(min(_SOLVE_SECONDS, budget.seconds_left / 2)))
    enough = _PLAUSIBLE if solution.unique else SURE
    unsure = [cell for cell, guesses in seen.items() if guesses.get(numbers.get(cell, 0), 0) < enough]
    doubts = hard_to_read(unsure)
    if solution.status == "impossible":
        doubts.append(Text("As I read it, this square has no solution, so a number may be wrong."))
    return Reading(PUZZLE.kind, PUZZLE.write(square), tuple(doubts), names_of(unsure))
