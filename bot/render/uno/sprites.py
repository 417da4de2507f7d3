"""Small pictures, indexed once so that a whole picture is only pasted together and never converted."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops

from bot.render.lettering import draw_text, text_width
from bot.render.theme import Rgb
from bot.render.uno.colours import PALETTE
from bot.render.uno.shapes import Point, Shape, rounded, stencil

WIDTH = 720

_ANY_INK = [0] + [255] * 255


class Sprite(NamedTuple):
    """Its edges are smoothed against the ground that it was made for."""

    image: Image.Image
    cut: Image.Image | None = None  # one bit a pixel; without it the whole rectangle is pasted

    @property
    def width(self) -> int:
        return self.image.width

    def put(self, canvas: Image.Image, x: float, y: float) -> None:
        """Centres it on the point."""
        canvas.paste(self.image, (round(x) - self.image.width // 2, round(y) - self.image.height // 2), self.cut)

    def put_from(self, canvas: Image.Image, left: int, y: float) -> int:
        """Starts it at `left`, and returns where it ends."""
        self.put(canvas, left + self.width // 2, y)
        return left + self.width


def stamp(image: Image.Image, mask: Image.Image, centre: Point, colour: Rgb) -> None:
    image.paste(colour, (round(centre[0] - mask.width / 2), round(centre[1] - mask.height / 2)), mask)


@lru_cache(maxsize=64)
def cut_round(width: int, height: int, radius: float) -> Image.Image:
    return rounded(width, height, radius).point(lambda cover: 255 * (cover > 24), "1")


@lru_cache(maxsize=8)
def _dot(colour: Rgb) -> Image.Image:
    return PALETTE.indexed(Image.new("RGB", (1, 1), colour))


def blank(height: int, colour: Rgb) -> Image.Image:
    dot = _dot(colour)
    canvas = Image.new("P", (WIDTH, height), dot.getpixel((0, 0)))
    canvas.putpalette(dot.getpalette() or [])
    return canvas


@lru_cache(maxsize=64)
def icon(shape: Shape, size: int, colour: Rgb, ground: Rgb) -> Sprite:
    image = Image.new("RGB", (size, size), ground)
    image.paste(colour, mask=stencil(shape, size))
    return Sprite(PALETTE.indexed(image), stencil(shape, size).point(_ANY_INK, "1"))


@lru_cache(maxsize=32)
def slab(width: int, height: int, radius: int, colour: Rgb, ground: Rgb) -> Sprite:
    image = Image.new("RGB", (width, height), ground)
    image.paste(colour, mask=rounded(width, height, radius))
    return Sprite(PALETTE.indexed(image), cut_round(width, height, radius))


@lru_cache(maxsize=192)
def label(text: str, size: int, colour: Rgb, ground: Rgb) -> Sprite:
    bare = Image.new("RGB", (text_width(text, size) + 4, size * 3 // 4 * 2), ground)
    image = bare.copy()
    draw_text(image, (2, image.height // 2), text, size, colour, "left")
    return Sprite(PALETTE.indexed(image), ImageChops.difference(image, bare).convert("L").point(_ANY_INK, "1"))


@lru_cache(maxsize=64)
def badge(text: str, size: int, colour: Rgb, fill: Rgb, ground: Rgb) -> Sprite:
    width, height = text_width(text, size) + size * 3 // 4, size * 5 // 4
    image = Image.new("RGB", (width, height), ground)
    image.paste(fill, mask=rounded(width, height, height // 2 - 1))
    draw_text(image, (width / 2, height / 2), text, size, colour)
    return Sprite(PALETTE.indexed(image), cut_round(width, height, height // 2 - 1))
