"""What this feature adds to the bot."""

from bot.chat import Message, Response
from bot.commands.core.context import Context, Services
from bot.commands.core.feature import Feature
from bot.commands.puzzles import finding, hints, limit, looking, moves, quitting, rules, solutions, start, taps
from bot.commands.puzzles.sitting import BoardOver, Sitting
from bot.commands.puzzles.views import present_state, public_board
from bot.storage.games import Game
from solvers.wording import Markup, Text


async def _shared_board(services: Services, game: Game) -> list[Message]:
    return [public_board(Sitting(services, game))]


def _too_late(context: Context, over: BoardOver) -> Response:
    if context.control:
        return present_state(context, over.sitting, Text("This board has ended, so nothing changed."))
    return context.reply(Markup("That board has just ended. Start another with `/puzzle`."))


FEATURE = Feature(
    groups={"puzzle": Text("Start a puzzle")},
    commands=start.COMMANDS | finding.COMMANDS | moves.COMMANDS | hints.COMMANDS | quitting.COMMANDS,
    controls={
        action: handler
        for part in (start, finding, taps, looking, moves, hints, solutions, rules, limit, quitting)
        for action, handler in part.CONTROLS.items()
    },
    standing={"shared": _shared_board},
    recoveries={BoardOver: _too_late},
)
