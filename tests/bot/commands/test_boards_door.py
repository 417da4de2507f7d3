"""A board for someone who has read nothing: one tap, its rules, what comes next, and the limit on open boards."""

import asyncio
from dataclasses import replace
from random import Random
from string import ascii_uppercase

import pytest

from bot.chat import Click
from bot.commands.puzzles.rules import goal_of
from bot.storage.servers import Settings
from solvers.catalogue import KINDS
from tests.bot.commands.test_pad import kakuro
from tests.bot.room import ABROAD, ANA, BUDI, HERE, NEXT_DOOR, buttons, upload


async def one_tap(room, kind, member=ANA, place=HERE):
    return await room.ask(Click(member, place, f"1:board.new:0:{kind}"))


@pytest.mark.parametrize("kind", KINDS)
async def test_a_first_pad_is_gentle_states_its_goal_and_reaches_the_rules(room, kind):
    pad = await one_tap(room, kind)
    assert pad.viewer == ANA.id and not room.response.in_place and ("easy" in pad.text or "mini" in pad.text)
    assert goal_of(kind) in pad.text
    rules = await room.tap(ANA, pad, "More", "Rules")
    assert "example" in rules.text and (await rules.picture()).alt != (await pad.picture()).alt
    assert (await room.press(ANA, rules, "Back")).text == pad.text
    assert goal_of(kind) not in (await room.say(ANA, "answer", move=(await room.moves_to_finish(pad))[0])).text


async def test_the_rules_on_a_public_board_leave_it_standing(room):
    rules = await room.press(BUDI, await kakuro(room), "Rules")
    assert rules.viewer == BUDI.id and not room.response.in_place and "Solution" not in rules.text
    assert "Hint" in buttons(await room.press(BUDI, rules, "Try one alone"))


async def test_later_boards_are_as_last_played_and_a_double_tap_makes_one(room):
    await room.say(ANA, "puzzle wordsearch", size=9, difficulty="hard", theme="space")
    await room.restart(60)
    first, second = await asyncio.gather(*(one_tap(room, "wordsearch", place=ABROAD) for _ in range(2)))
    assert first.key == second.key and "9×9" in first.text and "hard" in first.text
    assert (await room.sitting(first)).state.options.theme is None
    assert "easy" in (await one_tap(room, "wordsearch", BUDI)).text


async def test_a_board_of_ones_own_has_words_in_ones_own_language_unless_another_was_chosen(room):
    async def language(board):
        await room.wait(60)
        return (await room.sitting(board)).state.options.language

    juan = replace(ANA, locale="es-ES")
    assert await language(await one_tap(room, "wordsearch", juan)) == "spanish"
    assert await language(await one_tap(room, "wordsearch")) is None
    assert await language(await room.say(juan, "puzzle wordsearch")) is None
    await room.services.servers.save_settings(HERE.server, Settings(language="indonesian"))
    assert await language(await one_tap(room, "wordsearch", juan)) == "indonesian"
    chosen = await room.finish(ANA, await room.say(ANA, "puzzle wordsearch", language="portuguese", private=True))
    assert await language(await room.press(ANA, chosen, "Play another")) == "portuguese"
    assert await language(await one_tap(room, "wordsearch")) == "portuguese"


async def test_no_ending_is_a_dead_end(room):
    solved = await room.finish(ANA, await one_tap(room, "wordsearch"))
    assert list(buttons(solved)) == ["Play another", "A harder one", "Next lesson", "More games"]
    assert "medium" in (await room.press(ANA, solved, "A harder one")).text
    await room.wait(60)
    assert "medium" in (await one_tap(room, "wordsearch")).text
    own = await room.tap(ANA, await kakuro(room, private=True), "More", "Give up", "Yes, give up")
    assert "Hint" in buttons(await room.press(ANA, own, "Play another"))


async def test_a_private_ending_compares_the_time_with_the_members_best_at_that_grade_and_size(room):
    async def ending(seconds, *taps, size=8):
        pad = await room.say(ANA, "puzzle wordsearch", size=size, private=True)
        await room.wait(seconds)
        return (await room.finish(ANA, await room.tap(ANA, pad, *taps))).text

    assert "best" not in await ending(100)
    assert "Your best is 1:40." in await ending(120)
    assert "Your best is 1:40." in await ending(20, "Hint")
    assert "A new best! It was 1:40." in await ending(90)
    assert "best" not in await ending(80, size=9)


async def test_a_board_that_was_given_up_says_how_far_it_had_got(room):
    pad = await room.tap(ANA, await kakuro(room, private=True), "1", "3")
    await room.wait(75)
    assert "2 cells · 1:15\nGiven up." in (await room.tap(ANA, pad, "More", "Give up", "Yes, give up")).text


async def test_where_answers_are_forced_private_a_board_is_too_and_says_why(room):
    place = replace(HERE, lacks_bot=True, forces_private=True)
    pad = await kakuro(room, place=place)
    assert pad.viewer == ANA.id and "only to you" in pad.text and "Hint" in buttons(pad)
    assert await room.sql("SELECT role FROM games") == [("private",)]


async def open_boards(room):
    return [game for (game,) in await room.sql("SELECT id FROM games WHERE open ORDER BY id")]


async def many_boards(room, count):
    boards = []
    for _ in range(count):
        await room.wait(10)
        boards.append(await kakuro(room, private=True))
    return boards


async def test_the_board_after_twenty_offers_to_close_the_one_left_longest_ago(room):
    first, second, *_ = await many_boards(room, 20)
    await room.wait(10)
    await room.tap(ANA, first, "↓")
    before = await open_boards(room)
    assert "limit is 20" in (await one_tap(room, "mahjong")).text
    offer = await kakuro(room)
    assert "limit is 20" in offer.text and offer.viewer == ANA.id and await open_boards(room) == before
    new = await room.press(ANA, offer, "Close the oldest")
    assert new.viewer is None and "Kakuro 2×2" in new.text
    assert set(before) - set(await open_boards(room)) == {second.key.game}
    assert "nothing was closed" in (await room.press(ANA, offer, "Close the oldest")).text
    assert "to make room" in (await room.tap(ANA, second, "1")).text
    assert (await kakuro(room, place=ABROAD)).key and (await kakuro(room, BUDI, private=True)).key


async def test_a_shared_board_that_others_have_joined_is_never_closed_to_make_room(room, monkeypatch):
    monkeypatch.setattr("bot.commands.puzzles.limit.MOST_OPEN", 2)
    joined = await kakuro(room)
    await room.tap(BUDI, joined, "Play")
    await kakuro(room, place=NEXT_DOOR)
    await many_boards(room, 1)
    offer = await kakuro(room, private=True)
    await room.restart()
    assert "room now" in (await room.press(ANA, offer, "Close the oldest")).text
    assert "to make room" in room.public(NEXT_DOOR).text and joined.key.game in await open_boards(room)


async def test_importing_large_boards_all_day_keeps_only_a_few(room, monkeypatch):
    monkeypatch.setattr("bot.commands.puzzles.start.MOST_OPEN", 1)
    rows = ["".join(Random(row).choices(ascii_uppercase, k=100)) for row in range(100)]
    for _ in range(4):
        await room.say(
            ANA, "puzzle import", kind="wordsearch", file=upload("\n".join([*rows, "", rows[0][:8]]).encode())
        )
    assert await room.sql("SELECT id, open FROM games") == [(2, 0), (3, 0), (4, 1)]
