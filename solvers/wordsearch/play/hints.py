"""Which word to point at, and three steps that lead a player to it."""

from functools import lru_cache

from solvers.grid import Cell
from solvers.puzzle import Budget, Hint, Marks, PuzzleError, Remark
from solvers.wording import Template, Text, joined, listed, quoted
from solvers.wordsearch.play.clues import listed_as, words_clued
from solvers.wordsearch.play.moves import word_named
from solvers.wordsearch.rules import Board, Span, Word, cells_between, finders, step_between
from solvers.wordsearch.solve import find_words, is_present

_THIRDS_FROM = 12  # a shorter side is cut in half
_HALVES_FROM = 4
_STARTS = Template("{word} starts in the block from {first} to {last}.")
_RUNS = {
    (0, 0): Template("{word} is that cell alone."),
    (0, 1): Template("{word} runs right, from {start} to {end}."),
    (1, 0): Template("{word} runs down, from {start} to {end}."),
    (0, -1): Template("{word} runs left, from {start} to {end}."),
    (-1, 0): Template("{word} runs up, from {start} to {end}."),
    (1, 1): Template("{word} runs down and to the right, from {start} to {end}."),
    (-1, 1): Template("{word} runs up and to the right, from {start} to {end}."),
    (1, -1): Template("{word} runs down and to the left, from {start} to {end}."),
    (-1, -1): Template("{word} runs up and to the left, from {start} to {end}."),
}
_HOLDERS = Template("Only one cell there holds its {letter}.", "{count} cells there hold its {letter}.")
_FIRST_LETTER = Template("{word} starts at {cell}.")
_SECOND_LETTER = Template("Look next to it for {letter}.")
_NOT_LISTED = Template("{typed} is not a word on the list. Ask about one that is, such as {word}.")


def open_words(board: Board) -> list[Word]:
    """Those still to find, longest first: a long word has the fewest places to hide."""
    found = finders(board)
    waiting = (word for index, word in enumerate(board.words) if index not in found)
    return sorted(waiting, key=lambda word: -len(word.letters))


def word_to_hint(board: Board, asked: str | None) -> Word:
    waiting = open_words(board)
    if not waiting:
        raise PuzzleError(Text("Every word has been found, so there is nothing to hint at."))
    if asked and asked.strip():
        meant = [board.words[index] for index in _asked_about(board, asked)]
        if not meant:
            raise PuzzleError(_NOT_LISTED.fill(typed=quoted(asked), word=listed_as(waiting[0])))
        waiting = [word for word in waiting if word in meant]
        if not waiting:
            raise PuzzleError(Text("{word} has already been found. Ask about another word.", word=meant[0].label))
    for word in waiting:
        if is_present(board, word):
            return word
    labels = listed(map(listed_as, waiting), "or", most=8)
    raise PuzzleError(Text("The grid does not hold {words}, so there is no hint to give.", words=labels))


def _asked_about(board: Board, asked: str) -> list[int]:
    """What the list shows comes before what it hides."""
    index = word_named(board, asked)
    named = [] if index is None else [index]
    return named if named and not board.words[named[0]].clue else words_clued(board, asked) or named


def hint_for(board: Board, word: Word, budget: Budget) -> Hint:
    span = _own_place(board, word.letters, budget)
    cells = tuple(cell.name for cell in cells_between(*span))
    start, end = cells[0], cells[-1]
    first = _FIRST_LETTER.fill(word=_named(word), cell=start)
    tells_letters = len(cells) > 1 and not word.clue
    second = _SECOND_LETTER.fill(letter=board.shown(word.letters[1])) if tells_letters else None
    whole = _RUNS[step_between(*span)].fill(word=_named(word), start=start, end=end)
    stages = (
        _where_to_look(board, word, span[0]),
        Remark(joined([first, second]), Marks(focus=(start,))),
        Remark(whole, Marks(focus=(start,), pairs=((start, end),))),
    )
    return Hint("first letter", stages, cells, f"{start} {end}")


def _named(word: Word) -> str:
    """A clue may be a phrase, which would run into the sentence round it."""
    return f"“{listed_as(word)}”" if word.clue else word.label


def _where_to_look(board: Board, word: Word, start: Cell) -> Remark:
    rows, cols = _band(start.row, board.height), _band(start.col, board.width)
    block, initial = _cell_names(rows, cols), word.letters[0]
    holders = sum(board.rows[row].count(initial, cols.start, cols.stop) for row in rows)
    where = _STARTS.fill(word=_named(word), first=block[0], last=block[-1])
    return Remark(joined([where, _HOLDERS.fill(count=holders, letter=board.shown(initial))]), Marks(context=block))


@lru_cache(maxsize=9)
def _cell_names(rows: range, cols: range) -> tuple[str, ...]:
    return tuple(Cell(row, col).name for row in rows for col in cols)


def _own_place(board: Board, letters: str, budget: Budget) -> Span:
    """A sighting that is not part of a longer word, if there is one."""
    spans = find_words(board.rows, [letters], budget)[letters]
    if len(spans) == 1:
        return spans[0]
    longer = (word.letters for word in board.words if len(word.letters) > len(letters))
    hosts = [host for host in longer if letters in host or letters[::-1] in host]
    covered = [set(cells_between(*seen[0])) for seen in find_words(board.rows, hosts, budget).values() if seen]
    return next((span for span in spans if not any(cells.issuperset(span) for cells in covered)), spans[0])


def _band(position: int, length: int) -> range:
    """Which of a side's equal slices holds the position."""
    count = 3 if length >= _THIRDS_FROM else 2 if length >= _HALVES_FROM else 1
    slices = (range(length * number // count, length * (number + 1) // count) for number in range(count))
    return next(lines for lines in slices if position in lines)
