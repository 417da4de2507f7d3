"""The database as a file: checking it before it is opened, claiming it for one process, and copying it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.storage.migrations import APPLICATION_ID, MIGRATIONS


class StorageError(Exception):
    """The message names the cause and what to do about it."""


@dataclass(frozen=True)
class DatabaseReport:
    exists: bool
    version: int
    in_use: bool


def inspect_database(path: Path) -> DatabaseReport:
    """Raises StorageError if the bot could not use this file. Changes nothing."""
    _check_writable(path)
    version = _checked_version(path)
    return DatabaseReport(path.exists(), version, _is_claimed(path))


def claim(path: Path) -> tuple[BaseFileLock, int]:
    """Checks the file and takes its lock. Also returns its format version."""
    _check_writable(path)
    lock = _lock_of(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise StorageError(
            f"Another Tekateki process is using {path}. Stop it, or give this one its own DATABASE_PATH."
        ) from None
    except OSError as error:
        raise _unwritable(path.parent, error.strerror) from None
    try:
        return lock, _checked_version(path)
    except StorageError:
        lock.release()
        raise


def back_up(path: Path, target: Path) -> None:
    """Copies a database, even a live one. The target appears whole or not at all."""
    if not path.is_file():
        raise StorageError(f"There is no database at {path} to back up.")
    if target.exists() and target.samefile(path):
        raise StorageError(f"{target} is the database itself. Choose another name for the backup.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, target.name)
            with closing(_read_only(path)) as source, closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # one self-contained file
            partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StorageError(f"Could not copy {path} to {target}: {cause}.") from None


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


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _check_writable(path: Path) -> None:
    try:
        if path.is_dir():
            raise StorageError(f"{path} is a folder. DATABASE_PATH must name a file, such as {path / 'tekateki.db'}.")
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(path.absolute().parent, error.strerror) from None
    if path.exists() and not os.access(path, os.R_OK | os.W_OK):
        raise _unwritable(path, "Permission denied")


def _unwritable(path: Path, cause: str | None) -> StorageError:
    user = f"user id {os.getuid()}" if hasattr(os, "getuid") else "this user"
    return StorageError(f"Cannot write to {path} as {user}: {cause}. Give that user access, or set DATABASE_PATH.")


def _checked_version(path: Path) -> int:
    if not path.exists():
        return 0
    try:
        with closing(_read_only(path)) as database:
            version: int = database.execute("PRAGMA user_version").fetchone()[0]
            owner = database.execute("PRAGMA application_id").fetchone()[0]
            tables = database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
            health = database.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.OperationalError as error:
        raise StorageError(f"Cannot read {path}: {error}. It was left untouched.") from None
    except sqlite3.DatabaseError as error:
        raise _corrupt(path, str(error)) from None
    if health != "ok":
        raise _corrupt(path, health.splitlines()[-1])
    if version > len(MIGRATIONS):
        raise StorageError(
            f"{path} has format {version}, from a newer Tekateki; this one reads up to format {len(MIGRATIONS)}. "
            "It was left untouched. Upgrade Tekateki, or restore a backup."
        )
    if (tables or version) and owner != APPLICATION_ID:
        raise StorageError(f"{path} is another program's database. It was left untouched. Set DATABASE_PATH.")
    return version


def _corrupt(path: Path, cause: str) -> StorageError:
    return StorageError(
        f"{path} is corrupt ({cause}). It was left untouched. Restore a backup, or move it away to start afresh."
    )
