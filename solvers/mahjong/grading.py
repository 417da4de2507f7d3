"""Deals of a chosen difficulty, which is how often a player who takes any free pair at random wins them."""

from collections import defaultdict
from random import Random

from solvers.bits import mask_of, members
from solvers.mahjong.faces import group_of
from solvers.mahjong.generate import UNWINNABLE, clearing_order, faces_for
from solvers.mahjong.rules import Pair, Spot, Tile
from solvers.mahjong.stack import Stack, stack_of
from solvers.puzzle import DIFFICULTIES, Budget, PuzzleError

_GAMES = 16
_WINS = {"easy": range(16, 17), "medium": range(8, 13), "hard": range(5)}  # of those games
_FIRST_TANGLE = {"easy": -1.0, "medium": 0.0, "hard": 1.0}
_TANGLE_STEP = 0.3
_MOST_DEALS = 40


def graded_deal(spots: tuple[Spot, ...], grade: str, rng: Random, budget: Budget) -> tuple[tuple[Tile, ...], str]:
    """Tiles that can be cleared, and their grade: the one asked for, or the nearest that the layout gave."""
    stack, tangle = stack_of(spots), _FIRST_TANGLE[grade]
    tried = []
    for _ in range(_MOST_DEALS):
        order = clearing_order(stack, (1 << len(spots)) - 1, rng, budget, at_once=4 if tangle < 0 else 2)
        if order is None:
            raise PuzzleError(UNWINNABLE)
        dealt = [tile for pair in _matched(stack, order, tangle, rng) for tile in pair]
        faces = dict(zip(dealt, faces_for(len(spots), rng), strict=True))
        tiles = tuple(Tile(*spot, faces[index]) for index, spot in enumerate(spots))
        wins = random_wins(stack, tiles, _GAMES, rng)
        if wins in _WINS[grade]:
            return tiles, grade
        tried.append((wins, tiles))
        tangle = max(-1, min(1, tangle + (_TANGLE_STEP if wins > _WINS[grade][-1] else -_TANGLE_STEP)))
    wins, tiles = min(tried, key=lambda deal: _distance(deal[0], grade))
    return tiles, min(DIFFICULTIES, key=lambda other: _distance(wins, other))


def _distance(wins: int, grade: str) -> int:
    return min(abs(wins - wanted) for wanted in _WINS[grade])


def _matched(stack: Stack, order: list[Pair], tangle: float, rng: Random) -> list[Pair]:
    """The pairs in twos, each two to share a face. The order still wins, however they are matched.

    A `tangle` below 0 is the chance that a face's four tiles are free together, which is forgiving. Above 0, it
    is the chance that one of them is in the way of another, which makes a trap of the other two.
    """
    waiting, matched = order[::-1], []
    while len(waiting) > 1:
        first = waiting.pop()
        choices = waiting
        if rng.random() < -tangle:
            choices = waiting[-1:]
        elif rng.random() < tangle:
            under = stack.below[first[0]] | stack.below[first[1]]
            choices = [pair for pair in waiting if mask_of(pair) & under] or waiting
        waiting.remove(second := rng.choice(choices))
        matched += [first, second]
    return matched + waiting


def random_wins(stack: Stack, tiles: tuple[Tile, ...], games: int, rng: Random) -> int:
    groups: defaultdict[str, int] = defaultdict(int)
    for index, tile in enumerate(tiles):
        groups[group_of(tile.face)] |= 1 << index
    partners = [groups[group_of(tile.face)] for tile in tiles]
    everything = (1 << len(tiles)) - 1
    free_at_first, wins = stack.free(everything), 0
    for _ in range(games):
        present, free, freed = everything, 0, free_at_first
        moves: list[int] = []
        while True:
            for index in members(freed):
                if others := partners[index] & free:
                    moves += [1 << index | 1 << other for other in members(others)]
                free |= 1 << index
            if not moves:
                break
            pair = rng.choice(moves)
            present, free = present ^ pair, free ^ pair
            moves = [move for move in moves if not move & pair]
            freed = stack.freed_by(pair, present) & ~free
        wins += not present
    return wins
