"""The buttons that more than one of a table's messages has."""

from bot.chat import Button, Style
from bot.commands.core.controls import control_id
from bot.commands.uno.session import Session
from solvers.wording import Text

MY_HAND, START, JOIN = Text("My hand"), Text("Start"), Text("Join")
LEAVE, END, REMOVE_COMPUTER = Text("Leave"), Text.meaning("close the table", "End"), Text("Remove computer")
ALL_GAMES = Button(control_id("play.menu"), Text("All games"))
_CALL, _CATCH, _ADD_COMPUTER = Text("UNO!"), Text("Catch"), Text("Add computer")


def hand_button(session: Session, label: Text, style: Style = "primary") -> Button:
    return Button(control_id("uno.hand", session.game.id), label, style)


def deal_button(session: Session, label: Text) -> Button:
    return Button(control_id("uno.deal", session.game.id, session.table.round_number), label, "primary")


def call_button(session: Session) -> Button:
    return Button(control_id("uno.call", session.game.id), _CALL, "danger")


def catch_button(session: Session) -> Button:
    return Button(control_id("uno.catch", session.game.id), _CATCH)


def resume_button(session: Session) -> Button:
    return Button(control_id("uno.resume", session.game.id), Text("Resume"), "primary")


def end_button(session: Session) -> Button:
    return _asking_button(session, END, "end")


def _asking_button(session: Session, label: Text, question: str) -> Button:
    """For what cannot be undone, so that a stray thumb gets only a private question."""
    return Button(control_id("uno.ask", session.game.id, question), label)


def leave_button(session: Session) -> Button:
    table = session.table
    if table.round or len(table.people) == 1:
        return _asking_button(session, LEAVE, "leave")
    return Button(control_id("uno.leave", session.game.id, table.round_number), LEAVE)


def seating_buttons(session: Session) -> tuple[Button, ...]:
    game, table = session.game.id, session.table
    add = Button(control_id("uno.add", game, len(table.chairs)), _ADD_COMPUTER, disabled=table.is_full)
    if table.is_private:
        return (add,)
    join = Button(control_id("uno.join", game), JOIN, disabled=table.is_full)
    return (join, leave_button(session)) if table.round else (join, leave_button(session), add)


def host_buttons(session: Session) -> tuple[Button, ...]:
    table, end = session.table, end_button(session)
    if not table.computers or not table.can_spare(table.computers[-1]):
        return (end,)
    if table.round_number:
        return _asking_button(session, REMOVE_COMPUTER, "remove"), end
    return Button(control_id("uno.remove", session.game.id, len(table.chairs)), REMOVE_COMPUTER), end
