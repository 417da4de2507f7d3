from random import Random
from string import ascii_uppercase

import pytest
from msgspec.structs import replace

from solvers.grid import column_name
from solvers.pad import KeyMenu, View
from solvers.puzzle import Budget, PuzzleError
from solvers.wordsearch.puzzle import PUZZLE
from solvers.wordsearch.rules import Board, Word
from tests.solvers.wordsearch.samples import budget, direction, make, sightings

ARROWS = dict(zip([(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)], "→↘↓↙←↖↑↗", strict=True))


def board_of(rows, *words):
    return Board(tuple(rows.split()), tuple(Word(word, word) for word in words))


class Thumb:
    def __init__(self, board):
        self.board, self.view, self.taps, self.remark = board, View(), 0, ""

    def offered(self):
        """Each key that can be tapped, with its cost, by its label."""
        pad = PUZZLE.pad(self.board, self.view)
        assert len(pad.rows) <= 4
        keys = {key.label: (key, 1) for key in pad.spare if not key.disabled}
        for row in pad.rows:
            is_menu = isinstance(row, KeyMenu)
            assert 0 < len(row.keys) <= 25 if is_menu else 0 < len(row) <= 5
            keys |= {key.label: (key, 1 + is_menu) for key in (row.keys if is_menu else row) if not key.disabled}
        return keys

    def tap(self, *labels):
        for label in labels:
            key, cost = self.offered()[label]
            tap = PUZZLE.tap(self.board, self.view, key.id)
            self.view, self.taps, self.remark = tap.view, self.taps + cost, tap.remark
            if tap.move:
                self.board = PUZZLE.play(self.board, tap.move, 0).board

    def trace(self, cells):
        self.tap(column_name(cells[0][1]), str(cells[0][0] + 1), ARROWS[direction(cells)])

    def found(self):
        return [self.board.words[claim.word].label for claim in self.board.claims]


@pytest.mark.parametrize("options", [{}, {"difficulty": "hard"}, {"size": 17}, {"shape": "star", "size": 17}])
@pytest.mark.parametrize("way", [1, -1])
def test_a_word_takes_three_taps_from_either_end(options, way):
    thumb = Thumb(make(**options).board)
    for word in thumb.board.words:
        thumb.trace(sightings(thumb.board.rows, word.letters)[0][::way])
    assert PUZZLE.is_solved(thumb.board)
    assert thumb.taps == 3 * len(thumb.board.words)


def test_a_hint_slides_the_largest_generated_grid_to_its_word():
    thumb = Thumb(make(size=25, difficulty="hard").board)
    for word in thumb.board.words:
        thumb.view = PUZZLE.pointed(
            thumb.board, thumb.view, PUZZLE.hint(thumb.board, Budget(), word.label).stages[0].marks
        )
        thumb.trace(sightings(thumb.board.rows, word.letters)[0])
    assert PUZZLE.is_solved(thumb.board)


@pytest.mark.parametrize(("height", "width"), [(100, 100), (26, 26), (4, 57), (33, 22)])
def test_every_part_of_a_large_import_can_be_reached(height, width):
    rng = Random(1)
    rows = ["".join(rng.choices(ascii_uppercase, k=width)) for _ in range(height)]
    thumb = Thumb(board_of(" ".join(rows), rows[-1][-6:], rows[0][:6]))
    for far, start, cells in (
        ("▶▼", -1, [(height - 1, width - 1), (height - 1, width - 2)]),
        ("◀▲", 0, [(0, 0), (0, 1)]),
    ):
        for arrow in far:
            while arrow in thumb.offered():
                thumb.tap(arrow)
        thumb.trace(cells)
        assert rows[start].count(thumb.found()[-1])
    assert PUZZLE.is_solved(thumb.board)


def test_there_is_a_way_back_at_each_step():
    thumb = Thumb(make().board)
    columns = thumb.offered()
    thumb.tap("C")
    rows = thumb.offered()
    thumb.tap("7")
    assert PUZZLE.pad(thumb.board, thumb.view).cursor == "C7"
    thumb.tap("Back")
    assert thumb.offered() == rows
    thumb.tap("Back")
    assert thumb.offered() == columns


def test_a_miss_says_what_was_read_and_starts_again():
    thumb = Thumb(board_of("CATS OXEU WINN", "CAT", "COW"))
    thumb.tap("A", "2", "→")
    assert "A2 → reads “OXE”" in thumb.remark
    assert (thumb.found(), thumb.view) == ([], View())


def test_words_that_share_a_start_and_a_direction_are_taken_in_turn():
    thumb = Thumb(board_of("STARS XXXXX", "STAR", "STARS", "RATS"))
    for _ in range(3):
        thumb.tap("A", "1", "→")
    assert thumb.found() == ["STARS", "STAR", "RATS"]
    with pytest.raises(PuzzleError, match="already been found"):
        thumb.tap("A", "1", "→")


def test_a_word_of_one_letter_is_the_middle_key():
    thumb = Thumb(board_of("Q", "Q"))
    thumb.tap("A", "1", "Q")
    assert thumb.found() == ["Q"]


def test_the_keys_do_not_depend_on_where_the_words_are():
    board = make(shape="heart").board
    other = replace(board, words=tuple(replace(word, letters="ZZZZZZZZZ") for word in board.words))
    for col in range(board.width):
        for chosen in [(), (column_name(col),), *((column_name(col), str(row + 1)) for row in range(board.height))]:
            assert PUZZLE.pad(board, View(chosen=chosen)) == PUZZLE.pad(other, View(chosen=chosen))


@pytest.mark.parametrize("key", ["way-e", "row-3", "col-ZZ", "col-A1", "col-", "row-0", "slide-x", "", "7"])
def test_a_key_that_makes_no_sense_changes_nothing(key):
    for view in (View(), View(cursor="ZZ999", chosen=("ZZ", "1"))):
        tap = PUZZLE.tap(make().board, view, key)
        assert (tap.view, tap.move) == (view, None)


def test_a_hint_leaves_only_the_direction_once_it_has_named_the_cell():
    thumb = Thumb(make().board)
    hint = PUZZLE.hint(thumb.board, budget())
    assert PUZZLE.pointed(thumb.board, View(chosen=("A",)), hint.stages[0].marks).chosen == ()
    thumb.view = PUZZLE.pointed(thumb.board, thumb.view, hint.stages[1].marks)
    assert PUZZLE.pad(thumb.board, thumb.view).cursor == hint.cells[0]


def test_the_example_move_is_on_the_board():
    assert PUZZLE.example_move(board_of("CAT XXX", "CAT")) == "A1 C1"
    assert PUZZLE.example_move(make(shape="diamond", size=9).board) == "A5 I5"
