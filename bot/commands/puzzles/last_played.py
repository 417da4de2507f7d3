"""What one tap on a puzzle gives: a gentle board at first, and then one like the member's last."""

from collections.abc import Mapping

from bot.commands.core.context import Context
from bot.commands.puzzles.options import declared
from solvers.catalogue import puzzle_of

Choices = dict[str, str | int]

_ONCE_ONLY = ("theme", "words")  # the next board has other words


async def last_choices(context: Context, kind: str) -> Choices | None:
    """None until the member has started a board of this kind."""
    return await context.services.memos.load(context.member.id, f"board {kind}", Choices)


def gentle_choices(kind: str) -> Choices:
    pairs = (option.split(":") for option in puzzle_of(kind).starter.split())
    return {name: int(value) if value.isdecimal() else value for name, value in pairs}


async def remember_choices(context: Context, kind: str, given: Mapping[str, object]) -> None:
    kept = {name: value for name, value in given.items() if name in declared(kind) and name not in _ONCE_ONLY}
    await context.services.memos.save(context.member.id, f"board {kind}", kept)
