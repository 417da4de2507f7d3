"""/usage: whether the bot is used in this server."""

from datetime import timedelta

from bot.chat import Response, bullet, heading, labelled, lines, small
from bot.commands.core.context import Context, Spec
from bot.commands.core.controls import Refusal
from bot.storage.erasure import DAY
from bot.storage.usage import ALL_KINDS, Usage, usage_since
from solvers.catalogue import KINDS, puzzle_of
from solvers.wording import Markup, Text, joined

_PERIODS = (7, 30)  # in days, counting today


async def usage(context: Context) -> Response:
    if not context.place.is_server:
        raise Refusal(Markup("Usage is counted for a server. Use `/usage` there."))
    if not context.member.manages_server:
        raise Refusal(Text("You need the Manage Server permission to see how much is played."))
    periods = [await _period(context, days) for days in _PERIODS]
    return context.reply(lines(*periods, small(Text("Games with a result count, and so do those still open."))))


async def _period(context: Context, days: int) -> Text:
    services, settings = context.services, await context.settings()
    wall_time = services.clock.wall()
    first_day = settings.day_at(wall_time) - timedelta(days=days - 1)
    age = wall_time - settings.end_of(first_day) + DAY
    counts = await usage_since(services.database, context.place.server, first_day, services.clock.now() - age)
    title = heading(Text("The last {days} days", days=days))
    if not counts:
        return lines(title, Markup("Nothing was played. `/play post:True` posts a panel of games for you to pin."))
    total = _figures(counts.pop(ALL_KINDS))
    return lines(title, total, *(bullet(labelled(_name(kind), _figures(count))) for kind, count in counts.items()))


def _name(kind: str) -> str:
    return puzzle_of(kind).title if kind in KINDS else kind.upper()


def _figures(usage: Usage) -> Text:
    games = Text.plural("{count} game", "{count} games", count=usage.games)
    players = Text.plural("{count} player", "{count} players", count=usage.players)
    dailies = Text.plural("{count} daily", "{count} dailies", count=usage.dailies)
    return joined([games, players, dailies if usage.dailies else None], " · ")


COMMANDS = {"usage": Spec(usage, Text("See how much is played in this server (Manage Server)"), for_managers=True)}
