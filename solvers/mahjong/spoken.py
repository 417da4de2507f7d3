"""A position in words, for a screen reader. Tiles come in reading order, so finding the pairs is left to the player."""

from collections.abc import Iterable

from solvers.mahjong.faces import FACE_NAMES
from solvers.mahjong.rules import Position
from solvers.puzzle import Marks
from solvers.wording import Template, Text, joined, listed

_SUITS = {
    "B": Template("{count} Bamboo", "{count} Bamboo"),
    "C": Template("{count} Character", "{count} Characters"),
    "D": Template("{count} Dot", "{count} Dots"),
}


def face_name(position: Position, tile: int) -> Text:
    """The numeral comes first, as it does on the tile."""
    face = position.tiles[tile].face
    suit, rank = face[0], face[1]
    return _SUITS[suit].fill(count=int(rank)) if suit in _SUITS and rank.isdigit() else FACE_NAMES[face]


def named(position: Position, tiles: Iterable[int]) -> Text:
    return joined((joined([position.labels[tile], face_name(position, tile)]) for tile in tiles), ", ")


def in_words(position: Position, chosen: int | None, marks: Marks) -> list[Text]:
    if len(marks.pairs) > 1:
        return [Text("Numbered pairs, in order: {pairs}.", pairs=listed(map(" ".join, marks.pairs)))]
    free = position.free_tiles()
    blocked = [tile for tile in position.in_order(position.tiles) if tile not in free and any(position.showing(tile))]
    lines = []
    if held := [tile for tile in blocked if any(chosen in blockers for blockers in position.blockers(tile))]:
        lines.append(Text("It is in the way of: {tiles}.", tiles=named(position, held)))
    if free:
        lines.append(Text("Free tiles: {tiles}.", tiles=named(position, free)))
    if blocked:
        lines.append(Text("Blocked, with their faces showing: {tiles}.", tiles=named(position, blocked)))
    return lines
