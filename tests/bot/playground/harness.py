"""Running the playground for a test, and a stand-in for the commands whose answers a test can write."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager
from io import BytesIO
from unittest.mock import AsyncMock

from aiohttp import ClientSession
from PIL import Image

from bot.app import App
from bot.chat import Message, Picture, Place, Response
from bot.playground import serve
from bot.workers import InlineWorkers
from solvers.wording import ENGLISH
from tests.bot.room import MONDAY_NOON

FOX, OWL = 11, 12
GAMES, LOUNGE, FRIENDS = 101, 102, 103
HERE = Place(1, GAMES)


class ScriptedApp:
    def __init__(self):
        self.calls = []
        self.requests = []
        self.responses = []
        self.due = []
        self.open_games = []
        self.languages = {}
        self.memos = AsyncMock(**{"load.return_value": None})

    async def language_of(self, place, member):
        return self.languages.get(member, ENGLISH)

    def note_reader(self, member, place):
        pass

    async def resume(self):
        self.calls.append("resume")

    async def current(self, server):
        return [message for message in self.open_games if message.place.server == server]

    async def tick(self):
        self.calls.append("tick")
        due, self.due = self.due, []
        return due

    async def ready(self, update):
        return update

    async def suggest(self, command, option, typed, options, server):
        return []

    async def handle(self, request, defer=None):
        if getattr(request, "options", None) == {"post": True}:  # refused, so that channels start empty
            return Response(Message(request.place, "No panel.", viewer=FOX))
        self.requests.append(request)
        response = self.responses.pop(0) if self.responses else Response(Message(request.place, "Done."))
        return await response(defer) if callable(response) else response


def painter(alt):
    async def paint():
        file = BytesIO()
        Image.new("RGB", (900, 300), "teal").save(file, "PNG")
        return Picture(file.getvalue(), alt)

    return paint


@asynccontextmanager
async def running(app, port=0):
    """Yields the address that `serve` gave the host."""
    stop, told = asyncio.Event(), asyncio.Future()
    serving = asyncio.create_task(serve(app, port, stop, told.set_result))
    await asyncio.wait([told, serving], return_when=asyncio.FIRST_COMPLETED)
    if serving.done():
        serving.result()
    try:
        yield re.search(r"http://[\d.:]+", told.result())[0]
    finally:
        stop.set()
        await asyncio.wait_for(serving, 120)


class Playground:
    """The real commands, on a clock that moves only when a test moves it."""

    def __init__(self, folder):
        self.path, self.time, self.port = folder / "playground.db", MONDAY_NOON, 0

    async def __aenter__(self):
        async with AsyncExitStack() as stack:
            self.app = await App.open(self.path, lambda: self.time, InlineWorkers(600))
            stack.push_async_callback(self.app.close)
            self.address = await stack.enter_async_context(running(self.app, self.port))
            self.port, self._stack = int(self.address.rpartition(":")[2]), stack.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    @asynccontextmanager
    async def stopped(self):
        await self.__aexit__()
        yield
        await self.__aenter__()


class Client:
    """Speaks to the server as its page does."""

    def __init__(self, address):
        self.address = address
        self.http = ClientSession(address, headers={"Origin": address})

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.http.close()

    async def post(self, route, player=FOX, channel=GAMES, **body):
        async with self.http.post(
            f"{route}?player={player}", json={"player": player, "channel": channel, **body}
        ) as response:
            return await response.json()

    async def type(self, line, **body):
        return await self.post("/command", line=line, **body)

    async def listen(self, player=FOX):
        socket = await self.http.ws_connect(f"/events?player={player}", max_msg_size=0)
        history, _thinking = await socket.receive_json(), await socket.receive_json()
        return socket, history["posts"]

    async def posts(self, player=FOX):
        socket, posts = await self.listen(player)
        await socket.close()
        return posts

    async def texts(self, player=FOX):
        return [post["text"] for post in await self.posts(player)]
