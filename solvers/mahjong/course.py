"""The mahjong course: what is free, and what makes a pair safe."""

from functools import partial

from solvers.lessons import FIRST_BOARD, Course, Figure, Lesson, Page
from solvers.mahjong import exercises
from solvers.mahjong.rules import Board, Tile
from solvers.puzzle import Marks
from solvers.wording import Text


def _board(*rows: str, on_top: tuple[int, int, str]) -> Board:
    """Rows of faces, and one tile on them, whose place is in half tiles."""
    tiles = [
        Tile(2 * col, 2 * row, 0, face) for row, faces in enumerate(rows) for col, face in enumerate(faces.split())
    ]
    x, y, face = on_top
    return Board((*tiles, Tile(x, y, 1, face)))


_FIRST_MOVES = (
    (
        "AB",
        "AE",
        Text("AB shows three dots. So do three other tiles, but only one of those is free."),
        Text("Both were at an end of their row, with nothing on top."),
    ),
    (
        "AC",
        "AH",
        Text("That has freed the red dragon AC."),
        Text("Taking a tile from the top frees those that it covered."),
    ),
    (
        "AF",
        "AK",
        Text("Flowers, marked Fl, are special: any flower matches any other. The same goes for seasons, marked Se."),
        Text("Their pictures differ, but both are flowers."),
    ),
    ("AD", "AG", Text("One pair is left."), Text("You have cleared the board!")),
)

COURSE: Course = (
    Lesson(
        FIRST_BOARD,
        Text("Your first mahjong"),
        Text("The rules, and a tiny board one move at a time"),
        "easy",
        (
            Page(
                Text(
                    "Clear the board by taking tiles off in matching pairs. "
                    "You name a tile by the two letters on it.\n\n"
                    "Both tiles must be free: nothing on top, and the left or the right side open. Free tiles are "
                    "bright.\n\n"
                    "Here AB, AD and AG are free. AC and AE are covered, and AF has a tile on each side."
                ),
                Figure(_board("B2 DG WE WE DG", on_top=(3, 0, "B2"))),
            ),
        ),
        partial(exercises.guided, _board("D3 DR D3 D3", "F1 D3 F2", on_top=(3, 2, "DR")), _FIRST_MOVES),
        rounds=0,
    ),
    Lesson(
        "last pair",
        Text("Last pair"),
        Text("The last two tiles of a face are always safe to take"),
        "easy",
        (
            Page(
                Text(
                    "Each picture, or face, is on four tiles, so there is a choice of partners, and a bad choice "
                    "can lose the board. But once only two are left, the pair is safe: it cannot lose you the "
                    "board.\n\n"
                    "AB and AM are the last red dragons, and both are free. Take them at once."
                ),
                Figure(_board("DR B2 D5 B2", "D5 B2 D5 B2 DR", on_top=(5, 2, "D5")), Marks(focus=("AB", "AM"))),
            ),
        ),
        partial(exercises.safe_pair, "last pair"),
        rounds=2,
    ),
    Lesson(
        "all free",
        Text("All free"),
        Text("When all four tiles of a face are free, take them all"),
        "easy",
        (
            Page(
                Text(
                    "When all four tiles of a face are free, pair them in any way you like. None can be left "
                    "stranded.\n\n"
                    "AB, AE, AF and AM all show five dots, and all are free. Take all four."
                ),
                Figure(
                    _board("D5 B2 DR D5", "D5 B2 DR B2 D5", on_top=(5, 2, "B2")), Marks(focus=("AB", "AE", "AF", "AM"))
                ),
            ),
        ),
        partial(exercises.safe_pair, "all free"),
        rounds=2,
    ),
    Lesson(
        "frees the rest",
        Text("Frees the rest"),
        Text("A pair is safe if taking it frees the other two of its face"),
        "medium",
        (
            Page(
                Text(
                    "A pair is also safe if taking it frees the other two tiles of its face, since all four can then "
                    "go in a row.\n\n"
                    "AB and AF show five dots. AB is in the way of AC, and AF lies on AG. Take AB with AF, and then "
                    "AC with AG.\n\n"
                    "You may look further ahead, too: other safe pairs can go in between."
                ),
                Figure(_board("D5 D5 DR", "DR D5", on_top=(1, 2, "D5")), Marks(focus=("AB", "AF"))),
            ),
        ),
        partial(exercises.safe_pair, "frees the rest"),
        rounds=2,
        covers=("look ahead",),
    ),
    Lesson(
        "right partner",
        Text("Right partner"),
        Text("With three free, take the one that is in the way of the fourth"),
        "medium",
        (
            Page(
                Text(
                    "When three tiles of a face are free, the one that you leave must pair with the fourth. So never "
                    "leave one that is in the fourth's way.\n\n"
                    "The red dragons AC, AE and AG are free, and AC lies on the fourth, AB. If you take AE with AG, "
                    "the board is lost. Take AC with either of them.\n\n"
                    "If none is in the way, take the two that free the most tiles."
                ),
                Figure(_board("DR B2", "DR B2 DR", on_top=(1, 0, "DR")), Marks(focus=("AC", "AE", "AG"))),
            ),
        ),
        exercises.right_partner,
        covers=("forced pair", "spare tile", "only pair", "checked pair", "unchecked pair", "lost"),
    ),
)
