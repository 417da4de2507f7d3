"""A table of vocabulary: its heading row, and which of its columns hold the words and the clues.

No grid can check a guess here, so the rules are few, the choice is always said, and a member can change it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from solvers.puzzle import PuzzleError
from solvers.reading.text import Line, Row
from solvers.wording import Text, quoted
from solvers.wordsearch.alphabet import check_drawable, letters_of
from solvers.wordsearch.make.hiding import SIZES
from solvers.wordsearch.read.exports import MAX_COLUMNS, without_markup
from solvers.wordsearch.read.headings import Role, role_of
from solvers.wordsearch.read.listing import Entry
from solvers.wordsearch.read.typography import (
    ASIDE,
    EVIDENCE,
    MARK,
    PHRASE,
    SEPARATOR,
    TITLE,
    is_heading,
    labels_in,
    style_of,
)

_MOST_ABOVE = 10  # rows above the heading
_NUMBERING = re.compile(r"\W*(?:[0-9.]*|\w)\W*")
_GRAMMAR = re.compile(  # a part of speech, an article, or a pronunciation
    r"\W*(?:noun|verb|adj(?:ective)?|adv(?:erb)?|prep(?:osition)?|d(?:er|ie|as)|el|l[aeo]s?)\W*|/.+/|\[.+\]", re.I
)
_FAILED_FORMULA = re.compile(r"#N/A|#[A-Z/0]+[!?]")
_EITHER_ARTICLE = re.compile(r"^(\w{1,3})/\w{1,3}(?= \w)")  # el/la estudiante


class Columns(NamedTuple):
    """Counted from 1."""

    words: int  # 0 if every column holds words
    clues: int = 0  # 0 for none


EVERY_COLUMN = Columns(0)


class Column(NamedTuple):
    number: int
    heading: str
    cells: list[str]  # the first few that are filled

    @property
    def role(self) -> Role | None:
        is_indonesian = self.heading.lower() == "id" and not any(map(str.isdigit, "".join(self.cells)))
        return "language" if is_indonesian else role_of(self.heading)

    @property
    def name(self) -> Text:
        shown = quoted(self.heading or f"{self.cells[0]}…")
        return Text("column {number} ({heading})", number=self.number, heading=shown)

    @property
    def is_numbering(self) -> bool:
        """Or bullets."""
        is_mark = len(set(self.cells)) == 1 or all(map(str.isascii, self.cells))
        return all(_NUMBERING.fullmatch(cell) and (is_mark or not cell.isalpha()) for cell in self.cells)

    @property
    def is_phrases(self) -> bool:
        return 2 * sum(bool(PHRASE.match(cell)) for cell in self.cells) > len(self.cells)


class Vocabulary:
    def __init__(self, rows: Sequence[Row]) -> None:
        rows = [Row(at, [" ".join(without_markup(cell).split()) for cell in cells[:MAX_COLUMNS]]) for at, cells in rows]
        rows = [row for row in rows if any(row.cells)]
        top = next((at for at in range(min(len(rows) - 1, _MOST_ABOVE)) if _is_heading(rows, at)), None)
        if top is not None and {"word", "clue"} <= set(map(role_of, rows[top + 1].cells)) and rows[top + 2 :]:
            top += 1  # the row above only groups the columns
        self.heading = [] if top is None else rows[top].cells
        start = _titles(rows) if top is None else top
        self.above = [Line(number, " ".join(filter(None, cells))) for number, cells in rows[:start]]
        self.title = self.above[-1].text if self.above else ""
        self.rows = [row for row in rows[start:] if row.cells != self.heading]
        sample = self.rows[:EVIDENCE]
        self._height = len(sample)
        filled = (
            (col, [cell for row in sample if (cell := _cell(row.cells, col))]) for col in range(1, MAX_COLUMNS + 1)
        )
        self.columns = [Column(col, _cell(self.heading, col), cells) for col, cells in filled if cells]

    def likely_columns(self) -> Columns | None:
        """None if no column could hold words."""
        usable = [column for column in self.columns if self._is_varied(column) and column.role != "other"]
        hideable = [column for column in usable if 2 * sum(map(_can_be_hidden, column.cells)) >= len(column.cells)]
        headed = [column for column in self.columns if column.role == "word" and _is_drawable(column)]
        words = next(iter(headed + [column for column in hideable if column.role != "clue"] + hideable), None)
        if words is None:
            return None
        others = [column for column in self.columns if column is not words and _is_drawable(column)]
        headed = [column for column in others if column.role == "clue"]
        next_ones = [column for column in others if column in usable and column.number > words.number]
        languages = [column for column in others if column.role == "language"]
        phrases = [column for column in others if column in usable and column.is_phrases]
        return Columns(words.number, next((column.number for column in headed + next_ones + languages + phrases), 0))

    @property
    def is_word_bank(self) -> bool:
        """Words set out in rows only to save room: under a heading such as "Words", or more across than down."""
        if self.heading or len(self.columns) < 3:
            return False
        are_words = all(self._is_varied(column) and " " not in "".join(column.cells) for column in self.columns)
        return is_heading(self.title) or (are_words and self._height < len(self.columns))

    def _is_varied(self, column: Column) -> bool:
        """Not numbers, grammar, a few repeated values, or a remark here and there."""
        cells = column.cells
        if len(cells) > 1 and all(map(_GRAMMAR.fullmatch, cells)):
            return False
        has_letters = 2 * sum(len(re.findall(r"[^\W\d]", cell)) > 1 for cell in cells) >= len(cells)
        return has_letters and 3 * len(set(cells)) > 2 * len(cells) and 2 * len(cells) >= self._height

    def entries(self, columns: Columns, is_unquoted: bool, is_one_of_several: bool) -> tuple[list[Entry], list[Line]]:
        """And what was left out. Where cells cannot be quoted, a clue's second line is a row of one cell."""
        entries: list[Entry] = []
        skipped = list(self.above)
        full = [_cell(cells, columns.words) for _, cells in self.rows if _cell(cells, columns.clues)]
        longest, styles = max((word.count(" ") for word in full), default=0), set(map(style_of, full))
        for number, cells in self.rows:
            typed, clue = _cell(cells, columns.words), _cell(cells, columns.clues)
            if is_one_of_several and not typed:
                continue
            runs_on = is_unquoted and full and len(cells) == 1 and cells[0].count(" ") > longest
            stands_out = len(full) > 2 and style_of(typed) not in styles and not typed.islower() and not runs_on
            is_title = sum(map(bool, cells)) == 1 and (stands_out or TITLE.match(typed))
            if not typed or ": " in typed or is_title or any(map(_FAILED_FORMULA.fullmatch, (typed, clue))):
                text = " ".join(filter(None, cells))
                skipped += [Line(number, text)] if any(map(str.isalpha, text)) else []
            elif runs_on and entries:
                entries[-1] = entries[-1]._replace(clue=f"{entries[-1].clue} {typed}" if entries[-1].clue else "")
            else:
                labels, rest = _labels(typed, most=1 if clue else None)
                entries += [Entry(label, typed, clue) for label in labels or [""]]
                skipped += [Line(number, text) for text in rest]
        return entries, skipped


def _cell(cells: list[str], number: int) -> str:
    return cells[number - 1] if 0 < number <= len(cells) else ""


def _labels(typed: str, most: int | None) -> tuple[list[str], list[str]]:
    """The words of a cell, and its asides. A clue stands for the first of several, as in "big / large"."""
    text = _EITHER_ARTICLE.sub(r"\1", MARK.sub("", typed))
    forms = [form.strip() for form in re.split(f"{SEPARATOR}|(?<=[a-z])/", ASIDE.sub("", text)) if labels_in(form)]
    kept = forms[:most]
    return [label for form in kept for label in labels_in(form)], ASIDE.findall(text) + forms[len(kept) :]


def _can_be_hidden(cell: str) -> bool:
    labels, _ = _labels(cell, 1)
    return bool(labels) and len(letters_of(labels[0])) <= SIZES[-1] and labels[0].count(" ") < 3 and _draws(labels[0])


def _is_drawable(column: Column) -> bool:
    return 2 * sum(map(_draws, column.cells)) >= len(column.cells)


def _draws(text: str) -> bool:
    with suppress(PuzzleError):
        check_drawable(["".join(letters_of(text))])
        return True
    return False


def _is_heading(rows: list[Row], at: int) -> bool:
    """Only titles may stand above it. "kata, word" is an entry, unless the other rows are written otherwise."""
    cells, body = rows[at].cells, rows[at + 1 : at + EVIDENCE]
    heads = [cell for cell in cells if cell]
    is_apart = at and rows[at].number > rows[at - 1].number + 1
    above = ([cell for cell in row.cells if cell] for row in rows[:at])
    if len(heads) < 2 or not (is_apart or all(len(each) < len(heads) or re.search("^#|:", each[0]) for each in above)):
        return False
    if any(cell.isdigit() for cell in heads):
        return False
    roles = [role for role in map(role_of, heads) if role]
    below = {col: [row.cells[col] for row in body if any(row.cells[col : col + 1])] for col in range(len(cells))}
    heads_numbers = any(
        len(column) > 1 and all(map(str.isdigit, column)) and len(cells[col]) > 1 for col, column in below.items()
    )
    styles = [
        (style_of(cells[col]), set(map(style_of, column))) for col, column in below.items() if cells[col] and column
    ]
    stands_out = len(body) > 1 and all(own != "lower" and own not in theirs for own, theirs in styles)
    is_short = all(cell.count(" ") < 3 for cell in heads)
    is_named = any(role != "language" for role in roles) and any(
        role_of(cell) and cell[0].isupper() and " " not in cell for cell in heads
    )
    return (
        len(roles) == len(heads)
        or len(roles) > 2
        or heads_numbers
        or (is_short and (stands_out or (is_named and 2 * len(roles) >= len(heads))))
    )


def _titles(rows: list[Row]) -> int:
    """How many rows of one cell stand above a table with no heading, and are no entries."""
    count = 0
    for (number, cells), below in pairwise(rows[: _MOST_ABOVE + 1]):
        text, *others = filter(None, cells)
        is_unlike = style_of(text) != style_of(next(filter(None, rows[-1].cells))) or text.endswith(":")
        if others or not (is_unlike or TITLE.match(text) or below.number > number + 1):
            break
        count += 1
    return count
