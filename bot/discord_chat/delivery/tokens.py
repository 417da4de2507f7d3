"""Sending through an answered interaction's token, which is exempt from the global rate limit."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import discord

from bot.chat import Message, Place
from bot.discord_chat.delivery.uplink import Uplink
from bot.discord_chat.payloads import Payload

T = TypeVar("T")

# Discord allows 15 minutes.
_OLD_AFTER, DEAD_AFTER = 12 * 60, 14 * 60
_GUEST_FOLLOW_UPS = 5  # Discord's limit where only a member, and no server, has installed the bot
# A request on a dead connection would otherwise hold up its message for five minutes.
_REQUEST_SECONDS = 10
_SLOWEST_BYTES_A_SECOND = 50_000


def steady_time() -> float:
    """Not moved by setting the system's clock."""
    return asyncio.get_running_loop().time()


def time_limit(payload: Payload | None = None) -> asyncio.Timeout:
    return asyncio.timeout(_REQUEST_SECONDS + (payload.file_bytes / _SLOWEST_BYTES_A_SECOND if payload else 0))


class Token:
    def __init__(self, interaction: discord.Interaction, place: Place, uplink: Uplink) -> None:
        self.interaction, self.place = interaction, place
        self.forces_private = place.forces_private  # an answer may also show that it does
        self.is_on_private = False  # its follow-ups show as replies to a message that others cannot see
        is_guest = place.lacks_bot and not interaction.is_guild_integration()
        self._follow_ups_left = _GUEST_FOLLOW_UPS if is_guest else math.inf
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
        return self.age < DEAD_AFTER

    @property
    def can_post(self) -> bool:
        return self.is_live and self._follow_ups_left > 0

    async def send(self, message: Message, request: Callable[[Payload], Awaitable[T]]) -> T:
        may_attach = self.interaction.guild_id is None or self.interaction.app_permissions.attach_files
        return await self._uplink.send(message, request, may_attach=may_attach)

    async def post(self, message: Message) -> "Handle":
        return await self.send(message, self.post_payload)

    async def post_payload(self, payload: Payload) -> "Handle":
        is_private = payload.message.viewer is not None
        self._follow_ups_left -= 1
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
