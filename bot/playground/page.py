"""What the page is told as it starts: who can play, where and what, and all of its own words."""

import html
import string

from bot.languages import OWN_NAME, languages
from bot.reading.files import MAX_PICTURE_BYTES
from bot.resources import ASSETS
from solvers.wording import Language, Text

TOO_LARGE = Text("That file is more than {size} MiB, the limit.", size=MAX_PICTURE_BYTES // 2**20)

# index.html names these as $title, and scripts as say("title"). A value in braces is left for a script to fill in.
_WORDS = {
    "title": Text("Tekateki playground"),
    "playground": Text("playground"),
    "channel": Text("Channel"),
    "players": Text("Play as"),
    "language": Text("Language"),
    "privacy": Text("Everything here stays on this computer. Each player sees only their own private messages."),
    "needsScript": Text("The playground needs JavaScript."),
    "messages": Text("Messages"),
    "play": Text("Start a game"),
    "newer": Text("Go to the new messages"),
    "pinned": Text.meaning("a message", "Pinned"),
    "groupChat": Text("group chat"),
    "suggestions": Text("Suggestions"),
    "attach": Text("Attach a puzzle or its picture"),
    "command": Text("Command"),
    "send": Text("Send"),
    "cancel": Text("Cancel"),
    "submit": Text("Submit"),
    "enlarged": Text("Enlarged picture"),
    "close": Text("Close"),
    "offline": Text("The playground is not running. Start it again, and this page will carry on."),
    "fault": Text("Something went wrong. The playground's terminal says more."),
    "thinking": Text("Tekateki is thinking…"),
    "reconnecting": Text("Not connected. Trying again…"),
    "admin": Text.meaning("beside a player's name", "admin"),
    "pinged": Text.meaning("beside a player's name", "pinged"),
    "playAs": Text("Play as {name}", name="{name}"),
    "prompt": Text("Type / to play as {name}", name="{name}"),
    "used": Text("{name} used {command}", name="{name}", command="{command}"),
    "onlyYou": Text("Only you see this"),
    "dismiss": Text("Dismiss"),
    "enlarge": Text("Enlarge"),
    "unknown": Text.meaning("a member or channel", "unknown"),
    "apply": Text("Apply"),
    "chooseAny": Text("Choose any, or none."),
    "chooseExactly": Text("Choose {number}.", number="{number}"),
    "chooseBetween": Text("Choose {least} to {most}.", least="{least}", most="{most}"),
    "tooLarge": TOO_LARGE,
    "unreadable": Text("That file could not be read. Try again."),
    "remove": Text.meaning("an attached file", "Remove"),
}


def index(language: Language) -> str:
    words = {name: html.escape(language.word(text)) for name, text in _WORDS.items()}
    return string.Template(ASSETS.read("playground/index.html")).substitute(words, lang=language.code)


def setup() -> dict[str, object]:
    spoken = [(language.name, language.code, language.word(OWN_NAME)) for language in languages()]
    return {"languages": spoken, "maxFileBytes": MAX_PICTURE_BYTES, "words": _WORDS}
