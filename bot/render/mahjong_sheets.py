"""Where a mahjong picture's tiles go. Each layer sits up and to the left of the one below.

On a phone, a tile that a player needs and cannot read in its place is shown large in a tray beneath the board.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from math import ceil, comb
from typing import NamedTuple

from bot.render import mahjong_tiles as art
from bot.render.boards import LEGIBLE, PHONE, Scene
from bot.render.lettering import text_width
from bot.render.mahjong_tiles import CAPITAL, Drawn, Rises, Size
from bot.render.theme import BOARD_WIDTH, TEXT_SIZE
from solvers.mahjong.faces import group_of
from solvers.mahjong.keys import chosen_tile
from solvers.mahjong.rules import Board, Position, Tile, squares_of
from solvers.mahjong.window import holds, is_wide, window_on
from solvers.wording import Text, joined

MARGIN = 16
CAPTION = 48  # the height of a line of text
_TALLNESS, _TALLNESS_SMALL = 1.3, 1.62  # small tiles are taller, since a phone has height to spare
_TALLNESS_TINY, _TINY_FROM = 2.0, 24  # on a board of this many half tiles across
_TALLNESS_IN_WINDOW, _TALLNESS_IN_OVERVIEW = 1.22, 1.45  # the tray needs room too
_WIDEST_TILE, _MOST_UPRIGHT = 140, 1.1
_PAD_WIDTH = 660  # a pad is drawn at every tap
_TALLNESS_APART, _WIDEST_APART = 1.08, 96
_READABLE_TILE, _READABLE_ACROSS = 66, 10
_TRAY_TILE = Size(80, 96, 6, 8)  # under an overview
_LOWEST_APART, _MOST_ACROSS_APART = 72, 30  # on a phone: a tile's height, and half tiles in a row
_MOST_HIDDEN = 26  # tiles to put in the tray; with more, the layers are shown apart
_MOST_WIDTH, _MOST_HEIGHT = 1600, 1800


class Layer(NamedTuple):
    size: Size
    tiles: list[Drawn]


class Sheet(NamedTuple):
    """A picture's contents, laid out but not yet drawn."""

    width: int
    height: int
    layers: list[Layer]
    captions: list[tuple[int, int, int, Text]]  # each one's centre, top and room


class Showing:
    """A position with the marks on it."""

    def __init__(self, board: Board, scene: Scene) -> None:
        self.position, self.language = Position(board), scene.language
        self.marks = marks = scene.marks
        self.on_pad = scene.view is not None
        self.on_phone = scene.in_chat or self.on_pad
        self.chosen = None if scene.view is None else chosen_tile(self.position, scene.view)
        self.free = set(self.position.free_tiles())
        self.window = None if scene.view is None or marks.pairs[1:] else window_on(board, self.position, scene.view)
        self.is_overview = self.on_phone and not self.window and is_wide(board)
        self.width = _PAD_WIDTH if self.on_pad and not self.is_overview else BOARD_WIDTH
        self.labels_all = scene.labels_all and not self.on_pad
        groups = Counter(group_of(self.position.tiles[index].face) for index in self.free)
        self.pair_count = sum(comb(count, 2) for count in groups.values())
        self.showing = {index: self.position.showing(index) for index in self.position.tiles}
        looks = (marks.context, art.IN_CONTEXT), (marks.focus, art.IN_FOCUS), (marks.wrong, art.IN_ERROR)
        self._marked = {label: look for labels, look in looks for label in labels}
        numbers = {label: number for number, pair in enumerate(marks.pairs, 1) for label in pair}
        labels = self.position.labels
        self.steps = {index: numbers[labels[index]] for index in self.position.tiles if labels[index] in numbers}
        self.lit = set(self.steps) or self.free
        self.needed = self.lit | {index for index in self.position.tiles if labels[index] in self._marked}

    def drawn(self, index: int, left: int, top: int, rises: Rises = art.ALONE, apart: bool = False) -> Drawn:
        label, is_lit = self.position.labels[index], index in self.lit
        look = art.CHOSEN if index == self.chosen else self._marked.get(label, art.FREE if is_lit else art.BLOCKED)
        showing = (True,) * 4 if apart else self.showing[index]
        face = self.position.tiles[index].face
        label = label if apart or index in self.needed or self.labels_all else ""
        return Drawn(left, top, face, label, look, is_lit, showing, self.steps.get(index), rises)

    def least_letter(self, width: int) -> int:
        """See `Size.letter`."""
        return ceil(width * LEGIBLE / PHONE * CAPITAL) if self.on_phone else 0


def sheet_of(board: Board, view: Showing) -> Sheet:
    hidden = sum(not any(view.showing[index]) for index in view.steps)
    is_whole_order = hidden and len(view.steps) == len(view.position.tiles)
    sheet = _layers_apart(view) if is_whole_order or hidden > _MOST_HIDDEN else None
    return sheet if sheet and sheet.height <= 2 * _MOST_HEIGHT else _stacked(board, view)


def extent(tiles: Iterable[Tile]) -> tuple[int, int, int, int]:
    """Left, top, width and height, in half tiles."""
    xs, ys = zip(*((tile.x, tile.y) for tile in tiles), strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2


def _size_for(across: int, down: int, layers: int, usual_width: int, view: Showing | None = None) -> Size:
    """Tiles as large as the usual width allows. Rather than shrink them past reading, the picture grows."""
    tallest = _TALLNESS_TINY if across >= _TINY_FROM and across > down else _TALLNESS_SMALL
    columns, rows = across / 2 + 0.1 * (layers + 1), down / 2 * tallest + 0.2 * layers
    tallness, room = _TALLNESS if across <= 16 else tallest, usual_width - 2 * MARGIN
    least, most = float(_READABLE_TILE), min(_WIDEST_TILE, _MOST_WIDTH / columns, _MOST_HEIGHT / rows)
    if view and view.is_overview:
        tallness, most = _TALLNESS_IN_OVERVIEW, min(most, (room + MARGIN) / (across / 2 + 0.2))
    elif view and view.window:
        tallness = _TALLNESS_IN_WINDOW
    elif view and view.on_phone:
        least, most = usual_width / _READABLE_ACROSS, _WIDEST_TILE
    # A picture much taller than it is wide would push the keys off a phone's screen.
    fitting = room / max(columns, down / 2 * tallness / _MOST_UPRIGHT)
    half = max(1, int(min(max(least, fitting), most) / 2))
    thickness = min(1, 5 / layers)  # or a tall pile would lean right over its neighbours
    depth, lift = half / 6, min(half / 2.8, 8 + half / 8)
    return Size(2 * half, 2 * round(half * tallness), round(depth * thickness), round(lift * thickness))


def _stacked(board: Board, view: Showing) -> Sheet:
    """Framed by the whole deal, so that no tile moves as the game goes on."""
    x, y, across, down = extent(board.tiles)
    if view.window:
        x, across = view.window.start, len(view.window)
    levels = {z: level for level, z in enumerate(sorted({tile.z for tile in board.tiles}))}
    size = _size_for(across, down, len(levels), view.width, view)

    def corner(tile: Tile) -> tuple[int, int]:
        level = levels[tile.z]
        return (tile.x - x) * size.width // 2 - level * size.depth, (tile.y - y) * size.height // 2 - level * size.lift

    lefts, tops = zip(*map(corner, board.tiles), strict=True)
    first, last = (0, (across - 2) * size.width // 2) if view.window else (min(lefts), max(lefts))
    span = last - first + size.width + size.depth
    width = view.width if view.is_overview else max(view.width, span + 2 * MARGIN)
    size = size._replace(letter=view.least_letter(width))
    origin = (width - span) // 2 - first, MARGIN - min(tops)
    layers = [Layer(size, []) for _ in levels]
    heights = _heights(view.position.tiles.values(), levels)
    read, unlabelled = set(), set()
    for index, tile in sorted(view.position.tiles.items(), key=lambda item: item[1].x + item[1].y):
        at = origin[0] + lefts[index], origin[1] + tops[index]
        if not -size.width < at[0] < width:
            continue
        drawn = view.drawn(index, *at, _rises(tile, levels[tile.z], heights))
        if drawn.label and any(drawn.showing):
            label, face = art.lettering_heights(drawn, size) if view.on_phone else (0, 0)
            if label < size.letter:
                drawn = drawn._replace(label="")
                unlabelled.add(index)
            elif face >= size.letter and (not view.window or holds(view.window, tile)):
                read.add(index)
        layers[levels[tile.z]].tiles.append(drawn)

    foot = origin[1] + max(tops) + size.height + size.lift + size.depth
    apart = _for_the_tray(view, read, unlabelled)
    captions = [(width // 2, foot + line * CAPTION, width, each) for line, each in enumerate(_headings(view, apart))]
    tray_size = _TRAY_TILE._replace(letter=size.letter) if view.is_overview else size
    tray, foot = _tray(view, apart, tray_size, width, foot + len(captions) * CAPTION)
    return Sheet(width, foot + MARGIN // 2, [*layers, tray], captions)


def _for_the_tray(view: Showing, read: set[int], unlabelled: set[int]) -> list[int]:
    """A hidden face is given away only by a hint or a solution."""
    tiles = view.needed if view.is_overview else view.needed - read
    tiles = {
        index for index in tiles if view.on_pad or index in view.steps or (view.on_phone and any(view.showing[index]))
    }
    if view.labels_all and not view.steps and len(unlabelled) <= _MOST_HIDDEN:
        tiles |= unlabelled
    return sorted(view.position.in_order(tiles), key=lambda index: (index not in view.lit, view.steps.get(index, 0)))


def _headings(view: Showing, apart: Sequence[int]) -> list[Text]:
    is_covered = any(not all(view.showing[index]) for index in apart)
    if view.is_overview or not apart:
        return [_status(view)]
    if view.window and not view.marks.pairs[1:]:
        return [Text("Covered, or beyond the edge:") if is_covered else Text("Beyond the edge:")]
    return [_status(view), Text("Hidden now, and uncovered on the way:") if view.steps else Text("Hard to see above:")]


def _tray(view: Showing, tiles: Sequence[int], size: Size, width: int, top: int) -> tuple[Layer, int]:
    """Also gives its foot."""
    pitch = size.width + size.depth, size.height + size.lift + size.depth
    per_row, drawn = (width - MARGIN) // pitch[0], []
    for place, index in enumerate(tiles):
        row, column = divmod(place, per_row)
        left = (width - min(per_row, len(tiles) - row * per_row) * pitch[0]) // 2
        drawn.append(view.drawn(index, left + column * pitch[0], top + row * pitch[1], apart=True))
    return Layer(size, drawn), top + -(-len(tiles) // per_row) * pitch[1]


def _heights(tiles: Iterable[Tile], levels: Mapping[int, int]) -> dict[tuple[int, int], int]:
    """The top level on each half-tile square."""
    return {square: levels[tile.z] for tile in sorted(tiles, key=lambda tile: tile.z) for square in squares_of(tile)}


def _rises(tile: Tile, level: int, heights: Mapping[tuple[int, int], int]) -> Rises:
    x, y, at = tile.x, tile.y, heights.get
    # The bare table counts as level on the lit sides, so that only real steps are shaded there.
    return Rises(
        max(at((x - 1, y), level), at((x - 1, y + 1), level)) - level,
        max(at((x, y - 1), level), at((x + 1, y - 1), level)) - level,
        max(at((x + 2, y), -1), at((x + 2, y + 1), -1)) - level,
        max(at((x, y + 2), -1), at((x + 1, y + 2), -1)) - level,
        at((x + 2, y + 2), -1) - level,
        max(heights[square] for square in squares_of(tile)) - level,
    )


def _layers_apart(view: Showing) -> Sheet | None:
    """Every layer laid on the table by itself, so that each tile's place in a whole order can be seen."""
    tiles = view.position.tiles
    ordered = sorted(tiles, key=lambda index: (tiles[index].z, tiles[index].x + tiles[index].y))
    layers = [list(layer) for _, layer in groupby(ordered, key=lambda index: tiles[index].z)]
    extents = [extent(tiles[index] for index in layer) for layer in layers]
    spans = [extent[2] + 1 for extent in extents]
    across = max(max(spans) - 1, min(sum(spans[1:]) - 1, _MOST_ACROSS_APART))
    if view.on_phone and across > _MOST_ACROSS_APART:
        return None
    shelves: list[list[int]] = [[]]
    for layer, span in enumerate(spans):
        if sum(spans[other] for other in shelves[-1]) + span > across + 1:
            shelves.append([])
        shelves[-1].append(layer)
    talls = [max(extents[layer][3] for layer in shelf) for shelf in shelves]
    half = max(1, min(_size_for(across, sum(talls), 1, BOARD_WIDTH).width, _WIDEST_APART) // 2)
    height = 2 * round(half * _TALLNESS_APART)
    if view.on_phone:
        room = BOARD_WIDTH - MARGIN - 8
        half = min(max(half, room // _MOST_ACROSS_APART), room // across)
        height = max(_LOWEST_APART, 2 * round(half * _TALLNESS_APART))
    size = Size(2 * half, height, round(half / 8), round(half / 8), view.least_letter(BOARD_WIDTH))
    width = BOARD_WIDTH if view.on_phone else max(BOARD_WIDTH, across * half + size.depth + 2 * MARGIN)

    drawn: list[Drawn] = []
    captions = [(width // 2, 6, width, _status(view))]
    top = CAPTION
    for shelf, tall in zip(shelves, talls, strict=True):
        left = (width - (sum(spans[layer] for layer in shelf) - 1) * half) // 2
        for layer in shelf:
            x, y, wide, _ = extents[layer]
            name, room = _layer_name(layer, len(layers)), spans[layer] * half
            fits = text_width(view.language.word(name), TEXT_SIZE) <= room
            captions.append((left + wide * half // 2, top, room, name if fits else joined([layer + 1])))
            for index in layers[layer]:
                at = left + (tiles[index].x - x) * half, top + CAPTION + (tiles[index].y - y) * size.height // 2
                drawn.append(view.drawn(index, *at, Rises(), apart=True))
            left += spans[layer] * half
        top += CAPTION + tall * size.height // 2 + size.depth
    return Sheet(width, top + MARGIN, [Layer(size, drawn)], captions)


def _layer_name(layer: int, layers: int) -> Text:
    if 0 < layer == layers - 1:
        return Text.meaning("layer of tiles", "Top")
    return Text("Layer {number}", number=layer + 1) if layer else Text("Bottom layer")


def _status(view: Showing) -> Text:
    if view.steps and (last := len(view.marks.pairs)) > 1:
        return Text("Remove the pairs in order, from 1 to {last}", last=last)
    if view.steps:
        return Text("Remove the pair marked 1")
    left = Text.plural("{count} tile left", "{count} tiles left", count=len(view.position.tiles))
    free = Text.plural("{count} pair free", "{count} pairs free", count=view.pair_count)
    return joined([left, free if view.pair_count else Text("stuck: no pair is free")], "  ·  ")
