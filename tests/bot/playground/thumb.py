"""Finishing a board by clicks alone. It knows the answers, and finds each key by its label."""

import re

from playwright.async_api import expect

from bot.commands.puzzles.sitting import Sitting
from solvers.puzzle import Budget
from tests.bot.playground.browser import button

ARROWS = {(0, 1): "→", (1, 1): "↘", (1, 0): "↓", (1, -1): "↙", (0, -1): "←", (-1, -1): "↖", (-1, 0): "↑", (-1, 1): "↗"}
# The middle of a key of the newest pad, where a real click then lands only if the key is in sight and uncovered.
KEY = """label => {
    const pad = [...document.querySelectorAll("article.private")].at(-1);
    const key = [...pad.querySelectorAll(".button")].find(key => key.textContent.split(/[ \\ufe0f]/)[0] === label);
    const { x, y, width, height } = key.getBoundingClientRect();
    window.before = pad.querySelector(".picture img").src;
    return [x + width / 2, y + height / 2];
}"""
REDRAWN = """() => {
    const pad = [...document.querySelectorAll("article.private")].at(-1);
    const isDone = pad.querySelector(".picture img").src !== before && posts.ariaBusy === "false";
    return isDone && look() && pad.querySelector(".text").innerText;
}"""


class Thumb:
    def __init__(self, page, playground):
        self.page, self.playground, self.services = page, playground, playground.app._services
        self.pad = page.locator("article.private").last

    async def tap(self, label):
        """Gives the pad's new text."""
        await self.page.mouse.click(*await self.page.evaluate(KEY, str(label)))
        return await (await self.page.wait_for_function(REDRAWN, polling=20)).json_value()

    async def finish(self):
        """The newest board, or one like it."""
        [(game,)] = await self.services.database.run("SELECT max(id) FROM games WHERE role != 'race'")
        sitting = Sitting(self.services, await self.services.games.load(game))
        solution = sitting.puzzle.solve(sitting.state.board, Budget(600))
        if isinstance(solution.solution, str):
            grid = [row.split() for row in solution.solution.splitlines()]
            text = await self.pad.locator(".text").inner_text()
            while cursor := re.search(r"^([A-Z])(\d+)\b", text, re.MULTILINE):
                text = await self.tap(grid[int(cursor[2]) - 1][ord(cursor[1]) - ord("A")])
        elif isinstance(solution.solution, dict):
            while await button(self.pad, "Back").count() and not await button(self.pad, "A").count():
                await self.tap("Back")  # from where a hint pointed
            for (row, col, end_row, end_col), *_ in solution.solution.values():
                way = (end_row > row) - (end_row < row), (end_col > col) - (end_col < col)
                for label in (chr(64 + col), row, ARROWS[way]):
                    await self.tap(label)
        else:
            for pair in solution.marks.pairs:
                for label in pair:
                    await self.tap(label)
        await expect(self.pad).to_contain_text("Solved")

    async def sees_all_of(self, *selectors):
        for selector in selectors:
            await expect(self.pad.locator(selector).last).to_be_in_viewport(ratio=0.99)
