"""Copies of the database: a host's backups, and those that the bot makes by itself before it changes the format."""

import glob
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock

from bot.storage.files import LOG_ENDINGS, StorageError, make_private, read_only, with_logs
from bot.storage.migrations import APPLICATION_ID
from solvers.wording import Template, Text

UPGRADE_COPY_DAYS = 30

_UNFINISHED = "tmp-tekateki-"
_BOTS_OWN = re.compile(r"\.lock|\.health|\.format-[0-9]+\.bak")
# In SQLite's header: how the file is journalled, which tells a backup from a working database, and whose it is.
_JOURNAL_MODE, _OWNER, _ONE_FILE = slice(18, 20), slice(68, 72), b"\1\1"

_NOT_COPIED = Template("Could not copy {path} to {target}: {cause}.")


def back_up(path: Path, target: Path) -> None:
    """Copies a database, even a live one. It replaces only an earlier backup."""
    if not path.is_file():
        raise StorageError(Text("There is no database at {path} to back up.", path=path))
    try:
        _check_target(path, target)
    except OSError as error:
        raise StorageError(_NOT_COPIED.fill(path=path, target=target, cause=error.strerror)) from None
    _copy(path, target.resolve())


def copy_before_upgrade(path: Path, version: int) -> None:
    _copy(path, path.with_name(f"{path.name}.format-{version}.bak"))


def upgrade_copies(path: Path) -> list[Path]:
    found = path.parent.glob(f"{glob.escape(path.name)}.format-*.bak")
    return [copy for copy in found if _BOTS_OWN.fullmatch(copy.name.removeprefix(path.name))]


def delete_copy(copy: Path) -> None:
    for file in (copy, *with_logs(copy)[1:]):
        file.unlink(missing_ok=True)


def tidy_copies(path: Path, wall_time: float) -> None:
    """Deletes the bot's own copies that are old or were never finished, and makes the others private."""
    sweep_unfinished(path.parent)
    for copy in upgrade_copies(path):
        make_private(copy)
        with suppress(OSError):
            if wall_time - copy.stat().st_mtime > UPGRADE_COPY_DAYS * 24 * 60 * 60:
                delete_copy(copy)


def sweep_unfinished(folder: Path) -> None:
    """Deletes what was left in a folder by a kill during a copy."""
    for candidate in folder.glob("tmp*"):
        # A copy that is still being made holds the lock.
        with suppress(OSError):
            if _is_unfinished_copy(candidate):
                with FileLock(candidate / "lock", timeout=0):
                    pass
                shutil.rmtree(candidate)


def _is_unfinished_copy(folder: Path) -> bool:
    files = [file for file in folder.iterdir() if not file.name.endswith((*LOG_ENDINGS, "lock"))]
    if len(files) != 1 or folder.is_symlink():
        return False
    if folder.name.startswith(_UNFINISHED):
        return True
    # Releases up to format 2 gave the folder no name of ours.
    is_ours = re.search(r"\.format-[0-9]+\.bak$", files[0].name) or _is_ours(_header(files[0]))
    return bool(is_ours and re.fullmatch(r"tmp\w{8}", folder.name))


def _check_target(path: Path, target: Path) -> None:
    if target.exists() and target.samefile(path):
        raise StorageError(Text("{path} is the database itself. Choose another name for the backup.", path=target))
    name = target.resolve().name
    if name.endswith(LOG_ENDINGS) or _BOTS_OWN.fullmatch(name.removeprefix(path.resolve().name)):
        raise StorageError(
            Text("{path} is a name that the database needs. Choose another for the backup.", path=target)
        )
    if target.exists() and not (target.is_file() and _may_be_replaced(_header(target))):
        raise StorageError(
            Text("{path} exists and is not an earlier backup. It was left untouched. Choose another name.", path=target)
        )


def _header(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(100)


def _is_ours(header: bytes) -> bool:
    return header.startswith(b"SQLite format 3") and header[_OWNER] == APPLICATION_ID.to_bytes(4)


def _may_be_replaced(header: bytes) -> bool:
    """An empty file is what a script's `mktemp` gives."""
    return not header or (_is_ours(header) and header[_JOURNAL_MODE] == _ONE_FILE)


def _copy(path: Path, target: Path) -> None:
    """The target appears whole or not at all."""
    sweep_unfinished(target.parent)
    try:
        with (
            tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=target.parent) as folder,
            FileLock(Path(folder, "lock")),
        ):
            partial = Path(folder, "copy")
            partial.touch(0o600)
            with closing(read_only(path)) as source, closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # one self-contained file
            partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StorageError(_NOT_COPIED.fill(path=path, target=target, cause=cause)) from None
