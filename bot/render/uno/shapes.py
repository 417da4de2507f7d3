"""The cards' symbols and figures, and the table's icons."""

from functools import cache, partial

from bot.render.shapes import OFF, Pen, Shape, arc, polar
from solvers.uno.cards import Symbol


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


SYMBOLS: tuple[Shape, ...] = (heart, star, clover, diamond)


def skip(pen: Pen) -> None:
    pen.disc((50, 50), 42)
    pen.disc((50, 50), 28, OFF)
    pen.line([(27, 73), (73, 27)], 13)


def reverse(pen: Pen) -> None:
    pen.line([(18, 28), (64, 28)], 14)
    pen.polygon([(63, 10), (89, 28), (63, 46)], 2)
    pen.line([(82, 72), (36, 72)], 14)
    pen.polygon([(37, 54), (11, 72), (37, 90)], 2)


def _fan(count: int, pen: Pen) -> None:
    pivot = (50, 92)
    for index in range(count):
        angle = -90 + (index - (count - 1) / 2) * 15
        corners = [polar(pivot, reach, angle + turn) for reach, turn in ((86, -5), (86, 5), (63, 7), (63, -7))]
        pen.polygon(corners, 6, OFF)
        pen.polygon(corners, 3)
    pen.paste_text(f"+{count}", (48, 69), 54)


def _numeral(digit: str, pen: Pen) -> None:
    if digit in "69":
        pen.paste_text(digit, (50, 43), 74)
        pen.line([(30, 91), (70, 91)], 9)
    else:
        pen.paste_text(digit, (50, 51), 82)


def wild_word(pen: Pen) -> None:
    pen.paste_text("WILD", (50, 50), 26)


@cache
def figure_of(symbol: Symbol) -> Shape | None:
    """A plain Wild has none: it shows the four symbols."""
    if symbol.number is not None:
        return partial(_numeral, str(symbol.number))
    return (
        partial(_fan, symbol.draws) if symbol.draws else skip if symbol.skips else reverse if symbol.reverses else None
    )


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
