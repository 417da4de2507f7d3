"""Checking a choice among named options, such as a difficulty or a method."""

from collections.abc import Collection

from solvers.prose import listed, quoted
from solvers.puzzle import PuzzleError


def chosen(typed: str | None, names: Collection[str], noun: str, default: str) -> str:
    """The name that was meant, in whichever letter case it was typed."""
    name = (typed or "").strip().lower() or default
    if name not in names:
        raise PuzzleError(f"{quoted(typed or name)} is not a {noun}. Choose {listed(names, 'or')}.")
    return name
