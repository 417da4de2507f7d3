"""All that a feature adds to the bot, which each declares in its own `feature.py`."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.chat import Message, Response
from bot.commands.core.context import Context, Handler, Services, Spec, Timer
from bot.storage.games import Game
from solvers.wording import Text

Standing = Callable[[Services, Game], Awaitable[list[Message]]]
Chore = Callable[[Services], Awaitable[list[Message]]]
Recovery = Callable[[Context, Any], Response]


@dataclass(frozen=True, kw_only=True)
class Feature:
    groups: Mapping[str, Text] = field(default_factory=dict)  # the description of "uno" in "uno new"
    commands: Mapping[str, Spec] = field(default_factory=dict)
    controls: Mapping[str, Handler] = field(default_factory=dict)  # by the action in a control's id
    timers: Mapping[str, Timer] = field(default_factory=dict)
    # For each role that a channel sees, a game's public messages as they should stand, the main one first.
    standing: Mapping[str, Standing] = field(default_factory=dict)
    chores: tuple[Chore, ...] = ()  # done at every tick
    # How to answer a request that raised one of the feature's own exceptions.
    recoveries: Mapping[type[Exception], Recovery] = field(default_factory=dict)


def combined(features: Iterable[Feature]) -> Feature:
    whole = Feature()
    for part in features:
        whole = Feature(
            groups={**whole.groups, **part.groups},
            commands={**whole.commands, **part.commands},
            controls={**whole.controls, **part.controls},
            timers={**whole.timers, **part.timers},
            standing={**whole.standing, **part.standing},
            chores=(*whole.chores, *part.chores),
            recoveries={**whole.recoveries, **part.recoveries},
        )
    return whole
