"""What this feature adds to the bot."""

from bot.commands.classroom import playing, printing, saving, themes
from bot.commands.core.feature import Feature
from solvers.wording import Text

FEATURE = Feature(
    groups={"theme": Text("This server's own word lists")},
    commands=printing.COMMANDS | saving.COMMANDS | themes.COMMANDS,
    controls=saving.CONTROLS | playing.CONTROLS,
)
