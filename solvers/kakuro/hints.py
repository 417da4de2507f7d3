"""Hints and checks, starting from the digits on the board. A mistake comes before anything else."""

from collections.abc import Iterator

from solvers.grid import Cell, parse_cell
from solvers.kakuro import sentences
from solvers.kakuro.diagnosis import solution_with
from solvers.kakuro.digits import SIZE, bit, exact
from solvers.kakuro.ladder import Deduction, Position
from solvers.kakuro.mistakes import mistake_hint, review
from solvers.kakuro.rules import Board, Clue, is_solved, loosened
from solvers.kakuro.search import solutions
from solvers.kakuro.techniques import CHOICE, SEARCH
from solvers.numbers.entries import EMPTY, NOBODY, written
from solvers.numbers.puzzle import write_entries
from solvers.puzzle import Budget, Hint, PuzzleError
from solvers.wording import Text

_LONGEST_DIRECT_PROOF = 2  # for a chosen cell; past this, its neighbours are the better way in


def hint(board: Board, budget: Budget, name: str | None = None) -> Hint:
    if is_solved(board):
        raise PuzzleError(Text("The puzzle is finished, so there is nothing to hint at."))
    asked = None if name is None else parse_cell(name, board.height, board.width)
    if asked and isinstance(board.squares[asked.row][asked.col], Clue):
        raise PuzzleError(Text("{cell} is a black cell. Ask about a white one.", cell=asked.name))
    reviewed = network, digits, wrong = review(board, budget)
    if wrong:
        return mistake_hint(board, reviewed, asked)
    position = Position(network, digits)
    if asked is None:
        return sentences.deduction_hint(position.deduce(budget) or _searched(position, budget))
    target = network.numbers[asked]
    if target in digits:
        raise PuzzleError(
            Text("The {digit} in {cell} is right. Ask about an empty cell.", digit=digits[target], cell=asked.name)
        )
    return sentences.deduction_hint(_reach(position, target, budget), asked=True)


def walkthrough(board: Board, budget: Budget) -> Iterator[Hint]:
    while (reviewed := review(board, budget)).wrong:
        yield (mistake := mistake_hint(board, reviewed))
        cell = parse_cell(mistake.cells[0], board.height, board.width)
        if cell not in written(board.history):
            board = loosened(board)
        board = Board(board.squares, write_entries(board.history, {cell: EMPTY}, NOBODY)[0])
    position = Position(reviewed.network, reviewed.digits)
    told: set[tuple[Cell, int]] = set()
    while position.masks:
        deduction = position.deduce(budget) or _searched(position, budget)
        for step in deduction.steps[:-1]:
            if (step.cell, step.left) not in told:
                told.add((step.cell, step.left))
                yield sentences.elimination_hint(step)
        if deduction.steps:
            deduction = deduction._replace(technique=deduction.steps[-1].technique, steps=deduction.steps[-1:])
        yield sentences.deduction_hint(deduction)
        position.place(reviewed.network.numbers[deduction.cell], deduction.digit)


def _searched(position: Position, budget: Budget, cell: int | None = None) -> Deduction:
    network = position.network
    masks = network.candidates(position.digits)
    network.propagate(masks, exact, budget)
    if cell is None:
        cell = min(position.masks, key=lambda cell: SIZE[masks[cell]])
    solution = solution_with(network, position.digits, budget)
    assert solution is not None, "a position with no mistake has a solution"
    masks[cell] &= ~bit(solution[cell])
    technique = CHOICE if any(solutions(network, masks, budget)) else SEARCH
    return position.deduction(technique, cell, solution[cell])


def _reach(position: Position, target: int, budget: Budget) -> Deduction:
    """The target's digit, by way of the nearest cells that can be settled."""
    direct = position.deduce(budget, [target])
    if direct and len(direct.steps) <= _LONGEST_DIRECT_PROOF:
        return direct
    network, start = position.network, dict(position.digits)
    runs = network.nearby(network.runs_at[target])
    nearest = list(dict.fromkeys([target, *(cell for run in runs for cell in network.members[run])]))
    while True:
        empty = [cell for cell in nearest if cell in position.masks]
        plain = next((cell for cell in empty if SIZE[position.masks[cell]] == 1), None)
        found = position.deduce(budget, empty if plain is None else [plain])
        if found is None:
            return _searched(Position(network, start), budget, target)
        if found.cell == network.cells[target]:
            break
        position.place(network.numbers[found.cell], found.digit)
    involved = {cell for run in found.involved for cell in run.cells}
    worked_out = ((network.cells[cell], digit) for cell, digit in position.digits.items() if cell not in start)
    return found._replace(after=tuple((cell, digit) for cell, digit in worked_out if cell in involved))
