"""The commands that a table takes. Seating and turns have modules of their own."""

from random import Random
from typing import Literal

import msgspec

from solvers.uno import seating, turns
from solvers.uno.change import Change
from solvers.uno.choices import Choices
from solvers.uno.state import Event, IllegalMove, Move, PrivateReveal
from solvers.uno.table import Table
from solvers.wording import Text

Action = Literal[
    "join",
    "add_computer",
    "leave",
    "kick",
    "come_back",
    "host",
    "choose",
    "switch",
    "deal",
    "play",
    "pause",
    "resume",
    "end",
    "remove",
    "wake",
    "wake_unseen",  # a deadline at a table that its players cannot be shown
]
Detail = int | str | Move | Choices | None
_WHILE_PUT_AWAY = ("leave", "kick", "host", "resume", "end", "remove")


class Command(msgspec.Struct, frozen=True):
    """The caller asks `Table.may_run` about those that are the host's, since it knows who else has that right."""

    action: Action
    by: int | None = None  # None for a deadline, or for someone who has no number at this table
    detail: Detail = None  # the player to seat, kick or make host, a computer's strategy, the move, or the choices


def advance(table: Table, command: Command, now: float, rng: Random) -> tuple[Table, list[Event | PrivateReveal]]:
    """The next state and what happened, by player number. The table that is given never changes."""
    if table.outcome and command.action != "remove":
        raise IllegalMove(Text("That game is over."))
    if table.is_put_away and command.action not in _WHILE_PUT_AWAY:
        raise IllegalMove(Text("This game is paused. Resume it first."))
    change = Change(table, now, rng)
    _obey(change, command)
    table = change.table
    if (present := table.present) and table.host not in present:
        seating.pass_host(change, present[0])
    turns.let_computers_play(change)
    if command.by == table.host:
        table.host_seen = now
    if not table.round:
        table.waiting_since = now
    return table, change.events


def _obey(change: Change, command: Command) -> None:
    table = change.table
    match command:
        case Command("join", _, int(player)):
            seating.join(change, player)
        case Command("add_computer", _, str() | None as strategy):
            seating.add_computer(change, strategy)
        case Command("leave", by):
            seating.leave(change, by)
        case Command("kick", by, int(player)):
            seating.leave(change, player, is_removed=player != by)
        case Command("come_back", by):
            seating.come_back(change, table.chairs[change.seat_of(by)])
        case Command("host", _, int(player)):
            seating.pass_host(change, player)
        case Command("choose", _, Choices() as choices) if not table.round_number:
            seating.choose(table, choices)
        case Command("switch", by) if table.rules.teams and not table.round_number:
            seating.switch_side(table, table.chairs[change.seat_of(by)])
        case Command("deal", by) if not table.round:
            seating.deal(change, by)
        case Command("play", by, Move() as move) if table.round:
            turns.play(change, table.round, change.seat_of(by), move)
        case Command("pause") if table.round_number:
            table.put_away_at = change.now
        case Command("resume", by) if table.is_put_away:
            _resume(change, by)
        case Command("end" | "remove" as action, by):
            if table.round and by is not None and table.seat_of(by) is not None:
                table.leavers.append(by)  # ending a round dodges a loss no more than leaving it does
            change.end("ended" if action == "end" else "removed")
        case Command("wake" | "wake_unseen" as action):
            _wake(change, is_seen=action == "wake")
        case _:
            raise IllegalMove(Text("That cannot be done now."))


def _resume(change: Change, by: int | None) -> None:
    table = change.table
    table.put_away_at = None
    table.waiting_since = table.catchable_since = table.host_seen = change.now
    if (seat := table.seat_of(by)) is not None and table.chairs[seat].is_away:
        seating.come_back(change, table.chairs[seat])


def _wake(change: Change, *, is_seen: bool) -> None:
    """Does what the deadline was set for. Nobody loses a turn that they could not be shown."""
    table = change.table
    if table.round and table.catch_deadline:
        turns.stop_waiting_for_a_catch(change, table.round)
    elif table.round and table.turn_deadline and is_seen:
        turns.time_out(change, table.round)
    elif table.turn_deadline:
        table.is_clock_lifted = True
    elif table.deadline is None or change.now < table.deadline:
        return  # the timer was set by a release that gave a lone player a clock
    elif table.round_number:
        table.put_away_at = change.now
    else:
        change.end("expired")
