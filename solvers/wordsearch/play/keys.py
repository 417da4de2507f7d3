"""The pad: a word is claimed by its first letter's column, its row, and then the way that it runs."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from solvers.grid import Cell, column_name, parse_cell
from solvers.pad import ROWS, Key, Pad, Row, Tap, View, laid_out
from solvers.parts import Part, stretch_round
from solvers.puzzle import Marks, PuzzleError
from solvers.wording import Template, Text, joined, listed, quoted, verbatim
from solvers.wordsearch.play.clues import has_clues, listed_as, to_find
from solvers.wordsearch.rules import HOLE, SOLVER, Board, cells_between, finders

MOST_SHOWN_WHOLE = 17  # cells along a side; of a longer one, a pad shows a part
PART, _STRIDE = 15, 7
MOST_READABLE, _PUBLIC_PART = 25, 20  # the same for a picture that has a phone's whole width

COMPASS = (
    (("nw", "↖", -1, -1), ("n", "↑", -1, 0), ("ne", "↗", -1, 1)),
    (("w", "←", 0, -1), ("here", "", 0, 0), ("e", "→", 0, 1)),
    (("sw", "↙", 1, -1), ("s", "↓", 1, 0), ("se", "↘", 1, 1)),
)
_WAYS = {name: (arrow, (down, across)) for row in COMPASS for name, arrow, down, across in row}
_SLIDES = {"left": ("◀", 0, -1), "up": ("▲", -1, 0), "down": ("▼", 1, 0), "right": ("▶", 0, 1)}
_LETTERS_ON_A_KEY = 4
_LINES_OF_CLUES, _LINE_LENGTH = 6, 38  # what a phone has room for above the picture
_MOST_PICTURED, _MOST_LISTED = 12, 40  # words
_MISS = Template("{cell} {arrow} reads {letters}. No word on the list starts or ends there that way.")

Rows = tuple[Row, ...]


class Chosen(NamedTuple):
    col: int | None = None
    row: int | None = None

    @property
    def cell(self) -> Cell | None:
        return None if self.col is None or self.row is None else Cell(self.row, self.col)


def chosen_in(board: Board, view: View) -> Chosen:
    """As much of the half-made move as makes sense on this board."""
    column, row = (*view.chosen, "", "")[:2]
    cell = _cell(board, column + row)
    if cell and board.rows[cell.row][cell.col] != HOLE:
        return Chosen(cell.col, cell.row)
    top = _cell(board, f"{column}1") if column.isalpha() else None
    return Chosen(top.col) if top else Chosen()


def part_shown(board: Board, view: View) -> tuple[range, range]:
    """The rows and columns on a member's pad. The view's cursor is the middle of them."""
    middle = _cell(board, view.cursor or "") or Cell(0, 0)
    return _around(middle.row, board.height), _around(middle.col, board.width)


def _around(middle: int, length: int) -> range:
    return range(length) if length <= MOST_SHOWN_WHOLE else stretch_round(middle, PART, length)


def part(board: Board, middle: Cell | None = None) -> Part | None:
    if max(board.height, board.width) <= MOST_READABLE:
        return None
    words = (cells_between(claim.start, claim.end) for claim in reversed(board.claims) if claim.player != SOLVER)
    latest = next(words, [Cell(0, 0)])
    return Part(middle or latest[len(latest) // 2], _PUBLIC_PART, board.height, board.width)


def _cell(board: Board, name: str) -> Cell | None:
    with suppress(PuzzleError):
        return parse_cell(name, board.height, board.width)
    return None


def lists_in_text(board: Board) -> bool:
    """Clues, or a long list, would take too much of a phone's screen in the pad's picture."""
    return has_clues(board) or len(board.words) + len(board.absent) > _MOST_PICTURED


def pad(board: Board, view: View, in_words: bool = False) -> Pad:
    chosen = chosen_in(board, view)
    if chosen.cell:
        line = Text("Now tap the way that the word runs.")
        keys = Pad(rows=_compass(board, chosen.cell, in_words), cursor=chosen.cell.name, lines=(line,))
    elif chosen.col is not None:
        line = Text("Column {column}. Now tap the row of the word's first letter.", column=column_name(chosen.col))
        keys = Pad(rows=_row_keys(board, view, chosen.col), lines=(line,))
    else:
        keys = _column_pad(board, view, in_words)
    if lists_in_text(board) and not has_clues(board) and not in_words:
        words = Text("To find: {words}.", words=listed(to_find(board), most=_MOST_LISTED))
        keys = replace(keys, lines=(*keys.lines, words))
    # Back is always there, so that tapping it once too often cannot land on Hint.
    spare = [Key("back", Text("Back"), disabled=chosen.col is None)]
    pages = _pages(to_find(board)) if has_clues(board) else []
    page = view.page % max(1, len(pages))
    if pages and _pages(map(listed_as, board.words))[1:]:
        label = Text("Clues {page}/{pages}", page=page + 1, pages=len(pages))
        spare.append(Key("clues", label, disabled=len(pages) == 1))
    return replace(keys, spare=tuple(spare), clues=tuple(map(verbatim, pages[page])) if pages else ())


def _pages(clues: Iterable[str]) -> list[list[str]]:
    pages, room = list[list[str]](), 0
    for clue in clues:
        if (lines := -(-len(clue) // _LINE_LENGTH)) > room:
            pages.append([])
            room = _LINES_OF_CLUES
        pages[-1].append(clue)
        room -= lines
    return pages


def pad_in_words(board: Board, view: View) -> Pad:
    return pad(board, view, in_words=True)


def _column_pad(board: Board, view: View, in_words: bool) -> Pad:
    rows, columns = part_shown(board, view)
    keys = [
        Key(
            f"col-{column_name(col)}",
            verbatim(column_name(col)),
            disabled=all(board.rows[row][col] == HOLE for row in rows),
        )
        for col in columns
    ]
    prompt, line = Text("More columns"), Text("Seen a word? Tap the column of its first letter.")
    if (len(rows), len(columns)) == (board.height, board.width):
        return Pad(rows=laid_out(keys, ROWS, lambda _: prompt), lines=(line,))
    slides = tuple(
        Key(f"slide-{name}", verbatim(arrow), disabled=part_shown(board, _slid(board, view, name)) == (rows, columns))
        for name, (arrow, _, _) in _SLIDES.items()
    )
    first, last = Cell(rows[0], columns[0]).name, Cell(rows[-1], columns[-1]).name
    where = Text("This is {first} to {last}. The arrows show the rest of the grid.", first=first, last=last)
    return Pad(rows=(slides, *laid_out(keys, ROWS - 1, lambda _: prompt)), lines=(line, where) if in_words else (line,))


def _row_keys(board: Board, view: View, col: int) -> Rows:
    rows, _ = part_shown(board, view)
    keys = [Key(f"row-{row + 1}", verbatim(str(row + 1)), disabled=board.rows[row][col] == HOLE) for row in rows]
    return laid_out(keys, ROWS, lambda _: Text("More rows"))


def _compass(board: Board, start: Cell, in_words: bool) -> Rows:
    """Only what anyone can see is ruled out: a way that leaves the grid at once."""

    def key(name: str) -> Key:
        arrow, step = _WAYS[name]
        if arrow:
            ray = letters_from(board, start, step)
            label = joined([arrow, *map(board.shown, ray[:_LETTERS_ON_A_KEY] if in_words else "")])
            return Key(f"way-{name}", label, disabled=len(ray) < 2, role="move")
        has_single_letters = any(len(word.letters) == 1 for word in board.words)
        return Key(
            f"way-{name}", verbatim(board.shown(letters_from(board, start, step))), disabled=not has_single_letters
        )

    return tuple(tuple(key(name) for name, *_ in row) for row in COMPASS)


def tap(board: Board, view: View, key: str) -> Tap:
    action, _, name = key.partition("-")
    chosen = chosen_in(board, view)
    if action == "col" and name.isalpha() and (top := _cell(board, f"{name}1")):
        rows, _ = part_shown(board, view)
        return Tap(replace(_showing(board, view, Cell(rows[0], top.col)), chosen=(column_name(top.col),)))
    if action == "row" and name.isdecimal() and chosen.col is not None:
        cell = _cell(board, column_name(chosen.col) + name)
        if cell and board.rows[cell.row][cell.col] != HOLE:
            return Tap(_starting_at(board, view, cell))
    if action == "way" and name in _WAYS and chosen.cell:
        return _claim(board, replace(view, chosen=()), chosen.cell, name)
    if action == "slide" and name in _SLIDES:
        return Tap(_slid(board, view, name))
    if action == "clues":
        return Tap(replace(view, page=view.page + 1))
    if action == "back":
        return Tap(replace(view, chosen=view.chosen[:1] if chosen.cell else ()))
    return Tap(view)


def pointed(board: Board, view: View, marks: Marks) -> View:
    """Once a hint has named the first cell, only the direction is left to tap."""
    if marks.focus and (start := _cell(board, marks.focus[0])):
        return _starting_at(board, replace(view, cursor=start.name), start)
    if marks.context and (first := _cell(board, marks.context[0])) and (last := _cell(board, marks.context[-1])):
        middle = Cell((first.row + last.row + 1) // 2, (first.col + last.col + 1) // 2)
        return replace(view, cursor=middle.name, chosen=())
    return view


def _starting_at(board: Board, view: View, cell: Cell) -> View:
    return replace(_showing(board, view, cell), chosen=(column_name(cell.col), str(cell.row + 1)))


def _showing(board: Board, view: View, cell: Cell) -> View:
    rows, columns = part_shown(board, view)
    return view if cell.row in rows and cell.col in columns else replace(view, cursor=cell.name)


def _slid(board: Board, view: View, name: str) -> View:
    _, down, across = _SLIDES[name]
    rows, columns = part_shown(board, view)
    row = min(max(rows.start + PART // 2 + down * _STRIDE, 0), board.height - 1)
    col = min(max(columns.start + PART // 2 + across * _STRIDE, 0), board.width - 1)
    return replace(view, cursor=Cell(row, col).name, chosen=())


def letters_from(board: Board, start: Cell, step: tuple[int, int]) -> str:
    """The letters from a cell to the grid's edge or the first hole."""
    (row, col), letters = start, []
    while 0 <= row < board.height and 0 <= col < board.width and board.rows[row][col] != HOLE:
        letters.append(board.rows[row][col])
        if step == (0, 0):
            break
        row, col = row + step[0], col + step[1]
    return "".join(letters)


def _claim(board: Board, view: View, start: Cell, way: str) -> Tap:
    """Of several words on one ray, each tap takes one: first those that start here, and the longest of them."""
    arrow, (down, across) = _WAYS[way]
    ray, found = letters_from(board, start, (down, across)), finders(board)
    seen = [
        (index not in found, ray.startswith(word.letters), len(word.letters))
        for index, word in enumerate(board.words)
        if ray.startswith((word.letters, word.letters[::-1]))
    ]
    if not seen:
        letters = board.shown(ray[: max(len(word.letters) for word in board.words)])
        return Tap(view, remark=_MISS.fill(cell=start.name, arrow=arrow or "·", letters=quoted(letters)))
    reach = max(seen)[-1] - 1
    return Tap(view, f"{start.name} {Cell(start.row + down * reach, start.col + across * reach).name}")
