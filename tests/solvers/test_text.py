from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.puzzle import PuzzleError
from solvers.reading.text import MAX_BYTES, Line, check_size, delimiter_of, lines_of, rows_of, stated_size

TABLE = [["1", "2", "3"], ["4", "5", "6"]]


def cells(text):
    lines = lines_of(text)
    return [row.cells for row in rows_of(lines, delimiter_of(lines))]


def test_the_size_limit_is_exact_and_named():
    check_size(MAX_BYTES)
    with pytest.raises(PuzzleError, match="256 KB"):
        lines_of("1" * (MAX_BYTES + 1))


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n4 5 6",
        "\n\n 1  2 3 \r\n4 5 6\r\n\r\n",
        "1 2 3\r4 5 6",
        "1 2 3\r\r\n4 5 6\x1a",
        "1 2 3\v4 5 6",
        "1 2 3\u20294 5 6",
        "\ufeff1\u00a02\u200b 3\n4\u30005 6",
        "1 2 3\t\n4 5 6\t",
        "1\t2\t3\n4\t5\t6",
        "1, 2, 3\n4, 5, 6",
        'sep=;\n"1";"2";"3"\n4;5;6',
        '"1 2 3"\n"4 5 6"',
        '"1" "2" "3"\n"4" "5" "6"',
        "1|2|3\n4|5|6",
        "| 1 | 2 | 3 |\n|---|---|---|\n| 4 | 5 | 6 |",
        "|1|2|3|\n|:-:|--|-:|\n|4|5|6|",
        "+---+---+---+\n| 1 | 2 | 3 |\n+===+===+===+\n| 4 | 5 | 6 |\n+---+---+---+",
        "┌───┬───┬───┐\n│ 1 │ 2 │ 3 │\n├───┼───┼───┤\n│ 4 │ 5 │ 6 │\n└───┴───┴───┘",
        "```\n1 2 3\n4 5 6\n```",
        "```text\n1 2 3\n4 5 6```",
        "```1 2 3\n4 5 6```",
        "> 1 2 3\n> 4 5 6\n",
        "1 2 3 / 4 5 6",
        "`1 2 3 / 4 5 6 /`",
        "1 2 3 /\n4 5 6",
    ],
)
def test_ways_of_saving_give_the_same_cells(text):
    assert cells(text) == TABLE


def test_a_first_row_against_the_fence_is_kept():
    assert cells("```abcd\nefgh```") == [["abcd"], ["efgh"]]


def test_lines_keep_an_editors_numbers():
    assert lines_of("\n```\na\n\nb / c\n```") == [Line(3, "a"), Line(4, ""), Line(5, "b"), Line(5, "c")]


def test_a_blank_row_on_one_line_is_kept():
    assert cells("a b / / word") == [["a", "b"], [], ["word"]]


def test_slashes_in_a_tall_grid_are_cells():
    assert cells("1 / 2\n3 / 4\n5 / 6") == [["1", "/", "2"], ["3", "/", "4"], ["5", "/", "6"]]


@pytest.mark.parametrize("delimiter", "\t,;")
def test_empty_cells_and_rows_at_the_edges_are_kept(delimiter):
    table = [["", "", ""], ["", "5", ""], ["7", "", "9"], ["", "", ""]]
    assert cells("\n".join(delimiter.join(row) for row in table)) == table


def test_a_row_of_single_dashes_is_not_a_rule():
    assert cells("|-|-|\n|x|3|") == [["-", "-"], ["x", "3"]]


def test_accents_are_composed():
    assert cells("e\u0301 a") == [["é", "a"]]


@pytest.mark.parametrize("text", ["", " \n\t\n", "```\n```", "\ufeff"])
def test_nothing_is_refused(text):
    with pytest.raises(PuzzleError, match="empty"):
        lines_of(text)


def test_a_pile_of_accents_is_refused_with_its_line():
    with pytest.raises(PuzzleError, match=r"Line 2 .* accents"):
        lines_of("a\nb" + "\u0301\u0316" * 60_000)


def test_a_long_run_of_carriage_returns_is_read():
    assert lines_of("\r" * 100_000 + "a") == [Line(100_001, "a")]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(max_size=40) | st.text('1a \t\r\n,;|"`/->:\0é', max_size=40))
def test_any_text_gives_rows_in_order_or_a_puzzle_error(text):
    with suppress(PuzzleError):
        lines = lines_of(text)
        numbers = [row.number for row in rows_of(lines, delimiter_of(lines))]
        assert numbers == sorted(numbers)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("5", (5,)),
        ("n=5", (5,)),
        ("5 4", (5, 4)),
        ("Size: 5 × 4", (5, 4)),
        ("5;4;;", (5, 4)),
        ("5 4 3", ()),
        ("No. 5", ()),
    ],
)
def test_a_size_header_gives_its_numbers(text, size):
    assert stated_size(text) == size
