"""What commands are given by Discord's front end, and what they can send through it."""

import asyncio
from dataclasses import replace

import discord
import pytest

from bot.chat import Button, Document, Field, Form, Key, Message, Pending, Response
from bot.commands.catalogue import COMMANDS
from bot.commands.daily.post_failure import daily_post_failure
from bot.discord_chat.slash import Translations
from solvers.wording import ENGLISH, Language, Text
from tests.standin.model import until


@pytest.fixture
def answering(sim, monkeypatch):
    """Puts a function in the commands' place."""
    return lambda handle: monkeypatch.setattr(sim.app, "handle", handle)


def private(request, text="Noted.", **parts):
    return Response(Message(request.place, text, viewer=request.member.id, **parts))


async def test_document_is_attached_or_the_permission_is_named(sim, answering):
    async def handle(request, defer):
        return private(request, document=Document("sheets.pdf", b"%PDF"))

    answering(handle)
    [file] = (await sim.ani.slash(sim.channel, "help")).response.attachments
    assert (file.filename, await file.read()) == ("sheets.pdf", b"%PDF")
    no_files = {sim.server.default_role: discord.PermissionOverwrite(attach_files=False)}
    reply = (await sim.ani.slash(sim.server.create_text_channel("plain", overwrites=no_files), "help")).response
    assert (reply.attachments, "Attach Files" in reply.content) == ([], True)


async def test_form_opens_with_what_was_typed(sim, answering):
    async def handle(request, defer):
        return Response(Form("id", "Title", (Field("Move", value="A1 77", max_length=4),)))

    answering(handle)
    [label] = (await sim.ani.slash(sim.channel, "help")).modal["components"]
    assert label["component"]["value"] == "A1 7"


async def test_desk_knows_where_the_bot_cannot_post_and_requests_carry_locales(sim, answering):
    async def handle(request, defer):
        seen.extend([request.member.locale, request.place.locale])
        seen.extend(request.desk.obstacle_in(channel.id) for channel in (sim.channel, closed))
        return private(request)

    overwrites = {sim.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    seen, closed = [], sim.server.create_text_channel("news", overwrites=overwrites)
    answering(handle)
    await sim.ani.slash(sim.channel, "help")
    assert seen[:3] == ["en-US", None, None]
    assert "Send Messages" in seen[3]


async def test_message_command_is_given_the_text_and_the_first_file(sim, answering, monkeypatch):
    async def handle(request, defer):
        seen.append((request.name, request.options["text"], await request.options["file"].read()))
        return private(request)

    monkeypatch.setitem(COMMANDS, "Look at this", replace(COMMANDS["solve"], on_message=True))
    await sim.restart()
    seen = []
    answering(handle)
    message = await sim.budi.send(sim.channel, "1 2 / 3 4", attachments=[("a.txt", b"a"), ("b.txt", b"b")])
    await sim.ani.context_menu(sim.channel, "Look at this", message)
    assert seen == [("Look at this", "1 2 / 3 4", b"a")]


async def test_progress_is_throttled_and_gives_way_to_the_answer(sim, answering, monkeypatch):
    async def handle(request, defer):
        await defer(Pending.PRIVATE)
        await until(lambda: request.desk._responder.is_progress_due, "for the deferral")
        for done in range(50):
            await request.desk.report(Text("{done} done", done=done))
            await asyncio.sleep(0)
        return private(request, "Finished")

    monkeypatch.setattr("bot.discord_chat.responder._FIRST_PROGRESS_AFTER", 0)
    monkeypatch.setattr("bot.discord_chat.responder._PROGRESS_EVERY", 1000)
    answering(handle)
    await sim.ani.slash(sim.channel, "help")
    await sim.wait(1)
    edits = [request.json["content"] for request in sim.env.http_requests if request.method == "PATCH"]
    assert edits == ["0 done", "Finished"]


async def test_late_answer_never_replaces_a_newer_one(sim, answering):
    async def handle(request, defer):
        revision = next(revisions)
        response = private(
            request, f"Revision {revision}", rows=((Button("id", "Tap"),),), key=Key(1), revision=revision
        )
        return replace(response, in_place=True)

    revisions = iter((1, 3, 2))
    answering(handle)
    pad = (await sim.ani.slash(sim.channel, "help")).response
    taps = [await sim.ani.click(pad, label="Tap") for _ in range(2)]
    assert pad.content == "Revision 3"
    assert all(tap.acknowledged for tap in taps)


async def test_refused_daily_post_is_remembered_with_its_reason(sim, caplog):
    await sim.member("Admin", manage_guild=True).slash(
        sim.server.create_text_channel("admins"), "settings", daily_channel=sim.channel, daily_time="12:00"
    )
    sim.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await sim.wait(5 * 3600)
    await sim.restart()
    assert "Send Messages" in await daily_post_failure(sim.app._services, sim.server.id)
    await sim.wait(24 * 3600)
    assert await daily_post_failure(sim.app._services, sim.server.id) is None
    assert len(sim.public()) == len(caplog.records) == 1
    caplog.clear()


class Shouting(Language):
    def template(self, template, count):
        return f"¡{template.one}"


async def test_descriptions_are_translated_and_names_are_not(sim, monkeypatch):
    def language_for(locale):
        return Shouting() if locale.startswith("es") else ENGLISH

    monkeypatch.setattr("bot.discord_chat.slash.language_for", language_for)
    tree = sim.env.bot.tree
    command = await tree.get_command("help").get_translated_payload(tree, Translations())
    assert command["description_localizations"] == dict.fromkeys(
        ("es-ES", "es-419"), f"¡{COMMANDS['help'].description}"
    )
    assert command["options"][0]["description_localizations"].keys() == {"es-ES", "es-419"}
    assert not command["name_localizations"]
