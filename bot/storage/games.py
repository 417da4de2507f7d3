"""Games and who plays them. What a snapshot means is the commands' business."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.chat import Member, Place
from bot.storage.database import Database, Row, Transaction
from bot.storage.records import Result, write_results

# An UNO table that has its channel, is put away, or is one member's own;
# a board for the channel, for one member, or for one member's daily attempt; the scheduled daily post;
# a race, and one racer's board; a channel's message of the day's results.
Role = Literal["table", "paused", "solo", "shared", "private", "daily", "notice", "race", "racer", "results"]
BOARD_ROLES = ("shared", "private", "daily", "racer")


@dataclass(frozen=True)
class Player:
    member: int
    name: str

    @classmethod
    def of(cls, member: Member) -> "Player":
        return cls(member.id, member.name)


@dataclass
class Game:
    place: Place
    kind: str
    role: Role
    day: str | None = None
    id: int = 0  # until it is first saved
    is_open: bool = True
    revision: int = 0
    timers: dict[str, float] = field(default_factory=dict)  # by name, in game time
    touched: float = 0
    snapshot: str = "{}"
    players: dict[int, Player] = field(default_factory=dict)  # by number; an erased member is missing
    views: dict[int, str] = field(default_factory=dict)  # by number; written with the player
    _to_write: set[int] = field(default_factory=set)

    @property
    def deadline(self) -> float | None:
        return min(self.timers.values(), default=None)

    def number_of(self, member: int) -> int | None:
        return next((number for number, player in self.players.items() if player.member == member), None)

    def enrol(self, number: int, member: Member | Player) -> None:
        """Links a number to a member, and notes that they touched this game just now."""
        self.players[number] = Player.of(member) if isinstance(member, Member) else member
        self._to_write.add(number)


_SELECT = """
SELECT server, channel, kind, role, day, id, open, revision, timers, games.touched, snapshot, (
    SELECT json_group_array(json_array(number, players.member, name, view)) FROM players
    JOIN members ON members.server = games.server AND members.member = players.member WHERE game = games.id
) FROM games
"""
_PLAYED_BY = "JOIN players AS me ON me.game = games.id AND me.member = ?"
_ALONE = """FROM players AS me CROSS JOIN games ON id = me.game WHERE me.member = ? AND server = ?
    AND role IN ('private', 'shared') AND me.number = 0
    AND NOT EXISTS (SELECT 1 FROM players WHERE game = id AND number > 0)"""
_LARGE_SNAPSHOT = 10_000  # characters; a generated board has a few thousand


def _game_of(row: Row) -> Game:
    server, channel, kind, role, day, game_id, is_open, revision, timers, touched, snapshot, people = row
    game = Game(Place(server, channel), kind, role, day, game_id, bool(is_open), revision, json.loads(timers), touched)
    game.snapshot = snapshot
    for number, member, name, view in json.loads(people):
        game.players[number], game.views[number] = Player(member, name), view
    return game


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def matching(self, clause: str, *values: object) -> list[Game]:
        """The clause is SQL, so only storage calls this and `first_matching`."""
        return [_game_of(row) for row in await self._database.run(f"{_SELECT} {clause}", *values)]

    async def first_matching(self, clause: str, *values: object) -> Game | None:
        return next(iter(await self.matching(f"{clause} LIMIT 1", *values)), None)

    async def load(self, game_id: int) -> Game | None:
        return await self.first_matching("WHERE id = ?", game_id)

    async def load_all(self, game_ids: Iterable[int]) -> list[Game]:
        return await self.matching("WHERE id IN (SELECT value FROM json_each(?))", json.dumps(list(game_ids)))

    async def count_open(self, place: Place, role: Role) -> int:
        sql = "SELECT count(*) FROM games WHERE server = ? AND role = ? AND channel = ? AND open"
        count: int = (await self._database.run(sql, place.server, role, place.channel))[0][0]
        return count

    async def open_in(self, place: Place, role: Literal["table", "shared"]) -> Game | None:
        clause = "WHERE server = ? AND channel = ? AND role = ? AND open AND role IN ('table', 'shared')"
        return await self.first_matching(clause, place.server, place.channel, role)

    async def last_board_of(self, member: int, place: Place, daily_since: float = math.inf) -> Game | None:
        """The open board that the member last touched in this channel, or a daily touched elsewhere since then."""
        clause = f"""{_PLAYED_BY} WHERE +server = ? AND open AND role IN {BOARD_ROLES}
            AND (channel = ? OR role = 'daily' AND me.touched > ?) ORDER BY me.touched DESC, id DESC"""
        return await self.first_matching(clause, member, place.server, place.channel, daily_since)

    async def open_boards_of(self, member: int, place: Place, skipped: int, most: int) -> list[Game]:
        """The channel's shared board, then the member's own in this server, the latest first."""
        clause = """WHERE id IN (
                SELECT id FROM games WHERE server = ?1 AND channel = ?2 AND role = 'shared'
                    AND open AND role IN ('table', 'shared')
                UNION ALL SELECT id FROM players CROSS JOIN games ON id = game
                    WHERE member = ?3 AND server = ?1 AND open AND role IN ('private', 'daily', 'racer')
            ) ORDER BY role = 'shared' DESC, touched DESC, id DESC LIMIT ?4 OFFSET ?5"""
        return await self.matching(clause, place.server, place.channel, member, most, skipped)

    async def open_alone(self, member: int, server: int) -> list[int]:
        """The open boards that the member started and nobody else has joined, the one left longest ago first."""
        sql = f"SELECT id {_ALONE} AND open ORDER BY max(games.touched, me.touched), id"
        return [game_id for (game_id,) in await self._database.run(sql, member, server)]

    async def drop_large_ended(self, member: int, server: int, kept: int) -> None:
        """Or importing and giving up, again and again, would fill the disk long before they were pruned."""
        sql = f"""DELETE FROM games WHERE length(snapshot) > {_LARGE_SNAPSHOT}
            AND id IN (SELECT id {_ALONE} AND NOT open ORDER BY id DESC LIMIT -1 OFFSET ?)"""
        await self._database.run(sql, member, server, kept)

    async def last_shared(self, place: Place) -> int | None:
        """Open or ended."""
        sql = "SELECT max(id) FROM games WHERE server = ? AND role = 'shared' AND channel = ?"
        game_id: int | None = (await self._database.run(sql, place.server, place.channel))[0][0]
        return game_id

    async def played_by(self, member: int, role: Role) -> list[Game]:
        """In every server, ended or not."""
        return await self.matching(f"{_PLAYED_BY} WHERE role = ?", member, role)

    async def daily_attempt(self, member: int, server: int, day: str, kind: str) -> Game | None:
        clause = f"{_PLAYED_BY} WHERE server = ? AND role = 'daily' AND day = ? AND kind = ?"
        return await self.first_matching(clause, member, server, day, kind)

    async def has_notice_since(self, server: int, day: str) -> bool:
        return bool(await self.first_matching("WHERE server = ? AND role = 'notice' AND day >= ?", server, day))

    async def due(self, now: float, most: int) -> list[int]:
        sql = "SELECT id FROM games WHERE deadline <= ? AND is_served(server) ORDER BY deadline LIMIT ?"
        return [game_id for (game_id,) in await self._database.run(sql, now, most)]

    async def save_timers(self, game: Game) -> None:
        """Without making a new revision."""
        sql = "UPDATE games SET timers = ?, deadline = ? WHERE id = ?"
        await self._database.run(sql, json.dumps(game.timers), game.deadline, game.id)

    async def save_view(self, game: Game, number: int, now: float) -> None:
        """Without making a new revision."""
        sql = "UPDATE players SET view = ?, touched = ? WHERE game = ? AND number = ?"
        await self._database.run(sql, game.views[number], now, game.id, number)

    async def save(self, *games: Game, now: float, results: Sequence[Result] = ()) -> None:
        """Writes the games as their next revision, with the results they produced, in one transaction."""
        if len(games) == 1 and not games[0]._to_write and games[0].id and not results:
            # Most UNO moves. Each trip to the database's thread holds up every other game, and this takes only one.
            games[0].revision, games[0].touched = games[0].revision + 1, now
            await _update(self._database, games[0])
            return
        async with self._database.transaction() as transaction:
            await self.write(transaction, *games, now=now, results=results)

    async def write(self, transaction: Transaction, *games: Game, now: float, results: Sequence[Result] = ()) -> None:
        """As `save`, but as part of a larger change, such as one that needs a new game's id."""
        for game in games:
            game.revision, game.touched = game.revision + 1, now
            await (_update if game.id else _insert)(transaction, game)
            await _write_players(transaction, game)
        await write_results(transaction, [r for r in results if await _still_plays(transaction, r)])

    async def last_game_time(self) -> float | None:
        sql = "SELECT max(time) FROM (SELECT game_time AS time FROM clock UNION ALL SELECT max(touched) FROM games)"
        time: float | None = (await self._database.run(sql))[0][0]
        return time

    async def try_writing(self) -> None:
        """Raises StorageError unless a large game could be saved. A small write may succeed on a full disk."""
        async with self._database.transaction() as transaction:
            await transaction.run("CREATE TABLE room_to_spare AS SELECT zeroblob(200000)")
            await transaction.run("DROP TABLE room_to_spare")

    async def note_game_time(self, now: float) -> None:
        await self._database.run("REPLACE INTO clock VALUES (1, ?)", now)


async def _still_plays(transaction: Transaction, result: Result) -> bool:
    """The member may have asked to be forgotten since the game was loaded."""
    return bool(
        await transaction.run("SELECT 1 FROM players WHERE game = ? AND member = ?", result.game, result.member)
    )


def _changing_columns(game: Game) -> tuple[object, ...]:
    timers, channel = json.dumps(game.timers), game.place.channel
    return game.role, channel, game.is_open, game.revision, timers, game.deadline, game.touched, game.snapshot


async def _insert(transaction: Transaction, game: Game) -> None:
    await transaction.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", game.place.server)
    await transaction.run(
        """INSERT INTO games (server, kind, day, role, channel, open, revision, timers, deadline, touched, snapshot)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *(game.place.server, game.kind, game.day, *_changing_columns(game)),
    )
    [(game.id,)] = await transaction.run("SELECT last_insert_rowid()")


async def _update(transaction: Transaction | Database, game: Game) -> None:
    sql = """UPDATE games SET role = ?, channel = ?, open = ?, revision = ?, timers = ?, deadline = ?, touched = ?,
        snapshot = ? WHERE id = ?"""
    await transaction.run(sql, *_changing_columns(game), game.id)


async def _write_players(transaction: Transaction, game: Game) -> None:
    players = {number: game.players[number] for number in game._to_write}
    await transaction.run_many(
        "REPLACE INTO members VALUES (?, ?, ?)",
        [(game.place.server, player.member, player.name) for player in players.values()],
    )
    await transaction.run_many(
        "REPLACE INTO players VALUES (?, ?, ?, ?, ?)",
        [
            (game.id, number, player.member, game.touched, game.views.get(number, "{}"))
            for number, player in players.items()
        ],
    )
    game._to_write.clear()
