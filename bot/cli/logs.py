"""Logging that never shows a token."""

import logging
import re
import sys

# An interaction's token lets its holder answer as the bot, and discord.py prints those at DEBUG.
_OTHER_TOKENS = re.compile(r"""(["']token["']: ?["']|/(?:interactions|webhooks)/[0-9]+/)[\w.-]+""")


class _SecretFormatter(logging.Formatter):
    """Works on the finished line, so that arguments and tracebacks are covered too."""

    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = (token, token.rpartition(".")[2]) if token else ()

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "[hidden]")
        return _OTHER_TOKENS.sub(r"\1[hidden]", line)


def start_logging(level: str, token: str | None = None) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_SecretFormatter(token))
    handler.addFilter(lambda record: "voice will NOT be supported" not in str(record.msg))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for chatty in ("aiosqlite", "PIL", "filelock"):
        logging.getLogger(chatty).setLevel(max(logging.INFO, logging.root.level))
