"""Solving a square as it was set, and telling one solution from several and from none."""

from solvers.antimagic import sentences
from solvers.antimagic.formats import write_numbers
from solvers.antimagic.rules import LEAST_ORDER, SOLVER, Numbers, Square, cell_at, clashes
from solvers.antimagic.search import backtrack, brute, propagate
from solvers.entries import Turn
from solvers.options import chosen
from solvers.puzzle import Budget, GaveUp, Marks, Solution

METHODS = ("propagate", "backtrack", "brute")


def solve(square: Square, budget: Budget, method: str | None) -> Solution[Square]:
    method = chosen(method, METHODS, "method for antimagic squares", METHODS[0])
    givens, order, as_set = square.givens, square.order, Square(square.givens)
    if order < LEAST_ORDER:
        return Solution(status="impossible", steps=0, message=sentences.why_none_exists(order), board=as_set)
    if broken := clashes(givens):
        marks = Marks(wrong=sentences.cell_names(broken[0].cells, order))
        message = f"{sentences.NO_SOLUTION} {sentences.clash(broken[0], order)}"
        return Solution(status="impossible", steps=0, message=message, board=as_set, marks=marks)

    before = budget.steps
    found: list[Numbers] = []
    try:
        for solution in (brute if method == "brute" else backtrack if method == "backtrack" else propagate)(
            givens, budget
        ):
            found.append(solution)
            found += _mirror_images(solution, givens)
            if len(found) > 1:
                break
    except GaveUp as reason:
        if not found:
            message = f"{reason} The square may still have a solution."
            return Solution(status="gave_up", steps=budget.steps - before, message=message, board=as_set)
        return _solved(as_set, found[0], budget.steps - before, None, sentences.MAYBE_SEVERAL)
    steps = budget.steps - before
    if not found:
        message = f"{sentences.NO_SOLUTION} {sentences.NO_ARRANGEMENT}"
        return Solution(status="impossible", steps=steps, message=message, board=as_set)
    if len(found) == 1:
        return _solved(as_set, found[0], steps, True)
    differing = tuple(cell for cell, number in enumerate(found[0]) if number != found[1][cell])
    marks = Marks(context=sentences.cell_names(differing, order)) if any(givens) else Marks()
    return _solved(as_set, found[0], steps, False, sentences.several(differing, order), marks)


def _mirror_images(solution: Numbers, givens: Numbers) -> list[Numbers]:
    """A solution turned half round is another, provided that the givens do not move."""
    turned = solution[::-1]
    return [turned] if all(given in (0, number) for given, number in zip(givens, turned, strict=True)) else []


def _solved(
    square: Square, numbers: Numbers, steps: int, unique: bool | None, message: str = "", marks: Marks | None = None
) -> Solution[Square]:
    entries = tuple(
        (cell_at(cell, square.order), number) for cell, number in enumerate(numbers) if not square.givens[cell]
    )
    text = write_numbers(numbers)
    return Solution(
        status="solved",
        steps=steps,
        unique=unique,
        solution=text,
        text=text,
        message=message,
        board=Square(square.givens, (Turn(SOLVER, entries),) if entries else ()),
        marks=marks or Marks(),
    )
