"""A grid of letters as evidence: whether it holds a word decides what a line of the page is."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from solvers.reading.text import Line, Row
from solvers.wording import shortened
from solvers.wordsearch.alphabet import capitals, letters_of, plain_form
from solvers.wordsearch.lines import text_of
from solvers.wordsearch.read.typography import EVIDENCE, SIGN, labels_in
from solvers.wordsearch.rules import FIRST_STAND_IN, HOLE, Word

MAX_SIDE = 100

_BLANKS = frozenset(["", HOLE, *"·•_*#-–■□"])
_MOST_LABEL = 200
_PAUSE = re.compile(r"\W{2,}|[:：=–—(…]")
_TOKEN = re.compile(r"""[^\s,;|\[\]'"]+""")


class PageLine(NamedTuple):
    number: int
    text: str  # as typed
    tokens: list[str]  # in capitals; none on a blank line

    @classmethod
    def of(cls, line: Line) -> "PageLine":
        text = line.text.strip() if any(map(str.isalnum, line.text)) else ""  # else a rule
        return cls(line.number, text, list(map(capitals, _TOKEN.findall(text))))


class Grid:
    """Spells words in a grid's own letters."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._held: dict[str, bool] = {}  # a list asks about each word several times
        cells = [[letter_in(cell) or HOLE for cell in row.cells[:MAX_SIDE]] for row in rows[:MAX_SIDE]]
        self._letters = {cell for row in cells for cell in row}
        self.stand_ins: dict[str, str] = {}
        self.rows = tuple("".join(map(self._character, row)) for row in cells)
        self.is_lettered = 4 * sum(cell[0].isalpha() for row in cells for cell in row) > len(cells) * len(cells[0])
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

    def share_held(self, text: str) -> float:
        """Of the words that a line of a list has."""
        if text.isascii() and text.isalpha():  # as most lines are
            return float(self.holds(text[:_MOST_LABEL].upper()))
        labels = labels_in(_PAUSE.sub(",", SIGN.split(text[:_MOST_LABEL])[0]))
        words = [word for label in labels for word in ([label] if self.holds(label) else label.split())]
        # Row numbers would hold 12, and any grid of digits holds short numbers by chance.
        words = [word for word in words if not (word.isdigit() and (self.is_lettered or len(word) < 3))]
        if held := sum(map(self.holds, words)):
            return held / len(words)
        return bool(words) and self.holds_any(PageLine.of(Line(0, text[:_MOST_LABEL]))) / 2

    def holds_any(self, line: PageLine) -> bool:
        """A word set apart on the line, or half of its words: any large grid has a sentence's short ones by chance."""
        labels = (label for text in (line.text, _PAUSE.sub(",", line.text)) for label in labels_in(text)[:EVIDENCE])
        words = [token for token in line.tokens[:EVIDENCE] if not token[:1].isdigit()] or line.tokens[:EVIDENCE]
        held = (word for word in words if (len(word) > 2 or not word.isascii()) and self.holds(word))
        return any(map(self.holds, labels)) or 2 * len(list(held)) >= len(words)


@lru_cache(maxsize=1024)
def letter_in(cell: str) -> str | None:
    """In capitals. None if it is not one letter, or a mark for an empty cell."""
    if cell in _BLANKS:
        return HOLE
    letter = capitals(cell)
    return letter if letters_of(letter) == [letter] else None
