"""The last few moves, as the table and every hand tell them."""

import re

from bot.chat import lines, markdown, small
from bot.commands.uno.session import Session
from solvers.uno.deck import Deck
from solvers.uno.sentences import sentence
from solvers.uno.state import Event
from solvers.wording import ENGLISH, Raw, Text, joined

_LEAST_LINES, _MOST_LINES = 4, 20
_GAP = small("…")


def recent_moves(session: Session, room: int = 1000) -> Text:
    """All that the latest change brought, after what led to it. What exceeds `room` characters goes from the middle."""
    table = session.table
    first_new, own_move = len(table.log) - table.news, table.last_move_line
    start = max(0, min(first_new, len(table.log) - _LEAST_LINES))
    told = {
        line: _line(session, entry, is_new=line >= first_new)
        for line, entry in enumerate(table.log)
        # While the game is paused, no computer plays for anyone.
        if (line >= start or line == own_move) and not (table.is_paused and _may_be_handover(entry))
    }
    spare = [line for line in told if line != own_move]
    while len(told) > _LEAST_LINES and (len(told) > _MOST_LINES or _length(told) > room):
        del told[spare.pop(0)]
    if own_move is not None and own_move + 1 < len(table.log) and own_move + 1 not in told and not table.is_paused:
        told[own_move + 1] = _GAP
    return lines(*(told[line] for line in sorted(told)))


def _length(told: dict[int, Text]) -> int:
    return sum(len(markdown(line, ENGLISH)) + 1 for line in told.values())


def _may_be_handover(entry: Event | str) -> bool:
    return isinstance(entry, str) or entry.kind == "away"


def _line(session: Session, entry: Event | str, is_new: bool) -> Text:
    if isinstance(entry, Event):
        other = "" if entry.other is None else session.shown_name(entry.other)
        return _event_line(entry, session.table.rules.deck, session.shown_name(entry.who), other, is_new)
    parts = re.split(r"\{(-?\d+)\}", entry)
    named = (session.shown_name(int(part)) if index % 2 else part for index, part in enumerate(parts))
    return _marked(joined(named, ""), is_new)


def _event_line(event: Event, deck: Deck, name: str, other: str, is_new: bool) -> Text:
    return _marked(sentence(event, deck, lambda player: name if player == event.who else other), is_new)


def _marked(text: Text, is_new: bool) -> Text:
    return joined([Raw(">"), text]) if is_new else small(text)
