"""What Discord and the host can do to a running bot."""

import math
import os
import signal
import sys

import pytest

from tests.bot.discord_chat.watching import board_shows, expire_tokens, filled, seated, told
from tests.standin.faults import ALL_KINDS, CHANNEL_KINDS
from tests.standin.members import Member, next_move
from tests.standin.model import until

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and prlimit"),
    pytest.mark.asyncio(loop_scope="module"),
]
EDITS = ("token edit", "edit")


async def test_dropped_gateway_is_resumed_and_the_health_file_follows(bot, discord, channel, ani):
    await ani.start_square()
    discord.gateway.is_open.clear()
    await discord.gateway.drop()
    await until(lambda: not bot.health_file.exists())
    await ani.slash("answer", move="A1 1", late=True)
    discord.gateway.is_open.set()
    await until(bot.health_file.exists)
    await board_shows(channel, 1)
    assert filled((await ani.ask("answer", move="B1 2")).text) == 2
    assert len(discord.gateway.logins) == 1


@pytest.mark.parametrize("status", [429, 502])
async def test_passing_refusals_lose_nothing(discord, channel, ani, status):
    await ani.start_square()
    faults = [discord.faults.refuse(kind, status=status, to=channel) for kind in ("callback", "token edit")]
    assert filled((await ani.ask("answer", move="A1 1")).text) == 1
    await board_shows(channel, 1)
    assert all(fault.hits for fault in faults)


@pytest.mark.parametrize("status", [429, 503])
async def test_board_catches_up_by_itself_after_an_outage(discord, channel, ani, status):
    await ani.start_square()
    expire_tokens(discord)
    outage = discord.faults.refuse("edit", status=status, to=channel, times=math.inf)
    await ani.ask("answer", move="A1 1")
    await until(lambda: outage.hits > 5 if status == 429 else outage.hits)  # discord.py gives up after five 429s
    outage.release()
    await board_shows(channel, 1)


async def test_outage_with_the_gateway_up_shows_in_the_health_file_and_every_message_follows(
    bot, discord, channel, ani, budi
):
    board = await ani.start_square()
    pad = await budi.press(board, "Play")
    silence = discord.faults.hold("token edit", to=pad)
    outage = discord.faults.refuse(*ALL_KINDS, status=503, times=math.inf)
    await ani.slash("answer", move="A1 1")
    await silence.reached()
    await until(lambda: not bot.health_file.exists())
    bot.reach_time_limits()
    await until(lambda: f"Could not send to channel {channel.id}" in bot.log)
    silence.discard()
    outage.release()
    await until(bot.health_file.exists)
    await board_shows(channel, 1)
    await until(lambda: filled(pad.text) == 1, "for the private update to be tried again")


async def test_nothing_is_sent_during_a_ban(bot, discord, channel, ani):
    await ani.start_square()
    discord.faults.ban(seconds=2)
    await ani.slash("help")
    [banned] = await until(lambda: [call for call in discord.calls_to(channel, "callback") if call.status == 429])
    await ani.slash("answer", move="A1 1")
    await board_shows(channel, 1)
    assert [call for call in discord.calls if banned.at < call.at < banned.at + 2] == []
    await until(bot.health_file.exists)


async def test_request_on_a_dead_connection_is_given_up(bot, discord, channel, ani):
    board = await ani.start_square()
    other = Member(discord, discord.new_channel())
    other_board = await other.start_square()
    discord.faults.refuse("token edit", status=401, code=50027, to=other_board)
    dead = [discord.faults.hold("token edit", to=board), discord.faults.hold("edit", to=other_board)]
    for member in (ani, other):
        await member.ask("answer", move="A1 1")
    for fault in dead:
        await fault.reached()
    bot.reach_time_limits()
    assert await board_shows(channel, 1) is board
    assert await board_shows(other.channel, 1) is other_board
    for fault in dead:
        assert fault.hits == 1
        fault.discard()


async def test_answer_that_arrived_despite_a_5xx_is_not_posted_twice(discord, channel, ani):
    discord.faults.refuse("callback", status=502, to=channel, takes_effect=True)
    lobby = await ani.ask("uno new")
    await until(lambda: len(discord.calls_to(channel, "callback")) == 2)
    await ani.ask("uno end")
    await until(lambda: channel.shows("was ended"))
    assert channel.public == [lobby]


async def test_deleted_board_is_posted_again(channel, ani):
    first = await ani.start_square()
    first.delete()
    await ani.ask("answer", move="A1 1")
    second = await board_shows(channel, 1)
    assert "Row 1: 1" in second.alt
    await ani.press(second, "Undo")
    assert await board_shows(channel, 0) is second


async def test_click_on_a_board_that_is_deleted_meanwhile_brings_a_new_one(discord, channel, ani):
    board = await ani.start_square()
    await ani.ask("answer", move="A1 1")
    await board_shows(channel, 1)
    answer = discord.faults.hold("callback", to=channel)
    await ani.click(board, "Undo")
    await answer.reached()
    board.delete()
    answer.release()
    await board_shows(channel, 0)


async def test_click_on_a_table_that_is_being_replaced_leaves_the_new_one(discord, channel, ani, budi):
    old = await ani.ask("uno new")
    deleting = discord.faults.hold("delete", "token delete", to=old)
    new = await ani.ask("uno table")
    await deleting.reached()
    await budi.press(old, "Join")
    deleting.release()
    await until(lambda: not old.exists and len(seated(new.text)) == 2)
    assert channel.public == [new]


async def test_board_with_too_many_edits_is_replaced(discord, channel, ani):
    first = await ani.start_square()
    expire_tokens(discord)
    discord.faults.refuse("edit", status=429, code=30046, retry_after=3600, to=channel)
    await ani.ask("answer", move="A1 1")
    assert await board_shows(channel, 1) is not first


async def test_deleted_channel_is_not_tried_again(discord, channel, ani):
    board = await ani.start_square()
    updating = discord.faults.hold(*EDITS, to=board)
    await ani.ask("answer", move="A1 1")
    await updating.reached()
    channel.deleted = True
    updating.release()
    await until(lambda: discord.calls_to(channel, "token post"))

    # An outage elsewhere makes the bot go through every board that is behind.
    elsewhere = Member(discord, discord.new_channel())
    await elsewhere.start_square()
    expire_tokens(discord)
    discord.faults.refuse("edit", status=503, to=elsewhere.channel)
    await elsewhere.ask("answer", move="A1 1")
    await board_shows(elsewhere.channel, 1)
    assert [call.status for call in discord.calls_to(channel, *CHANNEL_KINDS)] == [404]


@pytest.mark.parametrize(("permission", "name"), [("view_channel", "View Channel"), ("send_messages", "Send Messages")])
async def test_lost_permission_is_named_and_the_game_goes_on(discord, channel, ani, permission, name):
    (await ani.start_square()).delete()
    channel.permissions.update(**{permission: False})
    discord.faults.refuse("token post", status=403, code=50013, to=channel, times=math.inf, only_public=True)
    await told(await ani.slash("answer", move="A1 1"), name)
    channel.permissions.update(**{permission: True})
    await ani.ask("answer", move="B1 2")
    await board_shows(channel, 2)


async def test_board_turns_to_text_when_files_are_refused(discord, channel, ani):
    await ani.start_square()
    expire_tokens(discord)
    channel.permissions.attach_files = False
    await ani.ask("answer", move="A1 17")
    board = await board_shows(channel, 1)
    assert not board.files
    assert "Attach Files" in board.text
    assert "17" in board.text.split("```")[1]


async def test_archived_thread_is_reopened_and_a_locked_one_keeps_its_game(discord, channel):
    thread = discord.new_channel(parent=channel)
    ani = Member(discord, thread)
    first = await ani.start_square()
    thread.archived = True
    await ani.ask("answer", move="A1 1")
    second = await board_shows(thread, 1)
    assert not thread.archived and not first.exists
    thread.archived = thread.locked = True
    await told(await ani.slash("answer", move="B1 2"), "locked")
    thread.archived = thread.locked = False
    await ani.ask("answer", move="C1 3")
    assert await board_shows(thread, 3) is second


async def test_expired_token_is_tried_once_and_the_board_is_edited_by_id(discord, channel, ani):
    board = await ani.start_square()
    expire_tokens(discord)
    for cells, move in enumerate(("A1 1", "B1 2"), 1):
        await ani.ask("answer", move=move)
        assert await board_shows(channel, cells) is board
    assert [call.status for call in discord.calls_to(channel, "token edit")].count(401) == 1


async def test_late_command_still_posts_its_table(channel, ani):
    await ani.slash("uno new", computers=1, late=True)
    lobby = await until(lambda: channel.shows("UNO"))
    await ani.press(lobby, "Start")
    assert channel.public == [lobby]


async def test_late_click_stands_and_both_the_panel_and_the_board_follow(channel, ani):
    await ani.start_square()
    panel = await ani.ask("answer", move="A1 1")
    await board_shows(channel, 1)
    await ani.click(panel, "Undo", late=True)
    await board_shows(channel, 0)
    await until(lambda: filled(panel.text) == 0)


async def test_simultaneous_moves_apply_once_each_and_in_order(discord, channel, ani):
    board = await ani.start_square()
    moves = [
        await Member(discord, channel).slash("answer", move=f"{'ABCDE'[n % 5]}{n // 5 + 1} {n + 1}") for n in range(12)
    ]
    assert [filled((await move.reply()).text) for move in moves] == list(range(1, 13))
    await board_shows(channel, 12)
    shown = [filled(version.text) for version in board.versions if version.text]
    assert shown == sorted(shown)


async def test_simultaneous_clicks_on_one_table_seat_everyone_in_order(discord, channel, ani):
    lobby = await ani.ask("uno new")
    guests = [Member(discord, channel) for _ in range(9)]
    clicks = [await guest.click(lobby, "Join") for guest in guests]
    await clicks[-1].reply()
    await until(lambda: all(click.acknowledged_at for click in clicks))
    assert seated(lobby.text) == [str(member.id % 10_000) for member in (ani, *guests)]
    shown = [len(seated(version.text)) for version in lobby.versions if version.text]
    assert shown == sorted(set(shown))


async def test_doubled_click_on_a_shared_board_moves_once(channel, ani):
    await ani.start_square()
    await ani.ask("answer", move="A1 1")
    await ani.ask("answer", move="B1 2")
    board = await board_shows(channel, 2)
    clicks = [await ani.click(board, "Undo") for _ in range(3)]
    await until(lambda: all(click.acknowledged_at for click in clicks))
    assert filled((await ani.ask("puzzle show")).text) == 1


async def test_slow_edit_never_overwrites_newer_ones_which_are_merged(discord, channel, ani):
    board = await ani.start_square()
    slow = discord.faults.hold(*EDITS, to=board)
    await ani.ask("answer", move="A1 1")
    await slow.reached()
    for move in ("B1 2", "C1 3", "D1 4"):
        await ani.ask("answer", move=move)
    slow.release()
    await board_shows(channel, 4)
    assert [filled(version.text) for version in board.versions if version.text] == [0, 1, 4]
    assert "Row 1: 1 2 3 4" in board.alt


async def test_click_behind_a_slow_edit_is_acknowledged_before_it_and_answered_after(discord, channel, ani):
    board = await ani.start_square()
    slow = discord.faults.hold(*EDITS, to=board)
    panel = await ani.ask("answer", move="A1 1")
    await slow.reached()
    board.rows = panel.rows  # so that its Undo is not a stale one
    undo = await ani.click(board, "Undo")
    await until(lambda: undo.acknowledged_at)
    slow.release()
    await undo.reply()
    assert undo.was_deferred
    assert [filled(version.text) for version in board.versions if version.text] == [0, 1, 0]


async def test_slow_work_is_deferred_and_then_fills_its_own_message(bot, channel, ani):
    with bot.workers_frozen():
        command = await ani.slash("puzzle antimagic", difficulty="blank", size=5)
        await until(lambda: command.acknowledged_at)
    assert command.was_deferred
    assert "Antimagic" in (await board_shows(channel, 0)).alt


async def test_error_after_a_public_deferral_is_private(bot, channel, ani):
    with bot.workers_frozen():
        command = await ani.slash("puzzle antimagic", size=99)
        await until(lambda: command.acknowledged_at)
    assert command.was_deferred
    await told(command, "from 4 to 9")
    await until(lambda: not channel.public)


async def test_private_follow_up_never_fills_in_a_public_deferral(bot, discord, channel, ani):
    """Discord puts a first follow-up into the deferred message, so after a failed answer it must not be sent."""
    await ani.start_square()
    with bot.workers_frozen():
        replacing = await ani.slash("puzzle antimagic", difficulty="blank", size=4)
        await until(lambda: replacing.acknowledged_at)
        discord.faults.refuse("token edit", "token delete", status=400, to=channel, times=math.inf)
        old_board = discord.faults.refuse("edit", status=403, code=50001, to=channel)
    await old_board.reached()
    await until(lambda: channel.shows("0 of 16"))
    await ani.slash("answer", move="A1 1")
    await until(lambda: channel.shows("1 of 16"))
    assert not any("could not update" in version.text for version in replacing.original.versions)


async def test_heavy_requests_do_not_hold_up_uno(bot, discord, ani):
    table, hand = await ani.start_uno()
    hog = Member(discord, discord.new_channel())
    with bot.workers_frozen():
        heavy = [await hog.slash("puzzle antimagic", size=4, private=True) for _ in range(12)]
        await until(lambda: all(command.acknowledged_at for command in heavy))
        before = len(table.versions)
        for _ in range(3):
            await ani.press(hand, next_move(hand.buttons))
        await until(lambda: len(table.versions) > before)
        assert hand.alt
        assert table.alt
        assert not any(command.original.files for command in heavy)
    replies = [await command.reply() for command in heavy]
    assert ["limit is 10" in reply.text for reply in replies] == [False] * 10 + [True] * 2


async def test_killed_workers_are_replaced_and_their_job_is_done(bot, channel, ani):
    with bot.workers_frozen() as workers:
        command = await ani.slash("puzzle antimagic", difficulty="blank", size=5)
        await until(lambda: command.acknowledged_at)
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
    assert len(workers) >= 2
    assert (await board_shows(channel, 0)).alt
    assert "Hint" in (await ani.ask("hint")).text


async def test_full_disk_refuses_the_move_and_loses_nothing(bot, channel, ani):
    await ani.start_square()
    await ani.ask("answer", move="A1 1")
    await board_shows(channel, 1)
    with bot.disk_full():
        await told(await ani.slash("answer", move="B1 2"), "could not save")
        await until(lambda: not bot.health_file.exists())
        assert "/play" in (await ani.ask("help")).text
    await until(bot.health_file.exists)
    assert filled((await ani.ask("answer", move="C1 3")).text) == 2
    assert "Row 1: 1 blank 3" in (await board_shows(channel, 2)).alt
