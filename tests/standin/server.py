"""A stand-in for Discord on 127.0.0.1: the routes that the bot uses, with Discord's refusals.

Unless it is given a slow `Link`, it has no clock of its own. A test says when an interaction is late or a token has
expired, so none depends on speed.
"""

import json
import time
from functools import partial

from aiohttp import web

from tests.standin.faults import Call, Faults
from tests.standin.gateway import Gateway
from tests.standin.link import Link
from tests.standin.model import (
    APPLICATION,
    EPHEMERAL,
    TOKEN,
    Ban,
    Channel,
    Interaction,
    Message,
    Refusal,
    broken_limit,
    command_size,
    member_json,
    snowflake,
    user_json,
)

_NEW_MESSAGE, _THINK, _DEFER_UPDATE, _UPDATE, _FORM = 4, 5, 6, 7, 9


class Standin:
    def __init__(self):
        self.servers = {}  # each one's channels
        self.gateway = Gateway(self.servers)
        self.faults = Faults()
        self.link = Link()
        self.installs = {"0": {}}  # by server, with no link; "1" is by member
        self.calls = []
        self.violations = []  # what no correct bot would have sent
        self.commands = []
        self.interactions = {}  # by token
        self._channels = {}
        self._forms = {}  # by id

    async def __aenter__(self):
        app = web.Application(client_max_size=11 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        for method, path, kind, handler in (
            ("GET", "users/@me", "login", lambda **_: user_json(APPLICATION)),
            ("GET", "oauth2/applications/@me", "about", self._application),
            ("PATCH", "applications/@me", "install", self._set_install_defaults),
            ("GET", "gateway/bot", "locate", self._locate),
            ("PUT", f"applications/{APPLICATION}/commands", "sync", self._sync),
            ("POST", "interactions/{id}/{token}/callback", "callback", self._callback),
            ("POST", "webhooks/{id}/{token}", "token post", self._follow_up),
            ("PATCH", "webhooks/{id}/{token}/messages/{message}", "token edit", self._token_edit),
            ("DELETE", "webhooks/{id}/{token}/messages/{message}", "token delete", self._token_delete),
            ("GET", "channels/{channel}", "probe", self._no_such_channel),
            ("POST", "channels/{channel}/messages", "post", self._post),
            ("GET", "channels/{channel}/messages", "history", self._history),
            ("POST", "channels/{channel}/threads", "thread", self._open_thread),
            ("PATCH", "channels/{channel}/messages/{message}", "edit", self._edit),
            ("DELETE", "channels/{channel}/messages/{message}", "delete", self._delete),
            ("*", "{anything:.*}", "unknown", self._unknown),
        ):
            app.router.add_route(method, f"/api/{path}", partial(self._serve, kind, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def new_server(self, shard=0, of=1):
        """The bot hears of it when it next logs in."""
        server = ((len(self.servers) + 10**9) * of + shard) << 22
        self.servers[server] = []
        return server

    def new_channel(self, server=None, parent=None):
        channel = Channel(server or next(iter(self.servers)), parent)
        self.servers[channel.server].append(channel)
        self._channels[channel.id] = channel
        return channel

    def new_chat(self, installer):
        chat = Channel(0, installer=installer)
        self._channels[chat.id] = chat
        return chat

    def calls_to(self, channel, *kinds):
        return [call for call in self.calls if call.channel is channel and call.kind in kinds]

    async def interact(self, user, channel, data, clicked=None, *, late=False, locale="en-US"):
        interaction = Interaction(user, channel, clicked, is_late=late)
        self.interactions[interaction.token] = interaction
        event = {
            "version": 1,
            "id": str(interaction.id),
            "application_id": str(APPLICATION),
            "token": interaction.token,
            "type": 5 if "components" in data else 3 if clicked else 2,
            "data": data,
            "locale": locale,
            "channel": channel.json(),
            "authorizing_integration_owners": {"1": channel.installer} if channel.installer else {"0": channel.server},
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": 10 << 20,
        }
        if channel.server:
            member = member_json(user, may_use_own_apps=channel.hides_that or not channel.forces_private)
            event |= {"context": 0, "guild_id": str(channel.server), "guild_locale": "en-US", "member": member}
        else:
            event |= {"context": 2, "user": user_json(user)}
        if clicked:
            event["message"] = clicked.json()
        await self.link.travel()
        await self.gateway.dispatch(channel.server, "INTERACTION_CREATE", event)
        return interaction

    async def _serve(self, kind, handler, request):
        try:
            body = await _body_of(request)
        except ConnectionError:  # the bot was killed while sending
            return web.Response(status=400)
        path = request.match_info
        interaction = self.interactions.get(path.get("token"))
        channel = interaction.channel if interaction else self._channels.get(int(path.get("channel", 0)))
        name = path.get("message")
        message = interaction.original if name == "@original" else name and channel and channel.messages.get(int(name))
        self.calls.append(call := Call(kind, channel, message, time.monotonic(), request.content_length or 0))
        call.has_file = request.content_type == "multipart/form-data"
        call.is_public = not (isinstance(body, dict) and (body.get("flags") or 0) & EPHEMERAL)
        await self.link.travel()
        headers = {}
        carry_out = partial(handler, body=body, channel=channel, interaction=interaction, name=name)
        try:
            if not interaction and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refusal(401)
            if isinstance(body, dict) and (why := broken_limit(body.get("data") or body)):
                raise self._violation(why)
            self.link.admit(kind, interaction or channel, headers)
            if channel and channel.uploads_limited and (body.get("data") or body).get("attachments"):
                raise Refusal(403, 400001)
            if channel and not interaction and (not channel.server or channel.server in self.gateway.without_bot):
                raise self._violation("a channel's route where the bot is not a member")
            reply = await self.faults.run(call, carry_out)
            call.status = 204 if reply is None else 200
        except Ban as ban:
            call.status = ban.status
            return web.Response(status=429, text="Banned", headers={"Retry-After": str(ban.seconds)})
        except Refusal as refusal:
            reply, call.status = refusal.reply, refusal.status
        await self.link.travel()
        # discord.py wants this content type exactly, and takes a 429 without Via for a ban.
        text = "" if reply is None else json.dumps(reply)
        headers |= {"Content-Type": "application/json" if text else "text/plain", "Via": "1.1 stand-in"}
        return web.Response(body=text.encode(), status=call.status, headers=headers)

    def _violation(self, why):
        self.violations.append(why)
        return Refusal(400, 50035, why)

    def _unknown(self, **_):
        raise self._violation("a route that the stand-in does not know")

    def _no_such_channel(self, **_):
        raise Refusal(404, 10003)

    def _application(self, **_):
        blanks = dict.fromkeys(("description", "icon", "verify_key", "bot_public", "bot_require_code_grant"), "")
        about = {"id": str(APPLICATION), "name": "Tekateki", "owner": user_json(1)}
        return blanks | about | {"integration_types_config": self.installs}

    def _set_install_defaults(self, body, **_):
        if not self.installs["0"]:
            raise self._violation("an install link that the host did not choose")
        self.installs = body["integration_types_config"]  # a kind that is left out is switched off
        return self._application()

    def _open_thread(self, body, channel, **_):
        if len(body["name"]) not in range(1, 101):
            raise self._violation("a thread's name without 1 to 100 characters")
        if body["type"] != 11 or not channel.permissions.create_public_threads:
            raise Refusal(403, 50013)
        return self.new_channel(channel.server, parent=channel).json()

    def _locate(self, **_):
        return {"url": self.gateway.url, "shards": 1, "session_start_limit": {}}

    def _sync(self, body, **_):
        for command in body:
            if not {str(kind) for kind in command["integration_types"]} <= self.installs.keys():
                raise self._violation("a command for a kind of install that the application does not allow")
            if command_size(command) > 8000 or any(
                len(name) > 32 for name in command.get("name_localizations", {}).values()
            ):
                raise self._violation(f"too much text in the command {command['name']}")
        self.commands = [command | {"id": str(snowflake()), "application_id": str(APPLICATION)} for command in body]
        return self.commands

    def _callback(self, body, interaction, **_):
        if interaction.is_late:
            raise Refusal(404, 10062)
        if interaction.acknowledged_at:
            raise Refusal(400, 40060)
        kind, data = body["type"], body.get("data") or {}
        if kind in (_UPDATE, _DEFER_UPDATE):
            interaction.original = _existing(interaction.clicked) if kind == _UPDATE else interaction.clicked
        elif kind in (_NEW_MESSAGE, _THINK):
            interaction.original = _new_message(interaction, data)
        elif kind == _FORM:
            interaction.form = self._forms.setdefault(data["custom_id"], data)  # as a phone shows it
        interaction.acknowledged_at, interaction.was_deferred = time.monotonic(), kind in (_THINK, _DEFER_UPDATE)
        if kind in (_NEW_MESSAGE, _THINK, _UPDATE):
            interaction.note(interaction.original.write(data)).is_thinking = kind == _THINK
        about = {"id": str(interaction.id)}
        if original := interaction.original:
            about |= {"response_message_id": original.id, "response_message_ephemeral": original.viewer is not None}
        resource = {"type": kind, "message": interaction.original.json() if kind in (_NEW_MESSAGE, _UPDATE) else None}
        return {"interaction": about, "resource": resource}

    def _follow_up(self, body, interaction, **_):
        _check_token(interaction)
        if interaction.original and interaction.original.is_thinking and interaction.original.exists:
            # The first follow-up fills in the deferred message, whatever audience it asks for.
            return self._token_edit(body, interaction, "@original")
        if not (body.get("flags") or 0) & EPHEMERAL and interaction.channel.locked:
            raise Refusal(403, 160005)
        if interaction.channel.installer and len(interaction.follow_ups) >= 5:
            raise self._violation("a sixth follow-up where only a member has installed the bot")
        interaction.follow_ups.append(message := _new_message(interaction, body).write(body))
        message.is_broken_reply = bool(not message.viewer and interaction.original and interaction.original.viewer)
        return interaction.note(message).json()

    def _token_edit(self, body, interaction, name, **_):
        return interaction.note(_changeable(_reached_by_token(interaction, name)).write(body)).json()

    def _token_delete(self, interaction, name, **_):
        _reached_by_token(interaction, name).delete()

    def _post(self, body, channel, **_):
        _check_access(channel, body)
        if not (channel.permissions.send_messages_in_threads if channel.parent else channel.permissions.send_messages):
            raise Refusal(403, 50013)
        if channel.locked:
            raise Refusal(403, 160005)
        channel.archived = False
        nonce = body["nonce"] if body.get("enforce_nonce") else None
        earlier = next((message for message in channel.public if nonce and message.nonce == nonce), None)
        return (earlier or Message(channel, nonce=nonce).write(body)).json()

    def _history(self, channel, **_):
        _check_access(channel, {})
        return [message.json() for message in reversed(channel.public[-50:])]

    def _edit(self, body, channel, name, **_):
        _check_access(channel, body)
        return _changeable(_public(channel, name)).write(body).json()

    def _delete(self, channel, name, **_):
        _check_access(channel, {})
        _public(channel, name).delete()


async def _body_of(request):
    """The JSON, which in a form is the first part. Files are not kept."""
    raw = await request.read()
    if request.content_type == "multipart/form-data":
        raw = raw.partition(b"\r\n\r\n")[2].partition(b"\r\n--")[0]
    return json.loads(raw or "{}")


def _new_message(interaction, body):
    if interaction.channel.deleted:
        raise Refusal(404, 10003)
    is_private = interaction.channel.forces_private or (body.get("flags") or 0) & EPHEMERAL
    return Message(interaction.channel, interaction.user if is_private else None)


def _existing(message):
    if not message or not message.exists or message.channel.deleted:
        raise Refusal(404, 10008)
    return message


def _public(channel, name):
    message = channel.messages.get(int(name))
    return _existing(message if message and message.viewer is None else None)


def _changeable(message):
    if message.channel.archived and message.viewer is None:
        raise Refusal(400, 50083)
    return message


def _check_token(interaction):
    if interaction.is_expired:
        raise Refusal(401, 50027)
    if not interaction.acknowledged_at:
        raise Refusal(404, 10015)


def _reached_by_token(interaction, name):
    _check_token(interaction)
    if name == "@original":
        return _existing(interaction.original)
    return _existing(next((message for message in interaction.follow_ups if message.id == int(name)), None))


def _check_access(channel, body):
    if channel.deleted:
        raise Refusal(404, 10003)
    if channel.is_private or not channel.permissions.view_channel:
        raise Refusal(403, 50001)
    if body.get("attachments") and not channel.permissions.attach_files:
        raise Refusal(403, 50013)
