"""Symbols and icons as smooth masks. Each is drawn on a square of 100 units, oversized, and then reduced."""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.render.lettering import font

Point = tuple[float, float]

_OVERSIZE = 4
_ON, _OFF = 255, 0


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """Angles run clockwise from three o'clock."""
    return centre[0] + radius * math.cos(math.radians(degrees)), centre[1] + radius * math.sin(math.radians(degrees))


def arc(centre: Point, radius: float, start: int, end: int) -> list[Point]:
    return [polar(centre, radius, start + (end - start) * step / 24) for step in range(25)]


class Pen:
    """Draws a mask, `unit` pixels to each of its own units."""

    def __init__(self, width: int, height: int, unit: float = 1) -> None:
        self._image = Image.new("L", (width * _OVERSIZE, height * _OVERSIZE))
        self._draw = ImageDraw.Draw(self._image)
        self._scale = unit * _OVERSIZE

    def disc(self, centre: Point, radius: float, ink: int = _ON) -> None:
        self._draw.circle((centre[0] * self._scale, centre[1] * self._scale), radius * self._scale, ink)

    def box(self, left: float, top: float, right: float, bottom: float, radius: float, ink: int = _ON) -> None:
        x0, y0, x1, y1 = (round(edge * self._scale) for edge in (left, top, right, bottom))
        self._draw.rounded_rectangle((x0, y0, x1 - 1, y1 - 1), round(radius * self._scale), ink)

    def line(self, points: Iterable[Point], width: float, ink: int = _ON) -> None:
        points = list(points)
        self._draw.line(self._scaled(points), ink, round(width * self._scale))
        for point in points:
            self.disc(point, width / 2 - 0.5 / self._scale, ink)

    def bow(self, centre: Point, radius: float, start: int, end: int, width: float) -> None:
        self.polygon([*arc(centre, radius + width / 2, start, end), *arc(centre, radius - width / 2, end, start)])
        self.disc(polar(centre, radius, start), width / 2)

    def polygon(self, points: Iterable[Point], rounding: float = 0, ink: int = _ON) -> None:
        points = list(points)
        self._draw.polygon(self._scaled(points), ink)
        if rounding:
            self.line([*points, points[0]], rounding * 2, ink)

    def paste_text(self, text: str, centre: Point, height: float) -> None:
        """Heavy type with its ink centred. It is scaled from one size, since each size copies the font file."""
        master = _heavy_text(text)
        scale = height * self._scale / master.height
        mask = master.resize((round(master.width * scale), round(master.height * scale)), Image.Resampling.BILINEAR)
        x, y = self._scaled([centre])[0]
        self._image.paste(_ON, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    def mask(self) -> Image.Image:
        return self._image.reduce(_OVERSIZE)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]


@cache
def _heavy_text(text: str) -> Image.Image:
    image = Image.new("L", (160 * len(text) + 40, 200))
    ImageDraw.Draw(image).text((image.width / 2, 100), text, _ON, font(160), "mm", stroke_width=3)
    return image.crop(image.getbbox())


Shape = Callable[[Pen], None]


@lru_cache(maxsize=512)
def stencil(shape: Shape, size: int) -> Image.Image:
    pen = Pen(size, size, size / 100)
    shape(pen)
    return pen.mask()


@lru_cache(maxsize=64)
def rounded(width: int, height: int, radius: float) -> Image.Image:
    pen = Pen(width, height)
    pen.box(0, 0, width, height, radius)
    return pen.mask()


def heart(pen: Pen) -> None:
    pen.polygon([*arc((29, 35), 23, 135, 335), *arc((71, 35), 23, 205, 405), (50, 90)], 3)


def star(pen: Pen) -> None:
    pen.polygon((polar((50, 54), 23 if point % 2 else 48, point * 36 - 90) for point in range(10)), 4)


def clover(pen: Pen) -> None:
    for leaf in range(4):
        angle = leaf * 90 + 45
        lobes = [polar((50, 50), 37, angle + side) for side in (-16, 16)]
        pen.polygon([(50, 50), polar((50, 50), 36, angle - 38), polar((50, 50), 36, angle + 38)])
        for lobe in lobes:
            pen.disc(lobe, 14.5)
    pen.disc((50, 50), 9)


def diamond(pen: Pen) -> None:
    pen.polygon([(50, 4), (88, 50), (50, 96), (12, 50)], 3)


SYMBOLS: tuple[Shape, ...] = (heart, star, clover, diamond)


def disc(pen: Pen) -> None:
    pen.disc((50, 50), 49.5)


def skip(pen: Pen) -> None:
    pen.disc((50, 50), 42)
    pen.disc((50, 50), 28, _OFF)
    pen.line([(27, 73), (73, 27)], 13)


def reverse(pen: Pen) -> None:
    pen.line([(18, 28), (64, 28)], 14)
    pen.polygon([(63, 10), (89, 28), (63, 46)], 2)
    pen.line([(82, 72), (36, 72)], 14)
    pen.polygon([(37, 54), (11, 72), (37, 90)], 2)


def _fan(pen: Pen, count: int) -> None:
    pivot = (50, 92)
    for index in range(count):
        angle = -90 + (index - (count - 1) / 2) * 15
        corners = [
            polar(pivot, *corner) for corner in ((86, angle - 5), (86, angle + 5), (63, angle + 7), (63, angle - 7))
        ]
        pen.polygon(corners, 6, _OFF)
        pen.polygon(corners, 3)


def draw_two(pen: Pen) -> None:
    _fan(pen, 2)
    pen.paste_text("+2", (48, 69), 54)


def draw_four(pen: Pen) -> None:
    _fan(pen, 4)
    pen.paste_text("+4", (48, 69), 54)


def _numeral(digit: int) -> Shape:
    def shape(pen: Pen) -> None:
        if digit in (6, 9):
            pen.paste_text(str(digit), (50, 43), 74)
            pen.line([(30, 91), (70, 91)], 9)
        else:
            pen.paste_text(str(digit), (50, 51), 82)

    return shape


# By rank. A plain Wild has no figure: it shows the four symbols.
FIGURES: tuple[Shape, ...] = (*map(_numeral, range(10)), skip, reverse, draw_two)


def wild_word(pen: Pen) -> None:
    pen.paste_text("WILD", (50, 50), 26)


def crown(pen: Pen) -> None:
    pen.polygon([(16, 80), (7, 28), (32, 50), (50, 16), (68, 50), (93, 28), (84, 80)], 4)


def robot(pen: Pen) -> None:
    pen.box(8, 30, 92, 92, 18)
    pen.line([(50, 30), (50, 14)], 8)
    pen.disc((50, 12), 10)
    pen.disc((32, 58), 11, _OFF)
    pen.disc((68, 58), 11, _OFF)


def _pointer(degrees: int) -> Shape:
    def shape(pen: Pen) -> None:
        pen.polygon([polar((50, 50), 42, degrees + turn) for turn in (0, 112, -112)], 6)

    return shape


POINT_RIGHT, POINT_LEFT, POINT_UP = _pointer(0), _pointer(180), _pointer(270)
