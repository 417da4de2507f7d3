"""The page in Chromium, with scripted answers."""

import re
from datetime import UTC, datetime
from functools import partial

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.chat import Button, Document, Field, Form, Key, Member, Menu, MenuOption, Message, Response, code_block, plain
from bot.playground import server
from bot.playground.people import Player
from bot.playground.room import Room
from bot.reading.files import MAX_PICTURE_BYTES
from solvers.wording import Language
from tests.bot.playground.browser import PHONE, button, play_as, press, send, settled, visiting
from tests.bot.playground.harness import FOX, HERE, LOUNGE, OWL, painter, running

pytestmark = pytest.mark.asyncio(loop_scope="module")

HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "</p><script>alert(1)</script>",
    "**bold** *it* ~~no~~ `code` \\* _u_ ||s||",
    "@everyone <@11> <#101> <t:1:R>",
    "### big",
    "- item",
    "> quote",
    "```",
    "[link](javascript:alert(1))",
    "שלום",
    "ends with \\",
]


@pytest_asyncio.fixture(loop_scope="module")
async def page(tab, script):
    async with running(script) as address, visiting(tab, address) as page:
        yield page


async def post(page, script, text, **details):
    script.responses.append(Response(Message(HERE, text, **details)))
    await send(page, "/help")


async def test_markdown_and_live_timers(page, script):
    now = datetime(2030, 1, 1, tzinfo=UTC).timestamp()
    await page.evaluate("now => { Date.now = () => now * 1000 }", now)
    lines = ["### Title", "**bold *both*** *it* ~~gone~~ `a*b*` 2 * 3 * 4", "- one", "- two", "> said", "> twice"]
    lines += [code_block("1  **2**\n3  4"), f"-# <@{OWL}> in <#{LOUNGE}>, <t:{now + 90:.0f}:R>"]
    await post(page, script, "\n".join(lines))
    text = page.locator(".text")
    for selector, texts in {
        "h2": ["Title"],
        "strong": ["bold both"],
        "em": ["both", "it"],
        "s": ["gone"],
        "code": ["a*b*"],
        "ul li": ["one", "two"],
        "blockquote p": ["said", "twice"],
        "pre": ["1  **2**\n3  4"],
        ".small": ["@Owl in #lounge, in 90 seconds"],
    }.items():
        await expect(text.locator(selector)).to_have_text(texts)
    await page.evaluate("now => { Date.now = () => now * 1000 }", now + 390)
    await expect(text.locator("time")).to_have_text("5 minutes ago")


async def test_hostile_names_stay_text_and_fit_a_phone(tab, script, monkeypatch):
    name = HOSTILE[0]
    monkeypatch.setattr(server, "Room", partial(Room, players=[Player(Member(FOX, name), "🦊")]))
    lines = [plain(line) for line in HOSTILE] + [f"**{plain(line)}**" for line in HOSTILE]
    rows = ((Button("a", name),), Menu("m", name, (MenuOption("v", name, name),)))
    async with running(script) as address, visiting(tab, address, PHONE) as page:
        await post(page, script, "\n".join([*lines, name, f"<@{FOX}>", "W" * 300]), rows=rows, picture=painter(name))
        await expect(page.locator(".controls")).to_have_text(name * 4)
        shown = await page.locator(".text p").all_text_contents()
        visible = dict.fromkeys(map(ord, "\u200b\u2068\u2069"))
        assert [line.translate(visible) for line in shown[:-1]] == [*HOSTILE, *HOSTILE, name, "@" + name]
        tags = await page.locator(".text p *").evaluate_all("nodes => nodes.map(node => node.localName)")
        assert tags == ["strong"] * len(HOSTILE) + ["span", "bdi"]
        await expect(page.locator(".cause")).to_have_text(f"{name} used /help")
        await expect(page.get_by_role("radio", name=name)).to_be_checked()
        assert await page.locator("img[src=x], body script").count() == 0
        assert await page.locator("#scroller").evaluate("node => node.scrollWidth") <= PHONE["width"]


async def test_a_command_is_completed_and_corrected_by_keyboard(page, script):
    line, offers = page.get_by_role("combobox", name="Command"), page.locator("#offers").get_by_role("option")
    await page.keyboard.type("/")
    await page.keyboard.insert_text("kak")  # at once, since the offers for "/ka" look the same
    await expect(offers).to_have_text(["/puzzle kakuroStart a kakuro"])
    await page.keyboard.press("Tab")
    for first_offer, downs in (("difficulty:", 1), ("easy", 3)):
        await expect(offers.first.locator("b")).to_have_text(first_offer)
        for key in ["ArrowDown"] * downs + ["Enter"]:
            await page.keyboard.press(key)
    await page.keyboard.type("size:x\n")
    await expect(page.get_by_role("alert")).to_have_text("size cannot be “x”. Give a whole number.")
    await expect(line).to_have_value("/puzzle kakuro difficulty:hard size:x")
    await page.keyboard.press("Backspace")
    await page.keyboard.type("6\n")
    await expect(page.locator("#announcer")).to_have_text("Done.")
    assert [(each.name, each.options) for each in script.requests] == [
        ("puzzle kakuro", {"difficulty": "hard", "size": 6})
    ]
    await page.keyboard.press("ArrowUp")
    await expect(line).to_have_value("/puzzle kakuro difficulty:hard size:6")


async def test_an_edit_keeps_the_focus_and_a_half_made_choice(page, script):
    menu = Menu("rules", "Rules", tuple(MenuOption(v, v, selected=v == "a") for v in "abc"), least=0, most=2)
    await post(page, script, "One", key=Key(1), rows=((Button("go:1", "Go"),), menu))
    await page.get_by_text("Rules: a").click()
    await page.get_by_label("b", exact=True).check()
    await page.get_by_label("c", exact=True).check()
    await expect(button(page, "Apply")).to_be_disabled()
    await button(page, "Go").focus()
    script.due = [Message(HERE, "Two", key=Key(1), rows=((Button("go:2", "Go"),), menu))]
    await expect(page.locator(".text")).to_have_text("Two")
    await expect(button(page, "Go")).to_be_focused()
    await page.get_by_label("a", exact=True).uncheck()
    await press(button(page, "Apply"))
    await button(page, "Go").dblclick()
    await settled(page)
    await expect(page.locator("article")).to_have_count(3)
    assert [(click.control, click.values) for click in script.requests[1:]] == [("rules", ("b", "c")), ("go:2", ())]


async def test_ticks_are_sent_before_a_button_even_without_apply(page, script):
    menu = Menu("rules", "Rules", (MenuOption("a", "a"),), least=0)
    await post(page, script, "Lobby", rows=((Button("go", "Go"),), menu))
    await page.get_by_text("Rules").click()
    await page.get_by_label("a", exact=True).check()
    await press(button(page, "Go"))
    assert [(click.control, click.values) for click in script.requests[1:]] == [("rules", ("a",)), ("go", ())]


async def test_a_form_keeps_its_lines_and_a_picture_enlarges(page, script):
    script.responses = [Response(Form("paste", "Your puzzle", (Field("Name"), Field("Rows", multiline=True))))]
    script.responses.append(Response(Message(HERE, "", picture=painter("A teal board"))))
    await send(page, "/solve kakuro")
    await page.get_by_label("Name").fill("mine")
    await page.get_by_label("Rows").fill("1 2\n3 4")
    await press(button(page, "Submit"))
    assert (script.requests[1].control, script.requests[1].values) == ("paste", ("mine", "1 2\n3 4"))
    await button(page, "A teal board").click()
    enlarged = page.get_by_role("dialog").get_by_alt_text("A teal board")
    assert (await enlarged.bounding_box())["width"] == 900
    await page.keyboard.press("Escape")
    await expect(enlarged).to_be_hidden()


async def test_a_large_file_is_refused_in_the_page(page, script):
    await page.evaluate(
        """size => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(size)], "big.txt"));
            document.dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",
        MAX_PICTURE_BYTES + 1,
    )
    await expect(page.get_by_role("alert")).to_contain_text("more than 10 MiB")
    await send(page, "/solve kakuro")
    assert script.requests[0].options == {"kind": "kakuro"}


async def test_players_and_channels_each_have_their_own_view(page, script):
    await post(page, script, "Fox's hand", viewer=FOX)
    await post(page, script, "Owl's turn", pings=(OWL,))
    await expect(page.get_by_role("radio", name="Owl pinged")).to_be_attached()
    await play_as(page, "Owl")
    await expect(page.locator(".text")).to_have_text(["Owl's turn"])
    assert "Fox's hand" not in await page.content()
    await page.get_by_text("lounge", exact=True).click()
    await page.reload()
    await settled(page)
    await expect(page.locator("article")).to_have_count(0)
    await send(page, "/settings")
    request = script.requests[-1]
    assert (request.member.id, request.member.manages_server, request.place.channel) == (OWL, False, LOUNGE)


class Dotted(Language):
    name = "dotted"

    def template(self, template, count):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "·", template.one)


EVERY_WORD = """node => [...node.querySelectorAll(':not(noscript, script)')].flatMap(each => [
    ...[...each.childNodes].map(child => child.wholeText), each.ariaLabel, each.title, each.placeholder,
]).join(' ')"""


async def test_the_page_and_its_refusals_are_worded_for_whoever_is_playing(tab, script):
    script.languages = {OWL: Dotted()}
    menu = Menu("m", "1", (MenuOption("a", "2"), MenuOption("b", "3")), most=2)
    async with running(script) as address, visiting(tab, address) as page:
        await page.get_by_title("Play as Owl").click()  # which loads the page again
        await expect(page.locator("#line")).to_have_attribute("placeholder", "···· / ·· ···· ·· Owl")
        await settled(page)
        script.responses.append(Response(Message(HERE, "<@99>", painter("4"), (menu,), viewer=OWL)))
        for line in ("/help", "/uno hand 5"):
            await page.locator("#line").fill(line)
            await page.keyboard.press("Enter")
            await settled(page)
            await expect(page.locator("article")).to_have_count(1)
        await expect(page.locator("#error")).to_contain_text("“5”")
        shown = await page.locator("html").evaluate(EVERY_WORD)
        names = (
            "Tekateki Fox Owl Panda Frog games lounge friends help uno hand English Bahasa Indonesia Espa ol Portugu s"
        )
        assert set(re.findall("[A-Za-z]+", shown)) <= set(re.findall("[A-Za-z]+", names))
        await page.get_by_text("Fox", exact=True).click()
        await expect(page.locator("#line")).to_have_attribute("placeholder", "Type / to play as Fox")


async def test_the_page_follows_a_change_of_language_at_once(page, script):
    script.languages = {FOX: Dotted()}
    await page.locator("#line").fill("/language spanish")
    await page.keyboard.press("Enter")
    await expect(page.locator("#line")).to_have_attribute("placeholder", "···· / ·· ···· ·· Fox")
    await expect(page.locator(".text")).to_have_text("Done.")


async def test_a_command_in_a_message_is_tapped_into_the_box(page, script):
    await post(page, script, "Try `/uno new`, not `B3 7`.")
    await expect(page.locator(".text button")).to_have_count(1)
    await button(page, "/uno new").click()
    await expect(page.locator("#line")).to_have_value("/uno new ")
    await press(button(page, "Send"))
    assert [request.name for request in script.requests] == ["help", "uno new"]


async def test_a_document_downloads_and_a_form_opens_filled(page, script):
    await post(page, script, "Sheets", document=Document("class set.pdf", b"%PDF-1"), rows=((Button("e", "Edit"),),))
    async with page.expect_download() as download:
        await page.get_by_role("link", name="class set.pdf").click()
    assert (await (await download.value).path()).read_bytes() == b"%PDF-1"
    script.responses = [Response(Form("paste", "Mend it", (Field("Rows", multiline=True, value="1 2\n3"),)))]
    await press(button(page, "Edit"))
    await expect(page.get_by_label("Rows")).to_have_value("1 2\n3")


@pytest.mark.parametrize(
    "event", ["new DragEvent('drop', {dataTransfer})", "new ClipboardEvent('paste', {clipboardData: dataTransfer})"]
)
async def test_a_dropped_or_pasted_picture_asks_for_help(page, script, event):
    await page.evaluate(f"""() => {{
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["picture"], "photo.png", {{type: "image/png"}}));
        document.dispatchEvent({event});
    }}""")
    await expect(page.locator(".cause")).to_contain_text("photo.png")
    [request] = script.requests
    assert (request.name, await request.options["file"].read()) == ("Help me with this", b"picture")
