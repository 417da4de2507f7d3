"""Sets of digits as bit masks: bit 0 is the digit 1."""

from collections.abc import Sequence
from functools import cache, lru_cache

ANY = 511

DIGITS: list[tuple[int, ...]] = [()]
for _digit in range(1, 10):
    DIGITS += [(*digits, _digit) for digits in DIGITS]
SUM = [sum(digits) for digits in DIGITS]
SIZE = [len(digits) for digits in DIGITS]
BITS = [tuple(1 << digit - 1 for digit in digits) for digits in DIGITS]


def bit(digit: int) -> int:
    return 1 << digit - 1


def sum_range(length: int) -> range:
    """The totals that so many different digits can make."""
    return range(length * (length + 1) // 2, length * (19 - length) // 2 + 1)


@cache
def _sets() -> dict[tuple[int, int | None], list[int]]:
    sets: dict[tuple[int, int | None], list[int]] = {}
    for mask in sorted(range(ANY + 1), key=DIGITS.__getitem__):
        sets.setdefault((SIZE[mask], SUM[mask]), []).append(mask)
        sets.setdefault((SIZE[mask], None), []).append(mask)
    return sets


@lru_cache(maxsize=8192)
def combinations(length: int, total: int | None, used: int = 0) -> tuple[int, ...]:
    """The sets of `length` digits that make the total (any total, if None) without the used digits."""
    return tuple(mask for mask in _sets().get((length, total), ()) if not mask & used)


@lru_cache(maxsize=8192)
def usable(length: int, total: int | None, used: int = 0) -> int:
    """The digits that are in some combination."""
    union = 0
    for mask in combinations(length, total, used):
        union |= mask
    return union


@lru_cache(maxsize=8192)
def needed(length: int, total: int | None, used: int = 0) -> int:
    """The digits that are in every combination."""
    common = usable(length, total, used)
    for mask in combinations(length, total, used):
        common &= mask
    return common


@cache
def _partners(total: int) -> list[int]:
    """For each set of candidates in one of two cells, what the total leaves for the other."""
    table = [0]
    for digit in range(1, 10):
        partner = bit(total - digit) if 1 <= total - digit <= 9 and total != 2 * digit else 0
        table += [mask | partner for mask in table]
    return table


# A family of digit sets is one 512-bit integer, with bit S set if the set S belongs to it.
# Adding a digit to every set that lacks it is then a mask and a shift.
_LACKING = {1 << place: sum(1 << mask for mask in range(ANY + 1) if not mask >> place & 1) for place in range(9)}
_MOVES = [tuple((digit, _LACKING[digit]) for digit in bits) for bits in BITS]


@cache
def _family(length: int, total: int | None) -> int:
    return sum(1 << mask for mask in combinations(length, total))


def fitted(total: int | None, masks: Sequence[int]) -> tuple[int, ...]:
    """Each cell's candidates that are part of some filling of the run; all 0 if it has none."""
    if len(masks) == 2 and total:
        partners = _partners(total)
        return masks[0] & partners[masks[1]], masks[1] & partners[masks[0]]
    reached = 1
    stages = []
    for mask in masks:
        stages.append(reached)
        grown = 0
        for digit, lacking in _MOVES[mask]:
            grown |= (reached & lacking) << digit
        reached = grown
    wanted = reached & _family(len(masks), total)
    kept = []
    for mask in reversed(masks):
        before = stages.pop()
        shrunk = digits = 0
        for digit, lacking in _MOVES[mask]:
            if sets := (wanted >> digit) & lacking & before:
                shrunk |= sets
                digits |= digit
        wanted = shrunk
        kept.append(digits)
    return tuple(reversed(kept))


@lru_cache(maxsize=1 << 14)
def _sets_from(masks: tuple[int, ...]) -> int:
    """The family of the sets that take a different digit from each mask."""
    if not masks:
        return 1
    reached, grown = _sets_from(masks[:-1]), 0
    for digit, lacking in _MOVES[masks[-1]]:
        grown |= (reached & lacking) << digit
    return grown


def extremes(masks: Sequence[int]) -> tuple[int, int]:
    """The lowest and the highest set of different digits that cells with these candidates can hold; 0s if none."""
    # The sets are the bases of a matroid, so the first and the last in the family also have the extreme sums.
    family = _sets_from(tuple(sorted(masks))) or 1
    return (family & -family).bit_length() - 1, family.bit_length() - 1


exact = lru_cache(maxsize=1 << 14)(fitted)


@lru_cache(maxsize=4096)
def count_fillings(total: int | None, masks: tuple[int, ...]) -> int:
    ways = {0: 1}
    for mask in masks:
        longer: dict[int, int] = {}
        for used, count in ways.items():
            for digit in BITS[mask & ~used]:
                longer[used | digit] = longer.get(used | digit, 0) + count
        ways = longer
    return sum(count for used, count in ways.items() if total is None or SUM[used] == total)
