"""Which public messages show each game, whether they are up to date, and which old ones are still to be deleted."""

import json
from collections.abc import Collection
from typing import NamedTuple

from cachetools import LRUCache

from bot.chat import MAIN_PART, Key, Place
from bot.storage.database import Database

_MOST_RECENT = 4000
_WRITE_POST = "REPLACE INTO posts SELECT id, ?2, ?3, ?4, ?5 FROM games WHERE id = ?1"


class Post(NamedTuple):
    message: int | None  # None if it was removed, or the channel refused it
    revision: int
    refusal: str | None = None  # why the channel refused that revision


class Leftover(NamedTuple):
    """A message that another has replaced."""

    game: int
    message: int


class RefusedNotice(NamedTuple):
    channel: int
    day: str
    refusal: str


class Posts:
    """Changes are written in batches: losing one to a crash costs only a repeated edit or deletion."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unwritten: dict[Key, Post] = {}
        self._unwritten_leftovers: dict[Leftover, bool] = {}  # whether each is still in its channel
        self._recent: LRUCache[Key, Post] = LRUCache(_MOST_RECENT)  # saves busy games a query a move

    async def find(self, key: Key) -> Post | None:
        if post := self._unwritten.get(key) or self._recent.get(key):
            return post
        sql = "SELECT message, revision, refusal FROM posts WHERE game = ? AND part = ?"
        rows = await self._database.run(sql, *key)
        return Post(*rows[0]) if rows else None

    async def shows(self, key: Key, revision: int) -> bool:
        post = await self.find(key)
        return post is not None and post.revision >= revision and not post.refusal

    def note(self, key: Key, post: Post) -> None:
        self._unwritten[key] = self._recent[key] = post

    def note_leftover(self, leftover: Leftover, *, is_there: bool) -> None:
        self._unwritten_leftovers[leftover] = is_there

    async def flush_one(self, key: Key) -> None:
        """Holds up no other game, as a transaction would."""
        if post := self._unwritten.get(key):
            await self._database.run(_WRITE_POST, *key, *post)

    async def flush(self) -> None:
        if not self._unwritten and not self._unwritten_leftovers:
            return
        async with self._database.transaction() as transaction:
            posts, leftovers = dict(self._unwritten), dict(self._unwritten_leftovers)
            await transaction.run_many(_WRITE_POST, [(*key, *post) for key, post in posts.items()])
            await transaction.run_many(
                "REPLACE INTO leftovers SELECT id, ?2 FROM games WHERE id = ?1",
                [leftover for leftover, is_there in leftovers.items() if is_there],
            )
            await transaction.run_many(
                "DELETE FROM leftovers WHERE game = ? AND message = ?",
                [leftover for leftover, is_there in leftovers.items() if not is_there],
            )
        self._unwritten = {key: post for key, post in self._unwritten.items() if posts.get(key) is not post}
        self._unwritten_leftovers = dict(self._unwritten_leftovers.items() - leftovers.items())

    async def behind(self, roles: Collection[str], *, or_timed: bool) -> list[int]:
        """The games of these roles with a public message that is missing or out of date, the most urgent first."""
        await self.flush()
        sql = """SELECT id FROM games LEFT JOIN posts AS main ON main.game = games.id AND main.part = ?1
            WHERE role IN (SELECT value FROM json_each(?3)) AND is_served(server) AND (
                games.revision > coalesce(main.revision, 0)
                OR ?2 AND deadline IS NOT NULL
                OR EXISTS (SELECT 1 FROM posts WHERE game = games.id AND message AND revision < games.revision))
            ORDER BY games.revision > coalesce(main.revision, 0) DESC, touched DESC"""
        rows = await self._database.run(sql, MAIN_PART, or_timed, json.dumps(list(roles)))
        return [game for (game,) in rows]

    async def messages_of(self, game: int) -> set[int]:
        await self.flush()
        return {message for (message,) in await self._database.run("SELECT message FROM posts WHERE game = ?", game)}

    async def leftovers(self) -> dict[Leftover, Place]:
        await self.flush()
        sql = "SELECT game, message, server, channel FROM leftovers JOIN games ON id = game WHERE is_served(server)"
        rows = await self._database.run(sql)
        return {Leftover(game, message): Place(server, channel) for game, message, server, channel in rows}

    async def refused_notice(self, server: int) -> RefusedNotice | None:
        """The server's latest daily post, if its channel refused it."""
        await self.flush()
        sql = """SELECT channel, day, refusal FROM games JOIN posts ON game = id
            WHERE server = ? AND role = 'notice' ORDER BY day DESC LIMIT 1"""
        return next((RefusedNotice(*row) for row in await self._database.run(sql, server) if row[-1]), None)
