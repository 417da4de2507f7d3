"""A picture drawn straight in its palette's indices from cached sprites, so that it is never converted."""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.lettering import Align, draw_text, size_to_fit, start_of, text_width
from bot.render.palette import QUICKEST, Palette
from bot.render.shapes import Point, Shape, rounded, stencil
from bot.render.theme import Rgb
from solvers.wording import ENGLISH, Language

Box = tuple[int, int, int, int]  # left, top, right and bottom


class Sprite(NamedTuple):
    """Its edges are smoothed against the ground that it was made for."""

    image: Image.Image
    cut: Image.Image | None = None  # one bit a pixel; without it the whole rectangle is pasted


def inked(mask: Image.Image, ramp: bytes) -> Sprite:
    """Pillow's `point` would take several times as long, to convert its table."""
    levels = mask.tobytes()
    cut = Image.frombytes("1", mask.size, levels.translate(_where_inked(ramp)), "raw", "1;8")
    return Sprite(Image.frombytes("P", mask.size, levels.translate(ramp)), cut)


@cache
def _where_inked(ramp: bytes) -> bytes:
    return bytes(index != ramp[0] for index in ramp)


class Canvas:
    """Things are centred on a point's height and aligned to it sideways. Drawing one returns its right edge."""

    def __init__(self, palette: Palette, width: int, height: int, ground: Rgb, language: Language = ENGLISH) -> None:
        self.palette, self.ground, self.shades, self.word = palette, ground, palette.shades, language.word
        self.language = language
        self.image = Image.new("P", (width, height), palette.index(ground))

    def png(self, effort: int = QUICKEST) -> bytes:
        return self.palette.encode(self.image, effort)

    def grow(self, height: int) -> int:
        """Adds a strip at the foot, and returns its top."""
        width, top = self.image.size
        self.image = self.image.crop((0, 0, width, top + height))
        self.fill((0, top, width, top + height), self.ground)
        return top

    def ramp(self, ink: Rgb, ground: Rgb | None = None) -> bytes:
        return self.palette.ramp(ink, ground or self.ground, self.shades)

    def fill(self, box: Box, colour: Rgb) -> None:
        self.image.paste(self.palette.index(colour), box)

    def frame(self, box: Box, colour: Rgb, width: int, outset: int = 0) -> None:
        corners = box[0] - outset, box[1] - outset, box[2] + outset - 1, box[3] + outset - 1
        ImageDraw.Draw(self.image).rectangle(corners, None, self.palette.index(colour), width)

    def line(self, start: Point, end: Point, colour: Rgb, width: int) -> None:
        ImageDraw.Draw(self.image).line((start, end), self.palette.index(colour), width)

    def put(self, at: Point, sprite: Sprite, align: Align = "centre") -> int:
        width, height = sprite.image.size
        left = start_of(at[0], width, align)
        top = round(at[1]) - height // 2
        self.image.paste(sprite.image, (left, top, left + width, top + height), sprite.cut)
        return left + width

    def write(
        self, at: Point, text: str, size: int, ink: Rgb, on: Rgb | None = None, align: Align = "centre", room: int = 0
    ) -> int:
        """A `Text` is worded here. Given its `room`, what is too long is set smaller."""
        text = self.word(text)
        return self.put(at, _text(text, size_to_fit(text, size, room) if room else size, self.ramp(ink, on)), align)

    def write_name(
        self, at: Point, name: str, size: int, ink: Rgb, on: Rgb | None = None, align: Align = "centre"
    ) -> None:
        """Quicker than `write` for text that is seldom the same twice. The ground behind it must be plain."""
        width, (left, top, right, bottom), image = _name(name, size, self.ramp(ink, on))
        x, y = start_of(at[0], width, align), round(at[1])
        self.image.paste(image, (x + left, y + top, x + right, y + bottom))

    def icon(self, at: Point, shape: Shape, size: int, ink: Rgb, on: Rgb | None = None, align: Align = "centre") -> int:
        return self.put(at, _icon(shape, size, self.ramp(ink, on)), align)

    def plate(self, at: Point, size: tuple[int, int], radius: int, fill: Rgb, edge: Rgb | None = None) -> int:
        return self.put(at, _plate(self.palette, size, radius, fill, edge or fill, self.ground, self.shades > 1))

    def badge(self, at: Point, text: str, size: int, ink: Rgb, fill: Rgb, on: Rgb, align: Align = "centre") -> int:
        return self.put(at, _badge(self.palette, self.shades, self.word(text), size, ink, fill, on), align)


@lru_cache(maxsize=1024)
def _text(text: str, size: int, ramp: bytes) -> Sprite:
    return inked(_text_mask(text, size), ramp)


def _text_mask(text: str, size: int) -> Image.Image:
    """With a margin for accents."""
    mask = Image.new("L", (text_width(text, size) + 4, size * 3 // 4 * 2))
    draw_text(mask, (2, mask.height // 2), text, size, 255, "left")
    return mask


@lru_cache(maxsize=1024)
def _name(name: str, size: int, ramp: bytes) -> tuple[int, Box, Image.Image]:
    width, box, levels = _name_levels(name, size)
    return width, box, Image.frombytes("P", (box[2] - box[0], box[3] - box[1]), levels.translate(ramp))


# A name is drawn in several inks, so busy tables have too many sprites to keep. This holds the names of 500 tables.
@lru_cache(maxsize=6144)
def _name_levels(name: str, size: int) -> tuple[int, Box, bytes]:
    """The width that `write` would give it, the box of its ink from the middle of its left edge, and that ink."""
    mask = _text_mask(name, size)
    left, top, right, bottom = box = mask.getbbox() or (0, 0, 1, 1)
    return mask.width, (left, top - mask.height // 2, right, bottom - mask.height // 2), mask.crop(box).tobytes()


def badge_width(text: str, size: int) -> int:
    return text_width(text, size) + size * 3 // 4


@lru_cache(maxsize=128)
def _badge(palette: Palette, shades: int, text: str, size: int, ink: Rgb, fill: Rgb, on: Rgb) -> Sprite:
    width, height = badge_width(text, size), size * 5 // 4
    canvas, middle = Canvas(palette, width, height, on), (width / 2, height // 2)
    canvas.plate(middle, (width, height), height // 2 - 1, fill)
    canvas.put(middle, _text(text, size, palette.ramp(ink, fill, shades)))
    return Sprite(canvas.image)


@lru_cache(maxsize=192)
def _icon(shape: Shape, size: int, ramp: bytes) -> Sprite:
    return inked(stencil(shape, size), ramp)


@lru_cache(maxsize=128)
def _plate(
    palette: Palette, size: tuple[int, int], radius: int, fill: Rgb, edge: Rgb, ground: Rgb, smooth: bool = True
) -> Sprite:
    image = Image.new("RGB", size, ground)
    for colour, mask in ((edge, rounded(*size, radius)), (fill, rounded(*size, radius, inset=2.25))):
        image.paste(colour, mask=mask if smooth else mask.convert("1", dither=Image.Dither.NONE))
    return Sprite(palette.indexed(image))
