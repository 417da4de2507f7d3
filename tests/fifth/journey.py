"""Run by test_fifth_puzzle.py, in a copy of the project that has the toy puzzle."""

import json

import pytest

from bot.app import App
from bot.cli import main
from bot.workers import InlineWorkers
from tests.bot.discord_chat.simulation import Simulation, alt, labels
from tests.bot.playground.harness import Client, running

IMPORTED = "1 2 3 / 2 3 1 / 3 . ."


class OnDiscord:
    def __init__(self, sim):
        self.sim = sim

    async def say(self, name, **options):
        self.shown = (await self.sim.ani.slash(self.sim.channel, name, **options)).response
        return self.shown.content

    async def press(self, label):
        await self.sim.ani.click(self.shown, label=label)
        return self.shown.content

    def labels(self):
        return labels(self.shown)

    def alt(self):
        return alt(self.shown)


class InThePlayground:
    def __init__(self, client):
        self.client = client

    async def say(self, name, **options):
        await self.client.type(" ".join([f"/{name}", *(f"{option}:{value}" for option, value in options.items())]))
        self.shown = [post for post in await self.client.posts() if post["cause"]][-1]
        return self.shown["text"]

    async def press(self, label):
        await self.client.post("/click", post=self.shown["id"], control=self._buttons()[label])
        self.shown = next(post for post in await self.client.posts() if post["id"] == self.shown["id"])
        return self.shown["text"]

    def _buttons(self):
        return {button["label"]: button["id"] for row in self.shown["rows"] for button in row.get("buttons", ())}

    def labels(self):
        return list(self._buttons())

    def alt(self):
        return self.shown["picture"]["alt"]


@pytest.fixture(params=["discord", "playground"])
async def chat(request, tmp_path):
    if request.param == "discord":
        async with Simulation(tmp_path / "bot.db").running() as sim:
            yield OnDiscord(sim)
        return
    app = await App.open(tmp_path / "bot.db", workers=InlineWorkers())
    async with running(app) as address, Client(address) as client:
        yield InThePlayground(client)
    await app.close()


async def finish_by_hints(chat, gaps):
    for _ in range(gaps):
        assert "Put " in await chat.say("hint")
        text = await chat.press("Play it")
    return text


async def test_it_is_a_whole_game(chat):
    assert await chat.say("play") and "Latin square" in chat.labels()
    assert "Every row and column" in await chat.say("help", game="latin")

    await chat.say("puzzle latin", gaps=2)
    assert chat.alt() == "Latin square 7 cells"
    assert "Solved" in await finish_by_hints(chat, 2)

    await chat.say("puzzle import", kind="latin", text=IMPORTED, private=True)
    assert "You put 1 in B3" in await chat.say("answer", move="B3 1")
    assert "Solution" in await chat.say("solve") and chat.alt() == "Latin square 9 cells"
    assert "3 1 2" in await chat.say("solve", kind="latin", text=IMPORTED)

    await chat.say("daily", kind="latin")
    assert "Daily puzzle" in await chat.press("Start")
    assert "Solved" in await finish_by_hints(chat, 4)
    assert "**Latin square:** 2 solved · 6 cells" in await chat.say("stats")
    assert "Latin square" in await chat.say("leaderboard", game="daily")


def test_it_is_on_the_command_line(capsys):
    assert main(["generate", "latin", "--gaps", "3", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["puzzle"].count(".") == 3
