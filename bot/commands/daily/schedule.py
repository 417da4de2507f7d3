"""The scheduled post of the day's puzzle. It is stored like a game, so a crash before sending does not lose it."""

from datetime import date, datetime, time, timedelta

from bot.chat import Button, Key, Message, Place, bold, code, lines
from bot.commands.core.context import Services
from bot.commands.core.controls import control_id
from bot.commands.daily.week import featured_kind
from bot.commands.puzzles.buttons import PLAY
from bot.commands.records.daily_tables import day_ranking
from bot.storage.games import Game
from bot.storage.servers import Settings
from solvers.catalogue import puzzle_of
from solvers.wording import Markup, Text

_POSTS_A_TICK = 10


def play_button(day: date, kind: str) -> Button:
    return Button(control_id("daily.open", 0, day, kind), PLAY, "primary")


def _post_time(settings: Settings, day: date) -> float:
    """On a day when the clocks skip that time it is an hour later; when they repeat it, the first."""
    assert settings.daily_time
    moment = datetime.combine(day, time.fromisoformat(settings.daily_time), settings.zone).timestamp()
    # After a change of zone, the day before may run past that time.
    return max(moment, settings.end_of(day - timedelta(days=1)))


async def next_post_time(services: Services, server: int, settings: Settings, wall_time: float) -> float | None:
    if not settings.daily_channel or not settings.daily_time:
        return None
    today = settings.day_at(wall_time)
    first = int(await services.games.has_notice_since(server, str(today)))
    times = (_post_time(settings, today + timedelta(days=ahead)) for ahead in range(first, 4))
    return next(moment for moment in times if moment > wall_time)


async def post_dailies(services: Services) -> list[Message]:
    """Only today's post is ever made, however many days were missed."""
    wall_time, messages = services.clock.wall(), []
    for server in await services.servers.with_post_due(wall_time, _POSTS_A_TICK):
        async with services.lock("settings", server):
            settings = await services.servers.settings(server)
            today = settings.day_at(wall_time)
            if (
                settings.daily_channel
                and settings.daily_time
                and _post_time(settings, today) <= wall_time
                and not await services.games.has_notice_since(server, str(today))
            ):
                place = Place(server, settings.daily_channel)
                game = Game(place, featured_kind(today), "notice", str(today), is_open=False)
                await services.games.save(game, now=services.clock.now())
                messages += await notice(services, game)
            await services.servers.save_schedule(
                server, settings, await next_post_time(services, server, settings, wall_time)
            )
    return messages


async def notice(services: Services, game: Game) -> list[Message]:
    """The post, or nothing once its day has passed."""
    today = (await services.servers.settings(game.place.server)).day_at(services.clock.wall())
    if game.day != str(today):
        return []
    ranking = await day_ranking(services, game.place.server, today - timedelta(days=1))
    nobody = Text("Nobody finished yesterday's. The field is open.")
    text = Markup(
        "### Today's puzzle: {title}\n"
        "{day}. Everyone gets the same board, hidden until **Play** starts your clock.\n\n"
        "{yesterday}\n"
        "-# There is one of each kind: try {example}.",
        title=puzzle_of(game.kind).title,
        day=today,
        yesterday=lines(bold(Text("Yesterday's best")), ranking) if ranking else nobody,
        example=code(f"/daily kind:{featured_kind(today + timedelta(days=1))}"),
    )
    rows = ((play_button(today, game.kind),),)
    return [Message(game.place, text, rows=rows, key=Key(game.id), revision=game.revision)]
