"""What this feature adds to the bot."""

from bot.commands.core.feature import Feature
from bot.commands.daily import attempts, schedule
from bot.commands.puzzles.contests import CONTESTS, Contest

CONTESTS["daily"] = Contest(attempts.save_ended, attempts.ending)
FEATURE = Feature(
    commands=attempts.COMMANDS,
    controls=attempts.CONTROLS,
    standing={"notice": schedule.notice},
    chores=(schedule.post_dailies,),
)
