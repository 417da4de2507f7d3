"""The slash commands. Their descriptions and choices come from the catalogue that the playground shares."""

import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord
from discord import Attachment, TextChannel, User, app_commands

from bot.commands.catalogue import COMMANDS, GROUPS
from bot.discord_chat.failures import SEND_ERRORS
from bot.discord_chat.requests import command_of

if TYPE_CHECKING:
    from bot.discord_chat.client import Tekateki

log = logging.getLogger(__name__)

Interaction = discord.Interaction["Tekateki"]
GameChannel = TextChannel | discord.ForumChannel | discord.VoiceChannel | discord.Thread
_Callback = Callable[..., Coroutine[Any, Any, None]]

_GROUPS = {name: app_commands.Group(name=name, description=description) for name, description in GROUPS.items()}
_TOP_LEVEL: list[app_commands.Group | app_commands.Command[Any, ..., None]] = [*_GROUPS.values()]


def command_tree(client: "Tekateki") -> app_commands.CommandTree["Tekateki"]:
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    for entry in _TOP_LEVEL:
        tree.add_command(entry)
    tree.error(_on_error)
    return tree


async def _on_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        log.error("A slash command failed.", exc_info=error)
    if not interaction.response.is_done():
        with suppress(*SEND_ERRORS):
            text = "I could not read that command. Reload Discord to refresh its list, and try again."
            await interaction.response.send_message(text, ephemeral=True)


def slash(name: str) -> Callable[[_Callback], _Callback]:
    def register(callback: _Callback) -> _Callback:
        options = COMMANDS[name].options
        choices = {o.name: [app_commands.Choice(name=c, value=c) for c in o.choices] for o in options if o.choices}
        app_commands.describe(**{option.name: option.description for option in options})(callback)
        app_commands.choices(**choices)(callback)
        app_commands.autocomplete(**{o.name: _completer(name, o.name) for o in options if o.suggests})(callback)
        group, _, own_name = name.rpartition(" ")
        command: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=own_name, description=COMMANDS[name].description, callback=callback
        )
        if group:
            _GROUPS[group].add_command(command)
        else:
            _TOP_LEVEL.append(command)
        return callback

    return register


def _completer(command: str, option: str) -> Callable[..., Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        # A namespace claims to have every attribute, `keys` too, so dict() cannot take it directly.
        found = await interaction.client.app.suggest(command, option, typed, dict(iter(interaction.namespace)))
        return [app_commands.Choice(name=text, value=text) for text in found]

    return complete


async def _run(interaction: Interaction, **options: object) -> None:
    await interaction.client.respond(interaction, command_of(interaction, options))


@slash("uno new")
async def uno_new(interaction: Interaction, computers: int | None, strategy: str | None, target: int | None) -> None:
    await _run(interaction, computers=computers, strategy=strategy, target=target)


@slash("uno hand")
async def uno_hand(interaction: Interaction) -> None:
    await _run(interaction)


@slash("uno table")
async def uno_table(interaction: Interaction) -> None:
    await _run(interaction)


@slash("uno hint")
async def uno_hint(interaction: Interaction) -> None:
    await _run(interaction)


@slash("uno leave")
async def uno_leave(interaction: Interaction) -> None:
    await _run(interaction)


@slash("uno kick")
async def uno_kick(interaction: Interaction, member: User | None) -> None:
    await _run(interaction, member=member)


@slash("uno host")
async def uno_host(interaction: Interaction, member: User) -> None:
    await _run(interaction, member=member)


@slash("uno end")
async def uno_end(interaction: Interaction) -> None:
    await _run(interaction)


@slash("puzzle wordsearch")
async def puzzle_wordsearch(
    interaction: Interaction,
    difficulty: str | None,
    size: int | None,
    theme: str | None,
    language: str | None,
    words: str | None,
    private: bool | None,
) -> None:
    await _run(
        interaction, difficulty=difficulty, size=size, theme=theme, language=language, words=words, private=private
    )


@slash("puzzle kakuro")
async def puzzle_kakuro(
    interaction: Interaction, difficulty: str | None, size: int | None, private: bool | None
) -> None:
    await _run(interaction, difficulty=difficulty, size=size, private=private)


@slash("puzzle antimagic")
async def puzzle_antimagic(
    interaction: Interaction, difficulty: str | None, size: int | None, private: bool | None
) -> None:
    await _run(interaction, difficulty=difficulty, size=size, private=private)


@slash("puzzle mahjong")
async def puzzle_mahjong(interaction: Interaction, layout: str | None, private: bool | None) -> None:
    await _run(interaction, layout=layout, private=private)


@slash("puzzle import")
async def puzzle_import(
    interaction: Interaction, kind: str, file: Attachment | None, text: str | None, private: bool | None
) -> None:
    await _run(interaction, kind=kind, file=file, text=text, private=private)


@slash("puzzle show")
async def puzzle_show(interaction: Interaction) -> None:
    await _run(interaction)


@slash("answer")
async def answer(interaction: Interaction, move: str) -> None:
    await _run(interaction, move=move)


@slash("hint")
async def hint(interaction: Interaction, cell: str | None) -> None:
    await _run(interaction, cell=cell)


@slash("solve")
async def solve(interaction: Interaction, kind: str | None, file: Attachment | None, text: str | None) -> None:
    await _run(interaction, kind=kind, file=file, text=text)


@slash("daily")
async def daily(interaction: Interaction, kind: str | None) -> None:
    await _run(interaction, kind=kind)


@slash("stats")
async def stats(interaction: Interaction, member: User | None, period: str | None) -> None:
    await _run(interaction, member=member, period=period)


@slash("leaderboard")
async def leaderboard(interaction: Interaction, game: str | None, period: str | None) -> None:
    await _run(interaction, game=game, period=period)


@slash("settings")
@app_commands.allowed_contexts(guilds=True, dms=False)
@app_commands.default_permissions(manage_guild=True)
async def settings(
    interaction: Interaction,
    add_channel: GameChannel | None,
    remove_channel: GameChannel | None,
    all_channels: bool | None,
    house_rules: str | None,
    strategy: str | None,
    turn_seconds: int | None,
    turn_pings: bool | None,
    language: str | None,
    daily_channel: TextChannel | None,
    daily_time: str | None,
    time_zone: str | None,
) -> None:
    await _run(
        interaction,
        add_channel=add_channel,
        remove_channel=remove_channel,
        all_channels=all_channels,
        house_rules=house_rules,
        strategy=strategy,
        turn_seconds=turn_seconds,
        turn_pings=turn_pings,
        language=language,
        daily_channel=daily_channel,
        daily_time=daily_time,
        time_zone=time_zone,
    )


@slash("forgetme")
async def forgetme(interaction: Interaction) -> None:
    await _run(interaction)


@slash("help")
async def help_command(interaction: Interaction, game: str | None) -> None:
    await _run(interaction, game=game)
