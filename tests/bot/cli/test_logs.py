import logging

import pytest

from bot.cli.logs import start_logging
from tests.bot.cli.running import TOKEN


@pytest.fixture
def log(monkeypatch, capsys):
    """Returns what the action logs."""

    def logged(action):
        start_logging("DEBUG", TOKEN)
        action(logging.getLogger("discord.gateway"))
        return capsys.readouterr().err

    level = logging.root.level
    monkeypatch.setattr(logging.root, "handlers", [])
    yield logged
    logging.captureWarnings(False)
    logging.root.setLevel(level)


def test_token_is_hidden_in_arguments_and_tracebacks(log):
    text = log(lambda logger: logger.debug("Sent %s", {"auth": TOKEN}, exc_info=ValueError(f"Bot {TOKEN}")))
    assert text.count("[hidden]") == 2
    assert TOKEN.split(".")[2] not in text


@pytest.mark.parametrize(
    "line", ["{'id': '1', 'token': 'aW50.ZXJh'}", "POST /interactions/1/aW50.ZXJh/callback", "/webhooks/1/aW50.ZXJh"]
)
def test_interaction_tokens_are_hidden(log, line):
    assert log(lambda logger: logger.debug(line)).endswith(line.replace("aW50.ZXJh", "[hidden]") + "\n")
