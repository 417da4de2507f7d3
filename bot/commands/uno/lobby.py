"""Who sits at a table and who runs it, and the `/uno` commands."""

from dataclasses import replace

from bot.chat import Button, Member, Placing, Response, Update
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id, unknown_control
from bot.commands.uno.changes import commit, commit_and_answer
from bot.commands.uno.hand import panel
from bot.commands.uno.opening import TABLE_OPTIONS, new_table, quick, rematch
from bot.commands.uno.play import hint, show_hand
from bot.commands.uno.public import END, LEAVE, REMOVE_COMPUTER, keepsake, table_message
from bot.commands.uno.session import Session, at_table
from solvers.puzzle import Option
from solvers.uno.match import NOT_SEATED
from solvers.uno.sentences import HOUSE_RULES
from solvers.uno.table import Finish
from solvers.wording import NOTHING, Markup, Template, Text, joined

_ONLY_HOST_REMOVES = Template("Only the host, {host}, or a moderator can remove a player.")


async def join(context: Context, session: Session) -> Response:
    table, player = session.table, session.player
    if table.round and table.seat_of(player) is not None:
        return await show_hand(context, session)
    session.game.enrol(table.people_seen if player is None else player, context.member)
    session.do("join", session.player)
    return await commit_and_answer(context, session, with_hand=table.round is not None)


async def leave(context: Context, session: Session) -> Response:
    if session.table.seat_of(session.player) is None:
        raise Refusal(NOT_SEATED)
    if context.control and context.control.number(0) != session.table.round_number:
        why = Markup("The cards were dealt just before your click. `/uno leave` still works.")
        return _too_late(context, session, why)
    session.do("leave")
    return await commit_and_answer(context, session, NOTHING if context.control else Text("You have left the table."))


async def leave_everywhere(context: Context) -> list[Update]:
    """Also takes the member's name off the open tables that they had already left."""
    services, updates = context.services, []
    for found in await services.games.played_by(context.member.id, "table"):
        async with services.game_lock(found.id):
            if not (game := await services.games.load(found.id)) or not game.is_open:
                continue
            session = Session(services, game, context.member.id)
            if (player := session.player) is None:
                continue
            if session.table.seat_of(player) is not None:
                session.do("leave")
            del game.players[player]
            table, others = await commit(session)
            updates += [table, *others]
    return updates


def _require_host(context: Context, session: Session, refusal: Template) -> None:
    if not context.member.moderates and not session.table.may_run(session.player, session.now):
        raise Refusal(Markup.of(refusal, {"host": session.shown_name(session.table.host)}))


async def add_computer(context: Context, session: Session) -> Response:
    _require_host(context, session, Template("Only the host, {host}, or a moderator can add a computer."))
    if session.table.round or context.clicked.number(0) != len(session.table.chairs):
        return _too_late(context, session, Text("The seats changed just before your click, so nobody was added."))
    session.do("add_computer")
    return await commit_and_answer(context, session)


async def choose_rules(context: Context, session: Session) -> Response:
    if not set(context.values) <= HOUSE_RULES.keys():
        raise unknown_control()
    _require_host(context, session, Template("Only the host, {host}, or a moderator can choose the house rules."))
    if session.table.round_number:
        return _too_late(context, session, Text("The house rules cannot change once the cards are dealt."))
    session.do("rules", session.table.rules.choosing(*context.values))
    return await commit_and_answer(context, session)


async def deal(context: Context, session: Session) -> Response:
    table = session.table
    if table.round or context.clicked.number(0) != table.round_number:
        why = Markup("The cards have already been dealt. Press **My hand** to see yours.")
        return _too_late(context, session, why)
    if table.finish:
        return await _next_round(session, table.finish)
    _require_host(context, session, Template("Only the host, {host}, or a moderator can start the game."))
    session.do("deal")
    return await commit_and_answer(context, session, with_hand=table.seat_of(session.player) is not None)


async def _next_round(session: Session, finish: Finish) -> Response:
    """The ending stays for those who have yet to read it, and play goes on below it."""
    player = session.table.chairs[session.own_seat()].player
    ending = keepsake(session, finish)
    session.do("deal")
    table, updates = await commit(session)
    at_the_foot = (replace(message, placing=Placing.REPOST) for message in (table, panel(session, player)))
    return Response(ending, (*at_the_foot, *updates))


def _too_late(context: Context, session: Session, why: Text) -> Response:
    if context.on_private and session.player is not None:
        return Response(panel(session, session.player, why), in_place=True)
    return Response(context.tell(why), (table_message(session),))


async def kick(context: Context, session: Session) -> Response:
    _require_host(context, session, _ONLY_HOST_REMOVES)
    if member := context.option("member", Member):
        player = _seated(session, member)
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
    _require_host(context, session, Template("Only the host, {host}, or a moderator can choose a new host."))
    if not (member := context.option("member", Member)):
        raise Refusal(Markup("Say who the new host is with the `member` option."))
    if (player := _seated(session, member)) not in session.table.present:
        raise Refusal(Markup("{name} is away. Choose someone who is playing.", name=member.name))
    session.do("host", player)
    return await commit_and_answer(context, session, Markup("{name} is now the host.", name=member.name))


def _seated(session: Session, member: Member) -> int:
    player = session.game.number_of(member.id)
    if player is None or session.table.seat_of(player) is None:
        raise Refusal(Markup("{name} is not at this table.", name=member.name))
    return player


def _require_right_to_end(context: Context, session: Session) -> None:
    if not session.table.is_paused:
        _require_host(context, session, Template("Only the host, {host}, or a moderator can end the game."))


async def end(context: Context, session: Session) -> Response:
    _require_right_to_end(context, session)
    session.do("end")
    return await commit_and_answer(context, session, Text("Done. The channel is free for a new table."))


async def ask_first(context: Context, session: Session) -> Response:
    """The second tap is on another message, so that no slip of the thumb can make both."""
    table, game = session.table, session.game.id
    match context.clicked.word(0):
        case "leave":
            question = _about_leaving(session)
            confirm = Button(control_id("uno.leave", game, table.round_number), LEAVE, "danger")
        case "end":
            _require_right_to_end(context, session)
            question = Text("End this game for everyone?")
            confirm = Button(control_id("uno.end", game), END, "danger")
        case "remove" if table.computers:
            _require_host(context, session, _ONLY_HOST_REMOVES)
            question = Text("Remove {name} from the game?", name=session.shown_name(table.computers[-1]))
            confirm = Button(control_id("uno.remove", game, len(table.chairs)), REMOVE_COMPUTER, "danger")
        case _:
            raise unknown_control()
    return context.reply(question, (Button(control_id("uno.cancel", game), Text("Cancel")), confirm))


def _about_leaving(session: Session) -> Text:
    seat, round = session.own_seat(), session.table.round
    loses = Text("This round will count as a loss.") if round and round.hands[seat] else None
    ends = Text("You are the last person, so the game will end.") if len(session.table.people) == 1 else None
    return joined([Text("Leave the table?"), loses, ends])


async def cancel(context: Context) -> Response:
    return Response(context.tell(Text("Nothing changed.")), in_place=context.on_private)


async def show_table(context: Context, session: Session) -> Response:
    return Response(table_message(session))


_WHOM_TO_REMOVE = Option("member", Text("Whom to remove; a computer if left out"), "member")
_NEW_HOST = Option("member", Text("The new host"), "member", required=True)
COMMANDS = {
    "uno new": Spec(new_table, Text("Open an UNO table in this channel"), TABLE_OPTIONS),
    "uno hand": Spec(at_table(show_hand), Text("See your cards and play")),
    "uno table": Spec(at_table(show_table), Text("Bring the table to the foot of the channel")),
    "uno hint": Spec(at_table(hint), Text("Get advice on your move, with the reason")),
    "uno leave": Spec(at_table(leave), Text("Leave the table")),
    "uno kick": Spec(at_table(kick), Text("Remove a player (host or moderator)"), (_WHOM_TO_REMOVE,)),
    "uno host": Spec(at_table(pass_host), Text("Pass the table to a new host"), (_NEW_HOST,)),
    "uno end": Spec(at_table(end), Text("End the game (host or moderator)")),
}
CONTROLS: dict[str, Handler] = {
    "uno.quick": quick,
    "uno.friends": new_table,
    "uno.join": at_table(join),
    "uno.leave": at_table(leave),
    "uno.add": at_table(add_computer),
    "uno.remove": at_table(remove_computer),
    "uno.end": at_table(end),
    "uno.ask": at_table(ask_first),
    "uno.cancel": cancel,
    "uno.rules": at_table(choose_rules),
    "uno.deal": at_table(deal),
    "uno.rematch": at_table(rematch, finished_too=True),
}
