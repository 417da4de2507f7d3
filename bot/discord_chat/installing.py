"""Getting the bot itself into a server. A profile's Add App button may install only the commands."""

import logging
from contextlib import suppress

import discord

from bot.app import App
from bot.chat import Message
from bot.discord_chat.delivery.tokens import steady_time
from bot.discord_chat.failures import SEND_ERRORS, summary
from bot.discord_chat.permissions import INVITED
from bot.discord_chat.responder import notice
from bot.obstacles import Obstacle
from bot.storage import StorageError
from solvers.wording import Markup, Raw, Text, joined

log = logging.getLogger(__name__)

_SCOPES = ["applications.commands", "bot"]
_REMINDER_SECONDS = 3600


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITED, scopes=("bot",))


async def set_install_defaults(application: discord.AppInfo) -> None:
    """Adds what the bot needs to whatever the host has chosen."""
    config = application.guild_integration_config
    chosen = config.oauth2_install_params if config else None
    scopes, permissions = (chosen.scopes, chosen.permissions) if chosen else ([], discord.Permissions.none())
    if application.custom_install_url or ("bot" in scopes and permissions >= INVITED):
        return
    try:
        await application.edit(
            guild_install_scopes=sorted({*scopes, *_SCOPES}), guild_install_permissions=permissions | INVITED
        )
    except SEND_ERRORS as error:
        # Discord refuses this for a private bot, which has no such button.
        level = logging.WARNING if application.bot_public else logging.DEBUG
        log.log(level, "Could not make the Add App button add the bot: %s.", summary(error))


def how_to_add_bot(interaction: discord.Interaction) -> Text:
    advice = Markup(
        "Without the bot in the server, the daily puzzle cannot be posted and games may fall behind. "
        "Someone with Manage Server can add it with this link: {address}",
        address=Raw(f"<{invite_link(interaction.application_id)}>"),
    )
    return joined([Obstacle.NO_BOT.text, advice])


class Reminders:
    """For servers that lack the bot. Their games go on as far as tokens allow."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._due: dict[tuple[int, int], float] = {}  # by server and member

    async def after(self, interaction: discord.Interaction, server: int) -> Message | None:
        now, who = steady_time(), (server, interaction.user.id)
        if now < self._due.get(who, now):
            return None
        self._due = {other: due for other, due in self._due.items() if due > now} | {who: now + _REMINDER_SECONDS}
        with suppress(StorageError):
            await self._app.used_without_bot(server)
        return await notice(self._app, interaction, how_to_add_bot(interaction))
