"""The word search course: how to scan a grid. Its examples' words are spelt alike in many languages."""

from functools import partial

from solvers.lessons import FIRST_BOARD, Course, Figure, Lesson, Page
from solvers.puzzle import Marks
from solvers.wording import Text
from solvers.wordsearch import exercises
from solvers.wordsearch.rules import Board, Word


def _board(rows: str, *words: str) -> Board:
    return Board(tuple(rows.split()), tuple(Word(word, word) for word in words))


_FIRST_LEADS = (
    (
        Text("Three cells hold a P. Only one has the rest of PIANO after it."),
        Text("Now choose the arrow that points along the word."),
    ),
    (
        Text("Next is HOTEL. Look for an H with an O next to it."),
        Text("On your own boards, you claim a word in the same way: its first cell, then its arrow."),
    ),
)

COURSE: Course = (
    Lesson(
        FIRST_BOARD,
        Text("Your first word search"),
        Text("The rules, and a tiny board one move at a time"),
        "easy",
        (
            Page(
                Text(
                    "Each word on the list is hidden in the grid, in a straight line.\n\n"
                    "A cell is named by its column's letter and its row's number. Here, RADIO runs from A2 to E2."
                ),
                Figure(_board("TEKMU RADIO LSNEB", "RADIO"), Marks(pairs=(("A2", "E2"),))),
            ),
        ),
        partial(exercises.guided, _board("KPESRH MTUDBO PIANOT SHLERE UEKPUL", "PIANO", "HOTEL"), _FIRST_LEADS),
        rounds=0,
    ),
    Lesson(
        "first letter",
        Text("First letter"),
        Text("Sweep the rows for a word's first letter, then look round it for the second"),
        "easy",
        (
            Page(
                Text(
                    "Do not hunt for a whole word at once. Sweep the rows for its first letter, and at each one, "
                    "glance round for the second.\n\n"
                    "For PANDA, the P at B1 has no A next to it, so move on. The P at A3 has, and the word goes on "
                    "to E3."
                ),
                Figure(_board("EPLOT RUSNI PANDA MOETR", "PANDA"), Marks(focus=("B1",), pairs=(("A3", "E3"),))),
            ),
        ),
        exercises.first_letter,
    ),
    Lesson(
        "rare letter",
        Text("Rare letter"),
        Text("Search for the word's rarest letter, wherever it comes in the word"),
        "medium",
        (
            Page(
                Text(
                    "If a word's first letter is all over the grid, search for its rarest letter instead, and read "
                    "outwards from there.\n\n"
                    "This grid is full of Ps, but has just two Zs. They lead straight to PIZZA, which runs down a "
                    "diagonal from A1 to E5, as words may on medium boards."
                ),
                Figure(
                    _board("POPEP AIPRL PEZPA TPOZP PAPIA", "PIZZA"), Marks(focus=("C3", "D4"), pairs=(("A1", "E5"),))
                ),
            ),
        ),
        exercises.rare_letter,
    ),
    Lesson(
        "every direction",
        Text("Every direction"),
        Text("On hard boards, words also run backwards, and some starts are false"),
        "hard",
        (
            Page(
                Text(
                    "On hard boards, words run in all eight directions, and some starts are false. Go right round the "
                    "first letter, and follow each lead to its end.\n\n"
                    "From E5, the letters to the left read HOTA, a false start. HOTEL runs up the diagonal to A1."
                ),
                Figure(_board("LASRU KEMIN RUTAS NISOB DATOH", "HOTEL"), Marks(focus=("E5",), pairs=(("E5", "A1"),))),
            ),
        ),
        exercises.every_direction,
        rounds=2,
    ),
)
