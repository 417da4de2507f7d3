"""The part of a wide board that a pad shows, so that its tiles can be read on a phone."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from solvers.mahjong.rules import Board, Position, Tile
from solvers.pad import View

WIDTH, _STRIDE = 20, 10  # in half tiles
_MOST_BEYOND = 27  # free tiles, which are shown in rows beneath the window


def is_wide(board: Board) -> bool:
    xs = [tile.x for tile in board.tiles]
    return max(xs) + 2 - min(xs) > WIDTH


def window_on(board: Board, position: Position, view: View) -> range | None:
    """None if the board is to be shown whole."""
    if not is_wide(board) or not position.tiles:
        return None
    xs = [tile.x for tile in position.tiles.values()]
    first, last = min(xs), max(xs) + 2 - WIDTH
    left = max(first, min(view.left, last)) if first < last else (first + last) // 2
    window = range(left, left + WIDTH)
    beyond = sum(not holds(window, position.tiles[index]) for index in position.free_tiles())
    return window if beyond <= _MOST_BEYOND else None


def holds(window: range, tile: Tile) -> bool:
    return tile.x in window and tile.x + 1 in window


def slid(board: Board, position: Position, view: View, step: int) -> View:
    window = window_on(board, position, view)
    return replace(view, left=window.start + step * _STRIDE) if window else view


def following(board: Board, position: Position, view: View, tiles: Iterable[Tile]) -> View:
    """The window holds still while it shows any of these tiles."""
    window, tiles = window_on(board, position, view), list(tiles)
    if not window or not tiles or any(holds(window, tile) for tile in tiles):
        return view
    return replace(view, left=tiles[0].x + 1 - WIDTH // 2)


def holding(board: Board, position: Position, view: View, tiles: Sequence[Tile]) -> View:
    """The window moves as little as will show these tiles, or the earliest of them that it can."""
    if not (window := window_on(board, position, view)):
        return view

    def merit(left: int) -> tuple[list[bool], int]:
        return [holds(range(left, left + WIDTH), tile) for tile in tiles], -abs(left - window.start)

    edges = (left for tile in tiles for left in (tile.x, tile.x + 2 - WIDTH))
    return replace(view, left=max((window.start, *edges), key=merit))
