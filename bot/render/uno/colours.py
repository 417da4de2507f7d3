"""The colours of the cards and the table, and the one palette that holds them all."""

from typing import NamedTuple

from bot.render.palette import Palette
from bot.render.theme import INK, PAPER, Rgb, mix
from solvers.uno.cards import DARK, LIGHT, NO_COLOUR, ORANGE, RED, TEAL, YELLOW, Colour, Face

# Each is the colour's shape too. See shapes.py.
COLOUR_EMOJI = dict(zip((*LIGHT, *DARK), ("❤️", "⭐", "🍀", "🔷", "🎀", "💧", "🍊", "☂️"), strict=True))

CLOTH: Rgb = (20, 32, 56)
PLATE: Rgb = (44, 60, 92)
MIST: Rgb = (168, 184, 212)
NIGHT: Rgb = (4, 2, 12)


class Inks(NamedTuple):
    face: Rgb
    ray: Rgb
    deep: Rgb  # of the hill, and of the figure's shadow
    figure: Rgb
    rim: Rgb = PAPER
    symbol: Rgb = PAPER


# By colour number, the wilds last.
BRIGHT = (
    Inks((216, 44, 60), (232, 72, 80), (140, 20, 44), PAPER),
    Inks((252, 192, 32), (255, 212, 84), (176, 108, 0), INK),
    Inks((16, 144, 80), (40, 164, 96), (4, 88, 56), PAPER),
    Inks((28, 108, 220), (56, 132, 236), (16, 60, 148), PAPER),
    Inks((52, 40, 84), (72, 56, 112), CLOTH, PAPER),
)
ALARM, GOLD = BRIGHT[RED].face, BRIGHT[YELLOW].face
# By colour number, and light enough to stand on the cloth, on a wild or on the dark side.
GLOW: tuple[Rgb, ...] = (
    *((255, 100, 108), GOLD, (64, 204, 124), (96, 168, 255)),
    MIST,
    *((255, 116, 192), (32, 220, 208), (255, 148, 40), (168, 120, 255)),
)
TEAM_COLOURS = (GLOW[TEAL], GLOW[ORANGE])


def is_dark(face: Face) -> bool:
    return face.palette == DARK


def inks_of(colour: Colour, dark: bool, dim: bool) -> Inks:
    """The light side is paint on a sunny card. The dark side is neon on a black one."""
    glow = GLOW[colour]
    if dark and dim:
        return Inks(NIGHT, NIGHT, NIGHT, mix(glow, NIGHT, 0.3), NIGHT, mix(glow, NIGHT, 0.3))
    if dark and colour == NO_COLOUR:
        return Inks(NIGHT, PAPER, CLOTH, PAPER)
    if dark:
        return Inks(NIGHT, glow, glow, glow, glow, NIGHT)
    face = mix(BRIGHT[colour].face, CLOTH, 0.68)
    return Inks(face, face, face, glow, face, glow) if dim else BRIGHT[colour]


_DIM = [inks_of(colour, dark=False, dim=True) for colour in (*LIGHT, NO_COLOUR)]
PALETTE = Palette(
    [
        *(edge for inks in BRIGHT for edge in ((inks.face, PAPER), (inks.ray, inks.deep))),
        *((inks.face, other) for inks in _DIM for other in (inks.figure, CLOTH)),
        *((NIGHT, GLOW[colour]) for colour in DARK),
        *((CLOTH, GLOW[colour]) for colour in DARK),
        *((CLOTH, PAPER), (PLATE, PAPER), (PLATE, CLOTH), (INK, GOLD)),
    ],
    shades=3,  # pictures are shown at half size, where more would add only bytes
)
