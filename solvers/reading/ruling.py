"""A table written out to be mended: its columns lined up under their letters, and its rows numbered."""

from itertools import zip_longest

from solvers.grid import column_name
from solvers.reading.tables import Table


def ruled(table: Table) -> str:
    """Each column is only as wide as it must be, since a phone's form is narrow. What stood beside it goes below."""
    rows = [["", *map(column_name, range(table.width))]]
    rows += [[str(number), *row.cells] for number, row in enumerate(table.rows, 1)]
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    has_gaps = any(not cell or " " in cell for row in table.rows for cell in row.cells)
    gap, end = ("|", "|") if has_gaps else (" ", "")
    grid = (end + gap.join(map(str.rjust, row, widths)) + end for row in rows)
    before, beside, after = ([line.text for line in lines] for lines in (table.before, table.beside, table.after))
    parts = ("\n".join(lines).strip("\n") for lines in (before, grid, beside, after))
    return "\n\n".join(filter(None, parts))
