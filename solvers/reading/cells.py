"""What arrives as cells already: a spreadsheet, a document's table, or the text of a PDF's page."""

from typing import NamedTuple


class Section(NamedTuple):
    """One sheet or table, or the paragraphs between tables as rows of one cell. An empty cell is ""."""

    rows: list[list[str]]
    name: str = ""  # a sheet's


Source = str | list[Section]


def as_text(source: Source) -> str:
    """A row a line with tabs between its cells, for a member to mend. A line break in a cell becomes a wide gap."""
    if isinstance(source, str):
        return source
    sections = (("\t".join(map(_on_one_line, row)) for row in section.rows) for section in source)
    return "\n\n".join(map("\n".join, sections))


def _on_one_line(cell: str) -> str:
    return "   ".join(cell.splitlines())
