"""What this feature adds to the bot."""

from bot.commands.admin import settings, usage
from bot.commands.core.feature import Feature

FEATURE = Feature(commands=settings.COMMANDS | usage.COMMANDS)
