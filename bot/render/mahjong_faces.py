"""The art on a mahjong tile: the traditional design where there is room, and always a numeral or letter."""

from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from bot.render.lettering import font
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
_FEW_SHADES = [round(level / 85) * 85 for level in range(256)]  # as smooth to the eye, and a far smaller file
_GLYPH_SIZE = 300
_TRADITIONAL_FROM = 96  # px of width; below it, nine dots are a blur on a phone


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def ink_of(face: str) -> Rgb:
    return _INK_OF.get(face) or _INK_OF[face[0]]


def index_of(face: str) -> str:
    """What a player reads. Tiles that match have the same, and no two honours share one."""
    return "Wh" if face == "DW" else {FLOWER: "Fl", SEASON: "Se"}.get(face[0], face[1])


def draw_face(image: Image.Image, face: str, box: Box, ground: Rgb, fade: float) -> None:
    """Fits the face to the box, which on a partly covered tile may be only a half or a quarter of it."""
    image.paste(mix(ink_of(face), ground, fade), (box.left, box.top), _stencil(face, box.width, box.height))


@lru_cache(maxsize=320)
def _stencil(face: str, width: int, height: int) -> Image.Image:
    stencil = Image.new("L", (max(1, width), max(1, height)))
    index = _lettering(index_of(face))
    is_wide = index.width > index.height
    is_suit = index_of(face).isdigit()

    def place(art: Image.Image, left: float, top: float, right: float, bottom: float) -> None:
        """Centres the art in a part of the stencil, given in shares of its width and height."""
        scale = min((right - left) * width / art.width, (bottom - top) * height / art.height)
        art = art.resize(
            (max(1, round(art.width * scale)), max(1, round(art.height * scale))), Image.Resampling.HAMMING
        )
        at = round(((left + right) * width - art.width) / 2), round(((top + bottom) * height - art.height) / 2)
        stencil.paste(255, at, art)

    if width >= _TRADITIONAL_FROM and height >= width * 0.7:
        place(index, 0.06, 0.06, 0.44 if is_wide else 0.3, 0.34)
        place(_design(face), 0.36, 0.36 if is_wide and not is_suit else 0.1, 0.93, 0.92)
    elif width < height * (0.75 if is_suit else 1.3):
        place(index, 0.05, 0.05, 0.95, 0.46)
        place(_emblem(face), 0.05, 0.52, 0.95, 0.96)
    else:
        place(index, 0.04, 0.14, 0.52 if is_wide else 0.47, 0.86)
        place(_emblem(face), 0.55 if is_wide else 0.52, 0.14, 0.97, 0.86)
    return stencil.point(_FEW_SHADES)


def _trimmed(mask: Image.Image) -> Image.Image:
    return mask.crop(mask.getbbox())


@lru_cache(maxsize=24)
def _lettering(text: str) -> Image.Image:
    mask = Image.new("L", (200, 140))
    ImageDraw.Draw(mask).text((10, 0), text, fill=255, font=font(100))
    left, top, right, bottom = mask.getbbox() or (0, 0, 1, 1)
    spare = max(0, 52 - (right - left)) // 2  # so that a 1 is no taller than other numerals
    return mask.crop((left - spare, top, right + spare, bottom))


@lru_cache(maxsize=len(GLYPHS))
def _design(face: str) -> Image.Image:
    """The font draws a whole tile, so its frame is rubbed out."""
    mask = Image.new("L", (_GLYPH_SIZE, _GLYPH_SIZE * 3 // 2))
    ImageDraw.Draw(mask).text((0, 0), GLYPHS[face], fill=255, font=font(_GLYPH_SIZE, "symbol2"))
    mask = _trimmed(mask)
    ImageDraw.Draw(mask).rounded_rectangle((-9, -9, mask.width + 8, mask.height + 8), 29, outline=0, width=17)
    return _trimmed(mask)


@lru_cache(maxsize=len(GLYPHS))
def _emblem(face: str) -> Image.Image:
    """One bold shape for a whole suit."""
    mask = Image.new("L", (120, 120))
    pen = ImageDraw.Draw(mask)

    def around(count: int, radius: int) -> list[tuple[float, float]]:
        return [(60 + radius * sin(tau * at / count), 60 - radius * cos(tau * at / count)) for at in range(count)]

    if face[0] == "B":
        for top in (0, 41, 82):
            pen.rounded_rectangle((40, top, 62, top + 36), 6, fill=255)
        pen.polygon([(62, 42), (70, 20), (96, 4), (88, 30)], fill=255)
        pen.polygon([(62, 84), (72, 62), (98, 50), (88, 74)], fill=255)
    elif face[0] == "D" and face[1].isdigit():
        pen.circle((60, 60), 58, fill=255)
        for centre in around(6, 30):
            pen.circle(centre, 8, fill=0)
    elif face[0] == FLOWER:
        for centre in around(5, 36):
            pen.circle(centre, 23, fill=255)
        pen.circle((60, 60), 15, fill=0)
    elif face[0] == SEASON:
        pen.circle((60, 60), 28, fill=255)
        for inner, outer in zip(around(8, 38), around(8, 59), strict=True):
            pen.line((inner, outer), fill=255, width=13)
    else:
        design = _design("C1" if face[0] == "C" else face)
        lower = design.crop((-2, design.height // 3 if face[0] == "C" else -2, design.width + 2, design.height + 2))
        mask = lower.filter(ImageFilter.MaxFilter(3))
    return _trimmed(mask)
