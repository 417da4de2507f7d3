"""Taps on a pad. Each takes the board's lock before it awaits anything else, so they count in the order they came."""

from msgspec.structs import replace

from bot.chat import Response
from bot.commands.core.context import Context, Handler
from bot.commands.core.controls import unknown_control
from bot.commands.puzzles.moves import commit, turn_to
from bot.commands.puzzles.open_pads import KEYS, Screen
from bot.commands.puzzles.sitting import held_sitting
from bot.commands.puzzles.views import on_pad
from solvers.puzzle import PuzzleError


async def press_key(context: Context) -> Response:
    return await _tap(context, context.clicked.word(0))


async def choose_key(context: Context) -> Response:
    if len(context.values) != 1:
        raise unknown_control()
    return await _tap(context, context.values[0])


async def _tap(context: Context, key: str) -> Response:
    async with held_sitting(context) as sitting:
        puzzle, board, number = sitting.puzzle, sitting.state.board, sitting.enrol(context)
        seat = sitting.seat(number)
        tap = puzzle.tap(board, seat.view, key)
        if tap.move is None and tap.view.notes != seat.view.notes:
            seat.pencil(tap.view)
            sitting.state.solvers[number].active = context.services.clock.now()
            await sitting.save()
            return on_pad(context, sitting)
        if tap.move is None:
            seat.view = tap.view
            return await turn_to(context, sitting, Screen(remark=tap.remark))
        try:
            played = puzzle.play(board, tap.move, number)
        except PuzzleError as error:
            seat.view = replace(seat.view, chosen=())
            return await turn_to(context, sitting, Screen(remark=error.text))
        seat.move_on(tap.view)
        return await commit(context, sitting, played, tap.remark)


async def open_pad(context: Context) -> Response:
    async with held_sitting(context) as sitting:
        if context.on_private:
            return await turn_to(context, sitting, KEYS)
        sitting.solver_for(context).active = context.services.clock.now()
        await sitting.save()
        return on_pad(context, sitting)


async def show_more(context: Context) -> Response:
    async with held_sitting(context) as sitting:
        return await turn_to(context, sitting, Screen("more"))


CONTROLS: dict[str, Handler] = {"pad": press_key, "pad.menu": choose_key, "pad.open": open_pad, "pad.more": show_more}
