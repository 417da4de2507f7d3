"""The JSON that passes between the server and its page. Both ship together, so it is free to change."""

import struct
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from bot.chat import MAX_MENU_OPTIONS, Form, Menu, Picture, Upload
from bot.playground.history import PINNED, Post
from solvers.wording import Language, Text


class File(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=1024)]
    data: bytes

    def upload(self) -> Upload:
        return Upload(self.name, len(self.data), self._read)

    async def _read(self) -> bytes:
        return self.data


class Typed(Struct, frozen=True):
    player: int
    channel: int
    line: str
    file: File | None = None


class Clicked(Struct, frozen=True):
    player: int
    channel: int
    control: Annotated[str, Meta(max_length=100)]
    post: int | None = None  # None for a form that a command opened
    values: Annotated[tuple[Annotated[str, Meta(max_length=4000)], ...], Meta(max_length=MAX_MENU_OPTIONS)] = ()


class Dismissed(Struct, frozen=True):
    player: int
    post: int


class Switched(Struct, frozen=True):
    player: int
    language: str


class Answer(Struct, frozen=True):
    form: Form | None = None  # messages go by the socket


def worded(body: object, language: Language) -> object:
    if isinstance(body, Struct):
        body = msgspec.structs.asdict(body)
    if isinstance(body, dict):
        return {name: worded(value, language) for name, value in body.items()}
    if isinstance(body, list | tuple):
        return [worded(item, language) for item in body]
    return language.word(body) if isinstance(body, Text) else body


def event(kind: str, **fields: object) -> str:
    return msgspec.json.encode({"kind": kind, **fields}, enc_hook=str).decode()


def post_of(post: Post) -> object:
    message = post.message
    return {
        "id": post.id,
        "channel": message.place.channel,
        "text": message.text,
        "picture": _picture_of(post.picture) if post.picture else None,
        "rows": [{"menu": row} if isinstance(row, Menu) else {"buttons": row} for row in message.rows],
        "document": message.document,
        "private": message.viewer is not None,
        "pings": message.pings,
        "pinned": message.key == PINNED,
        "asker": post.asker,
        "cause": post.cause,
    }


def _picture_of(picture: Picture) -> object:
    """A picture travels inside its message, so it has no address at which another player could ask for it."""
    width, height = struct.unpack_from(">II", picture.png, 16)
    return {"png": picture.png, "alt": picture.alt, "width": width, "height": height, "least": picture.least_width}
