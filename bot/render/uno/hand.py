"""A player's hand under a strip with the top card. Playable cards are raised, lit and pointed at."""

import math
import string
from collections import Counter

from bot.chat import Picture
from bot.render.canvas import Canvas
from bot.render.lettering import text_width
from bot.render.theme import INK, PAPER, UNO_WIDTH
from bot.render.uno.cards import card_height, held_card, top_card, top_cards
from bot.render.uno.colours import ALARM, CLOTH, GLOW, GOLD, MIST, PALETTE, PLATE
from bot.render.uno.shapes import POINT_UP, SYMBOLS
from bot.render.uno.views import HandView
from bot.render.uno.words import CARD_COUNT, NO_COLOUR_YET, TO_DRAW, YOUR_TURN, described, hand_lines
from solvers.uno.cards import COLOUR_LABELS, NO_COLOUR, RED, Card
from solvers.uno.decks import CLASSIC
from solvers.wording import ENGLISH, Language, Template, Text

# The most different cards for each size, the cards in a row, and their width.
_SIZES = ((7, 7, 90), (27, 9, 70), (math.inf, 11, 56))
_GAP = 8
_LIFT = 14
_FOOT = 28  # under a card, for its pointer and count
_TOP_CARD_WIDTH = 70
_STRIP_HEIGHT = 120
_MARGIN = 12
_CARDS_TOP = _MARGIN + _STRIP_HEIGHT + 14
_NEW = Text.meaning("the card just drawn", "new")
_NAMED_WILD = Template("{colour} (wild)")


def draw_hand(view: HandView, language: Language = ENGLISH) -> Picture:
    stacks = sorted(Counter(view.cards).items())
    columns, width = next((columns, width) for most, columns, width in _SIZES if len(stacks) <= most)
    rows = max(1, math.ceil(len(stacks) / columns))
    columns = math.ceil(len(stacks) / rows)
    pitch = card_height(width) + _LIFT + _FOOT

    canvas = Canvas(PALETTE, UNO_WIDTH, _CARDS_TOP + rows * pitch + 2, CLOTH, language)
    _draw_strip(canvas, view)
    for row in range(rows):
        in_row = stacks[row * columns : (row + 1) * columns]
        for column, (card, count) in enumerate(in_row):
            x = UNO_WIDTH // 2 + (2 * column + 1 - len(in_row)) * (width + _GAP) // 2
            _draw_stack(canvas, view, card, count, width, x, _CARDS_TOP + row * pitch)
    if not stacks:
        canvas.write((UNO_WIDTH / 2, _CARDS_TOP + pitch / 2 - _LIFT), Text("No cards left"), 32, MIST)
    return described(canvas, hand_lines(view, language))


def build_hand_sprites() -> None:
    wild = min(CLASSIC.wilds)
    for face, colour in top_cards(CLASSIC):
        top_card(face, colour, _TOP_CARD_WIDTH, PLATE)
    for _, _, width in _SIZES:
        for face in CLASSIC.faces:
            held_card(face, width, dim=False)
            held_card(face, width, dim=True)
    for your_turn in (False, True):
        draw_hand(HandView((0, 0, wild), frozenset({0}), wild, RED, your_turn, drawn=wild, penalty=4))
    for size in (26, 32):
        text_width(string.ascii_letters + string.digits, size)


def _draw_strip(canvas: Canvas, view: HandView) -> None:
    top = view.deck.faces[view.top]
    middle = _MARGIN + _STRIP_HEIGHT // 2
    left, right = _MARGIN + 104, UNO_WIDTH - _MARGIN - 20
    upper, lower = middle - 23, middle + 25
    canvas.plate((UNO_WIDTH / 2, middle), (UNO_WIDTH - 2 * _MARGIN, _STRIP_HEIGHT), 18, PLATE)
    canvas.put((_MARGIN + 14, middle), top_card(top, view.colour, _TOP_CARD_WIDTH, PLATE), "left")

    if view.your_turn:
        canvas.badge((right, upper), YOUR_TURN, 32, INK, PAPER, PLATE, "right")
    note = canvas.word(TO_DRAW.fill(count=view.penalty) if view.penalty else CARD_COUNT.fill(count=len(view.cards)))
    if view.penalty:
        canvas.badge((right, lower if view.your_turn else middle), note, 26, PAPER, ALARM, PLATE, "right")
    else:
        canvas.write((right, lower if view.your_turn else middle), note, 26, MIST, PLATE, "right")

    canvas.write((left, upper), Text("Top card"), 26, MIST, PLATE, "left")
    caption = NO_COLOUR_YET
    if view.colour != NO_COLOUR:
        left = canvas.icon((left, lower), SYMBOLS[view.colour], 32, GLOW[view.colour], PLATE, "left") + 8
        caption = _NAMED_WILD.fill(colour=COLOUR_LABELS[view.colour]) if top.is_wild else top.name
    canvas.write((left, lower), caption, 32, PAPER, PLATE, "left", right - left - text_width(note, 26) - 32)


def _draw_stack(canvas: Canvas, view: HandView, card: Card, count: int, width: int, x: int, top: int) -> None:
    playable, height = card in view.playable, card_height(width)
    if not playable:
        top += _LIFT
    canvas.put((x, top + height // 2), held_card(view.deck.faces[card], width, dim=view.your_turn and not playable))

    y = top + height + _FOOT // 2
    tally = f"×{count}" if count > 1 else ""
    if card == view.drawn:
        tag = f"{tally} {canvas.word(_NEW)}".strip()
        reach = text_width(tag, 20) // 2 + 8
        canvas.badge((min(max(x, reach), UNO_WIDTH - reach), y + 1), tag, 20, INK, GOLD, CLOTH)
        return
    if playable:
        canvas.icon((x - text_width(tally, 24) / 2, y), POINT_UP, 22, PAPER)
    if tally:
        canvas.write((x + 12 * playable, y), tally, 24, PAPER)
