"""An antimagic square, with each line's sum so far, the unused numbers and the sums still wanted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.chat import Picture
from bot.render import theme
from bot.render.boards import Scene
from bot.render.grid import CROSSING, CURSOR, LIT, MARGIN, WRONG, Grid, Style
from bot.render.lettering import text_width
from bot.render.shapes import Point
from bot.render.theme import Rgb
from solvers.antimagic import rules, sentences
from solvers.antimagic.keys import AntimagicKeypad
from solvers.antimagic.rules import Square
from solvers.grid import Cell
from solvers.numbers.entries import authors
from solvers.puzzle import Marks
from solvers.wording import Template, Text, joined

_STYLE = Style(above=32, right=136, sides=(36, 240), number_size=0.47, roomy=6)
_PAD_STYLE = _STYLE._replace(sides=(36, 124), whole=8, part=7)  # lower, to leave room for the keys
_ROOM = theme.BOARD_WIDTH - 2 * MARGIN
_BADGE_WIDTH, _BADGE_HEIGHT, _BADGE_GAP = 96, 50, 16
_CHIP_HEIGHT, _CHIP_GAP = 46, 8
_HEADING_HEIGHT = 46
_ONE_END = Template("Sums still wanted (only one of {low} and {high})")


class _Look(NamedTuple):
    fill: Rgb
    edge: Rgb
    ink: Rgb
    dashed: bool = False


_OPEN = _Look(theme.PAPER, theme.RULE, theme.MUTED)
_AT_ISSUE = _Look(theme.FOCUS_TINT, theme.FOCUS, theme.INK)
_AT_CURSOR = _Look(LIT.ground, theme.ACCENT, theme.INK)
_MADE = _Look(theme.GOOD, theme.GOOD, theme.WHITE)
_CLASHING = _Look(theme.WRONG_TINT, theme.WRONG, theme.WRONG)
_WANTED = _Look(theme.WHITE, theme.INK, theme.INK)
_EITHER = _Look(theme.PAPER, theme.MUTED, theme.INK, dashed=True)
_UNUSED = _Look(theme.WHITE, theme.RULE, theme.INK)


class _Position:
    def __init__(self, board: Square) -> None:
        self.order, self.numbers = board.order, board.numbers
        self.totals, self.finished = rules.line_sums(self.numbers), rules.finished_sums(self.numbers)
        self.unused, self.wanted = rules.unused_numbers(self.numbers), rules.wanted_sums(self.numbers)
        self.clashes = rules.clashes(self.numbers)
        self.clashing_lines = {line for clash in self.clashes for line in clash.lines}
        self.solved = rules.is_antimagic(self.numbers)
        sums = rules.possible_sums(self.order)
        self.either = (sums[0], sums[-1]) if sums[0] in self.wanted else ()


def draw(board: Square, scene: Scene) -> Picture:
    position, writers, order = _Position(board), authors(board.history), board.order
    repeats = {index for clash in position.clashes if clash.kind == "number twice" for index in clash.cells}
    keypad = AntimagicKeypad(board, scene.view) if scene.view is not None and not position.solved else None
    if keypad:
        follow = keypad.cursor if scene.marks == Marks() else None  # a hint may lean on any line's sum
        grid = Grid(scene, order, order, False, _PAD_STYLE, follow=follow)
        for line in keypad.through:
            cells = (rules.cell_at(index, order) for index in rules.lines_of_order(order)[line])
            grid.light(cells, LIT if line == keypad.through[keypad.down] else CROSSING)
        grid.light([keypad.cursor], CURSOR)
        grid.show_mistakes(keypad)
    else:
        grid = Grid(scene, order, order, position.solved, _STYLE)
    for cell in grid.cells():
        index = cell.row * order + cell.col
        grid.draw_cell(cell, board.numbers[index], writers.get(cell), WRONG if index in repeats else None)
    _draw_diagonals(grid, order)
    _draw_sums(grid, position, keypad.through if keypad else ())
    _draw_notes(grid, keypad)
    if keypad:
        grid.draw_cursor(keypad.cursor, keypad.down, dashed=keypad.view.noting)
    if position.solved:
        _draw_panel(grid, Text("Solved: every sum is different, with no gaps"), sorted(position.totals), _MADE)
    else:
        if not keypad or scene.keys_away:  # its keys are the unused numbers
            heading = Text("Unused numbers") if position.unused else Text("No unused numbers")
            _draw_panel(grid, heading, position.unused, _UNUSED)
        heading = _ONE_END.fill(low=ends[0], high=ends[1]) if (ends := position.either) else Text("Sums still wanted")
        _draw_panel(grid, heading, position.wanted, _WANTED, ends)
    grid.draw_legend(Counter(writers.values()))

    lists = list(_lists(position))
    alt = [Text("Antimagic square, {order} by {order}.", order=order), *grid.pad_in_words(keypad)]
    alt += [*grid.marks_in_words(), *_rows(position, grid.rows), *lists]
    return grid.picture(alt, [*_in_text(grid, position), "", *lists])


def _draw_notes(grid: Grid, keypad: AntimagicKeypad | None) -> None:
    for cell in grid.cells():
        if notes := grid.notes_in(cell, keypad):
            grid.list_notes(cell, notes)


def _draw_chip(grid: Grid, at: Point, size: tuple[int, int], number: int, points: int, look: _Look) -> None:
    right, top = grid.plate(at, size, 10, look.fill, look.edge), round(at[1]) - size[1] // 2
    if look.dashed:
        for x in range(right - size[0] + 12, right - 12, 12):
            grid.fill((x, top, x + 5, top + size[1]), look.fill)
        for y in range(top + 12, top + size[1] - 12, 12):
            grid.fill((right - size[0], y, right, y + 5), look.fill)
    grid.write(at, str(number), points, look.ink, look.fill)
    if look is _CLASHING:
        grid.draw_cross((right - 5, top + 3), 26)


def _draw_diagonals(grid: Grid, order: int) -> None:
    """Dashes across the cells' corners, clear of the numbers, that lead to each diagonal's sum."""
    reach = grid.side // 7
    for step in range(grid.columns.start, grid.columns.stop + 1):
        before, after = reach if step else 0, reach if step < order else _BADGE_GAP + 6
        for row, slope in ((step, 1), (order - step, -1)):
            if grid.rows.start <= row <= grid.rows.stop:
                x, y, _, _ = grid.box(Cell(row, step))
                grid.line((x - before, y - before * slope), (x + after, y + after * slope), theme.FIRM_RULE, 2)


def _draw_sums(grid: Grid, position: _Position, at_cursor: Sequence[int]) -> None:
    order, reach = position.order, _BADGE_GAP + _BADGE_HEIGHT // 2
    grid.grow(_BADGE_GAP + _BADGE_HEIGHT)
    right, foot = grid.right + grid.rim + _BADGE_GAP + _BADGE_WIDTH // 2, grid.bottom + grid.rim + reach
    narrow = min(_BADGE_WIDTH, grid.side - 4)
    places: dict[int, tuple[float, float, int]]
    places = {row: (right, grid.centre(Cell(row, 0))[1], _BADGE_WIDTH) for row in grid.rows}
    places |= {order + col: (grid.centre(Cell(0, col))[0], foot, narrow) for col in grid.columns}
    places[2 * order] = right, foot, _BADGE_WIDTH
    places[2 * order + 1] = right, grid.top - grid.rim - reach, _BADGE_WIDTH
    marked = {*grid.scene.marks.focus, *grid.scene.marks.context}
    for line, (x, y, width) in places.items():
        if line in position.clashing_lines:
            look = _CLASHING
        elif all(rules.cell_at(index, order).name in marked for index in rules.lines_of_order(order)[line]):
            look = _AT_ISSUE
        else:
            look = _MADE if line in position.finished else _AT_CURSOR if line in at_cursor else _OPEN
        points = max(grid.text_size, 34) if width > 72 else theme.TEXT_SIZE
        _draw_chip(grid, (x, y), (width, _BADGE_HEIGHT), position.totals[line], points, look)


def _draw_panel(grid: Grid, heading: Text, numbers: Sequence[int], look: _Look, either: Sequence[int] = ()) -> None:
    size, pitch = grid.text_size, _CHIP_HEIGHT + _CHIP_GAP
    width = max(53, text_width("00" if max(numbers, default=0) < 100 else "000", size) + 14)
    across = (_ROOM + _CHIP_GAP) // (width + _CHIP_GAP)
    top = grid.grow(_HEADING_HEIGHT + -(-len(numbers) // across) * pitch)
    ink = theme.GOOD if look is _MADE else theme.MUTED
    grid.write((MARGIN, top + 22), heading, size, ink, align="left", room=_ROOM)
    for index, number in enumerate(numbers):
        row, column = divmod(index, across)
        at = MARGIN + column * (width + _CHIP_GAP) + width / 2, top + _HEADING_HEIGHT + row * pitch + _CHIP_HEIGHT // 2
        _draw_chip(grid, at, (width, _CHIP_HEIGHT), number, size, _EITHER if number in either else look)


def _lists(position: _Position) -> Iterator[Text]:
    if position.solved:
        yield Text("Solved: the sums run from {low} to {high}.", low=min(position.totals), high=max(position.totals))
        return
    yield from (sentences.clash(clash, position.order) for clash in position.clashes[:2])
    yield sentences.still_wanted(position.numbers)
    yield sentences.unused(position.numbers)


def _rows(position: _Position, rows: range) -> Iterator[Text]:
    blank = Text.meaning("a cell with no number", "blank")
    for row, indices in enumerate(rules.lines_of_order(position.order)[rows.start : rows.stop], rows.start + 1):
        if total := position.totals[row - 1]:
            numbers = joined(position.numbers[index] or blank for index in indices)
            yield Text("Row {row}: {numbers}, sum {total}.", row=row, numbers=numbers, total=total)
        else:
            yield Text("Row {row}: empty.", row=row)


def _in_text(grid: Grid, position: _Position) -> list[str]:
    order = position.order
    sums = [
        f"{total}{'!' if line in position.clashing_lines else '' if line in position.finished else '+'}"
        for line, total in enumerate(position.totals)
    ]
    lines = grid.in_text(
        lambda cell: str(position.numbers[cell.row * order + cell.col] or "."),
        ["=", *(sums[order + col] for col in grid.columns)],
    )
    ends = [f"/ {sums[-1]}", *(f"= {sums[row]}" for row in grid.rows), f"\\ {sums[-2]}"]
    return [f"{line} {end}" for line, end in zip(lines, ends, strict=True)]
