"""What this feature adds to the bot."""

from bot.commands.core.feature import Feature
from bot.commands.records import stats

FEATURE = Feature(commands=stats.COMMANDS)
