"""The cells of a word list that was saved as text: by a spreadsheet, by Anki or Quizlet, or as a Markdown table."""

import csv
import re
from html import unescape
from typing import NamedTuple

from solvers.reading.blocks import usual
from solvers.reading.text import Line, Row, delimiters_in, rows_of
from solvers.wordsearch.read.typography import SIGN

_ANKI = re.compile(r"#(separator|html|tags|columns|notetype|deck|(?:guid|notetype|deck|tags) column):(.*)", re.I)
_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|font|sub|sup|a|img|ruby|rt)\b[^<>]{0,500}>|\[sound:[^\]]{0,200}\]", re.I)
_BREAK = re.compile(r"</?(?:br|div|p|li|ul|ol|hr)\b[^<>]{0,500}>", re.I)
_ENTITY = re.compile(r"&#?\w{1,8};")
_SAMPLE = 200  # rows


class Export(NamedTuple):
    rows: list[Row]
    is_typed: bool = False  # with a space after each comma, as people write a list and no program does
    is_ragged: bool = False  # as only a program's rows between tabs may be


def without_anki_header(lines: list[Line]) -> tuple[list[Line], dict[str, str]]:
    found = {line: match for line in lines[:10] if (match := _ANKI.match(line.text))}
    settings = {match[1].lower(): match[2].strip() for match in found.values()}
    return [line for line in lines if line not in found], settings


def without_markup(text: str) -> str:
    """Flash cards keep their text as HTML."""
    text = _BREAK.sub(" ", _TAG.sub("", text))
    return _ENTITY.sub(lambda found: unescape(found[0]), text).replace("\xa0", " ")


def export_in(lines: list[Line], anki: dict[str, str]) -> Export | None:
    """None unless most lines have several cells."""
    if len(lines) == 1:
        lines = _quizlet_cards(lines[0])
    for delimiter in delimiters_in(lines):
        rows = [row for row in _rows(lines, delimiter) if any(row.cells)]
        sample = [row.cells for row in rows[:_SAMPLE] if not row.cells[0].startswith("# ")]
        split = [cells for cells in sample if len(cells) > 1 and _could_start_a_row(next(filter(None, cells)))]
        if len(split) < (1 if anki else 2) or 2 * len(split) <= len(sample):
            continue
        is_typed = delimiter in ",;" and 2 * sum(cells[1].startswith(" ") for cells in split) > len(split)
        if is_typed:
            rows = rows_of(lines, delimiter)
        elif delimiter == ",":
            rows = [Row(number, _rejoined(cells)) for number, cells in rows]
        widths = [len(row.cells) for row in rows if len(row.cells) > 1]
        is_ragged = delimiter != "\t" and 5 * widths.count(usual(widths)) < 4 * len(widths)
        return Export(_as_anki_says(rows, anki, delimiter), is_typed, is_ragged)
    return None


def _quizlet_cards(line: Line) -> list[Line]:
    """It can put a semicolon between cards, and a tab or a comma inside each."""
    cards = [card for card in line.text.split(";") if card.strip()]
    are_cards = len(cards) > 1 and (
        all("\t" in card for card in cards) or all(re.match(r"[^,]+,\S", card) for card in cards)
    )
    return [Line(line.number, card) for card in cards] if are_cards else [line]


def _rows(lines: list[Line], delimiter: str) -> list[Row]:
    """A quoted cell may hold line breaks. If the quotes do not pair up, they are only text."""
    if delimiter == "|":
        return rows_of(lines, delimiter)
    reader = csv.reader((line.text + "\n" for line in lines), delimiter=delimiter, strict=True)
    rows, start = [], 0
    try:
        for cells in reader:
            rows.append(Row(lines[start].number, cells))
            start = reader.line_num
    except csv.Error:
        return [Row(number, text.split(delimiter)) for number, text in lines]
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
