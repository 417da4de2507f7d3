"""One mahjong tile in a picture: its body, shadow, face, label and step number."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.lettering import draw_text, text_width
from bot.render.mahjong_faces import INKS, Box, draw_face
from bot.render.palette import Palette
from bot.render.theme import CONTEXT_TINT, FOCUS, FOCUS_TINT, INK, WHITE, WRONG, WRONG_TINT, Rgb, mix

FELT: Rgb = (22, 78, 68)
FELT_DARK: Rgb = (14, 56, 50)
FELT_TEXT: Rgb = (226, 240, 230)
STEP: Rgb = (255, 206, 64)
_EDGE: Rgb = (40, 40, 36)
_SHADOW: Rgb = (0, 12, 10)
_SHADOW_STRENGTH = 0.36
_SMOOTHING = 3


class Look(NamedTuple):
    ground: Rgb
    side: Rgb
    fade: float = 0.0  # of the inks
    ring: Rgb | None = None


FREE = Look((255, 252, 240), (226, 170, 84))
BLOCKED = Look((190, 192, 184), (150, 122, 78), fade=0.14)
IN_FOCUS = Look(FOCUS_TINT, FREE.side, ring=FOCUS)
IN_CONTEXT = Look(CONTEXT_TINT, FREE.side, ring=FOCUS)
IN_ERROR = Look(WRONG_TINT, FREE.side, ring=WRONG)


def _shaded(colour: Rgb) -> Rgb:
    return mix(colour, _SHADOW, _SHADOW_STRENGTH)


PALETTE = Palette(
    [
        *((look.ground, mix(ink, look.ground, look.fade)) for look in (FREE, BLOCKED, IN_FOCUS) for ink in INKS),
        *((_shaded(BLOCKED.ground), _shaded(mix(ink, BLOCKED.ground, BLOCKED.fade))) for ink in INKS),
        *((look.side, _shaded(look.side)) for look in (FREE, BLOCKED)),
        *((look.ground, _shaded(look.ground)) for look in (FREE, BLOCKED)),
        (FELT, _shaded(FELT)),
        (FELT, FELT_TEXT),
        (FELT_DARK, STEP),
        (INK, WHITE),
        (INK, STEP),
        (_EDGE, FREE.side),
        (CONTEXT_TINT, FOCUS),
        (WRONG_TINT, WRONG),
    ]
)


class Size(NamedTuple):
    width: int
    height: int
    depth: int  # how far each layer is shifted up and to the left


class Drawn(NamedTuple):
    """A tile as it is to be drawn."""

    left: int
    top: int
    face: str
    label: str
    look: Look
    is_free: bool
    showing: tuple[bool, ...] = (True,) * 4
    step: int | None = None


def draw_shadow(image: Image.Image, tile: Drawn, size: Size) -> None:
    for across, down, mask in _shadow(size):
        image.paste(_SHADOW, (tile.left + across, tile.top + down), mask)


def draw_body(image: Image.Image, tile: Drawn, size: Size) -> None:
    body, outline = _body(size, tile.look)
    image.paste(body, (tile.left, tile.top), outline)


def draw_markings(image: Image.Image, tile: Drawn, size: Size) -> None:
    face, label = _boxes(size, tile.showing)
    if face:
        draw_face(image, tile.face, _moved(face, tile), tile.look.ground, tile.look.fade)
    label = _moved(label, tile)
    if tile.step is not None:
        _draw_tag(image, label, str(tile.step), INK, STEP)
    elif tile.is_free:
        _draw_tag(image, label, tile.label, WHITE, INK)
    else:
        _draw_tag(image, label, tile.label, mix(INK, tile.look.ground, 0.2), None)


def _moved(box: Box, tile: Drawn) -> Box:
    return Box(tile.left + box.left, tile.top + box.top, box.width, box.height)


def _draw_tag(image: Image.Image, box: Box, text: str, ink: Rgb, ground: Rgb | None) -> None:
    size = max(4, min(box.height, box.width * 92 // text_width(text, 100)))
    centre = box.left + box.width // 2, box.top + box.height // 2
    if ground:
        width = min(box.width, box.height * 2)
        image.paste(ground, (centre[0] - width // 2, box.top), _tag(width, box.height))
    draw_text(image, centre, text, size, ink)


@lru_cache(maxsize=64)
def _boxes(size: Size, showing: tuple[bool, ...]) -> tuple[Box | None, Box]:
    """Where the face and the label go, given which quarters of the tile show."""
    width, height, depth = size
    margin = max(1, width // 16)
    tag = min(height * 3 // 10, 24 + height // 14)
    inner = width - 2 * margin - depth // 2
    if all(showing):
        return Box(margin, margin, inner, height - tag - 2 * margin - depth // 2), Box(
            margin, height - tag - margin - depth // 3, inner, tag
        )

    def quarter(index: int) -> Box:
        right, lower = index % 2, index // 2
        return Box(
            width // 2 + 1 if right else 2,
            height // 2 + 1 if lower else 2,
            width // 2 - 3 - (0 if right else depth),
            height // 2 - 3 - (0 if lower else depth),
        )

    quarters = [index for index in range(4) if showing[index]]
    lone = [index for index in quarters if not showing[index ^ 1]]
    place = (lone or quarters)[-1]
    rest = [quarter(index) for index in quarters if index != place]
    face = rest[0] if rest else None
    if len(rest) == 2:
        face = Box(margin, rest[0].top, inner, rest[0].height)
    box = quarter(place)
    tag = min(tag, box.height)
    return face, Box(box.left, box.top + (box.height - tag) // 2, box.width, tag)


@lru_cache(maxsize=32)
def _tag(width: int, height: int) -> Image.Image:
    mask = Image.new("L", (max(1, width) * _SMOOTHING, max(1, height) * _SMOOTHING))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), mask.height // 3, fill=255)
    return mask.reduce(_SMOOTHING)


@lru_cache(maxsize=20)
def _body(size: Size, look: Look) -> tuple[Image.Image, Image.Image]:
    width, height, depth = (length * _SMOOTHING for length in size)
    body = Image.new("RGB", (width + depth, height + depth), _EDGE)
    outline = Image.new("L", body.size)
    pen, radius, line = ImageDraw.Draw(body), width // 9, _SMOOTHING * (1 if size.width < 56 else 2)
    for shift in range(depth + 1):
        ImageDraw.Draw(outline).rounded_rectangle((shift, shift, width + shift, height + shift), radius, fill=255)
        inside = shift + line, shift + line, width + shift - line - 1, height + shift - line - 1
        pen.rounded_rectangle(inside, radius - line // 2, fill=look.side)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), radius, look.ground, _EDGE, line)
    if look.ring:
        ring = max(line, width // 18)
        pen.rounded_rectangle((line, line, width - line - 1, height - line - 1), radius, None, look.ring, ring)
    # A hard-edged mask pastes several times faster than a soft one, and the dark rim hides the difference.
    return body.reduce(_SMOOTHING), outline.reduce(_SMOOTHING).convert("1", dither=Image.Dither.NONE)


@lru_cache(maxsize=8)
def _shadow(size: Size) -> list[tuple[int, int, Image.Image]]:
    """Only the two strips that the tile itself will not hide."""
    width, height, depth = size
    reach = 2 * depth
    mask = Image.new("L", (width + reach, height + reach))
    for shift in range(reach):
        box = shift, shift, width + shift, height + shift
        ImageDraw.Draw(mask).rounded_rectangle(box, width // 9, fill=round(255 * _SHADOW_STRENGTH))
    strips = (width, 0, mask.width, mask.height), (0, height, width, mask.height)
    return [(strip[0], strip[1], mask.crop(strip)) for strip in strips]
