"""What each open pad is showing, so that it can be redrawn after a move without closing anything.

A private message can be edited only for a while, and not at all after a restart, so none of this is stored.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from cachetools import TTLCache

from bot.chat import Button
from bot.commands.core.context import Services
from solvers.puzzle import Marks, Remark
from solvers.wording import NOTHING, Text

_EDITABLE_SECONDS = 15 * 60
_HINT_SECONDS = 60 * 60
_MOST_PADS, _MOST_HINTS = 20_000, 5_000


@dataclass(frozen=True)
class Screen:
    page: Literal["keys", "more", "reading"] = "keys"  # reading puts the keys away, so that a phone has room for text
    remark: Text = NOTHING
    marks: Marks = Marks()  # noqa: RUF009 (it is frozen)
    offers: tuple[Button, ...] = ()  # what to do about what is being read


KEYS = Screen()


@dataclass(frozen=True)
class KeptHint:
    """The stage that a member last read, which stays above their keys until its move is made."""

    stage: Remark
    move: str | None  # None if it holds only for the position that it was given in
    moves: int  # the board's count then


class OpenPads:
    """Both are by game and player number."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.screens = TTLCache[tuple[int, int | None], Screen](_MOST_PADS, _EDITABLE_SECONDS, now)
        self.hints = TTLCache[tuple[int, int | None], KeptHint](_MOST_HINTS, _HINT_SECONDS, now)


def open_pads(services: Services) -> OpenPads:
    return services.memory(OpenPads, services.clock.now)
