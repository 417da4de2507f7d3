"""The shape of each colour, and the table's icons."""

from functools import partial

from bot.render.shapes import OFF, Pen, Shape, arc, polar
from solvers.uno.cards import DARK, LIGHT, Colour


def heart(pen: Pen) -> None:
    pen.polygon([*arc((29, 35), 23, 135, 335), *arc((71, 35), 23, 205, 405), (50, 90)], 3)


def star(pen: Pen) -> None:
    pen.polygon((polar((50, 54), 23 if point % 2 else 48, point * 36 - 90) for point in range(10)), 4)


def clover(pen: Pen) -> None:
    for leaf in range(4):
        angle = leaf * 90 + 45
        lobes = [polar((50, 50), 37, angle + side) for side in (-16, 16)]
        pen.polygon([(50, 50), polar((50, 50), 36, angle - 38), polar((50, 50), 36, angle + 38)])
        for lobe in lobes:
            pen.disc(lobe, 14.5)
    pen.disc((50, 50), 9)


def diamond(pen: Pen) -> None:
    pen.polygon([(50, 4), (88, 50), (50, 96), (12, 50)], 3)


def bow(pen: Pen) -> None:
    pen.polygon([(50, 50), (8, 20), (8, 80)], 6)
    pen.polygon([(50, 50), (92, 20), (92, 80)], 6)
    pen.disc((50, 50), 14)


def drop(pen: Pen) -> None:
    pen.polygon([(50, 4), *arc((50, 63), 31, -32, 212)], 2)


def fruit(pen: Pen) -> None:
    pen.disc((48, 59), 38)
    leaf = [(50, 24), (60, 7), (84, 4), (74, 22)]
    pen.polygon(leaf, 7, OFF)
    pen.polygon(leaf, 2)


def umbrella(pen: Pen) -> None:
    pen.polygon(arc((50, 52), 45, 180, 360), 3)
    pen.line([(52, 52), *arc((40, 80), 12, 0, 180)], 11)


SYMBOLS: dict[Colour, Shape] = dict(
    zip((*LIGHT, *DARK), (heart, star, clover, diamond, bow, drop, fruit, umbrella), strict=True)
)


def four_colours(pen: Pen) -> None:
    """For a wild that is too small to show them."""
    for angle in range(0, 360, 90):
        pen.disc(polar((50, 50), 30, angle), 18)


def _first_team(pen: Pen) -> None:
    pen.disc((50, 50), 49)
    pen.line([(37, 35), (53, 24), (53, 76)], 14, OFF)


def _second_team(pen: Pen) -> None:
    pen.box(4, 4, 96, 96, 12)
    pen.line([*arc((50, 40), 16, 190, 400), (34, 76), (68, 76)], 13, OFF)


TEAM_BADGES = (_first_team, _second_team)


def crown(pen: Pen) -> None:
    pen.polygon([(16, 80), (7, 28), (32, 50), (50, 16), (68, 50), (93, 28), (84, 80)], 4)


def robot(pen: Pen) -> None:
    pen.box(8, 30, 92, 92, 18)
    pen.line([(50, 30), (50, 14)], 8)
    pen.disc((50, 12), 10)
    pen.disc((32, 58), 11, OFF)
    pen.disc((68, 58), 11, OFF)


def _pointer(degrees: int, pen: Pen) -> None:
    pen.polygon([polar((50, 50), 42, degrees + turn) for turn in (0, 112, -112)], 6)


POINT_RIGHT, POINT_LEFT, POINT_UP = (partial(_pointer, degrees) for degrees in (0, 180, 270))
