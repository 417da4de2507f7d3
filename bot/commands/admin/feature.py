"""What this feature adds to the bot."""

from bot.commands.admin import settings
from bot.commands.core.feature import Feature

FEATURE = Feature(commands=settings.COMMANDS)
