"""What may stand round a grid's cells: a list beside them, labels, bullets, and a spreadsheet's empty margins."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise, takewhile
from typing import NamedTuple

from solvers.grid import are_labels
from solvers.reading.blocks import NUMBERING, Block, IsCell, longest_run, usual
from solvers.reading.page import Spacing, Strip

_BULLETS = frozenset("-*•·+>☐□o")
_LONGEST_CHANCE = 5  # letters that may run A, B, C down a grid's edge and be no labels


class Cut(NamedTuple):
    """A row, and the text on either side of it."""

    place: int
    left: str
    cells: list[str]
    right: str


def cut(block: Block, spacing: Spacing, is_cell: IsCell) -> list[Cut]:
    """Nothing if the lines cannot be a grid when split this way."""

    texts = set().union(*(strip.cells for strip in block))
    belongs = {text for text in texts if is_cell(text) or NUMBERING.fullmatch(text)}.__contains__
    firsts = [strip.cells[0] for strip in block]
    is_lettered = len(block) > 2 and not is_cell("A") and firsts[0].isalpha() and are_labels(firsts)
    if is_lettered and spacing == "spaced":  # or B and X would pass for cells, and the other letters not
        block = [Strip(place, cells[1:], pieces[1:]) for place, cells, pieces in block]
    spans = _runs(block, belongs) if spacing == "spaced" else [_columns(block, belongs)] * len(block)
    rows = [
        Cut(place, "".join(pieces[: span.start]), cells[span.start : span.stop], "".join(pieces[span.stop :]))
        for (place, cells, pieces), span in zip(block, spans, strict=True)
    ]
    return (
        rows
        if spacing == "spaced"
        else {"delimited": _unclosed, "tabbed": _padded, "aligned": _closed_up}[spacing](rows)
    )


def _runs(block: Block, belongs: IsCell) -> list[range]:
    """A short run takes in its neighbours, which are then named as the cells that are wrong."""
    runs = [_before_wide_gap(strip, longest_run(strip.cells, belongs)) for strip in block]
    width = usual(map(len, runs))
    starts = [max(min(run.start, len(strip.cells) - width), 0) for strip, run in zip(block, runs, strict=True)]
    return [run if len(run) >= width else range(at, at + width) for run, at in zip(runs, starts, strict=True)]


def _before_wide_gap(strip: Strip, run: range) -> range:
    """The A of "A CAT" beside a row of letters is no cell."""
    if run.stop == len(strip.cells) or any(len(strip.cells[at]) > 1 for at in run[1:3]):
        return run
    wide = (at + 1 for at in run[2:] if len(strip.pieces[at]) - len(strip.cells[at]) >= len(strip.pieces[run[1]]) + 1)
    return range(run.start, next(wide, run.stop))


def _columns(block: Block, belongs: IsCell) -> range:
    """Those side by side that hold more cells than other text."""
    balance: Counter[int] = Counter()
    for strip in block:
        for col, cell in enumerate(strip.cells):
            if cell:
                balance[col] += 1 if belongs(cell) else -1
    width = max(len(strip.cells) for strip in block)
    sorts = ["" if col not in balance else "cells" if balance[col] >= 0 else "text" for col in range(width)]
    return longest_run(sorts, "cells".__eq__) if balance else range(width)


def _used(rows: Sequence[Cut]) -> list[int]:
    widest = max((row.cells for row in rows), key=len, default=[])
    if all(widest):
        return list(range(len(widest)))
    return sorted(set().union(*(compress(count(), row.cells) for row in rows)))


def _unclosed(rows: list[Cut]) -> list[Cut]:
    """Where a delimiter closes every row, the one that closes a short row must not pass for an empty cell."""
    width = usual(len(row.cells) for row in rows)
    if any(row.right.strip() or any(row.cells[-1:]) for row in rows):
        return rows
    return [row._replace(cells=row.cells[:-1]) if len(row.cells) < width else row for row in rows]


def _padded(rows: list[Cut]) -> list[Cut]:
    """Where no other cell is empty, a row that is shorter or longer than the rest is more likely a mistake."""
    used = _used(rows) or [0]
    width = max(len(row.cells) for row in rows)
    has_gaps = any(not all(row.cells[used[0] : used[-1] + 1]) for row in rows)
    lacking = sum(len(row.cells) <= used[-1] or not all(row.cells[used[0] : used[-1] + 1]) for row in rows)
    if not has_gaps or lacking < 2 or width * len(rows) >= 100_000:
        return rows
    return [row._replace(cells=(row.cells + [""] * width)[:width]) for row in rows]


def _closed_up(rows: list[Cut]) -> list[Cut]:
    """A shaped grid whose empty cells were left blank, without the columns that only space it out."""
    used = _used(rows)
    closed = [row._replace(cells=["".join(row.cells[col : col + 1]) for col in used]) for row in rows[:200]]
    gapped = sum(any(not left and right for left, right in pairwise(row.cells)) for row in closed)
    steps = {right - left for left, right in pairwise(used)}
    return closed if gapped > 1 and len(closed) == len(rows) and len({step % 2 for step in steps}) == 1 else []


def ruler_length(cells: list[str], is_cell: IsCell) -> int:
    """How many of a line's cells name the columns, with any mark in the corner. Only words may follow them."""
    filled = [at for at, cell in enumerate(cells) if cell]
    for corner in (0, 1):
        names = list(takewhile(lambda name: len(name) < 3 or name == "100", (cells[at] for at in filled[corner:])))
        units = "".join(names)
        is_ruler = len(names) > 1 and (
            are_labels(names) or (len(names) > 9 and f"0{'1234567890' * 11}".find(units) in (0, 1))
        )
        if is_ruler and not any(is_cell(cells[at]) for at in filled[corner + len(names) :]):
            return filled[corner + len(names) - 1] + 1
    return 0


def row_labels(rows: list[Cut]) -> list[str]:
    """What would be the labels, if the rows have any."""
    col = (_used(rows) or [0])[0]
    return ["".join(row.cells[col : col + 1]) for row in without_empty_rows(rows)]


def without_row_labels(rows: list[Cut], by_letter: bool) -> list[Cut]:
    """Nothing if the first column could not be labels. A last row, as of sums, may have none."""
    names, col, rows = row_labels(rows), (_used(rows) or [0])[0], without_empty_rows(rows)
    if not names or not (NUMBERING.fullmatch(names[0]) or are_labels(names[:1]) or names[-1] == "1"):
        return []
    inner = [row._replace(cells=row.cells[col + 1 :]) for row in rows]
    by_letter = by_letter or len(names) > _LONGEST_CHANCE
    counts_down = len(names) > 3 and names[-1] == "1" and are_labels(names[::-1])  # as on a chessboard
    if _could_count(names) or counts_down or (by_letter and len(names) > 1 and are_labels(names)):
        return inner
    if len(names) > 3 and (_could_count(names[:-1]) or (by_letter and are_labels(names[:-1]))):
        return [*inner[:-1], rows[-1] if len(rows[-1].cells) < len(rows[0].cells) else inner[-1]]
    return []


def miscounts(names: Sequence[str]) -> list[int]:
    """The places of the numbers that are not one more than the last."""
    numbers = [int(re.split(r"\D", name)[0]) for name in takewhile(NUMBERING.fullmatch, names)]
    return [at for at, (upper, lower) in enumerate(pairwise(numbers), 1) if lower != upper + 1]


def _could_count(names: Sequence[str]) -> bool:
    """From 0 or 1, though a long count may skip or repeat once."""
    if len(names) < 2 or not all(map(NUMBERING.fullmatch, names)) or not re.match(r"0*[01](?![0-9])", names[0]):
        return False
    slips = miscounts(names)
    return not slips or (len(slips) == 1 and len(names) > 3 and slips[0] < len(names) - 1)


def without_bullets(rows: list[Cut]) -> list[Cut]:
    marks = {"".join(row.cells[:1]) for row in rows}
    is_bulleted = len(rows) > 1 and len(marks) == 1 and marks <= _BULLETS - {"o"}
    return [row._replace(cells=row.cells[1:]) for row in rows] if is_bulleted else []


def without_right_margin(rows: list[Cut]) -> list[Cut]:
    """Nothing unless the last column repeats the rows' numbers, or holds the marks of a list that stands beside it."""
    col = (_used(rows) or [0])[-1]
    marked = [row for row in rows if any(row.cells[col:])]
    marks = [row.cells[col] for row in marked]
    if not col or not marks:
        return []
    are_marks = all(map(NUMBERING.fullmatch, marks)) or (len(set(marks)) == 1 and marks[0] in _BULLETS)
    starts_a_list = are_marks and all(any(map(str.isalpha, row.right)) for row in marked)
    is_counted = _could_count(marks) and (starts_a_list or len(marked) == len(rows))
    is_margin = is_counted or (starts_a_list and (len(marked) < len(rows) or not marks[0].isdigit()))
    return [row._replace(cells=row.cells[:col]) for row in rows] if is_margin else []


def may_have_margins(rows: list[Cut]) -> bool:
    """Whether the first or last column of a full grid could be labels or bullets."""
    return bool(without_bullets(rows) or without_row_labels(rows, by_letter=True) or without_right_margin(rows))


def without_empty_rows(rows: list[Cut]) -> list[Cut]:
    filled = [at for at, row in enumerate(rows) if any(row.cells)]
    return rows[filled[0] : filled[-1] + 1] if filled else []


def framings(rows: list[Cut], has_empty_edges: bool) -> Iterator[list[Cut]]:
    """Close round what is filled in. If edges may be empty: first the whole, then the square if just one fits."""
    filled, used = [at for at, row in enumerate(rows) if any(row.cells)], _used(rows)
    if has_empty_edges:
        yield rows
    if not filled:
        return
    frames = [(filled[0], filled[-1] + 1, used[0], used[-1] + 1)]
    if has_empty_edges:
        side = max(filled[-1] - filled[0], used[-1] - used[0]) + 1
        tops, lefts = _starts(filled, side, len(rows)), _starts(used, side, usual(len(row.cells) for row in rows))
        frames[:0] = [(tops[0], tops[0] + side, lefts[0], lefts[0] + side)] if len(tops) == len(lefts) == 1 else []
    for top, bottom, left, right in dict.fromkeys(frames):
        framed = [Cut(place, before, cells[left:right], after) for place, before, cells, after in rows[top:bottom]]
        yield from [] if has_empty_edges and framed == rows else [framed]


def _starts(filled: list[int], side: int, room: int) -> range:
    return range(max(filled[-1] + 1 - side, 0), min(filled[0], room - side) + 1)
