from contextlib import suppress
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.grid import Cell
from solvers.kakuro.puzzle import PUZZLE
from solvers.numbers.entries import EMPTY, History, Turn, authors, cells_by_player, parse_entries, written
from solvers.numbers.puzzle import undo_entries, write_entries
from solvers.puzzle import Event, PuzzleError


def named(entries):
    return {cell.name: value for cell, value in entries.items()}


def after(*turns):
    history = ()
    for player, moves in turns:
        history, _ = write_entries(history, parse_entries(moves, 9, 9, 9), player)
    return history


@pytest.mark.parametrize(
    "moves",
    ["B3 7", "b3=7", " b3 : 7 ", "B3-7", "B3 -> 7", "B3 is 7.", "`B3 7`", "put 7 in B3", "Ｂ３ ７", "B3 7, B3 7"],
)
def test_ways_of_writing_one_move(moves):
    assert named(parse_entries(moves, 9, 9, 9)) == {"B3": 7}


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("b3=7, c3=9", {"B3": 7, "C3": 9}),
        ("B3 7\nC3 9", {"B3": 7, "C3": 9}),
        ("7 in B3 and 9 in C3", {"B3": 7, "C3": 9}),
        ("B3 across 798", {"B3": 7, "C3": 9, "D3": 8}),
        ("B3 DOWN 7, 9; A1 1", {"B3": 7, "B4": 9, "A1": 1}),
        ("B3 across 7 x 8", {"B3": 7, "C3": EMPTY, "D3": 8}),
        ("B3 clear", {"B3": EMPTY}),
        ("B3 .", {"B3": EMPTY}),
        ("B3 - C3 4", {"B3": EMPTY, "C3": 4}),
        ("B3 clear C3 4", {"B3": EMPTY, "C3": 4}),
        ("Clear B3, C3 and D4.", {"B3": EMPTY, "C3": EMPTY, "D4": EMPTY}),
    ],
)
def test_several_moves_and_clearing(moves, expected):
    assert named(parse_entries(moves, 9, 9, 9)) == expected


def test_digits_are_not_split_where_numbers_go_past_nine():
    assert named(parse_entries("A1 across 12 3", 4, 4, 16)) == {"A1": 12, "B1": 3}


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("", "Give a cell"),
        ("7", "not a cell"),
        ("B3", "Say what goes in B3"),
        ("B3 7 8", "Say what goes in B3"),
        ("B3 across", "Say what goes in B3"),
        ("B3 0", "1 to 9"),
        ("B3 10", "1 to 9"),
        ("B3 7.5", "1 to 9"),
        ("B3 " + "9" * 5000, "1 to 9"),
        ("J1 1", "off the board"),
        ("H1 across 123", "run off the board"),
        ("B3 7, B3 8", "two different values"),
    ],
)
def test_bad_moves_name_their_cause(moves, cause):
    with pytest.raises(PuzzleError, match=cause):
        parse_entries(moves, 9, 9, 9)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.text(max_size=20)
    | st.lists(st.sampled_from(["B3", "i9", "7", "12", "²", "across", "down", "clear", "in", "-", ","])).map(" ".join)
)
def test_any_text_gives_entries_on_the_board_or_a_puzzle_error(moves):
    with suppress(PuzzleError):
        entries = parse_entries(moves, 9, 9, 9)
        assert entries and all(0 <= row < 9 and 0 <= col < 9 and 0 <= n <= 9 for (row, col), n in entries.items())


@pytest.mark.parametrize(
    ("moves", "summary"),
    [
        ("A1 1, C1 3, D1 4", "put 3 in C1 and 4 in D1"),
        ("B1 x", "cleared B1"),
        ("A1 1, B1 x, C1 3", "put 3 in C1, and cleared B1"),
        ("A2 across 1234567", "changed 7 cells"),
    ],
)
def test_a_stored_event_tells_only_what_changed(moves, summary):
    _, event = write_entries(after((0, "A1 1, B1 2")), parse_entries(moves, 9, 9, 9), 1)
    stored = msgspec.json.decode(msgspec.json.encode(event), type=Event)
    assert stored == event
    assert (PUZZLE.tell(stored, "Ana"), PUZZLE.tell(stored, None)) == (f"Ana {summary}.", f"You {summary}.")


@pytest.mark.parametrize("moves", ["A1 1", "B1 clear"])
def test_a_move_that_changes_nothing_is_refused(moves):
    with pytest.raises(PuzzleError, match="nothing changed"):
        after((0, "A1 1"), (1, moves))


def test_a_cell_belongs_to_whoever_last_changed_it():
    history = after((0, "A1 across 123"), (1, "A1 1, B1 5, C1 clear"))
    assert named(authors(history)) == {"A1": 0, "B1": 1}
    assert cells_by_player(history) == {0: 1, 1: 1}


@pytest.mark.parametrize("move", ["A1 clear", "A1 2"])
def test_a_number_stays_its_authors_unless_they_changed_it_themselves(move):
    assert cells_by_player(after((0, "A1 1"), (1, move), (1, "A1 1"))) == {0: 1}
    assert cells_by_player(after((0, "A1 1"), (0, move), (1, "A1 1"))) == {1: 1}


def test_undo_leaves_what_others_wrote_since():
    history, event = undo_entries(after((0, "A1 across 12"), (1, "B1 5, C1 6")), 0)
    assert (named(written(history)), PUZZLE.tell(event, None)) == ({"B1": 5, "C1": 6}, "You took back A1.")


@pytest.mark.parametrize("move", ["A1 2", "A1 clear"])
def test_undo_gives_a_cell_back_to_its_earlier_author(move):
    history, _ = undo_entries(after((0, "A1 1"), (1, move)), 1)
    assert (named(written(history)), named(authors(history))) == ({"A1": 1}, {"A1": 0})


def test_undo_passes_over_a_turn_that_no_longer_shows():
    history, _ = undo_entries(after((0, "A1 1"), (0, "B1 2"), (1, "B1 3")), 0)
    assert named(written(history)) == {"B1": 3}
    with pytest.raises(PuzzleError, match="no move"):
        undo_entries(history, 0)


def test_a_long_history_stays_small_true_and_storable():
    rng, history, board = Random(1), (), {}
    for turn in range(600):
        cell = Cell(rng.randrange(3), rng.randrange(3))
        board[cell] = rng.choice([value for value in range(10) if value != board.get(cell, EMPTY)])
        history, _ = write_entries(history, {cell: board[cell]}, turn % 3)
    assert written(history) == {cell: value for cell, value in board.items() if value}
    assert len(history) <= 209
    stored = msgspec.json.decode(msgspec.json.encode(history), type=History)
    assert named(written(stored)) == named(written(history))


def test_long_answers_stop_growing_the_history_and_the_latest_can_be_undone():
    cells = [Cell(row, col) for row in range(45) for col in range(18)]
    history, sizes = (), []
    for turn in range(30):
        history, _ = write_entries(history, dict.fromkeys(cells, turn % 9 + 1), 0)
        sizes.append(len(msgspec.json.encode(history)))
    assert len(set(sizes[3:])) == 1
    for digit in (2, 1):
        history, _ = undo_entries(history, 0)
        assert written(history) == dict.fromkeys(cells, digit)
    with pytest.raises(PuzzleError, match="too old"):
        undo_entries(history, 0)


@pytest.mark.parametrize("seed", range(3))
def test_forgetting_old_turns_changes_no_number_and_no_credit(seed):
    rng, history, whole = Random(seed), (), ()
    cells = [Cell(row, col) for row in range(20) for col in range(20)]
    for _ in range(40):
        entries = {cell: rng.randrange(4) for cell in rng.sample(cells, 300)}
        history, _ = write_entries(history, entries, rng.randrange(3))
        history = msgspec.json.decode(msgspec.json.encode(history), type=History)
        whole += (Turn(history[-1].player, history[-1].entries),)
        assert (written(history), authors(history)) == (written(whole), authors(whole))
    assert len(history) < 15
