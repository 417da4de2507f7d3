"""Opening a table: in a channel, in a thread of its own, or as a rematch."""

from dataclasses import replace
from datetime import datetime, tzinfo

from bot.chat import DIRECT, Message, Place, Placing, Response, channel_link
from bot.commands.core.context import Context
from bot.commands.core.controls import Refusal, unknown_control
from bot.commands.uno.hand import panel
from bot.commands.uno.public import table_message
from bot.commands.uno.session import Session
from bot.storage.games import Game, Player, Role
from solvers.puzzle import Option
from solvers.uno.deck import MAX_SEATS
from solvers.uno.setup import Rules
from solvers.uno.strategies import STRATEGIES
from solvers.uno.table import Table
from solvers.wording import Markup, Text, joined

_HIGHEST_TARGET = 10_000
TABLE_OPTIONS = (
    Option("computers", Text("How many computer players to seat, 0 to 9"), "integer"),
    Option("strategy", Text("How the computers play; sharp is the strongest"), choices=tuple(STRATEGIES)),
    Option("target", Text("Play a match to this score, such as 500, instead of one round"), "integer"),
    Option("thread", Text("Open it in a new thread, so that this channel can have many tables"), "boolean"),
)


async def new_table(context: Context) -> Response:
    settings = await context.settings_for_new_game()
    computers, target = context.option("computers", int), context.option("target", int)
    if computers is None:
        computers = 1 if context.place.server == DIRECT else 0
    if not 0 <= computers < MAX_SEATS:
        limits = {"most": MAX_SEATS - 1, "seats": MAX_SEATS}
        raise Refusal(Markup("`computers` must be from 0 to {most}, since a table seats {seats}.", **limits))
    if target is not None and not 1 <= target <= _HIGHEST_TARGET:
        raise Refusal(Markup("`target` must be from 1 to {most}. A match usually goes to 500.", most=_HIGHEST_TARGET))
    rules = Rules().choosing(*settings.house_rules)
    strategy = context.option("strategy", str) or settings.strategy
    table = Table(rules, strategy, target, settings.turn_seconds, settings.turn_pings)
    place = context.place
    # A direct message has no threads, and a thread is already a place apart.
    if context.option("thread", bool) and place.server != DIRECT and place.parent is None:
        return await _open_in_thread(context, table, computers, settings.zone)
    async with context.services.lock("new table", place.channel):
        if await context.services.games.open_in(place, "table"):
            raise Refusal(_taken(place))
        return Response(table_message(await _seat(context, place, table, [], computers)))


async def quick(context: Context) -> Response:
    settings = await context.settings_for_new_game()
    table = Table(Rules(), "safe", None, settings.turn_seconds, settings.turn_pings)
    session = await _seat(context, context.place, table, [], 2, deal=True, role="solo")
    return Response(panel(session, table.host))


def _taken(place: Place) -> Text:
    taken = Markup("This channel already has an UNO table. `/uno table` shows it, and `/uno end` ends it.")
    if place.server == DIRECT:
        return taken
    channel = channel_link(place.parent or place.channel)
    return joined([taken, Markup("For another, use `/uno new thread:True` in {channel}.", channel=channel)])


async def _open_in_thread(context: Context, table: Table, computers: int, zone: tzinfo) -> Response:
    # Named by the time and not the host, since /forgetme could not take a name back from it.
    opened = datetime.fromtimestamp(context.services.clock.wall(), zone)
    thread = await context.desk.open_thread(f"UNO {opened:%H:%M}")
    place = replace(context.place, channel=thread, parent=context.place.channel)
    session = await _seat(context, place, table, [], computers)
    text = Markup("A new UNO table is open in {thread}. Go there to **Join**.", thread=channel_link(thread))
    return Response(Message(context.place, text), (table_message(session),))


async def rematch(context: Context, last: Session) -> Response:
    """The same players and house rules. With nobody to wait for, the cards are dealt at once."""
    services, settings = context.services, await context.settings_for_new_game()
    old, known = last.table, last.game.players
    if not old.outcome:
        raise unknown_control()
    if last.is_private:
        return await quick(context)
    others = [known[player] for player in old.present if player in known and player != last.player]
    table = Table(old.rules, old.strategy, old.target, settings.turn_seconds, settings.turn_pings)
    deal = not others and bool(old.computers)
    async with services.lock("new table", context.place.channel):
        if already_open := await services.games.open_in(context.place, "table"):
            return Response(table_message(Session(services, already_open)))
        if old.seat_of(last.player) is None:
            raise Refusal(Markup("Only those who played can ask for a rematch. Open your own table with `/uno new`."))
        session = await _seat(context, context.place, table, others, len(old.computers), deal=deal)
    hand = (replace(panel(session, table.host), placing=Placing.REPOST),) if deal else ()
    return Response(table_message(session), hand)


async def _seat(
    context: Context,
    place: Place,
    table: Table,
    others: list[Player],
    computers: int,
    *,
    deal: bool = False,
    role: Role = "table",
) -> Session:
    session = Session(context.services, Game(place, "uno", role), context.member.id, table)
    for player, person in enumerate((Player(context.member.id, context.member.name), *others)):
        session.game.enrol(player, person)
        session.do("join", player)
    for _ in range(computers):
        session.do("add_computer")
    if deal:
        session.do("deal")
    await session.save()
    return session
