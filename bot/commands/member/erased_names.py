"""Taking an erased member's name off the races and open boards that show it."""

from collections.abc import Iterable

from bot.chat import Update
from bot.commands.core.context import Services
from bot.commands.puzzles.sitting import Sitting
from bot.commands.puzzles.views import public_board, refreshed
from bot.commands.races.race import Race
from bot.commands.races.views import race_messages


async def games_naming(services: Services, member: int) -> list[int]:
    """Ask before erasing the member, since nothing links them to these afterwards."""
    boards = [game for game in await services.games.played_by(member, "shared") if game.is_open]
    return [game.id for game in (*boards, *await services.games.played_by(member, "race"))]


async def redrawn(services: Services, game_ids: Iterable[int]) -> list[Update]:
    """The messages of those games, once the member has been erased."""
    messages: list[Update] = []
    for game_id in game_ids:
        async with services.game_lock(game_id):
            game = await services.games.load(game_id)
            if game and game.role == "race":
                race = Race(services, game)
                if not race.seated and race.state.started is None:
                    race.close()
                await race.save()
                messages += await race_messages(race)
            elif game and game.is_open:
                sitting = Sitting(services, game)
                await sitting.save()
                messages += [public_board(sitting), *refreshed(sitting)]
    return messages
