from random import Random

import pytest

from solvers.mahjong.puzzle import PUZZLE
from solvers.mahjong.rules import labels_of
from solvers.pad import MENU_LENGTH, ROW_LENGTH, ROWS, SPARE_KEYS, KeyMenu, View
from solvers.puzzle import PuzzleError
from tests.solvers.mahjong.samples import dealt, free_pairs, referee_of, row, unhurried


def keys_of(pad):
    assert len(pad.rows) <= ROWS and len(pad.spare) <= SPARE_KEYS
    rows = [(keys.keys, MENU_LENGTH) if isinstance(keys, KeyMenu) else (keys, ROW_LENGTH) for keys in pad.rows]
    assert all(0 < len(keys) <= most for keys, most in rows)
    return [key for keys, _ in rows for key in keys]


def scattered(count):
    return PUZZLE.read("\n".join(f"{4 * (at % 16)} {2 * (at // 16)} 0 B1" for at in range(count)))


@pytest.mark.parametrize("layout", ["mini", "gem", "gate", "pagoda"])
def test_a_small_layout_is_cleared_by_two_buttons_a_pair(layout):
    board, view = dealt(layout, 3), View()
    referee, labels = referee_of(board), labels_of(board)
    left = referee.all
    for pair in PUZZLE.solve(board, unhurried()).solution:
        pad = PUZZLE.pad(board, view)
        free = sorted(labels[tile] for tile in left if referee.is_free(tile, left))
        assert [key.label for keys in pad.rows for key in keys] == free
        first = PUZZLE.tap(board, view, labels[pair[0]])
        second = PUZZLE.tap(board, first.view, labels[pair[1]])
        assert first.move is None
        board, view, left = PUZZLE.play(board, second.move, 0).board, second.view, left - set(pair)
    assert PUZZLE.is_solved(board) and not PUZZLE.pad(board, view).rows


def test_the_keys_say_nothing_of_faces():
    first, second = dealt("mini", 1), dealt("mini", 2)
    assert PUZZLE.pad(first, View()) == PUZZLE.pad(second, View())
    assert PUZZLE.example_move(first) == PUZZLE.example_move(second)


@pytest.mark.parametrize("count", [2, 20, 22, 40, 42, 82, 100, 102, 288])
def test_every_free_tile_can_be_reached(count):
    board = scattered(count)
    pad = PUZZLE.pad(board, View())
    pads = [pad, *(PUZZLE.pad(board, PUZZLE.tap(board, View(), key.id).view) for key in pad.spare if "page" in key.id)]
    assert [key.id for page in pads for key in keys_of(page)] == sorted(labels_of(board))


def test_a_tile_is_chosen_and_let_go():
    board = row("B1 B2 B2 B1")
    view = PUZZLE.tap(board, View(), "AB").view
    assert [key.label for key in keys_of(PUZZLE.pad(board, view))] == ["AB ✓", "AE"]
    assert PUZZLE.tap(board, view, "AB").view == View()


def test_a_mismatch_says_why_and_chooses_the_second():
    tap = PUZZLE.tap(row("B1 B1 DR DR"), View(chosen=("AB",)), "AE")
    assert (tap.move, tap.view.chosen) == (None, ("AE",))
    assert "AB (Bamboo 1) does not match AE (Red Dragon)" in tap.remark


def test_old_keys_and_views_make_no_move():
    board = PUZZLE.play(row("B1 B2 B3 B3 B2 B1"), "AB AG", 1).board
    stale = View(chosen=("AB",), page=2)
    assert not any(key.lit for key in keys_of(PUZZLE.pad(board, stale)))
    assert PUZZLE.tap(board, stale, "AC").view.chosen == ("AC",)
    for key, why in [("AG", "already been removed"), ("AD", "blocked"), ("digit-1", "")]:
        tap = PUZZLE.tap(board, stale, key)
        assert (tap.view, tap.move) == (stale, None) and why in tap.remark


def test_a_hint_lets_go_only_once_it_names_the_pair():
    board, view = row("B1 B2 B2 B1"), View(chosen=("AB",))
    views = [PUZZLE.pointed(board, view, stage.marks) for stage in PUZZLE.hint(board, unhurried()).stages]
    assert views == [view, view, View()]


def test_a_board_that_no_reshuffle_can_save_counts_the_moves_to_undo():
    board = PUZZLE.read("0 0 0 B1 / 0 0 1 B1 / 4 0 0 B1 / 8 0 0 B1 / 12 0 0 C1 / 16 0 0 C1 / 20 0 0 D1 / 24 0 0 D1")
    board = PUZZLE.play(board, "AD AE, AF AG, AH AK", 0).board
    assert not free_pairs(board) and not PUZZLE.actions(board)
    with pytest.raises(PuzzleError) as refusal:
        PUZZLE.act("shuffle", board, 0, Random(1), unhurried())
    for text in (str(refusal.value), *PUZZLE.pad(board, View()).lines, PUZZLE.hint(board, unhurried()).text):
        assert "Undo 3 moves" in text and "try a reshuffle" not in text


@pytest.mark.parametrize("line_break", ["\n", " ", ""])
def test_a_solution_can_be_given_as_an_answer(line_break):
    board = dealt("pyramid", 1)
    answer = PUZZLE.solve(board, unhurried()).text.replace("\n", line_break)
    assert PUZZLE.is_solved(PUZZLE.play(board, answer, 0).board)
