"""A database of format 3, and the buttons that its players were shown, work in every later version."""

import pytest

from tests.bot.room import ADMIN, ANA, BUDI, CITRA, DITA, buttons
from tests.bot.storage.kept import Kept

KEPT = Kept(3)
press = KEPT.press


@pytest.fixture
async def room(tmp_path):
    async with KEPT.room_in(tmp_path) as room:
        yield room


async def test_flip_in_teams_keeps_its_backs_and_partners(room):
    hand = await (await press(room, BUDI, "flip", "My hand")).picture()
    assert "Your partner Kancil" in hand.alt and "Ana's cards: Pink 2; Teal 7" in hand.alt
    await room.tap(ANA, await press(room, ANA, "flip hand of Ana", "Wild Draw Two"), "Red")
    assert "Ana played Wild Draw Two" in room.public().text


async def test_paused_no_mercy_resumes_and_a_lobby_keeps_its_choices(room):
    table = (await press(room, DITA, "paused", "Resume")).text
    assert "No Mercy" in table and "**Dita** to play on **Red 1**" in table
    assert "5 cards each · 10 min a turn" in (await press(room, ANA, "lobby", "Join")).text


async def test_a_private_round_is_reviewed_and_played_again(room):
    assert "You played Green 5" in (await press(room, ADMIN, "ending", "Review")).text
    assert "End" in buttons(await press(room, ADMIN, "ending", "Rematch"))


@pytest.mark.parametrize("kind", ["wordsearch", "kakuro", "antimagic", "mahjong"])
async def test_each_board_is_finished_from_its_pad(room, kind):
    finish = await room.finish(BUDI, await press(room, BUDI, f"{kind} pad", "Hint"))
    assert all(part in finish.text for part in ("Solved", "Ana: 1 ", "Budi"))


async def test_undo_takes_back_a_stored_pencil_mark(room):
    pad = await press(room, BUDI, "kakuro", "Play")
    assert (await room.sitting(pad)).seat(1).view.notes == {"B2": (3,)}
    assert (await room.sitting(await press(room, BUDI, "kakuro pad", "Undo"))).seat(1).view.notes == {}


async def test_the_race_and_the_daily_keep_their_places(room):
    assert "2nd of 2" in (await room.finish(DITA, await press(room, DITA, "race pad", "Hint"))).text
    assert "0:30 · no hints · 1st of 1" in (await press(room, ANA, "daily ending", "Share")).text
    assert "2nd of 2" in (await room.finish(BUDI, await press(room, BUDI, "daily", "Hint"))).text
    assert "Ana" in (await press(room, BUDI, "results", "Ranking")).text


async def test_the_panel_lessons_a_chat_and_choices_are_kept(room):
    assert "Kakuro" in (await press(room, BUDI, "panel", "Kakuro")).text
    assert "✅ 1 · " in (await press(room, CITRA, "lesson", "Lessons")).text
    assert "Show me" in buttons(await press(room, CITRA, "lesson", "Try it"))
    pad = await press(room, DITA, "chat", "Play")
    assert "B2 blank" in pad.text and not pad.picture
    assert "only moderators'" in (await room.say(ADMIN, "settings")).text
