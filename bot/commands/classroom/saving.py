"""/theme save. A list never takes the place of one that its moderator has not agreed to lose."""

from dataclasses import replace
from functools import partial
from hashlib import sha256
from random import Random

import msgspec

from bot.chat import Button, Field, Form, Pending, Response, Upload, lines, small
from bot.commands.classroom.themes import HOW_TO_USE, NAME, check_moderator, saved_names, summary, with_list
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id, unknown_control
from bot.commands.importing.sources import downloaded, kept_draft, new_draft, whole
from bot.reading.wordlist import WordList, read_list
from bot.resources import ASSETS
from bot.storage.themes import SavedTheme, key_of
from solvers.puzzle import Option, PuzzleError
from solvers.reading.cells import Source
from solvers.wording import Markup, Text, clipped, joined
from solvers.wordsearch.make.themes import choose_theme

MAX_THEMES = 100
MAX_NAME = 40
_LONGEST_NOTES = 500
_JOINERS = "\u200c\u200d" + "".join(map(chr, range(0xE0020, 0xE0080)))  # in emoji, flags and some scripts
_NO_LIST = "none"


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
        return await _save(context, _tidy_name(name), whole(words), *context.clicked.arguments[:1])
    except (Refusal, PuzzleError) as error:
        # A form keeps nothing, so what was typed goes back with the refusal.
        return with_list(context, clipped(error.text, _LONGEST_NOTES), words.splitlines())


async def save_draft(context: Context) -> Response:
    """The Replace button."""
    check_moderator(context)
    try:
        draft = msgspec.json.decode(await kept_draft(context, context.clicked.number(0)), type=_Draft)
    except msgspec.DecodeError:  # a puzzle's draft has taken the number of one that expired
        raise unknown_control() from None
    return replace(await _save(context, draft.name, draft.source, context.clicked.word(1)), in_place=True)


async def keep(context: Context) -> Response:
    return Response(context.tell(Text("Nothing was saved, and the earlier list is as it was.")), in_place=True)


async def _save(context: Context, name: str, given: Source | bytes, agreed: str = _NO_LIST) -> Response:
    """`agreed` is the fingerprint of the list that may be replaced."""
    services, server = context.services, context.place.server
    understood = await context.search(partial(read_list, given), counted=False)
    theme = SavedTheme(name, understood.text)
    async with services.lock("themes", server):
        await _check_room(context, name)
        earlier = await services.themes.find(server, name)
        if earlier and _fingerprint(earlier) not in (agreed, _fingerprint(theme)):
            return await _question(context, name, understood, earlier)
        await services.themes.save(server, theme)
    outcome = Text("Saved, in place of the earlier list with that name.") if earlier else Text("Saved.")
    top = lines(joined([outcome, _hidden_theme(name)]), summary(name, understood))
    return with_list(context, top, understood.entries, _notes(understood), small(HOW_TO_USE))


async def _question(context: Context, name: str, understood: WordList, earlier: SavedTheme) -> Response:
    draft = await new_draft(context, msgspec.json.encode(_Draft(name, understood.source)).decode())
    buttons = (
        Button(control_id("theme.replace", 0, draft, _fingerprint(earlier)), Text("Replace it"), "danger"),
        Button(control_id("theme.keep"), Text("Keep the earlier list")),
    )
    question = Markup("There is already a theme called **{name}**. Replace it with this list?", name=earlier.name)
    top = lines(question, summary(name, understood))
    return with_list(context, top, understood.entries, _notes(understood), rows=(buttons,))


def _notes(understood: WordList) -> Text:
    return clipped(joined(understood.notes), _LONGEST_NOTES)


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
CONTROLS: dict[str, Handler] = {"theme.save": save_form, "theme.replace": save_draft, "theme.keep": keep}
