"""Solving a square as it was set, and telling one solution from several and from none."""

from msgspec.structs import replace

from solvers.antimagic.formats import write_numbers
from solvers.antimagic.rules import Numbers, Square, cell_at, differing
from solvers.antimagic.search import backtrack, brute, propagate
from solvers.antimagic.sentences import NO_ARRANGEMENT, cell_names, evident_flaw
from solvers.numbers.entries import NOBODY, Turn
from solvers.options import chosen
from solvers.puzzle import Budget, GaveUp, Marks, Solution
from solvers.wording import Template, Text, joined, listed, verbatim

METHODS = {"propagate": propagate, "backtrack": backtrack, "brute": brute}

_NO_SUCH_METHOD = Template("{typed} is not a method for antimagic squares. Choose {names}.")
_MAYBE_SEVERAL = Text("The search stopped before it could tell whether this solution is the only one.")
_SEVERAL = Template("This square has more than one solution. Two of them differ at {cells}.")


def solve(square: Square, budget: Budget, method: str | None) -> Solution[Square]:
    search = METHODS[chosen(method, METHODS, _NO_SUCH_METHOD, "propagate")]
    givens, as_set = square.givens, Square(square.givens)
    if flaw := evident_flaw(givens):
        return Solution(status="impossible", steps=0, message=flaw.text, board=as_set, marks=flaw.marks)

    before = budget.steps
    found: list[Numbers] = []
    try:
        for solution in search(givens, budget):
            # A solution turned half round is another, provided that the givens do not move.
            turned = solution[::-1]
            found += [solution] if differing(givens, turned) else [solution, turned]
            if len(found) > 1:
                break
    except GaveUp as reason:
        if found:
            return replace(_solved(as_set, found[0], budget.steps - before), message=_MAYBE_SEVERAL)
        message = joined([reason.text, Text("The square may still have a solution.")])
        return Solution(status="gave_up", steps=budget.steps - before, message=message, board=as_set)
    if not found:
        return Solution(status="impossible", steps=budget.steps - before, message=NO_ARRANGEMENT, board=as_set)
    solved = _solved(as_set, found[0], budget.steps - before)
    if len(found) == 1:
        return replace(solved, unique=True)
    cells = cell_names(differing(found[0], found[1]), square.order)
    marks = Marks(context=cells) if any(givens) else Marks()
    return replace(solved, unique=False, message=_SEVERAL.fill(cells=listed(cells, most=8)), marks=marks)


def _solved(square: Square, numbers: Numbers, steps: int) -> Solution[Square]:
    entries = tuple(
        (cell_at(cell, square.order), numbers[cell]) for cell, given in enumerate(square.givens) if not given
    )
    board, text = Square(square.givens, (Turn(NOBODY, entries),) if entries else ()), write_numbers(numbers)
    return Solution(status="solved", steps=steps, solution=text, text=verbatim(text), board=board)
