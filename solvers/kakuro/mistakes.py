"""Finding the wrong digits on a board, and showing why one is wrong."""

from collections.abc import Mapping
from typing import NamedTuple

from solvers.grid import Cell
from solvers.kakuro.diagnosis import evident_obstacle, hidden_obstacle, wrong_digits
from solvers.kakuro.digits import SUM, bit, combinations
from solvers.kakuro.network import Network
from solvers.kakuro.phrases import CELLS, cells_of, run_name
from solvers.kakuro.rules import Board, Fault, Run, digits_shown, faults
from solvers.kakuro.techniques import MISTAKE
from solvers.numbers.entries import written
from solvers.puzzle import Budget, Hint, Marks, PuzzleError, Remark
from solvers.wording import Template, Text, joined, listed

_WRONG = Template("{count} digit is wrong: {cells}.", "{count} digits are wrong: {cells}.")
_SOUND = Template("No mistakes so far, with {count} cell to go.", "No mistakes so far, with {count} cells to go.")
_OTHERS = Template("{count} other digit is wrong too.", "{count} other digits are wrong too.")
_REPEATED = Template("{run} has the digit {digit} in {cells}, but a run cannot repeat a digit.")
_OUT_OF_REACH = Template("{run} still needs {total} from {cells}, and its unused digits cannot make that.")
_OVERSHOT = Template("{run} already adds up to {total}, with {cells} still to fill.")
_HIDDEN = Template("The digit in {cell} breaks no rule yet, but the puzzle cannot be finished with it there.")


class Review(NamedTuple):
    network: Network
    digits: dict[int, int]
    wrong: list[int]


def review(board: Board, budget: Budget) -> Review:
    """Raises PuzzleError if the clues themselves have no solution."""
    network = Network(board.squares)
    if obstacle := evident_obstacle(network, budget):
        raise PuzzleError(obstacle.text)
    entries = {network.numbers[cell]: digit for cell, digit in written(board.history).items()}
    digits = network.given | entries
    wrong = wrong_digits(network, network.given, entries, budget)
    if wrong is None and network.given:
        # A file does not say which of its digits were printed and which were pencilled in.
        wrong = wrong_digits(network, {}, digits, budget)
    if wrong is None:
        raise PuzzleError(hidden_obstacle(network, budget).text)
    return Review(network, digits, wrong)


def check(board: Board, budget: Budget) -> Remark:
    network, digits, wrong = review(board, budget)
    if wrong:
        names = tuple(network.cells[cell].name for cell in sorted(wrong))
        return Remark(_WRONG.fill(count=len(names), cells=listed(names, most=12)), Marks(wrong=names))
    if not digits:
        return Remark(Text("There is nothing to check yet: the board is empty."))
    if left := len(network.cells) - len(digits):
        return Remark(_SOUND.fill(count=left))
    return Remark(Text("Every run is right. The puzzle is solved."))


def mistake_hint(board: Board, reviewed: Review, asked: Cell | None = None) -> Hint:
    """For the wrong digit that was asked about, or else the one that is plainest to see."""
    network, _, wrong = reviewed
    shown, broken = digits_shown(board), faults(board)
    runs = {network.cells[cell]: [network.run(run) for run in network.runs_at[cell]] for cell in wrong}
    fault_at = {cell: fault for fault in reversed(broken) for cell in fault.cells}
    stuck = {cell: run for cell in runs for run in runs[cell] if _is_stuck(run, shown)}
    cell = min(runs, key=lambda cell: (cell != asked, cell not in fault_at, cell not in stuck))
    if cell in fault_at:
        run, why = fault_at[cell].run, _broken(fault_at[cell])
    elif cell in stuck:
        run = stuck[cell]
        used, empty = _filled(run, shown)
        if SUM[used] < run.total:
            why = _OUT_OF_REACH.fill(run=run_name(run, opening=True), total=run.total - SUM[used], cells=CELLS[empty])
        else:
            why = _OVERSHOT.fill(run=run_name(run, opening=True), total=SUM[used], cells=CELLS[empty])
    else:
        run, why = max(runs[cell], key=lambda run: len(run.cells)), _HIDDEN.fill(cell=cell.name)
    if asked and asked != cell:
        where = Text("Before {cell}, fix the mistake in {run}.", cell=asked.name, run=run_name(run))
    else:
        where = Text("There is a mistake in {run}.", run=run_name(run))
    answer = Text("The {digit} in {cell} is wrong: clear it.", digit=shown[cell], cell=cell.name)
    if len(wrong) > 1:
        answer = joined([answer, _OTHERS.fill(count=len(wrong) - 1)])
    marks = Marks(context=cells_of([run]))
    stages = Remark(where, marks), Remark(why, marks), Remark(answer, Marks(context=marks.context, wrong=(cell.name,)))
    return Hint(MISTAKE, stages, (cell.name,), f"{cell.name} clear")


def _broken(fault: Fault) -> Text:
    run = run_name(fault.run, opening=True)
    if fault.repeated:
        return _REPEATED.fill(run=run, digit=fault.repeated, cells=listed(cell.name for cell in fault.cells))
    return Text("{run} is full, but its digits do not add up to {total}.", run=run, total=fault.run.total)


def _filled(run: Run, shown: Mapping[Cell, int]) -> tuple[int, int]:
    """The digits in the run, and how many of its cells are empty."""
    return sum({bit(shown[cell]) for cell in run.cells if cell in shown}), sum(cell not in shown for cell in run.cells)


def _is_stuck(run: Run, shown: Mapping[Cell, int]) -> bool:
    used, empty = _filled(run, shown)
    return bool(run.total and empty and not combinations(empty, run.total - SUM[used], used))
