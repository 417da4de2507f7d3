"""The puzzle of each day. A week runs from small and easy on Monday to large and hard on Sunday."""

from datetime import date
from functools import partial
from typing import Any, Generic, Literal

import msgspec
from msgspec.structs import replace

from bot.chat import Pending
from bot.commands.core.context import Context
from bot.commands.puzzles import jobs
from bot.resources import ASSETS
from bot.storage.dailies import Dailies
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import BoardT, Made, Options
from solvers.wording import ENGLISH

_GRADES = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
_SIZES = {
    "wordsearch": (8, 10, 10, 12, 13, 13, 15),
    "kakuro": (6, 7, 7, 8, 9, 9, 10),
    "antimagic": (4, 5, 4, 5, 6, 5, 6),
}
# Each weekday's take turns from week to week. The widest layouts are left out, as most play on a phone.
_LAYOUTS = (
    ("gem", "boat"),
    ("mini", "gate"),
    ("heart", "ring"),
    ("roof", "pagoda"),
    ("terraces", "castle", "fish"),
    ("islands", "butterfly", "pyramid"),
    ("lantern", "volcano"),
)


class _StoredDaily(msgspec.Struct, Generic[BoardT]):
    version: Literal[1]
    board: BoardT
    difficulty: str


def featured_kind(day: date) -> str:
    return KINDS[day.toordinal() % len(KINDS)]


def options_on(day: date, kind: str, language: str | None) -> Options:
    weekday, week = day.weekday(), (day.toordinal() - 1) // 7
    if kind == "mahjong":
        return Options(difficulty=_GRADES[weekday], layout=_LAYOUTS[weekday][week % len(_LAYOUTS[weekday])])
    if kind not in _SIZES:
        return replace(puzzle_of(kind).daily, language=language)
    options = Options(difficulty=_GRADES[weekday], size=_SIZES[kind][weekday])
    return replace(options, language=language, theme=_theme(day, language)) if kind == "wordsearch" else options


def _theme(day: date, language: str | None) -> str:
    """They take turns. One is skipped after each round, or a theme would always fall on the same weekday."""
    themes, number = ASSETS.names(f"words/{language or ENGLISH.name}"), day.toordinal()
    return themes[(number + number // len(themes)) % len(themes)]


async def puzzle_of_the_day(context: Context, day: date, kind: str, options: Options, pending: Pending) -> Made[Any]:
    """Stored when first made, so that neither a restart nor an upgrade can change it."""
    dailies, server = Dailies(context.services.database), context.place.server
    async with context.services.lock("daily puzzle", server, kind):
        if stored := await dailies.puzzle(server, day, kind):
            board_type = puzzle_of(kind).board_type
            daily = msgspec.json.decode(stored, type=_StoredDaily[board_type])  # type: ignore[valid-type]
            return Made(daily.board, daily.difficulty)
        work = partial(jobs.generate, kind, replace(options, avoid=await dailies.words_near(server, day, kind)))
        made = await context.search(work, pending, counted=False, others_wait=True, is_ours=True)
        snapshot = msgspec.json.encode(_StoredDaily(1, made.board, made.difficulty)).decode()
        await dailies.save_puzzle(server, day, kind, snapshot)
        return made
