"""What this feature adds to the bot."""

from bot.commands.classroom import printing, themes
from bot.commands.core.feature import Feature
from solvers.wording import Text

FEATURE = Feature(
    groups={"theme": Text("This server's own word lists")},
    commands=printing.COMMANDS | themes.COMMANDS,
    controls=themes.CONTROLS,
)
