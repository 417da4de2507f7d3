"""The day's puzzles: one of each kind for a server, each solved privately against the clock."""

import dataclasses
from datetime import date
from functools import partial
from typing import Any, Generic, Literal

import msgspec
from msgspec.structs import replace

from bot.chat import Button, Message, Pending, Response
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id, unknown_control
from bot.commands.puzzles import jobs
from bot.commands.puzzles.buttons import PLAY
from bot.commands.puzzles.contests import Ending
from bot.commands.puzzles.sitting import BoardOver, Sitting, held_sitting
from bot.commands.puzzles.views import panel, with_time_and_hints
from bot.commands.records.streaks import streak_badge, streak_of
from bot.storage.records import Result
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import BoardT, Made, Option, Options
from solvers.wording import Markup, Template, Text, joined

_GRACE_SECONDS = 60 * 60
_SOLVED = (
    Template("**{name}** solved the daily puzzle ({title}) in {time} with no hints."),
    Template(
        "**{name}** solved the daily puzzle ({title}) in {time} with {count} hint.",
        "**{name}** solved the daily puzzle ({title}) in {time} with {count} hints.",
    ),
)


class _StoredDaily(msgspec.Struct, Generic[BoardT]):
    version: Literal[1]
    board: BoardT
    difficulty: str


def featured_kind(day: date) -> str:
    return KINDS[day.toordinal() % len(KINDS)]


def play_button(day: date | str, kind: str) -> Button:
    return Button(control_id("daily", 0, day, kind), PLAY, "primary")


async def daily(context: Context) -> Response:
    services = context.services
    settings = await context.settings()
    today = settings.day_at(services.clock.wall())
    day, kind = str(today), context.option("kind", str) or featured_kind(today)
    if context.control:
        day, kind = context.control.word(0), context.control.word(1)
        if kind not in KINDS:
            raise unknown_control()
    async with services.lock("daily attempt", context.member.id):
        if game := await services.games.daily_attempt(context.member.id, context.place.server, day, kind):
            return await _resume(context, game.id)
        if day != str(today):
            raise Refusal(Markup("That day's puzzle has closed. `/daily` gives today's."))
        if not context.control:  # a Play button works wherever it was posted
            await context.settings_for_new_game()
        options = replace(puzzle_of(kind).daily, language=await context.word_language())
        sitting = Sitting.begin(
            context, kind, "daily", await _puzzle_of_the_day(context, day, kind, options), options, day
        )
        await sitting.save()
        return Response(panel(context, sitting))


async def _resume(context: Context, game_id: int) -> Response:
    try:
        async with held_sitting(context, game_id) as sitting:
            sitting.enrol(context)
            await sitting.save()
            return Response(panel(context, sitting))
    except BoardOver as over:
        return Response(
            panel(context, over.sitting, Markup("You have played this one. The `kind` option gives the day's others."))
        )


async def _puzzle_of_the_day(context: Context, day: str, kind: str, options: Options) -> Made[Any]:
    """Stored when first made, so that neither a restart nor an upgrade can change it."""
    servers, server = context.services.servers, context.place.server
    async with context.services.lock("daily puzzle", server, kind):
        if stored := await servers.daily_puzzle(server, day, kind):
            board_type = puzzle_of(kind).board_type
            daily = msgspec.json.decode(stored, type=_StoredDaily[board_type])  # type: ignore[valid-type]
            return Made(daily.board, daily.difficulty)
        made = await context.search(
            partial(jobs.generate, kind, options), Pending.PRIVATE, counted=False, others_wait=True, is_ours=True
        )
        snapshot = msgspec.json.encode(_StoredDaily(1, made.board, made.difficulty)).decode()
        await servers.save_daily_puzzle(server, day, kind, snapshot)
        return made


async def save_ended(sitting: Sitting, results: list[Result]) -> list[Message]:
    services, game = sitting.services, sitting.game
    settings = await services.servers.settings(game.place.server)
    is_late = str(settings.day_at(services.clock.wall() - _GRACE_SECONDS)) > str(game.day)
    results = [dataclasses.replace(r, daily=game.day if r.seconds and not is_late else None) for r in results]
    await services.games.save(sitting.packed(), now=services.clock.now(), results=results)
    return [await _finish_line(sitting, is_late)] if sitting.state.outcome == "solved" else []


async def ending(sitting: Sitting) -> Ending:
    return Ending()


async def finish_line(context: Context, sitting: Sitting) -> Message:
    return await _finish_line(sitting, False)


async def _finish_line(sitting: Sitting, is_late: bool) -> Message:
    """What the channel hears of a finished attempt: nothing that would spoil the puzzle."""
    day, place, player = str(sitting.game.day), sitting.game.place, sitting.game.players[0]
    solved = with_time_and_hints(_SOLVED, sitting, name=player.name, title=sitting.puzzle.title)
    if sitting.was_peeked_at:
        line = joined([solved, Text("That was after seeing the solution, so it is not ranked.")])
    elif is_late:
        line = joined([solved, Text("That is too late for the ranking of {day}.", day=date.fromisoformat(day))])
    else:
        days = await sitting.services.records.daily_days(place.server, player.member)
        line = joined(["🏁", solved, streak_badge(streak_of(days, days[-1]).current) if days else None])
    return Message(place, line, rows=((play_button(day, sitting.game.kind),),))


_KIND = Option("kind", Text("Which of today's puzzles"), choices=KINDS)
COMMANDS = {"daily": Spec(daily, Text("Play today's puzzle against the clock"), (_KIND,))}
CONTROLS: dict[str, Handler] = {"daily": daily}
