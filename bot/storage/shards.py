"""Servers whose shard has moved to another process, where no /forgetme would reach what is stored here."""

from bot.chat import DIRECT
from bot.storage.database import Database
from bot.storage.erasure import DAY, UNUSED_INSTALL_DAYS


async def follow_shards(database: Database, game_time: float) -> None:
    """They count as removed. If the shard comes back, Discord lists its servers again, but not its chats."""
    async with database.transaction() as transaction:
        await transaction.run("UPDATE servers SET removed = ? WHERE removed IS NULL AND NOT is_served(id)", game_time)
        await transaction.run(
            """UPDATE servers SET removed = NULL
            WHERE removed IS NOT NULL AND is_served(id) AND (id = ? OR used_without_bot > ?)""",
            DIRECT,
            game_time - UNUSED_INSTALL_DAYS * DAY,
        )
