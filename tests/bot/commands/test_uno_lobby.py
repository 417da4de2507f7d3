"""Opening a table: the lobby's settings, teams, invitations, private games and places without the bot."""

from dataclasses import replace

import pytest

from bot.chat import Click, Member, Menu
from bot.commands.core.controls import control_id
from bot.commands.uno.session import Session
from solvers.uno.decks import DECKS
from solvers.uno.setup import Rules
from tests.bot.room import ADMIN, ANA, BUDI, CITRA, DAY, DITA, DM, HERE, NEXT_DOOR, buttons, menu
from tests.solvers.uno import tables


async def from_the_panel(room, member, label, place=HERE):
    return await room.press(member, await room.say(member, "play", place), label)


async def newest(room):
    """Public or not."""
    return Session(room.services, await room.services.games.load(max(room.standing).game))


async def win_alone(room):
    session = await newest(room)
    session.table.round = tables.table("r5", "r7", "b1", "b2")
    await session.save()
    return await room.play(ANA, "Red 7")


async def test_the_lobby_sets_everything_and_the_hosts_next_table_starts_from_it(room):
    picks = "Flip", "5 cards each", "A match to 200", "Quick pace", "All computers: Easy", "Jump-in"
    lobby = await room.tap(ANA, await room.say(ANA, "uno new", computers=1), *picks)
    shown = "Flip", "5 cards each", "first to 200", "20 s a turn", "Kancil (Easy)", "Jump-in"
    assert all(part in lobby.text for part in shown)
    await room.say(ANA, "uno end")
    await room.restart()
    again, anothers = await room.say(ANA, "uno new", computers=1), await room.say(BUDI, "uno new", NEXT_DOOR)
    assert all(part in again.text and part not in anothers.text for part in shown)


async def test_what_a_host_never_chose_follows_the_server_and_an_option_overrides_both(room):
    await room.say(ANA, "uno new", deck="flip", pace="relaxed")
    await room.say(ANA, "uno end")
    await room.say(ADMIN, "settings", house_rules="jump-in")
    lobby = await room.say(ANA, "uno new", deck="classic")
    assert "Jump-in" in lobby.text and "10 min a turn" in lobby.text and "Flip" not in lobby.text


async def test_last_times_deck_gives_way_to_more_players_than_it_seats(room):
    await room.say(ANA, "uno new", deck="no-mercy")
    await room.say(ANA, "uno end")
    assert "at most 6" in (await room.say(ANA, "uno new", deck="no-mercy", computers=9)).text
    assert "No Mercy" not in (await room.say(ANA, "uno new", computers=9)).text
    assert len((await room.table()).chairs) == 10


@pytest.mark.parametrize(
    ("deck", "offered", "not_offered"),
    [
        ("classic", {"stacking", "mixed_stacking", "seven_zero", "multi_play", "no_hints"}, set()),
        ("flip", {"stacking", "no_bluffing"}, {"seven_zero"}),
        ("no-mercy", {"jump_in"}, {"stacking", "mixed_stacking", "seven_zero", "draw_to_match", "play_on"}),
    ],
)
async def test_the_lobby_offers_only_the_rules_that_mean_something_with_its_deck(room, deck, offered, not_offered):
    lobby = await room.tap(ANA, await room.say(ANA, "uno new"), DECKS[deck].title)
    values = {option.value for option in menu(lobby).options}
    assert offered <= values and not not_offered & values


@pytest.mark.parametrize("options", [{"cards": 2}, {"cards": 16}, {"deck": "spin"}, {"pace": "slow"}, {"with": ANA}])
async def test_a_bad_option_is_named_and_opens_nothing(room, options):
    answer = await room.say(ANA, "uno new", **options)
    assert answer.viewer == ANA.id and f"`{next(iter(options))}`" in answer.text
    assert await room.sql("SELECT * FROM games") == []


async def test_only_the_host_chooses_and_only_before_the_deal(room):
    lobby = await room.press(BUDI, await room.say(ANA, "uno new"), "Join")
    assert "Only the host" in (await room.tap(BUDI, lobby, "Flip")).text
    await room.press(ANA, lobby, "Start")
    assert "cannot change" in (await room.tap(ANA, lobby, "Flip")).text
    assert (await room.table()).rules == Rules()


async def test_a_deck_that_cannot_seat_the_lobby_says_so_and_drops_nobody(room):
    lobby = await room.tap(ANA, await room.say(ANA, "uno new", computers=7), "No Mercy")
    assert "2 to 6 players" in lobby.text and "2 to 6 players" in (await room.press(ANA, lobby, "Start")).text
    assert len((await room.table()).chairs) == 8


async def test_levels_can_be_mixed_and_a_win_is_recorded_at_the_easiest(room):
    lobby = await room.tap(ANA, await room.say(ANA, "uno new"), "Add a computer: Hard", "Add a computer: Easy")
    assert "Kancil (Hard)" in lobby.text and "Komodo (Easy)" in lobby.text
    await room.press(ANA, lobby, "Start")
    await win_alone(room)
    assert "Easy: won 1 of 1" in (await room.say(ANA, "stats")).text


async def test_join_takes_the_shorter_side_and_the_teams_sit_alternately(room):
    lobby = await room.say(ANA, "uno new", teams=True)
    for member in (BUDI, CITRA):
        lobby = await room.press(member, lobby, "Join")
    assert "Ana (host), Citra" in lobby.text and "even number" in (await room.press(ANA, lobby, "Start")).text
    lobby = await room.press(BUDI, await room.press(DITA, lobby, "Join"), "Switch team")
    assert "same size" in (await room.press(ANA, lobby, "Start")).text
    await room.press(ANA, await room.press(CITRA, lobby, "Switch team"), "Start")
    assert (await room.session()).seat_names() == ["Ana", "Citra", "Budi", "Dita"]


async def test_partners_see_each_other_win_together_and_a_leaver_is_replaced(room):
    await room.start_uno(ANA, BUDI, CITRA, DITA, teams=True)
    await room.rig("Red 5", "Red 7", "Blue 1, Blue 2", "Green 9, Wild", "Yellow 4, Yellow 6")
    alt = (await (await room.play(ANA)).picture()).alt
    assert "Your partner Citra holds: Green 9; Wild" in alt and "Blue" not in alt and "Yellow" not in alt
    assert "teams cannot change" in (await room.press(ADMIN, room.public(), "Join")).text
    await room.say(DITA, "uno leave")
    await room.play(ANA, "Red 7")
    assert all("Ana and Citra win the round" in message.text for message in (room.public(), room.panel(BUDI)))
    assert "- Ana and Citra: **13**\n- Budi and 🤖\u00a0Kancil: **0** (4 cards left)" in room.public().text
    won = await room.sql("SELECT member, won, points FROM results ORDER BY member")
    assert won == [(ANA.id, 1, 13), (BUDI.id, 0, 0), (CITRA.id, 1, 13), (DITA.id, 0, 0)]


async def test_an_invitation_pings_once_and_seats_only_whoever_accepts(room):
    await room.say(ANA, "uno new", **{"with": BUDI})
    [invitation] = room.response.updates
    assert invitation.pings == (BUDI.id,) and "Budi" not in room.public().text
    assert "Budi" in (await room.press(BUDI, invitation, "Join")).text
    assert sum(bool(message.pings) for message in room.sent) == 1


async def test_a_private_game_shows_nothing_in_public_and_leaves_the_channel_free(room):
    hand = await room.say(ANA, "uno new", private=True, computers=2)
    assert "Your hand" in (await hand.picture()).alt
    assert await room.wait(2 * DAY) == []
    assert (await room.say(ANA, "uno resume")).key == hand.key
    assert "game is over" in (await room.press(BUDI, hand, "End")).text
    assert "Ana wins the round" in (await win_alone(room)).text
    assert all(message.viewer for message in room.sent)
    await room.say(ANA, "uno new", private=True)
    assert "Join" in buttons(await room.say(BUDI, "uno new"))


async def test_the_panel_deals_at_normal_and_the_ending_offers_the_levels_beside_it(room):
    await from_the_panel(room, ANA, "UNO vs computers")
    assert (await newest(room)).table.easiest_level.key == "normal"
    ending = await win_alone(room)
    assert {"Try Easy", "Try Hard"} <= buttons(ending).keys()
    assert "Your hand" in (await (await room.press(ANA, ending, "Try Hard")).picture()).alt
    assert [label for label in buttons(await win_alone(room)) if "Try" in label] == ["Try Normal"]
    await from_the_panel(room, ANA, "UNO vs computers")
    assert (await newest(room)).table.easiest_level.key == "hard"


async def test_a_private_game_changes_its_deck_without_a_command(room):
    await from_the_panel(room, ANA, "UNO vs computers")
    hand = await room.tap(ANA, await win_alone(room), "Change game", "Flip", "Start")
    assert "The backs of Kancil's cards" in (await hand.picture()).alt
    assert all(message.viewer for message in room.sent)


async def test_a_second_tap_on_a_private_rematch_deals_no_second_game(room):
    await from_the_panel(room, ANA, "UNO vs computers")
    ending = await win_alone(room)
    assert (await room.press(ANA, ending, "Rematch")).key == (await room.press(ANA, ending, "Rematch")).key


async def test_a_private_match_says_so_and_the_next_command_is_for_one_round(room):
    assert "first to 500" in (await room.say(ANA, "uno new", private=True, target=500)).text
    assert "first to" not in (await room.say(ANA, "uno new", private=True)).text


@pytest.mark.parametrize("private", [False, True])
async def test_a_typed_rule_that_the_deck_has_no_use_for_is_named(room, private):
    await room.say(ANA, "uno new", deck="flip", house_rules="seven-zero, stacking", private=private)
    [note] = room.response.updates
    assert note.viewer == ANA.id and note.text.endswith(": Seven-zero")


async def test_unfinished_private_games_are_limited_and_the_oldest_is_offered(room):
    first, *_, last = [await room.say(ANA, "uno new", private=True, computers=1) for _ in range(21)]
    assert "limit is 20" in last.text
    assert (await room.tap(ANA, last, "Open the oldest", "End", "End")).key == first.key
    assert (await room.say(ANA, "uno new", private=True)).picture


async def test_uno_with_friends_opens_a_lobby_or_takes_a_seat_at_the_one_that_is_open(room):
    for member in (ANA, BUDI):
        lobby = await from_the_panel(room, member, "UNO with friends")
    assert lobby.viewer is None and "Ana (host)" in lobby.text and "Budi" in lobby.text
    assert sum(isinstance(row, Menu) for row in lobby.rows) == 3


async def test_where_answers_are_forced_private_a_game_alone_is_offered(room):
    place = replace(HERE, lacks_bot=True, forces_private=True)
    offers = [await room.say(ANA, "uno new", place), await room.ask(Click(ANA, place, control_id("uno.friends"), ()))]
    assert all("only to you" in offer.text for offer in offers) and await room.sql("SELECT * FROM games") == []
    assert "Your hand" in (await (await room.press(ANA, offers[0], "Play alone")).picture()).alt


async def test_nobody_is_invited_to_a_game_that_they_could_not_see(room):
    for place, options in ((DM, {}), (HERE, {"private": True})):
        answer = await room.say(ANA, "uno new", place, **{"with": Member(5, "Eko")}, **options)
        assert "Nobody else can see" in answer.text and not room.response.updates


async def test_forgetme_erases_private_games_and_remembered_choices(room):
    await room.say(ANA, "uno new", private=True)
    await room.start_uno(ANA, BUDI, CITRA, deck="flip")
    await room.say(ANA, "uno pause")
    await room.press(ANA, await room.say(ANA, "forgetme"), "Erase my data")
    assert await room.sql("SELECT role FROM games") == [("paused",)] and await room.sql("SELECT * FROM memos") == []
    assert "Ana" not in str(await room.dump()) + (await room.say(BUDI, "uno resume")).text
