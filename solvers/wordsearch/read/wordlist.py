"""Lists of words, however people type them. Where there is a grid, what it holds settles most doubts."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from solvers.puzzle import PuzzleError
from solvers.reading.text import Line, Row, delimiter_of, left_out, lines_of, rows_of
from solvers.wording import Template, Text, listed, quoted
from solvers.wordsearch.alphabet import check_drawable, letters_of
from solvers.wordsearch.read.typography import (
    ASIDE,
    EVIDENCE,
    MARK,
    PHRASE,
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
_WORD_COLUMN = re.compile("terms?|answers?|istilah|término|termo", re.IGNORECASE)
_CLUE_COLUMN = re.compile(r"clue|hint|meaning|defini|translation|arti|petunjuk|pista|dica|significado", re.IGNORECASE)

_NO_LETTERS = Template("{typed} has no letters: emoji and symbols cannot be hidden in a grid.")
_TOO_SHORT = Template("{typed} is too short to hide. A word needs at least 2 letters.")
_LEAVES_TOO_LITTLE = Template("{typed} leaves {word}, which is too short to hide. A word needs at least 2 letters.")
_NOT_A_TITLE = Template("{typed} was taken for a word. If it is a title, put a colon after it.")
_BOTH_COLUMNS = Text("Both columns were taken for words. If the second has clues, head them Word and Clue.")
_PART_OF_CLUE = Template("Taken for part of a clue: {parts}. To hide one, put / before it instead of a comma.")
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
        if len(lines) > 3 * MAX_WORDS:
            raise _too_many()
        titles = {line for line in headings(lines) if not self._is_word(SIGN.split(line.text)[0])}
        self._skip(titles)
        lines = [line for line in lines if line not in titles]
        lines = self._headed_table(lines) or self._bare_table(tidied(lines, self._is_word))
        self._signs_head_lists = not holds and _signs_head_lists([line.text for line in lines])
        self._add_lines(lines)
        if not holds and _could_be_title(lines):
            self.notes.append(_NOT_A_TITLE.fill(typed=quoted(lines[0].text)))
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
            self.entries = [entry._replace(label=label) for entry in self.entries for label in self._spaced(entry)]

    def _is_word(self, text: str) -> bool:
        return self._holds is not None and any(map(self._holds, labels_in(text)[:1]))

    def _skip(self, titles: Iterable[Line]) -> None:
        """A lone "word" or "kata" may have been one to hide, so it is named; "Words" needs no mention."""
        self.skipped += [line for line in titles if not is_heading(line.text) or _LONE_WORD.fullmatch(line.text)]

    def _headed_table(self, lines: list[Line]) -> list[Line]:
        """Its columns of words and clues, as lines of WORD = CLUE. Nothing if the lines are no such table."""
        rows = _table(lines)
        heads = rows[0].cells if rows else []
        words = [col for col, head in enumerate(heads) if is_heading(head) or _WORD_COLUMN.fullmatch(head)]
        clues = [col for col, head in enumerate(heads) if _CLUE_COLUMN.match(head)]
        is_headed = len(words) == 1 and (clues or is_heading(heads[words[0]]))
        if not is_headed or sum(map(bool, heads)) < 2 or any(map(self._is_word, heads)):
            return []
        return tidied(self._columns(rows, words + clues[:1], rows[:1])[1:], self._is_word)

    def _bare_table(self, lines: list[Line]) -> list[Line]:
        """The one column of words and, if they stand right beside them, the clues."""
        rows = _table(lines)
        columns: dict[int, list[str]] = defaultdict(list)
        for row in rows:
            for col, cell in enumerate(row.cells):
                columns[col] += [cell] if cell else []
        is_tabbed = any("\t" in line.text for line in lines[:2])
        words = [col for col, cells in columns.items() if self._are_words(cells, may_be_clues=is_tabbed and col > 0)]
        others = [col for col, cells in columns.items() if col not in words and len(cells) > 1]
        if not self._holds and len(words) == 2 and all(len(columns[col]) == len(rows) for col in words):
            self.notes.append(_BOTH_COLUMNS)
        if len(words) != 1 or not others:
            return lines
        if words[0] + 1 in others:
            words.append(words[0] + 1)
            self.notes.append(Text("The second column was taken for clues."))
        return self._columns(rows, words, rows)

    def _columns(self, rows: list[Row], kept: list[int], named: list[Row]) -> list[Line]:
        """What the other columns have in the named rows is skipped."""
        self.skipped += [Line(at, cell) for at, cells in named for col, cell in enumerate(cells) if col not in kept]
        pairs = [(number, [cells[col] for col in kept if col < len(cells)]) for number, cells in rows]
        return [Line(number, " = ".join(filter(None, pair))) for number, pair in pairs]

    def _are_words(self, cells: list[str], may_be_clues: bool) -> bool:
        if self._holds:
            return any(map(self._is_word, cells))
        are_phrases = may_be_clues and 2 * sum(bool(PHRASE.match(cell)) for cell in cells) >= len(cells)
        return not are_phrases and any(cell.count(" ") < 2 for cell in cells)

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
        if len(self.entries) > 3 * MAX_WORDS:
            raise _too_many()

    def _add_entry(self, number: int, typed: str, clue: str = "") -> None:
        typed = typed.strip()
        if typed.isascii() and typed.isalpha() and not clue:  # nearly every entry, and a list may have thousands
            self.entries.append(Entry(typed.upper(), typed))
            return
        clue = re.sub(" ?/ ?", "/", " ".join(clue.split())).strip(" ,;|")  # a spaced slash would end a row
        if len(clue) > MAX_CLUE:
            raise PuzzleError(_LONG_CLUE.fill(typed=quoted(typed), most=MAX_CLUE))
        word = MARK.sub(",", typed)
        if (asides := ASIDE.findall(word)) and not self._is_word(word):
            self.skipped += [Line(number, aside) for aside in asides]
            word = ASIDE.sub("", word)
        labels = labels_in(re.sub(" {2,}" if self._holds else " {3,}", ",", word))
        self.entries += [Entry(label, typed, clue if label is labels[-1] else "") for label in labels]
        if not labels and (clue or not typed.isascii()) and typed:
            if not self._holds:
                raise PuzzleError(_NO_LETTERS.fill(typed=quoted(typed)))
            self.skipped.append(Line(number, clue))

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

    def _spaced(self, entry: Entry) -> list[str]:
        """Without commas, spaces may be all that parts the words. A grid tells ICE CREAM from BIG BOS."""
        parts = labels_in(entry.label.replace(" ", ","))
        if self._holds:
            is_several = not self._holds(entry.label) and (len(parts) > 3 or any(map(self._holds, parts)))
        else:
            is_several = len(self.entries) == 1 and entry.label.count(" ") > 1
        if entry.clue or not is_several:
            return [entry.label]
        if len(parts) > 2 and _AND.fullmatch(parts[-2] + " ") and not self._is_word(parts[-2]):
            del parts[-2]
        self.notes += [] if self._holds else [Text("The list has no commas, so each space was taken to end a word.")]
        return parts


def _table(lines: Sequence[Line]) -> list[Row]:
    delimiter = len(lines) > 1 and delimiter_of([Line(at, ASIDE.sub("", text)) for at, text in lines[:EVIDENCE]])
    return rows_of(lines, delimiter) if delimiter and not SIGN.search(lines[0].text.partition(delimiter)[0]) else []


def _could_be_title(lines: Sequence[Line]) -> bool:
    """The first line, if it alone is written in its letter case. Fruit may head plum and pear, but Paris does not."""
    if len(lines) < 3 or lines[0].text.islower() or SIGN.search(lines[0].text) or len(labels_in(lines[0].text)) != 1:
        return False
    return style_of(lines[0].text) not in {style_of(line.text) for line in lines[1:EVIDENCE]}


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


def words_to_hide(text: str) -> tuple[tuple[Word, ...], list[Text]]:
    """A member's own words, and notes if they were not taken quite as typed."""
    listing = Listing(lines_of(text) if text.strip() else [])
    entries, notes = listing.entries, left_out(listing.skipped) + listing.notes
    if not entries:
        raise PuzzleError(Text("There are no words in that list. Put commas between them, as in cat, dog, ice cream."))
    words = distinct(map(_word_to_hide, entries))
    typed = dict.fromkeys(entry.typed for entry in entries)
    if stripped := [each for each in typed if not each.isalpha() and any(map(_is_symbol, each))]:
        notes.append(Text("Symbols were left out of {words}.", words=listed(map(quoted, stripped), most=3)))
    if len(words) < len(entries):
        notes.append(Text("Repeated words are hidden once."))
    return words, notes


def _word_to_hide(entry: Entry) -> Word:
    label = entry.label.replace("ẞ", "SS")
    letters = "".join(letters_of(label))
    check_drawable([letters])
    if len(letters) < 2:
        refusal = _TOO_SHORT if entry.typed.upper() == label else _LEAVES_TOO_LITTLE
        raise PuzzleError(refusal.fill(typed=quoted(entry.typed), word=label))
    return Word(label, letters, entry.clue)


def _is_symbol(character: str) -> bool:
    return unicodedata.category(character) in ("Sm", "Sc", "So")
