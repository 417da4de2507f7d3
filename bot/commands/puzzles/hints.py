"""Hint and Check, which look at the position and leave it alone."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar
from zlib import crc32

from msgspec.structs import replace

from bot.chat import Button, Response, bold, lines, small
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id
from bot.commands.lessons.courses import technique_link
from bot.commands.puzzles.open_pads import KeptHint, Screen, open_pads
from bot.commands.puzzles.sitting import ShownHint, Sitting, Solver, glance, held_sitting
from bot.commands.puzzles.views import board_name, on_pad
from bot.workers import Search
from solvers.puzzle import Hint, Option, PuzzleError
from solvers.wording import Text, joined

T = TypeVar("T")

_TRIES = 3


@asynccontextmanager
async def _studied(
    context: Context, study: Callable[[Sitting], Search[T]], game_id: int | None = None
) -> AsyncIterator[tuple[Sitting, T]]:
    """The board under its lock, with what the study found. Play goes on during the study, which is then made again.

    On a board that never stands still, the last try is given although it is a move or two old.
    """
    seen = await glance(context, game_id)
    for tries_left in reversed(range(_TRIES)):
        try:
            found = await context.search(study(seen), counted=False)
        except PuzzleError as error:
            raise Refusal(lines(board_name(seen), error.text)) from None
        async with held_sitting(context, seen.game.id) as sitting:
            if sitting.state.moves == seen.state.moves or not tries_left:
                yield sitting, found
                return
        seen = sitting


async def hint(context: Context, game_id: int | None = None) -> Response:
    is_more = context.control is not None and context.control.action == "board.more"

    def subject(sitting: Sitting) -> str | None:
        shown = sitting.solver_for(context).shown
        return shown.about if is_more and shown else context.option("cell", str)

    def study(sitting: Sitting) -> Search[Hint]:
        return partial(sitting.puzzle.hint, sitting.state.board, cell=subject(sitting))

    async with _studied(context, study, game_id) as (sitting, found):
        number, mistakes = sitting.enrol(context), found.stages[-1].marks.wrong
        solver, last_stage = sitting.state.solvers[number], len(found.stages) - 1
        fingerprint = crc32(repr((found.technique, found.cells, found.move)).encode())
        if solver.shown and solver.shown.fingerprint == fingerprint:
            # Tell me more names the stage that it was under, so that a double tap goes only one further.
            seen = min(context.clicked.number(0), solver.shown.stage) if is_more else solver.shown.stage
            stage = min(seen + 1, last_stage)
        else:
            stage = 0
            is_free = _is_known(sitting, number, mistakes) or _was_overtaken(sitting, solver)
            solver.hints += not is_free
        move = found.move if stage == last_stage else None
        shown = ShownHint(fingerprint, stage, subject(sitting), move, sitting.state.moves)
        if mistakes:
            solver.checked_move = sitting.state.moves
        solver.shown, solver.active = shown, context.services.clock.now()
        seat, marks = sitting.seat(number), found.stages[stage].marks
        seat.view = sitting.puzzle.pointed(sitting.state.board, seat.view, marks)
        await sitting.save()
        kept = KeptHint(found.stages[stage], None if mistakes else found.move, sitting.state.moves)
        open_pads(context.services).hints[sitting.game.id, number] = kept
        offers = (*_next_step(sitting, found, shown), *technique_link(sitting.game.kind, found.technique))
        return on_pad(context, sitting, Screen("reading", _text(found, stage), marks, offers))


def _is_known(sitting: Sitting, number: int, mistakes: tuple[str, ...]) -> bool:
    """Whether a hint or a check has already been counted for these."""
    if sitting.state.solvers[number].checked_move == sitting.state.moves:
        return bool(mistakes)
    return bool(mistakes) and sitting.puzzle.mistakes(sitting.state.board, sitting.seat(number).view) >= set(mistakes)


def _was_overtaken(sitting: Sitting, solver: Solver) -> bool:
    """Whether someone else's move spoilt this member's last hint before they had heard all of it."""
    shown = solver.shown
    return shown is not None and shown.move is None and solver.last_move <= shown.moves < sitting.state.moves


def _text(found: Hint, stage: int) -> Text:
    steps = len(found.stages)
    title = Text("Hint, step {step} of {steps}", step=stage + 1, steps=steps) if steps > 1 else Text("Hint")
    return lines(joined(["💡", bold(title)]), found.stages[stage].text)


def _next_step(sitting: Sitting, found: Hint, shown: ShownHint) -> tuple[Button, ...]:
    if shown.stage + 1 < len(found.stages):
        return (Button(control_id("board.more", sitting.game.id, shown.stage), Text("Tell me more"), "success"),)
    if shown.move:
        take = control_id("board.take", sitting.game.id, sitting.state.moves, shown.fingerprint)
        return (Button(take, Text("Play it"), "success"),)
    return ()


async def check(context: Context) -> Response:
    async with _studied(context, lambda seen: partial(seen.puzzle.check, seen.state.board)) as (sitting, remark):
        number, text, mistakes = sitting.enrol(context), remark.text, remark.marks.wrong
        solver, seat = sitting.state.solvers[number], sitting.seat(number)
        # Otherwise trying each digit in turn would solve a ranked puzzle with no hints.
        if mistakes and not _is_known(sitting, number, mistakes):
            solver.hints += 1
            text = lines(text, small(Text("A check that shows a mistake counts as a hint.")))
        seat.view = replace(seat.view, wrong={})
        if mistakes:
            solver.checked_move = sitting.state.moves
            seat.view = sitting.puzzle.pointed(sitting.state.board, seat.view, remark.marks)
        await sitting.save()
        return on_pad(context, sitting, Screen("keys", text, remark.marks))


_CELL = Option("cell", Text("A cell, word or tile to ask about"))
COMMANDS = {"hint": Spec(hint, Text("Get the next step; ask again to hear more"), (_CELL,))}
CONTROLS: dict[str, Handler] = {"board.hint": hint, "board.more": hint, "board.check": check}
