"""What this feature adds to the bot."""

from bot.commands.core.feature import Feature
from bot.commands.daily import attempts, ending, rankings, results, schedule, sharing
from bot.commands.puzzles.contests import CONTESTS, Contest
from bot.storage.dailies import RESULTS_TIMER

CONTESTS["daily"] = Contest(ending.save_ended, ending.ending)
FEATURE = Feature(
    commands=attempts.COMMANDS,
    controls=attempts.CONTROLS | sharing.CONTROLS | rankings.CONTROLS,
    timers={RESULTS_TIMER: results.redraw},
    standing={"notice": schedule.notice, "results": results.results_messages},
    chores=(schedule.post_dailies,),
)
