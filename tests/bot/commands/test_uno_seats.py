"""No table ever sticks: each fault that players report of UNO bots has a test here or in test_uno_play."""

from collections import Counter

import pytest

from tests.bot.room import ADMIN, ANA, BUDI, CITRA, DITA, NEXT_DOOR, buttons, cards, menu
from tests.solvers.uno.classic import DECK, NO_COLOUR, WILD

HANDS = "Red 7, Blue 1, Blue 2", "Yellow 3, Yellow 4", "Green 1, Green 2"


def all_cards(table):
    return Counter(table.round.pile + table.round.discards + [card for hand in table.round.hands for card in hand])


async def test_the_lobby(room):
    lobby = await room.say(ANA, "uno new")
    assert list(buttons(lobby)) == ["Join", "Leave", "Add computer", "Start", "End"]
    assert "needs two players" in (await room.press(ANA, lobby, "Start")).text
    assert "already at this table" in (await room.press(ANA, lobby, "Join")).text
    assert "Kancil (Hard)" in (await room.press(ANA, lobby, "Add computer")).text
    assert "nobody was added" in (await room.press(ANA, lobby, "Add computer")).text
    assert "Kancil" in (await room.say(ANA, "uno kick")).text and "Kancil" not in room.public().text
    chosen = await room.choose(ANA, lobby, "stacking", "jump_in")
    assert [option.value for option in menu(chosen).options if option.selected] == ["stacking", "jump_in"]


async def test_only_the_host_or_a_moderator_runs_the_table(room):
    lobby = await room.say(ANA, "uno new", computers=1)
    lobby = await room.press(BUDI, lobby, "Join")
    before = await room.dump()
    for answer in (
        await room.press(BUDI, lobby, "Start"),
        await room.press(BUDI, lobby, "Add computer"),
        await room.choose(BUDI, lobby, "stacking"),
        await room.say(BUDI, "uno kick", member=ANA),
        await room.say(BUDI, "uno host", member=BUDI),
        await room.say(BUDI, "uno end"),
    ):
        assert answer.viewer == BUDI.id and "Only the host, Ana" in answer.text
    assert await room.dump() == before
    await room.say(ANA, "uno host", member=BUDI)
    assert "Budi (host)" in room.public().text
    await room.say(ADMIN, "uno end")
    assert "was ended" in room.public().text and list(buttons(room.public())) == ["New game", "All games"]


@pytest.mark.parametrize("options", [{"computers": 10}, {"computers": -1}, {"target": 0}, {"strategy": "psychic"}])
async def test_bad_options_are_named(room, options):
    answer = await room.say(ANA, "uno new", **options)
    assert answer.viewer == ANA.id and f"`{next(iter(options))}`" in answer.text


async def test_one_table_a_channel_and_ten_seats_a_table(room):
    lobby = await room.say(ANA, "uno new", computers=8)
    assert "already has an UNO table" in (await room.say(BUDI, "uno new")).text
    assert (await room.say(BUDI, "uno new", NEXT_DOOR)).viewer is None
    await room.press(BUDI, lobby, "Join")
    assert "table is full" in (await room.press(CITRA, lobby, "Join")).text


async def test_an_abandoned_lobby_frees_the_channel(room):
    lobby = await room.say(ANA, "uno new")
    await room.wait(14 * 60)
    await room.press(BUDI, lobby, "Join")
    assert await room.wait(14 * 60) == []
    await room.wait(60)
    assert "closed" in room.public().text
    assert "game is over" in (await room.press(CITRA, lobby, "Join")).text
    assert (await room.say(CITRA, "uno new")).viewer is None


async def test_an_absent_host_can_be_removed_by_those_waiting(room):
    await room.press(BUDI, await room.say(ANA, "uno new"), "Join")
    await room.wait(120)
    assert "Only the host" in (await room.say(CITRA, "uno kick", member=ANA)).text
    await room.say(BUDI, "uno kick", member=ANA)
    assert "Budi (host)" in room.public().text
    assert "cannot join it again" in (await room.press(ANA, room.public(), "Join")).text


async def test_leaving_on_your_turn_returns_your_cards_and_passes_turn_and_host_on(room):
    await room.start_uno(ANA, BUDI, CITRA)
    await room.rig("Red 5", *HANDS)
    await room.say(ANA, "uno leave")
    assert all_cards(await room.table()) == Counter(DECK)
    assert "**Budi** to play" in room.public().text and "host: Budi" in room.public().text
    assert list(buttons(room.panel(ANA))) == ["All games"] and not room.panel(ANA).picture


async def test_leaving_and_rejoining_gives_no_fresh_hand(room):
    await room.start_uno(ANA, BUDI, CITRA, target=500)
    await room.say(CITRA, "uno leave")
    assert "fresh hand" in (await room.press(CITRA, room.public(), "Join")).text
    await room.rig("Red 5", "Red 7", "Blue 1")
    await room.play(ANA, "Red 7")
    assert "Citra" in (await room.press(CITRA, room.public(), "Join")).text
    assert await room.sql("SELECT won FROM results WHERE member = ?", CITRA.id) == [(0,)]


async def test_a_computer_takes_over_rather_than_leave_one_player_alone(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", *HANDS[:2])
    await room.say(ANA, "uno leave")
    assert "Kancil played Red 7" in room.public().text and "**Budi** to play" in room.public().text


async def test_joining_in_mid_round(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", *HANDS[:2])
    panel = await room.play(ANA)
    await room.press(DITA, room.public(), "Join")
    table = await room.table()
    assert len(table.round.hands[2]) == 7 and all_cards(table) == Counter(DECK)
    assert room.panel(DITA).picture
    await room.press(ANA, panel, "Red 7")
    assert "Ana played Red 7" in room.public().text


async def test_a_challenge_hits_the_right_player_after_someone_leaves(room):
    await room.start_uno(ANA, BUDI, CITRA, DITA)
    await room.rig("Red 5", "Blue 9", "Wild Draw Four, Red 9, Blue 3", "Yellow 7, Yellow 2", "Green 1", turn=1)
    await room.play(BUDI, "Wild Draw Four", "Green")
    await room.say(ANA, "uno leave")
    await room.play(CITRA, "Challenge")
    assert [len(hand) for hand in (await room.table()).round.hands] == [6, 2, 1]


async def test_a_timeout_draws_and_passes(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", *HANDS[:2])
    panel = await room.play(ANA)
    await room.wait(89)
    assert "ran out" not in room.public().text
    await room.wait(1)
    assert "Ana ran out of time" in room.public().text and "Ana drew a card and passed" in room.public().text
    assert "nothing changed" in (await room.press(ANA, panel, "Red 7")).text


async def test_timing_out_while_choosing_a_colour(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Wild, Blue 1", HANDS[1])
    choice = await room.play(ANA, "Wild")
    await room.wait(90)
    assert "nothing changed" in (await room.press(ANA, choice, "Blue")).text
    assert WILD in (await room.table()).round.hands[0] and "**Budi** to play" in room.public().text


async def test_timing_out_on_a_first_card_wild(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Wild", *HANDS[:2])
    async with room.editing_table() as table:
        table.round.phase = "colour"
    assert list(buttons(await room.play(ANA)))[:4] == ["Red", "Yellow", "Green", "Blue"]
    await room.wait(90)
    assert (await room.table()).round.colour != NO_COLOUR and "**Budi** to play" in room.public().text


async def test_a_penalty_on_an_empty_pile_does_not_deadlock(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red Draw Two, Blue 1, Blue 2", "Yellow 3")
    async with room.editing_table() as table:
        table.round.hands[1] = sorted(table.round.hands[1] + table.round.pile)
        table.round.pile = []
    assert "Your turn" in (await room.play(ANA, "Red Draw Two")).text
    await room.play(ANA, "Draw")
    assert "**Budi** to play" in room.public().text and all_cards(await room.table()) == Counter(DECK)


async def miss_three_turns(room):
    await room.start_uno(ANA, BUDI)
    for _ in range(3):
        await room.rig("Red 5", *HANDS[:2], next_draws="Green 8")
        await room.wait(90)


async def test_three_timeouts_hand_the_seat_to_a_computer_until_the_player_comes_back(room):
    await miss_three_turns(room)
    assert "A computer now plays for Ana" in room.public().text and "host: Budi" in room.public().text
    await room.wait(90)
    assert "Ana played Red 7" in room.public().text

    await room.press(ANA, room.panel(ANA), "Take my seat back")
    table = await room.table()
    assert table.round.hands[0] == cards("Blue 1, Blue 2, Green 8") and table.chairs[0].is_present


async def test_a_move_resets_the_count_of_timeouts(room):
    await room.start_uno(ANA, BUDI)
    for moves in (False, False, True, False, False):
        await room.rig("Red 5", *HANDS[:2])
        await (room.play(ANA, "Red 7") if moves else room.wait(90))
    assert (await room.table()).chairs[0].is_present


async def test_a_round_won_by_a_stand_in_is_not_the_players_win(room):
    await miss_three_turns(room)
    await room.rig("Red 5", "Red 1", "Red 3, Yellow 4, Yellow 3", turn=1)
    await room.play(BUDI, "Red 3")
    assert "A computer wins the round for Ana" in room.public().text
    assert "does not count as their win" in room.public().text
    assert await room.sql("SELECT sum(won), count(*) FROM results") == [(0, 2)]


async def test_computers_do_not_play_on_when_everyone_is_away(room):
    await room.start_uno(ANA, BUDI, computers=1)
    for turn in (0, 2) * 3:
        await room.rig("Red 5", "Blue 1, Blue 2", *HANDS[1:], turn=turn, next_draws="Green 9, Green 8, Green 7")
        await room.wait(90)
    assert "Paused" in room.public().text
    assert await room.wait(14 * 60) == []
    await room.wait(60)
    assert "can resume it for 30 days" in room.public().text


async def test_the_game_ends_when_the_last_person_leaves(room):
    await room.start_uno(ANA, computers=3)
    await room.say(ANA, "uno leave")
    assert "no people were left" in room.public().text
    assert await room.wait(3600) == []


async def test_a_late_click_on_leave_does_not_cost_the_round_just_dealt(room):
    lobby = await room.press(BUDI, await room.say(ANA, "uno new"), "Join")
    await room.press(ANA, lobby, "Start")
    assert "dealt just before" in (await room.press(BUDI, lobby, "Leave")).text
    assert len((await room.table()).people) == 2


async def test_a_newcomer_cannot_evict_a_host_who_was_waiting_alone(room):
    lobby = await room.say(ANA, "uno new")
    await room.wait(600)
    await room.press(BUDI, lobby, "Join")
    assert "Only the host" in (await room.say(BUDI, "uno kick", member=ANA)).text


async def test_players_cut_off_while_other_shards_played_on_get_time_to_act(room):
    await room.start_uno(ANA, BUDI)
    await room.wait(1)
    room.time += 1200
    await room.say(CITRA, "uno new", NEXT_DOOR)
    await room.app.resume()
    assert await room.wait(89) == []
    assert await room.wait(1)
