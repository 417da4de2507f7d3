import re

import pytest

from bot.chat import Command
from bot.commands.catalogue import COMMANDS, GROUPS
from bot.commands.core.context import Context
from bot.playground.slash import parse
from solvers.catalogue import GAMES, KINDS
from tests.bot.room import ADMIN, ANA, HERE, buttons

PAGES = [*GAMES, "pad", "races", "daily", "settings"]


def examples(message):
    return re.findall(r"`(/[^`]+)`", re.sub(r"```.*?```", "", message.text, flags=re.DOTALL))


async def run_as_shown(room, example):
    """Straight to the command, so that a refusal is raised."""

    async def no_defer(pending):
        pass

    name, options = parse(example, [])
    return await COMMANDS[name].run(Context(room.services, ADMIN, HERE, no_defer, options))


@pytest.mark.parametrize("page", PAGES)
async def test_every_example_works_as_it_is_shown(room, page):
    overview = await room.say(ANA, "help")
    assert len(buttons(overview)) == len(PAGES)
    shown = await room.click(ANA, overview, f"1:help:0:{page}")
    assert len(shown.text) > 300 and not shown.text.endswith("…")
    for example in (*examples(overview), *examples(shown)):
        if example[1:] not in {*COMMANDS, *GROUPS}:  # more than a name
            await room.wait(1)
            answer = (await run_as_shown(room, example)).answer
            assert answer.picture or not example.startswith(("/solve", "/answer", "/daily", "/puzzle import"))


@pytest.mark.parametrize("kind", KINDS)
async def test_the_sample_puzzle_is_read_and_a_board_leads_to_its_rules(room, kind):
    page = await room.say(ANA, "help", game=kind)
    assert "Solved" in (await room.say(ANA, "solve", kind=kind, text=page.text.split("```")[1])).text
    *_, rules = examples(await room.say(ANA, f"puzzle {kind}"))
    assert (await room.ask(Command(ANA, HERE, *parse(rules, [])))).text == page.text
