"""Kakuro and antimagic, played by taps alone."""

import re
from functools import cache
from random import Random

import pytest

from solvers.antimagic.puzzle import PUZZLE as ANTIMAGIC
from solvers.antimagic.rules import Square
from solvers.grid import parse_cell
from solvers.kakuro.puzzle import PUZZLE as KAKURO
from solvers.kakuro.rules import BLACK, Board, Clue, runs_of
from solvers.numbers.cursor import outline
from solvers.pad import MENU_LENGTH, ROW_LENGTH, ROWS, SPARE_KEYS, KeyMenu, View
from solvers.puzzle import Budget, Marks, Options
from tests.solvers.kakuro.thumb import taps_in_solving_order

SMALL = "# 4\\ 7\\ 13\\\n\\7 . . .\n\\17 . . ."
SQUARE = "1 . 3 12\n15 9 . 10\n. 2 . 8\n14 6 11 ."


def keys_of(row):
    return row.keys if isinstance(row, KeyMenu) else row


class Thumb:
    def __init__(self, puzzle, board):
        self.puzzle, self.view = puzzle, View()
        self.board = puzzle.read(board) if isinstance(board, str) else board

    @property
    def pad(self):
        return self.puzzle.pad(self.board, self.view)

    @property
    def keys(self):
        pad = self.pad
        return [*(key for row in pad.rows for key in keys_of(row)), *pad.spare]

    def press(self, key):
        tap = self.puzzle.tap(self.board, self.view, key)
        self.view, self.remark = tap.view, tap.remark
        if tap.move:
            self.board = self.puzzle.play(self.board, tap.move, 0).board

    def tap(self, labels):
        for label in labels.split():
            self.press(next(key.id for key in self.keys if key.label.split()[0] == label and not key.disabled))
        return self.pad.cursor

    def notes(self, name):
        return self.puzzle.keypad(self.board, self.view).notes(parse_cell(name, 99, 99))


@cache
def made(puzzle, size, seed=1):
    return puzzle.generate(Options(size=size, difficulty="easy"), Random(seed), Budget(60), None).board


def largest_kakuro():
    """Blocks of two by two, each with the digits 1 2 over 3 1."""
    block = [(BLACK, Clue(4, 0), Clue(3, 0)), (Clue(0, 3), 0, 0), (Clue(0, 4), 0, 0)]
    return Board(tuple(block[row % 3] * 17 for row in range(51)))


def odd_kakuro(rng):
    squares = [0, 0, 0, 0, rng.randint(1, 9), BLACK, Clue(rng.randint(0, 45), rng.randint(0, 45))]
    width = rng.randint(1, 14)
    return Board(((0,) * width, *(tuple(rng.choices(squares, k=width)) for _ in range(rng.randint(0, 13)))))


def odd_square(rng):
    cells, share = rng.randint(4, 12) ** 2, rng.random()
    numbers = rng.sample(range(1, cells + 1), cells)
    return Square((0, *(number if rng.random() < share else 0 for number in numbers[1:])))


def assert_valid(thumb):
    pad = thumb.pad
    assert len(pad.rows) <= ROWS
    assert len(pad.spare) <= SPARE_KEYS
    for row in pad.rows:
        assert 1 <= len(keys_of(row)) <= (MENU_LENGTH if isinstance(row, KeyMenu) else ROW_LENGTH)
    ids = [key.id for key in thumb.keys]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch(r"[A-Za-z0-9-]{1,40}", key.id) and 0 < len(key.label) <= 80 for key in thumb.keys)
    assert thumb.puzzle.given(thumb.board, parse_cell(pad.cursor, 99, 99)) == 0
    assert sum(map(len, pad.lines)) <= 330


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(("puzzle", "odd"), [(KAKURO, odd_kakuro), (ANTIMAGIC, odd_square)])
def test_any_keys_on_any_board_leave_a_valid_pad(puzzle, odd, seed):
    rng = Random(seed)
    thumb = Thumb(puzzle, odd(rng))
    thumb.view = View(cursor=rng.choice([None, "ZZ99", "B2"]), page=rng.randint(-2, 9), notes={"A1": (0, 3, 999)})
    seen = ["", "number-0", "number-145", "number-²", "go-ZZ9", "go-A1-up", "page-x"]
    for _ in range(50):
        assert_valid(thumb)
        present = [key.id for key in thumb.keys]
        seen += rng.sample(present, 3)
        thumb.press(rng.choice(present if rng.random() < 0.7 else seen))
        puzzle.play(thumb.board, puzzle.example_move(thumb.board), 0)


@pytest.mark.parametrize("down", [False, True])
@pytest.mark.parametrize(("puzzle", "size"), [(KAKURO, 5), (KAKURO, 8), (ANTIMAGIC, 4), (ANTIMAGIC, 5), (ANTIMAGIC, 7)])
def test_one_tap_a_cell_solves_it_from_anywhere(puzzle, size, down):
    thumb = Thumb(puzzle, made(puzzle, size))
    solution = [row.split() for row in puzzle.solve(thumb.board, Budget()).solution.splitlines()]
    thumb.view = View(down=down)
    thumb.tap("→ ↓ ↓")
    for _ in range(puzzle.write(thumb.board).split().count(".")):
        row, col = parse_cell(thumb.pad.cursor, 99, 99)
        thumb.tap(solution[row][col])
    assert puzzle.is_solved(thumb.board)


def test_the_cursor_keeps_to_its_run_unless_the_crossing_one_needs_only_its_last_cell():
    thumb = Thumb(KAKURO, "# 6\\ 7\\ 8\\\n\\6 . . .\n\\7 . . .\n\\8 . . .")
    assert [thumb.tap(label) for label in ["→", "2", "4", "1"]] == ["C2", "D2", "B2", "B3"]
    thumb = Thumb(KAKURO, SMALL)
    assert [thumb.tap(label) for label in ["1", "3"]] == ["B3", "C3"]


@pytest.mark.parametrize("steering", ["Down", "B2"])
def test_a_run_that_was_chosen_can_be_typed_in_one_go(steering):
    thumb = Thumb(KAKURO, SMALL)
    assert [thumb.tap(label) for label in [steering, "1", "2", "4"]] == ["B2", "C2", "D2", "D3"]


def test_where_the_cursor_goes_does_not_depend_on_the_digit():
    board = made(KAKURO, 8)
    assert len({Thumb(KAKURO, board).tap(f"{digit} " * 12) for digit in range(1, 10)}) == 1


def test_a_kakuro_filled_in_the_order_of_its_hints_takes_about_two_taps_a_cell():
    boards = (KAKURO.generate(Options(), Random(seed), Budget(60), None).board for seed in range(4))
    taps, cells = map(sum, zip(*map(taps_in_solving_order, boards), strict=True))
    assert taps <= 2.1 * cells


def test_the_cursor_goes_to_finish_a_run_nearby_unless_it_was_steered():
    board = KAKURO.play(KAKURO.read("# 6\\ 7\\ 23\\\n\\9 . . .\n\\12 . . .\n\\15 . . ."), "B4 3, C4 4", 0).board
    assert KAKURO.tap(board, View(cursor="D2"), "number-6").view.cursor == "D4"
    assert KAKURO.tap(board, View(cursor="D2", steered=True), "number-6").view.cursor == "B2"


def test_the_digit_that_is_there_just_moves_on():
    thumb = Thumb(KAKURO, SMALL)
    thumb.tap("Down 1 ←")
    before = thumb.board
    assert thumb.tap("1") == "C2"
    assert thumb.board == before


@pytest.mark.parametrize("labels", ["", "→"])
def test_another_members_move_leaves_my_cursor_where_i_saw_it(labels):
    thumb = Thumb(KAKURO, SMALL)
    cursor = thumb.tap(labels)
    thumb.board = KAKURO.play(thumb.board, f"{cursor} 9", 1).board
    assert KAKURO.tap(thumb.board, thumb.view, thumb.keys[0].id).move == f"{cursor} 1"


def test_the_nine_digits_are_the_same_keys_everywhere():
    thumb = Thumb(KAKURO, SMALL)
    first = [(key.id, key.label, False) for key in thumb.keys[:9]]
    for label in ["1", "2", "Notes", "↓"]:
        thumb.tap(label)
        assert [(key.id, key.label, key.disabled) for key in thumb.keys[:9]] == first


def test_notes_toggle_and_hide_while_a_digit_rules_them_out():
    thumb = Thumb(KAKURO, SMALL)
    assert thumb.tap("Notes 3 1 2 2 Notes") == "B2"
    assert (thumb.notes("B2"), thumb.board.history) == ((1, 3), ())
    thumb.tap("↓ 3 B2")
    assert thumb.notes("B2") == (1,)
    thumb.tap("Notes 3")
    assert thumb.remark == "3 is already in B3."
    thumb.tap("↓ Clear")
    assert thumb.notes("B2") == (1, 3)
    thumb.tap("↑ Clear")
    assert thumb.view.notes == {}


@pytest.mark.parametrize(
    ("labels", "across", "down"),
    [
        ("", "7 across: 1+2+4", "4 down: 1+3"),
        ("1", "7 across needs 6 more: 2+4", "7 down: 1+6, 2+5, 3+4"),
        ("1 2 4 ↑", "7 across ✓", "13 down needs 9 in its last cell"),
        ("1 1", "⚠️ 7 across: 1 is repeated", "13 down: 4+9, 5+8, 6+7"),
        ("3", "⚠️ 7 across needs 4 more, which 2 unused digits cannot make", "7 down: 1+6, 2+5, 3+4"),
        ("1 2 5 ↑", "⚠️ 7 across adds up to 8 instead", "13 down needs 8 in its last cell"),
    ],
)
def test_the_lines_say_what_is_left_of_both_runs(labels, across, down):
    thumb = Thumb(KAKURO, SMALL)
    thumb.tap(f"Down {labels}")
    assert thumb.pad.lines == (across, down)


@pytest.mark.parametrize(
    ("digit", "why"), [("8", "8 in its last cell, but has that digit"), ("2", "14 in its last cell, but 9")]
)
def test_a_last_cell_that_nothing_fits_says_why(digit, why):
    thumb = Thumb(KAKURO, "# 9\\ 10\\\n\\16 . .\n\\3 . .")
    thumb.tap(digit)
    assert f"⚠️ 16 across needs {why}" in thumb.pad.lines[0]


def test_a_long_list_of_unused_numbers_is_never_cut_inside_a_number():
    cells = [str(number) if number % 6 == 0 else "." for number in range(1, 82)]
    pad = ANTIMAGIC.pad(ANTIMAGIC.read(" ".join(cells)), View())
    assert pad.lines[-1].endswith("31 to 35, 37 to 41 and 33 more.")


def test_a_used_number_keeps_its_place_but_cannot_be_tapped():
    thumb = Thumb(ANTIMAGIC, SQUARE)
    assert thumb.tap("13") == "C2"
    assert [(key.label, key.disabled) for key in thumb.pad.rows[0]] == [
        (label, label == "13") for label in ["4", "5", "7", "13", "16"]
    ]
    assert thumb.pad.lines[0] == "Row 2: 34+? · Column C: 14+?+? · ╱ 28+?"


@pytest.mark.parametrize(("order", "buttons", "menus"), [(4, 10, 1), (5, 10, 1), (6, 5, 2), (8, 0, 3)])
def test_numbers_go_into_menus_only_when_the_buttons_run_out(order, buttons, menus):
    thumb = Thumb(ANTIMAGIC, Square((0,) * order**2))
    *rows, _steering = thumb.pad.rows
    assert [key.label for row in rows for key in keys_of(row)] == [str(number + 1) for number in range(order**2)]
    assert sum(isinstance(row, KeyMenu) for row in rows) == menus
    assert sum(len(row) for row in rows if not isinstance(row, KeyMenu)) == buttons


def test_every_number_and_cell_of_the_largest_square_can_be_reached():
    thumb = Thumb(ANTIMAGIC, Square((0,) * 144))
    assert thumb.tap("Jump A12 Jump K12 101–144 144") == "L12"
    assert thumb.board.numbers[142] == 144


@pytest.mark.parametrize("length", [1, 25, 26, 169, 170, 730, 1326])
def test_a_menu_of_groups_leads_to_any_item(length):
    for goal in Random(length).choices(range(length), k=30):
        at = 0
        for _ in range(4):
            parts = outline(length, at)
            assert len(parts) <= MENU_LENGTH
            at = next(part[0] for part in parts if goal in part)
        assert at == goal


def test_the_last_run_of_the_largest_kakuro_is_three_jumps_away():
    thumb = Thumb(KAKURO, largest_kakuro())
    thumb.tap("Across")
    for _ in range(3):
        assert_valid(thumb)
        thumb.press(thumb.pad.rows[-1].keys[-1].id)
    assert thumb.pad.cursor == runs_of(thumb.board)[-1].cells[0].name


def test_a_hint_moves_the_cursor_no_further_than_its_marks_say():
    board, view = KAKURO.play(KAKURO.read(SMALL), "B2 1 B3 3", 0).board, View(cursor="D2")
    assert KAKURO.pointed(board, view, Marks(focus=("D3",), context=("C3", "D3"))).cursor == "D3"
    assert KAKURO.pointed(board, view, Marks(context=("A3", "D3", "C3", "B3"))).cursor == "C3"
    assert KAKURO.pointed(board, view, Marks(wrong=("B3",))).cursor == "B3"
    assert KAKURO.pointed(board, view, Marks()) == view
    assert KAKURO.pointed(board, View(), Marks()).cursor == "C2"
    assert KAKURO.pointed(board, View(cursor="B3"), Marks()).cursor == "C3"
