"""The words and clues of a list as people type it, alone or beside a grid."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from solvers.puzzle import PuzzleError
from solvers.reading.text import Line, Row, delimiter_of, rows_of
from solvers.wording import Template, Text, listed, quoted
from solvers.wordsearch.read.headings import role_of
from solvers.wordsearch.read.typography import (
    ASIDE,
    EVIDENCE,
    MARK,
    SEPARATOR,
    SIGN,
    TITLE,
    headings,
    is_heading,
    labels_in,
    style_of,
    tidied,
)
from solvers.wordsearch.rules import Word

MAX_WORDS = 2000
MAX_CLUE = 100

_PIECE = re.compile(rf"(^|{SEPARATOR})((?:\w++|[(\[][^()\[\]'\"]{{0,60}}[)\]]|(?!{SEPARATOR}).)*)")  # brackets whole
_AND = re.compile(r"(?:^| )(?:AND|DAN|Y|E|И|&) |^(?:OR|ATAU) ")
_LONE_WORD = re.compile(r"[^\W\d_]+(?<![sS])")

_NOT_A_TITLE = Template("{typed} was taken for a word. If it is a title, put a colon after it.")
_PART_OF_CLUE = Template("Taken for part of a clue: {parts}. To hide one, put / before it instead of a comma.")
_NOT_IN_CLUE = Template("Taken for a word: {parts}. To keep one in its clue, take out the spaces round the /.")
_LONG_CLUE = Template("The clue for {typed} is longer than {most} characters, the limit.")


class Entry(NamedTuple):
    label: str
    typed: str
    clue: str = ""


class Listing:
    """The entries of a list's lines, with what was skipped or guessed. `holds` says if a grid has a label."""

    def __init__(self, lines: Sequence[Line], holds: Callable[[str], bool] | None = None) -> None:
        self.entries: list[Entry] = []
        self.skipped: list[Line] = []
        self.notes: list[Text] = []
        self._holds = holds
        self._run_on: list[str] = []  # parts of clues that could have been words
        lines = [line for line in lines if line.text.strip(" \t,;|")]
        check_count(len(lines))
        titles = {line for line in headings(lines) if not self._is_word(SIGN.split(line.text)[0])}
        self._skip(titles)
        lines = [line for line in lines if line not in titles]
        lines = tidied(lines, self._is_word)
        if holds:
            lines = self._word_column(lines)
        elif _names_its_columns(lines):
            self.skipped.append(lines.pop(0))
        self._signs_head_lists = not holds and _signs_head_lists([line.text for line in lines])
        self._add_lines(lines)
        if not holds and _could_be_title(lines):
            self.notes.append(_NOT_A_TITLE.fill(typed=quoted(lines[0].text)))
        if not holds and (cut_off := _after_a_clue(lines)):
            self.notes.append(_NOT_IN_CLUE.fill(parts=listed(map(quoted, cut_off), most=3)))
        if not holds and self._run_on:
            self.notes.append(_PART_OF_CLUE.fill(parts=listed(self._run_on, most=3)))

    def _add_lines(self, lines: list[Line]) -> None:
        for at, line in enumerate(lines, 1):
            text, count = self._without_heading(line), len(self.entries)
            trimmed = re.sub(r"(?<=\w) and$", "", text) if at == len(lines) - 1 else text
            self._add_line(line.number, trimmed, is_alone=len(lines) == 1)
            is_in_a_row = len(self.entries) > count + 1
            if at == len(lines) or (is_in_a_row and text != line.text):
                self._split_last(is_in_a_row)
        if 2 * sum(" " in entry.label for entry in self.entries) > len(self.entries):
            self.entries = [part for entry in self.entries for part in self._spaced(entry)]

    def _is_word(self, text: str) -> bool:
        return self._holds is not None and any(map(self._holds, labels_in(text)[:1]))

    def _skip(self, titles: Iterable[Line]) -> None:
        """A lone "word" or "kata" may have been one to hide, so it is named; "Words" needs no mention."""
        self.skipped += [line for line in titles if not is_heading(line.text) or _LONE_WORD.fullmatch(line.text)]

    def _word_column(self, lines: list[Line]) -> list[Line]:
        """Of a table beside a grid: the one column whose words the grid holds, with its clues, as WORD = CLUE."""
        rows = _table(lines)
        columns: dict[int, list[str]] = defaultdict(list)
        for row in rows:
            for col, cell in enumerate(row.cells):
                columns[col] += [cell] if cell else []
        kept = [col for col, cells in columns.items() if any(map(self._is_word, cells))]
        others = [col for col, cells in columns.items() if col not in kept and len(cells) > 1]
        if len(kept) != 1 or not others:
            return lines
        roles = [None if self._is_word(head) else role_of(head) for head in rows[0].cells]
        is_headed = kept[0] < len(roles) and roles[kept[0]] is not None
        clues = [col for col in others if is_headed and roles[col : col + 1] == ["clue"]]
        if not clues and kept[0] + 1 in others and not (is_headed and roles[kept[0] + 1 :][:1] == ["other"]):
            clues = [kept[0] + 1]
            self.notes.append(Text("The second column was taken for clues."))
        kept += clues[:1]
        named = rows[:1] if is_headed else rows
        self.skipped += [Line(at, cell) for at, cells in named for col, cell in enumerate(cells) if col not in kept]
        pairs = [(number, [cells[col] for col in kept if col < len(cells)]) for number, cells in rows[is_headed:]]
        return [Line(number, " = ".join(filter(None, pair))) for number, pair in pairs]

    def _without_heading(self, line: Line) -> str:
        """What is left of "Week 4: plum, pear". "Plum: a fruit" is a word and its clue."""
        sign = SIGN.search(line.text)
        if not sign or "=" in sign[0]:
            return line.text
        head, rest = line.text[: sign.start()], line.text[sign.end() :]
        if self._holds:
            held = sum(map(self._holds, labels_in(rest)[:9] + labels_in(SIGN.split(rest)[0] if "=" in rest else "")))
            is_word = held < (2 if self._is_word(head) else 1)
        else:
            is_word = not (self._signs_head_lists or "=" in rest) or len(labels_in(head)) > 1
        is_named = TITLE.match(head) or (is_heading(head) and (self._holds or not head.islower() or "," in rest))
        if is_word and labels_in(rest) and not is_named:
            return line.text
        if self._is_word(head) and not labels_in(rest) and not is_heading(head):
            return head
        self._skip([Line(line.number, head)])
        return rest

    def _add_line(self, number: int, text: str, is_alone: bool) -> None:
        """A clue runs on over commas, as far as the next word that has a clue."""
        groups: list[list[str]] = []
        sign = None
        for separator, piece in _PIECE.findall(text):
            found = SIGN.search(piece)
            starts_anew = found and sign and (found[0].strip() == sign[0].strip() or len(groups) > 1)
            if not sign or (starts_anew and found and (not self._holds or self._is_word(piece[: found.start()]))):
                groups.append([piece[: found.start()], piece[found.end() :]] if found else [piece])
                sign = found
            else:
                groups[-1][-1] += separator + piece
                self._run_on += [quoted(piece.strip())] if (found or is_alone) and piece.strip() else []
        for group in filter(any, groups):
            self._add_entry(number, *group)
        check_count(len(self.entries))

    def _add_entry(self, number: int, typed: str, clue: str = "") -> None:
        typed = typed.strip()
        if typed.isascii() and typed.isalpha() and not clue:  # nearly every entry, and a list may have thousands
            self.entries.append(Entry(typed.upper(), typed))
            return
        clue = " ".join(clue.split()).strip(" ,;|/")
        word = MARK.sub(",", typed)
        if (asides := ASIDE.findall(word)) and not self._is_word(word):
            self.skipped += [Line(number, aside) for aside in asides]
            word = ASIDE.sub("", word)
        labels = labels_in(re.sub(" {2,}" if self._holds else " {3,}", ",", word))
        self.entries += [Entry(label, typed, clue if label is labels[-1] else "") for label in labels]
        if not labels and (clue or not typed.isascii()) and typed:
            if self._holds:
                self.skipped.append(Line(number, clue))
            else:
                self.entries.append(Entry("", typed, clue))  # to be named as one that cannot be used

    def _split_last(self, is_in_a_row: bool) -> None:
        """The "and" of "plum, pear and kiwi" is no part of a word."""
        if len(self.entries) < 2 or self._is_word((last := self.entries[-1]).label):
            return
        if last.typed.lower() == "etc.":
            self.entries.pop()
            return
        first, *second = _AND.split(last.label.replace(" OR ", " AND ") if self._holds else last.label, 1)
        is_a_name = re.match("[EY] .*[a-z]", last.typed) or re.match(r"\w ", self.entries[-2].label)  # x axis, y axis
        if not any(map(self._holds, [first, *second])) if self._holds else is_a_name:
            return
        if second and (not first or (is_in_a_row and not last.clue)):
            self.entries[-1:] = [last._replace(label=label) for label in (first, *second) if label]
            self.notes += [Text("{typed} was taken for two words.", typed=quoted(last.typed))] if first else []

    def _spaced(self, entry: Entry) -> list[Entry]:
        """Without commas, spaces may be all that parts the words. A grid tells ICE CREAM from BIG BOS."""
        parts = labels_in(entry.label.replace(" ", ","))
        if self._holds:
            is_several = not self._holds(entry.label) and (len(parts) > 3 or any(map(self._holds, parts)))
        else:
            is_several = len(self.entries) == 1 and entry.label.count(" ") > 1
        if entry.clue or not is_several:
            return [entry]
        if len(parts) > 2 and _AND.fullmatch(parts[-2] + " ") and not self._is_word(parts[-2]):
            del parts[-2]
        self.notes += [] if self._holds else [Text("The list has no commas, so each space was taken to end a word.")]
        return [Entry(part, part) for part in parts]


def _table(lines: Sequence[Line]) -> list[Row]:
    delimiter = len(lines) > 1 and delimiter_of([Line(at, ASIDE.sub("", text)) for at, text in lines[:EVIDENCE]])
    return rows_of(lines, delimiter) if delimiter and not SIGN.search(lines[0].text.partition(delimiter)[0]) else []


def _names_its_columns(lines: Sequence[Line]) -> bool:
    """As "Word - Meaning" does, or "English" above words in small letters. Our own lists are in capitals."""
    if len(lines) < 3 or not lines[0].text[:1].isupper():
        return False
    head, *clue = SIGN.split(lines[0].text, 1)
    if head.isupper() or not _is_column_name(head, lines[1].text):
        return False
    return role_of(clue[0]) in ("clue", "language") if clue else _stands_out(lines)


def _is_column_name(text: str, below: str) -> bool:
    return len(labels_in(text)) == 1 and role_of(text) in ("word", "clue", "language") and not role_of(below)


def _stands_out(lines: Sequence[Line]) -> bool:
    return style_of(lines[0].text) not in {style_of(line.text) for line in lines[1:EVIDENCE]}


def _could_be_title(lines: Sequence[Line]) -> bool:
    """A first line in a letter case of its own may be one, but so is Paris above plum."""
    if len(lines) < 3 or SIGN.search(first := lines[0].text) or len(labels_in(first)) != 1:
        return False
    return (_stands_out(lines) and not first.islower()) or (
        _is_column_name(first, lines[1].text) and not first.isupper()
    )


def _after_a_clue(lines: Sequence[Line]) -> list[str]:
    """On one line a slash starts the next entry, but the "large" of "besar = big / large" may not be one."""
    firsts = (
        re.split(SEPARATOR, lower.text)[0]
        for upper, lower in pairwise(lines)
        if upper.number == lower.number and SIGN.search(upper.text)
    )
    return [text for text in firsts if not SIGN.search(text)]


def _signs_head_lists(texts: list[str]) -> bool:
    """As in "Fruit: plum, pear", rather than "plum: purple, sweet". Two words need a capital to head them."""
    parts = [SIGN.split(text, 1) for text in texts]
    signed = [(part[0], part[1]) for part in parts if len(part) > 1 and labels_in(part[1])]
    has_capital_words = any(part[0].istitle() for part in parts if len(part) == 1)
    for head, rest in signed:
        labels = labels_in(rest)
        is_like_a_word = rest.islower() and (head.islower() or head.isupper() or has_capital_words)
        is_phrase = any(label.count(" ") > 2 or label.startswith(("A ", "AN ")) for label in labels[:-1])
        if len(labels) < (3 if is_like_a_word and " and " not in rest else 2) or is_phrase or SIGN.search(rest):
            return False
    return True


def check_clue_length(entry: Entry) -> None:
    if len(entry.clue) > MAX_CLUE:
        raise PuzzleError(_LONG_CLUE.fill(typed=quoted(entry.typed), most=MAX_CLUE))


def check_count(lines: int) -> None:
    """Before any is looked at. It leaves room for headings and repeats."""
    if lines > 3 * MAX_WORDS:
        raise _too_many()


def _too_many() -> PuzzleError:
    return PuzzleError(Text("That is more than {most} words, the limit for a word search.", most=MAX_WORDS))


def distinct(words: Iterable[Word]) -> tuple[Word, ...]:
    """The first word of each spelling."""
    firsts: dict[str, Word] = {}
    for word in words:
        firsts.setdefault(word.letters, word)
        if len(firsts) > MAX_WORDS:
            raise _too_many()
    return tuple(firsts.values())
