"""Spreadsheets and documents to text: a table's row is a line, with tabs between its cells."""

import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from solvers.puzzle import PuzzleError
from solvers.reading.text import check_size
from solvers.wording import Text

MIB = 1024 * 1024
MAX_BYTES = MIB
MAX_UNPACKED_BYTES = 20 * MIB


def check_office_size(size: int, unpacked: int = 0) -> None:
    if size > MAX_BYTES or unpacked > MAX_UNPACKED_BYTES:
        raise PuzzleError(
            Text(
                "That is past the limit for a spreadsheet or document: {most} MiB, and {unpacked} MiB unpacked.",
                most=MAX_BYTES // MIB,
                unpacked=MAX_UNPACKED_BYTES // MIB,
            )
        )


def office_text(data: bytes) -> str:
    from zipfile import ZipFile

    check_office_size(len(data))
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            check_office_size(len(data), sum(member.file_size for member in archive.infolist()))
            lines = _sheet_lines(data) if "xl/workbook.xml" in archive.namelist() else _document_lines(data)
            return "\n".join(_within_limit(lines))
    except PuzzleError:
        raise
    except Exception:  # neither library has an error of its own for a damaged file
        message = Text("I cannot open that spreadsheet, document or zip file. Save it as .xlsx, .docx or plain text.")
        raise PuzzleError(message) from None


def _within_limit(lines: Iterable[str]) -> Iterator[str]:
    size = 0
    for line in lines:
        check_size(size := size + len(line) + 1)
        yield line


def _row(cells: Iterable[object]) -> str:
    return "\t".join("" if cell is None else " ".join(str(cell).split()) for cell in cells)


def _sheet_lines(data: bytes) -> Iterator[str]:
    from openpyxl import load_workbook

    for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the stated ones are often wrong
            rows = list(_within_limit(map(_row, sheet.iter_rows(values_only=True))))
            rows = _from_corner(rows)
            tabs = max((row.count("\t") for row in rows), default=0)
            yield from (row + "\t" * (tabs - row.count("\t")) for row in rows)
            yield ""


def _from_corner(rows: list[str]) -> list[str]:
    """Without the margins of a table that starts at B2 or beyond, which would pass for empty cells."""
    filled = [index for index, row in enumerate(rows) if row.strip()]
    left = min((len(rows[index]) - len(rows[index].lstrip("\t")) for index in filled), default=0)
    return [row[left:] for row in rows[filled[0] :]] if left and filled[0] else rows


def _document_lines(data: bytes) -> Iterator[str]:
    from docx import Document

    return _block_lines(Document(BytesIO(data)).element.body)


def _block_lines(parent: Any) -> Iterator[str]:
    for block in parent.xpath("./w:p | ./w:tbl | ./w:sdt/w:sdtContent/*[self::w:p or self::w:tbl]"):
        if not block.tag.endswith("}tbl"):
            yield block.text
            for text_box in block.xpath(".//w:drawing//w:txbxContent/w:p"):
                yield text_box.text
            continue
        yield ""
        for row in block.tr_lst:
            cells = ["\n".join(_block_lines(cell)).strip() for cell in row.tc_lst]
            # Cells of several lines only lay the page out, as when the list stands beside the grid.
            yield "\n\n".join(cells) if any("\n" in cell for cell in cells) else _row(cells)
        yield ""
