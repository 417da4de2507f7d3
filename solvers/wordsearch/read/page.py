"""A pasted page as lines of tokens, and what the readers of its grid and its list both need to know."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from solvers.puzzle import PuzzleError
from solvers.reading.text import Line, Row, stated_size
from solvers.wording import Template, Text, joined, quoted, shortened
from solvers.wordsearch.alphabet import capitals, letters_of, plain_form
from solvers.wordsearch.lines import text_of
from solvers.wordsearch.read.typography import EVIDENCE, labels_in
from solvers.wordsearch.read.wordlist import MAX_WORDS
from solvers.wordsearch.rules import FIRST_STAND_IN, HOLE, Word

MAX_SIDE = 100

_MOST_LINES = MAX_SIDE**2 + 3 * MAX_WORDS
_MOST_LABEL = 200
_PAUSE = re.compile(r"\W{2,}|[:：=–—(…]")
_TOKEN = re.compile(r"""[^\s,;|\[\]'"]+""")
_NUMBER = re.compile(r"([0-9]{1,4})(?:\.0|[.:)])?")
_TOO_LONG = Template("That is too long: the limit is a grid of {side} by {side} and {words} words.")
_TOO_LARGE = Template("The grid is {height} by {width}, and the limit is {side} by {side}.")
_RAGGED = Template(
    "Row {row} of the grid (line {line}) has {count} letter, but row {model} has {width}.",
    "Row {row} of the grid (line {line}) has {count} letters, but row {model} has {width}.",
)
_BAD_CELL = Template("Row {row} of the grid (line {line}) has {cell} in a cell. Put one letter in each cell.")


class PageLine(NamedTuple):
    number: int
    text: str  # as typed
    tokens: list[str]  # in capitals; none on a blank line

    @property
    def size(self) -> tuple[int, int] | None:
        """The two sides that a header such as "5 4", "5x4" or "5" gives."""
        sides = stated_size(" ".join(self.tokens))
        return (sides[0], sides[-1]) if sides else None

    def after(self, count: int) -> "PageLine":
        """What is left without the first few tokens."""
        if not count:
            return self
        return PageLine(self.number, _TOKEN.split(self.text, count)[-1].strip(), self.tokens[count:])


class Parts(NamedTuple):
    """A page cut up round its grid."""

    rows: list[Row]
    before: list[PageLine]
    beside: list[PageLine]
    after: list[PageLine]
    labelled: bool = False  # whether the rows had numbers or letters, which leaves no doubt where they start


class Grid:
    """Spells words in a grid's own letters."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._held: dict[str, bool] = {}  # a list asks about each word several times
        self._letters = {cell for row in rows for cell in row.cells}
        self.stand_ins: dict[str, str] = {}
        self.rows = tuple("".join(map(self._character, row.cells)) for row in rows)
        self._text = text_of(self.rows)
        accented = {ord(one): plain_form(one) for one in self._letters if len(one) == len(plain_form(one)) == 1}
        self._bare_text = "" if self._text.isascii() else self._text.translate(accented)

    def _character(self, letter: str) -> str:
        if len(letter) == 1:
            return letter
        return self.stand_ins.setdefault(letter, chr(FIRST_STAND_IN + len(self.stand_ins)))

    def word(self, label: str, clue: str = "") -> Word:
        if "ẞ" not in self._letters:
            label = label.replace("ẞ", "SS")
        spelt = letters_of(label)
        # Many grids leave out the accents that their lists have, and some lists those of their grids.
        if not label.isascii():
            spelt = [letter if letter in self._letters else plain_form(letter) for letter in spelt]
            spelt = [self.stand_ins.get(letter, letter) for letter in spelt]
        letters = "".join(spelt)
        if self._bare_text and letters not in self._text and (start := self._bare_text.find(letters)) >= 0:
            letters = self._text[start : start + len(letters)]
        return Word(shortened(label, _MOST_LABEL), letters, clue)

    def holds(self, label: str) -> bool:
        if label not in self._held:
            letters = self.word(label).letters
            self._held[label] = len(letters) > 1 and letters in self._text
        return self._held[label]

    def holds_any(self, line: PageLine) -> bool:
        """A word set apart on the line, or half of its words: any large grid has a sentence's short ones by chance."""
        labels = (label for text in (line.text, _PAUSE.sub(",", line.text)) for label in labels_in(text)[:EVIDENCE])
        words = [token for token in line.tokens[:EVIDENCE] if not token[:1].isdigit()] or line.tokens[:EVIDENCE]
        held = (word for word in words if (len(word) > 2 or not word.isascii()) and self.holds(word))
        return any(map(self.holds, labels)) or 2 * len(list(held)) >= len(words)


def page_of(lines: list[Line]) -> list[PageLine]:
    if len(lines) == 1:
        lines = [Line(lines[0].number, part) for part in lines[0].text.split("/")]
    if len(lines) > _MOST_LINES:
        raise PuzzleError(_TOO_LONG.fill(side=MAX_SIDE, words=MAX_WORDS))
    shaped = {len(line.text) for line in lines if HOLE in line.text and any(map(str.isalnum, line.text))}
    page = [_tokenised(line, shaped) for line in lines]
    if len(page) > 6 and not any(upper.tokens and lower.tokens for upper, lower in pairwise(page)):
        # Double spacing, in which only a second blank line means anything.
        page = [page[0], *(lower for upper, lower in pairwise(page) if lower.tokens or not upper.tokens)]
    return page


def _tokenised(line: Line, shaped: set[int]) -> PageLine:
    is_empty_row = line.text.startswith(". .") or (len(line.text) in shaped and HOLE * 2 in line.text)
    text = line.text.strip() if is_empty_row or any(map(str.isalnum, line.text)) else ""  # else a rule
    return PageLine(line.number, text, list(map(capitals, _TOKEN.findall(text))))


def is_cell(token: str) -> bool:
    if len(token) == 1:
        return token.isalnum() or token == HOLE
    return not token.isascii() and letters_of(token) == [token]


def number_in(token: str) -> int | None:
    found = _NUMBER.fullmatch(token)
    return int(found[1]) if found else None


def usual_width(rows: Sequence[Row]) -> int:
    widths = [len(row.cells) for row in rows]
    return max(dict.fromkeys(widths), key=lambda width: (widths.count(width) if width else 0, width))


def check_rows(rows: Sequence[Row], advice: Text | None = None) -> None:
    for index, row in enumerate(rows):
        if odd := next((cell for cell in dict.fromkeys(row.cells) if not is_cell(cell)), None):
            raise bad_cell(index, row, odd)
    width = usual_width(rows)
    if len(rows) > MAX_SIDE or width > MAX_SIDE:
        raise PuzzleError(_TOO_LARGE.fill(height=len(rows), width=width, side=MAX_SIDE))
    widths = [len(row.cells) for row in rows]
    for index, (line, cells) in enumerate(rows):
        if len(cells) != width:
            fault = _RAGGED.fill(row=index + 1, line=line, count=len(cells), model=widths.index(width) + 1, width=width)
            raise PuzzleError(joined([fault, Text("Make every row the same length."), advice]))


def bad_cell(index: int, row: Row, cell: str) -> PuzzleError:
    return PuzzleError(_BAD_CELL.fill(row=index + 1, line=row.number, cell=quoted(cell)))
