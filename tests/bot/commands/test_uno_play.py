import asyncio

import pytest

from bot.chat import Member, Placing
from solvers.uno.sentences import HOUSE_RULES
from solvers.uno.turns import STRAY_DRAW_SECONDS
from tests.bot.room import ANA, BUDI, CITRA, DITA, DM, HOUR, buttons, cards, menu
from tests.solvers.uno.classic import DECK, card_name

NOT_MOVES = {"Hint", "Refresh hand", "Back to hand", "Catch", "UNO!"}


async def play_out(room, *people):
    for _ in range(2000):
        if "wins the round" in room.public().text:
            return
        for person in people:
            panel = await room.say(person, "uno hand")
            while panel.picture and (moves := [label for label in buttons(panel) if label not in NOT_MOVES]):
                panel = await room.press(person, panel, moves[0])
                room.time += STRAY_DRAW_SECONDS
        await room.wait(5)
    pytest.fail("the round did not end")


@pytest.mark.parametrize("strategy", ["sharp", "safe", "counting", "random"])
async def test_a_round_is_played_to_a_winner(room, strategy):
    await room.start_uno(ANA, BUDI, computers=1, strategy=strategy)
    await play_out(room, ANA, BUDI)
    assert list(buttons(room.public())) == ["Rematch", "Review", "All games"]
    assert await room.sql("SELECT count(*) FROM results") == [(2,)]


async def test_a_round_under_every_house_rule_at_once(room):
    table = await room.start_uno(ANA, computers=3, rules=list(HOUSE_RULES))
    assert all(name in table.text for name, _ in HOUSE_RULES.values())
    assert "UNO!" not in buttons(table)
    await play_out(room, ANA)


async def test_start_also_shows_the_host_their_hand(room):
    await room.start_uno(ANA, BUDI)
    own = [m for m in room.response.updates if m.viewer == ANA.id]
    assert [message.placing for message in own] == [Placing.REPOST]


async def test_a_plain_card_takes_one_click_and_updates_everyone(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 7, Blue 5, Green 1", "Yellow 7, Yellow 2, Blue 9")
    panel = await room.play(ANA)
    assert list(buttons(panel)) == ["Red 7", "Blue 5", "Draw", "Hint"]
    alt = (await panel.picture()).alt
    assert "Green 1" in alt and "Yellow" not in alt

    await room.press(ANA, panel, "Red 7")
    assert room.response.in_place
    assert "Ana played Red 7" in room.public().text and "**Budi** to play" in room.public().text
    assert "Yellow 7" in buttons(room.panel(BUDI))


async def test_a_wild_asks_for_its_colour_and_can_be_put_back(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Wild, Blue 1, Blue 2", "Yellow 7, Yellow 2")
    before = await room.table()
    assert "Wild" in buttons(await room.play(ANA, "Wild", "Back to hand"))
    assert await room.table() == before
    await room.play(ANA, "Wild", "Blue")
    assert "Wild (blue)" in room.public().text


async def test_a_double_click_plays_once(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red Skip, Red Skip, Blue 1, Blue 2", "Yellow 7, Yellow 2")
    panel = await room.play(ANA)
    _, second = await asyncio.gather(*(room.press(ANA, panel, "Red Skip") for _ in range(2)))
    assert "nothing changed" in second.text and "Red Skip" in buttons(second)
    assert len((await room.table()).round.hands[0]) == 3


async def test_someone_elses_button_changes_nothing(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 7, Blue 1", "Red 7, Yellow 2")
    panel, before = await room.play(ANA), await room.dump()
    assert "not your turn" in (await room.press(BUDI, panel, "Red 7")).text
    assert "not at this table" in (await room.press(CITRA, panel, "Draw")).text
    assert "not at this table" in (await room.press(CITRA, room.public(), "My hand")).text
    assert await room.dump() == before


async def test_only_the_challenger_sees_the_challenged_hand(room):
    await room.start_uno(ANA, BUDI, CITRA)
    await room.rig("Red 5", "Wild Draw Four, Red 9, Blue 3", "Yellow 7, Yellow 2", "Green 1, Green 2")
    await room.play(ANA, "Wild Draw Four", "Green")
    room.sent.clear()
    await room.play(BUDI, "Challenge")
    assert {message.viewer for message in room.sent if "Red 9" in message.text} == {BUDI.id}
    assert [len(hand) for hand in (await room.table()).round.hands] == [6, 2, 2]


async def test_what_a_computer_is_shown_by_its_challenge_goes_to_nobody(room):
    await room.start_uno(ANA, computers=1)
    await room.rig("Red 5", "Wild Draw Four, Red 9, Blue 3, Blue 4, Blue 5, Blue 6", "Yellow 7, Yellow 2")
    async with room.editing_table() as table:
        table.round.bluffed[0] = True
    await room.play(ANA, "Wild Draw Four", "Green")
    assert "Kancil challenged" in room.public().text
    assert not any("holding" in message.text for message in room.sent)


async def test_a_line_stored_by_format_1_is_shown_with_its_names(room):
    await room.start_uno(ANA, BUDI, computers=1)
    async with room.editing_table() as table:
        table.log = ["{1} swapped hands with {-1}."]
    assert "Budi swapped hands with 🤖\u00a0Kancil." in (await room.say(ANA, "uno table")).text


async def test_nobody_can_catch_in_the_first_three_seconds_and_catches_cannot_be_spammed(room):
    await room.start_uno(ANA, BUDI, CITRA)
    await room.rig("Red 5", "Red 7, Blue 1", "Yellow 3, Yellow 2", "Green 1, Green 2")
    assert "nobody to catch" in (await room.press(CITRA, room.public(), "Catch")).text
    await room.play(ANA, "Red 7")
    await room.wait(2.9)
    assert "Too soon" in (await room.press(CITRA, room.public(), "Catch")).text
    await room.wait(0.2)
    assert "Citra caught Ana" in (await room.press(CITRA, room.public(), "Catch")).text
    for _ in range(3):
        assert (await room.press(CITRA, room.public(), "Catch")).viewer == CITRA.id
        assert not room.response.updates
    assert [len(hand) for hand in (await room.table()).round.hands] == [3, 2, 2]


async def test_a_computer_waits_five_seconds_before_it_catches(room):
    await room.start_uno(ANA, computers=1)
    await room.rig("Red 5", "Red 7, Blue 1", "Red 3, Yellow 2, Yellow 4")
    await room.play(ANA, "Red 7")
    assert await room.wait(4.9) == []
    await room.wait(0.2)
    assert "Kancil caught Ana" in room.public().text and "Kancil played Red 3" in room.public().text


@pytest.mark.parametrize("labels", [("UNO!", "Red 7"), ("Red 7", "UNO!")])
async def test_calling_uno_lets_computers_move_at_once_and_they_always_call(room, labels):
    await room.start_uno(ANA, computers=1)
    await room.rig("Red 5", "Red 7, Blue 1", "Red 3, Yellow 2")
    await room.play(ANA, *labels)
    assert "Kancil called UNO" in room.public().text
    assert [len(hand) for hand in (await room.table()).round.hands] == [1, 1]


async def test_a_seven_swaps_with_the_chosen_player_even_after_seats_shift(room):
    await room.start_uno(ANA, BUDI, CITRA, DITA, rules=["seven_zero"])
    await room.rig("Red 5", "Red 7, Blue 1, Blue 2", "Yellow 3", "Green 1, Green 2", "Yellow 9")
    choice = await room.play(ANA, "Red 7")
    await room.say(BUDI, "uno leave")
    await room.press(ANA, choice, "Swap with Citra (2)")
    assert (await room.table()).round.hands[0] == cards("Green 1, Green 2")


async def test_jumping_in_from_the_panel(room):
    await room.start_uno(ANA, BUDI, CITRA, rules=["jump_in"])
    await room.rig("Red 5", "Red 7, Blue 1, Blue 2", "Yellow 3, Yellow 4", "Red 7, Green 1, Green 2")
    await room.play(ANA, "Red 7")
    await room.press(CITRA, room.panel(CITRA), "Red 7: jump in")
    assert "**Ana** to play" in room.public().text


async def test_a_hand_of_every_card_fits_the_buttons(room):
    await room.start_uno(ANA, BUDI)
    deck = [card_name(card) for card in DECK]
    deck.remove("Red 5"), deck.remove("Blue 1")
    await room.rig("Red 5", ", ".join(deck), "Blue 1")
    panel = await room.play(ANA)
    assert len(panel.rows) == 5 and len(menu(panel).options) == 18
    assert len((await panel.picture()).alt) <= 1024
    await room.tap(ANA, panel, "Red Skip")
    assert "was skipped" in room.public().text


async def test_the_hint_is_private_and_names_a_playable_card(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 7, Blue 1, Green 3", "Yellow 3, Yellow 4")
    hint = await room.say(ANA, "uno hint")
    assert hint.viewer == ANA.id and "Play Red 7" in hint.text
    assert "💡" not in (await room.say(BUDI, "uno hint")).text


async def test_a_match_goes_on_to_its_target_and_offers_a_rematch(room):
    await room.start_uno(ANA, BUDI, target=60)
    await room.rig("Red 5", "Red 7", "Wild, Yellow 4")
    await room.play(ANA, "Red 7")
    between = room.public()
    assert "Ana wins the round" in between.text and "Ana: **54**" in between.text and "match" not in between.text

    await room.press(CITRA, between, "Join")
    await room.press(BUDI, between, "Next round")
    assert (await room.table()).round.first == 1
    assert "already been dealt" in (await room.press(ANA, between, "Next round")).text
    await room.rig("Red 5", "Red 7", "Yellow 4", "Blue 2")
    await room.play(ANA, "Red 7")
    finished = room.public()
    assert "Ana wins the match" in finished.text

    assert "Only those who played" in (await room.press(DITA, finished, "Rematch")).text
    await room.press(BUDI, finished, "Rematch")
    lobby = room.public()
    assert all(part in lobby.text for part in ("first to 60", "Budi (host)", "Waiting for Ana and Citra"))
    assert (await room.press(ANA, finished, "Rematch")).key.game == lobby.key.game


async def test_playing_again_against_computers_deals_at_once(room):
    await room.start_uno(ANA, computers=1)
    await room.rig("Red 5", "Red 7", "Yellow 4")
    hand = await room.play(ANA, "Red 7", "Rematch")
    assert "Your hand" in (await hand.picture()).alt and "My hand" in buttons(room.public())


async def test_old_buttons_work_after_a_restart_and_downtime_is_given_back(room):
    lobby = await room.say(ANA, "uno new")
    await room.restart(HOUR)
    await room.press(BUDI, lobby, "Join")
    await room.press(ANA, lobby, "Start")
    await room.rig("Red 5", "Red 7, Blue 1, Blue 2", "Yellow 3, Yellow 4")
    panel = await room.play(ANA)
    await room.wait(60)
    await room.restart(24 * HOUR)
    assert await room.wait(29) == []
    assert f"<t:{round(room.time + 1)}:R>" in (await room.app.current(panel.place.server))[0].text
    await room.press(ANA, panel, "Red 7")
    assert "Ana played Red 7" in room.public().text


async def test_a_direct_message_seats_a_computer(room):
    lobby = await room.say(ANA, "uno new", DM)
    assert "My hand" in buttons(await room.press(ANA, lobby, "Start"))


async def test_ten_hostile_names_stay_text_and_fit(room):
    people = [Member(n + 1, f"@everyone *_{{0}}<@{n}>\u202e" + "*" * 12) for n in range(10)]
    await room.start_uno(*people)
    for _ in range(12):
        await room.wait(90)
    texts = [message.text for message in room.sent]
    assert not any("@everyone" in text or "\u202e" in text for text in texts)
    assert "@\u200beveryone \\*\\_{0}" in room.public().text
