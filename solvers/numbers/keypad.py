"""The keys of a puzzle in which numbers are written at a cursor, and what a tap on each means."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from solvers.grid import Cell, column_name
from solvers.numbers.cursor import Track, Tracks, outline, stepped
from solvers.pad import ROW_LENGTH, ROWS, Key, KeyMenu, Pad, Row, Tap, View, chunks
from solvers.puzzle import Marks
from solvers.wording import Text, joined, listed, verbatim

_ARROWS = {"left": ("←", False, -1), "up": ("↑", True, -1), "down": ("↓", True, 1), "right": ("→", False, 1)}
_NOWHERE = Cell(-1, -1)
_JUMPING = ("jump",)  # as `View.chosen`: the menu of jumps has taken the numbers' place


class Keypad:
    """One member's view of one position. A kind says what its number keys are, and what is known at the cursor."""

    reach = 0  # how many cells the cursor goes out of its way to finish a line, where that is a move in itself

    def __init__(
        self, across: Sequence[Track], down: Sequence[Track], numbers: Mapping[Cell, int], highest: int, view: View
    ) -> None:
        self.numbers, self.highest, self.view = numbers, highest, view
        self.tracks = Tracks(across, down)
        self.cells = {cell.name: cell for track in across for cell in track}
        # It never depends on what is filled, or another's move could send the next tap somewhere unseen.
        self.cursor = self.cells.get(view.cursor or "") or next(iter(self.cells.values()), Cell(0, 0))
        self.down = view.down if view.steered else self.tracks.way(self.cursor, view.down, numbers)
        self.mistakes = {
            name: number for name, number in view.wrong.items() if numbers.get(self.cells.get(name, _NOWHERE)) == number
        }

    def number_rows(self) -> Sequence[Row]:
        return chunks([self.number_key(number) for number in range(1, self.highest + 1)], ROW_LENGTH)

    def jumps(self) -> KeyMenu:
        cells = list(self.cells.values())
        row_length = max(cell.col for cell in cells) + 1
        keys = []
        for part in outline(len(cells), cells.index(self.cursor), row_length):
            first, last = cells[part[0]], cells[part[-1]]
            label = f"{first.name} … {last.name}" if len(part) > 1 else self._with_number(first)
            keys.append(Key(f"go-{first.name}", verbatim(label)))
        return KeyMenu(Text("Jump to a cell"), tuple(keys))

    def lines(self, in_words: bool) -> list[Text]:
        """What is known at the cursor. If `in_words`, they will be read aloud, so they use no shorthand."""
        return []

    def in_words(self, near: bool) -> list[Text]:
        """Each row as a screen reader can say it. If `near`, the cursor's own lines come first."""
        cells = sorted({*self.cells.values(), *self.numbers})
        rows = {row: list(group) for row, group in groupby(cells, key=lambda cell: cell.row)}
        lines = {
            row: Text("Row {number}: {cells}.", number=row + 1, cells=self.spelt(held)) for row, held in rows.items()
        }
        if not near:
            return list(lines.values())
        column = self.spelt([cell for cell in cells if cell.col == self.cursor.col])
        own = (
            lines.pop(self.cursor.row),
            Text("Column {letter}: {cells}.", letter=column_name(self.cursor.col), cells=column),
        )
        return [*own, *lines.values()]

    def spelt(self, cells: Iterable[Cell]) -> Text:
        """Such as "4, blank, 9". A blank has its name, and any pencil marks."""

        def blank(cell: Cell) -> Text:
            if notes := self.notes(cell):
                return Text("{cell} blank (notes: {notes})", cell=cell.name, notes=joined(notes))
            return Text("{cell} blank", cell=cell.name)

        return joined((self.numbers.get(cell) or blank(cell) for cell in cells), ", ")

    def rivals(self, cell: Cell) -> Collection[Cell]:
        """The cells whose numbers this one may not repeat."""
        return ()

    def notes(self, cell: Cell) -> tuple[int, ...]:
        """A note that a number rules out is only hidden, so that it comes back if the number was a slip."""
        noted = self.view.notes.get(cell.name)
        if not noted or cell in self.numbers:
            return ()
        taken = {self.numbers.get(rival) for rival in self.rivals(cell)}
        return tuple(number for number in noted if number not in taken and 1 <= number <= self.highest)

    def number_key(self, number: int, disabled: bool = False) -> Key:
        lit = number in self.notes(self.cursor) if self.view.noting else number == self.numbers.get(self.cursor)
        return Key(f"number-{number}", verbatim(str(number)), lit, disabled, "other" if self.view.noting else "move")

    def pad(self, in_words: bool = False) -> Pad:
        if not self.cells:
            return Pad()
        arrows = [Key(name, verbatim(label)) for name, (label, _, _) in _ARROWS.items()]
        way = Text.meaning("the cursor's way", "Down") if self.down else Text.meaning("the cursor's way", "Across")
        steering, rows = (*arrows, Key("turn", way)), list(self.number_rows())
        if len(rows) + 2 <= ROWS:
            rows += [steering, self.jumps()]
        elif self.view.chosen == _JUMPING:
            rows = [(Key("numbers", Text("Back to the numbers")),), steering, self.jumps()]
        else:
            rows.append((*arrows, Key("jump", Text.meaning("move the cursor", "Jump"))))
        clear = Key("clear", Text.meaning("empty a cell", "Clear"))
        notes = Key("notes", Text.meaning("pencil marks", "Notes"), lit=self.view.noting)
        lines = self.lines(in_words)
        if self.mistakes:
            lines.append(Text("❌ Still to mend: {cells}.", cells=listed(self.mistakes, most=8)))
        if self.view.noting:
            lines.append(Text("✏️ Notes are on: numbers are pencilled in."))
        return Pad(rows=tuple(rows), spare=(clear, notes), cursor=self.cursor.name, lines=tuple(lines))

    def tap(self, key: str) -> Tap:
        if not self.cells:
            return Tap(self.view)
        view = self._at(self.cursor)
        match key.split("-"):
            case ["number", number] if number in map(str, range(1, self.highest + 1)):
                return self._note(int(number)) if view.noting else self._write(int(number))
            case ["clear"] if self.cursor in self.numbers:
                return Tap(view, f"{self.cursor.name} clear")
            case ["clear"]:
                return Tap(self._noted(()))
            case ["notes"]:
                return Tap(replace(view, noting=not view.noting))
            case ["turn"]:
                return Tap(replace(view, down=not self.down, steered=True))
            case ["jump"]:
                return Tap(replace(view, chosen=_JUMPING))
            case ["numbers"]:
                return Tap(view)
            case ["page", page] if page in map(str, range(ROW_LENGTH)):
                return Tap(replace(view, page=int(page)))
            case ["go", name] if name in self.cells:
                return Tap(self._at(self.cells[name]))
            case ["go", name, "across" | "down" as way] if name in self.cells:
                return Tap(replace(self._at(self.cells[name]), down=way == "down", steered=True))
            case [arrow] if arrow in _ARROWS:
                _, down, step = _ARROWS[arrow]
                return Tap(replace(self.view, cursor=stepped(self.cells.values(), self.cursor, down, step).name))
        return Tap(self.view)

    def pointed(self, marks: Marks) -> View:
        """Where the marks name no cell, the cursor goes to an empty one: among them, or else the next."""
        flagged = [cell for name in marks.wrong if (cell := self.cells.get(name, _NOWHERE)) in self.numbers]
        if flagged:
            return replace(
                self._at(flagged[0]), wrong=self.mistakes | {cell.name: self.numbers[cell] for cell in flagged}
            )
        named = [self.cells[name] for name in (*marks.wrong, *marks.focus) if name in self.cells]
        around = [cell for name, cell in self.cells.items() if name in marks.context]
        if cells := named or sorted(around, key=lambda cell: cell in self.numbers):
            return self._at(cells[0])
        is_spent = self.cursor.name in self.cells and self.cursor in self.numbers
        return self._moved_on() if is_spent else self._at(self.cursor)

    def example_move(self) -> str:
        taken = {self.numbers.get(cell) for cell in (self.cursor, *self.rivals(self.cursor))}
        number = min(
            range(1, self.highest + 1), key=lambda number: (number in taken, number == self.numbers.get(self.cursor))
        )
        return f"{self.cursor.name} {number}"

    def _write(self, number: int) -> Tap:
        move = None if self.numbers.get(self.cursor) == number else f"{self.cursor.name} {number}"
        return Tap(self._moved_on(), move)

    def _moved_on(self) -> View:
        """To the next known mistake, if there is one."""
        mistakes = [self.cells[name] for name in self.mistakes if name != self.cursor.name]
        reach = 0 if self.view.steered else self.reach
        cell = mistakes[0] if mistakes else self.tracks.onward(self.cursor, self.down, self.numbers, reach)
        stays = cell in self.tracks.gaps(self.cursor, self.down, self.numbers)
        return replace(self._at(cell), down=self.down, steered=self.view.steered and stays)

    def _note(self, number: int) -> Tap:
        view = self._at(self.cursor)
        if self.cursor in self.numbers:
            return Tap(view, remark=Text("Notes go in empty cells. Clear {cell} first.", cell=self.cursor.name))
        for rival in self.rivals(self.cursor):
            if self.numbers.get(rival) == number:
                return Tap(view, remark=Text("{number} is already in {cell}.", number=number, cell=rival.name))
        return Tap(self._noted({number} ^ set(view.notes.get(self.cursor.name, ()))))

    def _noted(self, numbers: Collection[int]) -> View:
        notes = self.view.notes | {self.cursor.name: tuple(sorted(numbers))}
        return replace(self._at(self.cursor), notes={name: noted for name, noted in notes.items() if noted})

    def _at(self, cell: Cell) -> View:
        return replace(self.view, cursor=cell.name, chosen=(), wrong=self.mistakes)

    def _with_number(self, cell: Cell) -> str:
        return f"{cell.name} = {self.numbers[cell]}" if cell in self.numbers else cell.name
