"""A race as it is stored, and where its racers stand.

Each racer's board is a game of its own, so a tap costs the same in a race as anywhere, and racers never wait for each
other. Whoever needs both takes the race's lock first.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any, Generic, Literal, NamedTuple

import msgspec
from msgspec import Struct

from bot.chat import Member
from bot.commands.core.context import Context, Services
from bot.commands.core.controls import Refusal
from bot.commands.puzzles.sitting import Sitting, snapshot_of
from bot.storage.games import Game, Player
from bot.storage.records import Result
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import BoardT, Options
from solvers.wording import Markup, Text

FEWEST_RACERS, MOST_RACERS = 2, 25
STANDINGS_TIMER, LIMIT_TIMER = "race.standings", "race.limit"

_GONE = Markup("That race is gone. `/play` starts another.")
_OVER = Markup("That race is over. `/play` starts another.")


class Entry(Struct):
    board: int | None = None  # their own game, once they have pressed Play
    left: bool = False


class Snapshot(Struct, Generic[BoardT], kw_only=True):
    version: Literal[1] = 1
    board: BoardT
    difficulty: str
    options: Options
    minutes: int
    entries: list[Entry] = []  # by player number
    started: float | None = None
    shown: int = 0  # the sum of the boards' revisions when the message was last edited
    rematch: int | None = None
    is_void: bool = False  # ended by a racer who could still have been passed, so nobody wins


class Racer(NamedTuple):
    player: Player
    sitting: Sitting | None

    @property
    def score(self) -> tuple[int, int] | None:
        """A finisher's hints and seconds. Lower is better."""
        if self.sitting and self.sitting.state.outcome == "solved":
            return self.sitting.hints_used, self.sitting.state.seconds
        return None

    @property
    def has_retired(self) -> bool:
        return self.sitting is not None and self.sitting.state.outcome == "given up"

    @property
    def made(self) -> int:
        return sum(self.sitting.scores().values()) if self.sitting and not self.has_retired else 0

    def could_beat(self, hints: int) -> bool:
        """Whether they could still pass someone who has finished with so many hints."""
        return self.sitting.game.is_open and self.sitting.hints_used < hints if self.sitting else hints > 0


class Race:
    def __init__(self, services: Services, game: Game, state: Snapshot[Any] | None = None) -> None:
        self.services, self.game, self.puzzle = services, game, puzzle_of(game.kind)
        self.state: Snapshot[Any] = state or snapshot_of(game, Snapshot)

    @property
    def seated(self) -> list[int]:
        """Player numbers, the host first. An erased member is not among them."""
        return [number for number in sorted(self.game.players) if not self.state.entries[number].left]

    @property
    def is_ranked(self) -> bool:
        return not (self.state.options.words or self.state.options.pool)

    @property
    def seconds_run(self) -> float:
        return self.services.clock.now() - (self.state.started or 0)

    def is_host(self, member: Member) -> bool:
        return self.seated[:1] == [self.game.number_of(member.id)]

    def seat(self, player: Player) -> Entry:
        number = self.game.number_of(player.member)
        if number is None or number not in self.seated:
            if len(self.seated) >= MOST_RACERS:
                raise Refusal(Text("This race is full: it takes {most} members.", most=MOST_RACERS))
            # Someone who comes back gets a new number, so that a host who left does not take the race over again.
            self.game.players = {n: other for n, other in self.game.players.items() if n != number}
            number = len(self.state.entries)
            self.state.entries.append(Entry())
        self.game.enrol(number, player)
        return self.state.entries[number]

    async def boards(self) -> dict[int, Game]:
        """By player number."""
        numbers = {board: number for number in self.seated if (board := self.state.entries[number].board)}
        return {numbers[game.id]: game for game in await self.services.games.load_all(numbers)}

    async def racers(self) -> list[Racer]:
        """Finishers by place, then the others by how far they have got."""
        sittings = {number: Sitting(self.services, game) for number, game in (await self.boards()).items()}
        racers = [Racer(self.game.players[number], sittings.get(number)) for number in self.seated]
        return sorted(racers, key=lambda r: (r.score is None, r.score, r.has_retired, -r.made, r.sitting is None))

    def close(self) -> None:
        self.game.is_open, self.game.timers = False, {}

    def packed(self) -> Game:
        self.game.snapshot = msgspec.json.encode(self.state).decode()
        return self.game

    async def save(self, *others: Game, results: Sequence[Result] = ()) -> None:
        await self.services.games.save(*others, self.packed(), now=self.services.clock.now(), results=results)

    async def save_with_new(self, game: Game, link: Callable[[int], None]) -> None:
        """In one transaction. `link` notes the new game's id in this race."""
        games, now = self.services.games, self.services.clock.now()
        async with self.services.database.transaction() as transaction:
            await games.write(transaction, game, now=now)
            link(game.id)
            await games.write(transaction, self.packed(), now=now)


async def race_of(sitting: Sitting) -> Race | None:
    """The race that a racer's board belongs to, if it is still stored."""
    services = sitting.services
    games = [game for me in sitting.game.players.values() for game in await services.games.played_by(me.member, "race")]
    races = (Race(services, game) for game in games)
    return next((race for race in races if any(entry.board == sitting.game.id for entry in race.state.entries)), None)


async def load_race(context: Context, game_id: int, *, finished_too: bool = False) -> Race:
    game = await context.load_game(game_id, _GONE)
    if game.role != "race" or game.kind not in KINDS:
        raise Refusal(_GONE)
    if not game.is_open and not finished_too:
        raise Refusal(_OVER)
    return Race(context.services, game)


@asynccontextmanager
async def held_race(context: Context, game_id: int | None = None, *, finished_too: bool = False) -> AsyncIterator[Race]:
    """The race that was clicked, under its lock."""
    game_id = game_id or context.clicked.game
    async with context.services.game_lock(game_id):
        yield await load_race(context, game_id, finished_too=finished_too)
