"""The bot without a front end: requests in and messages out, and a tick that fires deadlines."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from bot.chat import (
    DIRECT,
    MAX_MENU_OPTIONS,
    Defer,
    Form,
    Later,
    Message,
    Pending,
    Place,
    Reach,
    Request,
    Response,
    Update,
)
from bot.clock import Clock
from bot.commands.catalogue import COMMANDS, FEATURES
from bot.commands.core.alone import offer_to_play_alone
from bot.commands.core.context import Services, Typing
from bot.commands.core.controls import control_id, parse_control
from bot.commands.core.routes import route
from bot.commands.puzzles import jobs
from bot.languages import language_named
from bot.render import uno as uno_art
from bot.render.boards import load_renderers
from bot.speech import worded_form, worded_message
from bot.storage import Database, StorageError
from bot.storage.erasure import prune
from bot.storage.game_languages import GameLanguages
from bot.storage.shards import follow_shards
from bot.workers import InlineWorkers, Workers
from solvers.wording import ENGLISH, Language, Text

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 5
_PRUNE_SECONDS = 3600
_NOTICEABLE_DOWNTIME = 20
_DEADLINES_A_TICK = 40
_RETRY_SECONDS = 300
_GRACE_SECONDS = 90


async def _no_defer(pending: Pending) -> None:
    """For a front end that has no deadline to meet."""


def _public_game(update: Update) -> int | None:
    return update.key.game if isinstance(update, Message) and update.key and update.viewer is None else None


class App:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.posts, self.memos = services.posts, services.memos
        self.language_of = services.languages.language_of
        self.note_server_locale = services.languages.note_server
        self.note_reader = services.languages.note_request
        self._game_languages = GameLanguages(services.database)
        self._last_tick: float | None = None
        self._last_heartbeat = self._last_prune = self._timers_wait_until = float("-inf")
        self._deadlines_are_wrong = False  # as tables show them, after downtime
        self.can_save = True  # timers wait while the database refuses changes

    @classmethod
    async def open(
        cls,
        path: Path,
        clock: Callable[[], float] | None = None,
        workers: InlineWorkers | None = None,
        wall: Callable[[], float] | None = None,
    ) -> Self:
        """Raises StorageError if the database cannot be used. Without `wall`, a `clock` also tells the day."""
        database = await Database.open(path)
        app = cls(Services(database, workers or Workers(), Clock(wall or clock or time.time, clock or time.monotonic)))
        try:
            await database.define("is_served", lambda server: app._services.reach.serves(server))
            await app._services.preferences.load()
            await app.resume()
            app._services.workers.warm_up(jobs.load_puzzles, load_renderers, uno_art.warm_up)
        except BaseException:
            await app.close()
            raise
        return app

    async def use_reach(self, reach: Reach) -> None:
        self._services.reach = reach
        with suppress(StorageError):  # the next start tries again
            await follow_shards(self._services.database, self._services.clock.now())

    async def close(self) -> None:
        try:
            await self._write_progress()
        except StorageError as error:
            log.warning("Could not save the clock while stopping: %s.", error)
        finally:
            await self._services.workers.close()
            await self._services.database.close()

    async def handle(self, request: Request, defer: Defer | None = None) -> Response:
        """Never raises: whatever goes wrong, the member is told."""
        self.note_reader(request.member, request.place)
        try:
            return await self._worded(request, await route(FEATURES, self._services, request, defer or _no_defer))
        except StorageError as error:
            log.error("The database refused a change: %s.", error)
            self.can_save = False
            text = Text(
                "I could not save that ({cause}), so nothing changed. Timers wait until I can, so nobody loses a turn. "
                "Please tell whoever hosts this bot.",
                cause=error,
            )
        except Exception:
            log.exception("A request failed.")
            text = Text(
                "Something went wrong on my side. Please try again, and tell whoever hosts this bot if it goes on."
            )
        return await self._worded(request, Response(Message(request.place, text, viewer=request.member.id)))

    async def _worded(self, request: Request, response: Response) -> Response:
        answer = response.answer
        if isinstance(answer, Form):
            return replace(
                response, answer=worded_form(answer, await self.language_of(request.place, request.member.id))
            )
        game = next(filter(None, map(_public_game, (answer, *response.updates))), None)
        answer = await self._in_words(answer, game, request)
        return replace(
            response, answer=answer, updates=tuple(await self._all_in_words(response.updates, game, request))
        )

    async def _all_in_words(
        self, updates: Iterable[Update], game: int | None = None, request: Request | None = None
    ) -> list[Update]:
        return [each if isinstance(each, Later) else await self._in_words(each, game, request) for each in updates]

    async def _in_words(self, message: Message, game: int | None = None, request: Request | None = None) -> Message:
        """`game` is what a public message is about if it has no key."""
        language = await self._services.languages.known_language_of(message.place, message.viewer)
        if not language:
            asker = request if request and request.place.server == message.place.server else None
            language = await self._starters_language(message.key.game if message.key else game, asker)
        return worded_message(message, language)

    async def _starters_language(self, game: int | None, request: Request | None) -> Language:
        """Whoever first brings about a public message of a game is taken to have started it."""
        with suppress(StorageError):
            if game and (name := await self._game_languages.find(game)):
                return language_named(name)
        language = await self.language_of(request.place, request.member.id) if request else ENGLISH
        if game and request:
            with suppress(StorageError):
                await self._game_languages.keep(game, language.name)
        return language

    async def ready(self, update: Update) -> Message:
        """An update as it is to be sent. A front end asks at the last moment, since a `Later` is built only now."""
        return await self._in_words(update.build()) if isinstance(update, Later) else update

    async def offer_to_play_alone(self, place: Place, member: int) -> Message:
        """For when a public answer turns out to have been shown only to this member."""
        return await self._in_words(offer_to_play_alone(place, member, control_id("play.menu")))

    async def suggest(
        self, command: str, option: str, typed: str, options: Mapping[str, object], server: int = DIRECT
    ) -> list[str]:
        suggest = COMMANDS[command].suggest
        found = await suggest(Typing(self._services, server, option, typed, options)) if suggest else []
        return [text for text in found if len(text) <= 100][:MAX_MENU_OPTIONS]

    async def resume(self) -> None:
        """Gives players back the time since the bot last ran. Call it whenever ticks start again after a gap."""
        clock = self._services.clock
        stopped_at = max(filter(None, (self._last_tick, await self._services.games.last_game_time())), default=None)
        if stopped_at is None:
            return
        downtime = clock.now() - stopped_at
        if self._last_tick is not None and (lost := stopped_at - self._last_tick) > 0:
            # Others played on, so the clock cannot go back. Those who were cut off get a moment to act instead.
            self._timers_wait_until = stopped_at + (_GRACE_SECONDS if lost > _NOTICEABLE_DOWNTIME else lost)
        clock.resume_from(stopped_at)
        self._deadlines_are_wrong |= abs(downtime) > _NOTICEABLE_DOWNTIME

    async def tick(self) -> list[Update]:
        services = self._services
        messages: list[Update] = []
        try:
            if not self.can_save:
                await services.games.try_writing()
                await self.resume()
                self.can_save = True
            now = self._last_tick = services.clock.now()
            if now >= self._timers_wait_until:
                await self._fire_timers(await services.games.due(now, _DEADLINES_A_TICK), messages)
            for chore in FEATURES.chores:
                messages += await self._all_in_words(await chore(services))
            if now - self._last_heartbeat >= _HEARTBEAT_SECONDS:
                await self._write_progress()
                self._last_heartbeat = now
            if now - self._last_prune >= _PRUNE_SECONDS:
                self._last_prune = now
                await prune(services.database, now, services.clock.wall())
                services.servers.forget_settings()
        except StorageError as error:
            if self.can_save:
                log.error("Timers are waiting, because the database refused a change: %s.", error)
            self.can_save = False
        return messages

    async def _write_progress(self) -> None:
        await self.posts.flush()
        if self._last_tick is not None:
            await self._services.games.note_game_time(self._last_tick)

    async def _fire_timers(self, games: list[int], messages: list[Update]) -> None:
        """Side by side, as each waits for the disk. The messages of those that were saved are added, whatever fails."""
        outcomes = await asyncio.gather(*map(self._fire_timer, games), return_exceptions=True)
        messages += [message for outcome in outcomes if isinstance(outcome, list) for message in outcome]
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome

    async def _fire_timer(self, game_id: int) -> list[Update]:
        services = self._services
        async with services.game_lock(game_id):
            game, now = await services.games.load(game_id), services.clock.now()
            if not game or game.deadline is None or game.deadline > now:
                return []
            timers, revision = game.timers, game.revision
            name = min(timers, key=timers.__getitem__)
            game.timers = {other: due for other, due in timers.items() if other != name}
            try:
                messages: list[Update] = [*await FEATURES.timers[name](services, game)]
            except StorageError:
                raise
            except Exception:
                # One broken game must not hold up every other table's timer.
                log.exception("The %s timer of game %d failed.", name, game_id)
                messages, game.timers = [], timers | {name: now + _RETRY_SECONDS}
                revision = game.revision
            if game.revision == revision:
                await services.games.save_timers(game)
            return await self._all_in_words(messages, game_id)

    async def current(self, server: int) -> list[Message]:
        """The main messages of a server's open games."""
        games = await self._services.servers.open_games(server)
        return [message for game in games for message in (await self.public_message(game))[:1]]

    async def behind(self) -> list[int]:
        """The games whose public messages may be missing or out of date, the most urgent first."""
        games = await self.posts.behind(FEATURES.standing, or_timed=self._deadlines_are_wrong)
        self._deadlines_are_wrong = False
        return games

    async def interrupted(self) -> dict[int, Place]:
        """The games that may have been posting a message when the bot last stopped."""
        games = await self._services.games.load_all(await self.posts.behind(FEATURES.standing, or_timed=True))
        return {game.id: game.place for game in games}

    def game_of(self, control: str) -> int:
        return parse_control(control).game

    async def public_message(self, game_id: int) -> list[Message]:
        """A game's public messages as they should stand now, if it has any."""
        game = await self._services.games.load(game_id)
        if not game or game.role not in FEATURES.standing:
            return []
        return [
            await self._in_words(message, game_id)
            for message in await FEATURES.standing[game.role](self._services, game)
        ]

    async def joined(self, servers: Collection[int]) -> None:
        await self._services.servers.mark_present(servers)

    async def used_without_bot(self, server: int) -> None:
        await self._services.servers.mark_used_without_bot(server, self._services.clock.now())

    async def removed_from(self, servers: Collection[int]) -> None:
        await self._services.servers.mark_removed(servers, self._services.clock.now())

    async def known_servers(self) -> set[int]:
        return await self._services.servers.known()
