"""A lesson's question about a grid of numbers: which one goes in this cell?"""

from collections.abc import Callable, Collection, Iterable

from solvers.lessons import Choice, Figure, Page, Question, Workshop
from solvers.puzzle import BoardT, Hint, Marks, Puzzle, Remark
from solvers.wording import Text, verbatim

ON_THE_PAD = Text(
    "On a real board, the arrows move a cursor. A number goes where it stands, and it moves on by itself. "
    "While Notes is on, numbers are only pencilled in."
)
_MOST_COMPARED = 4
_COMPARING_STEPS = 1500  # not seconds, so that a seed always gives the same position


def plain_position(
    puzzle: Puzzle[BoardT], technique: str, workshop: Workshop, is_typical: Callable[[BoardT], bool] = lambda _: True
) -> tuple[BoardT, Hint]:
    """A fresh position like the lesson's example, and its hint. Of a few, it is the one that takes least explaining."""
    budget, found = workshop.budget, list[tuple[BoardT, Hint]]()
    while not found or (len(found) < _MOST_COMPARED and budget.steps < _COMPARING_STEPS):
        if is_typical(board := puzzle.practice(technique, workshop.rng, budget).board):
            found.append((board, puzzle.hint(board, budget)))
    return min(found, key=lambda position: len(position[1].text))


def which_number(
    puzzle: Puzzle[BoardT],
    board: BoardT,
    lead: Remark,
    answer: int,
    why: Text,
    why_not: Callable[[int], Remark],
    keys: Iterable[int],
    notes: dict[str, tuple[int, ...]],
    used: Collection[int] = (),
) -> Question:
    """About the cell that `lead` has in focus. Each verdict shows the board with that number in it."""
    (cell,) = lead.marks.focus

    def choice(number: int) -> Choice:
        label = verbatim(str(number))
        if number in used:
            return Choice(label)
        if number == answer:
            text, marks = why, lead.marks
        else:
            objection = why_not(number)
            text, marks = objection.text, Marks(wrong=(cell,), context=objection.marks.context)
        others = {name: noted for name, noted in notes.items() if name != cell}
        figure = Figure(puzzle.play(board, f"{cell} {number}", 0).board, marks, others)
        return Choice(label, Page(text, figure), number == answer)

    ask = Text("Which number goes in {cell}?", cell=cell)
    return Question(Page(lead.text, Figure(board, lead.marks, notes)), ask, tuple(map(choice, keys)))
