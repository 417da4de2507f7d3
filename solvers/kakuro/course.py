"""The kakuro course: a guided board, then each technique of the hints with a worked example."""

from functools import partial

from msgspec.structs import replace

from solvers.kakuro import exercises, techniques
from solvers.kakuro.exercises import marked
from solvers.kakuro.phrases import cells_of
from solvers.kakuro.puzzle import PUZZLE
from solvers.kakuro.rules import runs_of
from solvers.lessons import FIRST_BOARD, Course, Figure, Lesson, Page
from solvers.numbers.questions import ON_THE_PAD
from solvers.wording import NOTHING, Text, verbatim

_ACROSS, _DOWN, _BOTH = ("across",), ("down",), ("down", "across")


def _example(text: Text, puzzle: str, cell: str, directions: tuple[str, ...], **notes: tuple[int, ...]) -> Page:
    board = PUZZLE.read(puzzle)
    return Page(text, Figure(board, marked(board, cell, *directions), notes))


def _region(text: Text, puzzle: str, cell: str, *firsts: str, **notes: tuple[int, ...]) -> Page:
    """Marks the runs that start in these cells."""
    board = PUZZLE.read(puzzle)
    runs = [run for run in runs_of(board) if run.cells[0].name in firsts]
    return Page(text, Figure(board, replace(marked(board, cell), context=cells_of(runs)), notes))


def _lesson(
    technique: str, grade: str, title: Text, gist: Text, *pages: Page, rounds: int = 3, parting: Text = NOTHING
) -> Lesson:
    return Lesson(technique, title, gist, grade, pages, partial(exercises.practice, technique), rounds, parting=parting)


_FIRST = PUZZLE.read("# 11\\ 19\\ #\n\\7 2 . 4\\\n\\16 . . .\n# \\11 . .")
_FIRST_MOVES = (
    (
        "C2",
        5,
        _ACROSS,
        Text("The clue 7 is for the two cells to its right: they must add up to 7. That run is called the 7 across."),
        verbatim("2 + 5 = 7."),
    ),
    (
        "B3",
        9,
        _DOWN,
        Text("A clue in the lower half of a dark cell is for the cells below it. B2 and B3 are the 11 down."),
        verbatim("2 + 9 = 11."),
    ),
    (
        "D4",
        3,
        _BOTH,
        Text(
            "No digit may come twice in a run, so the 4 down is 1 and 3, never 2 and 2. "
            "But in which order? D4 must also help to make the 11 across, with just one other digit."
        ),
        Text("A 1 would have left 10 for C4, which is too much for one cell."),
    ),
    ("D3", 1, _DOWN, Text("Finish the 4 down."), verbatim("1 + 3 = 4.")),
    ("C4", 8, _ACROSS, Text("Now finish the 11 across."), verbatim("8 + 3 = 11.")),
    (
        "C3",
        6,
        _BOTH[::-1],
        Text("The last cell has to suit both the 16 across and the 19 down."),
        Text("9 + 6 + 1 = 16 across, and 5 + 6 + 8 = 19 down. You have solved a kakuro!"),
    ),
)

COURSE: Course = (
    Lesson(
        FIRST_BOARD,
        Text("Your first kakuro"),
        Text("The rules, and a tiny board one move at a time"),
        "easy",
        (
            Page(
                Text(
                    "Fill each light cell with a digit from 1 to 9.\n\n"
                    "A line of light cells is called a run. It must add up to its clue, the number in the dark cell "
                    "to its left or above it, with no digit twice.\n\n"
                    "In this finished board, the top run makes 3 as 1 + 2, and the left one makes 4 as 1 + 3. A "
                    "cell is named by its column and row: C3 holds the 5."
                ),
                Figure(PUZZLE.read("# 4\\ 7\\\n\\3 1 2\n\\8 3 5")),
            ),
        ),
        partial(exercises.guided, _FIRST, _FIRST_MOVES),
        rounds=0,
    ),
    _lesson(
        techniques.LAST_CELL,
        "easy",
        Text("Last cell"),
        Text("With one cell left in a run, subtract the others from the clue"),
        _example(
            Text(
                "When a run has just one empty cell, subtract its other digits from the clue.\n\n"
                "The 19 across has 8 + 5 = 13 so far. So C2 is 19 − 13 = 6."
            ),
            "# 17\\ 13\\ 6\\\n\\19 8 . 5\n\\17 . . .",
            "C2",
            _ACROSS,
        ),
        rounds=2,
    ),
    _lesson(
        techniques.ONE_COMBINATION,
        "easy",
        Text("One combination"),
        Text("Very low and very high sums can be made in only one way"),
        _example(
            Text(
                "A combination is a set of digits that makes a sum, in any order. Some sums have just one, and "
                "are the best places to start.\n"
                "In two cells: 3 = 1+2, 4 = 1+3, 16 = 7+9 and 17 = 8+9.\n"
                "In three: 6 = 1+2+3, 7 = 1+2+4, 23 = 6+8+9 and 24 = 7+8+9.\n\n"
                "B2 is in the 3 across, so it is 1 or 2. It is also in the 4 down, so it is 1 or 3. Only 1 "
                "suits both.\n\n"
                "If a run has digits already, subtract them from its clue, and do not use them again."
            ),
            "# 4\\ 10\\\n\\3 . .\n\\11 . .",
            "B2",
            _BOTH,
        ),
    ),
    _lesson(
        techniques.CROSSING,
        "easy",
        Text("Crossing runs"),
        Text("Where a high sum crosses a low one, they may share just one digit"),
        _example(
            Text(
                "Even runs with several combinations may have just one digit in common. Look for a high sum "
                "that crosses a low one.\n\n"
                "The 14 down is 5+9 or 6+8. The 6 across is 1+5 or 2+4. Only 5 is in both lists, so B2 is 5.\n\n"
                "You need not learn the lists: as you play, they are shown for the cell that you are on. Long "
                "lists leave out the plus signs, so 1269 means 1+2+6+9."
            ),
            "# 14\\ 5\\\n\\6 . .\n\\13 . .",
            "B2",
            _BOTH,
        ),
        parting=ON_THE_PAD,
    ),
    _lesson(
        techniques.BOUNDS,
        "medium",
        Text("High and low"),
        Text("A cell must make up what the others cannot reach"),
        _region(
            Text(
                "The small digits show what a cell can still be: the digits that both of its runs can use.\n\n"
                "The 4 across is 1+3, so C2 is 1 or 3. The 14 across is 5+9 or 6+8, but 8 and 9 are too much "
                "for the 8 down, so C3 is 5 or 6."
            ),
            "# 10\\ 8\\\n\\4 . .\n\\14 . .",
            "C2",
            "B2",
            "B3",
            C2=(1, 3),
            C3=(5, 6),
        ),
        _example(
            Text(
                "Now ask how high and how low the rest of the run can go.\n\n"
                "C3 is at most 6. To reach 8 down, C2 must be at least 2. That rules out its 1, so C2 is 3.\n\n"
                "It works the other way too: if the rest of a run must be high, the cell must be low."
            ),
            "# 10\\ 8\\\n\\4 . .\n\\14 . .",
            "C2",
            _DOWN,
            C2=(1, 3),
            C3=(5, 6),
        ),
    ),
    _lesson(
        techniques.ONLY_PLACE,
        "medium",
        Text("Only place"),
        Text("A digit that the run must have may fit just one of its cells"),
        _example(
            Text(
                "Instead of asking what a cell can be, ask where a digit can go. It must be a digit that is in every "
                "combination of the run.\n\n"
                "The 24 across is 7+8+9, so it must have a 7. C3 cannot take it, as the 17 down is 8+9. Nor can D3, "
                "as the 14 down would be 7+7. So B3 is 7."
            ),
            "# 13\\ 17\\ 14\\\n\\20 . . .\n\\24 . . .",
            "B3",
            _ACROSS,
            B3=(7, 8, 9),
            C3=(8, 9),
            D3=(8, 9),
        ),
    ),
    _lesson(
        techniques.LOCKED_PAIR,
        "hard",
        Text("Locked pair"),
        Text("Two cells that share two digits keep them from the rest of the run"),
        _example(
            Text(
                "If two cells of a run can hold only the same two digits, they will use up both, whichever way round. "
                "No other cell of the run can have either.\n\n"
                "C3 and E3 are each 1 or 2. So B3 cannot be 1, and it must be 3."
            ),
            "# 4\\ 3\\ # #\n\\3 . . 16\\ 3\\\n\\15 . . . .\n# # \\8 . .",
            "B3",
            _ACROSS,
            B3=(1, 3),
            C3=(1, 2),
            D3=(7, 9),
            E3=(1, 2),
        ),
    ),
    _lesson(
        techniques.FITTING,
        "hard",
        Text("Fitting combinations"),
        Text("Try the ways to fill a run, and see what they agree on"),
        _example(
            Text(
                "When nothing simpler works, try the ways to fill one run. Start from the cells with the fewest "
                "choices.\n\n"
                "In the 15 down, C2 is 7 or 9, and C4 is 1 or 3. What would that leave for C3?\n"
                "7 and 1 leave a second 7. ✗\n"
                "9 and 3 leave a second 3. ✗\n"
                "7 and 3 leave 5. ✓\n"
                "9 and 1 leave 5. ✓\n"
                "Either way, C3 is 5."
            ),
            "# 13\\ 15\\ #\n\\16 . . 5\\\n\\13 . . .\n# \\4 . .",
            "C3",
            _DOWN,
            C2=(7, 9),
            C3=tuple(range(1, 10)),
            C4=(1, 3),
        ),
        rounds=2,
    ),
    _lesson(
        techniques.IN_AND_OUT,
        "hard",
        Text("In and out"),
        Text("Add up a corner across and down: the cell that sticks out is the difference"),
        _region(
            Text(
                "Look for a part of the board that is joined to the rest by just one cell, and add it up twice.\n\n"
                "Down, the four cells from B2 to C3 make 4 + 6 = 10.\n"
                "Across, the same four cells and D3 make 5 + 9 = 14.\n"
                "So D3 is the difference: 14 − 10 = 4.\n\n"
                "If a run already has digits, count only what it still needs."
            ),
            "# 4\\ 6\\ # #\n\\5 . . 11\\ #\n\\9 . . . 10\\\n# # \\7 . .\n# # \\10 . .",
            "D3",
            "B2",
            "C2",
            "B3",
        ),
        rounds=2,
    ),
)
