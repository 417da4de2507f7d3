import asyncio
from datetime import UTC, datetime

import pytest

from bot.commands.puzzles import jobs
from solvers.catalogue import KINDS, puzzle_of
from tests.bot.room import ABROAD, ADMIN, ANA, BUDI, CITRA, DAY, DM, HERE, HOUR, NEXT_DOOR, buttons


async def open_daily(room, member, place=HERE, kind="wordsearch", **options):
    """The pad, past the page that a first-timer gets."""
    first = await room.say(member, "daily", place, kind=kind, **options)
    return await room.press(member, first, "Start") if "Start" in buttons(first) else first


async def solve_daily(room, member, seconds=60, place=HERE, **options):
    board = await open_daily(room, member, place, **options)
    await room.wait(seconds)
    return await room.finish(member, board)


async def board_of(room, message):
    return (await room.sitting(message)).state.board


@pytest.mark.parametrize("kind", KINDS)
async def test_the_whole_server_gets_one_puzzle_that_no_upgrade_changes(room, kind, monkeypatch):
    first, second = await asyncio.gather(*(open_daily(room, member, kind=kind) for member in (ANA, BUDI)))
    await room.restart()
    monkeypatch.setattr(jobs, "generate", None)
    third = await open_daily(room, CITRA, NEXT_DOOR, kind)
    assert [message.viewer for message in (first, second, third)] == [ANA.id, BUDI.id, CITRA.id]
    assert await board_of(room, first) == await board_of(room, second) == await board_of(room, third)


async def test_other_servers_and_days_get_other_puzzles(room):
    boards = [await open_daily(room, ANA), await open_daily(room, ANA, ABROAD), await open_daily(room, ANA, DM)]
    await room.wait(DAY)
    boards.append(await open_daily(room, ANA))
    assert len({await board_of(room, message) for message in boards}) == 4


async def test_the_featured_kind_changes_daily(room):
    kinds = set()
    for _ in KINDS:
        kinds.add((await room.sitting(await room.press(ANA, await room.say(ANA, "daily"), "Start"))).game.kind)
        await room.wait(DAY)
    assert kinds == set(KINDS)


async def test_leaving_and_coming_back_elsewhere_keeps_the_moves_and_the_clock(room):
    board = await open_daily(room, ANA)
    await room.say(ANA, "answer", move=(await room.moves_to_finish(board))[0])
    await room.wait(100)
    await room.restart(HOUR)
    again = await open_daily(room, ANA, NEXT_DOOR)
    assert again.key == board.key and "1 of" in again.text
    await room.say(ANA, "hint", NEXT_DOOR)
    assert "1:40 with 1 hint" in (await room.finish(ANA, again)).text
    assert "You have played this one" in (await open_daily(room, ANA)).text


async def test_solve_and_give_up_keep_an_attempt_off_the_ranking(room):
    board = await open_daily(room, ANA)
    assert "off the ranking" in (await room.press(ANA, await room.say(ANA, "solve"), "Show the solution")).text
    assert "not ranked" in (await room.finish(ANA, board)).text
    given_up = await room.tap(BUDI, await open_daily(room, BUDI), "More", "Give up", "Yes, give up")
    assert list(buttons(given_up)) == ["Ranking", "Next daily"] and not room.public()
    assert "Given up" in (await open_daily(room, BUDI)).text
    await solve_daily(room, CITRA)
    ranking = (await room.say(ANA, "leaderboard", game="daily")).text
    assert "Citra" in ranking and "Ana" not in ranking and "Budi" not in ranking


async def test_a_streak_follows_the_servers_days_and_outlives_one_missed_day(room):
    await room.say(ADMIN, "settings", time_zone="Asia/Jakarta")
    assert "1-day" in (await solve_daily(room, ANA)).text
    await room.wait(5 * HOUR)  # past midnight in Jakarta, though not in UTC
    assert "2-day" in (await solve_daily(room, ANA)).text
    await room.wait(2 * DAY)
    assert "2 days (longest 2)" in (await room.say(ANA, "stats")).text
    assert "3-day streak\n-# It outlived Wednesday 3 March" in (await solve_daily(room, ANA)).text
    await room.wait(2 * DAY)
    assert "0 days (longest 3)" in (await room.say(ANA, "stats")).text
    assert "1-day" in (await solve_daily(room, ANA)).text


async def schedule(room, time, zone="UTC"):
    await room.say(ADMIN, "settings", daily_channel=NEXT_DOOR.channel, daily_time=time, time_zone=zone)


async def post_times(room, hours):
    times = []
    for _ in range(hours * 2):
        times += [datetime.fromtimestamp(room.time, UTC).strftime("%d %H:%M") for _ in await room.wait(HOUR / 2)]
    return times


async def test_the_post_has_a_play_button_and_yesterdays_best(room):
    await schedule(room, "08:00")
    await solve_daily(room, ANA, 90)
    await solve_daily(room, BUDI, 30)
    await room.say(ADMIN, "settings", add_channel=HERE.channel)
    [post] = await room.wait(20 * HOUR)
    assert post.place == NEXT_DOOR and post.text.index("Budi: 0:30") < post.text.index("Ana: 1:30")
    board = await room.tap(CITRA, post, "Play", "Start")
    assert board.viewer == CITRA.id and puzzle_of((await room.sitting(board)).game.kind).title in post.text
    await room.wait(8 * DAY)
    assert "has closed" in (await room.press(ANA, post, "Play")).text


@pytest.mark.parametrize(
    ("start", "time", "expected"),
    [
        ((2027, 3, 26, 12), "02:30", ["27 01:30", "28 01:30", "29 00:30"]),  # 02:30 does not exist on the 28th
        ((2027, 10, 29, 12), "02:30", ["30 00:30", "31 00:30", "01 01:30"]),  # and happens twice on the 31st
    ],
)
async def test_one_post_a_day_across_clock_changes(room, start, time, expected):
    room.time = datetime(*start, tzinfo=UTC).timestamp()
    await schedule(room, time, "Europe/Berlin")
    assert await post_times(room, 72) == expected


async def test_one_post_after_days_of_downtime_and_none_after_another_restart(room):
    await schedule(room, "08:00")
    await room.restart(5 * DAY)
    assert len(await room.wait(1)) == 1
    await room.restart(60)
    assert await room.wait(1) == []
    await room.restart(DAY + 14 * HOUR)  # back at 02:00, with yesterday's post missed
    assert await room.wait(1) == []
    assert len(await post_times(room, 12)) == 1


async def test_moving_the_time_or_the_clock_does_not_post_twice(room):
    await schedule(room, "13:00")
    assert len(await post_times(room, 2)) == 1
    await schedule(room, "15:00")
    assert await post_times(room, 2) == []
    room.time -= 6 * HOUR
    await schedule(room, "14:00")
    assert await post_times(room, 8) == []
    await room.say(ADMIN, "settings", daily_time="off")
    assert await post_times(room, 30) == []


async def test_a_post_that_was_never_sent_is_still_owed_that_day_only(room):
    await schedule(room, "13:00")
    [post] = await room.wait(HOUR)
    await room.restart(60)
    assert await room.app.behind() == [post.key.game]
    assert await room.app.public_message(post.key.game) == [post]
    await room.restart(DAY)
    assert await room.app.public_message(post.key.game) == []


@pytest.mark.parametrize(("hours", "ranked"), [(12.5, True), (13.5, False)])
async def test_an_attempt_ranks_until_an_hour_after_its_day(room, hours, ranked):
    line = await solve_daily(room, ANA, hours * HOUR)
    assert ("streak" in line.text, "too late" in line.text) == (ranked, not ranked)
    assert await room.sql("SELECT count(daily) FROM results") == [(int(ranked),)]


async def test_an_attempt_can_be_finished_outside_the_games_channels_and_posts_nothing_there(room):
    await room.say(ADMIN, "settings", add_channel=HERE.channel)
    board = await open_daily(room, ANA)
    again = await open_daily(room, ANA, NEXT_DOOR)
    ending = await room.finish(ANA, again)
    assert again.key == board.key and "1st of 1" in ending.text
    assert not buttons(await room.press(ANA, ending, "Share"))
    for control in (f"1:daily.post:{board.key.game}", "1:daily.next:0", "1:daily.menu:0"):
        assert "not played in this channel" in (await room.click(ANA, ending, control)).text
    for command in ("stats", "leaderboard"):
        assert "Ana" in (await room.say(ANA, command, NEXT_DOOR)).text
    await room.wait(HOUR)
    assert all(message.viewer for message in room.sent)


async def test_the_daily_posts_channel_gets_its_results_though_other_games_may_not_start_there(room):
    await room.say(ADMIN, "settings", add_channel=HERE.channel)
    await schedule(room, "13:00")
    [post] = await room.wait(HOUR)
    ending = await room.finish(ANA, await room.tap(ANA, post, "Play", "Start"))
    assert "Daily results" in room.public(NEXT_DOOR).text and "Ana" in room.public(NEXT_DOOR).text
    assert (await room.tap(ANA, ending, "Share", "Post it here")).viewer is None


async def test_forgetme_takes_a_name_off_todays_post(room):
    await solve_daily(room, ANA)
    await room.wait(DAY)
    await schedule(room, "13:00")
    [post] = await room.wait(HOUR)
    await room.tap(ANA, await room.say(ANA, "forgetme"), "Erase my data")
    await room.wait(1)
    assert "Ana" in post.text and "Ana" not in room.standing[post.key].text


async def test_changing_another_setting_does_not_skip_a_post_that_is_due(room):
    await schedule(room, "13:00")
    room.time += HOUR
    await room.say(ADMIN, "settings", turn_seconds=60)
    assert len(await room.wait(0)) == 1
