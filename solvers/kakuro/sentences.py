"""Findings as English. Nothing else in the package words a hint."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from solvers.grid import Cell
from solvers.kakuro import techniques
from solvers.kakuro.digits import DIGITS, SIZE, combinations, fitted, sum_range, usable
from solvers.kakuro.findings import (
    BadClue,
    Deduction,
    Elimination,
    Mistake,
    Obstacle,
    Remainder,
    Unbalanced,
    WrongGivens,
)
from solvers.kakuro.rules import Run
from solvers.prose import counted, listed
from solvers.puzzle import Hint, Marks, Remark

UNIQUENESS_UNKNOWN = "Time ran out before a second solution could be ruled out."

_STAGE_LENGTH = 600
_COMBINATIONS_SHOWN = 5
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_BRACES = "Braces hold the digits that a cell can still take."
_NUDGES = {
    techniques.ONE_COMBINATION: "Only one set of digits completes it. Compare that with the runs that cross it.",
    techniques.CROSSING: "Work out its combinations, and compare them with the runs that cross it.",
    techniques.BOUNDS: "See how high and how low the crossing runs let its cells go.",
    techniques.ONLY_PLACE: "Find a digit that it must hold, and see where that can go.",
    techniques.LOCKED_PAIR: "Two of its cells have only two digits between them.",
    techniques.FITTING: "Try each of its combinations against what the crossing runs allow.",
}


def deduction_hint(found: Deduction, asked: bool = False) -> Hint:
    name, first = found.cell.name, found.runs[0]
    searched = found.technique in (techniques.SEARCH, techniques.CHOICE)
    if found.steps:
        runs = [step.within.run for step in found.steps]
    else:
        runs = [first.run] if found.technique == techniques.LAST_CELL else [part.run for part in found.runs]
    why = Marks(focus=(name,), context=_cells_of(runs))
    earlier = ""
    if found.after:
        earlier = (
            f"First, other runs give {listed((f'{digit} in {cell.name}' for cell, digit in found.after), most=8)}. "
        )
    if searched:
        look = Remark(f"No technique that I can explain settles {name if asked else 'any cell'} from here.", why)
        look = Remark(look.text + ("" if asked else f" Look at {name}, which has the fewest candidates."), why)
    elif found.after:
        before = tuple(cell.name for cell, _ in found.after)
        look = Remark(
            f"{name} is hard to settle yet. Work out {listed(before, most=6)} first.",
            Marks(focus=before, context=why.context),
        )
    else:
        look = Remark(_where(found, asked), Marks(focus=(name,) if asked else (), context=_cells_of([first.run])))
    answer = f"Put {found.digit} in {name}." if searched else f"So {name} is {found.digit}."
    stages = (look, Remark(earlier + _why(found, _STAGE_LENGTH - len(earlier)), why), Remark(answer, why))
    return Hint(found.technique, stages, (name,), f"{name} {found.digit}")


def elimination_hint(step: Elimination) -> Hint:
    marks = Marks(focus=(step.cell.name,), context=_cells_of([step.within.run]))
    return Hint(step.technique, (Remark(_step(step), marks),), (step.cell.name,), None)


def mistake_hint(mistake: Mistake, asked: Cell | None) -> Hint:
    name, fault = mistake.cell.name, mistake.fault
    if fault:
        run = fault.run
        if fault.repeated:
            why = f"It has {_a(fault.repeated)} in {listed(cell.name for cell in fault.cells)}, but a run cannot repeat a digit."
        else:
            why = f"It is full, but its digits do not add up to {run.total}."
    elif mistake.unfillable:
        run, total, _, cells = mistake.unfillable
        if (total or 0) > 0:
            why = f"It still needs {total} from {_cells(len(cells))}, and the digits that it has not used cannot make that."
        else:
            why = f"Its digits already reach {run.total - (total or 0)}, with {_cells(len(cells))} still to fill."
    else:
        run = max(mistake.runs, key=lambda run: len(run.cells))
        why = f"The digit in {name} breaks no rule yet, but the puzzle cannot be finished with it there."
    lead = "There is a mistake" if asked in (None, mistake.cell) else f"Before {asked and asked.name}, fix the mistake"
    more = f" {counted(mistake.others, 'other digit is', 'other digits are')} wrong too." if mistake.others else ""
    context = _cells_of([run])
    stages = (
        Remark(f"{lead} in {_run(run)}.", Marks(context=context)),
        Remark(why, Marks(context=context, wrong=tuple(cell.name for cell in fault.cells) if fault else ())),
        Remark(f"The {mistake.digit} in {name} is wrong: clear it.{more}", Marks(context=context, wrong=(name,))),
    )
    return Hint(techniques.MISTAKE, stages, (name,), f"{name} clear")


def verdict(wrong: Sequence[Cell], filled: int, cells: int) -> Remark:
    if wrong:
        names = tuple(cell.name for cell in sorted(wrong))
        return Remark(
            f"{counted(len(names), 'digit is', 'digits are')} wrong: {listed(names, most=12)}.", Marks(wrong=names)
        )
    if not filled:
        return Remark("There is nothing to check yet: the board is empty.")
    if filled == cells:
        return Remark("Every run is right. The puzzle is solved.")
    return Remark(f"No mistakes so far, with {counted(cells - filled, 'cell')} to go.")


def several(differences: Sequence[tuple[Cell, int, int]]) -> Remark:
    cells = listed((f"{cell.name} ({digit} or {other})" for cell, digit, other in differences), most=10)
    marks = Marks(focus=tuple(cell.name for cell, _, _ in differences))
    return Remark(f"This puzzle has more than one solution. Two of them differ in {cells}.", marks)


def obstacle(found: Obstacle) -> Remark:
    if isinstance(found, BadClue):
        run, length = found.run, len(found.run.cells)
        if length > 9:
            cause = f"{_run(run)} has {length} cells, and there are only nine digits"
        else:
            sums = sum_range(length)
            reach = f"from {sums[0]} to {sums[-1]}" if len(sums) > 1 else sums[0]
            cause = f"{_clue(run)} is {run.total}, but {_cells(length)} can only make {reach}"
        return Remark(f"There is no solution: {cause}.", Marks(wrong=_cells_of([run])))
    if isinstance(found, WrongGivens):
        digits = listed((f"the {digit} in {cell.name}" for cell, digit in found.digits), most=8)
        text = (
            f"There is no solution with {digits}. Clear {'them' if len(found.digits) > 1 else 'it'}, and there is one."
        )
        return Remark(text, Marks(wrong=tuple(cell.name for cell, _ in found.digits)))
    near = f" The clues first clash at {_run(found.near)}." if found.near else ""
    marks = Marks(wrong=_cells_of([found.near] if found.near else []))
    if not isinstance(found, Unbalanced):
        return Remark(f"There is no solution: each clue is possible, but not all of them together.{near}", marks)
    if found.repairs:
        repairs = (f"{_clue(run)} were {total}, not {run.total}" for run, total in found.repairs[:4])
        near = f" It could be solved if {', or if '.join(repairs)}."
        marks = Marks(wrong=_cells_of(run for run, _ in found.repairs[:4]))
    return Remark(
        f"There is no solution: in the region from {found.cells[0].name} to {found.cells[-1].name}, the across clues "
        f"total {found.across} and the down clues {found.down}, though both count the same cells.{near}",
        marks,
    )


def _where(found: Deduction, asked: bool) -> str:
    opening = f"{f'For {found.cell.name}, look' if asked else 'Look'} at {_run(found.runs[0].run)}."
    if found.technique == techniques.LAST_CELL:
        return f"{opening} It has just one empty cell."
    ways = "just one way" if found.fillings == 1 else f"{found.fillings:,} ways"
    count = f" The runs that cross it leave {ways} to fill it." if found.fillings <= 12 else ""
    return f"{opening}{count} {_NUDGES[found.steps[-1].technique if found.steps else found.technique]}"


def _why(found: Deduction, room: int) -> str:
    name, (first, second) = found.cell.name, found.runs
    if found.technique == techniques.SEARCH:
        return f"This digit comes from search, not from reasoning: every other digit in {name} ends in a contradiction."
    if found.technique == techniques.CHOICE:
        return f"This digit comes from search. The puzzle has several solutions, and they do not agree on {name}."
    if found.technique == techniques.LAST_CELL:
        return _last_cell(first, name)
    if not found.steps:
        return f"{_options(first)} {_options(second)} They cross at {name}, and have only one digit in common."
    told = [_step(step) for step in found.steps]
    for skipped in range(len(told)):
        results = {step.cell: step.left for step in found.steps[:skipped]}
        shown = {cell for step in found.steps[skipped:] for cell in step.within.cells}
        summary = _candidates({cell: mask for cell, mask in results.items() if cell in shown})
        opening = f"Working through the marked runs leaves {summary}." if skipped else ""
        text = " ".join(filter(None, (opening, *told[skipped:])))
        if len(text) + len(_BRACES) < room:
            break
    return f"{text} {_BRACES}" if "{" in text else text


def _last_cell(part: Remainder, name: str) -> str:
    run = part.run
    if not run.total:
        return f"{name} is its last empty cell, and only one digit is still unused."
    if not part.used:
        return f"{name} is its only cell, so it holds the whole sum."
    return f"It has {_sum(part.used)} so far, and {name} must make up the rest of {run.total}."


def _options(part: Remainder) -> str:
    """What a run's empty cells can be, going by the run alone."""
    subject = _capital(_run(part.run))
    allowed = usable(len(part.cells), part.total, part.used)
    if part.total is None:
        return f"{subject} can take {f'only {_set(allowed)}' if part.used else 'any digit'}."
    sets = combinations(len(part.cells), part.total, part.used)
    if len(sets) > _COMBINATIONS_SHOWN:
        return f"{subject} {_needs(part)}, and its {len(sets)} combinations use only {_set(allowed)}."
    return f"{subject} {_needs(part)}: {'only ' if len(sets) == 1 else ''}{listed(map(_sum, sets), 'or')}."


def _needs(part: Remainder) -> str:
    if not part.used:
        return f"has {_cells(len(part.cells))}"
    return f"needs {part.total} more from {_cells(len(part.cells))}, without another {listed(DIGITS[part.used], 'or')}"


def _step(step: Elimination) -> str:
    part, name = step.within, step.cell.name
    subject = _capital(_run(part.run))
    if part.used and part.total is not None:
        subject += f" needs {part.total} more"
    result = (
        f"which leaves {name} {_set(step.left)}"
        if SIZE[step.left] > 1
        else f"which leaves it only {DIGITS[step.left][0]}"
    )
    if step.technique == techniques.BOUNDS:
        return f"{subject}: {_bounds(step)}, {result.replace(f' {name} ', ' ')}."
    sets = combinations(len(part.cells), part.total, part.used)
    if step.technique == techniques.ONLY_PLACE:
        digit = DIGITS[step.left][0]
        ways = f" ({listed(map(_sum, sets), 'or')})" if len(sets) <= _COMBINATIONS_SHOWN else ""
        return (
            f"{subject}: it must hold {_a(digit)}{ways}, and with {_candidates(step.others)}, only {name} can take it."
        )
    removed = f"{name} {_set(step.before)} cannot be {listed(DIGITS[step.before & ~step.left], 'or')}"
    result = result.replace(f" {name} ", " ")
    if step.technique == techniques.LOCKED_PAIR:
        pairs = [
            f"{part.cells[first].name} and {part.cells[second].name} take {listed(DIGITS[taken])} between them"
            for first, second in techniques.locked_pairs(step.candidates)
            if (taken := step.candidates[first] | step.candidates[second]) & step.before & ~step.left
            and step.cell not in (part.cells[first], part.cells[second])
        ]
        return f"{subject}: {listed(pairs)}, so {removed}, {result}."
    fits = [digits for digits in sets if fitted(part.total, tuple(mask & digits for mask in step.candidates))[0]]
    if len(fits) > _COMBINATIONS_SHOWN:
        outcome = (
            f"none of its {len(fits)} combinations lets {name} be {listed(DIGITS[step.before & ~step.left], 'or')}"
        )
        return f"{subject}: with {_candidates(step.others)}, {outcome}, {result}."
    everyone = _candidates(dict(zip(part.cells, step.candidates, strict=True)))
    left = listed(DIGITS[step.left], "or")
    return f"{subject}: with {everyone}, only {listed(map(_sum, fits), 'or')} can be fitted in, and {name} has to take {left}."


def _bounds(step: Elimination) -> str:
    total, others = step.within.total or 0, step.others
    least = sum(DIGITS[mask][0] for mask in others.values())
    most = sum(DIGITS[mask][-1] for mask in others.values())
    too_high, too_low = DIGITS[step.before][-1] > total - least, DIGITS[step.before][0] < total - most
    if too_high and too_low:
        reach, bound = f"{least} to {most}", f"from {total - most} to {total - least}"
    elif too_high:
        reach, bound = f"at least {least}", f"at most {total - least}"
    else:
        reach, bound = f"at most {most}", f"at least {total - most}"
    verb = "is" if len(others) == 1 else "make"
    return f"{_candidates(others)} {verb} {reach}, so {step.cell.name} {_set(step.before)} is {bound}"


def _run(run: Run) -> str:
    span = run.cells[0].name + (f"–{run.cells[-1].name}" if len(run.cells) > 1 else "")
    return f"the {run.total} {run.direction} ({span})" if run.total else f"the unclued run {run.direction} ({span})"


def _clue(run: Run) -> str:
    return f"the {run.direction} clue in {run.head.name}"


def _cells_of(runs: Iterable[Run]) -> tuple[str, ...]:
    """With their clues, so that the picture can light those up too."""
    cells = (cell for run in runs for cell in ((run.head, *run.cells) if run.total else run.cells))
    return tuple(dict.fromkeys(cell.name for cell in cells))


def _candidates(masks: Mapping[Cell, int]) -> str:
    return listed(f"{cell.name} {_set(mask)}" for cell, mask in masks.items())


def _set(mask: int) -> str:
    """Such as {1,2} or {1,4–9}."""
    parts = []
    for _, group in groupby(enumerate(DIGITS[mask]), key=lambda pair: pair[1] - pair[0]):
        digits = [str(digit) for _, digit in group]
        parts += [f"{digits[0]}–{digits[-1]}"] if len(digits) > 3 else digits
    return "{" + ",".join(parts) + "}"


def _sum(mask: int) -> str:
    return "+".join(map(str, DIGITS[mask]))


def _cells(count: int) -> str:
    return f"{_NUMBERS[count]} cell{'' if count == 1 else 's'}"


def _a(digit: int) -> str:
    return f"an {digit}" if digit == 8 else f"a {digit}"


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
