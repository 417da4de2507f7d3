"""Medals for a list of scores."""

from collections.abc import Hashable, Iterable

from bot.commands.records.ranks import badge, ranks_of


def places_of(scores: Iterable[Hashable]) -> list[str]:
    return [badge(rank) for rank in ranks_of(scores)]
