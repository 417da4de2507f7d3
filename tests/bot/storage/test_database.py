import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.storage import Database, StorageError, back_up, inspect_database
from bot.storage.migrations import MIGRATIONS


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "bot #1?.db"


@pytest.fixture
async def database(path):
    database = await Database.open(path)
    yield database
    await database.close()


def run_on(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


async def test_commits_are_durable(database):
    assert await database.run("PRAGMA journal_mode") == [("wal",)]
    assert await database.run("PRAGMA synchronous") == [(2,)]


async def test_one_tasks_commit_never_includes_anothers_half_done_work(database):
    async def fail_half_way():
        async with database.transaction() as transaction:
            await transaction.run("INSERT INTO servers (id) VALUES (1)")
            raise ValueError

    await asyncio.gather(fail_half_way(), database.run("INSERT INTO servers (id) VALUES (2)"), return_exceptions=True)
    assert await database.run("SELECT id FROM servers") == [(2,)]


@pytest.mark.parametrize("turns", range(1, 6))
async def test_a_cancelled_transaction_leaves_nothing_open(database, turns):
    async def stall():
        async with database.transaction() as transaction:
            await transaction.run("INSERT INTO servers (id) VALUES (1)")
            await asyncio.Event().wait()

    task = asyncio.create_task(stall())
    for _ in range(turns):
        await asyncio.sleep(0)
    task.cancel()
    async with database.transaction() as transaction:
        await transaction.run("INSERT INTO servers (id) VALUES (2)")
    assert await database.run("SELECT id FROM servers") == [(2,)]


async def test_a_full_database_refuses_the_change_and_then_recovers(database):
    await database.run("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="full"):
        async with database.transaction() as transaction:
            await transaction.run("INSERT INTO servers (id, settings) VALUES (1, ?)", "x" * 100_000)
    await database.run("PRAGMA max_page_count = 100000")
    await database.run("INSERT INTO servers (id) VALUES (2)")
    assert await database.run("SELECT id FROM servers") == [(2,)]


async def test_a_second_process_is_refused_but_a_backup_is_not(database, path, tmp_path):
    await database.run("INSERT INTO servers (id) VALUES (7)")
    with pytest.raises(StorageError, match="Another Tekateki process"):
        await Database.open(path)
    assert inspect_database(path).in_use
    back_up(path, tmp_path / "copy.db")
    assert run_on(tmp_path / "copy.db", "SELECT id FROM servers") == [(7,)]
    with pytest.raises(StorageError, match="database itself"):
        back_up(path, path)


async def test_a_migration_runs_after_a_backup_and_a_failed_one_changes_nothing(path):
    await (await Database.open(path)).close()
    current = len(MIGRATIONS)
    MIGRATIONS.append("CREATE TABLE later (x); INSERT INTO nowhere VALUES (1)")
    try:
        with pytest.raises(StorageError, match="nowhere"):
            await Database.open(path)
        assert run_on(path, "PRAGMA user_version") == [(current,)]
        MIGRATIONS[-1] = "CREATE TABLE later (x)"
        await (await Database.open(path)).close()
    finally:
        MIGRATIONS.pop()
    assert run_on(path, "PRAGMA user_version") == [(current + 1,)]
    assert inspect_database(path.with_name(f"{path.name}.format-{current}.bak")).version == current


def scramble(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * (len(data) - 8192))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: run_on(path, "PRAGMA user_version = 99"), "newer"),
        (lambda path: run_on(path, "PRAGMA application_id = 5"), "another program"),
        (lambda path: path.write_bytes(b"not a database at all" * 50), "corrupt"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "corrupt"),
        (scramble, "corrupt"),
    ],
)
async def test_a_database_that_cannot_be_used_is_left_untouched(path, spoil, cause):
    await (await Database.open(path)).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        inspect_database(path)
    with pytest.raises(StorageError, match=cause):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match=r"Cannot write to .*file as user id \d+"):
        await Database.open(tmp_path / "file" / "bot.db")
