"""From one round to the next: results that stand, rematches, the tally, pausing and Review."""

import pytest

from bot.commands.uno.session import Session
from tests.bot.room import ADMIN, ANA, BUDI, CITRA, DAY, DITA, HOUR, NEXT_DOOR, buttons


async def win(room, member):
    session = await room.session()
    seat = session.table.seat_of(session.game.number_of(member.id))
    hands = ["Red 7" if other == seat else f"Blue {other + 1}" for other in range(len(session.table.chairs))]
    await room.rig("Red 5", *hands, turn=seat)
    await room.play(member, "Red 7")
    return room.public()


async def has_cards(message):
    return bool(message.picture) and "Your hand" in (await message.picture()).alt


async def test_the_matchs_winner_leads_though_another_won_its_last_round(room):
    await room.start_uno(ANA, BUDI, CITRA, rules=["play_on"], target=100)
    await room.rig("Red 5", "Red 7", "Red 1", "Blue 9")
    async with room.editing_table() as table:
        table.chairs[1].score = 95
    await room.play(ANA, "Red 7")
    await room.play(BUDI, "Red 1")
    text, alt = room.public().text, (await room.public().picture()).alt
    assert "🏆 Budi wins the match\nAna wins the round" in text and "🥇 Budi: **104**\n- 🥈 Ana: **10**" in text
    assert "Winner: Budi" in alt and "Place" not in alt


async def test_the_highest_score_wins_a_match_though_its_holder_left(room):
    await room.start_uno(ANA, BUDI, CITRA, DITA, rules=["play_on"], target=5)
    await room.rig("Red 5", "Red 7", "Red 1", "Red 2", "Blue 9")
    await room.play(ANA, "Red 7")
    await room.say(ANA, "uno leave")
    await room.play(BUDI, "Red 1")
    await room.play(CITRA, "Red 2")
    assert "Ana wins the match" in room.public().text


async def test_leaving_a_two_seat_match_and_rejoining_does_not_copy_the_score(room):
    await room.start_uno(ANA, BUDI, target=500)
    async with room.editing_table() as table:
        table.chairs[1].score = 300
    await room.say(BUDI, "uno leave")
    await room.press(BUDI, await win(room, ANA), "Join")
    assert [chair.score for chair in (await room.table()).chairs] == [2, 0, 300]


@pytest.mark.parametrize("commands", [["uno leave"], ["uno kick"], ["uno end"], ["uno pause"], ["uno kick", "uno end"]])
async def test_a_finished_rounds_result_stands_whatever_happens_before_the_next(room, commands):
    await room.start_uno(ANA, BUDI, computers=1, target=500)
    ending, results = await win(room, ANA), await room.sql("SELECT * FROM results")
    for command in commands:
        await room.say(ANA, command)
    assert room.public().text.startswith(ending.text) and await room.public().picture() == await ending.picture()
    assert await room.sql("SELECT * FROM results") == results


async def test_the_last_person_is_asked_before_a_lobby_closes_and_end_names_its_cost(room):
    lobby = await room.say(ANA, "uno new", computers=1)
    assert "the game will end" in (await room.press(ANA, lobby, "Leave")).text
    assert "loss" not in (await room.press(ANA, lobby, "End")).text
    question = await room.press(ANA, await room.press(ANA, lobby, "Start"), "End")
    assert "count as a loss" in question.text
    await room.press(ANA, question, "End")
    assert await room.sql("SELECT won FROM results") == [(0,)]


async def test_a_rematch_takes_one_tap_each_and_the_tally_goes_on(room):
    await room.start_uno(ANA, BUDI, CITRA)
    for winner in (BUDI, ANA, BUDI):
        ending = await win(room, winner)
        for member in (CITRA, CITRA, ANA):
            assert "You are in" in (await room.press(member, ending, "Rematch")).text
        await room.press(BUDI, ending, "Rematch")
        assert all([await has_cards(room.panel(member)) for member in (ANA, BUDI, CITRA)])
    assert "Tonight: Budi\u00a0**2** · Ana\u00a0**1** · Citra\u00a0**0**" in ending.text


@pytest.mark.parametrize(("hours", "wins"), [(5, 2), (7, 1)])
async def test_the_tally_outlasts_a_new_table_but_not_the_evening(room, hours, wins):
    await room.start_uno(ANA, BUDI)
    await win(room, ANA)
    await room.wait(hours * HOUR)
    await room.start_uno(BUDI, ANA)
    assert f"Tonight: Ana\u00a0**{wins}**" in (await win(room, ANA)).text


async def test_the_tally_outlasts_a_rematch_that_never_began(room):
    await room.start_uno(ANA, BUDI)
    await room.press(ANA, await win(room, BUDI), "Rematch")
    await room.wait(16 * 60)
    await room.start_uno(ANA, BUDI)
    assert "Tonight: Ana\u00a0**1** · Budi\u00a0**1**" in (await win(room, ANA)).text


@pytest.mark.parametrize("is_ended", [False, True])
async def test_a_win_before_a_long_pause_stays_in_its_ending_and_out_of_the_next_tally(room, is_ended):
    await room.start_uno(ANA, BUDI, target=500)
    await win(room, ANA)
    await room.say(ANA, "uno pause")
    await room.wait(5 * DAY)
    assert "Tonight: Ana\u00a0**1**" in (await room.say(ANA, "uno resume")).text
    if is_ended:
        await room.say(ANA, "uno end")
        await room.start_uno(ANA, BUDI)
    else:
        await room.press(ANA, room.public(), "Next round")
    assert "Tonight: Budi\u00a0**1** · Ana\u00a0**0**" in (await win(room, BUDI)).text


@pytest.mark.parametrize("leavers", [(ANA, CITRA), (BUDI, ANA)])
async def test_partners_who_leave_and_come_back_keep_their_team_and_its_score(room, leavers):
    await room.start_uno(ANA, BUDI, CITRA, DITA, teams=True, target=500)
    await win(room, BUDI if BUDI in leavers else ANA)
    before = {(chair.player, chair.side, chair.score) for chair in (await room.table()).chairs}
    for member in leavers:
        await room.say(member, "uno leave")
    for member in leavers:
        await room.press(member, room.public(), "Join")
    assert {(chair.player, chair.side, chair.score) for chair in (await room.table()).chairs} == before


async def test_removing_the_easy_computer_does_not_make_a_win_hard(room):
    lobby = await room.say(ANA, "uno new")
    await room.tap(ANA, lobby, "Add a computer: Hard", "Add a computer: Easy", "Start")
    await room.say(ANA, "uno kick")
    await win(room, ANA)
    assert await room.sql("SELECT level FROM results") == [("easy",)]


async def test_end_asks_again_if_cards_were_dealt_since_it_asked(room):
    await room.start_uno(ANA, BUDI, target=500)
    ending = await win(room, ANA)
    question = await room.press(ANA, ending, "End")
    await room.press(BUDI, ending, "Next round")
    assert "count as a loss" in (await room.press(ANA, question, "End")).text and (await room.table()).round


async def test_a_command_that_may_be_meant_for_a_paused_game_does_not_end_a_private_one(room):
    await room.start_uno(ANA, BUDI)
    await room.say(ANA, "uno pause")
    hand = await room.say(ANA, "uno new", private=True)
    assert "is paused" in (await room.say(ANA, "uno end")).text
    assert (await room.say(ANA, "uno hand")).key == (await room.say(ANA, "uno resume", NEXT_DOOR)).key == hand.key


async def test_the_host_may_start_a_rematch_without_a_straggler_who_can_still_come_in(room):
    await room.start_uno(ANA, BUDI, CITRA)
    ending = await win(room, ANA)
    for member in (ANA, BUDI):
        await room.press(member, ending, "Rematch")
    await room.press(ANA, room.panel(ANA), "Start")
    assert await has_cards(room.panel(BUDI)) and await has_cards(await room.press(CITRA, ending, "Rematch"))


async def test_a_rematch_does_not_wait_for_one_who_was_away_and_their_own_tap_seats_them(room):
    await room.start_uno(ANA, BUDI, CITRA)
    async with room.editing_table() as table:
        table.chairs[2].timeouts = 3
    ending = await win(room, ANA)
    await room.press(ANA, ending, "Rematch")
    assert await has_cards(await room.press(BUDI, ending, "Rematch")) and "deals in Citra" in room.public().text
    assert await has_cards(await room.press(CITRA, ending, "Rematch"))
    assert len((await room.table()).present) == 3


@pytest.mark.parametrize("has_started", [False, True])
async def test_in_teams_one_who_was_away_takes_back_the_seat_that_a_computer_filled(room, has_started):
    await room.start_uno(ANA, BUDI, CITRA, DITA, teams=True)
    async with room.editing_table() as table:
        sides = {chair.player: chair.side for chair in table.chairs}
        table.chairs[table.seat_of(3)].timeouts = 3
    ending = await win(room, ANA)
    for member in (ANA, BUDI, CITRA):
        await room.press(member, ending, "Rematch")
    lobby = await room.press(ANA, room.public(), "Add computer")
    if has_started:
        assert "deals in Dita" in (await room.press(ANA, lobby, "Start")).text
    before = await room.table()
    assert await has_cards(await room.press(DITA, ending, "Rematch"))
    after = await room.table()
    assert {chair.player: chair.side for chair in after.chairs} == sides and not after.invited
    assert not has_started or after.round.hands == before.round.hands


@pytest.mark.parametrize("is_removed", [False, True])
async def test_turning_a_rematch_down_deals_for_the_others(room, is_removed):
    await room.start_uno(ANA, BUDI, CITRA)
    ending = await win(room, ANA)
    for member in (ANA, BUDI):
        await room.press(member, ending, "Rematch")
    await (room.say(ANA, "uno kick", member=CITRA) if is_removed else room.say(CITRA, "uno leave"))
    assert await has_cards(room.panel(ANA)) and len((await room.table()).chairs) == 2


async def test_a_paused_game_frees_the_channel_and_comes_back_as_it_was(room):
    await room.start_uno(ANA, BUDI, target=500)
    hands, before = [await room.play(member) for member in (ANA, BUDI)], await room.table()
    assert "Only the host" in (await room.say(BUDI, "uno pause")).text
    await room.say(ANA, "uno pause")
    paused = room.public()
    for member, hand in zip((ANA, BUDI), hands, strict=True):
        assert "Paused" in (await room.press(member, hand, next(iter(buttons(hand))))).text
    await room.say(CITRA, "uno new")
    assert "Another table" in (await room.say(BUDI, "uno resume")).text
    await room.wait(29 * DAY)
    await room.restart()
    assert "Only one of its players" in (await room.press(CITRA, paused, "Resume")).text
    assert f"<#{paused.place.channel}>" in (await room.say(BUDI, "uno resume", NEXT_DOOR)).text
    assert "My hand" in buttons(await room.say(BUDI, "uno resume"))
    assert await has_cards(room.standing[hands[1].key]) and await room.wait(4) == []
    assert Session(room.services, await room.services.games.load(paused.key.game)).table.round == before.round


@pytest.mark.parametrize(("days", "answer"), [(29, "Ana: **2**"), (31, "game is over")])
async def test_an_idle_match_pauses_itself_and_is_kept_for_thirty_days(room, days, answer):
    await room.start_uno(ANA, BUDI, target=500)
    await win(room, ANA)
    await room.wait(16 * 60)
    paused = room.public()
    await room.wait(days * DAY)
    assert answer in (await room.press(BUDI, paused, "Resume")).text


async def test_resume_also_brings_back_a_table_where_everyone_is_away(room):
    await room.start_uno(ANA, BUDI)
    async with room.editing_table() as table:
        for chair in table.chairs:
            chair.timeouts = 3
    assert await has_cards(await room.say(BUDI, "uno resume")) and "Paused" not in room.public().text


@pytest.mark.parametrize("is_over", [False, True])
async def test_a_moderator_takes_a_table_off_the_screen(room, is_over):
    await room.start_uno(ANA, BUDI)
    if is_over:
        await win(room, ANA)
    assert "Only a moderator" in (await room.say(ANA, "uno remove")).text
    question = await room.say(ADMIN, "uno remove")
    assert "Only a moderator" in (await room.press(ANA, question, "Remove the table")).text
    await room.press(ADMIN, question, "Remove the table")
    table = room.public()
    assert (table.text, table.picture, table.rows) == ("### UNO\nA moderator removed this table.", None, ())
    assert "Join" in buttons(await room.say(BUDI, "uno new"))


async def test_review_pictures_a_turn_where_hard_would_have_kept_the_wild(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Wild, Red 7, Red 8, Blue 2, Green 3", "Yellow 1, Yellow 2, Yellow 3, Yellow 4")
    await room.play(ANA, "Wild", "Green")
    ending = await win(room, BUDI)
    await room.restart()
    review = await room.press(ANA, ending, "Review")
    assert review.viewer == ANA.id and not room.response.updates
    assert "You played Wild" in review.text and "Hard's choice: Play Red" in review.text
    alt = (await review.picture()).alt
    assert "Top card: Red 5" in alt and "Budi: 4 cards" in alt and "Yellow" not in alt + review.text
    assert "Hard would have played the same" in (await room.press(BUDI, ending, "Review")).text
    assert "nothing to review" in (await room.press(CITRA, ending, "Review")).text


async def test_review_works_during_the_next_round_and_never_shows_that_one(room):
    await room.start_uno(ANA, BUDI, target=500)
    kept = await room.press(ANA, await win(room, ANA), "Next round")
    await room.rig("Red 5", "Wild, Red 7, Red 8, Blue 2, Green 3", "Yellow 1, Yellow 2, Yellow 3, Yellow 4")
    await room.play(ANA, "Wild", "Green")
    assert "played the same" in (await room.press(ANA, kept, "Review")).text
    await win(room, BUDI)
    assert "Only the last round" in (await room.press(ANA, kept, "Review")).text
