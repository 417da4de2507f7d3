"""The discord.py client: events in, and the loop that keeps time."""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import discord

from bot.app import App
from bot.chat import Request, Response
from bot.config import Shards
from bot.discord_chat.delivery.api import Api
from bot.discord_chat.delivery.channels import Channels
from bot.discord_chat.delivery.outbox import UNSENDABLE, Outbox
from bot.discord_chat.delivery.uplink import Uplink
from bot.discord_chat.desk import DiscordDesk
from bot.discord_chat.failures import SEND_ERRORS, may_pass, summary
from bot.discord_chat.installing import Visits, invite_link, mend_install_link
from bot.discord_chat.reach import DiscordReach, shard_of
from bot.discord_chat.requests import chosen_locale, click_of
from bot.discord_chat.responder import Responder, notice
from bot.discord_chat.slash import command_tree, register
from bot.storage import StorageError
from solvers.wording import Text

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.5
_CHORE_SECONDS = 10
_LONGEST_SYNC_PAUSE, _LONGEST_PROBE_PAUSE = 300, 4
_FINISH_SECONDS, _FLUSH_SECONDS = 5, 2
_RESTARTING = Text("I am restarting. Every game is saved, so please try again in a moment.")


class Tekateki(discord.AutoShardedClient):
    def __init__(self, app: App, shards: Shards, health_file: Path, tell_host: Callable[[Text], None]) -> None:
        sharding: dict[str, Any] = {"shard_count": shards.count, "shard_ids": shards.ids and list(shards.ids)}
        self._api = Api()
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=self._api.trace,
            **sharding,
        )
        self.app = app
        self.tree = command_tree(self, app, self.respond)
        share = len(shards.ids) / shards.count if shards.ids and shards.count else 1
        self._uplink = Uplink()
        self._channels = Channels(self, self._uplink, share)
        self._visits = Visits(app)
        self._outbox = Outbox(app, self._channels)
        self._reach = DiscordReach(shards, self._outbox.publisher)
        self._health_file = health_file
        self._tell_host = tell_host
        self._connected_shards: set[int] = set()
        self._is_api_down = False
        self._is_running = False  # in touch with Discord, with the game clock going
        self._is_stopping = False
        self._loops: list[asyncio.Task[None]] = []
        self._commands_in_flight: set[asyncio.Task[Response]] = set()
        self._answers_in_flight: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        invite = invite_link(self.application_id or 0)
        self._tell_host(Text("Invite the bot to a server: {address}", address=invite))
        await self.app.use_reach(self._reach)
        self._outbox.publisher.may_have_strays = await self.app.interrupted()
        loops = self._keep_time, self._keep_up, self._keep_tidy, self._keep_in_touch
        self._loops = [asyncio.create_task(loop()) for loop in loops]
        assert self.application
        self._loops += map(
            asyncio.create_task, (self._sync_commands(self.application), mend_install_link(self, self.application))
        )

    async def _sync_commands(self, application: discord.AppInfo) -> None:
        """Runs beside the games, which must not wait out this route's rate limit after a restart."""
        pause = _TICK_SECONDS
        while True:
            try:
                self._uplink.mentions.learn(await register(self.tree, application))
                return
            except SEND_ERRORS as error:
                if not may_pass(error):
                    log.error("Discord refused the slash commands: %s.", summary(error))
                    return
                log.warning("Could not register the slash commands, and will try again: %s.", summary(error))
            await self._rest(pause)
            pause = min(2 * pause, _LONGEST_SYNC_PAUSE)

    async def _rest(self, seconds: float) -> None:
        """The loops' only idle wait, which a simulator must be able to tell from work."""
        await asyncio.sleep(seconds)

    async def finish_work(self) -> None:
        self._is_stopping = True
        for loop in self._loops:
            loop.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)
        self._report_health()
        await _finish_or_cancel(self._commands_in_flight, _FINISH_SECONDS)
        await _finish_or_cancel(self._answers_in_flight, _FLUSH_SECONDS / 2)
        await _finish_or_cancel(self._outbox.tasks, _FLUSH_SECONDS)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.respond(interaction, click_of(interaction))

    async def respond(self, interaction: discord.Interaction, request: Request) -> None:
        if task := asyncio.current_task():
            self._answers_in_flight.add(task)
            task.add_done_callback(self._answers_in_flight.discard)
        responder = Responder(interaction, request.place, self._uplink)
        request = replace(request, desk=DiscordDesk(self.app, self._channels, responder))
        try:
            await self._outbox.deliver(responder, await self._response_to(request, responder))
            if request.place.lacks_bot and (reminder := await self._visits.note(interaction, request.place.server)):
                self._outbox.submit(reminder, responder)
        except Exception:
            log.exception("An answer could not be sent.")
            self._outbox.publisher.is_behind = True
            if not responder.answered.is_set():
                await self._outbox.deliver(responder, Response(await notice(self.app, interaction, UNSENDABLE)))
        finally:
            responder.finish()
            # A handle may keep the interaction for minutes, and only the cycle collector can free it after that.
            interaction.message = None

    async def _response_to(self, request: Request, responder: Responder) -> Response:
        if not self._is_stopping:
            command = asyncio.create_task(self.app.handle(request, responder.slow_work))
            self._commands_in_flight.add(command)
            command.add_done_callback(self._commands_in_flight.discard)
            await asyncio.wait([command])
            if not command.cancelled():
                return command.result()
        return Response(await notice(self.app, responder.interaction, _RESTARTING))

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if isinstance(error := sys.exception(), StorageError):
            log.error("The database refused a change during %s: %s.", event, error)
        else:
            await super().on_error(event, *args, **kwargs)

    async def on_shard_connect(self, shard: int) -> None:
        self._connected_shards.add(shard)
        await self._start_or_stop_clock()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected_shards.discard(shard)
        await self._start_or_stop_clock()

    async def _start_or_stop_clock(self) -> None:
        if self._is_in_touch and not self._is_running:
            await self.app.resume()
            self._outbox.publisher.is_behind = True
        self._is_running = self._is_in_touch
        self._report_health()

    @property
    def _is_in_touch(self) -> bool:
        shards = self.shard_ids or range(self.shard_count or 1)
        return len(self._connected_shards) >= len(shards) and not self._is_api_down

    async def on_shard_ready(self, shard: int) -> None:
        """Learns of removals that happened while the bot was off. A server in an outage is still listed."""
        listed = {server.id for server in self.guilds}
        known = await self.app.known_servers()
        await self.app.joined(known & listed)
        await self.app.removed_from([id for id in known - listed if shard_of(id, self.shard_count or 1) == shard])
        log.info("Shard %d is ready, with %d servers in all.", shard, len(listed))

    async def on_guild_join(self, server: discord.Guild) -> None:
        self._note_locale(server)
        await self.app.joined([server.id])
        self._outbox.publisher.stranded.clear()  # catching up finds again those that still are
        self._outbox.publisher.is_behind = True

    async def on_guild_available(self, server: discord.Guild) -> None:
        self._note_locale(server)
        if self.is_ready():
            await self.app.joined([server.id])

    async def on_guild_update(self, _: discord.Guild, server: discord.Guild) -> None:
        self._note_locale(server)

    def _note_locale(self, server: discord.Guild) -> None:
        self.app.note_server_locale(server.id, chosen_locale(server, server.preferred_locale))

    async def on_guild_remove(self, server: discord.Guild) -> None:
        await self.app.removed_from([server.id])

    async def _keep_time(self) -> None:
        chores_due, could_save = 0.0, True
        while True:
            due = self.loop.time() + _TICK_SECONDS
            await self._rest(_TICK_SECONDS)
            self._outbox.use_spare_room(self.loop.time() - due, self._uplink.upload_seconds)
            try:
                for message in await self.app.tick() if self._is_running and not self._api.is_failing else ():
                    self._outbox.submit(message)
            except Exception:
                log.exception("A tick failed.")
            if self.loop.time() >= chores_due or could_save != self.app.can_save:
                chores_due, could_save = self.loop.time() + _CHORE_SECONDS, self.app.can_save
                self._report_health()

    async def _keep_up(self) -> None:
        pause, publisher = _TICK_SECONDS, self._outbox.publisher
        while True:
            await self._rest(pause)
            if self._is_running and publisher.is_behind:
                await self._outbox.catch_up()
            pause = min(2 * pause, _CHORE_SECONDS) if self._is_running and publisher.is_behind else _TICK_SECONDS

    async def _keep_in_touch(self) -> None:
        """One request may fail for reasons of its own. If a probe fails too, the bot counts as cut off."""
        pause = _TICK_SECONDS
        while True:
            await self._rest(pause)
            if self._api.is_failing:
                with suppress(*SEND_ERRORS):
                    await self._channels.probe()
            if self._is_api_down != self._api.is_failing:
                self._is_api_down = self._api.is_failing
                log.warning(
                    "Requests to Discord %s.", "are failing, so timers wait" if self._is_api_down else "work again"
                )
                await self._start_or_stop_clock()
            pause = min(2 * pause, _LONGEST_PROBE_PAUSE) if self._is_api_down else _TICK_SECONDS

    async def _keep_tidy(self) -> None:
        while True:
            await self._rest(_TICK_SECONDS)
            if self._is_running and self.is_ready():  # or the bot would not yet know what it may read
                await self._outbox.remove_strays()

    def _report_health(self) -> None:
        with suppress(OSError):
            if self._is_running and self.app.can_save and not self._is_stopping:
                self._health_file.touch()
            else:
                self._health_file.unlink(missing_ok=True)


async def _finish_or_cancel(tasks: set[asyncio.Task[Any]], seconds: float) -> None:
    """Tasks leave the set as they finish, and may add more."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while tasks:
                await asyncio.wait(tasks)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
