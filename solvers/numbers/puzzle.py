"""What puzzles share in which numbers are written into a grid: moves, taps, Undo, credit, and telling of them."""

from abc import abstractmethod
from collections.abc import Mapping

from msgspec.structs import replace

from solvers.grid import Cell
from solvers.numbers.entries import EMPTY, NOBODY, History, Turn, cells_by_player, compacted, parse_entries, written
from solvers.numbers.keypad import Keypad
from solvers.pad import Pad, Tap, View
from solvers.parts import Part
from solvers.puzzle import BoardT, Event, Marks, Played, Puzzle, PuzzleError
from solvers.wording import Template, Text, listed

MOST_READABLE = 13  # cells along a side, on a phone
_PART = 11
_MOST_NAMED = 6
# Each event as it is told to the player, and to others.
_SENTENCES = {
    "put": (Template("You put {numbers}."), Template("{name} put {numbers}.")),
    "cleared": (Template("You cleared {cells}."), Template("{name} cleared {cells}.")),
    "put and cleared": (
        Template("You put {numbers}, and cleared {cells}."),
        Template("{name} put {numbers}, and cleared {cells}."),
    ),
    "changed": (
        Template("You changed {count} cell.", "You changed {count} cells."),
        Template("{name} changed {count} cell.", "{name} changed {count} cells."),
    ),
    "took back": (Template("You took back {cells}."), Template("{name} took back {cells}.")),
}


class NumberGrid(Puzzle[BoardT]):
    """Its board has a field `history`."""

    move_words = (
        Text.meaning("typed in a move", "across"),
        Text.meaning("typed in a move", "down"),
        Text.meaning("typed in a move", "clear"),
        Text.meaning("typed in a move", "and"),
        Text.meaning("typed in a move", "in"),
    )

    @abstractmethod
    def history(self, board: BoardT) -> History: ...

    @abstractmethod
    def limits(self, board: BoardT) -> tuple[int, int, int]:
        """The height, the width, and the highest number that a cell may hold."""

    @abstractmethod
    def given(self, board: BoardT, cell: Cell) -> int:
        """The number that was set in a cell, or EMPTY. Raises PuzzleError if the cell takes no number."""

    def keypad(self, board: BoardT, view: View) -> Keypad:
        """For a plain grid of rows and columns, with a key for each of up to 15 numbers."""
        height, width, highest = self.limits(board)
        givens = {Cell(row, col): self.given(board, Cell(row, col)) for row in range(height) for col in range(width)}
        cells = [cell for cell, number in givens.items() if number == EMPTY]
        across = [[cell for cell in cells if cell.row == row] for row in range(height)]
        down = [[cell for cell in cells if cell.col == col] for col in range(width)]
        shown = {cell: number for cell, number in givens.items() if number != EMPTY} | written(self.history(board))
        return Keypad(across, down, shown, highest, view)

    def pad(self, board: BoardT, view: View) -> Pad:
        return self.keypad(board, view).pad()

    def pad_in_words(self, board: BoardT, view: View) -> Pad:
        return self.keypad(board, view).pad(in_words=True)

    def part(self, board: BoardT, middle: Cell | None = None) -> Part | None:
        height, width, _ = self.limits(board)
        if max(height, width) <= MOST_READABLE:
            return None
        latest = (
            turn.entries[-1][0] for turn in reversed(self.history(board)) if turn.entries and turn.player != NOBODY
        )
        return Part(middle or next(latest, Cell(0, 0)), _PART, height, width)

    def tap(self, board: BoardT, view: View, key: str) -> Tap:
        return self.keypad(board, view).tap(key)

    def pointed(self, board: BoardT, view: View, marks: Marks) -> View:
        return self.keypad(board, view).pointed(marks)

    def mistakes(self, board: BoardT, view: View) -> set[str]:
        return set(self.keypad(board, view).mistakes)

    def in_words(self, board: BoardT, view: View | None, marks: Marks) -> list[Text]:
        keypad = self.keypad(board, view or View())
        return keypad.in_words(near=view is not None and bool(keypad.cells))

    def example_move(self, board: BoardT) -> str:
        return self.keypad(board, self.pointed(board, View(), Marks())).example_move()

    def play(self, board: BoardT, moves: str, player: int) -> Played[BoardT]:
        entries = {}
        for cell, number in parse_entries(moves, *self.limits(board)).items():
            given = self.given(board, cell)
            if given == EMPTY:
                entries[cell] = number
            elif given != number:
                raise PuzzleError(
                    Text("{cell} was given as {number}, so it cannot be changed.", cell=cell.name, number=given)
                )
        history, event = write_entries(self.history(board), entries, player)
        return Played(replace(board, history=history), event)

    def undo(self, board: BoardT, player: int) -> Played[BoardT]:
        history, event = undo_entries(self.history(board), player)
        return Played(replace(board, history=history), event)

    def contributions(self, board: BoardT) -> dict[int, int]:
        return {player: cells for player, cells in cells_by_player(self.history(board)).items() if player != NOBODY}

    def tell(self, event: Event, name: str | None) -> Text:
        values = dict(event.values)
        if "numbers" in values:
            values["numbers"] = listed(
                Text("{number} in {cell}", number=number, cell=cell) for cell, number in values["numbers"]
            )
        if "cells" in values:
            values["cells"] = listed(values["cells"], most=_MOST_NAMED)
        own, others = _SENTENCES[event.name]
        return own.fill(**values) if name is None else others.fill(name=name, **values)


def write_entries(history: History, entries: Mapping[Cell, int], player: int) -> tuple[History, Event]:
    present = written(history)
    changes = {cell: value for cell, value in entries.items() if present.get(cell, EMPTY) != value}
    if not changes:
        raise PuzzleError(Text("The board already shows that, so nothing changed."))
    return compacted((*history, Turn(player, tuple(changes.items())))), _event(changes)


def _event(changes: Mapping[Cell, int]) -> Event:
    if len(changes) > _MOST_NAMED:
        return Event("changed", {"count": len(changes)})
    put = [[cell.name, value] for cell, value in changes.items() if value != EMPTY]
    cleared = [cell.name for cell, value in changes.items() if value == EMPTY]
    if put and cleared:
        return Event("put and cleared", {"numbers": put, "cells": cleared})
    return Event("put", {"numbers": put}) if put else Event("cleared", {"cells": cleared})


def undo_entries(history: History, player: int) -> tuple[History, Event]:
    """Takes back the player's latest turn that still shows. What others wrote since then stays."""
    present = written(history)
    overwritten: set[Cell] = set()
    for index, turn in reversed(list(enumerate(history))):
        cells = [cell for cell, _ in turn.entries]
        if turn.player == player and not overwritten.issuperset(cells):
            if turn.settled:
                raise PuzzleError(Text("Your earlier moves are too old to take back. Change or clear those cells."))
            shorter = history[:index] + history[index + 1 :]
            before = written(shorter)
            if changed := [cell.name for cell in cells if before.get(cell) != present.get(cell)]:
                return shorter, Event("took back", {"cells": changed})
        overwritten.update(cells)
    raise PuzzleError(Text("You have no move to take back on this board."))
