"""What commands do to a table: seats, hosts, scores, absences and deadlines, and the computers' replies."""

from collections.abc import Iterable
from itertools import count
from random import Random
from typing import Literal

import msgspec
from msgspec.structs import replace

from solvers.uno import rules, seats, strategies
from solvers.uno.legal import objection
from solvers.uno.setup import Rules
from solvers.uno.state import CALL_UNO, CATCH, DRAW, Event, IllegalMove, Move, PrivateReveal, Round, Seat
from solvers.uno.table import Chair, Finish, Finisher, Outcome, Table
from solvers.uno.view import view_of
from solvers.wording import Text

NOT_SEATED = Text("You are not at this table.")
CATCH_GRACE_SECONDS = 3
STRAY_DRAW_SECONDS = 3
_LOG_LINES = 24

Action = Literal["join", "add_computer", "leave", "kick", "come_back", "host", "rules", "deal", "play", "end", "wake"]
Detail = int | Move | Rules | None


class Command(msgspec.Struct, frozen=True):
    """The caller asks `Table.may_run` about those that are the host's, since it knows who else has that right."""

    action: Action
    by: int | None = None  # None for a deadline, or for someone who has no number at this table
    detail: Detail = None  # the player to seat, kick or make host, the move, or the rules


def advance(table: Table, command: Command, now: float, rng: Random) -> tuple[Table, list[Event | PrivateReveal]]:
    """The next state and what happened, by player number. The table that is given never changes."""
    if table.outcome:
        raise IllegalMove(Text("That game is over."))
    change = _Change(table, now, rng)
    change.obey(command)
    change.let_computers_play()
    change.note_activity(command.by)
    return change.table, change.events


class _Change:
    def __init__(self, table: Table, now: float, rng: Random) -> None:
        self.table = msgspec.json.decode(msgspec.json.encode(table), type=Table)
        self.table.news = 0
        self.now, self.rng = now, rng
        self.events: list[Event | PrivateReveal] = []

    def obey(self, command: Command) -> None:
        table = self.table
        match command:
            case Command("join", by, int(player)):
                self._join(player)
                if by != player:
                    table.unasked.append(player)
            case Command("add_computer"):
                self._join(self._free_computer())
            case Command("leave", by):
                self._leave(self._seat(by))
            case Command("kick", by, int(player)):
                self._leave(self._seat(player), is_removed=player != by)
            case Command("come_back", by):
                self._come_back(table.chairs[self._seat(by)])
            case Command("host", _, int(player)):
                self._pass_host(player)
            case Command("rules", _, Rules() as chosen) if not table.round_number:
                table.rules = chosen
            case Command("deal", by) if not table.round:
                self._deal(by)
            case Command("play", by, Move() as move) if table.round:
                self._play(table.round, self._seat(by), move)
            case Command("end", by):
                if table.round and by is not None and table.seat_of(by) is not None:
                    table.leavers.append(by)  # ending a round dodges a loss no more than leaving it does
                self._end("ended")
            case Command("wake"):
                self._wake()
            case _:
                raise IllegalMove(Text("That cannot be done now."))

    def let_computers_play(self) -> None:
        """Until it is a person's turn. First, a host who has gone is replaced."""
        table, present = self.table, self.table.present
        if present and table.host not in present:
            self._pass_host(present[0])
        while table.round and present and (turn := self._computer_move(table.round)):
            self._apply(table.round, *turn)

    def note_activity(self, by: int | None) -> None:
        table = self.table
        if by == table.host:
            table.host_seen = self.now
        if not table.round:
            table.waiting_since = self.now

    def _seat(self, player: int | None) -> Seat:
        if (seat := self.table.seat_of(player)) is None:
            raise IllegalMove(NOT_SEATED)
        return seat

    def _join(self, player: int) -> None:
        table = self.table
        if table.seat_of(player) is not None:
            raise IllegalMove(Text("You are already at this table."))
        if player in table.kicked:
            raise IllegalMove(Text("You were removed from this table, so you cannot join it again."))
        if player in table.leavers and table.round:
            raise IllegalMove(
                Text("You left this round, and coming back would deal you a fresh hand. Join the next one.")
            )
        if table.is_full:
            raise IllegalMove(seats.table_full(table.rules))
        if table.is_paused:
            table.waiting_since = self.now
        table.chairs.append(Chair(player, table.scores_kept.pop(player, 0)))
        table.people_seen = max(table.people_seen, player + 1)
        if player >= 0 and len(table.people) == 2:
            table.host_seen = self.now  # a host who was waiting alone has kept nobody waiting
        if table.round:
            self._report(seats.add_seat(table.round, self.rng))

    def _free_computer(self) -> int:
        table = self.table
        taken = table.computers + [each.player for each in table.finishers if table.round]
        return next(player for player in count(-1, -1) if player not in taken)

    def _leave(self, seat: Seat, *, is_removed: bool = False) -> None:
        table, round, chair = self.table, self.table.round, self.table.chairs[seat]
        if chair.is_person:
            table.scores_kept[chair.player] = chair.score
            if round:
                table.leavers.append(chair.player)
            if is_removed:
                table.kicked.append(chair.player)
        if table.people == [chair]:
            del table.chairs[seat]
            self._end("deserted")
        elif not round:
            del table.chairs[seat]
        elif chair.is_person and not table.can_spare_a_seat:
            table.chairs[seat] = Chair(computer := self._free_computer(), chair.score)
            self._log(Event("removed_and_replaced" if is_removed else "replaced", chair.player, other=computer))
        else:
            self._take_out_of_round(round, seat, is_removed)

    def _take_out_of_round(self, round: Round, seat: Seat, is_removed: bool) -> None:
        table = self.table
        before = table.chairs[round.turn], round.phase
        left, *effects = seats.remove_seat(round, seat, self.rng)
        self._report([replace(left, kind="removed") if is_removed else left, *effects])
        del table.chairs[seat]
        if (table.chairs[round.turn], round.phase) != before:
            self._next_step()
        if round.phase == "over":
            self._finish_round(round)

    def _come_back(self, chair: Chair) -> None:
        if self.table.is_paused:
            self.table.waiting_since = self.now
        chair.timeouts = 0
        self._log(Event("back", chair.player))

    def _pass_host(self, player: int) -> None:
        self.table.host, self.table.host_seen = player, self.now
        self._log(Event("hosting", player))

    def _end(self, outcome: Outcome) -> None:
        self.table.outcome, self.table.round = outcome, None

    def _deal(self, by: int | None) -> None:
        table = self.table
        if table.round_number:
            table.chairs[self._seat(by)].timeouts = 0
        if not table.has_enough_players:
            raise IllegalMove(Text("UNO needs two players. Press Add computer, or wait for someone to join."))
        if unfit := table.rules.objection_to(len(table.chairs)):
            raise IllegalMove(unfit)
        first = table.finish.next_first % len(table.chairs) if table.finish else None
        table.round, events = seats.deal(len(table.chairs), table.rules, self.rng, first)
        table.round_number += 1
        table.finish, table.finishers, table.leavers, table.log = None, [], [], []
        table.last_mover = None
        self._report(events)
        self._next_step()

    def _play(self, round: Round, seat: Seat, move: Move) -> None:
        table, chair = self.table, self.table.chairs[seat]
        if chair.is_away:
            raise IllegalMove(Text("A computer is playing your hand. Press My hand to take it back."))
        too_soon = self.now < table.catchable_since + CATCH_GRACE_SECONDS
        if move == CATCH and too_soon and not objection(round, seat, move):
            raise IllegalMove(
                Text("Too soon: a player has {seconds} seconds to call UNO.", seconds=CATCH_GRACE_SECONDS)
            )
        if move == DRAW and self._has_just_drawn(chair) and not objection(round, seat, move):
            raise IllegalMove(Text("You drew a moment ago, so that tap was ignored. This is a new turn."))
        if move not in (CALL_UNO, CATCH):
            table.last_mover, table.drew_at = chair.player, self.now if move == DRAW else None
        self._apply(round, seat, move)
        chair.timeouts = 0
        table.unasked = [player for player in table.unasked if player != chair.player]

    def _has_just_drawn(self, chair: Chair) -> bool:
        """Computers reply at once, so the next turn's Draw can be under a thumb that is still coming down."""
        table = self.table
        if table.last_mover != chair.player or table.drew_at is None:
            return False
        return self.now < table.drew_at + STRAY_DRAW_SECONDS

    def _wake(self) -> None:
        """Does what the deadline was set for."""
        table = self.table
        if not table.round or table.is_paused:
            self._end("deserted" if table.round else "expired")
        elif table.catching_computer is not None:
            self._apply(table.round, table.catching_computer, CATCH)
        else:
            chair = table.chairs[table.round.turn]
            self._report(rules.time_out(table.round, self.rng))
            self._next_step()
            chair.timeouts += 1
            if chair.is_away:
                self._log(Event("away", chair.player))
            if table.round.phase == "over":
                self._finish_round(table.round)

    def _computer_move(self, round: Round) -> tuple[Seat, Move] | None:
        table = self.table
        if round.catchable is not None:
            return None if table.chairs[round.catchable].is_present else (round.catchable, CALL_UNO)
        computers = [seat for seat, chair in enumerate(table.chairs) if not chair.is_present]
        for seat in computers if table.rules.jump_in else ():
            if move := strategies.jump_in(table.strategy, view_of(round, seat), self.rng):
                return seat, move
        if round.turn in computers:
            return round.turn, strategies.choose(table.strategy, view_of(round, round.turn), self.rng)
        return None

    def _apply(self, round: Round, seat: Seat, move: Move) -> None:
        table = self.table
        self._report(rules.apply(round, seat, move, self.rng, discreet=table.chairs[seat].is_present))
        if move not in (CALL_UNO, CATCH):
            self._next_step()
            table.catchable_since = self.now
        if round.phase == "over":
            self._finish_round(round)

    def _next_step(self) -> None:
        self.table.step += 1
        self.table.waiting_since = self.now
        for chair in self.table.chairs:
            chair.choosing_for = None

    def _finish_round(self, round: Round) -> None:
        table, winner = self.table, self.table.finishers[0]
        hands = {chair.player: hand for chair, hand in zip(table.chairs, round.hands, strict=True)}
        cards_left = {player: len(hand) for player, hand in hands.items()}
        table.finish = Finish(winner.player, winner.points, round.top, round.colour, cards_left, round.first + 1, hands)
        table.round, table.host_seen = None, self.now
        if table.target is None or table.leader.score >= table.target:
            self._end("finished")

    def _report(self, events: Iterable[Event | PrivateReveal]) -> None:
        """Seats shift when someone leaves, so a round's events are kept by player."""
        players = [chair.player for chair in self.table.chairs]
        for event in events:
            if isinstance(event, PrivateReveal):
                self.events.append(replace(event, to=players[event.to], who=players[event.who]))
            else:
                other = None if event.other is None else players[event.other]
                self._log(replace(event, who=players[event.who], other=other))
                if event.kind in ("won", "outlasted"):
                    self._score(event.who, event.count)

    def _score(self, seat: Seat, points: int) -> None:
        """Each partner's score is the team's."""
        table = self.table
        assert table.round
        for member in dict.fromkeys([seat, *table.round.team_of(seat)]):
            chair = table.chairs[member]
            table.finishers.append(Finisher(chair.player, points, chair.is_away))
            chair.score += points

    def _log(self, event: Event) -> None:
        self.events.append(event)
        table = self.table
        match event.kind, table.log:
            case "passed", [*_, Event("drew", event.who) as drew] if drew.count:
                table.log[-1] = replace(drew, kind="drew_and_passed")
                table.news = max(table.news, 1)
            case _:
                table.log.append(event)
                if len(table.log) > _LOG_LINES:
                    # However long the computers go on, the move that set them off stays.
                    del table.log[1 if table.last_move_line == 0 else 0]
                table.news = min(table.news + 1, _LOG_LINES)
