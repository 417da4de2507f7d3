"""Everything that outlives the process, in one SQLite file."""

from bot.storage.database import Database
from bot.storage.files import DatabaseReport, StorageError, back_up, inspect_database

__all__ = ["Database", "DatabaseReport", "StorageError", "back_up", "inspect_database"]
