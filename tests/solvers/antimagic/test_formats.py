import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.antimagic.puzzle import PUZZLE
from solvers.antimagic.rules import Square
from solvers.puzzle import PuzzleError
from tests.solvers.antimagic.samples import UNIQUE

ROWS = [line.split() for line in UNIQUE.splitlines()]


def table(delimiter, empty=".", before="", after=""):
    rows = (delimiter.join(empty if cell == "." else cell for cell in row) for row in ROWS)
    return "\n".join(f"{before.format(number)}{row}{after}" for number, row in enumerate(rows, 1))


@pytest.mark.parametrize(
    "text",
    [
        *(table(" ", empty) for empty in ("?", "0", "_", "-", "X", "*", "..", "·")),
        *(table(delimiter, "") for delimiter in ",;\t"),
        table("|", " ", "|", "|"),
        table(",", "", after=",,"),
        table(",", "", before=","),
        ",,,\n" + table(",", "") + "\n,,,\n,,,",
        "Title,,,\n,,,\n" + table(",", ""),
        table(", ", "0", "[", "],"),
        table(".0,", "0", after=".0"),
        table(" ", after=";"),
        "My square\n" + table("\t", "0"),
        "Puzzle 12\nOrder 4 x 4\n\n```\n" + UNIQUE + "\n```\nGood luck!",
        "Sums: 29 to 38\n# 1 2 3 4\n" + UNIQUE,
        "2026-03-01\n" + UNIQUE,
        "4\n" + UNIQUE,
        "4|4\n" + table("|"),
        "Title,,,\n,,,\n4x4,,,\n" + table(",", ""),
        "No. 7,,,,\n" + table(",", "", before="{},"),
        "No. 7,,,,\n,,,,\n" + table(",", "", before="{},"),
        "4,,,,\n" + table(",", "", before="{},"),
        "4 4\n" + UNIQUE,
        "4x4\n" + UNIQUE,
        "4,4,,\n" + table(",", ""),
        UNIQUE.replace("\n", "\n\n"),
        UNIQUE.replace("\n", " / "),
        UNIQUE.replace("\n", "/"),
        UNIQUE.replace("\n", " "),
        UNIQUE.replace("15", "１５"),
        "  A B C D\n" + table(" ", before="{} "),
        "  1 2 3 4\n" + table(" ", before="{} "),
        ",1,2,3,4\n" + table(",", "", before="{},"),
        "1 2 3 4\n" + UNIQUE,
        table(" ", before="{}: "),
        table(" ", before="{} | "),
        table(" ", before="Row {}: "),
        json.dumps([[None if cell == "." else int(cell) for cell in row] for row in ROWS]),
        json.dumps([[0 if cell == "." else int(cell) for cell in row] for row in ROWS], indent=2),
    ],
)
def test_ways_of_saving_give_the_same_square(text):
    assert PUZZLE.write(PUZZLE.read(text)) == UNIQUE


@pytest.mark.parametrize("delimiter", ",;\t")
def test_empty_rows_of_a_spreadsheet_belong_to_the_square(delimiter):
    text = ",,,\n,5,,\n7,,,9\n,,,".replace(",", delimiter)
    assert PUZZLE.write(PUZZLE.read(text)) == ". . . .\n. 5 . .\n7 . . 9\n. . . ."


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "square",
    [
        "1 13 . .\n15 9 . 10\n. 2 . 8\n14 6 11 .",
        "4 . . .\n. 9 . 10\n. 2 . 8\n14 6 11 .",
        "3 . . .\n. 9 5 10\n. 2 7 8\n. 6 11 1",
        ". . . . .\n. 3 . . .\n. . . 7 .\n. 9 . . .\n. . 1 . .",
    ],
)
def test_a_sparse_row_is_no_size_and_empty_columns_are_no_frame(square, delimiter):
    assert PUZZLE.write(PUZZLE.read(square.replace(".", "").replace(" ", delimiter))) == square


def test_a_first_row_or_column_that_counts_up_is_not_a_label():
    for text in ("1 2 3 4\n. . . .\n. . . .\n. . . .", "1 . . .\n2 . . .\n3 . . .\n4 . . ."):
        assert PUZZLE.write(PUZZLE.read(text)) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (UNIQUE.replace("15 9 .", "15 9"), "Line 2 has 3 cells"),
        (UNIQUE.replace("1 . 3", "1 3"), "Line 1 has 3 cells"),
        (UNIQUE.replace("15", "l5"), "Line 2: “l5” cannot go in A2"),
        (UNIQUE.replace("12", "I2"), "Line 1: “I2” cannot go in D1"),
        ("#REF!" + table(";", "")[1:], "Line 1: “#REF!” cannot go in A1"),
        (UNIQUE.replace("14", "oops"), "Line 4: “oops” cannot go in A4"),
        (UNIQUE.replace("14", "17"), "Line 4: .* 1 to 16"),
        (UNIQUE.replace("14", "-4"), "Line 4"),
        (UNIQUE.replace("14", "1.5"), "Line 4"),
        (UNIQUE.replace("14", "9" * 9000), "Line 4"),
        (UNIQUE.rpartition("\n")[0], "Line 3: there are 3 rows of 4 cells"),
        (f"{UNIQUE}\n\n{UNIQUE}", "Line 6 starts a second grid"),
        ("5\n" + UNIQUE, "Line 1 gives the size"),
        (",,,\n,5,,\n7,,,9\n,,,\n,,,", "5 rows of 4 cells"),
        (",1,2,3,4\n1,1,,3,12\n" + table(",", "", before="{},"), "5 rows of 4 cells"),
        ("Nothing to see", "Line 1"),
        ((". " * 13 + "\n") * 13, "order 12"),
        ((". " * 300 + "\n") * 300, "order 12"),
        ("1\n" * 100_000, "16,000 lines"),
        ("1 " * 140_000, "256 KB"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_names_its_line_and_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.read(text)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.integers(1, 12), st.randoms(use_true_random=False))
def test_what_is_written_is_read_back(order, rng):
    numbers = list(range(1, order**2 + 1))
    cut, share = rng.randrange(order**2), rng.randrange(order**2 + 1)
    board = Square(tuple(number if number * 7 % order**2 < share else 0 for number in numbers[cut:] + numbers[:cut]))
    assert PUZZLE.read(PUZZLE.write(board)) == board


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(max_size=30) | st.text("0124 .,;|\t\n/[]xA-", max_size=50))
def test_any_text_gives_a_square_or_a_puzzle_error(text):
    with suppress(PuzzleError):
        board = PUZZLE.read(text)
        assert len(board.givens) == board.order**2 >= max(board.givens)


@pytest.mark.parametrize(
    "text",
    [
        "A B C D Sum\n" + table(" ", before="{} ", after=" 33") + "\nSum 37 30 34 35",
        ",A,B,C,D,Sum\n" + table(",", "", "{},", ",33") + "\nSum,37,30,34,35,",
        "1 2 3 4\n" + table(" ", before="{} ", after=" 33") + "\n37 30 34 35",
        table(" ", before="Row {}: ", after=" sum 33"),
        "4\n" + table(" ", after=" 33") + "\n37 30 34 35",
        "grid: list[list[int]] = [\n" + table(", ", "0", "    [", "],  # a row") + "\n]",
        "a = np.array([" + table(", ", "0", "[", "],")[:-1] + "], dtype=int)",
        "array([" + table(", ", "0", "[", "],")[:-1] + "])",
        "int[][] a = new int[][] {" + table(",", "0", "{{", "},") + "};",
        "a = [" + table("', '", "", "['", "'],") + "]",
    ],
)
def test_labels_with_sums_and_what_a_program_adds_are_left_out(text):
    assert PUZZLE.read(text) == PUZZLE.read(UNIQUE)


def test_a_margin_above_and_to_the_left_does_not_make_a_larger_square():
    square = ",,,,\n,1,,3,12\n,15,9,,10\n,,2,16,8\n,14,6,11,"
    assert PUZZLE.read(f"Title,,,,\n{square}").order == 4
    assert PUZZLE.read(square.replace("16", "17")).order == 5
