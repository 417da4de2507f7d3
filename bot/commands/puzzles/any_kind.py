"""Options for a command that takes the kind of puzzle as one of them."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat import code
from bot.commands.core.context import Context, Typing
from bot.commands.puzzles.options import declared, suggestions
from bot.resources import ASSETS
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Option
from solvers.wording import NOTHING, Markup, Text, listed


def any_kinds_options(kinds: Sequence[str] = KINDS) -> tuple[Option, ...]:
    """A generator refuses a value that is only another kind's."""
    by_name = defaultdict(list)
    for kind in kinds:
        for option in puzzle_of(kind).options(ASSETS):
            by_name[option.name].append(option)
    return tuple(_merged(options) for options in by_name.values())


def _merged(options: list[Option]) -> Option:
    first, has_choices = options[0], all(option.choices for option in options)
    choices = tuple(dict.fromkeys(choice for option in options for choice in option.choices)) if has_choices else ()
    # Ranges differ from kind to kind, and the description of a number gives its range.
    differs = not has_choices and any(option.description != first.description for option in options)
    description = Text("As in the puzzle's own command") if differs else first.description
    return replace(first, description=description, choices=choices, required=False)


async def any_kinds_suggestions(typing: Typing) -> list[str]:
    kinds = [kind for kind in KINDS if typing.given.get("kind") in (None, kind)]
    return list(dict.fromkeys([found for kind in kinds for found in await suggestions(kind, typing)]))


def passed_over(context: Context, kind: str) -> Text:
    """Says which of the options given belong only to other kinds."""
    foreign = {option.name for option in any_kinds_options()} - declared(kind)
    if names := [code(name) for name in context.options if name in foreign]:
        return Markup("Left out, since this kind of puzzle has no such option: {options}.", options=listed(names))
    return NOTHING
