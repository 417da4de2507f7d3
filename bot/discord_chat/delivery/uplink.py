"""The last step of every send: commands made tappable, the picture drawn, and text where files are refused."""

import math
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord
from cachetools import TTLCache

from bot.chat import Message
from bot.discord_chat.failures import MISSING_PERMISSIONS, UPLOADS_LIMITED, may_be_the_content
from bot.discord_chat.mentions import Mentions
from bot.discord_chat.payloads import Payload
from solvers.wording import Markup

T = TypeVar("T")

_NO_PERMISSION = Markup("-# I need the Attach Files permission here to show pictures and send files.")
_LIMITED = Markup("-# Discord has limited uploads on this server, so I cannot show pictures or send files for now.")
_REFUSED = Markup("-# Discord would not take the file that goes with this message.")
_ADVICE = {MISSING_PERMISSIONS: _NO_PERMISSION, UPLOADS_LIMITED: _LIMITED}
# Each refusal counts toward a ban, so a limited server is tried only now and then.
_LIMITED_SECONDS = 600
_FADING = 0.9


class Uplink:
    def __init__(self) -> None:
        self.upload_seconds = 0.0  # the slowest of late
        self.mentions = Mentions()
        self._limited_servers: TTLCache[int, bool] = TTLCache(math.inf, _LIMITED_SECONDS)

    def note_upload(self, seconds: float) -> None:
        self.upload_seconds = max(seconds, self.upload_seconds * _FADING)

    async def send(self, message: Message, request: Callable[[Payload], Awaitable[T]], *, may_attach: bool) -> T:
        """Draws the message and makes the request, with the picture as text if need be."""
        payload, server = await Payload.of(self.mentions.added_to(message)), message.place.server
        if not payload.file_bytes:
            return await request(payload)
        if not may_attach or server in self._limited_servers:
            return await request(payload.without_files(_LIMITED if may_attach else _NO_PERMISSION))
        try:
            return await request(payload)
        except discord.HTTPException as error:
            if not may_be_the_content(error):
                raise
            if error.code == UPLOADS_LIMITED:
                self._limited_servers[server] = True
            return await request(payload.without_files(_ADVICE.get(error.code, _REFUSED)))
