"""Dailies, results and streaks of earlier formats carry over whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat import Member
from tests.bot.storage.kept import Kept

KEPT_ROWS = (
    "SELECT server, day, kind, snapshot FROM dailies",
    "SELECT server, game, round, member, kind, variant, finished, won, points, seconds, hints, daily FROM results",
    "SELECT * FROM totals WHERE kind != 'daily'",
)


@pytest.mark.parametrize("format", [1, 2])
async def test_an_upgrade_keeps_every_row_and_gives_earlier_solves_their_points(tmp_path, format):
    path = Path(__file__).with_name(f"format-{format}.sqlite")
    async with Kept(format).room_in(tmp_path) as room:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as before:
            for query in KEPT_ROWS:
                assert sorted(await room.sql(query)) == sorted(before.execute(query)) != []
        solvers = await room.sql("SELECT member, name FROM results JOIN members USING (server, member) WHERE daily")
        assert solvers or format == 2  # whose one attempt is still open
        for solver in (Member(*row) for row in solvers):
            assert "1 day (longest 1)" in (await room.say(solver, "stats")).text
            table = await room.say(solver, "leaderboard", game="daily", period="week")
            assert f"{solver.name}: 1 point · 1 day" in table.text
