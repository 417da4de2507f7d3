"""Reading and writing puzzles as text. Where a page's layout leaves doubt, the grid's own letters settle it."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from solvers.grid import are_labels
from solvers.puzzle import Parsed, PuzzleError
from solvers.reading.text import Line, check_stated_size, lines_of
from solvers.wording import Template, Text, joined, shortened
from solvers.wordsearch.lines import text_of
from solvers.wordsearch.read.packed import checked, packed_grid
from solvers.wordsearch.read.page import Grid, PageLine, Parts, page_of
from solvers.wordsearch.read.spaced import spaced_grid
from solvers.wordsearch.read.tables import answer_grids, folded, with_holes, without_key_beside
from solvers.wordsearch.read.typography import ASIDE, EVIDENCE, SIGN, is_heading, labels_in, style_of
from solvers.wordsearch.read.wordlist import Listing, distinct
from solvers.wordsearch.rules import Board, Word

_MOST_TITLE = 60
_ANSWER_KEY = re.compile(r"\W*(answer key|answers?|solutions?|kunci jawaban|jawaban)\W*(:|$)", re.IGNORECASE)
_REMARK = re.compile(r"\W*(words (can|may|are|run|go)\b|https?://|www\.|©)|#(?![0-9])|//", re.IGNORECASE)
_LAYOUT = Text("Give the rows of letters, a blank line, then the words. On one line, put / between the rows.")
_NO_GRID = Template("There is no grid of letters in that, from line {line} on.")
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


def read(text: str) -> Board:
    return parse(text).board


def parse(text: str) -> Parsed[Board]:
    lines = with_holes(lines_of(text, indented=True))
    key = answer_grids(lines)
    lines, doubts = folded([line for line in lines if line not in key])
    parts = _parts(page_of(lines))
    rows, key_beside = without_key_beside(parts.rows)
    parts = parts._replace(rows=rows)
    _check_size_header(parts)
    grid = Grid(parts.rows)
    listings, skipped = _lists(parts, grid)
    words = distinct(grid.word(entry.label, entry.clue) for listing in listings for entry in listing.entries)
    if not words:
        raise PuzzleError(joined([_NO_WORDS.fill(line=parts.rows[-1].number), _LAYOUT]))
    _check_top_row(parts, grid, words)
    if not any(grid.holds(word.label) for word in words):
        doubts.append(Text("None of the words is in the grid."))
    skipped = sorted(line for line in [*skipped, *key, *key_beside] if not is_heading(line.text))
    top = next((line for line in skipped if line.number < parts.rows[0].number and "___" not in line.text), None)
    title = _title(skipped.pop(skipped.index(top)).text) if top else ""
    board = Board(grid.rows, words, title, compounds=tuple(grid.stand_ins))
    return Parsed(board, tuple(skipped), tuple(note for listing in listings for note in listing.notes), tuple(doubts))


def _parts(page: list[PageLine]) -> Parts:
    spaced = spaced_grid(page)
    if spaced and len(spaced.rows) > 1:
        return spaced
    # One line of single letters may be only a title or a list.
    packed = packed_grid(page)
    if spaced and not (packed and packed.found > 1 and len(packed.parts.rows) > 2):
        return spaced
    if packed is None:
        raise PuzzleError(joined([_NO_GRID.fill(line=page[0].number), _LAYOUT]))
    return checked(packed)


def _check_size_header(parts: Parts) -> None:
    header = next((line for line in reversed(parts.before) if line.tokens), None)
    if header and not (len(header.tokens) == 1 and header.tokens[0].isdigit()):
        check_stated_size(Line(header.number, " ".join(header.tokens)), len(parts.rows), len(parts.rows[0].cells))


def _check_top_row(parts: Parts, grid: Grid, words: Sequence[Word]) -> None:
    """Column letters with no row numbers beside them would pass for a row, and put every answer one row out."""
    if parts.labelled or len(grid.rows) < 2 or any(line.size for line in parts.before):
        return
    top, second = parts.rows[:2]
    if _could_be_column_letters(top.cells) and not are_labels(top.cells + second.cells):
        whole, below = text_of(grid.rows), text_of(grid.rows[1:])
        if all(word.letters in below or word.letters not in whole for word in words):
            raise PuzzleError(_LETTERS_OR_ROW.fill(line=top.number))


def _could_be_column_letters(row: Sequence[str]) -> bool:
    return len(row) > 3 and row[0] == "A" and are_labels(row)


def _lists(parts: Parts, grid: Grid) -> tuple[list[Listing], list[Line]]:
    """Whatever stands before, beside or after the grid and has its words in it, and the lines that are left."""
    before = [line for line in parts.before if not line.size or grid.holds(line.text)]
    sections = [[line for line in lines if line.tokens] for lines in (before, parts.beside, parts.after)]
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
        is_alike = style_of(line.text) in styles or is_heading(line.tokens[0])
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
