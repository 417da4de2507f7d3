"""Where this process can send when nobody has asked for anything."""

from bot.chat import DIRECT, Place, Reach
from bot.config import Shards
from bot.discord_chat.delivery.publisher import Publisher


def shard_of(server: int, count: int) -> int:
    """Direct messages and chats between friends belong to the first."""
    return (max(server, DIRECT) >> 22) % count


class DiscordReach(Reach):
    def __init__(self, shards: Shards, publisher: Publisher) -> None:
        self._shards, self._publisher = shards, publisher

    def serves(self, server: int) -> bool:
        count, ids = self._shards.count, self._shards.ids
        return not (count and ids) or shard_of(server, count) in ids

    def can_show(self, game: int, place: Place) -> bool:
        return self._publisher.can_show(game, place)
