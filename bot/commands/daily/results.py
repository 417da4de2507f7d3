"""A channel's one message of the day's results. It is stored like a game, so it is sent again after a crash."""

from datetime import date

from bot.chat import DIRECT, Button, Key, Message, Place, heading, lines
from bot.commands.core.context import Services
from bot.commands.core.controls import control_id
from bot.commands.daily.schedule import notice
from bot.commands.daily.week import featured_kind
from bot.commands.puzzles.buttons import PLAY
from bot.commands.records.daily_tables import day_ranking
from bot.storage.dailies import Dailies, outdate_results, renew_results_in
from bot.storage.database import Transaction
from bot.storage.games import Game
from bot.storage.servers import Settings
from solvers.wording import Text

_OTHER_CHANNELS_SECONDS = 30  # so that their edits are few, however many finish
_PLACES_SHOWN = 5


def may_post_in(place: Place, settings: Settings) -> bool:
    """A daily can be reopened anywhere, but is spoken of only where games are played and where it is announced."""
    is_welcome = settings.allows(place) or place.channel == settings.daily_channel
    return is_welcome and place.server != DIRECT and not place.forces_private


async def note_finish(
    services: Services, transaction: Transaction, place: Place, day: date, *, may_post: bool
) -> int | None:
    """Gives the game of this channel's message, which is to be sent at once. Other channels' follow by a timer."""
    now = services.clock.now()
    await outdate_results(transaction, place.server, day, now + _OTHER_CHANNELS_SECONDS)
    if not may_post:
        return None
    if shown := await renew_results_in(transaction, place, day):
        return shown
    game = Game(place, featured_kind(day), "results", str(day), is_open=False)
    await services.games.write(transaction, game, now=now)
    return game.id


async def redraw(services: Services, game: Game) -> list[Message]:
    game.revision = await Dailies(services.database).renew_results(game.id)
    return await (notice if game.role == "notice" else results_messages)(services, game)


async def results_messages(services: Services, game: Game) -> list[Message]:
    day = date.fromisoformat(str(game.day))
    ranking = await day_ranking(services, game.place.server, day, _PLACES_SHOWN)
    text = lines(heading(Text("Daily results, {day}", day=day)), ranking or Text("The field is open."))
    buttons = (
        Button(control_id("daily.next", game.id), PLAY, "primary"),
        Button(control_id("daily.ranking", game.id, day), Text("Ranking")),
    )
    return [Message(game.place, text, rows=(buttons,), key=Key(game.id), revision=game.revision)]
