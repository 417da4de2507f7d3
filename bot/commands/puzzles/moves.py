"""Answering, undoing, a kind's own actions, and giving up."""

from collections import Counter
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.chat import Button, Field, Form, Pending, Response, lines
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id
from bot.commands.puzzles import jobs
from bot.commands.puzzles.open_pads import Screen, open_pads
from bot.commands.puzzles.sitting import Sitting, glance, held_sitting, load_sitting
from bot.commands.puzzles.views import after_change, board_name, on_pad, present_state, solved_news
from bot.languages import in_english
from solvers.puzzle import Marks, Option, Played, PuzzleError
from solvers.wording import NOTHING, Text, listed

_LONGEST_ANSWER = 4000
_ALREADY_MOVED = Text("That click was on an older view of the board, so nothing changed. This is how it stands.")


async def answer_form(context: Context) -> Response:
    sitting = await load_sitting(context, context.clicked.game)
    examples = listed(sitting.puzzle.move_examples, "or")
    refused = sitting.seat(sitting.game.number_of(context.member.id)).refused
    field = Field(Text("Your move, or several"), examples, max_length=_LONGEST_ANSWER, value=refused)
    return Response(
        Form(control_id("board.answer", sitting.game.id), Text("Answer: {title}", title=sitting.puzzle.title), (field,))
    )


async def answer(context: Context) -> Response:
    moves = context.option("move", str) or ", ".join(context.values)
    if len(moves) > _LONGEST_ANSWER:
        raise Refusal(Text("An answer can have at most {most} characters. Send it in parts.", most=_LONGEST_ANSWER))
    async with held_sitting(context) as sitting:
        puzzle, number = sitting.puzzle, sitting.enrol(context)
        try:
            played = puzzle.play(sitting.state.board, in_english(moves, puzzle.move_words), number)
        except PuzzleError as error:
            return await _refuse(context, sitting, moves, error.text)
        return await _commit_typed(context, sitting, played)


async def _refuse(context: Context, sitting: Sitting, moves: str, why: Text) -> Response:
    if context.control and context.control.action == "board.pick":  # a menu of format 1, where nothing was typed
        return context.reply(lines(board_name(sitting), why))
    sitting.seat(sitting.enrol(context)).refused = moves
    edit = Button(control_id("board.form", sitting.game.id), Text.meaning("button", "Edit"), "primary")
    if context.control:
        return await turn_to(context, sitting, Screen("reading", why, offers=(edit,)))
    await sitting.save_seat(context)
    return context.reply(lines(board_name(sitting), why), (edit,))


async def turn_to(context: Context, sitting: Sitting, screen: Screen) -> Response:
    """For whatever changes nothing but the member's own pad."""
    await sitting.save_seat(context)
    return on_pad(context, sitting, screen)


async def _commit_typed(context: Context, sitting: Sitting, played: Played[Any]) -> Response:
    """For a move that was not made with the keys. The cursor moves on, or the next tap would write over it."""
    seat = sitting.seat(sitting.enrol(context))
    seat.move_on(sitting.puzzle.pointed(played.board, replace(seat.view, chosen=()), Marks()))
    return await commit(context, sitting, played)


async def take_hint(context: Context) -> Response:
    async with held_sitting(context) as sitting:
        shown = sitting.solver_for(context).shown
        if not shown or not shown.move or shown.fingerprint != context.clicked.number(1) or _is_stale(context, sitting):
            return present_state(context, sitting, _ALREADY_MOVED)
        try:
            played = sitting.puzzle.play(sitting.state.board, shown.move, sitting.enrol(context))
        except PuzzleError as error:  # someone else got there first
            return present_state(context, sitting, error.text)
        return await _commit_typed(context, sitting, played)


async def undo(context: Context) -> Response:
    async with held_sitting(context) as sitting:
        # On a pad every tap counts, though the picture may not have caught up.
        if context.clicked.action == "board.undo" and _is_stale(context, sitting):
            return present_state(context, sitting, _ALREADY_MOVED)
        puzzle, board, number = sitting.puzzle, sitting.state.board, sitting.enrol(context)
        if context.clicked.action == "pad.undo" and (cell := sitting.seat(number).undo_pencilling()):
            return await turn_to(
                context, sitting, Screen(remark=Text("Your notes in {cell} are as they were.", cell=cell))
            )
        try:
            played = puzzle.undo(board, number)
        except PuzzleError as error:
            # A new message would push the pad out from under the thumb.
            return present_state(context, sitting, error.text) if context.on_private else context.reply(error.text)
        lost = Counter(puzzle.contributions(board)) - Counter(puzzle.contributions(played.board))
        # Where Undo takes back anyone's move, it must be the move that this member saw.
        if lost.keys() - {number} and context.clicked.number(0) != sitting.state.moves:
            return present_state(context, sitting, _ALREADY_MOVED)
        sitting.seat(number).step_back()
        open_pads(context.services).hints.pop((sitting.game.id, number), None)  # its reasons may have gone
        return await commit(context, sitting, played)


async def act(name: str | None, context: Context) -> Response:
    seen, moves = await glance(context), context.clicked.number(0)
    if moves != seen.state.moves:
        return present_state(context, seen, _ALREADY_MOVED)
    number = seen.enrol(context)
    work = partial(jobs.act, seen.game.kind, name or context.clicked.word(1), seen.state.board, number)
    played = await context.search(work, Pending.IN_PLACE, others_wait=True)
    async with held_sitting(context) as sitting:
        if (sitting.state.moves, sitting.enrol(context)) != (moves, number):
            return present_state(context, sitting, _ALREADY_MOVED)
        return await _commit_typed(context, sitting, played)


def _is_stale(context: Context, sitting: Sitting) -> bool:
    """Whether this member has moved since the control was drawn. Other people's moves do not spoil it."""
    return sitting.solver_for(context).last_move > context.clicked.number(0)


async def commit(context: Context, sitting: Sitting, played: Played[Any], remark: Text = NOTHING) -> Response:
    """Every move ends here, however it was made."""
    sitting.record(sitting.enrol(context), played)
    await sitting.save()
    if sitting.state.outcome != "solved" or not sitting.is_shared:
        return after_change(context, sitting, screen=remark)
    return after_change(context, sitting, solved_news(sitting))


_MOVE = Option("move", Text("Such as B3 7, a word's two ends B3 F7, or two tile labels"), required=True)
COMMANDS = {"answer": Spec(answer, Text("Make one or several moves on the board"), (_MOVE,))}
CONTROLS: dict[str, Handler] = {
    "board.form": answer_form,
    "board.answer": answer,
    "board.pick": answer,
    "board.take": take_hint,
    "board.undo": undo,
    "pad.undo": undo,
    "board.act": partial(act, None),
    "board.shuffle": partial(act, "shuffle"),  # as format 1 wrote it
}
