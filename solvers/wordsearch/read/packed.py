"""Finding a grid whose rows are written solid. Such rows look like words, so the grid is what holds the others."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from solvers.puzzle import PuzzleError
from solvers.reading.text import Row
from solvers.wording import Template, Text
from solvers.wordsearch.alphabet import is_letters, letters_of
from solvers.wordsearch.read.page import MAX_SIDE, Grid, PageLine, Parts, check_rows, number_in, usual_width
from solvers.wordsearch.read.typography import is_heading
from solvers.wordsearch.rules import HOLE

_MOST_CANDIDATES = 4
_MOST_EVIDENCE = 120  # lines whose words are looked for
_RULERS = ("1234567890" * 10, "0123456789" * 10)
_DATE = re.compile(r"[0-9]+([-./])[0-9]+\1[0-9]+")
_ADVICE = Text("If it is a title or a word, put a blank line between it and the grid.")
_ROW_OR_WORD = Template("Line {line} could be a row or a word. Put a blank line between the grid and the words.")


class _Strip(NamedTuple):
    """A line that could be a row."""

    place: int  # in the page
    row: Row
    text: str
    case: str
    rest: PageLine


class Candidate(NamedTuple):
    parts: Parts
    found: int  # how many of the page's other words it holds
    doubtful: list[Row]  # those at its edge that could as well be words


def packed_grid(page: list[PageLine]) -> Candidate | None:
    blocks = list(_blocks(page))
    if not blocks:
        return None
    first = blocks[0]
    if len(first) == 1 and len(blocks) > 1 and (len(blocks) > 2 or first[0].case == "mixed" or len(blocks[1]) > 2):
        first = blocks[1]  # after a title
    largest = sorted(blocks, key=lambda block: -_area(_longest_run(block)))[:_MOST_CANDIDATES]
    # If no block holds a word, the usual order decides.
    candidates = [first, *(block for block in (blocks[0], *largest) if block is not first)]
    return max((_candidate(block, page) for block in candidates), key=lambda candidate: candidate.found)


def checked(candidate: Candidate) -> Parts:
    check_rows(candidate.parts.rows, _ADVICE)
    if candidate.doubtful:
        raise PuzzleError(_ROW_OR_WORD.fill(line=candidate.doubtful[0].number))
    return candidate.parts


def _strip(place: int, line: PageLine) -> _Strip | None:
    if len(line.tokens) > 1 and number_in(line.tokens[0]) is not None:
        line = line.after(1)
    if not line.tokens or line.size or re.search("^#|[:=]| - ", line.text) or _DATE.fullmatch(line.text):
        return None
    typed = re.split(r"\t| {2}| \| ", line.text.strip(" \t,;|\"'[]"))[0].strip("\"'")
    count = len(typed.split())
    text = "".join(line.tokens[:count])
    case = "upper" if typed == typed.upper() else "lower" if typed == typed.lower() else "mixed"
    if re.search("[,;|]", typed) or not text or (count > 1 and (case == "mixed" or is_heading(typed))):
        return None
    if any(ruler.startswith(text) for ruler in _RULERS):
        return None
    cells = letters_of(text) if is_letters(text) else list(text)
    return _Strip(place, Row(line.number, cells), text, case, line.after(count))


def _blocks(page: Sequence[PageLine]) -> Iterator[list[_Strip]]:
    """Runs of lines that could be rows, less a title or words at either end that are in another letter case."""
    strips = [_strip(place, line) for place, line in enumerate(page)]
    for _, group in groupby(strips, key=bool):
        if block := [strip for strip in group if strip]:
            model = _longest_run(block)[-1]
            inside = [
                index
                for index, strip in enumerate(block)
                if (strip.case == model.case and not is_heading(strip.text))
                or (len(strip.row.cells) == len(model.row.cells) and "mixed" not in (strip.case, model.case))
                or strip is model
            ]
            yield block[inside[0] : inside[-1] + 1]


def _area(strips: Sequence[_Strip]) -> int:
    return sum(len(strip.row.cells) for strip in strips)


def _longest_run(block: Sequence[_Strip]) -> list[_Strip]:
    return max((list(run) for _, run in groupby(block, key=lambda strip: len(strip.row.cells))), key=_area)


def _candidate(block: list[_Strip], page: list[PageLine]) -> Candidate:
    """The whole block as the grid, unless it runs straight on into the words."""
    size = page[block[0].place - 1].size if block[0].place else None
    if size and len(block[0].row.cells) in size:
        block = block[: max(sum(size) - len(block[0].row.cells), 1)]
    run = _longest_run(block)
    others = [strip for strip in block if not run[0].place <= strip.place <= run[-1].place]
    doubtful = []
    following = page[block[-1].place + 1 :]
    grid = _grid_of(run)
    list_follows = len(following) > 1 and not following[0].tokens and _count_held(following, grid) > 0
    missing = [strip for strip in others if not grid.holds(strip.text)]
    are_words = len(missing) < len(others) and all(len(strip.row.cells) != len(run[0].row.cells) for strip in missing)
    if are_words and not list_follows:
        block = run
        edges = ((run[-1], run[:-1]), (run[0], run[1:]))
        doubtful = [edge.row for edge, rest in edges if len(run) > 2 and _grid_of(rest).holds(edge.text)]
    beside = [strip.rest for strip in block if strip.rest.tokens]
    parts = Parts([strip.row for strip in block], page[: block[0].place], beside, page[block[-1].place + 1 :])
    return Candidate(parts, _count_held(beside + parts.after + parts.before, _grid_of(block)), doubtful)


def _count_held(lines: Sequence[PageLine], grid: Grid) -> int:
    filled = [line for line in lines if line.tokens][:_MOST_EVIDENCE]
    words = {word for line in filled for word in ("".join(line.tokens), *line.tokens[:_MOST_EVIDENCE])}
    return sum(map(grid.holds, words))


def _grid_of(strips: Sequence[_Strip]) -> Grid:
    """As the strips would be if they were cut or padded to one width."""
    rows = [strip.row for strip in strips[:MAX_SIDE]]
    width = min(usual_width(rows), MAX_SIDE)
    return Grid([Row(number, (cells + [HOLE] * width)[:width]) for number, cells in rows])
