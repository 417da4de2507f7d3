"""The art on a mahjong tile: the traditional design where there is room, and always a numeral or letter."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.lettering import draw_text, font, text_width
from bot.render.theme import Rgb, mix
from solvers.mahjong.faces import FLOWER, GLYPHS, SEASON

RED: Rgb = (190, 28, 40)
GREEN: Rgb = (10, 116, 56)
BLUE: Rgb = (20, 78, 184)
BLACK: Rgb = (30, 32, 44)
PLUM: Rgb = (164, 36, 150)
AMBER: Rgb = (186, 88, 0)
INKS = (RED, GREEN, BLUE, BLACK, PLUM, AMBER)

_INK_OF = {"B": GREEN, "C": RED, "D": BLUE, "W": BLACK, FLOWER: PLUM, SEASON: AMBER, "DR": RED, "DG": GREEN}
_GLYPH_SIZE = 340
_INSIDE_FRAME = (20, 138, 186, 364)  # the font draws a whole tile; this much of it is the design
_TRADITIONAL_FROM = 96  # px of width; below it, nine dots are a blur on a phone


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def ink_of(face: str) -> Rgb:
    return _INK_OF.get(face) or _INK_OF[face[0]]


def index_of(face: str) -> str:
    """What a player reads. Tiles that match have the same, so flowers and seasons carry no number."""
    return {FLOWER: "Fl", SEASON: "Se"}.get(face[0], face[1])


def draw_face(image: Image.Image, face: str, box: Box, ground: Rgb, fade: float) -> None:
    """Fits the face to the box, which on a partly covered tile may be only a half or a quarter of it."""
    left, top, width, height = box
    ink = ink_of(face)
    if width >= _TRADITIONAL_FROM and height >= width * 0.8:
        index = Box(left, top, round(width * 0.34), round(height * 0.42))
        art = Box(left + round(width * 0.36), top + height // 24, round(width * 0.62), height - height // 12)
        _paste_art(image, face, False, art, ground, fade)
    elif width > height * 0.75:
        index = Box(left, top, round(width * 0.5), height)
        _paste_art(
            image,
            face,
            True,
            Box(left + index.width, top + height // 10, width - index.width, height * 4 // 5),
            ground,
            fade,
        )
    else:
        index = Box(left, top, width, height // 2)
        _paste_art(image, face, True, Box(left, top + height // 2, width, height // 2), ground, fade)
    text = index_of(face)
    size = max(4, min(index.height, index.width * 100 // text_width(text, 100)))
    draw_text(image, (index.left + index.width / 2, index.top + index.height / 2), text, size, mix(ink, ground, fade))


def _paste_art(image: Image.Image, face: str, plain: bool, box: Box, ground: Rgb, fade: float) -> None:
    mask = _fitted_art(face, plain, box.width, box.height)
    at = box.left + (box.width - mask.width) // 2, box.top + (box.height - mask.height) // 2
    image.paste(mix(ink_of(face), ground, fade), at, mask)


@lru_cache(maxsize=256)
def _fitted_art(face: str, plain: bool, width: int, height: int) -> Image.Image:
    art = _emblem(face) if plain else _design(face)
    scale = min(width / art.width, height / art.height)
    return art.resize((max(1, round(art.width * scale)), max(1, round(art.height * scale))), Image.Resampling.HAMMING)


@lru_cache(maxsize=len(GLYPHS))
def _design(face: str) -> Image.Image:
    left, top, right, bottom = _INSIDE_FRAME
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), GLYPHS[face], fill=255, font=font(_GLYPH_SIZE, "symbol2"))
    return mask.crop(mask.getbbox())


def _emblem(face: str) -> Image.Image:
    """One bold shape for the whole suit."""
    if face[0] == "C":
        design = _design("C1")
        lower = design.crop((0, design.height // 3, design.width, design.height))
        return lower.crop(lower.getbbox())
    mask = Image.new("L", (120, 120))
    pen = ImageDraw.Draw(mask)
    if face[0] == "B":
        for top in (0, 62):
            pen.rounded_rectangle((44, top, 76, top + 57), 8, fill=255)
            for end in (top, top + 43):
                pen.rounded_rectangle((34, end, 86, end + 14), 7, fill=255)
    elif face[0] == "D" and face[1].isdigit():
        pen.circle((60, 60), 56, outline=255, width=16)
        pen.circle((60, 60), 24, fill=255)
    else:
        return _design(face)
    return mask.crop(mask.getbbox())
