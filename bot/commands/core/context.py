"""What a command is given: the request, and the services that all commands share."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from bot.chat import (
    Defer,
    Desk,
    Member,
    Message,
    OptionValue,
    Painter,
    Pending,
    Place,
    Reach,
    Response,
    Row,
    Update,
    channel_link,
    countdown,
)
from bot.clock import Clock
from bot.commands.core.allowance import Allowance
from bot.commands.core.controls import Control, Refusal
from bot.commands.core.language_choice import LanguageChoice
from bot.resources import ASSETS
from bot.storage import Database
from bot.storage.games import Game, Games
from bot.storage.memos import Memos
from bot.storage.posts import Posts
from bot.storage.preferences import Preferences
from bot.storage.records import Records
from bot.storage.servers import Servers, Settings
from bot.storage.themes import Themes
from bot.workers import InlineWorkers, Search
from solvers.puzzle import Option
from solvers.wording import ENGLISH, Language, Markup, Text, listed

T = TypeVar("T")

FORMER_PLAYER = Text("A former player")


class Services:
    def __init__(self, database: Database, workers: InlineWorkers, clock: Clock) -> None:
        self.database = database
        self.games = Games(database)
        self.memos = Memos(database)
        self.posts = Posts(database)
        self.records = Records(database)
        self.servers = Servers(database)
        self.themes = Themes(database)
        self.workers = workers
        self.clock = clock
        self.allowance = Allowance()
        self.reach = Reach()  # until a front end gives its own
        self.preferences = Preferences(database)
        self.languages = LanguageChoice(self.servers, self.preferences)
        self._memories: dict[type, object] = {}
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def memory(self, kind: type[T], *arguments: object) -> T:
        """The one object of a class in which a feature keeps what need not outlast a restart, made on first use."""
        if kind not in self._memories:
            self._memories[kind] = kind(*arguments)
        return cast(T, self._memories[kind])

    def lock(self, *name: Hashable) -> asyncio.Lock:
        """Waiters take their turns in the order they came."""
        return self._locks.setdefault(name, asyncio.Lock())

    def game_lock(self, game_id: int) -> asyncio.Lock:
        return self.lock("game", game_id)

    async def word_language(self, place: Place) -> str | None:
        """The language of a new puzzle's words: as set, or else the server's own if it has lists and is not English."""
        spoken = await self.languages.language_of(place, None)
        has_lists = spoken is not ENGLISH and spoken.name in ASSETS.names("words")
        return (await self.servers.settings(place.server)).language or (spoken.name if has_lists else None)

    def timestamp(self, game_time: float) -> Text:
        return countdown(self.clock.to_wall(game_time))


@dataclass(frozen=True)
class Context:
    services: Services
    member: Member
    place: Place
    defer: Defer
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    control: Control | None = None
    values: tuple[str, ...] = ()
    on_private: bool = False
    desk: Desk = field(default_factory=Desk)

    @property
    def clicked(self) -> Control:
        assert self.control is not None
        return self.control

    @property
    def on_public(self) -> bool:
        return self.control is not None and not self.on_private

    def option(self, name: str, kind: type[T]) -> T | None:
        value = self.options.get(name)
        return value if isinstance(value, kind) else None

    def tell(self, text: Text, *rows: Row, picture: Painter | None = None) -> Message:
        """A message for this member alone."""
        return Message(self.place, text, picture, rows, viewer=self.member.id)

    def reply(self, text: Text, *rows: Row, picture: Painter | None = None) -> Response:
        return Response(self.tell(text, *rows, picture=picture))

    async def language(self) -> Language:
        """This member's."""
        return await self.services.languages.language_of(self.place, self.member.id)

    async def word_language(self) -> str | None:
        return await self.services.word_language(self.place)

    async def settings(self) -> Settings:
        return await self.services.servers.settings(self.place.server)

    async def settings_for_new_game(self) -> Settings:
        settings = await self.settings()
        if not settings.allows(self.place):
            channels = listed(map(channel_link, settings.channels), "or")
            raise Refusal(Markup("Games are not played in this channel. Try {channels}.", channels=channels))
        return settings

    async def load_game(self, game_id: int, gone: Text) -> Game:
        game = await self.services.games.load(game_id)
        if not game or (game.place.server, game.place.channel) != (self.place.server, self.place.channel):
            raise Refusal(gone)
        return game

    async def search(
        self,
        work: Search[T],
        pending: Pending | None = None,
        *,
        counted: bool = True,
        others_wait: bool = False,
        is_ours: bool = False,
        is_owed: bool = False,
    ) -> T:
        """Runs slow work in the pool.

        A member's jobs take turns, so that they never hold every worker. One that `others_wait` for goes first.
        One that `is_ours` has nothing of a member's choosing in it, so it is trusted to be short.
        One that `is_owed` is not refused by a full queue.
        """
        services = self.services
        if counted:
            services.allowance.spend(self.member.id, services.clock.now())
        with services.allowance.waiting(self.member.id):
            await self.defer(pending or (Pending.IN_PLACE if self.on_private else Pending.PRIVATE))
            async with services.lock("searches", self.member.id, others_wait):
                return await services.workers.search(work, is_ours=is_ours, is_owed=is_owed)


class Typing(NamedTuple):
    """An option that a member is part way through."""

    services: Services
    server: int
    option: str
    typed: str
    given: Mapping[str, object]  # the command's other options


Handler = Callable[[Context], Awaitable[Response]]
# Called under the game's lock, with the timer already taken out of `game.timers`.
Timer = Callable[[Services, Game], Awaitable[Sequence[Update]]]


@dataclass(frozen=True)
class Spec:
    """A command, as both front ends offer it."""

    run: Handler
    description: Text
    options: tuple[Option, ...] = ()
    suggest: Callable[[Typing], Awaitable[list[str]]] | None = None
    for_managers: bool = False  # offered only in servers, to those with Manage Server
    on_message: bool = False  # in a message's Apps menu, and given that message's `text` and first `file`


def duration(seconds: float) -> str:
    """Such as 4:07 or 1:02:03."""
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
