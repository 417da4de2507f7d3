"""The slash commands, built from the specs that the playground shares."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from inspect import Parameter, Signature
from itertools import starmap
from typing import Any

import discord
from discord import ChannelType, Interaction, app_commands

from bot.app import App
from bot.chat import Request
from bot.commands.catalogue import COMMANDS, GROUPS
from bot.discord_chat.failures import SEND_ERRORS
from bot.discord_chat.names import choice_name, english_choice_name, message_command_name
from bot.discord_chat.requests import command_of, message_command_of, place_of
from bot.discord_chat.responder import notice
from bot.languages import language_for
from solvers.puzzle import Option
from solvers.wording import ENGLISH, Text, shortened

log = logging.getLogger(__name__)

Respond = Callable[[Interaction, Request], Awaitable[None]]

_UNREADABLE = Text("I could not read that command. Reload Discord to refresh its list, and try again.")
_LONGEST_DESCRIPTION = 100
_TEXT_CHANNELS = [ChannelType.text, ChannelType.news]
_THREADS = [ChannelType.news_thread, ChannelType.private_thread, ChannelType.public_thread]
_OTHER_CHANNELS = [ChannelType.forum, ChannelType.media, ChannelType.voice]


class _AnyOf(app_commands.Transformer):
    """Takes a channel as Discord names it. discord.py's own types refuse one that is not in its cache."""

    def __init__(self, *kinds: ChannelType) -> None:
        self._kinds = kinds

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return list(self._kinds)

    async def transform(self, interaction: Interaction, value: Any) -> Any:
        return value


_TYPES = {
    "text": str,
    "integer": int,
    "boolean": bool,
    "member": discord.User,
    "channel": _AnyOf(*_TEXT_CHANNELS, *_OTHER_CHANNELS, *_THREADS),
    "text channel": _AnyOf(*_TEXT_CHANNELS),
    "file": discord.Attachment,
}


class Translations(app_commands.Translator):
    """The names of slash commands and options stay as they are, so that the manual's examples work everywhere."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        text, language = string.extras.get("text"), language_for(locale.value)
        return None if text is None or language is ENGLISH else shortened(language.word(text), _LONGEST_DESCRIPTION)


def _translated(text: str) -> app_commands.locale_str:
    return app_commands.locale_str(str(text), text=text)


def command_tree(client: discord.Client, app: App, respond: Respond) -> app_commands.CommandTree:
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    groups = {name: app_commands.Group(name=name, description=_translated(about)) for name, about in GROUPS.items()}
    for group in groups.values():
        tree.add_command(group)
    for name, spec in COMMANDS.items():
        if spec.on_message:
            tree.add_command(_message_command(name, respond))
        else:
            groups.get(name.rpartition(" ")[0], tree).add_command(_command(name, app, respond))

    @tree.error
    async def refuse(interaction: Interaction, error: app_commands.AppCommandError) -> None:
        if isinstance(error, app_commands.CommandInvokeError):
            log.error("A slash command failed.", exc_info=error)
        if not interaction.response.is_done():
            message = await notice(app, interaction, _UNREADABLE)
            with suppress(*SEND_ERRORS):
                await interaction.response.send_message(message.text, ephemeral=True)

    return tree


async def register(tree: app_commands.CommandTree, application: discord.AppInfo) -> dict[str, int]:
    """Replaces the commands that Discord offers, and gives their ids by name."""
    # Discord refuses them all if one names a kind of install that the application does not allow.
    by_members = bool(application.user_integration_config)
    by_servers = bool(application.guild_integration_config) or not by_members
    tree.allowed_contexts.private_channel = tree.allowed_installs.user = by_members
    tree.allowed_installs.guild = by_servers
    offered = [each for each in tree.get_commands() if by_servers or not each.default_permissions]
    payload = [await command.get_translated_payload(tree, Translations()) for command in offered]
    registered = await tree.client.http.bulk_upsert_global_commands(application.id, payload)
    return {command["name"]: int(command["id"]) for command in registered}


def _command(name: str, app: App, respond: Respond) -> app_commands.Command[Any, ..., None]:
    spec = COMMANDS[name]
    # By parameter. An option may be named by one of Python's keywords, such as "with", and a parameter may not.
    options = {f"{option.name}_": option for option in spec.options}

    async def run(interaction: Interaction, **given: object) -> None:
        await respond(interaction, command_of(interaction, name, {options[key].name: given[key] for key in given}))

    # discord.py learns a command's options from the signature of its callback.
    parameters = [Parameter("interaction", Parameter.POSITIONAL_ONLY), *starmap(_parameter, options.items())]
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    for key, option in options.items():
        app_commands.rename(**{key: option.name})(run)
        app_commands.describe(**{key: _translated(option.description)})(run)
        if option.choices:
            app_commands.choices(**{key: [_choice(option.name, value) for value in option.choices]})(run)
        if option.suggests:
            app_commands.autocomplete(**{key: _completer(app, name, option.name)})(run)
    if spec.for_managers:
        app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(run)
        app_commands.allowed_installs(guilds=True, users=False)(run)
        app_commands.default_permissions(manage_guild=True)(run)
    return app_commands.Command(name=name.split()[-1], description=_translated(spec.description), callback=run)


def _message_command(name: str, respond: Respond) -> app_commands.ContextMenu:
    async def run(interaction: Interaction, target: discord.Message) -> None:
        await respond(interaction, message_command_of(interaction, name, target))

    return app_commands.ContextMenu(name=_translated(message_command_name(name)), callback=run)


def _parameter(key: str, option: Option) -> Parameter:
    default = Parameter.empty if option.required else None
    return Parameter(key, Parameter.KEYWORD_ONLY, annotation=_TYPES[option.type], default=default)


def _choice(option: str, value: str) -> app_commands.Choice[str]:
    name = app_commands.locale_str(english_choice_name(option, value), text=choice_name(option, value))
    return app_commands.Choice(name=name, value=value)


def _completer(app: App, command: str, option: str) -> Callable[..., Any]:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        # A namespace claims to have every attribute, `keys` too, so dict() cannot take it directly.
        given = dict(iter(interaction.namespace))
        found = await app.suggest(command, option, typed, given, place_of(interaction).server)
        return [app_commands.Choice(name=text, value=text) for text in found]

    return complete
