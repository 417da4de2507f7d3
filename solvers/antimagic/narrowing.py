"""How a cell's lines narrow it to one number: the first leaves a few, and each later one keeps some of those."""

from collections.abc import Iterator

from solvers.antimagic.ladder import Step
from solvers.antimagic.notes import Notes
from solvers.antimagic.sentences import line_name, line_names, spans
from solvers.bits import between, greatest, least, members
from solvers.wording import Template, Text

_FEW_SUMS = 3  # more wanted sums than this are left to the picture
_FEW_NUMBERS = 5  # that are tried one by one

_LEAVES = Template("Of the numbers left, {numbers} fits {cell}.")
_WOULD_MAKE = Template("Adding {numbers} makes {sums}, and only {sum} fits.")
_HAS = Template("{Line} has {total}.")
_HAS_SO_FAR = Template("{Line} has {total} so far.")
_HAS_AND_MUST = Template("{Line} has {total} and must make {sums}.")
_LACKS = Template("{Line} has {total}, and lacks {cell} and {partner}.")
_ADD_UP = Template("{Line} has {total}, so {cell} and {partner} must add up to {sums}.")
_AT_MOST = Template(
    "{Line} has {total}, and its other cells add at least {others}. Its limit is {sum}, so {cell} is at most {number}."
)
_AT_LEAST = Template(
    "{Line} has {total}, and its other cells add at most {others}. It must reach {sum}, so {cell} is at least {number}."
)


def narrowing(step: Step) -> Iterator[Text | None]:
    notes, cell, name = step.notes, step.cell, step.name
    if step.technique == "last cell" and not step.insights:
        yield from _last_cell(step)
        return
    left = notes.allowed[cell]
    for line in sorted(step.lines, key=lambda line: notes.fits(line, cell).bit_count()):
        yield from _demand(notes, line, cell, left)
        before, left = left, left & notes.fits(line, cell)
        total, gaps = notes.totals[line], len(notes.gaps[line])
        if left.bit_count() > 1:
            yield _LEAVES.fill(cell=name, numbers=spans(members(left)))
        elif gaps == 2:
            yield Text("Only one choice for {cell} has a fitting partner.", cell=name)
        elif gaps == 1 and notes.targets[line].bit_count() > 1:
            if before.bit_count() <= _FEW_NUMBERS:
                sums = spans(members(before << total))
                yield _WOULD_MAKE.fill(numbers=spans(members(before)), sums=sums, sum=total + step.number)
            else:
                yield Text("Only one number left for {cell} gives a wanted sum.", cell=name)


def _last_cell(step: Step) -> Iterator[Text]:
    """A beginner's step, so it lists all that the line could take."""
    notes, (line,) = step.notes, step.lines
    numbers = members(notes.targets[line] >> notes.totals[line] & between(1, len(notes.numbers)))
    yield _HAS_SO_FAR.fill(Line=line_name(line, notes.order, opening=True), total=notes.totals[line])
    yield Text("For a wanted sum, {cell} must be {numbers}.", cell=step.name, numbers=spans(numbers))
    if len(numbers) > 1:
        yield Text("Only one of those is unused.")


def _demand(notes: Notes, line: int, cell: int, numbers: int) -> Iterator[Text | None]:
    """What the line asks of a cell that could hold those numbers."""
    total, targets = notes.totals[line], notes.targets[line]
    others, is_few = [gap for gap in notes.gaps[line] if gap != cell], targets.bit_count() <= _FEW_SUMS
    values = {"Line": line_name(line, notes.order, opening=True), "total": total, "cell": notes.name_of(cell)}
    if not others:
        yield (_HAS_AND_MUST if is_few else _HAS).fill(sums=spans(members(targets)), **values)
    elif len(others) == 1:
        sums, partner = spans(members(targets >> total & ~7)), notes.name_of(others[0])
        yield (_ADD_UP if is_few else _LACKS).fill(partner=partner, sums=sums, **values)
        yield cell_limit(notes, others[0])
    else:
        low, high = notes.spread(len(others))
        if (most := greatest(targets) - total - low) < greatest(numbers):
            yield _AT_MOST.fill(others=low, sum=greatest(targets), number=most, **values)
        if (fewest := least(targets) - total - high) > least(numbers):
            yield _AT_LEAST.fill(others=high, sum=least(targets), number=fewest, **values)


def cell_limit(notes: Notes, cell: int) -> Text | None:
    """What the lines that the cell ends leave for it, unless that is every unused number, or was said as an insight."""
    if notes.marks[cell] == notes.allowed[cell]:
        return None
    lines = line_names(notes.deciding(cell, notes.lines_ended_by(cell)), notes.order)
    numbers = spans(members(notes.marks[cell]))
    return Text("To suit {lines}, {cell} is {numbers}.", cell=notes.name_of(cell), numbers=numbers, lines=lines)
