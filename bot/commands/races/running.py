"""A race under way: handing out boards, keeping its message up to date, and ending it."""

from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial

from bot.chat import Button, Member, Message, Response, lines
from bot.commands.core.context import Context, Handler, Services, Timer
from bot.commands.core.controls import Refusal, control_id, unknown_control
from bot.commands.puzzles.sitting import Sitting, load_sitting
from bot.commands.puzzles.solutions import show_boards_solution
from bot.commands.puzzles.views import pad_of, panel
from bot.commands.races.ending import ending_in
from bot.commands.races.race import FEWEST_RACERS, LIMIT_TIMER, STANDINGS_TIMER, Race, Racer, held_race, load_race
from bot.commands.races.views import MORE_GAMES, race_messages, race_title
from bot.storage.games import Game, Player
from bot.storage.records import Result
from solvers.puzzle import Made
from solvers.wording import Markup, Text

_STANDINGS_SECONDS = 4  # between edits of the message, however fast the racers are
# For someone who joined and has not pressed Play. It is longer where they could still win, by taking fewer hints.
_WAIT_FOR_ABSENT_SECONDS, _WAIT_FOR_RIVAL_SECONDS = 2 * 60, 10 * 60


async def play(context: Context) -> Response:
    async with held_race(context) as race:
        return await open_board(context, race)


async def open_board(context: Context, race: Race) -> Response:
    """Seats a latecomer too. Everyone's time counts from the start."""
    state = race.state
    if state.started is None:
        raise Refusal(Markup("The race begins when the host presses **Start**."))
    entry = race.seat(Player.of(context.member))
    if entry.board:
        async with context.services.game_lock(entry.board):
            sitting = await load_sitting(context, entry.board, finished_too=True)
            if sitting.game.is_open:  # saving a solved board would record it again
                await sitting.save_seat(context)
            return Response(panel(context, sitting))
    made = Made(state.board, state.difficulty)
    sitting = Sitting.begin(context, race.game.kind, "racer", made, state.options if race.is_ranked else None)
    sitting.state.started, sitting.state.ends = state.started, race.game.timers[LIMIT_TIMER]
    await race.save_with_new(sitting.packed(), partial(setattr, entry, "board"))
    return Response(panel(context, sitting))


def await_standings(race: Race) -> None:
    race.game.timers[STANDINGS_TIMER] = race.services.clock.now() + _STANDINGS_SECONDS


async def update_standings(services: Services, game: Game) -> list[Message]:
    race = Race(services, game)
    boards = list((await race.boards()).values())
    if not any(board.is_open for board in boards) and _has_waited_enough(race, await race.racers()):
        return await _finish(race)
    await_standings(race)
    revisions = sum(board.revision for board in boards)
    if revisions == race.state.shown:
        return []
    race.state.shown = revisions
    await race.save()
    return await race_messages(race)


def _has_waited_enough(race: Race, racers: Sequence[Racer]) -> bool:
    """Someone who joined and never came holds the others up only for a while."""
    if all(racer.sitting for racer in racers):
        return True
    leader = racers[0].score
    wait = _WAIT_FOR_RIVAL_SECONDS if leader and leader[0] else _WAIT_FOR_ABSENT_SECONDS
    return any(racer.sitting for racer in racers) and race.seconds_run >= wait


async def time_up(services: Services, game: Game) -> list[Message]:
    return await _finish(Race(services, game))


async def _finish(race: Race) -> list[Message]:
    """Stops every board, in the same transaction as the race."""
    async with AsyncExitStack() as held:
        for entry in race.state.entries:
            if entry.board:
                await held.enter_async_context(race.services.game_lock(entry.board))
        racers = await race.racers()
        boards = {player.member: sitting for player, sitting in racers if sitting}
        stopped = [sitting for sitting in boards.values() if sitting.game.is_open]
        for sitting in stopped:
            sitting.close("out of time")
        race.close()
        await race.save(*(sitting.packed() for sitting in stopped), results=await _results(race, racers))
    for sitting in boards.values():
        sitting.ending = ending_in(race, racers, sitting)
    return [*await race_messages(race), *(pad_of(sitting, member) for member, sitting in boards.items())]


async def _results(race: Race, racers: Sequence[Racer]) -> list[Result]:
    """Who won. Each finisher's puzzle was recorded as they solved it."""
    starters = [racer for racer in racers if racer.sitting]
    if not race.is_ranked or race.state.is_void or len(starters) < FEWEST_RACERS:
        return []
    game = race.game
    winners = {racer.player for racer in starters if racer.score and racer.score == starters[0].score}
    today = (await race.services.servers.settings(game.place.server)).day_at(race.services.clock.wall())
    return [
        Result(game.place.server, game.id, player.member, "race", game.kind, today, won=player in winners, points=0)
        for player, _ in starters
    ]


async def end(context: Context) -> Response:
    """A race that has begun is ended only after a second, private press."""
    async with held_race(context) as race:
        if not race.is_host(context.member) and not context.member.moderates:
            raise Refusal(Text("Only the host or a moderator can end the race."))
        if race.state.started is None:
            [called_off] = await _finish(race)
            return Response(called_off, in_place=context.on_public)
        race.state.is_void = await _could_be_overtaken(context.member, race)
        if race.state.is_void and not context.member.moderates:
            raise Refusal(
                Text("Someone with fewer hints than you is still racing, so only a moderator can end it now.")
            )
        if context.on_public:
            confirm = Button(control_id("race.end", race.game.id), Text("End it now"), "danger")
            question = Text("End the race for everyone? Those who have not finished get no place.")
            void = Text("Someone with fewer hints than you is still racing, so it would have no winner.")
            return context.reply(lines(question, void if race.state.is_void else None), (confirm,))
        return Response(
            context.tell(Text("The race is over."), (MORE_GAMES,)), tuple(await _finish(race)), in_place=True
        )


async def _could_be_overtaken(member: Member, race: Race) -> bool:
    """Or a host could win by taking every hint and then ending the race."""
    racers = await race.racers()
    hints = next((racer.score[0] for racer in racers if racer.score and racer.player.member == member.id), 0)
    rivals = [racer.sitting for racer in racers if racer.could_beat(hints)]
    return any(board.at_work() if board else race.seconds_run < _WAIT_FOR_RIVAL_SECONDS for board in rivals)


async def show_solution(context: Context) -> Response:
    race = await load_race(context, context.clicked.game, finished_too=True)
    if race.game.is_open:
        raise unknown_control()
    solution = await context.search(partial(race.puzzle.solve, race.state.board))
    return await show_boards_solution(context, race.game.kind, solution, race_title(race), Text.meaning("noun", "Race"))


async def standing(services: Services, game: Game) -> list[Message]:
    return await race_messages(Race(services, game))


CONTROLS: dict[str, Handler] = {"race.play": play, "race.end": end, "race.solution": show_solution}
TIMERS: dict[str, Timer] = {STANDINGS_TIMER: update_standings, LIMIT_TIMER: time_up}
