"""The art on a mahjong tile: the traditional design where there is room, and always a numeral or letter."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from bot.render.lettering import trimmed, type_mask
from bot.render.shapes import OFF, Pen, polar, stamp
from bot.render.theme import Rgb
from solvers.mahjong.faces import FLOWER, GLYPHS, SEASON

RED: Rgb = (190, 28, 40)
GREEN: Rgb = (10, 116, 56)
BLUE: Rgb = (20, 78, 184)
BLACK: Rgb = (30, 32, 44)
PLUM: Rgb = (164, 36, 150)
AMBER: Rgb = (186, 88, 0)
INKS = (RED, GREEN, BLUE, BLACK, PLUM, AMBER)

_INK_OF = {"B": GREEN, "C": RED, "D": BLUE, "W": BLACK, FLOWER: PLUM, SEASON: AMBER, "DR": RED, "DG": GREEN}
_SQUEEZE = 1.5  # letters are narrowed this much before they are made smaller
FEW_SHADES = [round(level / 85) * 85 for level in range(256)]  # as smooth to the eye, and a far smaller file


class _Piece(NamedTuple):
    art: Image.Image
    size: tuple[int, int]
    centre: tuple[float, float]


def ink_of(face: str) -> Rgb:
    return _INK_OF.get(face) or _INK_OF[face[0]]


def index_of(face: str) -> str:
    """What a player reads. Tiles that match have the same, and no two honours share one."""
    return "Wh" if face == "DW" else {FLOWER: "Fl", SEASON: "Se"}.get(face[0], face[1])


@lru_cache(maxsize=320)
def face_mask(face: str, width: int, height: int, is_traditional: bool) -> Image.Image:
    """On a partly covered tile, the room may be only a half or a quarter of it."""
    stencil = Image.new("L", (max(1, width), max(1, height)))
    for art, size, centre in _pieces(face, width, height, is_traditional):
        stamp(stencil, art.resize(size, Image.Resampling.HAMMING), centre, 255)
    return stencil.point(FEW_SHADES)


@lru_cache(maxsize=1024)
def index_height(face: str, width: int, height: int, is_traditional: bool) -> int:
    return _pieces(face, width, height, is_traditional)[0].size[1]


def _pieces(face: str, width: int, height: int, is_traditional: bool) -> tuple[_Piece, _Piece]:
    """The numeral or letters, and the design."""
    index = _lettering(index_of(face))
    is_wide = index.width > index.height
    is_suit = index_of(face).isdigit()
    squeeze = 1 if is_suit else _SQUEEZE

    def placed(art: Image.Image, left: float, top: float, right: float, bottom: float, squeeze: float = 1) -> _Piece:
        """Centres the art in a part of the room, given in shares of its width and height."""
        room = (right - left) * width
        scale = min(squeeze * room / art.width, (bottom - top) * height / art.height)
        size = max(1, round(min(room, art.width * scale))), max(1, round(art.height * scale))
        return _Piece(art, size, ((left + right) * width / 2, (top + bottom) * height / 2))

    if is_traditional and height >= width * 0.7:
        design = placed(_design(face), 0.36, 0.36 if is_wide and not is_suit else 0.1, 0.93, 0.92)
        return placed(index, 0.06, 0.06, 0.44 if is_wide else 0.3, 0.34, squeeze), design
    if width < height * (0.55 if is_suit else 1.05):
        return placed(index, 0.05, 0.03, 0.95, 0.5, squeeze), placed(_emblem(face), 0.05, 0.55, 0.95, 0.97)
    split = 0.66 if index.width > 1.6 * index.height else 0.54 if is_wide else 0.47
    return placed(index, 0.03, 0.14, split, 0.86, squeeze), placed(_emblem(face), split + 0.04, 0.14, 0.97, 0.86)


@lru_cache(maxsize=24)
def _lettering(text: str) -> Image.Image:
    mask = type_mask(text, 100)
    spare = max(0, 52 - mask.width) // 2  # so that a 1 is no taller than other numerals
    return mask.crop((-spare, 0, mask.width + spare, mask.height))


@lru_cache(maxsize=len(GLYPHS))
def _design(face: str) -> Image.Image:
    """The font draws a whole tile, so its frame is rubbed out."""
    mask = type_mask(GLYPHS[face], 300, name="symbol2")
    ImageDraw.Draw(mask).rounded_rectangle((-9, -9, mask.width + 8, mask.height + 8), 29, outline=0, width=17)
    return trimmed(mask)


@lru_cache(maxsize=len(GLYPHS))
def _emblem(face: str) -> Image.Image:
    """One bold shape for a whole suit."""
    pen, middle = Pen(120, 120), (60, 60)
    if face[0] == "B":
        for top in (0, 41, 82):
            pen.box(40, top, 63, top + 37, 6)
        pen.polygon([(62, 42), (70, 20), (96, 4), (88, 30)])
        pen.polygon([(62, 84), (72, 62), (98, 50), (88, 74)])
    elif face[0] == "D" and face[1].isdigit():
        pen.disc(middle, 58)
        for angle in range(30, 360, 60):
            pen.disc(polar(middle, 30, angle), 8.5, OFF)
    elif face[0] == FLOWER:
        for angle in range(54, 360, 72):
            pen.disc(polar(middle, 36, angle), 23)
        pen.disc(middle, 15, OFF)
    elif face[0] == SEASON:
        pen.disc(middle, 28)
        for angle in range(0, 360, 45):
            pen.line([polar(middle, 44, angle), polar(middle, 53, angle)], 13)
    else:
        design = _design("C1" if face[0] == "C" else face)
        lower = design.crop((-2, design.height // 3 if face[0] == "C" else -2, design.width + 2, design.height + 2))
        return trimmed(lower.filter(ImageFilter.MaxFilter(3)))
    return trimmed(pen.mask())
