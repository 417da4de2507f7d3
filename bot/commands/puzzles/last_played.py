"""What one tap on a puzzle gives: a gentle board at first, and then one like the member's last."""

from itertools import pairwise

from msgspec.structs import replace

from bot.commands.core.context import Context
from bot.resources import ASSETS
from solvers.catalogue import puzzle_of
from solvers.puzzle import DIFFICULTIES, Options

Choices = dict[str, str | int]


async def next_choices(context: Context, kind: str) -> Choices:
    last: Choices | None = await context.services.memos.load(context.member.id, f"board {kind}", Choices)
    gentle = (option.split(":") for option in puzzle_of(kind).starter.split())
    return {name: int(value) if value.isdecimal() else value for name, value in gentle} if last is None else last


async def remember_choices(context: Context, kind: str, options: Options) -> None:
    """Not the theme, since the next board should have other words, nor a language that the member did not name."""
    choices = {name: getattr(options, name) for name in ("size", "difficulty", "layout", "shape")}
    choices |= dict(options.others)
    is_another = context.control and not context.options
    named = await next_choices(context, kind) if is_another else context.options
    if "language" in named:
        choices["language"] = options.language
    given = {name: value for name, value in choices.items() if value is not None}
    await context.services.memos.save(context.member.id, f"board {kind}", given)


def harder(kind: str, options: Options) -> Options | None:
    """The same at the next grade, if there is one."""
    is_graded = any(option.name == "difficulty" for option in puzzle_of(kind).options(ASSETS))
    grade = dict(pairwise(DIFFICULTIES)).get(options.difficulty or "medium")
    return replace(options, difficulty=grade) if is_graded and grade else None
