"""The lines of text that lie round a grid: its list, and titles, instructions and buttons too."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np

from bot.reading.pictures import engine
from bot.reading.pictures.lattice import Lattice
from bot.reading.pictures.pixels import Floats, Pixels, blobs_of, blurred, dark_marks, scaled, square
from bot.reading.pictures.wordsearch.glyphs import cell_size
from bot.reading.pictures.wordsearch.letters import LETTERS, among_small_letters, certainly, is_accented
from bot.reading.pictures.wordsearch.typeface import Face, read_capital_line
from solvers.puzzle import Budget

_LETTER_HEIGHT = 28  # of the grid's letters in the view that lines are cut from
_FINDER_SCALE = 0.65
_FINDER_PIXELS = 1_300_000
_MOST_PIXELS = 12_000_000
_REACH = 2  # grids' widths or heights, each way
# Lengths of lines, in their own heights. Long ones are slow and mostly articles, so at first only the nearest are read.
_LONG, _LONGEST, _MOST_PROSE = 12, 40, 220
_SURE_ACCENT = 0.9
_PADDING = 0.3  # of its height, round writing that the finder missed


@dataclass(frozen=True, eq=False)
class Place:
    left: float
    right: float
    middle: float  # from the top
    height: float

    def covers(self, other: "Place") -> bool:
        return (
            abs(self.middle - other.middle) < self.height / 2
            and self.left < (other.left + other.right) / 2 < self.right
        )


@dataclass(frozen=True, eq=False)
class Line(Place):
    seen: list[str]  # the likeliest character in each frame, or nothing if it goes on from the frame before
    chances: Floats  # of each of LETTERS in each frame
    faint: frozenset[str] = frozenset()  # letters whose accents the engine was unsure of

    @property
    def text(self) -> str:
        return "".join(self.seen).strip()


class Writing:
    """In the picture seen square on, outside the given rows and columns.

    `face` is that of a grid in our own typeface, if it has letters that the engine is poor at.
    """

    def __init__(
        self, grey: Pixels, lattice: Lattice, spans: tuple[range, range], face: Face | None, budget: Budget
    ) -> None:
        self._view, middle = _surroundings(grey, lattice, *spans)
        self._face, self._budget = face, budget
        boxes = sorted(_text_boxes(self._view, budget), key=lambda box: math.dist((box[:2] + box[2:]) / 2, middle))
        self._unread = _missed_boxes(self._view, boxes)
        self.lines: list[Line] = []
        prose = 0.0
        for box in boxes:
            length = (box[2] - box[0]) / (box[3] - box[1])
            if length > _LONG and prose > _MOST_PROSE:
                self._unread.append(box)
            else:
                prose += length if length > _LONG else 0
                self.lines.append(self._line_in(box))

    def read_more(self, is_wanted: Callable[[Place], bool]) -> bool:
        """Reads what was passed over or missed in the wanted places. Returns whether there was any."""
        wanted = [is_wanted(_place_of(box)) for box in self._unread]
        for box in compress(self._unread, wanted):
            line = self._line_in(box)
            pieces = [old for old in self.lines if line.covers(old)]
            # One more letter may be only a tick box.
            known = sum(len(piece.text) for piece in pieces if len(piece.text) > 2)
            if sum(map(str.isalpha, line.text)) > known + 1:
                self.lines = [old for old in self.lines if old not in pieces] + [line]
        self._unread = [box for box, is_read in zip(self._unread, wanted, strict=True) if not is_read]
        return any(wanted)

    def _line_in(self, box: Floats) -> Line:
        left, top, right, bottom = box
        ink = _without_neighbours(_ink_of(self._view[top:bottom, left:right]))
        pieces = [_read_line(piece, self._face, self._budget) for piece in _pieces(ink)]
        seen = [character for each, _, _ in pieces for character in (*each, " ")]
        chances = np.vstack([frames for _, each, _ in pieces for frames in (each, certainly(""))])
        faint = frozenset(character for _, _, each in pieces for character in each)
        return Line(left, right, (top + bottom) / 2, _height_of(ink) * (bottom - top), seen, chances, faint)


def _place_of(box: Floats) -> Place:
    left, top, right, bottom = box
    return Place(left, right, (top + bottom) / 2, (bottom - top) / (1 + 2 * _PADDING))


def _pieces(ink: Pixels) -> Iterator[Pixels]:
    """The engine slows down and skips words on a very long line, so that is cut at its widest gaps."""
    longest = _LONGEST * engine.LINE_HEIGHT
    while ink.shape[1] > longest:
        inked = blurred(ink, 4)[8:-8, longest // 2 : longest - engine.LINE_HEIGHT].sum(axis=0)
        piece, ink = np.hsplit(ink, [longest // 2 + int(inked.argmin())])
        yield piece
    yield ink


def _without_neighbours(ink: Pixels) -> Pixels:
    """Where lines are set close, the feet of the one above would pass for accents."""
    labels, boxes = blobs_of(ink > 0.5)
    is_cut = (boxes[:, 1] == 0) & (boxes[:, 3] < 0.2 * len(ink))
    is_cut |= (boxes[:, 1] + boxes[:, 3] == len(ink)) & (boxes[:, 3] < 0.2 * len(ink))
    strays = cv2.dilate(np.concatenate([[False], is_cut])[labels].astype(np.uint8), square(5))
    return np.where(strays, np.median(ink), ink).astype(np.float32)


def _read_line(ink: Pixels, face: Face | None, budget: Budget) -> tuple[list[str], Floats, set[str]]:
    if face and (text := read_capital_line(ink, face)):
        seen = [each for character in text for each in (character, "")]
        return seen, np.array([certainly(each) for each in seen]), set()
    frames = engine.read_frames(ink, budget)
    best = frames.argmax(axis=1)
    seen = [engine.characters()[index] for index in np.where(np.diff(best, prepend=0), best, 0)]
    faint = {each for each, frame in zip(seen, frames, strict=True) if is_accented(each) and frame.max() < _SURE_ACCENT}
    return seen, LETTERS.fold(among_small_letters(frames) if sum(map(str.islower, seen)) > 1 else frames), faint


def _surroundings(grey: Pixels, lattice: Lattice, rows: range, columns: range) -> tuple[Pixels, Floats]:
    """The view with the grid painted out, and the grid's middle in it."""
    height, width = grey.shape
    corners = lattice.places_of(np.array([(0, 0), (width, 0), (0, height), (width, height)]))
    size = np.array([lattice.columns, lattice.rows])
    reach = _REACH * size.max()
    first = np.clip(np.floor(corners.min(axis=0)), -reach, 0).astype(int)
    last = np.clip(np.ceil(corners.max(axis=0)), size, size + reach).astype(int)
    cell = np.array(cell_size(lattice, _LETTER_HEIGHT))
    cell = (cell * min(1, math.sqrt(_MOST_PIXELS / np.prod((last + 1 - first) * cell)))).astype(int)
    view = lattice.view(grey, range(first[0], last[0] + 1), range(first[1], last[1] + 1), (cell[0], cell[1]))
    start = (np.array([columns.start, rows.start]) - first) * cell
    stop = (np.array([columns.stop, rows.stop]) - first) * cell
    inside = view[start[1] : stop[1], start[0] : stop[0]]
    inside[:] = cv2.resize(cv2.medianBlur(scaled(inside, 1 / 8), 21), inside.shape[::-1])
    return view, (start + stop) / 2


def _text_boxes(view: Pixels, budget: Budget) -> list[Floats]:
    """Each line's left, top, right and bottom."""
    scale = min(_FINDER_SCALE, math.sqrt(_FINDER_PIXELS / view.size))
    _, cores = blobs_of(engine.text_chances(scaled(view, scale), budget) > 0.3)
    boxes = []
    for left, top, width, height, area in cores:
        if height >= 3 and height < width:
            # The finder marks a line shrunk by a margin that depends on its shape.
            margin = 1.6 * area / (2 * (width + height)) + 1
            box = np.array([left - 1.3 * margin, top - margin, left + width + 1.3 * margin, top + height + margin])
            boxes.append(np.rint(box / scale).clip(0).astype(int))
    return boxes


def _missed_boxes(view: Pixels, found: list[Floats]) -> list[Floats]:
    """Rows of marks that the finder passed over or broke up, as it may on a page that is mostly blank."""
    marks = dark_marks(blurred(view, 1), _LETTER_HEIGHT)
    labels, blobs = blobs_of(marks > max(30, 0.4 * marks.max()))
    is_letter = (blobs[:, 3] > _LETTER_HEIGHT / 4) & (blobs[:, 3] < 2 * _LETTER_HEIGHT)
    letters = np.concatenate([[False], is_letter])[labels].astype(np.uint8)
    _, rows = blobs_of(cv2.morphologyEx(letters, cv2.MORPH_CLOSE, np.ones((1, _LETTER_HEIGHT * 3 // 4), np.uint8)))
    lefts, tops, rights, bottoms = np.reshape(found, (-1, 4)).T
    boxes = []
    for left, top, width, height, _ in rows:
        is_level = (tops < top + height / 2) & (bottoms > top + height / 2)
        shared = (np.minimum(rights, left + width) - np.maximum(lefts, left))[is_level]
        if width > 1.5 * height and shared.max(initial=0) < 0.85 * width:
            padding = round(_PADDING * height) * np.array([-1, -1, 1, 1])
            boxes.append((np.array([left, top, left + width, top + height]) + padding).clip(0))
    return boxes


def _ink_of(patch: Pixels) -> Pixels:
    light = scaled(patch, engine.LINE_HEIGHT / len(patch)).astype(np.float32)
    darkest, paper, lightest = np.percentile(light, (2, 50, 98))
    ink = (lightest - light) if paper - darkest > lightest - paper else (light - darkest)
    return np.pad(np.clip(ink / max(lightest - darkest, 1), 0, 1), ((0, 0), (4, 4)), mode="edge")


def _height_of(ink: Pixels) -> float:
    """The share of the rows that the writing takes up."""
    strokes = np.abs(np.diff(blurred(ink, 1.5), axis=1)).sum(axis=1)
    strokes -= strokes.min()
    return float((strokes > 0.2 * strokes.max()).mean())
