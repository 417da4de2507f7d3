"""Discord's limits on time, files, threads and tokens, against a real process."""

import asyncio
import math
import sys

import pytest

from tests.bot.discord_chat.watching import board_shows, expire_tokens, play_for_26_minutes, saved_changes, told
from tests.standin.link import SpentLink
from tests.standin.members import Member
from tests.standin.model import until

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="needs /proc"),
    pytest.mark.asyncio(loop_scope="module"),
]


KAKURO = "# 4\\ 6\\ / \\3 . . / \\7 . ."


async def test_quick_taps_all_count_but_only_the_last_is_drawn(bot, discord, channel, ani):
    pad = await ani.ask("puzzle import", kind="kakuro", text=KAKURO, private=True)
    slow = discord.faults.hold("callback", "token edit", to=channel, only_files=True)
    changes = saved_changes(bot)
    taps = [await ani.click(pad, digit) for digit in "123"]
    await slow.reached()
    await until(lambda: saved_changes(bot) >= changes + len(taps))
    await until(lambda: all(tap.acknowledged_at for tap in taps[1:]))
    slow.release()
    await taps[-1].reply()
    assert "3 of 4" in pad.text
    assert sum(tap.answer is not None for tap in taps) <= 2


async def test_quick_cursor_moves_end_on_the_last_picture(discord, channel, ani):
    pad = await ani.ask("puzzle import", kind="kakuro", text=KAKURO, private=True)
    right, down = (next(label for label in pad.buttons if label.startswith(arrow)) for arrow in "→↓")
    slow = discord.faults.hold("callback", to=channel)
    taps = [await ani.click(pad, arrow) for arrow in (right, down)]
    await slow.reached()
    slow.release()
    await until(lambda: all(tap.acknowledged_at for tap in taps) and taps[-1].answer)
    assert "**C3**" in pad.text


async def test_limited_uploads_give_text_and_are_not_tried_again(discord):
    ani = Member(discord, discord.new_channel(list(discord.servers)[1]))
    ani.channel.uploads_limited = True
    board = await ani.start_square()
    assert "limited uploads" in board.text
    await ani.ask("answer", move="A1 17")
    assert "17" in (await board_shows(ani.channel, 1)).text.split("```")[1]
    assert [call.status for call in discord.calls if call.channel is ani.channel].count(403) == 1


async def test_refused_answer_does_not_leave_the_member_waiting(bot, discord, channel, ani):
    with bot.workers_frozen():
        command = await ani.slash("puzzle antimagic", difficulty="blank", size=5, private=True)
        await until(lambda: command.acknowledged_at)
        discord.faults.refuse("token edit", status=400, code=50035, to=channel, times=2)
    assert not (await told(command, "could not show")).is_thinking


async def test_after_a_slow_upload_pictures_are_acknowledged_first(discord, channel, ani):
    table, hand = await ani.start_uno()
    slow = discord.faults.hold("callback", "token edit", "token post", to=channel, only_files=True)
    first = await ani.click(table, "My hand")
    await slow.reached()
    await asyncio.sleep(1.6)  # a slow machine only makes the upload slower
    slow.release()
    hand = await first.reply()
    second = await ani.click(hand, "Hint")
    assert (await second.reply()).files
    assert second.was_deferred


async def test_global_limit_only_delays_a_board(discord, channel, ani):
    board = await ani.start_square()
    expire_tokens(discord)
    limit = discord.faults.refuse("edit", status=429, to=channel, **{"global": True})
    await ani.ask("answer", move="A1 1")
    assert await board_shows(channel, 1) is board
    assert limit.hits == 1


async def test_post_whose_reply_was_lost_is_not_doubled(discord, channel, ani):
    lost = discord.faults.refuse("post", status=503, to=channel, takes_effect=True)
    await ani.slash("uno new", late=True)
    await until(lambda: [call.status for call in discord.calls_to(channel, "post")] == [503, 200])
    assert (lost.hits, len(channel.public)) == (1, 1)


async def test_token_post_whose_reply_was_lost_is_not_left_beside_its_repeat(bot, discord, channel, ani):
    await discord.gateway.dispatch(channel.server, "CHANNEL_CREATE", channel.json())
    (await ani.start_square()).delete()
    discord.faults.refuse("post", status=403, code=50001, to=channel)
    lost = discord.faults.lose_reply("token post", to=channel)
    await ani.ask("answer", move="A1 1")
    stray = await board_shows(channel, 1)
    bot.reach_time_limits()
    await until(lambda: not stray.exists)
    await board_shows(channel, 1)
    assert lost.hits == 1


async def test_table_opens_in_a_thread_or_the_permission_is_named(discord, channel, ani):
    channel.permissions.create_public_threads = False
    await told(await ani.slash("uno new", thread=True), "Create Public Threads")
    channel.permissions.create_public_threads = True
    link = await ani.ask("uno new", thread=True)
    [thread] = [each for each in discord.servers[channel.server] if each.parent is channel]
    await until(lambda: thread.shows("UNO"))
    assert f"<#{thread.id}>" in link.text


async def test_thread_that_uses_up_its_limit_is_not_reported_as_refused(discord, channel, ani, monkeypatch):
    monkeypatch.setattr(discord, "link", SpentLink("thread"))
    link = await ani.ask("uno new", thread=True)
    [thread] = [each for each in discord.servers[channel.server] if each.parent is channel]
    assert f"<#{thread.id}>" in link.text


async def test_phone_never_shows_an_earlier_forms_text(ani):
    forms = []
    for name in ("Fruit", "Animals of ours"):
        opening = await ani.slash("theme save", name=name)
        forms.append(await until(lambda: opening.form))  # noqa: B023
        assert forms[-1]["components"][0]["component"]["value"] == name
    forms[0]["components"][1]["component"]["value"] = "plum, pear, kiwi"
    assert "Fruit" in (await (await ani.submit(forms[0])).reply()).text


async def test_forwarded_puzzle_is_read(ani):
    assert "Hint" in (await (await ani.use_on_forward("Help me with this", KAKURO)).reply()).buttons


async def test_commands_in_a_message_can_be_tapped(discord, ani):
    uno = next(command["id"] for command in discord.commands if command["name"] == "uno")
    assert f"</uno new:{uno}>" in (await ani.ask("uno hand")).text


async def test_every_choice_and_the_apps_menu_are_translated(discord):
    def choices(part):
        yield from ((part["name"], choice) for choice in part.get("choices", ()))
        for inner in part.get("options", ()):
            yield from choices(inner)

    found = {(option, choice["value"]): choice for command in discord.commands for option, choice in choices(command)}
    assert [name for name, choice in found.items() if "pt-BR" not in choice.get("name_localizations", {})] == []
    assert found["layout", "turtle"]["name_localizations"]["es-419"] == "tortuga"
    assert (found["kind", "kakuro"]["name"], found["strategy", "sharp"]["name"]) == ("kakuro", "Hard (sharp)")
    [menu] = [command for command in discord.commands if command["type"] == 3]
    assert menu["name_localizations"]["es-ES"] == "Ayúdame con esto"


async def test_server_with_no_language_of_its_own_shows_a_game_in_its_starters(discord, channel, ani):
    board = await Member(discord, channel, "es-ES").start_square()
    assert "1 of 25" in (await ani.ask("answer", move="A1 1")).text
    await until(lambda: "1 de 25" in board.text)


async def test_settings_takes_a_thread_that_is_not_cached(discord, channel, ani):
    thread = discord.new_channel(parent=channel)
    assert f"<#{thread.id}>" in (await ani.ask("settings", add_channel=thread)).text
    await ani.ask("settings", all_channels=True)


async def test_private_thread_is_reached_by_token_or_the_member_is_told_how_to_add_the_bot(discord, channel):
    thread = discord.new_channel(parent=channel)
    thread.is_private = True
    ani = Member(discord, thread)
    await ani.start_square()
    expire_tokens(discord)
    await ani.ask("answer", move="A1 1")
    await until(lambda: thread.shows("1 of 25"))
    expire_tokens(discord)
    discord.faults.refuse("token post", status=403, code=50001, to=thread, times=math.inf, only_public=True)
    await told(await ani.slash("answer", move="B1 2"), "Mention me")


async def test_long_game_in_a_quiet_channel_keeps_its_table_and_makes_no_broken_reply(bot, channel, ani, budi):
    table = await play_for_26_minutes(bot, ani, budi)
    assert table.exists
    assert not any(message.is_broken_reply for message in channel.public)
