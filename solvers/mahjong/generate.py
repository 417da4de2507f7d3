"""Dealing and reshuffling: take pairs off the blank layout, then give each pair matching faces."""

from random import Random

from solvers.bits import mask_of, members
from solvers.mahjong.faces import full_set, group_of
from solvers.mahjong.ordering import search_moves
from solvers.mahjong.rules import Board, Pair, Position, Spot, Tile
from solvers.mahjong.stack import Stack, stack_of
from solvers.puzzle import Assets, Budget, GaveUp, PuzzleError
from solvers.wording import Text

_RANDOM_TRIES = 30
_GLANCE_STEPS = 300
UNWINNABLE = Text("That layout cannot be won: however the faces fall, some tiles would be left on top of one another.")


def load_layout(name: str, assets: Assets) -> tuple[Spot, ...]:
    lines = assets.read(f"layouts/{name}.txt").splitlines()
    rows = [map(int, line.split()) for line in lines if line.strip() and not line.startswith("#")]
    return tuple(Spot(x, y, z) for z, y, first, last in rows for x in range(first, last + 1, 2))


def deal(spots: tuple[Spot, ...], rng: Random, budget: Budget) -> tuple[Tile, ...]:
    """Tiles that can be cleared, of no particular difficulty."""
    dealt = _winnable_faces(stack_of(spots), (1 << len(spots)) - 1, faces_for(len(spots), rng), rng, budget)
    if dealt is None:
        raise PuzzleError(UNWINNABLE)
    return tuple(Tile(*spot, face) for spot, face in zip(spots, dealt, strict=True))


def faces_for(tiles: int, rng: Random) -> list[str]:
    """Four that match, then four more, and so on. A small layout uses fewer faces, but still four of each."""
    groups = full_set()
    rng.shuffle(groups)
    return [groups[index // 4 % len(groups)][index % 4] for index in range(tiles)]


def reshuffled_faces(board: Board, rng: Random, budget: Budget) -> tuple[str, ...] | None:
    """The faces that are left, placed so that the board can be won; None if the tiles' positions rule that out."""
    tiles = Position(board).tiles
    return _winnable_faces(stack_of(board.spots), mask_of(tiles), [tile.face for tile in tiles.values()], rng, budget)


def may_be_reshuffled(board: Board) -> bool:
    """False if a short search proves that the tiles' places cannot be cleared with any faces."""
    present = mask_of(Position(board).tiles)
    try:
        return search_moves(stack_of(board.spots), [present], present, Budget(max_steps=_GLANCE_STEPS)) is not None
    except GaveUp:
        return True


def clearing_order(stack: Stack, present: int, rng: Random, budget: Budget, at_once: int = 2) -> list[Pair] | None:
    """A random way to take the tiles off in pairs, whatever their faces; None if there is none.

    Where it can, it takes `at_once` tiles that are free at the same moment.
    """
    tries = (_random_order(stack, present, rng, budget, at_once) for _ in range(_RANDOM_TRIES))
    return next(filter(None, tries), None) or search_moves(stack, [present], present, budget)


def _winnable_faces(
    stack: Stack, present: int, faces: list[str], rng: Random, budget: Budget
) -> tuple[str, ...] | None:
    order = clearing_order(stack, present, rng, budget)
    if order is None:
        return None
    rng.shuffle(faces)
    faces.sort(key=group_of)
    rng.shuffle(order)
    placed = dict(zip((tile for pair in order for tile in pair), faces, strict=True))
    return tuple(placed[tile] for tile in members(present))


def _random_order(stack: Stack, present: int, rng: Random, budget: Budget, at_once: int) -> list[Pair] | None:
    budget.spend()
    order: list[Pair] = []
    free = stack.free(present)
    while free.bit_count() >= 2:
        taken = rng.sample(members(free), at_once if free.bit_count() >= at_once else 2)
        order += zip(taken[::2], taken[1::2], strict=True)
        gone = mask_of(taken)
        present ^= gone
        free = free & present | stack.freed_by(gone, present)
    return None if present else order
