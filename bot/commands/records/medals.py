"""Medals and places."""

from collections.abc import Sequence

from bot.chat import code

_MEDALS = ("🥇", "🥈", "🥉")


def places_of(scores: Sequence[object]) -> list[str]:
    """For scores that are in order, best first. Equal ones share a place."""
    ranks = [scores.index(score) for score in scores]
    return [_MEDALS[rank] if rank < len(_MEDALS) else code(str(rank + 1)) for rank in ranks]
