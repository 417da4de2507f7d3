import asyncio

import pytest

from bot.chat import Command, Desk
from bot.commands.classroom import printing
from bot.commands.core.allowance import PER_MINUTE
from bot.workers import QueueFull
from solvers.puzzle import GaveUp
from solvers.wording import Text
from tests.bot.paper.reading_back import pages_of, text_of
from tests.bot.room import ADMIN, ANA, BUDI, HERE


class Watching(Desk):
    def __init__(self):
        self.reports = []

    async def report(self, progress):
        self.reports.append(str(progress))


async def test_a_saved_theme_prints_in_private_with_progress_and_counts_once(room):
    await room.say(ADMIN, "theme save", name="Week 4", words="plum, pear, São Paulo")
    desk, options = Watching(), {"kind": "wordsearch", "theme": "week 4", "copies": PER_MINUTE + 1, "size": 8}
    answer = await room.ask(Command(ANA, HERE, "puzzle print", options, desk))
    assert answer.viewer == ANA.id and answer.document.name == "wordsearch.pdf"
    sheets = [text_of(page) for page in pages_of(answer.document.data)[:11]]
    assert all(text.startswith("Week 4") and "SÃO PAULO" in text for text in sheets)
    assert len({text.partition("Name:")[2] for text in sheets}) == 11
    assert desk.reports[-1] == "Making sheets: 11 of 11…"
    assert (await room.say(ANA, "puzzle wordsearch")).picture


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"copies": 41}, "1 to 40"),
        ({"copies": 0}, "1 to 40"),
        ({"kind": "mahjong"}, "can be"),
        ({"title": "动物"}, "font lacks “动物”"),
        ({"size": 99}, "not 99"),
    ],
)
async def test_refusals_name_the_cause(room, options, cause):
    answer = await room.say(ANA, "puzzle print", **{"kind": "kakuro"} | options)
    assert cause in answer.text and not answer.document


async def test_no_sheet_is_repeated(room):
    answer = await room.say(ANA, "puzzle print", kind="antimagic", difficulty="blank", size=4, copies=3)
    assert "Only 1 different sheet of the 3" in answer.text
    assert "One of several solutions" in text_of(pages_of(answer.document.data)[1])


async def test_a_sheet_that_runs_out_of_time_is_tried_again(room, monkeypatch):
    make_sheet, failures = printing.make_sheet, [True, False, True, False]

    def unreliable(*arguments, budget):
        if not failures or failures.pop(0):
            raise GaveUp(Text("Gave up after {seconds} s.", seconds=10))
        return make_sheet(*arguments, budget=budget)

    monkeypatch.setattr(printing, "make_sheet", unreliable)
    assert "2 different sheets" in (await room.say(ANA, "puzzle print", kind="wordsearch", copies=2)).text
    assert "Gave up" in (await room.say(ANA, "puzzle print", kind="wordsearch")).text


async def test_sets_share_one_worker_and_games_go_on_beside_them(room, monkeypatch):
    search, at_work, most, go_on = room.services.workers.search, [], [], asyncio.Event()

    async def slow_for_sheets(work, **how):
        if work.func is printing.make_sheet:
            at_work.append(work)
            most.append(len(at_work))
            await go_on.wait()
            at_work.pop()
        return await search(work, **how)

    monkeypatch.setattr(room.services.workers, "search", slow_for_sheets)
    sets = [asyncio.create_task(room.say(who, "puzzle print", kind="wordsearch", copies=2)) for who in (ANA, BUDI)]
    assert (await room.say(ADMIN, "puzzle wordsearch")).picture
    assert "still being made" in (await room.say(ANA, "puzzle print", kind="kakuro")).text
    go_on.set()
    assert all(answer.document for answer in await asyncio.gather(*sets)) and max(most) == 1


async def test_a_set_that_was_begun_arrives_though_the_queue_fills(room, monkeypatch):
    search, let_in = room.services.workers.search, []

    async def full_after_one(work, is_owed=False, **how):
        if let_in and not is_owed:
            raise QueueFull
        let_in.append(work)
        return await search(work, **how)

    monkeypatch.setattr(room.services.workers, "search", full_after_one)
    answer = await room.say(ANA, "puzzle print", kind="wordsearch", copies=3, size=8)
    assert "3 different sheets" in answer.text and len(pages_of(answer.document.data)) == 4
    assert not (await room.say(BUDI, "puzzle print", kind="wordsearch")).document
