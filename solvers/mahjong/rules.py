"""The board, its history and what makes a tile free. The solver shares none of this code."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from solvers.mahjong.faces import group_of

MAX_TILES = 288

Pair = tuple[int, int]  # indexes into Board.tiles

# Two letters are never a numeral or a step number. None starts with D or W, as dragons and winds do, and the letters
# that blur on a small screen are left out. Players' messages rely on these, so the order must not change.
LABELS = tuple(first + second for first in "AEGHKLNPRTUVXYZ" for second in "ABCDEFGHKLMNPRSTUVXYZ" if first != second)


class Spot(NamedTuple):
    """A tile's top left corner in half tiles, and its layer."""

    x: int
    y: int
    z: int


class Tile(Struct, frozen=True, array_like=True):
    x: int
    y: int
    z: int
    face: str


class Removal(Struct, frozen=True, array_like=True, tag="pair"):
    player: int
    pair: Pair


class Reshuffle(Struct, frozen=True, array_like=True, tag="reshuffle"):
    player: int
    faces: tuple[str, ...]  # for the tiles then left, in the board's order


class Board(Struct, frozen=True):
    tiles: tuple[Tile, ...]  # as dealt
    layout: str = ""  # empty if the board was imported
    history: tuple[Removal | Reshuffle, ...] = ()
    put_back: tuple[Removal, ...] = ()  # undone by someone else: still their finder's if they are removed again
    difficulty: str = ""  # empty if none was asked for

    @property
    def spots(self) -> tuple[Spot, ...]:
        return tuple(Spot(tile.x, tile.y, tile.z) for tile in self.tiles)

    def then(self, move: Removal | Reshuffle) -> "Board":
        return replace(self, history=(*self.history, move))

    def after(self, moves: int) -> "Board":
        """The board as it was after its first few moves."""
        return replace(self, history=self.history[:moves])


def labels_of(board: Board) -> list[str]:
    """Each tile's label. They run in reading order, and upwards through a stack, however a file orders its lines."""
    tiles = board.tiles
    labels = [""] * len(tiles)
    for rank, index in enumerate(sorted(range(len(tiles)), key=lambda i: (tiles[i].y, tiles[i].x, tiles[i].z))):
        labels[index] = LABELS[rank]
    return labels


class Position:
    """The tiles now on a board, with the faces that they now show."""

    def __init__(self, board: Board) -> None:
        self.labels = labels_of(board)
        self.tiles = dict(enumerate(board.tiles))
        for move in board.history:
            if isinstance(move, Removal):
                del self.tiles[move.pair[0]], self.tiles[move.pair[1]]
            else:
                dealt = zip(self.tiles.items(), move.faces, strict=True)
                self.tiles = {index: replace(tile, face=face) for (index, tile), face in dealt}
        self._over: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)  # half-tile square: layer: tile
        for index, tile in self.tiles.items():
            for square in squares_of(tile):
                self._over[square][tile.z] = index

    def remove(self, pair: Pair) -> None:
        for index in pair:
            tile = self.tiles.pop(index)
            for square in squares_of(tile):
                del self._over[square][tile.z]

    def blockers(self, index: int) -> tuple[list[int], list[int], list[int]]:
        """The tiles above it, on its left and on its right."""
        tile = self.tiles[index]
        above = {other for square in squares_of(tile) for z, other in self._over[square].items() if z > tile.z}
        left, right = self._beside(tile, tile.x - 1), self._beside(tile, tile.x + 2)
        return self.in_order(above), self.in_order(left), self.in_order(right)

    def _beside(self, tile: Tile, x: int) -> set[int]:
        stacks = self._over[x, tile.y], self._over[x, tile.y + 1]
        return {stack[tile.z] for stack in stacks if tile.z in stack}

    def showing(self, index: int) -> tuple[bool, ...]:
        """Which quarters have nothing on them: top left, top right, bottom left, bottom right."""
        tile = self.tiles[index]
        return tuple([max(self._over[square]) == tile.z for square in squares_of(tile)])

    def is_free(self, index: int) -> bool:
        tile = self.tiles[index]
        return all(self.showing(index)) and not (self._beside(tile, tile.x - 1) and self._beside(tile, tile.x + 2))

    def match(self, first: int, second: int) -> bool:
        return first != second and group_of(self.tiles[first].face) == group_of(self.tiles[second].face)

    def free_tiles(self) -> list[int]:
        return self.in_order(index for index in self.tiles if self.is_free(index))

    def free_pairs(self) -> list[Pair]:
        return [pair for pair in combinations(self.free_tiles(), 2) if self.match(*pair)]

    def in_order(self, indexes: Iterable[int]) -> list[int]:
        return sorted(indexes, key=self.labels.__getitem__)

    def named(self, pair: Pair) -> tuple[str, str]:
        first, second = self.in_order(pair)
        return self.labels[first], self.labels[second]

    def described(self, pair: Pair) -> list[str]:
        """Its two labels and a face, as events hold it."""
        return [*self.named(pair), self.tiles[pair[0]].face]


def groups_of(tiles: Mapping[int, Tile]) -> list[list[int]]:
    """The sets of tiles that match one another."""
    groups = defaultdict(list)
    for index, tile in tiles.items():
        groups[group_of(tile.face)].append(index)
    return list(groups.values())


def squares_of(tile: Tile | Spot) -> tuple[tuple[int, int], ...]:
    return (tile.x, tile.y), (tile.x + 1, tile.y), (tile.x, tile.y + 1), (tile.x + 1, tile.y + 1)


def first_overlap(spots: Iterable[Spot]) -> Pair | None:
    """The first place that overlaps an earlier one, and that one."""
    taken: dict[tuple[int, int, int], int] = {}
    for index, spot in enumerate(spots):
        for x, y in squares_of(spot):
            if (other := taken.setdefault((x, y, spot.z), index)) != index:
                return index, other
    return None


def pairs_removed(board: Board) -> list[Removal]:
    return [move for move in board.history if isinstance(move, Removal)]
