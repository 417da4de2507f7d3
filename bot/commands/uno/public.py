"""What the whole channel sees of a table. Until a round is over, nothing here may read a hand, except to count it."""

from bot.chat import Key, Message, Placing, Row, lines, small
from bot.commands.uno import buttons, phrases, pictures
from bot.commands.uno.ending import ending_rows, ending_text
from bot.commands.uno.lobby_view import lobby_rows, lobby_text
from bot.commands.uno.log import recent_moves
from bot.commands.uno.session import Session
from solvers.uno.state import Round
from solvers.wording import Markup, Text, listed


def table_message(session: Session, placing: Placing = Placing.EDIT) -> Message:
    table, game = session.table, session.game
    if table.round:
        text, rows = _play_text(session, table.round), _play_rows(session)
    elif table.finish or table.outcome:
        text, rows = ending_text(session), ending_rows(session, is_public=True)
    else:
        text, rows = lobby_text(session), lobby_rows(session)
    picture = pictures.table_painter(session)
    return Message(game.place, text, picture, rows, key=Key(game.id), revision=game.revision, placing=placing)


def _play_text(session: Session, round: Round) -> Text:
    table = session.table
    footer = small(phrases.rules_line(table.rules), Markup("host: {name}", name=session.shown_name(table.host)))
    head = phrases.title(table, *phrases.progress(table))
    return lines(head, recent_moves(session), phrases.turn_line(session, round), _open_invitations(session), footer)


def _open_invitations(session: Session) -> Text | None:
    table = session.table
    has_room = not (table.rules.teams or table.is_full)
    late = [chair.player for chair in table.invited if has_room or table.substitute_for(chair.player)]
    if not late or table.round_number > 1:
        return None
    names = listed(map(session.shown_name, late))
    return small(Markup("**Rematch** or **Join** still deals in {names}.", names=names))


def _play_rows(session: Session) -> tuple[Row, ...]:
    if session.table.is_put_away:
        return ((buttons.resume_button(session), buttons.leave_button(session), buttons.end_button(session)),)
    # Catch is always on offer: lighting it up would do the noticing for everyone.
    calls = () if session.table.rules.auto_uno else (buttons.call_button(session), buttons.catch_button(session))
    running = (*buttons.seating_buttons(session), *buttons.host_buttons(session))
    return (buttons.hand_button(session, buttons.MY_HAND), *calls), running
