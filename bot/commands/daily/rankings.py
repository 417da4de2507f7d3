"""The buttons that show the daily's rankings, in private and with the reader's own row."""

from bot.chat import Response, heading, lines
from bot.commands.core.context import Context, Handler
from bot.commands.core.controls import unknown_control
from bot.commands.daily.days import clicked_day
from bot.commands.records.daily_tables import check_has_ranking, daily_leaderboard, day_ranking, period_buttons
from bot.commands.records.periods import PERIOD_NAMES
from solvers.catalogue import KINDS
from solvers.wording import Text


async def show_day(context: Context) -> Response:
    check_has_ranking(context)
    day, kind = clicked_day(context), next(iter(context.clicked.arguments[1:]), None)
    if kind not in (None, *KINDS):
        raise unknown_control()
    ranking = await day_ranking(context.services, context.place.server, day, 3, context.member.id, kind)
    text = lines(heading(Text("Daily results, {day}", day=day)), ranking or Text("The field is open."))
    return context.reply(text, period_buttons(None))


async def show_period(context: Context) -> Response:
    if (period := context.clicked.word(0)) not in PERIOD_NAMES:
        raise unknown_control()
    text = await daily_leaderboard(context, period)
    return Response(context.tell(text, period_buttons(period)), in_place=context.on_private)


CONTROLS: dict[str, Handler] = {"daily.ranking": show_day, "daily.table": show_period}
