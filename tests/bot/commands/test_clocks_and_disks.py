"""Neither the system's clock nor a full disk may cost anyone a turn, a time or a board."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot import app
from bot.chat import Member
from bot.commands.puzzles import jobs
from tests.bot.commands.test_daily import open_daily
from tests.bot.room import ANA, BUDI, DAY, HOUR


@pytest.mark.parametrize("jump", [-HOUR, HOUR])
async def test_a_jump_of_the_system_clock_leaves_a_dailys_time_and_a_turn_alone(room, jump):
    await room.start_uno(ANA, BUDI)
    step = (await room.table()).step
    attempt = await open_daily(room, ANA, kind="mahjong")
    room.wall_error = jump
    await room.wait(75)
    assert (await room.table()).step == step
    assert "in 1:15" in (await room.finish(ANA, attempt)).text


async def test_a_jump_of_a_year_prunes_nothing(room):
    await open_daily(room, ANA, kind="mahjong")
    await room.app.removed_from([1])
    stored = await room.dump(), await room.sql("SELECT * FROM dailies")
    room.wall_error = 365 * DAY
    await room.wait(2 * HOUR)
    assert (await room.dump(), await room.sql("SELECT * FROM dailies")) == stored


async def test_timers_wait_while_the_disk_is_full_and_the_time_is_given_back(room, monkeypatch):
    monkeypatch.setattr(app.log, "disabled", True)
    await room.start_uno(ANA, BUDI)
    await room.wait(30)
    step = (await room.table()).step
    await room.sql("PRAGMA max_page_count = 1")
    answers = [await room.say(ANA, "puzzle mahjong", layout="turtle", private=True) for _ in range(8)]
    assert "nobody loses a turn" in answers[-1].text
    assert await room.wait(600) == [] and not room.app.can_save

    await room.sql("PRAGMA max_page_count = 100000")
    await room.wait(1)
    await room.wait(55)
    assert room.app.can_save and (await room.table()).step == step
    await room.wait(10)
    assert (await room.table()).step > step


async def test_forty_members_open_the_first_daily_together(room, monkeypatch):
    made, generate = [], jobs.generate
    monkeypatch.setattr(jobs, "generate", lambda *given, **named: made.append(given) or generate(*given, **named))
    pads = await asyncio.gather(*(open_daily(room, Member(n, f"m{n}"), kind="mahjong") for n in range(1, 41)))
    assert len(made) == 1 and len({(await room.sitting(pad)).state.board for pad in pads}) == 1


async def test_erasure_during_a_backup_waits_for_nobody_and_completes_afterwards(room):
    await room.start_uno(ANA, BUDI)
    question = await room.say(BUDI, "forgetme")
    await room.sql("PRAGMA busy_timeout = 600000")  # so that any wait for the backup would hang this test
    with closing(sqlite3.connect(room.path)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM members")
        assert "as soon as the host's backup has finished" in (await room.press(BUDI, question, "Erase my data")).text
        await room.wait(1)
    await room.wait(1)
    assert not [file.name for file in room.path.parent.iterdir() if b"Budi" in file.read_bytes()]
