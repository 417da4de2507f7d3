"""An evening of UNO: threads, places, endings, rematches, and running a table without commands."""

import pytest

from bot.chat import Command, Desk, Key, Member, NoThread, Place, Placing
from bot.commands.uno.changes import standing
from bot.storage.posts import Post
from solvers.wording import Text
from tests.bot.room import ADMIN, ANA, BUDI, CITRA, DITA, DM, HERE, NEXT_DOOR, buttons, cards
from tests.solvers.uno.classic import DECK, card_name


class ThreadDesk(Desk):
    def __init__(self):
        self.threads = []

    async def open_thread(self, name):
        self.threads.append(Place(HERE.server, 500 + len(self.threads), HERE.channel))
        return self.threads[-1].channel


async def new_in_thread(room, member, desk, place=HERE, **options):
    return await room.ask(Command(member, place, "uno new", {"thread": True, **options}, desk))


async def look(message):
    return message.text, message.rows, await message.picture()


async def results(room):
    rows = await room.sql("SELECT member, won, points FROM results")
    return {member: (won, points) for member, won, points in rows}


async def test_an_allowed_channel_hosts_a_table_in_each_thread(room):
    await room.say(ADMIN, "settings", add_channel=HERE.channel)
    await room.say(DITA, "uno new")
    desk = ThreadDesk()
    for host in (ANA, BUDI):
        answer = await new_in_thread(room, host, desk)
        thread = desk.threads[-1]
        assert (answer.place, answer.viewer) == (HERE, None) and f"<#{thread.channel}>" in answer.text
        assert "Citra" in (await room.press(CITRA, room.public(thread), "Join")).text
        await room.say(host, "uno end", thread)
        assert "Start" in buttons(await room.say(host, "uno new", thread))


async def test_a_refused_table_opens_no_thread(room):
    await room.say(ADMIN, "settings", add_channel=HERE.channel)
    desk = ThreadDesk()
    assert "`computers`" in (await new_in_thread(room, ANA, desk, computers=10)).text
    assert "not played in this channel" in (await new_in_thread(room, ANA, desk, NEXT_DOOR)).text
    assert desk.threads == []


async def test_without_the_permission_the_member_is_told_what_to_grant(room):
    class Forbidden(Desk):
        async def open_thread(self, name):
            raise NoThread(Text("Grant Create Public Threads."))

    answer = await new_in_thread(room, ANA, Forbidden())
    assert answer.viewer == ANA.id and "Create Public Threads" in answer.text
    assert await room.sql("SELECT * FROM games") == []


async def test_in_a_thread_or_a_direct_message_the_table_opens_on_the_spot(room):
    desk, thread = ThreadDesk(), Place(HERE.server, 77, HERE.channel)
    for place in (thread, DM):
        lobby = await new_in_thread(room, ANA, desk, place)
        assert lobby.place == place and "Start" in buttons(lobby)
    assert f"<#{HERE.channel}>" in (await new_in_thread(room, BUDI, desk, thread)).text
    assert desk.threads == []


async def test_the_ending_is_a_new_message_that_shows_what_the_others_held(room):
    await room.start_uno(ANA, BUDI, CITRA)
    await room.rig("Red 5", "Red 7", "Wild, Yellow 4", "Blue 2, Blue 2")
    await room.play(ANA, "Red 7")
    ending = room.public()
    assert ending.placing is Placing.REPOST and list(buttons(ending)) == ["Rematch", "Review", "All games"]
    for part in ("Ana wins the round", "Ana: **58**", "Budi: **0** (held Yellow 4 and Wild)", "(held Blue 2 ×2)"):
        assert part in ending.text


async def test_an_ending_that_a_public_button_brings_about_is_a_new_message_too(room):
    await room.start_uno(ANA, computers=1)
    await room.rig("Red 5", "Red 7, Blue 1", "Red 3")
    await room.play(ANA, "Red 7")
    assert "Kancil wins the round" in (await room.press(ANA, room.public(), "UNO!")).text
    assert not room.response.in_place


async def test_after_a_crash_the_ending_is_posted_only_if_it_never_was(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 7", "Yellow 4")
    await room.play(ANA, "Red 7")
    game = (await room.session()).game
    for shown, placing in ((game.revision - 1, Placing.REPOST), (game.revision, Placing.EDIT)):
        room.services.posts.note(Key(game.id), Post(1234, shown))
        await room.restart()
        ending, _ = await standing(room.services, game)
        assert "Ana wins the round" in ending.text and ending.placing is placing


async def test_the_longest_ending_fits_a_message(room):
    people = [Member(n + 1, "*" * 32) for n in range(10)]
    await room.start_uno(*people, target=1)
    deck = [card_name(card) for card in DECK[:-1] if card_name(card) != "Red 5"]
    await room.rig("Red 5", "Red 5", *(", ".join(deck[seat::9]) for seat in range(9)))
    await room.play(people[0], "Red 5")
    assert room.public().text.endswith("Round 1 · first to 1 point")


async def test_playing_on_gives_the_order_and_only_the_first_wins(room):
    await room.start_uno(ANA, BUDI, CITRA, rules=["play_on"])
    await room.rig("Red 5", "Red 7", "Red 1, Blue 9", "Red 3")
    assert "place 1" in (await room.play(ANA, "Red 7")).text
    assert "wins" not in room.public().text and "Ana: Place 1" in (await room.public().picture()).alt
    await room.play(BUDI, "Red 1")
    await room.play(CITRA, "Red 3")
    order = "Ana wins the round\n- 🥇 Ana: **13**\n- 🥈 Citra: **9**\n- 🥉 Budi: **0** (held Blue 9)"
    assert order in room.public().text
    assert await results(room) == {ANA.id: (1, 13), CITRA.id: (0, 9), BUDI.id: (0, 0)}


async def test_one_who_has_gone_out_may_leave_and_keeps_the_win(room):
    await room.start_uno(ANA, BUDI, CITRA, DITA, rules=["play_on"])
    await room.rig("Red 5", "Red 7", "Red 1", "Blue 3", "Blue 4")
    await room.play(ANA, "Red 7")
    assert "loss" not in (await room.press(ANA, room.public(), "Leave")).text
    await room.say(ANA, "uno leave")
    await room.play(BUDI, "Red 1")
    await room.say(DITA, "uno leave")
    assert "🥇 Ana: **8**\n- 🥈 Budi: **7**\n- 🥉 Citra" in room.public().text
    assert await results(room) == {ANA.id: (1, 8), BUDI.id: (0, 7), CITRA.id: (0, 0), DITA.id: (0, 0)}


async def test_computers_settle_their_places_at_once_and_my_last_move_is_still_told(room):
    await room.start_uno(ANA, computers=9, rules=["play_on"])
    await room.rig("Red 5", "Red 7", *(f"Blue {n}, Green {n}" for n in range(1, 10)))
    await room.play(ANA, "Red 7")
    assert all(part in room.public().text for part in ("Ana played Red 7.\n-# …", "🥇 Ana", "`10`"))


async def test_leave_end_and_remove_ask_first_once_the_cards_are_dealt(room):
    table = await room.start_uno(ANA, BUDI, CITRA, computers=1)
    before = await room.dump()
    questions = {label: await room.press(ANA, table, label) for label in ("Remove computer", "Leave", "End")}
    assert all(question.viewer == ANA.id for question in questions.values())
    assert not (await room.press(ANA, questions["End"], "Cancel")).rows
    for label in ("Remove computer", "End"):
        assert "Only the host" in (await room.press(BUDI, table, label)).text
        assert "Only the host" in (await room.press(BUDI, questions[label], label)).text
    assert "not at this table" in (await room.press(DITA, table, "Leave")).text
    assert await room.dump() == before

    await room.press(ANA, questions["Remove computer"], "Remove computer")
    assert "Kancil was removed" in room.public().text
    await room.press(ANA, questions["Leave"], "Leave")
    assert "Ana left" in room.public().text
    await room.press(ADMIN, await room.press(ADMIN, table, "End"), "End")
    assert room.response.in_place and "was ended" in room.public().text


async def test_the_lobby_removes_one_computer_a_tap_and_none_after_the_deal(room):
    lobby = await room.say(ANA, "uno new", computers=3)
    smaller = await room.press(ANA, lobby, "Remove computer")
    assert "nobody was removed" in (await room.press(ANA, lobby, "Remove computer")).text
    await room.press(ANA, smaller, "Start")
    assert "nobody was removed" in (await room.press(ANA, smaller, "Remove computer")).text
    assert len((await room.table()).computers) == 2


async def test_a_score_survives_leaving_and_joining_between_rounds(room):
    await room.start_uno(ANA, BUDI, target=500)
    await room.rig("Red 5", "Red 7", "Wild, Yellow 4")
    await room.play(ANA, "Red 7")
    await room.press(ANA, room.public(), "Leave")
    assert "Ana: **54**" in (await room.press(ANA, room.public(), "Join")).text


async def test_a_host_who_kicks_themself_has_left_and_lost(room):
    await room.start_uno(ANA, BUDI, CITRA)
    await room.rig("Red 5", "Blue 1", "Red 7", "Blue 2")
    await room.say(ANA, "uno kick", member=ANA)
    assert "Ana left" in room.public().text
    await room.play(BUDI, "Red 7")
    assert (await results(room))[ANA.id] == (0, 0)


async def test_a_removed_player_is_logged_as_removed(room):
    await room.start_uno(ANA, BUDI, CITRA)
    for member in (CITRA, BUDI):
        await room.say(ANA, "uno kick", member=member)
        assert f"{member.name} was removed" in room.public().text and " left" not in room.public().text


async def test_nobody_else_is_shown_a_draw_that_fits_until_it_is_played_or_passed(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Blue 1, Blue 2, Blue 3", "Yellow 3, Yellow 4", next_draws="Red 9")

    async def others_see():
        return [await look(await room.say(BUDI, command)) for command in ("uno table", "uno hand")]

    before, hand = await others_see(), await room.play(ANA, "Draw")
    assert list(buttons(hand)) == ["Red 9", "Pass", "Hint"] and not room.response.updates
    assert await others_see() == before
    await room.press(ANA, hand, "Pass")
    assert "> Ana drew a card and passed" in room.public().text


@pytest.mark.parametrize("rules", [[], ["force_play"]])
async def test_a_drawn_card_that_does_not_fit_ends_the_turn_and_only_its_holder_learns_which_it_was(room, rules):
    await room.start_uno(ANA, BUDI, rules=rules)
    await room.rig("Red 5", "Blue 1, Blue 2", "Yellow 3", next_draws="Green 9")
    hand = await room.play(ANA, "Draw")
    assert "You drew Green 9" in hand.text and "**Budi** to play" in hand.text and "Pass" not in buttons(hand)
    assert "Ana drew a card and passed" in room.public().text
    assert "Green 9" not in str([await look(message) for message in (room.public(), room.panel(BUDI))])


async def test_a_second_tap_on_draw_finds_it_disabled_in_the_same_place(room):
    await room.start_uno(ANA, computers=1)
    await room.rig("Red 5", "Blue 1, Blue 2", "Red 3, Yellow 4, Yellow 5", next_draws="Red 9")
    first = (await room.play(ANA, "Draw")).rows[-1][0]
    assert (first.label, first.disabled) == ("Draw", True)


async def test_a_second_tap_after_taking_a_penalty_does_not_draw_the_next_turn_away(room):
    await room.start_uno(ANA, computers=1, rules=["stacking"])
    await room.rig("Red Draw Two", "Blue 1", "Red 3, Yellow 4, Yellow 5")
    async with room.editing_table() as table:
        table.round.phase, table.round.penalty = "penalty", 2
    hand = await room.play(ANA, "Draw 2")
    await room.wait(2)
    assert "ignored" in (await room.press(ANA, hand, "Draw")).text
    assert len((await room.table()).round.hands[0]) == 3
    await room.wait(1)
    assert "You drew" in (await room.press(ANA, hand, "Draw")).text


async def test_a_drawn_card_that_must_be_played_takes_no_second_tap(room):
    await room.start_uno(ANA, BUDI, rules=["force_play", "draw_to_match"])
    await room.rig("Red 5", "Blue 1, Blue 2", "Green 1, Green 2", next_draws="Yellow 3, Red 9")
    hand = await room.play(ANA, "Draw")
    round = (await room.table()).round
    assert (round.turn, card_name(round.top), round.hands[0]) == (1, "Red 9", cards("Blue 1, Blue 2, Yellow 3"))
    for message in (room.public(), hand):
        told = message.text + (await message.picture()).alt
        assert "Ana drew 2 cards" in told and "Ana played Red 9" in told


@pytest.mark.parametrize(
    ("held", "drawn", "rules"),
    [("Blue 1, Blue 2", "Wild", []), ("Blue 1, Blue 2", "Red 7", ["seven_zero"]), ("Blue 1", "Red 9", [])],
)
async def test_it_waits_if_there_is_a_colour_or_a_swap_to_choose_or_uno_to_call(room, held, drawn, rules):
    await room.start_uno(ANA, BUDI, CITRA, rules=["force_play", *rules])
    await room.rig("Red 5", held, "Green 1, Green 2", "Green 3, Green 4", next_draws=drawn)
    hand = await room.play(ANA, "Draw")
    assert drawn in buttons(hand) and "Pass" not in buttons(hand)
    assert not room.response.updates


async def test_my_colour_chooser_stays_while_others_act(room):
    await room.start_uno(ANA, BUDI, CITRA)
    await room.rig("Red 5", "Red 7, Blue 1", "Wild, Yellow 3, Yellow 4", "Green 1, Green 2")
    await room.play(ANA, "Red 7")
    await room.play(BUDI, "Wild")
    await room.play(ANA, "UNO!")
    await room.press(DITA, room.public(), "Join")
    assert "Wild (green)" in (await room.press(BUDI, room.panel(BUDI), "Green")).text


async def test_people_have_time_to_catch_before_the_computer_that_is_next(room):
    await room.start_uno(ANA, BUDI, computers=1)
    await room.rig("Red 5", "Red 7, Blue 1", "Red 3, Yellow 2, Yellow 4", "Green 1, Green 2")
    await room.play(ANA, "Red 7")
    await room.wait(9.9)
    await room.press(BUDI, room.panel(BUDI), "Catch")
    assert "Budi caught Ana" in room.public().text and "💥 Budi caught Ana" in room.panel(ANA).text


async def test_a_paused_game_never_says_that_a_computer_is_playing(room):
    await room.start_uno(ANA, CITRA)
    for turn in (0, 1) * 3:
        await room.rig("Red 5", "Blue 1, Blue 2, Blue 3", "Yellow 1, Yellow 2, Yellow 3", turn=turn)
        await room.wait(90)
    async with room.editing_table() as table:
        table.log.append("A computer now plays for {0}.")  # as format 1 stored it
    for message in (await room.say(BUDI, "uno table"), room.panel(ANA), await room.press(ANA, room.public(), "UNO!")):
        assert "Paused" in message.text and "computer" not in message.text


async def test_my_move_stays_in_the_log_after_nine_computers(room):
    await room.start_uno(ANA, computers=9)
    await room.rig("Red 5", "Red 0, Blue 0", *(f"Red {n}, Green {n}" for n in range(1, 10)))
    hand = await room.play(ANA, "Red 0", "UNO!")
    assert "Ana played Red 0" in (await hand.picture()).alt and "Ana played Red 0" in room.public().text


async def test_a_rematch_has_the_servers_new_settings_and_the_tables_old_rules(room):
    await room.start_uno(ANA, BUDI, rules=["stacking"])
    await room.rig("Red 5", "Red 7", "Yellow 4")
    await room.play(ANA, "Red 7")
    ending = room.public()
    await room.say(ADMIN, "settings", turn_seconds=30, turn_pings=False, house_rules="play on for places")
    await room.press(ANA, ending, "Rematch")
    assert room.public().key != ending.key and "House rules: Stacking · 30 s a turn" in room.public().text
    await room.press(BUDI, ending, "Rematch")
    assert (await room.table()).round and await room.wait(29) == []


async def test_a_thread_opens_where_the_time_zone_is_an_offset(room):
    await room.say(ADMIN, "settings", time_zone="GMT+7")
    desk = ThreadDesk()
    await new_in_thread(room, ANA, desk)
    assert "Start" in buttons(room.public(desk.threads[0]))


@pytest.mark.parametrize("from_hand", [False, True])
async def test_next_round_leaves_the_ending_and_deals_below_it(room, from_hand):
    await room.start_uno(ANA, BUDI, target=500)
    await room.rig("Red 5", "Red 7", "Wild, Yellow 4")
    await room.play(ANA, "Red 7")
    kept = await room.press(BUDI, room.panel(BUDI) if from_hand else room.public(), "Next round")
    assert (kept.viewer, kept.key, list(buttons(kept)), room.response.in_place) == (None, None, ["Review"], False)
    assert "Ana wins the round" in kept.text and "(held Yellow 4 and Wild)" in kept.text and "closes" not in kept.text
    assert "round 2" in room.public().text
    assert room.public().placing is room.panel(BUDI).placing is Placing.REPOST


async def test_an_onlooker_who_presses_rematch_is_shown_the_table_that_is_open(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 7", "Yellow 4")
    await room.play(ANA, "Red 7")
    ending = room.public()
    await room.press(ANA, ending, "Rematch")
    assert "Join" in buttons(await room.press(CITRA, ending, "Rematch"))


async def test_removing_one_who_has_gone_out_does_not_take_their_win(room):
    await room.start_uno(ANA, BUDI, CITRA, rules=["play_on"])
    await room.rig("Red 5", "Red 1", "Red 7", "Blue 3", turn=1, next_draws="Green 9")
    await room.play(BUDI, "Red 7")
    await room.say(ANA, "uno kick", member=BUDI)
    await room.play(CITRA, "Draw")
    await room.play(ANA, "Red 1")
    assert (await results(room))[BUDI.id] == (1, 4)


async def test_a_useless_card_that_an_earlier_release_left_drawn_can_be_passed(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 1, Green 9", "Yellow 3")
    async with room.editing_table() as table:
        table.round.phase, [table.round.drawn] = "drawn", cards("Green 9")
    assert "**Pass.** The card that you drew cannot be played" in (await room.play(ANA, "Hint")).text
    assert "**Budi** to play" in (await room.play(ANA, "Pass")).text


async def test_a_secret_draw_keeps_the_clock_running_and_timing_out_draws_no_second_card(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Blue 1, Blue 2", "Yellow 3", next_draws="Red 9")
    await room.wait(60)
    await room.play(ANA, "Draw")
    await room.wait(30)
    assert "**Budi** to play" in room.public().text and len((await room.table()).round.hands[0]) == 3


async def test_leaving_is_said_once(room):
    table = await room.start_uno(ANA, BUDI, CITRA)
    answer = await room.press(BUDI, await room.press(BUDI, table, "Leave"), "Leave")
    assert answer.text == "You are no longer at this table."
