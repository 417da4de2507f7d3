"""What belongs to a server as a whole: its settings, its daily puzzles, and whether the bot is still in it."""

import json
from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

import msgspec

from bot.chat import DIRECT, Place
from bot.storage.database import Database
from bot.storage.erasure import DAY, UNUSED_INSTALL_DAYS

# Zones are up to 26 hours apart, so the days after a held one catch up with the new zone by being short.
_SHORTEST_DAY = DAY // 2


class Settings(msgspec.Struct, frozen=True):
    channels: tuple[int, ...] = ()  # where games may start; none means anywhere
    house_rules: tuple[str, ...] = ()
    strategy: str = "sharp"
    turn_seconds: int = 90
    turn_pings: bool = True
    language: str | None = None  # until it is set, a theme's name decides
    bot_language: str | None = None  # until it is set, Discord's locales decide
    own_words: str = "filtered"  # who may show their own words in public: or "everyone", or "moderators"
    daily_channel: int | None = None
    daily_time: str | None = None  # HH:MM
    time_zone: str = "UTC"  # a name, or an offset such as UTC+07:00
    held_day: tuple[date, float] | None = None  # a day that goes on until this time, though the zone has changed

    def allows(self, place: Place) -> bool:
        return not self.channels or place.channel in self.channels or place.parent in self.channels

    @property
    def zone(self) -> tzinfo:
        is_offset = self.time_zone.startswith(("UTC+", "UTC-"))
        return datetime.strptime(self.time_zone, "UTC%z").tzinfo or UTC if is_offset else ZoneInfo(self.time_zone)

    def day_at(self, wall_time: float) -> date:
        in_zone = datetime.fromtimestamp(wall_time, self.zone).date()
        if not self.held_day:
            return in_zone
        held, until = self.held_day
        if wall_time < until:
            return held
        return min(in_zone, held + timedelta(days=1 + (wall_time - until) // _SHORTEST_DAY))

    def end_of(self, day: date) -> float:
        midnight = datetime.combine(day + timedelta(days=1), time(), self.zone).timestamp()
        if not self.held_day or day < self.held_day[0]:
            return midnight
        held, until = self.held_day
        return max(midnight, until + (day - held).days * _SHORTEST_DAY)


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._settings: dict[int, Settings] = {}  # every message asks for its server's language

    async def settings(self, server: int) -> Settings:
        if server not in self._settings:
            rows = await self._database.run("SELECT settings FROM servers WHERE id = ?", server)
            self._settings[server] = msgspec.json.decode(rows[0][0], type=Settings) if rows else Settings()
        return self._settings[server]

    def forget_settings(self) -> None:
        """For when rows may have been deleted."""
        self._settings.clear()

    async def save_settings(self, server: int, settings: Settings) -> None:
        sql = "INSERT INTO servers (id, settings) VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET settings = ?2"
        await self._database.run(sql, server, msgspec.json.encode(settings).decode())
        self._settings[server] = settings

    async def save_schedule(self, server: int, settings: Settings, next_post: float | None) -> None:
        sql = """INSERT INTO servers (id, settings, next_post) VALUES (?1, ?2, ?3)
            ON CONFLICT (id) DO UPDATE SET settings = ?2, next_post = ?3"""
        await self._database.run(sql, server, msgspec.json.encode(settings).decode(), next_post)
        self._settings[server] = settings

    async def with_post_due(self, wall_time: float, most: int) -> list[int]:
        """Also those that were scheduled while the system's clock was days ahead."""
        sql = """SELECT id FROM servers WHERE next_post <= ?1 AND removed IS NULL AND is_served(id) UNION ALL
            SELECT id FROM servers WHERE next_post > ?1 + 4 * 86400 AND removed IS NULL AND is_served(id) LIMIT ?2"""
        return [server for (server,) in await self._database.run(sql, wall_time, most)]

    async def has_daily_puzzle_since(self, server: int, day: str) -> bool:
        return bool(await self._database.run("SELECT 1 FROM dailies WHERE server = ? AND day >= ?", server, day))

    async def open_games(self, server: int) -> list[int]:
        rows = await self._database.run("SELECT id FROM games WHERE server = ? AND open ORDER BY id", server)
        return [game for (game,) in rows]

    async def known(self) -> set[int]:
        return {server for (server,) in await self._database.run("SELECT id FROM servers")} - {DIRECT}

    async def mark_present(self, servers: Collection[int]) -> None:
        sql = """UPDATE servers SET removed = NULL, used_without_bot = NULL
            WHERE id IN (SELECT value FROM json_each(?)) AND (removed IS NOT NULL OR used_without_bot IS NOT NULL)"""
        await self._database.run(sql, json.dumps(list(servers)))

    async def mark_used_without_bot(self, server: int, game_time: float) -> None:
        """Discord neither lists a server that installed only the commands, nor says when it stops using them."""
        sql = """INSERT INTO servers (id, used_without_bot) VALUES (?1, ?2)
            ON CONFLICT (id) DO UPDATE SET used_without_bot = ?2, removed = NULL"""
        await self._database.run(sql, server, game_time)

    async def mark_removed(self, servers: Collection[int], game_time: float) -> None:
        """Not those that are in use without the bot."""
        sql = """UPDATE servers SET removed = ? WHERE id IN (SELECT value FROM json_each(?)) AND removed IS NULL
            AND (used_without_bot IS NULL OR used_without_bot <= ?)"""
        await self._database.run(sql, game_time, json.dumps(list(servers)), game_time - UNUSED_INSTALL_DAYS * DAY)
