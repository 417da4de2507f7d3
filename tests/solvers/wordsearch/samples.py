"""Small puzzles, and a slow search that shares nothing with the solvers."""

from random import Random

from bot.resources import ASSETS
from solvers.puzzle import Budget, Options
from solvers.wordsearch.puzzle import PUZZLE

GRID = "A S C G\nB L K J\nZ B G M\nO I O K\nB E D S\n"
PACKED = GRID.replace(" ", "")
PLAIN = GRID + "\nBIG\nBOS\n"
ROWS = tuple(PACKED.split())
ANSWERS = {"BIG": [[5, 1, 3, 3]], "BOS": [[3, 2, 5, 4]]}
STEPS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


def budget():
    return Budget(600)


def make(seed=1, **options):
    return PUZZLE.generate(Options(**options), Random(seed), budget(), ASSETS)


def solved(text, method=None):
    return PUZZLE.solve(PUZZLE.read(text), budget(), method)


def sightings(rows, word):
    """Each as the list of its cells."""
    letters = {(row, col): letter for row, text in enumerate(rows) for col, letter in enumerate(text)}
    rays = (
        [(row + down * index, col + across * index) for index in range(len(word))]
        for (row, col), letter in letters.items()
        if letter == word[0]
        for down, across in (STEPS if len(word) > 1 else STEPS[:1])
    )
    return [ray for ray in rays if [letters.get(cell) for cell in ray] == list(word)]


def direction(cells):
    return cells[1][0] - cells[0][0], cells[1][1] - cells[0][1]


def every_line(rows):
    """Rows, columns and diagonals, in both directions."""
    lines = {}
    for row, text in enumerate(rows):
        for col, letter in enumerate(text):
            for key in (("row", row), ("column", col), ("falling", row - col), ("rising", row + col)):
                lines[key] = lines.get(key, "") + letter
    text = " ".join(lines.values())
    return f"{text} {text[::-1]}"
