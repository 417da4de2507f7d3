"""Text from cached glyphs: pasting a mask is many times quicker than setting the type again."""

import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from io import BytesIO
from itertools import accumulate
from typing import Literal, NamedTuple

import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

from bot.render.theme import Rgb

Align = Literal["left", "centre", "right"]

TEXT_FONT = "notosbo"
_NEVER_A_GLYPH = "\U0010fffd"
_PROBE_SIZE, _SMALLEST = 26, 12
_CAP_HEIGHT = 0.714  # of the font size

_font_file = cache(pymupdf_fonts.myfont)


@lru_cache(maxsize=16)  # each size holds its own copy of the font file
def font(size: int, name: str = TEXT_FONT) -> ImageFont.FreeTypeFont:
    # The basic layout engine is in every build of Pillow, so pictures are the same on every host.
    return ImageFont.truetype(BytesIO(_font_file(name)), size, layout_engine=ImageFont.Layout.BASIC)


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int  # the mask's offset from the pen, which is on the baseline
    top: int
    advance: int


@lru_cache(maxsize=3072)
def _glyph(character: str, size: int) -> _Glyph:
    face = font(size)
    left, top, right, bottom = (int(edge) for edge in face.getbbox(character, anchor="ls"))
    mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(mask).text((-left, -top), character, fill=255, font=face, anchor="ls")
    return _Glyph(mask, left, top, round(face.getlength(character)))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int) -> int:
    return sum(_glyph(character, size).advance for character in text)


@lru_cache(maxsize=1024)
def size_to_fit(text: str, size: int, room: int) -> int:
    """For words that may be longer in another language. No room means no limit."""
    while size > _SMALLEST and 0 < room < text_width(text, size):
        size -= 2
    return size


def start_of(x: float, width: int, align: Align) -> int:
    return int(x if align == "left" else x - width if align == "right" else x - width / 2)


def draw_text(
    image: Image.Image, at: tuple[float, float], text: str, size: int, colour: Rgb | int, align: Align = "centre"
) -> None:
    """Draws one line on an RGB image or a mask, with its capitals centred on the height of `at`."""
    x = start_of(at[0], text_width(text, size), align)
    baseline = round(at[1] + size * _CAP_HEIGHT / 2)
    for character in text:
        mask, left, top, advance = _glyph(character, size)
        image.paste(colour, (x + left, baseline + top), mask)
        x += advance


def type_mask(text: str, size: int, stroke: int = 0, name: str = TEXT_FONT) -> Image.Image:
    """Large type, trimmed to its ink, to be scaled: each size of a font copies its file."""
    mask = Image.new("L", (size * (len(text) + 1), size * 2))
    ImageDraw.Draw(mask).text((size // 4, 0), text, 255, font(size, name), stroke_width=stroke)
    return trimmed(mask)


def trimmed(mask: Image.Image) -> Image.Image:
    return mask.crop(mask.getbbox())


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    probe = font(_PROBE_SIZE).getmask
    return character.isprintable() if character.isascii() else bytes(probe(character)) != bytes(probe(_NEVER_A_GLYPH))


@lru_cache(maxsize=8192)  # each of 2,000 players' names is cut to three or four widths
def fitted(text: str, size: int, width: int, fallback: str = "") -> str:
    """The text without what the font would draw as boxes, cut to the width.

    It gives way to `fallback` unless most of its letters and digits, or at least three, can be drawn.
    """
    composed = " ".join(unicodedata.normalize("NFKC", text).split())
    kept = "".join(c for c in composed if unicodedata.category(c)[0] not in "CM" and can_draw(c))
    letters = sum(map(str.isalnum, kept))
    recognisable = letters >= 3 or 2 * letters > sum(map(str.isalnum, composed))
    text = " ".join(kept.split()) if recognisable else fallback
    ends = list(accumulate(_glyph(character, size).advance for character in text))
    if bisect(ends, width) == len(text):
        return text
    room = width - text_width("…", size)
    return text[: bisect(ends, room)].rstrip() + "…" if room >= 0 else ""
