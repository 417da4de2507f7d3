"""What Discord's refusals mean."""

import aiohttp
import discord

from bot.obstacles import Obstacle


class NotAMember(Exception):
    """Raised in place of a request to a channel where only tokens work."""


NETWORK_ERRORS = (aiohttp.ClientError, OSError, TimeoutError, discord.RateLimited)
SEND_ERRORS = (discord.HTTPException, NotAMember, *NETWORK_ERRORS)

UNKNOWN_MESSAGE = 10008
EDITED_TOO_OFTEN = 30046
ALREADY_ACKNOWLEDGED = 40060
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013
UPLOADS_LIMITED = 400001

_OBSTACLES = {
    10003: Obstacle.GONE,
    MISSING_ACCESS: Obstacle.CANNOT_VIEW,
    MISSING_PERMISSIONS: Obstacle.CANNOT_SEND,
    50083: Obstacle.ARCHIVED,
    160005: Obstacle.LOCKED,
}


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def may_pass(error: Exception) -> bool:
    """Whether the same request might work later. Repeating the others would count toward a ban."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return not isinstance(error, NotAMember)


def may_be_the_content(error: Exception) -> bool:
    """Whether a plainer message might be taken where this one was refused."""
    if not isinstance(error, discord.HTTPException) or error.code == ALREADY_ACKNOWLEDGED:
        return False
    # A missing permission may be Attach Files.
    return error.status in (400, 403, 413) and obstacle_of(error) in (Obstacle.UNKNOWN, Obstacle.CANNOT_SEND)


def obstacle_of(error: Exception) -> Obstacle:
    return Obstacle.NOT_A_MEMBER if isinstance(error, NotAMember) else _OBSTACLES.get(code_of(error), Obstacle.UNKNOWN)


def summary(error: Exception) -> str:
    """For the log. The text of a network error can hold a URL, and so an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}: {' '.join(error.text.split())[:200]}"
    return type(error).__name__
