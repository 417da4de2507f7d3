"""What each open pad is showing, so that it can be redrawn after someone else's move without closing anything.

A private message can be edited only for a while, and not at all after a restart, so none of this is stored.
"""

from dataclasses import dataclass
from typing import Literal

from bot.chat import Button
from solvers.puzzle import Marks
from solvers.wording import NOTHING, Text

_EDITABLE_SECONDS = 15 * 60


@dataclass(frozen=True)
class Screen:
    page: Literal["keys", "more", "reading"] = "keys"  # reading puts the keys away, so that a phone has room for text
    remark: Text = NOTHING
    marks: Marks = Marks()  # noqa: RUF009 (it is frozen)
    offers: tuple[Button, ...] = ()  # what to do about what is being read


KEYS = Screen()


class OpenPads:
    def __init__(self) -> None:
        self._shown: dict[tuple[int, int], tuple[float, Screen]] = {}  # by game and member, oldest first

    def note(self, game: int, member: int, screen: Screen, now: float) -> None:
        self._shown.pop((game, member), None)
        self._shown[game, member] = now, screen
        while self.screen(*(oldest := next(iter(self._shown))), now) is None:
            del self._shown[oldest]

    def screen(self, game: int, member: int, now: float) -> Screen | None:
        """None if the member has no pad that can still be edited."""
        when, screen = self._shown.get((game, member), (now, None))
        return screen if now - when < _EDITABLE_SECONDS else None
