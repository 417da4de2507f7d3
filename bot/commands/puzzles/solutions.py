"""/solve: the solution of the board in play, or of a member's own puzzle."""

from functools import partial
from typing import Any

from bot.chat import MAX_TEXT, Button, Response, bold, code_block, lines, markdown, small
from bot.commands.core.context import Context, Handler
from bot.commands.core.controls import control_id, unknown_control
from bot.commands.puzzles.buttons import SHOW_SOLUTION
from bot.commands.puzzles.quitting import ask_to_give_up
from bot.commands.puzzles.sitting import Sitting, glance, held_sitting
from bot.commands.puzzles.views import board_in_words, board_name, board_painter, has_pictures, title, whose
from bot.render.boards import Scene
from solvers.catalogue import puzzle_of
from solvers.puzzle import PuzzleError, Solution
from solvers.wording import NOTHING, Markup, Text, clipped, joined

_FAILURES = {
    "impossible": Text("This puzzle has no solution."),
    "gave_up": Text("I gave up, so it may or may not have a solution."),
}
_VERDICTS = {
    None: Text("Solved."),
    True: Text("Solved. This is the only solution."),
    False: Text("Solved, but there is more than one solution."),
}
_TOO_LONG = Text("The rest is too long for a message.")


async def show_solution(context: Context, kind: str, solution: Solution[Any]) -> Response:
    """Of a member's own puzzle."""
    return await _show(context, kind, solution, bold(_VERDICTS[solution.unique]), solution.text)


async def solve_board(context: Context, game_id: int | None = None) -> Response:
    """Of the board in play. Where that would cost a place in a ranking, it asks first."""
    seen = await glance(context, game_id)
    if seen.game.role == "racer":
        return await ask_to_give_up(context, seen.game.id)
    if seen.game.day and not seen.was_peeked_at and not seen.state.is_catch_up:
        cost = Text("Seeing the solution takes this attempt off the day's ranking, and it will not count for a streak.")
        reveal = Button(control_id("board.solve", seen.game.id), SHOW_SOLUTION, "danger")
        back = Button(control_id("pad.open", seen.game.id), Text("Keep playing"), "primary")
        return context.reply(lines(board_name(seen), cost), (reveal, back))
    return await _reveal(context, seen)


async def confirm(context: Context) -> Response:
    seen = await glance(context)
    if seen.game.role == "racer":
        raise unknown_control()
    response = await _reveal(context, seen)
    return Response(response.answer, in_place=context.on_private)


async def _reveal(context: Context, seen: Sitting) -> Response:
    solution = await context.search(partial(seen.puzzle.solve, seen.state.board))
    cost = Text("This attempt stays off the ranking.") if seen.game.day else Text("You score no more on this board.")
    if solution.status == "solved":
        async with held_sitting(context, seen.game.id) as sitting:
            number = sitting.enrol(context)
            solver = sitting.state.solvers[number]
            if solver.score_at_peek is None:
                solver.score_at_peek = sitting.scores().get(number, 0)
            await sitting.save()
    return await show_boards_solution(context, seen.game.kind, solution, title(seen), lines(whose(seen), cost))


async def show_boards_solution(
    context: Context, kind: str, solution: Solution[Any], board_title: Text, about: Text
) -> Response:
    # A small grid of numbers is plain from its picture; an order of pairs is easier to follow as a list.
    is_large = solution.board is not None and puzzle_of(kind).part(solution.board)
    listing = solution.text if solution.marks.pairs or is_large else NOTHING
    verdict = joined([Markup("**Solution: {title}**", title=board_title), about], " · ")
    return await _show(context, kind, solution, verdict, listing)


async def _show(context: Context, kind: str, solution: Solution[Any], verdict: Text, listing: Text) -> Response:
    language, picture = await context.language(), None
    verdict = verdict if solution.status == "solved" else bold(_FAILURES[solution.status])
    text = lines(verdict, clipped(solution.message, 700))
    if solution.board is not None and not has_pictures(context.services, context.member.id):
        return context.reply(lines(text, board_in_words(kind, solution.board, solution.marks)))
    if solution.board is not None:
        picture = board_painter(context.services, kind, solution.board, Scene((), solution.marks))
        try:
            await picture.speaking(language)()
        except PuzzleError as error:
            picture, text = None, lines(text, error.text)
    if rows := language.word(listing):
        room, block = MAX_TEXT - len(markdown(text, language)) - 100, code_block(rows)
        if len(block) > room:
            block = lines(code_block(rows[: room // 2].rpartition("\n")[0]), small(_TOO_LONG))
        text = lines(text, block)
    return context.reply(text, picture=picture)


CONTROLS: dict[str, Handler] = {"board.solve": confirm}
