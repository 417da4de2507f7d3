"""What Discord's menus call a choice or a message command. The value that the commands get stays the same."""

from solvers.catalogue import KINDS, puzzle_of
from solvers.uno.decks import DECKS
from solvers.uno.levels import EASY, HARD, LEVELS, NORMAL
from solvers.wording import Text, verbatim

_MESSAGE_COMMANDS = (Text("Help me with this"),)
_LANGUAGES = {
    "english": Text.meaning("language", "English"),
    "indonesian": Text.meaning("language", "Indonesian"),
    "portuguese": Text.meaning("language", "Portuguese"),
    "spanish": Text.meaning("language", "Spanish"),
    "auto": Text.meaning("language", "automatic"),
}
_DECKS = {value: deck.title for value, deck in DECKS.items()}
_GAMES = {
    **_DECKS,
    **{kind: puzzle_of(kind).title for kind in KINDS},
    "uno": verbatim("UNO"),
    "race": Text.meaning("noun", "Race"),
    "daily": Text.meaning("the daily puzzle", "Daily"),
}
_BY_OPTION = {
    "kind": _GAMES,
    "game": _GAMES,
    "language": _LANGUAGES,
    "bot_language": _LANGUAGES,
    "choice": _LANGUAGES,
    "deck": _DECKS,
    "level": {level.key: level.name for level in (EASY, NORMAL, HARD)},
    "strategy": {
        "random": EASY.name,
        "safe": Text("Normal, and plays safe"),
        "counting": Text("Normal, and counts cards"),
        "sharp": HARD.name,
    },
    "pace": {
        "quick": Text.meaning("pace", "quick"),
        "normal": Text.meaning("pace", "normal"),
        "relaxed": Text.meaning("pace", "relaxed"),
        "none": Text.meaning("pace", "no clock"),
    },
    "period": {
        "today": Text.meaning("period", "today"),
        "week": Text("this week"),
        "month": Text("this month"),
        "all": Text("all time"),
    },
    "shape": {
        "square": Text.meaning("shape", "square"),
        "circle": Text.meaning("shape", "circle"),
        "heart": Text.meaning("shape", "heart"),
        "star": Text.meaning("shape", "star"),
        "diamond": Text.meaning("shape", "diamond"),
        "triangle": Text.meaning("shape", "triangle"),
    },
    "paper": {"a4": verbatim("A4"), "letter": Text.meaning("paper size", "Letter")},
    "own_words": {
        "filtered": Text("everyone's, unless they are rude"),
        "everyone": Text("everyone's, with no filter"),
        "moderators": Text("only those of moderators"),
    },
}


def choice_name(option: str, value: str) -> Text | None:
    """A grade or a layout is named by its kind of puzzle."""
    if option in _BY_OPTION:
        return _BY_OPTION[option].get(value)
    grades = (puzzle_of(kind).grade(value) for kind in KINDS)
    return next((grade for grade in grades if hasattr(grade, "template")), None)


def english_choice_name(option: str, value: str) -> str:
    """The value, which is what the manual's examples type."""
    return f"{LEVELS[value].name} ({value})" if option == "strategy" else value


def message_command_name(name: str) -> Text:
    return next((text for text in _MESSAGE_COMMANDS if text == name), verbatim(name))
