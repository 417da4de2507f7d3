"""The head of a hand's picture: every player and their count, in the order of play from the viewer."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.render.canvas import Canvas
from bot.render.lettering import fitted, text_width
from bot.render.theme import INK, PAPER, UNO_WIDTH, Rgb
from bot.render.uno.colours import ALARM, CLOTH, GOLD, MIST, PLATE
from bot.render.uno.runs import draw_run
from bot.render.uno.shapes import POINT_RIGHT, robot
from bot.render.uno.views import HandView, SeatView
from bot.render.uno.words import PLACE
from solvers.wording import Text

MARGIN = 12
YOU = Text.meaning("a player in a picture", "You")
_OUT = Text.meaning("put out of the round", "Out")
_BACKS = Text("Backs of their cards:")
_CHIP_HEIGHT, _LINE_HEIGHT, _GAP, _ARROW_ROOM = 68, 40, 6, 18
_MOST_IN_A_ROW = 5
_NAME_SIZE, _COUNT_SIZE = 22, 30


def name_in_picture(canvas: Canvas, name: str | None, size: int, room: int) -> str:
    return canvas.word(YOU) if name is None else fitted(name, size, room, "?")


class _Grid(NamedTuple):
    seats: Sequence[int]
    rows: int
    row_height: int

    @property
    def columns(self) -> int:
        return math.ceil(len(self.seats) / self.rows) if self.seats else 1

    @property
    def pitch(self) -> int:
        return (UNO_WIDTH - 2 * MARGIN + _ARROW_ROOM) // self.columns

    @property
    def height(self) -> int:
        return self.rows * self.row_height


def _chips_and_lines(view: HandView) -> tuple[_Grid, _Grid]:
    """Players stand side by side, over a line for each partner's cards. Where backs show, each has a line instead."""
    everyone = range(len(view.seats))
    if any(seat.backs for seat in view.seats):
        chips, lines, most_rows = range(0), list(everyone), 5
    else:
        chips, lines, most_rows = everyone, [index for index in everyone if view.seats[index].faces], 2
    return (
        _Grid(chips, math.ceil(len(chips) / _MOST_IN_A_ROW), _CHIP_HEIGHT + _GAP),
        _Grid(lines, len(lines) if len(lines) <= most_rows else math.ceil(len(lines) / 2), _LINE_HEIGHT + _GAP),
    )


def players_height(view: HandView) -> int:
    return sum(grid.height for grid in _chips_and_lines(view))


def draw_players(canvas: Canvas, view: HandView) -> None:
    chips, lines = _chips_and_lines(view)
    for index in chips.seats:
        row, column = divmod(index, chips.columns)
        left, y = MARGIN + column * chips.pitch, MARGIN + row * chips.row_height + _CHIP_HEIGHT // 2
        _draw_chip(canvas, view, index, left, y, chips.pitch - _ARROW_ROOM)
        if index:
            canvas.icon((left - (_ARROW_ROOM / 2 if column else 7), y), POINT_RIGHT, 16 if column else 12, MIST)
    for place, index in enumerate(lines.seats):
        column, row = divmod(place, lines.rows)
        left, y = MARGIN + column * lines.pitch, MARGIN + chips.height + row * lines.row_height + _LINE_HEIGHT // 2
        if chips.seats:
            _draw_partner(canvas, view, index, left, y, lines.pitch - _ARROW_ROOM)
        else:
            _draw_line(canvas, view, index, left, y, lines.pitch - _ARROW_ROOM)


def _inks(view: HandView, index: int) -> tuple[Rgb, Rgb]:
    """A plate and its ink. One card is red, the player to move is white, and nearly out is gold."""
    seat = view.seats[index]
    if seat.cards == 1:
        return ALARM, PAPER
    if view.deck.is_near_limit(seat.cards):
        return GOLD, INK
    if index == view.turn:
        return PAPER, INK
    return (PLATE, PAPER) if seat.cards else (CLOTH, MIST)


def _draw_plate(canvas: Canvas, view: HandView, index: int, left: int, y: int, size: tuple[int, int]) -> None:
    ground = _inks(view, index)[0]
    edge = PAPER if index == view.turn else PLATE if ground == CLOTH else None
    canvas.plate((left + size[0] / 2, y), size, 12, ground, edge)


def _draw_name(canvas: Canvas, view: HandView, index: int, left: int, y: int, room: int) -> None:
    seat, (ground, ink) = view.seats[index], _inks(view, index)
    if seat.computer and room > 130:
        left, room = canvas.icon((left, y - 1), robot, 20, ink, ground, "left") + 2, room - 22
    name = name_in_picture(canvas, seat.name if index else None, _NAME_SIZE, room)
    canvas.write((left, y), name, _NAME_SIZE, ink, ground, "left")


def _count(canvas: Canvas, view: HandView, seat: SeatView) -> str:
    if seat.is_put_out or seat.place:
        return canvas.word(_OUT if seat.is_put_out else PLACE.fill(number=seat.place))
    if seat.cards == 1:
        return "1 UNO!" if seat.called_uno else "1 !"
    return f"{seat.cards}/{view.deck.card_limit}" if view.deck.card_limit else str(seat.cards)


def _draw_chip(canvas: Canvas, view: HandView, index: int, left: int, y: int, width: int) -> None:
    ground, ink = _inks(view, index)
    _draw_plate(canvas, view, index, left, y, (width, _CHIP_HEIGHT))
    _draw_name(canvas, view, index, left + 8, y - 17, width - 18)
    canvas.write(
        (left + 8, y + 14), _count(canvas, view, view.seats[index]), _COUNT_SIZE, ink, ground, "left", width - 18
    )


def _draw_partner(canvas: Canvas, view: HandView, index: int, left: int, y: int, width: int) -> None:
    seat, is_wide = view.seats[index], width > UNO_WIDTH // 2
    name = name_in_picture(canvas, seat.name, _NAME_SIZE, 100)
    label = canvas.word(Text("Partner {name}", name=name)) if is_wide else name
    start = canvas.write((left, y), label, _NAME_SIZE, MIST, align="left") + 10
    draw_run(canvas, [view.deck.faces[card] for card in seat.faces], start, y - 1, round(left + width - start))


def _draw_line(canvas: Canvas, view: HandView, index: int, left: int, y: int, width: int) -> None:
    seat, (ground, ink) = view.seats[index], _inks(view, index)
    is_wide = width > UNO_WIDTH // 2
    plate, count = 250 if is_wide else 150, _count(canvas, view, seat)
    count = count if is_wide else count.replace(" UNO", "").replace(" !", "")
    _draw_plate(canvas, view, index, left, y, (plate, _LINE_HEIGHT))
    canvas.write((left + plate - 6, y), count, 26, ink, ground, "right", plate // 2)
    _draw_name(canvas, view, index, left + 6, y, plate - min(text_width(count, 26), plate // 2) - 22)
    start, room = left + plate + 10, width - plate - 6
    if seat.faces:
        canvas.fill((start - 6, y + _LINE_HEIGHT // 2 - 3, start + room - 10, y + _LINE_HEIGHT // 2), MIST)
        if is_wide:
            label = canvas.word(Text("partner"))
            canvas.write((start + room - 10, y), label, 20, MIST, align="right")
            room -= text_width(label, 20) + 20
    if not index:  # nobody sees their own backs, which leaves room to say what the others' marks are
        canvas.write((start, y), _BACKS, 20, MIST, align="left", room=room)
    if cards := seat.faces or seat.backs:
        draw_run(canvas, [view.deck.faces[card] for card in cards], start, y - 1, room)
