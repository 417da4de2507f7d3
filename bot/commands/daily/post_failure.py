"""What stopped a server's daily post."""

from datetime import date

from bot.chat import channel_link
from bot.commands.core.context import Services
from bot.obstacles import Obstacle
from solvers.wording import Markup, Text, joined


async def daily_post_failure(services: Services, server: int) -> Text | None:
    """What went wrong with the latest daily post, unless the next will go to another channel."""
    refused = await services.posts.refused_notice(server)
    if not refused or refused.channel != (await services.servers.settings(server)).daily_channel:
        return None
    day, channel = date.fromisoformat(refused.day), channel_link(refused.channel)
    failure = Markup("I could not post the puzzle of {day} in {channel}.", day=day, channel=channel)
    return joined([failure, Obstacle(refused.refusal).text])
