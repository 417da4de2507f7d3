"""/play, its panel, and Continue."""

from dataclasses import replace

import pytest

from bot.chat import Place
from tests.bot.room import ABROAD, ADMIN, ANA, BUDI, DM, HERE, NEXT_DOOR, buttons, menu

KAKURO = {"kind": "kakuro", "text": "# 4\\ 7\\ / \\3 . . / \\8 . ."}


async def test_a_posted_panel_works_for_anyone_after_a_restart_and_is_never_replaced(room):
    panel = await room.say(ADMIN, "play", post=True)
    assert panel.viewer is None
    await room.restart()
    for label in ("Mahjong", "Continue", "Help"):
        answer = await room.press(ANA, panel, label)
        assert answer.viewer == ANA.id and answer.picture and not room.response.in_place
    assert "no unfinished game" in (await room.press(BUDI, panel, "Continue")).text


@pytest.mark.parametrize("place", [HERE, DM, Place.chat(77), replace(HERE, lacks_bot=True, forces_private=True)])
async def test_every_button_of_the_menu_leads_to_more_buttons(room, place):
    offer = await room.say(ANA, "play", place)
    for label in buttons(offer):
        answer = await room.press(ANA, offer, label)
        assert buttons(answer) and (answer.viewer or not place.forces_private), label


async def test_who_may_post_the_panel_and_where(room):
    assert "Only a moderator" in (await room.say(ANA, "play", post=True)).text
    assert (await room.say(ANA, "play", Place.chat(77), post=True)).viewer is None
    hushed = await room.say(ADMIN, "play", replace(HERE, forces_private=True), post=True)
    assert "Kakuro" in buttons(await room.press(ADMIN, hushed, "Play alone"))
    await room.say(ADMIN, "settings", add_channel=NEXT_DOOR.channel)
    for options in ({}, {"post": True}):
        assert f"Try <#{NEXT_DOOR.channel}>" in (await room.say(ADMIN, "play", **options)).text


async def test_continue_brings_back_my_latest_board_from_any_channel_until_it_is_finished(room):
    assert "Continue" not in buttons(await room.say(ANA, "play"))
    board = await room.say(ANA, "puzzle import", private=True, **KAKURO)
    await room.say(ANA, "answer", move="B2 1")
    assert "Continue" not in buttons(await room.say(BUDI, "play")) | buttons(await room.say(ANA, "play", ABROAD))
    offer = await room.say(ANA, "play", NEXT_DOOR)
    assert "1 of 4" in offer.text and "Other games" not in buttons(offer)
    assert (await room.press(ANA, offer, "Continue")).key == board.key
    assert "has ended" in (await room.press(BUDI, offer, "Continue")).text
    await room.say(ANA, "answer", NEXT_DOOR, move="C2 2, B3 3, C3 5")
    assert "has ended" in (await room.press(ANA, offer, "Continue")).text


async def test_continue_finds_a_table_a_shared_board_and_a_private_one(room):
    private = await room.say(ANA, "puzzle import", private=True, **KAKURO)
    await room.wait(1)
    shared = await room.say(BUDI, "puzzle import", **KAKURO)
    await room.press(ANA, shared, "Play")
    await room.wait(1)
    await room.start_uno(ANA, BUDI, computers=1)
    offer = await room.say(ANA, "play")
    hand = await room.press(ANA, offer, "Continue")
    assert hand.key.game == room.public().key.game and hand.viewer == ANA.id
    choice = await room.press(ANA, offer, "Other games")
    games = [hand.key.game, shared.key.game, private.key.game]
    assert [(await room.choose(ANA, choice, o.value)).key.game for o in menu(choice).options] == games


async def test_continue_resumes_a_paused_table_and_finds_a_private_one_from_any_channel(room):
    table = await room.start_uno(ANA, BUDI)
    await room.say(ANA, "uno pause")
    await room.tap(BUDI, await room.say(BUDI, "play"), "Continue")
    assert (await room.services.games.open_in(HERE, "table")).id == table.key.game
    await room.wait(1)
    hand = await room.tap(ANA, await room.say(ANA, "play"), "UNO vs computers")
    assert (await room.tap(ANA, await room.say(ANA, "play", NEXT_DOOR), "Continue")).key == hand.key


async def test_continue_points_to_a_table_in_another_channel_but_not_to_one_that_i_left(room):
    await room.start_uno(ANA, BUDI, computers=1)
    assert f"<#{HERE.channel}>" in (await room.press(BUDI, await room.say(BUDI, "play", NEXT_DOOR), "Continue")).text
    await room.say(ANA, "uno kick", member=BUDI)
    assert "Continue" not in buttons(await room.say(BUDI, "play"))
