import asyncio
import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import Database
from tests.bot.cli.running import CHECKOUT, TOKEN, finish, start


@pytest.fixture
async def live(database):
    opened = await Database.open(database)
    yield opened
    await opened.close()


def problems(outcome):
    return [line for line in outcome.out.splitlines() if line.startswith("PROBLEM")]


def test_good_set_up_passes_and_nothing_is_created_or_shown(tekateki, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    outcome = tekateki("doctor")
    assert (outcome.status, problems(outcome), list(Path().iterdir())) == (0, [], [])
    assert not any(part in outcome.out for part in TOKEN.split("."))


def test_every_problem_is_reported_at_once(tekateki, database):
    Path(".env").write_text(f"DISCORD_TOKEN={'s' * 32}\nSHARD_IDS=1\nLOG_LEVEL=loud")
    database.parent.mkdir()
    database.write_bytes(b"not a database" * 100)
    outcome = tekateki("doctor")
    assert outcome.status == 2
    for line, cause in zip(problems(outcome), ("client secret", "corrupt", "SHARD_COUNT", "LOG_LEVEL"), strict=True):
        assert cause in line


def test_unreadable_env_file_is_a_problem(tekateki):
    Path(".env").write_text('DISCORD_TOKEN="')
    outcome = tekateki("doctor")
    assert outcome.status == 2
    assert "Line 1" in problems(outcome)[0]


def test_running_bot_is_noticed(tekateki, live):
    assert "in use by another process" in tekateki("doctor").out


def test_health_follows_the_age_of_the_file(tekateki, database):
    assert tekateki("health").status == 1
    health_file = Path(f"{database}.health")
    database.parent.mkdir()
    health_file.touch()
    assert tekateki("health").status == 0
    os.utime(health_file, (time.time() - 120,) * 2)
    assert tekateki("health").status == 1


def test_backup_needs_a_database(tekateki):
    tekateki("backup", "backup.db").refused("no database")


def test_backup_refuses_bad_targets(tekateki, database, live):
    tekateki("backup", database).refused("itself")
    tekateki("backup", "nowhere/backup.db").refused("nowhere")


CRASH = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute("UPDATE marker SET moment = 'after'")
os._exit(0)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="the documented line is for a POSIX shell")
def test_live_backup_restores_over_a_crashed_database_as_the_docs_say(tekateki, database, monkeypatch):
    async def back_up_while_open():
        live = await Database.open(database)
        try:
            await live.run("CREATE TABLE marker AS SELECT 'before' AS moment")
            return tekateki("backup", database.with_name("backup.db"))
        finally:
            await live.close()

    assert asyncio.run(back_up_while_open()).status == 0
    finish(start([sys.executable, "-c", CRASH, str(database)]))
    assert Path(f"{database}-wal").stat().st_size > 0

    restore_as_documented(database.parent)

    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert tekateki("doctor").status == 0
    assert moment_in(database) == "before"
    assert moment_in(next(database.parent.glob("replaced-*/tekateki.db"))) == "after"


def restore_as_documented(folder):
    manual = (CHECKOUT / "docs" / "hosting.md").read_text(encoding="utf-8")
    script = re.search(r"### Restoring.*?```sh\n(.*?)```", manual, re.DOTALL)[1]
    subprocess.run(["sh", "-ec", script], cwd=folder, check=True)


def moment_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT moment FROM marker").fetchone()[0]
