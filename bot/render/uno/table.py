"""The table: the top card in a ring of arrows, with the seats down either side in the order of play."""

import math
import string
from functools import cache, lru_cache

from msgspec.structs import replace
from PIL import Image

from bot.chat import Picture
from bot.render.boards import stand_in_name
from bot.render.canvas import Box, Canvas, Sprite, inked
from bot.render.lettering import can_draw, fitted, size_to_fit, text_width
from bot.render.shapes import OFF, Pen, cross, polar
from bot.render.theme import INK, PAPER, UNO_WIDTH, Rgb
from bot.render.uno.cards import top_card, top_cards
from bot.render.uno.colours import ALARM, CLOTH, GLOW, GOLD, MIST, PALETTE, PLATE, TEAM_COLOURS
from bot.render.uno.shapes import POINT_LEFT, POINT_RIGHT, SYMBOLS, TEAM_BADGES, crown, robot
from bot.render.uno.views import SeatView, TableView
from bot.render.uno.words import NO_COLOUR_YET, PLACE, described, table_lines
from solvers.uno.cards import COLOUR_LABELS, LIGHT, NO_COLOUR, RED, Colour
from solvers.uno.deck import Deck
from solvers.uno.decks import CLASSIC
from solvers.wording import ENGLISH, Language, Text

_TOP_CARD_WIDTH = 140
_RING_WIDTH, _RING_HEIGHT, _ARROW_HEIGHT = 232, 312, 56
_SEAT_WIDTH, _SEAT_HEIGHT, _SEAT_GAP = 228, 78, 10
_MARGIN = _PADDING = 12
_LEAST_HEIGHT, _LEAST_GAUGE = 392, 40
_NAME_SIZE, _COUNT_SIZE, _SMALL_SIZE = 26, 28, 22
_SCORE_ROOM, _BACK_STEP, _BADGE_SIZE, _ROBOT_SIZE = 104, 9, 28, 24
_COMMON_CHARACTERS = (*range(0x20, 0x180), *range(0x391, 0x3CF), *range(0x400, 0x460))  # Latin, Greek, Cyrillic


def draw_table(view: TableView, language: Language = ENGLISH) -> Picture:
    rows = math.ceil(len(view.seats) / 2)
    height = max(_LEAST_HEIGHT, rows * (_SEAT_HEIGHT + _SEAT_GAP) - _SEAT_GAP + 2 * _MARGIN)
    canvas = Canvas(PALETTE, UNO_WIDTH, height, CLOTH, language)
    _draw_centre(canvas, view, height // 2 - 22)

    # Clockwise from the top left: down the right side and back up the left.
    count = len(view.seats)
    right = list(range(1, count // 2 + 1))
    left = [0, *range(count - 1, count // 2, -1)]
    for side, x in ((left, _MARGIN), (right, UNO_WIDTH - _MARGIN - _SEAT_WIDTH)):
        pitch = min(_SEAT_HEIGHT + 40, (height - 2 * _MARGIN - _SEAT_HEIGHT) // max(1, len(side) - 1))
        for row, number in enumerate(side):
            _draw_seat(canvas, view, number, x, height // 2 + (2 * row + 1 - len(side)) * pitch // 2)
    return described(canvas, table_lines(view))


def build_table_sprites() -> None:
    wild = min(CLASSIC.wilds)
    for face, colour in top_cards(CLASSIC):
        top_card(face, colour, _TOP_CARD_WIDTH)
    text_width("".join(filter(can_draw, map(chr, _COMMON_CHARACTERS))), _NAME_SIZE)
    for size in (_SMALL_SIZE, _COUNT_SIZE):
        text_width(string.digits, size)
    seats = (SeatView("", 7, score=0), SeatView("", 1, computer=True, called_uno=True))
    for colour in (*LIGHT, NO_COLOUR):
        for turn in (0, 1):
            draw_table(TableView(wild, colour, bool(turn), seats, turn))
    draw_table(TableView(wild, RED, True, seats, 0, penalty=4))
    draw_table(TableView(wild, RED, True, seats, None, winner=0))


def _draw_centre(canvas: Canvas, view: TableView, y: int) -> None:
    x, foot = UNO_WIDTH // 2, y + _RING_HEIGHT // 2 + 24
    canvas.put((x, y), top_card(view.deck.faces[view.top], view.colour, _TOP_CARD_WIDTH))
    if view.winner is not None:
        _draw_confetti(canvas, x, y, view.deck.faces[view.top].palette)
        canvas.write(
            (x, foot), Text("Match over") if view.is_match_over else Text("Round over"), 32, GOLD, room=_RING_WIDTH
        )
        return
    canvas.put((x, y - (_RING_HEIGHT - _ARROW_HEIGHT) / 2), _arrow(view.colour, view.clockwise, over=True))
    if view.penalty:
        canvas.badge((x, y + 132), f"+{view.penalty}", 46, PAPER, ALARM, CLOTH)
    else:
        canvas.put((x, y + (_RING_HEIGHT - _ARROW_HEIGHT) / 2), _arrow(view.colour, view.clockwise, over=False))
    if view.colour == NO_COLOUR:
        canvas.write((x, foot), NO_COLOUR_YET, 28, MIST, room=_RING_WIDTH)
    else:
        name = canvas.word(COLOUR_LABELS[view.colour])
        canvas.write((x + 21, foot), name, 32, PAPER)
        canvas.icon((x - text_width(name, 32) / 2 - 6, foot), SYMBOLS[view.colour], 34, GLOW[view.colour])


@cache
def _arrow(colour: Colour, clockwise: bool, over: bool) -> Sprite:
    """The half of the ring that passes over the card, or under it."""
    pen = Pen(_RING_WIDTH, _ARROW_HEIGHT)
    centre, radius = (_RING_WIDTH / 2, _RING_HEIGHT / 2), 140
    pen.bow(centre, radius, 230, 300, 10)
    neck = polar(centre, radius, 300)
    pen.polygon([polar(neck, 26, 34), polar(neck, 15, 304), polar(neck, 15, 124)], 2)
    mask = pen.mask() if clockwise else pen.mask().transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if not over:
        mask = mask.transpose(Image.Transpose.ROTATE_180)
    return inked(mask, PALETTE.ramp(GLOW[colour], CLOTH, PALETTE.shades))


def _draw_confetti(canvas: Canvas, x: int, y: int, colours: tuple[Colour, ...]) -> None:
    canvas.icon((x, y - 130), crown, 56, GOLD)
    places = ((58, -128), (96, -92), (92, -34), (98, 24), (90, 82), (66, 126), (20, 132))
    for index, (across, down) in enumerate(places):
        for side in (-1, 1):
            colour = colours[(index + side + 1) % len(colours)]
            canvas.icon((x + side * across, y + down), SYMBOLS[colour], 18 if index % 2 else 28, GLOW[colour])


def _draw_seat(canvas: Canvas, view: TableView, number: int, x: int, y: int) -> None:
    seat = view.seats[number]
    won = view.winner is not None and (number == view.winner or seat.team == view.seats[view.winner].team is not None)
    to_play = number == view.turn and view.winner is None
    ground = GOLD if won else PAPER if to_play else PLATE
    if to_play:
        shape, tip = (POINT_RIGHT, x + _SEAT_WIDTH + 4) if x < UNO_WIDTH // 2 else (POINT_LEFT, x - 4)
        canvas.icon((tip, y), shape, 36, PAPER)
    canvas.put((x, y), _seat_plate(replace(seat, name=""), ground, view.deck, canvas.language), "left")
    start = x + _PADDING + (_ROBOT_SIZE + 4) * seat.computer
    room = x + _SEAT_WIDTH - _PADDING - start - (0 if seat.team is None else _BADGE_SIZE)
    name = fitted(seat.name, _NAME_SIZE, room) or fitted(canvas.word(stand_in_name(number)), _NAME_SIZE, room)
    canvas.write_name((start - 2, y - 18), name, _NAME_SIZE, _inks(seat, ground)[0], ground, "left")


def _inks(seat: SeatView, ground: Rgb) -> tuple[Rgb, Rgb]:
    """The main one, and a softer one."""
    return (MIST if seat.is_put_out else PAPER, MIST) if ground == PLATE else (INK, INK)


@lru_cache(maxsize=128)
def _seat_plate(seat: SeatView, ground: Rgb, deck: Deck, language: Language) -> Sprite:
    """All but the name. A winner's is gold."""
    canvas, y = Canvas(PALETTE, _SEAT_WIDTH, _SEAT_HEIGHT, CLOTH, language), _SEAT_HEIGHT // 2
    canvas.plate((_SEAT_WIDTH / 2, y), (_SEAT_WIDTH, _SEAT_HEIGHT), 14, ground)
    if seat.computer:
        canvas.icon((_PADDING, y - 20), robot, _ROBOT_SIZE, _inks(seat, ground)[1], ground, "left")
    if seat.team is not None:
        ink = TEAM_COLOURS[seat.team] if ground == PLATE else INK
        canvas.icon((_SEAT_WIDTH - _PADDING + 4, y - 19), TEAM_BADGES[seat.team], _BADGE_SIZE, ink, ground, "right")
    _draw_standing(canvas, seat, ground, deck, y + 18)
    return Sprite(canvas.image)


def _draw_standing(canvas: Canvas, seat: SeatView, ground: Rgb, deck: Deck, y: int) -> None:
    (ink, soft_ink), left, right = _inks(seat, ground), _PADDING, _SEAT_WIDTH - _PADDING
    if seat.score is not None:
        score = canvas.word(Text.plural("{count} pt", "{count} pts", count=seat.score))
        size = size_to_fit(score, _SMALL_SIZE, _SCORE_ROOM)
        canvas.write((right + 2, y + 1), score, size, soft_ink, ground, "right")
        right -= text_width(score, size) + 4
    if ground == GOLD:
        left = canvas.icon((left, y), crown, 28, ink, ground, "left") + 2
        title = Text("Winner") if seat.score is None else Text.meaning("this player wins", "Wins")
        canvas.write((left, y), title, _NAME_SIZE, ink, ground, "left", right - left - 4)
        return
    if seat.place:
        canvas.write((left - 2, y), PLACE.fill(number=seat.place), _NAME_SIZE, ink, ground, "left", right - left - 4)
        return
    if seat.is_put_out:
        left = canvas.icon((left - 8, y), cross, 40, soft_ink, ground, "left")
        canvas.write(
            (left - 4, y), Text.meaning("put out of the round", "Out"), _NAME_SIZE, ink, ground, "left", right - left
        )
        return
    limit = deck.card_limit
    count = str(seat.cards) if limit is None or (seat.called_uno and seat.cards) else f"{seat.cards}/{limit}"
    if deck.is_near_limit(seat.cards):
        canvas.badge((left - 6, y), count + "!", _NAME_SIZE, PAPER, ALARM, ground, "left")
        return
    left = canvas.write((left - 2, y), count, _COUNT_SIZE, ink, ground, "left") + 4
    if seat.called_uno and seat.cards:
        canvas.badge((left, y), "UNO!", _SMALL_SIZE, PAPER, ALARM, ground, "left")
    elif limit:
        _draw_gauge(canvas, seat.cards / limit, (left + 4, y - 6, right - 2, y + 8), soft_ink)
    elif backs := min(seat.cards, len(range(left, right - 22, _BACK_STEP))):
        canvas.put((left, y), _card_backs(backs, canvas.ramp(soft_ink, ground)), "left")


def _draw_gauge(canvas: Canvas, share: float, box: Box, ink: Rgb) -> None:
    left, top, right, bottom = box
    if right - left >= _LEAST_GAUGE:
        canvas.frame(box, ink, 2)
        canvas.fill((left, top, left + round(share * (right - left)), bottom), ink)


@cache
def _card_backs(count: int, ramp: bytes) -> Sprite:
    pen = Pen(count * _BACK_STEP + 13, 24)
    for left in range(0, count * _BACK_STEP, _BACK_STEP):
        pen.box(left, -2, left + 22, 26, 6, OFF)
        pen.box(left + 2, 0, left + 20, 24, 4)
    return inked(pen.mask(), ramp)
