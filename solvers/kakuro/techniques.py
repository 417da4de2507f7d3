"""The ladder of techniques, which gives both the hints and the grade.

Each technique looks at one run: the total still needed, the digits already used and the empty cells' candidates.
Only `in and out`, which no grade needs, looks at several: see cuts.py.
Fewer candidates never make one weaker, so the order of use does not affect how far a grade can get.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import combinations as choose

from solvers.bits import between
from solvers.kakuro.digits import SIZE, SUM, exact, extremes, fitted, needed, usable
from solvers.kakuro.network import Filter, Masks

LAST_CELL = "last cell"
ONE_COMBINATION = "one combination"
CROSSING = "crossing runs"
BOUNDS = "high and low"
ONLY_PLACE = "only place"
LOCKED_PAIR = "locked pair"
FITTING = "fitting combinations"
IN_AND_OUT = "in and out"
SEARCH = "search"
CHOICE = "free choice"
MISTAKE = "mistake"


def _bounds(total: int | None, used: int, masks: Masks) -> Masks:
    """A cell must make up what the others cannot reach, and leave room for the least that they take."""
    if total is None:
        return masks
    kept = []
    for place, mask in enumerate(masks):
        lowest, highest = extremes(masks[:place] + masks[place + 1 :])
        kept.append(mask & between(total - SUM[highest] - 1, total - SUM[lowest] - 1))
    return tuple(kept)


def _only_place(total: int | None, used: int, masks: Masks) -> Masks:
    """A digit that every combination needs goes in the one cell that can take it."""
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    placed = needed(len(masks), total, used) & once & ~twice
    return tuple([mask & placed or mask for mask in masks]) if placed else masks


def locked_pairs(masks: Masks) -> Iterator[tuple[int, int]]:
    """The places of two cells that have only two digits between them."""
    return (pair for pair in choose(range(len(masks)), 2) if SIZE[masks[pair[0]] | masks[pair[1]]] == 2)


def _locked_pair(total: int | None, used: int, masks: Masks) -> Masks:
    kept = list(masks)
    for first, second in locked_pairs(masks):
        for place in range(len(masks)):
            if place not in (first, second):
                kept[place] &= ~(masks[first] | masks[second])
    return tuple(kept)


# Easiest first. The easy grade needs none of these: only the digits that each run's combinations use.
TECHNIQUES: dict[str, Callable[[int | None, int, Masks], Masks]] = {
    name: lru_cache(maxsize=4096)(technique)
    for name, technique in (
        (BOUNDS, _bounds),
        (ONLY_PLACE, _only_place),
        (LOCKED_PAIR, _locked_pair),
        (FITTING, lambda total, used, masks: fitted(total, masks)),
    )
}
LADDER = (LAST_CELL, ONE_COMBINATION, CROSSING, *TECHNIQUES, IN_AND_OUT)
RUNGS = {"easy": (), "medium": (BOUNDS, ONLY_PLACE), "hard": tuple(TECHNIQUES)}


def grade_of(technique: str) -> str:
    if technique in (LAST_CELL, ONE_COMBINATION, CROSSING):
        return "easy"
    return "medium" if technique in RUNGS["medium"] else "hard"


@cache
def grade_filter(grade: str) -> Filter:
    """All that a grade's techniques can rule out in one run."""
    if grade == "hard":
        return exact  # which finds whatever the others do
    techniques = [TECHNIQUES[name] for name in RUNGS[grade]]

    @lru_cache(maxsize=1 << 14)
    def narrow(total: int | None, masks: Masks) -> Masks:
        while True:
            used = 0
            undecided = []
            for mask in masks:
                if mask & mask - 1:
                    undecided.append(mask)
                else:
                    used |= mask
            left = None if total is None else total - SUM[used]
            if SIZE[used] + len(undecided) < len(masks) or (left and not undecided):
                return (0,) * len(masks)
            allowed = usable(len(undecided), left, used)
            kept = tuple([mask & allowed for mask in undecided])
            for technique in techniques:
                kept = technique(left, used, kept)
            if list(kept) == undecided:
                return masks
            fresh = iter(kept)
            masks = tuple([next(fresh) if mask & mask - 1 else mask for mask in masks])

    return narrow
