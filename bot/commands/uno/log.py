"""The last few moves: as the table tells them, and as one player needs them."""

import re
from collections.abc import Iterator

from bot.chat import lines, markdown, small
from bot.commands.uno.session import Session
from solvers.uno.sentences import sentence
from solvers.uno.state import Event
from solvers.uno.table import Table
from solvers.wording import ENGLISH, Markup, Raw, Template, Text, joined

_LEAST_LINES, _MOST_LINES = 4, 20
_GAP = small("…")
_MADE_YOU_DRAW = Template("{name} made you draw {count} card.", "{name} made you draw {count} cards.")
_SUFFERED = {"penalised", "revealed", "skipped", "innocent", "put_out", "timed_out"}
_DONE_TO_OTHER = {"caught", "swapped", "guilty"}
_DONE_TO_ALL = {"rotated", "skipped_everyone"}


def recent_moves(session: Session, room: int = 1000) -> Text:
    """All that the latest change brought, after what led to it. What exceeds `room` characters goes from the middle."""
    table = session.table
    first_new, kept = len(table.log) - table.news, table.lines_worth_keeping
    start = max(0, min(first_new, len(table.log) - _LEAST_LINES))
    told = {
        line: _marked(in_words(session, entry), is_new=line >= first_new)
        for line, entry in enumerate(table.log)
        # While the game is paused, no computer plays for anyone.
        if (line >= start or line in kept) and not (table.is_paused and _may_be_handover(entry))
    }
    spare = [line for line in told if line not in kept]
    while spare[1:] and len(told) > _LEAST_LINES and (len(told) > _MOST_LINES or _length(told) > room):
        del told[spare.pop(0)]
    for line in kept:
        if line + 1 < len(table.log) and not table.is_paused:
            told.setdefault(line + 1, _GAP)
    return lines(*(told[line] for line in sorted(told)))


def _length(told: dict[int, Text]) -> int:
    return sum(len(markdown(line, ENGLISH)) + 1 for line in told.values())


def _may_be_handover(entry: Event | str) -> bool:
    return isinstance(entry, str) or entry.kind == "away"


def in_words(session: Session, entry: Event | str) -> Text:
    if isinstance(entry, Event):
        return sentence(entry, session.table.rules.deck, session.shown_name)
    parts = re.split(r"\{(-?\d+)\}", entry)
    return joined((session.shown_name(int(part)) if index % 2 else part for index, part in enumerate(parts)), "")


def _marked(text: Text, is_new: bool) -> Text:
    return joined([Raw(">"), text]) if is_new else small(text)


def since_last_turn(table: Table, player: int) -> list[Event]:
    """With that turn itself, and the draw or time-out that led to it."""
    start = table.line_of_last_move(player) or 0
    match table.log[start - 1] if start else None:
        case Event("drew" | "timed_out", who) if who == player:
            start -= 1
    return [entry for entry in table.log[start:] if isinstance(entry, Event)]


def blows_to(session: Session, player: int) -> Iterator[Text]:
    """What was done to them since their last turn, and by whom."""
    attacker = None
    for event in since_last_turn(session.table, player):
        if event.kind in ("played", "jumped_in"):
            attacker = None if event.who == player else session.shown_name(event.who)
        elif not is_done_to(event, player):
            continue
        elif attacker and event.kind == "penalised":
            yield Markup.of(_MADE_YOU_DRAW, {"name": attacker, "count": event.count})
        elif attacker and event.kind == "skipped":
            yield Markup("{name} skipped you.", name=attacker)
        else:
            yield in_words(session, event)


def is_done_to(event: Event, player: int) -> bool:
    if event.who == player:
        return event.kind in _SUFFERED
    return event.kind in _DONE_TO_ALL or (event.other == player and event.kind in _DONE_TO_OTHER)
