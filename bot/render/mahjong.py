"""A mahjong board as a picture. Each layer sits up and to the left of the one below, and casts a shadow on it."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from bot.chat import MAX_ALT_TEXT, Picture
from bot.render import mahjong_tiles as art
from bot.render.boards import Scene
from bot.render.lettering import draw_text, fitted
from bot.render.mahjong_tiles import Drawn, Size
from bot.render.theme import BOARD_WIDTH
from solvers.mahjong.faces import group_name
from solvers.mahjong.rules import Board, Position, Tile, pairs_removed
from solvers.prose import counted, listed
from solvers.puzzle import Marks

_MARGIN = 16
_CAPTION = 48  # the height of a line of text
_TEXT_SIZE = 28
_TALLNESS = 1.4
_WIDEST_TILE = 140
_READABLE_TILE = 66
_MOST_WIDTH, _MOST_HEIGHT = 1600, 1800
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Sheet(NamedTuple):
    """A picture's contents, laid out but not yet drawn."""

    width: int
    height: int
    size: Size
    layers: list[list[Drawn]]
    captions: list[tuple[int, int, str]]


class _View:
    """A position with the marks on it."""

    def __init__(self, board: Board, marks: Marks) -> None:
        self.position = Position(board)
        self.marks = marks
        self.free = set(self.position.free_tiles())
        self.showing = {index: self.position.showing(index) for index in self.position.tiles}
        numbers = {label: number for number, pair in enumerate(marks.pairs, 1) for label in pair}
        labels = self.position.labels
        self.steps = {index: numbers[labels[index]] for index in self.position.tiles if labels[index] in numbers}

    def drawn(self, index: int, left: int, top: int, apart: bool = False) -> Drawn:
        label, marks = self.position.labels[index], self.marks
        is_lit = index in self.steps if self.steps else index in self.free
        looks = (marks.wrong, art.IN_ERROR), (marks.focus, art.IN_FOCUS), (marks.context, art.IN_CONTEXT)
        look = next((look for labels, look in looks if label in labels), art.FREE if is_lit else art.BLOCKED)
        showing = (True,) * 4 if apart else self.showing[index]
        face = self.position.tiles[index].face
        return Drawn(left, top, face, label, look, index in self.free, showing, self.steps.get(index))


def draw(board: Board, scene: Scene) -> Picture:
    view = _View(board, scene.marks)
    if not view.position.tiles:
        return _cleared(board, scene.names)
    hidden = [index for index in view.steps if not any(view.showing[index])]
    is_whole_order = hidden and len(view.steps) == len(view.position.tiles)
    sheet = _layers_apart(view) if is_whole_order else _stacked(board, view, hidden)
    return Picture(art.PALETTE.encode(_painted(sheet)), _alt_text(view), _as_text(view))


def _painted(sheet: _Sheet) -> Image.Image:
    image = Image.new("RGB", (sheet.width, sheet.height), art.FELT)
    for layer in sheet.layers:
        for tile in layer:
            art.draw_shadow(image, tile, sheet.size)
        for tile in layer:
            art.draw_body(image, tile, sheet.size)
            if any(tile.showing):
                art.draw_markings(image, tile, sheet.size)
    for left, top, text in sheet.captions:
        draw_text(image, (left, top + _CAPTION / 2), text, _TEXT_SIZE, art.FELT_TEXT, "left")
    return image


def _extent(tiles: Iterable[Tile]) -> tuple[int, int, int, int]:
    """Left, top, width and height, in half tiles."""
    xs, ys = zip(*((tile.x, tile.y) for tile in tiles), strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2


def _size_for(across: int, down: int, layers: int) -> Size:
    """Tiles as large as the usual width allows. Rather than shrink them past reading, the picture grows."""
    columns, rows = across / 2 + 0.1 * (layers + 1), down / 2 * _TALLNESS + 0.1 * layers
    width = min(_WIDEST_TILE, max(_READABLE_TILE, (BOARD_WIDTH - 2 * _MARGIN) / columns))
    half = max(1, int(min(width, _MOST_WIDTH / columns, _MOST_HEIGHT / rows) / 2))
    return Size(2 * half, 2 * round(half * _TALLNESS), round(half / 5.5))


def _stacked(board: Board, view: _View, hidden: Sequence[int]) -> _Sheet:
    """Framed by the whole deal, so that no tile moves as the game goes on."""
    x, y, across, down = _extent(board.tiles)
    levels = {z: level for level, z in enumerate(sorted({tile.z for tile in board.tiles}))}
    size = _size_for(across, down, len(levels))

    def corner(tile: Tile) -> tuple[int, int]:
        lift = levels[tile.z] * size.depth
        return (tile.x - x) * size.width // 2 - lift, (tile.y - y) * size.height // 2 - lift

    lefts, tops = zip(*map(corner, board.tiles), strict=True)
    span = max(lefts) - min(lefts) + size.width + size.depth
    width = max(BOARD_WIDTH, span + 2 * _MARGIN)
    origin = (width - span) // 2 - min(lefts), _MARGIN - min(tops)
    layers: list[list[Drawn]] = [[] for _ in levels]
    for index, tile in sorted(view.position.tiles.items(), key=lambda item: item[1].x + item[1].y):
        left, top = corner(tile)
        layers[levels[tile.z]].append(view.drawn(index, origin[0] + left, origin[1] + top))

    foot = origin[1] + max(tops) + size.height + 2 * size.depth + 4
    captions = [(_MARGIN, foot, _status(view))]
    foot += _CAPTION
    if hidden:
        captions.append((_MARGIN, foot, "Hidden now, and uncovered on the way:"))
        pitch = size.width + 2 * size.depth, size.height + 2 * size.depth
        per_row = (width - 2 * _MARGIN) // pitch[0]
        for place, index in enumerate(sorted(hidden, key=view.steps.__getitem__)):
            row, column = divmod(place, per_row)
            layers[0].append(view.drawn(index, _MARGIN + column * pitch[0], foot + _CAPTION + row * pitch[1], True))
        foot += _CAPTION + -(-len(hidden) // per_row) * pitch[1]
    return _Sheet(width, foot + _MARGIN // 2, size, layers, captions)


def _layers_apart(view: _View) -> _Sheet:
    """Every layer laid on the table by itself, so that each tile's place in a whole order can be seen."""
    tiles = view.position.tiles
    ordered = sorted(tiles, key=lambda index: (tiles[index].z, tiles[index].x + tiles[index].y))
    layers = [list(layer) for _, layer in groupby(ordered, key=lambda index: tiles[index].z)]
    extents = [_extent(tiles[index] for index in layer) for layer in layers]
    across = max(max(extent[2] for extent in extents), 16)
    size = _size_for(across, sum(extent[3] for extent in extents) * 2 // 3, 1)
    width = max(BOARD_WIDTH, across * size.width // 2 + size.depth + 2 * _MARGIN)

    drawn: list[Drawn] = []
    captions = [(_MARGIN, 4, _status(view))]
    left, top, foot = _MARGIN, _CAPTION, _CAPTION
    for number, (layer, (x, y, wide, tall)) in enumerate(zip(layers, extents, strict=True), 1):
        span = wide * size.width // 2 + size.depth
        if left + span > width - _MARGIN:
            left, top = _MARGIN, foot
        name = "Bottom layer" if number == 1 else f"Layer {number}"
        captions.append((left, top, name if span > 110 else "Top" if number == len(layers) else str(number)))
        for index in layer:
            across, down = (tiles[index].x - x) * size.width // 2, (tiles[index].y - y) * size.height // 2
            drawn.append(view.drawn(index, left + across, top + _CAPTION + down, apart=True))
        left += max(span, 48) + _MARGIN + 4
        foot = max(foot, top + _CAPTION + tall * size.height // 2 + 2 * size.depth)
    return _Sheet(width, foot + _MARGIN, size, [drawn], captions)


def _status(view: _View) -> str:
    if view.steps:
        count = len(view.marks.pairs)
        return "Remove the pair marked 1" if count == 1 else f"Remove the pairs in order, from 1 to {count}"
    pairs = len(view.position.free_pairs())
    moves = f"{counted(pairs, 'pair')} free" if pairs else "stuck: no pair is free"
    return f"{len(view.position.tiles)} tiles left  ·  {moves}"


def _cleared(board: Board, names: Sequence[str]) -> Picture:
    removals = pairs_removed(board)
    players = [move.player for move in removals]
    shares = []
    for player in sorted(set(players), key=lambda player: (-players.count(player), player)):
        name = fitted(names[player], 32, 480, f"Player {player + 1}") if 0 <= player < len(names) else "The solver"
        shares.append(f"{name}: {counted(players.count(player), 'pair')}")
    if len(shares) > 6:
        shares[5:] = [f"and {len(shares) - 5} more"]

    size = Size(110, 154, 10)
    faces = ("F1", "DG", "DR", "B1", "S2")
    left = (BOARD_WIDTH - 130 * len(faces)) // 2 + 5
    row = [
        Drawn(left + 130 * place, 40 + 12 * abs(place - 2), face, letter, art.FREE, True)
        for place, (face, letter) in enumerate(zip(faces, "CLEAR", strict=True))
    ]
    image = _painted(_Sheet(BOARD_WIDTH, 370 + _CAPTION * len(shares), size, [row], []))
    title = f"All {len(board.tiles)} tiles removed"
    draw_text(image, (BOARD_WIDTH / 2, 292), title, 52, art.STEP)
    for place, share in enumerate(shares):
        draw_text(image, (BOARD_WIDTH / 2, 364 + _CAPTION * place), share, 32, art.FELT_TEXT)
    alt = f"A cleared mahjong board. {title}. {'; '.join(shares)}."
    return Picture(art.PALETTE.encode(image), alt, f"{title}.")


def _alt_text(view: _View) -> str:
    position, marks = view.position, view.marks
    parts = [f"Mahjong board, {len(position.tiles)} tiles left."]
    if marks.focus or marks.context or marks.wrong:
        parts.append(f"Marked: {listed((*marks.focus, *marks.wrong, *marks.context), most=8)}.")
    if marks.pairs:
        parts.append(f"Numbered pairs, in order: {listed(map(' '.join, marks.pairs), most=72)}.")
    elif not position.free_pairs():
        parts.append("No two free tiles match.")
    by_face: dict[str, list[str]] = {}
    for index in position.in_order(view.free):
        by_face.setdefault(group_name(position.tiles[index].face), []).append(position.labels[index])
    # Faces that make a pair come first, in case a very large board's list has to be cut.
    faces = sorted(by_face.items(), key=lambda item: (len(item[1]) < 2, item[0]))
    free = f"Free tiles: {'; '.join(name + ': ' + ', '.join(labels) for name, labels in faces)}."
    if not marks.pairs or len(" ".join(parts)) + len(free) < MAX_ALT_TEXT:
        parts.append(free)
    return " ".join(parts)


def _as_text(view: _View) -> str:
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
    lines.append("Each label is above its face and layer; * is free.")
    lines.append("B, C, D: suits. W: winds. DR, DG, DW: dragons.")
    lines.append("Any F matches any F, and any S any S.")
    return "\n".join(lines)
