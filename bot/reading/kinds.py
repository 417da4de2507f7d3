"""Text to a reading, telling the kinds apart by which of them can read it."""

import re
from typing import Any

from bot.reading.reading import Reading
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Parsed, PuzzleError
from solvers.reading.text import check_size, left_out
from solvers.wording import Text

WHICH_KIND = Text("I cannot tell what kind of puzzle that is.")
_LEAST_LIKENESS = 0.3
_SAMPLE = 4000


def read_text(text: str, kind: str | None) -> Reading:
    """A text that is refused comes back with its refusal, to be mended."""
    check_size(len(text))
    parsed: dict[str, Parsed[Any]] = {}
    refusals: dict[str, Text] = {}
    for name in [kind] if kind else KINDS:
        try:
            parsed[name] = puzzle_of(name).parse(text)
        except PuzzleError as error:
            refusals[name] = error.text
    kind = kind or _best_kind(text, parsed)
    if kind not in parsed:
        return Reading(kind, text, refusal=refusals.get(kind, WHICH_KIND))
    found = parsed[kind]
    return Reading(kind, text, found.doubts, notes=(*found.notes, *left_out(found.skipped)), board=found.board)


def _best_kind(text: str, parsed: dict[str, Parsed[Any]]) -> str:
    """The one that leaves least out. If none makes sense of it, the one that it looks like, or else nothing."""
    losses = {kind: len(found.skipped) for kind, found in parsed.items() if _makes_sense(kind, found)}
    if losses:
        best = [kind for kind, loss in losses.items() if loss == min(losses.values())]
        return best[0] if len(best) == 1 else ""
    examples = {kind: puzzle_of(kind).text_example for kind in KINDS}
    likeness = {kind: _share(text, example) * _coverage(text, example) ** 2 for kind, example in examples.items()}
    likeliest = max(KINDS, key=likeness.__getitem__)
    return likeliest if likeness[likeliest] >= _LEAST_LIKENESS else ""


def _makes_sense(kind: str, found: Parsed[Any]) -> bool:
    """A forgiving reader can make something of another kind's text, but not much like its own example."""
    puzzle = puzzle_of(kind)
    written = puzzle.write(found.board)
    is_most_of_it = len(found.skipped) <= 2 * written.count("\n")
    return is_most_of_it and not found.doubts and _share(written, puzzle.text_example) >= _LEAST_LIKENESS


def _share(text: str, other: str) -> float:
    """Of one text's cells, those of a sort that the other has too."""
    shapes, known = _shapes(text), set(_shapes(other))
    return sum(shape in known for shape in shapes) / max(len(shapes), 1)


def _coverage(text: str, example: str) -> float:
    """Of the example's sorts of cell, those that the text has."""
    sorts = set(_shapes(example))
    return len(sorts.intersection(_shapes(text))) / len(sorts)


def _shapes(text: str) -> list[str]:
    """Each cell with a number as 9, a letter as a and a word as aa."""
    text = re.sub("aa+", "aa", re.sub(r"[^\W\d]", "a", text[:_SAMPLE]))
    return re.findall(r"[^\s,;|/]+", re.sub(r"\d+", "9", text))
