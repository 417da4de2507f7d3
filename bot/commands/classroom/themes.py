"""/theme: a server's own word lists."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

from bot.chat import DIRECT, Document, Field, Form, Pending, Response, Upload, bold, code_block, lines, small
from bot.commands.core.context import Context, Handler, Spec, Typing
from bot.commands.core.controls import Refusal, control_id, unknown_control
from bot.commands.importing.sources import downloaded
from bot.reading.wordlist import WordList, read_list
from bot.resources import ASSETS
from bot.storage.themes import SavedTheme, key_of
from solvers.puzzle import Option, Options, PuzzleError
from solvers.wording import Markup, Text, clipped, joined, quoted
from solvers.wordsearch.make.themes import choose_theme, language_of

MAX_THEMES = 100
MAX_NAME = 40
_LONGEST_SHOWN = 1000  # characters; a longer list is also attached
_LONGEST_NOTES = 500
_MOST_OFFERED = 15  # saved names, in the refusal of an unknown one
_HOW_TO_USE = Markup("Give its name as the `theme` of a board, a race or `/puzzle print`.")


async def save(context: Context) -> Response:
    _check_moderator(context)
    name = _tidy_name(context.option("name", str) or "")
    await _check_room(context, name)
    words, upload = context.option("words", str), context.option("file", Upload)
    if words and upload:
        raise Refusal(Markup("Give the list as `words` or as a `file`, not both."))
    if upload:
        return await _save(context, name, await downloaded(context, upload, Pending.PRIVATE))
    if words:
        return await _save(context, name, words)
    return Response(_form(name, await context.services.themes.find(context.place.server, name)))


async def save_form(context: Context) -> Response:
    _check_moderator(context)
    if len(context.values) != 2:
        raise unknown_control()
    name, words = context.values
    try:
        return await _save(context, _tidy_name(name), words)
    except (Refusal, PuzzleError) as error:
        # A form keeps nothing, so what was typed goes back with the refusal.
        return _with_list(context, clipped(error.text, _LONGEST_NOTES), words.splitlines())


async def show(context: Context) -> Response:
    _check_server(context)
    if context.option("name", str):
        theme = await _named(context)
        understood = await context.search(partial(read_list, theme.words), counted=False)
        return _with_list(context, _summary(theme.name, understood), understood.entries, small(_HOW_TO_USE))
    names = await context.services.themes.names(context.place.server)
    if not names:
        return context.reply(Markup("This server has no saved themes. A moderator can add one with `/theme save`."))
    count = Text.plural(
        "This server has {count} saved theme.", "This server has {count} saved themes.", count=len(names)
    )
    return _with_list(context, count, names, small(Markup("Add a `name` to see its words.")))


async def delete(context: Context) -> Response:
    _check_moderator(context)
    theme = await _named(context)
    await context.services.themes.delete(context.place.server, theme.name)
    deleted = Markup("Deleted **{name}**, which held these words.", name=theme.name)
    return _with_list(context, deleted, theme.words.splitlines())


async def _save(context: Context, name: str, source: str | bytes) -> Response:
    services, server = context.services, context.place.server
    understood = await context.search(partial(read_list, source), Pending.PRIVATE, counted=False)
    async with services.lock("themes", server):
        await _check_room(context, name)
        earlier = await services.themes.find(server, name)
        await services.themes.save(server, SavedTheme(name, understood.text))
    outcome = Text("Saved, in place of the earlier list with that name.") if earlier else Text("Saved.")
    top = lines(joined([outcome, _hidden_theme(name)]), _summary(name, understood))
    notes = clipped(joined(understood.notes), _LONGEST_NOTES)
    return _with_list(context, top, understood.entries, notes, small(_HOW_TO_USE))


def _summary(name: str, understood: WordList) -> Text:
    count = Text.plural("{count} word", "{count} words", count=len(understood.entries))
    return joined([bold(name), count], " · ")


def _with_list(context: Context, top: Text, entries: Sequence[str], *foot: Text) -> Response:
    whole = "\n".join(entries)
    # An @ is shown as two characters.
    if len(whole) + whole.count("@") <= _LONGEST_SHOWN:
        return context.reply(lines(top, code_block(whole), *foot))
    start = whole[: _LONGEST_SHOWN // 2].rsplit("\n", 1)[0]
    message = context.tell(lines(top, code_block(f"{start}\n…"), Text("The file has the whole list."), *foot))
    return Response(replace(message, document=Document("list.txt", f"{whole}\n".encode())))


def _hidden_theme(name: str) -> Text | None:
    try:
        built_in = choose_theme(name, None, Random(), ASSETS)
    except PuzzleError:
        return None
    return Text("On this server that name now means your list, not the built-in theme {theme}.", theme=built_in.name)


def _form(name: str, earlier: SavedTheme | None) -> Form:
    words = Field(Text("The words, one a line"), Text("For a clue, write word = clue"), multiline=True)
    if earlier and len(earlier.words) <= words.max_length:
        words = replace(words, value=earlier.words)
    title = Field(Text("The theme's name"), max_length=MAX_NAME, value=name)
    return Form(control_id("theme.save"), Text("Save a word list"), (title, words))


async def _named(context: Context) -> SavedTheme:
    name = context.option("name", str) or ""
    if theme := await context.services.themes.find(context.place.server, name):
        return theme
    raise Refusal(Markup("No saved theme is called {typed}. `/theme list` shows them.", typed=quoted(name)))


def _tidy_name(typed: str) -> str:
    name = " ".join("".join(c for c in typed if c.isprintable() or c.isspace()).split())
    if len(name) > MAX_NAME or not any(map(str.isalnum, name)):
        raise Refusal(Text("A theme's name needs a letter or digit, and at most {most} characters.", most=MAX_NAME))
    return name


def _check_server(context: Context) -> None:
    if context.place.server == DIRECT:
        raise Refusal(Markup("Saved themes belong to a server. Use `/theme` there."))


def _check_moderator(context: Context) -> None:
    _check_server(context)
    if not context.member.moderates:
        raise Refusal(Text("You need the Manage Messages or Manage Server permission to save or delete a theme."))


async def _check_room(context: Context, name: str) -> None:
    keys = set(map(key_of, await context.services.themes.names(context.place.server)))
    if len(keys | {key_of(name)}) > MAX_THEMES:
        raise Refusal(
            Markup("This server has {most} saved themes, the limit. `/theme delete` makes room.", most=MAX_THEMES)
        )


async def saved_theme(context: Context, options: Options) -> SavedTheme | None:
    """None if the theme is a built-in one, or is not needed. An unknown name is refused with the saved ones too."""
    themes, server = context.services.themes, context.place.server
    if not options.theme:
        return None
    saved = await themes.find(server, options.theme)
    if not saved and not options.words and (names := await themes.names(server)):
        choose_theme(options.theme, language_of(options.language, ASSETS), Random(), ASSETS, names[:_MOST_OFFERED])
    return saved


async def saved_names(typing: Typing) -> list[str]:
    return [name for name in await typing.services.themes.names(typing.server) if key_of(typing.typed) in key_of(name)]


_NAME = Text("The theme's name")
_REQUIRED_NAME = Option("name", _NAME, required=True, suggests=True)
_WORDS = Option("words", Text("Your own words, with commas between them. For a clue, write word = clue"))
_FILE = Option("file", Text("A text file, spreadsheet or document that holds the words"), "file")
COMMANDS = {
    "theme save": Spec(save, Text("Save a word list"), (_REQUIRED_NAME, _WORDS, _FILE), saved_names),
    "theme list": Spec(
        show, Text("Show the saved themes, or the words of one"), (Option("name", _NAME, suggests=True),), saved_names
    ),
    "theme delete": Spec(delete, Text("Delete a saved theme"), (_REQUIRED_NAME,), saved_names),
}
CONTROLS: dict[str, Handler] = {"theme.save": save_form}
