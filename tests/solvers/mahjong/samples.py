"""Boards for tests, and a referee that knows only the rules and shares no code with the product."""

from functools import cache
from itertools import combinations
from random import Random

from bot.resources import ASSETS
from solvers.mahjong.faces import full_set
from solvers.mahjong.generate import load_layout
from solvers.mahjong.puzzle import PUZZLE
from solvers.mahjong.rules import Board, Position, Tile
from solvers.puzzle import Budget, Options


def unhurried():
    return Budget(600)


def dealt(layout, seed):
    return PUZZLE.generate(Options(layout=layout), Random(seed), unhurried(), ASSETS).board


def shuffled(layout, seed):
    """Faces placed at random, so that the board may be impossible."""
    spots = load_layout(layout, ASSETS)
    faces = [face for group in full_set()[: len(spots) // 4] for face in group]
    Random(seed).shuffle(faces)
    return Board(tuple(Tile(*spot, face) for spot, face in zip(spots, faces, strict=True)))


def row(faces):
    """One row on the table, labelled AB, AC, AD and so on."""
    return PUZZLE.read("\n".join(f"{2 * place} 0 0 {face}" for place, face in enumerate(faces.split())))


def heap(seed, most_pairs=8):
    """A small random heap, with half-tile offsets, overhangs and groups of any even size."""
    rng = Random(seed)
    count, width, height = 2 * rng.randint(1, most_pairs), rng.randint(3, 12), rng.randint(1, 4)
    spots = []
    while len(spots) < count:
        x, y = rng.randrange(width), rng.randrange(height)
        if rng.random() < 0.6:
            x, y = x - x % 2, y - y % 2
        spots.append((x, y, max((z + 1 for a, b, z in spots if abs(a - x) < 2 and abs(b - y) < 2), default=0)))
    groups, size = full_set(), rng.choice((2, 4, 4, 4, 6, 8, 16))
    rng.shuffle(groups)
    faces = [groups[place // size][place % 4] for place in range(count)]
    rng.shuffle(faces)
    return Board(tuple(Tile(*spot, face) for spot, face in zip(spots, faces, strict=True)))


class Referee:
    def __init__(self, text):
        tiles = [(int(x), int(y), int(z), face) for x, y, z, face in map(str.split, text.splitlines())]
        self.all = frozenset(range(len(tiles)))
        self.kinds = [face[0] if face[0] in "FS" else face for *_, face in tiles]
        self.holders = []
        for x, y, z, _ in tiles:
            near = [(other, a - x, c - z) for other, (a, b, c, _) in enumerate(tiles) if abs(b - y) < 2]
            above = {other for other, across, up in near if up > 0 and abs(across) < 2}
            left, right = ({other for other, *offset in near if offset == [side, 0]} for side in (-2, 2))
            self.holders.append((above, left, right))
        self.can_win = cache(self._can_win)
        self.fewest_pairs_to_remove = cache(self._fewest_pairs_to_remove)

    def is_free(self, tile, left_over):
        above, left, right = self.holders[tile]
        return above.isdisjoint(left_over) and (left.isdisjoint(left_over) or right.isdisjoint(left_over))

    def moves(self, left_over):
        free = [tile for tile in sorted(left_over) if self.is_free(tile, left_over)]
        return [{a, b} for a, b in combinations(free, 2) if self.kinds[a] == self.kinds[b]]

    def replay(self, pairs):
        """The tiles left after these pairs, each of which must be legal."""
        left_over = self.all
        for first, second in pairs:
            assert first != second and {first, second} <= left_over
            assert self.kinds[first] == self.kinds[second]
            assert self.is_free(first, left_over) and self.is_free(second, left_over)
            left_over -= {first, second}
        return left_over

    def _can_win(self, left_over):
        return not left_over or any(self.can_win(left_over - move) for move in self.moves(left_over))

    def _fewest_pairs_to_remove(self, tile, left_over, keep_winnable):
        if keep_winnable and not self.can_win(left_over):
            return None
        if tile not in left_over:
            return 0
        counts = [self.fewest_pairs_to_remove(tile, left_over - move, keep_winnable) for move in self.moves(left_over)]
        return min((count + 1 for count in counts if count is not None), default=None)


def referee_of(board):
    return Referee(PUZZLE.write(board))


def can_win(board):
    referee = referee_of(board)
    return referee.can_win(referee.all)


def free_pairs(board):
    position = Position(board)
    return [" ".join(position.named(pair)) for pair in position.free_pairs()]
