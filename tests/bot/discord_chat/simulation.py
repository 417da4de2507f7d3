"""The real client and commands in this process, with SimCord in Discord's place."""

import asyncio
from contextlib import asynccontextmanager

import discord
import simcord

from bot.app import App
from bot.commands.puzzles.sitting import Sitting
from bot.config import Shards
from bot.discord_chat.client import Tekateki
from bot.workers import InlineWorkers
from tests.standin.model import PATIENCE


class _Client(Tekateki):
    env = None

    async def _rest(self, seconds):
        await self.env.external_wait(asyncio.sleep(seconds), reason="between ticks")


class Simulation:
    """A server with one channel and two members."""

    def __init__(self, path):
        self._path = path
        self._skipped = 0
        self.env = self.app = None

    def now(self):
        return 1_800_000_000 + self._skipped + (self.env.backend.clock.elapsed if self.env else 0)

    async def _new_client(self):
        self.app = await App.open(self._path, clock=self.now, workers=InlineWorkers(budget_seconds=PATIENCE))
        return _Client(self.app, Shards(1), self._path.with_suffix(".health"), print)

    @asynccontextmanager
    async def running(self):
        client = await self._new_client()
        self.env = client.env = simcord.Env(client, settle_timeout=PATIENCE)
        try:
            await self.env.start()
            self.server = self.env.create_guild()
            self.channel = self.server.create_text_channel("games")
            self.ani, self.budi = self.member("Ani"), self.member("Budi")
            await self.env.settle()
            yield self
            self.env.raise_errors()
        finally:
            await self.env.shutdown()
            await self.app.close()

    async def restart(self, downtime=0):
        await self.app.close()
        self._skipped += downtime
        client = await self._new_client()
        client.env = self.env
        await self.env.restart_bot(client)
        await self.env.advance_time(1)

    async def wait(self, seconds):
        """The game clock jumps, and the bot ticks through only the last second."""
        self._skipped += seconds - 1
        await self.env.advance_time(1)

    def member(self, name, **permissions):
        roles = [self.server.create_role("role", permissions=discord.Permissions(**permissions))] if permissions else []
        return self.server.add_member(self.env.create_user("someone"), nick=name, roles=roles)

    def public(self, channel=None):
        return [message for message in (channel or self.channel).history() if not message.flags.ephemeral]

    def private(self, member, channel=None):
        return [message for message in (channel or self.channel).history(viewer=member) if message.flags.ephemeral]

    def stored(self, message):
        """SimCord's own record, which knows whom the message may notify."""
        return self.env.backend.get_message(message.channel.id, message.id)

    async def sitting(self, message):
        """A look behind the picture, for tests that need to know the answers."""
        game_id = int(controls(message)[0].custom_id.split(":")[2])
        return Sitting(self.app._services, await self.app._services.games.load(game_id))


def controls(message):
    return [item for row in getattr(message, "message", message).components for item in row.children]


def labels(message):
    return [item.label for item in controls(message) if isinstance(item, discord.Button) and not item.disabled]


def menu(message):
    return next(item for item in controls(message) if isinstance(item, discord.SelectMenu))


def alt(message):
    [picture] = message.attachments
    return picture.description
