"""What this feature adds to the bot."""

from bot.commands.core.feature import Feature
from bot.commands.welcome import help

FEATURE = Feature(commands=help.COMMANDS, controls=help.CONTROLS)
