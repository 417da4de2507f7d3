"""Where the black cells go: symmetric, connected, about 70% white, with no run of one."""

from collections.abc import Callable
from itertools import product
from random import Random

from solvers.puzzle import Budget

_WHITE_PERCENT = 70
# A half turn leaves small boards too few layouts. By size, how many of the symmetries serve.
_SYMMETRY_COUNTS = {5: 5, 6: 3}
# By size, the most cells less runs. With more, the sums hardly ever settle every digit, and trying wastes the time.
_MOST_FREEDOM = {5: 8, 6: 11, 7: 16, 8: 20}
_SETTLING = 0.1  # the chance that a small board stops at a flawless layout, since the first is often the same one
# Each gives a cell's twin, from its row, its column and the last of either.
_SYMMETRIES: tuple[Callable[[int, int, int], tuple[int, int]], ...] = (
    lambda row, col, last: (last - row, last - col),
    lambda row, col, last: (col, row),
    lambda row, col, last: (last - col, last - row),
    lambda row, col, last: (row, last - col),
    lambda row, col, last: (last - row, col),
)


class _Pattern:
    """Judges a square held as one integer, a bit for each white cell, with a spare bit at the end of each row."""

    def __init__(self, size: int, longest: int) -> None:
        self.size, self.longest = size, longest
        self.stride = stride = size + 1
        self.everything = sum(self.bit(row, col) for row in range(size) for col in range(size))
        self.wanted = -(-size * size * _WHITE_PERCENT // 100)
        self.lines = [((1 << size) - 1) << row * stride for row in range(size)]
        self.lines += [sum(1 << row * stride + col for row in range(size)) for col in range(size)]
        self.edges = [self.lines[index] for index in (0, size - 1, size, -1)]

    def bit(self, row: int, col: int) -> int:
        return 1 << row * self.stride + col

    def flaws(self, white: int, long_runs: int) -> int:
        stride, black = self.stride, self.everything & ~white
        count = white.bit_count()
        flaws = max(self.wanted - count, count - self.wanted - 3, 0)
        if most := _MOST_FREEDOM.get(self.size):
            runs = (white & ~(white << 1)).bit_count() + (white & ~(white << stride)).bit_count()
            flaws += max(count - runs - most, 0)
        for step in (1, stride):
            flaws += 2 * (white & ~(white << step) & ~(white >> step)).bit_count()
            flaws += (_streaks(white, step, self.longest + 1) & ~_streaks(long_runs, step, 2)).bit_count()
            # Wide open areas rarely have one solution, and slabs of black look dull.
            flaws += _streaks(_streaks(white, step, 4), stride + 1 - step, 4).bit_count()
            flaws += _streaks(_streaks(black, step, 3), stride + 1 - step, 2).bit_count()
        return flaws + sum(2 * (white & edge).bit_count() < self.size - 1 for edge in self.edges)

    def is_connected(self, white: int) -> bool:
        reached, grown = 0, white & -white
        while grown != reached:
            reached = grown
            grown = white & (grown | grown << 1 | grown >> 1 | grown << self.stride | grown >> self.stride)
        return reached == white and all(white & line for line in self.lines)


def _streaks(cells: int, step: int, length: int) -> int:
    """The cells at which so many in a line begin."""
    for _ in range(length - 1):
        cells &= cells >> step
    return cells


def make_layout(size: int, longest: int, rng: Random, budget: Budget, has_long_run: bool = False) -> list[list[bool]]:
    """True for a white cell, without the clue border. Only the long run and its twin exceed `longest`."""
    pattern, span = _Pattern(size, longest), range(size)
    while True:
        budget.spend()
        twin = rng.choice(_SYMMETRIES[: _SYMMETRY_COUNTS.get(size, 1)])
        twins = {cell: pattern.bit(*cell) | pattern.bit(*twin(*cell, size - 1)) for cell in product(span, span)}
        long_runs, ends = _long_run(size, twins, rng) if has_long_run else (0, 0)
        flips = [cells for cells in twins.values() if not cells & (long_runs | ends)]
        white = pattern.everything & ~ends
        flaws = pattern.flaws(white, long_runs)
        for _ in range(30 * size * size):
            changed = white ^ rng.choice(flips)
            if rng.random() < 0.5:
                changed ^= rng.choice(flips)
            changed_flaws = pattern.flaws(changed, long_runs)
            if changed_flaws <= flaws + (2 if rng.random() < 0.1 else 0) and pattern.is_connected(changed):
                white, flaws = changed, changed_flaws
                if not flaws and (size not in _SYMMETRY_COUNTS or rng.random() < _SETTLING):
                    return [[bool(white & pattern.bit(row, col)) for col in span] for row in span]


def _long_run(size: int, twins: dict[tuple[int, int], int], rng: Random) -> tuple[int, int]:
    """The white cells of a run of 8 or 9 and of its twin, and the black cells at their ends."""
    length, line, is_across = rng.choice((8, 9)), rng.randrange(1, (size - 1) // 2), rng.random() < 0.5
    start = rng.randrange(size - length + 1)
    cells = [twins.get((line, at) if is_across else (at, line), 0) for at in range(start - 1, start + length + 1)]
    return sum(cells[1:-1]), cells[0] | cells[-1]
