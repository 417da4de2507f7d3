"""What `run` and `play` share: logging, signals, and the open database."""

import asyncio
import logging
import re
import signal
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from bot.app import App
from bot.cli.signals import STOP_SIGNALS, ignore_signals
from bot.config import SetupError
from bot.storage import StorageError

Serve = Callable[[App, asyncio.Event], Awaitable[None]]

# An interaction's token lets its holder answer as the bot, and discord.py prints those at DEBUG.
_OTHER_TOKENS = re.compile(r"""(["']token["']: ?["']|/(?:interactions|webhooks)/[0-9]+/)[\w.-]+""")


class _SecretFormatter(logging.Formatter):
    """Works on the finished line, so that arguments and tracebacks are covered too."""

    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secret = token.rpartition(".")[2] if token else None
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        if self._token and self._secret:
            line = line.replace(self._token, "[hidden]").replace(self._secret, "[hidden]")
        return _OTHER_TOKENS.sub(r"\1[hidden]", line)


def start_logging(level: str, token: str | None = None) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_SecretFormatter(token))
    handler.addFilter(lambda record: "voice will NOT be supported" not in str(record.msg))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for chatty in ("aiosqlite", "PIL", "filelock"):
        logging.getLogger(chatty).setLevel(max(logging.INFO, logging.root.level))


def serve_until_stopped(database: Path, serve: Serve) -> None:
    try:
        asyncio.run(_serve(database, serve))
    except StorageError as error:
        raise SetupError(str(error)) from None
    finally:
        ignore_signals()


async def _serve(database: Path, serve: Serve) -> None:
    stop = _stop_on_signal()
    app = await App.open(database)
    try:
        if not stop.is_set():
            await serve(app, stop)
    finally:
        await app.close()


def _stop_on_signal() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop
