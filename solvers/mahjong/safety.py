"""Pairs that cannot lose a winnable board, for a reason that a player can check without a search.

Taking tiles never blocks another, so any run of pairs that leaves no face half taken is safe. A run may also leave two
tiles of a face if they can wait: whenever a win would have taken them with other partners, they go together instead.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from solvers.bits import mask_of, members
from solvers.mahjong.look import Look
from solvers.mahjong.rules import Pair

_LONGEST_RUN = 6  # pairs that a player is asked to follow
_MOST_RUNS = 600  # tried for one hint; not seconds, so that a position always gives the same hint


class Proof(NamedTuple):
    technique: str
    pair: Pair
    tiles: int = 0  # those that it frees, lies on or leaves waiting
    then: tuple[Pair, ...] = ()  # the pairs to take next

    @property
    def named(self) -> int:
        return self.tiles | mask_of(tile for pair in (self.pair, *self.then) for tile in pair)


def safe_pairs(look: Look, pairs: list[Pair]) -> list[Proof]:
    """Those of the free pairs that have the plainest proof. One that must tell a hidden tile's face comes last."""
    if proofs := [proof for pair in pairs if (proof := _all_free(look, pair))]:
        return proofs
    telling: list[Proof] = []
    tests: tuple[Callable[[Look, Pair], Proof | None], ...] = (_frees_the_rest, _forced, _spare)
    for test in tests:
        proofs = [proof for pair in pairs if (proof := test(look, pair)) and look.in_one_view(proof.named)]
        if plain := [proof for proof in proofs if not proof.tiles & look.hidden]:
            return plain
        telling = telling or proofs
    if len(look.pairs) == 1:
        return [Proof("only pair", pairs[0])]
    return _shortest_runs(look, pairs) or telling


def _all_free(look: Look, pair: Pair) -> Proof | None:
    rest = look.rest(pair)
    return None if rest & ~look.free else Proof("all free" if rest else "last pair", pair)


def _frees_the_rest(look: Look, pair: Pair) -> Proof | None:
    blocked = look.rest(pair) & ~look.free
    return None if blocked & ~look.freed(mask_of(pair)) else Proof("frees the rest", pair, blocked)


def _forced(look: Look, pair: Pair) -> Proof | None:
    """Each of the face's other two tiles lies under the pair, and if it is hidden, under nothing else."""
    rest, taken = look.rest(pair), mask_of(pair)
    if rest.bit_count() != 2:
        return None
    for tile in members(rest):
        covers = look.stack.above[tile] & look.present
        if not covers & taken or (look.hidden >> tile & 1 and covers & ~taken):
            return None
    return Proof("forced pair", pair, rest)


def _spare(look: Look, pair: Pair) -> Proof | None:
    taken = mask_of(pair)
    waiting = _waiting(look, look.rest(pair), taken, look.free | look.freed(taken))
    return Proof("spare tile", pair, waiting) if waiting else None


def _waiting(look: Look, rest: int, gone: int, free: int) -> int:
    """Of a face's last two tiles, one that is free and in no tile's way; or both, if neither is in any tile's way."""
    if rest.bit_count() != 2:
        return 0
    idle = [1 << tile for tile in members(rest & ~look.hidden) if not look.held(tile, gone)]
    return next((tile for tile in idle if tile & free), rest if len(idle) == 2 else 0)


class _Run(NamedTuple):
    pairs: tuple[Pair, ...]
    free: int
    begun: tuple[int, ...]  # what is left of each face that it has half taken


def _shortest_runs(look: Look, pairs: list[Pair]) -> list[Proof]:
    """Runs of tiles in plain sight that begin with one of these pairs, and leave at most one face, which can wait."""
    groups = [group for group in look.problem.groups if (group & look.hidden).bit_count() <= 1]
    runs, tried = {0: _Run((), look.free, ())}, 0
    for _ in range(_LONGEST_RUN):
        longer: dict[int, _Run] = {}
        for gone, run in runs.items():
            for pair in _pairs_among(groups, run.free & ~look.hidden) if gone else pairs:
                taken = gone | mask_of(pair)
                if taken not in longer and (extended := _extended(look, run, pair, taken)):
                    longer[taken] = extended
            if tried + len(longer) > _MOST_RUNS:
                return []
        runs, tried = longer, tried + len(longer)
        if proofs := [proof for gone, run in runs.items() if (proof := _ended(look, run, gone))]:
            return [proof for proof in proofs if not proof.tiles] or proofs
    return []


def _pairs_among(groups: list[int], free: int) -> Iterator[Pair]:
    for group in groups:
        if (tiles := group & free) & tiles - 1:
            yield from combinations(members(tiles), 2)


def _extended(look: Look, run: _Run, pair: Pair, gone: int) -> _Run | None:
    """None if it could not end in time, or in sight."""
    taken, rest = mask_of(pair), look.rest(pair) & ~gone
    begun = (*(left for left in run.begun if not left & taken), *([rest] if rest else []))
    owed = max(0, sum(begun).bit_count() // 2 - 1)
    if len(run.pairs) + 1 + owed > _LONGEST_RUN or (sum(begun) & look.hidden).bit_count() > 1:
        return None
    if not look.in_one_view(gone):
        return None
    return _Run((*run.pairs, pair), run.free & ~taken | look.stack.freed_by(taken, look.present & ~gone), begun)


def _ended(look: Look, run: _Run, gone: int) -> Proof | None:
    left = sum(run.begun)
    if left and not left & ~(run.free & ~look.hidden):
        return None  # one more pair makes a plainer ending
    waiting = _waiting(look, left, gone, run.free)
    if (left and not waiting) or not look.in_one_view(gone | waiting):
        return None
    return Proof("look ahead", run.pairs[0], waiting, run.pairs[1:])
