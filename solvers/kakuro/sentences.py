"""The ladder's findings as hints: where to look, why, and the digit."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from solvers.kakuro import reasons, techniques
from solvers.kakuro.ladder import Deduction, Elimination
from solvers.kakuro.phrases import added, candidates, cells_of, run_name
from solvers.puzzle import Hint, Marks, Remark
from solvers.wording import NOTHING, Template, Text, joined, listed

# Counted in English, so that a hint gives the same reasons in every language.
_MOST_WORDS = 110  # in all of a hint's stages
_STAGE_LENGTH = 600
_BRACES = Text("Braces show what a cell can still be.")
_NUDGES = {
    techniques.ONE_COMBINATION: Text("Only one combination completes it."),
    techniques.CROSSING: Text("Compare it with the runs that cross it."),
    techniques.BOUNDS: Text("How high and how low can its cells go?"),
    techniques.ONLY_PLACE: Text("Which digit must it hold, and where?"),
    techniques.LOCKED_PAIR: Text("Two of its cells have only two digits between them."),
    techniques.FITTING: Text("Which of its combinations fit the crossing runs?"),
    techniques.IN_AND_OUT: Text("Compare the across and the down sums in that part of the board."),
}
_SEARCHED = {
    techniques.SEARCH: Template("This digit comes from search: every other digit in {cell} ends in a contradiction."),
    techniques.CHOICE: Template(
        "This digit comes from search. The puzzle has several solutions, and they do not agree on {cell}."
    ),
}


def deduction_hint(found: Deduction, asked: bool = False) -> Hint:
    name, runs = found.cell.name, found.involved
    answer = Text("So {cell} is {digit}.", cell=name, digit=found.digit)
    earlier = NOTHING
    if found.technique in _SEARCHED:
        if asked:
            where = Text("None of my techniques settles {cell} from here.", cell=name)
        else:
            where = Text(
                "None of my techniques settles any cell from here. Look at {cell}, which has the fewest candidates.",
                cell=name,
            )
        look = Remark(where, Marks(focus=(name,), context=cells_of(runs)))
        answer = Text("Put {digit} in {cell}.", digit=found.digit, cell=name)
    elif found.after:
        before = tuple(cell.name for cell, _ in found.after)
        where = Text("{cell} is hard to settle yet. Work out {cells} first.", cell=name, cells=listed(before, most=6))
        look = Remark(where, Marks(focus=before, context=cells_of(runs)))
        digits = (Text("{number} in {cell}", number=digit, cell=cell.name) for cell, digit in found.after)
        earlier = Text("Other runs give {digits}.", digits=listed(digits, most=12))
    else:
        look = _where(found, asked)
    if found.steps:
        why, cites_supports = _chain(found.steps, earlier, _MOST_WORDS - len(f"{look.text} {answer}".split()))
        if not cites_supports:
            # Marking runs that the text has no room for would only crowd the picture.
            runs = [part.run for step in found.steps for part in step.within]
    else:
        why = joined([earlier, _why(found)])
    marks = Marks(focus=(name,), context=cells_of(runs))
    stages = look, Remark(why, marks), Remark(answer, marks)
    return Hint(found.technique, stages, (name,), f"{name} {found.digit}")


def elimination_hint(step: Elimination) -> Hint:
    marks = Marks(focus=(step.cell.name,), context=cells_of(step.involved))
    why, _ = _chain([step], NOTHING, _MOST_WORDS, is_answered=False)
    return Hint(step.technique, (Remark(why, marks),), (step.cell.name,), None)


def _where(found: Deduction, asked: bool) -> Remark:
    name, technique = found.cell.name, found.steps[-1].technique if found.steps else found.technique
    runs = [part.run for part in (found.steps[-1].within if found.steps else found.runs[:1])]
    run = run_name(runs[0])
    if technique != techniques.LAST_CELL:
        place = Text("For {cell}, look at {run}.", cell=name, run=run) if asked else Text("Look at {run}.", run=run)
        look = joined([place, _NUDGES[technique]])
    elif asked:
        look = Text("For {cell}, look at {run}, which has just one empty cell.", cell=name, run=run)
    else:
        look = Text("Look at {run}, which has just one empty cell.", run=run)
    return Remark(look, Marks(focus=(name,) if asked else (), context=cells_of(runs)))


def _why(found: Deduction) -> Text:
    """For a digit that needs no chain of steps."""
    name, (part, crossing) = found.cell.name, found.runs
    if found.technique in _SEARCHED:
        return _SEARCHED[found.technique].fill(cell=name)
    if found.technique != techniques.LAST_CELL:
        shared = Text("They cross at {cell}, and have only one digit in common.", cell=name)
        return joined([reasons.options(part), reasons.options(crossing), shared])
    run = run_name(part.run, opening=True)
    if not part.run.total:
        return Text("{run} has used every digit but one.", run=run)
    if not part.used:
        return Text("{run} has only one cell, which holds the whole sum.", run=run)
    return Text("{run} has {sum} so far, and {cell} must make up the rest.", run=run, sum=added(part.used), cell=name)


def _chain(steps: Sequence[Elimination], opening: Text, words: int, is_answered: bool = True) -> tuple[Text, bool]:
    """As full as there is room for, and whether that takes in the crossing runs' combinations.

    Those are the first to go, then the earliest steps' reasons.
    """
    for skipped, with_supports in [(0, True), *((count, False) for count in range(len(steps)))]:
        shown = {cell for step in steps[skipped:] for cell in step.candidates}
        results = {step.cell: step.left for step in steps[:skipped] if step.cell in shown}
        summary = Text("Working through the other marked runs leaves {cells}.", cells=candidates(results))
        text = joined([opening, summary if results else None, *_told(steps[skipped:], with_supports, is_answered)])
        if "{" in text:
            text = joined([text, _BRACES])
        if len(text) <= _STAGE_LENGTH and len(text.split()) <= words:
            break
    return text, with_supports


def _told(steps: Sequence[Elimination], with_supports: bool, is_answered: bool) -> Iterator[Text]:
    for _, group in groupby(steps, lambda step: step.within):
        together = list(group)
        if with_supports:
            yield from (reasons.options(part) for step in together for part in step.supports)
        yield reasons.setting(together)
        yield from (reasons.reason(step, is_answered and step is steps[-1]) for step in together)
