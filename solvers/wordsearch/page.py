"""A pasted page as lines of tokens, and what the readers of its grid and its list both need to know."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from solvers.prose import counted
from solvers.puzzle import PuzzleError
from solvers.text import Line, Row, delimiter_of, lines_of, rows_of, stated_size
from solvers.wordsearch.alphabet import capitals, is_letters, letters_of
from solvers.wordsearch.wordlist import MAX_WORDS

MAX_SIDE = 100

_MOST_LINES = 3 * (MAX_SIDE + MAX_WORDS)
_TOKEN = re.compile(r"""[^\s,;|\[\]'"]+""")
_BOX_DRAWING = {code: "|" if chr(code) in "│┃║" else "-" for code in range(0x2500, 0x2580)}
_NUMBER = re.compile(r"([0-9]{1,4})(?:\.0|[.:)])?")
_HEADING = re.compile(
    r"(THE )?(HIDDEN )?WORD(S| ?LIST| BANK)?( TO FIND)?|(FIND|SEARCH FOR)( THESE| THE( FOLLOWING)?)?( WORDS)?"
    r"|(DAFTAR |CARI |TEMUKAN )?KATA([ -]KATA)?|WORD ?SEARCH"
)


class PageLine(NamedTuple):
    number: int
    text: str  # as typed
    tokens: list[str]  # in capitals; none on a blank line

    def after(self, count: int) -> "PageLine":
        """What is left without the first few tokens."""
        if not count:
            return self
        ends = [found.end() for found in _TOKEN.finditer(self.text)]
        return PageLine(self.number, self.text[ends[count - 1] :].strip(), self.tokens[count:])


class Parts(NamedTuple):
    """A page cut up round its grid."""

    rows: list[Row]
    before: list[PageLine]
    after: list[PageLine]  # starting with whatever stands beside the rows
    labelled: bool = False  # whether the rows had numbers or letters, which leaves no doubt where they start


def page_of(text: str) -> list[PageLine]:
    lines = lines_of(text.translate(_BOX_DRAWING))
    if len(lines) == 1:
        lines = [Line(lines[0].number, part) for part in lines[0].text.split("/")]
    if len(lines) > _MOST_LINES:
        raise PuzzleError(f"That is too long: the limit is a grid of {MAX_SIDE} by {MAX_SIDE} and {MAX_WORDS:,} words.")
    page = [_tokenised(line) for line in lines]
    if len(page) > 6 and not any(upper.tokens and lower.tokens for upper, lower in pairwise(page)):
        # Double spacing, in which only a second blank line means anything.
        page = [page[0], *(lower for upper, lower in pairwise(page) if lower.tokens or not upper.tokens)]
    return page


def _tokenised(line: Line) -> PageLine:
    is_rule = not rows_of([line], delimiter_of([line])) or not any(map(str.isalnum, line.text))
    text = "" if is_rule else line.text.strip()
    return PageLine(line.number, text, [capitals(token) for token in _TOKEN.findall(text)])


def is_cell(token: str) -> bool:
    return (
        token.isalnum()
        if len(token) == 1
        else not token.isascii() and is_letters(token) and len(letters_of(token)) == 1
    )


def number_in(token: str) -> int | None:
    found = _NUMBER.fullmatch(token)
    return int(found[1]) if found else None


def counts_up(numbers: Sequence[int | None]) -> bool:
    """Whether they run 1, 2, 3 or 0, 1, 2."""
    return any(list(numbers) == list(range(first, first + len(numbers))) for first in (0, 1))


def size_in(line: PageLine) -> tuple[int, int] | None:
    """The two sides that a header such as "5 4", "5x4" or "5" gives."""
    sides = stated_size(" ".join(line.tokens))
    return (sides[0], sides[-1]) if sides else None


def is_heading(text: str) -> bool:
    """Such as "Words" or "Find these words", which may stand over a list with no colon."""
    return bool(_HEADING.fullmatch(" ".join(re.findall(r"[^\W\d]+", text.upper()))))


def usual_width(rows: Sequence[Row]) -> int:
    widths = [len(row.cells) for row in rows]
    return max(dict.fromkeys(widths), key=lambda width: (widths.count(width) if width else 0, width))


def check_shape(rows: Sequence[Row], advice: str = "") -> None:
    width = usual_width(rows)
    if len(rows) > MAX_SIDE or width > MAX_SIDE:
        raise PuzzleError(
            f"The grid has {counted(len(rows), 'row')} of {counted(width, 'letter')}, "
            f"and the limit is {MAX_SIDE} by {MAX_SIDE}."
        )
    for index, row in enumerate(rows):
        if len(row.cells) != width:
            model = next(number for number, other in enumerate(rows, 1) if len(other.cells) == width)
            raise PuzzleError(
                f"{row_name(rows, index)} has {counted(len(row.cells), 'letter')}, but row {model} has {width}. "
                f"Make every row the same length.{advice}"
            )


def row_name(rows: Sequence[Row], index: int) -> str:
    return f"Row {index + 1} of the grid (line {rows[index].number})"
