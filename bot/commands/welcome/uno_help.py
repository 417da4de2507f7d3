"""The help on UNO: a chapter for each deck."""

from functools import partial

from bot.commands.core.controls import control_id
from bot.commands.welcome.pages import Chapter, Page, illustration
from bot.render.uno.specimens import draw_specimens
from solvers.uno.decks import DECKS
from solvers.wording import Markup, Text, joined, listed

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
_TEAMS = Markup(
    "With **teams**, 4, 6, 8 or 10 players sit in two sides, turn about. Partners see each other's hands, and a "
    "computer helps its partner. When anyone goes out, their team wins and scores the other team's cards.\n"
    "The lobby offers teams with any deck. **Flip** and **No Mercy** are in the menu below."
)
_FLIP = Markup(
    "Every card has a light side and a dark one, and play starts on the light. A **Flip** card turns over every hand, "
    "the pile and the discards.\n"
    "You see the backs of the others' cards, but never of your own. So you know what they will hold after a Flip.\n"
    "The light side is mild: its penalties are **Draw One** and **Wild Draw Two**."
)
_DARK_SIDE = Markup(
    "The dark side is harsher:\n"
    "- **Draw Five** makes the next player draw 5 and miss a turn.\n"
    "- **Skip Everyone** gives you another turn.\n"
    "- **Wild Draw Colour** makes the next player draw until the colour that you name comes, and miss a turn.\n"
    "On either side, a wild that makes you draw can be challenged."
)
_NO_MERCY = Markup(
    "Holding **25 cards** puts you out. Win by going out, or by being the last one left.\n"
    "- Penalties **stack**: answer one with a drawing card of the same or a higher value, in any colour.\n"
    "- With nothing to play, you draw until a card fits, and play it.\n"
    "- A **7** swaps your hand with someone's, and a **0** passes every hand on."
)
_NO_MERCY_CARDS = Markup(
    "- **Discard All** takes your other cards of its colour with it.\n"
    "- **Skip Everyone** gives you another turn.\n"
    "- **Wild Reverse Draw Four** turns play round, and then hits the next player. With two players, that is you.\n"
    "- **Wild Colour Roulette** makes the next player name a colour, draw until it comes, and miss a turn."
)


def _page(deck: str, text: Text, cards: str) -> Page:
    """The cards are given by their English names. A dash leaves a gap."""
    by_name = {str(face.name): face for face in DECKS[deck].faces}
    faces = tuple(None if name == "-" else by_name[name] for name in cards.split(", "))
    return Page(text, illustration(partial(draw_specimens, faces), listed(face.name for face in faces if face)))


def _chapter(deck: str, *pages: tuple[Text, str]) -> Chapter:
    name, title = ("uno", None) if deck == "classic" else (deck, DECKS[deck].title)
    play = control_id("uno.quick", 0, deck) if title else control_id("uno.quick")
    return Chapter(
        name, joined(["UNO", title]), "🃏", play, tuple(_page(deck, *page) for page in pages), DECKS[deck].description
    )


CHAPTERS = (
    _chapter(
        "classic",
        (_TURN, "Red 7, -, Red 2, Red Skip, Blue 7, Wild"),
        (_ACTIONS, "Yellow Skip, Green Reverse, Blue Draw Two, Wild, Wild Draw Four"),
        (_CALLS, "Green 5, Green 1, -, Wild Draw Four"),
        (_TABLE, "Blue 9, -, Red Skip, -, Wild"),
        (_TEAMS, "Red 1, Blue 2, Red 3, Blue 4"),
    ),
    _chapter(
        "flip",
        (_FLIP, "Red Flip, Yellow Draw One, Wild Draw Two, -, Purple Flip, Teal 4, Pink 8"),
        (_DARK_SIDE, "Orange Draw Five, Teal Skip Everyone, Wild Draw Colour"),
    ),
    _chapter(
        "no-mercy",
        (_NO_MERCY, "Red Draw Two, Blue Draw Four, Wild Draw Six, Wild Draw Ten, -, Green 7, Yellow 0"),
        (_NO_MERCY_CARDS, "Green Discard All, Yellow Skip Everyone, Wild Reverse Draw Four, Wild Colour Roulette"),
    ),
)
