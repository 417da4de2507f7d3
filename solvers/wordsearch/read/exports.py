"""The cells of a word list that was saved as text: by a spreadsheet, by Anki or Quizlet, as Markdown or as JSON."""

import csv
import json
import re
from html import unescape
from typing import NamedTuple

from solvers.reading.blocks import usual
from solvers.reading.cells import Section
from solvers.reading.text import Line, Row, delimiters_in, rows_of
from solvers.wordsearch.read.listing import check_count
from solvers.wordsearch.read.typography import SIGN

MAX_COLUMNS = 24  # with one more choice, they fill a menu

_ANKI = re.compile(r"#(separator|html|tags|columns|notetype|deck|(?:guid|notetype|deck|tags) column):(.*)", re.I)
_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|font|sub|sup|a|img|ruby|rt)\b[^<>]{0,500}>|\[sound:[^\]]{0,200}\]", re.I)
_BREAK = re.compile(r"</?(?:br|div|p|li|ul|ol|hr)\b[^<>]{0,500}>", re.I)
_ENTITY = re.compile(r"&#?\w{1,8};")
_CLOZE = re.compile(r"{{c[0-9]+::([^:{}]+)(?:::[^{}]*)?}}")
_WIDE_GAP = "  "
_SAMPLE = 200  # rows


class Export(NamedTuple):
    rows: list[Row]
    is_typed: bool = False  # with a space after each comma, as people write a list and no program does
    is_ragged: bool = False  # as only a program's rows between tabs may be


def without_anki_header(lines: list[Line]) -> tuple[list[Line], dict[str, str]]:
    found = {line: match for line in lines[:10] if (match := _ANKI.match(line.text))}
    settings = {match[1].lower(): match[2].strip() for match in found.values()}
    return [Line(line.number, _unclozed(line.text)) for line in lines if line not in found], settings


def _unclozed(text: str) -> str:
    """A cloze card's word stands inside its clue."""
    found = _CLOZE.search(text)
    if not found:
        return text
    clue = _CLOZE.sub(r"\1", text.replace(found[0], "…")).partition("\t")[0].strip('"')
    return f"{found[1]} = {clue}"


def without_markup(text: str) -> str:
    """Flash cards keep their text as HTML. A tag that is never closed may be what a clue is about."""
    if re.search(r"</\w|<br|<img |\[sound:", text, re.IGNORECASE):
        text = _BREAK.sub(" ", _TAG.sub("", text))
    return _ENTITY.sub(lambda found: unescape(found[0]), text).replace("\xa0", " ")


def json_cells(text: str) -> list[Section] | None:
    """Of words with their clues as one object, or of a list of objects or of rows. None for any other text."""
    try:
        data = json.loads(text, parse_int=str, parse_float=str)
    except (RecursionError, ValueError):
        return None
    if isinstance(data, dict):
        lists = [value for value in data.values() if isinstance(value, list)]
        data = lists[0] if len(lists) == 1 else [["Word", "Clue"], *map(list, data.items())]
    if not isinstance(data, list):
        return None
    check_count(len(data))
    if data and all(isinstance(item, dict) for item in data):
        names = list(data[0])[:MAX_COLUMNS]
        data = [names, *([item.get(name) for name in names] for item in data)]
    return [Section([list(map(_json_cell, row if isinstance(row, list) else [row])) for row in data])]


def _json_cell(value: object) -> str:
    text = ", ".join(part for part in (value if isinstance(value, list) else [value]) if isinstance(part, str))
    return text.encode(errors="replace").decode()  # JSON can spell half of a character


def export_in(lines: list[Line], anki: dict[str, str]) -> Export | None:
    """None unless most lines have several cells."""
    if len(lines) == 1:
        lines = _quizlet_cards(lines[0])
    splits = [split for each in delimiters_in(lines) if (split := _split(lines, each, least=1 if anki else 2))]
    splits = splits or [split for each in (_WIDE_GAP, "/") if (split := _split(lines, each, least=2))]
    if not splits:
        return None
    _, delimiter, export = max(splits, key=lambda split: split[0])
    return export._replace(rows=_as_anki_says(export.rows, anki, delimiter))


def _split(lines: list[Line], delimiter: str, least: int) -> tuple[tuple[bool, bool, int, int], str, Export] | None:
    """With its rank: the others' marks may stand in its cells, as in `gato,cat; kitten`, but less regularly."""
    rows = [row for row in _rows(lines, delimiter) if any(row.cells)]
    sample = [row.cells for row in rows[:_SAMPLE] if not row.cells[0].startswith("# ")]
    split = [cells for cells in sample if len(cells) > 1 and _could_start_a_row(next(filter(None, cells)))]
    if len(split) < least or 2 * len(split) <= len(sample):
        return None
    seconds = [cells[1] for cells in split if cells[1]]
    is_typed = delimiter != "\t" and 2 * sum(cell.startswith(" ") for cell in seconds) > len(seconds)
    if is_typed and delimiter != _WIDE_GAP:
        rows = rows_of(lines, delimiter)
    elif delimiter == ",":
        width = usual(len(cells) for cells in split if _rejoined(cells) == cells)
        rows = [Row(number, _rejoined(cells) if len(cells) > width else cells) for number, cells in rows]
    widths = [len(row.cells) for row in rows if len(row.cells) > 1]
    even = widths.count(usual(widths))
    is_ragged = delimiter != "\t" and 5 * even < 4 * len(widths)
    rank = (delimiter == "\t", not is_typed, even, -sum(len(cells[0]) for cells in split))
    return rank, delimiter, Export(rows, is_typed or delimiter == _WIDE_GAP, is_ragged)


def _quizlet_cards(line: Line) -> list[Line]:
    """It can put a semicolon between cards, and a tab or a comma inside each."""
    cards = [card for card in line.text.split(";") if card.strip()]
    are_cards = len(cards) > 1 and (
        all("\t" in card for card in cards) or all(re.match(r"[^,]+,\S", card) for card in cards)
    )
    return [Line(line.number, card) for card in cards] if are_cards else [line]


def _rows(lines: list[Line], delimiter: str) -> list[Row]:
    """A quoted cell may hold line breaks. On a line where the quotes do not pair up, they are only text."""
    if delimiter == "|":
        return rows_of(lines, delimiter)
    if delimiter == _WIDE_GAP:
        return [Row(number, re.split(" {2,}", text)) for number, text in lines]
    reader = csv.reader((line.text + "\n" for line in lines), delimiter=delimiter, strict=True)
    rows, start = [], 0
    try:
        for cells in reader:
            rows.append(Row(lines[start].number, cells))
            start = reader.line_num
    except csv.Error:
        if len(lines) == 1:
            return [Row(lines[0].number, lines[0].text.split(delimiter))]
        return rows + [row for line in lines[start:] for row in _rows([line], delimiter)]
    return rows


def _could_start_a_row(cell: str) -> bool:
    """Not a word with its clue, nor half of an aside."""
    cell = without_markup(cell)
    return not SIGN.search(cell.strip(": ")) and cell.count("(") <= cell.count(")")


def _rejoined(cells: list[str]) -> list[str]:
    """Quizlet does not quote a clue that has a comma, but only such a comma has a space after it."""
    kept = cells[:2]
    for cell in cells[2:]:
        if cell.startswith(" ") and cell.strip():
            kept[-1] += f",{cell}"
        else:
            kept.append(cell)
    return kept


def _as_anki_says(rows: list[Row], anki: dict[str, str], delimiter: str) -> list[Row]:
    """With its names for the columns, and without what it says is no field."""
    own = {
        int(value) - 1 for key, value in anki.items() if key.endswith(" column") and re.fullmatch("[0-9]{1,3}", value)
    }
    if "columns" in anki:
        rows = [Row(0, anki["columns"].split(delimiter)), *rows]
    return [Row(number, ["" if col in own else cell for col, cell in enumerate(cells)]) for number, cells in rows]
