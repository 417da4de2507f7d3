"""Requests and messages as plain data: all that a front end and the commands know of each other."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Literal, NamedTuple

from solvers.pad import ROW_LENGTH
from solvers.wording import ENGLISH, NOTHING, Explained, Language, Raw, Text, joined

DIRECT = 0  # the server id of a direct message
MAX_TEXT = 2000
MAX_ALT_TEXT = 1024
MAX_MENU_OPTIONS = 25


@dataclass(frozen=True)
class Member:
    id: int
    name: str
    moderates: bool = False  # may end other people's games
    manages_server: bool = False
    locale: str | None = None  # their client's, such as "pt-BR"


@dataclass(frozen=True)
class Place:
    """A stored game remembers only `server` and `channel`. The rest is known from a request."""

    server: int  # whose settings and records apply
    channel: int
    parent: int | None = None  # a thread's channel
    locale: str | None = field(default=None, compare=False)  # the server's, if it has chosen one
    # The bot is not a member, so it can only answer members: it opens no thread, and posts nothing unasked.
    lacks_bot: bool = field(default=False, compare=False)
    forces_private: bool = field(default=False, compare=False)  # even a public answer is shown only to who asked

    @classmethod
    def chat(cls, channel: int) -> "Place":
        """A chat between friends, which has records of its own as if it were a server with one channel."""
        return cls(-channel, channel, lacks_bot=True)

    @property
    def is_chat(self) -> bool:
        return self.server < DIRECT

    @property
    def is_server(self) -> bool:
        """Neither a chat between friends, nor a direct message with the bot."""
        return self.server > DIRECT


class Reach:
    """What a front end can do when nobody has asked for anything. This one reaches everywhere."""

    def serves(self, server: int) -> bool:
        """False for a server whose shard belongs to another process."""
        return True

    def can_show(self, game: int, place: Place) -> bool:
        """False where the bot is not a member and nobody has tapped lately: what a timer did would go unseen."""
        return True


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]  # raises OSError if the file cannot be fetched


class Desk:
    """What a command may ask of its front end while it works."""

    async def open_thread(self, name: str) -> int:
        """Makes a public thread in the request's channel. Raises NoThread."""
        raise NoThread(Text("Threads cannot be opened here."))

    def obstacle_in(self, channel: int) -> Text | None:
        """Why the bot cannot post in one of this server's channels, if that is known."""
        return None

    async def report(self, progress: Text) -> None:
        """Shows how slow work is getting on, in place of the answer that it has deferred."""


class NoThread(Explained):
    """The message says what to grant, or where to try instead."""


# A channel option is the channel's id.
OptionValue = str | int | bool | Member | Upload


@dataclass(frozen=True)
class Command:
    member: Member
    place: Place
    name: str  # such as "uno new"
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    desk: Desk = field(default_factory=Desk, compare=False)


@dataclass(frozen=True)
class Click:
    """A button pressed, a menu used, or a form sent."""

    member: Member
    place: Place
    control: str
    values: tuple[str, ...] = ()  # a menu's chosen values, or a form's fields in order
    on_private: bool = False  # the control sits on a message that only this member sees
    desk: Desk = field(default_factory=Desk, compare=False)


Request = Command | Click


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    text: str = ""  # the same as monospaced plain text, for a channel that allows no files
    least_width: int = 0  # on a screen, for its smallest type to be read; 0 if it does not say


@dataclass(frozen=True)
class Painter:
    """Draws only when a message is really sent, since a newer one may replace it first.

    Several messages, and their retries, share one drawing in each language.
    """

    paint: Callable[[Language], Awaitable[Picture]]
    language: Language = ENGLISH
    _drawn: dict[Language, Picture] = field(default_factory=dict)
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    def speaking(self, language: Language) -> "Painter":
        return replace(self, language=language)

    async def __call__(self) -> Picture:
        async with self._turn:
            if self.language not in self._drawn:
                self._drawn[self.language] = await self.paint(self.language)
            return self._drawn[self.language]


class Document(NamedTuple):
    """A file to download."""

    name: str
    data: bytes


Style = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True)
class Button:
    id: str
    label: Text
    style: Style = "secondary"
    emoji: str | None = None
    disabled: bool = False


@dataclass(frozen=True)
class MenuOption:
    value: str
    label: Text
    description: Text | None = None
    emoji: str | None = None
    selected: bool = False


@dataclass(frozen=True)
class Menu:
    id: str
    placeholder: Text
    options: tuple[MenuOption, ...]
    least: int = 1
    most: int = 1


Row = tuple[Button, ...] | Menu


def in_rows(buttons: Sequence[Button]) -> tuple[Row, ...]:
    return tuple(tuple(buttons[start : start + ROW_LENGTH]) for start in range(0, len(buttons), ROW_LENGTH))


@dataclass(frozen=True)
class Field:
    label: Text
    placeholder: Text = NOTHING
    multiline: bool = False
    max_length: int = 4000
    value: str = ""  # what it holds when the form opens


@dataclass(frozen=True)
class Form:
    id: str
    title: Text
    fields: tuple[Field, ...]


MAIN_PART = "main"


class Key(NamedTuple):
    """Names a message that later ones replace."""

    game: int
    part: str = MAIN_PART  # a game's public board or table is its main part


class Placing(Enum):
    """What an update does to the earlier message with its key."""

    EDIT = auto()  # if there is none, a public message is posted and a private one is dropped
    REPOST = auto()  # delete it, and post at the foot of the channel
    REMOVE = auto()


@dataclass(frozen=True)
class Message:
    """Commands fill it with `Text`. A front end gets it worded, with its text in a subset of Discord's Markdown.

    It may hold **bold**, *italic*, ~~strike~~, `code`, fenced blocks, lines that start with "### ", "-# ", "> " or
    "- ", backslash escapes, <@member>, <#channel> and <t:SECONDS:R>.
    """

    place: Place
    text: Text
    picture: Painter | None = None
    rows: tuple[Row, ...] = ()
    viewer: int | None = None  # the only member who sees it; None for the whole channel
    key: Key | None = None
    revision: int = 0  # of those with one key, a lower revision never replaces a higher
    pings: tuple[int, ...] = ()  # the only members whom a mention may notify
    placing: Placing = Placing.EDIT
    document: Document | None = None
    language: Language = ENGLISH  # that it was worded in


@dataclass(frozen=True)
class Later:
    """An edit of a private message that nobody is waiting for. A front end sends it when there is room.

    It is built only then, and never if the message is not open or a newer update comes first. `build` runs outside
    the game's lock, and gives a message with this key and revision.
    """

    key: Key
    revision: int
    build: Callable[[], Message]


Update = Message | Later


@dataclass(frozen=True)
class Response:
    """`answer` goes back through the request itself, and the updates follow.

    With `in_place`, the answer replaces the message that was clicked. Otherwise it is a new message, and the earlier
    one with its key is deleted. An update with no key is a new message; if private, it is for the member who asked.
    """

    answer: Message | Form
    updates: tuple[Update, ...] = ()
    in_place: bool = False
    goes_below: bool = False  # the first update, a new public message, if that can be posted without delay


class Pending(Enum):
    """What kind of answer slow work will give. Discord needs to know before the work starts."""

    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()


Defer = Callable[[Pending], Awaitable[None]]

_INVISIBLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Each match ends with the character to escape. No emoji has a small number for a name, so 1:02:03 stays.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|^[ ]*(?:[-#]|[0-9]+\.(?!\S))|:(?![0-9]{1,2}:)(?=[\w+-]+:)", re.MULTILINE)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_ZERO_WIDTH_SPACE = "\u200b"


def plain(text: str) -> str:
    """Text that shows exactly as typed: no Markdown, mention or link, and no say over its neighbours' direction."""
    if text.isascii() and text.replace(" ", "").isalnum():  # most names, and a table's log has dozens
        return text
    text = _MARKUP.sub(lambda found: found[0][:-1] + "\\" + found[0][-1], _INVISIBLE.sub("", text))
    text = text.replace("@", "@" + _ZERO_WIDTH_SPACE).replace("://", ":" + _ZERO_WIDTH_SPACE + "//")
    text = re.sub(r"(?i)(discord)(\.gg|(app)?\.com)", rf"\1{_ZERO_WIDTH_SPACE}\2", text)
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def markdown(text: Text, language: Language) -> Raw:
    """The one place where what members typed is escaped."""
    return Raw(language.word(text, plain))


def _as_code(text: str) -> str:
    return _INVISIBLE.sub("", text).replace("`", "ˋ").replace("@", "@" + _ZERO_WIDTH_SPACE)


def code(text: str) -> Text:
    return Raw(f"`{_as_code(text)}`")


def code_block(text: str) -> Text:
    return Raw(f"```\n{_as_code(text)}\n```")


def bold(text: object) -> Text:
    return joined([Raw("**"), text, Raw("**")], "")


def labelled(label: object, text: object) -> Text:
    return joined([Raw("**"), label, Raw(":** "), text], "")


def heading(text: object) -> Text:
    return joined([Raw("###"), text])


def small(*parts: object) -> Text:
    """A line of small print."""
    return joined([Raw("-#"), joined(parts, " · ")])


def bullet(text: object) -> Text:
    return joined([Raw("-"), text])


def lines(*parts: object) -> Text:
    return joined(parts, "\n")


def channel_link(channel: int) -> Text:
    return Raw(f"<#{channel}>")


def countdown(wall_time: float) -> Text:
    """Shown as a live "⏱️ in 2 minutes", or "⏱️ 2 minutes ago".

    Discord words it in the language of the reader's app, which may not be the message's. So never make it a value of
    a template: put it after a whole sentence with `joined`, or give it to `small` or `lines` as a part of its own.
    """
    return Raw(f"⏱️ <t:{round(wall_time)}:R>")
