"""Getting the bot itself into a server. A profile's Add App button may install only the commands."""

import logging
import math
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.app import App
from bot.chat import Message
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


async def mend_install_link(client: discord.Client, application: discord.AppInfo) -> None:
    """Adds the bot, and what it needs, to the link that the host has chosen. Having no link is a choice too."""
    servers, users = application.guild_integration_config, application.user_integration_config
    chosen = servers and (servers.oauth2_install_params or application.install_params)
    if not chosen or application.custom_install_url or ("bot" in chosen.scopes and chosen.permissions >= INVITED):
        return
    installs = {"0": _install(sorted({*chosen.scopes, *_SCOPES}), chosen.permissions | INVITED)}
    if users:  # Discord switches off a kind of install that is left out, as AppInfo.edit would leave this one
        kept = users.oauth2_install_params
        installs["1"] = _install(kept.scopes, kept.permissions) if kept else {}
    try:
        await client.http.edit_application_info(reason=None, payload={"integration_types_config": installs})
        log.info("The application's install link now adds the bot, with the permissions that it needs.")
    except SEND_ERRORS as error:
        log.warning("Could not make the Add App button add the bot: %s.", summary(error))


def _install(scopes: list[str], permissions: discord.Permissions) -> dict[str, object]:
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions.value)}}


def how_to_add_bot(interaction: discord.Interaction) -> Text:
    if not interaction.is_guild_integration():  # a member brought it along, so the server has asked for nothing
        return Obstacle.NOT_A_MEMBER.text
    advice = Markup(
        "Without the bot in the server, the daily puzzle cannot be posted and games may fall behind. "
        "Someone with Manage Server can add it with this link: {address}",
        address=Raw(f"<{invite_link(interaction.application_id)}>"),
    )
    return joined([Obstacle.NO_BOT.text, advice])


class Visits:
    """To servers and chats that lack the bot. Their games go on as far as tokens allow."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._recent: TTLCache[tuple[int, int], bool] = TTLCache(math.inf, _REMINDER_SECONDS)  # by server and member

    async def note(self, interaction: discord.Interaction, server: int) -> Message | None:
        """Gives a reminder, now and then, only where the server itself installed the commands and forgot the bot."""
        if (server, interaction.user.id) in self._recent:
            return None
        self._recent[server, interaction.user.id] = True
        with suppress(StorageError):
            await self._app.used_without_bot(server)
        if not interaction.is_guild_integration():
            return None
        return await notice(self._app, interaction, how_to_add_bot(interaction))
