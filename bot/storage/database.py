"""The one shared connection, and transactions on it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite
from filelock import BaseFileLock

from bot.storage.copies import copy_before_upgrade
from bot.storage.files import StorageError, claim
from bot.storage.migrations import MIGRATIONS

Row = tuple[Any, ...]

# secure_delete overwrites erased names, rather than leaving them in free pages.
_PRAGMAS = """
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
PRAGMA journal_size_limit = 8000000;
"""


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StorageError(str(error)) from error


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *values: object) -> list[Row]:
        return [tuple(row) for row in await self._connection.execute_fetchall(sql, values)]

    async def run_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            await self._connection.executemany(sql, rows)


class Database:
    def __init__(self, path: Path, connection: aiosqlite.Connection, file_lock: BaseFileLock) -> None:
        self.path = path
        self.log_holds_erased_rows = True  # it may, since the last process may have been killed
        self._connection = connection
        self._file_lock = file_lock
        # On a shared connection one task could otherwise read, or commit, another's half-done work.
        self._turn = asyncio.Lock()
        self._outside_transaction = asyncio.Event()
        self._outside_transaction.set()

    @classmethod
    async def open(cls, path: Path) -> Self:
        file_lock, version = claim(path)
        database = None
        try:
            if 0 < version < len(MIGRATIONS):
                copy_before_upgrade(path, version)
            database = cls(path, await aiosqlite.connect(path, isolation_level=None), file_lock)
            await database._migrate(version)
        except BaseException as error:
            if database:
                await database.close()
            file_lock.release()
            if isinstance(error, sqlite3.Error):
                raise StorageError(f"Cannot open {path}: {error}.") from None
            raise
        return database

    async def _migrate(self, version: int) -> None:
        await self._connection.executescript(_PRAGMAS)
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            await self._connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")

    async def define(self, name: str, test: Callable[[int], bool]) -> None:
        """Gives SQL a function of one number. It is called on the connection's thread."""
        await self._connection.create_function(name, 1, test)

    async def run(self, sql: str, *values: object) -> list[Row]:
        """One statement, which is a transaction of its own.

        These need not wait for each other, since the connection's thread takes them in order. If they did, a busy bot
        could run only one for each turn of its event loop.
        """
        while not self._outside_transaction.is_set():
            await self._outside_transaction.wait()
        with _as_storage_error():
            return await Transaction(self._connection).run(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._alone() as transaction:
            try:
                await transaction.run("BEGIN IMMEDIATE")
                yield transaction
                await self._connection.commit()
            except BaseException:
                # A cancelled statement still runs, so even a cancelled BEGIN needs this.
                await self._connection.rollback()
                raise

    async def empty_log(self) -> None:
        """Overwrites the old pages that the write-ahead log keeps. If a backup is reading them, it gives up at once."""
        async with self._alone() as connection:
            [(patience,)] = await connection.run("PRAGMA busy_timeout")
            try:
                await connection.run("PRAGMA busy_timeout = 0")
                [(is_busy, _, _)] = await connection.run("PRAGMA wal_checkpoint(TRUNCATE)")
                self.log_holds_erased_rows = bool(is_busy)
            finally:
                await connection.run(f"PRAGMA busy_timeout = {patience}")

    @asynccontextmanager
    async def _alone(self) -> AsyncIterator[Transaction]:
        async with self._turn:
            self._outside_transaction.clear()
            try:
                with _as_storage_error():
                    yield Transaction(self._connection)
            finally:
                self._outside_transaction.set()

    async def close(self) -> None:
        async with self._alone():
            await self._connection.close()
        self._file_lock.release()
