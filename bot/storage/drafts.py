"""A puzzle or word list that a member brought, for as long as its buttons wait to be pressed."""

from bot.storage.database import Database

DRAFT_SECONDS = 3600
_MOST_EACH = 5


class Drafts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, member: int, text: str, now: float) -> int:
        async with self._database.transaction() as transaction:
            await transaction.run("INSERT INTO drafts (member, text, made) VALUES (?, ?, ?)", member, text, now)
            [(draft,)] = await transaction.run("SELECT last_insert_rowid()")
            await transaction.run(
                """DELETE FROM drafts
                WHERE id IN (SELECT id FROM drafts WHERE member = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
                member,
                _MOST_EACH,
            )
        return int(draft)

    async def text_of(self, draft: int, member: int, now: float) -> str | None:
        rows = await self._database.run(
            "SELECT text FROM drafts WHERE id = ? AND member = ? AND made > ?", draft, member, now - DRAFT_SECONDS
        )
        return str(rows[0][0]) if rows else None
