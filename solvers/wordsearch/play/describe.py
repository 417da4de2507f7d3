"""A position in words, for whoever cannot see its picture."""

from collections.abc import Iterable, Sequence

from solvers.grid import column_name
from solvers.pad import View
from solvers.puzzle import Marks
from solvers.wording import NOTHING, Template, Text, clipped, joined, listed, verbatim
from solvers.wordsearch.play.clues import has_clues, to_find
from solvers.wordsearch.play.keys import chosen_in, part_shown
from solvers.wordsearch.rules import HOLE, SOLVER, Board, finders

_MOST_LISTED = 150
_MOST_TEXT = 1500
_OPENING = Template(
    "{title}, {width} columns by {height} rows, {found} of {count} word found.",
    "{title}, {width} columns by {height} rows, {found} of {count} words found.",
)


def name_of(player: int, names: Sequence[str]) -> Text:
    """Empty for the solver."""
    if not 0 <= player < len(names):
        return NOTHING
    return verbatim(names[player]) if names[player] else Text("Player {number}", number=player + 1)


def _summary(board: Board, names: Sequence[str], marks: Marks, most: int, most_found: int) -> list[Text]:
    """What is left to find, what is marked, and who found what."""
    lines = []
    if waiting := to_find(board):
        lines.append(Text("To find: {words}.", words=listed(waiting, most=most)))
    if marks.pairs or marks.focus:
        spans = [Text("{start} to {end}", start=start, end=end) for start, end in marks.pairs]
        lines.append(Text("Marked: {cells}.", cells=listed(spans) if spans else listed(marks.focus, most=most)))
    elif marks.context:
        lines.append(Text("Marked: the block from {first} to {last}.", first=marks.context[0], last=marks.context[-1]))
    by_finder: dict[int, dict[int, str]] = {}
    for claim in board.claims:
        where = f"{board.words[claim.word].label} {claim.start.name}-{claim.end.name}"
        by_finder.setdefault(claim.player if 0 <= claim.player < len(names) else SOLVER, {}).setdefault(
            claim.word, where
        )
    for player, places in sorted(by_finder.items(), key=lambda item: -len(item[1])):
        name, words = clipped(name_of(player, names), 20), listed(places.values(), most=most_found)
        if name:
            lines.append(Text("{name} found {number}: {words}.", name=name, number=len(places), words=words))
        else:
            lines.append(Text("Answers: {words}.", words=words))
    if board.absent:
        lines.append(Text("Not in the grid: {words}.", words=listed(board.absent, most=most)))
    return lines


def _spaced(board: Board, letters: Iterable[str]) -> str:
    """So that a screen reader spells them out. A dash is a cell outside the shape."""
    return " ".join("-" if letter == HOLE else board.shown(letter) for letter in letters)


def in_words(board: Board, view: View | None, marks: Marks) -> list[Text]:
    rows, columns = part_shown(board, view) if view else (range(board.height), range(board.width))
    lines = {
        row: Text(
            "Row {number}: {cells}.",
            number=row + 1,
            cells=_spaced(board, board.rows[row][columns.start : columns.stop]),
        )
        for row in rows
    }
    if view is None:
        return [*_summary(board, (), marks, 40, 40), *lines.values()]
    first, (col, row) = [], chosen_in(board, view)
    if row in lines:
        first.append(lines.pop(row))
    if col is not None:
        letters = _spaced(board, (board.rows[row][col] for row in rows))
        first.append(Text("Column {letter}: {cells}.", letter=column_name(col), cells=letters))
    if not has_clues(board):  # which the pad gives anyway
        first.append(Text("To find: {words}.", words=listed(to_find(board), most=30)))
    return [*first, *lines.values()]


def spoken(board: Board, names: Sequence[str], marks: Marks, most: int) -> Text:
    title = Text("Word search ({title})", title=board.title) if board.title else Text("Word search")
    found, count = len(finders(board)), len(board.words)
    opening = _OPENING.fill(title=title, width=board.width, height=board.height, found=found, count=count)
    text = joined([opening, *_summary(board, names, marks, 40, 40)])
    whole = joined(
        [text, Text("Rows from the top: {rows}.", rows="; ".join(_spaced(board, row) for row in board.rows))]
    )
    return clipped(whole if len(whole) <= most else text, most)


def monospaced(board: Board, names: Sequence[str], marks: Marks) -> Text:
    columns = [column_name(col) for col in range(board.width)]
    pad, margin = len(columns[-1]), len(str(board.height))

    def laid_out(gap: str, most_found: int) -> Text:
        summary = _summary(board, names, marks, _MOST_LISTED, most_found)
        # Column letters are in lower case, so that they are not taken for a row.
        heads = [gap.join(name.lower().rjust(pad)[place] for name in columns) for place in range(pad)]
        rows = [f"{number:{margin}} {gap.join(row)}" for number, row in enumerate(board.rows, 1)]
        grid = "\n".join([*(" " * (margin + 1) + head for head in heads), *rows, ""])
        return joined([grid, *summary], "\n")

    for gap in (" ", ""):
        if len(text := laid_out(gap, _MOST_LISTED)) < _MOST_TEXT:
            return text
    is_answer_key = not any(0 <= claim.player < len(names) for claim in board.claims)
    return text if is_answer_key else laid_out("", 3)
