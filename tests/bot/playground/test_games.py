"""Real games, played on the page in Chromium."""

import asyncio
import re
from random import Random

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.commands.uno import session
from solvers.catalogue import KINDS, puzzle_of
from tests.bot.commands.conftest import no_errors_logged, seeded  # noqa: F401
from tests.bot.playground.browser import PHONE, button, play_as, press, send, visiting
from tests.bot.playground.harness import Playground
from tests.bot.playground.thumb import Thumb

pytestmark = pytest.mark.asyncio(loop_scope="module")

# One solution: 1 2 above 3 5.
KAKURO = "# 4\\ 7\\\n\\3 . .\n\\8 . ."
UNO_MOVE = re.compile(r"Red|Yellow|Green|Blue|Wild|Draw|Pass|Keep")


@pytest_asyncio.fixture(loop_scope="module")
async def playground(tmp_path):
    async with Playground(tmp_path) as playground:
        yield playground


@pytest_asyncio.fixture(loop_scope="module")
async def page(tab, playground):
    async with visiting(tab, playground.address) as page:
        yield page


@pytest_asyncio.fixture(loop_scope="module")
async def thumb(tab, playground):
    async with visiting(tab, playground.address, PHONE) as page:
        yield Thumb(page, playground)


def public(page):
    return page.locator("article:not(.private, .pinned)").first


def private(page):
    return page.locator("article.private").last


async def answer_by_form(page, move):
    await button(page, "Answer").click()
    await expect(page.get_by_role("dialog").get_by_role("textbox")).to_be_focused()
    await page.keyboard.type(move + "\n")


async def test_uno_is_started_from_the_panel_and_finished_by_taps_alone(thumb, monkeypatch):
    rng = Random(13)  # a short round
    monkeypatch.setattr(session, "SystemRandom", lambda: rng)
    await press(button(thumb.page, "UNO vs computers"))
    move = thumb.pad.locator(".button:enabled").filter(has_text=UNO_MOVE)
    await thumb.sees_all_of(".text", ".picture img", ".row")
    while "wins the round" not in await thumb.pad.inner_text():
        thumb.playground.time += 5  # a tap straight after a draw is taken for a double one
        await (press(move.first) if await move.count() else asyncio.sleep(0.1))
    await thumb.sees_all_of(".text", ".row")
    await press(button(thumb.pad, "Rematch"))
    await expect(move.first).to_be_in_viewport()


async def test_a_daily_is_started_from_the_panel_and_finished_by_taps_alone(thumb):
    page = thumb.page
    await press(button(page, "Daily"))
    await thumb.pad.locator("summary").click()
    await press(button(thumb.pad, "Antimagic square"))
    await thumb.sees_all_of(".text", ".picture img", ".row")
    await press(button(thumb.pad, "Start"))
    thumb.playground.time += 75
    await thumb.finish()
    await expect(thumb.pad).to_contain_text("1st of 1")
    await thumb.sees_all_of(".text", ".row")
    await press(button(thumb.pad, "Share"))
    await press(button(thumb.pad, "Post it here"))
    await expect(page.locator("article:not(.private)").last).to_contain_text("1:15 · no hints · 1st of 1")


async def test_two_players_share_a_table_but_not_their_hands_or_rights(page):
    await send(page, "/uno new")
    await play_as(page, "Owl")
    await press(button(page, "Join"))
    await expect(public(page).get_by_role("listitem")).to_have_text(["Fox (host)", "Owl"])
    await send(page, "/settings add_channel:lounge")
    await expect(private(page)).to_contain_text("Manage Server")
    await play_as(page, "Fox")
    await press(button(page, "Start"))
    fox_hand = await private(page).locator(".picture img").get_attribute("src")
    await play_as(page, "Owl")
    await press(button(public(page), "My hand"))
    await expect(page.locator(".private .picture img")).to_have_count(1)
    assert fox_hand not in await page.content()
    await play_as(page, "Fox")
    await send(page, "/settings add_channel:lounge")
    await expect(private(page).locator(".mention")).to_have_text("#lounge")


async def test_an_uploaded_kakuro_is_solved_by_form_and_by_command(page):
    async with page.expect_file_chooser() as chooser:
        await button(page, "Attach a puzzle or its picture").click()
    await (await chooser.value).set_files({"name": "<b>.txt", "mimeType": "", "buffer": KAKURO.encode("utf-16")})
    await expect(page.get_by_role("combobox", name="Command")).to_be_focused()
    await send(page, "/puzzle import kakuro")
    await expect(public(page)).to_contain_text("Fox used /puzzle import kakuro <b>.txt")
    await answer_by_form(page, "B2 across 12")
    await expect(public(page)).to_contain_text("2 of 4")
    await send(page, "/answer B3 3, C3 5")
    await expect(public(page)).to_contain_text("Solved")


async def test_a_pasted_puzzle_is_solved(page):
    await send(page, "/solve kakuro")
    await page.get_by_label("Paste the puzzle").fill(KAKURO)
    await press(button(page, "Submit"))
    await expect(private(page).locator("pre")).to_have_text(re.compile(r"\\3\s+1\s+2\s+\\8\s+3\s+5"))


async def test_a_word_search_is_solved_by_two_players(page):
    await send(page, "/puzzle import wordsearch C A T S / O X E U / W I N N /  / CAT / SUN")
    await send(page, "/answer A1 C1")
    await play_as(page, "Frog")
    await send(page, "/answer D1 D3")
    await expect(public(page).get_by_role("listitem")).to_have_text(["Fox: 1 word", "Frog: 1 word"])


async def test_an_open_page_plays_on_after_a_restart(page, playground):
    await send(page, "/puzzle import kakuro " + KAKURO.replace("\n", " / "))
    await send(page, "/answer B2 across 12")
    async with playground.stopped():
        await expect(page.get_by_role("status")).to_contain_text("Not connected")
    await expect(page.get_by_role("status")).to_be_empty()
    await expect(public(page)).to_contain_text("2 of 4")
    await answer_by_form(page, "B3 across 35")
    await expect(public(page)).to_contain_text("Solved")


async def test_the_page_follows_the_browser_and_then_its_switch_even_after_a_restart(tab, playground):
    async with visiting(tab, playground.address, PHONE, locale="pt-BR") as page:
        await expect(page.locator("html")).to_have_attribute("lang", "pt")
        await send(page, "/puzzle mahjong layout:mini")
        await expect(button(page, "Dica")).to_be_visible()
        await page.locator("#language").select_option("indonesian")
        await expect(page.locator("html")).to_have_attribute("lang", "id")
        await expect(button(page, "Petunjuk")).to_be_visible()
        async with playground.stopped():
            await expect(page.get_by_role("status")).not_to_be_empty()
        await expect(page.get_by_role("status")).to_be_empty()
        await expect(button(page, "Petunjuk")).to_be_visible()


@pytest.mark.parametrize("kind", KINDS)
async def test_a_puzzle_is_started_from_the_panel_and_finished_by_taps_alone(thumb, kind):
    await press(button(thumb.page, re.compile(f"^{puzzle_of(kind).title.split()[0]}")))
    await thumb.sees_all_of(".text", ".picture img", ".row")
    await press(button(thumb.pad, "Hint"))
    await press(button(thumb.pad, "Tell me more"))
    await expect(thumb.pad).to_contain_text("step 2")
    await thumb.sees_all_of(".text", ".picture img", ".row")
    await press(button(thumb.pad, "Back"))
    await expect(button(thumb.pad, "Undo")).to_be_in_viewport(ratio=0.99)
    await thumb.finish()
    await thumb.sees_all_of(".text", ".picture img", ".row")


async def test_a_phone_never_shows_a_board_too_small_to_read(thumb):
    async def width_in(article):
        box = await article.locator(".picture img").bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= PHONE["width"]
        return box["width"]

    await send(thumb.page, "/puzzle wordsearch size:25")
    assert await width_in(public(thumb.page)) >= 350
    await thumb.page.set_viewport_size(PHONE | {"height": 500})
    await press(button(public(thumb.page), "Play"))
    assert 285 <= await width_in(thumb.pad) < 300
    await press(button(thumb.pad, "More"))
    assert await width_in(thumb.pad) >= 350


async def test_a_thread_is_found_on_a_phone_by_its_link_or_in_the_menu(thumb):
    page = thumb.page
    for name in ("Fox", "Owl"):
        await play_as(page, name)
        await send(page, "/uno new thread:true")
    await page.locator("article .mention").last.click()
    await expect(page.locator("article")).to_contain_text(["Owl (host)"])
    await page.get_by_role("combobox", name="Channel").select_option(index=1)
    await expect(page.locator("article")).to_contain_text(["Fox (host)"])


async def test_a_race_of_three_is_started_from_the_panel_and_finished_by_taps_alone(thumb):
    page = thumb.page
    await press(button(page, "Race"))
    await press(button(thumb.pad, "Antimagic square"))
    for name in ("Owl", "Panda"):
        await play_as(page, name)
        await press(button(page, "Join"))
    await play_as(page, "Fox")
    await press(button(page, "Start"))
    for name in ("Panda", "Fox", "Owl"):
        await play_as(page, name)
        await press(button(page, "Play"))
        if name == "Panda":  # the first to finish, but the only one with a hint
            await press(button(thumb.pad, "Hint"))
            await press(button(thumb.pad, "Back"))
        thumb.playground.time += 10
        await thumb.sees_all_of(".keys", ".picture img")
        await thumb.finish()
        await thumb.sees_all_of(".text", ".picture img")
    thumb.playground.time += 5
    podium = page.locator("article:not(.private)").last
    await expect(podium).to_contain_text(re.compile("🥇 Fox.*🥈 Owl.*🥉 Panda", re.DOTALL))
    await expect(button(podium, "Rematch")).to_be_visible()
