"""What this feature adds to the bot."""

from bot.commands.core.feature import Feature
from bot.commands.uno import changes, lobby, play
from solvers.wording import Text

FEATURE = Feature(
    groups={"uno": Text("Play UNO")},
    commands=lobby.COMMANDS,
    controls=lobby.CONTROLS | play.CONTROLS,
    timers=changes.TIMERS,
    standing={"table": changes.standing},
)
