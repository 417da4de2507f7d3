"""The strips that head the menu and the help pages. They have no words, so they suit every language."""

from collections.abc import Callable
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from bot.render.lettering import draw_text
from bot.render.shapes import Point
from bot.render.theme import (
    ACCENT,
    BOARD_WIDTH,
    FOCUS,
    FOCUS_TINT,
    GOOD,
    GOOD_TINT,
    INK,
    MUTED,
    PAPER,
    PLAYER_COLOURS,
    RULE,
    SLATE,
    WHITE,
    WRONG,
    Rgb,
)

_HEIGHT = 210
_OVERSIZE = 2
_MIDDLE = _HEIGHT / 2
_BLUE = PLAYER_COLOURS[0]


class _Sketch:
    """Everything is placed by its centre, drawn oversized, and reduced at the end so that its edges are smooth."""

    def __init__(self) -> None:
        self._image = Image.new("RGB", (BOARD_WIDTH * _OVERSIZE, _HEIGHT * _OVERSIZE), INK)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, at: Point, size: Point, radius: int, fill: Rgb, edge: Rgb | None = None) -> None:
        self._draw.rounded_rectangle(_corners(at, size), radius * _OVERSIZE, fill, edge, 4 * _OVERSIZE)

    def line(self, colour: Rgb, width: int, *points: Point) -> None:
        self._draw.line([(x * _OVERSIZE, y * _OVERSIZE) for x, y in points], colour, width * _OVERSIZE, "curve")
        for end in (points[0], points[-1]):
            self._draw.ellipse(_corners(end, (width - 0.5, width - 0.5)), colour)

    def write(self, at: Point, text: str, size: int, colour: Rgb = INK) -> None:
        draw_text(self._image, (at[0] * _OVERSIZE, at[1] * _OVERSIZE), text, size * _OVERSIZE, colour)

    def dim(self, at: Point, size: Point) -> None:
        corners = _corners(at, size)
        part = self._image.crop(corners)
        self._image.paste(Image.blend(part, Image.new("RGB", part.size, INK), 0.75), corners)

    def png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(_OVERSIZE).quantize(128).save(file, "PNG")
        return file.getvalue()


def _corners(at: Point, size: Point) -> tuple[int, int, int, int]:
    (x, y), (width, height) = at, size
    left, top, right, bottom = (
        round(edge * _OVERSIZE) for edge in (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    )
    return left, top, right, bottom


def _cells(x: float) -> list[Point]:
    """The centres of a grid of three by three, row by row."""
    return [(x + 48 * column, _MIDDLE + 48 * row) for row in (-1, 0, 1) for column in (-1, 0, 1)]


def _cards(sketch: _Sketch, x: float) -> None:
    for offset, colour, figure in ((-40, GOOD, "2"), (0, _BLUE, "5"), (40, WRONG, "7")):
        y = _MIDDLE + offset / 2
        sketch.box((x + offset, y), (76, 112), 12, colour, PAPER)
        sketch.write((x + offset - 19, y - 31), figure, 30, PAPER)
    sketch.write((x + 42, _MIDDLE + 32), "7", 64, PAPER)


def _word_search(sketch: _Sketch, x: float) -> None:
    cells = _cells(x)
    sketch.box((x, _MIDDLE), (152, 152), 14, PAPER)
    sketch.line(FOCUS, 46, cells[0], cells[8])
    sketch.line(FOCUS_TINT, 40, cells[0], cells[8])
    for cell, letter in zip(cells, "GELKORTAL", strict=True):
        sketch.write(cell, letter, 30)


def _kakuro(sketch: _Sketch, x: float) -> None:
    sketch.box((x, _MIDDLE), (152, 152), 14, SLATE, MUTED)
    for index, ((left, top), figure) in enumerate(zip(_cells(x), " 47312835", strict=True)):
        if index > 3 and index % 3:
            sketch.box((left, top), (44, 44), 6, WHITE)
            sketch.write((left, top), figure, 30, _BLUE)
        elif index:
            sketch.line(MUTED, 2, (left - 18, top - 18), (left + 18, top + 18))
            aside = 11 if index % 3 == 0 else -11
            sketch.write((left + aside, top - aside), figure, 22, WHITE)


def _antimagic(sketch: _Sketch, x: float) -> None:
    sketch.box((x, _MIDDLE), (152, 152), 14, PAPER)
    for index, number in enumerate((1, 13, 3, 12, 15, 9, 4, 10, 7, 2, 16, 8, 14, 6, 11, 5)):
        at = x + 35 * (index % 4 - 1.5), _MIDDLE + 35 * (index // 4 - 1.5)
        if index % 5 == 0:
            sketch.box(at, (34, 34), 8, ACCENT)
        sketch.write(at, str(number), 22, INK if index % 5 else WHITE)


def _mahjong(sketch: _Sketch, x: float) -> None:
    for offset in (-34, 30):
        left, top = x + offset, _MIDDLE + offset / 2
        sketch.box((left + 6, top + 7), (78, 106), 12, FOCUS)
        sketch.box((left, top), (78, 106), 12, WHITE, RULE)
        for step, colour in ((-1, _BLUE), (0, WRONG), (1, GOOD)):
            sketch.box((left + 16 * step, top + 28 * step), (26, 26), 13, WHITE, colour)
            sketch.box((left + 16 * step, top + 28 * step), (9, 9), 4, colour)


_EMBLEMS: dict[str, Callable[[_Sketch, float], None]] = {
    "uno": _cards,
    "wordsearch": _word_search,
    "kakuro": _kakuro,
    "antimagic": _antimagic,
    "mahjong": _mahjong,
}


@cache
def games_strip(chosen: str | None = None) -> bytes:
    """The chosen game stands out, if it has an emblem."""
    sketch = _Sketch()
    for index, (game, draw) in enumerate(_EMBLEMS.items()):
        x = BOARD_WIDTH / 2 + 174 * (index - (len(_EMBLEMS) - 1) / 2)
        draw(sketch, x)
        if chosen in _EMBLEMS and game != chosen:
            sketch.dim((x, _MIDDLE), (174, _HEIGHT))
    return sketch.png()


@cache
def keys_strip() -> bytes:
    sketch = _Sketch()
    _kakuro(sketch, 190)
    sketch.box(_cells(190)[8], (52, 52), 8, FOCUS_TINT, FOCUS)
    for index in range(9):
        at = 370 + 96 * (index % 5), _MIDDLE - 40 + 80 * (index // 5)
        is_pressed = index == 4
        sketch.box(at, (86, 70), 12, FOCUS_TINT if is_pressed else ACCENT, FOCUS if is_pressed else None)
        sketch.write(at, str(index + 1), 36, INK if is_pressed else WHITE)
    return sketch.png()


@cache
def podium_strip() -> bytes:
    sketch = _Sketch()
    for place, offset, time, colour in ((2, -1, "3:20", RULE), (1, 0, "2:47", FOCUS_TINT), (3, 1, "4:05", FOCUS)):
        x, top = BOARD_WIDTH / 2 + 190 * offset, 40 + 30 * place
        sketch.box((x, top + 100), (180, 200), 14, colour)
        sketch.write((x, top + 40), str(place), 52)
        sketch.write((x, top - 28), time, 36, PAPER)
    return sketch.png()


@cache
def week_strip() -> bytes:
    sketch = _Sketch()
    for day in range(7):
        x, is_done = 90 + 120 * day, day < 5
        sketch.box((x, _MIDDLE), (104, 124), 14, GOOD_TINT if is_done else FOCUS_TINT if day == 5 else SLATE)
        sketch.write((x, _MIDDLE - 34), str(day + 1), 30, INK if day < 6 else RULE)
        if is_done:
            sketch.line(GOOD, 11, (x - 22, _MIDDLE + 20), (x - 6, _MIDDLE + 36), (x + 24, _MIDDLE + 2))
        elif day == 5:
            sketch.write((x, _MIDDLE + 20), "?", 52)
    return sketch.png()


@cache
def sliders_strip() -> bytes:
    sketch = _Sketch()
    for y, knob in ((50, 560), (105, 330), (160, 480)):
        sketch.line(SLATE, 14, (220, y), (680, y))
        sketch.line(ACCENT, 14, (220, y), (knob, y))
        sketch.box((knob, y), (42, 42), 21, PAPER)
    return sketch.png()
