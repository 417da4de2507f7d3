"""A thumb on a phone: stray taps, quick taps, and others posting meanwhile."""

import asyncio

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.chat import Button, Key, Menu, MenuOption, Message, Placing, Response
from tests.bot.playground.browser import PHONE, button, send, settled, visiting
from tests.bot.playground.harness import FOX, HERE, OWL, Client, painter, running

pytestmark = pytest.mark.asyncio(loop_scope="module")

DIGITS = tuple(Button(f"1:pad:1:{digit}", digit) for digit in "12345")
LAST_ROW = Button("1:pad:1:clear", "Clear"), Button("1:pad.undo:1:0", "Undo")
HINT_ROW = Button("1:board.take:1", "Play it"), Button("1:pad.open:1", "Back")


def pad(*rows, text="Pad"):
    return Message(HERE, text, painter("A board"), rows, viewer=FOX, key=Key(1, "pad"))


@pytest_asyncio.fixture(loop_scope="module")
async def page(tab, script):
    async with running(script) as address, visiting(tab, address, PHONE) as page:
        yield page


async def show(page, script, message):
    script.responses.append(Response(message))
    await send(page, "/help")
    script.requests.clear()
    script.responses += [Response(pad(DIGITS, LAST_ROW), in_place=True)] * 9


async def middle_of(page, label):
    box = await button(page, label).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tapped(script):
    return [request.control.split(":", 1)[1] for request in script.requests]


async def test_a_second_tap_does_nothing_to_the_key_that_took_the_buttons_place(page, script):
    await show(page, script, pad(HINT_ROW))
    spot = await middle_of(page, "Play it")
    await page.mouse.click(*spot)
    await expect(button(page, "Clear")).to_be_visible()
    await page.mouse.click(*spot)
    await settled(page)
    assert tapped(script) == ["board.take:1"]
    await page.mouse.click(*spot)  # after a look, it is meant
    await settled(page)
    assert tapped(script) == ["board.take:1", "pad:1:clear"]


async def test_quick_taps_all_count_in_order_behind_a_slow_one(page, script):
    await show(page, script, pad(DIGITS, LAST_ROW))
    may_answer = asyncio.Event()

    async def slow(defer):
        await may_answer.wait()
        return script.responses[0]

    script.responses.insert(0, slow)
    for label in ("1", "1", "2", "Undo", "Undo"):
        await page.mouse.click(*await middle_of(page, label))
    assert len(script.requests) <= 1
    may_answer.set()
    await settled(page)
    assert tapped(script) == ["pad:1:1", "pad:1:1", "pad:1:2", "pad.undo:1:0", "pad.undo:1:0"]


async def test_the_pad_stays_under_the_thumb_while_others_post(page, script):
    await show(page, script, pad(DIGITS, LAST_ROW))
    spot, tall = await middle_of(page, "Undo"), Message(HERE, "Owl's\n" * 40, key=Key(2))
    changes = [
        (Response(Message(HERE, "Short")), 2),
        (Response(tall, (pad(DIGITS, LAST_ROW, text="Longer\n" * 3),)), 3),
        (Response(Message(HERE, "Gone", viewer=OWL), (Message(HERE, "", key=Key(2), placing=Placing.REMOVE),)), 2),
        (Response(tall), 3),
    ]
    async with Client(page.url.partition("/?")[0]) as owl:
        for response, shown in changes:
            script.responses.insert(0, response)
            await owl.type("/help", player=OWL)
            await expect(page.locator("article")).to_have_count(shown)
            assert await middle_of(page, "Undo") == pytest.approx(spot, abs=1)
    await button(page, "Go to the new messages").click()
    await expect(page.locator("article").last).to_be_in_viewport()
    await expect(button(page, "Go to the new messages")).to_be_hidden()


async def test_a_pads_menu_opens_over_its_keys_and_a_second_tap_chooses_nothing(page, script):
    menu = Menu("1:pad.menu:1:2", "Tiles", tuple(MenuOption(f"k{n}", f"K{n}") for n in range(25)))
    await show(page, script, pad(DIGITS, tuple(Button(f"1:pad:1:{n}", n) for n in "6789"), menu, LAST_ROW))
    picture, box = await page.locator(".picture img").bounding_box(), await page.locator("summary").bounding_box()
    await page.mouse.dblclick(box["x"] + 30, box["y"] + 15)
    await expect(button(page, "K0")).to_be_in_viewport(ratio=0.99)
    await settled(page)
    assert await page.locator(".picture img").bounding_box() == picture and tapped(script) == []
    await button(page, "K24").click()
    await settled(page)
    assert [request.values for request in script.requests] == [("k24",)]
