"""What brings a member back to the daily: its start, its ending, the channel's results and the past week."""

import asyncio
import re
from datetime import date

import pytest

from bot.chat import Click, Member, Place
from bot.commands.core.controls import Refusal
from bot.commands.daily.days import typed_day
from bot.commands.daily.sharing import strip_of
from bot.commands.records.ranks import rank_in_words
from solvers.catalogue import KINDS
from tests.bot.commands.test_daily import board_of, open_daily, solve_daily
from tests.bot.room import ABROAD, ANA, BUDI, CITRA, DAY, DM, HERE, HOUR, MONDAY_NOON, NEXT_DOOR, buttons


async def test_a_first_daily_of_a_kind_shows_its_goal_and_its_clock_waits(room):
    page = await room.say(ANA, "daily", kind="wordsearch")
    assert list(buttons(page)) == ["Start", "Learn"] and (await page.picture()).png
    await room.wait(600)
    pad, same = await asyncio.gather(*(room.press(ANA, page, "Start") for _ in range(2)))
    assert room.response.in_place and pad.key == same.key
    await room.wait(20)
    assert "in 0:20" in (await room.finish(ANA, pad)).text
    await room.wait(20 * DAY)
    assert "Hint" in buttons(await room.say(ANA, "daily", ABROAD, kind="wordsearch"))
    assert "Start" in buttons(await room.say(ANA, "daily", kind="mahjong"))


async def test_the_first_page_leads_to_the_days_other_kinds(room):
    page = await room.tap(ANA, await room.say(ANA, "daily", kind="antimagic", day="yesterday"), "Kakuro")
    assert room.response.in_place and await room.sql("SELECT * FROM games") == []
    game = (await room.sitting(await room.press(ANA, page, "Start"))).game
    assert (game.kind, game.day) == ("kakuro", "2027-02-28")


async def test_the_menus_button_does_as_the_command_and_replaces_no_public_message(room):
    page = await room.ask(Click(ANA, HERE, "1:daily.menu:0"))
    assert not room.response.in_place and page.text == (await room.say(ANA, "daily")).text


async def test_each_of_many_solvers_finds_their_rank_and_the_channel_gets_one_message(room):
    members = [Member(n, f"P{n}") for n in range(1, 13)]
    pads = [await open_daily(room, member) for member in members]
    endings, moves = [], ", ".join(await room.moves_to_finish(pads[0]))
    for member in members:
        await room.wait(10)
        endings.append(await room.say(member, "answer", move=moves))
    assert "🥉 **3rd of 3**" in endings[2].text and "12th of 12" in endings[-1].text
    assert f"<t:{round(MONDAY_NOON + 12 * HOUR)}:R>" in endings[0].text
    assert "9th of 12" in (await open_daily(room, members[8])).text
    ranking = (await room.press(members[8], endings[8], "Ranking")).text
    assert (
        re.findall(r"P(\d+)", ranking) == ["1", "2", "3", "7", "8", "9", "10", "11"] and "**`9` P9: 1:30**" in ranking
    )
    for period in ("today", "week", "month", "all"):
        assert "P12: " in (await room.say(members[-1], "leaderboard", NEXT_DOOR, game="daily", period=period)).text
    assert {message.key for message in room.sent if not message.viewer and message.place == HERE} == {room.public().key}
    assert "12 solvers" in room.public().text and "Start" in buttons(await room.press(ANA, room.public(), "Play"))


async def test_every_channels_results_are_kept_up_to_date_across_a_kill(room):
    await solve_daily(room, ANA)
    first = room.public()
    await solve_daily(room, BUDI, place=NEXT_DOOR)
    second = room.public(NEXT_DOOR)
    await room.restart(60)
    assert second.key.game in await room.app.behind() and await room.app.public_message(second.key.game) == [second]
    [edit] = await room.wait(30)
    assert edit.key == first.key and edit.revision > first.revision and edit.text == second.text
    assert await room.wait(60) == []
    await room.wait(DAY)
    await solve_daily(room, ANA)
    assert room.public().key != first.key and "Budi" not in room.public().text


async def test_a_time_is_set_beside_the_members_own_on_like_boards(room):
    assert "next one" in (await solve_daily(room, ANA, 60)).text
    await room.wait(DAY)
    tuesday = (await solve_daily(room, ANA, 200)).text
    assert "2:20 slower than your average of 1:00. Your best is 1:00." in tuesday and "over all sizes" in tuesday
    await room.wait(6 * DAY)
    assert "0:15 quicker than your average of 1:00. A new best! It was 1:00." in (await solve_daily(room, ANA, 45)).text


async def test_share_tells_how_it_went_and_nothing_of_the_puzzle(room):
    pad = await open_daily(room, ANA)
    moves = await room.moves_to_finish(pad)
    for number, move in enumerate(moves):
        await room.wait(100 if number == 1 else 5)
        if number == 2:
            await room.say(ANA, "hint")
        ending = await room.say(ANA, "answer", move=move)
    shared = await room.press(ANA, ending, "Share")
    assert shared.viewer == ANA.id and f"\n🟩🐢💡{'🟩' * (len(moves) - 3)}\n" in shared.text
    posted, again = [await room.press(ANA, shared, "Post it here") for _ in range(2)]
    assert posted.viewer is None and posted.key == again.key and shared.text in posted.text and not posted.picture
    assert not any(word.label in posted.text for word in (await board_of(room, pad)).words)
    assert "Start" in buttons(await room.press(BUDI, posted, "Play"))
    assert "someone else's" in (await room.press(BUDI, ending, "Share")).text


def test_a_board_begun_before_splits_were_kept_still_has_a_strip():
    assert (strip_of([], 90, 0), strip_of([(80, 1)], 90, 1)) == ("🟩", "💡")


async def test_next_daily_goes_through_todays_kinds_and_then_the_past_week(room):
    ending, played = await solve_daily(room, ANA), []
    for _ in KINDS:
        pad = await room.press(ANA, ending, "Next daily")
        pad = await room.press(ANA, pad, "Start") if "Start" in buttons(pad) else pad
        game = (await room.sitting(pad)).game
        played.append((game.day, game.kind))
        ending = await room.click(ANA, pad, f"1:board.quit.yes:{game.id}")
    assert set(played[:-1]) == {("2027-03-01", kind) for kind in KINDS[1:]} and played[-1][0] == "2027-02-28"


async def test_a_past_day_is_the_same_puzzle_and_is_played_once_unranked(room):
    anas = await open_daily(room, ANA)
    await room.wait(12 * HOUR + 60)  # within the hour in which an attempt that was begun in time still ranks
    budis = await open_daily(room, BUDI, day="yesterday")
    assert "not ranked" in budis.text and await board_of(room, budis) == await board_of(room, anas)
    ending = await room.finish(BUDI, budis)
    assert "too late" in ending.text and "streak" not in ending.text and not room.public()
    assert "1st of 1" in (await room.finish(ANA, anas)).text
    await room.wait(6 * DAY + 23 * HOUR)
    assert "You have played this one" in (await open_daily(room, BUDI, day="2027-03-01")).text
    await room.wait(HOUR)
    assert "not one of the last 7 days" in (await open_daily(room, CITRA, day="2027-03-01")).text


@pytest.mark.parametrize(
    ("day", "ways"),
    [
        (2, "today|Tuesday|2/3|3/2"),
        (1, " Yesterday|ayer|ontem|kemarin|mon|Senin|segunda-feira|2027-03-01|1/3/27|March 1st|1 de março|01.03.2027"),
        (None, "tomorrow|2027-03-03|2026-03-01|1 April|Friday 1|22|?|" + "9" * 5000),
    ],
    ids=["today", "yesterday", "refused"],
)
def test_a_day_is_taken_as_people_type_it(day, ways):
    for typed in ways.split("|"):
        if day:
            assert typed_day(typed, date(2027, 3, 2)) == date(2027, 3, day), typed
        else:
            with pytest.raises(Refusal):
                typed_day(typed, date(2027, 3, 2))


def test_ordinals():
    words = [rank_in_words(rank, 200).split()[0] for rank in (1, 2, 3, 4, 11, 12, 13, 21, 22, 103, 111)]
    assert " ".join(words) == "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 103rd 111th"


async def test_direct_messages_have_a_streak_and_no_ranking(room):
    await solve_daily(room, BUDI, place=DM)
    ending = await solve_daily(room, ANA, place=DM)
    assert "1-day streak" in ending.text and " of 2" not in ending.text and "Ranking" not in buttons(ending)
    for control in ("1:daily.ranking:0:2027-03-01", "1:daily.table:0:week"):
        assert "Budi" not in (await room.click(ANA, ending, control)).text
    assert all(message.viewer for message in room.sent)


async def test_a_group_chat_has_a_ranking_of_its_own(room):
    await solve_daily(room, ANA, place=Place.chat(41))
    await solve_daily(room, BUDI, place=Place.chat(42))
    assert "2nd of 2" in (await solve_daily(room, CITRA, 90, Place.chat(41))).text


async def test_where_answers_are_forced_private_nothing_is_public(room):
    hushed = Place(1, 11, forces_private=True)
    ending = await solve_daily(room, ANA, place=hushed)
    assert not buttons(await room.press(ANA, ending, "Share"))
    assert buttons(await room.say(ANA, "puzzle race", hushed, kind="kakuro"))
    assert all(message.viewer for message in room.sent)
