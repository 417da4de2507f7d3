"""The commands and their options, described once for Discord and for the playground."""

from dataclasses import dataclass
from typing import Literal

from solvers.catalogue import KINDS
from solvers.puzzle import DIFFICULTIES

STRATEGIES = ("sharp", "safe", "counting", "random")
LANGUAGES = ("english", "indonesian")
LAYOUTS = ("mini", "pyramid", "turtle")
GAMES = ("uno", *KINDS)


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    type: Literal["text", "integer", "boolean", "member", "channel", "file"] = "text"
    required: bool = False
    choices: tuple[str, ...] = ()
    suggests: bool = False  # App.suggest completes it


@dataclass(frozen=True)
class Spec:
    description: str
    options: tuple[Option, ...] = ()


_DIFFICULTY = Option("difficulty", "How hard it is", choices=DIFFICULTIES)
_PRIVATE = Option("private", "A board for you alone", "boolean")
_FILE = Option("file", "A text file that holds the puzzle", "file")
_TEXT = Option("text", "The puzzle on one line, with / between its rows")
_PERIOD = Option("period", "How far back to count", choices=("week", "month", "all"))

GROUPS = {"uno": "Play UNO", "puzzle": "Start a puzzle"}

COMMANDS = {
    "uno new": Spec(
        "Open an UNO table in this channel",
        (
            Option("computers", "How many computer players to seat, 0 to 9", "integer"),
            Option("strategy", "How the computers play; sharp is the strongest", choices=STRATEGIES),
            Option("target", "Play a match to this score, such as 500, instead of one round", "integer"),
        ),
    ),
    "uno hand": Spec("See your cards and play"),
    "uno table": Spec("Bring the table to the foot of the channel"),
    "uno hint": Spec("Get advice on your move, with the reason"),
    "uno leave": Spec("Leave the table"),
    "uno kick": Spec(
        "Remove a player (host or moderator)", (Option("member", "Whom to remove; a computer if left out", "member"),)
    ),
    "uno host": Spec("Pass the table to a new host", (Option("member", "The new host", "member", required=True),)),
    "uno end": Spec("End the game (host or moderator)"),
    "puzzle wordsearch": Spec(
        "Start a word search",
        (
            _DIFFICULTY,
            Option("size", "Letters along a side, 8 to 25", "integer"),
            Option("theme", "What the words are about", suggests=True),
            Option("language", "The language of the theme's words", choices=LANGUAGES),
            Option("words", "Your own words, with commas between them"),
            _PRIVATE,
        ),
    ),
    "puzzle kakuro": Spec(
        "Start a kakuro", (_DIFFICULTY, Option("size", "Cells along a side, 5 to 12", "integer"), _PRIVATE)
    ),
    "puzzle antimagic": Spec(
        "Start an antimagic square",
        (
            Option("difficulty", "How hard it is; blank is the empty square", choices=(*DIFFICULTIES, "blank")),
            Option("size", "Cells along a side, 4 to 9", "integer"),
            _PRIVATE,
        ),
    ),
    "puzzle mahjong": Spec(
        "Start a game of mahjong solitaire", (Option("layout", "How the tiles are stacked", choices=LAYOUTS), _PRIVATE)
    ),
    "puzzle import": Spec(
        "Play a puzzle of your own, with hints",
        (Option("kind", "What kind of puzzle it is", required=True, choices=KINDS), _FILE, _TEXT, _PRIVATE),
    ),
    "puzzle show": Spec("Bring the board to the foot of the channel"),
    "answer": Spec(
        "Make one or several moves on the board",
        (Option("move", "Such as B3 7, a word's two ends B3 F7, or two tile labels", required=True),),
    ),
    "hint": Spec("Get the next step; ask again to hear more", (Option("cell", "A cell, word or tile to ask about"),)),
    "solve": Spec(
        "See the board's solution, or have your own puzzle solved",
        (Option("kind", "What kind of puzzle yours is", choices=KINDS), _FILE, _TEXT),
    ),
    "daily": Spec(
        "Play today's puzzle against the clock", (Option("kind", "Which of today's puzzles", choices=KINDS),)
    ),
    "stats": Spec("See a member's records", (Option("member", "Whose records; yours if left out", "member"), _PERIOD)),
    "leaderboard": Spec(
        "See who leads on this server",
        (
            Option("game", "Which game, or today's daily puzzles", choices=(*GAMES, "daily")),
            _PERIOD,
        ),
    ),
    "settings": Spec(
        "See or change this server's settings (Manage Server)",
        (
            Option("add_channel", "Allow games in this channel; with none listed, all are allowed", "channel"),
            Option("remove_channel", "Take this channel off the list", "channel"),
            Option("all_channels", "Empty the list, so that games may start anywhere", "boolean"),
            Option("house_rules", "UNO house rules for new tables, with commas between them, or none", suggests=True),
            Option("strategy", "How computers play at new tables", choices=STRATEGIES),
            Option("turn_seconds", "The time for an UNO turn, 15 to 3600", "integer"),
            Option("turn_pings", "Ping a player when their turn comes", "boolean"),
            Option("language", "The language of word searches", choices=LANGUAGES),
            Option("daily_channel", "Where to post the daily puzzle", "channel"),
            Option("daily_time", "When to post it, such as 08:00, or off"),
            Option("time_zone", "This server's time zone, such as Asia/Jakarta", suggests=True),
        ),
    ),
    "forgetme": Spec("Erase your records and your stored name"),
    "help": Spec("Learn a game, or see all the commands", (Option("game", "Which game", choices=GAMES),)),
}
