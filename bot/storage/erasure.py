"""Deleting what a member asks to be forgotten, and what nobody needs any more."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.chat import DIRECT
from bot.storage.copies import delete_copy, sweep_unfinished, tidy_copies, upgrade_copies
from bot.storage.dailies import DAYS_BACK, FRESH_WORD_DAYS, outdate_results_naming
from bot.storage.database import Database, Row
from bot.storage.drafts import DRAFT_SECONDS

log = logging.getLogger(__name__)

DAY = 24 * 60 * 60
FINISHED_GAME_DAYS = 3
# For as long as its puzzle can be opened, in every time zone, or it could be played again.
FINISHED_DAILY_DAYS = DAYS_BACK + FINISHED_GAME_DAYS
ABANDONED_GAME_DAYS = 30
REMOVED_SERVER_DAYS = 30
UNUSED_INSTALL_DAYS = 365

_TABLES_OF_MEMBERS = """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND columns.name = 'member'"""
# The channel of a direct message would say whose game it was.
_OWN_GAMES = f"""DELETE FROM games WHERE id IN (SELECT game FROM players WHERE member = ?)
    AND (role IN ('solo', 'private', 'daily', 'racer') OR +server = {DIRECT})"""


async def erase_member(database: Database, member: int) -> None:
    """From every table that has a `member` column, in the database and in each copy that the bot made by itself."""
    await asyncio.to_thread(_erase_from_copies, database.path, member)
    async with database.transaction() as transaction:
        # A kill before their messages are redrawn would otherwise leave the name on them for good.
        await transaction.run(
            """UPDATE games SET revision = revision + 1 WHERE id IN (SELECT game FROM players WHERE member = ?)
            AND (role = 'race' OR role = 'shared' AND open)""",
            member,
        )
        await outdate_results_naming(transaction, member)
        for statement in _erasing(await transaction.run(_TABLES_OF_MEMBERS)):
            await transaction.run(statement, member)
    database.log_holds_erased_rows = True
    await database.empty_log()


def _erasing(tables: Iterable[Row]) -> list[str]:
    """The statements for any format, each of which takes the member's id."""
    return [_OWN_GAMES, *(f"DELETE FROM {table} WHERE member = ?" for (table,) in tables)]


def _erase_from_copies(path: Path, member: int) -> None:
    sweep_unfinished(path.parent)
    for copy in upgrade_copies(path):
        try:
            made = copy.stat().st_mtime
            with closing(sqlite3.connect(copy)) as connection, connection:
                connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                for statement in _erasing(connection.execute(_TABLES_OF_MEMBERS)):
                    connection.execute(statement, (member,))
            os.utime(copy, (made, made))  # it expires by its age
        except (OSError, sqlite3.Error) as error:
            log.warning("Deleting %s, since a member could not be erased from it: %s.", copy, error)
            with suppress(OSError):
                delete_copy(copy)


async def prune(database: Database, game_time: float, wall_time: float) -> None:
    tidy_copies(database.path, wall_time)
    oldest_daily = datetime.fromtimestamp(wall_time - (FINISHED_DAILY_DAYS + FRESH_WORD_DAYS) * DAY, UTC).date()
    async with database.transaction() as transaction:
        await transaction.run("DELETE FROM drafts WHERE made <= ?", game_time - DRAFT_SECONDS)
        await transaction.run("DELETE FROM servers WHERE removed <= ?", game_time - REMOVED_SERVER_DAYS * DAY)
        await transaction.run(
            "DELETE FROM games WHERE touched <= CASE WHEN open THEN ? WHEN role = 'daily' THEN ? ELSE ? END",
            game_time - ABANDONED_GAME_DAYS * DAY,
            game_time - FINISHED_DAILY_DAYS * DAY,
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
