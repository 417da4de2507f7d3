"""Sending through an answered interaction's token, which is exempt from the global rate limit."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import discord

from bot.chat import Message
from bot.discord_chat.delivery.uplink import Uplink
from bot.discord_chat.payloads import Payload

T = TypeVar("T")

# Discord allows 15 minutes.
_OLD_AFTER, _DEAD_AFTER = 12 * 60, 14 * 60
# A request on a dead connection would otherwise hold up its message for five minutes.
_REQUEST_SECONDS = 10
_SLOWEST_BYTES_A_SECOND = 50_000


def steady_time() -> float:
    """Not moved by setting the system's clock."""
    return asyncio.get_running_loop().time()


def time_limit(payload: Payload | None = None) -> asyncio.Timeout:
    return asyncio.timeout(_REQUEST_SECONDS + (payload.file_bytes / _SLOWEST_BYTES_A_SECOND if payload else 0))


class Token:
    def __init__(self, interaction: discord.Interaction, uplink: Uplink) -> None:
        self.interaction = interaction
        self._uplink = uplink
        self._received_at = steady_time()

    @property
    def age(self) -> float:
        return steady_time() - self._received_at

    @property
    def is_old(self) -> bool:
        return self.age >= _OLD_AFTER

    @property
    def is_live(self) -> bool:
        return self.age < _DEAD_AFTER

    async def send(self, message: Message, request: Callable[[Payload], Awaitable[T]]) -> T:
        may_attach = self.interaction.guild_id is None or self.interaction.app_permissions.attach_files
        return await self._uplink.send(message, request, may_attach=may_attach)

    async def post(self, message: Message) -> "Handle":
        return await self.send(message, self.post_payload)

    async def post_payload(self, payload: Payload) -> "Handle":
        is_private = payload.message.viewer is not None
        async with time_limit(payload):
            sent = await self.interaction.followup.send(**payload.to_send(), ephemeral=is_private, wait=True)
        return Handle(self, sent.id, False, payload.message.revision)


@dataclass
class Handle:
    """A message that a token may change: its interaction's original, or one of its follow-ups."""

    token: Token
    message: int
    is_original: bool
    revision: int

    async def edit(self, message: Message) -> None:
        await self.token.send(message, self._edit)
        self.revision = message.revision

    async def _edit(self, payload: Payload) -> None:
        async with time_limit(payload):
            if self.is_original:
                await self.token.interaction.edit_original_response(**payload.to_edit())
            else:
                await self.token.interaction.followup.edit_message(self.message, **payload.to_edit())

    async def delete(self) -> None:
        async with time_limit():
            if self.is_original:
                await self.token.interaction.delete_original_response()
            else:
                await self.token.interaction.followup.delete_message(self.message)
