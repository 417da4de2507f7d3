"""Opening a race, joining and leaving it, starting it, and the rematch."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from bot.chat import DIRECT, Button, Message, Pending, Response, lines
from bot.commands.core.alone import alone_instead
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id
from bot.commands.daily.introduction import introduction
from bot.commands.puzzles import jobs
from bot.commands.puzzles.any_kind import any_kinds_options, any_kinds_suggestions, passed_over
from bot.commands.puzzles.last_played import next_choices
from bot.commands.puzzles.options import options_of
from bot.commands.puzzles.own_words import check_own_words
from bot.commands.puzzles.rules import clicked_kind
from bot.commands.races.race import FEWEST_RACERS, LIMIT_TIMER, MOST_RACERS, Race, Snapshot, held_race, load_race
from bot.commands.races.running import await_standings, open_board
from bot.commands.races.views import HOW_TO_WIN, MORE_GAMES, lobby_of, play_meanwhile, race_messages
from bot.storage.games import Game, Player
from solvers.catalogue import KINDS, puzzle_of
from solvers.pad import chunks
from solvers.puzzle import Made, Option, Options
from solvers.wording import Markup, Raw, Text, joined

_DEFAULT_MINUTES, _MOST_MINUTES = 20, 120
_LOBBY_SECONDS = 30 * 60
_MOST_IN_A_CHANNEL = 3  # so that their edits stay within the channel's rate limit
_NEEDS_OTHERS = Markup("A race needs other people, in a server or a group chat. Here, try `/daily` against the clock.")


async def choose_kind(context: Context) -> Response:
    """With a kind, it opens a lobby for a board like the member's last."""
    if context.clicked.arguments:
        kind = clicked_kind(context)
        return await new_race(replace(context, options={**await next_choices(context, kind), "kind": kind}))
    if context.place.server == DIRECT:
        daily = Button(control_id("daily.menu"), Text.meaning("the daily puzzle", "Daily"), "primary", "📅")
        return context.reply(_NEEDS_OTHERS, (daily, MORE_GAMES))
    await _check_place(context)
    kinds = [
        Button(control_id("race.new", 0, each.kind), each.title, emoji=each.emoji) for each in map(puzzle_of, KINDS)
    ]
    text = Markup("Which puzzle will you race on? I will open a lobby here. `/puzzle race` has more choices.")
    return Response(context.tell(text, *chunks(kinds, 2), (MORE_GAMES,)), in_place=context.on_private)


async def show_rules(context: Context) -> Response:
    return Response(introduction(context, clicked_kind(context), HOW_TO_WIN))


async def new_race(context: Context) -> Response:
    kind, minutes = str(context.options["kind"]), context.option("minutes", int)
    if minutes is not None and not 1 <= minutes <= _MOST_MINUTES:
        raise Refusal(Text("A race can last from 1 to {most} minutes.", most=_MOST_MINUTES))
    if context.place.forces_private:
        return alone_instead(context, control_id("board.new", 0, kind))
    options = await options_of(context, kind)
    made = await _generate(context, kind, options)
    race = _lobby(context, kind, made, options, minutes or _DEFAULT_MINUTES)
    async with _room_for_a_race(context):
        await race.save()
    notes = joined([passed_over(context, kind), made.note])
    return Response(lobby_of(race), (context.tell(notes),) if notes else ())


async def _generate(context: Context, kind: str, options: Options) -> Made[Any]:
    await _check_place(context)
    await check_own_words(context, kind, None, options)
    made = await context.search(partial(jobs.generate, kind, options), Pending.PUBLIC)
    await check_own_words(context, kind, made.board, options)
    return made


async def _check_place(context: Context) -> None:
    if context.place.server == DIRECT:
        raise Refusal(_NEEDS_OTHERS)
    await context.settings_for_new_game()
    await _check_room(context)


async def _check_room(context: Context) -> None:
    if await context.services.games.count_open(context.place, "race") >= _MOST_IN_A_CHANNEL:
        full = Text("A channel can hold {most} races at once. Join one, or use a thread.", most=_MOST_IN_A_CHANNEL)
        raise Refusal(full)


@asynccontextmanager
async def _room_for_a_race(context: Context) -> AsyncIterator[None]:
    async with context.services.lock("new race", context.place.channel):
        await _check_room(context)
        yield


def _lobby(
    context: Context, kind: str, made: Made[Any], options: Options, minutes: int, others: Iterable[Player] = ()
) -> Race:
    services = context.services
    state = Snapshot(board=made.board, difficulty=made.difficulty, options=options, minutes=minutes)
    game = Game(context.place, kind, "race", timers={LIMIT_TIMER: services.clock.now() + _LOBBY_SECONDS})
    race = Race(services, game, state)
    for player in [Player.of(context.member), *others][:MOST_RACERS]:
        race.seat(player)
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
            wait = Markup("A race needs at least two. Wait for someone to press **Join**.")
            return context.reply(wait, (play_meanwhile(race),))
        race.state.started = context.services.clock.now()
        race.game.timers = {LIMIT_TIMER: race.state.started + race.state.minutes * 60}
        await_standings(race)
        await race.save()
        # A new message, since the lobby may be far up the channel by now.
        [running] = await race_messages(race)
        return Response(await _calling_racers(context, race, running))


async def _calling_racers(context: Context, race: Race, running: Message) -> Message:
    """Their clocks are running, and they may have looked away while the lobby filled."""
    others = [
        race.game.players[number].member for number in race.seated if number != race.game.number_of(context.member.id)
    ]
    wanted = tuple(member for member in others if context.services.preferences.of(member).pings)
    if not wanted or not (await context.settings()).turn_pings:
        return running
    return replace(running, text=lines(running.text, joined([Raw(f"<@{member}>") for member in wanted])), pings=wanted)


async def rematch(context: Context) -> Response:
    if context.place.forces_private:
        return alone_instead(context, control_id("play.menu"))
    async with context.services.lock("rematch", context.clicked.game):
        last = await load_race(context, context.clicked.game, finished_too=True)
        newer = await context.services.games.load(last.state.rematch) if last.state.rematch else None
        if newer and newer.is_open:
            return await _show_rematch(context, newer.id)
        made = await _generate(context, last.game.kind, last.state.options)
        async with held_race(context, finished_too=True) as last:
            raced = [racer.player for racer in await last.racers() if racer.sitting]
            others = [player for player in raced if player.member != context.member.id]
            race = _lobby(context, last.game.kind, made, last.state.options, last.state.minutes, others)
            async with _room_for_a_race(context):
                await last.save_with_new(race.packed(), partial(setattr, last.state, "rematch"))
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
CONTROLS: dict[str, Handler] = {
    "race.join": join,
    "race.leave": leave,
    "race.start": start,
    "race.again": rematch,
    "race.new": choose_kind,
    "race.rules": show_rules,
}
