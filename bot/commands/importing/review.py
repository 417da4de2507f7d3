"""Showing a member what was read, and handing its text back to be mended."""

from dataclasses import replace

from bot.chat import Button, Document, Field, Form, Message, Painter, Response, Row, bold, in_rows, lines, small
from bot.commands.core.context import Context
from bot.commands.core.controls import control_id
from bot.commands.importing.jobs import fits_a_form
from bot.commands.importing.sources import ANY_KIND, Wish, new_puzzle_draft
from bot.commands.puzzles.buttons import PLAY
from bot.commands.puzzles.views import board_in_words, board_painter, has_pictures
from bot.reading.reading import Reading
from bot.render.boards import Scene
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Marks, PuzzleError
from solvers.wording import Text, clipped, joined, shortened, verbatim

_LABELS = {
    "hint": Text("Hint"),
    "private": PLAY,
    "shared": PLAY,
    "solve": Text.meaning("button", "Solve"),
}
_TOO_LONG = Text("It is too long for a form, so here it is as a file. Mend it, and send it again.")


async def review(context: Context, reading: Reading, wish: Wish) -> Response:
    draft = await new_puzzle_draft(context, reading)
    if reading.refusal:
        return Response(_with_file_if_long(_refusal(context, reading, draft, wish), reading.text))
    wish = wish._replace(kind=reading.kind)
    aims = ("hint", "private", "solve") if wish.aim == "look" else (wish.aim,)
    buttons = [Button(_go_id(draft, aim, wish.kind), _LABELS[aim]) for aim in aims]
    buttons[0] = replace(buttons[0], style="primary")
    advice = Text("This is what I read. If anything is wrong, press Edit.")
    text = lines(bold(puzzle_of(reading.kind).heading(reading.board)), advice, _remarks(reading))
    picture: Painter | None = None
    marks = Marks(focus=reading.doubtful)
    try:
        if has_pictures(context.services, context.member.id):
            picture = board_painter(context.services, reading.kind, reading.board, Scene(marks=marks))
            await picture.speaking(await context.language())()
        else:
            text = lines(text, board_in_words(reading.kind, reading.board, marks))
    except PuzzleError as error:
        picture, text = None, lines(text, clipped(error.text, 300))
    message = context.tell(text, (*buttons, edit_button(draft, wish)), picture=picture)
    return Response(_with_file_if_long(message, reading.text) if reading.doubts else message)


def _refusal(context: Context, reading: Reading, draft: int, wish: Wish) -> Message:
    """Unless the member named the kind, the others are on offer too."""
    rows: tuple[Row, ...] = ((replace(edit_button(draft, wish), style="primary"),),)
    title = bold(puzzle_of(reading.kind).title) if reading.kind else None
    text = lines(title, clipped(reading.refusal, 500), _remarks(reading))
    if wish.kind == ANY_KIND and not (reading.kind and reading.doubts):
        others = [puzzle_of(kind) for kind in KINDS if kind != reading.kind]
        rows += in_rows([Button(_go_id(draft, wish.aim, each.kind), each.title, emoji=each.emoji) for each in others])
        text = lines(text, Text("Press Edit to mend it, or choose its kind."))
    return context.tell(text, *rows)


def _remarks(reading: Reading) -> Text:
    doubts = lines(*(joined(["⚠️", doubt]) for doubt in reading.doubts))
    return lines(clipped(doubts, 700), small(clipped(joined(reading.notes), 400)) if reading.notes else None)


def _go_id(draft: int, aim: str, kind: str) -> str:
    return control_id("own.go", 0, aim, kind, draft)


def edit_button(draft: int, wish: Wish) -> Button:
    return Button(control_id("own.edit", 0, *wish, draft), Text.meaning("button", "Edit"))


def editor(context: Context, wish: Wish, text: str = "") -> Response:
    """Sending the form does what was first asked."""
    if not fits_a_form(text):
        return Response(_with_file_if_long(context.tell(joined([])), text))
    puzzle = puzzle_of(KINDS[0] if wish.kind == ANY_KIND else wish.kind)
    title = Text("Your puzzle") if wish.kind == ANY_KIND else Text("Your puzzle: {title}", title=puzzle.title)
    label = Text("Mend the puzzle") if text else Text("Paste the puzzle")
    field = Field(label, verbatim(shortened(puzzle.text_example, 100)), multiline=True, value=text)
    return Response(Form(control_id("own.form", 0, *wish), title, (field,)))


def _with_file_if_long(message: Message, text: str) -> Message:
    if fits_a_form(text):
        return message
    return replace(message, text=lines(message.text, _TOO_LONG), document=Document("puzzle.txt", text.encode()))
