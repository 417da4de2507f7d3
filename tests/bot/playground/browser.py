"""Headless Chromium, and the things that a person does on the page."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}

_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-first-run",
)
_ONE_RENDERER = ("--disable-site-isolation-trials", "--renderer-process-limit=1")  # not a new one for every visit

# By this clock, taps come at the same instant unless there was a look between them, however slow the machine is.
_CLOCK = "{ let now = 0; performance.now = () => now; window.look = () => (now += 1000); }"

PATIENCE = 120_000  # milliseconds; only a failing test waits this long

expect.set_options(timeout=PATIENCE)


@asynccontextmanager
async def chromium_tab():
    """Tests share it, since a new window costs more than most of them do."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE + _ONE_RENDERER)
        try:
            page = await browser.new_page()
            page.set_default_timeout(PATIENCE)
            await page.add_init_script(_CLOCK)
            yield page
        finally:
            await browser.close()


@asynccontextmanager
async def visiting(page, address, viewport=DESKTOP, locale="en"):
    """Fails if a script throws, or if the page does anything that its own policy forbids."""
    await page.set_viewport_size(viewport)
    await page.set_extra_http_headers({"Accept-Language": locale})
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(str(error)),
        "console": lambda note: "Content Security Policy" in note.text and faults.append(note.text),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    try:
        await page.goto(address)
        await settled(page)
        yield page
    finally:
        await page.evaluate("sessionStorage.clear()")
        await page.context.clear_cookies()
        await page.goto("about:blank")
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
    assert faults == []


async def settled(page):
    """Until the page shows all that it has asked for. Its clock then jumps, as if the player had taken a look."""
    await page.wait_for_function("() => document.querySelector('#posts').ariaBusy === 'false' && look()", polling=20)


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


async def send(page, line):
    await page.locator("#line").fill(line)
    await page.keyboard.press("Enter")
    await settled(page)


async def press(control):
    await control.click()
    await settled(control.page)


async def play_as(page, name):
    await press(page.get_by_title(f"Play as {name}"))
