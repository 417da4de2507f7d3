"""Whose hands are open. A private message can be edited only for a while, and not at all after a restart."""

from collections.abc import Callable

from cachetools import TTLCache

from bot.chat import Key, Message, Placing, Response
from bot.commands.core.context import Services

_EDITABLE_SECONDS = 14 * 60
_MOST_HANDS = 50_000


class OpenHands(TTLCache[Key, None]):
    def __init__(self, now: Callable[[], float]) -> None:
        super().__init__(_MOST_HANDS, _EDITABLE_SECONDS, now)

    def note(self, response: Response) -> None:
        posted = (m for m in response.updates if isinstance(m, Message) and m.placing is Placing.REPOST)
        for message in (response.answer, *posted):
            if isinstance(message, Message) and message.viewer and message.key:
                self[message.key] = None


def open_hands(services: Services) -> OpenHands:
    return services.memory(OpenHands, services.clock.now)
