"""A row of cards, to show what a help page speaks of."""

from functools import cache

from bot.render.canvas import Canvas
from bot.render.theme import UNO_WIDTH
from bot.render.uno.cards import card_height, held_card
from bot.render.uno.colours import CLOTH, PALETTE
from solvers.uno.cards import Face

_CARD_WIDTH, _GAP, _MARGIN = 90, 10, 18


@cache
def draw_specimens(faces: tuple[Face | None, ...]) -> bytes:
    """Up to seven places. None leaves one empty, between groups."""
    height = card_height(_CARD_WIDTH) + 2 * _MARGIN
    canvas = Canvas(PALETTE, UNO_WIDTH, height, CLOTH)
    for place, face in enumerate(faces):
        x = UNO_WIDTH / 2 + (place - (len(faces) - 1) / 2) * (_CARD_WIDTH + _GAP)
        if face:
            canvas.put((x, height / 2), held_card(face, _CARD_WIDTH, dim=False))
    return canvas.png()
