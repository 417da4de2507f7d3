"""Opening a table: in a channel, in a thread of its own, or in private."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.chat import DIRECT, Button, Member, Message, Place, Response, channel_link, small
from bot.commands.core.alone import alone_instead
from bot.commands.core.context import Context
from bot.commands.core.controls import Refusal, control_id
from bot.commands.uno import buttons, options
from bot.commands.uno.changes import commit_and_show_table
from bot.commands.uno.finding import with_table
from bot.commands.uno.hand import panel
from bot.commands.uno.public import table_message
from bot.commands.uno.session import Session
from bot.storage.games import Game
from bot.storage.servers import Settings
from bot.storage.tables import count_tables, private_tables
from solvers.uno.choices import ONE_ROUND, Choices
from solvers.uno.decks import DECKS
from solvers.uno.levels import NORMAL, STRATEGY_OF
from solvers.uno.sentences import HOUSE_RULES
from solvers.uno.setup import MIN_TEAM_SEATS, Rules
from solvers.uno.table import Table
from solvers.wording import Markup, Raw, Text, joined, listed

_MOST_PRIVATE_TABLES = 20  # for a member in a server
_FROM_THE_DOOR = Choices(strategy=STRATEGY_OF[NORMAL.key])
_ONE_ROUND = Choices(target=ONE_ROUND)  # no option could take back the target of an earlier game
_FIRST_COMPUTERS = (None, None)
_GOAL = small(Text("Match the top card's colour or symbol, or draw. Be the first with no cards."))


async def new_table(context: Context) -> Response:
    settings, given = await context.settings_for_new_game(), options.choices_given(context)
    computers, guest = options.computers_asked_for(context), context.option("with", Member)
    is_private, place = context.option("private", bool), context.place
    if guest and (is_private or place.server == DIRECT):
        raise Refusal(Markup("Nobody else can see a private game. Use `with` in a channel, and without `private`."))
    if guest and guest.id == context.member.id:
        raise Refusal(Markup("You have a seat already. `with` invites someone else."))
    if is_private:
        return await _deal_in_private(context, settings, _servers_choices(settings), _ONE_ROUND | given, computers)
    if place.forces_private:
        return alone_instead(context, control_id("uno.quick"))
    computers = int(place.server == DIRECT) if computers is None else computers
    table = _table(settings, _servers_choices(settings), await options.last_as_host(context), given, computers + 1)
    session = await _seated(context, table, [None] * computers)
    # A thread is already a place apart.
    if context.option("thread", bool) and place.is_server and place.parent is None:
        response = await _open_in_thread(context, session, settings)
    elif await claim_channel(session):
        raise Refusal(_taken(place))
    else:
        response = Response(table_message(session))
    await options.remember_as_host(context, given)
    invitations = [_invitation(session, guest)] if guest else []
    return replace(response, updates=(*response.updates, *invitations, *_rules_left_out(context, table.rules, given)))


def _rules_left_out(context: Context, rules: Rules, given: Choices) -> list[Message]:
    known = {*rules.offered, *rules.deck.built_in}
    names = [HOUSE_RULES[rule][0] for rule in given.house_rules or () if rule not in known]
    return [context.tell(Text("Left out, as this game has no use for it: {rules}", rules=listed(names)))] * bool(names)


async def against_computers(context: Context) -> Response:
    """The help on a deck names that deck."""
    deck = next((name for name in context.clicked.arguments if name in DECKS), None)
    return await _deal_in_private(context, await context.settings_for_new_game(), _FROM_THE_DOOR, Choices(deck), None)


async def with_friends(context: Context) -> Response:
    """Opens a lobby, or takes a seat at the channel's table."""
    settings, place = await context.settings_for_new_game(), context.place
    if place.forces_private:
        return alone_instead(context, control_id("uno.quick"))
    usual = _servers_choices(settings) | _FROM_THE_DOOR
    session = await _seated(context, _table(settings, usual, await options.last_as_host(context), Choices(), 1), [])
    if other := await claim_channel(session):
        return await with_table(context, other.id, sit_down)
    return Response(table_message(session))


async def sit_down(context: Context, session: Session) -> Response:
    """From a message other than the table, which therefore comes to the foot of the channel."""
    if not session.is_seated:
        await session.join(context.member)
    return await commit_and_show_table(session, with_hand=session.table.round is not None)


async def claim_channel(session: Session) -> Game | None:
    """Saves the table, unless another has its channel. That one is returned."""
    services, place = session.services, session.game.place
    async with services.lock("new table", place.channel):
        if not (other := await services.games.open_in(place, "table")):
            await session.save()
        return other


def _servers_choices(settings: Settings) -> Choices:
    return Choices(house_rules=settings.house_rules, strategy=settings.strategy)


def _table(settings: Settings, usual: Choices, last: Choices, given: Choices, seats: int) -> Table:
    """Last time's deck, teams and hand give way if they cannot seat the players who are asked for now."""
    plain = Choices(Rules().deck_name, False, Rules().hand_size)
    for choices in (usual | last | given, usual | last | plain | given):
        table = Table(Rules(), settings.strategy, None, settings.turn_seconds, settings.turn_pings)
        choices.apply_to(table)
        if seats <= table.rules.most_seats:
            break
    return table


async def _seated(context: Context, table: Table, computers: Sequence[str | None]) -> Session:
    session = Session(context.services, Game(context.place, "uno", "table"), context.member.id, table)
    await session.join(context.member)
    for strategy in computers:
        session.do("add_computer", strategy)
    return session


def _taken(place: Place) -> Text:
    taken = Markup("This channel already has an UNO table. `/uno table` shows it, and `/uno end` ends it.")
    if not place.is_server or place.lacks_bot:
        return taken
    channel = channel_link(place.parent or place.channel)
    return joined([taken, Markup("For another, use `/uno new thread:True` in {channel}.", channel=channel)])


async def _open_in_thread(context: Context, session: Session, settings: Settings) -> Response:
    # Named by a number and the time, not by the host, since /forgetme could not take a name back from it.
    services, place = context.services, context.place
    opened = datetime.fromtimestamp(services.clock.wall(), settings.zone)
    async with services.lock("new thread", place.channel):
        number = await count_tables(services.database, place.server) + 1
        thread = await context.desk.open_thread(f"UNO {number} · {opened:%H:%M}")
        session.game.place = replace(place, channel=thread, parent=place.channel)
        await session.save()
    text = Markup("A new UNO table is open in {thread}. Go there to **Join**.", thread=channel_link(thread))
    return Response(Message(place, text), (table_message(session),))


def _invitation(session: Session, guest: Member) -> Message:
    host = session.shown_name(session.table.host)
    text = Markup("{name}, {host} invites you to play UNO.", name=Raw(f"<@{guest.id}>"), host=host)
    accept = Button(control_id("uno.accept", session.game.id), buttons.JOIN, "primary")
    return Message(session.game.place, text, rows=((accept,),), pings=(guest.id,))


async def _deal_in_private(
    context: Context, settings: Settings, usual: Choices, given: Choices, count: int | None
) -> Response:
    last = await options.last_alone(context)
    choices, computers = (last.choices, last.computers) if last else (Choices(), _FIRST_COMPUTERS)
    if count is not None or given.strategy:
        computers = (None,) * (len(computers) if count is None else count)
    if not computers:
        raise Refusal(Markup("A private game needs at least one computer. Leave out `computers`, or give 1 or more."))
    if len(computers) + 1 < MIN_TEAM_SEATS or len(computers) % 2 == 0:
        choices |= Choices(teams=False)
        computers = (None,) * (MIN_TEAM_SEATS - 1) if given.teams and count is None else computers
    table = _table(settings, usual, choices, given, len(computers) + 1)
    table.is_private = True
    session = await _seated(context, table, computers[: table.rules.most_seats - 1] if count is None else computers)
    session.do("deal")
    response = await open_in_private(context, session, _introduction(table.rules, choices if last else None))
    return replace(response, updates=tuple(_rules_left_out(context, table.rules, given)))


def _introduction(rules: Rules, last: Choices | None) -> Text | None:
    """What is new to this member since their last game against computers."""
    if rules.deck_name not in (Rules().deck_name, last and last.deck_name):
        return small(rules.deck.description)
    return None if last else _GOAL


async def open_in_private(
    context: Context, session: Session, note: Text | None = None, *, in_place: bool = False
) -> Response:
    services = context.services
    async with services.lock("private tables", context.member.id):
        unfinished = await private_tables(services.games, context.member.id, context.place.server)
        if len(unfinished) >= _MOST_PRIVATE_TABLES:
            limit = Text(
                "The limit is {most} unfinished private games. Finish or end one first.", most=_MOST_PRIVATE_TABLES
            )
            oldest = buttons.hand_button(Session(services, unfinished[-1]), Text("Open the oldest"))
            return context.reply(limit, (oldest,))
        await session.save()
    await options.remember_alone(context, session.table)
    return Response(panel(session, session.table.host, note), in_place=in_place)
