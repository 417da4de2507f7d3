"""Solving a puzzle as it was set: one solution, several, or none and why."""

from itertools import starmap

from solvers.grid import Cell
from solvers.kakuro import sentences
from solvers.kakuro.diagnosis import evident_obstacle, hidden_obstacle
from solvers.kakuro.formats import write_squares
from solvers.kakuro.network import Network
from solvers.kakuro.rules import Board, with_digits
from solvers.kakuro.search import solutions
from solvers.puzzle import Budget, GaveUp, Marks, Solution


def solve(board: Board, budget: Budget) -> Solution[Board]:
    network = Network(board.squares)
    found: list[list[int]] = []
    finished = True
    obstacle = evident_obstacle(network, budget)
    if obstacle is None:
        try:
            found.extend(solutions(network, network.candidates(network.given), budget))
        except GaveUp as error:
            if not found:
                return Solution(status="gave_up", steps=budget.steps, message=str(error))
            finished = False
    if not found:
        remark = sentences.obstacle(obstacle or hidden_obstacle(network, budget))
        return Solution(
            status="impossible", steps=budget.steps, message=remark.text, board=Board(board.squares), marks=remark.marks
        )

    digits = dict(zip(starmap(Cell, network.places), found[0], strict=True))
    differences = [
        (cell, digit, other) for (cell, digit), other in zip(digits.items(), found[-1], strict=True) if digit != other
    ]
    text = write_squares(board.squares, digits)
    for cell in network.given:
        del digits[network.cell(cell)]
    return Solution(
        status="solved",
        steps=budget.steps,
        unique=not differences if finished else None,
        solution=text,
        text=text,
        message=sentences.several(differences) if differences else "" if finished else sentences.UNIQUENESS_UNKNOWN,
        board=with_digits(board, digits),
        marks=Marks(focus=tuple(cell.name for cell, _, _ in differences)),
    )
