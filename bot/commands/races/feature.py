"""What this feature adds to the bot."""

from bot.commands.core.feature import Feature
from bot.commands.races import lobby, running

FEATURE = Feature(
    commands=lobby.COMMANDS,
    controls=lobby.CONTROLS | running.CONTROLS,
    timers=running.TIMERS,
    standing={"race": running.standing},
)
