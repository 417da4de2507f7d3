"""Text from cached sprites: pasting a mask is many times quicker than setting the type again."""

import unicodedata
from functools import cache, lru_cache
from io import BytesIO
from typing import Literal

import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

from bot.render.theme import Rgb

Align = Literal["left", "centre", "right"]

TEXT_FONT = "notosbo"
_NEVER_A_GLYPH = "\U0010fffd"
_CAP_HEIGHT = 0.714  # of the font size


@cache
def _font_file(name: str) -> bytes:
    data: bytes = pymupdf_fonts.myfont(name)
    return data


@lru_cache(maxsize=48)
def font(size: int, name: str = TEXT_FONT) -> ImageFont.FreeTypeFont:
    # The basic layout engine is in every build of Pillow, so pictures are the same on every host.
    return ImageFont.truetype(BytesIO(_font_file(name)), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _sprite(text: str, size: int) -> tuple[Image.Image, int, int]:
    """The text's mask, and the mask's offset from the start of the baseline."""
    left, top, right, bottom = (int(edge) for edge in font(size).getbbox(text, anchor="ls"))
    mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(mask).text((-left, -top), text, fill=255, font=font(size), anchor="ls")
    return mask, left, top


@lru_cache(maxsize=4096)
def text_width(text: str, size: int) -> int:
    return round(font(size).getlength(text))


def draw_text(
    image: Image.Image, at: tuple[float, float], text: str, size: int, colour: Rgb, align: Align = "centre"
) -> None:
    """Draws one line with its capitals centred on the height of `at`."""
    mask, left, top = _sprite(text, size)
    x = at[0] - text_width(text, size) * {"left": 0, "centre": 0.5, "right": 1}[align]
    image.paste(colour, (round(x) + left, round(at[1] + size * _CAP_HEIGHT / 2) + top), mask)


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    return _sprite(character, 20)[0].tobytes() != _sprite(_NEVER_A_GLYPH, 20)[0].tobytes()


@lru_cache(maxsize=2048)
def fitted(text: str, size: int, width: int, fallback: str = "") -> str:
    """The text without what the font would draw as boxes, cut to the width; `fallback` if no letter is left."""
    composed = unicodedata.normalize("NFKC", text)
    text = " ".join("".join(c for c in composed if unicodedata.category(c)[0] not in "CM" and can_draw(c)).split())
    if not any(character.isalnum() for character in text):
        text = fallback
    if text_width(text, size) <= width:
        return text
    while text and font(size).getlength(text + "…") > width:
        text = text[:-1]
    return text.rstrip() + "…"
