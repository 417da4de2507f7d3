"""The daily's rankings: a day's times, and the points of a week, a month or all time."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar

from bot.chat import DIRECT, Button, Row, bold, heading, lines, small
from bot.commands.core.context import Context, Services, duration
from bot.commands.core.controls import Refusal, control_id
from bot.commands.puzzles.views import hint_count
from bot.commands.records.periods import PERIOD_NAMES, today_of
from bot.commands.records.ranks import entry, ranks_of
from bot.storage.daily_ranks import MOST_POINTS, DailyPoints, DailyRanks, DailyTime
from bot.storage.records import periods_of
from solvers.catalogue import KINDS, puzzle_of
from solvers.wording import NOTHING, Markup, Raw, Text, joined

Standing = TypeVar("Standing", DailyTime, DailyPoints)

_GAP = Raw("⋯")
_PERIOD_LABELS = {"today": Text("Today"), "week": Text("Week"), "month": Text("Month"), "all": Text("All time")}


def ranks_by_time(times: Sequence[DailyTime]) -> list[int]:
    return ranks_of((time.hints, time.seconds) for time in times)


async def day_ranking(
    services: Services, server: int, day: date, most: int = 3, reader: int | None = None, kind: str | None = None
) -> Text:
    """Each kind's first few, and the reader's own row. For one `kind`, the reader's neighbours too."""
    sections = []
    for each in [kind] if kind else KINDS:
        if times := await DailyRanks(services.database).times(server, day, each):
            solvers = Text.plural("{count} solver", "{count} solvers", count=len(times))
            rows = _rows(times, ranks_by_time(times), _time, most, reader, neighbours=2 if kind else 0)
            sections.append(lines(joined([bold(puzzle_of(each).title), solvers], " · "), rows))
    return lines(*sections)


def check_has_ranking(context: Context) -> None:
    """Direct messages share one set of records, but not with each other."""
    if context.place.server == DIRECT:
        raise Refusal(
            Markup("The daily ranking belongs to a server or a group chat. Here, `/stats` shows your streak.")
        )


async def daily_leaderboard(context: Context, period: str) -> Text:
    check_has_ranking(context)
    services, server, reader, today = context.services, context.place.server, context.member.id, await today_of(context)
    if period == "today":
        title, body = Text("Today's daily puzzles"), await day_ranking(services, server, today, 5, reader)
    else:
        title = Text("Daily puzzles, {period}", period=PERIOD_NAMES[period])
        body = await _points_table(services, server, periods_of(today)[period], reader)
    return lines(heading(title), body or Markup("Nobody has finished one yet. Try `/daily`."))


async def _points_table(services: Services, server: int, period: str, reader: int) -> Text:
    table = await DailyRanks(services.database).table(server, period)
    if not table:
        return NOTHING
    rule = Text(
        "Each day, your best place earns points: {most} for first, down to 1 for last or for playing alone.",
        most=MOST_POINTS,
    )
    return lines(_rows(table, ranks_of(row.points for row in table), _points, 10, reader, neighbours=1), small(rule))


def period_buttons(shown: str | None) -> Row:
    return tuple(
        Button(control_id("daily.table", 0, period), label, disabled=period == shown)
        for period, label in _PERIOD_LABELS.items()
    )


def _time(time: DailyTime) -> Text:
    return joined([Raw(duration(time.seconds)), hint_count(time.hints) if time.hints else None], ", ")


def _points(row: DailyPoints) -> Text:
    points = Text.plural("{count} point", "{count} points", count=row.points)
    return joined([points, Text.plural("{count} day", "{count} days", count=row.days)], " · ")


def _rows(
    standings: Sequence[Standing],
    ranks: Sequence[int],
    record: Callable[[Standing], Text],
    most: int,
    reader: int | None,
    neighbours: int,
) -> Text:
    own = next((index for index, standing in enumerate(standings) if standing.member == reader), None)
    near: range = range(0) if own is None else range(max(0, own - neighbours), own + neighbours + 1)
    shown = sorted(index for index in {*range(most), *near} if index < len(standings))
    rows: list[Text] = []
    for index in shown:
        if index and index - 1 not in shown:
            rows.append(_GAP)
        row = entry(ranks[index], standings[index].name, record(standings[index]))
        rows.append(bold(row) if index == own else row)
    return lines(*rows)
