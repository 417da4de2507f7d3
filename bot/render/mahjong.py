"""A mahjong board as a picture, with its alt text and its plain-text twin."""

from collections import Counter
from itertools import cycle, groupby
from math import ceil

from PIL import Image

from bot.chat import MAX_ALT_TEXT, Picture
from bot.render import mahjong_tiles as art
from bot.render.boards import Scene, least_width, ranked
from bot.render.lettering import draw_text, size_to_fit
from bot.render.mahjong_sheets import CAPTION, MARGIN, Layer, Sheet, Showing, extent, sheet_of
from bot.render.mahjong_tiles import CAPITAL, Drawn, Size
from bot.render.theme import BOARD_WIDTH, PAD_TEXT_SIZE, TEXT_SIZE
from solvers.mahjong.faces import FACE_NAMES
from solvers.mahjong.rules import Board, pairs_removed
from solvers.mahjong.spoken import named
from solvers.wording import Language, Text, joined, listed

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_KEY = (
    Text("Each label is above its face and layer; * is free."),
    Text("B, C, D: suits. W: winds. DR, DG, DW: dragons."),
    Text("Any F matches any F, and any S any S."),
)


def draw(board: Board, scene: Scene) -> Picture:
    view, language = Showing(board, scene), scene.language
    if not view.position.tiles:
        return _cleared(board, scene)
    sheet = sheet_of(board, view)
    png, least = art.PALETTE.encode(_painted(sheet, language)), least_width(sheet.width, _least_type(sheet, language))
    return Picture(png, _alt_text(view, language), _as_text(view, language), least)


def _painted(sheet: Sheet, language: Language) -> Image.Image:
    image = Image.new("RGB", (sheet.width, sheet.height), art.FELT)
    for size, tiles in sheet.layers:
        art.draw_layer(image, tiles, size)
    for size, tiles in sheet.layers:
        for tile in tiles:
            if tile.look is art.CHOSEN:
                art.draw_tick(image, tile, size)
    for centre, top, room, caption in sheet.captions:
        text = language.word(caption)
        draw_text(image, (centre, top + CAPTION / 2), text, _caption_size(text, room, sheet), art.FELT_TEXT)
    return image


def _caption_size(text: str, room: int, sheet: Sheet) -> int:
    """In step with the picture's width, since a wider one is shown smaller."""
    return size_to_fit(text, min(PAD_TEXT_SIZE, max(TEXT_SIZE, ceil(PAD_TEXT_SIZE * sheet.width / BOARD_WIDTH))), room)


def _least_type(sheet: Sheet, language: Language) -> float:
    """Of the captions and the labels, and of the faces where they are to be read."""
    sizes: list[float] = [_caption_size(language.word(caption), room, sheet) for *_, room, caption in sheet.captions]
    for size, tiles in sheet.layers:
        for tile in tiles:
            label, face = art.lettering_heights(tile, size) if tile.label else (0, 0)
            sizes += [height / CAPITAL for height in (label, face) if height >= max(1, size.letter)]
    return min(sizes)


def _cleared(board: Board, scene: Scene) -> Picture:
    counts = Counter(move.player for move in pairs_removed(board))
    language, shares = scene.language, []
    for player in ranked(counts):
        name = scene.drawn_name(player, PAD_TEXT_SIZE, 480) if scene.is_member(player) else Text("The solver")
        shares.append(Text.plural("{name}: {count} pair", "{name}: {count} pairs", count=counts[player], name=name))
    if len(shares) > 6:
        shares[5:] = [Text.plural("and {count} more", "and {count} more", count=len(shares) - 5)]

    letters = language.word(Text.meaning("spelt out on at most six tiles, when the board is cleared", "CLEAR"))[:6]
    left, middle = (BOARD_WIDTH - 146 * len(letters)) // 2 + 5, (len(letters) - 1) / 2
    row = [
        Drawn(left + 146 * place, 40 + round(12 * abs(place - middle)), face, letter, art.FREE, True)
        for place, (face, letter) in enumerate(zip(cycle(("F1", "DG", "DR", "B1", "S2")), letters))
    ]
    image = _painted(
        Sheet(BOARD_WIDTH, 370 + CAPTION * len(shares), [Layer(Size(124, 170, 10, 14), row)], []), language
    )
    title = language.word(Text.plural("{count} tile removed", "All {count} tiles removed", count=len(board.tiles)))
    draw_text(image, (BOARD_WIDTH / 2, 292), title, size_to_fit(title, 52, BOARD_WIDTH - 2 * MARGIN), art.STEP)
    for place, share in enumerate(shares):
        draw_text(image, (BOARD_WIDTH / 2, 364 + CAPTION * place), language.word(share), PAD_TEXT_SIZE, art.FELT_TEXT)
    alt = joined([Text("A cleared mahjong board"), title, joined(shares, "; ")], ". ")
    return Picture(
        art.PALETTE.encode(image), f"{language.word(alt)}.", f"{title}.", least_width(BOARD_WIDTH, PAD_TEXT_SIZE)
    )


def _alt_text(view: Showing, language: Language) -> str:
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


def _as_text(view: Showing, language: Language) -> str:
    """The tiles that show, in their places: a line of labels above a line of faces."""
    tiles = view.position.tiles
    visible = view.position.in_order(index for index in tiles if any(view.showing[index]))
    x, _, across, _ = extent(tiles.values())
    lines = []
    for _, row in groupby(visible, key=lambda index: tiles[index].y):
        labels = faces = ""
        for index in row:
            column = max(len(faces) + bool(faces), 2 * (tiles[index].x - x) if across <= 40 else 0)
            labels = labels.ljust(column) + view.position.labels[index] + "*" * (index in view.free)
            faces = faces.ljust(column) + tiles[index].face + str(tiles[index].z + 1).translate(_RAISED)
        lines += [labels, faces]
    return "\n".join([*lines, *map(language.word, _KEY)])
