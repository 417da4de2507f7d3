"""What Discord's refusals mean."""

import aiohttp
import discord

NETWORK_ERRORS = (aiohttp.ClientError, OSError, TimeoutError)
SEND_ERRORS = (discord.HTTPException, *NETWORK_ERRORS)

UNKNOWN_MESSAGE = 10008
TOO_MANY_EDITS = 30046
ALREADY_ACKNOWLEDGED = 40060
MISSING_PERMISSIONS = 50013

_ADVICE = {
    10003: "that channel no longer exists",
    50001: "I need the View Channel permission here",
    MISSING_PERMISSIONS: "I need the Send Messages permission here (in a thread, Send Messages in Threads)",
    50083: "this thread is archived",
    160005: "this thread is locked",
}


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def may_pass(error: Exception) -> bool:
    """Whether the same request might work later. Repeating the others would count toward a ban."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429


def advice_for(error: Exception) -> str:
    return _ADVICE.get(code_of(error), f"Discord refused it with code {code_of(error)}")


def summary(error: Exception) -> str:
    """For the log. The text of a network error can hold a URL, and so an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}: {' '.join(error.text.split())[:200]}"
    return type(error).__name__
