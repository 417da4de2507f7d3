"""Starting, stopping and killing a real bot process."""

import os
import re
import signal
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from bot.chat import Place
from bot.storage import back_up
from tests.bot.discord_chat.watching import saved_changes, told
from tests.bot.room import ADMIN, Room
from tests.standin.members import Member, next_move
from tests.standin.model import APPLICATION, INVITED, TOKEN, until
from tests.standin.process import Bot
from tests.standin.server import Standin

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
_A_NUMBER = re.compile(r"(Red|Yellow|Green|Blue) \d")


@pytest.fixture
async def discord():
    async with Standin() as discord:
        discord.new_server()
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    async with Bot(discord, tmp_path) as bot:
        yield bot
    bot.check_conduct()


def newcomer(discord, server=None):
    return Member(discord, discord.new_channel(server))


async def test_sigkill_in_mid_move_loses_nothing_and_unsent_messages_follow(discord, bot):
    idle, solver, opener = (newcomer(discord) for _ in range(3))
    await bot.start()
    idle_table, idle_hand = await idle.start_uno()
    board, card = await solver.start_square(), None
    # A draw or a wild may show nothing on the table, and a later move may end the round, which is no edit.
    while not card:
        mover = newcomer(discord)
        table, hand = await mover.start_uno()
        card = next(filter(_A_NUMBER.fullmatch, hand.buttons), None)
    changes = saved_changes(bot)

    # Each of these is committed, and its messages are lost with the process.
    unsent = [
        discord.faults.hold(kind, to=target, times=9)
        for kind, target in (("callback", mover.channel), ("token edit", board), ("callback", opener.channel))
    ]
    unsent.append(discord.faults.hold("token edit", to=table, times=9))
    await solver.ask("answer", move="A1 7")
    await mover.click(hand, card)
    await opener.slash("uno new")
    for fault in unsent:
        await fault.reached()
    await until(lambda: saved_changes(bot) == changes + 3)
    bot.process.kill()
    await bot.exit_status()
    assert bot.family() == {}
    for fault in unsent:
        fault.discard()
    shown = len(table.versions)

    await bot.start()
    await until(lambda: "Row 1: 7" in board.alt and opener.channel.shows("UNO") and len(table.versions) > shown)
    assert (await idle.press(idle_table, "My hand")).alt == idle_hand.alt
    caught_up = table.alt
    table = await mover.ask("uno table")
    assert table.alt == caught_up
    await mover.finish_uno(table, hand)
    await until(lambda: [len(member.channel.public) for member in (idle, mover, solver, opener)] == [1] * 4)


async def test_sigkill_leaves_no_ping_behind_and_loses_no_ending(discord, bot):
    ani, solo = newcomer(discord), newcomer(discord)
    budi = Member(discord, ani.channel)
    await bot.start()
    table = await ani.ask("uno new")
    await budi.press(table, "Join")
    await ani.press(table, "Start")

    solo_table, hand = await solo.start_uno()
    announcing = discord.faults.hold("post", to=solo.channel)
    while not announcing.hits:
        await until(lambda: announcing.hits or next_move(hand.buttons))
        if not announcing.hits:
            await solo.press(hand, next_move(hand.buttons))

    ping = await until(lambda: ani.channel.shows("<@"))
    slow = next(member for member in (ani, budi) if str(member.id) in ping.text)
    hand = await slow.press(table, "My hand")
    deleting = discord.faults.hold("token delete", "delete", to=ping)
    while not deleting.hits and (move := next_move(hand.buttons)):
        await slow.press(hand, move)
    await deleting.reached()
    await bot.kill()
    announcing.discard()
    deleting.discard()

    await bot.start()
    await until(lambda: not ping.exists and not solo_table.exists)
    assert ["wins the round" in message.text for message in solo.channel.public] == [True]


async def test_sigkill_before_an_id_is_known_leaves_no_stray_ping_and_one_ending(discord, bot):
    ani, solo = newcomer(discord), newcomer(discord)
    budi = Member(discord, ani.channel)
    await bot.start()
    board = await ani.start_square()
    table = await ani.ask("uno new")
    await budi.press(table, "Join")
    pinging = discord.faults.lose_reply("post", to=ani.channel)
    await ani.press(table, "Start")
    solo_table, hand = await solo.start_uno()
    announcing = discord.faults.lose_reply("post", to=solo.channel)
    await solo.finish_uno(solo_table, hand)
    ping = await until(lambda: ani.channel.shows("<@"))
    assert pinging.hits == announcing.hits == 1
    await bot.kill()
    discord.faults.lift()

    await bot.start()
    await until(lambda: not ping.exists and not solo_table.exists)
    await until(lambda: ["wins the round" in message.text for message in solo.channel.public] == [True])
    assert board.exists and table.exists


async def test_server_with_commands_but_no_bot_gets_the_link_and_keeps_its_records(discord, bot):
    ani = newcomer(discord, discord.new_server())
    discord.gateway.without_bot.add(ani.channel.server)
    discord.installs = {
        "0": {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}},
        "1": {},
    }
    await bot.start()
    board = await ani.start_square()
    [command] = discord.interactions.values()
    await told(command, f"client_id={APPLICATION}&scope=bot&permissions={INVITED.value}")
    mended = {"scopes": ["applications.commands", "bot"], "permissions": str(INVITED.value)}
    await until(lambda: discord.installs == {"0": {"oauth2_install_params": mended}, "1": {}})

    await bot.stop()
    await bot.start()
    await until(lambda: bot.log.rfind("is ready") > bot.log.rfind("Invite the bot"))
    with closing(sqlite3.connect(bot.database)) as database:
        assert database.execute("SELECT id, removed FROM servers").fetchall() == [(ani.channel.server, None)]
    assert [call.kind for call in discord.calls].count("install") == 1
    await ani.ask("answer", move="A1 1")
    assert await until(lambda: ani.channel.shows("1 of 25")) is not board


async def test_sigterm_lets_quick_work_finish_and_gives_up_on_the_rest(discord, bot):
    quick, slow, late = (newcomer(discord) for _ in range(3))
    await bot.start()
    await slow.start_square()
    answering = discord.faults.hold("callback", to=quick.channel)
    opening = await quick.slash("uno new")
    await answering.reached()
    with bot.workers_frozen() as workers:
        hint = await slow.slash("hint")
        await until(lambda: hint.acknowledged_at)
        os.killpg(bot.process.pid, signal.SIGTERM)  # as systemd does, to the workers too
        await until(lambda: not bot.health_file.exists())
        answering.release()
        refused = await late.slash("uno new")
        for interaction in (opening, refused):
            await interaction.reply()
        bot.reach_time_limits()
        assert await bot.exit_status() == 0
    assert len(workers) == 2
    assert bot.family() == {}
    assert opening.answer.exists
    for interaction in (hint, refused):
        assert "restarting" in interaction.answer.text
        assert interaction.answer.viewer == interaction.user


async def test_start_asks_for_little_and_does_not_wait_for_the_command_sync(discord, bot):
    failing = discord.faults.refuse("sync", status=503)
    syncing = discord.faults.hold("sync")
    await bot.start()
    assert "UNO" in (await newcomer(discord).ask("uno new")).text
    await syncing.reached()
    syncing.release()
    await until(lambda: discord.commands)
    assert failing.hits == 1
    assert {(*command["integration_types"],) for command in discord.commands} == {(0,)}
    assert [login["intents"] for login in discord.gateway.logins] == [1]
    assert f"client_id={APPLICATION}&scope=bot&permissions=309237697536" in bot.log
    assert "INTERACTION_CREATE" in bot.log  # so the log that is searched for tokens is a full one

    await discord.gateway.drop(code=4004)  # the token was reset
    assert await bot.exit_status() == 2
    assert "Bot tab" in bot.log
    assert not bot.health_file.exists()


@pytest.mark.parametrize("where", ["login", "locate", "gateway"])
async def test_refused_token_exits_2_without_trying_again(discord, bot, where):
    if where == "login":
        bot.settings["DISCORD_TOKEN"] = TOKEN[:-1] + "1"
    elif where == "locate":
        discord.faults.refuse("locate", status=401)
    else:
        discord.gateway.refusal = 4004
    await bot.launch()
    assert await bot.exit_status() == 2
    assert "Bot tab" in bot.log.splitlines()[-1]
    assert bot.settings["DISCORD_TOKEN"][-30:] not in bot.log
    assert [call.kind for call in discord.calls].count("login") == 1


async def test_two_processes_made_from_one_backup_each_serve_and_keep_only_their_own_servers(discord, tmp_path):
    members = [newcomer(discord, discord.new_server(shard, of=2)) for shard in (0, 1)]
    bots = [Bot(discord, tmp_path / f"shard-{shard}", SHARD_COUNT="2", SHARD_IDS=str(shard)) for shard in (0, 1)]
    whole = await Room(tmp_path / "whole.db", time.time()).open()
    for member in members:
        await whole.say(ADMIN, "settings", Place(member.channel.server, member.channel.id), turn_seconds=45)
    await whole.app.close()
    async with bots[0], bots[1]:
        for bot in bots:
            back_up(whole.path, bot.database)
            await bot.start()
        await until(lambda: all("is ready" in bot.log for bot in bots))
        assert [login["shard"] for login in discord.gateway.logins] == [[0, 2], [1, 2]]
        lobbies = [await member.ask("uno new", computers=1) for member in members]
        assert await bots[0].stop() == 0
        assert "My hand" in (await members[1].press(lobbies[1], "Start")).buttons
        await discord.gateway.go_deaf(shard=1)
        assert await bots[1].stop() == 0
        assert "Unclosed" not in bots[1].log
    for bot, member in zip(bots, members, strict=True):
        bot.check_conduct()
        with closing(sqlite3.connect(bot.database)) as database:
            assert database.execute("SELECT server FROM games").fetchall() == [(member.channel.server,)]
            kept = "SELECT id, json_extract(settings, '$.turn_seconds') FROM servers WHERE removed IS NULL"
            assert database.execute(kept).fetchall() == [(member.channel.server, 45)]
