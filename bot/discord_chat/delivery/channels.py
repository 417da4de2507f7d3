"""Requests to a channel itself, paced to stay under Discord's global limit."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

import discord

from bot.chat import DIRECT, Message, Place
from bot.discord_chat.delivery.api import id_made_by
from bot.discord_chat.delivery.tokens import steady_time, time_limit
from bot.discord_chat.delivery.uplink import Uplink
from bot.discord_chat.failures import NotAMember
from bot.discord_chat.payloads import Payload
from bot.discord_chat.permissions import obstacle, permissions_in
from solvers.wording import shortened

T = TypeVar("T")

_REQUESTS_A_SECOND = 40  # Discord allows 50
# What a token could also do is kept to this share of them, in bursts of so long, to leave room for what it cannot.
_ROOMY_SHARE, _BURST_SECONDS = 0.5, 1.0
_RECENT_MESSAGES = 50


class Channels:
    def __init__(self, client: discord.Client, uplink: Uplink, share: float) -> None:
        """`share` is this process's part of the limit, which all of a bot's shards have in common."""
        self._client, self._uplink = client, uplink
        self._interval = 1 / (_REQUESTS_A_SECOND * share)
        self._next_slot = self._rested_at = 0.0

    @property
    def is_crowded(self) -> bool:
        return max(self._next_slot, self._rested_at) > steady_time() + _BURST_SECONDS

    def has_room(self, place: Place) -> bool:
        """Whether a post should go through the channel, where it is not shown as a reply as a token's is."""
        if self.is_crowded or self.lacks_bot(place.server):
            return False
        server, may = self._client.get_guild(place.server), self._permissions(place)
        return not (server and may is not None and obstacle(may, server.get_thread(place.channel) is not None))

    def lacks_bot(self, server: int) -> bool:
        """Whether only tokens work there. A server that is in an outage is still listed."""
        return server != DIRECT and self._client.get_guild(server) is None

    async def post(self, message: Message, nonce: str) -> int:
        """For a few minutes, Discord answers a repeated `nonce` with the message that it made the first time."""
        channel = self._channel(message.place)
        return await self._send(message, lambda payload: id_made_by(channel.send(**payload.to_send(), nonce=nonce)))

    async def edit(self, message_id: int, message: Message) -> None:
        target = self._channel(message.place).get_partial_message(message_id)
        await self._send(message, lambda payload: target.edit(**payload.to_edit()))

    async def delete(self, place: Place, message_id: int) -> None:
        target = self._channel(place).get_partial_message(message_id)
        async with self._slot():
            await target.delete()

    async def recent_controls(self, place: Place) -> dict[int, str]:
        """A control's id from each of the bot's recent messages, by message, if it may read the channel's history."""
        if not ((may := self._permissions(place)) and may.read_message_history):
            return {}
        async with self._slot():
            recent = self._channel(place).history(limit=_RECENT_MESSAGES)
            own = [message async for message in recent if message.author == self._client.user]
        return {message.id: control for message in own if (control := _first_control(message))}

    async def open_thread(self, channel: discord.TextChannel, name: str) -> int:
        kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
        async with self._slot():
            return await id_made_by(channel.create_thread(name=shortened(name, 100), type=kind))

    async def probe(self) -> None:
        """Asks about a channel that cannot exist: even "not found" shows that Discord is answering."""
        async with time_limit():
            await self._client.fetch_channel(self._client.application_id or 0)

    async def _send(self, message: Message, request: Callable[[Payload], Awaitable[T]]) -> T:
        async def paced(payload: Payload) -> T:
            async with self._slot(payload):
                return await request(payload)

        may = self._permissions(message.place)
        return await self._uplink.send(message, paced, may_attach=may is None or may.attach_files)

    @asynccontextmanager
    async def _slot(self, payload: Payload | None = None) -> AsyncIterator[None]:
        now = steady_time()
        slot = max(now, self._next_slot)
        self._next_slot = slot + self._interval
        self._rested_at = max(now, self._rested_at) + self._interval / _ROOMY_SHARE
        if slot > now:
            await asyncio.sleep(slot - now)
        try:
            async with time_limit(payload):
                yield
        except discord.RateLimited as limit:
            self._next_slot = max(self._next_slot, steady_time() + limit.retry_after)
            raise

    def _permissions(self, place: Place) -> discord.Permissions | None:
        server = self._client.get_guild(place.server)
        return permissions_in(server, place.channel) if server else None

    def _channel(self, place: Place) -> discord.PartialMessageable:
        if self.lacks_bot(place.server):
            raise NotAMember
        return self._client.get_partial_messageable(place.channel, guild_id=place.server or None)


def _first_control(message: discord.Message) -> str | None:
    controls = (control for row in message.components if isinstance(row, discord.ActionRow) for control in row.children)
    return next((control.custom_id for control in controls), None)
