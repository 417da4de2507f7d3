"""A word search: the grid with a ring round each word that has been found, and the list beneath it."""

from collections import Counter
from functools import lru_cache

from PIL import Image

from bot.chat import MAX_ALT_TEXT, Picture
from bot.render import theme
from bot.render.boards import Scene
from bot.render.canvas import Sprite, inked
from bot.render.grid import CONTEXT, MARGIN, Grid, Style
from bot.render.lettering import draw_text, fitted, text_width
from bot.render.shapes import OFF, Pen, Point
from bot.render.theme import INK, PAD_TEXT_SIZE, TEXT_SIZE, WHITE
from bot.render.wordsearch_list import draw_list, entries_of, ring_colour
from solvers.grid import Cell, parse_cell
from solvers.wording import Text
from solvers.wordsearch.alphabet import check_drawable
from solvers.wordsearch.play.clues import is_listed_in_public_text
from solvers.wordsearch.play.describe import monospaced, spoken
from solvers.wordsearch.play.keys import MOST_READABLE, MOST_SHOWN_WHOLE, Chosen, chosen_in, lists_in_text, part_shown
from solvers.wordsearch.rules import HOLE, Board, cells_between, finders, step_between

_BANNER = 68
_STYLE = Style(
    _BANNER,
    32,
    (22, 96),
    theme.FAINT_RULE,
    1,
    whole=MOST_SHOWN_WHOLE,
    roomy=12,
    readable=MOST_READABLE,
    readable_part=22,
)
_PAD_STYLE = _STYLE._replace(above=0)  # its text has the title and the count
_LEAST_LETTER = 40
_TINTS = {colour: theme.tint(colour) for colour in theme.PLAYER_COLOURS}
_MOST_SMOOTH = 60  # listed words and rings: past this, edges are hard, which keeps the file small


def draw(board: Board, scene: Scene) -> Picture:
    check_drawable(board.shown(row) for row in board.rows)
    chosen = Chosen() if scene.view is None else chosen_in(board, scene.view)
    grid, entries = _empty_grid(board, scene, chosen), entries_of(board, scene)
    if scene.view is None:
        _draw_banner(grid, board)
    # A pad is sent again at every tap, and a phone's pixels are too fine for hard edges to show.
    is_squeezed = scene.view is not None or len(entries) + len(board.claims) > _MOST_SMOOTH
    if is_squeezed:
        grid.shades = 1
    elif scene.in_chat and grid.side < _LEAST_LETTER:
        grid.shades = 2
    _draw_marks(grid, board, chosen)
    _draw_letters(grid, board)
    if chosen.cell and grid.shows(chosen.cell):
        grid.draw_cursor(chosen.cell)
    elif chosen.col is not None and chosen.col in grid.columns:
        _outline_column(grid, chosen.col)
    if scene.part:
        _draw_overview(grid, board)
    is_in_text = scene.clues_apart and (is_listed_in_public_text(board) if scene.view is None else lists_in_text(board))
    if not is_in_text:
        draw_list(grid, entries)
    grid.draw_legend(Counter(finders(board).values()))
    where = grid.part_in_words() if scene.part else []
    alt, text = spoken(board, scene.names, scene.marks, MAX_ALT_TEXT), monospaced(board, scene.names, scene.marks)
    return grid.picture([*where, alt], [text], effort=6 if is_squeezed else 5)  # a page of letters needs more squeezing


def _empty_grid(board: Board, scene: Scene, chosen: Chosen) -> Grid:
    shown = None if scene.view is None else part_shown(board, scene.view)
    rows = [(row, letters) for row, letters in enumerate(board.rows) if HOLE in letters]
    holes = [Cell(row, col) for row, letters in rows for col, letter in enumerate(letters) if letter == HOLE]
    style = _STYLE if scene.view is None else _PAD_STYLE
    if max(board.height, board.width) == MOST_READABLE and scene.in_chat:  # its letters need the margin's room
        style = style._replace(right=20)
    return Grid(scene, board.height, board.width, False, style, holes=holes, follow=chosen.cell, shown=shown)


def _draw_overview(grid: Grid, board: Board) -> None:
    colours = {
        cell: ring_colour(claim.word, claim.player, grid.scene)
        for claim in board.claims
        for cell in cells_between(claim.start, claim.end)
    }
    grid.draw_overview(lambda cell: theme.RULE if board.rows[cell.row][cell.col] == HOLE else colours.get(cell, WHITE))


def _outline_column(grid: Grid, col: int) -> None:
    """Over the rings, which may hide its tint. It runs the whole height, to lead the eye to the row numbers."""
    left, _, right, _ = grid.box(Cell(grid.rows[0], col))
    grid.frame((left, grid.top, right, grid.bottom), theme.ACCENT, 4, outset=2)
    grid.light_rulers(col=col)


def _draw_banner(grid: Grid, board: Board) -> None:
    found, total, width = len(finders(board)), len(board.words), grid.image.width
    ground, progress = theme.SLATE, Text("{found} of {total} found", found=found, total=total)
    if found == total > 0:
        ground, progress = theme.GOOD, Text("All {total} found!", total=total)
        if board.absent:
            progress = Text("{found} found, {absent} absent", found=found, absent=len(board.absent))
    status, size = grid.word(progress), grid.text_size
    title = fitted(
        board.title, PAD_TEXT_SIZE, width - 3 * MARGIN - text_width(status, size), grid.word(Text("Word search"))
    )
    grid.fill((0, 0, width, _BANNER), ground)
    grid.write((width - MARGIN, _BANNER / 2), status, size, WHITE, ground, "right")
    grid.write((MARGIN, _BANNER / 2), title, PAD_TEXT_SIZE, WHITE, ground, "left")


def _draw_marks(grid: Grid, board: Board, chosen: Chosen) -> None:
    def marked(names: tuple[str, ...]) -> list[Cell]:
        return [parse_cell(name, board.height, board.width) for name in names]

    marks = grid.scene.marks
    context = list(filter(grid.shows, marked(marks.context)))
    grid.light(context, CONTEXT)
    if chosen.cell:
        grid.light([chosen.cell])
    elif chosen.col is not None:
        grid.light(Cell(row, chosen.col) for row in grid.rows)
    rings = [(claim.start, claim.end, ring_colour(claim.word, claim.player, grid.scene)) for claim in board.claims]
    rings += [(start, end, theme.FOCUS) for start, end in map(marked, marks.pairs)]
    rings += [(cell, cell, INK) for cell in marked(marks.focus)]
    outlines = []
    for start, end, colour in rings:
        cells, tint = cells_between(*sorted((start, end))), _TINTS.get(colour, theme.FOCUS_TINT)
        step, places = (
            step_between(cells[0], cells[-1]),
            [grid.centre(cell) if grid.shows(cell) else None for cell in cells],
        )
        _draw_ring(grid, places, _ring_pieces(grid.side, step, True, grid.palette.ramp(tint, WHITE, 1)))
        outlines.append((places, _ring_pieces(grid.side, step, False, grid.ramp(colour, tint))))
    for places, pieces in outlines:  # over every tint
        _draw_ring(grid, places, pieces)
    if context:
        lefts, tops, rights, bottoms = zip(*map(grid.box, context), strict=True)
        grid.frame((min(lefts), min(tops), max(rights), max(bottoms)), theme.FOCUS, 5, outset=2)


def _draw_ring(grid: Grid, places: list[Point | None], pieces: list[Sprite]) -> None:
    head, middle, tail = pieces
    for at in filter(None, places):
        grid.put(at, head if at is places[0] else tail if at is places[-1] else middle)


def _draw_letters(grid: Grid, board: Board) -> None:
    """A column's tiles join into one strip, which is far quicker to paste than each letter."""
    points = _letter_size(grid)
    grid.least_type = min(grid.least_type, points)
    size, ramp = (grid.side, grid.bottom - grid.top), grid.ramp(INK, WHITE)
    for col in grid.columns:
        pixels, cuts = zip(*(_letter(board.rows[row][col], grid.side, points, ramp) for row in grid.rows), strict=True)
        strip, cut = Image.frombytes("P", size, b"".join(pixels)), Image.frombytes("1", size, b"".join(cuts))
        grid.image.paste(strip, grid.box(Cell(grid.rows[0], col))[:2], cut)


def _letter_size(grid: Grid) -> int:
    """For a phone, a letter takes nearly all of a small cell."""
    side, fill = grid.side, 0.91 if grid.scene.in_chat else 0.8
    return max(round(side * 0.57), min(_LEAST_LETTER, round(side * 0.8)), min(TEXT_SIZE, round(side * fill)))


@lru_cache(maxsize=400)
def _letter(letter: str, side: int, size: int, ramp: bytes) -> list[bytes]:
    tall = Image.new("L", (side, 3 * side))
    draw_text(tall, (side / 2, side * 1.5), "" if letter == HOLE else letter, size, 255)
    _, head, _, foot = tall.getbbox() or (0, side, 0, side)
    top = min(max(side, foot - side), head)  # off centre, if an accent needs the room
    mask = tall.crop((0, top, side, top + side))
    return [part.tobytes() for part in inked(mask, ramp) if part]


@lru_cache(maxsize=240)
def _ring_pieces(size: int, step: tuple[int, int], filled: bool, ramp: bytes) -> list[Sprite]:
    return [inked(shape, ramp) for shape in _ring_shapes(size, step, filled)]


@lru_cache(maxsize=80)
def _ring_shapes(size: int, step: tuple[int, int], filled: bool) -> list[Image.Image]:
    """A ring three cells long, cut into its head, a middle that repeats, and its tail."""
    down, across = step
    pen = Pen(3 * size, 3 * size)
    ends = [((1.5 + side * across) * size, (1.5 + side * down) * size) for side in (-1, 1)]
    # Neighbouring diagonals lie closer together than rows do.
    width = size * (0.78 if down and across else 0.9 if down or across else 0.98)
    pen.line(ends, width - 2 if filled else width)
    if not filled:
        pen.line(ends, width - max(4, size / 8), OFF)
    ring = pen.mask()
    spill = size * 5 // 8 if down and across else 0
    corners = [((1 + side * across) * size, (1 + side * down) * size) for side in (-1, 0, 1)]
    return [ring.crop((x - spill, y, x + size + spill, y + size)) for x, y in corners]
