"""An antimagic square's pad: the unused numbers as keys, and the sums of the lines at the cursor."""

from collections.abc import Collection, Iterable, Sequence

from solvers.antimagic import rules, sentences
from solvers.antimagic.rules import Square, cell_at
from solvers.grid import Cell, column_name
from solvers.numbers.keypad import Keypad
from solvers.pad import MENU_LENGTH, ROW_LENGTH, ROWS, Key, Row, View, chunks, laid_out
from solvers.wording import Template, Text, joined

_NUMBER_ROWS = ROWS - 1
_MOST_BUTTONS = _NUMBER_ROWS * ROW_LENGTH
_PAGE = (_NUMBER_ROWS - 1) * MENU_LENGTH  # under a row of tabs
_LONGEST_LIST = 7  # numbers and spans: about two lines on a phone
_SO_FAR = Template("{line} has {sum}, and {count} blank.", "{line} has {sum}, and {count} blanks.")


def _prompt(keys: Sequence[Key]) -> Text:
    return Text("Numbers from {low} to {high}", low=keys[0].label, high=keys[-1].label)


class AntimagicKeypad(Keypad):
    def __init__(self, board: Square, view: View) -> None:
        order = self.order = board.order
        self._numbers = board.numbers
        self._to_place, self._unused = rules.unused_numbers(board.givens), rules.unused_numbers(self._numbers)
        lines = rules.lines_of_order(order)
        tracks = [[cell_at(index, order) for index in line if not board.givens[index]] for line in lines]
        shown = {cell_at(index, order): number for index, number in enumerate(self._numbers) if number}
        super().__init__(tracks[:order], tracks[order : 2 * order], shown, order * order, view)

    @property
    def through(self) -> tuple[int, ...]:
        """The cursor's row, its column, and any diagonal."""
        return rules.lines_through(self.order)[self.cursor.row * self.order + self.cursor.col]

    def rivals(self, cell: Cell) -> Collection[Cell]:
        return self.numbers.keys()

    def number_rows(self) -> Sequence[Row]:
        if len(self._to_place) <= _MOST_BUTTONS:  # a used number keeps its place, so that no key moves under a thumb
            offered = {*self._unused, self.numbers.get(self.cursor)}
            return chunks([self.number_key(number, number not in offered) for number in self._to_place], ROW_LENGTH)
        keys = [self.number_key(number) for number in self._unused]
        if len(keys) <= _NUMBER_ROWS * MENU_LENGTH:
            return laid_out(keys, _NUMBER_ROWS, _prompt)
        pages = chunks(keys, _PAGE)
        at = max(0, min(self.view.page, len(pages) - 1))
        tabs = (Key(f"page-{n}", joined([page[0].label, page[-1].label], "–"), n == at) for n, page in enumerate(pages))
        return tuple(tabs), *laid_out(pages[at], _NUMBER_ROWS - 1, _prompt)

    def lines(self, in_words: bool) -> list[Text]:
        lines = [self._sums_in_words(self.through) if in_words else joined(map(self._sum_so_far, self.through), " · ")]
        if clashes := rules.clashes(self._numbers):
            index = self.cursor.row * self.order + self.cursor.col
            nearest = min(clashes, key=lambda clash: index not in clash.cells)
            lines.append(joined(["⚠️", sentences.clash(nearest, self.order)]))
        if len(self._unused) > _MOST_BUTTONS:  # fewer are all in sight, as keys
            lines.append(sentences.unused(self._numbers, _LONGEST_LIST))
        return lines

    def in_words(self, near: bool) -> list[Text]:
        wanted = [] if rules.is_antimagic(self._numbers) else [sentences.still_wanted(self._numbers)]
        others = [line for line in range(2 * self.order + 2) if not near or line not in self.through]
        return [*super().in_words(near), *wanted, self._sums_in_words(others)]

    def _sums_in_words(self, lines: Iterable[int]) -> Text:
        def said(line: int) -> Text:
            held = [self._numbers[index] for index in rules.lines_of_order(self.order)[line]]
            name = sentences.line_name(line, self.order, opening=True)
            if all(held):
                return Text("{line} makes {sum}.", line=name, sum=sum(held))
            return _SO_FAR.fill(line=name, sum=sum(held), count=held.count(0))

        return joined(map(said, lines))

    def _sum_so_far(self, line: int) -> Text:
        """Such as "Row 3: 41+?+?"."""
        held = [self._numbers[index] for index in rules.lines_of_order(self.order)[line]]
        gaps = held.count(0)
        total = f"{sum(held)}{'+?' * gaps if gaps <= 3 else '+…'}"
        if line < self.order:
            return Text("Row {number}: {sum}", number=line + 1, sum=total)
        if line < 2 * self.order:
            return Text("Column {letter}: {sum}", letter=column_name(line - self.order), sum=total)
        return joined(["╲" if line == 2 * self.order else "╱", total])
