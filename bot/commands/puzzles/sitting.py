"""A board in play: the puzzle, who is working on it, and how it ended."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, Generic, Literal, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.chat import Message
from bot.commands.core.context import FORMER_PLAYER, Context, Services
from bot.commands.core.controls import Refusal
from bot.commands.puzzles.contests import CONTESTS, Ending
from bot.storage.games import BOARD_ROLES, Game, Role
from bot.storage.records import Result
from solvers.catalogue import KINDS, puzzle_of
from solvers.pad import View
from solvers.puzzle import BoardT, Event, Made, Marks, Options, Played
from solvers.wording import Markup, Text, verbatim

NO_BOARD = Markup("There is no board in play here. Start one with `/puzzle`, or try `/daily`.")
_GONE = Markup("That board is gone. Start a new one with `/puzzle`.")
_ACTIVE_SECONDS = 10 * 60
_FORGOTTEN_SECONDS = 24 * 60 * 60
_DAILY_FOLLOWS_SECONDS = 30 * 60
_LONGEST_TRAIL = 100

Outcome = Literal["solved", "given up", "replaced", "out of time", "closed", "removed"]


class ShownHint(Struct):
    fingerprint: int
    stage: int
    about: str | None
    move: str | None  # once the last stage has given it away
    moves: int = 0  # the board's count when it was last shown


class Solver(Struct):
    """One member's part in a board."""

    active: float  # when they last moved, pencilled, asked for a hint or started the board
    last_move: int = 0  # the board's move count after their latest move
    hints: int = 0
    checked_move: int | None = None  # the move count when they were last told of a mistake
    shown: ShownHint | None = None
    score_at_peek: int | None = None  # set once they have seen the solution
    gives_up: bool = False


class Pencilling(Struct, frozen=True):
    """A change to a member's pencil marks, as Undo needs it."""

    cell: str
    before: tuple[int, ...]


class Seat(Struct, omit_defaults=True):
    """What is one member's own. It is stored with the player, so that it is erased with them."""

    view: View = View()
    changes: int = 0  # those that made no new revision of the game
    # Their latest actions: for a move, where the cursor was before it.
    trail: tuple[str | Pencilling | None, ...] = ()
    refused: str = ""  # what they last typed, until they have mended it

    def move_on(self, view: View) -> None:
        self.view, self.trail, self.refused = view, (*self.trail, self.view.cursor)[-_LONGEST_TRAIL:], ""

    def pencil(self, view: View) -> None:
        before = self.view.notes
        cell = next(cell for cell in before | view.notes if before.get(cell) != view.notes.get(cell))
        self.view, self.trail = view, (*self.trail, Pencilling(cell, before.get(cell, ())))[-_LONGEST_TRAIL:]

    def undo_pencilling(self) -> str | None:
        """If that was their latest action. Gives the cell."""
        if not self.trail or not isinstance(last := self.trail[-1], Pencilling):
            return None
        notes = {cell: noted for cell, noted in (self.view.notes | {last.cell: last.before}).items() if noted}
        self.view, self.trail = replace(self.view, cursor=last.cell, chosen=(), notes=notes), self.trail[:-1]
        return last.cell

    def step_back(self) -> None:
        """After their latest move has been taken back."""
        trail, cursor = list(self.trail), self.view.cursor
        for index, step in reversed(list(enumerate(trail))):
            if not isinstance(step, Pencilling):
                cursor = step
                del trail[index]
                break
        self.view, self.trail = replace(self.view, cursor=cursor, chosen=()), tuple(trail)


class Snapshot(Struct, Generic[BoardT], kw_only=True):
    version: Literal[1] = 1
    board: BoardT
    difficulty: str
    options: Options | None  # how to make another like it; None for a member's own puzzle or words, which never rank
    note: str = ""  # only format 1 stored one
    started: float
    solvers: list[Solver] = []
    moves: int = 0
    latest: tuple[int, Event | str] | None = None  # who moved last, and what they did; format 1 stored prose
    outcome: Outcome | None = None
    seconds: int = 0
    marks: Marks = Marks()  # on the solution of a board that was given up
    reached: int | None = None  # how many cells, words or pairs had been made when it was given up
    earlier_best: int | None = None  # of the member who solved a private board, at its grade and size
    ends: float | None = None  # a race's time limit
    is_catch_up: bool = False  # a daily that was begun after its day, and so never ranks
    splits: list[tuple[int, int]] = []  # in a daily, the seconds and hints used when each cell, word or pair was made


def snapshot_of(game: Game, shape: Any) -> Any:
    """`shape` is a Struct that is generic in the type of its board."""
    return msgspec.json.decode(game.snapshot, type=shape[puzzle_of(game.kind).board_type])


class Sitting:
    def __init__(self, services: Services, game: Game, state: Snapshot[Any] | None = None) -> None:
        self.services, self.game, self.puzzle = services, game, puzzle_of(game.kind)
        self.state: Snapshot[Any] = state or snapshot_of(game, Snapshot)
        self.note: Text = verbatim(self.state.note)
        self.ending = Ending()  # of a daily or a race
        self.news: Sequence[Message] = ()  # for the channel, once such a board has been saved as ended
        self._channel = game.place.channel
        self._seats: dict[int, Seat] = {}

    @classmethod
    def begin(
        cls, context: Context, kind: str, role: Role, made: Made[Any], options: Options | None, day: str | None = None
    ) -> Self:
        now = context.services.clock.now()
        state = Snapshot(board=made.board, difficulty=made.difficulty, options=options, started=now)
        sitting = cls(context.services, Game(context.place, kind, role, day), state)
        sitting.solver_for(context).active, sitting.note = now, made.note
        return sitting

    @property
    def is_shared(self) -> bool:
        return self.game.role == "shared"

    def name_of(self, number: int) -> str:
        player = self.game.players.get(number)
        return player.name if player else FORMER_PLAYER

    def enrol(self, context: Context) -> int:
        """The member's player number, which makes this the board that their commands act on."""
        number = self.game.number_of(context.member.id)
        if number is None:
            number = len(self.state.solvers)
            self.state.solvers.append(Solver(active=0.0))
        if (seat := self.seat(number)).view == View():  # pins the cursor, so that others' moves cannot shift it
            seat.view = self.puzzle.pointed(self.state.board, seat.view, Marks())
        self.game.enrol(number, context.member)
        self.game.place = context.place
        return number

    def solver_for(self, context: Context) -> Solver:
        return self.state.solvers[self.enrol(context)]

    def seat(self, number: int | None) -> Seat:
        if number is None:
            return Seat()
        if number not in self._seats:
            self._seats[number] = msgspec.json.decode(self.game.views.get(number, "{}"), type=Seat)
        return self._seats[number]

    def at_work(self) -> set[int]:
        """The players who have done something on the board lately."""
        since = self.services.clock.now() - _ACTIVE_SECONDS
        return {number for number in self.game.players if self.state.solvers[number].active > since}

    @property
    def has_work(self) -> bool:
        return bool(self.state.moves) or any(self.seat(number).view.notes for number in self.game.players)

    def record(self, number: int, played: Played[Any]) -> None:
        state = self.state
        state.board, state.latest = played.board, (number, played.event)
        state.moves += 1
        solver = state.solvers[number]
        solver.active, solver.last_move, solver.gives_up = self.services.clock.now(), state.moves, False
        if self.game.day:
            gained = sum(self.puzzle.contributions(state.board).values()) - len(state.splits)
            state.splits += [(round(solver.active - state.started), self.hints_used)] * gained
        if self.puzzle.is_solved(state.board):
            self.close("solved")

    def close(self, outcome: Outcome) -> None:
        self.state.outcome = outcome
        self.state.seconds = max(1, round(self.services.clock.now() - self.state.started))
        self.game.is_open = False

    def scores(self) -> dict[int, int]:
        """What each player made, best first. Nothing counts after they saw the solution."""
        scores = {}
        for number, made in self.puzzle.contributions(self.state.board).items():
            at_peek = self.state.solvers[number].score_at_peek
            scores[number] = made if at_peek is None else min(made, at_peek)
        return dict(sorted(scores.items(), key=lambda item: -item[1]))

    @property
    def hints_used(self) -> int:
        return sum(solver.hints for solver in self.state.solvers)

    @property
    def was_peeked_at(self) -> bool:
        return any(solver.score_at_peek is not None for solver in self.state.solvers)

    def packed(self) -> Game:
        """The game with all that has changed, ready to be saved."""
        self.game.snapshot = msgspec.json.encode(self.state).decode()
        self.game.views |= {number: msgspec.json.encode(seat).decode() for number, seat in self._seats.items()}
        return self.game

    async def save(self, *others: "Sitting") -> None:
        """The others go first, in the same transaction."""
        if not self.game.is_open and (contest := CONTESTS.get(self.game.role)):
            self.news = await contest.save_ended(self, await self._results())
            await self.recall_ending()
            return
        results = await self._results()
        if results and self.game.role == "private":
            self.state.earlier_best = await self._best_before(results[0])
        games = [sitting.packed() for sitting in (*others, self)]
        await self.services.games.save(*games, now=self.services.clock.now(), results=results)

    async def _best_before(self, result: Result) -> int | None:
        totals = await self.services.records.totals_of(result.server, result.member, "all")
        return next((t.best_seconds for t in totals if (t.kind, t.variant) == (result.kind, result.variant)), None)

    async def recall_ending(self) -> None:
        if not self.game.is_open and (contest := CONTESTS.get(self.game.role)):
            self.ending = await contest.ending(self)

    async def save_seat(self, context: Context) -> None:
        """One small write, unless the member is new to the board or has brought it to another channel."""
        number = self.enrol(context)
        seat = self.seat(number)
        seat.changes += 1
        if number not in self.game.views or context.place.channel != self._channel:
            await self.save()
            return
        self.game.views[number] = msgspec.json.encode(seat).decode()
        await self.services.games.save_view(self.game, number, self.services.clock.now())

    @property
    def variant(self) -> str:
        return f"{self.state.difficulty} {self.puzzle.size(self.state.board)}".strip()

    async def _results(self) -> list[Result]:
        state, game = self.state, self.game
        if state.outcome != "solved" or state.options is None or state.options.pool:
            return []
        settings = await self.services.servers.settings(game.place.server)
        scores = self.scores()
        fair_and_alone = sum(bool(solver.last_move) for solver in state.solvers) == 1 and not self.was_peeked_at
        return [
            Result(
                server=game.place.server,
                game=game.id,
                member=game.players[number].member,
                kind=game.kind,
                variant=self.variant,
                finished=settings.day_at(self.services.clock.wall()),
                won=state.solvers[number].score_at_peek is None,
                points=score,
                seconds=state.seconds if fair_and_alone else None,
                hints=self.hints_used,
            )
            for number, score in scores.items()
            if score and number in game.players
        ]


class BoardOver(Exception):
    """The member clicked on a board that has ended, and should be shown how."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting


async def board_id(context: Context) -> int:
    """The board that was clicked, or else the one that this member's commands act on."""
    if context.control:
        return context.control.game
    games, now = context.services.games, context.services.clock.now()
    # In turn, or a later command could find the board first, and its move would count first.
    async with context.services.lock("finding a board", context.place.channel):
        own = await games.last_board_of(context.member.id, context.place, now - _DAILY_FOLLOWS_SECONDS)
        if own and own.touched > now - _FORGOTTEN_SECONDS:
            return own.id
        if game := await games.open_in(context.place, "shared") or own:
            return game.id
    raise Refusal(NO_BOARD)


async def load_sitting(context: Context, game_id: int, *, finished_too: bool = False) -> Sitting:
    game = await context.services.games.load(game_id)
    if not game or game.role not in BOARD_ROLES or game.kind not in KINDS or game.place.server != context.place.server:
        raise Refusal(_GONE)
    # A member's own board follows them from channel to channel.
    if game.role == "shared" and game.place.channel != context.place.channel:
        raise Refusal(_GONE)
    if game.role != "shared" and game.number_of(context.member.id) is None:
        raise Refusal(Markup("That board is someone else's. Start your own with `/puzzle`."))
    sitting = Sitting(context.services, game)
    await sitting.recall_ending()
    if not game.is_open and not finished_too:
        raise BoardOver(sitting)
    return sitting


@asynccontextmanager
async def held_sitting(context: Context, game_id: int | None = None) -> AsyncIterator[Sitting]:
    """An open board, under its lock."""
    game_id = game_id or await board_id(context)
    async with context.services.game_lock(game_id):
        yield await load_sitting(context, game_id)


async def glance(context: Context, game_id: int | None = None) -> Sitting:
    """The board after every earlier tap, and without its lock, so that a search of it holds nobody up."""
    async with held_sitting(context, game_id) as sitting:
        return sitting
