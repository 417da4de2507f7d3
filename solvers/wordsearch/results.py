"""What solving a board, or checking one before play, has to tell."""

from collections.abc import Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from solvers.puzzle import Budget, GaveUp, Made, PuzzleError, Solution
from solvers.wording import ENGLISH, NOTHING, Escape, Language, Template, Text, joined, listed, shortened
from solvers.wordsearch.alphabet import check_drawable, letters_of
from solvers.wordsearch.play.clues import check_clues
from solvers.wordsearch.rules import SOLVER, Board, Claim, Span, step_between
from solvers.wordsearch.solve import find_words, is_present, places

ABSENT = Template("{words} is not in the grid.", "{words} are not in the grid.")

_MOST_RINGS = 2500  # past this, a solution's picture rings each word once
_REPEATED = Template("{words} is in more than one place.", "{words} are in more than one place.")
_RESPELT = Template("Accents were ignored in {words}.")
_LEFT_OUT = Template(
    "{words} is not in the grid, so it was left out.", "{words} are not in the grid, so they were left out."
)
_ALL_ABSENT = Template(
    "There is nothing to find: {words} is not in the grid.", "There is nothing to find: {words} are not in the grid."
)
_NOWHERE = Template("not in the grid")
_PLACE = Template("{start} to {end}")
_ONLY_PLACE = {
    (0, 0): Template("{start} to {end} (one cell)"),
    (0, 1): Template("{start} to {end} (right)"),
    (1, 0): Template("{start} to {end} (down)"),
    (0, -1): Template("{start} to {end} (left)"),
    (-1, 0): Template("{start} to {end} (up)"),
    (1, 1): Template("{start} to {end} (down and to the right)"),
    (-1, 1): Template("{start} to {end} (up and to the right)"),
    (1, -1): Template("{start} to {end} (down and to the left)"),
    (-1, -1): Template("{start} to {end} (up and to the left)"),
}


def about(template: Template, labels: Sequence[str]) -> Text:
    """A sentence about these words, or nothing if there are none."""
    if not labels:
        return NOTHING
    return template.fill(count=len(labels), words=listed((shortened(label, 30) for label in labels), most=15))


def prepare(board: Board, budget: Budget) -> Made[Board]:
    check_drawable(board.shown(row) for row in board.rows)
    check_clues(board.words)
    words = tuple(word for word in board.words if is_present(board, word))
    kept = set(words)
    absent = (*board.absent, *(word.label for word in board.words if word not in kept))
    if not words:
        raise PuzzleError(about(_ALL_ABSENT, absent))
    ready = replace(board, words=words, claims=(), absent=absent)
    return Made(ready, "imported", about(_LEFT_OUT, absent), tuple(word.label for word in words))


def solve(board: Board, budget: Budget, method: str | None = None) -> Solution[Board]:
    try:
        found = find_words(board.rows, [word.letters for word in board.words], budget, method)
    except GaveUp as error:
        return Solution(status="gave_up", steps=budget.steps, message=error.text)
    sightings = {word.label: found[word.letters] for word in board.words}
    sightings.update((label, []) for label in board.absent)
    absent = tuple(label for label, spans in sightings.items() if not spans)
    words = tuple(word for word in board.words if found[word.letters])
    rings = [places(found[word.letters]) for word in words]
    most = None if sum(map(len, rings)) <= _MOST_RINGS else 1
    claims = tuple(Claim(index, *span, SOLVER) for index, spans in enumerate(rings) for span in spans[:most])
    repeated = [word.label for word, spans in zip(words, rings, strict=True) if len(spans) > 1]
    respelt = [word.label for word in words if _is_respelt(board.shown(word.letters), word.label)]
    return Solution(
        status="solved",
        steps=budget.steps,
        unique=not repeated,
        solution={
            label: [[start.row + 1, start.col + 1, end.row + 1, end.col + 1] for start, end in spans]
            for label, spans in sightings.items()
        },
        text=_Sightings(sightings),
        message=joined([about(ABSENT, absent), about(_REPEATED, repeated), about(_RESPELT, respelt)]),
        board=replace(board, words=words, claims=claims, absent=absent),
    )


def _is_respelt(letters: str, label: str) -> bool:
    return letters != label and letters != "".join(letters_of(label))


class _Sightings(Text):
    """A line for each word. There can be 200,000 places, too many to make a `Text` of each."""

    sightings: Mapping[str, Sequence[Span]]

    def __new__(cls, sightings: Mapping[str, Sequence[Span]]) -> Self:
        text = str.__new__(cls, _table(sightings, ENGLISH))
        text.sightings = sightings
        return text

    def worded(self, language: Language, escape: Escape | None) -> str:
        return language.word(_table(self.sightings, language), escape)


def _table(sightings: Mapping[str, Sequence[Span]], language: Language) -> str:
    width = min(max(map(len, sightings), default=0), 25)
    names = {cell: cell.name for cell in {cell for spans in sightings.values() for span in spans for cell in span}}
    lines = []
    for label, spans in sightings.items():
        place = language.template(_ONLY_PLACE[step_between(*spans[0])] if len(spans) == 1 else _PLACE, None)
        where = ", ".join(place.format(start=names[start], end=names[end]) for start, end in spans)
        lines.append(f"{label:{width}}  {where or language.template(_NOWHERE, None)}")
    return "\n".join(lines)
