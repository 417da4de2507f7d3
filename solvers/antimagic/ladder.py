"""The explained steps, easiest first. They give both the hints and the grades.

Every step starts from the numbers on the board and fills one cell, so that it can be told in a few sentences.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from solvers.antimagic.insights import Insight, from_full_diagonal, from_several_lines
from solvers.antimagic.notes import Notes
from solvers.antimagic.rules import Numbers
from solvers.bits import greatest, in_only_one, members
from solvers.puzzle import Budget

# A step's level is its grade's place in DIFFICULTIES. No grade needs a chain of two insights, or a long step.
EASY, MEDIUM, HARD, CHAINED = range(4)
TECHNIQUES = {
    **dict.fromkeys(("last cell", "crossing lines"), EASY),
    **dict.fromkeys(("pair", "bounds", "only line", "only place", "diagonal total"), MEDIUM),
    **dict.fromkeys(
        ("claimed sum", "reserved line", "twin cells", "twin lines", "shared total", "narrowed cell"), HARD
    ),
}
_MOST_LINES, _MOST_RIVALS = 3, 7


class Step(NamedTuple):
    technique: Literal["last number", "last cell", "crossing lines", "pair", "bounds", "only line", "only place"]
    cell: int
    number: int
    lines: Numbers  # the lines that decide it
    notes: Notes  # as they stand after the insights
    level: int = EASY
    insights: tuple[Insight, ...] = ()

    @property
    def name(self) -> str:
        return self.notes.name_of(self.cell)

    @property
    def is_long(self) -> bool:
        """Whether it rules out more lines, one by one, than a reader would check."""
        if self.technique == "only line":
            return len(self.notes.gaps) - 1 > _MOST_RIVALS
        return len(self.lines) > _MOST_LINES

    @property
    def named_for(self) -> str:
        """The technique that its hint is called by."""
        return self.insights[-1].technique if self.insights else self.technique


def steps_from(numbers: Numbers, level: int) -> Iterator[Step]:
    """Every step up to that level, the simplest first. The position must have a solution."""
    long = []
    for step in _ladder(Notes(numbers), level):
        if step.is_long:
            long.append(step._replace(level=CHAINED))
        else:
            yield step
    if level == CHAINED:
        yield from long


def _ladder(notes: Notes, level: int) -> Iterator[Step]:
    yield from _easy(notes)
    if level < MEDIUM:
        return
    yield from _medium(notes)
    diagonal = list(from_full_diagonal(notes))
    yield from _after([((insight,), narrowed) for insight, narrowed in diagonal], MEDIUM)
    if level < HARD:
        return
    firsts = list(from_several_lines(notes))
    yield from _after([((insight,), narrowed) for insight, narrowed in firsts], HARD)
    if level < CHAINED:
        return
    for first, narrowed in diagonal + firsts:
        yield from _after([((first, second), further) for second, further in from_several_lines(narrowed)], CHAINED)


def climb(numbers: Numbers, level: int, budget: Budget) -> Iterator[Step]:
    """One step after another, until the square is full or no step up to that level is left."""
    filled = list(numbers)
    while 0 in filled and (step := next(steps_from(tuple(filled), level), None)):
        budget.spend()
        yield step
        filled[step.cell] = step.number


def _after(leads: list[tuple[tuple[Insight, ...], Notes]], level: int) -> Iterator[Step]:
    for finish in (_easy, _medium):
        for insights, notes in leads:
            yield from (step._replace(level=level, insights=insights) for step in finish(notes))


def _easy(notes: Notes) -> Iterator[Step]:
    if len(notes.unused) == 1:
        yield Step("last number", next(iter(notes.allowed)), notes.unused[0], (), notes)
    steps = []
    for cell, mask in notes.marks.items():
        if mask.bit_count() == 1:
            lines = notes.deciding(cell, notes.lines_ended_by(cell))
            steps.append(Step("crossing lines" if len(lines) > 1 else "last cell", cell, greatest(mask), lines, notes))
    yield from sorted(steps, key=lambda step: len(step.lines))


def _medium(notes: Notes) -> Iterator[Step]:
    steps = []
    for cell, mask in notes.candidates.items():
        if mask.bit_count() == 1 and mask != notes.marks[cell]:
            lines = notes.deciding(cell, notes.through[cell])
            is_pair = len(notes.gaps[lines[-1]]) == 2
            steps.append(Step("pair" if is_pair else "bounds", cell, greatest(mask), lines, notes, MEDIUM))
    yield from sorted(steps, key=lambda step: len(step.lines))

    lonely = in_only_one(map(notes.reach, notes.gaps))[0] & notes.needed
    for line, gaps in notes.gaps.items():
        if len(gaps) == 1:
            for total in members(notes.reach(line) & lonely):
                yield Step("only line", gaps[0], total - notes.totals[line], (line,), notes, MEDIUM)

    lonely = in_only_one(notes.candidates.values())[0]
    steps = [
        Step("only place", cell, number, _barring(notes, number, cell), notes, MEDIUM)
        for cell, mask in notes.candidates.items()
        for number in members(mask & lonely)
    ]
    yield from sorted(steps, key=lambda step: len(step.lines))


def _barring(notes: Notes, number: int, home: int) -> Numbers:
    """A few lines that between them keep the number out of every other cell."""
    rivals = {cell for cell, mask in notes.allowed.items() if mask >> number & 1} - {home}
    barred = {
        line: {cell for cell in gaps if not notes.fits(line, cell) >> number & 1} for line, gaps in notes.gaps.items()
    }
    lines = []
    while rivals:
        lines.append(max(barred, key=lambda line: (len(barred[line] & rivals), -len(notes.gaps[line]))))
        rivals -= barred[lines[-1]]
    return tuple(sorted(lines))
