"""The Play button under a saved theme."""

from dataclasses import replace

from bot.chat import Response
from bot.commands.classroom.themes import tag_of
from bot.commands.core.context import Context, Handler
from bot.commands.core.controls import Refusal
from bot.commands.puzzles.start import new_puzzle
from solvers.wording import Markup


async def play(context: Context) -> Response:
    """On a new private message, so that the list and its menus stay."""
    names = await context.services.themes.names(context.place.server)
    name = next((name for name in names if tag_of(name) == context.clicked.word(0)), None)
    if name is None:
        raise Refusal(Markup("That theme has been deleted. `/theme list` shows the others."))
    asked = replace(context, control=None, on_private=False, options={"theme": name, "private": True})
    return await new_puzzle("wordsearch", asked)


CONTROLS: dict[str, Handler] = {"theme.play": play}
