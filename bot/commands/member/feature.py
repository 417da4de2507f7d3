"""What this feature adds to the bot."""

from bot.commands.core.feature import Feature
from bot.commands.member import forgetting, preferences

FEATURE = Feature(
    chores=(forgetting.finish_erasing,),
    commands=preferences.COMMANDS | forgetting.COMMANDS,
    controls=forgetting.CONTROLS,
)
