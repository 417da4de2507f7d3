"""Why a puzzle or a position has no solution."""

from collections.abc import Iterator, Mapping

from solvers.kakuro.digits import exact, sum_range
from solvers.kakuro.network import Network
from solvers.kakuro.phrases import CELLS, cells_of, clue_name, run_name
from solvers.kakuro.rules import Run
from solvers.kakuro.search import solutions
from solvers.puzzle import Budget, GaveUp, Marks, Remark
from solvers.wording import Template, Text, joined, listed

_NEAR_RUNS = 40
_SUSPECTS = 120  # clues to try mending, nearest the contradiction first
_REPAIR_STEPS = 80_000
_REPAIRS_SHOWN = 5

_TOO_LONG = Template(
    "There is no solution: {run} has {count} cell, and there are only nine digits.",
    "There is no solution: {run} has {count} cells, and there are only nine digits.",
)
_BAD_SUM = Template(
    "There is no solution: {clue} is {total}, but {cells} can only make {sums}.",
    "There is no solution: {clue} is {total}, but {cells} can only make {sums}.",
)
_WRONG_GIVENS = Template(
    "There is no solution with {digits}. Clear it, and there is one.",
    "There is no solution with {digits}. Clear them, and there is one.",
)
_CLASH = Text("There is no solution: each clue is possible, but not all of them together.")
_UNBALANCED = Template(
    "There is no solution: in the region from {first} to {last}, the across clues total {across} "
    "and the down clues {down}, though both count the same cells."
)


def evident_obstacle(network: Network, budget: Budget) -> Remark | None:
    """A fault that shows without search. One mistyped clue could otherwise keep a search busy for ever."""
    for run, (total, cells) in enumerate(zip(network.totals, network.members, strict=True)):
        if len(cells) > 9 or (total is not None and total not in sum_range(len(cells))):
            return _bad_clue(network.run(run))
    for region in _regions(network):
        if all(network.totals[run] for run in region):
            across = sum(network.totals[run] or 0 for run in region if network.is_across(run))
            down = sum(network.totals[run] or 0 for run in region) - across
            if across != down:
                return _unbalanced(network, region, across, down, budget)
    return None


def hidden_obstacle(network: Network, budget: Budget) -> Remark:
    """The fault in a puzzle that search has found to have no solution."""
    try:
        if network.given and (wrong := wrong_digits(network, {}, network.given, budget)):
            digits = {network.cells[cell].name: network.given[cell] for cell in wrong}
            named = (Text("the {digit} in {cell}", digit=digit, cell=cell) for cell, digit in digits.items())
            return Remark(_WRONG_GIVENS.fill(count=len(wrong), digits=listed(named, most=8)), Marks(wrong=(*digits,)))
        stuck = network.propagate(network.candidates({}), exact, budget)
    except GaveUp:
        stuck = -1
    return _located(_CLASH, network, stuck)


def solution_with(network: Network, digits: Mapping[int, int], budget: Budget) -> list[int] | None:
    return next(solutions(network, network.candidates(digits), budget), None)


def wrong_digits(
    network: Network, fixed: Mapping[int, int], doubtful: Mapping[int, int], budget: Budget
) -> list[int] | None:
    """Cells to clear so that some solution holds all the other digits; None if clearing them all would not do."""
    if solution_with(network, {**fixed, **doubtful}, budget):
        return []
    found = list(solutions(network, network.candidates(fixed), budget))
    if not found:
        return None
    solution = found[0]
    if len(found) == 1:
        return [cell for cell, digit in doubtful.items() if solution[cell] != digit]
    kept, wrong = dict(fixed), []
    for cell, digit in doubtful.items():
        if holding := solution if solution[cell] == digit else solution_with(network, kept | {cell: digit}, budget):
            solution, kept[cell] = holding, digit
        else:
            wrong.append(cell)
    if len(wrong) > 1:
        # One early slip that fits another solution would put the blame on all the digits that follow it.
        for slip in doubtful:
            rest = {cell: digit for cell, digit in doubtful.items() if cell != slip}
            if solution_with(network, {**fixed, **rest}, budget):
                return [slip]
    return wrong


def _bad_clue(run: Run) -> Remark:
    length, marks = len(run.cells), Marks(wrong=cells_of([run]))
    if length > 9:
        return Remark(_TOO_LONG.fill(run=run_name(run), count=length), marks)
    totals, clue = sum_range(length), clue_name(run.head, run.direction)
    reach = Text("{least} to {most}", least=totals[0], most=totals[-1]) if len(totals) > 1 else totals[0]
    return Remark(_BAD_SUM.fill(count=length, clue=clue, total=run.total, cells=CELLS[length], sums=reach), marks)


def _located(text: Text, network: Network, stuck: int) -> Remark:
    if stuck < 0:
        return Remark(text)
    run = network.run(stuck)
    where = Text("The clues first clash at {run}.", run=run_name(run))
    return Remark(joined([text, where]), Marks(wrong=cells_of([run])))


def _regions(network: Network) -> Iterator[list[int]]:
    seen: set[int] = set()
    for run in range(len(network.totals)):
        if run not in seen:
            region = network.nearby([run])
            seen.update(region)
            yield region


def _unbalanced(network: Network, region: list[int], across: int, down: int, budget: Budget) -> Remark:
    cells = [network.cells[cell] for run in region for cell in network.members[run]]
    text = _UNBALANCED.fill(first=min(cells).name, last=max(cells).name, across=across, down=down)
    allowance = budget.part(budget.seconds_left, _REPAIR_STEPS)
    repairs: dict[int, list[tuple[Run, int]]] = {0: [], 1: [], 2: []}  # by how many solutions they give
    stuck = -1
    try:
        stuck = network.propagate(network.candidates(network.given), exact, allowance, region)
        suspects = region if stuck < 0 else network.nearby([stuck])
        for run in suspects[:_SUSPECTS]:
            total = (network.totals[run] or 0) + (down - across if network.is_across(run) else across - down)
            if total in sum_range(len(network.members[run])):
                repairs[_solutions_if(network, run, total, suspects, allowance)].append((network.run(run), total))
    except GaveUp:
        pass  # the totals already prove that there is no solution
    best = repairs[1] or repairs[2]
    if not (shown := best[:_REPAIRS_SHOWN]):
        return _located(text, network, stuck)
    changes = (
        Text("{clue} from {old} to {new}", clue=clue_name(run.head, run.direction), old=run.total, new=total)
        for run, total in shown
    )
    advice = Text("Changing {clues} would give a solution.", clues=listed(changes, "or"))
    more = Text("Other changes would too.") if len(best) > len(shown) else None
    return Remark(joined([text, advice, more]), Marks(wrong=cells_of(run for run, _ in shown)))


def _solutions_if(network: Network, run: int, total: int, order: list[int], budget: Budget) -> int:
    """How many solutions (0, 1, or 2 for several) the puzzle would have with another total for the run."""
    typed, network.totals[run] = network.totals[run], total
    try:
        masks = network.candidates(network.given)
        # Most wrong guesses fail close to the contradiction, so look there before trying the whole board.
        if network.propagate(masks, exact, budget, order[:_NEAR_RUNS]) >= 0:
            return 0
        return len(list(solutions(network, masks, budget)))
    finally:
        network.totals[run] = typed
