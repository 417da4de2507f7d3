"""`tekateki run`, `play`, `backup` and `health`."""

import time
from pathlib import Path

import click

from bot.cli.signals import exit_on_signal
from bot.cli.terminal import Exit, complain, note, reason_of, show
from bot.config import Settings, SetupError, load_settings

# The bot touches its health file every 10 s.
_HEALTHY_SECONDS = 45


def run_or_play() -> Exit:
    exit_on_signal()
    settings = load_settings()
    if settings.has_token:
        show(f"DISCORD_TOKEN is set in {settings.sources['DISCORD_TOKEN']}, so connecting to Discord (tekateki run).")
        return _run(settings)
    show("DISCORD_TOKEN is not set, so starting the local playground (tekateki play).")
    if advice := settings.misnamed_file():
        note(advice)
    return _play(settings, None)


@click.command()
def run() -> Exit:
    """Connect to Discord.

    Exits 0 on SIGTERM or Ctrl-C, 2 on a configuration error, and 1 if Discord cannot be reached.
    """
    exit_on_signal()
    return _run(load_settings())


def _run(settings: Settings) -> Exit:
    token, shards, level = settings.token(), settings.shards(), settings.log_level()
    database, health_file = settings.database_path(), settings.health_path()

    from bot import discord_chat
    from bot.cli.lifecycle import serve_until_stopped
    from bot.cli.logs import start_logging

    start_logging(level, token)
    shard_ids = None if shards.ids is None else list(shards.ids)
    try:
        serve_until_stopped(
            database,
            lambda app, stop: discord_chat.serve(
                app, token, stop, shard_count=shards.count, shard_ids=shard_ids, health_file=health_file
            ),
        )
    except discord_chat.LoginRefused as error:
        raise SetupError(str(error)) from None
    except discord_chat.Unreachable as error:
        complain(str(error))
        return Exit.FAILED
    return Exit.OK


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Listen on this port; 0 for any free one.")
def play(port: int | None) -> Exit:
    """Play in a browser on this machine, without Discord."""
    exit_on_signal()
    return _play(load_settings(), port)


def _play(settings: Settings, port: int | None) -> Exit:
    level, database = settings.log_level(), settings.playground_path()

    from bot import playground
    from bot.cli.lifecycle import serve_until_stopped
    from bot.cli.logs import start_logging

    start_logging(level)
    try:
        serve_until_stopped(database, lambda app, stop: playground.serve(app, port, stop))
    except OSError as error:
        where = f"port {port}" if port else "127.0.0.1"
        raise SetupError(f"Cannot listen on {where}: {reason_of(error)}. Choose another port with --port.") from None
    return Exit.OK


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def backup(file: Path) -> None:
    """Copy the database to FILE, even while the bot runs."""
    from bot.storage import StorageError, back_up

    database = load_settings().database_path()
    try:
        back_up(database, file)
    except StorageError as error:
        raise SetupError(str(error)) from None
    show(f"Copied {database} to {file}.")


@click.command()
def health() -> Exit:
    """Exit 0 if the bot is connected to Discord, otherwise 1."""
    try:
        is_connected = time.time() - load_settings().health_path().stat().st_mtime < _HEALTHY_SECONDS
    except OSError:
        is_connected = False
    show("Connected to Discord." if is_connected else "Not connected to Discord.")
    return Exit.OK if is_connected else Exit.FAILED


COMMANDS = (run, play, backup, health)
