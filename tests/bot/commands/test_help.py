import re
from pathlib import Path

import pytest

from bot.commands.catalogue import COMMANDS, GROUPS
from bot.commands.core.context import Context
from bot.commands.uno.session import Session
from bot.languages import language_names
from bot.playground.slash import parse
from solvers.catalogue import GAMES, KINDS
from tests.bot.room import ADMIN, ANA, HERE, buttons, menu


def examples(message):
    return re.findall(r"`(/[^`]+)`", re.sub(r"```.*?```", "", message.text, flags=re.DOTALL))


async def run_as_shown(room, example):
    """Straight to the command, so that a refusal is raised."""

    async def no_defer(pending):
        pass

    name, options = parse(example, [])
    return await COMMANDS[name].run(Context(room.services, ADMIN, HERE, no_defer, options))


async def pages_from(room, page):
    pages = [page]
    while len(turns := pages[-1].rows[0]) > 1 and not turns[-1].disabled:  # Next, in any language
        pages.append(await room.click(ANA, pages[-1], turns[-1].id))
    return pages


async def every_page(room):
    pages = [overview := await room.say(ANA, "help")]
    for option in menu(overview).options:
        pages += await pages_from(room, await room.choose(ANA, overview, option.value))
    return pages


async def test_every_page_has_a_picture_and_a_play_button_and_its_examples_work(room):
    for page in await every_page(room):
        assert (await page.picture()).alt and "Play" in buttons(page)
        for example in examples(page):
            if example[1:] not in {*COMMANDS, *GROUPS} and not example.startswith("/answer"):  # more than a name
                await room.wait(7)
                await run_as_shown(room, example)


@pytest.mark.parametrize("language", language_names())
async def test_no_page_has_more_text_than_a_phone_shows_with_its_picture_and_buttons(room, language):
    await room.say(ANA, "language", choice=language)
    assert [page.text for page in await every_page(room) if len(page.text) > 520] == []


@pytest.mark.parametrize("kind", KINDS)
async def test_a_puzzles_pages_start_it_and_its_sample_takes_the_sample_moves(room, kind):
    first, *_, last = await pages_from(room, await room.say(ANA, "help", game=kind))
    assert "Hint" in buttons(await room.press(ANA, first, "Play"))
    await room.say(ADMIN, "puzzle import", kind=kind, private=True, text=last.text.split("```")[1])
    assert (await run_as_shown(room, examples(last)[-1])).answer.picture


@pytest.mark.parametrize(("game", "deck"), [("uno", "classic"), ("flip", "flip"), ("no-mercy", "no-mercy")])
async def test_a_decks_pages_deal_that_deck(room, game, deck):
    hand = await room.press(ANA, await room.say(ANA, "help", game=game), "Play")
    assert Session(room.services, await room.services.games.load(hand.key.game)).table.rules.deck_name == deck


async def test_the_buttons_of_earlier_help_messages_still_turn_to_their_pages(room):
    overview = await room.say(ANA, "help")
    for name in (*GAMES, "pad", "races", "daily", "settings"):
        assert (await room.click(ANA, overview, f"1:help:0:{name}")).picture and room.response.in_place
    assert "no longer works" in (await room.click(ANA, overview, "1:help:0:uno:99")).text


async def test_without_pictures_the_menu_and_the_help_have_none(room):
    assert "**text**" in (await room.say(ANA, "pictures", enabled=False)).text
    await room.restart()
    assert not any(page.picture for page in [await room.say(ANA, "play"), *await every_page(room)])
    assert "C A T S" in (await room.say(ANA, "help", game="wordsearch")).text
    assert "**pictures**" in (await room.say(ANA, "pictures", enabled=True)).text
    assert (await room.say(ANA, "play")).picture


def test_the_manual_names_every_command_and_option():
    page = (Path(__file__).parents[3] / "docs" / "commands.md").read_text(encoding="utf-8")
    for name, spec in COMMANDS.items():
        rows = [row for row in page.splitlines() if re.match(rf"\|[^|]*`/?{name}`", row)]
        where = page if name in ("settings", "puzzle race", "puzzle print") else "".join(rows)
        assert rows and (spec.on_message or all(f"`{option.name}`" in where for option in spec.options)), name
