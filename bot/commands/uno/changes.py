"""Saving a change to a table, and telling everyone whom it concerns."""

from dataclasses import replace

from bot.chat import Key, Later, Message, Placing, Response, Update
from bot.commands.core.context import Context, Services, Timer
from bot.commands.uno.hand import can_wait, panel, panel_for_later
from bot.commands.uno.ping import ping_message
from bot.commands.uno.public import table_message
from bot.commands.uno.session import PING, TURN, Session
from bot.storage.games import Game
from solvers.wording import NOTHING, Text


async def commit(session: Session) -> tuple[Message, list[Update]]:
    """Saves. Returns the table, and the updates besides that and the member's own panel, the most urgent first."""
    was_pinged = session.pinged
    await session.save()
    before, table = session.loaded, session.table
    readers = {chair.player for chair in before.people + table.people} - {session.player}
    updates: list[Update] = [
        panel_for_later(session, player) if can_wait(before, table, player) else panel(session, player)
        for player in session.game.players
        if player in readers
    ]
    if was_pinged is not None:
        updates.append(ping_message(session))
    is_ending = table.finish and table.rounds_over > before.rounds_over
    public = table_message(session, Placing.REPOST if is_ending else Placing.EDIT)
    return public, sorted(updates, key=lambda update: isinstance(update, Later))


async def commit_and_answer(
    context: Context, session: Session, said: Text = NOTHING, *, with_hand: bool = False
) -> Response:
    """A click updates the message it was on. A command is answered with `said`, or else with the member's hand."""
    table, updates = await commit(session)
    if session.is_private:
        return Response(panel(session, session.table.host), in_place=context.on_private)
    own = [] if session.player is None else [panel(session, session.player, said if context.on_private else None)]
    if context.on_public:
        own = [replace(message, placing=Placing.REPOST) if with_hand else message for message in own]
        return Response(table, (*own, *updates), in_place=table.placing is Placing.EDIT)
    if own and (context.on_private or not said):
        return Response(own[0], (table, *updates), in_place=context.on_private)
    return Response(context.tell(said), (table, *own, *updates), in_place=context.on_private)


async def standing(services: Services, game: Game) -> list[Message]:
    """A table's public messages as they should stand, for a front end that may have missed some."""
    session, post = Session(services, game), await services.posts.find(Key(game.id))
    is_unannounced = session.table.finish and post and post.revision < game.revision
    return [table_message(session, Placing.REPOST if is_unannounced else Placing.EDIT), ping_message(session)]


async def wake(services: Services, game: Game) -> list[Update]:
    session = Session(services, game)
    session.do("wake")
    table, updates = await commit(session)
    return updates if session.is_private else [table, *updates]


async def ping(services: Services, game: Game) -> list[Update]:
    if game.timers[TURN] <= services.clock.now():  # too late to be of use
        return await wake(services, game)
    message = ping_message(Session(services, game), Placing.REPOST)
    return [message] if message.pings else []


TIMERS: dict[str, Timer] = {TURN: wake, PING: ping}
