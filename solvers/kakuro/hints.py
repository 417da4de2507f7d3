"""Hints and checks, starting from the digits on the board. A mistake comes before anything else."""

from collections.abc import Iterator
from typing import NamedTuple

from solvers.entries import EMPTY, write_entries, written
from solvers.grid import Cell, parse_cell
from solvers.kakuro import sentences
from solvers.kakuro.diagnosis import evident_obstacle, hidden_obstacle, solution_with, wrong_digits
from solvers.kakuro.digits import SIZE, SUM, bit, combinations
from solvers.kakuro.findings import Deduction, Mistake, Remainder
from solvers.kakuro.ladder import Position
from solvers.kakuro.network import Network
from solvers.kakuro.rules import NOBODY, Board, Clue, digits_shown, faults, is_solved, loosened
from solvers.kakuro.search import exact, solutions
from solvers.kakuro.techniques import CHOICE, SEARCH
from solvers.puzzle import Budget, Hint, PuzzleError, Remark

_LONGEST_DIRECT_PROOF = 2  # for a chosen cell; past this, its neighbours are the better way in


class _Review(NamedTuple):
    network: Network
    digits: dict[int, int]
    wrong: list[int]


def check(board: Board, budget: Budget) -> Remark:
    network, digits, wrong = _review(board, budget)
    return sentences.verdict([network.cell(cell) for cell in wrong], len(digits), len(network.cells))


def hint(board: Board, budget: Budget, name: str | None = None) -> Hint:
    if is_solved(board):
        raise PuzzleError("The puzzle is finished, so there is nothing to hint at.")
    asked = None if name is None else parse_cell(name, board.height, board.width)
    if asked and isinstance(board.squares[asked.row][asked.col], Clue):
        raise PuzzleError(f"{asked.name} is a black cell. Ask about a white one.")
    review = network, digits, wrong = _review(board, budget)
    if wrong:
        return sentences.mistake_hint(_mistake(board, review, asked), asked)
    position = Position(network, digits)
    if asked is None:
        return sentences.deduction_hint(position.deduce(budget) or _searched(position, budget))
    target = network.numbers[asked]
    if target in digits:
        raise PuzzleError(f"The {digits[target]} in {asked.name} is right. Ask about an empty cell.")
    return sentences.deduction_hint(_reach(position, target, budget), asked=True)


def walkthrough(board: Board, budget: Budget) -> Iterator[Hint]:
    while (review := _review(board, budget)).wrong:
        mistake = _mistake(board, review, None)
        yield sentences.mistake_hint(mistake, None)
        if mistake.cell not in written(board.history):
            board = loosened(board)
        board = Board(board.squares, write_entries(board.history, {mistake.cell: EMPTY}, NOBODY)[0])
    position = Position(review.network, review.digits)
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
        position.place(review.network.numbers[deduction.cell], deduction.digit)


def _review(board: Board, budget: Budget) -> _Review:
    """Raises PuzzleError if the clues themselves have no solution."""
    network = Network(board.squares)
    if obstacle := evident_obstacle(network, budget):
        raise PuzzleError(sentences.obstacle(obstacle).text)
    entries = {network.numbers[cell]: digit for cell, digit in written(board.history).items()}
    digits = network.given | entries
    wrong = wrong_digits(network, network.given, entries, budget)
    if wrong is None and network.given:
        # A file does not say which of its digits were printed and which were pencilled in.
        wrong = wrong_digits(network, {}, digits, budget)
    if wrong is None:
        raise PuzzleError(sentences.obstacle(hidden_obstacle(network, budget)).text)
    return _Review(network, digits, wrong)


def _mistake(board: Board, review: _Review, asked: Cell | None) -> Mistake:
    """The wrong digit that was asked about, or else the one that is plainest to see."""
    network, digits, wrong = review
    shown, broken = digits_shown(board), faults(board)
    mistakes = []
    for number in wrong:
        cell, runs = network.cell(number), tuple(map(network.run, network.runs_at[number]))
        fault = next((fault for fault in broken if cell in fault.cells), None)
        unfillable = None
        for run in runs:
            used = sum({bit(shown[other]) for other in run.cells if other in shown})
            empty = tuple(other for other in run.cells if other not in shown)
            if run.total and empty and not combinations(len(empty), run.total - SUM[used], used):
                unfillable = Remainder(run, run.total - SUM[used], used, empty)
        mistakes.append(Mistake(cell, digits[number], runs, len(wrong) - 1, fault, unfillable))
    return min(mistakes, key=lambda mistake: (mistake.cell != asked, not mistake.fault, not mistake.unfillable))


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
    worked_out = ((network.cell(cell), digit) for cell, digit in position.digits.items() if cell not in start)
    return found._replace(after=tuple((cell, digit) for cell, digit in worked_out if cell in involved))
