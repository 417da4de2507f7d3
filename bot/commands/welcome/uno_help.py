"""The help on UNO: a chapter for each way of playing it."""

from bot.commands.core.controls import control_id
from bot.commands.welcome.pages import Chapter, Page, games_picture
from solvers.wording import Markup, verbatim

_TURN = Markup(
    "Be the first to get rid of your cards. On your turn, play a card that matches the top card's **colour, number or "
    "symbol**, or play a wild. If you cannot, or would rather not, **Draw**.\n"
    "On a Red 7 you can play any red card, a Blue 7 or a Wild. Your hand has a button for each card that fits."
)
_ACTIONS = Markup(
    "- **Skip** skips the next player.\n"
    "- **Reverse** turns play round. With two players, it skips.\n"
    "- **Draw Two** makes the next player draw 2 and miss a turn.\n"
    "- **Wild** lets you name the colour.\n"
    "- **Wild Draw Four** also makes the next player draw 4 and miss a turn."
)
_CALLS = Markup(
    "Press **UNO!** just before or after you play your next-to-last card. If you forget, anyone can **Catch** you "
    "until the next player acts, and you draw 2.\n"
    "A Wild Draw Four is honest only if you hold no card of the current colour. The next player may **challenge** it: "
    "if you bluffed you draw the 4, and if not they draw 6."
)
_TABLE = Markup(
    "The winner scores everyone else's cards: face value, 20 for an action card, and 50 for a wild.\n"
    "`/uno new` opens a table for friends and computers, whose lobby has the house rules. `/uno hand` brings back your "
    "cards, and `/uno hint` suggests a move.\n"
    "If your time runs out, you draw and pass. After three such turns, a computer minds your hand until you are back."
)

CHAPTERS = (
    Chapter(
        "uno",
        verbatim("UNO"),
        "🃏",
        control_id("uno.quick"),
        tuple(Page(text, games_picture("uno")) for text in (_TURN, _ACTIONS, _CALLS, _TABLE)),
    ),
)
