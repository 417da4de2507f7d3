"""Boards as text: a tile a line, `x y z face`."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from math import inf
from random import Random
from typing import NamedTuple

from solvers.mahjong.faces import FACE_NAMES, GLYPHS, face_named, group_name, group_of
from solvers.mahjong.generate import deal
from solvers.mahjong.layouts import is_layout, read_layout
from solvers.mahjong.rules import MAX_TILES, Board, Tile, first_overlap, groups_of
from solvers.puzzle import Budget, GaveUp, Parsed, PuzzleError
from solvers.reading.page import Page
from solvers.reading.reader import Match, Reader
from solvers.reading.text import Line, Row, delimiter_of, rows_of
from solvers.wording import Template, Text, joined, listed, quoted

_DEALING_STEPS = 5000
_COLUMNS = ("x", "y", "z", "face")
_HEADINGS = {"layer": "z", "level": "z", "tile": "face"}
_FACE_OF_GLYPH = {glyph: face for face, glyph in GLYPHS.items()}
_REMARK = re.compile(r"//|#(?!N/A|[A-Z/0]+[!?])")  # but not a spreadsheet's error, such as #REF!
_BULLET = re.compile(r"^[-*•] ")
_WORD = re.compile(r"[^\s,;|\"'()\[\]\ufe0e\ufe0f]+")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?")

_TOO_MANY = Template("Line {line}: that is more than {most} tiles, the limit for mahjong.")
_NOT_A_TILE = Template("Line {line}: {typed} is not a tile. Give x, y, z and a face, such as 0 2 0 B3.")
_NOT_A_FACE = Template(
    "Line {line}: {typed} is an unknown face. "
    "The faces are B1-B9, C1-C9, D1-D9, WE, WS, WW, WN, DR, DG, DW, F1-F4 and S1-S4."
)
_NOT_A_PLACE = Template("Line {line}: {axis} is {typed}, but it counts half tiles: give a whole number from 0 to 999.")
_NOT_A_LAYER = Template("Line {line}: {axis} is {typed}, but it counts layers: give a whole number from 0 to 999.")
_OVERLAP = Template(
    "Line {line}: the tile at {place} overlaps the one at {other_place} on line {other_line}. "
    "x and y count half tiles, so neighbours are 2 apart."
)
_ODD_COUNT = Template("Line {line}: tiles leave in pairs, but there is an odd count: {tiles}.")
_ODD_GROUP = Template("{count} {face} tile, on {lines}", "{count} {face} tiles, on {lines}")


class _Tiles(NamedTuple):
    """A line that should hold one or more."""

    number: int
    cells: list[str]
    order: tuple[str, ...]  # of each tile's four cells


class MahjongReader(Reader[Board]):
    """A board is no grid, but a list of tiles or another game's layout file."""

    def match(self, page: Page) -> Match[Board]:
        if is_layout(page.text):
            return Match(1, inf, partial(_dealt, page.text))
        lines = [Line(number, _BULLET.sub("", text.strip(" "))) for number, text in page.lines]
        rows, skipped = _tile_rows(lines)
        tiles = sum(any(map(_face, row.cells)) and len(list(filter(_NUMBER.fullmatch, row.cells))) > 2 for row in rows)
        return Match(
            tiles / len(rows) if rows else 0, 2 * sum(len(row.cells) for row in rows), partial(_listed, rows, skipped)
        )


READER = MahjongReader()


def _dealt(text: str) -> Parsed[Board]:
    found = read_layout(text)
    try:
        # Seeded by the places, so that a solution or a hint for a file is about the deal that importing it gives.
        tiles = deal(found.spots, Random(repr(found.spots)), Budget(max_steps=_DEALING_STEPS))
    except GaveUp:
        raise PuzzleError(Text("No way to win that layout was found. Try one with lower piles.")) from None
    return Parsed(Board(tiles), notes=found.notes)


def _listed(found: list[_Tiles], skipped: list[Line]) -> Parsed[Board]:
    rows = [
        Row(tiles.number, [four[tiles.order.index(column)] for column in _COLUMNS])
        for tiles in found
        for four in _split(tiles)
    ]
    if not rows:
        raise PuzzleError(Text("There are no tiles in that. Give a tile a line, as x y z face, such as 0 2 0 B3."))
    if len(rows) > MAX_TILES:
        raise PuzzleError(_TOO_MANY.fill(line=rows[MAX_TILES].number, most=MAX_TILES))
    board = Board(tuple(_tile(row) for row in rows))
    _check_overlaps(board, rows)
    _check_counts(board, rows)
    return Parsed(board, tuple(skipped))


def _tile_rows(lines: list[Line]) -> tuple[list[_Tiles], list[Line]]:
    """And the lines that are no tile, heading or comment."""
    places: dict[str, int] = {name: place for place, name in enumerate(_COLUMNS)}
    width = 0  # of a table whose heading says which columns to keep
    delimiter = delimiter_of(lines)
    rows: list[_Tiles] = []
    skipped = []
    for number, cells in rows_of(lines, delimiter):
        words = _words(cells)
        if heading := _heading(cells) or _heading(words):
            places, width = heading, len(cells) if delimiter and _heading(cells) else 0
            continue
        if 0 < width == len(cells):
            words = _words([cells[place] for place in places.values()])
        if not any(cells) or (words and _REMARK.match(words[0])):
            continue
        words = words[:4] + list(takewhile(lambda word: not _REMARK.match(word), words[4:]))
        if len(words) != 4 or not _face(words[-1]):
            words = _with_face_code(words, is_face_first=next(iter(places)) == "face")
        if not _looks_like_tile(words, started=bool(rows)):
            skipped.append(Line(number, " ".join(filter(None, cells))))
            continue
        rows.append(_Tiles(number, words, tuple(places)))
    return rows, skipped


def _words(cells: list[str]) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", " ".join(cells)))


def _with_face_code(words: list[str], is_face_first: bool) -> list[str]:
    """A name such as `3 of Bamboo` is whatever stands beside the three numbers of a place."""
    if (face := face_named(words[:-3])) and all(map(_NUMBER.fullmatch, words[-3:])):
        return [face, *words[-3:]] if is_face_first else [*words[-3:], face]
    if is_face_first:
        return words
    is_numbered = bool(words) and words[0].endswith((".", ":"))
    for start in (4,) if is_numbered else (3, 4):  # a row's number may come first
        if face := face_named(words[start:]):
            return [*words[:start], face]
    return words


def _heading(cells: list[str]) -> dict[str, int] | None:
    """Where each of our columns is, from left to right."""
    words = [cell.lower() for cell in cells]
    if "x" not in words:
        return None
    for meant in (words, [_HEADINGS.get(word, word) for word in words]):
        if all(meant.count(column) == 1 for column in _COLUMNS):
            return {word: place for place, word in enumerate(meant) if word in _COLUMNS}
    return None


def _looks_like_tile(cells: list[str], started: bool) -> bool:
    """A mistyped tile must count too, so that it is reported and not skipped as a title."""
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    faces = sum(_face(cell) is not None for cell in cells)
    if faces:
        return numbers > 0 or (started and len(cells) == 4 and _face(cells[-1]) is not None)
    if all(map(_NUMBER.fullmatch, cells[:3])) and (started or numbers == len(cells)):
        return started and bool(cells)  # before the tiles, a count, a size or column numbers
    is_placed = len(cells) > 3 and all(map(_NUMBER.fullmatch, cells[:3]))
    return (
        is_placed or (numbers >= 3 and len(cells) - numbers == 1) or (started and numbers == 2 and len(cells) in (3, 4))
    )


def _split(row: _Tiles) -> Iterator[list[str]]:
    cells = row.cells
    has_spare_number = len(cells) == 5 and sum(not _NUMBER.fullmatch(cell) for cell in cells[1:]) == 1
    if has_spare_number and re.fullmatch(r"[0-9]+[.:]?", cells[0]):
        cells = cells[1:]
    if len(cells) % 4:
        raise PuzzleError(_NOT_A_TILE.fill(line=row.number, typed=quoted(" ".join(cells))))
    for start in range(0, len(cells), 4):
        yield cells[start : start + 4]


def _face(cell: str) -> str | None:
    return cell.upper() if cell.upper() in FACE_NAMES else _FACE_OF_GLYPH.get(cell)


def _tile(row: Row) -> Tile:
    x, y, z = (_coordinate(cell, axis, row.number) for axis, cell in zip("xyz", row.cells, strict=False))
    face = _face(row.cells[3])
    if face is None:
        raise PuzzleError(_NOT_A_FACE.fill(line=row.number, typed=quoted(row.cells[3])))
    return Tile(x, y, z, face)


def _coordinate(cell: str, axis: str, line: int) -> int:
    if whole := re.fullmatch(r"\+?0*([0-9]{1,3})(\.0*)?", cell):
        return int(whole[1])
    refusal = _NOT_A_LAYER if axis == "z" else _NOT_A_PLACE
    raise PuzzleError(refusal.fill(line=line, axis=axis, typed=quoted(cell)))


def _check_overlaps(board: Board, rows: list[Row]) -> None:
    if overlap := first_overlap(board.spots):
        here, there = (" ".join(map(str, board.spots[at])) for at in overlap)
        line, other_line = (rows[at].number for at in overlap)
        raise PuzzleError(_OVERLAP.fill(line=line, place=here, other_line=other_line, other_place=there))


def _check_counts(board: Board, rows: list[Row]) -> None:
    odd = [group for group in groups_of(dict(enumerate(board.tiles))) if len(group) % 2]
    described = []
    for group in odd[:2]:
        face = board.tiles[group[0]].face
        name = joined([group_name(face), f"({face})" if group_of(face) == face else None])
        numbers = dict.fromkeys(rows[index].number for index in group)
        lines = Text.plural("line {numbers}", "lines {numbers}", count=len(numbers), numbers=listed(numbers, most=5))
        described.append(_ODD_GROUP.fill(count=len(group), face=name, lines=lines))
    if len(odd) > 2:
        described.append(Text.plural("and {count} more face", "and {count} more faces", count=len(odd) - 2))
    if odd:
        raise PuzzleError(_ODD_COUNT.fill(line=rows[odd[0][-1]].number, tiles=joined(described, "; ")))
