"""The figure on a card, made from its effects, so that a new deck needs no new art. None has a word in it."""

from functools import cache, partial

from bot.render.shapes import OFF, Pen, Point, Shape, arc, polar
from solvers.uno.cards import Symbol

_MOST_IN_A_FAN = 5


def penalty_of(symbol: Symbol) -> str | None:
    return f"+{symbol.draws}" if symbol.draws else "+?" if symbol.draws_to_colour else None


@cache
def figure_of(symbol: Symbol) -> Shape | None:
    """A symbol with no effect has none: a plain Wild shows its four colours."""
    if symbol.number is not None:
        return partial(_numeral, str(symbol.number))
    if penalty := penalty_of(symbol):
        fan = partial(_fan, min(symbol.draws or _MOST_IN_A_FAN, _MOST_IN_A_FAN))
        return partial(_penalty, _turning_arrows if symbol.reverses else fan, penalty)
    figures = (
        (symbol.roulette, _wheel),
        (symbol.flips, _flip),
        (symbol.discards_colour, _discard),
        (symbol.skips_everyone, _skip_everyone),
        (symbol.skips, _skip),
        (symbol.reverses, _reverse),
    )
    return next((figure for has_effect, figure in figures if has_effect), None)


def _numeral(digits: str, pen: Pen) -> None:
    if digits in ("6", "9"):
        pen.paste_text(digits, (50, 43), 74)
        pen.line([(30, 91), (70, 91)], 9)
    else:
        pen.paste_text(digits, (50, 51), 82 if len(digits) == 1 else 60)


def _penalty(heading: Shape, text: str, pen: Pen) -> None:
    heading(pen)
    pen.paste_text(text, (48 if len(text) == 2 else 50, 69), 54 if len(text) == 2 else 42)


def _fan(count: int, pen: Pen) -> None:
    pivot = (50, 92)
    for index in range(count):
        angle = -90 + (index - (count - 1) / 2) * min(15, 48 / max(1, count - 1))
        corners = [polar(pivot, reach, angle + turn) for reach, turn in ((86, -5), (86, 5), (63, 7), (63, -7))]
        pen.polygon(corners, 6, OFF)
        pen.polygon(corners, 3)


def _arrow(pen: Pen, tail: Point, degrees: float, length: float, width: float) -> None:
    neck = polar(tail, length, degrees)
    pen.line([tail, neck], width)
    _head(pen, neck, degrees, width)


def _head(pen: Pen, neck: Point, degrees: float, width: float) -> None:
    wings = [polar(neck, width * 1.3, degrees + turn) for turn in (90, -90)]
    pen.polygon([polar(neck, width * 1.85, degrees), *wings], 2)


def _turning_arrows(pen: Pen) -> None:
    _arrow(pen, (36, 11), 0, 38, 7.5)
    _arrow(pen, (64, 27), 180, 38, 7.5)


def _reverse(pen: Pen) -> None:
    _arrow(pen, (18, 28), 0, 45, 14)
    _arrow(pen, (82, 72), 180, 45, 14)


def _skip(pen: Pen) -> None:
    pen.disc((50, 50), 42)
    pen.disc((50, 50), 28, OFF)
    pen.line([(27, 73), (73, 27)], 13)


def _skip_everyone(pen: Pen) -> None:
    """Three small Skips."""
    for x, y in ((50, 27), (24, 73), (76, 73)):
        pen.disc((x, y), 23.5)
        pen.disc((x, y), 15, OFF)
        pen.line([(x - 12, y + 12), (x + 12, y - 12)], 8)


def _flip(pen: Pen) -> None:
    """A card that is half light and half dark, under the arrow that turns it."""
    pen.box(24, 34, 76, 99, 9)
    pen.polygon([(68, 43), (68, 91), (33, 91)], 1, OFF)
    pen.bow((48, 50), 42, 203, 312, 10)
    _head(pen, polar((48, 50), 42, 311), 46, 10)


def _discard(pen: Pen) -> None:
    """A fan of cards going down onto the table."""
    _fan(4, pen)
    _arrow(pen, (50, 46), 90, 12, 15)
    pen.line([(18, 94), (82, 94)], 9)


def _wheel(pen: Pen) -> None:
    centre = (50, 56)
    pen.disc(centre, 43)
    for angle in range(-75, 285, 60):
        pen.polygon([centre, *arc(centre, 36, angle, angle + 30)], ink=OFF)
    pen.disc(centre, 19, OFF)
    pen.paste_text("?", centre, 26)
    pointer = [(39, 3), (61, 3), (50, 24)]
    pen.polygon(pointer, 7, OFF)
    pen.polygon(pointer, 2)
