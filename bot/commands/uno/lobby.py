"""Who sits at a table and who runs it."""

from dataclasses import replace

from bot.chat import Member, Placing, Response, Update
from bot.commands.core.context import Context
from bot.commands.core.controls import Refusal, unknown_control
from bot.commands.uno import options
from bot.commands.uno.changes import commit, commit_and_answer
from bot.commands.uno.ending import keepsake
from bot.commands.uno.hand import panel
from bot.commands.uno.lobby_view import settings_of
from bot.commands.uno.play import show_hand
from bot.commands.uno.public import table_message
from bot.commands.uno.session import Session
from solvers.uno.change import NOT_SEATED
from solvers.uno.choices import Choices
from solvers.uno.sentences import HOUSE_RULES
from solvers.uno.table import Chair, Finish
from solvers.wording import NOTHING, Markup, Template, Text

ONLY_HOST_REMOVES = Template("Only the host, {host}, or a moderator can remove a player.")


async def join(context: Context, session: Session) -> Response:
    if session.table.round and session.is_seated:
        return await show_hand(context, session)
    await session.join(context.member)
    return await commit_and_answer(context, session, with_hand=bool(session.table.round or session.table.rematch_of))


async def switch_side(context: Context, session: Session) -> Response:
    session.own_seat()  # refuses an onlooker
    if session.table.round_number or not session.table.rules.teams:
        return _too_late(context, session, Text("There are no teams to choose between now."))
    session.do("switch")
    return await commit_and_answer(context, session)


async def leave(context: Context, session: Session) -> Response:
    """Or turns down a rematch."""
    if not session.is_seated and not session.is_invited:
        raise Refusal(NOT_SEATED)
    if context.control and context.control.number(0) != session.table.round_number:
        why = Markup("The cards were dealt just before your click. `/uno leave` still works.")
        return _too_late(context, session, why)
    session.do("leave")
    return await commit_and_answer(context, session, NOTHING if context.control else Text("You have left the table."))


async def leave_everywhere(context: Context) -> list[Update]:
    """Also takes the member's name off the open tables that they had already left."""
    services, updates = context.services, []
    member = context.member.id
    for found in await services.games.played_by(member, "table") + await services.games.played_by(member, "paused"):
        async with services.game_lock(found.id):
            if not (game := await services.games.load(found.id)) or not game.is_open:
                continue
            session = Session(services, game, member)
            if (player := session.player) is None:
                continue
            if session.is_seated or session.is_invited:
                session.do("leave")
            del game.players[player]
            updates += await commit(session)
    return updates


def require_host(context: Context, session: Session, refusal: Template) -> None:
    if not context.member.moderates and not session.table.may_run(session.player, session.now):
        raise Refusal(Markup.of(refusal, {"host": session.shown_name(session.table.host)}))


async def add_computer(context: Context, session: Session) -> Response:
    require_host(context, session, Template("Only the host, {host}, or a moderator can add a computer."))
    if session.table.round or context.clicked.number(0) != len(session.table.chairs):
        return _too_late(context, session, Text("The seats changed just before your click, so nobody was added."))
    session.do("add_computer")
    return await commit_and_answer(context, session)


async def choose_rules(context: Context, session: Session) -> Response:
    if not set(context.values) <= HOUSE_RULES.keys():
        raise unknown_control()
    return await _choose(context, session, Choices(house_rules=context.values))


async def choose_setting(context: Context, session: Session) -> Response:
    if len(context.values) != 1:
        raise unknown_control()
    if not (setting := settings_of(session.table).get(context.values[0])):
        return _too_late(context, session, Text("The table changed just before your click, so nothing was chosen."))
    return await _choose(context, session, setting.choices, adds_computer=setting.adds_computer)


async def _choose(context: Context, session: Session, choices: Choices, *, adds_computer: bool = False) -> Response:
    require_host(context, session, Template("Only the host, {host}, or a moderator can change the settings."))
    if session.table.round_number:
        return _too_late(context, session, Text("The settings cannot change once the cards are dealt."))
    if adds_computer:
        session.do("add_computer", choices.strategy)
    else:
        session.do("choose", choices)
        if session.player == session.table.host and not session.table.is_private:
            await options.remember_as_host(context, choices)
    return await commit_and_answer(context, session)


async def deal(context: Context, session: Session) -> Response:
    table = session.table
    if table.round or context.clicked.number(0) != table.round_number:
        why = Markup("The cards have already been dealt. Press **My hand** to see yours.")
        return _too_late(context, session, why)
    if table.finish and not table.is_private:
        return await _next_round(session, table.finish)
    require_host(context, session, Template("Only the host, {host}, or a moderator can start the game."))
    session.do("deal")
    if table.is_private:
        await options.remember_alone(context, session.table)
    return await commit_and_answer(context, session, with_hand=session.is_seated)


async def _next_round(session: Session, finish: Finish) -> Response:
    """The ending stays for those who have yet to read it, and play goes on below it."""
    player = session.table.chairs[session.own_seat()].player
    ending = keepsake(session, finish)
    session.do("deal")
    table, *updates = await commit(session, Placing.REPOST)
    return Response(ending, (table, replace(panel(session, player), placing=Placing.REPOST), *updates))


def _too_late(context: Context, session: Session, why: Text) -> Response:
    if (context.on_private or session.table.is_private) and session.player is not None:
        return Response(panel(session, session.player, why), in_place=context.on_private)
    return Response(context.tell(why), (table_message(session),))


async def kick(context: Context, session: Session) -> Response:
    require_host(context, session, ONLY_HOST_REMOVES)
    if member := context.option("member", Member):
        player = _seated(session, member, *session.table.invited)
    elif session.table.computers:
        player = session.table.computers[-1]
    else:
        raise Refusal(Markup("Say whom to remove with the `member` option. Without it, a computer is removed."))
    if player == session.player:
        return await leave(context, session)
    session.do("kick", player)
    said = Markup("{name} has been removed.", name=session.shown_name(player))
    return await commit_and_answer(context, session, said)


async def remove_computer(context: Context, session: Session) -> Response:
    table, clicked = session.table, context.clicked
    # The lobby's button asks no question, so it must not work once the cards are dealt.
    is_lobby_gone = context.on_public and table.round_number > 0
    if is_lobby_gone or clicked.number(0) != len(table.chairs) or not table.computers:
        return _too_late(context, session, Text("The table changed just before your click, so nobody was removed."))
    return await kick(context, session)


async def pass_host(context: Context, session: Session) -> Response:
    require_host(context, session, Template("Only the host, {host}, or a moderator can choose a new host."))
    if not (member := context.option("member", Member)):
        raise Refusal(Markup("Say who the new host is with the `member` option."))
    if (player := _seated(session, member)) not in session.table.present:
        raise Refusal(Markup("{name} is away. Choose someone who is playing.", name=member.name))
    session.do("host", player)
    return await commit_and_answer(context, session, Markup("{name} is now the host.", name=member.name))


def _seated(session: Session, member: Member, *others: Chair) -> int:
    player = session.game.number_of(member.id)
    if player is None or player not in (chair.player for chair in (*session.table.chairs, *others)):
        raise Refusal(Markup("{name} is not at this table.", name=member.name))
    return player


async def show_table(context: Context, session: Session) -> Response:
    return await show_hand(context, session) if session.table.is_private else Response(table_message(session))
