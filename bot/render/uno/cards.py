"""The cards: a figure over a sunburst that rises from the colour's own symbol."""

from functools import cache

from PIL import Image, ImageChops

from bot.render.theme import PAPER, Rgb
from bot.render.uno.colours import BRIGHT, CLOTH, DIM, GLOW, MIST, PALETTE, PLATE, Inks
from bot.render.uno.shapes import FIGURES, SYMBOLS, Pen, Point, disc, draw_four, polar, rounded, stencil, wild_word
from bot.render.uno.sprites import Sprite, cut_round, stamp
from solvers.uno.cards import CARDS, COLOUR_OF, COLOURS, GREEN, NO_COLOUR, RANK_OF, WILD, WILD_DRAW_FOUR, Card, Colour

# In hundredths of a card's width.
_HEIGHT, _CORNER, _RIM = 144, 12, 4.5
_FIGURE_AT: Point = (50, 51)
_SYMBOL_AT: Point = (50, 116)
_HILL_AT, _HILL_RADIUS = (50, 166), 70

_LEAST_WIDTH_FOR_RAYS = 80  # on smaller cards they are only noise, and cost bytes

TOP_CARDS = (
    *((card, COLOUR_OF[card]) for card in CARDS),
    *((card, colour) for card in (WILD, WILD_DRAW_FOUR) for colour in COLOURS),
)


def card_height(width: int) -> int:
    return round(width * _HEIGHT / 200) * 2


def card_radius(width: int) -> int:
    return round(width * _CORNER / 100)


def top_card(card: Card, colour: Colour, width: int, ground: Rgb = CLOTH) -> Sprite:
    """A played wild takes on the colour that was named."""
    return _card(card, colour if card >= WILD else COLOUR_OF[card], width, False, ground)


def held_card(card: Card, width: int, dim: bool) -> Sprite:
    return _card(card, COLOUR_OF[card], width, dim, CLOTH)


@cache
def _card(card: Card, colour: Colour, width: int, dim: bool, ground: Rgb) -> Sprite:
    inks = (DIM if dim else BRIGHT)[colour]
    height, unit = card_height(width), width / 100
    image = Image.new("RGB", (width, height), ground)
    image.paste(inks.rim, mask=rounded(width, height, card_radius(width)))
    for ink, mask in zip((inks.face, inks.ray, inks.deep), _layers(width), strict=True):
        image.paste(ink, mask=mask)

    def at(point: Point) -> Point:
        return point[0] * unit, point[1] * unit

    if card == WILD:
        if not dim:
            stamp(image, stencil(disc, round(82 * unit)), at(_FIGURE_AT), CLOTH)
        for each in COLOURS:
            symbol = stencil(SYMBOLS[each], round((27 if each == GREEN else 30) * unit))
            stamp(image, symbol, at(polar(_FIGURE_AT, 23, each * 90 - 90)), GLOW[each])
    else:
        figure = stencil(draw_four if card == WILD_DRAW_FOUR else FIGURES[RANK_OF[card]], round(82 * unit))
        _emboss(image, figure, at(_FIGURE_AT), inks, round(2.5 * unit))

    if colour == NO_COLOUR and card == WILD:
        stamp(image, stencil(wild_word, round(72 * unit)), at((50, 120)), inks.figure)
    elif colour == NO_COLOUR:
        for each in COLOURS:
            place = polar(_HILL_AT, 48, -90 + (each - 1.5) * 24)
            stamp(image, stencil(SYMBOLS[each], round(18 * unit)), at(place), GLOW[each])
    else:
        stamp(image, stencil(SYMBOLS[colour], round(34 * unit)), at(_SYMBOL_AT), inks.figure if dim else PAPER)
    return Sprite(PALETTE.indexed(image), cut_round(width, height, card_radius(width)))


def _emboss(image: Image.Image, figure: Image.Image, centre: Point, inks: Inks, depth: int) -> None:
    # Dark type needs no shadow to stand out.
    if inks.figure == PAPER:
        stamp(image, figure, (centre[0] + depth // 2, centre[1] + depth), inks.deep)
    stamp(image, figure, centre, inks.figure)


@cache
def _layers(width: int) -> tuple[Image.Image, Image.Image, Image.Image]:
    """Masks for the face within the rim, its rays, and the hill that the symbol stands on."""
    height, unit = card_height(width), width / 100
    rim = round(_RIM * unit)
    face, rays, hill = Pen(width, height), Pen(width, height, unit), Pen(width, height, unit)
    face.box(rim, rim, width - rim, height - rim, card_radius(width) - rim)
    if width >= _LEAST_WIDTH_FOR_RAYS:
        for angle in range(-162, 0, 24):
            rays.polygon([_SYMBOL_AT, polar(_SYMBOL_AT, 160, angle - 6), polar(_SYMBOL_AT, 160, angle + 6)])
    hill.disc(_HILL_AT, _HILL_RADIUS)
    inside = face.mask()
    return inside, ImageChops.multiply(rays.mask(), inside), ImageChops.multiply(hill.mask(), inside)


@cache
def card_back(ground: Rgb) -> Sprite:
    """A tiny card for counting, with a margin of the ground that parts it from the next in a row."""
    image = Image.new("RGB", (22, 28), ground)
    stamp(image, rounded(18, 24, 4), (11, 14), PLATE if ground == PAPER else MIST)
    return Sprite(PALETTE.indexed(image), cut_round(22, 28, 6))
