"""Why a puzzle or a position has no solution."""

from collections.abc import Iterator, Mapping

from solvers.kakuro.digits import sum_range
from solvers.kakuro.findings import BadClue, Clash, Obstacle, Unbalanced, WrongGivens
from solvers.kakuro.network import Network
from solvers.kakuro.rules import Run
from solvers.kakuro.search import exact, solutions
from solvers.puzzle import Budget, GaveUp

_NEAR_RUNS = 40
_SUSPECTS = 120  # clues to try mending, nearest the contradiction first
_REPAIR_STEPS = 80_000


def evident_obstacle(network: Network, budget: Budget) -> Obstacle | None:
    """A fault that shows without search. One mistyped clue could otherwise keep a search busy for ever."""
    for run, (total, cells) in enumerate(zip(network.totals, network.members, strict=True)):
        if len(cells) > 9 or (total is not None and total not in sum_range(len(cells))):
            return BadClue(network.run(run))
    for region in _regions(network):
        if all(network.totals[run] for run in region):
            across = sum(network.totals[run] or 0 for run in region if network.is_across(run))
            down = sum(network.totals[run] or 0 for run in region) - across
            if across != down:
                return _unbalanced(network, region, across, down, budget)
    return None


def hidden_obstacle(network: Network, budget: Budget) -> Obstacle:
    """The fault in a puzzle that search has found to have no solution."""
    try:
        if network.given and (wrong := wrong_digits(network, {}, network.given, budget)):
            return WrongGivens(tuple((network.cell(cell), network.given[cell]) for cell in wrong))
        stuck = network.propagate(network.candidates({}), exact, budget)
    except GaveUp:
        return Clash(None)
    return Clash(network.run(stuck) if stuck >= 0 else None)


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


def _regions(network: Network) -> Iterator[list[int]]:
    seen: set[int] = set()
    for run in range(len(network.totals)):
        if run not in seen:
            region = network.nearby([run])
            seen.update(region)
            yield region


def _unbalanced(network: Network, region: list[int], across: int, down: int, budget: Budget) -> Unbalanced:
    cells = tuple(map(network.cell, sorted({cell for run in region for cell in network.members[run]})))
    allowance = Budget(budget.seconds_left, _REPAIR_STEPS)
    repairs: dict[int, list[tuple[Run, int]]] = {0: [], 1: [], 2: []}  # by how many solutions they give
    near = None
    try:
        stuck = network.propagate(network.candidates(network.given), exact, allowance, region)
        suspects = region
        if stuck >= 0:
            near, suspects = network.run(stuck), network.nearby([stuck])
        for run in suspects[:_SUSPECTS]:
            total = (network.totals[run] or 0) + (down - across if network.is_across(run) else across - down)
            if total in sum_range(len(network.members[run])):
                repairs[_solutions_if(network, run, total, suspects, allowance)].append((network.run(run), total))
    except GaveUp:
        pass  # the totals already prove that there is no solution
    return Unbalanced(cells, across, down, tuple(repairs[1] or repairs[2]), near)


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
