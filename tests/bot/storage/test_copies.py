import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock

from bot.storage import Database, StorageError, back_up, inspect_database
from bot.storage.erasure import DAY, erase_member, prune

KEPT = Path(__file__).parent


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bot [1].db"


@pytest.fixture
async def database(path):
    database = await Database.open(path)
    yield database
    await database.close()


def holding(folder, text):
    return sorted(file.name for file in folder.rglob("*") if file.is_file() and text.encode() in file.read_bytes())


@pytest.mark.parametrize("ending", ["-wal", "-shm", "-journal", ".lock", ".health", ".format-2.bak"])
async def test_a_backup_never_takes_a_name_that_the_bot_uses(database, path, ending):
    with pytest.raises(StorageError, match="name that the database needs"):
        back_up(path, Path(f"{path}{ending}"))


async def test_a_backup_replaces_only_an_earlier_backup(database, path, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=kept")
    (tmp_path / "link").symlink_to(tmp_path / ".env")
    await (await Database.open(tmp_path / "another bot.db")).close()
    with closing(sqlite3.connect(tmp_path / "foreign.db")) as foreign:
        foreign.execute("CREATE TABLE theirs (x)")
    for name in (".env", "link", "another bot.db", "foreign.db"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(StorageError, match="not an earlier backup"):
            back_up(path, tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
    backup = tmp_path / f"{path.name}.bak"
    backup.touch()
    back_up(path, backup)
    await database.run("INSERT INTO servers (id, settings) VALUES (1, 'newer')")
    back_up(path, backup)
    assert b"newer" in backup.read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="needs permissions")
@pytest.mark.parametrize("is_upgraded", [False, True])
async def test_the_database_and_its_copies_are_private(path, tmp_path, is_upgraded):
    usual = os.umask(0o022)
    try:
        if is_upgraded:
            shutil.copyfile(KEPT / "format-2.sqlite", path)
            shutil.copyfile(KEPT / "format-1.sqlite", f"{path}.format-1.bak")
        database = await Database.open(path)
        await prune(database, 0, 10 * DAY)
        back_up(path, tmp_path / "backup.db")
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir() if file.suffix != ".lock"}
        await database.close()
    finally:
        os.umask(usual)
    assert len(modes) == (6 if is_upgraded else 4) and set(modes.values()) == {0o600}


@pytest.mark.parametrize("version", [1, 2])
async def test_erasure_reaches_the_bots_own_copies_and_they_expire(path, tmp_path, version):
    shutil.copyfile(KEPT / f"format-{version}.sqlite", path)
    database = await Database.open(path)
    copy = tmp_path / f"{path.name}.format-{version}.bak"
    made = copy.stat().st_mtime
    for folder, name in (("tmpk3x_9a1b", copy.name), ("tmpzzzzzzzz", "backup.db"), ("tmp-tekateki-x", "copy")):
        (tmp_path / folder).mkdir()
        shutil.copyfile(copy, tmp_path / folder / name)
    (member, name), (_, other) = await database.run("SELECT DISTINCT member, name FROM members ORDER BY 1 LIMIT 2")
    assert len(holding(tmp_path, name)) >= 5

    await erase_member(database, member)
    assert holding(tmp_path, name) == [] and copy.name in holding(tmp_path, other)
    assert inspect_database(copy).version == version
    await prune(database, 0, made + 29 * DAY)
    assert copy.exists()
    await prune(database, 0, made + 31 * DAY)
    assert not copy.exists()
    await database.close()


async def test_only_abandoned_copies_are_swept_away(database, path, tmp_path):
    for folder in ("tmpnotours1", "tmp", "backups"):
        (tmp_path / folder).mkdir()
    (tmp_path / "tmpnotours1/notes.txt").write_text("mine")
    for name in ("tmp/backup.db", "backups/backup.db", f"{path.name}.format-old.bak"):
        back_up(path, tmp_path / name)
    (tmp_path / "tmp-tekateki-busy").mkdir()
    with FileLock(tmp_path / "tmp-tekateki-busy/lock"):
        (tmp_path / "tmp-tekateki-busy/copy").touch()
        before = set(tmp_path.rglob("*"))
        await prune(database, 0, 4e9)
        assert set(tmp_path.rglob("*")) == before
