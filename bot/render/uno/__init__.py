"""UNO's pictures: the public table and a player's private hand."""

from bot.render.uno.colours import COLOUR_EMOJI
from bot.render.uno.hand import build_hand_sprites, draw_hand
from bot.render.uno.hand_words import hand_lines
from bot.render.uno.table import build_table_sprites, draw_table
from bot.render.uno.views import HandView, SeatView, Step, TableView

__all__ = [
    "COLOUR_EMOJI",
    "HandView",
    "SeatView",
    "Step",
    "TableView",
    "draw_hand",
    "draw_table",
    "hand_lines",
    "warm_up",
]


def warm_up() -> None:
    """Builds the sprites, so that the first click is as quick as the rest."""
    build_table_sprites()
    build_hand_sprites()
