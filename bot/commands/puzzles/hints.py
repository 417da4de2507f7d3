"""Hint and Check, which look at the position and leave it alone."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar
from zlib import crc32

from bot.chat import Button, Response, bold, lines, small
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id
from bot.commands.puzzles.open_pads import Screen
from bot.commands.puzzles.sitting import ShownHint, Sitting, glance, held_sitting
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
        solver, last_stage = sitting.solver_for(context), len(found.stages) - 1
        fingerprint = crc32(repr((found.technique, found.cells, found.move)).encode())
        if solver.shown and solver.shown.fingerprint == fingerprint:
            # Tell me more names the stage that it was under, so that a double tap goes only one further.
            seen = min(context.clicked.number(0), solver.shown.stage) if is_more else solver.shown.stage
            stage = min(seen + 1, last_stage)
        else:
            stage = 0
            solver.hints += 1
        shown = ShownHint(fingerprint, stage, subject(sitting), found.move if stage == last_stage else None)
        solver.shown, solver.active = shown, context.services.clock.now()
        seat, marks = sitting.seat(sitting.enrol(context)), found.stages[stage].marks
        seat.view = sitting.puzzle.pointed(sitting.state.board, seat.view, marks)
        await sitting.save()
        return on_pad(
            context, sitting, Screen("reading", _text(found, stage), marks, _next_step(sitting, found, shown))
        )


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
        solver, text = sitting.solver_for(context), remark.text
        # Otherwise trying each digit in turn would solve a ranked puzzle with no hints.
        if remark.marks.wrong:
            solver.hints += solver.checked_move != sitting.state.moves
            solver.checked_move = sitting.state.moves
            text = lines(text, small(Text("A check that shows a mistake counts as a hint.")))
        await sitting.save()
        return on_pad(context, sitting, Screen("keys", text, remark.marks))


_CELL = Option("cell", Text("A cell, word or tile to ask about"))
COMMANDS = {"hint": Spec(hint, Text("Get the next step; ask again to hear more"), (_CELL,))}
CONTROLS: dict[str, Handler] = {"board.hint": hint, "board.more": hint, "board.check": check}
