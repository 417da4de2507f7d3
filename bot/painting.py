"""Drawing a message's picture, as a front end is about to send it."""

import logging
from dataclasses import replace

from bot.chat import Message, Picture, markdown
from solvers.wording import Markup, Raw

log = logging.getLogger(__name__)


async def painted(message: Message) -> tuple[Message, Picture | None]:
    """The message without its painter, which holds on to a whole game, and the picture that it drew."""
    if message.picture is None:
        return message, None
    try:
        return replace(message, picture=None), await message.picture()
    except Exception:
        # The move is already saved, so its text and controls must still arrive.
        log.exception("A picture could not be drawn.")
        excuse = markdown(Markup("-# The picture could not be drawn this time."), message.language)
        return replace(message, picture=None, text=Raw(f"{message.text}\n{excuse}")), None
