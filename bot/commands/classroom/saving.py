"""/theme save. A list never takes the place of one that its moderator has not agreed to lose."""

from dataclasses import replace
from functools import partial
from hashlib import sha256
from random import Random

import msgspec

from bot.chat import Button, Field, Form, Menu, MenuOption, Pending, Response, Row, Upload, lines, small
from bot.commands.classroom.themes import HOW_TO_USE, NAME, check_moderator, play_row, saved_names, summary, with_list
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id, number_in, unknown_control
from bot.commands.importing.sources import downloaded, kept_draft, new_draft, whole
from bot.reading.wordlist import read_list
from bot.resources import ASSETS
from bot.storage.themes import SavedTheme, key_of
from solvers.puzzle import Option, PuzzleError
from solvers.reading.cells import Source
from solvers.wording import Markup, Template, Text, clipped, joined, shortened, verbatim
from solvers.wordsearch.make.themes import choose_theme
from solvers.wordsearch.read.vocabulary import EVERY_COLUMN, Column, Columns
from solvers.wordsearch.read.wordlist import WordList

MAX_THEMES = 100
MAX_NAME = 40
_LONGEST_NOTES = 500
_JOINERS = "\u200c\u200d" + "".join(map(chr, range(0xE0020, 0xE0080)))  # in emoji, flags and some scripts
_NO_LIST = "none"
_REPLACE = Text("Replace it")
_WORDS_FROM = Template("Words: {column}")
_CLUES_FROM = Template("Clues: {column}")


class _Draft(msgspec.Struct):
    """What was given, for as long as the answer's controls work."""

    name: str
    source: Source


async def save(context: Context) -> Response:
    check_moderator(context)
    name = _tidy_name(context.option("name", str) or "")
    await _check_room(context, name)
    words, upload = context.option("words", str), context.option("file", Upload)
    if words and upload:
        raise Refusal(Markup("Give the list as `words` or as a `file`, not both."))
    if upload:
        return await _save(context, name, await downloaded(context, upload, Pending.PRIVATE))
    if words:
        return await _save(context, name, whole(words))
    return Response(_form(name, await context.services.themes.find(context.place.server, name)))


async def save_form(context: Context) -> Response:
    check_moderator(context)
    if len(context.values) != 2:
        raise unknown_control()
    name, words = context.values
    try:
        return await _save(context, _tidy_name(name), whole(words), next(iter(context.clicked.arguments), _NO_LIST))
    except (Refusal, PuzzleError) as error:
        # A form keeps nothing, so what was typed goes back with the refusal.
        return with_list(context, clipped(error.text, _LONGEST_NOTES), words.splitlines())


async def save_draft(context: Context) -> Response:
    """Replace, or a menu of columns. Its id has the draft, the list that may be replaced, and the columns taken."""
    check_moderator(context)
    control = context.clicked
    try:
        draft = msgspec.json.decode(await kept_draft(context, control.number(0)), type=_Draft)
    except msgspec.DecodeError:  # a puzzle's draft has taken the number of one that expired
        raise unknown_control() from None
    columns = Columns(control.number(2), control.number(3))
    if control.action != "theme.replace":
        columns = _changed(columns, control.action, number_in("".join(context.values[:1])))
    response = await _save(context, draft.name, draft.source, control.word(1), columns, control.number(0))
    return replace(response, in_place=True)


def _changed(taken: Columns, menu: str, number: int) -> Columns:
    """Choosing the column that the other menu has swaps the two."""
    if menu == "theme.words":
        return Columns(number, taken.words if number == taken.clues else taken.clues) if number else EVERY_COLUMN
    return Columns(taken.clues if number == taken.words else taken.words, number)


async def keep(context: Context) -> Response:
    return Response(context.tell(Text("Nothing was saved, and the earlier list is as it was.")), in_place=True)


async def _save(
    context: Context,
    name: str,
    given: Source | bytes,
    agreed: str = _NO_LIST,
    columns: Columns | None = None,
    draft: int | None = None,
) -> Response:
    """`agreed` is the fingerprint of the list that may be replaced."""
    services, server = context.services, context.place.server
    found, text, source = await context.search(partial(read_list, given, columns), counted=False)
    theme = SavedTheme(name, text)
    async with services.lock("themes", server):
        await _check_room(context, name)
        earlier = await services.themes.find(server, name)
        in_the_way = earlier if earlier and _fingerprint(earlier) not in (agreed, _fingerprint(theme)) else None
        if not in_the_way:
            await services.themes.save(server, theme)
    if draft is None and (in_the_way or found.columns):
        draft = await new_draft(context, msgspec.json.encode(_Draft(name, source)).decode())
    notes = clipped(lines(*found.notes), _LONGEST_NOTES)
    if in_the_way:
        question = Markup(
            "There is already a theme called **{name}**. Replace it with this list?", name=in_the_way.name
        )
        buttons = (
            Button(control_id("theme.replace", 0, draft, _fingerprint(in_the_way), *found.taken), _REPLACE, "danger"),
            Button(control_id("theme.keep"), Text("Keep the earlier list")),
        )
        rows = (*_menus(found, draft, _NO_LIST), buttons)
        return with_list(context, lines(question, summary(name, found)), found.entries, notes, rows=rows)
    outcome = Text("Saved, in place of the earlier list with that name.") if earlier else Text("Saved.")
    top = lines(joined([outcome, _hidden_theme(name)]), summary(name, found))
    rows = (*_menus(found, draft, _fingerprint(theme)), play_row(name))
    return with_list(context, top, found.entries, notes, small(HOW_TO_USE), rows=rows)


def _menus(found: WordList, draft: int | None, agreed: str) -> tuple[Row, ...]:
    """A closed menu shows only its choice, so each choice says what it is for."""
    if not found.columns:
        return ()
    taken = found.taken

    def menu(action: str, label: Template, chosen: int, none: Text, columns: list[Column]) -> Menu:
        options = [
            MenuOption(str(each.number), label.fill(column=each.name), _sample(each), selected=each.number == chosen)
            for each in columns
        ]
        options.append(MenuOption("0", none, selected=not chosen))
        return Menu(control_id(action, 0, draft, agreed, *taken), none, tuple(options))

    words = menu("theme.words", _WORDS_FROM, taken.words, Text("Words: every column"), list(found.columns))
    # With no clues to swap with, the words' own column cannot become the clues.
    others = [column for column in found.columns if taken.clues or column.number != taken.words]
    return (
        (words, menu("theme.clues", _CLUES_FROM, taken.clues, Text("Clues: none"), others)) if taken.words else (words,)
    )


def _sample(column: Column) -> Text:
    return verbatim(shortened(", ".join(column.cells[:5]), 50))


def _fingerprint(theme: SavedTheme) -> str:
    return sha256(f"{key_of(theme.name)}\n{theme.words}".encode()).hexdigest()[:12]


def _hidden_theme(name: str) -> Text | None:
    try:
        built_in = choose_theme(name, None, Random(), ASSETS)
    except PuzzleError:
        return None
    return Text("Here, that name now means your list, not the built-in theme {theme}.", theme=built_in.name)


def _form(name: str, earlier: SavedTheme | None) -> Form:
    """Whoever edits a list that the form shows has agreed to replace it."""
    words = Field(Text("The words, one a line"), Text("For a clue, write word = clue"), multiline=True)
    agreed = _NO_LIST
    if earlier and len(earlier.words) <= words.max_length:
        words, agreed = replace(words, value=earlier.words), _fingerprint(earlier)
    title = Field(NAME, max_length=MAX_NAME, value=name)
    return Form(control_id("theme.save", 0, agreed), Text("Save a word list"), (title, words))


def _tidy_name(typed: str) -> str:
    name = " ".join("".join(c for c in typed if c.isprintable() or c.isspace() or c in _JOINERS).split())
    if len(name) > MAX_NAME or not any(map(str.isalnum, name)):
        raise Refusal(Text("A theme's name needs a letter or digit, and at most {most} characters.", most=MAX_NAME))
    return name


async def _check_room(context: Context, name: str) -> None:
    keys = set(map(key_of, await context.services.themes.names(context.place.server)))
    if len(keys | {key_of(name)}) > MAX_THEMES:
        raise Refusal(
            Markup("There are {most} saved themes here, the limit. `/theme delete` makes room.", most=MAX_THEMES)
        )


_OPTIONS = (
    Option("name", NAME, required=True, suggests=True),
    Option("words", Text("Your own words, with commas between them. For a clue, write word = clue")),
    Option("file", Text("A text file, spreadsheet or document that holds the words"), "file"),
)
COMMANDS = {"theme save": Spec(save, Text("Save a word list"), _OPTIONS, saved_names)}
CONTROLS: dict[str, Handler] = {
    "theme.save": save_form,
    "theme.replace": save_draft,
    "theme.words": save_draft,
    "theme.clues": save_draft,
    "theme.keep": keep,
}
