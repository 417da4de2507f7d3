"""Where the black cells go: symmetric, connected, about 70% white, with no run of one."""

from random import Random

from solvers.puzzle import Budget

_WHITE_PERCENT = 70


class _Pattern:
    """Judges a square held as one integer, a bit for each white cell, with a spare bit at the end of each row."""

    def __init__(self, size: int, longest: int) -> None:
        self.size, self.longest = size, longest
        self.stride = stride = size + 1
        self.cells = [row * stride + col for row in range(size) for col in range(size)]
        self.everything = sum(1 << cell for cell in self.cells)
        self.wanted = -(-size * size * _WHITE_PERCENT // 100)
        self.lines = [((1 << size) - 1) << row * stride for row in range(size)]
        self.lines += [sum(1 << row * stride + col for row in range(size)) for col in range(size)]
        self.edges = [self.lines[index] for index in (0, size)]

    def flaws(self, white: int) -> int:
        stride, black = self.stride, self.everything & ~white
        count = white.bit_count()
        flaws = max(self.wanted - count, count - self.wanted - 3, 0)
        for step in (1, stride):
            flaws += 2 * (white & ~(white << step) & ~(white >> step)).bit_count()
            flaws += _streaks(white, step, self.longest + 1).bit_count()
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


def make_layout(size: int, longest: int, rng: Random, budget: Budget) -> list[list[bool]]:
    """True for a white cell, without the clue border."""
    pattern = _Pattern(size, longest)
    flips = [1 << cell | 1 << opposite for cell, opposite in zip(pattern.cells, reversed(pattern.cells), strict=True)]
    while True:
        budget.spend()
        white = pattern.everything
        flaws = pattern.flaws(white)
        for _ in range(30 * size * size):
            changed = white ^ rng.choice(flips)
            if rng.random() < 0.5:
                changed ^= rng.choice(flips)
            changed_flaws = pattern.flaws(changed)
            if changed_flaws <= flaws + (2 if rng.random() < 0.1 else 0) and pattern.is_connected(changed):
                white, flaws = changed, changed_flaws
                if not flaws:
                    return [
                        [bool(white >> row * pattern.stride + col & 1) for col in range(size)] for row in range(size)
                    ]
