"""What a round adds to its players' records."""

from bot.commands.core.context import Services
from bot.storage.games import Game
from bot.storage.records import Result
from solvers.uno.table import Table


async def results_of(services: Services, game: Game, table: Table) -> list[Result]:
    """The first out wins. Leaving does not dodge a loss, and what a stand-in wins does not count."""
    today = (await services.servers.settings(game.place.server)).day_at(services.clock.wall())
    points = {each.player: each.points for each in table.finishers if not each.by_stand_in}
    excused = set(table.kicked) - points.keys()
    people = {*(chair.player for chair in table.people), *table.leavers} - excused
    return [
        Result(
            server=game.place.server,
            game=game.id,
            round=table.round_number,
            member=game.players[player].member,
            kind="uno",
            variant="people" if len(people) > 1 else "computers",
            finished=today,
            won=player in points and table.place_of(player) == 1,
            points=points.get(player, 0),
            deck=table.rules.deck_name,
            level="" if len(people) > 1 else table.dealt_level or table.easiest_level.key,
        )
        for player in sorted(people)
        if player in game.players and (table.finish or player in table.leavers or player in points)
    ]
