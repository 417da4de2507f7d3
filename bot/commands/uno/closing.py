"""Ending a game or removing its table, and the questions that come before whatever cannot be undone."""

from bot.chat import Button, Response
from bot.commands.core.context import Context
from bot.commands.core.controls import Refusal, control_id, unknown_control
from bot.commands.uno.buttons import END, LEAVE, REMOVE_COMPUTER, hand_button
from bot.commands.uno.changes import commit_and_answer
from bot.commands.uno.finding import with_table
from bot.commands.uno.lobby import ONLY_HOST_REMOVES, require_host
from bot.commands.uno.session import Session
from bot.storage.tables import last_table_in
from solvers.wording import NOTHING, Template, Text, joined


def _require_right_to_end(context: Context, session: Session) -> None:
    if not session.table.is_paused or session.table.is_put_away:
        require_host(context, session, Template("Only the host, {host}, or a moderator can end the game."))


async def end(context: Context, session: Session) -> Response:
    _require_right_to_end(context, session)
    asked_in = context.control.number(0) if context.control and context.control.arguments else None
    if session.table.round and asked_in not in (None, session.table.round_number):
        return _ask_to_end(context, session)  # cards have been dealt since, so it may now cost a loss
    session.do("end")
    said = NOTHING if session.table.is_private else Text("Done. The channel is free for a new table.")
    return await commit_and_answer(context, session, said)


async def ask_to_take_down(context: Context) -> Response:
    if not (game := await last_table_in(context.services.games, context.place)):
        raise Refusal(Text("There is no UNO table here to remove."))
    return await with_table(context, game.id, _ask_to_take_down, finished_too=True)


async def _ask_to_take_down(context: Context, session: Session) -> Response:
    _require_moderator(context, session)
    question = Text("Remove this channel's latest UNO table? The game ends, and its names and picture go.")
    return context.reply(question, (_cancel_button(session), _take_down_button(session)))


def _take_down_button(session: Session) -> Button:
    return Button(control_id("uno.takedown", session.game.id), Text("Remove the table"), "danger")


def _cancel_button(session: Session) -> Button:
    if session.table.is_private:
        return hand_button(session, Text("Cancel"), "secondary")
    return Button(control_id("uno.cancel", session.game.id), Text("Cancel"))


def _require_moderator(context: Context, session: Session) -> None:
    if not context.member.moderates:
        raise Refusal(Text("Only a moderator can remove a table."))
    if session.table.is_private or session.table.outcome == "removed":
        raise Refusal(Text("There is no UNO table here to remove."))


async def take_down(context: Context, session: Session) -> Response:
    _require_moderator(context, session)
    session.do("remove")
    return await commit_and_answer(context, session, Text("The table is removed."))


async def ask_first(context: Context, session: Session) -> Response:
    """The second tap is on another message, or in another place, so that no slip of the thumb can make both."""
    table, game = session.table, session.game.id
    match context.clicked.word(0):
        case "leave" if session.is_invited:
            question = Text("Turn down this rematch?")
            confirm = Button(control_id("uno.leave", game, table.round_number), LEAVE, "danger")
        case "leave":
            question = _about_leaving(session)
            confirm = Button(control_id("uno.leave", game, table.round_number), LEAVE, "danger")
        case "end":
            _require_right_to_end(context, session)
            return _ask_to_end(context, session)
        case "remove" if table.computers:
            require_host(context, session, ONLY_HOST_REMOVES)
            question = Text("Remove {name} from the game?", name=session.shown_name(table.computers[-1]))
            confirm = Button(control_id("uno.remove", game, len(table.chairs)), REMOVE_COMPUTER, "danger")
        case _:
            raise unknown_control()
    return _ask(context, session, question, confirm)


def _ask_to_end(context: Context, session: Session) -> Response:
    table = session.table
    asked = Text("End this game?") if table.is_private else Text("End this game for everyone?")
    confirm = Button(control_id("uno.end", session.game.id, table.round_number), END, "danger")
    others = (_take_down_button(session),) * (context.member.moderates and not table.is_private)
    return _ask(context, session, joined([asked, _cost_of_going(session)]), confirm, *others)


def _ask(context: Context, session: Session, question: Text, *answers: Button) -> Response:
    asking = context.tell(question, (_cancel_button(session), *answers))
    return Response(asking, in_place=session.table.is_private and context.on_private)


def _cost_of_going(session: Session) -> Text | None:
    seat, round = session.table.seat_of(session.player), session.table.round
    has_gone_out = session.player is not None and session.table.place_of(session.player)
    return Text("This round will count as a loss.") if round and seat is not None and not has_gone_out else None


def _about_leaving(session: Session) -> Text:
    session.own_seat()  # refuses an onlooker
    ends = Text("You are the last person, so the game will end.") if len(session.table.people) == 1 else None
    return joined([Text("Leave the table?"), _cost_of_going(session), ends])


async def cancel(context: Context) -> Response:
    return Response(context.tell(Text("Nothing changed.")), in_place=context.on_private)
