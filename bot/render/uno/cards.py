"""The cards: a figure over a hill with the colour's own symbol, under sunrays or, on the dark side, stars."""

from functools import cache

from PIL import Image, ImageChops

from bot.render.canvas import Sprite
from bot.render.shapes import Pen, Point, Shape, disc, polar, rounded, stamp, stencil
from bot.render.theme import PAPER, Rgb
from bot.render.uno.colours import CLOTH, GLOW, PALETTE, inks_of, is_dark
from bot.render.uno.figures import figure_of
from bot.render.uno.shapes import SYMBOLS
from solvers.uno.cards import GREEN, NO_COLOUR, Colour, Face
from solvers.uno.deck import Deck

# In hundredths of a card's width.
_HEIGHT, _CORNER, _RIM = 144, 12, 4.5
_FIGURE_AT, _SHADOW_AT, _SYMBOL_AT = (50, 51), (51.2, 53.5), (50, 116)
_HILL_AT, _HILL_RADIUS = (50, 166), 70
_STARS = ((12, 12, 3.5), (88, 11, 2.5), (10, 48, 2.5), (90, 42, 3), (14, 96, 4), (88, 97, 3))

_LEAST_WIDTH_FOR_RAYS = 80  # on smaller cards they are only noise, and cost bytes


def top_cards(deck: Deck) -> list[tuple[Face, Colour]]:
    """Each face with each colour that can be in force on it."""
    return [(face, colour) for face in deck.faces for colour in (face.colour, *face.palette * face.is_wild)]


def card_height(width: int) -> int:
    return round(width * _HEIGHT / 200) * 2


def top_card(face: Face, colour: Colour, width: int, ground: Rgb = CLOTH) -> Sprite:
    """A played wild takes on the colour that was named."""
    return _card(face, colour if face.is_wild else face.colour, width, False, ground)


def held_card(face: Face, width: int, dim: bool) -> Sprite:
    return _card(face, face.colour, width, dim, CLOTH)


@cache
def _card(face: Face, colour: Colour, width: int, dim: bool, ground: Rgb) -> Sprite:
    dark = is_dark(face)
    inks = inks_of(colour, dark, dim)
    image, unit = Image.new("RGB", (width, card_height(width)), ground), width / 100
    layers = _layers(width, dark, hill_joins_rim=dark and inks.deep == inks.rim)
    for ink, mask in zip((inks.rim, inks.face, inks.ray, inks.deep), layers, strict=True):
        image.paste(ink, mask=mask)

    def put(shape: Shape, size: int, at: Point, ink: Rgb) -> None:
        stamp(image, stencil(shape, round(size * unit)), (at[0] * unit, at[1] * unit), ink)

    if figure := figure_of(face.symbol):
        if inks.figure == PAPER and not dark:  # only pale type on paint needs a shadow to stand out
            put(figure, 82, _SHADOW_AT, inks.deep)
        put(figure, 82, _FIGURE_AT, inks.figure)
    else:
        if not dim and not dark:
            put(disc, 82, _FIGURE_AT, CLOTH)
        for index, each in enumerate(face.palette):
            put(SYMBOLS[each], 27 if each == GREEN else 30, polar(_FIGURE_AT, 23, index * 90 - 90), GLOW[each])

    if colour != NO_COLOUR:
        put(SYMBOLS[colour], 34, _SYMBOL_AT, inks.symbol)
    else:
        for index, each in enumerate(face.palette):
            put(SYMBOLS[each], 18, polar(_HILL_AT, 48, -90 + (index - 1.5) * 24), GLOW[each])
    return Sprite(PALETTE.indexed(image))


@cache
def _layers(width: int, dark: bool, hill_joins_rim: bool) -> tuple[Image.Image, ...]:
    """Masks for the whole card, the face within its rim, the rays or stars, and the hill that the symbol stands on."""
    height, unit = card_height(width), width / 100
    rays, hill = Pen(width, height, unit), Pen(width, height, unit)
    if width >= _LEAST_WIDTH_FOR_RAYS and dark:
        for x, y, reach in _STARS:
            rays.polygon(polar((x, y), reach / 3 if point % 2 else reach, point * 45) for point in range(8))
    elif width >= _LEAST_WIDTH_FOR_RAYS:
        for angle in range(-162, 0, 24):
            rays.polygon([_SYMBOL_AT, polar(_SYMBOL_AT, 160, angle - 6), polar(_SYMBOL_AT, 160, angle + 6)])
    hill.disc(_HILL_AT, _HILL_RADIUS)
    whole, face = (rounded(width, height, round(_CORNER * unit), round(inset * unit)) for inset in (0, _RIM))
    # A hill of the rim's colour overlaps it, to leave no seam.
    hill_room = rounded(width, height, round(_CORNER * unit), round(_RIM * unit) - 1) if hill_joins_rim else face
    return whole, face, ImageChops.multiply(rays.mask(), face), ImageChops.multiply(hill.mask(), hill_room)
