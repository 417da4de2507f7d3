"""Putting a game away, which frees its channel, and bringing it back."""

from bot.chat import Response, channel_link
from bot.commands.core.context import Context
from bot.commands.core.controls import Refusal
from bot.commands.uno.changes import commit_and_answer, commit_and_show_table
from bot.commands.uno.finding import with_table
from bot.commands.uno.lobby import require_host
from bot.commands.uno.play import show_hand
from bot.commands.uno.session import Session
from bot.storage.erasure import ABANDONED_GAME_DAYS
from bot.storage.tables import paused_tables, private_tables
from solvers.wording import Markup, Template, Text


async def pause(context: Context, session: Session) -> Response:
    if session.table.is_private:
        raise Refusal(
            Markup("A private game waits for you for {days} days. `/uno resume` finds it.", days=ABANDONED_GAME_DAYS)
        )
    if not session.table.round_number:
        raise Refusal(Text("The cards have not been dealt yet, so there is nothing to pause."))
    require_host(context, session, Template("Only the host, {host}, or a moderator can pause the game."))
    session.do("pause")
    said = Markup("Paused, and the channel is free. `/uno resume` brings the game back.")
    return await commit_and_answer(context, session, said)


async def resume_any(context: Context) -> Response:
    """The member's latest paused game in this channel, or else their private one."""
    services, member, place = context.services, context.member, context.place
    paused = await paused_tables(services.games, place.server)
    theirs = [game for game in paused if Session(services, game, member.id).is_seated]
    here = [game for game in theirs + paused * member.moderates if game.place.channel == place.channel]
    if game := await services.games.open_in(place, "table"):
        session = Session(services, game, member.id)
        if session.is_seated and session.table.is_paused:  # everyone is away, and it has yet to be put away
            here = [game]
    if games := here or await private_tables(services.games, member.id, place.server):
        return await with_table(context, games[0].id, resume)
    if theirs:
        channel = channel_link(theirs[0].place.channel)
        raise Refusal(Markup("Your paused game is in {channel}. Resume it there.", channel=channel))
    raise Refusal(Markup("You have no paused game here. `/play` starts a new one."))


async def resume(context: Context, session: Session) -> Response:
    services = context.services
    if not session.table.is_put_away:
        return await show_hand(context, session)
    if not session.is_seated and not context.member.moderates:
        raise Refusal(Text("Only one of its players, or a moderator, can resume this game."))
    async with services.lock("new table", context.place.channel):
        if await services.games.open_in(context.place, "table"):
            raise Refusal(
                Markup("Another table has this channel now. Resume when it has ended, or after `/uno pause`.")
            )
        session.do("resume")
        return await commit_and_show_table(session, with_hand=session.is_seated and session.table.round is not None)
