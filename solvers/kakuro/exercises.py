"""The questions of the kakuro course, and why each wrong digit is wrong."""

from collections.abc import Iterator, Sequence
from functools import partial

from solvers.grid import Cell, parse_cell
from solvers.kakuro import reasons, techniques
from solvers.kakuro.digits import DIGITS, bit, usable
from solvers.kakuro.keys import KakuroKeypad
from solvers.kakuro.ladder import Elimination, Position, Remainder
from solvers.kakuro.network import Network
from solvers.kakuro.phrases import cells_of, digits_in, run_name
from solvers.kakuro.puzzle import PUZZLE
from solvers.kakuro.rules import Board, digits_shown, runs_of
from solvers.lessons import Exercise, Workshop
from solvers.numbers.questions import plain_position, which_number
from solvers.pad import View
from solvers.puzzle import Marks, Remark
from solvers.wording import Template, Text, joined, listed

_KEYS = range(1, 10)
_PAIR_NEEDS_IT = Template("{cells} can hold only {digits}, so they need both. That leaves no {digit} for {cell}.")
_NO_OTHER_PLACE = Template(
    "Every combination for {run} has a digit that only {cell} can take. With {digit} there, it would be left out."
)
_TOTALS_DIFFER = Template(
    "With {digit} in {cell}, the other empty cells of those runs would add up to {across} by the across clues, "
    "but to {down} by the down clues."
)
_CANNOT_MAKE = Template(
    "With {digit} in {cell}, {run} would need {left} more. With no digit twice, that cannot be made from {cells}."
)


def marked(board: Board, name: str, *directions: str) -> Marks:
    """A cell, with its run in each of these directions."""
    cell = parse_cell(name, board.height, board.width)
    runs = [run for run in runs_of(board) if cell in run.cells and run.direction in directions]
    return Marks(focus=(name,), context=cells_of(runs))


def guided(board: Board, moves: Sequence[tuple[str, int, tuple[str, ...], Text, Text]], _: Workshop) -> Exercise:
    """Each move is a cell, its digit, the runs to look at, what is said before, and what is said after."""
    questions = []
    for name, digit, directions, before, after in moves:
        lead = Remark(before, marked(board, name, *directions))
        why_not = partial(_why_not, board, name, directions[0], None)
        questions.append(which_number(PUZZLE, board, lead, digit, after, why_not, _KEYS, {}))
        board = PUZZLE.play(board, f"{name} {digit}", 0).board
    return tuple(questions)


def practice(technique: str, workshop: Workshop) -> Exercise:
    board, hint = plain_position(PUZZLE, technique, workshop)
    found = _position(board).deduce(workshop.budget)
    assert found is not None, "a practice position has a next digit"
    name, step = found.cell.name, found.steps[-1] if found.steps else None
    runs = [part.run for part in step.within] if step else found.involved
    look, why, notes = hint.stages[0].text, hint.stages[1].text, {}
    if technique == techniques.IN_AND_OUT:
        named = listed(map(run_name, runs))
        look = Text("Take {runs}. Add up what the across runs still need, and then the down runs.", runs=named)
    elif technique != techniques.LAST_CELL:
        keypad = KakuroKeypad(board, View(cursor=name))
        combinations = dict(zip(keypad.runs, keypad.lines(in_words=False), strict=True))
        look = joined([look, *(combinations[run] for run in runs)], "\n")
        if step:  # the pencil marks are given, so where they come from needs no telling
            notes = {cell.name: DIGITS[mask] for cell, mask in step.candidates.items()}
            why = _by_pencil_marks(step)
    lead, why = Remark(look, Marks(focus=(name,), context=cells_of(runs))), joined([why, hint.stages[-1].text])
    why_not = partial(_why_not, board, name, runs[0].direction, step)
    return (which_number(PUZZLE, board, lead, found.digit, why, why_not, _KEYS, notes),)


def _by_pencil_marks(step: Elimination) -> Text:
    part, setting = step.within[0], None
    if step.technique == techniques.ONLY_PLACE:
        setting = reasons.options(part)
    elif step.technique == techniques.BOUNDS and part.used:
        setting = reasons.needs(part)
    return joined([Text("Braces show what a cell can still be."), setting, reasons.reason(step, is_last=True)])


def _position(board: Board) -> Position:
    network = Network(board.squares)
    return Position(network, {network.numbers[cell]: digit for cell, digit in digits_shown(board).items()})


def _why_not(board: Board, name: str, direction: str, step: Elimination | None, digit: int) -> Remark:
    """The plainest objection, from the run in this direction if it has one."""
    position, cell = _position(board), parse_cell(name, board.height, board.width)
    parts = [position.remainder(run) for run in position.network.runs_at[position.network.numbers[cell]]]
    for part in sorted(parts, key=lambda part: part.run.direction != direction):
        if not usable(len(part.cells), part.total, part.used) & bit(digit):
            return Remark(_against_run(part, cell, digit), Marks(context=cells_of([part.run])))
    assert step is not None, "without a step, the two runs leave one digit"
    return Remark(next(_against_step(step, digit)), Marks(context=cells_of(part.run for part in step.within)))


def _against_run(part: Remainder, cell: Cell, digit: int) -> Text:
    left, others = (part.total or 0) - digit, [other.name for other in part.cells if other != cell]
    if part.used & bit(digit):
        sentence = Template("With {digit} in {cell}, {run} would have that digit twice.")
    elif not others:
        sentence = Template("With {digit} in {cell}, {run} would add up to {sum} instead.")
    elif left <= 0:
        sentence = Template("With {digit} in {cell}, {run} would reach {sum} before it is full.")
    elif len(others) > 1:
        return joined([reasons.options(part), Text("No combination has the digit {digit}.", digit=digit)])
    elif left > 9:
        sentence = Template("With {digit} in {cell}, {run} would need {left} in {other}, but 9 is the most.")
    else:
        sentence = Template("With {digit} in {cell}, {run} would need {left} in {other}, and so have that digit twice.")
    run, made = run_name(part.run), part.run.total - left
    return sentence.fill(digit=digit, cell=cell.name, run=run, sum=made, left=left, other=listed(others))


def _against_step(step: Elimination, digit: int) -> Iterator[Text]:
    """The technique's own objection comes first."""
    part, name = step.within[0], step.cell.name
    if step.technique == techniques.IN_AND_OUT:
        totals = {"across": 0, "down": 0}
        for side in step.within:
            totals[side.run.direction] += (side.total or 0) - (digit if step.cell in side.cells else 0)
        yield _TOTALS_DIFFER.fill(digit=digit, cell=name, **totals)
    if step.technique == techniques.ONLY_PLACE:
        yield _NO_OTHER_PLACE.fill(run=run_name(part.run), cell=name, digit=digit)
    cells, masks = list(step.others), tuple(step.others.values())
    for first, second in techniques.locked_pairs(masks):
        if (taken := masks[first] | masks[second]) & bit(digit):
            pair = listed([cells[first].name, cells[second].name])
            yield _PAIR_NEEDS_IT.fill(cells=pair, digits=digits_in(taken), digit=digit, cell=name)
    options = listed(
        Text("{cell} ({digits})", cell=cell.name, digits=listed(DIGITS[mask], "or"))
        for cell, mask in step.others.items()
    )
    left = (part.total or 0) - digit
    yield _CANNOT_MAKE.fill(digit=digit, cell=name, run=run_name(part.run), left=left, cells=options)
