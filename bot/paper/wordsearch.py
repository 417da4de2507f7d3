"""A word search on paper: the grid over its list, and a key with every word ringed."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from bot.paper.fonts import in_font, width_of, wrapped
from bot.paper.pen import BLACK, GREY, Box, Lattice, Pen, Point
from bot.paper.sheets import Sheet
from solvers.wording import Text, joined
from solvers.wordsearch.play.clues import listed_as
from solvers.wordsearch.rules import HOLE, Board, cells_between

KEY_HAS_EVERY_ANSWER = True  # CAKE is ringed inside PANCAKE too

_LARGEST_CELL, _SMALLEST_CELL = 38.0, 16.0
_LEAST_GRID = 330.0
_SMALLEST_TYPE = 3.0
_DIRECTIONS = {
    "easy": Text("Words run to the right or down."),
    "medium": Text("Words run to the right, down or diagonally, but never backwards."),
    "hard": Text("Words run in all eight directions, even backwards."),
}


class _Columns(NamedTuple):
    """A list set in type."""

    entries: list[list[str]]  # the lines of each
    across: int
    size: float
    spacing: float  # between entries, over the size
    pitch: float  # from one column to the next

    def heights(self, column: range) -> list[float]:
        return [self.size * (1.25 * len(self.entries[index]) + self.spacing) for index in column]

    @property
    def columns(self) -> list[range]:
        length = ceil(len(self.entries) / self.across)
        return [range(len(self.entries))[first : first + length] for first in range(0, len(self.entries), length)]

    @property
    def height(self) -> float:
        return max(sum(self.heights(column)) for column in self.columns)

    def places(self, box: Box) -> Iterator[tuple[list[str], Point]]:
        """Each entry, and where its first line starts."""
        left = box.left + (box.width - self.pitch * len(self.columns) + self.size) / 2
        for number, column in enumerate(self.columns):
            for index, top in zip(column, accumulate(self.heights(column), initial=box.top), strict=False):
                yield self.entries[index], (left + number * self.pitch, top + self.size / 2)


def _set(texts: Sequence[str], box: Box, size: float, spacing: float, spare: float) -> _Columns:
    """In the largest type that fits. Each line has `spare` times the size left over, for a tick box and the like."""
    while True:
        widest = max(width_of(text, size) for text in texts) + spare * size + 1
        unbroken = min(int(box.width // widest), max(4, len(texts) // 8), len(texts))
        settings = []
        for count in (unbroken,) if unbroken > 1 else (1, 2):
            pitch = min(box.width / count, max(widest, box.width / 5))
            entries = [wrapped(text, size, pitch - spare * size) for text in texts]
            settings.append(_Columns(entries, count, size, spacing, pitch))
        fitting = [setting for setting in settings if setting.height <= box.height]
        if fitting or size <= _SMALLEST_TYPE:
            return (fitting or settings)[0]
        size, spacing = size - 0.5, spacing * 0.9


def subject(board: Board) -> str:
    return board.title


def instruction(sheet: Sheet[Board]) -> Text:
    if _has_clues(sheet.made.board):
        task = Text(
            "Work out the word for each clue, and ring it in the grid. The number says how many letters it has."
        )
    else:
        task = Text("Find each word in the grid, and ring it.")
    return joined([task, _DIRECTIONS[sheet.made.difficulty]])


def draw_sheet(pen: Pen, box: Box, board: Board) -> None:
    gap, has_clues = 24, _has_clues(board)
    room = box.height - gap - max(_LEAST_GRID, _SMALLEST_CELL * board.height)
    texts = [in_font(listed_as(word)) for word in board.words]
    blank = 7 if has_clues and len(texts) <= 30 else 0  # a line to write the word on, in multiples of the type's size
    listing = _set(texts, box._replace(height=room), 12, 0.8 if blank else 0.5, spare=2.6 + blank)
    grid_box = box._replace(height=box.height - gap - listing.height)
    lattice = Lattice.within(grid_box, board.height, board.width, _LARGEST_CELL)
    _draw_border(pen, lattice, board, 1.2)
    for row, col, letter in _letters(board):
        pen.write(lattice.cell(row, col).at(), letter, lattice.side * 0.58)

    size, places = listing.size, listing.places(box.below(lattice.frame.bottom + gap))
    for number, (word, (lines, (left, middle))) in enumerate(zip(board.words, places, strict=True), 1):
        if has_clues:
            pen.write((left + size, middle), f"{number}.", size, "right", bold=True)
        else:
            pen.outline(Box(left, middle - 0.36 * size, 0.72 * size, 0.72 * size), 0.5, ink=GREY)
        _write_lines(pen, (left + 1.4 * size, middle), lines, size)
        if blank and word.clue:
            base = middle + size * (1.25 * len(lines) - 0.8)
            start, end = left + 1.9 * size + width_of(lines[-1], size), left + listing.pitch - 1.2 * size
            pen.lines([((start, base), (end, base))], 0.4, GREY)


def keys_a_page(board: Board) -> tuple[int, int]:
    if board.width > 21:
        return 1, 2
    return (2, 2) if board.width > 17 or _has_clues(board) else (2, 3)


def draw_key(pen: Pen, box: Box, solved: Board) -> None:
    gap, texts = 8, [f"{number}. {word.label}" for number, word in enumerate(solved.words, 1) if word.clue]
    listing = _set(texts, box._replace(height=box.height * 0.36), 8, 0, spare=1) if texts else None
    grid_box = box._replace(height=box.height - gap - listing.height) if listing else box
    lattice = Lattice.within(grid_box, solved.height, solved.width, _LARGEST_CELL)
    _draw_border(pen, lattice, solved, 0.6)
    used = {cell for claim in solved.claims for cell in cells_between(claim.start, claim.end)}
    for row, col, letter in _letters(solved):
        is_used = (row, col) in used
        pen.write(
            lattice.cell(row, col).at(), letter, lattice.side * 0.54, bold=is_used, ink=BLACK if is_used else GREY
        )
    for claim in solved.claims:
        pen.ring(lattice.cell(*claim.start).at(), lattice.cell(*claim.end).at(), lattice.side * 0.36, 0.6)
    if listing:
        for lines, start in listing.places(box.below(lattice.frame.bottom + gap)):
            _write_lines(pen, start, lines, listing.size)


def _has_clues(board: Board) -> bool:
    return any(word.clue for word in board.words)


def _letters(board: Board) -> list[tuple[int, int, str]]:
    return [
        (row, col, board.shown(letter))
        for row, letters in enumerate(board.rows)
        for col, letter in enumerate(letters)
        if letter != HOLE
    ]


def _write_lines(pen: Pen, start: Point, lines: Sequence[str], size: float) -> None:
    for number, line in enumerate(lines):
        pen.write((start[0], start[1] + 1.25 * size * number), line, size, "left")


def _draw_border(pen: Pen, lattice: Lattice, board: Board, weight: float) -> None:
    """Along each side of a cell that has no neighbour there."""
    if not board.shape:
        pen.outline(lattice.frame, weight, radius=lattice.side / 4)
        return
    cells = {(row, col) for row, col, _ in _letters(board)}
    sides = {(-1, 0): (0, 0, 1, 0), (1, 0): (0, 1, 1, 1), (0, -1): (0, 0, 0, 1), (0, 1): (1, 0, 1, 1)}
    edges = [
        (lattice.cell(row, col).at(*corners[:2]), lattice.cell(row, col).at(*corners[2:]))
        for row, col in sorted(cells)
        for (down, across), corners in sides.items()
        if (row + down, col + across) not in cells
    ]
    pen.lines(edges, weight)
