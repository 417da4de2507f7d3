"""The cells of spreadsheets and documents.

Both are zip files of XML, in which a few kilobytes can stand for gigabytes. So their size is counted three times:
unpacked, in XML tags before a library builds an object for each, and in cells and text as those are read.
"""

import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any

from solvers.puzzle import Budget, GaveUp, PuzzleError
from solvers.reading.cells import Section
from solvers.reading.text import MAX_BYTES as MAX_TEXT
from solvers.wording import Text

if TYPE_CHECKING:
    from zipfile import ZipFile

MIB = 1024 * 1024
MAX_BYTES = MIB
MAX_UNPACKED_BYTES = 20 * MIB
MAX_TAGS = 300_000  # with their attributes
MAX_SHEETS = 50
MAX_CELLS = 100_000
_LAST_ROW = 1_048_576  # of any spreadsheet program
_WIDEST_GAP = 12  # empty rows that may be part of a grid
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WRAPPERS = {"r", "hyperlink", "ins", "moveTo", "sdt", "sdtContent", "smartTag", "fldSimple"}
_SPECIAL_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}

CANNOT_OPEN = Text("I cannot open that spreadsheet, document or zip file. Save it as .xlsx, .docx or plain text.")
_TOO_INTRICATE = Text(
    "That is past the limit for a spreadsheet or document: {sheets} sheets, and {tags} XML tags and attributes. "
    "Copy what you need into a new file.",
    sheets=MAX_SHEETS,
    tags=MAX_TAGS,
)
_TOO_FULL = Text(
    "That is past the limit for a spreadsheet or document: {cells} cells, and {size} KB of text. "
    "Copy what you need into a new file.",
    cells=MAX_CELLS,
    size=MAX_TEXT // 1024,
)


def check_office_size(size: int, unpacked: int = 0) -> None:
    if size > MAX_BYTES or unpacked > MAX_UNPACKED_BYTES:
        raise PuzzleError(
            Text(
                "That is past the limit for a spreadsheet or document: {most} MiB, and {unpacked} MiB unpacked.",
                most=MAX_BYTES // MIB,
                unpacked=MAX_UNPACKED_BYTES // MIB,
            )
        )


class _Metered(BytesIO):
    """A file that stops whichever library is reading it when the budget runs out, and counts what comes out of it."""

    def __init__(self, data: bytes, budget: Budget) -> None:
        super().__init__(data)
        self.spend = budget.spend
        self._cells = self._text = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.spend()
        return super().read(size)

    def cell(self, value: object) -> str:
        text = "" if value is None else str(value)
        self.spend()
        self._cells, self._text = self._cells + 1, self._text + len(text)
        if self._cells > MAX_CELLS or self._cells + self._text > MAX_TEXT:
            raise PuzzleError(_TOO_FULL)
        return text.strip()


def office_cells(data: bytes, budget: Budget) -> list[Section]:
    """Raises PuzzleError or GaveUp."""
    from zipfile import ZipFile

    check_office_size(len(data))
    file = _Metered(data, budget)
    try:
        with ZipFile(file) as archive, warnings.catch_warnings(action="ignore"):
            check_office_size(len(data), sum(member.file_size for member in archive.infolist()))
            _check_markup(archive)
            sections = _sheets(file) if "xl/workbook.xml" in archive.namelist() else _document(file)
            return [section for section in sections if any(map(any, section.rows))]
    except (PuzzleError, GaveUp):
        raise
    except Exception:  # neither library has an error of its own for a damaged file
        budget.spend()  # openpyxl may have wrapped ours
        raise PuzzleError(CANNOT_OPEN) from None


def _check_markup(archive: "ZipFile") -> None:
    tags = sheets = 0
    for member in archive.infolist():
        with archive.open(member) as part:
            markup = part.read(member.file_size).replace(b"\0", b"")  # XML may be in UTF-16
        tags += markup.count(b"<") - markup.count(b"</") + markup.count(b"=")
        sheets = max(sheets, markup.count(b"sheetId"))
        if tags > MAX_TAGS or sheets > MAX_SHEETS or b"<!ENTITY" in markup:  # an entity stands for any number of tags
            raise PuzzleError(_TOO_INTRICATE)


def _sheets(file: _Metered) -> Iterator[Section]:
    from openpyxl import load_workbook

    for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the stated ones are often wrong
            rows = _from_corner(list(_sheet_rows(sheet.iter_rows(values_only=True), file)))
            width = max(map(len, rows), default=0)
            yield Section([row + [file.cell(None) for _ in range(width - len(row))] for row in rows], sheet.title)


def _sheet_rows(rows: Iterable[tuple[object, ...]], file: _Metered) -> Iterator[list[str]]:
    """One formatted cell at the foot of a sheet brings a million rows that hold nothing."""
    for is_stored, group in groupby(islice(rows, _LAST_ROW), bool):
        if is_stored:
            yield from (list(map(file.cell, row)) for row in group)
        else:
            gap = sum(1 for _ in group)
            yield from ([file.cell(None)] for _ in range(gap if gap <= _WIDEST_GAP else 1))


def _from_corner(rows: list[list[str]]) -> list[list[str]]:
    """Without the margins of a table that starts at B2 or beyond, which would pass for empty cells."""
    starts = {at: next(col for col, cell in enumerate(row) if cell) for at, row in enumerate(rows) if any(row)}
    top, left = min(starts, default=0), min(starts.values(), default=0)
    return [row[left:] for row in rows[top:]] if top and left else rows


def _document(file: _Metered) -> Iterator[Section]:
    from docx import Document

    return _blocks(Document(file).element.body, file)


def _blocks(parent: Any, file: _Metered) -> Iterator[Section]:
    for is_table, blocks in groupby(_inside(parent, "p", "tbl"), lambda block: block.tag == f"{_WORD}tbl"):
        if is_table:
            yield from (section for table in blocks for section in _table(table, file))
        else:
            yield Section([[line] for block in blocks for line in _lines(block, file)])


def _inside(parent: Any, *names: str) -> Iterator[Any]:
    """Its children of these names, whether or not a content control is wrapped round them."""
    for child in parent.iterchildren(*(_WORD + name for name in (*names, "sdt", "sdtContent"))):
        yield from _inside(child, *names) if child.tag.startswith(f"{_WORD}sdt") else [child]


def _lines(paragraph: Any, file: _Metered) -> Iterator[str]:
    """With those of its text boxes."""
    boxes = (box for drawing in paragraph.iter(f"{_WORD}drawing") for box in drawing.iter(f"{_WORD}txbxContent"))
    for each in (paragraph, *(inner for box in boxes for inner in _inside(box, "p"))):
        yield from file.cell("".join(_characters(each, file))).split("\n")


def _characters(parent: Any, file: _Metered) -> Iterator[str]:
    """The library's own `text` leaves out tracked insertions and form fields, and cannot be stopped part way."""
    file.spend()
    for child in parent.iterchildren(f"{_WORD}*"):
        name = child.tag.removeprefix(_WORD)
        if name in _WRAPPERS:
            yield from _characters(child, file)
        else:
            yield (child.text or "") if name == "t" else _SPECIAL_CHARACTERS.get(name, "")


def _table(table: Any, file: _Metered) -> Iterator[Section]:
    rows = [list(_inside(row, "tc")) for row in _inside(table, "tr")]
    cells = [cell for row in rows for cell in row]
    has_long_cells = len(rows) < 3 and any(len(list(_inside(cell, "p"))) > 1 for cell in cells)
    if has_long_cells or table.find(f".//{_WORD}tbl") is not None:
        # It only lays the page out, as when the list stands beside the grid.
        yield from (section for cell in cells for section in _blocks(cell, file))
    else:
        yield Section([[_cell_text(cell, file) for cell in row] for row in rows])


def _cell_text(cell: Any, file: _Metered) -> str:
    lines = [line for paragraph in _inside(cell, "p") for line in _lines(paragraph, file)]
    return "\n".join(lines).strip() if lines else file.cell(None)
