"""What this feature adds to the bot."""

from bot.commands.core.feature import Feature
from bot.commands.importing import commands

FEATURE = Feature(commands=commands.COMMANDS, controls=commands.CONTROLS)
