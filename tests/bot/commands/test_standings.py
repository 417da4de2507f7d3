"""Today's records, equal places, and ways round the daily ranking."""

import gc
import re
from datetime import datetime
from itertools import pairwise
from pathlib import Path

import pytest

from bot.chat import Member
from solvers.wording import Text
from tests.bot.commands.test_daily import post_times, schedule, solve_daily
from tests.bot.room import ADMIN, ANA, BUDI, CITRA, DAY, DM, HERE, HOUR, MONDAY_NOON, buttons


async def win_uno(room, winner, loser):
    await room.start_uno(winner, loser)
    await room.rig("Red 5", "Red 7", "Blue 9")
    await room.play(winner, "Red 7")


async def test_today_ranks_the_evening_across_games_and_forgets_it_tomorrow(room):
    await win_uno(room, ANA, BUDI)
    await win_uno(room, BUDI, CITRA)
    await solve_daily(room, BUDI, 40)
    board = (await room.say(ANA, "leaderboard", period="today")).text
    assert "🥇 Budi: 2 wins\n🥈 Ana: 1 win\n▫️ Citra: 0 wins" in board and "1 solved · best 0:40" in board
    assert "1 win in 2 rounds · 9 points" in (await room.say(BUDI, "stats", period="today")).text
    await room.wait(DAY)
    for command in ("leaderboard", "stats"):
        assert "No finished games today" in (await room.say(ANA, command, period="today")).text
    assert "Budi" in (await room.say(ANA, "leaderboard", period="week")).text


@pytest.mark.parametrize("period", ["today", "all"])
async def test_equal_scores_share_a_place(room, period):
    await win_uno(room, ANA, CITRA)
    await win_uno(room, BUDI, CITRA)
    for member, seconds in ((ANA, 30), (BUDI, 30), (CITRA, 31)):
        await solve_daily(room, member, seconds)
    for game, medals in (("uno", "🥇🥇"), ("daily", "🥇🥇🥉")):
        board = (await room.say(ANA, "leaderboard", game=game, period=period)).text
        assert re.findall("[🥇🥈🥉]", board) == list(medals)


async def test_a_board_finished_after_seeing_its_solution_earns_no_medal(room):
    board = await room.say(ANA, "puzzle wordsearch", size=8)
    await room.say(ANA, "answer", move=(await room.moves_to_finish(board))[0])
    await room.say(ANA, "solve")
    await room.finish(ANA, board)
    assert "▫️ Ana: 0 solved" in (await room.say(ANA, "leaderboard")).text


@pytest.mark.parametrize("zone", ["UTC+14", "UTC+11", "UTC-12"])
async def test_a_new_time_zone_brings_no_new_day(room, zone):
    await room.wait(-HOUR)
    await solve_daily(room, ANA)
    assert "stay until" in (await room.say(ADMIN, "settings", time_zone=zone)).text
    for _ in range(3):
        assert "You have played this one" in (await room.say(ANA, "daily", kind="wordsearch")).text
        await room.wait(6 * HOUR)
    await room.wait(8 * HOUR if zone == "UTC-12" else 0)
    assert "2-day" in (await solve_daily(room, ANA)).text


async def test_moving_the_time_after_todays_post_promises_tomorrows(room):
    await schedule(room, "13:00")
    assert len(await room.wait(HOUR)) == 1
    promised = (await room.say(ADMIN, "settings", daily_time="15:00")).text
    assert f"<t:{round(MONDAY_NOON + DAY + 3 * HOUR)}:R>" in promised
    assert len(await room.wait(DAY + 2 * HOUR)) == 1


async def test_the_daily_post_comes_back_after_the_system_clock_was_a_year_ahead(room):
    await schedule(room, "13:00")
    room.wall_error = 365 * DAY
    await room.wait(1)
    room.wall_error = 0
    await room.wait(1)
    assert len(await room.wait(HOUR)) == 1


async def test_nobody_loses_a_place_because_another_member_was_erased(room):
    await solve_daily(room, BUDI, 50)
    await solve_daily(room, ANA, 90)
    await room.press(ANA, await room.say(ANA, "forgetme"), "Erase my data")
    for (table,) in await room.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
        assert str(ANA.id) not in repr(await room.sql(f"SELECT * FROM {table}"))
    await room.wait(1)
    assert "Budi" in room.public().text and "Ana" not in room.public().text
    await solve_daily(room, CITRA, 40, kind="kakuro")
    assert "Budi: 10 points" in (await room.say(BUDI, "leaderboard", game="daily", period="week")).text
    assert "1st of 2" in (await solve_daily(room, CITRA, 40)).text
    assert "Budi: 5 points" in (await room.say(BUDI, "leaderboard", game="daily", period="week")).text  # as 2nd of 3


@pytest.mark.parametrize("zones", [("UTC-12", "UTC+14"), ("UTC-11", "Pacific/Apia"), ("UTC+14", "UTC-12")])
async def test_no_date_is_skipped_or_repeated_across_the_date_line(room, zones):
    await schedule(room, "20:00", zones[0])
    await solve_daily(room, ANA)
    await room.say(ADMIN, "settings", time_zone=zones[1])
    settings = await room.services.servers.settings(HERE.server)
    hours = [room.time + hour * HOUR for hour in range(5 * 24)]
    days = [settings.day_at(hour) for hour in hours]
    assert {(later - earlier).days for earlier, later in pairwise(days)} == {0, 1}
    assert min(map(days.count, set(days) - {days[0], days[-1]})) >= 12
    assert all(settings.day_at(settings.end_of(day) - 1) == day < settings.day_at(settings.end_of(day)) for day in days)
    assert days[-1] == datetime.fromtimestamp(hours[-1], settings.zone).date()


@pytest.mark.parametrize(("language", "example"), [("spanish", "America/Bogota"), ("portuguese", "America/Sao_Paulo")])
async def test_the_example_of_a_time_zone_suits_the_language(room, language, example):
    await room.say(ADMIN, "language", choice=language)
    assert f"`{example}`" in (await room.say(ADMIN, "settings", time_zone="nowhere")).text


async def test_forgetme_takes_a_name_off_an_open_shared_board(room):
    board = await room.say(ANA, "puzzle kakuro", size=5)
    await room.say(BUDI, "answer", move=(await room.moves_to_finish(board))[0])
    assert "Budi" in room.public().text
    await room.press(BUDI, await room.say(BUDI, "forgetme"), "Erase my data")
    assert "Budi" not in room.public().text + (await room.public().picture()).alt


async def test_a_race_counts_in_the_records_and_forgets_an_erased_racer(room):
    lobby = await room.say(ANA, "puzzle race", kind="kakuro", size=5)
    await room.press(BUDI, lobby, "Join")
    await room.press(ANA, lobby, "Start")
    running = room.public()
    for member in (BUDI, ANA):
        await room.wait(10)
        await room.finish(member, await room.press(member, running, "Play"))
    await room.wait(10)
    assert "**Races:** 1 win in 1 race" in (await room.say(BUDI, "stats")).text
    assert "🥇 Budi: 1 win in 1 race" in (await room.say(ANA, "leaderboard", game="race")).text
    assert "🥇 Budi: 2 wins" in (await room.say(ANA, "leaderboard", period="today")).text
    await room.press(BUDI, await room.say(BUDI, "forgetme"), "Erase my data")
    assert not any("Budi" in message.text for message in room.standing.values() if message.viewer is None)


async def test_moving_west_does_not_bring_back_a_missed_day(room):
    await solve_daily(room, ANA)
    await room.wait(2 * DAY - HOUR)
    await room.say(ADMIN, "settings", time_zone="UTC-12")
    assert "2-day streak\n-# It outlived Tuesday" in (await solve_daily(room, ANA)).text


async def test_moving_east_before_anyone_has_played_today_breaks_no_streak(room):
    await solve_daily(room, ANA)
    await room.wait(DAY)
    await room.say(ADMIN, "settings", time_zone="UTC+13")
    assert "2-day" in (await solve_daily(room, ANA)).text


@pytest.mark.parametrize(
    ("zone", "expected"), [("UTC+13", ["02 00:00", "02 19:00"]), ("UTC-11", ["02 19:00", "03 19:00"])]
)
async def test_every_day_has_one_post_across_a_change_of_zone(room, zone, expected):
    await schedule(room, "13:00")
    [post] = await room.wait(HOUR)
    await schedule(room, "08:00", zone)
    assert "Hint" in buttons(await room.tap(ANA, post, "Play", "Start"))
    assert (await post_times(room, 56))[:2] == expected


async def test_forgetme_takes_a_name_off_a_table_that_was_left_earlier(room):
    await room.start_uno(ANA, BUDI, CITRA)
    await room.say(BUDI, "uno leave")
    await room.press(BUDI, await room.say(BUDI, "forgetme"), "Erase my data")
    assert "A former player left" in room.public().text
    assert not any("Budi" in message.text for message in (room.public(), room.panel(ANA), room.panel(CITRA)))


async def test_forgetme_leaves_no_sentence_with_the_name_in_memory(room):
    wira = Member(10**17 + 7, "Wira Erased")
    await win_uno(room, wira, BUDI)
    await room.say(wira, "leaderboard")
    await room.press(wira, await room.say(wira, "forgetme"), "Erase my data")
    room.sent.clear()
    room.standing.clear()
    gc.collect()
    assert wira.name not in repr(vars(room.services.languages))
    assert not [each for each in gc.get_objects() if issubclass(type(each), Text) and wira.name in each]


async def test_forgetme_keeps_nothing_of_a_direct_message(room):
    for command in ("uno new", "puzzle mahjong"):
        await room.say(ANA, command, DM)
    await room.say(ANA, "pings", DM, enabled=False)
    await room.press(ANA, await room.say(ANA, "forgetme", DM), "Erase my data")
    for table in ("games", "players", "members", "preferences"):
        assert await room.sql(f"SELECT * FROM {table}") == []


async def test_the_privacy_page_names_every_table(room):
    page = (Path(__file__).parents[3] / "docs" / "privacy.md").read_text(encoding="utf-8")
    tables = await room.sql("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    assert tables and [table for (table,) in tables if f"`{table}`" not in page] == []


async def test_an_empty_leaderboard_names_its_game_and_period(room):
    await win_uno(room, ANA, BUDI)
    board = (await room.say(ANA, "leaderboard", game="kakuro", period="today")).text
    assert "**Kakuro**\nNo finished games today." in board
