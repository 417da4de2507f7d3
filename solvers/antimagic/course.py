"""The antimagic course: a guided square, then each technique of the hints with a worked example."""

from functools import partial

from solvers.antimagic import exercises
from solvers.antimagic.exercises import marked, pencilled
from solvers.antimagic.ladder import TECHNIQUES
from solvers.antimagic.rules import Square
from solvers.lessons import FIRST_BOARD, Course, Figure, Lesson, Page
from solvers.numbers.questions import ON_THE_PAD
from solvers.puzzle import DIFFICULTIES, Marks
from solvers.wording import NOTHING, Text

_ROW_1, _ROW_2, _ROW_3, _ROW_4, _COLUMN_A, _COLUMN_B, _COLUMN_C, _COLUMN_D, _FALLING, _RISING = range(10)


def _square(rows: str) -> Square:
    return Square(tuple(0 if token == "." else int(token) for token in rows.replace("/", " ").split()))


def _example(text: Text, rows: str, cell: str, *lines: int, noted: str = "", in_full: bool = False) -> Page:
    """`noted` names the cells that show their pencil marks."""
    board = _square(rows)
    known = pencilled(board, in_full)
    return Page(text, Figure(board, marked(board, cell, *lines), {name: known[name] for name in noted.split()}))


def _lesson(
    technique: str, title: Text, gist: Text, *pages: Page, covers: tuple[str, ...] = (), parting: Text = NOTHING
) -> Lesson:
    grade, exercise = DIFFICULTIES[TECHNIQUES[technique]], partial(exercises.practice, technique)
    return Lesson(technique, title, gist, grade, pages, exercise, 3 if grade == "easy" else 2, covers, parting)


_SOLVED = _square("1 13 3 12 / 15 9 4 10 / 7 2 16 8 / 14 6 11 5")
_DIAGONALS = Figure(_SOLVED, Marks(context=marked(_SOLVED, "A1", _FALLING, _RISING).context))
_FIRST_MOVES = (
    (
        "D1",
        1,
        (_ROW_1,),
        Text(
            "Four numbers are missing. A finished line's sum is green, and a grey one is only the sum so "
            "far. Those that no line has made yet are listed under the square, as “still wanted”.\n\n"
            "Row 1 has 8 + 10 + 16 = 34 so far. Its last cell must bring it to one of those sums."
        ),
        Text("Row 1 makes 35, so 35 is no longer wanted."),
    ),
    (
        "D2",
        15,
        (_COLUMN_D,),
        Text("Column D has 18 so far. No two lines may make the same sum, so check the sums still wanted."),
        Text("Column D makes 33."),
    ),
    (
        "C2",
        11,
        (_RISING,),
        Text("The two diagonals count too. The one from A4 to D1 has 21 so far, shown at its top corner."),
        Text("That finishes the diagonal with 32, and column C with 36."),
    ),
    (
        "B2",
        9,
        (_ROW_2, _COLUMN_B, _FALLING),
        Text("One number is left, and it finishes three lines at once."),
        Text("The ten sums are now 29 to 38, with none twice and none missing. You have solved an antimagic square!"),
    ),
)

COURSE: Course = (
    Lesson(
        FIRST_BOARD,
        Text("Your first antimagic square"),
        Text("The rules, and a tiny board one move at a time"),
        "easy",
        (
            Page(
                Text(
                    "Put the numbers 1 to 16 in the square, each once.\n\n"
                    "It has ten lines: four rows, four columns and two diagonals. Their sums, shown round the edge, "
                    "must be ten consecutive numbers.\n\n"
                    "In this finished square they are 29, 30, 31 and so on, up to 38. A cell is named by its column "
                    "and row: B2 holds the 9."
                ),
                Figure(_SOLVED),
            ),
        ),
        partial(exercises.guided, _square("8 10 16 . / 3 . . . / 13 14 2 5 / 6 4 7 12"), _FIRST_MOVES),
        rounds=0,
    ),
    _lesson(
        "last cell",
        Text("Last cell"),
        Text("Try each unused number in a line's last cell"),
        Page(
            Text(
                "The sums of a 4×4 square are either 29 to 38 or 30 to 39, and a later lesson shows why. "
                "Until a line makes 29 or 39, both are listed as wanted."
            ),
            Figure(_square("1 . 3 12 / 15 9 4 10 / 7 2 . 8 / 14 6 11 .")),
        ),
        _example(
            Text(
                "When a line has one empty cell, try each unused number there. Often just one gives a sum that "
                "is still wanted.\n\n"
                "Row 2 has 31 so far, and 5, 6 and 14 are unused.\n"
                "14 makes 45, which is far too high. ✗\n"
                "6 makes 37, which row 3 has taken. ✗\n"
                "5 makes 36. ✓ So B2 is 5."
            ),
            ". . 12 1 / 16 . 13 2 / 4 8 10 15 / 9 7 3 11",
            "B2",
            _ROW_2,
        ),
        covers=("last number",),
    ),
    _lesson(
        "crossing lines",
        Text("Crossing lines"),
        Text("A cell that finishes two lines must suit both"),
        _example(
            Text(
                "A cell may be the last one of two lines. Each may allow a few numbers, and only one suits both.\n\n"
                "Row 3 has 28, so D3 can be 3 or 5, making 31 or 33.\n"
                "Column D has 25, so D3 can be 5 or 8, making 30 or 33.\n"
                "Only 5 is in both lists, so D3 is 5."
            ),
            ". . 6 15 / 13 11 2 9 / 4 10 14 . / 12 7 16 1",
            "D3",
            _ROW_3,
            _COLUMN_D,
        ),
        parting=ON_THE_PAD,
    ),
    _lesson(
        "pair",
        Text("Two empty cells"),
        Text("Work out what a line's last two cells must add up to"),
        _example(
            Text(
                "The small numbers show what a cell can still hold. Examples give them only where they matter.\n\n"
                "B2 is the last cell of column B, which has 29, so it is 5 or 6.\n\n"
                "With two empty cells in a line, work out what they must add up to. Row 2 has 15 and must reach "
                "32 to 36, so A2 and B2 must add 17 to 21. As B2 is so small, A2 has to be 16."
            ),
            ". 14 12 1 / . . 13 2 / 4 8 10 15 / 9 7 3 11",
            "A2",
            _ROW_2,
            noted="B2",
        ),
    ),
    _lesson(
        "bounds",
        Text("Bounds"),
        Text("A cell must leave room for the rest of its line, or make up what it lacks"),
        _example(
            Text(
                "With more empty cells in a line, ask how little and how much the others can add.\n\n"
                "To suit row 1, D1 is 9 or 11. Column D has 15, and its other two cells add at least 6 + 7 = 13.\n"
                "With 11, it would make at least 15 + 11 + 13 = 39, but the highest sum wanted is 38. So D1 is 9."
            ),
            "5 13 3 . / 16 1 . . / 2 10 14 . / 8 12 4 15",
            "D1",
            _COLUMN_D,
            noted="D1",
        ),
    ),
    _lesson(
        "only line",
        Text("Only line"),
        Text("A wanted sum may be within reach of just one line"),
        _example(
            Text(
                "Every wanted sum must be made by some line. Pick one, and ask which lines can still reach it.\n\n"
                "Here 30 is wanted. Row 3 already has 32, and column D will make 28 + 1 + 4 = 33. That leaves "
                "row 2, which has 29. So D2 is 1.\n\n"
                "While both 29 and 39 are listed, do not pick either: only one of them will be made."
            ),
            "3 16 7 13 / 14 5 10 . / 11 9 12 . / 6 2 8 15",
            "D2",
            _ROW_2,
        ),
    ),
    _lesson(
        "only place",
        Text("Only place"),
        Text("An unused number may fit just one cell"),
        _example(
            Text(
                "Every unused number must go somewhere. Pick one, and ask which cells can take it.\n\n"
                "A 10 in B3 would bring column B to 34, and a 10 in A4 would bring row 4 to 34. But column D has "
                "taken 34. So 10 goes in A3."
            ),
            "1 14 16 7 / 12 6 2 9 / . . 8 3 / . 4 5 15",
            "A3",
            noted="A3 B3 A4",
        ),
    ),
    _lesson(
        "diagonal total",
        Text("Diagonal total"),
        Text("The two diagonals together have only two possible totals"),
        Page(
            Text(
                "The two diagonals of a 4×4 square always add up to 63 or 73. Here is why.\n\n"
                "The numbers 1 to 16 add up to 136. The four rows hold each number once, so their sums add up "
                "to 136. So do the columns' sums. That makes 272. Take it from all ten sums together, and only "
                "the diagonals are left."
            ),
            _DIAGONALS,
        ),
        Page(
            Text(
                "The sums 29 to 38 add up to 335, and 335 − 272 = 63.\n"
                "The sums 30 to 39 add up to 345, and 345 − 272 = 73.\n\n"
                "In this square, the diagonals make 31 + 32 = 63."
            ),
            _DIAGONALS,
        ),
        Page(
            Text(
                "Could the ten sums be any lower or higher? No.\n\n"
                "28 to 37 would leave 53 for the diagonals, but even the two smallest of those sums make 57.\n"
                "31 to 40 would leave 83, but even the two largest make only 79.\n\n"
                "Every size works the same way. The diagonals of a 5×5 square add up to 124 or 136, and those of a "
                "6×6 square to 215 or 229."
            ),
            _DIAGONALS,
        ),
        _example(
            Text(
                "So once one diagonal is full, it tells you the other.\n\n"
                "The A1–D4 diagonal makes 30. The other must make 63 − 30 = 33, since 73 − 30 = 43 is too high. "
                "It has 24 so far, so A4 is 9.\n\n"
                "The total also tells you the ten sums: 63 means 29 to 38, and 73 means 30 to 39."
            ),
            "13 10 11 3 / 2 5 15 7 / . 6 4 16 / . . 1 8",
            "A4",
            _FALLING,
            _RISING,
        ),
    ),
    _lesson(
        "claimed sum",
        Text("Claimed sum"),
        Text("A line that can make only one sum keeps it from the others"),
        _example(
            Text(
                "Hard squares take two steps: rule something out, then use an easier technique.\n"
                "If an unfinished line can make only one wanted sum, that sum is as good as taken.\n\n"
                "Column C has 22. The only pair of unused numbers that suits it is 5 and 7, so it will make 34.\n"
                "The A1–D4 diagonal has 27. A 7 in C3 would give it 34 too, so C3 is 5."
            ),
            "15 2 6 . / 14 3 . . / 8 13 . 4 / 1 11 16 9",
            "C3",
            _COLUMN_C,
            _FALLING,
            noted="C3",
        ),
    ),
    _lesson(
        "reserved line",
        Text("Reserved line"),
        Text("If only one line can reach a sum, you know what its empty cells add up to"),
        _example(
            Text(
                "If only one line can reach a wanted sum, that is its sum, even while it has several empty cells.\n\n"
                "Here only row 1 can make 33. It has 10, so A1 and B1 add up to 23: they are 10 and 13.\n"
                "A1 cannot be 10, which would leave its diagonal at 28. So B1 is 10."
            ),
            ". . 9 1 / 2 8 5 15 / . . 4 7 / 12 3 16 6",
            "B1",
            _ROW_1,
            noted="A1",
        ),
    ),
    _lesson(
        "twin cells",
        Text("Twin cells"),
        Text("Two cells that share two numbers keep them from every other cell"),
        _example(
            Text(
                "If two cells can hold only the same two numbers, they will use up both. No other cell can have "
                "either, wherever it is in the square.\n\n"
                "To suit their diagonal and row 3, A1 and C3 are each 3 or 4.\n"
                "Row 4 allows 3, 4 or 8 in A4. With 3 and 4 gone, A4 is 8."
            ),
            ". 2 . 12 / 7 13 . 1 / 15 6 . 10 / . 9 5 16",
            "A4",
            _FALLING,
            noted="A1 C3 A4",
            in_full=True,
        ),
    ),
    _lesson(
        "twin lines",
        Text("Twin lines"),
        Text("Two lines that share two sums keep them from every other line"),
        _example(
            Text(
                "If two lines can make only the same two sums, they will use up both. "
                "No other line can have either.\n\n"
                "Row 3 and column C both have 35, and each ends with 1 or 3. So one makes 36, and the other 38.\n"
                "Column B has 26. A 10 in B4 would make 36 again, so B4 is 11."
            ),
            "4 12 15 2 / . 8 7 5 / . 6 13 16 / 14 . . 9",
            "B4",
            _ROW_3,
            _COLUMN_C,
            noted="A3 C4 B4",
        ),
    ),
    _lesson(
        "shared total",
        Text("Shared total"),
        Text("The last two rows, the last two columns or the diagonals have a known total"),
        _example(
            Text(
                "The four rows always add up to 136, as do the four columns, and the two diagonals to 63 or 73. "
                "So when just two of a sort are unfinished, you know their total.\n\n"
                "Rows 2 and 4 make 38 + 29 = 67, which leaves 69 for rows 1 and 3.\n"
                "Row 3 can make 34 or 37. But 37 would leave 32 for row 1, and a diagonal has taken 32. "
                "So row 3 makes 34, and B3 is 2."
            ),
            "3 . . . / 8 11 9 10 / 4 . 12 16 / 15 7 1 6",
            "B3",
            _ROW_1,
            _ROW_3,
            noted="B3",
        ),
    ),
    _lesson(
        "narrowed cell",
        Text("Narrowed cell"),
        Text("Narrow down one cell, and use that to settle another"),
        _example(
            Text(
                "A cell that you cannot settle may still settle its neighbour. Narrow it down with one line, and "
                "carry that into another.\n\n"
                "Row 1 has only 6, so a 4 in B1 would leave it far too low. B1 is at least 11.\n"
                "That gives column B at least 19 + 11 = 30, and no sum is above 38. So B2 must be small: it is 4."
            ),
            "5 . 1 . / 9 . 10 . / 12 6 . 2 / 3 13 7 8",
            "B2",
            _ROW_1,
            _COLUMN_B,
            noted="B1",
            in_full=True,
        ),
    ),
)
