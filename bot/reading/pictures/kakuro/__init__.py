"""A kakuro from a picture: the layout says where the clues must be, and the solver checks what they say."""

from bot.reading.pictures.cells import DOWN, RIGHT, Cells, moved
from bot.reading.pictures.doubts import MOST_NAMED, hard_to_read, names_of
from bot.reading.pictures.kakuro.clues import Shape, Sighting, Totals, first_guesses, mended, solved
from bot.reading.pictures.kakuro.layout import extent, heads_of, is_plain_grid, white_cells
from bot.reading.pictures.numerals import LEGIBLE, SURE, confidence, likeliest
from bot.reading.pictures.page import Page
from bot.reading.reading import Reading
from solvers.grid import Cell
from solvers.kakuro.puzzle import PUZZLE
from solvers.kakuro.rules import MAX_SIZE
from solvers.puzzle import Budget
from solvers.wording import Text, joined, listed

_LEAST_CLUES = 4
_SAMPLE = 10  # clues, of which most must be legible for the rest to be tried
_PLAUSIBLE = 0.02  # a clue that the rules bear out needs to look only this much like its number


def read(page: Page, budget: Budget) -> Reading | None:
    for lattice in page.ruled:
        if max(lattice.rows, lattice.columns) > MAX_SIZE + 2 or is_plain_grid(page.grey, lattice):
            continue
        if reading := _read_grid(Cells(page, lattice, budget), budget):
            return reading
    return None


def _read_grid(cells: Cells, budget: Budget) -> Reading | None:
    if not (whites := white_cells(cells)):
        return None
    rows, columns = extent(cells, whites)
    origin = Cell(rows.start, columns.start)
    shape = Shape(len(rows), len(columns), frozenset(moved(cell, origin, -1) for cell in whites))
    clues: list[Sighting] = []
    unclued = []
    for head, step in heads_of(whites):
        length = next(count for count in range(len(whites) + 1) if moved(head, step, count + 1) not in whites)
        if (ink := cells.corner_ink(head, step)) is not None:
            clues.append(Sighting(moved(head, origin, -1), step == RIGHT, length, cells.number(head, ink, step)))
            if len(clues) == _SAMPLE and not _are_legible(clues):
                return None
        elif length > 1:
            unclued.append(moved(head, origin, -1))
    if len(clues) < _LEAST_CLUES or not _are_legible(clues):
        return None

    totals, unsure, doubts = _checked(shape, clues, len(clues) == len(heads_of(whites)), budget)
    if unclued:
        missing = listed(names_of(unclued), most=MOST_NAMED)
        doubts.append(Text("A run starts after {cells}, but I found no clue there.", cells=missing))
    strays = [moved(cell, origin, -1) for cell in _clues_without_runs(cells, whites, rows, columns)]
    doubts += hard_to_read(unsure + strays)
    digits, notes = _entries(cells, origin, shape, totals, budget)
    if changed := [clue.head for clue in clues if totals[clue] != clue.likeliest and clue.head not in unsure]:
        by_sums = listed(names_of(changed), most=MOST_NAMED)
        notes += (Text("The print in {cells} was unclear, so I took the clues that add up.", cells=by_sums),)
    text = PUZZLE.write(shape.board(totals, digits))
    return Reading(PUZZLE.kind, text, tuple(doubts), names_of(unsure + unclued + strays), notes)


def _are_legible(clues: list[Sighting]) -> bool:
    return sum(confidence(clue.guesses) > LEGIBLE for clue in clues) >= 0.6 * len(clues)


def _checked(
    shape: Shape, clues: list[Sighting], is_complete: bool, budget: Budget
) -> tuple[Totals, list[Cell], list[Text]]:
    """The best totals, the clue cells that are still unproved, and any doubt about the whole."""
    totals = first_guesses(clues)
    solution = solved(shape.board(totals), budget)
    status = solution.status
    if status == "impossible" and (better := mended(shape, totals, is_complete, budget)):
        totals, status = better, "solved"
    chances = {clue: clue.guesses.get(total, 0) for clue, total in totals.items()}
    enough = _PLAUSIBLE if status == "solved" and is_complete else SURE
    unsure = [clue.head for clue in clues if chances[clue] < enough]
    if status != "impossible":
        return totals, unsure, []
    return totals, unsure, [joined([solution.message, Text("If your picture says so too, it is a misprint.")])]


def _clues_without_runs(cells: Cells, whites: set[Cell], rows: range, columns: range) -> list[Cell]:
    """They show that white cells were missed, or that the picture cuts the board short."""
    blacks = [Cell(row, col) for row in rows for col in columns if Cell(row, col) not in whites]
    return [
        cell
        for cell in blacks
        for step in (RIGHT, DOWN)
        if moved(cell, step) not in whites
        and (ink := cells.corner_ink(cell, step)) is not None
        and any(number > 2 and chance > SURE for number, chance in cells.number(cell, ink, step).items())
    ]


def _entries(
    cells: Cells, origin: Cell, shape: Shape, totals: Totals, budget: Budget
) -> tuple[dict[Cell, int], tuple[Text, ...]]:
    """The digits already filled in. They are kept only if all are clear and a solution bears them out."""
    left_out = Text("I read the clues, but left out the digits that were filled in. I cannot read handwriting.")
    digits = {}
    for cell in sorted(shape.whites):
        if (ink := cells.middle_ink(moved(cell, origin))) is not None:
            guesses = cells.number(moved(cell, origin), ink)
            digits[cell] = likeliest(guesses, range(1, 10))
            if guesses.get(digits[cell], 0) < SURE:
                return {}, (left_out,)
    if not digits:
        return {}, ()
    if solved(shape.board(totals, digits), budget).status != "solved":
        return {}, (Text("I read the clues, but left out the digits that were filled in. As read, they do not fit."),)
    return digits, (Text("I kept the digits that were filled in, since they fit the clues."),)
