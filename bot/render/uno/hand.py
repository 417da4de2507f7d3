"""A player's whole view of the table: the players, what has just happened, and their own cards.

Playable cards are raised, lit and pointed at.
"""

import math
import string
from collections import Counter

from bot.chat import Picture
from bot.render.canvas import Canvas
from bot.render.lettering import text_width
from bot.render.theme import INK, PAPER, UNO_WIDTH, Rgb
from bot.render.uno.cards import card_height, held_card, top_card, top_cards
from bot.render.uno.colours import CLOTH, GOLD, MIST, PALETTE, PLATE
from bot.render.uno.hand_words import hand_lines
from bot.render.uno.players import MARGIN, YOU, draw_players, players_height
from bot.render.uno.shapes import POINT_UP
from bot.render.uno.trail import STEP_WIDTH, TOP_CARD_WIDTH, TRAIL_HEIGHT, draw_trail
from bot.render.uno.views import HandView, SeatView, Step
from bot.render.uno.words import described
from solvers.uno.cards import RED, Card
from solvers.uno.decks import CLASSIC
from solvers.uno.levels import HARD
from solvers.wording import ENGLISH, Language, Text

# The most different cards for each size, the cards in a row, and their width.
_SIZES = ((8, 8, 78), (18, 9, 68), (math.inf, 12, STEP_WIDTH))
_GAP = 6
_LIFT = 12
_FOOT = 28  # under a card, for its pointer and count
_NEW = Text.meaning("the card just drawn", "new")


def draw_hand(view: HandView, language: Language = ENGLISH) -> Picture:
    stacks = sorted(Counter(view.cards).items())
    columns, width = next((columns, width) for most, columns, width in _SIZES if len(stacks) <= most)
    rows = math.ceil(len(stacks) / columns)
    columns = math.ceil(len(stacks) / max(1, rows))
    pitch = card_height(width) + _LIFT + _FOOT

    trail_top = MARGIN + players_height(view)
    cards_top = trail_top + TRAIL_HEIGHT + 6
    canvas = Canvas(PALETTE, UNO_WIDTH, cards_top + rows * pitch + 2, CLOTH, language)
    draw_players(canvas, view)
    draw_trail(canvas, view, trail_top)
    for row in range(rows):
        in_row = stacks[row * columns : (row + 1) * columns]
        for column, (card, count) in enumerate(in_row):
            x = UNO_WIDTH // 2 + (2 * column + 1 - len(in_row)) * (width + _GAP) // 2
            _draw_stack(canvas, view, card, count, width, x, cards_top + row * pitch)
    return described(canvas, hand_lines(view))


def build_hand_sprites() -> None:
    wild = min(CLASSIC.wilds)
    for face, colour in top_cards(CLASSIC):
        top_card(face, colour, TOP_CARD_WIDTH, PLATE)
        top_card(face, colour, STEP_WIDTH)
    for _, _, width in _SIZES:
        for face in CLASSIC.faces:
            held_card(face, width, dim=False)
            held_card(face, width, dim=True)
    seats, trail = (SeatView("", 3), SeatView("", 1, computer=True)), (Step("drew", None), Step("skipped", None))
    for mine in (False, True):
        draw_hand(HandView((0, 0, wild), frozenset({0}), wild, RED, mine, wild, 4, seats=seats, trail=trail))
    for size in (24, 26, 30, 32):
        text_width(string.ascii_letters + string.digits, size)


def _tag(view: HandView, card: Card) -> tuple[Text, Rgb] | None:
    if card == view.better:
        return HARD.name, GOLD
    if card == view.played:
        return YOU, MIST
    return (_NEW, GOLD) if card == view.drawn else None


def _draw_stack(canvas: Canvas, view: HandView, card: Card, count: int, width: int, x: int, top: int) -> None:
    playable, height = card in view.playable, card_height(width)
    if not playable:
        top += _LIFT
    canvas.put((x, top + height // 2), held_card(view.deck.faces[card], width, dim=view.your_turn and not playable))

    y = top + height + _FOOT // 2
    tally = f"×{count}" if count > 1 else ""
    if tag := _tag(view, card):
        words = f"{tally} {canvas.word(tag[0])}".strip()
        reach = text_width(words, 20) // 2 + 8
        canvas.badge((min(max(x, reach), UNO_WIDTH - reach), y + 1), words, 20, INK, tag[1], CLOTH)
        return
    if playable:
        canvas.icon((x - text_width(tally, 24) / 2, y), POINT_UP, 22, PAPER)
    if tally:
        canvas.write((x + 12 * playable, y), tally, 24, PAPER)
