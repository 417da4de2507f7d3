"""A table in the middle of a command, and the bookkeeping that every command shares: the log, scores and endings."""

from collections.abc import Iterable
from random import Random

import msgspec
from msgspec.structs import replace

from solvers.uno.state import Event, IllegalMove, PrivateReveal, Round, Seat
from solvers.uno.table import Finish, Finisher, Outcome, Table
from solvers.wording import Text

NOT_SEATED = Text("You are not at this table.")
_LOG_LINES = 32


class Change:
    def __init__(self, table: Table, now: float, rng: Random) -> None:
        self.table = msgspec.json.decode(msgspec.json.encode(table), type=Table)
        self.now, self.rng = now, rng
        self.events: list[Event | PrivateReveal] = []
        self._news = 0

    def seat_of(self, player: int | None) -> Seat:
        if (seat := self.table.seat_of(player)) is None:
            raise IllegalMove(NOT_SEATED)
        return seat

    def next_step(self) -> None:
        table = self.table
        table.step, table.waiting_since, table.is_clock_lifted = table.step + 1, self.now, False
        for chair in table.chairs:
            chair.choosing_for = None

    def end(self, outcome: Outcome) -> None:
        self.table.outcome, self.table.round = outcome, None

    def finish_if_over(self, round: Round) -> None:
        """All that the ending shows is copied, so that it stands whoever comes or goes afterwards."""
        if round.phase != "over":
            return
        table, first = self.table, self.table.finishers[0]
        hands = {chair.player: hand for chair, hand in zip(table.chairs, round.hands, strict=True)}
        table.tonight, table.tallied_at = table.tally_at(self.now), self.now
        for person in table.people:
            table.tonight.setdefault(person.player, 0)
        for each in table.finishers:
            if each.player >= 0 and not each.by_stand_in and table.place_of(each.player) == 1:
                table.tonight[each.player] = table.tonight.get(each.player, 0) + 1
        table.finish = Finish(
            winner=first.player,
            points=first.points,
            top=round.top,
            colour=round.colour,
            cards_left={player: len(hand) for player, hand in hands.items()},
            next_first=round.first + 1,
            hands=hands,
            scores=table.scores,
            sides={chair.player: chair.side for chair in table.chairs if table.rules.teams},
            put_out=[table.chairs[seat].player for seat in round.put_out],
            tonight=dict(table.tonight),
        )
        table.round, table.host_seen, table.reviews, table.notes = None, self.now, table.notes, {}
        if table.target is None or table.scores[table.leader] >= table.target:
            self.end("finished")

    def report(self, events: Iterable[Event | PrivateReveal]) -> None:
        """Seats shift when someone leaves, so a round's events are kept by player."""
        players = [chair.player for chair in self.table.chairs]
        for event in events:
            if isinstance(event, PrivateReveal):
                self.events.append(replace(event, to=players[event.to], who=players[event.who]))
            else:
                other = None if event.other is None else players[event.other]
                self.log(replace(event, who=players[event.who], other=other))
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

    def log(self, event: Event) -> None:
        """A finished round's log is part of its ending, so nothing is added to it."""
        self.events.append(event)
        table = self.table
        if table.finish:
            return
        match event.kind, table.log:
            case "passed", [*_, Event("drew", event.who) as drew] if drew.count:
                table.log[-1] = replace(drew, kind="drew_and_passed")
                self._news = max(self._news, 1)
            case _:
                table.log.append(event)
                if len(table.log) > _LOG_LINES:
                    kept = table.lines_worth_keeping
                    del table.log[next(line for line in range(_LOG_LINES) if line not in kept)]
                self._news += 1
        table.news = min(self._news, len(table.log))
