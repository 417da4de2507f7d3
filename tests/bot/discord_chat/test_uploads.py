"""An upload that is sent in one piece reads as the same form, also when it is sent again."""

import json
from io import BytesIO

import aiohttp
import discord
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from bot.discord_chat.delivery.uploads import upload_in_one_piece


async def test_form_arrives_whole_after_a_rate_limit(monkeypatch):
    async def receive(request):
        form = await request.post()
        files = [(form[name].filename, form[name].file.read()) for name in ("files[0]", "files[1]")]
        forms.append((json.loads(form["payload_json"])["content"], files))
        if len(forms) > 1:
            return web.Response(status=204)
        headers = {"Via": "1.1 test", "Content-Type": "application/json"}
        return web.Response(status=429, body=b'{"retry_after": 0}', headers=headers)

    forms, app = [], web.Application()
    app.router.add_post("/{path:.*}", receive)
    sent = [("a.png", bytes(range(256)) + b"\r\n--"), ("b.pdf", b"%PDF\r\n")]
    async with Server(app, host="127.0.0.1") as server, aiohttp.ClientSession() as session:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("/api")))
        upload_in_one_piece()
        files = [discord.File(BytesIO(data), name) for name, data in sent]
        await discord.Webhook.partial(1, "token", session=session).send("São “Paulo” 🌈", files=files)
    assert forms == [("São “Paulo” 🌈", sent)] * 2
