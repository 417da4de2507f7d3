import asyncio

import pytest

from bot.chat import Click, Member, Place
from bot.storage import games
from solvers.catalogue import KINDS
from tests.bot.room import ADMIN, ANA, BUDI, CITRA, DITA, DM, HERE, HOUR, NEXT_DOOR, buttons

SMALL = {"wordsearch": {"size": 8, "theme": "animals"}, "kakuro": {"size": 5}, "antimagic": {"size": 4}, "mahjong": {}}


async def lobby_of(room, *people, kind="kakuro", place=HERE, **options):
    lobby = await room.say(people[0], "puzzle race", place, kind=kind, **SMALL[kind], **options)
    for person in people[1:]:
        lobby = await room.press(person, lobby, "Join")
    return lobby


async def begin(room, *people, **options):
    """The race's message, and each racer's pad."""
    race = await room.press(people[0], await lobby_of(room, *people, **options), "Start")
    return race, [await room.press(person, race, "Play") for person in people]


def standings(room, race):
    return room.standing[race.key].text


def podium(room, place=HERE):
    return room.public(place, "podium")


@pytest.mark.parametrize("kind", KINDS)
async def test_a_race_in_a_thread_from_lobby_to_podium(room, kind):
    thread = Place(1, 13, parent=11)
    race, (anas, budis) = await begin(room, ANA, BUDI, kind=kind, place=thread)
    assert (await anas.picture()).png and (await anas.picture()).alt == (await budis.picture()).alt
    await room.wait(65)
    assert "Solved** in 1:05" in (await room.finish(BUDI, budis)).text
    await room.wait(5)
    assert "🥇 **Budi** · 1:05 · no hints" in standings(room, race) and "- Ana: 0 of" in standings(room, race)
    await room.finish(ANA, anas)
    await room.wait(5)
    assert "Budi wins the race" in podium(room, thread).text and "🥈 **Ana** · 1:10" in podium(room, thread).text
    assert not any(message.picture for message in room.sent if message.viewer is None)
    evening = (await room.say(ANA, "leaderboard", period="today")).text
    assert "🥇 Budi: 2 wins" in evening and "🥈 Ana: 1 win" in evening
    assert "1 solved" in (await room.say(ANA, "stats")).text


async def test_fewest_hints_come_first_and_equal_results_share_a_place(room):
    _, (anas, *others) = await begin(room, ANA, BUDI, CITRA)
    await room.press(ANA, anas, "Hint")
    await room.finish(ANA, anas)
    await room.wait(30)
    for member, pad in zip((BUDI, CITRA), others, strict=True):
        await room.finish(member, pad)
    await room.wait(5)
    assert all(part in podium(room).text for part in ("Budi and Citra share", "🥇 **Budi", "🥇 **Citra", "🥉 **Ana"))


async def test_nobody_has_the_puzzle_before_the_start(room):
    lobby = await lobby_of(room, ANA, BUDI)
    for command in ("hint", "solve", "puzzle show"):
        assert "no board" in (await room.say(ANA, command)).text
    assert (await room.click(ANA, lobby, f"1:race.play:{lobby.key.game}")).picture is None
    assert "gone" in (await room.click(ANA, lobby, f"1:board.hint:{lobby.key.game}")).text


async def test_the_lobby_passes_to_the_next_racer_and_closes_when_empty(room):
    lobby = await lobby_of(room, ANA)
    assert "at least two" in (await room.press(ANA, lobby, "Start")).text
    await room.press(BUDI, lobby, "Join")
    assert "Only the host" in (await room.press(BUDI, lobby, "Start")).text
    await room.press(ANA, lobby, "Leave")
    assert "Budi starts" in (await room.press(ANA, lobby, "Join")).text
    await room.press(ANA, lobby, "Leave")
    assert "Called off" in (await room.press(BUDI, lobby, "Leave")).text
    await lobby_of(room, ANA)
    await room.wait(HOUR)
    assert "Called off" in room.public().text and not podium(room)


async def test_a_full_race_fits_its_message_and_is_edited_at_a_bounded_rate(room):
    people = [Member(n, f"{n:02} of a very long name, too long") for n in range(1, 26)]
    race, pads = await begin(room, *people)
    assert "25 members" in (await room.press(ANA, race, "Play")).text
    first, before = (await room.moves_to_finish(pads[0]))[0], len(room.sent)
    for person in people:
        await room.say(person, "answer", move=first)
        await room.wait(0.5)
    for _ in range(10):
        await room.wait(4)
    assert len([message for message in room.sent[before:] if message.viewer is None]) == 4
    assert standings(room, race).count(": 1 of") == 25


async def test_solve_asks_before_it_retires_a_racer_and_a_latecomer_can_win(room):
    race, (_, budis) = await begin(room, ANA, BUDI)
    question = await room.say(ANA, "solve")
    assert "You retire" in question.text and question.picture is None
    await room.press(ANA, question, "Yes, give up")
    assert "retired" in (await room.press(ANA, race, "Play")).text
    await room.wait(40)
    citras = await room.press(CITRA, race, "Play")
    await room.tap(BUDI, budis, "More", "Give up", "Yes, give up")
    await room.finish(CITRA, citras)
    await room.wait(5)
    assert "🥇 **Citra** · 0:40" in podium(room).text and standings(room, race).count("gave up") == 2


@pytest.mark.parametrize("kind", KINDS)
async def test_the_solution_is_held_back_until_the_race_is_over(room, kind):
    race, (anas, budis) = await begin(room, ANA, BUDI, kind=kind)
    unsolved = (await room.sitting(anas)).state.board
    for control in (f"1:board.solve:{anas.key.game}", f"1:race.solution:{race.key.game}"):
        assert (await room.click(ANA, anas, control)).picture is None
    await room.press(ANA, await room.say(ANA, "solve"), "Yes, give up")
    retired = (await room.sitting(anas)).state
    assert retired.board == unsolved and not retired.marks.pairs
    await room.finish(BUDI, budis)
    await room.wait(5)
    solution = await room.press(ANA, podium(room), "Show the solution")
    assert "Solution" in solution.text and solution.viewer == ANA.id and (await solution.picture()).png


async def test_the_clock_stands_still_while_the_bot_is_down_and_then_runs_out(room):
    race, (anas, budis) = await begin(room, ANA, BUDI, minutes=2)
    await room.wait(60)
    await room.restart(HOUR)
    await room.wait(10)
    assert "1:10" in (await room.finish(ANA, anas)).text and not podium(room)
    await room.wait(49)
    assert not podium(room)
    await room.wait(2)
    assert "Ana wins" in podium(room).text and "race is over" in room.panel(BUDI).text
    assert "nothing changed" in (await room.press(BUDI, budis, "1")).text
    assert [m.text for m in await room.app.public_message(race.key.game)] == [standings(room, race), podium(room).text]


async def test_someone_who_never_comes_holds_the_race_up_for_two_minutes(room):
    race = await room.press(ANA, await lobby_of(room, ANA, BUDI), "Start")
    await room.finish(ANA, await room.press(ANA, race, "Play"))
    await room.wait(60)
    assert not podium(room)
    await room.wait(61)
    assert podium(room) and await room.sql("SELECT kind FROM results") == [("kakuro",)]


async def test_the_host_ends_it_and_two_rematches_make_one(room):
    race, (first, _) = await begin(room, ANA, BUDI)
    assert "Only the host" in (await room.press(BUDI, race, "End")).text
    await room.press(ADMIN, await room.press(ADMIN, race, "End"), "End it now")
    assert "Nobody finished" in podium(room).text
    lobby, same = await asyncio.gather(*(room.press(member, podium(room), "Rematch") for member in (BUDI, DITA)))
    assert lobby.key == same.key and "Budi, Ana and Dita" in same.text
    again = await room.press(ANA, await room.press(BUDI, same, "Start"), "Play")
    assert "5×5" in again.text and (await again.picture()).alt != (await first.picture()).alt


@pytest.mark.parametrize(("idle", "ends"), [(5, False), (11 * 60, True)])
async def test_a_host_who_took_hints_cannot_end_the_race_on_someone_who_could_beat_them(room, idle, ends):
    race, (anas, _) = await begin(room, ANA, BUDI)
    question = await room.press(ANA, race, "End")
    await room.press(ANA, anas, "Hint")
    await room.finish(ANA, anas)
    await room.wait(idle)
    assert ("fewer hints" in (await room.press(ANA, question, "End it now")).text) != ends
    assert bool(podium(room)) == ends


async def test_play_shows_a_board_that_was_finished_in_another_channel(room):
    race, (anas, _) = await begin(room, ANA, BUDI)
    assert (await room.say(ANA, "puzzle show", NEXT_DOOR)).key == anas.key
    await room.finish(ANA, room.response.answer)
    assert "Solved" in (await room.press(ANA, race, "Play")).text
    assert await room.sql("SELECT count(*) FROM results") == [(1,)]


async def test_limits_are_named_and_another_kinds_option_is_left_out(room):
    assert "server" in (await lobby_of(room, ANA, place=DM)).text
    assert "120 minutes" in (await lobby_of(room, ANA, minutes=0)).text
    assert "12" in (await room.say(ANA, "puzzle race", kind="kakuro", size=13)).text
    await lobby_of(room, ANA, kind="mahjong", size=5)
    assert "`size`" in room.response.updates[0].text
    answers = await asyncio.gather(*(lobby_of(room, member) for member in (BUDI, CITRA, DITA)))
    assert "3 races" in answers[-1].text


async def test_forgetme_takes_a_racer_out(room):
    race, (anas, budis, _) = await begin(room, ANA, BUDI, CITRA)
    await room.finish(ANA, anas)
    for member in (ANA, CITRA):
        await room.press(member, await room.say(member, "forgetme"), "Erase my data")
        assert member.name not in standings(room, race)
    await room.finish(BUDI, budis)
    await room.wait(5)
    assert "Budi wins" in podium(room).text and "Rematch" in buttons(podium(room))
    assert await room.sql("SELECT count(*) FROM games WHERE role = 'racer'") == [(1,)]


@pytest.mark.parametrize("label", ["Play", "Rematch"])
async def test_a_new_board_or_race_and_its_link_stand_or_fall_together(room, monkeypatch, caplog, label):
    race = await room.press(ANA, await lobby_of(room, ANA, BUDI), "Start")
    if label == "Rematch":
        await room.press(ANA, await room.press(ANA, race, "End"), "End it now")
        race = podium(room)
    before = await room.dump()

    async def fail(transaction, game):
        await transaction.run("INSERT INTO nowhere VALUES (1)")

    with monkeypatch.context() as patch, caplog.at_level("CRITICAL", "bot.app"):
        patch.setattr(games, "_update", fail)
        assert "nothing changed" in (await room.press(ANA, race, label)).text
    assert await room.dump() == before


async def test_a_seated_racer_is_waited_for_by_a_host_who_took_hints(room):
    race = await room.press(ANA, await lobby_of(room, ANA, BUDI), "Start")
    anas = await room.press(ANA, race, "Play")
    await room.press(ANA, anas, "Hint")
    await room.finish(ANA, anas)
    for seconds in (5, 9 * 60):
        await room.wait(seconds)
        assert "fewer hints" in (await room.press(ANA, race, "End")).text and not podium(room)
    await room.wait(60)
    assert podium(room)


async def test_a_moderator_who_took_hints_can_end_their_race_early_but_not_win_it(room):
    race, (admins, _) = await begin(room, ADMIN, BUDI)
    await room.press(ADMIN, admins, "Hint")
    await room.finish(ADMIN, admins)
    question = await room.press(ADMIN, race, "End")
    await room.press(ADMIN, question, "End it now")
    assert "no winner" in question.text and "no winner" in podium(room).text
    assert "🥇" not in standings(room, race) + podium(room).text + room.panel(ADMIN).text
    assert await room.sql("SELECT kind FROM results") == [("kakuro",)]


async def test_a_finisher_is_told_their_place_and_again_when_it_is_final(room):
    race, (anas, budis, _) = await begin(room, ANA, BUDI, CITRA)
    await room.press(ANA, anas, "Hint")
    ending = await room.finish(ANA, anas)
    assert "1st of 3" in ending.text and "could pass you" in ending.text
    assert "Hint" in buttons(await room.press(ANA, ending, "Play one while you wait"))
    ending = await room.finish(BUDI, budis)
    assert "1st of 3" in ending.text and "could pass you" not in ending.text
    assert "2nd of 3" in (await room.press(ANA, race, "Play")).text
    await room.press(ADMIN, await room.press(ADMIN, race, "End"), "End it now")
    final = room.standing[anas.key]
    assert "🥈 **2nd of 3**" in final.text and "could pass you" not in final.text
    assert "Racers (3 of 25)" in (await room.press(CITRA, room.panel(CITRA), "Rematch")).text


async def test_a_race_opens_by_taps_and_its_lobby_shows_how_to_play(room):
    choice = await room.ask(Click(ANA, HERE, "1:race.new:0"))
    assert choice.viewer == ANA.id and not room.response.in_place
    lobby = await room.press(ANA, choice, "Kakuro")
    assert lobby.viewer is None and "easy" in lobby.text
    page = await room.press(BUDI, lobby, "How to play")
    assert page.viewer == BUDI.id and "Learn" in buttons(page) and (await page.picture()).png
    assert not room.response.in_place


async def test_the_start_pings_the_other_racers_who_want_it(room):
    await room.say(CITRA, "pings", enabled=False)
    assert (await room.press(ANA, await lobby_of(room, ANA, BUDI, CITRA), "Start")).pings == (BUDI.id,)
    await room.say(ADMIN, "settings", turn_pings=False)
    assert (await room.press(ANA, await lobby_of(room, ANA, BUDI), "Start")).pings == ()


async def test_a_race_that_nobody_joins_leads_on(room):
    lobby = await lobby_of(room, ANA)
    assert "Hint" in buttons(await room.tap(ANA, lobby, "Start", "Play one while you wait"))
    assert "Daily" in buttons(await room.tap(ANA, lobby, "End", "More games"))


async def test_continue_finds_a_race_before_and_after_play_is_pressed(room):
    lobby = await lobby_of(room, ANA, BUDI)
    assert "Continue" not in buttons(await room.say(BUDI, "play"))
    await room.press(ANA, lobby, "Start")
    assert f"<#{HERE.channel}>" in (await room.tap(BUDI, await room.say(BUDI, "play", NEXT_DOOR), "Continue")).text
    pad = await room.tap(BUDI, await room.say(BUDI, "play"), "Continue")
    offer = await room.say(BUDI, "play")
    assert "Other games" not in buttons(offer) and (await room.tap(BUDI, offer, "Continue")).key == pad.key


async def test_a_race_on_a_rude_word_is_refused(room):
    refusal = await room.say(ANA, "puzzle race", kind="wordsearch", words="plum, pear, shit")
    assert "rude words" in refusal.text and not room.public()
