"""The page's files and the HTTP routes behind it, which answer nobody but that page."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from pathlib import PurePath
from typing import Any

import msgspec
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from bot.languages import language_for
from bot.playground import page, wire
from bot.playground.room import Listener, Room
from bot.playground.slash import Refusal
from bot.reading.files import MAX_PICTURE_BYTES
from bot.resources import ASSETS, assets_folder
from solvers.wording import Language, Text

_POSTS: dict[str, tuple[type, Callable[[Room, Any], Awaitable[object]]]] = {
    "/command": (wire.Typed, Room.command),
    "/complete": (wire.Typed, Room.complete),
    "/click": (wire.Clicked, Room.click),
    "/dismiss": (wire.Dismissed, Room.dismiss),
    "/language": (wire.Switched, Room.switch_language),
}
_ROOM = web.AppKey("room", Room)
_MAX_BODY = MAX_PICTURE_BYTES * 4 // 3 + 32 * 1024  # a file in base64, and its command
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")  # any port, so that an SSH tunnel works
# Not left to `mimetypes`, which on Windows repeats whatever the registry says.
_CONTENT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def site_of(room: Room) -> web.Application:
    site = web.Application(middlewares=[_guard], client_max_size=_MAX_BODY)
    site[_ROOM] = room
    site.on_response_prepare.append(_add_headers)
    site.on_shutdown.append(_hang_up)
    site.add_routes([web.get("/", _index), web.get("/setup", _setup), web.get("/events", _events)])
    site.add_routes(web.post(path, _post) for path in _POSTS)
    for path in (assets_folder() / "playground").iterdir():
        if path.suffix in _CONTENT_TYPES:
            site.router.add_get(f"/{path.name}", _file)
    return site


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any website can make a browser call this port: directly, or under its own name by rebinding its DNS."""
    host = request.headers.get(hdrs.HOST, "").lower()
    if not _LOOPBACK.fullmatch(host):
        return await _json(request, {"error": Text("The playground answers only at 127.0.0.1 or localhost.")}, 403)
    origin = request.headers.get(hdrs.ORIGIN)
    only_reads = request.method in (hdrs.METH_GET, hdrs.METH_HEAD) and request.path != "/events"
    if origin != f"http://{host}" and not (origin is None and only_reads):
        return await _json(request, {"error": Text("The playground answers only its own page.")}, 403)
    if (request.content_length or 0) > _MAX_BODY:
        return await _json(request, {"error": page.TOO_LARGE}, 413)
    try:
        return await handler(request)
    except web.HTTPRequestEntityTooLarge:
        return await _json(request, {"error": page.TOO_LARGE}, 413)
    except Refusal as refusal:
        return await _json(request, {"error": refusal.text}, 400)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _hang_up(site: web.Application) -> None:
    site[_ROOM].hang_up()


def _player(request: web.Request) -> int | None:
    player = request.query.get("player", "")
    return int(player) if re.fullmatch("[0-9]{1,9}", player) else None


async def _language(request: web.Request) -> Language:
    room = request.app[_ROOM]
    return await room.language_of(_player(request) or room.players[0].member.id)


async def _json(request: web.Request, body: object, status: int = 200) -> web.Response:
    """Every `Text` in the body is worded here, for the player whose page asked."""
    data = msgspec.json.encode(wire.worded(body, await _language(request)), enc_hook=str)
    return web.Response(body=data, status=status, content_type="application/json")


async def _post(request: web.Request) -> web.Response:
    shape, action = _POSTS[request.path]
    try:
        body: object = msgspec.json.decode(await request.read(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, ConnectionError) as error:
        raise Refusal(Text("That request could not be read: {cause}.", cause=error)) from None
    return await _json(request, await action(request.app[_ROOM], body))


async def _file(request: web.Request) -> web.Response:
    kind = _CONTENT_TYPES[PurePath(request.path).suffix]
    return web.Response(text=ASSETS.read(f"playground{request.path}"), content_type=kind)


async def _adopt_locale(request: web.Request) -> None:
    """From the first page to come, which may have stayed open through a restart: its switch, or else its browser's."""
    room = request.app[_ROOM]
    if room.locale is None:
        locales = request.cookies.get("tekateki-locale") or request.headers.get(hdrs.ACCEPT_LANGUAGE, "")
        await room.use_locale(language_for(re.split("[,;]", locales)[0]).code)


async def _index(request: web.Request) -> web.Response:
    await _adopt_locale(request)
    return web.Response(text=page.index(await _language(request)), content_type="text/html")


async def _setup(request: web.Request) -> web.Response:
    room = request.app[_ROOM]
    players = [{**asdict(player.member), "emoji": player.emoji} for player in room.players]
    present = {"players": players, "channels": room.channels.listing(), "language": (await _language(request)).name}
    return await _json(request, page.setup() | present)


async def _events(request: web.Request) -> web.WebSocketResponse:
    await _adopt_locale(request)
    with request.app[_ROOM].listening(_player(request)) as listener:
        socket = web.WebSocketResponse(timeout=0.2, compress=False, max_msg_size=1024)
        await socket.prepare(request)
        watcher = asyncio.create_task(_notice_leaving(socket, listener))
        try:
            while (event := await listener.events.get()) is not None:
                await socket.send_str(event)
        except ConnectionError:
            pass  # the page has gone
        finally:
            watcher.cancel()
    return socket


async def _notice_leaving(socket: web.WebSocketResponse, listener: Listener) -> None:
    async for _ in socket:
        pass
    listener.hang_up()
