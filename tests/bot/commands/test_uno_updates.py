"""Who is told of a move, and how soon."""

from bot.chat import Placing
from bot.commands.uno.changes import standing
from tests.bot.room import ANA, BUDI, CITRA, DITA, buttons

HANDS = "Red 7, Blue 1, Blue 2, Blue 3", "Red 1, Yellow 4, Yellow 3", "Green 1, Green 2", "Blue 7, Blue 8, Blue 9"


async def four_at_a_table(room, *hands, rules=()):
    await room.start_uno(ANA, BUDI, CITRA, DITA, rules=rules)
    await room.rig("Red 5", *hands, *HANDS[len(hands) :])


def urgent_hands(room):
    return {message.viewer for message in room.response.updates if message.viewer} - room.could_wait


async def test_only_a_slow_player_is_pinged_and_the_ping_is_enough_to_play_from(room):
    await four_at_a_table(room)
    await room.play(ANA, "Red 7")
    assert not any(message.key.part == "ping" for message in room.response.updates)
    assert await room.wait(4.9) == []
    [ping] = await room.wait(0.2)
    assert ping.pings == (BUDI.id,) and "**Red 7**" in ping.text
    assert "Close to winning" in ping.text and "Citra\u00a0(2)" in ping.text and "Dita" not in ping.text
    assert await room.wait(30) == []
    await room.press(BUDI, await room.press(BUDI, ping, "My hand"), "Red 1")
    assert room.public(part="ping") is None


async def test_a_ping_is_not_repeated_when_someone_else_does_something(room):
    await four_at_a_table(room)
    await room.play(ANA, "Red 7")
    await room.wait(5)
    await room.say(CITRA, "uno leave")
    ping = room.public(part="ping")
    assert ping.placing is Placing.EDIT and "Citra" not in ping.text
    assert await room.wait(10) == []


async def test_a_timeout_or_an_end_takes_the_ping_down(room):
    await four_at_a_table(room)
    await room.play(ANA, "Red 7")
    await room.wait(5)
    await room.wait(85)
    assert room.public(part="ping") is None
    await room.wait(5)
    assert room.public(part="ping").pings == (CITRA.id,)
    await room.say(ANA, "uno end")
    assert room.public(part="ping") is None


async def test_no_ping_for_one_who_turned_them_off_or_who_plays_alone(room):
    await room.say(BUDI, "pings", enabled=False)
    await four_at_a_table(room)
    await room.play(ANA, "Red 7")
    assert await room.wait(6) == []
    await room.say(ANA, "uno end")
    await room.start_uno(ANA, computers=1)
    assert await room.wait(6) == []


async def test_after_a_restart_the_stored_game_says_whether_a_ping_should_stand(room):
    async def ping():
        await room.restart()
        return (await standing(room.services, (await room.session()).game))[1]

    await four_at_a_table(room)
    await room.play(ANA, "Red 7")
    await room.wait(5)
    assert (await ping()).pings == (BUDI.id,)
    await room.play(BUDI, "Red 1")
    assert (await ping()).placing is Placing.REMOVE


async def test_hands_with_nothing_new_to_offer_can_wait(room):
    await four_at_a_table(room)
    await room.play(ANA, "Red 7")
    assert urgent_hands(room) == {BUDI.id}
    assert [message.viewer in room.could_wait for message in room.response.updates] == [False, False, True, True]


async def test_a_hand_that_gains_or_loses_a_jump_in_cannot_wait(room):
    await four_at_a_table(room, *HANDS[:3], "Red 7, Blue 8, Blue 9", rules=["jump_in"])
    await room.play(ANA, "Red 7")
    assert urgent_hands(room) == {BUDI.id, DITA.id}
    await room.play(BUDI, "Red 1")
    assert urgent_hands(room) == {CITRA.id, DITA.id}


async def test_no_hand_can_wait_when_a_catch_comes_or_goes(room):
    await four_at_a_table(room, "Red 7, Blue 1")
    await room.play(ANA, "Red 7")
    assert urgent_hands(room) == {BUDI.id, CITRA.id, DITA.id} and "Catch" in buttons(room.panel(DITA))
    await room.play(ANA, "UNO!")
    assert urgent_hands(room) == {BUDI.id, CITRA.id, DITA.id} and "Catch" not in buttons(room.panel(DITA))
