"""What this feature adds to the bot."""

from bot.commands.core.feature import Feature
from bot.commands.lessons import choosing, studying

FEATURE = Feature(commands=choosing.COMMANDS, controls=choosing.CONTROLS | studying.CONTROLS)
