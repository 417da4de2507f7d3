"""One mahjong tile in a picture: its body, shadow, face, label and step number."""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.lettering import draw_text, type_mask
from bot.render.mahjong_faces import FEW_SHADES, INKS, face_mask, index_height, ink_of
from bot.render.palette import Palette
from bot.render.shapes import Pen, rounded, stamp
from bot.render.theme import CONTEXT_TINT, FOCUS, FOCUS_TINT, INK, WHITE, WRONG, WRONG_TINT, Rgb, mix

FELT: Rgb = (22, 78, 68)
FELT_DARK: Rgb = (14, 56, 50)
FELT_TEXT: Rgb = (226, 240, 230)
STEP: Rgb = (255, 206, 64)
CAPITAL = 0.714  # its height, as a share of the size of its type
_EDGE: Rgb = (40, 40, 36)
_QUIET_INK: Rgb = (58, 64, 78)
_SHADOW: Rgb = (0, 12, 10)
_SHADOW_STRENGTH = 0.42
_SMOOTHING = 3
_SMALLEST_TILE = 20
_TRADITIONAL_FROM = 128  # px of a tile's width; below it, nine dots are a blur on a phone
_MOST_SQUEEZE = 1.5
_ROOMY_QUARTER = 38  # px for two letters side by side


class Look(NamedTuple):
    ground: Rgb
    side: Rgb
    fade: float = 0.0  # of the inks
    ring: Rgb | None = None


FREE = Look((255, 252, 240), (226, 170, 84))
BLOCKED = Look((190, 192, 184), (150, 122, 78), fade=0.14)
IN_FOCUS = Look(FOCUS_TINT, FREE.side, ring=FOCUS)
IN_CONTEXT = Look(CONTEXT_TINT, FREE.side, ring=FOCUS)
CHOSEN = Look(FOCUS_TINT, FREE.side, ring=INK)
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


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Size(NamedTuple):
    width: int
    height: int
    depth: int  # how far each layer is shifted to the left
    lift: int  # and how far up
    letter: int = 0  # the least height of a capital that can be read, if the picture is for a phone


class Rises(NamedTuple):
    """How many layers higher than a tile the board is around it."""

    left: int = 0
    above: int = 0
    right: int = 0
    below: int = 0
    corner: int = 0  # below and to the right
    on: int = 0


ALONE = Rises(right=-1, below=-1)


class Drawn(NamedTuple):
    """A tile as it is to be drawn."""

    left: int
    top: int
    face: str
    label: str  # empty to leave it off
    look: Look
    is_lit: bool
    showing: tuple[bool, ...] = (True,) * 4
    step: int | None = None
    rises: Rises = ALONE


def draw_layer(image: Image.Image, tiles: list[Drawn], size: Size) -> None:
    if size.width < _SMALLEST_TILE:  # a board so spread out that only its shape can be shown
        for tile in tiles:
            image.paste(tile.look.ground, (tile.left, tile.top, tile.left + size.width - 1, tile.top + size.height - 1))
        return
    for tile in tiles:
        for rise, (across, down, mask) in zip(tile.rises[:4], _shadow(size), strict=True):
            if rise < 0:
                image.paste(_SHADOW, (tile.left + across, tile.top + down), mask)
    for tile in tiles:
        body, outline = _body(size, tile.look)
        image.paste(body, (tile.left, tile.top), outline)
        if any(tile.showing):
            _draw_markings(image, tile, size)


def draw_tick(image: Image.Image, tile: Drawn, size: Size) -> None:
    """So that the chosen tile stands out without its colour."""
    across = max(4, min(36, size.width // 2))
    leaning = max(0, tile.rises.right) * size.depth  # of a taller neighbour, whose face must stay in sight
    centre = tile.left + size.width - leaning - across // 3, max(across // 2, tile.top)
    stamp(image, rounded(across, across, across / 2), centre, INK)
    stamp(image, _tick(across), centre, WHITE)


@lru_cache(maxsize=8)
def _tick(across: int) -> Image.Image:
    pen = Pen(120, 120)
    pen.line([(30, 62), (52, 84), (90, 38)], 18)
    return pen.mask().resize((across, across), Image.Resampling.HAMMING)


def _room_on(tile: Drawn, size: Size) -> tuple[Box | None, Box]:
    rises = tile.rises
    leaning = max(1, rises.right, rises.corner if rises.corner > rises.below else 0), max(1, rises.below)
    return _boxes(size, tile.showing, *leaning, rises.on, tile.step is not None)


def _is_traditional(face: Box, size: Size) -> bool:
    return size.width >= _TRADITIONAL_FROM and 2 * face.width > size.width and face.height * 0.28 >= size.letter


def lettering_heights(tile: Drawn, size: Size) -> tuple[int, int]:
    """Of its label or step, and of its face's numeral or letters, as they would be drawn."""
    if size.width < _SMALLEST_TILE or not any(tile.showing):
        return 0, 0
    face, label = _room_on(tile, size)
    index = index_height(tile.face, face.width, face.height, _is_traditional(face, size)) if face else 0
    return _tag_type(tile, label, size).height, index


def _draw_markings(image: Image.Image, tile: Drawn, size: Size) -> None:
    face, label = _room_on(tile, size)
    if face and not tile.label and all(tile.showing):
        face = face._replace(height=face.height + label.height // 2, top=face.top + label.height // 4)
    if face or not tile.label:
        face = face or label
        ink = _faded(tile.face, tile.look)
        mask = face_mask(tile.face, face.width, face.height, _is_traditional(face, size))
        image.paste(ink, (tile.left + face.left, tile.top + face.top), mask)
    label = Box(tile.left + label.left, tile.top + label.top, label.width, label.height)
    if not tile.label:
        return
    if tile.step is not None:
        _draw_tag(image, label, _tag_type(tile, label, size), INK, STEP)
    elif tile.is_lit:
        _draw_tag(image, label, _tag_type(tile, label, size), WHITE, INK)
    elif label.width < label.height and not size.letter:  # in a narrow quarter, one letter stands above the other
        for row, letter in enumerate(tile.label):
            centre = label.left + label.width / 2, label.top + label.height * (1 + 2 * row) / 4
            draw_text(image, centre, letter, max(4, min(label.width, label.height * 2 // 3)), _QUIET_INK)
    else:
        _draw_tag(image, label, _tag_type(tile, label, size), _QUIET_INK, None)


@cache
def _faded(face: str, look: Look) -> Rgb:
    return mix(ink_of(face), look.ground, look.fade)


def _draw_tag(image: Image.Image, box: Box, lettering: Image.Image, ink: Rgb, ground: Rgb | None) -> None:
    centre = box.left + box.width // 2, box.top + box.height // 2
    if ground:
        width, height = max(1, min(box.width, box.height * 2)), max(1, box.height)
        image.paste(ground, (centre[0] - width // 2, box.top), rounded(width, height, height / 3))
    stamp(image, lettering, centre, ink)


def _tag_type(tile: Drawn, box: Box, size: Size) -> Image.Image:
    """It takes more of its box, where that makes it large enough to read."""
    text, least = tile.label if tile.step is None else str(tile.step), size.letter
    across, down = (86, 75) if tile.is_lit or tile.look.ring else (80, 56)
    usual = _condensed(text, box.width * across // 100, box.height * down // 100)
    return usual if usual.height >= least else _condensed(text, box.width - 2, min(least, box.height - 2))


@lru_cache(maxsize=320)
def _large_type(text: str) -> Image.Image:
    return type_mask(text, 100)


@lru_cache(maxsize=1024)
def _condensed(text: str, width: int, height: int) -> Image.Image:
    """On a narrow tile, letters are squeezed sideways rather than made smaller."""
    mask = _large_type(text)
    height = min(height, round(_MOST_SQUEEZE * width * mask.height / mask.width))
    width = min(width, round(height * mask.width / mask.height))
    return mask.resize((max(1, width), max(1, height)), Image.Resampling.HAMMING).point(FEW_SHADES)


@lru_cache(maxsize=256)
def _boxes(
    size: Size, showing: tuple[bool, ...], rise_right: int, rise_below: int, rise_on: int, is_step: bool
) -> tuple[Box | None, Box]:
    """Where the face and the label go, clear of tiles that lie on this one and of taller neighbours that lean over."""
    width, height, depth, lift, letter = size
    margin = max(1, width // 16)
    right = width - max(margin, min(width // 3, rise_right * depth + 1))
    foot = height - max(margin, min(height // 3, rise_below * lift + 2))
    tag = (
        min(height * 2 // 5, 32 + height // 10)
        if is_step
        else min(height * 7 // 20, max(18 + width // 6, height * 2 // 7))
    )
    tag = max(tag, min(letter * 4 // 3, height // 2))
    if all(showing):
        inner = right - margin
        return Box(margin, margin, inner, foot - tag - margin - 1), Box(margin, foot - tag, inner, tag)

    def quarter(index: int) -> Box:
        left, end = (
            (width // 2 + 1, min(width - 2, right + depth))
            if index % 2
            else (2, width // 2 - min(width // 4, rise_on * depth))
        )
        top, bottom = (height // 2 + 1, foot) if index // 2 else (2, height // 2 - min(height // 4, rise_on * lift))
        return Box(left, top, end - left, bottom - top)

    quarters = [index for index in range(4) if showing[index]]
    lone = [index for index in quarters if not showing[index ^ 1]]
    place = (lone or quarters)[-1]
    rest = [quarter(index) for index in quarters if index != place]
    face = rest[0] if rest else None
    if len(rest) == 2:
        face = Box(margin, rest[0].top, right - margin, rest[0].height)
    box = quarter(place)
    tag = min(tag, box.height) if is_step or box.width >= _ROOMY_QUARTER else box.height
    return face, Box(box.left, box.top + (box.height - tag) // 2, box.width, tag)


@lru_cache(maxsize=20)
def _body(size: Size, look: Look) -> tuple[Image.Image, Image.Image]:
    width, height, depth, lift = (length * _SMOOTHING for length in size[:4])
    body = Image.new("RGB", (width + depth, height + lift), _EDGE)
    outline = Image.new("L", body.size)
    pen, radius, line = ImageDraw.Draw(body), width // 9, _SMOOTHING * (1 if size.width < 56 else 2)
    for down in range(lift + 1):
        left = down * depth // max(1, lift)
        ImageDraw.Draw(outline).rounded_rectangle((left, down, width + left, height + down), radius, fill=255)
        inside = left + line, down + line, width + left - line - 1, height + down - line - 1
        pen.rounded_rectangle(inside, radius, fill=look.side)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), radius, look.ground, _EDGE, line)
    if look.ring:
        ring = max(line, width // 18)
        pen.rounded_rectangle((line, line, width - line - 1, height - line - 1), radius, None, look.ring, ring)
    # A hard-edged mask pastes several times faster than a soft one, and the dark rim hides the difference.
    return body.reduce(_SMOOTHING), outline.reduce(_SMOOTHING).convert("1", dither=Image.Dither.NONE)


@lru_cache(maxsize=8)
def _shadow(size: Size) -> list[tuple[int, int, Image.Image]]:
    """Strips along the left, top, right and bottom. The near sides get a thin one too, so that every step shows."""
    width, height, depth, lift, _ = size
    reach = max(1, depth * 2 // 3)
    whole = width + depth + 3 * reach, height + lift + 3 * reach

    def shape(left: int, top: int) -> Image.Image:
        mask = Image.new("L", whole)
        box = left, top, whole[0] - 1, whole[1] - 1
        ImageDraw.Draw(mask).rounded_rectangle(box, width // 9 + reach, round(255 * _SHADOW_STRENGTH))
        return mask

    halo, cast = shape(0, reach // 3), shape(reach + depth, reach + lift)
    right, foot = width + reach, height + reach
    strips = (
        (halo, (0, reach, 2 * reach, foot)),
        (halo, (0, 0, right, reach)),
        (cast, (right, 0, *whole)),
        (cast, (0, foot, right, whole[1])),
    )
    return [(strip[0] - reach, strip[1] - reach, mask.crop(strip)) for mask, strip in strips]
