"""Stats, leaderboards, and what is erased or pruned."""

import asyncio
from dataclasses import replace
from datetime import date

import pytest

from bot.chat import Member
from bot.storage import games
from bot.storage.erasure import erase_member
from bot.storage.posts import Post
from bot.storage.records import Result
from tests.bot.commands.test_daily import open_daily
from tests.bot.room import ABROAD, ADMIN, ANA, BUDI, CITRA, DAY, DM, HERE, NEXT_DOOR


async def win_uno(room, winner, *others, **options):
    await room.start_uno(winner, *others, **options)
    await room.rig("Red 5", "Red 7", "Blue 9, Blue Skip")
    return await room.play(winner, "Red 7")


async def solve(room, member, seconds, place=HERE, hint=False):
    board = await room.say(member, "puzzle wordsearch", place, size=8, difficulty="easy", private=True)
    await room.wait(seconds)
    if hint:
        await room.say(member, "hint", place)
    await room.finish(member, board)


async def test_uno_against_people_is_kept_apart_from_computers(room):
    await win_uno(room, ANA, BUDI)
    await win_uno(room, BUDI, ANA)
    await win_uno(room, BUDI, ANA)
    await win_uno(room, ANA, computers=1)
    stats = (await room.say(BUDI, "stats", member=ANA)).text
    assert "people:** 1 win in 3 rounds · 29 points" in stats and "only:** 1 win in 1 round · 29 points" in stats
    people, computers = (await room.say(ANA, "leaderboard", game="uno")).text.split("computers only")
    assert people.index("Budi: 2 wins") < people.index("Ana: 1 win") and "Budi" not in computers
    assert "No finished games" in (await room.say(ANA, "leaderboard", ABROAD)).text


@pytest.mark.parametrize("period", ["today", "all"])
async def test_uno_is_kept_by_level_and_by_deck(room, period):
    await win_uno(room, ANA, BUDI)
    won = Result(1, 0, ANA.id, "uno", "computers", date(2027, 3, 1), True, 10, deck="classic", level="hard")
    results = [
        won,
        replace(won, round=2, won=False, points=0, deck="flip"),
        replace(won, round=3, deck="flip", level="easy"),
        replace(won, round=4, variant="people", deck="flip", level=""),
        replace(won, member=BUDI.id, deck="flip"),
    ]
    async with room.services.database.transaction() as transaction:
        await games.write_results(transaction, results)

    async def shown(command, **options):
        return (await room.say(ANA, command, period=period, **options)).text

    assert (
        "only:** 2 wins in 3 rounds · 20 points\n-# Easy: won 1 of 1 · Hard: won 1 of 2\n"
        "-# Classic: won 1 of 1 · Flip: won 1 of 2"
    ) in await shown("stats")
    assert "Hard**\n🥇 Budi: 1 win in 1 round · 10 points\n🥇 Ana: 1 win in 2" in await shown(
        "leaderboard", level="hard"
    )
    assert "Flip · Hard**\n🥇 Budi" in (both := await shown("leaderboard", deck="flip", level="hard"))
    assert "▫️ Ana: 0 wins in 1 round" in both
    assert "people · Flip**\n🥇 Ana: 1 win in 1 round" in await shown("leaderboard", game="uno", deck="flip")
    assert "🥇 Ana: 2 wins" in (overall := await shown("leaderboard")) and "3 wins" not in overall
    assert "belong to UNO" in await shown("leaderboard", game="kakuro", level="hard")


async def test_weeks_months_and_all_time(room):
    for days_later in (0, 24, 7, 1):  # 1 and 25 March, then 1 and 2 April, a Thursday and a Friday
        await room.wait(days_later * DAY)
        await solve(room, ANA, 10)
    await room.wait(3 * DAY)
    await solve(room, ANA, 10)
    for period, solved in (("week", 1), ("month", 3), ("all", 5)):
        assert f"Ana: {solved} solved" in (await room.say(ANA, "leaderboard", period=period)).text
        assert f" {solved} solved" in (await room.say(ANA, "stats", period=period)).text


async def test_a_best_time_is_made_alone_and_without_hints(room):
    await solve(room, ANA, 95)
    await solve(room, ANA, 20, hint=True)
    await solve(room, ANA, 130)
    assert "1:35 (easy 8×8)" in (await room.say(ANA, "stats")).text
    assert "3 solved · best 1:35 (easy 8×8)" in (await room.say(ANA, "leaderboard", game="wordsearch")).text


async def test_direct_messages_show_nobody_elses_records(room):
    await solve(room, ANA, 10, DM)
    assert "Ana" in (await room.say(ANA, "leaderboard", DM)).text
    assert "Ana" not in (await room.say(BUDI, "leaderboard", DM)).text
    assert "only your own" in (await room.say(BUDI, "stats", DM, member=ANA)).text


async def test_a_result_is_written_once_however_often_the_last_card_is_clicked(room):
    await room.start_uno(ANA, BUDI, target=500)
    await room.rig("Red 5", "Red 7", "Blue 9")
    panel = await room.play(ANA)
    await asyncio.gather(*(room.press(ANA, panel, "Red 7") for _ in range(3)))
    await room.restart()
    await room.press(CITRA, room.public(), "Join")
    await room.press(ANA, room.public(), "Next round")
    await room.say(ADMIN, "uno end")
    assert await room.sql("SELECT member, won, points FROM results") == [(ANA.id, 1, 9), (BUDI.id, 0, 0)]


async def test_the_last_move_and_its_result_stand_or_fall_together(room, monkeypatch, caplog):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 7", "Blue 9")
    before, write_results = await room.dump(), games.write_results

    async def fail(transaction, results):
        await write_results(transaction, results)
        await transaction.run("INSERT INTO nowhere VALUES (1)")

    with monkeypatch.context() as patch, caplog.at_level("CRITICAL", "bot.app"):
        patch.setattr(games, "write_results", fail)
        assert "nothing changed" in (await room.play(ANA, "Red 7")).text
    assert await room.dump() == before
    assert "wins the round" in (await room.play(ANA, "Red 7")).text


def stored_bytes(room):
    return b"".join(path.read_bytes() for path in room.path.parent.iterdir())


async def test_forgetme_leaves_no_trace_in_the_files_and_games_go_on(room):
    leaver = Member(987654321012345678, "Forgettable")
    await win_uno(room, leaver, BUDI)
    await solve(room, leaver, 10, ABROAD)
    await room.finish(leaver, await open_daily(room, leaver, kind="mahjong"))
    board = await room.say(leaver, "puzzle wordsearch", NEXT_DOOR, size=8)
    await room.say(leaver, "answer", NEXT_DOOR, move=(await room.moves_to_finish(board))[0])
    await room.start_uno(leaver, BUDI, CITRA)

    question = await room.say(leaver, "forgetme")
    assert "someone else's" in (await room.press(BUDI, question, "Erase my data")).text
    assert "Nothing was erased" in (await room.press(leaver, question, "Keep it")).text
    assert b"Forgettable" in stored_bytes(room)
    await room.press(leaver, question, "Erase my data")

    for trace in (b"Forgettable", leaver.id.to_bytes(8, "big"), str(leaver.id).encode()):
        assert trace not in stored_bytes(room)
    assert "A former player left" in room.public().text
    assert "A former player: 1 word" in (await room.finish(BUDI, board)).text
    assert "Budi: 0 wins in 1 round" in (await room.say(BUDI, "leaderboard")).text


async def test_a_kill_just_after_an_erasure_leaves_the_name_owed_a_redraw(room):
    for command in ("puzzle race", "puzzle kakuro"):
        shown = await room.say(ANA, command, kind="kakuro", size=5, difficulty="easy")
        room.app.posts.note(shown.key, Post(1, shown.revision))
    assert not await room.app.behind()
    await erase_member(room.services.database, ANA.id)
    assert len(await room.app.behind()) == 2


async def rows_by_table(room):
    tables = ("servers", "members", "games", "players", "posts", "dailies", "results", "totals")
    return {table: count for table in tables if (count := (await room.sql(f"SELECT count(*) FROM {table}"))[0][0])}


async def test_only_results_outlast_their_games(room):
    await win_uno(room, ANA, BUDI)
    await open_daily(room, CITRA, kind="mahjong")
    board = await room.say(CITRA, "puzzle mahjong")
    await room.wait(29 * DAY)
    assert (await rows_by_table(room))["games"] == 2
    await room.wait(DAY)
    assert "games" not in await rows_by_table(room)
    await room.wait(11 * DAY)  # a day's puzzle is kept longer, so that its words do not come again
    assert await rows_by_table(room) == {"servers": 1, "members": 2, "results": 2, "totals": 18}
    assert "gone" in (await room.press(CITRA, board, "Hint")).text


@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(room, comes_back):
    await win_uno(room, ANA, BUDI)
    await room.say(ADMIN, "settings", daily_channel=HERE.channel, daily_time="08:00")
    await room.app.removed_from([HERE.server])
    assert await room.wait(29 * DAY) == []
    await (room.app.joined if comes_back else room.app.removed_from)([HERE.server])
    assert "results" in await rows_by_table(room)
    await room.wait(DAY)
    assert bool(await rows_by_table(room)) == comes_back


async def results_of(room):
    return await room.sql("SELECT member, variant, won FROM results ORDER BY game, member")


async def test_ending_or_leaving_a_round_does_not_dodge_the_loss(room):
    await room.start_uno(ANA, BUDI)
    await room.say(ANA, "uno end")
    await room.start_uno(CITRA, computers=1)
    await room.say(CITRA, "uno leave")
    await room.start_uno(ANA, BUDI)
    await room.say(ADMIN, "uno end")
    assert await results_of(room) == [(ANA.id, "people", 0), (CITRA.id, "computers", 0)]


async def test_removing_an_opponent_neither_beats_them_nor_counts_against_people(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 7", "Blue 9")
    await room.say(ANA, "uno kick", member=BUDI)
    await room.play(ANA, "Red 7")
    assert await results_of(room) == [(ANA.id, "computers", 1)]


@pytest.mark.parametrize("plays", [False, True])
async def test_a_rematch_counts_only_for_those_who_play_in_it(room, plays):
    await win_uno(room, ANA, BUDI)
    ended = room.public()
    await room.press(ANA, ended, "Rematch")
    if plays:
        await room.press(BUDI, ended, "Rematch")
    else:
        await room.tap(ANA, room.public(), "Add computer", "Start")
    await room.rig("Red 5", "Red 7", "Red 1, Blue 8, Blue 9")
    await room.play(ANA, "Red 7")
    expected = [(ANA.id, "people", 1), (BUDI.id, "people", 0)] if plays else [(ANA.id, "computers", 1)]
    assert (await results_of(room))[2:] == expected


async def test_no_result_is_written_for_a_member_erased_while_the_board_was_being_finished(room):
    board = await room.say(ANA, "puzzle wordsearch", size=8)
    first, *rest = await room.moves_to_finish(board)
    await room.say(ANA, "answer", move=first)
    sitting = await room.sitting(board)
    await room.press(ANA, await room.say(ANA, "forgetme"), "Erase my data")
    sitting.record(0, sitting.puzzle.play(sitting.state.board, ", ".join(rest), 0))
    await sitting.save()
    assert await results_of(room) == []


async def test_reading_records_never_scans_or_sorts_them(room):
    await room.finish(ANA, await open_daily(room, ANA, kind="mahjong"))
    statements = []
    await room.services.database._connection.set_trace_callback(statements.append)
    for command, options in (("stats", {}), ("leaderboard", {"game": "mahjong"}), ("leaderboard", {"game": "daily"})):
        assert "Ana" in (await room.say(ANA, command, **options)).text
    plans = [step[-1] for statement in list(statements) for step in await room.sql(f"EXPLAIN QUERY PLAN {statement}")]
    assert plans and not [plan for plan in plans if "SCAN" in plan or "TEMP B-TREE" in plan]
