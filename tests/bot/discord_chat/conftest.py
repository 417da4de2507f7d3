import logging
import math
from functools import partial
from random import Random

import pytest
import pytest_asyncio

from tests.bot.discord_chat.simulation import Simulation
from tests.standin.members import Member
from tests.standin.model import until
from tests.standin.process import Bot
from tests.standin.server import Standin

_LIMITS = [
    "responder._DEFER_AFTER",
    "responder._UPLOADED_BY",
    "delivery.tokens._REQUEST_SECONDS",
    "delivery.outbox._LONGEST_WAIT_FOR_A_POST",
    "delivery.lanes._BUSY_CPU_SHARE",
    "delivery.lanes._BUSY_LATENESS",
    "delivery.lanes._BUSY_UPLOAD_SECONDS",
]


@pytest.fixture
async def sim(tmp_path, caplog, monkeypatch):
    """The same deals and puzzles every time. Any error in the log fails the test, as does a warning of the bot's."""
    rng = Random(1)
    monkeypatch.setattr("bot.commands.uno.session.SystemRandom", lambda: rng)
    monkeypatch.setattr("bot.commands.puzzles.jobs.Random", partial(Random, 1))
    # SimCord cannot settle while one task sleeps and another waits for it.
    monkeypatch.setattr("bot.discord_chat.delivery.channels._REQUESTS_A_SECOND", math.inf)
    # Nothing is deferred, put off or given up because the machine is slow or busy.
    for limit in _LIMITS:
        monkeypatch.setattr(f"bot.discord_chat.{limit}", 10**6)
    async with Simulation(tmp_path / "games.db").running() as sim:
        yield sim
    records = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    for record in records:
        assert record.levelno < (logging.WARNING if record.name.startswith("bot") else logging.ERROR), record.message


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    """One real process serves a whole file's tests, each in its own channel."""
    async with Standin() as discord, Bot(discord, tmp_path_factory.mktemp("bot")) as bot:
        discord.new_server()
        discord.new_server()  # for a test that spoils one
        discord.gateway.without_bot.add(discord.new_server())
        discord.installs["1"] = {}
        await bot.start()
        await until(lambda: "is ready" in bot.log and discord.commands)  # and so past catching up
        yield bot
        assert await bot.stop() == 0
        bot.check_conduct()


@pytest.fixture
def discord(bot):
    since = len(bot.log)
    yield bot.discord
    bot.discord.faults.lift()
    bot.check_conduct(since)


@pytest.fixture
def channel(discord):
    return discord.new_channel()


@pytest.fixture
def ani(discord, channel):
    return Member(discord, channel)


@pytest.fixture
def budi(discord, channel):
    return Member(discord, channel)
