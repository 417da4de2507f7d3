"""Updates that can wait go out when there is room, and in the end."""

import pytest

from bot.chat import Key, Later
from bot.discord_chat.delivery import lanes
from bot.discord_chat.delivery.lanes import Age, Backlog, Held

LATE, ON_TIME = 1, 0


@pytest.fixture
def clock(monkeypatch):
    now = [0]
    monkeypatch.setattr(lanes, "steady_time", lambda: now[0])
    monkeypatch.setattr(lanes.time, "process_time", lambda: 0)
    return now


def held(game, revision):
    return Held(Later(Key(game), revision, build=None), Age(revision, 0))


def released(backlog, lateness, upload_seconds=0):
    return [(later.key.game, later.revision) for later, _ in backlog.release(lateness, upload_seconds)]


def test_only_the_latest_goes_and_only_when_there_is_room(clock):
    backlog = Backlog()
    assert not backlog.hold(held(1, 1))
    assert released(backlog, LATE) == []
    assert all(backlog.hold(held(game, revision)) for game, revision in ((1, 3), (2, 1), (1, 2)))
    assert released(backlog, LATE) == released(backlog, ON_TIME, upload_seconds=2) == []
    assert released(backlog, ON_TIME) == [(1, 3), (2, 1)]


def test_a_bot_that_stays_busy_sends_them_in_the_end(clock):
    backlog = Backlog()
    released(backlog, LATE)
    for game in range(5):
        backlog.hold(held(game, 1))
    clock[0] += 31
    assert [game for _ in range(3) for game, _ in released(backlog, LATE)] == list(range(5))
