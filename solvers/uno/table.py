"""A match as it is stored. Players are known by number: people count up from 0, computers down from -1."""

from typing import Literal

from msgspec import Struct

from solvers.uno.cards import Card, Colour
from solvers.uno.deck import MAX_SEATS, MIN_SEATS
from solvers.uno.levels import LEVELS, Level
from solvers.uno.review import Notes
from solvers.uno.setup import Rules
from solvers.uno.state import Event, Round, Seat
from solvers.wording import Text

COMPUTER_WAIT_SECONDS = 5  # before it catches a forgotten call
COMPUTER_WAIT_IN_COMPANY_SECONDS = 10  # when another person might like to, perhaps over a slow link
IDLE_SECONDS = 15 * 60
UNHURRIED_IDLE_SECONDS = 24 * 60 * 60  # at a table whose people chose to have no clock
EVENING_SECONDS = 6 * 60 * 60  # a longer break starts the tally afresh
HOST_IDLE_SECONDS = 2 * 60
TIMEOUTS_ALLOWED = 3

_LINES_OF_A_BLOW = 2  # the card, and the drawing
_OWN_MOVES = {"played", "jumped_in", "named", "drew", "drew_and_passed", "guilty", "innocent"}

PACES = ("quick", "normal", "relaxed", "none")
_PACE_SECONDS = {"quick": 20, "relaxed": 10 * 60, "none": None}  # normal is the server's

Outcome = Literal["finished", "ended", "expired", "deserted", "removed"]


class Chair(Struct, omit_defaults=True):
    player: int
    score: int = 0
    timeouts: int = 0  # in a row
    choosing_for: Card | None = None  # picked, but still needing its colour or someone to swap with
    drew: Card | None = None  # on their last turn, and it did not fit; secret
    strategy: str | None = None  # a computer's, if it is not the table's
    side: int = 0  # 0 or 1, which matters with teams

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
    scores: dict[int, int] = {}  # by player, with any who had left
    sides: dict[int, int] = {}  # by player, with teams
    put_out: list[int] = []
    tonight: dict[int, int] = {}


class Table(Struct):
    rules: Rules
    strategy: str
    target: int | None
    turn_seconds: int  # the server's
    turn_pings: bool
    version: Literal[1] = 1
    pace: str = "normal"
    is_private: bool = False  # one member's, with nothing in the channel
    rematch_of: int | None = None  # the game

    chairs: list[Chair] = []  # by seat
    people_seen: int = 0
    host: int = 0
    host_seen: float = 0.0
    leavers: list[int] = []  # from this round, who may not come back for a fresh hand
    kicked: list[int] = []
    scores_kept: dict[int, int] = {}  # of those who have left, should they come back
    invited: list[Chair] = []  # from the game before a rematch, and yet to say that they are in
    tonight: dict[int, int] = {}  # each person's wins, here and at this channel's earlier tables
    tallied_at: float = 0.0  # when the last round of that tally was finished

    round: Round | None = None  # only while one is in play
    round_number: int = 0
    dealt_level: str = ""  # of the easiest computer that was dealt into it
    finishers: list[Finisher] = []  # those who have gone out in this round, in order, then any partners
    finish: Finish | None = None
    outcome: Outcome | None = None
    put_away_at: float | None = None
    notes: dict[int, Notes] = {}  # on each person's play in this round
    reviews: dict[int, Notes] = {}  # the same, of the last round that was finished

    step: int = 0  # rises with each move, which tells a stale click from a live one
    waiting_since: float = 0.0
    is_clock_lifted: bool = False  # for this turn, which its player may not have been shown
    catchable_since: float = 0.0
    forgot_to_call: bool = False  # the computer that can be caught
    last_mover: int | None = None  # the person who last took a turn
    no_draw_until: float = 0.0  # by them, if that was a draw
    log: list[Event | str] = []  # format 1 stored sentences, with {number} in place of each name
    news: int = 0  # how many of those the latest change added

    def seat_of(self, player: int | None) -> Seat | None:
        return next((seat for seat, chair in enumerate(self.chairs) if chair.player == player), None)

    def place_of(self, player: int) -> int | None:
        """1 for the first to go out in this round, and for their partners."""
        place = next((place for place, each in enumerate(self.finishers, 1) if each.player == player), None)
        return 1 if place and self.rules.teams else place

    @property
    def scores(self) -> dict[int, int]:
        """By player: those seated in their order, then those who have left."""
        return {chair.player: chair.score for chair in self.chairs} | self.scores_kept

    @property
    def leader(self) -> int:
        """Seated or not. Of equal scores, the one who went out first."""
        scores = self.scores
        return max(scores, key=lambda player: (scores[player], -(self.place_of(player) or MAX_SEATS)))

    @property
    def round_winners(self) -> list[int]:
        return [each.player for each in self.finishers if self.place_of(each.player) == 1]

    @property
    def match_winners(self) -> list[int]:
        """Only the team that wins a round scores in it, so the last round's winners have won the match."""
        if not self.target or self.outcome != "finished":
            return []
        return self.round_winners if self.rules.teams else [self.leader]

    def line_of_last_move(self, player: int | None) -> int | None:
        """Where in the log they last took a turn."""
        for line in reversed(range(len(self.log))):
            entry = self.log[line]
            if isinstance(entry, Event) and entry.who == player and entry.kind in _OWN_MOVES:
                return line
        return None

    @property
    def lines_worth_keeping(self) -> set[int]:
        """However long the computers go on: the last person's move, and whatever then put them out of the round."""
        move = self.line_of_last_move(self.last_mover)
        kept = set() if move is None else {move}
        for line, entry in enumerate(self.log):
            if isinstance(entry, Event) and (entry.kind, entry.who) == ("put_out", self.last_mover):
                kept.update(range(max(move or 0, line - _LINES_OF_A_BLOW), line + 1))
        return kept

    def tally_at(self, now: float) -> dict[int, int]:
        return dict(self.tonight) if now - self.tallied_at <= EVENING_SECONDS else {}

    def strategy_of(self, chair: Chair) -> str:
        return chair.strategy or self.strategy

    def level_of(self, chair: Chair) -> Level:
        return LEVELS[self.strategy_of(chair)]

    @property
    def easiest_level(self) -> Level:
        levels = [self.level_of(chair) for chair in self.chairs if not chair.is_person]
        return min(levels, key=list(LEVELS.values()).index, default=LEVELS[self.strategy])

    def on_side(self, side: int) -> list[Chair]:
        return [chair for chair in self.chairs if chair.side == side]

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
    def awaited(self) -> list[int]:
        """A rematch does not wait for someone who was away."""
        return [chair.player for chair in self.invited if chair.is_present]

    @property
    def objection_to_dealing(self) -> Text | None:
        if len(self.chairs) < MIN_SEATS:
            return Text("UNO needs two players. Press Add computer, or wait for someone to join.")
        if unfit := self.rules.objection_to(len(self.chairs)):
            return unfit
        if self.rules.teams and len(self.on_side(0)) != len(self.on_side(1)):
            return Text("The teams must be the same size. Add a computer, or switch sides.")
        return None

    def substitute_for(self, player: int) -> Chair | None:
        """Teams must stay equal, so whoever is late for a rematch takes the seat of their side's newest computer."""
        invitation = next((chair for chair in self.invited if chair.player == player), None)
        if not invitation or not self.rules.teams or self.objection_to_dealing:
            return None
        if not self.round_number and player in self.awaited:
            return None
        computers = [chair for chair in self.on_side(invitation.side) if not chair.is_person]
        return min(computers, key=lambda chair: chair.player, default=None)

    def can_spare(self, player: int) -> bool:
        """Whether their seat can go. Of the last two who have not been put out, neither can."""
        if not (round := self.round):
            return True
        if round.put_out and self.seat_of(player) in round.still_in and len(round.still_in) <= MIN_SEATS:
            return False
        return len(self.chairs) > MIN_SEATS and not self.rules.teams

    @property
    def is_full(self) -> bool:
        return len(self.chairs) >= self.rules.most_seats

    @property
    def is_put_away(self) -> bool:
        return self.put_away_at is not None and not self.outcome

    @property
    def is_paused(self) -> bool:
        """Also when everyone is away, since computers never play on by themselves."""
        return self.is_put_away or (self.round is not None and not self.present)

    @property
    def person_to_move(self) -> int | None:
        chair = self.chairs[self.round.turn] if self.round and not self.is_put_away else None
        return chair.player if chair and chair.is_present else None

    @property
    def would_catch(self) -> list[Seat]:
        """The rivals of whoever forgot to call UNO, but for computers that forgive."""
        if not self.round or self.round.catchable is None:
            return []
        team = self.round.team_of(self.round.catchable)
        rivals = ((seat, chair) for seat, chair in enumerate(self.chairs) if seat not in team)
        return [seat for seat, chair in rivals if chair.is_present or self.level_of(chair).catches]

    @property
    def catching_computer(self) -> Seat | None:
        return next((seat for seat in self.would_catch if not self.chairs[seat].is_present), None)

    def seconds_at(self, pace: str) -> int | None:
        return _PACE_SECONDS.get(pace, self.turn_seconds)

    @property
    def turn_deadline(self) -> float | None:
        """Someone alone with computers keeps nobody waiting."""
        seconds = self.seconds_at(self.pace)
        if seconds is None or self.is_clock_lifted or self.person_to_move is None or len(self.people) == 1:
            return None
        return self.waiting_since + seconds

    @property
    def catch_deadline(self) -> float | None:
        """When a computer catches a forgotten call, or plays on because no person has."""
        is_waiting = self.would_catch and (self.catching_computer is not None or self.person_to_move is None)
        if not is_waiting or self.is_paused:
            return None
        wait = COMPUTER_WAIT_IN_COMPANY_SECONDS if len(self.present) > 1 else COMPUTER_WAIT_SECONDS
        return self.catchable_since + wait

    @property
    def idle_deadline(self) -> float | None:
        """When a lobby closes, or a game is put away. A private game holds up no channel."""
        if self.is_private and self.round_number:
            return None
        is_unhurried = self.pace == "none" and self.round and len(self.present) > 1
        return self.waiting_since + (UNHURRIED_IDLE_SECONDS if is_unhurried else IDLE_SECONDS)

    @property
    def deadline(self) -> float | None:
        """When the command "wake" next has something to do."""
        if self.outcome or self.is_put_away:
            return None
        return self.catch_deadline or self.turn_deadline or self.idle_deadline

    @property
    def rounds_over(self) -> int:
        return self.round_number - (self.round is not None)

    def may_run(self, player: int | None, now: float) -> bool:
        """The host runs the table. So does anyone seated, if the host is keeping them waiting."""
        host_is_idle = not self.round and now - self.host_seen >= HOST_IDLE_SECONDS
        return self.seat_of(player) is not None and (player == self.host or host_is_idle)
