"""Everything that outlives the process, in one SQLite file."""

from bot.storage.copies import back_up
from bot.storage.database import Database
from bot.storage.files import DatabaseReport, StorageError, inspect_database

__all__ = ["Database", "DatabaseReport", "StorageError", "back_up", "inspect_database"]
