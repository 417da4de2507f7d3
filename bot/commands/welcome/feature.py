"""What this feature adds to the bot."""

from bot.commands.core.feature import Feature
from bot.commands.welcome import help, play, unfinished

FEATURE = Feature(commands=play.COMMANDS | help.COMMANDS, controls=play.CONTROLS | unfinished.CONTROLS | help.CONTROLS)
