"""A kakuro's pad: jumps to runs, and what the rules alone say of the two runs at the cursor."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from solvers.grid import Cell
from solvers.kakuro.digits import DIGITS, bit, combinations
from solvers.kakuro.rules import Board, Run, Square, digits_shown, givens, runs_of
from solvers.numbers.cursor import outline
from solvers.numbers.keypad import Keypad
from solvers.pad import MENU_LENGTH, Key, KeyMenu, View
from solvers.wording import Template, Text, joined

_MOST_SPELT_OUT = 24  # digits; with plus signs between them, more would not fit on two lines of a phone
_CLUES = {"across": Template("{total} across"), "down": Template("{total} down")}
_NO_CLUE = {"across": Text("Across, no clue"), "down": Text("Down, no clue")}
_LAST = Template("{clue} needs {digit} in its last cell")
_LAST_IS_USED = Template("⚠️ {clue} needs {digit} in its last cell, but has that digit already")
_LAST_IS_TOO_HIGH = Template("⚠️ {clue} needs {digit} in its last cell, but 9 is the most")
_OUT_OF_REACH = Template(
    "⚠️ {clue} needs {total} more, which {count} unused digit cannot make",
    "⚠️ {clue} needs {total} more, which {count} unused digits cannot make",
)
_RUN = Template("{clue}, {first} to {last}: {cells}.")
_BLANK = Text.meaning("a cell with no number", "blank")
_PROMPTS = {"across": Text("Jump to a run across"), "down": Text("Jump to a run down")}


class Tally(NamedTuple):
    """How far a run has got, whatever crosses it."""

    digits: list[int]
    gaps: int
    left: int  # of its total
    fits: tuple[int, ...]  # the sets of digits that could fill its gaps

    @property
    def repeated(self) -> int:
        return next((digit for digit in self.digits if self.digits.count(digit) > 1), 0)


def tally(run: Run, shown: Mapping[Cell, int]) -> Tally:
    digits = [shown[cell] for cell in run.cells if cell in shown]
    gaps, left = len(run.cells) - len(digits), run.total - sum(digits)
    return Tally(digits, gaps, left, combinations(gaps, left if run.total else None, sum(map(bit, set(digits)))))


class _Layout(NamedTuple):
    open_cells: dict[Run, list[Cell]]  # of the runs that have any; across first, then down, each in reading order
    crossing: dict[Cell, list[Run]]


@lru_cache(maxsize=16)
def _layout(squares: tuple[tuple[Square, ...], ...]) -> _Layout:
    board, layout = Board(squares), _Layout({}, {})
    given = givens(board)
    for run in runs_of(board):
        for cell in run.cells:
            layout.crossing.setdefault(cell, []).append(run)
            if cell not in given:
                layout.open_cells.setdefault(run, []).append(cell)
    return layout


class KakuroKeypad(Keypad):
    reach = 4

    def __init__(self, board: Board, view: View) -> None:
        self._open, self._crossing = _layout(board.squares)
        across = [cells for run, cells in self._open.items() if run.direction == "across"]
        down = [cells for run, cells in self._open.items() if run.direction == "down"]
        super().__init__(across, down, digits_shown(board), 9, view)
        self.direction = "down" if self.down else "across"

    @property
    def runs(self) -> list[Run]:
        """The cursor's: across, then down."""
        return self._crossing.get(self.cursor, [])

    def rivals(self, cell: Cell) -> list[Cell]:
        return [rival for run in self._crossing.get(cell, []) for rival in run.cells]

    def lines(self, in_words: bool) -> list[Text]:
        return [_described(run, tally(run, self.numbers), in_words) for run in self.runs]

    def in_words(self, near: bool) -> list[Text]:
        runs = [run for run in dict.fromkeys(chain(*self._crossing.values())) if run.total]
        if near:  # so that what a message has no room for is far away
            runs.sort(
                key=lambda run: min(abs(row - self.cursor.row) + abs(col - self.cursor.col) for row, col in run.cells)
            )
        return [self._in_words(run, in_full=near and run in self.runs) for run in runs]

    def _in_words(self, run: Run, in_full: bool) -> Text:
        if in_full:
            cells = self.spelt(run.cells)
        elif any(cell in self.numbers for cell in run.cells):
            cells = joined((self.numbers.get(cell, _BLANK) for cell in run.cells), ", ")
        else:
            cells = Text.meaning("a run with no digits", "empty")
        return _RUN.fill(clue=_clue(run), first=run.cells[0].name, last=run.cells[-1].name, cells=cells)

    def jumps(self) -> KeyMenu:
        if len(self._open) <= MENU_LENGTH:
            return KeyMenu(Text("Jump to a run"), tuple(self._jump([run]) for run in self._open))
        unfinished = [run for run, cells in self._open.items() if any(cell not in self.numbers for cell in cells)]
        if 0 < len(unfinished) <= MENU_LENGTH:
            offered = [*unfinished, *(run for run in self._open if run not in unfinished)][:MENU_LENGTH]
            return KeyMenu(Text("Jump to a run"), tuple(self._jump([run]) for run in offered))
        runs = [run for run in self._open if run.direction == self.direction]
        parts = outline(len(runs), runs.index(self.runs[self.down]))
        return KeyMenu(_PROMPTS[self.direction], tuple(self._jump(runs[part.start : part.stop]) for part in parts))

    def _jump(self, runs: list[Run]) -> Key:
        """To the first empty cell of the first of them."""
        run, cells = runs[0], self._open[runs[0]]
        empty = [cell for cell in cells if cell not in self.numbers]
        key = f"go-{(empty or cells)[0].name}-{run.direction}"
        if len(runs) > 1:
            return Key(key, joined([run.cells[0].name, runs[-1].cells[0].name], " … "))
        digits = " ".join(str(self.numbers.get(cell, "_")) for cell in run.cells)
        return Key(key, joined([run.cells[0].name, _clue(run), digits], " · "))


def _clue(run: Run) -> Text:
    return _CLUES[run.direction].fill(total=run.total) if run.total else _NO_CLUE[run.direction]


def _described(run: Run, state: Tally, in_words: bool) -> Text:
    clue = _clue(run)
    if state.repeated:
        return Text("⚠️ {clue}: {digit} is repeated", clue=clue, digit=state.repeated)
    if not run.total:
        return clue
    if not state.gaps:
        wrong = Text("⚠️ {clue} adds up to {sum} instead", clue=clue, sum=sum(state.digits))
        return wrong if state.left else joined([clue, "✓"])
    if state.left <= 0:
        return Text("⚠️ {clue} adds up to {sum} before it is full", clue=clue, sum=sum(state.digits))
    if state.gaps == 1:
        sentence = _LAST if state.fits else _LAST_IS_USED if state.left in state.digits else _LAST_IS_TOO_HIGH
        return sentence.fill(clue=clue, digit=state.left)
    if not state.fits:
        return _OUT_OF_REACH.fill(clue=clue, total=state.left, count=state.gaps)
    plus = "+" if in_words or state.gaps * len(state.fits) <= _MOST_SPELT_OUT else ""
    fits = ", ".join(plus.join(map(str, DIGITS[mask])) for mask in state.fits)
    needs = Text("{clue} needs {total} more", clue=clue, total=state.left)
    return joined([needs if state.digits else clue, fits], ": ")
