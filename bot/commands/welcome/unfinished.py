"""Continue: finding what a member left unfinished. Each game is taken up again by a control of its own feature."""

from dataclasses import replace
from typing import NamedTuple

from bot.chat import MAX_MENU_OPTIONS, Button, Menu, MenuOption, Response, channel_link
from bot.commands.core.context import Context, Handler
from bot.commands.core.controls import Control, control_id, number_in, unknown_control
from bot.commands.puzzles.feature import FEATURE as PUZZLES
from bot.commands.puzzles.sitting import Sitting
from bot.commands.puzzles.views import title, whose
from bot.commands.races.race import Race
from bot.commands.races.running import play as play_race
from bot.commands.races.views import race_title
from bot.commands.uno.feature import FEATURE as UNO
from bot.commands.uno.session import Session
from bot.storage.games import BOARD_ROLES, Game
from bot.storage.unfinished import open_games_of
from solvers.catalogue import KINDS
from solvers.wording import Markup, Text, clipped, joined, listed, verbatim

_LONGEST_LABEL = 100
_START_ONE = Button(control_id("play.menu"), Text("Start a game"), "primary")


class Unfinished(NamedTuple):
    game: Game
    title: Text
    details: Text
    emoji: str


async def unfinished_games(context: Context) -> list[Unfinished]:
    games = await open_games_of(context.services.games, context.member.id, context.place, MAX_MENU_OPTIONS)
    return [found for game in games if (found := _described(context, game))]


def _described(context: Context, game: Game) -> Unfinished | None:
    if game.role in BOARD_ROLES and game.kind in KINDS:
        sitting = Sitting(context.services, game)
        details = joined([whose(sitting), sitting.puzzle.progress(sitting.state.board)], " · ")
        return Unfinished(game, title(sitting), details, sitting.puzzle.emoji)
    if game.role == "race":
        return _race_not_begun(context, Race(context.services, game))
    if game.kind != "uno":
        return None
    session = Session(context.services, game, context.member.id)
    if session.table.seat_of(session.player) is None:
        return None
    return Unfinished(game, verbatim("UNO"), listed(session.seat_names(), most=3), "🃏")


def _race_not_begun(context: Context, race: Race) -> Unfinished | None:
    """Once they have pressed Play, their own board stands for the race."""
    number = race.game.number_of(context.member.id)
    if race.state.started is None or number not in race.seated or race.state.entries[number].board:
        return None
    return Unfinished(race.game, race_title(race), Text.meaning("noun", "Race"), "🏁")


async def continue_any(context: Context) -> Response:
    """The only unfinished game, or else a choice of them."""
    games = await unfinished_games(context)
    if not games:
        return context.reply(Text("You have no unfinished game here."), (_START_ONE,))
    if len(games) == 1:
        return await _take_up(context, games[0].game)
    options = tuple(
        MenuOption(str(game.id), clipped(name, _LONGEST_LABEL), clipped(details, _LONGEST_LABEL), emoji)
        for game, name, details, emoji in games
    )
    menu = Menu(control_id("play.resume"), Text("Choose a game"), options)
    question = context.tell(Text("Which game will you continue?"), menu, (_START_ONE,))
    return Response(question, in_place=context.on_private)


async def continue_chosen(context: Context) -> Response:
    """By a button that names the game, or from the menu of them."""
    if not context.clicked.game and len(context.values) != 1:
        raise unknown_control()
    game_id = context.clicked.game or number_in(context.values[0])
    for found in await unfinished_games(context):
        if found.game.id == game_id:
            return await _take_up(context, found.game)
    return context.reply(Text("That game has ended."), (_START_ONE,))


async def _take_up(context: Context, game: Game) -> Response:
    if game.role in ("table", "paused") and game.place.channel != context.place.channel:
        return context.reply(Markup("Your UNO table is in {channel}.", channel=channel_link(game.place.channel)))
    if game.role == "race":
        if game.place.channel != context.place.channel:
            return context.reply(Markup("Your race is in {channel}.", channel=channel_link(game.place.channel)))
        return await play_race(replace(context, control=Control("race.play", game.id, ()), values=()))
    feature, action = (UNO, "uno.resume") if game.kind == "uno" else (PUZZLES, "pad.open")
    return await feature.controls[action](replace(context, control=Control(action, game.id, ()), values=()))


CONTROLS: dict[str, Handler] = {"play.continue": continue_any, "play.resume": continue_chosen}
