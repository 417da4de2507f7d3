"""A server's own word lists: showing, deleting and finding them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from random import Random

from bot.chat import DIRECT, Button, Document, Response, Row, bold, code_block, lines, small
from bot.commands.core.context import Context, Spec, Typing
from bot.commands.core.controls import Refusal, control_id
from bot.commands.puzzles.buttons import PLAY
from bot.reading.wordlist import read_list
from bot.resources import ASSETS
from bot.storage.themes import SavedTheme, key_of
from solvers.puzzle import Option, Options
from solvers.wording import Markup, Text, joined, quoted
from solvers.wordsearch.make.themes import choose_theme, language_of
from solvers.wordsearch.play.clues import in_list_order, listed_as
from solvers.wordsearch.read.wordlist import WordList

_LONGEST_SHOWN = 1000  # characters; a longer list is also attached
_MOST_OFFERED = 15  # saved names, in the refusal of an unknown one
HOW_TO_USE = Markup("Give its name as the `theme` of a board, a race or `/puzzle print`.")


async def show(context: Context) -> Response:
    _check_server(context)
    if context.option("name", str):
        theme = await _named(context)
        found = (await context.search(partial(read_list, theme.words), counted=False)).found
        entries = found.entries
        foot: Text = HOW_TO_USE
        if any(word.clue for word in found.words) and not _keeps_themes(context):
            entries = list(map(listed_as, in_list_order(found.words)))
            foot = joined([Text("Only moderators see a word that has a clue."), HOW_TO_USE])
        return with_list(context, summary(theme.name, found), entries, small(foot), rows=(play_row(theme.name),))
    names = await context.services.themes.names(context.place.server)
    if not names:
        return context.reply(Markup("There are no saved themes here. A moderator can add one with `/theme save`."))
    count = Text.plural("There is {count} saved theme here.", "There are {count} saved themes here.", count=len(names))
    return with_list(context, count, names, small(Markup("Add a `name` to see its words.")))


async def delete(context: Context) -> Response:
    check_moderator(context)
    theme = await _named(context)
    await context.services.themes.delete(context.place.server, theme.name)
    deleted = Markup("Deleted **{name}**, which held these words.", name=theme.name)
    return with_list(context, deleted, theme.words.splitlines())


def summary(name: str, found: WordList) -> Text:
    count = Text.plural("{count} word", "{count} words", count=len(found.words))
    return joined([bold(name), count], " · ")


def tag_of(name: str) -> str:
    """Stands for the name in a button's id, where it might not fit."""
    return sha256(key_of(name).encode()).hexdigest()[:12]


def play_row(name: str) -> Row:
    return (Button(control_id("theme.play", 0, tag_of(name)), PLAY, "primary"),)


def with_list(context: Context, top: Text, entries: Sequence[str], *foot: Text, rows: tuple[Row, ...] = ()) -> Response:
    whole = "\n".join(entries)
    # An @ is shown as two characters.
    if len(whole) + whole.count("@") <= _LONGEST_SHOWN:
        return context.reply(lines(top, code_block(whole), *foot), *rows)
    start = whole[: _LONGEST_SHOWN // 2].rsplit("\n", 1)[0]
    message = context.tell(lines(top, code_block(f"{start}\n…"), Text("The file has the whole list."), *foot), *rows)
    return Response(replace(message, document=Document("list.txt", f"{whole}\n".encode())))


async def _named(context: Context) -> SavedTheme:
    name = context.option("name", str) or ""
    if theme := await context.services.themes.find(context.place.server, name):
        return theme
    raise Refusal(Markup("No saved theme is called {typed}. `/theme list` shows them.", typed=quoted(name)))


def _check_server(context: Context) -> None:
    if context.place.server == DIRECT:
        raise Refusal(Markup("Saved themes belong to a server. Use `/theme` there."))


def _keeps_themes(context: Context) -> bool:
    """A chat between friends may have no moderator."""
    return context.member.moderates or context.place.is_chat


def check_moderator(context: Context) -> None:
    _check_server(context)
    if not _keeps_themes(context):
        raise Refusal(Text("You need the Manage Messages or Manage Server permission to save or delete a theme."))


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


NAME = Text("The theme's name")
COMMANDS = {
    "theme list": Spec(
        show, Text("Show the saved themes, or the words of one"), (Option("name", NAME, suggests=True),), saved_names
    ),
    "theme delete": Spec(
        delete, Text("Delete a saved theme"), (Option("name", NAME, required=True, suggests=True),), saved_names
    ),
}
