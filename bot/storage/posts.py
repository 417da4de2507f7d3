"""Which public message shows each game, and whether it is up to date."""

from dataclasses import dataclass

from bot.chat import MAIN_PART, Key
from bot.storage.database import Database

_MOST_RECENT = 1000


@dataclass(frozen=True)
class Post:
    message: int | None  # None if the channel refused it
    revision: int


class Posts:
    """Revisions are written in batches: losing one to a crash costs only a repeated edit."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unwritten: dict[Key, Post] = {}
        self._recent: dict[Key, Post] = {}  # saves busy games a query a move
        self._deadlines_are_wrong = False

    async def find(self, key: Key) -> Post | None:
        if post := self._unwritten.get(key) or self._recent.get(key):
            return post
        rows = await self._database.run("SELECT message, revision FROM posts WHERE game = ? AND part = ?", *key)
        return Post(*rows[0]) if rows else None

    def note(self, key: Key, post: Post) -> None:
        self._recent.pop(key, None)
        self._unwritten[key] = self._recent[key] = post
        if len(self._recent) > _MOST_RECENT:
            del self._recent[next(iter(self._recent))]

    async def flush(self) -> None:
        if not (batch := dict(self._unwritten)):
            return
        async with self._database.transaction() as transaction:
            await transaction.run_many(
                "REPLACE INTO posts SELECT id, ?, ?, ? FROM games WHERE id = ?",
                [(key.part, post.message, post.revision, key.game) for key, post in batch.items()],
            )
        self._unwritten = {key: post for key, post in self._unwritten.items() if batch.get(key) is not post}

    def outdate_deadlines(self) -> None:
        """After downtime, the deadline that each table shows is wrong."""
        self._deadlines_are_wrong = True

    async def behind(self) -> list[int]:
        """The games whose public message is missing or out of date, the most urgent first."""
        await self.flush()
        sql = """SELECT id FROM games LEFT JOIN posts ON posts.game = games.id AND part = ?1
            WHERE role IN ('table', 'shared', 'notice')
                AND (games.revision > coalesce(posts.revision, 0) OR ?2 AND deadline IS NOT NULL)
            ORDER BY games.revision > coalesce(posts.revision, 0) DESC, touched DESC"""
        rows = await self._database.run(sql, MAIN_PART, self._deadlines_are_wrong)
        self._deadlines_are_wrong = False
        return [game for (game,) in rows]
