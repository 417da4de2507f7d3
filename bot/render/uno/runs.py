"""Someone's cards in one line, such as a rival's backs or a partner's hand: each colour's shape, then its cards."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.render.canvas import Canvas
from bot.render.lettering import text_width
from bot.render.shapes import Shape
from bot.render.theme import PAPER, Rgb
from bot.render.uno.colours import GLOW, MIST
from bot.render.uno.figures import figure_of, penalty_of
from bot.render.uno.shapes import SYMBOLS, four_colours
from solvers.uno.cards import NO_COLOUR, Colour, Face

_SIZES = (26, 22)
_GAP, _COLOUR_GAP = 4, 12
_MORE = "…"


class _Mark(NamedTuple):
    what: str | Shape
    ink: Rgb
    gap: int  # before it

    def width(self, size: int) -> int:
        return self.gap + (text_width(self.what, size) if isinstance(self.what, str) else size)


def draw_run(canvas: Canvas, faces: Sequence[Face], left: int, y: int, room: int) -> None:
    """With too little room, it shows only how many there are of each colour, or at worst which colours there are."""
    ordered = sorted(faces, key=lambda face: (not face.is_wild, face.colour))
    groups = [(colour, list(group)) for colour, group in groupby(ordered, lambda face: face.colour)]
    choices = (
        [mark for group in groups for mark in _cards(*group)],
        [mark for colour, group in groups for mark in (_heading(colour), _Mark(f"×{len(group)}", PAPER, 0))],
        [_heading(face.colour)._replace(gap=1) for face in ordered],
        [*(_heading(colour)._replace(gap=_GAP) for colour, _ in groups), _Mark(_MORE, MIST, _GAP)],
    )
    fitting = ((marks, size) for marks in choices for size in _SIZES if _width(marks, size) <= room)
    marks, size = next(fitting, ([], 0))
    left -= marks[0].gap if marks else 0
    for mark in marks:
        if isinstance(mark.what, str):
            canvas.write((left + mark.gap - 2, y), mark.what, size, mark.ink, align="left")
        else:
            canvas.icon((left + mark.gap, y), mark.what, size, mark.ink, align="left")
        left += mark.width(size)


def _width(marks: Sequence[_Mark], size: int) -> int:
    return sum(mark.width(size) for mark in marks) - (marks[0].gap if marks else 0)


def _heading(colour: Colour) -> _Mark:
    if colour == NO_COLOUR:
        return _Mark(four_colours, PAPER, _COLOUR_GAP)
    return _Mark(SYMBOLS[colour], GLOW[colour], _COLOUR_GAP)


def _cards(colour: Colour, faces: list[Face]) -> list[_Mark]:
    """Each wild has a heading of its own, as a plain one has nothing else to show."""
    heading, marks = _heading(colour), []
    for index, face in enumerate(faces):
        if face.is_wild or not index:
            marks.append(heading)
        symbol = face.symbol
        if what := (symbol.number is not None and str(symbol.number)) or penalty_of(symbol) or figure_of(symbol):
            marks.append(_Mark(what, heading.ink, 2 if marks[-1] is heading else _GAP + 2))
    return marks
