"""Tidying pasted or saved text into numbered lines and rows of cells."""

import codecs
import csv
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from solvers.puzzle import PuzzleError

MAX_BYTES = 256 * 1024

_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    b"PK\x03\x04": "a spreadsheet, document or zip file",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or document",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text",
}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a"))
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_ROW_BREAK = re.compile(r"(?<=\s)/(?=\s|$)")


class Line(NamedTuple):
    number: int  # from 1, as an editor counts
    text: str


class Row(NamedTuple):
    number: int
    cells: list[str]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise PuzzleError(f"That is more than {MAX_BYTES // 1024} KB, the limit for a puzzle.")


def decode(data: bytes) -> str:
    """A file's text, whichever of the usual encodings it was saved in."""
    check_size(len(data))
    for signature, what in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise PuzzleError(f"That file is {what}. Save the puzzle as plain text or CSV.")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise PuzzleError("That file is not text. Save the puzzle as plain text or CSV, in UTF-8.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" in data:
        return ("utf-16-le" if data[1::2].count(0) >= data[::2].count(0) else "utf-16-be",)
    return ("utf-8-sig", "cp1252")


def lines_of(text: str) -> list[Line]:
    """The lines that matter, with blank ones kept only between others. Tabs at either end are kept."""
    check_size(len(text))
    text = _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text).translate(_INVISIBLE))
    lines = _unfenced([Line(number, line) for number, line in enumerate(re.split(r"\r*\n|[\r\u2028]", text), 1)])
    # In a taller grid, a slash between spaces belongs to a cell.
    if sum(bool(_ROW_BREAK.search(line.text)) for line in lines) <= 2:
        lines = [Line(line.number, part) for line in lines for part in _ROW_BREAK.split(line.text)]
    lines = [Line(line.number, line.text.strip(" ")) for line in lines]
    filled = [index for index, line in enumerate(lines) if line.text.strip()]
    if not filled:
        raise PuzzleError("There is no puzzle in that: it is empty.")
    return lines[filled[0] : filled[-1] + 1]


def _unfenced(lines: list[Line]) -> list[Line]:
    """Without Markdown's code fences. What stands around them is left for the reader to take or skip."""
    return [
        Line(line.number, line.text.strip(" ").strip("`") if "`" in line.text else line.text)
        for line in lines
        if not re.fullmatch(r"(```|~~~)[\w-]*", line.text.strip())
    ]


def delimiter_of(lines: Sequence[Line], candidates: str = "\t;|,") -> str | None:
    """The first of the candidates that most lines use, or None if cells are apart by spaces."""
    filled = [line.text for line in lines if line.text.strip()]
    for candidate in candidates:
        # A tab at the end of a line of spaced cells is only trailing space.
        using = sum(candidate in (text.strip() if " " in text.strip() else text) for text in filled)
        if using * 2 > len(filled):
            return candidate
    return None


def rows_of(lines: Sequence[Line], delimiter: str | None) -> list[Row]:
    """Each line's cells, unquoted and trimmed. A blank line has none; a table's rules and frame are dropped."""
    rows = [Row(line.number, _cells(line, delimiter)) for line in lines if not _is_decoration(line.text, delimiter)]
    if delimiter == "|":
        table = [row.cells for row in rows if len(row.cells) > 2]
        if table and all(cells[0] == cells[-1] == "" for cells in table):
            return [Row(row.number, row.cells[1:-1] if len(row.cells) > 2 else row.cells) for row in rows]
    return rows


def _is_decoration(text: str, delimiter: str | None) -> bool:
    is_rule = not text.strip(" |+:=-") and ("---" in text or "===" in text)
    return is_rule or text.lower() == f"sep={delimiter}"


def _cells(line: Line, delimiter: str | None) -> list[str]:
    if delimiter is None or not line.text:
        return line.text.split()
    try:
        return [cell.strip() for cell in next(csv.reader([line.text], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise PuzzleError(f"Line {line.number} cannot be split into cells: {error}.") from None
