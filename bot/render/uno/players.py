"""The head of a hand's picture: every player and their count, in the order of play from the viewer."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.render.canvas import Canvas, Sprite
from bot.render.lettering import fitted, text_width
from bot.render.theme import INK, PAPER, UNO_WIDTH, Rgb
from bot.render.uno.colours import ALARM, CLOTH, GOLD, MIST, PALETTE, PLATE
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
_NAME_SIZE, _COUNT_SIZE = 24, 30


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
    columns, width = chips.columns, chips.pitch - _ARROW_ROOM
    for index in chips.seats:
        row, column = divmod(index, columns)
        left, y = MARGIN + column * (width + _ARROW_ROOM), MARGIN + row * chips.row_height + _CHIP_HEIGHT // 2
        inks, count = _inks(view, index), _count(canvas, view, view.seats[index])
        canvas.put((left + width, y), _chip(width, inks, count, column > 0), "right")
        _draw_name(canvas, view, index, inks, left + 8, y - 16, width - 18)
        if row and not column:
            canvas.icon((left - 7, y), POINT_RIGHT, 12, MIST)
    for place, index in enumerate(lines.seats):
        column, row = divmod(place, lines.rows)
        left, y = MARGIN + column * lines.pitch, MARGIN + chips.height + row * lines.row_height + _LINE_HEIGHT // 2
        if chips.seats:
            _draw_partner(canvas, view, index, left, y, lines.pitch - _ARROW_ROOM)
        else:
            _draw_line(canvas, view, index, left, y, lines.pitch - _ARROW_ROOM)


class _Inks(NamedTuple):
    ground: Rgb
    ink: Rgb
    edge: Rgb | None


def _inks(view: HandView, index: int) -> _Inks:
    """One card is red, the player to move is white, and nearly out is gold."""
    seat, edge = view.seats[index], PAPER if index == view.turn else None
    if seat.cards == 1:
        return _Inks(ALARM, PAPER, edge)
    if view.deck.is_near_limit(seat.cards):
        return _Inks(GOLD, INK, edge)
    if index == view.turn:
        return _Inks(PAPER, INK, edge)
    return _Inks(PLATE, PAPER, None) if seat.cards else _Inks(CLOTH, MIST, PLATE)


def _draw_name(canvas: Canvas, view: HandView, index: int, inks: _Inks, left: int, y: int, room: int) -> None:
    seat = view.seats[index]
    if seat.computer and room > 130:
        left, room = canvas.icon((left, y - 1), robot, 20, inks.ink, inks.ground, "left") + 2, room - 22
    name = name_in_picture(canvas, seat.name if index else None, _NAME_SIZE, room)
    canvas.write_name((left, y), name, _NAME_SIZE, inks.ink, inks.ground, "left")


def _count(canvas: Canvas, view: HandView, seat: SeatView) -> str:
    if seat.is_put_out or seat.place:
        return canvas.word(_OUT if seat.is_put_out else PLACE.fill(number=seat.place))
    if seat.cards == 1:
        return "1 UNO!" if seat.called_uno else "1 !"
    return f"{seat.cards}/{view.deck.card_limit}" if view.deck.card_limit else str(seat.cards)


@lru_cache(maxsize=192)
def _chip(width: int, inks: _Inks, count: str, follows: bool) -> Sprite:
    """All but the name. One that `follows` another has an arrow before it."""
    left, y = _ARROW_ROOM * follows, _CHIP_HEIGHT // 2
    canvas = Canvas(PALETTE, left + width, _CHIP_HEIGHT, CLOTH)
    canvas.plate((left + width / 2, y), (width, _CHIP_HEIGHT), 12, inks.ground, inks.edge)
    canvas.write((left + 8, y + 15), count, _COUNT_SIZE, inks.ink, inks.ground, "left", width - 18)
    if follows:
        canvas.icon((left / 2, y), POINT_RIGHT, 16, MIST)
    return Sprite(canvas.image)


def _draw_partner(canvas: Canvas, view: HandView, index: int, left: int, y: int, width: int) -> None:
    seat, is_wide = view.seats[index], width > UNO_WIDTH // 2
    name = name_in_picture(canvas, seat.name, _NAME_SIZE, 100)
    label = canvas.word(Text("Partner {name}", name=name)) if is_wide else name
    start = canvas.write((left, y), label, _NAME_SIZE, MIST, align="left") + 10
    draw_run(canvas, [view.deck.faces[card] for card in seat.faces], start, y - 1, round(left + width - start))


def _draw_line(canvas: Canvas, view: HandView, index: int, left: int, y: int, width: int) -> None:
    seat, inks = view.seats[index], _inks(view, index)
    is_wide = width > UNO_WIDTH // 2
    plate, count = 250 if is_wide else 150, _count(canvas, view, seat)
    count = count if is_wide else count.replace(" UNO", "").replace(" !", "")
    canvas.plate((left + plate / 2, y), (plate, _LINE_HEIGHT), 12, inks.ground, inks.edge)
    canvas.write((left + plate - 6, y), count, 26, inks.ink, inks.ground, "right", plate // 2)
    _draw_name(canvas, view, index, inks, left + 6, y, plate - min(text_width(count, 26), plate // 2) - 22)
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
