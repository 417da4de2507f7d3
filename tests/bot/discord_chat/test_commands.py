"""What is registered with Discord, and how commands fare in each kind of place and for each kind of member."""

import asyncio
import gc
import logging
import re
from types import SimpleNamespace

import discord
import pytest

from bot.chat import Button, Command, Member, Message, Place, Response
from bot.commands.catalogue import COMMANDS
from bot.discord_chat.slash import register
from tests.bot.discord_chat.simulation import alt, labels
from tests.standin.model import until

TYPES = {"text": 3, "integer": 4, "boolean": 5, "member": 6, "channel": 7, "text channel": 7, "file": 11}
SQUARE = {"difficulty": "blank", "size": 4}


def synced(sim):
    [request] = [request for request in sim.env.http_requests if request.method == "PUT"]
    assert "/guilds/" not in request.path
    return {command["name"]: command for command in request.json}


async def test_every_command_and_option_in_the_catalogue_is_registered(sim):
    registered = {}
    for name, top in synced(sim).items():
        inner = {f"{name} {option['name']}": option for option in top.get("options", ()) if option["type"] == 1}
        registered |= inner or {name: top}
    assert registered.keys() == COMMANDS.keys()
    for name, spec in COMMANDS.items():
        if spec.on_message:
            assert registered[name]["type"] == 3
            continue
        assert registered[name]["description"] == spec.description
        found = [
            (
                o["name"],
                o["description"],
                o["type"],
                o["required"],
                tuple(c["value"] for c in o.get("choices", ())),
                o.get("autocomplete", False),
            )
            for o in registered[name]["options"]
        ]
        assert found == [
            (o.name, o.description, TYPES[o.type], o.required, o.choices, o.suggests) for o in spec.options
        ]


async def test_application_with_only_user_install_gets_the_games_and_not_the_settings(sim):
    only_members = SimpleNamespace(
        id=sim.env.bot.application_id, guild_integration_config=None, user_integration_config=True
    )
    await register(sim.env.bot.tree, only_members)
    usual, commands = (request.json for request in sim.env.http_requests if request.method == "PUT")
    assert {(*command["integration_types"],) for command in commands} == {(1,)}
    assert {each["name"] for each in usual} - {each["name"] for each in commands} == {"settings", "usage"}


async def test_every_option_reaches_the_commands(sim, monkeypatch):
    requests = []

    async def handle(request, defer):
        requests.append(request)
        return Response(Message(request.place, "Noted.", viewer=request.member.id))

    monkeypatch.setattr(sim.app, "handle", handle)
    admin = sim.member("Admin", administrator=True)
    samples = {"integer": 0, "boolean": False, "member": sim.budi, "channel": sim.channel, "file": ("a.txt", b"a")}
    samples["text channel"] = sim.channel
    for name, spec in COMMANDS.items():
        if spec.on_message:
            continue
        values = {o.name: samples.get(o.type, o.choices[-1] if o.choices else o.name) for o in spec.options}
        await admin.slash(sim.channel, name, **values)
        assert (requests[-1].name, requests[-1].options.keys()) == (name, values.keys())
        for option in spec.options:
            got, sent = requests[-1].options[option.name], values[option.name]
            if option.type == "member":
                assert (got.id, got.name) == (sent.id, "Budi")
            elif option.type == "file":
                assert (got.name, await got.read()) == sent
            else:
                assert got == getattr(sent, "id", sent)


async def test_settings_is_for_server_managers_only(sim):
    commands = synced(sim)
    assert (commands["settings"]["contexts"], commands["help"]["contexts"]) == ([0], [0, 1])
    assert int(commands["settings"]["default_member_permissions"]) == discord.Permissions(manage_guild=True).value
    # A server can hand the command to anyone, so the bot must check too.
    [settings] = [command for command in await sim.env.bot.tree.fetch_commands() if command.name == "settings"]
    sim.server.set_command_permissions(settings, {sim.ani: True})
    assert "Manage Server" in (await sim.ani.slash(sim.channel, "settings", turn_seconds=20)).response.content
    summary = await sim.member("Admin", manage_guild=True).slash(sim.channel, "settings")
    assert summary.ephemeral
    assert "90 s" in summary.response.content


async def test_autocomplete_follows_the_other_options(sim):
    async def offered(member, *arguments, **filled):
        return [choice["value"] for choice in await member.autocomplete(sim.channel, *arguments, **filled)]

    admin = sim.member("Admin", manage_guild=True)
    assert await offered(admin, "settings", "time_zone", "jakar") == ["Asia/Jakarta"]
    assert len(await offered(admin, "settings", "time_zone", "")) == 25
    assert await offered(admin, "settings", "house_rules", "stacking, jum") == ["stacking, jump-in"]
    for language in ("english", "indonesian"):
        themes = await offered(sim.ani, "puzzle wordsearch", "theme", "", language=language)
        assert themes == await sim.app.suggest("puzzle wordsearch", "theme", "", {"language": language}) != []


async def test_direct_messages_have_uno_and_puzzles(sim):
    me = sim.ani.user
    table = (await me.slash("uno new")).response
    hand = (await me.click(table, label="Start")).followups[0]
    assert alt(hand)
    board = (await me.slash("puzzle antimagic", **SQUARE)).response
    await sim.restart()
    await me.slash("answer", move="A1 7")
    assert "Row 1: 7" in alt(board)
    assert sim.public() == []


async def test_thread_has_its_own_game_and_its_channels_permission(sim):
    other = sim.server.create_text_channel("serious")
    threads = []
    for channel in (sim.channel, other):
        sim.env.backend.create_thread(channel.id, "a thread", sim.ani.id)
        threads += channel.threads
    await sim.member("Admin", manage_guild=True).slash(sim.channel, "settings", add_channel=sim.channel)
    assert "not played" in (await sim.ani.slash(threads[1], "uno new")).response.content
    board = (await sim.ani.slash(threads[0], "puzzle antimagic", **SQUARE)).response
    await sim.restart()
    await sim.ani.slash(threads[0], "answer", move="A1 7")
    assert "Row 1: 7" in alt(board)
    assert "no board" in (await sim.ani.slash(sim.channel, "hint")).response.content


@pytest.mark.parametrize(
    "name", ["@everyone @here", "**a** ||b|| `c` [d](https://e.f)", "<@&1> <@2> <#3>", "\u202eשלום"]
)
async def test_hostile_name_stays_text(sim, name):
    member = sim.member(name)
    lobby = (await member.slash(sim.channel, "uno new")).response
    await sim.budi.click(lobby, label="Join")
    seat = lobby.content.splitlines()[1].removeprefix("- ").removesuffix(" (host)")
    assert not re.search(r"[*|`\[<\u202e]|@[eh&0-9]|://", re.sub(r"\\.", "", seat))
    assert re.sub(r"[\\\u200b\u2068\u2069]", "", seat)[:20] == name.removeprefix("\u202e")[:20]
    await member.click(lobby, label="Start")
    await member.slash(sim.channel, "puzzle antimagic", **SQUARE)
    await member.slash(sim.channel, "answer", move="A1 7")
    await member.slash(sim.channel, "answer", move=name)
    await member.slash(sim.channel, "stats", member=member)
    for message in sim.channel.history(viewer=member):
        allowed = sim.stored(message).allowed_mentions
        assert (allowed.everyone, allowed.roles) == (False, frozenset())
        assert allowed.users == ({sim.budi.id} if "it is your turn" in message.content else frozenset())
        assert "@everyone" not in message.content
        assert "\u202e" not in message.content


async def test_games_are_playable_as_text_without_attach_files(sim):
    no_files = {sim.server.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = sim.server.create_text_channel("plain", overwrites=no_files)
    table = (await sim.ani.slash(channel, "uno new", computers=1)).response
    await sim.ani.click(table, label="Start")
    board = (await sim.ani.slash(channel, "puzzle antimagic", **SQUARE)).response
    await sim.restart()
    await sim.ani.slash(channel, "answer", move="A1 13")
    assert "13" in board.content.split("```")[1]
    await sim.budi.slash(channel, "puzzle wordsearch", size=25, private=True)
    await sim.member("Citra").slash(channel, "puzzle mahjong", layout="turtle", private=True)
    messages = sim.env.backend.messages[channel.id].values()
    assert len(messages) == 6
    for message in messages:
        assert message.attachments == []
        assert message.content.count("```") == 2
        assert "Attach Files" in message.content


async def test_picture_that_cannot_be_drawn_does_not_hide_the_move(sim, monkeypatch, caplog):
    board = (await sim.ani.slash(sim.channel, "puzzle antimagic", **SQUARE)).response
    monkeypatch.setattr("bot.commands.puzzles.views.draw_board", lambda *_: 1 / 0)
    await sim.ani.slash(sim.channel, "answer", move="A1 7")
    assert "put 7 in A1" in board.content
    assert not board.attachments
    assert "Undo" in labels(board)
    assert {record.getMessage() for record in caplog.records} == {"A picture could not be drawn."}
    caplog.clear()


async def test_answer_that_discord_rejects_still_gets_a_reply(sim, monkeypatch, caplog):
    async def handle(request, defer):
        return Response(Message(request.place, "Six", rows=(tuple(Button(str(n), "x") for n in range(6)),)))

    monkeypatch.setattr(sim.app, "handle", handle)
    reply = await sim.ani.slash(sim.channel, "help")
    assert reply.ephemeral
    assert "could not show" in reply.response.content
    assert [record.levelno for record in caplog.records] == [logging.WARNING]
    caplog.clear()


async def test_private_answer_never_replaces_a_public_message(sim, monkeypatch):
    async def handle(request, defer):
        return Response(Message(request.place, "A secret", viewer=request.member.id), in_place=True)

    lobby = (await sim.ani.slash(sim.channel, "uno new")).response
    monkeypatch.setattr(sim.app, "handle", handle)
    await sim.budi.click(lobby, label="Join")
    assert "UNO" in lobby.content
    assert [message.content for message in sim.private(sim.budi)] == ["A secret"]


async def test_removal_from_a_server_is_noticed_even_if_the_bot_was_off(sim):
    async def removed():
        rows = await sim.app._services.database.run("SELECT id FROM servers WHERE removed IS NOT NULL")
        return {server for (server,) in rows}

    await sim.ani.slash(sim.channel, "uno new")
    server = sim.env.bot.get_guild(sim.server.id)
    for event, expected in (("guild_remove", {server.id}), ("guild_join", set())):
        sim.env.bot.dispatch(event, server)
        await until(lambda: not any(task.get_name().startswith("discord.py: on_") for task in asyncio.all_tasks()))
        assert await removed() == expected
    admin, elsewhere = Member(1, "Dewi", manages_server=True), Place(server=7, channel=8)
    await sim.app.handle(Command(admin, elsewhere, "settings", {"turn_seconds": 30}))
    await sim.restart()
    assert await removed() == {7}


async def test_one_broken_game_does_not_stop_the_others_catching_up(sim, caplog):
    channels = [sim.server.create_text_channel(name) for name in "abc"]
    tables = []
    for channel in channels:
        tables.append((await sim.ani.slash(channel, "uno new")).response)
        await sim.wait(1)
    shown = [table.content for table in tables]
    await sim.app._services.database.run("UPDATE games SET snapshot = '[]' WHERE channel = ?", channels[1].id)
    await sim.restart(downtime=600)
    assert [table.content != before for table, before in zip(tables, shown, strict=True)] == [True, False, True]
    assert len(caplog.records) == 1
    caplog.clear()


async def test_answers_with_buttons_and_forms_leave_no_view_or_task_behind(sim):
    def kept():
        gc.collect()
        views = [each for each in gc.get_objects() if issubclass(type(each), discord.ui.View | discord.ui.Modal)]
        return len(views), len(asyncio.all_tasks())

    await sim.ani.slash(sim.channel, "help")
    before = kept()
    for _ in range(5):
        assert labels((await sim.ani.slash(sim.channel, "help")).response)
        assert (await sim.ani.slash(sim.channel, "puzzle import")).modal
    assert all(now <= then for now, then in zip(kept(), before, strict=True))
