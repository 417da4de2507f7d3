"""Logging in, staying connected, and stopping."""

import asyncio
import gc
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

import discord

from bot.app import App
from bot.config import SetupError, Shards
from bot.discord_chat.client import Tekateki
from bot.discord_chat.failures import NETWORK_ERRORS
from solvers.wording import Explained, Text

_GOODBYE_SECONDS = 1  # a dead gateway never replies, and Docker allows 10 s for the whole stop
# With Python's 700, requests in flight look long-lived, and bring on a full collection every few seconds.
_ALLOCATIONS_A_COLLECTION = 20_000
_BAD_TOKEN = Text(
    "Discord refused DISCORD_TOKEN. In the developer portal open your application's Bot tab, press Reset Token and "
    "copy that. The client secret on the OAuth2 tab is not the token."
)
_CLOSE_REASONS = {
    4004: _BAD_TOKEN,
    4010: Text("Discord refused SHARD_COUNT and SHARD_IDS. Each id must be from 0 to one less than the count."),
    4011: Text("Discord wants more shards for this many servers. Raise SHARD_COUNT, or leave it unset."),
}


class Unreachable(Explained):
    """Unlike a SetupError, this may pass. Retrying the other would only use up the day's logins."""


async def serve(
    app: App, token: str, stop: asyncio.Event, shards: Shards, health_file: Path, tell_host: Callable[[Text], None]
) -> None:
    """Returns once `stop` is set and the work in flight is done."""
    client = Tekateki(app, shards, health_file, tell_host)
    gc.freeze()  # full collections stop every game, so spare them the objects that last as long as the process
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    connection, stopping = asyncio.create_task(client.start(token)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((connection, stopping), return_when=asyncio.FIRST_COMPLETED)
        if connection.done():
            connection.result()
    except discord.LoginFailure:
        raise SetupError(_BAD_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _CLOSE_REASONS:
            raise SetupError(_CLOSE_REASONS[closed.code]) from None
        raise Unreachable(Text("Discord closed the connection with code {code}.", code=str(closed.code))) from None
    except (discord.HTTPException, discord.GatewayNotFound, *NETWORK_ERRORS) as error:
        reply = error.__cause__ if isinstance(error, discord.GatewayNotFound) else error
        if isinstance(reply, discord.HTTPException) and reply.status == HTTPStatus.UNAUTHORIZED:
            raise SetupError(_BAD_TOKEN) from None
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise Unreachable(Text("Could not reach Discord: {cause}", cause=cause)) from None
    finally:
        await client.finish_work()
        for task in (connection, stopping):
            task.cancel()
        await asyncio.gather(connection, stopping, return_exceptions=True)
        with suppress(TimeoutError):
            await asyncio.wait_for(client.close(), _GOODBYE_SECONDS)
        await client.http.close()
