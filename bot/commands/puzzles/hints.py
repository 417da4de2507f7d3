"""Hint and Check, which look at the position and leave it alone."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar
from zlib import crc32

from bot.chat import Button, Response, plain
from bot.commands.context import Context, Handler
from bot.commands.controls import control_id
from bot.commands.puzzles.sitting import ShownHint, Sitting, board_id, held_sitting, load_sitting
from bot.commands.puzzles.views import panel
from bot.workers import Search
from solvers.prose import shortened
from solvers.puzzle import Hint

T = TypeVar("T")

_LONGEST_HINT = 1800


@asynccontextmanager
async def _studied(context: Context, study: Callable[[Sitting], Search[T]]) -> AsyncIterator[tuple[Sitting, T]]:
    """The board under its lock, with what the study found. Others may go on answering during the first try."""
    seen = await load_sitting(context, await board_id(context))
    found = await context.search(study(seen), counted=False)
    async with held_sitting(context, seen.game.id) as sitting:
        if sitting.state.moves != seen.state.moves:
            found = await context.search(study(sitting), counted=False)
        yield sitting, found


async def hint(context: Context) -> Response:
    def subject(sitting: Sitting) -> str | None:
        shown = sitting.solver_for(context).shown
        if context.control and context.control.action == "board.more":
            return shown.about if shown else None
        return context.option("cell", str)

    def study(sitting: Sitting) -> Search[Hint]:
        return partial(sitting.puzzle.hint, sitting.state.board, cell=subject(sitting))

    async with _studied(context, study) as (sitting, found):
        solver = sitting.solver_for(context)
        fingerprint, last_stage = (
            crc32(repr((found.technique, found.cells, found.move)).encode()),
            len(found.stages) - 1,
        )
        if solver.shown and solver.shown.fingerprint == fingerprint:
            stage = min(solver.shown.stage + 1, last_stage)
        else:
            stage = 0
            solver.hints += 1
        solver.shown = ShownHint(fingerprint, stage, subject(sitting), found.move if stage == last_stage else None)
        solver.active = context.services.clock.now()
        await sitting.save()
        message = panel(
            context, sitting, _text(found, stage), found.stages[stage].marks, _next_step(sitting, found, solver.shown)
        )
        return Response(message, in_place=context.on_private)


def _text(found: Hint, stage: int) -> str:
    lines = [plain(remark.text) for remark in found.stages[: stage + 1]]
    while len(lines) > 1 and sum(map(len, lines)) > _LONGEST_HINT:
        del lines[0]
    heading = f"💡 **Hint, step {stage + 1} of {len(found.stages)}**" if len(found.stages) > 1 else "💡 **Hint**"
    return shortened("\n".join([heading, *lines]), _LONGEST_HINT + 100)


def _next_step(sitting: Sitting, found: Hint, shown: ShownHint) -> tuple[Button, ...]:
    if shown.stage + 1 < len(found.stages):
        return (Button(control_id("board.more", sitting.game.id), "Tell me more", "success"),)
    if shown.move:
        take = control_id("board.take", sitting.game.id, sitting.state.moves, shown.fingerprint)
        return (Button(take, "Play it", "success"),)
    return ()


async def check(context: Context) -> Response:
    async with _studied(context, lambda seen: partial(seen.puzzle.check, seen.state.board)) as (sitting, remark):
        sitting.enrol(context)
        await sitting.save()
        return Response(panel(context, sitting, plain(remark.text), remark.marks), in_place=context.on_private)


COMMANDS: dict[str, Handler] = {"hint": hint}
CONTROLS: dict[str, Handler] = {"board.hint": hint, "board.more": hint, "board.check": check}
