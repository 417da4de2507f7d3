"""The sentences that say why: what a run can take, and how each technique rules digits out."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from solvers.kakuro import techniques
from solvers.kakuro.digits import ANY, DIGITS, SIZE, SUM, extremes, fitted, usable
from solvers.kakuro.ladder import Elimination, Remainder
from solvers.kakuro.phrases import CELLS, added, braced, candidates, digits_in, run_name, span_of, sums
from solvers.wording import NOTHING, Template, Text, joined, listed

_DIGITS_SHOWN = 16  # in a list of combinations
_RUNS_NAMED = 5  # of a region, in each direction

_BETWEEN = Template(
    "{others} is {least} to {most}, so {cell} is from {low} to {high}.",
    "{others} make {least} to {most}, so {cell} is from {low} to {high}.",
)
_AT_MOST = Template(
    "{others} is at least {least}, so {cell} is at most {high}.",
    "{others} make at least {least}, so {cell} is at most {high}.",
)
_AT_LEAST = Template(
    "{others} is at most {most}, so {cell} is at least {low}.",
    "{others} make at most {most}, so {cell} is at least {low}.",
)
_ONLY_PLACE = Template("It must hold the digit {digit}, and with {others}, only {cell} can take it.")
_PAIR = Template("{cells} must take {digits} between them.")
_NONE_FITS = Template("With {cells}, none of the combinations that fit lets {cell} be {digits}.")
_SOME_FIT = Template("With {cells}, only {sums} can be fitted in, and {cell} has to take {digits}.")
_ALL_FIT = Template("With {cells}, {sums} can be fitted in, and {cell} has to take {digits}.")
_REGION = {
    "across": Template("Across, {runs} needs {total}.", "Across, {runs} need {total}."),
    "down": Template("Down, {runs} needs {total}.", "Down, {runs} need {total}."),
}
_STICKS_OUT = Template(
    "Both totals count the same cells except {cells}, which makes up the difference.",
    "Both totals count the same cells except {cells}, so {terms} is the difference, {total}.",
)


def _is_short(sets: Sequence[int]) -> bool:
    """Whether so many combinations can be read at a glance."""
    return 0 < sum(SIZE[digits] for digits in sets) <= _DIGITS_SHOWN


@lru_cache(maxsize=512)
def options(part: Remainder) -> Text:
    """What a run's empty cells can be, going by the run alone."""
    run, sets = run_name(part.run, opening=True), part.combinations
    allowed = usable(len(part.cells), part.total, part.used)
    if part.total is None:
        if part.used:
            return Text("{run} can take only {digits}.", run=run, digits=braced(allowed))
        return Text("{run} can take any digit.", run=run)
    if not _is_short(sets):
        limit = Text("Its combinations use only {digits}.", digits=braced(allowed))
        return joined([needs(part), limit if allowed | part.used != ANY else None])
    if not part.used:
        return Text("{run} must be {sums}.", run=run, sums=sums(*sets))
    if len(part.cells) == 1:
        return needs(part)
    return Text("{run} needs {total} more: {sums}.", run=run, total=part.total, sums=sums(*sets))


def needs(part: Remainder) -> Text:
    run, cells = run_name(part.run, opening=True), CELLS[len(part.cells)]
    if part.total is None:
        return Text("{run} has {cells} to fill.", run=run, cells=cells)
    if not part.used:
        return Text("{run} has {cells}.", run=run, cells=cells)
    return Text("{run} needs {total} more from {cells}.", run=run, total=part.total, cells=cells)


def setting(steps: Sequence[Elimination]) -> Text:
    """What the run or the region needs, in which these steps are made."""
    within = steps[0].within
    if steps[0].technique == techniques.IN_AND_OUT:
        return joined(_region(steps[0]))
    # Fitting lists the combinations that it keeps, so the whole list would only be noise.
    if all(step.technique in (techniques.LOCKED_PAIR, techniques.FITTING) for step in steps):
        return needs(within[0])
    return options(within[0])


def reason(step: Elimination, is_last: bool) -> Text:
    """The last step of a hint may leave its digit for the answer to say."""
    name, before = step.cell.name, candidates({step.cell: step.candidates[step.cell]})
    if step.technique == techniques.ONLY_PLACE:
        return _ONLY_PLACE.fill(digit=SUM[step.left], others=candidates(step.others), cell=name)
    if step.technique == techniques.FITTING:
        return _fitting(step)
    if step.technique == techniques.IN_AND_OUT:
        cells, digits = candidates(step.others), listed(DIGITS[step.left], "or")
        limit = Text("With {cells}, {cell} has to take {digits}.", cells=cells, cell=before, digits=digits)
        return limit if step.others else NOTHING
    if step.technique == techniques.BOUNDS:
        because = _bounds(step)
    else:
        barred = Text("So {cell} cannot be {digits}.", cell=before, digits=listed(DIGITS[step.removed], "or"))
        because = joined([*_pairs(step), barred])
    return because if is_last else joined([because, Text("That leaves {digits}.", digits=braced(step.left))])


def _bounds(step: Elimination) -> Text:
    total, others, before = step.within[0].total or 0, step.others, step.candidates[step.cell]
    lowest, highest = extremes(list(others.values()))
    low, high = total - SUM[highest], total - SUM[lowest]
    too_low, too_high = DIGITS[before][0] < low, DIGITS[before][-1] > high
    sentence = _BETWEEN if too_low and too_high else _AT_MOST if too_high else _AT_LEAST
    values = {"others": candidates(others), "cell": candidates({step.cell: before}), "low": low, "high": high}
    return sentence.fill(count=len(others), least=added(lowest), most=added(highest), **values)


def _pairs(step: Elimination) -> Iterator[Text]:
    cells, masks = list(step.candidates), tuple(step.candidates.values())
    for first, second in techniques.locked_pairs(masks):
        taken, pair = masks[first] | masks[second], (cells[first], cells[second])
        if taken & step.removed and step.cell not in pair:
            yield _PAIR.fill(cells=listed(cell.name for cell in pair), digits=digits_in(taken))


def _fitting(step: Elimination) -> Text:
    part, cells, name = step.within[0], candidates(step.candidates), step.cell.name
    sets, masks = part.combinations, step.candidates.values()
    fits = [digits for digits in sets if fitted(part.total, [mask & digits for mask in masks])[0]]
    if not _is_short(fits):
        return _NONE_FITS.fill(cells=cells, cell=name, digits=listed(DIGITS[step.removed], "or"))
    sentence = _SOME_FIT if len(fits) < len(sets) else _ALL_FIT
    return sentence.fill(cells=cells, sums=sums(*fits), cell=name, digits=listed(DIGITS[step.left], "or"))


def _region(step: Elimination) -> Iterator[Text]:
    sides = {direction: [part for part in step.within if part.run.direction == direction] for direction in _REGION}
    totals = {direction: sum(part.total or 0 for part in parts) for direction, parts in sides.items()}
    for direction, parts in sides.items():
        runs = listed((span_of(part.run) for part in parts), most=_RUNS_NAMED)
        terms = "+".join(str(part.total) for part in parts)
        total = joined([terms, totals[direction]], " = ") if len(parts) > 1 else terms
        yield _REGION[direction].fill(count=len(parts), runs=runs, total=total)
    greater = max(totals, key=totals.__getitem__)
    plus = [cell.name for cell in sorted(step.candidates) if any(cell in part.cells for part in sides[greater])]
    minus = [cell.name for cell in sorted(step.candidates) if cell.name not in plus]
    terms = "−".join(["+".join(plus), *minus])
    cells, difference = listed([*plus, *minus]), abs(totals["across"] - totals["down"])
    yield _STICKS_OUT.fill(count=len(step.candidates), cells=cells, terms=terms, total=difference)
