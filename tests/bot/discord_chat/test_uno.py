"""UNO through discord.py."""

import re

import pytest

from tests.bot.discord_chat.simulation import alt, labels, menu
from tests.standin.members import next_move


async def start(sim, host, *guests, **options):
    lobby = (await host.slash(sim.channel, "uno new", **options)).response
    for guest in guests:
        await guest.click(lobby, label="Join")
    await host.click(lobby, label="Start")
    for guest in guests:
        await guest.click(lobby, label="My hand")
    return lobby


def hand(sim, member):
    return sim.private(member)[-1]


def mover(sim, people):
    return next((person for person in people if next_move(labels(hand(sim, person)))), None)


async def play(sim, people, most_moves=1000):
    for _ in range(most_moves):
        if any("wins the round" in message.content for message in sim.public()):
            return
        person = mover(sim, people)
        move = await person.click(hand(sim, person), label=next_move(labels(hand(sim, person))))
        assert move.acknowledged
        if "tap was ignored" in hand(sim, person).content:
            await sim.wait(3)


def pings(sim):
    return [message for message in sim.public() if "it is your turn" in message.content]


async def test_two_people_and_a_computer_play_a_round_from_their_panels(sim):
    people = [sim.ani, sim.budi]
    board = await start(sim, *people, computers=1, cards=3)
    assert alt(board.message)
    await play(sim, people)
    [ending] = sim.public()
    assert "wins the round" in ending.content and ending.id != board.id
    assert [labels(panel) for person in people for panel in sim.private(person)] == [
        ["Rematch", "Review", "All games"]
    ] * 2
    await sim.ani.click(ending, label="Rematch")
    await sim.budi.click(hand(sim, sim.budi), label="Rematch")
    table = sim.public()[-1]
    assert "Budi" in alt(table)
    assert all("Your hand" in alt(hand(sim, person)) and hand(sim, person).id > table.id for person in people)


async def test_round_goes_on_from_old_buttons_after_a_restart(sim):
    people = [sim.ani, sim.budi]
    board = await start(sim, *people, cards=3)
    await play(sim, people, most_moves=2)
    before, deadline = hand(sim, sim.ani), int(re.search(r"<t:(\d+):R>", board.content)[1])
    await sim.restart(downtime=3600)
    assert int(re.search(r"<t:(\d+):R>", board.content)[1]) == pytest.approx(deadline + 3600, abs=2)
    for person in people:
        old = hand(sim, person)
        await person.click(old, label="Hint" if "Hint" in labels(old) else "Refresh hand")
    assert alt(hand(sim, sim.ani)) == alt(before)
    await play(sim, people)
    [ending] = sim.public()
    assert "wins the round" in ending.content and ending.id != board.id


async def test_hand_is_seen_only_by_its_holder(sim):
    board = await start(sim, sim.ani, sim.budi)
    onlooker = sim.member("Citra")
    assert sim.private(onlooker) == []
    assert alt(hand(sim, sim.ani)) != alt(hand(sim, sim.budi))
    refusal = await onlooker.click(board, label="My hand")
    assert refusal.ephemeral
    assert not refusal.response.attachments
    await sim.ani.slash(sim.channel, "uno hand")
    assert len(sim.private(sim.ani)) == 1


async def test_timer_moves_for_an_absent_player_and_the_ping_moves_on(sim):
    people = [sim.ani, sim.budi]
    board = await start(sim, *people)
    await sim.wait(91)
    await sim.wait(16)
    absent = mover(sim, people)
    [ping] = pings(sim)
    assert sim.stored(ping).ping_user_ids == [absent.id]
    shown = board.content
    await sim.wait(64)
    assert board.content == shown
    await sim.wait(11)
    await sim.wait(16)
    assert board.content != shown
    [ping] = pings(sim)
    assert sim.stored(ping).ping_user_ids == [mover(sim, people).id] != [absent.id]
    assert (await mover(sim, people).click(ping, label="My hand")).ephemeral
    await sim.ani.slash(sim.channel, "uno end")
    assert pings(sim) == []


async def test_time_stands_still_while_the_gateway_is_down(sim):
    board = await start(sim, sim.ani, sim.budi)
    cards = alt(hand(sim, sim.ani))
    await sim.env.bot.on_shard_disconnect(0)
    await sim.wait(600)
    await sim.env.bot.on_shard_resumed(0)
    await sim.wait(2)
    assert alt(hand(sim, sim.ani)) == cards
    assert int(re.search(r"<t:(\d+):R>", board.content)[1]) == pytest.approx(sim.now() + 88, abs=2)


async def test_table_is_edited_by_id_once_its_token_has_expired(sim):
    await sim.member("Admin", manage_guild=True).slash(sim.channel, "settings", turn_seconds=3600)
    board = await start(sim, sim.ani, sim.budi)
    shown = board.content
    sim.env.backend.advance_clock(16 * 60)
    player = mover(sim, [sim.ani, sim.budi])
    await player.click(hand(sim, player), label="Draw")
    if "Pass" in labels(hand(sim, player)):
        await player.click(hand(sim, player), label="Pass")
    assert board.content != shown
    edits = [request.path for request in sim.env.http_requests if request.method == "PATCH"]
    assert edits[-1] == f"/channels/{sim.channel.id}/messages/{board.id}"


async def test_house_rules_menu_takes_several_or_none_and_only_from_the_host(sim):
    lobby = (await sim.ani.slash(sim.channel, "uno new")).response
    rules = [option.value for option in menu(lobby).options[:2]]
    await sim.ani.select(lobby, rules, custom_id=menu(lobby).custom_id)
    assert [option.value for option in menu(lobby).options if option.default] == rules
    assert "Only the host" in (await sim.budi.select(lobby, [], custom_id=menu(lobby).custom_id)).response.content
    await sim.ani.select(lobby, [], custom_id=menu(lobby).custom_id)
    assert "Classic rules" in lobby.content


async def test_moderator_can_kick_a_member_and_others_cannot(sim):
    board = await start(sim, sim.ani, sim.budi, computers=1)
    assert "Only the host" in (await sim.budi.slash(sim.channel, "uno kick", member=sim.ani)).response.content
    moderator = sim.member("Mod", manage_messages=True)
    assert "Budi has been removed" in (await moderator.slash(sim.channel, "uno kick", member=sim.budi)).response.content
    assert "no longer at this table" in sim.private(sim.budi)[0].content
    assert "Budi" not in alt(board.message)
