"""Watching every request that discord.py makes, for what it hides or would wait out."""

import asyncio
import math
from collections.abc import Coroutine
from contextvars import ContextVar, copy_context
from http import HTTPStatus
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord

from bot.discord_chat.delivery.tokens import steady_time
from bot.discord_chat.failures import EDITED_TOO_OFTEN

_BAN_SECONDS = 60  # if Discord does not say
_MESSAGE_ROUTES = frozenset(("interactions", "webhooks", "channels"))

_made: ContextVar[asyncio.Future[int] | None] = ContextVar("made", default=None)


class Api:
    """Discord's HTTP side, which can fail while the gateway stays up."""

    def __init__(self) -> None:
        self.is_failing = False  # the latest request about a message met a server error, a ban or silence
        self._banned_until = -math.inf
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._wait_out_ban)
        self.trace.on_request_end.append(self._note_reply)
        self.trace.on_request_exception.append(self._note_silence)

    async def _wait_out_ban(
        self, _: aiohttp.ClientSession, __: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        """Each request during a ban may lengthen it."""
        if (left := self._banned_until - steady_time()) > 0 and str(request.url).startswith(discord.http.Route.BASE):
            raise discord.RateLimited(left)

    async def _note_reply(
        self, _: aiohttp.ClientSession, __: SimpleNamespace, request: aiohttp.TraceRequestEndParams
    ) -> None:
        response = request.response
        if not _MESSAGE_ROUTES.isdisjoint(request.url.raw_parts):
            self.is_failing = response.status >= HTTPStatus.INTERNAL_SERVER_ERROR
        if response.status == HTTPStatus.TOO_MANY_REQUESTS:
            await self._check_limit(response)
        elif response.ok and (made := _made.get()):
            made.set_result(int((await response.json())["id"]))

    async def _check_limit(self, response: aiohttp.ClientResponse) -> None:
        """Turns three kinds of 429 into errors, before discord.py can wait them out or ignore them.

        A message that was edited too often is better posted again. And if a time limit cuts short discord.py's wait
        for the global limit, it never sends another request.
        """
        await response.read()
        reply = await response.json() if response.content_type == "application/json" else {}
        if "retry_after" not in reply or "Via" not in response.headers:  # it comes from the firewall
            told = response.headers.get("Retry-After", "")
            seconds = int(told) if told.isdecimal() else _BAN_SECONDS
            self.is_failing, self._banned_until = True, steady_time() + seconds
            raise discord.RateLimited(seconds)
        if reply.get("code") == EDITED_TOO_OFTEN:
            raise discord.HTTPException(response, reply)
        if reply.get("global"):
            raise discord.RateLimited(reply["retry_after"])

    async def _note_silence(
        self, _: aiohttp.ClientSession, __: SimpleNamespace, request: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if not isinstance(request.exception, discord.DiscordException):
            self.is_failing |= not _MESSAGE_ROUTES.isdisjoint(request.url.raw_parts)


async def id_made_by(request: Coroutine[Any, Any, discord.abc.Snowflake]) -> int:
    """Returns as soon as Discord has replied. discord.py may first sleep out the route's limit, for minutes."""
    made: asyncio.Future[int] = asyncio.get_running_loop().create_future()
    context = copy_context()
    context.run(_made.set, made)
    task = asyncio.create_task(request, context=context)
    either: list[asyncio.Future[Any]] = [made, task]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    except asyncio.CancelledError:
        task.cancel()
        raise
    return made.result() if made.done() else task.result().id
