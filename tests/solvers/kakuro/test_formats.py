import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.reading.text import decoded
from bot.render.boards import Scene, draw_board
from solvers.kakuro.puzzle import PUZZLE
from solvers.puzzle import PuzzleError
from tests.solvers.kakuro.samples import SMALL, SMALL_SOLVED, budget, generated, played

ROWS = SMALL.split("\n")
CSV = "\\,\\,\\,10\\,17\\\n\\,7\\,11\\12,,\n\\30,,,,\n\\3,,,\\,\\"
TABS = SMALL.replace(" ", "\t").replace(".", "")
SIZED = "4 5\n- - - 10, 17,\n- 7, 11,12 0 0\n,30 0 0 0 0\n,3 0 0 - -"
PZPR = "pzprv3\nkakuro\n3\n4\n0 0 0 10 17\n0 0,7 12,11 . .\n30 . . . .\n3 . . -1,-1 0,0\n"
LINK = "https://puzz.link/p?kakuro/4/3/70bcr..ahK3"

FORMS = {
    "colons": ": : : 10: 17:\n: 7: 11:12 _ _\n:30 _ _ _ _\n:3 _ _ : :",
    "slashes": SMALL.replace("\\", "/"),
    "doubled backslashes": SMALL.replace("\\", "\\\\"),
    "fenced with a title": f"Kakuro 12/25\n\n```\n{SMALL.replace('#', 'X')}\n```\nGood luck!",
    "a date above": f"12/25\n{SMALL}",
    "one line": " / ".join(ROWS),
    "double spaced": "\n\n".join(ROWS),
    "pipes": "|x|x|x|10\\ |17\\ |\n|x|7\\ |11\\12|-|-|\n| \\30|-|-|-|-|\n| \\3|-|-|x|x|",
    "markdown table": "\n".join(f"| {row.replace(' ', ' | ')} |" for row in (ROWS[0], "--- " * 4 + "---", *ROWS[1:])),
    "semicolons": CSV.replace(",", ";"),
    "commas": CSV,
    "commas and spaces": SMALL.replace(" ", ", "),
    "a sheet's empty margins": "Puzzle,,,,,,\n,,,,,,\n" + "\n".join(f",{row}," for row in CSV.split("\n")),
    "empty cells for black": SMALL.replace(" ", ",").replace("#", ""),
    "quoted comma clues": "\n".join(",".join(f'"{cell}"' for cell in row.split()) for row in SIZED.split("\n")),
    "tabs": TABS,
    "tabs trimmed from line ends": "\n".join(row.rstrip() for row in TABS.split("\n")),
    "trailing tabs": "\n".join(f"{row}\t" for row in ROWS),
    "size header": SIZED,
    "size without the border": f"4x3\n{SMALL}",
    "zero filled": "# # # 10\\0 17\\0\n# 7\\0 11\\12 - -\n0\\30 - - - -\n0\\3 - - # #",
    "dots for black": SMALL.replace(".", "_").replace("#", "."),
    "numbered": "  1 2 3 4 5\n" + "\n".join(f"{number} {row}" for number, row in enumerate(ROWS, 1)),
    "numbered from 0": ",0,1,2,3,4\n" + "\n".join(f"{number},{row}" for number, row in enumerate(CSV.split("\n"))),
    "lettered": "# A B C D E\n" + "\n".join(f"{number}: {row}" for number, row in enumerate(ROWS, 1)),
    "a mark in the labels' corner": "# 1 2 3 4 5\n" + "\n".join(f"{n} {row}" for n, row in enumerate(ROWS, 1)),
    "numbered, with commas and spaces": "\n".join(f"{n} {row}".replace(" ", ", ") for n, row in enumerate(ROWS, 1)),
    "numbered, in a tight frame": "\n".join(f"|{n} | {row.replace(' ', ' | ')}|" for n, row in enumerate(ROWS, 1)),
    "a size in the title": f"Kakuro 4 x 3\n{SMALL}",
    "a spaced size": f"4 x 3\n{SMALL}",
    "emoji": SMALL.replace("#", "⬛").replace(".", "⬜"),
    "pzprv3": PZPR + ". . . .\n" * 3,
    "pzprv3 without answers": PZPR,
    "pzprv3 on one line": PZPR.replace("\n", "/"),
    "puzz.link": LINK,
    "pzv.jp in a sentence": "Try <http://pzv.jp/p.html?kakuro/4/3/7-bcr..ahK3> today",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_puzzle(form):
    assert PUZZLE.write(PUZZLE.read(FORMS[form])) == SMALL


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows(encoding):
    data = f"Café kakuro\n{CSV}\n".replace("\n", "\r\n").encode(encoding)
    assert PUZZLE.write(PUZZLE.read(decoded(data).text)) == SMALL


@pytest.mark.parametrize("text", [SMALL_SOLVED, "# 4\\ 6\\\n\\7 . .\n# 1 2", "# 4\\ #\n# . .\n# . ."])
def test_what_we_write_reads_back(text):
    assert PUZZLE.write(PUZZLE.read(text)) == text


def test_a_board_shown_as_text_can_be_pasted_back():
    board = generated(12, "easy")
    assert PUZZLE.read(draw_board("kakuro", board, Scene()).text) == board


def test_saved_pzprv3_digits_are_an_attempt_not_givens():
    board = PUZZLE.read(PZPR + ". . 4 0\n6 .[1,2] . .\n. . . .")
    assert PUZZLE.write(board) == PUZZLE.write(played(SMALL, "D2 4, B3 6"))
    assert PUZZLE.solve(board, budget()).solution == SMALL_SOLVED
    assert PUZZLE.hint(board, budget()).move == "D2 clear"
    assert PUZZLE.contributions(board) == {}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Dear diary", "Line 1: no grid starts here"),
        ("# #\n# #", "no white cells"),
        (SMALL.replace("\\30 .", "\\30 q"), "Line 3: “q” cannot go in B3"),
        (SMALL.replace("\\30 .", "\\30 12"), "Line 3: “12” cannot go in B3"),
        (SMALL.replace("\\30 .", "\\30"), "Line 3 has 4 cells, but other rows have 5"),
        (SMALL.removesuffix(" . . # #"), "Line 4 has 1 cell"),
        (SMALL.replace(". . # #", ". . # -"), "Line 4: “-” could be white or black"),
        (SMALL.replace("#", "-").replace(".", "-"), "Line 2: “-” must be white here, but is black on line 1"),
        (SMALL.replace("# # #", "# 5\\ #"), "Line 1: the down clue in B1 has no white cell"),
        ("# \\4 \\7\n3\\ . .\n8\\ . .", r"Write each clue as DOWN\\ACROSS"),
        (f"{SMALL}\n\n{SMALL}", "Line 6 starts a second grid"),
        (SIZED.replace("4 5", "6 5"), "Line 1 gives the size as 6 by 5"),
        (LINK[:-2], "stops before the puzzle does"),
        (LINK + "77", "holds more than"),
        (LINK.replace("kakuro", "nurikabe"), "not a kakuro"),
        (LINK.replace("/4/3/", "/99999/3/"), "limit is 50 by 50"),
        (f"{LINK}\n{LINK[:-1]}4", "Line 2 has a second puzzle"),
        (PZPR.replace("30 . . . .", "30 . . ."), "Line 7 has 4 cells"),
        (PZPR.replace("12,11", "12"), "Line 6: “12”"),
        (PZPR.replace("\n3\n", "\n51\n"), "limit is 50 by 50"),
        ("pzprv3\nkakuro", "Line 2"),
        ("# . .\n" * 52, "limit is 50 by 50"),
        ("#\n" * 16_001, "16,000 lines"),
        ("#" + " ." * 51, "limit is 50 by 50"),
        ("# .\n" * 70_000, "256 KB"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_names_the_line_and_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.read(text)


def test_the_largest_board_is_read():
    assert PUZZLE.heading(PUZZLE.read("# 9\\ " + "# " * 49 + ("\n#" + " . #" * 25) * 50)) == "Kakuro 50×50"


EDITS = st.tuples(st.integers(0, 90), st.integers(0, 6), st.text('\\#.-,;|/:"\t\n 0179xk²', max_size=3))


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.sampled_from(sorted(FORMS.values())), st.lists(EDITS, max_size=4))
def test_damaged_text_is_solved_or_refused(text, edits):
    for start, length, inserted in edits:
        text = text[:start] + inserted + text[start + length :]
    try:
        board = PUZZLE.read(text)
    except PuzzleError as error:
        assert "\n" not in str(error)
    else:
        solution = PUZZLE.solve(board, budget())
        assert PUZZLE.is_solved(solution.board) if solution.status == "solved" else solution.message
