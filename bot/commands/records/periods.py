"""The periods that records are kept by."""

from datetime import date

from bot.commands.core.context import Context
from solvers.wording import Text

PERIOD_NAMES = {
    "today": Text.meaning("period", "today"),
    "week": Text("this week"),
    "month": Text("this month"),
    "all": Text("all time"),
}


async def today_of(context: Context) -> date:
    return (await context.settings()).day_at(context.services.clock.wall())
