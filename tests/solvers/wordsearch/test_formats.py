import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.reading.text import decoded
from solvers.puzzle import PuzzleError
from solvers.wordsearch.puzzle import PUZZLE
from tests.solvers.wordsearch.samples import ANSWERS, GRID, PACKED, PLAIN, ROWS, budget, make, solved


def table(separator, before="", after="", numbered=False):
    rows = ([str(number)] * numbered + list(row) for number, row in enumerate(ROWS, 1))
    return "".join(before + separator.join(cells) + after + "\n" for cells in rows)


def beside(grid, gap, words=("BIG", "BOS")):
    lines = grid.splitlines()
    return "\n".join([*(line + gap + word for line, word in zip(lines, words, strict=False)), *lines[len(words) :]])


GRIDS = {
    "spaces": GRID,
    "lower": GRID.lower(),
    "wide": table("   ", "  ", " "),
    "tabs": table("\t"),
    "commas": table(","),
    "commas and spaces": table(", "),
    "semicolons": table(";", after=";"),
    "pipes": table(" | ", "| ", " |"),
    "quoted": table('","', '"', '"'),
    "python": table("', '", "['", "'],"),
    "boxed": "┌───────┐\n" + table(" ", "│", "│") + "└───────┘\n",
    "row numbers": table(" ", numbered=True),
    "column numbers": "1 2 3 4\n" + GRID,
    "both numbers": "\t1\t2\t3\t4\n" + table("\t", numbered=True),
    "corner label": "row,1,2,3,4\n" + table(",", numbered=True),
    "column letters": "  a b c d\n" + table(" ", numbered=True),
    "markdown": "| | A | B | C | D |\n|---|---|---|---|---|\n" + table(" | ", "| ", " |", numbered=True),
    "row letters": "1 2 3 4\n" + "".join(f"{name} {' '.join(row)}\n" for name, row in zip("ABCDE", ROWS, strict=True)),
    "numbers all round": "".join(f"{n} {' '.join(row)} {n}\n" for n, row in enumerate(ROWS, 1)) + "1 2 3 4\n",
    "fenced": f"```text\n{GRID}```\n",
    "size": "5 4\n" + GRID,
    "size, width first": "4x5\n" + GRID,
    "packed": PACKED,
    "packed lower": PACKED.lower(),
    "packed size": "5 4\n" + PACKED,
    "packed numbered": "  1234\n" + table("", numbered=True).translate({ord(n): n + " " for n in "12345"}),
    "packed quoted": table("", '"', '"'),
}
LISTS = {
    "lines": "BIG\nBOS\n",
    "commas": "big, bos\n",
    "spaces": "BIG BOS\n",
    "columns": "BIG    BOS\n",
    "padded cells": "BIG,,,\nBOS,,,\n",
    "heading": "Words:\nBig\nBos\n",
    "bare heading": "WORDS\nBIG\nBOS\n",
    "heading on the line": "Find these words: BIG, BOS\n",
    "bullets": "Word list\n- big\n• bos\n",
    "numbered": "1. BIG\n2) BOS\n",
    "numbered cells": "1\tBIG\n2\tBOS\n",
    "counted": "2\nBIG\nBOS\n",
    "repeats": "BIG\nbig\nBOS\n",
}


@pytest.mark.parametrize("grid", GRIDS)
def test_every_grid_form_reads_with_every_list_form(grid):
    for words in LISTS.values():
        for text in (
            f"{GRIDS[grid]}\n{words}",
            f"{words}\n{GRIDS[grid]}",
            f"Friday word search\n\n{GRIDS[grid]}\n{words}",
            f"Animals\n{GRIDS[grid]}\n{words}",
            f"Friday word search\n\n{words}\n{GRIDS[grid]}",
        ):
            assert (PUZZLE.read(text).rows, solved(text).solution) == (ROWS, ANSWERS), text


@pytest.mark.parametrize(
    "text",
    [
        GRID + "BIG\nBOS",
        PACKED + "BIG\nBOS",
        PACKED + "big, bos",
        "5 4\n" + GRID + "2\nBIG\nBOS",
        "5 4\n" + PACKED + "2\nBIG\nBOS",
        "BIG,BOS\r\n" + table(",").replace("\n", "\r\n"),
        table(",") + ",,,\nBIG,,,\nBOS,,,",
        "\t1\t2\t3\t4\t\n" + beside(table("\t", numbered=True), "\t"),
        ",A,B,C,D,Words\n" + beside(table(",", numbered=True), ","),
        beside(GRID, "    "),
        beside(PACKED, "\t"),
        beside(GRID, "    ", ("Words:", "BIG", "BOS")),
        PLAIN.replace("\n", " / "),
        "ascg / blkj / zbgm / oiok / beds / big, bos",
        "ascg/blkj/zbgm/oiok/beds//big/bos",
        PLAIN.replace("\n", "\n\n"),
        PLAIN.replace(" ", "").replace("\n", "\n\n"),
        PLAIN.replace(" ", "\u00a0"),
        f"# saved on Friday\n{PLAIN}# the end\n",
        f"---\nWORD SEARCH\n---\n{GRID}\nFind these words: BIG, BOS\n* Words can go NE and SE\n\nAnswer Key: BIG NE",
        "Animals\nBIG\nBOS\n\n" + GRID,
        "My puzzle, week 3\nBig\nBos\n\n" + GRID,
        "2026-03-01\nbig\nbos\n" + GRID,
        "BIG,BOS\nFriday puzzle,,,\n,,,\n" + table(","),
        "Word search 4 x 5\n" + PLAIN,
        "5 x 4\n" + PLAIN,
        *(f"sep={gap}\n{table(gap)}\nBIG{gap}BOS" for gap in ";\t"),
        "2026-03-01\n" + PACKED + "\nBIG\nBOS",
        PLAIN + "thanks!",
        ",,,,,BIG\n" + beside(table(","), ",,", ("BOS",)),
        GRID + "\nBIG: not small\nBOS: cattle",
    ],
)
def test_other_layouts(text):
    assert (PUZZLE.read(text).rows, solved(text).solution) == (ROWS, ANSWERS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert solved(decoded("C A F É\r\nX X X X\r\n\r\ncafé".encode(encoding)).text).solution == {"CAFÉ": [[1, 1, 1, 4]]}


def test_a_title_is_kept():
    assert PUZZLE.heading(PUZZLE.read("# Friday\n\n" + PLAIN)) == "Word search 4×5: Friday"


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("A B C\nD E F\n\nABC", {"ABC": [[1, 1, 1, 3]]}),
        ("ABC\nDEF\n\nAEF\nCED\nABF\nCBD", {"AEF": [], "CED": [], "ABF": [], "CBD": []}),
        ("QWERTYUIOP\n\nFORTRAN\nCLOJURE", {"FORTRAN": [], "CLOJURE": []}),
        ("A B C D\nX X A X\nX X T X\n\nCAT", {"CAT": [[1, 3, 3, 3]]}),
        ("A B C D\nE F G H\n\nFG", {"FG": [[2, 2, 2, 3]]}),
        ("1 A B C D\n2 C A T X\n3 X X X X\n\nCAT", {"CAT": [[2, 1, 2, 3]]}),
        ("COW\nBIG\nBOS\n\n" + GRID, {"COW": [], **ANSWERS}),
        ("BIG,BOS\nCOW\n" + table(","), {**ANSWERS, "COW": []}),
        ("T\nA\nC\n\nCAT", {"CAT": [[3, 1, 1, 1]]}),
        ("X C A T\n\nCAT", {"CAT": [[1, 2, 1, 4]]}),
        ("H O T D O G\nX X X X X X\n\nhot dog", {"HOT DOG": [[1, 1, 1, 6]]}),
        ("H O T X\nD O G X\n\nHOT\nDOG\nHOT TEA", {"HOT": [[1, 1, 1, 3]], "DOG": [[2, 1, 2, 3]], "HOT TEA": []}),
        ("K A T A\nX X X X\n\nKATA\nXA", {"KATA": [[1, 1, 1, 4]], "XA": None}),
        ("R 2 D 2\n7 U P X\n\nR2D2\n7 up", {"R2D2": [[1, 1, 1, 4]], "7 UP": [[2, 1, 2, 3]]}),
        ("4 9 8 4\n1 9 8 4\n\n1984\n55", {"1984": [[2, 1, 2, 4]], "55": []}),
        ("3 3\nCAT\nOXX\nWXX\nCOW", {"COW": [[1, 1, 3, 1]]}),
        ("f u ß\nx x x\n\nFuß", {"FUẞ": [[1, 1, 1, 3]]}),
        ("F U S S\nX X X X\n\nFuß", {"FUSS": [[1, 1, 1, 4]]}),
        ("e\u0301 t e\u0301 s\nx x x x\n\nétés", {"ÉTÉS": [[1, 1, 1, 4]]}),
        ("Γ Α Τ Α\nΧ Χ Χ Χ\n\nγάτα", {"ΓΆΤΑ": [[1, 1, 1, 4]]}),
        ("кот\nххх\n\nКот", {"КОТ": [[1, 1, 1, 3]]}),
        ("熊 猫\n山 水\n\n熊猫", {"熊猫": [[1, 1, 1, 2]]}),
        ("ब कि\nता क्ष\n\nकिता\nबक्ष\nकब", {"किता": [[1, 2, 2, 1]], "बक्ष": [[1, 1, 2, 2]], "कब": []}),
        ("น้ ำ\nงู ก\n\nน้ำ", {"น้ำ": [[1, 1, 1, 2]]}),
    ],
)
def test_awkward_puzzles(text, answers):
    result = solved(text).solution
    assert list(result) == list(answers)
    assert all(result[word] == places for word, places in answers.items() if places is not None)
    assert solved(PUZZLE.write(PUZZLE.read(text))).solution == result


def test_ignoring_accents_is_reported():
    assert "ignored in CAFÉ" in solved("C A F E\nX X X X\n\ncafé").message
    assert solved("C A F E\nÉ X X X\n\ncafé").solution == {"CAFÉ": []}


@pytest.mark.parametrize("row", range(5))
@pytest.mark.parametrize("separator", [" ", ",", ""])
@pytest.mark.parametrize("length", [1, 3, 5])
def test_a_ragged_row_is_named(row, separator, length):
    rows = [(text + "Q")[:length] if index == row else text for index, text in enumerate(ROWS)]
    text = "Friday puzzle\n\n" + "\n".join(map(separator.join, rows)) + "\n\nBIG\nBOS"
    with pytest.raises(PuzzleError, match=rf"Line {row + 3} has {length} cell.* row {row + 1} of the grid"):
        PUZZLE.read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        (GRID, "no words to find after line 5"),
        (PACKED, "no words to find after line 5"),
        ("Dear all, here it is", "no grid"),
        (PLAIN.replace("L", "?"), r"Line 2: “\?” cannot go in B2"),
        (PLAIN.replace("L", "?").replace(" ", ""), r"Line 2: “\?” cannot go in B2"),
        (PLAIN.replace("L K", "LK"), "“LK” cannot go in B2"),
        (PLAIN.replace("A S", "AS"), "“AS” cannot go in A1"),
        (PLAIN.replace("B E D S", "BEDS"), "Line 5 could be"),
        ("6 4\n" + PLAIN, "Line 1 gives the size as 6 by 4"),
        ("A B C D\n" + PLAIN, "Line 1 could be column letters"),
        (PLAIN + "\n" + PLAIN.replace("B", "W"), "Line 10 starts a second grid"),
        (PACKED + "SLBI\nBIG", "Line 6 could be a row or a word"),
        ("A B C\n" * 101 + "\nAB", "limit is 100 by 100"),
        (("A" * 101 + "\n") * 3 + "\nAA", "limit is 100 by 100"),
        (GRID + "\n" + "\n".join(f"W{number}" for number in range(2001)), "2,000 words"),
        (GRID + "\n" + ",".join(f"W{number}" for number in range(20_000)), "2,000 words"),
        ("A" * 300_000, "256 KB"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_names_its_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.read(text)


@pytest.mark.parametrize(
    "words",
    [
        None,
        "ice cream, hot dog",
        "words, kata, answer key, solution",
        "u s a, vitamin B12, 1984",
        "12, 345, 6789",
        "1 day, 2 days",
        "ёж, γάτα",
    ],
)
def test_what_is_written_reads_back(words):
    for seed in range(15):
        board = make(seed, words=words, difficulty="hard", size=8 + seed + 2).board
        again = PUZZLE.read(PUZZLE.write(board))
        assert (again.rows, again.words) == (board.rows, board.words)


PIECES = [
    *"AB19 ,;|\t\n\n/:#-.\"'[ßé\u0301\u094dक😀\x00",
    "A B C\n",
    "1 2 3\n",
    "ABC\n",
    "Words",
    "3 3\n",
    "```",
    "ﬁ",
    "½",
]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.sampled_from(["", PLAIN, PACKED + "\nBIG"]), st.lists(st.sampled_from(PIECES), max_size=25), st.integers(0, 50)
)
def test_any_text_gives_a_board_or_a_refusal(base, pieces, at):
    try:
        board = PUZZLE.read(base[:at] + "".join(pieces) + base[at:])
    except PuzzleError as error:
        assert "\n" not in str(error)
    else:
        assert len(set(map(len, board.rows))) == 1
        assert PUZZLE.solve(board, budget()).status == "solved"


KEY = ". . . .\n. . . .\n. B G .\n. I O .\nB . . S\n"
SOLID_KEY = KEY.replace(" ", "")


@pytest.mark.parametrize(
    "text",
    [
        f"{PLAIN}\nAnswers\n\n{GRID}",  # its colours were lost
        f"{PLAIN}\n{PLAIN}",
        f"{PACKED}\nBIG\nBOS\n\nSOLUTION\n{PACKED}",
        f"{PACKED}\nBIG\nBOS\n\n{SOLID_KEY.replace('.', '_')}",
        f"{GRID}BIG\nBOS\n{KEY}",
        f"{GRID}Words: BIG, BOS\n\n{KEY}Page 2",
        f"{PLAIN}\n{GRID.replace('B', '[B]')}",
        f"{KEY}\n{PLAIN}",
        beside(GRID, "     ", KEY.splitlines()) + "\n\nBIG\nBOS",
        table(",") + "\nBIG\nBOS\n\nA,,,,,\n,,,,,\n,,,,,\n,,,,,\nB,E,D,S,,",
    ],
)
def test_an_answer_grid_is_left_out_wherever_it_stands(text):
    assert (PUZZLE.read(text).rows, solved(text).solution) == (ROWS, ANSWERS)


@pytest.mark.parametrize("grid", ["C A T\nD O G\nH E N", "CAT\nDOG\nHEN"])
@pytest.mark.parametrize("words", ["CAT\nDOG\nHEN", "cat\ndog\nhen", "Words:\nCat\nDog\nHen"])
def test_a_list_of_the_very_rows_is_no_answer_grid(grid, words):
    assert list(solved(f"{grid}\n\n{words}").solution) == ["CAT", "DOG", "HEN"]


@pytest.mark.parametrize("mark", "_#*-")
def test_a_solid_grid_may_mark_its_empty_cells_in_any_way(mark):
    board = PUZZLE.read("..P..\n.FIG.\nLIMES\n..T..\n\nFIG\nLIME".replace(".", mark))
    assert board.rows == ("..P..", ".FIG.", "LIMES", "..T..")


@pytest.mark.parametrize(
    "text",
    [
        "  P\n FIG\nLIMES\n  T\n\nFIG\nLIME",
        "Fruit\n\n      P\n     FIG\n    LIMES\n      T\n\n    FIG\n    LIME",
        ",,P,,,,Words\n,F,I,G,,,FIG\nL,I,M,E,S,,LIME\n,,T,,,,",
        "\t\tP\t\t\t1\tFIG\n\tF\tI\tG\t\t2\tLIME\nL\tI\tM\tE\tS\n\t\tT",
        "    P        FIG\n  F I G      LIME\nL I M E S\n    T",
        ">     P\n>   F I G\n> L I M E S\n>     T\n>\n> FIG\n> LIME",
    ],
)
def test_a_shaped_grid_may_be_centred_or_have_its_list_beside_it(text):
    board = PUZZLE.read(text)
    assert board.rows == ("..P..", ".FIG.", "LIMES", "..T..")
    assert [word.label for word in board.words] == ["FIG", "LIME"]


def test_a_centred_solid_grid_may_have_a_notch():
    assert PUZZLE.read("AB CD\nLIMES\n FIG\n  T\n\nFIG\nLIME").rows == ("AB.CD", "LIMES", ".FIG.", "..T..")


def test_two_letters_in_a_cell_are_no_list_beside_a_shaped_grid():
    with pytest.raises(PuzzleError, match="“GH” cannot go in D2"):
        PUZZLE.read(",,P,,\n,F,I,GH,\nL,I,M,E,S\n,,T,,\n\nLIME")


def test_a_shaped_table_may_come_a_cell_a_line():
    assert PUZZLE.read("\n".join(".CX.WAIN.TX.") + "\n\nCAT\nWAIN").rows == (".CX.", "WAIN", ".TX.")


@pytest.mark.parametrize(("letters", "words"), [("PLUM" + "X" * 96, "PLUM"), ("".join(ROWS)[1:], "BEDS\nBIG")])
def test_letters_that_may_be_folded_wrongly_are_a_doubt(letters, words):
    assert "one to a line" in PUZZLE.parse("\n".join(letters) + "\n\n" + words).doubts[0]


@pytest.mark.parametrize("words", ["BIG\nBOS\nMango", "big\nMANGO\nbos", "1. BIG\n2. mango\n3. BOS"])
def test_an_absent_word_in_another_case_is_still_reported(words):
    assert solved(f"{GRID}\n{words}").solution == ANSWERS | {"MANGO": []}


@pytest.mark.parametrize("words", ["o big o bos", "#1 big\n#2 bos", "1 big 2 bos", "big or bos", "big- large\nbos- ox"])
def test_looser_lists(words):
    assert solved(f"{GRID}\n{words}").solution == ANSWERS


@pytest.mark.parametrize("gap", ["\n", ", ", " "])
@pytest.mark.parametrize("sentence", ["Have a go at the next one", "GO ON TO PAGE 2", "good luck, and go for it all"])
def test_a_sentence_is_no_word_though_the_grid_has_its_shortest(sentence, gap):
    words = gap.join(["BIG", "BOS", "BEDS", "MANGO"])
    for text in (f"{GRID}\n{sentence}\n{words}", f"{GRID}\n{words}\n\n{sentence}", f"{words}\n\n{GRID}\n{sentence}"):
        found = PUZZLE.parse(text)
        assert [word.label for word in found.board.words] == ["BIG", "BOS", "BEDS", "MANGO"]
        assert [line.text for line in found.skipped] == [sentence]


def test_dashes_between_words_of_the_grid_bring_no_clues():
    words = PUZZLE.read(f"{GRID}\nBIG - BOS - BEDS\nMANGO - BLK").words
    assert [word.label + word.clue for word in words] == ["BIG", "BOS", "BEDS", "MANGO", "BLK"]


def test_a_row_of_short_words_is_no_sentence():
    assert list(solved("熊 猫 人\n山 水 口\n\n熊猫 山水 人口 熊山").solution) == ["熊猫", "山水", "人口", "熊山"]


def test_an_article_that_the_grid_holds_is_no_bullet():
    assert list(solved("O S O L\nO M A R\n\no sol\no mar").solution) == ["O SOL", "O MAR"]


def test_a_line_for_the_pupils_name_is_not_the_title():
    assert PUZZLE.read(f"Name: ______\nFriday\n\n{PLAIN}").title == "Friday"
