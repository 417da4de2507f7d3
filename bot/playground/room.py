"""The chat itself: takes players' requests to the commands, and tells each open page what its player may see."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from bot.app import App
from bot.chat import Click, Command, Desk, Form, Member, Message, OptionValue, Pending, Place, Placing, Request, Update
from bot.commands.catalogue import COMMANDS
from bot.languages import language_named
from bot.painting import painted
from bot.playground import slash, wire
from bot.playground.channels import Channels
from bot.playground.completion import Completion, complete
from bot.playground.history import PINNED, Cause, History, Post
from bot.playground.people import CHANNELS, GROUP_CHATS, PLAYERS, Player
from bot.playground.slash import Refusal
from solvers.wording import ENGLISH, Language, Text, shortened

_MAX_BACKLOG = 200


@dataclass(eq=False)
class Listener:
    """One open page. None in its queue tells it to hang up; a page that connects again is sent everything afresh."""

    player: int
    events: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)

    def send(self, event: str) -> None:
        if self.events.qsize() < _MAX_BACKLOG:
            self.events.put_nowait(event)
        elif self.events.qsize() == _MAX_BACKLOG:
            self.hang_up()

    def hang_up(self) -> None:
        self.events.put_nowait(None)


class _Desk(Desk):
    def __init__(self, room: "Room", player: int, channel: int) -> None:
        self._room, self._player, self._channel = room, player, channel

    async def open_thread(self, name: str) -> int:
        thread = await self._room.channels.open_thread(self._channel, name)
        self._room.tell(None, wire.event("channels", channels=self._room.channels.listing()))
        return thread

    async def report(self, progress: str) -> None:
        self._room.tell(self._player, wire.event("thinking", thinking=True, progress=progress))


class Room:
    def __init__(self, app: App, players: Sequence[Player] = PLAYERS) -> None:
        self.players = players
        self.channels = Channels(app.memos)
        self.locale: str | None = None  # stands for both the server's and each player's Discord
        self._app = app
        self._members = [player.member for player in players]
        self._history = History(self._tell_of_put, self._tell_of_removal)
        self._listeners: set[Listener] = set()
        self._slow: dict[int, int] = {}  # the id of each slow request, and its player
        self._spoken: dict[int | None, Language] = {}  # by player; None for the server's public messages

    async def resume(self) -> None:
        await self._app.resume()
        await self._follow_languages()

    async def _follow_languages(self) -> None:
        """Words the public messages afresh, and has each page do the same, when a language has changed."""
        before = self._spoken
        readers = (None, *(member.id for member in self._members))
        self._spoken = spoken = {reader: await self.language_of(reader) for reader in readers}
        if spoken[None] is not before.get(None):
            await self._show_public_messages()
        for member in self._members:
            if spoken[member.id] is not before.get(member.id):
                self.tell(member.id, wire.event("language", language=spoken[member.id].name))

    async def _show_public_messages(self) -> None:
        places = [self._place(channel) for channel in (*CHANNELS, *GROUP_CHATS)]
        games = [game for server in {place.server for place in places} for game in await self._app.current(server)]
        await self.channels.reopen(game.place.channel for game in games)
        await self._deliver([*[await self._panel(place) for place in places], *games])

    async def _panel(self, place: Place) -> Message:
        """As if the admin had pinned it. There is none in a channel where games may not start."""
        answer = (await self._app.handle(Command(self._members[0], place, "play", {"post": True}))).answer
        assert isinstance(answer, Message)
        return replace(answer, key=PINNED, viewer=None, placing=Placing.REMOVE if answer.viewer else Placing.EDIT)

    async def use_locale(self, locale: str) -> None:
        self.locale = locale
        self._members = [replace(member, locale=locale) for member in self._members]
        for member in self._members:
            self._app.note_reader(member, self._place(min(CHANNELS)))
        self._spoken.pop(None, None)  # the group chat follows the locale, even where the server has a setting
        await self._follow_languages()

    async def switch_language(self, switched: wire.Switched) -> wire.Answer:
        language = language_named(switched.language)
        await self.use_locale(language.code)
        if await self.language_of(switched.player) is not language:  # a setting comes before a locale
            member, place = self._member(switched.player), self._place(min(CHANNELS))
            await self._app.handle(Command(member, place, "language", {"choice": language.name}))
            await self._follow_languages()
        return wire.Answer()

    async def tick(self) -> None:
        await self._deliver(await self._app.tick())

    @contextmanager
    def listening(self, asking: int | None) -> Iterator[Listener]:
        player = self._member(asking).id
        listener = Listener(player)
        posts = [wire.post_of(post) for post in self._history.visible_to(player)]
        language = self._spoken.get(player, ENGLISH).name
        listener.send(wire.event("history", posts=posts, channels=self.channels.listing(), language=language))
        listener.send(self._state_event("thinking", player))
        self._listeners.add(listener)
        try:
            yield listener
        finally:
            self._listeners.discard(listener)

    def hang_up(self) -> None:
        for listener in self._listeners:
            listener.hang_up()

    async def language_of(self, player: int | None) -> Language:
        return await self._app.language_of(self._place(min(CHANNELS)), player)

    async def complete(self, typed: wire.Typed) -> Completion:
        suggest = partial(self._app.suggest, server=self._place(typed.channel).server)
        return await complete(typed.line, self._members, suggest)

    async def command(self, typed: wire.Typed) -> wire.Answer:
        upload = typed.file.upload() if typed.file else None
        if upload and not typed.line.strip():  # as if its message's Apps menu had been used
            name = next(name for name, spec in COMMANDS.items() if spec.on_message)
            options: dict[str, OptionValue] = {"file": upload}
            line = upload.name
        else:
            name, options = slash.parse(typed.line, self._members, upload)
            line = f"/{name} {slash.split_command(typed.line)[1]} {upload.name if upload else ''}"
        command = Command(self._member(typed.player), self._place(typed.channel), name, options)
        return await self._handle(command, Cause(typed.player, shortened(" ".join(line.split()), 100)), None)

    async def click(self, clicked: wire.Clicked) -> wire.Answer:
        member, post = self._member(clicked.player), self._history.get(clicked.post)
        if post and not (post.is_visible_to(member.id) and post.message.place.channel == clicked.channel):
            raise Refusal(Text("That message is not one of yours in this channel. Reload the page."))
        on_private = post is not None and post.message.viewer is not None
        click = Click(member, self._place(clicked.channel), clicked.control, clicked.values, on_private)
        return await self._handle(click, None, post.id if post else None)

    async def dismiss(self, dismissed: wire.Dismissed) -> wire.Answer:
        post = self._history.get(dismissed.post)
        if post and post.message.viewer != dismissed.player:
            raise Refusal(Text("Only your own private messages can be dismissed."))
        if post:
            self._history.remove(post)
        return wire.Answer()

    def _member(self, player: int | None) -> Member:
        for member in self._members:
            if member.id == player:
                return member
        raise Refusal(Text("There is no such player. Reload the page."))

    def _place(self, channel: int) -> Place:
        if channel not in self.channels:
            raise Refusal(Text("There is no such channel. Reload the page."))
        return self.channels.place(channel, self.locale)

    async def _handle(self, request: Request, cause: Cause | None, clicked: int | None) -> wire.Answer:
        player = request.member.id
        request = replace(request, desk=_Desk(self, player, request.place.channel))

        async def defer(_: Pending) -> None:
            self._slow[id(request)] = player
            self.tell(player, self._state_event("thinking", player))

        try:
            response = await self._app.handle(request, defer)
            await self._deliver(response.updates[: response.goes_below])
            if isinstance(response.answer, Message):
                message, picture = await painted(response.answer)
                self._history.answer(message, picture, player, cause, clicked if response.in_place else None)
            await self._deliver(response.updates[response.goes_below :])
            await self._follow_languages()
        finally:
            self._slow.pop(id(request), None)
            self.tell(player, self._state_event("answered", player))  # by the socket, so after the messages
        return wire.Answer(response.answer if isinstance(response.answer, Form) else None)

    async def _deliver(self, updates: Iterable[Update]) -> None:
        for due in updates:
            update = await self._app.ready(due)
            message, picture = await painted(update) if self._history.would_show(update) else (update, None)
            self._history.update(message, picture)

    def _state_event(self, kind: str, player: int) -> str:
        return wire.event(kind, thinking=player in self._slow.values())

    def _tell_of_put(self, post: Post) -> None:
        self.tell(post.message.viewer, wire.event("put", post=wire.post_of(post)))

    def _tell_of_removal(self, post: Post) -> None:
        self.tell(post.message.viewer, wire.event("remove", id=post.id))

    def tell(self, viewer: int | None, event: str) -> None:
        for listener in self._listeners:
            if viewer in (None, listener.player):
                listener.send(event)
