"""Game time, which stands still while the bot is down, so that nobody loses a turn or a record to an outage."""

from collections.abc import Callable


class Clock:
    def __init__(self, wall: Callable[[], float]) -> None:
        self.wall = wall
        self._downtime = 0.0

    def now(self) -> float:
        return self.wall() - self._downtime

    def resume_from(self, game_time: float) -> None:
        self._downtime = self.wall() - game_time

    def to_wall(self, game_time: float) -> float:
        return game_time + self._downtime
