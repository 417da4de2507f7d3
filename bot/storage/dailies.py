"""The puzzles of the day, members' attempts at them, and each channel's results message."""

from datetime import date

from bot.chat import Place
from bot.storage.database import Database, Transaction

DAYS_BACK = 7  # how long a daily can still be played
FRESH_WORD_DAYS = 30  # no word comes twice within so many days
RESULTS_TIMER = "daily.results"

_SET_TIMER = f"timers = json_object('{RESULTS_TIMER}', ?1), deadline = ?1"
_NEXT_REVISION = "UPDATE games SET revision = revision + 1, timers = '{}', deadline = NULL WHERE id = ?"


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def puzzle(self, server: int, day: date, kind: str) -> str | None:
        sql = "SELECT snapshot FROM dailies WHERE server = ? AND day = ? AND kind = ?"
        return next((snapshot for (snapshot,) in await self._database.run(sql, server, str(day), kind)), None)

    async def save_puzzle(self, server: int, day: date, kind: str, snapshot: str) -> None:
        async with self._database.transaction() as transaction:
            await transaction.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", server)
            sql = "INSERT INTO dailies (server, day, kind, snapshot) VALUES (?, ?, ?, ?)"
            await transaction.run(sql, server, str(day), kind, snapshot)

    async def words_near(self, server: int, day: date, kind: str) -> tuple[str, ...]:
        """Oldest first. Later days count too, since a past day's puzzle is made when someone first asks for it."""
        sql = """SELECT json_extract(word.value, '$.label') FROM dailies, json_each(snapshot, '$.board.words') AS word
            WHERE server = ? AND day >= date(?, ?) AND kind = ? ORDER BY day"""
        rows = await self._database.run(sql, server, str(day), f"-{FRESH_WORD_DAYS} days", kind)
        return tuple(word for (word,) in rows)

    async def ended_by(self, member: int, server: int) -> set[tuple[date, str]]:
        """The day and kind of each recent attempt that the member has solved or given up."""
        sql = """SELECT day, kind FROM players CROSS JOIN games ON id = game
            WHERE member = ? AND server = ? AND role = 'daily' AND NOT open"""
        return {(date.fromisoformat(day), kind) for day, kind in await self._database.run(sql, member, server)}

    async def has_tried(self, member: int, kind: str) -> bool:
        """A daily of this kind, in any server."""
        sql = """SELECT 1 FROM players CROSS JOIN games ON id = game WHERE member = ?1 AND role = 'daily' AND kind = ?2
            UNION ALL SELECT 1 FROM results INDEXED BY results_by_member
                WHERE member = ?1 AND daily IS NOT NULL AND kind = ?2 LIMIT 1"""
        return bool(await self._database.run(sql, member, kind))

    async def renew_results(self, game: int) -> int:
        """Gives a results message its next revision. It has no state of its own, so this needs no lock."""
        async with self._database.transaction() as transaction:
            await transaction.run(_NEXT_REVISION, game)
            rows = await transaction.run("SELECT revision FROM games WHERE id = ?", game)
        return next((revision for (revision,) in rows), 0)


async def renew_results_in(transaction: Transaction, place: Place, day: date) -> int | None:
    """As `Dailies.renew_results`, for this channel's message of that day. Gives its game, if there is one."""
    sql = "SELECT id FROM games WHERE server = ? AND role = 'results' AND day = ? AND channel = ?"
    game = next((game for (game,) in await transaction.run(sql, place.server, str(day), place.channel)), None)
    await transaction.run(_NEXT_REVISION, game)
    return game


async def outdate_results(transaction: Transaction, server: int, day: date, when: float) -> None:
    """Has all of that day's results messages redrawn, by `when` at the latest."""
    sql = f"UPDATE games SET {_SET_TIMER} WHERE server = ?2 AND role = 'results' AND day = ?3 AND deadline IS NULL"
    await transaction.run(sql, when, server, str(day))


async def outdate_results_naming(transaction: Transaction, member: int) -> None:
    """Call it before the member's results are erased. The scheduled post names the best of the day before."""
    sql = f"""UPDATE games SET {_SET_TIMER} WHERE role IN ('results', 'notice')
        AND (server, iif(role = 'notice', date(day, '-1 day'), day))
            IN (SELECT server, daily FROM results WHERE member = ?2)"""
    await transaction.run(sql, 0, member)
