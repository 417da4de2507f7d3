"""The database as a file: checking it before it is opened, and claiming it for one process."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from bot.storage.migrations import APPLICATION_ID, MIGRATIONS
from solvers.wording import Explained, Template, Text

LOG_ENDINGS = ("-wal", "-shm", "-journal")

_IN_USE = Template("Another Tekateki process is using {path}. Stop it, or give this one its own DATABASE_PATH.")
_FOLDER = Template("{path} is a folder. DATABASE_PATH must name a file, such as {example}.")
_UNWRITABLE = Template("Cannot write to {path} as {user}: {cause}. Give that user access, or set DATABASE_PATH.")
_UNREADABLE = Template("Cannot read {path}: {cause}. It was left untouched.")
_FOREIGN = Template("{path} is another program's database. It was left untouched. Set DATABASE_PATH.")
_CORRUPT = Template(
    "{path} is corrupt ({cause}). It was left untouched. Restore a backup, or move it away to start afresh."
)
_TOO_NEW = Template(
    "{path} has format {version}, from a newer Tekateki; this one reads up to format {newest}. "
    "It was left untouched. Upgrade Tekateki, or restore a backup."
)


class StorageError(Explained):
    """The message names the cause and what to do about it."""


class DatabaseReport(NamedTuple):
    version: int
    in_use: bool


def inspect_database(path: Path) -> DatabaseReport:
    """Raises StorageError if the bot could not use this file. Changes nothing."""
    _check_writable(path)
    return DatabaseReport(_checked_version(path), _is_claimed(path))


def claim(path: Path) -> tuple[BaseFileLock, int]:
    """Checks the file, takes its lock and makes it private. Also returns its format version."""
    _check_writable(path)
    lock = _lock_of(path)
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        lock.acquire()
        if not path.exists():
            path.touch(0o600)  # SQLite gives its logs the same permissions
    except Timeout:
        raise StorageError(_IN_USE.fill(path=path)) from None
    except OSError as error:
        lock.release()
        raise _unwritable(path.parent, error.strerror) from None
    try:
        version = _checked_version(path)
    except StorageError:
        lock.release()
        raise
    make_private(*with_logs(path))
    return lock, version


def make_private(*paths: Path) -> None:
    """Takes away what group and others may do with those that exist."""
    for path in paths:
        # The file may be another user's, or on a disk that has no permissions.
        with suppress(OSError):
            path.chmod(path.stat().st_mode & 0o700)


def with_logs(path: Path) -> list[Path]:
    """A database's file, and those that SQLite keeps beside it."""
    path = path.resolve()
    return [path, *(path.with_name(path.name + ending) for ending in LOG_ENDINGS)]


def _lock_of(path: Path) -> BaseFileLock:
    return FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)


def _is_claimed(path: Path) -> bool:
    lock = _lock_of(path)
    if not Path(lock.lock_file).exists():
        return False
    try:
        with lock:
            return False
    except Timeout:
        return True
    except OSError as error:
        raise _unwritable(Path(lock.lock_file), error.strerror) from None


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _check_writable(path: Path) -> None:
    try:
        if path.is_dir():
            raise StorageError(_FOLDER.fill(path=path, example=path / "tekateki.db"))
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(path.absolute().parent, error.strerror) from None
    if path.exists() and not os.access(path, os.R_OK | os.W_OK):
        raise _unwritable(path, Text("Permission denied"))


def _unwritable(path: Path, cause: str | None) -> StorageError:
    user = Text("user id {id}", id=str(os.getuid())) if hasattr(os, "getuid") else Text("this user")
    return StorageError(_UNWRITABLE.fill(path=path, user=user, cause=cause))


def _checked_version(path: Path) -> int:
    if not path.exists():
        return 0
    try:
        with closing(read_only(path)) as database:
            version: int = database.execute("PRAGMA user_version").fetchone()[0]
            owner = database.execute("PRAGMA application_id").fetchone()[0]
            tables = database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
            health = database.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.OperationalError as error:
        raise StorageError(_UNREADABLE.fill(path=path, cause=error)) from None
    except sqlite3.DatabaseError as error:
        raise StorageError(_CORRUPT.fill(path=path, cause=error)) from None
    if health != "ok":
        raise StorageError(_CORRUPT.fill(path=path, cause=health.splitlines()[-1]))
    if version > len(MIGRATIONS):
        raise StorageError(_TOO_NEW.fill(path=path, version=version, newest=len(MIGRATIONS)))
    if (tables or version) and owner != APPLICATION_ID:
        raise StorageError(_FOREIGN.fill(path=path))
    return version
