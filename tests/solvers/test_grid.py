import pytest

from solvers.grid import Cell, are_labels, column_name, parse_cell
from solvers.puzzle import PuzzleError


def test_columns_are_named_as_in_a_spreadsheet():
    assert [column_name(col) for col in (0, 25, 26, 51, 52, 99)] == ["A", "Z", "AA", "AZ", "BA", "CV"]


def test_every_cell_of_the_largest_board_is_read_back():
    cells = [Cell(row, col) for row in range(100) for col in range(100)]
    assert [parse_cell(cell.name, 100, 100) for cell in cells] == cells


@pytest.mark.parametrize("name", ["B3", "b3", " B3 ", "B03"])
def test_case_and_space_do_not_matter(name):
    assert parse_cell(name, 4, 4) == Cell(row=2, col=1)


@pytest.mark.parametrize("name", ["", "B", "3", "3B", "B-1", "É3", "B٣", "B" + "9" * 5000, "B3\nC4"])
def test_other_text_is_not_a_cell(name):
    with pytest.raises(PuzzleError, match="not a cell") as error:
        parse_cell(name, 4, 4)
    assert len(str(error.value)) < 120 and "\n" not in str(error.value)


@pytest.mark.parametrize("name", ["A0", "A5", "F1", "AA1"])
def test_a_cell_off_the_board_is_told_the_corners(name):
    with pytest.raises(PuzzleError, match="A1 to E4"):
        parse_cell(name, 4, 5)


def test_labels_count_up_from_the_start():
    assert all(are_labels(text.split(",")) for text in ("1,2,3", "0,1,2", "01.,02.", "a,b,c"))
    assert not any(are_labels(text.split(",")) for text in ("2,3,4", "1,3", ",1,2", ".,1,2", "B,C"))
