"""Rematch means "I am in": the first to press it opens the table, and each gets a hand that follows by itself.

That hand is a new message, since the last round's has scrolled away above the ending and the new table.
"""

from dataclasses import replace

from bot.chat import Response
from bot.commands.core.alone import alone_instead
from bot.commands.core.context import Context
from bot.commands.core.controls import Refusal, control_id, unknown_control
from bot.commands.uno.changes import commit
from bot.commands.uno.ending import WITH_CHANGES
from bot.commands.uno.finding import with_table
from bot.commands.uno.hand import panel
from bot.commands.uno.opening import claim_channel, open_in_private
from bot.commands.uno.play import show_hand
from bot.commands.uno.public import table_message
from bot.commands.uno.session import Session
from bot.storage.games import Game
from bot.storage.tables import private_tables
from solvers.uno.choices import Choices
from solvers.uno.levels import STRATEGY_OF
from solvers.uno.seating import rematch_table
from solvers.wording import Markup


async def rematch(context: Context, last: Session) -> Response:
    if not last.table.outcome:
        raise unknown_control()
    if last.table.is_private:
        for game in await private_tables(context.services.games, context.member.id, context.place.server):
            if Session(context.services, game).table.rematch_of == last.game.id:  # a second tap
                return await with_table(context, game.id, show_hand)
        return await open_in_private(context, await _next_game(context, last), in_place=context.on_private)
    if context.place.forces_private:
        return alone_instead(context, control_id("uno.quick"))
    other = await context.services.games.open_in(context.place, "table")
    if not other:
        session = await _next_game(context, last)
        if not (other := await claim_channel(session)):
            return Response(panel(session, session.table.host), (table_message(session),), goes_below=True)
    return await with_table(context, other.id, _count_me_in if last.is_seated else _show_table)


async def _next_game(context: Context, last: Session) -> Session:
    if last.player is None or not last.is_seated:
        raise Refusal(
            Markup("Only those who played to the end can ask for a rematch. Open your own table with `/uno new`.")
        )
    settings, [change, *_] = await context.settings_for_new_game(), context.clicked.arguments or [None]
    table = rematch_table(last.table, last.game.id, last.player)
    table.turn_seconds, table.turn_pings = settings.turn_seconds, settings.turn_pings
    table.invited = [chair for chair in table.invited if chair.player in last.game.players]
    if change == WITH_CHANGES:
        table.rematch_of = None  # while they are seated, so that it waits for Start
    elif change:
        Choices(strategy=STRATEGY_OF.get(change)).apply_to(table)
    session = Session(context.services, Game(context.place, "uno", "table"), context.member.id, table)
    for chair in table.invited:
        session.game.enrol(chair.player, last.game.players[chair.player])
    await session.join(context.member)
    session.table.rematch_of = last.game.id
    return session


async def _count_me_in(context: Context, session: Session) -> Response:
    """A table that somebody else has opened meanwhile is only shown."""
    if session.is_seated:
        return replace(await show_hand(context, session), in_place=False)
    if session.player is None:
        return await _show_table(context, session)
    await session.join(context.member)
    updates = await commit(session)
    return Response(panel(session, session.player), tuple(updates))


async def _show_table(context: Context, session: Session) -> Response:
    return Response(table_message(session))
