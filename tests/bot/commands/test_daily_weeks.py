"""Five weeks of dailies, checked against a plain account of who played when."""

import re
from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import combinations, pairwise
from random import Random

import pytest

from bot.chat import Member
from bot.commands.daily.week import options_on
from bot.commands.records.streaks import streak_of
from bot.resources import ASSETS
from bot.storage.migrations import MIGRATIONS
from solvers.catalogue import KINDS, puzzle_of
from solvers.mahjong.generate import load_layout
from solvers.puzzle import DIFFICULTIES, Budget
from tests.bot.commands.test_daily import board_of, open_daily
from tests.bot.room import ADMIN, DAY, MONDAY_NOON

DAYS = [date(2027, 3, 1) + timedelta(days=number) for number in range(35)]
MEMBERS = [Member(number, f"P{number}") for number in range(1, 13)]


def streak_after(played):
    """`played` has an x for each day played and a dot for each one missed."""
    run, last_missed = 0, -7
    for number, mark in enumerate(played):
        if mark == "x":
            run += 1
        elif run and number - last_missed >= 7:
            last_missed = number
        else:
            run, last_missed = 0, -7
    return run


async def test_five_weeks_for_a_dozen_members(room):
    rng, played, points, boards = Random(5), defaultdict(str), defaultdict(Counter), []
    for number, day in enumerate(DAYS):
        await room.wait(MONDAY_NOON + number * DAY - room.time)
        if number == 17:
            await room.say(ADMIN, "settings", time_zone="Asia/Jakarta")
        present = [member for member in MEMBERS if rng.random() < 1.07 - member.id * 0.07]
        rng.shuffle(present)
        pads = [await open_daily(room, member) for member in present]
        boards.append(await board_of(room, pads[0]))
        moves, times = ", ".join(await room.moves_to_finish(pads[0])), {}
        for member in MEMBERS:
            played[member] += "x" if member in present else "."
        for member in present:
            room.time += rng.choice((0, 7, 20)) if times else 30
            times[member] = room.time
            ending = (await room.say(member, "answer", move=moves)).text
            rank = 1 + sum(time < room.time for time in times.values())
            assert re.search(rf"\*\*{rank}\w\w of {len(times)}\*\*", ending)
            assert f" {streak_after(played[member])}-day streak" in ending
        for member, own in times.items():
            not_ahead = sum(time >= own for time in times.values()) - 1
            for period in (number // 7, day.month * 10, "all"):
                points[period][member.name] += 1 + 9 * not_ahead // max(len(times) - 1, 1)
        if day.weekday() == 6:
            for period, key in (("week", number // 7), ("month", day.month * 10), ("all", "all")):
                table = (await room.say(present[-1], "leaderboard", game="daily", period=period)).text
                rows = [(name, int(score)) for name, score in re.findall(r"(P\d+): (\d+) point", table)]
                assert set(rows) <= set(points[key].items()) and present[-1].name in dict(rows)
                assert [score for _, score in rows[:10]] == [score for _, score in points[key].most_common(10)]

    assert any(".x" in days and streak_after(days) > 7 for days in played.values())
    assert len({message.key for message in room.sent if message.key and not message.viewer}) == len(DAYS)
    for (first, earlier), (second, later) in combinations(enumerate(boards), 2):
        assert second - first >= 7 or earlier.title != later.title
        assert second - first > 30 or not set(earlier.words) & set(later.words)

    # An upgrade works out the same points from the results alone.
    kept = await room.sql("SELECT * FROM totals WHERE kind = 'daily'")
    await room.sql("DELETE FROM totals WHERE kind = 'daily'")
    await room.sql(re.search(r"WITH days .*?;", MIGRATIONS[2], re.DOTALL)[0])
    assert await room.sql("SELECT * FROM totals WHERE kind = 'daily'") == kept


@pytest.mark.parametrize(
    ("played", "current", "longest"),
    [
        ("xxx.", 3, 3),
        ("xxx..", 3, 3),  # the last mark is today, which is not over
        ("xxx...", 0, 3),
        ("xxx..x", 1, 3),
        ("x.xxxxx.x", 1, 6),
        ("x.xxxxxx.x", 8, 8),
        ("x.x.x.x", 2, 2),
    ],
)
def test_a_streak_outlives_one_missed_day_in_seven(played, current, longest):
    days = [day for day, mark in zip(DAYS, played, strict=False) if mark == "x"]
    assert streak_of(days, DAYS[len(played) - 1])[:2] == (current, longest)


@pytest.mark.parametrize("kind", KINDS)
def test_a_week_climbs_from_monday_to_sunday(kind):
    week = [options_on(day, kind, None) for day in DAYS[:7]]
    if kind == "mahjong":
        assert len({options_on(day, kind, None).layout for day in DAYS}) > 14
    sizes = [options.size or len(load_layout(options.layout, ASSETS)) for options in week]
    steps = [(DIFFICULTIES.index(options.difficulty), size) for options, size in zip(week, sizes, strict=True)]
    assert all(earlier < later for earlier, later in pairwise(steps))
    assert (steps[0], steps[-1]) == ((0, min(sizes)), (2, max(sizes)))
    assert not puzzle_of(kind).generate(week[-1], Random(1), Budget(60), ASSETS).note
