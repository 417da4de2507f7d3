"""A word search: the grid with a ring round each word that has been found, and the list beneath it."""

import math
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.chat import MAX_ALT_TEXT, Picture
from bot.render import theme
from bot.render.boards import Scene
from bot.render.lettering import draw_text, fitted, text_width
from bot.render.palette import Palette
from bot.render.theme import BOARD_WIDTH, Rgb, mix
from solvers.grid import Cell, column_name, parse_cell
from solvers.prose import counted, listed, shortened
from solvers.wordsearch.alphabet import check_drawable
from solvers.wordsearch.rules import Board, cells_between, finders, step_between

_MARGIN = 22
_BANNER = 68
_GUTTER = 50  # for row numbers
_LETTERS_BAND = 44  # for column letters
_CELL_SIZES = (22, 96)
_TEXT = 26
_WORD = 28
_LINE = 40
_COLUMN_GAP = 22
_MOST_LISTED = 150
_MOST_TEXT = 1500
_SUPERSAMPLE = 4
_STRIPE = mix(theme.WHITE, theme.RULE, 0.16)


class _Frame(NamedTuple):
    left: int
    top: int
    cell: int

    def corner(self, cell: Cell) -> tuple[int, int]:
        return self.left + cell.col * self.cell, self.top + cell.row * self.cell


class _Entry(NamedTuple):
    label: str
    note: str = ""  # who found it, or that it is absent
    colour: Rgb | None = None  # None until it is found
    struck: bool = False


def _tint(colour: Rgb) -> Rgb:
    return mix(theme.WHITE, colour, 0.2)


@cache
def _palette() -> Palette:
    players = [theme.player_colour(player) for player in range(theme.PLAYER_COLOUR_COUNT)]
    pairs = [(ground, theme.INK) for ground in (theme.WHITE, theme.PAPER, _STRIPE, theme.CONTEXT_TINT)]
    pairs += [(theme.FOCUS_TINT, theme.INK), (theme.FOCUS_TINT, theme.FOCUS), (theme.WHITE, theme.FOCUS)]
    pairs += [(theme.PAPER, colour) for colour in (theme.MUTED, theme.WRONG, theme.RULE)]
    pairs += [(theme.WHITE, theme.SLATE), (theme.WHITE, theme.GOOD)]
    for colour in players:
        pairs += [(_tint(colour), theme.INK), (_tint(colour), colour), (theme.PAPER, colour)]
    return Palette(pairs)


def draw(board: Board, scene: Scene) -> Picture:
    check_drawable(board.shown(row) for row in board.rows)
    room = BOARD_WIDTH - _GUTTER - _MARGIN
    cell = max(_CELL_SIZES[0], min(room // max(board.width, board.height), _CELL_SIZES[1]))
    width = max(BOARD_WIDTH, _GUTTER + cell * board.width + _MARGIN)
    frame = _Frame((width + _GUTTER - _MARGIN - cell * board.width) // 2, _BANNER + _LETTERS_BAND, cell)
    entries, scores = _entries(board, scene), _scores(board, scene)
    columns = _column_count(entries, width)
    list_top = frame.top + cell * board.height + _MARGIN
    scores_top = list_top + math.ceil(len(entries) / columns) * _LINE + _MARGIN // 2
    score_columns = max(1, min(len(scores), 3))
    scores_height = math.ceil(len(scores) / score_columns) * _LINE + _MARGIN if scores else 0

    image = Image.new("RGB", (width, scores_top + scores_height + 4), theme.PAPER)
    _draw_banner(image, board)
    _draw_grid(image, frame, board, scene)
    _draw_list(image, list_top, entries, columns)
    if scores:
        image.paste(theme.RULE, (_MARGIN, scores_top, width - _MARGIN, scores_top + 2))
        _draw_scores(image, scores_top + _MARGIN // 2, scores, score_columns)
    return Picture(_palette().encode(image), _alt(board, scene), _text(board, scene))


def _name(player: int, scene: Scene) -> str:
    """Empty for the solver."""
    return (scene.names[player] or f"Player {player + 1}") if 0 <= player < len(scene.names) else ""


def _drawn_name(player: int, scene: Scene) -> str:
    name = _name(player, scene)
    return name and fitted(name, _TEXT, 200, f"Player {player + 1}")


def _colour(word: int, player: int, scene: Scene) -> Rgb:
    """The solver's rings take the colours in turn, so that neighbours can be told apart."""
    return theme.player_colour(player if _name(player, scene) else word)


def _scores(board: Board, scene: Scene) -> list[tuple[str, int, Rgb]]:
    counts = Counter(player for player in finders(board).values() if _name(player, scene))
    return [
        (_drawn_name(player, scene), count, theme.player_colour(player)) for player, count in counts.most_common(24)
    ]


def _entries(board: Board, scene: Scene) -> list[_Entry]:
    claims = {claim.word: claim for claim in reversed(board.claims)}
    entries = []
    for index, word in enumerate(board.words):
        if claim := claims.get(index):
            name = _drawn_name(claim.player, scene)
            where = f"{claim.start.name}–{claim.end.name}"
            entries.append(_Entry(word.label, name or where, _colour(index, claim.player, scene), struck=bool(name)))
        else:
            entries.append(_Entry(word.label))
    entries += [_Entry(label, "absent", theme.WRONG) for label in board.absent]
    if len(entries) <= _MOST_LISTED:
        return entries
    entries.sort(key=lambda entry: (entry.colour is not None, entry.colour != theme.WRONG))
    return [*entries[: _MOST_LISTED - 1], _Entry(f"and {len(entries) - _MOST_LISTED + 1:,} more")]


def _column_count(entries: list[_Entry], width: int) -> int:
    """Leaves room for a name beside each word from the start, so that the list stays put during play."""
    widest = max(text_width(shortened(entry.label, 40), _TEXT) for entry in entries)
    return max(1, min((width - 2 * _MARGIN + _COLUMN_GAP) // (widest + 84 + _COLUMN_GAP), width // 300))


def _draw_banner(image: Image.Image, board: Board) -> None:
    found, total = len(finders(board)), len(board.words)
    finished = (found == total and not board.absent) or found == total > 0
    image.paste(theme.GOOD if finished else theme.SLATE, (0, 0, image.width, _BANNER))
    status = f"{found:,} of {total:,} found"
    if finished:
        status = f"{found:,} found, {len(board.absent):,} absent" if board.absent else f"All {total:,} found!"
    draw_text(image, (image.width - _MARGIN, _BANNER / 2), status, 30, theme.WHITE, "right")
    title = fitted(board.title, 36, image.width - 3 * _MARGIN - text_width(status, 30), "Word search")
    draw_text(image, (_MARGIN, _BANNER / 2), title, 36, theme.WHITE, "left")


def _draw_grid(image: Image.Image, frame: _Frame, board: Board, scene: Scene) -> None:
    left, top, size = frame
    right, bottom = frame.corner(Cell(board.height, board.width))
    image.paste(theme.RULE, (left - 2, top - 2, right + 2, bottom + 2))
    image.paste(theme.WHITE, (left, top, right, bottom))
    # Stripes and rules lead the eye from a letter to its row number and column letter.
    for row in range(1, board.height, 2):
        image.paste(_STRIPE, (left, top + row * size, right, top + (row + 1) * size))
    for col in range(1, board.width):
        image.paste(mix(theme.WHITE, theme.RULE, 0.5), (left + col * size, top, left + col * size + 1, bottom))

    def marked(names: tuple[str, ...]) -> list[Cell]:
        return [parse_cell(name, board.height, board.width) for name in names]

    context, focus = marked(scene.marks.context), marked(scene.marks.focus)
    for cell in context:
        x, y = frame.corner(cell)
        image.paste(theme.CONTEXT_TINT, (x, y, x + size, y + size))
    rings = [(claim.start, claim.end, _colour(claim.word, claim.player, scene)) for claim in board.claims]
    rings += [(start, end, theme.FOCUS) for start, end in map(marked, scene.marks.pairs)]
    for start, end, colour in rings:
        _draw_ring(image, frame, start, end, theme.FOCUS_TINT if colour == theme.FOCUS else _tint(colour), filled=True)
    for cell in focus:
        _draw_ring(image, frame, cell, cell, theme.FOCUS_TINT, filled=True)
    for start, end, colour in [*rings, *((cell, cell, theme.INK) for cell in focus)]:
        _draw_ring(image, frame, start, end, colour, filled=False)
    if context:
        rows, cols = zip(*context, strict=True)
        box = (*frame.corner(Cell(min(rows), min(cols))), *frame.corner(Cell(max(rows) + 1, max(cols) + 1)))
        ImageDraw.Draw(image).rectangle((box[0] - 2, box[1] - 2, box[2] + 1, box[3] + 1), outline=theme.FOCUS, width=5)

    letter_size = max(round(size * 0.58), min(_TEXT, round(size * 0.79)))
    label_size = _TEXT if size >= 33 else round(size * 0.62)
    for col in range(board.width):
        draw_text(image, (left + (col + 0.5) * size, top - 20), column_name(col), label_size, theme.MUTED)
    for row, letters in enumerate(board.rows):
        y = top + (row + 0.5) * size
        draw_text(image, (left - 10, y), str(row + 1), label_size, theme.MUTED, "right")
        for col, letter in enumerate(letters):
            draw_text(image, (left + (col + 0.5) * size, y), letter, letter_size, theme.INK)


def _draw_ring(image: Image.Image, frame: _Frame, start: Cell, end: Cell, colour: Rgb, filled: bool) -> None:
    start, end = sorted((start, end))
    pieces = _ring_pieces(frame.cell, step_between(start, end), filled)
    cells = cells_between(start, end)
    for index, cell in enumerate(cells):
        mask, across, down = pieces[0 if index == 0 else 2 if index == len(cells) - 1 else 1]
        x, y = frame.corner(cell)
        image.paste(colour, (x + across, y + down), mask)


@lru_cache(maxsize=120)
def _ring_pieces(size: int, step: tuple[int, int], filled: bool) -> list[tuple[Image.Image, int, int]]:
    """A ring three cells long, cut into its head, a middle that repeats, and its tail, each offset from its cell."""
    down, across = step
    big = size * _SUPERSAMPLE
    mask = Image.new("L", (3 * big, 3 * big))
    pen = ImageDraw.Draw(mask)
    ends = [((1.5 + side * across) * big, (1.5 + side * down) * big) for side in (-1, 1)]
    outer = big * (0.42 if down and across else 0.45) if step != (0, 0) else big * 0.49
    inner = outer - max(2, size / 16) * _SUPERSAMPLE
    for radius, ink in [(outer - _SUPERSAMPLE, 255)] if filled else [(outer, 255), (inner, 0)]:
        reach = radius / (math.hypot(down, across) or 1)
        sides = ((ends[0], 1), (ends[1], 1), (ends[1], -1), (ends[0], -1))
        pen.polygon([(x + side * down * reach, y - side * across * reach) for (x, y), side in sides], fill=ink)
        for x, y in ends:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill=ink)
    mask = mask.reduce(_SUPERSAMPLE)
    pieces = []
    for index in range(3):
        x, y = (1 + (index - 1) * across) * size, (1 + (index - 1) * down) * size
        spill = size // 2 if down and across else 0
        pieces.append((mask.crop((x - spill, y, x + size + spill, y + size)), -spill, 0))
    return pieces


def _draw_list(image: Image.Image, top: int, entries: list[_Entry], columns: int) -> None:
    pitch = (image.width - 2 * _MARGIN + _COLUMN_GAP) // columns
    room = pitch - _COLUMN_GAP
    depth = math.ceil(len(entries) / columns)
    for index, entry in enumerate(entries):
        x, y = _MARGIN + index // depth * pitch, top + index % depth * _LINE + _LINE // 2
        size = _WORD if entry.colour is None else _TEXT
        label = fitted(entry.label, size, room - (84 if entry.note else 0), "?")
        used = text_width(label, size)
        draw_text(image, (x, y), label, size, theme.MUTED if entry.struck else theme.INK, "left")
        if entry.colour is None:
            continue
        if entry.struck:
            image.paste(entry.colour, (x - 3, y - 1, x + used + 3, y + 2))
        note = entry.note
        if text_width(note, _TEXT) > room - used and not entry.struck:
            note = note.partition("–")[0]
        draw_text(image, (x + used + 10, y), fitted(note, _TEXT, room - used), _TEXT, entry.colour, "left")


def _draw_scores(image: Image.Image, top: int, scores: list[tuple[str, int, Rgb]], columns: int) -> None:
    pitch = (image.width - 2 * _MARGIN + _COLUMN_GAP) // max(columns, 3)
    for index, (name, count, colour) in enumerate(scores):
        x, y = _MARGIN + index % columns * pitch, top + index // columns * _LINE
        badge = _Frame(x, y, _LINE)
        _draw_ring(image, badge, Cell(0, 0), Cell(0, 0), _tint(colour), filled=True)
        _draw_ring(image, badge, Cell(0, 0), Cell(0, 0), colour, filled=False)
        draw_text(image, (x + _LINE / 2, y + _LINE / 2), str(count), _TEXT if count < 100 else 16, theme.INK)
        draw_text(image, (x + _LINE + 10, y + _LINE / 2), name, _TEXT, colour, "left")


def _summary(board: Board, scene: Scene, most: int) -> list[str]:
    """What is left to find, what is marked, and who found what."""
    found = finders(board)
    lines = []
    if waiting := [word.label for index, word in enumerate(board.words) if index not in found]:
        lines.append(f"To find: {listed(waiting, most=most)}.")
    marks = scene.marks
    if marks.pairs:
        lines.append(f"Marked: {listed(f'{start} to {end}' for start, end in marks.pairs)}.")
    elif marks.focus:
        lines.append(f"Marked: {listed(marks.focus, most=most)}.")
    elif marks.context:
        lines.append(f"Marked: the block from {marks.context[0]} to {marks.context[-1]}.")
    by_finder: dict[str, dict[int, str]] = {}
    for claim in board.claims:
        where = f"{board.words[claim.word].label} {claim.start.name}-{claim.end.name}"
        by_finder.setdefault(_name(claim.player, scene), {}).setdefault(claim.word, where)
    for name, words in sorted(by_finder.items(), key=lambda item: -len(item[1])):
        who = f"{shortened(name, 20)} found {len(words)}" if name else "Answers"
        lines.append(f"{who}: {listed(words.values(), most=most)}.")
    if board.absent:
        lines.append(f"Not in the grid: {listed(board.absent, most=most)}.")
    return lines


def _alt(board: Board, scene: Scene) -> str:
    title = f" ({board.title})" if board.title else ""
    progress = f"{len(finders(board))} of {counted(len(board.words), 'word')} found"
    opening = f"Word search{title}, {board.width} columns by {board.height} rows, {progress}."
    text = " ".join([opening, *_summary(board, scene, 40)])
    rows = " Rows from the top: " + ", ".join(board.rows) + "."
    return text + rows if len(text + rows) <= MAX_ALT_TEXT else shortened(text, MAX_ALT_TEXT)


def _text(board: Board, scene: Scene) -> str:
    names = [column_name(col) for col in range(board.width)]
    pad, margin = len(names[-1]), len(str(board.height))
    summary = _summary(board, scene, _MOST_LISTED)

    def laid_out(gap: str) -> str:
        # Column letters are in lower case, so that they are not taken for a row.
        heads = [gap.join(name.lower().rjust(pad)[place] for name in names) for place in range(pad)]
        rows = [f"{number:{margin}} {gap.join(row)}" for number, row in enumerate(board.rows, 1)]
        return "\n".join([*(" " * (margin + 1) + head for head in heads), *rows, "", *summary])

    spaced = laid_out(" ")
    return spaced if len(spaced) < _MOST_TEXT else laid_out("")
