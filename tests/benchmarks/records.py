"""Times /stats, /leaderboard and the daily ranking over a million stored results.

The results span two years and all belong to one server, which is the worst case. Whole commands are timed by the clock.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from bot.app import App
from bot.chat import Command, Member, Place
from bot.storage import Database
from bot.storage.daily_ranks import credit_ranks
from bot.storage.records import Result, write_results
from bot.workers import InlineWorkers
from solvers.catalogue import GAMES, KINDS

SERVER, DAYS, BATCH = 1, 730, 20_000
QUERIES = [
    ("stats", {}),
    ("leaderboard", {}),
    *(("leaderboard", {"game": game, "period": period}) for game in ("uno", "kakuro") for period in ("week", "all")),
    *(("leaderboard", {"game": "daily", "period": period}) for period in ("today", "week", "all")),
]


def result(number, total, members, rng):
    day = datetime.now(UTC).date() - timedelta(days=(total - 1 - number) * DAYS // total)
    kind = rng.choice(GAMES)
    member = min(rng.randrange(members), rng.randrange(members))
    if kind == "uno":
        variant = rng.choice(("people", "computers"))
        return Result(SERVER, number, member, kind, variant, day, rng.random() < 0.3, rng.randrange(200))
    variant = f"{rng.choice(('easy', 'medium', 'hard'))} {rng.choice(('6×6', '8×8'))}"
    daily = str(day) if rng.random() < 0.3 else None
    return Result(SERVER, number, member, kind, variant, day, True, 30, seconds=rng.randrange(30, 900), daily=daily)


async def fill(path, total, members):
    """The worst case: every result belongs to one server."""
    database, rng = await Database.open(path), Random(1)
    await database.run("PRAGMA cache_size = -400000")
    async with database.transaction() as transaction:
        await transaction.run("INSERT INTO servers (id) VALUES (?)", SERVER)
        await transaction.run_many(
            "INSERT INTO members VALUES (?, ?, ?)", [(SERVER, n, f"P{n}") for n in range(members)]
        )
        for start in range(0, total, BATCH):
            numbers = range(start, min(start + BATCH, total))
            await write_results(transaction, [result(number, total, members, rng) for number in numbers])
        for back in range(DAYS):
            await credit_ranks(transaction, SERVER, datetime.now(UTC).date() - timedelta(days=back), KINDS[0])
    await database.close()


async def main(total, members):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bot.db")
        await fill(path, total, members)
        start = time.perf_counter()
        app = await App.open(path, workers=InlineWorkers())
        opening = time.perf_counter() - start
        print(f"{total:,} results by {members:,} members of one server over {DAYS} days: ", end="")
        size = (await asyncio.to_thread(path.stat)).st_size
        print(f"{size / 2**20:.0f} MB, checked and opened in {opening:.1f} s.\n")
        print("| Command | Median ms | Worst ms |\n|---|--:|--:|")
        for name, options in QUERIES:
            times = []
            for member in range(20):
                start = time.perf_counter()
                response = await app.handle(Command(Member(member, "P"), Place(SERVER, 1), name, options))
                times.append((time.perf_counter() - start) * 1000)
                assert response.answer.viewer is None, response.answer.text
            typed = " ".join([name, *(f"{key}:{value}" for key, value in options.items())])
            print(f"| `/{typed}` | {statistics.median(times):.1f} | {max(times):.1f} |")
        await app.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=1_000_000)
    parser.add_argument("--members", type=int, default=5_000)
    arguments = parser.parse_args()
    asyncio.run(main(arguments.results, arguments.members))
