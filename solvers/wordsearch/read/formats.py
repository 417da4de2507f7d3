"""Reading and writing puzzles as text. Where a page's layout leaves doubt, the grid's own letters settle it."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from math import sqrt

from msgspec.structs import replace

from solvers.grid import are_labels
from solvers.puzzle import Parsed, PuzzleError
from solvers.reading.page import Page
from solvers.reading.reader import STRAY_ROW, Match, TableReader
from solvers.reading.tables import Table
from solvers.reading.text import Line, check_stated_size, stated_size
from solvers.wording import Template, Text, joined, shortened
from solvers.wordsearch.alphabet import is_letters, letters_of
from solvers.wordsearch.lines import text_of
from solvers.wordsearch.read.answers import answer_grids, without_key_beside
from solvers.wordsearch.read.grid import MAX_SIDE, Grid, PageLine, letter_in
from solvers.wordsearch.read.listing import Listing, check_clue_length, distinct
from solvers.wordsearch.read.typography import ASIDE, EVIDENCE, SIGN, TITLE, is_heading, labels_in, style_of
from solvers.wordsearch.rules import Board, Word

_MOST_TITLE = 60
_NARROWEST = 4  # up to this width, too many words are as long as a row
_MOST_EVIDENCE = 40  # lines on each side of a table whose words are looked for
_ANSWER_KEY = re.compile(r"\W*(answer key|answers?|solutions?|kunci jawaban|jawaban)\W*(:|$)", re.IGNORECASE)
_REMARK = re.compile(r"\W*(words (can|may|are|run|go)\b|https?://|www\.|©)|#(?![0-9])|//", re.IGNORECASE)
_LAYOUT = Text("Give the rows of letters, a blank line, then the words. On one line, put / between the rows.")
_TOO_LARGE = Template("The grid is {height} by {width}, and the limit is {side} by {side}.")
_ROW_OR_WORD = Template("Line {line} could be a row or a word. Put a blank line between the grid and the words.")
_LAST_ROW_OR_WORD = Template(
    "Line {line} could be the grid's last row or a word. "
    "Space its letters like the other rows, or put a blank line above it."
)
_NO_WORDS = Template("There are no words to find after line {line}.")
_LETTERS_OR_ROW = Template(
    "Line {line} could be column letters or the grid's first row. "
    "Take it out if it is not a row, or else number the rows."
)


def write(board: Board) -> str:
    grid = [board.shown(" ".join(row)) for row in board.rows]
    if _could_be_column_letters(board.rows[0]) or board.width == 1:
        grid.insert(0, f"{board.height} {board.width}")
    words = [f"{word.label} = {word.clue}" if word.clue else word.label for word in board.words]
    return "\n".join([*grid, "", *words, *board.absent])


class WordSearchReader(TableReader[Board]):
    legend = Text("Put one letter in each cell, and . in an empty one.")

    def match(self, page: Page) -> Match[Board]:
        key = answer_grids(page.lines)
        found = super().match(page.without(key))

        def read() -> Parsed[Board]:
            parsed = found.read()
            return replace(parsed, skipped=tuple(sorted([*parsed.skipped, *key])))

        return Match(found.fit, found.weight, read, found.table)

    def is_cell(self, text: str) -> bool:
        return len(text) < 9 and letter_in(text) is not None

    def cells_in(self, solid: str) -> list[str]:
        return letters_of(solid) if is_letters(solid) else list(solid)

    def inside(self, table: Table) -> Table | None:
        rows = without_key_beside(table.rows)
        return table._replace(rows=rows, notes=(Text("The answer grid beside it was left out."),)) if rows else None

    def fit(self, table: Table) -> float:
        """By how many of the page's other words it holds. Spaced letters are most likely a word search in any case."""
        grid = Grid(table.rows)
        near = (table.before[::-1], table.beside, table.after)
        texts = [text for lines in near for _, text in lines[:_MOST_EVIDENCE] if any(map(str.isalnum, text))]
        texts = [text for text in texts if not (grid.is_lettered and stated_size(text)) and not is_heading(text[:60])]
        held = sum(map(grid.share_held, texts)) / len(texts) if texts else 0
        is_plain = not table.is_solid and min(len(grid.rows), table.width) > 1
        least = 0.5 if is_plain and grid.is_lettered else 0.05 if table.after else 0.01
        return least + (1 - least) * sqrt(held)

    def read(self, table: Table) -> Parsed[Board]:
        rows = table.rows
        if max(len(rows), table.width) > MAX_SIDE:
            raise PuzzleError(_TOO_LARGE.fill(height=len(rows), width=table.width, side=MAX_SIDE))
        if table.header and len(stated_size(table.header.text)) == 2:  # one number may count the words
            check_stated_size(table.header, len(rows), table.width)
        grid = Grid(rows)
        _check_last_rows(table, grid)
        listings, skipped = _lists(table, grid)
        entries = [entry for listing in listings for entry in listing.entries]
        for entry in entries:
            check_clue_length(entry)
        words = distinct(grid.word(entry.label, entry.clue) for entry in entries)
        if not words:
            raise PuzzleError(joined([_NO_WORDS.fill(line=rows[-1].number), _LAYOUT]))
        _check_top_row(table, grid, words)
        doubts = [STRAY_ROW.fill(line=number) for number in _stray_rows(table, grid)[:1]]
        if not any(grid.holds(word.label) for word in words):
            doubts.append(Text("None of the words is in the grid."))
        skipped = sorted(line for line in skipped if not is_heading(line.text))
        top = next((line for line in skipped if line.number < rows[0].number and "___" not in line.text), None)
        title = _title(skipped.pop(skipped.index(top)).text) if top else ""
        board = Board(grid.rows, words, title, compounds=tuple(grid.stand_ins))
        notes = tuple(note for listing in listings for note in listing.notes)
        return Parsed(board, tuple(skipped), notes, tuple(doubts))


READER = WordSearchReader()


def _check_last_rows(table: Table, grid: Grid) -> None:
    """With no blank line between a grid and its words, one as long as a row could be either."""
    rows, after = table.rows, [PageLine.of(line) for line in table.after[:3]]
    if not table.is_solid:
        lost_its_spaces = len(after) > 2 and not after[1].tokens and len(after[0].text) == table.width
        if lost_its_spaces and after[0].text.isalpha() and not is_heading(after[0].text):
            raise PuzzleError(_LAST_ROW_OR_WORD.fill(line=after[0].number))
        return
    for edge, rest, neighbours in ((rows[-1], rows[:-1], table.after[:1]), (rows[0], rows[1:], table.before[-1:])):
        text = "".join(edge.cells).upper()
        is_by_the_list = (
            len(rows) > 2 and not table.has_its_size and any(grid.share_held(line.text) for line in neighbours)
        )
        if is_by_the_list and (is_heading(text) or Grid(rest).holds(text)):
            raise PuzzleError(_ROW_OR_WORD.fill(line=edge.number))


def _stray_rows(table: Table, grid: Grid) -> list[int]:
    """Lines near the grid that are as wide as it, and could not be told from its rows but for a gap or a spacing."""
    before, after = ([line for line in lines if line.text.strip()] for lines in (table.before, table.after))
    is_upper = "".join(table.rows[0].cells).isupper()
    found = []
    for number, text in before[-2:] + after[:2]:
        tokens = re.findall(r"[^\s,;|]+", text.rpartition(":")[2])
        cells = list(tokens[0]) if len(tokens) == 1 else tokens
        is_as_wide = len(cells) == table.width > _NARROWEST and all(map(letter_in, cells)) and not are_labels(cells)
        letters = "".join(cells)
        is_set_alike = len(tokens) > 1 or "." in letters or table.is_solid or number == table.rows[0].number - 1
        is_word = letters.isalpha() and (grid.holds(letters.upper()) or is_heading(letters))
        if is_as_wide and is_set_alike and not is_word and (letters.isupper() if is_upper else letters.islower()):
            found.append(number)
    return found


def _check_top_row(table: Table, grid: Grid, words: Sequence[Word]) -> None:
    """Column letters with no row numbers beside them would pass for a row, and put every answer one row out."""
    if table.is_labelled or len(grid.rows) < 2 or table.header:
        return
    if _could_be_column_letters(grid.rows[0]) and not are_labels(grid.rows[0] + grid.rows[1]):
        whole, below = text_of(grid.rows), text_of(grid.rows[1:])
        if all(word.letters in below or word.letters not in whole for word in words):
            raise PuzzleError(_LETTERS_OR_ROW.fill(line=table.rows[0].number))


def _could_be_column_letters(row: Sequence[str]) -> bool:
    return len(row) > 3 and row[0] == "A" and are_labels(row)


def _lists(table: Table, grid: Grid) -> tuple[list[Listing], list[Line]]:
    """Whatever stands before, beside or after the grid and has its words in it, and the lines that are left."""
    before = [line for line in table.before if not stated_size(line.text) or grid.holds(line.text)]
    around = (map(PageLine.of, lines) for lines in (before, table.beside, table.after))
    sections = [[line for line in lines if line.tokens] for lines in around]
    listings = {at: _listing(lines, grid) for at, lines in enumerate(sections) if any(map(grid.holds_any, lines))}
    held = {at: sum(grid.holds(entry.label) for entry in each.entries[:EVIDENCE]) for at, each in listings.items()}
    is_thin = 0 in held and (held[0] < 2 or 2 * held[0] <= len(listings[0].entries))
    if is_thin and held[0] < held.get(2, 0) and not held.get(1):
        held[0] = 0  # a title, which may be hidden too; but a list beside the grid may start above it
    usual = 2 if sections[2] else 1
    chosen = {at: each for at, each in listings.items() if held[at]} or {usual: _listing(sections[usual], grid)}
    skipped = [Line(line.number, line.text) for at in range(3) if at not in chosen for line in sections[at]]
    return list(chosen.values()), skipped + [line for listing in chosen.values() for line in listing.skipped]


def _listing(lines: list[PageLine], grid: Grid) -> Listing:
    """Of the lines with none of the grid's words, it skips remarks, and those written unlike the others."""
    end = next((at for at, line in enumerate(lines) if at and _starts_key(line, line is lines[-1], grid)), len(lines))
    held = {style_of(line.text) for line in islice(filter(grid.holds_any, lines[:end]), EVIDENCE)}
    styles = held or {"upper", "lower", *(style_of(text) for _, text, tokens in lines if not tokens[1:] or "," in text)}
    gaps = [below.number - above.number for above, below in pairwise(lines)]
    usual_gap = min(gaps, default=1)
    kept: list[Line] = []
    skipped = [Line(line.number, line.text) for line in lines[end:]]
    for line, gap in zip(lines[:end], [usual_gap + 1, *gaps], strict=False):
        is_remark = _REMARK.match(line.text) and not any(map(grid.holds, labels_in(line.text)[:1]))
        is_headed = is_heading(line.tokens[0]) and not TITLE.match(line.text)  # "Words: plum", but not "Word search"
        is_alike = style_of(line.text) in styles or is_headed
        is_like_a_word = is_alike or (held and kept and gap == usual_gap and _is_short(line.text, line is lines[-1]))
        is_sentence = held and (len(line.tokens) > 3 or line.text[-1] in "!?") and _is_sentence(line.text)
        is_listed = (is_like_a_word and not is_sentence) or grid.holds_any(line)
        (kept if is_listed and not is_remark else skipped).append(Line(line.number, line.text))
    listing = Listing(kept, grid.holds)
    listing.skipped += skipped
    return listing


def _is_sentence(text: str) -> bool:
    """A clue or an aside may be one, but not what stands before it."""
    head = ASIDE.sub("", SIGN.split(text)[0])
    return head.endswith(("!", "?")) or any(label.count(" ") > 2 for label in labels_in(head))


def _is_short(text: str, is_last: bool) -> bool:
    return len(re.findall(r"[^\W\d]+", text)) <= (1 if is_last else 2) and style_of(text) != "numbered"


def _starts_key(line: PageLine, is_last: bool, grid: Grid) -> bool:
    if not _ANSWER_KEY.match(line.text):
        return False
    return ":" in line.text or ((is_last or len(line.tokens) > 1) and not grid.holds(line.text.upper()))


def _title(text: str) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split()).strip("#*_=\"',;:| -")
    return "" if text.lower() in ("grid", "puzzle", "letters") else shortened(text, _MOST_TITLE)
