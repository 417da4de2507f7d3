"""A word search from a picture: the grid and the list are read apart, and then each checks the other."""

from functools import cache, partial
from string import ascii_uppercase

from msgspec.structs import replace

from bot.reading.pictures.doubts import MOST_NAMED, hard_to_read, names_of, not_in_grid
from bot.reading.pictures.lattice import Lattice
from bot.reading.pictures.page import Page
from bot.reading.pictures.pixels import Pixels
from bot.reading.pictures.wordsearch.grid import Grid, read_grid, spans_of
from bot.reading.pictures.wordsearch.letters import capital, in_script, plain, script_of
from bot.reading.pictures.wordsearch.lines import Line, Writing
from bot.reading.pictures.wordsearch.listing import could_join, has_gap, left_out, list_columns, without_heading
from bot.reading.pictures.wordsearch.matching import Entry, Matcher
from bot.reading.pictures.wordsearch.spelling import label_of, letters_of
from bot.reading.reading import Reading
from solvers.grid import Cell
from solvers.puzzle import Budget
from solvers.wording import Text, listed, quoted
from solvers.wordsearch.puzzle import PUZZLE
from solvers.wordsearch.rules import HOLE

_SURE = 0.6  # of a letter that no word passes through
_PLAUSIBLE = 6  # the most surprise in a mended word that needs no second opinion


def read(page: Page, budget: Budget) -> Reading | None:
    for lattice, grey in page.lettered:
        if grid := read_grid(grey, lattice, budget):
            return _with_list(grid, grey, lattice, budget)
    return None


def _with_list(grid: Grid, grey: Pixels, lattice: Lattice, budget: Budget) -> Reading:
    rows, columns = spans_of(grid)
    grid = {Cell(row - rows.start, col - columns.start): letter for (row, col), letter in grid.items()}
    script = script_of([letter.symbol for letter in grid.values()])
    face = next((letter.face for letter in grid.values() if letter.face and letter.seen not in ascii_uppercase), None)
    seen, listing = _list_in(Writing(grey, lattice, (rows, columns), face, budget), Matcher(grid), budget)
    entries = [entry for column in listing for line in column for entry in without_heading(line, seen[line])]
    reading = _reconciled(grid, entries, len(rows), len(columns), script)
    doubts = list(reading.doubts)
    if has_gap(listing):
        doubts.append(Text("The list has a gap, so I may have missed a word."))
    faint = {capital(each) for column in listing for line in column for each in line.faint}
    faint -= {letter.shown for letter in grid.values()}
    if accented := [word for word in reading.text.partition("\n\n")[2].splitlines() if faint & set(word)]:
        doubts.append(Text("I am unsure of the accents in {words}.", words=listed(accented, most=MOST_NAMED)))
    in_grid, beside = left_out(seen, listing)
    if len(in_grid) > 1:
        words = listed(map(quoted, in_grid), most=MOST_NAMED)
        doubts.append(Text("I left out {words}, which are in the grid but stand apart from the list.", words=words))
    names = listed(map(quoted, beside + in_grid * (len(in_grid) == 1)), most=MOST_NAMED)
    notes = (Text("I took this for a heading or a remark, and left it out: {words}.", words=names),) if names else ()
    return replace(reading, doubts=tuple(doubts), notes=notes)


def _list_in(writing: Writing, matcher: Matcher, budget: Budget) -> tuple[dict[Line, list[Entry]], list[list[Line]]]:
    """Each line's entries, and the list's columns, which grow until nothing next to them is unread."""
    entries_of = cache(partial(matcher.entries, budget=budget))
    while True:
        seen = {line: entries_of(line) for line in writing.lines}
        listing = list_columns(seen)
        if not writing.read_more(partial(could_join, columns=listing)):
            return seen, listing


def _reconciled(grid: Grid, entries: list[Entry], height: int, width: int, script: str) -> Reading:
    labels = {entry: label_of(entry, grid) for entry in entries}
    proved: dict[Cell, str] = {}  # the letters that the list puts in cells
    unsure: set[Cell] = set()
    absent, strained = [], []
    for entry in sorted(labels, key=lambda entry: entry.surprise):
        spelt = dict(zip(entry.cells, filter(plain, labels[entry]), strict=False))
        if not spelt or any(plain(proved.get(cell, letter)) != plain(letter) for cell, letter in spelt.items()):
            absent.append(in_script(labels[entry], script))
            continue
        proved |= spelt
        if entry.surprise > _PLAUSIBLE or _has_lost_an_l(entry):
            strained.append(in_script(labels[entry], script))
            unsure |= {cell for cell, letter in spelt.items() if grid[cell].symbol != plain(letter)}
    unsure |= {cell for cell, letter in grid.items() if cell not in proved and letter.confidence < _SURE}

    letters = letters_of(grid, proved)
    rows = [" ".join(letters.get(Cell(row, col), HOLE) for col in range(width)) for row in range(height)]
    text = in_script("\n".join([*rows, "", *dict.fromkeys(labels.values())]).strip(), script)
    doubts = hard_to_read(unsure) + _list_doubts(entries, absent, strained)
    return Reading(PUZZLE.kind, text, tuple(doubts), names_of(unsure))


def _has_lost_an_l(entry: Entry) -> bool:
    """Among small letters an upright is an l, whatever the grid seems to have."""
    seen = list(filter(plain, entry.label))
    return entry.label[1:].islower() and ("l", "I") in list(zip(seen, entry.spelling, strict=False))[1:]


def _list_doubts(entries: list[Entry], absent: list[str], strained: list[str]) -> list[Text]:
    doubts = []
    if not entries:
        doubts.append(Text("I found no list of words. Add them below the grid, after an empty line."))
    doubts += not_in_grid(absent)
    if strained:
        doubts.append(Text("I had to change a letter to find {words}.", words=listed(strained, most=MOST_NAMED)))
    return doubts
