"""How a board that is part of something larger, a daily or a race, gets an ending of its own."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.chat import Message, Row
from bot.storage.games import Role
from bot.storage.records import Result
from solvers.wording import NOTHING, Text

if TYPE_CHECKING:
    from bot.commands.puzzles.sitting import Sitting


class Ending(NamedTuple):
    """What an ended pad shows below its outcome."""

    text: Text = NOTHING
    rows: tuple[Row, ...] = ()


class Contest(NamedTuple):
    # Saves a board that has just ended, with its results and whatever must change with it. Gives the channel's news.
    save_ended: Callable[["Sitting", list[Result]], Awaitable[Sequence[Message]]]
    ending: Callable[["Sitting"], Awaitable[Ending]]


CONTESTS: dict[Role, Contest] = {}  # each feature enters its own
