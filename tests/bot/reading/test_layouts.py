"""One matrix of layouts for every kind. tests/fifth runs this for a toy kind too, so the matrix names no kind."""

import csv
import json
from io import StringIO
from itertools import product
from random import Random

import pytest

from bot.reading.choosing import for_editing, read_source
from bot.resources import ASSETS
from solvers.catalogue import KINDS, puzzle_of
from solvers.grid import column_name
from solvers.puzzle import Budget, Options
from solvers.reading.cells import Section
from solvers.reading.reader import TableReader

GRIDS = [kind for kind in KINDS if isinstance(puzzle_of(kind).reader, TableReader)]


def between(gap, before="", after=""):
    return lambda rows: "\n".join(before + gap.join(row) + after for row in rows)


def saved(**dialect):
    def save(rows):
        csv.writer(text := StringIO(), **dialect).writerows(rows)
        return text.getvalue()

    return save


def lined_up(rows):
    return "\n".join("".join(cell.rjust(7) for cell in row) for row in rows)


def boxed(rows):
    rule = "\n+" + "-----+" * len(rows[0]) + "\n"
    return (rule + "".join(f"| {' | '.join(row)} |{rule}" for row in rows)).strip()


def markdown(rows):
    return between(" | ", "| ", " |")([rows[0], ["---"] * len(rows[0]), *rows[1:]])


def numbered(rows):
    return [[str(number), *row] for number, row in enumerate(rows, 1)]


def ruled(names):
    return lambda rows: [["", *map(names, range(len(rows[0])))], *numbered(rows)]


SPLITS = {
    "spaces": between(" "),
    "lined up": lined_up,
    "tabs": between("\t"),
    "commas": saved(),
    "semicolons": saved(delimiter=";"),
    "quoted": saved(quoting=csv.QUOTE_ALL),
    "commas and spaces": between(", "),
    "pipes": between(" | "),
    "boxed": boxed,
    "markdown": markdown,
    "cells": None,
}
LABELS = {
    "none": list,
    "row numbers": numbered,
    "letters and numbers": ruled(column_name),
    "numbers and numbers": ruled(lambda col: str(col + 1)),
}
OTHER_FORMS = {
    "bullets": between(" ", "- "),
    "double spaced": between(" ", after="\n"),
    "one line": lambda rows: " / ".join(map(" ".join, rows)),
    "python": lambda rows: "grid = [\n" + "".join(f"    {row},\n" for row in rows) + "]",
    "json": lambda rows: json.dumps({"grid": rows}),
    "indented json": lambda rows: json.dumps(rows, indent=2),
    "brackets": between(" ", "[", "]"),
    "latex": lambda rows: "\\begin{array}{cc}\n" + between(" & ", after=r" \\")(rows) + "\n\\end{array}",
    "a sheet's margins": lambda rows: saved()([["", *row, "", ""] for row in rows]),
}
PAGES = ["{}\n\n{}", "Friday puzzle\n\n```\n{}\n```\n\n{}\n\nGood luck, everyone!"]


def clean_puzzle(kind):
    """Its text, the cells of its grid, and whatever follows the grid."""
    puzzle = puzzle_of(kind)
    text = puzzle.write(puzzle.generate(Options(difficulty="easy"), Random(1), Budget(60), ASSETS).board)
    grid, _, rest = text.partition("\n\n")
    return text, [line.split() for line in grid.splitlines()], rest


@pytest.fixture(scope="module")
def puzzles():
    return {kind: clean_puzzle(kind) for kind in KINDS}


def laid_out(rows, rest, split, page=PAGES[0]):
    if split is None:
        return [Section(rows), Section([[line] for line in rest.splitlines()])]
    return page.format(split(rows).rstrip("\r\n"), rest)


def outcome(source, kind=None):
    """The puzzle's text, or None if the member is told that something is wrong."""
    reading = read_source(source, kind, Budget())
    return None if reading.refusal or reading.doubts else puzzle_of(reading.kind).write(reading.board)


@pytest.mark.parametrize("kind", KINDS)
def test_every_layout_is_read_as_the_clean_puzzle_with_no_kind_named(puzzles, kind):
    text, rows, rest = puzzles[kind]
    layouts = {
        f"{name}, {label}": laid_out(LABELS[label](rows), rest, split, PAGES[(at + place) % 2])
        for at, (name, split) in enumerate(SPLITS.items())
        for place, label in enumerate(LABELS)
    }
    layouts |= {name: laid_out(rows, rest, form) for name, form in OTHER_FORMS.items()}
    assert [name for name, source in layouts.items() if outcome(source) != text] == []


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("slip", [lambda row: row[:-1], lambda row: [row[0], "¿q", *row[2:]]], ids=["lost", "odd"])
def test_no_slip_is_read_in_silence(puzzles, kind, slip):
    _, rows, rest = puzzles[kind]
    silent = []
    for name in ("spaces", "commas", "tabs", "boxed"):
        for at in (0, len(rows) // 2, len(rows) - 1):
            for label in ("none", "letters and numbers"):
                broken = LABELS[label](rows)
                row = at + len(broken) - len(rows)
                broken[row] = broken[row][: -len(rows[0])] + slip(broken[row][-len(rows[0]) :])
                silent += [(name, at, label)] if outcome(laid_out(broken, rest, SPLITS[name]), kind) else []
    assert silent == []


@pytest.mark.parametrize("kind", GRIDS)
def test_a_grid_may_be_labelled_as_a_map_or_a_chessboard_is(puzzles, kind):
    text, rows, rest = puzzles[kind]
    numbers, letters = (list(map(names, range(len(rows[0])))) for names in (lambda col: str(col + 1), column_name))
    as_a_map = [["", *numbers], *([column_name(at), *row] for at, row in enumerate(rows))]
    as_a_chessboard = [*([str(len(rows) - at), *row] for at, row in enumerate(rows)), ["", *letters]]
    for split in (SPLITS["spaces"], SPLITS["commas"], OTHER_FORMS["double spaced"]):
        assert [outcome(laid_out(each, rest, split)) for each in (as_a_map, as_a_chessboard)] == [text, text]


ROW_SLIPS = {
    "wrapped": lambda row, gap: f"{gap.join(row[:-2])}\n{gap.join(row[-2:])}",
    "a cell too many": lambda row, gap: gap.join([*row, row[-1]]),
    "gaps lost": lambda row, gap: "".join(row),
    "a page break": lambda row, gap: f"{gap.join(row)}\n\nPage 2\n",
}


@pytest.mark.parametrize("kind", GRIDS)
def test_no_row_is_lost_or_made_up_in_silence(puzzles, kind):
    text, rows, rest = puzzles[kind]
    silent = []
    for name, gap, at in product(ROW_SLIPS, " \t", (0, len(rows) - 1)):
        lines = [ROW_SLIPS[name](row, gap) if place == at else gap.join(row) for place, row in enumerate(rows)]
        silent += [] if outcome("\n".join([*lines, "", rest]), kind) in (None, text) else [(name, gap, at)]
    assert silent == []


def test_an_answer_grid_with_a_misprint_adds_no_row():
    grid, words = between(" ")(["XCAT", "WDOG", "JHEN", "MYFU", "QLVK"]), "CAT\nDOG\nHEN"
    assert outcome(f"{grid}\n\n{grid.replace('X', 'Z')}\n\n{words}") == f"{grid}\n\n{words}"


def test_a_gap_in_a_solid_grid_is_a_doubt_and_a_title_is_not():
    grid = "XCATZQ\nWDOGKV\nJHENPB\nMYFUIR\n\nCAT, DOG, HEN"
    assert "Line 1 looks like part of the grid" in read_source(f"QLVKZW\n\n{grid}", None, Budget()).doubts[0]
    assert outcome(f"{grid}\nWord search · medium") == outcome(f"Farmed\n\n{grid}") == outcome(grid) is not None


@pytest.mark.parametrize("kind", GRIDS)
def test_the_text_to_edit_is_ruled_and_reads_the_same(puzzles, kind):
    text, rows, rest = puzzles[kind]
    for split in (SPLITS["spaces"], SPLITS["commas"], OTHER_FORMS["one line"]):
        shown = for_editing(laid_out(rows, rest, split), None, Budget())
        heads, *grid = shown.splitlines()[: len(rows) + 1]
        assert heads.split() == list(map(column_name, range(len(rows[0]))))
        assert [line.split() for line in grid] == numbered(rows) and set(map(len, grid)) == {len(heads)}
        assert outcome(shown) == outcome(shown.strip()) == text and for_editing(shown, kind, Budget()) == shown


@pytest.mark.parametrize("kind", GRIDS)
def test_a_numbered_row_that_is_missing_is_never_passed_over(puzzles, kind):
    _, rows, rest = puzzles[kind]
    first, _, *others = numbered(rows)
    assert outcome(laid_out([first, *others], rest, SPLITS["spaces"]), kind) is None


SUDOKU = [
    "53..7....",
    "6..195...",
    ".98....6.",
    "8...6...3",
    "4..8.3..1",
    "7...2...6",
    ".6....28.",
    "...419..5",
    "....8..79",
]
BANDS = [f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in SUDOKU]
STRANGERS = {
    "sudoku": between(" ")(SUDOKU),
    "solid": "\n".join(SUDOKU),
    "with zeros": saved()(row.replace(".", "0") for row in SUDOKU),
    "in boxes": "\n------+-------+------\n".join(between(" ")(BANDS[at : at + 3]) for at in (0, 3, 6)),
    "on one line": "".join(SUDOKU),
    "small sudoku": "1 . . .\n. . 2 .\n. 3 . .\n. . . 4",
    "magic square": "16 3 2 13\n5 10 11 8\n9 6 7 12\n4 15 14 1",
    "times table": "1 2 3 4 5\n2 4 6 8 10\n3 6 9 12 15\n4 8 12 16 20\n5 10 15 20 25",
    "sliding puzzle": "5 1 2 4\n9 6 3 8\n13 10 7 11\n14 . 15 12",
    "binary": "1 0 . 1\n. 1 1 .\n0 . . 1\n1 . 0 0",
    "timetable": "9:00 9:15 9:30\n10:00 10:15 10:30\n11:00 11:15 11:30",
}


@pytest.mark.parametrize("name", STRANGERS)
def test_a_stranger_is_a_doubt_and_no_kind(name):
    reading = read_source(STRANGERS[name], None, Budget())
    assert not reading.kind and "does not follow the rules" in reading.doubts[0]
    assert all(outcome(STRANGERS[name], kind) is None for kind in KINDS)
