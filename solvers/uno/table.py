"""A match as it is stored. Players are known by number: people count up from 0, computers down from -1."""

from typing import Literal

from msgspec import Struct

from solvers.uno.cards import Card, Colour
from solvers.uno.deck import MAX_SEATS, MIN_SEATS
from solvers.uno.setup import Rules
from solvers.uno.state import Event, Round, Seat

COMPUTER_WAIT_SECONDS = 5  # before it catches a forgotten call
COMPUTER_WAIT_IN_COMPANY_SECONDS = 10  # when another person might like to, perhaps over a slow link
PING_SECONDS = 5
IDLE_SECONDS = 15 * 60
HOST_IDLE_SECONDS = 2 * 60
TIMEOUTS_ALLOWED = 3

_OWN_MOVES = {"played", "jumped_in", "named", "drew", "drew_and_passed", "guilty", "innocent"}

Outcome = Literal["finished", "ended", "expired", "deserted"]


class Chair(Struct):
    player: int
    score: int = 0
    timeouts: int = 0  # in a row
    choosing_for: Card | None = None  # picked, but still needing its colour or someone to swap with

    @property
    def is_person(self) -> bool:
        return self.player >= 0

    @property
    def is_away(self) -> bool:
        return self.timeouts >= TIMEOUTS_ALLOWED

    @property
    def is_present(self) -> bool:
        """Whether a person, rather than a computer, makes this seat's moves."""
        return self.is_person and not self.is_away


class Finisher(Struct):
    player: int
    points: int
    by_stand_in: bool  # a computer was playing for an absent person


class Finish(Struct):
    """How the last round ended."""

    winner: int
    points: int
    top: Card
    colour: Colour
    cards_left: dict[int, int]  # by player
    next_first: int
    hands: dict[int, list[Card]] = {}  # by player


class Table(Struct):
    rules: Rules
    strategy: str
    target: int | None
    turn_seconds: int
    turn_pings: bool
    version: Literal[1] = 1

    chairs: list[Chair] = []  # by seat
    people_seen: int = 0
    host: int = 0
    host_seen: float = 0.0
    leavers: list[int] = []  # from this round, who may not come back for a fresh hand
    kicked: list[int] = []
    scores_kept: dict[int, int] = {}  # of people who have left, should they come back
    unasked: list[int] = []  # seated by someone else's rematch, and yet to make a move

    round: Round | None = None  # only while one is in play
    round_number: int = 0
    finishers: list[Finisher] = []  # those who have gone out in this round, in order, then any partners
    finish: Finish | None = None
    outcome: Outcome | None = None

    step: int = 0  # rises with each move, which tells a stale click from a live one
    waiting_since: float = 0.0
    catchable_since: float = 0.0
    last_mover: int | None = None  # the person who last took a turn
    drew_at: float | None = None  # when, if that was a draw
    log: list[Event | str] = []  # format 1 stored sentences, with {number} in place of each name
    news: int = 0  # how many of those the latest change added

    def seat_of(self, player: int | None) -> Seat | None:
        return next((seat for seat, chair in enumerate(self.chairs) if chair.player == player), None)

    def place_of(self, player: int) -> int | None:
        """1 for the first to go out in this round, and for their partners."""
        place = next((place for place, each in enumerate(self.finishers, 1) if each.player == player), None)
        return 1 if place and self.rules.teams else place

    def score_of(self, player: int) -> int:
        seat = self.seat_of(player)
        return self.scores_kept.get(player, 0) if seat is None else self.chairs[seat].score

    @property
    def leader(self) -> Chair:
        """Of equal scores, the one who went out first."""
        return max(self.chairs, key=lambda chair: (chair.score, -(self.place_of(chair.player) or MAX_SEATS)))

    @property
    def last_move_line(self) -> int | None:
        """Where in the log the last person to take a turn did so."""
        for line, entry in reversed(list(enumerate(self.log))):
            if isinstance(entry, Event) and entry.who == self.last_mover and entry.kind in _OWN_MOVES:
                return line
        return None

    @property
    def computers(self) -> list[int]:
        return [chair.player for chair in self.chairs if not chair.is_person]

    @property
    def people(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.is_person]

    @property
    def present(self) -> list[int]:
        return [chair.player for chair in self.chairs if chair.is_present]

    @property
    def has_enough_players(self) -> bool:
        return len(self.chairs) >= MIN_SEATS

    @property
    def can_spare_a_seat(self) -> bool:
        return not self.round or (len(self.chairs) > MIN_SEATS and not self.rules.teams)

    @property
    def is_full(self) -> bool:
        return len(self.chairs) >= self.rules.most_seats

    @property
    def is_paused(self) -> bool:
        """Computers never play on by themselves."""
        return self.round is not None and not self.present

    @property
    def person_to_move(self) -> int | None:
        chair = self.chairs[self.round.turn] if self.round else None
        return chair.player if chair and chair.is_present else None

    @property
    def catching_computer(self) -> Seat | None:
        if not self.round or self.round.catchable is None:
            return None
        return next((seat for seat, chair in enumerate(self.chairs) if not chair.is_present), None)

    @property
    def turn_deadline(self) -> float:
        return self.waiting_since + self.turn_seconds

    @property
    def ping_time(self) -> float | None:
        """When to call the person who is to move. Someone alone with computers keeps nobody waiting."""
        if self.turn_pings and self.person_to_move is not None and len(self.people) > 1:
            return self.waiting_since + PING_SECONDS
        return None

    @property
    def deadline(self) -> float | None:
        """When the command "wake" next has something to do."""
        if self.outcome:
            return None
        if not self.round or self.is_paused:
            return self.waiting_since + IDLE_SECONDS
        if self.catching_computer is not None:
            wait = COMPUTER_WAIT_IN_COMPANY_SECONDS if len(self.present) > 1 else COMPUTER_WAIT_SECONDS
            return self.catchable_since + wait
        return self.turn_deadline

    @property
    def rounds_over(self) -> int:
        return self.round_number - (self.round is not None)

    def may_run(self, player: int | None, now: float) -> bool:
        """The host runs the table. So does anyone seated, if the host is keeping them waiting."""
        host_is_idle = not self.round and now - self.host_seen >= HOST_IDLE_SECONDS
        return self.seat_of(player) is not None and (player == self.host or host_is_idle)
