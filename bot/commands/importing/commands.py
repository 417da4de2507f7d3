"""The ways in: /solve, /puzzle import and Help me with this, and the buttons and forms that follow them."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from bot.chat import Message, Response, Upload
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal
from bot.commands.importing.review import edit_button, editor, review
from bot.commands.importing.sources import ANY_KIND, Wish, downloaded, kept_puzzle, new_puzzle_draft, reading_of
from bot.commands.puzzles.solutions import show_solution, solve_board
from bot.commands.puzzles.start import PRIVATE, channel_is_busy, start_board
from bot.commands.records.fair_play import cost_of_bringing
from bot.reading.reading import Reading
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Option, PuzzleError
from solvers.wording import Markup, Text, joined


async def solve(context: Context) -> Response:
    return await _from_options(context, "solve") if context.options else await solve_board(context)


async def import_puzzle(context: Context) -> Response:
    await context.settings_for_new_game()
    return await _from_options(context, "private" if context.option("private", bool) else "shared")


async def help_with_message(context: Context) -> Response:
    source = context.option("file", Upload) or context.option("text", str)
    if not source:
        raise Refusal(Text("That message has no text or file. Choose one that holds a puzzle."))
    return await _bring(context, source, Wish("look", ANY_KIND))


async def _from_options(context: Context, aim: str) -> Response:
    wish = Wish(aim, context.option("kind", str) or ANY_KIND)
    upload, text = context.option("file", Upload), context.option("text", str)
    if upload and text:
        raise Refusal(Markup("Give the puzzle as a `file` or as `text`, not both."))
    source = upload or text
    return await _bring(context, source, wish) if source else editor(context, wish)


def _clicked_wish(context: Context) -> Wish:
    return Wish.checked(context.clicked.word(0), context.clicked.word(1))


async def edit(context: Context) -> Response:
    return editor(context, _clicked_wish(context), await kept_puzzle(context, context.clicked.number(2), to_edit=True))


async def go_on(context: Context) -> Response:
    return await _bring(
        context, await kept_puzzle(context, context.clicked.number(2)), _clicked_wish(context), is_confirmed=True
    )


async def form_sent(context: Context) -> Response:
    """Forms of the first release had an action for each command."""
    control = context.clicked
    if control.action == "own.form":
        wish = _clicked_wish(context)
    else:
        wish = Wish.checked("solve" if control.action == "solve" else control.word(1), control.word(0))
    return await _bring(context, "\n".join(context.values), wish)


async def _bring(context: Context, source: Upload | str, wish: Wish, is_confirmed: bool = False) -> Response:
    # Every answer is a new message, so that the one with Edit stays.
    context = replace(context, control=None, on_private=False)
    if wish.aim not in ("look", "solve"):
        await context.settings_for_new_game()
    if wish.aim == "shared" and (busy := await channel_is_busy(context)):
        return busy
    given = source if isinstance(source, str) else await downloaded(context, source, wish.pending)
    reading = await reading_of(context, given, wish)
    if wish.aim == "look" or reading.refusal or (reading.doubts and not is_confirmed):
        return await review(context, reading, wish)
    if cost := await cost_of_bringing(context, reading.kind, reading.board):
        return cost
    wish = wish._replace(kind=reading.kind)
    return await (_solve if wish.aim == "solve" else _play)(context, reading, wish)


async def _solve(context: Context, reading: Reading, wish: Wish) -> Response:
    solution = await context.search(partial(puzzle_of(wish.kind).solve, reading.board), wish.pending, counted=False)
    message = joined([solution.message, *reading.notes])
    response = await show_solution(context, wish.kind, structs.replace(solution, message=message))
    if solution.status == "solved" and solution.unique is not False:
        return response
    assert isinstance(response.answer, Message)
    mend = edit_button(await new_puzzle_draft(context, reading), wish)
    return Response(replace(response.answer, rows=((mend,),)))


async def _play(context: Context, reading: Reading, wish: Wish) -> Response:
    try:
        made = await context.search(partial(puzzle_of(wish.kind).prepare, reading.board), wish.pending, counted=False)
    except PuzzleError as error:
        return await review(context, structs.replace(reading, refusal=error.text), wish)
    made = structs.replace(made, note=joined([made.note, *reading.notes]))
    return await start_board(context, wish.kind, made, private=wish.aim != "shared", hinted=wish.aim == "hint")


_SOURCE = (
    Option("kind", Text("What kind of puzzle it is, if I cannot tell"), choices=KINDS),
    Option("file", Text("A picture, PDF, spreadsheet, document or text file of the puzzle"), "file"),
    Option("text", Text("The puzzle on one line, with / between its rows")),
)
COMMANDS = {
    "solve": Spec(solve, Text("See the board's solution, or have your own puzzle solved"), _SOURCE),
    "puzzle import": Spec(import_puzzle, Text("Play a puzzle of your own, with hints"), (*_SOURCE, PRIVATE)),
    "Help me with this": Spec(help_with_message, Text("Read the puzzle in a message"), _SOURCE[1:], on_message=True),
}
CONTROLS: dict[str, Handler] = {
    "own.edit": edit,
    "own.go": go_on,
    "own.form": form_sent,
    "solve": form_sent,
    "board.import": form_sent,
}
