"""The things that the stand-in keeps, and how each looks on the wire."""

import asyncio
import itertools
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import discord

APPLICATION = 100000000000000001
TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAx.stand1.valid-nowhere-but-at-the-stand-in-00000"
EPHEMERAL = 64
INVITED = discord.Permissions(309237697536)
PATIENCE = 90  # only a failing test waits this long
_DATE = "2026-01-01T00:00:00+00:00"

_serial = itertools.count()


def snowflake():
    return (round(time.time() * 1000) - discord.utils.DISCORD_EPOCH << 22) + next(_serial) % (1 << 22)


async def until(condition, what=""):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting {what}"
        await asyncio.sleep(0.01)
    return found


def user_json(user):
    name = "Tekateki" if user == APPLICATION else f"member{user % 10_000}"
    return {"id": str(user), "username": name, "discriminator": "0", "avatar": None, "bot": user == APPLICATION}


def member_json(user, *, may_use_own_apps=True):
    may = discord.Permissions(view_channel=True, manage_guild=True, use_external_apps=may_use_own_apps)
    return {"user": user_json(user), "roles": [], "joined_at": _DATE, "flags": 0, "permissions": str(may.value)}


class Refusal(Exception):
    def __init__(self, status, code=0, why="refused", **details):
        self.status, self.reply = status, {"code": code, "message": why, "retry_after": 0.05} | details


class Ban(Refusal):
    """The firewall's: a web page, with none of Discord's own headers."""

    def __init__(self, seconds):
        self.status, self.reply, self.seconds = 429, None, seconds


@dataclass(eq=False)
class Channel:
    """Changing one sends no event, as when an event is still on its way: the bot finds out by being refused."""

    server: int  # 0 for a group chat
    parent: "Channel | None" = None  # makes it a thread
    id: int = field(default_factory=snowflake)
    permissions: discord.Permissions = field(default_factory=lambda: discord.Permissions(INVITED.value))
    deleted: bool = False
    archived: bool = False
    locked: bool = False
    is_private: bool = False  # a thread that the bot has not been added to
    uploads_limited: bool = False
    installer: int | None = None  # the member through whose own install the bot is here
    forces_private: bool = False
    hides_that: bool = False  # the member's permissions do not show that it forces them
    messages: dict[int, "Message"] = field(default_factory=dict)
    written: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def public(self):
        return [message for message in self.messages.values() if message.viewer is None]

    async def wait_for(self, condition, seconds):
        """The condition's first true value, tried whenever a message is written, or None."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (found := condition()):
                    self.written.clear()
                    await self.written.wait()
                return found

    def shows(self, words):
        return next((message for message in self.public if words in message.text), None)

    def json(self):
        if not self.server:
            return {"id": str(self.id), "type": 3, "owner_id": str(self.installer)}
        common = {"id": str(self.id), "guild_id": str(self.server), "name": "games", "type": 0, "position": 0}
        if not self.parent:
            return common
        state = {"archived": self.archived, "auto_archive_duration": 60, "archive_timestamp": _DATE}
        counts = {"owner_id": "1", "message_count": 1, "member_count": 1}
        return (
            common
            | counts
            | {"type": 12 if self.is_private else 11, "parent_id": str(self.parent.id), "thread_metadata": state}
        )


class Version(NamedTuple):
    at: float
    text: str
    alt: str


@dataclass(eq=False)
class Message:
    channel: Channel
    viewer: int | None = None
    id: int = field(default_factory=snowflake)
    text: str = ""
    rows: list = field(default_factory=list)
    files: list = field(default_factory=list)
    is_thinking: bool = False
    nonce: str | None = None
    is_broken_reply: bool = False  # a public follow-up to a private message
    versions: list[Version] = field(default_factory=list)

    @property
    def exists(self):
        return self.id in self.channel.messages

    @property
    def alt(self):
        return self.files[0].get("description", "") if self.files else ""

    @property
    def buttons(self):
        """The ids of those that can be pressed, by label."""
        items = (item for row in self.rows for item in row["components"])
        return {item["label"]: item["custom_id"] for item in items if item["type"] == 2 and not item.get("disabled")}

    def delete(self):
        del self.channel.messages[self.id]

    def write(self, body):
        self.text = body.get("content", self.text) or ""
        self.rows = body.get("components", self.rows)
        if "attachments" in body:
            place = {"size": 1, "url": "http://127.0.0.1/", "proxy_url": "http://127.0.0.1/"}
            self.files = [file | place | {"id": str(snowflake())} for file in body["attachments"]]
        self.is_thinking = False
        self.versions.append(Version(time.monotonic(), self.text, self.alt))
        self.channel.messages[self.id] = self
        self.channel.written.set()
        return self

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": user_json(APPLICATION),
            "type": 0,
            "flags": 0 if self.viewer is None else EPHEMERAL,
            "content": self.text,
            "components": self.rows,
            "attachments": self.files,
            "embeds": [],
            "timestamp": _DATE,
            "edited_timestamp": None,
        }


@dataclass(eq=False)
class Interaction:
    user: int
    channel: Channel
    clicked: Message | None
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: "aW50ZXJhY3Rpb24" + secrets.token_urlsafe(24))
    sent_at: float = field(default_factory=time.monotonic)
    age: float = 0
    is_late: bool = False
    is_expired: bool = False
    acknowledged_at: float | None = None
    was_deferred: bool = False
    original: Message | None = None
    answer: Message | None = None
    form: dict | None = None
    follow_ups: list[Message] = field(default_factory=list)
    has_reply: asyncio.Event = field(default_factory=asyncio.Event)

    def note(self, message):
        """The answer is the first message written through this interaction, apart from a placeholder."""
        if not self.answer and message.text not in ("", "…"):
            self.answer = message
            self.has_reply.set()
        return message

    async def reply(self):
        await asyncio.wait_for(self.has_reply.wait(), PATIENCE)
        return self.answer


def command_size(part):
    """As Discord counts it: with the longest translation of each name and description."""
    own = sum(
        max(map(len, [str(part.get(field, "")), *part.get(f"{field}_localizations", {}).values()]))
        for field in ("name", "description", "value")
    )
    return own + sum(map(command_size, [*part.get("options", ()), *part.get("choices", ())]))


def broken_limit(body):
    """The first of Discord's rules for a message that this one breaks."""
    rows = [row.get("components") or [row["component"]] for row in body.get("components") or ()]
    items = [item for row in rows for item in row]
    lengths = [(body.get("content"), 2000)]
    lengths += [(file.get("description"), 1024) for file in body.get("attachments") or ()]
    lengths += [(item.get(part), most) for item in items for part, most in (("custom_id", 100), ("label", 80))]
    for text, most in lengths:
        if len(text or "") > most:
            return f"more than {most} characters: {text[:40]}"
    if len(rows) > 5 or any(len(row) not in range(1, 6) for row in rows):
        return "more than 5 rows, or a row without 1 to 5 items"
    if len({item["custom_id"] for item in items}) < len(items):
        return "two controls with one id"
    if any(len(item["options"]) not in range(1, 26) for item in items if "options" in item):
        return "a menu without 1 to 25 options"
    if any(item.get("min_values") == 0 and item.get("required") for item in items):
        return "a required menu that may be left empty"
    if body.get("content") and body.get("allowed_mentions", {}).get("parse") != []:
        return "text that may mention anyone"
    return None
