"""The page's files and the HTTP routes behind it, which answer nobody but that page."""

import asyncio
import re
from pathlib import PurePath
from typing import TypeVar

import msgspec
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from bot.playground import wire
from bot.playground.room import Listener, Room
from bot.playground.slash import Refusal
from bot.resources import ASSETS, assets_folder
from solvers.text import MAX_BYTES

BodyT = TypeVar("BodyT")

_ROOM = web.AppKey("room", Room)
_MAX_BODY = MAX_BYTES * 4 // 3 + 32 * 1024  # a file in base64, and its command
_TOO_LARGE = f"That is more than {MAX_BYTES // 1024} KB, the limit for a puzzle."
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")  # any port, so that an SSH tunnel works
# Not left to `mimetypes`, which on Windows repeats whatever the registry says.
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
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
    site.add_routes(
        [
            web.get("/", _file),
            web.get("/setup", _setup),
            web.get("/events", _events),
            web.post("/command", _command),
            web.post("/complete", _complete),
            web.post("/click", _click),
            web.post("/dismiss", _dismiss),
        ]
    )
    for path in (assets_folder() / "playground").iterdir():
        if path.suffix in _CONTENT_TYPES:
            site.router.add_get(f"/{path.name}", _file)
    return site


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any website can make a browser call this port: directly, or under its own name by rebinding its DNS."""
    host = request.headers.get(hdrs.HOST, "").lower()
    if not _LOOPBACK.fullmatch(host):
        return _error("The playground answers only at 127.0.0.1 or localhost.", 403)
    origin = request.headers.get(hdrs.ORIGIN)
    only_reads = request.method in (hdrs.METH_GET, hdrs.METH_HEAD) and request.path != "/events"
    if origin != f"http://{host}" and not (origin is None and only_reads):
        return _error("The playground answers only its own page.", 403)
    if (request.content_length or 0) > _MAX_BODY:
        return _error(_TOO_LARGE, 413)
    try:
        return await handler(request)
    except web.HTTPRequestEntityTooLarge:
        return _error(_TOO_LARGE, 413)
    except Refusal as refusal:
        return _error(str(refusal), 400)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _hang_up(site: web.Application) -> None:
    site[_ROOM].hang_up()


def _json(body: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(body), status=status, content_type="application/json")


def _error(text: str, status: int) -> web.Response:
    return _json({"error": text}, status)


async def _body(request: web.Request, shape: type[BodyT]) -> BodyT:
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, ConnectionError) as error:
        raise Refusal(f"That request could not be read: {error}.") from None


async def _file(request: web.Request) -> web.Response:
    name = request.path.removeprefix("/") or "index.html"
    return web.Response(text=ASSETS.read(f"playground/{name}"), content_type=_CONTENT_TYPES[PurePath(name).suffix])


async def _setup(request: web.Request) -> web.Response:
    return _json(wire.setup(request.app[_ROOM].players))


async def _command(request: web.Request) -> web.Response:
    return _json({"form": await request.app[_ROOM].command(await _body(request, wire.Typed))})


async def _complete(request: web.Request) -> web.Response:
    return _json(await request.app[_ROOM].complete((await _body(request, wire.Typed)).line))


async def _click(request: web.Request) -> web.Response:
    return _json({"form": await request.app[_ROOM].click(await _body(request, wire.Clicked))})


async def _dismiss(request: web.Request) -> web.Response:
    request.app[_ROOM].dismiss(await _body(request, wire.Dismissed))
    return _json({})


async def _events(request: web.Request) -> web.WebSocketResponse:
    player = request.query.get("player", "")
    if not re.fullmatch("[0-9]{1,9}", player):
        raise Refusal("Say which player is listening.")
    with request.app[_ROOM].listening(int(player)) as listener:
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
