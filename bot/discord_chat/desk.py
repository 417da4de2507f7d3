"""What a command may ask of Discord while it works."""

import logging

import discord

from bot.app import App
from bot.chat import Desk, NoThread
from bot.discord_chat.delivery.channels import Channels
from bot.discord_chat.failures import MISSING_ACCESS, MISSING_PERMISSIONS, SEND_ERRORS, code_of, summary
from bot.discord_chat.installing import how_to_add_bot
from bot.discord_chat.permissions import obstacle, permissions_in
from bot.discord_chat.responder import Responder, notice
from solvers.wording import Text

log = logging.getLogger(__name__)

_NO_THREADS_HERE = Text("Threads can be opened only in a server's text channel. Try there, or play without a thread.")
_MAY_NOT = Text(
    "To open a thread I need the Create Public Threads and Send Messages in Threads permissions in this channel. "
    "Ask an admin to grant them, or play without a thread."
)
_FAILED = Text("Discord would not open a thread just now. Try again in a minute, or play without a thread.")


class DiscordDesk(Desk):
    def __init__(self, app: App, channels: Channels, responder: Responder) -> None:
        self._app, self._channels, self._responder = app, channels, responder
        self._interaction = responder.interaction

    async def open_thread(self, name: str) -> int:
        channel, may = self._interaction.channel, self._interaction.app_permissions
        if not isinstance(channel, discord.TextChannel):
            raise NoThread(_NO_THREADS_HERE)
        if self._channels.lacks_bot(channel.guild.id):
            raise NoThread(how_to_add_bot(self._interaction))
        if not (may.create_public_threads and may.send_messages_in_threads):
            raise NoThread(_MAY_NOT)
        try:
            return await self._channels.open_thread(channel, name)
        except SEND_ERRORS as error:
            log.warning("Could not open a thread in channel %d: %s.", channel.id, summary(error))
            raise NoThread(_MAY_NOT if code_of(error) in (MISSING_ACCESS, MISSING_PERMISSIONS) else _FAILED) from None

    def obstacle_in(self, channel: int) -> Text | None:
        interaction = self._interaction
        if not (server := interaction.guild):
            return None
        if self._channels.lacks_bot(server.id):
            return how_to_add_bot(interaction)
        if channel == interaction.channel_id:
            return obstacle(interaction.app_permissions, isinstance(interaction.channel, discord.Thread))
        may = permissions_in(server, channel)
        return None if may is None else obstacle(may, server.get_thread(channel) is not None)

    async def report(self, progress: Text) -> None:
        if self._responder.is_progress_due:
            self._responder.show_progress(await notice(self._app, self._interaction, progress))
