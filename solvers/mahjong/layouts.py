"""Other games' layout files, which give places but no faces.

They are KMahjongg's `.layout`, GNOME Mahjongg's `.map`, Kyodai's `.lay` and Mah's `.mah`.
"""

import json
import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Any, NamedTuple, NoReturn
from xml.parsers import expat

from solvers.mahjong.rules import MAX_TILES, Spot, first_overlap
from solvers.puzzle import PuzzleError
from solvers.reading.text import Line, lines_of
from solvers.wording import Template, Text, quoted

_KMAHJONGG = re.compile(r"k?mahjongg-layout-v([0-9.]*)", re.IGNORECASE)
_GNOME = re.compile(r"<(mahjongg|map)[\s>]", re.IGNORECASE)
_KYODAI = re.compile(r"^\W{0,9}Kyodai [0-9]\.[0-9]\W*$", re.IGNORECASE)
_KYODAI_WIDTH, _KYODAI_HEIGHT, _KYODAI_DEPTH = 34, 20, 5
_MAH = re.compile(r'"(mah|boards)"\s*:')
_MEASURE = re.compile(r"([whd]) *([1-9][0-9]{0,2})", re.IGNORECASE)
_USUAL_MEASURES = {"w": 32, "h": 16, "d": 5}  # always those of version 1.0
_HALVES = re.compile(r"[0-9]{1,3}(\.(0*|50*))?")
_FURTHEST = 999  # as in our own text form, so that a deal can be written out and read back
# The attributes that give each of GNOME's shapes its first and last x, then its first and last y.
_SHAPES = {
    "tile": ("x", "x", "y", "y"),
    "row": ("left", "right", "y", "y"),
    "column": ("x", "x", "top", "bottom"),
    "block": ("left", "right", "top", "bottom"),
}

_NOT_A_LAYOUT = Text("That is not a layout. Give a .layout, .map, .lay or .mah file.")
_NOT_KYODAI = Template("Line {line}: a Kyodai layout has a name, then {needed} digits, but this has {found}.")
_NOT_MAH = Text("That .mah file is broken or cut short.")
_NO_SUCH_VERSION = Template("Line {line}: expected kmahjongg-layout-v1.0 or kmahjongg-layout-v1.1, not {typed}.")
_NOT_A_ROW = Template("Line {line}: {typed} is not a row of this layout. Give {width} characters: dots, or 1 to 4.")
_ROW_COUNT = Template("That layout needs {needed} rows ({height} for each layer), but it has {found}.")
_NOT_XML = Template("Line {line}: the XML is broken or cut short.")
_ENTITY = Template("Line {line}: a layout may not declare XML entities or a document type of its own.")
_NOT_A_SHAPE = Template("Line {line}: {typed} is not part of a layout. Use layer, block, row, column or tile.")
_NOT_A_MEASURE = Template(
    "Line {line}: {name} is {typed}. Give a number from 0 to {most}: whole for z, and otherwise whole or a half."
)
_BACKWARDS = Template("Line {line}: that shape ends before it starts.")
_TOO_MANY = Template("Line {line}: that is more than {most} tiles, the limit for mahjong.")
_OVERLAP = Template("Line {line}: a tile overlaps one on line {other_line}.")
_OVERLAP_ON_A_LINE = Template("Line {line}: the tile at {place} overlaps another.")
_ODD_COUNT = Template(
    "Tiles leave in pairs, but that layout has {count} tile. Add or remove one.",
    "Tiles leave in pairs, but that layout has {count} tiles. Add or remove one.",
)
_SEVERAL = Template("That file has several layouts ({number}). This is the first, {name}.")


class Layout(NamedTuple):
    spots: tuple[Spot, ...]
    notes: tuple[Text, ...]


class _Placed(NamedTuple):
    spot: Spot
    line: int


class _Element(NamedTuple):
    name: str
    attributes: dict[str, str]
    line: int


def is_layout(text: str) -> bool:
    """A comment in a list of tiles may say where they came from."""
    lines = (f"{line}\n" for line in text.splitlines() if not _is_comment(line))
    return any(mark.search(line) for line in lines for mark in (_KMAHJONGG, _GNOME, _KYODAI, _MAH))


def _is_comment(line: str) -> bool:
    return line.lstrip("\ufeff \t").startswith(("#", "//"))


def read_layout(text: str) -> Layout:
    if not is_layout(text):
        raise PuzzleError(_NOT_A_LAYOUT)
    lines = lines_of(text)
    if _KYODAI.search(lines[0].text):
        return Layout(_checked(_kyodai_tiles(lines)), ())
    if _MAH.search(text):
        return _mah_layout(lines)
    if not _GNOME.search(text):
        return Layout(_checked(_kmahjongg_tiles(lines)), ())
    elements = _elements(lines)
    maps = [at for at, element in enumerate(elements) if element.name == "map"]
    if len(maps) < 2:
        return Layout(_checked(_gnome_tiles(elements)), ())
    first = elements[maps[0]].attributes
    note = _SEVERAL.fill(number=len(maps), name=quoted(first.get("name") or first.get("_name") or "1"))
    return Layout(_checked(_gnome_tiles(elements[: maps[1]])), (note,))


def _checked(found: Iterator[_Placed]) -> tuple[Spot, ...]:
    tiles = list(islice(found, MAX_TILES + 1))
    if not tiles:
        raise PuzzleError(Text("That layout has no tiles."))
    if len(tiles) > MAX_TILES:
        raise PuzzleError(_TOO_MANY.fill(line=tiles[-1].line, most=MAX_TILES))
    if overlap := first_overlap(tile.spot for tile in tiles):
        (spot, line), (_, other_line) = (tiles[at] for at in overlap)
        if line == other_line:
            raise PuzzleError(_OVERLAP_ON_A_LINE.fill(line=line, place=" ".join(map(str, spot))))
        raise PuzzleError(_OVERLAP.fill(line=line, other_line=other_line))
    if len(tiles) % 2:
        raise PuzzleError(_ODD_COUNT.fill(count=len(tiles)))
    return tuple(tile.spot for tile in tiles)


def _kmahjongg_tiles(lines: list[Line]) -> Iterator[_Placed]:
    """After the version and any measures come the layers, from the bottom. Each 1 is a tile's top left corner."""
    kept = [Line(number, text.strip()) for number, text in lines if text.strip() and not _is_comment(text)]
    if not kept:
        return
    header, *rows = kept
    version = _KMAHJONGG.fullmatch(header.text)
    if not version or version[1] not in ("1.0", "1.1"):
        raise PuzzleError(_NO_SUCH_VERSION.fill(line=header.number, typed=quoted(header.text)))
    given = {found[1].lower(): int(found[2]) for row in rows if (found := _MEASURE.fullmatch(row.text))}
    width, height, depth = (_USUAL_MEASURES | given).values()
    rows = [row for row in rows if not _MEASURE.fullmatch(row.text)]
    for number, text in rows:
        if len(text) != width or text.strip(".1234"):
            raise PuzzleError(_NOT_A_ROW.fill(line=number, typed=quoted(text), width=width))
    if len(rows) != height * depth:
        raise PuzzleError(_ROW_COUNT.fill(needed=height * depth, height=height, found=len(rows)))
    for index, (number, text) in enumerate(rows):
        z, y = divmod(index, height)
        yield from (_Placed(Spot(x, y, z), number) for x, mark in enumerate(text) if mark == "1")


def _kyodai_tiles(lines: list[Line]) -> Iterator[_Placed]:
    """After the version and a name come the layers' rows, end to end. Each 1 is a tile's top left corner."""
    rows = [Line(number, text.strip()) for number, text in lines[1:] if re.fullmatch("[0-9]{30,}", text.strip())]
    marks = [(number, mark) for number, text in rows for mark in text]
    needed = _KYODAI_WIDTH * _KYODAI_HEIGHT * _KYODAI_DEPTH
    if len(marks) != needed:
        raise PuzzleError(_NOT_KYODAI.fill(line=(rows or lines)[0].number, needed=needed, found=len(marks)))
    places = product(range(_KYODAI_DEPTH), range(_KYODAI_HEIGHT), range(_KYODAI_WIDTH))
    for (z, y, x), (number, mark) in zip(places, marks, strict=True):
        if mark == "1":
            yield _Placed(Spot(x, y, z), number)


def _mah_layout(lines: list[Line]) -> Layout:
    try:
        first, *others = json.loads("\n".join(line.text for line in lines))["boards"]
        spots = _checked(_Placed(spot, lines[0].number) for spot in _mah_spots(first["map"]))
    except (KeyError, RecursionError, TypeError, ValueError):
        raise PuzzleError(_NOT_MAH) from None
    note = _SEVERAL.fill(number=len(others) + 1, name=quoted(str(first.get("name") or 1)))
    return Layout(spots, (note,) if others else ())


def _mah_spots(layers: Any) -> Iterator[Spot]:
    """A layer is its z and its rows. A row is its y and its tiles: each an x, or an x and a count side by side."""
    for z, rows in layers:
        for y, tiles in rows:
            for tile in tiles if isinstance(tiles, list) else [tiles]:
                left, count = tile if isinstance(tile, list) else (tile, 1)
                if (
                    not all(type(n) is int and n >= 0 for n in (left, count, y, z))
                    or max(left + 2 * count - 2, y, z) > _FURTHEST
                ):
                    raise ValueError
                yield from (Spot(left + 2 * step, y, z) for step in range(count))


def _elements(lines: list[Line]) -> list[_Element]:
    """In order, with a layer's `z` handed down to the shapes inside it."""
    parser = expat.ParserCreate()
    elements: list[_Element] = []
    layers = ["0"]

    def line_number() -> int:
        return lines[min(parser.CurrentLineNumber, len(lines)) - 1].number

    def start(name: str, attributes: dict[str, str]) -> None:
        attributes = {"z": layers[-1]} | {key.lower(): value for key, value in attributes.items()}
        layers.append(attributes["z"])
        elements.append(_Element(name.lower(), attributes, line_number()))

    def refuse(*_declaration: object) -> NoReturn:
        raise PuzzleError(_ENTITY.fill(line=line_number()))

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _name: layers.pop()
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse  # either can make a small file stand for a huge one
    try:
        parser.Parse("\n".join(line.text for line in lines), True)
    except (expat.ExpatError, UnicodeEncodeError):
        raise PuzzleError(_NOT_XML.fill(line=line_number())) from None
    return elements


def _gnome_tiles(elements: list[_Element]) -> Iterator[_Placed]:
    for element in elements:
        if element.name in ("mahjongg", "map", "layer"):
            continue
        if element.name not in _SHAPES:
            raise PuzzleError(_NOT_A_SHAPE.fill(line=element.line, typed=quoted(element.name)))
        left, right, top, bottom = (_halves(element, name) for name in _SHAPES[element.name])
        if right < left or bottom < top:
            raise PuzzleError(_BACKWARDS.fill(line=element.line))
        z = _halves(element, "z") // 2
        for y, x in product(range(top, bottom + 1, 2), range(left, right + 1, 2)):
            yield _Placed(Spot(x, y, z), element.line)


def _halves(element: _Element, name: str) -> int:
    """GNOME counts in whole tiles, and takes a missing number for 0."""
    typed = element.attributes.get(name, "0").strip()
    halves = round(2 * float(typed)) if _HALVES.fullmatch(typed) else None
    if halves is None or halves > _FURTHEST or (name == "z" and halves % 2):
        raise PuzzleError(_NOT_A_MEASURE.fill(line=element.line, name=name, typed=quoted(typed), most=_FURTHEST // 2))
    return halves
