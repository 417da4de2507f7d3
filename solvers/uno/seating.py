"""Who sits where: joining, leaving, sides, the host, rematches and the deal."""

from itertools import chain, count

from msgspec.structs import replace

from solvers.uno import seats
from solvers.uno.change import Change
from solvers.uno.choices import Choices
from solvers.uno.state import Event, IllegalMove, Round, Seat
from solvers.uno.table import Chair, Table
from solvers.wording import Text


def rematch_table(last: Table, game: int, host: int) -> Table:
    """The computers are seated, and the people are invited. Everyone keeps their number and their side."""
    table = Table(last.rules, last.strategy, last.target, last.turn_seconds, last.turn_pings, pace=last.pace)
    table.is_private, table.rematch_of, table.host, table.people_seen = last.is_private, game, host, last.people_seen
    for old in last.chairs:
        chair = Chair(old.player, timeouts=old.timeouts, strategy=old.strategy, side=old.side)
        (table.invited if chair.is_person else table.chairs).append(chair)
    return table


def join(change: Change, player: int, strategy: str | None = None) -> None:
    table = change.table
    if table.seat_of(player) is not None:
        raise IllegalMove(Text("You are already at this table."))
    if player in table.kicked:
        raise IllegalMove(Text("You were removed from this table, so you cannot join it again."))
    if player in table.leavers and table.round:
        raise IllegalMove(Text("You left this round, and coming back would deal you a fresh hand. Join the next one."))
    substitute = table.substitute_for(player)
    if table.is_full and not substitute:
        raise IllegalMove(seats.table_full(table.rules))
    if table.turn_deadline is None:  # a clock that starts now starts afresh
        table.waiting_since = change.now
    if substitute:
        _take_over(change, substitute, player)
        return
    invitation = _take_invitation(table, player)
    is_expected = invitation and not table.round_number
    side = invitation.side if invitation and is_expected else _side_for(table, player)
    score = table.scores_kept.pop(player, 0)
    if table.rules.teams and (finish := table.finish):
        score = next(finish.scores[each] for each in finish.sides if finish.sides[each] == side)
    chair = Chair(player, score, strategy=strategy, side=side)
    table.chairs.insert(len(table.people) if is_expected else len(table.chairs), chair)
    table.people_seen = max(table.people_seen, player + 1)
    if player >= 0 and len(table.people) == 2:
        table.host_seen = change.now  # a host who was waiting alone has kept nobody waiting
    if table.round:
        change.report(seats.add_seat(table.round, change.rng))
    elif invitation:
        _deal_if_all_are_in(change)


def _take_over(change: Change, chair: Chair, player: int) -> None:
    table = change.table
    _take_invitation(table, player)
    chair.player, chair.strategy = player, None
    if table.round:
        change.log(Event("back", player))
    _deal_if_all_are_in(change)


def add_computer(change: Change, strategy: str | None) -> None:
    join(change, _free_computer(change.table), strategy)


def _free_computer(table: Table) -> int:
    """One that has been removed with points keeps them, as a person would."""
    taken = {*table.computers, *(each.player for each in table.finishers if table.round)}
    return next(player for player in count(-1, -1) if player not in taken and not table.scores_kept.get(player))


def _take_invitation(table: Table, player: int | None) -> Chair | None:
    invitation = next((chair for chair in table.invited if chair.player == player), None)
    if invitation:
        table.invited.remove(invitation)
    return invitation


def _deal_if_all_are_in(change: Change) -> None:
    table = change.table
    if table.rematch_of and not (table.round_number or table.awaited or table.objection_to_dealing):
        deal(change, None)


def leave(change: Change, player: int | None, *, is_removed: bool = False) -> None:
    """Or turns down a rematch. A score stays with whoever made it."""
    table, round = change.table, change.table.round
    if _take_invitation(table, player):
        _deal_if_all_are_in(change)
        return
    seat = change.seat_of(player)
    chair = table.chairs[seat]
    if chair.score and not table.rules.teams:
        table.scores_kept[chair.player] = chair.score
    if chair.is_person and round:
        table.leavers.append(chair.player)
    if chair.is_person and is_removed:
        table.kicked.append(chair.player)
    if table.people == [chair]:
        del table.chairs[seat]
        change.end("deserted")
    elif not round:
        del table.chairs[seat]
        _even_out(table)
    elif table.can_spare(chair.player):
        _take_out_of_round(change, round, seat, is_removed)
    elif chair.is_person:
        computer = _free_computer(table)
        table.chairs[seat] = Chair(computer, chair.score if table.rules.teams else 0, side=chair.side)
        change.log(Event("removed_and_replaced" if is_removed else "replaced", chair.player, other=computer))
    else:
        raise IllegalMove(Text("This round needs that computer. Remove it when the round is over."))


def _take_out_of_round(change: Change, round: Round, seat: Seat, is_removed: bool) -> None:
    table = change.table
    before = table.chairs[round.turn].player, round.phase
    left, *effects = seats.remove_seat(round, seat, change.rng)
    change.report([replace(left, kind="removed") if is_removed else left, *effects])
    del table.chairs[seat]
    if (table.chairs[round.turn].player, round.phase) != before:
        change.next_step()
    change.finish_if_over(round)


def come_back(change: Change, chair: Chair) -> None:
    if change.table.is_paused:
        change.table.waiting_since = change.now
    chair.timeouts = 0
    change.log(Event("back", chair.player))


def pass_host(change: Change, player: int) -> None:
    change.table.host, change.table.host_seen = player, change.now
    change.log(Event("hosting", player))


def choose(table: Table, choices: Choices) -> None:
    had_teams = table.rules.teams
    choices.apply_to(table)
    if table.rules.teams and not had_teams:
        for seat, chair in enumerate(table.chairs + table.invited):
            chair.side = seat % 2


def switch_side(table: Table, chair: Chair) -> None:
    chair.side = 1 - chair.side
    _even_out(table)


def _side_for(table: Table, player: int) -> int:
    """The shorter one, or between equals the one that they played the last round on."""
    last = table.finish.sides.get(player, 0) if table.finish else 0
    return min((last, 1 - last), key=lambda side: len(table.on_side(side)))


def _even_out(table: Table) -> None:
    """Until the first deal, computers go to the side that needs them."""
    for chair in reversed(table.chairs) if not table.round_number else ():
        if not chair.is_person and len(table.on_side(chair.side)) > len(table.on_side(1 - chair.side)) + 1:
            chair.side = 1 - chair.side


def deal(change: Change, by: int | None) -> None:
    table = change.table
    if table.round_number:
        table.chairs[change.seat_of(by)].timeouts = 0
    _even_out(table)
    if unfit := table.objection_to_dealing:
        raise IllegalMove(unfit)
    if table.rules.teams:
        table.chairs = [*chain(*zip(table.on_side(0), table.on_side(1), strict=True))]
    first = table.finish.next_first % len(table.chairs) if table.finish else None
    table.round, events = seats.deal(len(table.chairs), table.rules, change.rng, first)
    table.round_number += 1
    table.finish, table.finishers, table.leavers, table.log = None, [], [], []
    table.last_mover, table.dealt_level = None, table.easiest_level.key
    for chair in table.chairs:
        chair.drew = None
    change.report(events)
    change.next_step()
