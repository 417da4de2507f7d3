"""Interactions as the commands take them."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.chat import DIRECT, Click, Command, Member, OptionValue, Place, Upload
from bot.discord_chat.failures import SEND_ERRORS
from bot.discord_chat.payloads import FORM_SERIAL


def command_of(interaction: discord.Interaction, name: str, options: Mapping[str, object]) -> Command:
    given = {option: _option_value(value) for option, value in options.items() if value is not None}
    return Command(_sender(interaction), place_of(interaction), name, given)


def message_command_of(interaction: discord.Interaction, name: str, target: discord.Message) -> Command:
    source = target.message_snapshots[0] if target.message_snapshots else target  # a forward itself is empty
    return command_of(interaction, name, {"text": source.content or None, "file": next(iter(source.attachments), None)})


def click_of(interaction: discord.Interaction) -> Click:
    data: dict[str, Any] = dict(interaction.data or {})
    values = tuple(data.get("values") or _field_values(data))
    on_private = bool(interaction.message and interaction.message.flags.ephemeral)
    control = data.get("custom_id", "").partition(FORM_SERIAL)[0]
    return Click(_sender(interaction), place_of(interaction), control, values, on_private)


def _field_values(node: Mapping[str, Any]) -> Iterator[str]:
    if "value" in node:
        yield node["value"] or ""
    for child in node.get("components") or filter(None, [node.get("component")]):
        yield from _field_values(child)


def _sender(interaction: discord.Interaction) -> Member:
    user, may, channel = interaction.user, interaction.permissions, interaction.channel
    manages = may.manage_guild or may.administrator
    owns_group = isinstance(channel, discord.GroupChannel) and channel.owner_id == user.id
    moderates = manages or may.manage_messages or owns_group
    return Member(user.id, user.display_name, moderates, manages, interaction.locale.value)


def place_of(interaction: discord.Interaction) -> Place:
    server, channel_id = interaction.guild, interaction.channel_id or 0
    if not server:
        return Place.chat(channel_id) if interaction.context.private_channel else Place(DIRECT, channel_id)
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    lacks_bot = interaction.client.get_guild(server.id) is None
    is_guest = lacks_bot and not interaction.is_guild_integration()  # here only through a member's own install
    forces_private = is_guest and not interaction.permissions.use_external_apps
    return Place(
        server.id, channel_id, parent, chosen_locale(server, interaction.guild_locale), lacks_bot, forces_private
    )


def chosen_locale(server: discord.Guild, locale: discord.Locale | None) -> str | None:
    """Only a Community server can choose one. The others are said to speak American English."""
    is_chosen = locale is not discord.Locale.american_english or "COMMUNITY" in server.features
    return locale.value if locale and is_chosen else None


def _option_value(value: object) -> OptionValue:
    if isinstance(value, discord.User | discord.Member):
        return Member(value.id, value.display_name)
    if isinstance(value, discord.Attachment):
        return _upload(value)
    if isinstance(value, AppCommandChannel | AppCommandThread):
        return value.id
    assert isinstance(value, str | int)
    return value


def _upload(attachment: discord.Attachment) -> Upload:
    async def read() -> bytes:
        try:
            return await attachment.read()
        except SEND_ERRORS as error:
            raise OSError("the download failed") from error

    return Upload(attachment.filename, attachment.size, read)
