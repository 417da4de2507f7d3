"""From a command's options to what a generator is asked for. Boards, races and printing all come this way."""

from msgspec.structs import replace

from bot.chat import MAX_MENU_OPTIONS, Place
from bot.commands.classroom.themes import saved_names, saved_theme
from bot.commands.core.context import Context, Typing
from bot.resources import ASSETS
from bot.storage.themes import key_of
from solvers.catalogue import puzzle_of
from solvers.puzzle import Options
from solvers.wording import ENGLISH

_KEPT_FOR_BUILT_IN = 5  # places among the suggestions


async def options_of(context: Context, kind: str) -> Options:
    """Takes only the options that the kind declares. A saved theme comes before a built-in one."""
    given = {name: value for name, value in context.options.items() if name in declared(kind)}
    options = Options.of({"language": await usual_language(context), **given})
    saved = await saved_theme(context, options)
    return replace(options, theme=saved.name, pool=saved.words) if saved else options


async def usual_language(context: Context) -> str | None:
    """A board for one member has words in their language, unless they name its words or the server has chosen."""
    is_open_choice = context.options.get("private") and context.options.keys().isdisjoint({"theme", "words"})
    if is_open_choice and not (await context.settings()).language:
        own = await context.language()
        if own is not ENGLISH and own.name in ASSETS.names("words"):
            return own.name
    return await context.word_language()


async def suggestions(kind: str, typing: Typing) -> list[str]:
    language = await typing.services.word_language(Place(typing.server, 0))
    given = Options.of({"language": language, **typing.given})
    built_in = puzzle_of(kind).suggest(typing.option, typing.typed, given, ASSETS)
    if typing.option != "theme" or "theme" not in declared(kind):
        return built_in
    saved = await saved_names(typing)
    hidden = set(map(key_of, saved))
    built_in = [name for name in built_in if key_of(name) not in hidden]
    return saved[: MAX_MENU_OPTIONS - len(built_in[:_KEPT_FOR_BUILT_IN])] + built_in


def declared(kind: str) -> set[str]:
    return {option.name for option in puzzle_of(kind).options(ASSETS)}
