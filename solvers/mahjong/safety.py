"""Pairs that cannot lose a winnable board, for a reason that a player can check without a search.

Taking tiles never blocks another, so any run of pairs that leaves no face half taken is safe.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from solvers.bits import mask_of, members
from solvers.mahjong.rules import Pair
from solvers.mahjong.solve import Problem

_MOST_BETWEEN = 3  # pairs that a player is asked to look ahead


class Reason(NamedTuple):
    technique: str
    pair: Pair
    tiles: tuple[int, ...] = ()  # those that its sentence names
    pairs: tuple[Pair, ...] = ()  # likewise: the pairs to take next, or the one that would lose


def safe_pairs(problem: Problem, pairs: list[Pair]) -> list[Reason]:
    """Those of the free pairs that have the plainest reason."""
    look = _Look(problem)
    tests: tuple[Callable[[Pair], Reason | None], ...] = (look.all_free, look.frees_the_rest, look.forced, look.spare)
    for test in tests:
        if reasons := [reason for pair in pairs if (reason := test(pair))]:
            return reasons
    if len(pairs) == 1:
        return [Reason("only pair", pairs[0])]
    for count in range(1, _MOST_BETWEEN + 1):
        if reasons := [reason for pair in pairs if (reason := look.ahead(pair, count))]:
            return reasons
    return []


def stranded_by(problem: Problem, pair: Pair) -> Pair | None:
    """The last two tiles of the pair's face, if one of them lies on the other; the upper one first."""
    rest = members(problem.group_with(pair[0]) & ~mask_of(pair))
    if len(rest) == 2:
        for upper, lower in (rest, rest[::-1]):
            if problem.stack.above[lower] >> upper & 1:
                return upper, lower
    return None


class _Look:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._stack, self._present = problem, problem.stack, problem.present
        self._free = problem.stack.free(problem.present)

    def _rest(self, pair: Pair) -> int:
        return self._problem.group_with(pair[0]) & ~mask_of(pair)

    def _free_without(self, gone: int) -> int:
        return self._free & ~gone | self._stack.freed_by(gone, self._present & ~gone)

    def all_free(self, pair: Pair) -> Reason | None:
        rest = self._rest(pair)
        return None if rest & ~self._free else Reason("all free" if rest else "last pair", pair)

    def frees_the_rest(self, pair: Pair) -> Reason | None:
        rest = self._rest(pair)
        if rest & ~self._free_without(mask_of(pair)):
            return None
        return Reason("frees the rest", pair)

    def forced(self, pair: Pair) -> Reason | None:
        """Each of the face's other two tiles lies under one of the pair, so neither other way to pair them works."""
        rest = members(self._rest(pair))
        if len(rest) == 2 and all(self._stack.above[tile] & mask_of(pair) for tile in rest):
            return Reason("forced pair", pair)
        return None

    def spare(self, pair: Pair) -> Reason | None:
        """The third free tile of four is in no tile's way, so it loses nothing by waiting for the fourth."""
        rest = self._rest(pair)
        if rest.bit_count() != 2 or not rest & self._free:
            return None
        (spare,), present = members(rest & self._free), self._present
        for _, bit, above, left, right in self._stack.holds[spare]:
            if present & bit and (above >> spare & 1 or (present & left and present & right)):
                return None
        return Reason("spare tile", pair, (spare,))

    def ahead(self, pair: Pair, count: int) -> Reason | None:
        rest = self._rest(pair)
        for gone, between in self._runs(mask_of(pair), rest, count):
            if not rest & ~self._free_without(gone):
                return Reason("look ahead", pair, (), between)
        return None

    def _runs(self, gone: int, kept: int, count: int) -> Iterator[tuple[int, tuple[Pair, ...]]]:
        """Each way to take that many more pairs, a whole face at a time."""
        if not count:
            yield gone, ()
            return
        free = self._free_without(gone)
        for group in self._problem.groups:
            tiles = members(group)
            if not group & (~free | kept) and len(tiles) <= 2 * count:
                pairs = tuple(zip(tiles[::2], tiles[1::2], strict=True))
                for further, later in self._runs(gone | group, kept, count - len(pairs)):
                    yield further, pairs + later
