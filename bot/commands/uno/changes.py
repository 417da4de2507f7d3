"""Saving a change to a table, and telling everyone whom it concerns."""

from dataclasses import replace

from bot.chat import Key, Later, Message, Placing, Response, Update
from bot.commands.core.context import Context, Services, Timer
from bot.commands.uno.hand import can_wait, panel, panel_for_later
from bot.commands.uno.ping import ping_message
from bot.commands.uno.public import table_message
from bot.commands.uno.session import PING, TURN, Session
from bot.storage.games import Game
from solvers.uno.table import Table
from solvers.wording import NOTHING, Text


async def commit(session: Session, placing: Placing = Placing.EDIT) -> list[Update]:
    """Saves. Returns the updates besides the member's own panel: the table first, if it is public, then by urgency."""
    was_pinged = session.pinged
    await session.save()
    before, table = session.loaded, session.table
    if _has_secret(table) and not _has_secret(before):
        return []
    readers = {chair.player for chair in before.people + table.people} - {session.player}
    updates: list[Update] = [
        panel_for_later(session, player) if can_wait(before, table, player) else panel(session, player)
        for player in session.game.players
        if player in readers
    ]
    if table.is_private:
        return updates
    if was_pinged is not None:
        updates.append(ping_message(session))
    is_ending = table.finish and table.rounds_over > before.rounds_over
    public = table_message(session, Placing.REPOST if is_ending else placing)
    return [public, *sorted(updates, key=lambda update: isinstance(update, Later))]


def _has_secret(table: Table) -> bool:
    return bool(table.round and table.round.secret_draw)


async def commit_and_answer(
    context: Context, session: Session, said: Text = NOTHING, *, with_hand: bool = False
) -> Response:
    """A click updates the message it was on. A command is answered with `said`, or else with the member's hand."""
    if context.on_public and not session.table.is_private:
        return await commit_and_show_table(session, with_hand=with_hand, in_place=True)
    updates, is_private = await commit(session), session.table.is_private
    own = [] if session.player is None else [panel(session, session.player, said if context.on_private else None)]
    if own and (context.on_private or is_private or not said):
        return Response(own[0], tuple(updates), in_place=context.on_private)
    return Response(context.tell(said), (*updates[:1], *own, *updates[1:]), in_place=context.on_private)


async def commit_and_show_table(session: Session, *, with_hand: bool, in_place: bool = False) -> Response:
    """Answers with the public table: in place of the copy that was clicked, or else at the foot of the channel."""
    table, *updates = await commit(session)
    assert isinstance(table, Message)
    own = [] if session.player is None else [panel(session, session.player)]
    own = [replace(message, placing=Placing.REPOST) if with_hand else message for message in own]
    return Response(table, (*own, *updates), in_place=in_place and table.placing is Placing.EDIT)


async def standing(services: Services, game: Game) -> list[Message]:
    """A table's public messages as they should stand, for a front end that may have missed some."""
    session, post = Session(services, game), await services.posts.find(Key(game.id))
    is_unannounced = session.table.finish and post and post.revision < game.revision
    return [table_message(session, Placing.REPOST if is_unannounced else Placing.EDIT), ping_message(session)]


async def wake(services: Services, game: Game) -> list[Update]:
    session = Session(services, game)
    session.do("wake" if services.reach.can_show(game.id, game.place) else "wake_unseen")
    return await commit(session)


async def ping(services: Services, game: Game) -> list[Update]:
    session = Session(services, game)
    if game.timers[TURN] <= session.now:  # too late to be of use
        return await wake(services, game)
    if (due := session.ping_time) and due > session.now:  # they have opened their hand meanwhile
        game.timers[PING] = due
        return []
    message = ping_message(session, Placing.REPOST)
    return [message] if message.pings and services.reach.can_show(game.id, game.place) else []


TIMERS: dict[str, Timer] = {TURN: wake, PING: ping}
