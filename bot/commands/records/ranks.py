"""Ranks, and how they are shown: as medals in a list, or in words."""

from collections.abc import Hashable, Iterable

from bot.chat import bold, code
from solvers.wording import Template, Text, joined, shortened

_MEDALS = ("🥇", "🥈", "🥉")
_NO_RANK = "▫️"
_LONGEST_NAME = 24
_ORDINALS = {1: Template("{rank}st of {field}"), 2: Template("{rank}nd of {field}"), 3: Template("{rank}rd of {field}")}
_ORDINAL = Template("{rank}th of {field}")


def ranks_of(scores: Iterable[Hashable]) -> list[int]:
    """From 1, for scores that are in order, best first. Equal ones share a rank."""
    first: dict[Hashable, int] = {}
    return [first.setdefault(score, rank) for rank, score in enumerate(scores, 1)]


def badge(rank: int | None) -> str:
    """With no rank, a mark that only keeps the line in step with the others."""
    return _NO_RANK if rank is None else _MEDALS[rank - 1] if rank <= len(_MEDALS) else code(str(rank))


def rank_in_words(rank: int, field: int) -> Text:
    """Such as "3rd of 40"."""
    ordinal = _ORDINAL if rank % 100 in (11, 12, 13) else _ORDINALS.get(rank % 10, _ORDINAL)
    return ordinal.fill(rank=rank, field=field)


def own_rank(rank: int, field: int) -> Text:
    return joined([badge(rank) if rank <= len(_MEDALS) else "🏁", bold(rank_in_words(rank, field))])


def entry(rank: int | None, name: str, record: Text) -> Text:
    return joined([badge(rank), joined([shortened(name, _LONGEST_NAME), record], ": ")])
