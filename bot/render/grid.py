"""What puzzles on a grid share: rules, rulers, the states of cells, numbers, a pad's cursor and the legend."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from PIL import Image

from bot.chat import Picture
from bot.render import theme
from bot.render.boards import Scene, least_width, ranked
from bot.render.canvas import Box, Canvas
from bot.render.lettering import Align, size_to_fit, text_width
from bot.render.palette import Palette
from bot.render.shapes import Pen, Point, Shape, cross, disc
from bot.render.theme import BOARD_WIDTH, INK, PAD_TEXT_SIZE, PAPER, TEXT_SIZE, WHITE, Rgb, tint
from solvers.grid import Cell, column_name
from solvers.numbers.keypad import Keypad
from solvers.numbers.puzzle import MOST_READABLE
from solvers.pad import chunks
from solvers.parts import window_round, with_marks
from solvers.wording import Text, joined, listed

MARGIN = 22
_RIM = 46  # round a board that is shown in part
_RULER, _PAD_RULER = 44, 54  # holds the row numbers, or the column letters
_STACKED_LETTER = 26  # the height of each, where a column's name is too wide to lie flat
_OVERVIEW = 132  # the most that it is high
_LEGEND_LINE, _LEGEND_DISC, _MOST_IN_LEGEND = 52, 46, 24


class State(NamedTuple):
    """How a cell looks. Each mark has a frame of its own, so that it shows without its colour."""

    ground: Rgb
    frame: Rgb | None = None
    weight: float = 0.02  # of the cell's side
    underline: Rgb | None = None


PLAIN, SOLVED = State(WHITE), State(theme.GOOD_TINT)
CONTEXT = State(theme.CONTEXT_TINT, theme.FOCUS)
FOCUS = State(theme.FOCUS_TINT, theme.FOCUS, 0.07)
WRONG = State(theme.WRONG_TINT, theme.WRONG, 0.04)
SUSPECT = State(theme.WRONG_TINT, underline=theme.WRONG)  # one of several cells that cannot all be right
LIT = State(theme.mix(WHITE, theme.ACCENT, 0.22))  # where a pad's cursor is heading
CROSSING = State(theme.mix(WHITE, theme.ACCENT, 0.1))  # the other lines through it
CURSOR = State((150, 228, 236))

_INKS = (INK, theme.ACCENT, *theme.PLAYER_COLOURS)
PALETTE = Palette(
    [
        *product(_INKS, (WHITE, theme.GOOD_TINT, theme.CONTEXT_TINT, theme.FOCUS_TINT, theme.WRONG_TINT)),
        *((ink, tint(colour)) for colour in theme.PLAYER_COLOURS for ink in (INK, colour)),
        *product((theme.MUTED, theme.SLATE, theme.GOOD, theme.WRONG, theme.FOCUS, theme.RULE), (PAPER, WHITE)),
        *product((theme.FOCUS_TINT, theme.WRONG_TINT, theme.FAINT_RULE), (theme.SLATE, theme.FOCUS, theme.WRONG)),
        (theme.FIRM_RULE, theme.SLATE),
        *product((INK, theme.PLAYER_COLOURS[0]), (LIT.ground, CROSSING.ground, CURSOR.ground)),
    ],
    shades=3,  # more would barely show, and would swell a page of letters
)


class Style(NamedTuple):
    above: int = 0  # room for a kind's own art
    right: int = 12
    sides: tuple[int, int] = (36, 180)  # of the smallest and the largest cell
    rule: Rgb = theme.RULE
    rule_width: int = 2
    number_size: float = 0.6  # of the cell's side
    underlines: bool = True  # what players wrote, to tell it from what was given
    whole: int = 11  # the most cells along a side that a pad shows all of
    part: int = 9  # and how many it shows of more
    roomy: int = 10  # the most that leave any picture in chat room for a pad's larger type
    readable: int = MOST_READABLE  # the most that it can show, for the sake of a hint
    readable_part: int = 11  # the same, within a rim


@cache
def arrowhead(right: int, down: int) -> Shape:
    def draw(pen: Pen) -> None:
        corners = ((30, 0), (-25, 48), (-25, -48))
        pen.polygon([(50 + on * right + off * down, 50 + on * down + off * right) for on, off in corners])

    return draw


class Grid(Canvas):
    """An empty grid with its rulers. `rows` and `columns` are those on show, and `box` alone says where a cell is.

    `holes` are left out, which gives the grid a shape. A board longer than its style's `whole` is shown in part,
    round the cell to `follow`, unless the rows and columns to be `shown` are given, or the scene has a `part`.
    """

    def __init__(
        self,
        scene: Scene,
        height: int,
        width: int,
        solved: bool,
        style: Style = Style(),  # noqa: B008
        *,
        holes: Collection[Cell] = (),
        follow: Cell | None = None,
        shown: tuple[range, range] | None = None,
    ) -> None:
        self.scene, self.style, whole = scene, style, (range(height), range(width))
        if follow and not shown and max(height, width) > style.whole:
            shown = window_round(height, follow.row, style.part), window_round(width, follow.col, style.part)
        shown = scene.part.shown if scene.part else shown or whole
        most = style.readable, style.readable_part
        self.rows, self.columns = with_marks(shown, whole, scene.marks, follow, *most) if follow else shown
        self.rim = 0 if (self.rows, self.columns) == whole else _RIM
        self.holes = {cell for cell in holes if cell.row in self.rows and cell.col in self.columns}
        is_roomy = scene.view is not None or (scene.in_chat and max(height, width) <= style.roomy)
        self.text_size, self._ruler = (PAD_TEXT_SIZE, _PAD_RULER) if is_roomy else (TEXT_SIZE, _RULER)
        smallest, largest = style.sides
        room = BOARD_WIDTH - self._ruler - style.right - 2 * self.rim
        self.side = max(smallest, min(largest, room // max(len(self.rows), len(self.columns))))
        spare = room - self.side * len(self.columns)
        self._label_size = min(self.text_size, max(self.side * 13 // 16, min(TEXT_SIZE, self.side - 3)))
        self._stacks_names = width > 26 and self.side < 2 * self._label_size * 7 // 8
        above = style.above + _STACKED_LETTER * self._stacks_names
        self.left, self.top = self._ruler + self.rim + max(0, spare // 2), self._ruler + self.rim + above
        self.right, self.bottom = self.left + self.side * len(self.columns), self.top + self.side * len(self.rows)
        super().__init__(PALETTE, BOARD_WIDTH + max(0, -spare), self.bottom + self.rim + 12, PAPER, scene.language)

        self._unmarked = SOLVED if solved else PLAIN
        states = (scene.marks.context, CONTEXT), (scene.marks.focus, FOCUS), (scene.marks.wrong, WRONG)
        self._marked = {name: state for names, state in states for name in names}
        self._lit: dict[Cell, State] = {}
        is_noted = scene.view is not None and (scene.view.noting or scene.view.notes)  # even if none is in sight now
        self.least_type = min(self._label_size, self.note_size) if is_noted else self._label_size
        self.fill((self.left, self.top, self.right, self.bottom), WHITE)
        self._draw_rulers()
        self._draw_outline(theme.GOOD if solved else theme.SLATE)
        self._draw_beyond(height, width)

    def write(
        self, at: Point, text: str, size: int, ink: Rgb, on: Rgb | None = None, align: Align = "centre", room: int = 0
    ) -> int:
        size = size_to_fit(self.word(text), size, room) if room else size
        self.least_type = min(self.least_type, size)
        return super().write(at, text, size, ink, on, align)

    def _draw_rulers(self) -> None:
        size, style = self._label_size, self.style
        for row in self.rows:
            y = self.box(Cell(row, 0))[1] - style.rule_width // 2
            end = max(self.left - self.rim - 6, text_width(str(row + 1), size) + 2)
            self.write((end, y + self.side / 2), str(row + 1), size, theme.MUTED, align="right")
            self.fill((self.left, y, self.right, y + style.rule_width), style.rule)
        for col in self.columns:
            x = self.box(Cell(0, col))[0] - style.rule_width // 2
            y, name = self.top - self.rim - self._ruler // 2, column_name(col)
            for line, letters in enumerate(reversed(name) if self._stacks_names else [name]):
                self.write((x + self.side / 2, y - line * (size * 3 // 4 + 3)), letters, size, theme.MUTED)
            self.fill((x, self.top, x + style.rule_width, self.bottom), style.rule)

    def _draw_outline(self, colour: Rgb) -> None:
        if not self.holes:
            self.frame((self.left, self.top, self.right, self.bottom), colour, 3, outset=3)
            return
        for left, top, right, bottom in map(self.box, self.holes):
            self.fill((left - 1, top - 1, right + 1, bottom + 1), PAPER)
        cells = set(self.cells())
        for row, col in cells:
            left, top, right, bottom = self.box(Cell(row, col))
            edges = {
                (row - 1, col): (left - 2, top - 2, right + 1, top + 1),
                (row + 1, col): (left - 2, bottom - 2, right + 1, bottom + 1),
                (row, col - 1): (left - 2, top - 2, left + 1, bottom + 1),
                (row, col + 1): (right - 2, top - 2, right + 1, bottom + 1),
            }
            for neighbour, edge in edges.items():
                if neighbour not in cells:
                    self.fill(edge, colour)

    def _draw_beyond(self, height: int, width: int) -> None:
        """Where the board goes on, the frame is open and arrowheads point the way."""
        left, top, right, bottom, reach = self.left, self.top, self.right, self.bottom, self.rim // 2
        xs, ys = range(left + self.side, right, self.side), range(top + self.side, bottom, self.side)
        sides = (
            (self.rows.start > 0, (left, top - 3, right, top), (0, -1), [(x, top - reach) for x in xs]),
            (self.rows.stop < height, (left, bottom, right, bottom + 3), (0, 1), [(x, bottom + reach) for x in xs]),
            (self.columns.start > 0, (left - 3, top, left, bottom), (-1, 0), [(left - reach, y) for y in ys]),
            (self.columns.stop < width, (right, top, right + 3, bottom), (1, 0), [(right + reach, y) for y in ys]),
        )
        for goes_on, edge, way, places in sides:
            if goes_on:
                self.fill(edge, theme.RULE)
                for at in places:
                    self.icon(at, arrowhead(*way), 22, theme.MUTED)

    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for col in self.columns if (cell := Cell(row, col)) not in self.holes]

    def shows(self, cell: Cell) -> bool:
        return cell.row in self.rows and cell.col in self.columns and cell not in self.holes

    def light(self, cells: Iterable[Cell], state: State = LIT) -> None:
        """Tints cells, before anything is drawn in them."""
        for cell in filter(self.shows, cells):
            left, top, right, bottom = self.box(cell)
            self.fill((left + 1, top + 1, right - 1, bottom - 1), state.ground)
            self._lit[cell] = state

    def show_mistakes(self, keypad: Keypad) -> None:
        """Those that the member has been told of, before any cell is drawn."""
        self._marked |= dict.fromkeys(keypad.mistakes, WRONG)

    def light_rulers(self, row: int | None = None, col: int | None = None) -> None:
        """Light on dark, so that the labels stand out without colour."""
        reach = self.rim + self._ruler // 2 + 1
        if row is not None:
            self._light_label((self.left - reach, self.centre(Cell(row, 0))[1]), str(row + 1))
        if col is not None:
            self._light_label((self.centre(Cell(0, col))[0], self.top - reach), column_name(col))

    def _light_label(self, at: Point, label: str) -> None:
        height = min(self.text_size + 8, self.side)
        self.plate(
            at, (max(height, text_width(label, self._label_size) + 8), height), min(17, height // 2 - 1), theme.ACCENT
        )
        self.write(at, label, self._label_size, WHITE, theme.ACCENT)

    def draw_cursor(self, cell: Cell, down: bool | None = None, dashed: bool = False) -> None:
        """A heavy frame over all else, with a point on the side towards which it will move, if it is told."""
        left, top, right, bottom = box = self.box(cell)
        weight = max(4, min(self.side, 120) // 12)
        outset = weight - 2
        self.frame(box, WHITE, weight + 3, outset=outset + 3)
        self.frame(box, INK, weight, outset=outset)
        if dashed:
            for along in (self.side // 4, self.side // 2, self.side * 3 // 4):
                for edge in (-outset, self.side + outset - weight):
                    self.fill((left + along - 4, top + edge, left + along + 4, top + edge + weight), WHITE)
                    self.fill((left + edge, top + along - 4, left + edge + weight, top + along + 4), WHITE)
        elif down is not None:
            x, y = self.centre(cell)
            at, way = ((x, bottom + outset + 5), (0, 1)) if down else ((right + outset + 5, y), (1, 0))
            self.icon(at, arrowhead(*way), 26, INK, WHITE)
        self.light_rulers(cell.row, cell.col)

    def box(self, cell: Cell) -> Box:
        x = self.left + (cell.col - self.columns.start) * self.side
        y = self.top + (cell.row - self.rows.start) * self.side
        return x, y, x + self.side, y + self.side

    def centre(self, cell: Cell) -> Point:
        left, top, _, _ = self.box(cell)
        return left + self.side / 2, top + self.side // 2

    def draw_cell(self, cell: Cell, number: int, author: int | None = None, fault: State | None = None) -> None:
        """A number, or 0 for none, with the scene's marks. What has no author was given."""
        state = WRONG if fault is WRONG else self._state(cell, fault)
        left, top, right, bottom = box = self.box(cell)
        if state is not PLAIN:
            self.fill((left + 1, top + 1, right - 1, bottom - 1), state.ground)
        if state.frame:
            self.frame(box, state.frame, max(2, round(min(self.side, 120) * state.weight)))
        if number:
            size = max(round(min(self.side, 180) * self.style.number_size), min(TEXT_SIZE, self.side * 3 // 5))
            ink = self.scene.ink_of(author)
            x, y = self.centre(cell)
            self.write((x, y), str(number), size, ink, state.ground)
            if state.underline or (self.style.underlines and author is not None):
                half, under = text_width(str(number), size) / 2, y + size // 2
                self.line((x - half, under), (x + half, under), state.underline or ink, 1 + size // 20)
        if state is WRONG:
            size = max(self.side // 4, 16)
            self.draw_cross((right - size / 2 - 4, top + size / 2 + 4), size)

    def _state(self, cell: Cell, fault: State | None = None) -> State:
        return self._marked.get(cell.name) or fault or self._lit.get(cell) or self._unmarked

    @property
    def note_size(self) -> int:
        """Three rows of pencil marks must fit in a cell."""
        return max(TEXT_SIZE, min(self.text_size, self.side * 3 // 8))

    def notes_in(self, cell: Cell, keypad: Keypad | None) -> tuple[int, ...]:
        return keypad.notes(cell) if keypad else self.scene.notes.get(cell.name, ())

    def draw_notes(self, cell: Cell, rows: Sequence[Sequence[str]], size: int) -> None:
        """Pencil marks, as a small table in an empty cell."""
        (x, y), room, ground = self.centre(cell), self.side - 6, self._state(cell).ground
        for row, notes in enumerate(rows):
            for place, note in enumerate(notes):
                across, down = (place + 0.5) / len(notes) - 0.5, (row + 0.5) / len(rows) - 0.5
                if note:
                    self.write((x + across * room, y + down * room), note, size, INK, ground)

    def list_notes(self, cell: Cell, numbers: Sequence[int]) -> None:
        """As many as can be read in the cell."""
        notes, room = list(map(str, numbers)), self.side - 6
        for size in (self.note_size, TEXT_SIZE):
            across, deep = max(1, room // (text_width(notes[-1], size) + 9)), max(1, room // (size - 2))
            if len(notes) <= across * deep:
                break
        else:
            notes[across * deep - 1 :] = ["…"]
        self.draw_notes(cell, chunks(notes, across), size)

    def draw_overview(self, colour_of: Callable[[Cell], Rgb]) -> None:
        """Beneath a part: the whole board in miniature, with a frame round what is shown."""
        if not (part := self.scene.part):
            return
        side = max(1, min(_OVERVIEW // part.height, 2 * _OVERVIEW // part.width))
        height, width = side * part.height, side * part.width
        left, top = self.left, self.grow(max(height, _LEGEND_LINE) + MARGIN) + 6
        dots = bytes(self.palette.index(colour_of(Cell(*at))) for at in product(range(part.height), range(part.width)))
        self.image.paste(Image.frombytes("P", (part.width, part.height), dots).resize((width, height)), (left, top))
        self.frame((left, top, left + width, top + height), theme.FIRM_RULE, 2, outset=2)
        (y, foot), (x, end) = ((side * each.start, side * each.stop) for each in (self.rows, self.columns))
        self.frame((left + x, top + y, left + end, top + foot), theme.FOCUS, 5, outset=3)
        at = left + width + MARGIN, top + max(height, _LEGEND_LINE) // 2
        self.write(at, "–".join(self._corners()), PAD_TEXT_SIZE, theme.MUTED, align="left")

    def _corners(self) -> tuple[str, str]:
        return Cell(self.rows[0], self.columns[0]).name, Cell(self.rows[-1], self.columns[-1]).name

    def part_in_words(self) -> list[Text]:
        first, last = self._corners()
        return [Text("Only {first} to {last} is shown.", first=first, last=last)] if self.rim else []

    def draw_cross(self, at: Point, size: int) -> None:
        self.icon(at, disc, size, theme.WRONG, theme.WRONG_TINT)
        self.icon(at, cross, size, WHITE, theme.WRONG)

    def draw_legend(self, counts: Mapping[int, int], note: Text | None = None) -> None:
        """At the foot: how much each player did, in their colour, after a note of good news."""
        players = [player for player in ranked(counts) if self.scene.is_member(player)]
        if not note and len(players) < (1 if self.scene.view is None else 2):  # a pad has no room to spare
            return
        x, y = MARGIN, self.grow(_LEGEND_LINE + 6) + _LEGEND_LINE // 2
        size = self.text_size
        if note:
            x = self.write((x, y), note, size, theme.GOOD, align="left") + MARGIN
        for player in players[:_MOST_IN_LEGEND]:
            name, colour = self.scene.drawn_name(player, size, 200), theme.player_colour(player)
            width = max(_LEGEND_DISC, text_width(str(counts[player]), size) + 12)
            if x + width + 6 + text_width(name, size) > self.image.width - MARGIN:
                x, y = MARGIN, y + _LEGEND_LINE
                self.grow(_LEGEND_LINE)
            at = x + width / 2, y
            self.plate(at, (width, _LEGEND_DISC), _LEGEND_DISC // 2 - 1, tint(colour), colour)
            self.write(at, str(counts[player]), size, INK, tint(colour))
            x = self.write((x + width + 6, y), name, size, colour, align="left") + MARGIN

    def picture(self, alt: Iterable[Text], lines: Iterable[str], effort: int = 3) -> Picture:
        text = "\n".join(map(self.word, lines))
        small = self.palette.in_four_bits(self.image) if self.shades == 1 else None  # smooth edges take more colours
        least = least_width(self.image.width, self.least_type)
        return Picture(small or self.png(effort), self.word(joined(alt)), text, least)

    def marks_in_words(self) -> list[Text]:
        wrong = [name for name, state in self._marked.items() if state is WRONG]
        lit = self.scene.marks.focus or self.scene.marks.context
        sentences = [Text("Marked wrong: {cells}.", cells=listed(wrong, most=8))] if wrong else []
        return [*sentences, Text("Highlighted: {cells}.", cells=listed(lit, most=8))] if lit else sentences

    def pad_in_words(self, keypad: Keypad | None) -> list[Text]:
        if not keypad:
            return self.part_in_words() + [
                Text("{cell} can be {numbers}.", cell=name, numbers=listed(noted, "or"))
                for name, noted in self.scene.notes.items()
            ]
        sentences = [Text("The cursor is on {cell}.", cell=keypad.cursor.name), *self.part_in_words()]
        cells = sorted(self.cells(), key=lambda cell: cell != keypad.cursor)
        if notes := [f"{cell.name} ({' '.join(map(str, noted))})" for cell in cells if (noted := keypad.notes(cell))]:
            sentences.append(Text("Your notes: {notes}.", notes=listed(notes, most=12)))
        return sentences

    def in_text(
        self, token: Callable[[Cell], str], foot: Sequence[str] = (), justify: Callable[[str, int], str] = str.rjust
    ) -> list[str]:
        """The grid and its rulers as monospaced lines. A `foot` is one more row, with its own label."""
        table = [["", *map(column_name, self.columns)]]
        table += ([str(row + 1), *(token(Cell(row, col)) for col in self.columns)] for row in self.rows)
        table += [list(foot)] if foot else []
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return [" ".join(map(justify, row, widths)).rstrip() for row in table]
