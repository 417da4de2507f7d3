"""What this feature adds to the bot."""

from bot.commands.core.feature import Feature
from bot.commands.puzzles.contests import CONTESTS, Contest
from bot.commands.races import ending, lobby, running

CONTESTS["racer"] = Contest(ending.save_ended, ending.ending)
FEATURE = Feature(
    commands=lobby.COMMANDS,
    controls=lobby.CONTROLS | running.CONTROLS,
    timers=running.TIMERS,
    standing={"race": running.standing},
)
