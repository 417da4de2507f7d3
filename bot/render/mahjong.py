"""A mahjong board as a picture. Each layer sits up and to the left of the one below, and casts a shadow on it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, groupby
from math import comb
from typing import NamedTuple

from PIL import Image

from bot.chat import MAX_ALT_TEXT, Picture
from bot.render import mahjong_tiles as art
from bot.render.boards import Scene, ranked
from bot.render.lettering import draw_text, size_to_fit
from bot.render.mahjong_tiles import Drawn, Rises, Size
from bot.render.theme import BOARD_WIDTH
from solvers.mahjong.faces import FACE_NAMES, group_of
from solvers.mahjong.keys import chosen_tile
from solvers.mahjong.rules import Board, Position, Tile, pairs_removed, squares_of
from solvers.mahjong.spoken import named
from solvers.mahjong.window import holds, window_on
from solvers.puzzle import Marks
from solvers.wording import Language, Text, joined, listed

_MARGIN = 16
_CAPTION = 48  # the height of a line of text
_TEXT_SIZE = 30
_TALLNESS, _TALLNESS_SMALL = 1.3, 1.62  # small tiles are taller, since a phone has height to spare
_TALLNESS_TINY, _TINY_FROM = 2.0, 24  # on a board of this many half tiles across
_TALLNESS_IN_WINDOW = 1.22  # the tiles beyond it need room too
_WIDEST_TILE, _MOST_UPRIGHT = 140, 1.1
_PAD_WIDTH = 660  # a pad is drawn at every tap
_TALLNESS_APART, _WIDEST_APART = 1.08, 96
_READABLE_TILE = 66
_MOST_HIDDEN = 26  # tiles to list below the board; with more, the layers are shown apart
_MOST_WIDTH, _MOST_HEIGHT = 1600, 1800
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_KEY = (
    Text("Each label is above its face and layer; * is free."),
    Text("B, C, D: suits. W: winds. DR, DG, DW: dragons."),
    Text("Any F matches any F, and any S any S."),
)


class _Sheet(NamedTuple):
    """A picture's contents, laid out but not yet drawn."""

    width: int
    height: int
    size: Size
    layers: list[list[Drawn]]
    captions: list[tuple[int, int, int, Text]]  # each one's centre, top and room
    chosen: Drawn | None = None


class _View:
    """A position with the marks on it."""

    def __init__(self, board: Board, scene: Scene) -> None:
        self.position = Position(board)
        self.marks = marks = scene.marks
        self.width = BOARD_WIDTH if scene.view is None else _PAD_WIDTH
        self.chosen = None if scene.view is None else chosen_tile(self.position, scene.view)
        self.free = set(self.position.free_tiles())
        self.window = None if scene.view is None or marks.pairs[1:] else window_on(board, self.position, scene.view)
        self.labels_all = scene.view is None or marks != Marks()  # a hint may name a blocked tile
        groups = Counter(group_of(self.position.tiles[index].face) for index in self.free)
        self.pair_count = sum(comb(count, 2) for count in groups.values())
        self.showing = {index: self.position.showing(index) for index in self.position.tiles}
        looks = (marks.context, art.IN_CONTEXT), (marks.focus, art.IN_FOCUS), (marks.wrong, art.IN_ERROR)
        self._marked = {label: look for labels, look in looks for label in labels}
        numbers = {label: number for number, pair in enumerate(marks.pairs, 1) for label in pair}
        labels = self.position.labels
        self.steps = {index: numbers[labels[index]] for index in self.position.tiles if labels[index] in numbers}

    def drawn(self, index: int, left: int, top: int, rises: Rises = art.ALONE, apart: bool = False) -> Drawn:
        label = self.position.labels[index]
        is_lit = index in self.steps if self.steps else index in self.free
        look = self._marked.get(label, art.FREE if is_lit else art.BLOCKED)
        if index == self.chosen:
            look = art.CHOSEN
        showing = (True,) * 4 if apart else self.showing[index]
        face = self.position.tiles[index].face
        label = label if is_lit or self.labels_all else ""
        return Drawn(left, top, face, label, look, is_lit, showing, self.steps.get(index), rises)

    def beyond_window(self) -> list[int]:
        """The tiles there that a player needs: the free ones, and those that a hint has marked."""
        tiles, labels = self.position.tiles, self.position.labels
        needed = self.free | {index for index in tiles if labels[index] in self._marked and any(self.showing[index])}
        return self.position.in_order(index for index in needed if self.window and not holds(self.window, tiles[index]))


def draw(board: Board, scene: Scene) -> Picture:
    view, language = _View(board, scene), scene.language
    if not view.position.tiles:
        return _cleared(board, scene)
    hidden = [index for index in view.steps if not any(view.showing[index])]
    is_whole_order = hidden and len(view.steps) == len(view.position.tiles)
    sheet = _layers_apart(view) if is_whole_order or len(hidden) > _MOST_HIDDEN else None
    if sheet is None or sheet.height > 2 * _MOST_HEIGHT:
        sheet = _stacked(board, view, hidden)
    return Picture(art.PALETTE.encode(_painted(sheet, language)), _alt_text(view, language), _as_text(view, language))


def _painted(sheet: _Sheet, language: Language) -> Image.Image:
    image = Image.new("RGB", (sheet.width, sheet.height), art.FELT)
    for layer in sheet.layers:
        art.draw_layer(image, layer, sheet.size)
    if sheet.chosen:
        art.draw_tick(image, sheet.chosen, sheet.size)
    for centre, top, room, caption in sheet.captions:
        text = language.word(caption)
        draw_text(image, (centre, top + _CAPTION / 2), text, size_to_fit(text, _TEXT_SIZE, room), art.FELT_TEXT)
    return image


def _extent(tiles: Iterable[Tile]) -> tuple[int, int, int, int]:
    """Left, top, width and height, in half tiles."""
    xs, ys = zip(*((tile.x, tile.y) for tile in tiles), strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2


def _size_for(across: int, down: int, layers: int, usual_width: int, is_window: bool = False) -> Size:
    """Tiles as large as the usual width allows. Rather than shrink them past reading, the picture grows."""
    tallest = _TALLNESS_TINY if across >= _TINY_FROM and across > down else _TALLNESS_SMALL
    columns, rows = across / 2 + 0.1 * (layers + 1), down / 2 * tallest + 0.2 * layers
    tallness = _TALLNESS_IN_WINDOW if is_window else _TALLNESS if across <= 16 else tallest
    # A picture much taller than it is wide would push the keys off a phone's screen.
    fitting = (usual_width - 2 * _MARGIN) / max(columns, down / 2 * tallness / _MOST_UPRIGHT)
    width = min(_WIDEST_TILE, max(_READABLE_TILE, fitting))
    half = max(1, int(min(width, _MOST_WIDTH / columns, _MOST_HEIGHT / rows) / 2))
    thickness = min(1, 5 / layers)  # or a tall pile would lean right over its neighbours
    depth, lift = half / 6, min(half / 2.8, 8 + half / 8)
    return Size(2 * half, 2 * round(half * tallness), round(depth * thickness), round(lift * thickness))


def _stacked(board: Board, view: _View, hidden: Sequence[int]) -> _Sheet:
    """Framed by the whole deal, so that no tile moves as the game goes on."""
    x, y, across, down = _extent(board.tiles)
    if view.window:
        x, across = view.window.start, len(view.window)
    levels = {z: level for level, z in enumerate(sorted({tile.z for tile in board.tiles}))}
    size = _size_for(across, down, len(levels), view.width, bool(view.window))

    def corner(tile: Tile) -> tuple[int, int]:
        level = levels[tile.z]
        return (tile.x - x) * size.width // 2 - level * size.depth, (tile.y - y) * size.height // 2 - level * size.lift

    lefts, tops = zip(*map(corner, board.tiles), strict=True)
    first, last = (0, (across - 2) * size.width // 2) if view.window else (min(lefts), max(lefts))
    span = last - first + size.width + size.depth
    width = max(view.width, span + 2 * _MARGIN)
    origin = (width - span) // 2 - first, _MARGIN - min(tops)
    layers: list[list[Drawn]] = [[] for _ in levels]
    chosen = None
    heights = _heights(view.position.tiles.values(), levels)
    for index, tile in sorted(view.position.tiles.items(), key=lambda item: item[1].x + item[1].y):
        at = origin[0] + lefts[index], origin[1] + tops[index]
        if not -size.width < at[0] < width:
            continue
        drawn = view.drawn(index, *at, _rises(tile, levels[tile.z], heights))
        layers[levels[tile.z]].append(drawn)
        if index == view.chosen:
            chosen = drawn

    foot = origin[1] + max(tops) + size.height + size.lift + size.depth
    apart = sorted(hidden, key=view.steps.__getitem__) or view.beyond_window()
    headings = (
        [_status(view), Text("Hidden now, and uncovered on the way:")]
        if hidden
        else [Text("Beyond the edge:") if apart else _status(view)]
    )
    captions = [(width // 2, foot + line * _CAPTION, width, heading) for line, heading in enumerate(headings)]
    foot += len(headings) * _CAPTION
    if apart:
        pitch = size.width + size.depth, size.height + size.lift + size.depth
        per_row = (width - _MARGIN) // pitch[0]
        for place, index in enumerate(apart):
            row, column = divmod(place, per_row)
            left = (width - min(per_row, len(apart) - row * per_row) * pitch[0]) // 2
            at = left + column * pitch[0], foot + row * pitch[1]
            layers[0].append(drawn := view.drawn(index, *at, apart=True))
            if index == view.chosen:
                chosen = drawn
        foot += -(-len(apart) // per_row) * pitch[1]
    return _Sheet(width, foot + _MARGIN // 2, size, layers, captions, chosen)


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


def _layers_apart(view: _View) -> _Sheet:
    """Every layer laid on the table by itself, so that each tile's place in a whole order can be seen."""
    tiles = view.position.tiles
    ordered = sorted(tiles, key=lambda index: (tiles[index].z, tiles[index].x + tiles[index].y))
    layers = [list(layer) for _, layer in groupby(ordered, key=lambda index: tiles[index].z)]
    extents = [_extent(tiles[index] for index in layer) for layer in layers]
    spans = [extent[2] + 1 for extent in extents]
    across = max(max(spans) - 1, min(sum(spans[1:]) - 1, 30))
    shelves: list[list[int]] = [[]]
    for layer, span in enumerate(spans):
        if sum(spans[other] for other in shelves[-1]) + span > across + 1:
            shelves.append([])
        shelves[-1].append(layer)
    talls = [max(extents[layer][3] for layer in shelf) for shelf in shelves]
    half = max(1, min(_size_for(across, sum(talls), 1, BOARD_WIDTH).width, _WIDEST_APART) // 2)
    size = Size(2 * half, 2 * round(half * _TALLNESS_APART), round(half / 8), round(half / 8))
    width = max(BOARD_WIDTH, across * half + size.depth + 2 * _MARGIN)

    drawn: list[Drawn] = []
    captions = [(width // 2, 6, width, _status(view))]
    top = _CAPTION
    for shelf, tall in zip(shelves, talls, strict=True):
        left = (width - (sum(spans[layer] for layer in shelf) - 1) * half) // 2
        for layer in shelf:
            x, y, wide, _ = extents[layer]
            captions.append((left + wide * half // 2, top, spans[layer] * half, _layer_name(layer, len(layers), wide)))
            for index in layers[layer]:
                at = left + (tiles[index].x - x) * half, top + _CAPTION + (tiles[index].y - y) * size.height // 2
                drawn.append(view.drawn(index, *at, Rises(), apart=True))
            left += spans[layer] * half
        top += _CAPTION + tall * size.height // 2 + size.depth
    return _Sheet(width, top + _MARGIN, size, [drawn], captions)


def _layer_name(layer: int, layers: int, wide: int) -> Text:
    if 0 < layer == layers - 1:
        return Text.meaning("layer of tiles", "Top")
    if wide <= 2:
        return joined([layer + 1])
    return Text("Layer {number}", number=layer + 1) if layer else Text("Bottom layer")


def _status(view: _View) -> Text:
    if view.steps and (last := len(view.marks.pairs)) > 1:
        return Text("Remove the pairs in order, from 1 to {last}", last=last)
    if view.steps:
        return Text("Remove the pair marked 1")
    left = Text.plural("{count} tile left", "{count} tiles left", count=len(view.position.tiles))
    free = Text.plural("{count} pair free", "{count} pairs free", count=view.pair_count)
    return joined([left, free if view.pair_count else Text("stuck: no pair is free")], "  ·  ")


def _cleared(board: Board, scene: Scene) -> Picture:
    counts = Counter(move.player for move in pairs_removed(board))
    language, shares = scene.language, []
    for player in ranked(counts):
        name = scene.drawn_name(player, 32, 480) if scene.is_member(player) else Text("The solver")
        shares.append(Text.plural("{name}: {count} pair", "{name}: {count} pairs", count=counts[player], name=name))
    if len(shares) > 6:
        shares[5:] = [Text.plural("and {count} more", "and {count} more", count=len(shares) - 5)]

    letters = language.word(Text.meaning("spelt out on at most six tiles, when the board is cleared", "CLEAR"))[:6]
    left, middle = (BOARD_WIDTH - 146 * len(letters)) // 2 + 5, (len(letters) - 1) / 2
    row = [
        Drawn(left + 146 * place, 40 + round(12 * abs(place - middle)), face, letter, art.FREE, True)
        for place, (face, letter) in enumerate(zip(cycle(("F1", "DG", "DR", "B1", "S2")), letters))
    ]
    image = _painted(_Sheet(BOARD_WIDTH, 370 + _CAPTION * len(shares), Size(124, 170, 10, 14), [row], []), language)
    title = language.word(Text.plural("{count} tile removed", "All {count} tiles removed", count=len(board.tiles)))
    draw_text(image, (BOARD_WIDTH / 2, 292), title, size_to_fit(title, 52, BOARD_WIDTH - 2 * _MARGIN), art.STEP)
    for place, share in enumerate(shares):
        draw_text(image, (BOARD_WIDTH / 2, 364 + _CAPTION * place), language.word(share), 32, art.FELT_TEXT)
    alt = joined([Text("A cleared mahjong board"), title, joined(shares, "; ")], ". ")
    return Picture(art.PALETTE.encode(image), f"{language.word(alt)}.", f"{title}.")


def _alt_text(view: _View, language: Language) -> str:
    position, marks = view.position, view.marks
    count = len(position.tiles)
    parts = [Text.plural("Mahjong board, {count} tile left.", "Mahjong board, {count} tiles left.", count=count)]
    if view.chosen is not None:
        face = FACE_NAMES[position.tiles[view.chosen].face]
        parts.append(Text("Chosen: {tile} ({face}).", tile=position.labels[view.chosen], face=face))
    present = {position.labels[tile] for tile in position.tiles}  # a mistake may be a pair that has gone
    if marked := [label for label in (*marks.focus, *marks.wrong, *marks.context) if label in present]:
        parts.append(Text("Marked: {tiles}.", tiles=listed(marked, most=8)))
    if marks.pairs:
        parts.append(Text("Numbered pairs, in order: {pairs}.", pairs=listed(map(" ".join, marks.pairs), most=72)))
    elif not view.pair_count:
        parts.append(Text("No two free tiles match."))
    free = Text("Free tiles: {tiles}.", tiles=named(position, position.in_order(view.free)))
    whole = language.word(joined([*parts, free]))
    return language.word(joined(parts)) if marks.pairs and len(whole) > MAX_ALT_TEXT else whole


def _as_text(view: _View, language: Language) -> str:
    """The tiles that show, in their places: a line of labels above a line of faces."""
    tiles = view.position.tiles
    visible = view.position.in_order(index for index in tiles if any(view.showing[index]))
    x, _, across, _ = _extent(tiles.values())
    lines = []
    for _, row in groupby(visible, key=lambda index: tiles[index].y):
        labels = faces = ""
        for index in row:
            column = max(len(faces) + bool(faces), 2 * (tiles[index].x - x) if across <= 40 else 0)
            labels = labels.ljust(column) + view.position.labels[index] + "*" * (index in view.free)
            faces = faces.ljust(column) + tiles[index].face + str(tiles[index].z + 1).translate(_RAISED)
        lines += [labels, faces]
    return "\n".join([*lines, *map(language.word, _KEY)])
