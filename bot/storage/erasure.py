"""Deleting what a member asks to be forgotten, and what nobody needs any more."""

from datetime import UTC, datetime

from bot.chat import DIRECT
from bot.storage.database import Database
from bot.storage.drafts import DRAFT_SECONDS

DAY = 24 * 60 * 60
# A finished daily attempt must outlast its day in every time zone, or it could be played again.
FINISHED_GAME_DAYS = 3
ABANDONED_GAME_DAYS = 30
REMOVED_SERVER_DAYS = 30
UNUSED_INSTALL_DAYS = 365


async def erase_member(database: Database, member: int) -> None:
    async with database.transaction() as transaction:
        await transaction.run(
            """UPDATE dailies SET exposed_at = (SELECT max(id) FROM games), open_then = (
                SELECT ',' || coalesce(group_concat(id), '') || ',' FROM games
                WHERE server = dailies.server AND role IN ('table', 'shared', 'race') AND open)
            WHERE exposed_at IS NULL AND (server, day, kind) IN
                (SELECT server, day, kind FROM players JOIN games ON id = game WHERE member = ? AND role = 'daily')""",
            member,
        )
        # The channel of a direct message would say whose game it was.
        await transaction.run(
            """DELETE FROM games WHERE id IN (SELECT game FROM players WHERE member = ?)
            AND (role IN ('private', 'daily', 'racer') OR +server = ?)""",
            member,
            DIRECT,
        )
        for table in ("players", "results", "totals", "members", "drafts", "memos"):
            await transaction.run(f"DELETE FROM {table} WHERE member = ?", member)
    # The write-ahead log would otherwise keep the old pages.
    await database.run("PRAGMA wal_checkpoint(TRUNCATE)")


async def prune(database: Database, game_time: float, wall_time: float) -> None:
    oldest_daily = datetime.fromtimestamp(wall_time - FINISHED_GAME_DAYS * DAY, UTC).date()
    async with database.transaction() as transaction:
        await transaction.run("DELETE FROM drafts WHERE made <= ?", game_time - DRAFT_SECONDS)
        await transaction.run("DELETE FROM servers WHERE removed <= ?", game_time - REMOVED_SERVER_DAYS * DAY)
        await transaction.run(
            "DELETE FROM games WHERE touched <= CASE WHEN open THEN ? ELSE ? END",
            game_time - ABANDONED_GAME_DAYS * DAY,
            game_time - FINISHED_GAME_DAYS * DAY,
        )
        # The wall clock may be wrong, so a puzzle also stays for as long as any attempt at it does.
        await transaction.run(
            """DELETE FROM dailies WHERE day < ? AND NOT EXISTS
                (SELECT 1 FROM games WHERE server = dailies.server AND role = 'daily' AND day = dailies.day)""",
            str(oldest_daily),
        )
        await transaction.run(
            """DELETE FROM members
            WHERE NOT EXISTS (SELECT 1 FROM totals WHERE member = members.member AND server = members.server)
            AND NOT EXISTS (SELECT 1 FROM players CROSS JOIN games ON games.id = game
                WHERE member = members.member AND server = members.server)"""
        )
