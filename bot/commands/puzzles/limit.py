"""The limit on a member's open boards, and closing the oldest to make room."""

from collections.abc import Callable
from dataclasses import replace

from cachetools import TTLCache

from bot.chat import Button, Response, Update, lines
from bot.commands.core.context import Context, Handler, Services
from bot.commands.core.controls import Refusal, control_id
from bot.commands.puzzles.sitting import Sitting
from bot.commands.puzzles.views import board_name, public_board, refreshed
from solvers.wording import Explained, Markup, Text, joined

MOST_OPEN = 20
_MOST_WAITING, _WAITING_SECONDS = 100, 15 * 60


class _Waiting(TTLCache[tuple[int, int], Handler]):
    """What each member was starting, by member and channel, so that they need not send it again."""

    def __init__(self, now: Callable[[], float]) -> None:
        super().__init__(_MOST_WAITING, _WAITING_SECONDS, now)


def _waiting(services: Services) -> _Waiting:
    return services.memory(_Waiting, services.clock.now)


async def _in_the_way(context: Context) -> list[int]:
    """The oldest first. There are several only for boards that were started before there was a limit."""
    boards = await context.services.games.open_alone(context.member.id, context.place.server)
    return boards[: max(0, len(boards) + 1 - MOST_OPEN)]


async def no_room(context: Context, go_on: Handler) -> Response | None:
    """The answer to give if the member has too many boards. `go_on` starts the new one once they have made room."""
    boards, services = await _in_the_way(context), context.services
    if not boards or not (oldest := await services.games.load(boards[0])):
        return None
    _waiting(services)[context.member.id, context.place.channel] = go_on
    sitting = Sitting(services, oldest)
    question = Markup.plural(
        "The limit is {most} open boards. Close the one that you left longest ago, to start this one?",
        "The limit is {most} open boards. Close the {count} that you left longest ago, to start this one?",
        count=len(boards),
        most=MOST_OPEN,
    )
    about = joined([board_name(sitting), sitting.puzzle.progress(sitting.state.board)], " · ")
    close = Button(control_id("board.close", oldest.id), Text("Close the oldest"), "danger")
    return context.reply(lines(question, about), (close, Button(control_id("board.older", 0, 0), Text("My boards"))))


async def close_oldest(context: Context) -> Response:
    services, updates = context.services, list[Update]()
    async with services.lock("open boards", context.member.id):
        boards = await _in_the_way(context)
        if boards and boards[0] != context.clicked.game:
            raise Refusal(Text("That is no longer your oldest board, so nothing was closed."))
        for game_id in boards:
            async with services.game_lock(game_id):
                game = await services.games.load(game_id)
                if game and game.is_open and len(game.players) == 1:
                    sitting = Sitting(services, game)
                    sitting.close("closed")
                    await sitting.save()
                    updates += [public_board(sitting), *refreshed(sitting)] if sitting.is_shared else []
    go_on = _waiting(services).pop((context.member.id, context.place.channel), None)
    try:
        response = await go_on(context) if go_on else context.reply(Text("There is room now. Start your board again."))
    except Explained as error:  # the channel must still see that a shared board has closed
        response = context.reply(error.text)
    return replace(response, updates=(*response.updates, *updates))


CONTROLS: dict[str, Handler] = {"board.close": close_oldest}
