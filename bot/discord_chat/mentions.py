"""Making the commands that a message names tappable."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.chat import MAX_TEXT, Message
from bot.commands.catalogue import COMMANDS
from solvers.wording import Raw

# Blocks, escaped characters and other code are matched too, so that nothing inside them is taken for a command.
_CODE = re.compile(r"```.*?```|\\.|`/(?P<name>[a-z]+(?: [a-z]+)?)(?: (?P<options>\w+:[^`]*))?`|`[^`]*`", re.DOTALL)


class Mentions:
    def __init__(self) -> None:
        self._ids: dict[str, int] = {}  # empty until Discord has taken the commands

    def learn(self, ids: Mapping[str, int]) -> None:
        """A group's commands share its id."""
        self._ids = {name: ids[top] for name in COMMANDS if (top := name.partition(" ")[0]) in ids}

    def added_to(self, message: Message) -> Message:
        if "`/" not in message.text:
            return message
        text = _CODE.sub(self._mention, message.text)
        return replace(message, text=Raw(text)) if len(text) <= MAX_TEXT else message

    def _mention(self, found: re.Match[str]) -> str:
        """A mention cannot carry options, so they follow it as they were."""
        if (name := found["name"]) not in self._ids:
            return found[0]
        mention = f"</{name}:{self._ids[name]}>"
        return f"{mention} `{found['options']}`" if found["options"] else mention
