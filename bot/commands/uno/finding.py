"""Which table a click or a command is about, and holding its lock meanwhile."""

from collections.abc import Awaitable, Callable

from bot.chat import Response
from bot.commands.core.context import Context, Handler
from bot.commands.core.controls import Refusal
from bot.commands.uno.open_hands import open_hands
from bot.commands.uno.session import Session
from bot.storage.games import Game
from bot.storage.tables import paused_tables, private_tables
from solvers.wording import Markup

_GONE = Markup("That game is over. `/play` starts another.")

AtTable = Callable[[Context, Session], Awaitable[Response]]


def at_table(run: AtTable, *, finished_too: bool = False, own_first: bool = False) -> Handler:
    """Runs on the table that was clicked. A command is about the channel's, or else the member's private one.

    With `own_first`, their private one comes before a paused table, and before one at which they have no seat.
    """

    async def handler(context: Context) -> Response:
        game_id = context.control.game if context.control else (await _commanded(context, own_first)).id
        return await with_table(context, game_id, run, finished_too=finished_too)

    return handler


async def with_table(context: Context, game_id: int, run: AtTable, *, finished_too: bool = False) -> Response:
    services = context.services
    async with services.game_lock(game_id):
        game = await services.games.load(game_id)
        if not game or game.kind != "uno" or not _is_within_reach(context, game) or not (game.is_open or finished_too):
            raise Refusal(_GONE)
        if game.role == "solo":
            game.place = context.place
        response = await run(context, Session(services, game, context.member.id))
    open_hands(services).note(response)
    return response


def _is_within_reach(context: Context, game: Game) -> bool:
    """A private table follows its player from channel to channel."""
    if game.place.server != context.place.server:
        return False
    if game.role == "solo":
        return game.number_of(context.member.id) is not None
    return game.place.channel == context.place.channel


async def _commanded(context: Context, own_first: bool) -> Game:
    services, member, place = context.services, context.member.id, context.place
    public = await services.games.open_in(place, "table")
    if public and (not own_first or Session(services, public, member).is_seated):
        return public
    own = await private_tables(services.games, member, place.server)
    found = next((game for game in own if game.place.channel == place.channel), public)
    if found and own_first:
        return found
    if any(game.place.channel == place.channel for game in await paused_tables(services.games, place.server)):
        raise Refusal(Markup("The UNO game in this channel is paused. `/uno resume` brings it back."))
    if found:
        return found
    raise Refusal(Markup("There is no UNO table in this channel. Open one with `/uno new`."))
