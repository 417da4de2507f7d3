"""What a racer's own pad says once their board has ended."""

from collections.abc import Sequence

from bot.chat import Message, lines
from bot.commands.puzzles.contests import Ending
from bot.commands.puzzles.sitting import Sitting
from bot.commands.races.race import Race, Racer, race_of
from bot.commands.races.views import afterwards, play_meanwhile
from bot.commands.records.ranks import own_rank, ranks_of
from bot.storage.records import Result
from solvers.wording import NOTHING, Text


async def save_ended(sitting: Sitting, results: list[Result]) -> list[Message]:
    """The race notices at its next standings, so that racers never wait for its lock."""
    await sitting.services.games.save(sitting.packed(), now=sitting.services.clock.now(), results=results)
    return []


async def ending(sitting: Sitting) -> Ending:
    race = await race_of(sitting)
    return ending_in(race, await race.racers(), sitting) if race else Ending()


def ending_in(race: Race, racers: Sequence[Racer], sitting: Sitting) -> Ending:
    return Ending(_rank(race, racers, sitting), ((play_meanwhile(race),) if race.game.is_open else afterwards(race),))


def _rank(race: Race, racers: Sequence[Racer], sitting: Sitting) -> Text:
    finishers = [racer for racer in racers if racer.score and not race.state.is_void]
    for rank, racer in zip(ranks_of(racer.score for racer in finishers), finishers, strict=True):
        if racer.sitting and racer.sitting.game.id == sitting.game.id:
            may_fall = race.game.is_open and any(other.could_beat(sitting.hints_used) for other in racers)
            caveat = Text("Someone with fewer hints is still racing, and could pass you.") if may_fall else None
            return lines(own_rank(rank, len(racers)), caveat)
    return NOTHING
