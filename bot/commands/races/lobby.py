"""Opening a race, joining and leaving it, starting it, and the rematch."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from bot.chat import DIRECT, Pending, Response
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal
from bot.commands.puzzles import jobs
from bot.commands.puzzles.any_kind import any_kinds_options, any_kinds_suggestions, passed_over
from bot.commands.puzzles.options import options_of
from bot.commands.races.race import FEWEST_RACERS, LIMIT_TIMER, MOST_RACERS, Race, Snapshot, held_race, load_race
from bot.commands.races.running import await_standings, open_board
from bot.commands.races.views import lobby_of, race_messages
from bot.storage.games import Game, Player
from solvers.catalogue import KINDS
from solvers.puzzle import Made, Option, Options
from solvers.wording import Markup, Text, joined

_DEFAULT_MINUTES, _MOST_MINUTES = 20, 120
_LOBBY_SECONDS = 30 * 60
_MOST_IN_A_CHANNEL = 3  # so that their edits stay within the channel's rate limit


async def new_race(context: Context) -> Response:
    kind, minutes = str(context.options["kind"]), context.option("minutes", int)
    if minutes is not None and not 1 <= minutes <= _MOST_MINUTES:
        raise Refusal(Text("A race can last from 1 to {most} minutes.", most=_MOST_MINUTES))
    options = await options_of(context, kind)
    made = await _generate(context, kind, options)
    race = await _open_lobby(context, kind, made, options, minutes or _DEFAULT_MINUTES)
    notes = joined([passed_over(context, kind), made.note])
    return Response(lobby_of(race), (context.tell(notes),) if notes else ())


async def _generate(context: Context, kind: str, options: Options) -> Made[Any]:
    if context.place.server == DIRECT:
        raise Refusal(Markup("A race needs a server's channel. Here, try `/daily` against the clock."))
    await context.settings_for_new_game()
    await _check_room(context)
    return await context.search(partial(jobs.generate, kind, options), Pending.PUBLIC)


async def _check_room(context: Context) -> None:
    if await context.services.games.count_open(context.place, "race") >= _MOST_IN_A_CHANNEL:
        full = Text("A channel can hold {most} races at once. Join one, or use a thread.", most=_MOST_IN_A_CHANNEL)
        raise Refusal(full)


async def _open_lobby(
    context: Context, kind: str, made: Made[Any], options: Options, minutes: int, others: Iterable[Player] = ()
) -> Race:
    services = context.services
    state = Snapshot(board=made.board, difficulty=made.difficulty, options=options, minutes=minutes)
    game = Game(context.place, kind, "race", timers={LIMIT_TIMER: services.clock.now() + _LOBBY_SECONDS})
    race = Race(services, game, state)
    for player in [Player.of(context.member), *others][:MOST_RACERS]:
        race.seat(player)
    async with services.lock("new race", context.place.channel):
        await _check_room(context)
        await race.save()
    return race


async def join(context: Context) -> Response:
    async with held_race(context) as race:
        if race.state.started is not None:
            return await open_board(context, race)
        if race.game.number_of(context.member.id) in race.seated:
            raise Refusal(Markup("You are in this race already. It begins when the host presses **Start**."))
        race.seat(Player.of(context.member))
        await race.save()
        return Response(lobby_of(race), in_place=True)


async def leave(context: Context) -> Response:
    async with held_race(context) as race:
        number = race.game.number_of(context.member.id)
        if number is None or number not in race.seated:
            raise Refusal(Text("You are not in this race."))
        if race.state.started is not None:
            raise Refusal(Markup("The race has begun. To retire, press **Give up** under **More** on your pad."))
        race.state.entries[number].left = True
        if not race.seated:
            race.close()
        await race.save()
        return Response(lobby_of(race), in_place=True)


async def start(context: Context) -> Response:
    async with held_race(context) as race:
        if race.state.started is not None:
            raise Refusal(Markup("The race has begun. Press **Play** for your pad."))
        if not race.is_host(context.member) and not context.member.moderates:
            raise Refusal(Text("Only the host or a moderator can start the race."))
        if len(race.seated) < FEWEST_RACERS:
            raise Refusal(Markup("A race needs at least two. Wait for someone to press **Join**."))
        race.state.started = context.services.clock.now()
        race.game.timers = {LIMIT_TIMER: race.state.started + race.state.minutes * 60}
        await_standings(race)
        await race.save()
        # A new message, since the lobby may be far up the channel by now.
        [running] = await race_messages(race)
        return Response(running)


async def rematch(context: Context) -> Response:
    async with context.services.lock("rematch", context.clicked.game):
        last = await load_race(context, context.clicked.game, finished_too=True)
        newer = await context.services.games.load(last.state.rematch) if last.state.rematch else None
        if newer and newer.is_open:
            return await _show_rematch(context, newer.id)
        made = await _generate(context, last.game.kind, last.state.options)
        async with held_race(context, finished_too=True) as last:
            raced = [racer.player for racer in await last.racers() if racer.sitting]
            others = [player for player in raced if player.member != context.member.id]
            race = await _open_lobby(context, last.game.kind, made, last.state.options, last.state.minutes, others)
            last.state.rematch = race.game.id
            await last.save()
            return Response(lobby_of(race), tuple(await race_messages(last)))


async def _show_rematch(context: Context, game_id: int) -> Response:
    """A second press gets a seat in the race that the first one opened."""
    async with held_race(context, game_id) as race:
        if race.state.started is not None:
            return await open_board(context, race)
        race.seat(Player.of(context.member))
        await race.save()
        return Response(lobby_of(race))


_KIND = Option("kind", Text("What kind of puzzle it is"), required=True, choices=KINDS)
_MINUTES = Option("minutes", Text("The time limit; {usual} if left out", usual=_DEFAULT_MINUTES), "integer")
COMMANDS = {
    "puzzle race": Spec(
        new_race,
        Text("Race your friends on the same puzzle"),
        (_KIND, *any_kinds_options(), _MINUTES),
        any_kinds_suggestions,
    )
}
CONTROLS: dict[str, Handler] = {"race.join": join, "race.leave": leave, "race.start": start, "race.again": rematch}
