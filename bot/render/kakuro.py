"""A kakuro's picture, alt text and plain-text twin."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.chat import Picture
from bot.render import theme
from bot.render.boards import Scene
from bot.render.canvas import Canvas, Sprite
from bot.render.grid import CROSSING, CURSOR, LIT, PALETTE, SUSPECT, WRONG, Grid, Style
from bot.render.lettering import text_width
from bot.render.shapes import Pen
from bot.render.theme import FIRM_RULE, SLATE, Rgb
from solvers.grid import Cell
from solvers.kakuro.formats import token_of
from solvers.kakuro.keys import KakuroKeypad, tally
from solvers.kakuro.rules import Board, Clue, Fault, Run, digits_shown, faults, heading, runs_of, whites
from solvers.numbers.entries import authors
from solvers.pad import chunks
from solvers.puzzle import Marks
from solvers.wording import Template, Text, listed

_STYLE = Style(sides=(36, 150), rule=FIRM_RULE, number_size=0.68, underlines=False)
_NOTING_STYLE = _STYLE._replace(whole=9, part=8)  # nine pencil marks need a large cell
_ROOM_FOR_NINE = 78
_FILLED = Template("{puzzle}, {filled} of {count} cell filled.", "{puzzle}, {filled} of {count} cells filled.")
_SOLVED = Template("{puzzle}, solved.")


class _Half(NamedTuple):
    """One triangle of a clue."""

    total: int = 0
    ground: Rgb = SLATE
    ink: Rgb = theme.WHITE


def draw(board: Board, scene: Scene) -> Picture:
    runs, shown, broken, writers = runs_of(board), digits_shown(board), faults(board), authors(board.history)
    cells = len(whites(board))
    solved = len(shown) == cells and not broken
    keypad = KakuroKeypad(board, scene.view) if scene.view is not None and not solved else None
    style = _NOTING_STYLE if scene.view and (scene.view.notes or scene.view.noting) else _STYLE
    grid = Grid(scene, board.height, board.width, solved, style, follow=keypad.cursor if keypad else None)
    if grid.rim:
        runs = [run for run in runs if any(map(grid.shows, run.cells))]
    if keypad:
        broken += _dead_ends(runs, shown)
    states = {cell: SUSPECT for fault in broken for cell in fault.cells}
    states |= {cell: WRONG for fault in broken if fault.repeated for cell in fault.cells}
    lit = keypad.runs if keypad else []
    halves = {
        (run.head, run.direction): _half(run, {} if solved else shown, broken, scene.marks, run in lit) for run in runs
    }

    if keypad:
        grid.shades = 1  # a pad is sent at every tap, and hard edges halve it
        for run in lit:
            grid.light(run.cells, LIT if run.direction == keypad.direction else CROSSING)
        grid.light([keypad.cursor], CURSOR)
        grid.show_mistakes(keypad)
    for cell in grid.cells():
        if isinstance(board.squares[cell.row][cell.col], Clue):
            clue = _clue(grid.side, grid.shades, halves.get((cell, "down")), halves.get((cell, "across")))
            grid.put(grid.centre(cell), clue)
            if cell.name in scene.marks.focus:  # a clue that was hard to read
                grid.frame(grid.box(cell), theme.FOCUS, max(3, min(grid.side, 120) // 12))
        else:
            grid.draw_cell(cell, shown.get(cell, 0), writers.get(cell), states.get(cell))
    _draw_notes(grid, keypad)
    _draw_hidden_clues(grid, runs, halves)
    if keypad:
        grid.draw_cursor(keypad.cursor, keypad.down, dashed=keypad.view.noting)
    grid.least_type = min(grid.least_type, _clue_size(grid.side))
    grid.draw_overview(
        lambda cell: (
            SLATE
            if isinstance(board.squares[cell.row][cell.col], Clue)
            else CURSOR.ground
            if cell in shown
            else theme.WHITE
        )
    )
    news = Text("Solved!") if any(map(scene.is_member, writers.values())) else Text("Solution")
    grid.draw_legend(Counter(writers.values()), news if solved else None)

    title = heading(board)
    opening = _SOLVED.fill(puzzle=title) if solved else _FILLED.fill(puzzle=title, filled=len(shown), count=cells)
    alt = [opening, *grid.pad_in_words(keypad), *_faults_in_words(broken), *grid.marks_in_words()]
    alt += _runs_in_words(runs, shown, grid.word(Text("no clue")))
    text = grid.in_text(lambda cell: token_of(shown.get(cell, board.squares[cell.row][cell.col])), justify=str.center)
    return grid.picture(alt, text)


def _dead_ends(runs: list[Run], shown: dict[Cell, int]) -> Iterator[Fault]:
    """Unfinished runs whose sums are already out of reach."""
    for run in runs:
        state = tally(run, shown)
        if state.gaps and not state.fits and not state.repeated:
            yield Fault(run, tuple(cell for cell in run.cells if cell in shown), 0)


def _draw_notes(grid: Grid, keypad: KakuroKeypad | None) -> None:
    for cell in grid.cells():
        notes = grid.notes_in(cell, keypad)
        if notes and grid.side < _ROOM_FOR_NINE:
            grid.list_notes(cell, notes)
        elif notes:  # each digit has its own place, as on a telephone
            table = chunks([str(digit) if digit in notes else "" for digit in range(1, 10)], 3)
            grid.draw_notes(cell, table, grid.note_size)


def _draw_hidden_clues(grid: Grid, runs: list[Run], halves: dict[tuple[Cell, str], _Half | None]) -> None:
    """A run that starts beyond the part on show has its clue where it comes in."""
    for run in runs:
        if (half := halves[run.head, run.direction]) and not grid.shows(run.head):
            x, y = grid.centre(next(filter(grid.shows, run.cells)))
            at = (grid.left - grid.rim / 2, y) if run.direction == "across" else (x, grid.top - grid.rim / 2)
            grid.plate(at, (grid.rim + 2, grid.rim - 2), 4, half.ground, SLATE)
            grid.write(at, str(half.total), grid.text_size, half.ink, half.ground)


def _half(run: Run, shown: dict[Cell, int], broken: list[Fault], marks: Marks, at_cursor: bool) -> _Half | None:
    """A clue lights up with its run, and fades once the run is done."""
    if not run.total:
        return None
    own, cells = [fault for fault in broken if fault.run == run], (run.head, *run.cells)
    if any(not fault.repeated for fault in own) or (marks.wrong and all(cell.name in marks.wrong for cell in cells)):
        return _Half(run.total, theme.WRONG_TINT, theme.WRONG)  # dark on light, so it stands out without colour
    if all(cell.name in marks.context or cell.name in marks.focus for cell in cells):
        return _Half(run.total, theme.FOCUS_TINT, theme.INK)
    if at_cursor:
        return _Half(run.total, theme.ACCENT, theme.WHITE)
    is_done = not own and all(cell in shown for cell in run.cells)
    return _Half(run.total, SLATE, theme.mix(SLATE, theme.WHITE, 0.6) if is_done else theme.WHITE)


def _upper_triangle(pen: Pen) -> None:
    pen.polygon([(0, 0), (100, 0), (100, 100)])


def _diagonal(pen: Pen) -> None:
    pen.line([(0, 0), (100, 100)], 2.4)


def _clue_size(side: int) -> int:
    """Two digits fill the triangle. Large cells can spare some air."""
    return round(min(side * 0.475, 15 + side * 0.28))


@lru_cache(maxsize=256)
def _clue(side: int, shades: int, down: _Half | None, across: _Half | None) -> Sprite:
    lower, upper = (half.ground if half else SLATE for half in (down, across))
    canvas, middle = Canvas(PALETTE, side, side, lower), (side / 2, side // 2)
    canvas.shades = shades
    if down or across:
        canvas.icon(middle, _upper_triangle, side, upper)
        canvas.icon(middle, _diagonal, side, FIRM_RULE, SLATE)
    canvas.frame((0, 0, side, side), FIRM_RULE, 1)
    size = _clue_size(side)
    inset = max(2, (side - size * 1.86) * 0.36)
    x, y = inset + text_width("00", size) / 2 - 1, inset + size * 0.36 + 1
    for half, at in ((down, (x, side - y)), (across, (side - x, y))):
        if half:
            canvas.write(at, str(half.total), size, half.ink, half.ground)
    return Sprite(canvas.image)


def _faults_in_words(broken: list[Fault]) -> Iterator[Text]:
    if cells := dict.fromkeys(cell.name for fault in broken if fault.repeated for cell in fault.cells):
        yield Text("Repeated digits in {cells}.", cells=listed(cells, most=8))
    if spans := [_span(fault.run) for fault in broken if not fault.repeated]:
        yield Text("Wrong sums in {cells}.", cells=listed(spans, most=8))


def _runs_in_words(runs: list[Run], shown: dict[Cell, int], no_clue: str) -> Iterator[Text]:
    described: dict[str, list[str]] = {"across": [], "down": []}
    for run in runs:
        digits = "".join(str(shown.get(cell, "_")) for cell in run.cells)
        clue = f"{_span(run)} {run.total or no_clue}"
        described[run.direction].append(f"{clue} ({digits})" if digits.strip("_") else clue)
    yield Text("Across: {runs}.", runs=", ".join(described["across"]))
    yield Text("Down: {runs}.", runs=", ".join(described["down"]))


def _span(run: Run) -> str:
    return f"{run.cells[0].name}-{run.cells[-1].name}"
