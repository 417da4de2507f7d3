"""Choosing the hint for a position: a mistake first, then the simplest step, and search only when none is left."""

from collections.abc import Iterable

from solvers.antimagic import explain
from solvers.antimagic.ladder import CHAINED, HARD, Step, climb, steps_from
from solvers.antimagic.notes import Notes
from solvers.antimagic.review import Review, review
from solvers.antimagic.rules import Numbers, Square, is_antimagic, lines_of_order
from solvers.antimagic.sentences import cell_names
from solvers.grid import parse_cell
from solvers.puzzle import Budget, Hint, Marks, PuzzleError, Remark
from solvers.wording import Template, Text, listed

_FINISHED = Text("The square is finished: its sums are all different and consecutive.")
_GIVEN = Template("{cell} is given, so its {number} is right. Ask about an empty cell.")
_FINE = Template("The {number} in {cell} is fine: the square can be finished with it there.")


def check(square: Square, budget: Budget) -> Remark:
    if is_antimagic(square.numbers):
        return Remark(_FINISHED)
    verdict = review(square, budget)
    if verdict.verdict != "sound":
        return _fault(verdict)
    if square.numbers == square.givens:
        return Remark(Text("Nothing has been written yet, and the square can be finished."))
    return Remark(Text("So far, so good: the square can be finished from here."))


def hint(square: Square, budget: Budget, cell_name: str | None) -> Hint:
    numbers, order = square.numbers, square.order
    if is_antimagic(numbers):
        raise PuzzleError(_FINISHED)
    cell = None
    if cell_name is not None:
        asked = parse_cell(cell_name, order, order)
        cell = asked.row * order + asked.col
        if square.givens[cell]:
            raise PuzzleError(_GIVEN.fill(cell=asked.name, number=numbers[cell]))
    verdict = review(square, budget)
    if verdict.clear:
        return _mistake(verdict, cell)
    if cell is None:
        step = next(steps_from(numbers, CHAINED), None)
        return _explained(step) if step else _searched(numbers, verdict.solution, None)
    if numbers[cell]:
        raise PuzzleError(_FINE.fill(cell=asked.name, number=numbers[cell]))
    return _about(cell, numbers, verdict.solution, budget)


def _about(cell: int, numbers: Numbers, solution: Numbers, budget: Budget) -> Hint:
    """The step that fills this cell, after the fewest of the usual steps elsewhere."""
    filled = list(numbers)
    earlier: list[Step] = []
    for step in climb(numbers, CHAINED, budget):
        steps = steps_from(tuple(filled), max(step.level, HARD) if earlier else CHAINED)
        if direct := next((found for found in steps if found.cell == cell), None):
            return _explained(direct, tuple(earlier))
        earlier.append(step)
        filled[step.cell] = step.number
    return _searched(numbers, solution, cell)


def _names_along(lines: Iterable[int], order: int, *others: int) -> tuple[str, ...]:
    return cell_names([*others, *(cell for line in lines for cell in lines_of_order(order)[line])], order)


def _explained(step: Step, earlier: tuple[Step, ...] = ()) -> Hint:
    order, target = step.notes.order, (step.name,)
    lines = [line for insight in step.insights for line in insight.lines]
    cells = [cell for insight in step.insights for cell in insight.cells]
    evidence = _names_along([*step.lines, *lines], order, *cells, *(other.cell for other in earlier))
    if step.technique in ("only place", "only line") and not (earlier or step.insights):
        # The place is the answer, so the first picture must not give it away.
        first = Marks(context=cell_names(step.notes.allowed, order))
    else:
        first = Marks(focus=target, context=_names_along(step.lines, order))
    stages = (
        Remark(explain.where(step, earlier), first),
        Remark(explain.why(step, earlier), Marks(focus=target, context=evidence)),
        Remark(explain.answer(step), Marks(focus=target)),
    )
    return Hint(step.named_for, stages, target, f"{step.name} {step.number}")


def _searched(numbers: Numbers, solution: Numbers, cell: int | None) -> Hint:
    notes = Notes(numbers)
    fullest = {at: min((len(notes.gaps[line]), line) for line in notes.through[at]) for at in notes.allowed}
    if cell is None:
        cell = min(fullest, key=lambda at: (notes.candidates[at].bit_count(), fullest[at][0]))
    name, line = notes.name_of(cell), fullest[cell][1]
    marks = Marks(focus=(name,), context=_names_along([line], notes.order))
    where, why, answer = explain.search_stages(notes, cell, line, solution[cell])
    stages = (Remark(where, marks), Remark(why, marks), Remark(answer, Marks(focus=(name,))))
    return Hint("search", stages, (name,), f"{name} {solution[cell]}")


def _fault(verdict: Review) -> Remark:
    names = cell_names(verdict.clear, verdict.order)
    context = cell_names(clash.cells, verdict.order) if (clash := verdict.clash) else ()
    marks = Marks(focus=names) if verdict.verdict == "unknown" else Marks(wrong=names, context=context)
    return Remark(explain.fault(verdict), marks)


def _mistake(verdict: Review, asked: int | None) -> Hint:
    if verdict.verdict == "wrong" and asked in verdict.clear:
        verdict = verdict._replace(clear=(asked,))
    names, fault = cell_names(verdict.clear, verdict.order), _fault(verdict)
    rows = sorted({cell // verdict.order for cell in verdict.clear})
    where = Remark(explain.mistake_where(verdict, rows), Marks(context=_names_along(rows, verdict.order)))
    answer = Remark(Text("Clear {cells}.", cells=listed(names, most=20)), fault.marks)
    technique = "step back" if verdict.verdict == "unknown" else "mistake"
    return Hint(technique, (where, fault, answer), names, ", ".join(f"{name} clear" for name in names))
