"""The pictures on the pads of kakuro and antimagic squares."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.render import theme
from bot.render.boards import Scene, draw_board
from bot.render.grid import Grid
from solvers.antimagic.rules import Square
from solvers.grid import Cell
from solvers.pad import View
from tests.solvers.test_keypad import (
    ANTIMAGIC,
    KAKURO,
    SMALL,
    SQUARE,
    Thumb,
    largest_kakuro,
    made,
    odd_kakuro,
    odd_square,
)


def seen(thumb):
    return draw_board(thumb.puzzle.kind, thumb.board, Scene(("Ana",), view=thumb.view))


def image_of(picture):
    return Image.open(BytesIO(picture.png)).convert("RGB")


def differs_in_grey(before, after):
    return ImageChops.difference(image_of(before).convert("L"), image_of(after).convert("L")).getextrema()[1] > 150


@pytest.mark.parametrize(("puzzle", "text", "number"), [(KAKURO, SMALL, "4"), (ANTIMAGIC, SQUARE, "13")])
def test_each_change_of_view_shows_without_colour(puzzle, text, number):
    thumb = Thumb(puzzle, text)
    for label in ["→", None, "Notes", number]:
        before = seen(thumb)
        thumb.tap(label) if label else thumb.press("turn")
        assert differs_in_grey(before, seen(thumb)), label
    assert f"The cursor is on C2. Your notes: C2 ({number})." in seen(thumb).alt
    assert "notes" not in draw_board(puzzle.kind, thumb.board, Scene()).alt


def test_a_sum_out_of_reach_is_marked_before_its_run_is_full():
    thumb = Thumb(KAKURO, SMALL)
    thumb.tap("3")
    assert "Wrong sums in B2-D2." in seen(thumb).alt


@pytest.mark.parametrize(("puzzle", "size"), [(KAKURO, 8), (ANTIMAGIC, 5)])
def test_a_pad_at_the_default_size_is_small_and_keeps_its_height(puzzle, size):
    thumb, rng = Thumb(puzzle, made(puzzle, size)), Random(1)
    first = image_of(seen(thumb)).size
    for _ in range(8):
        thumb.press(rng.choice([key.id for key in thumb.keys if key.role == "move"]))
        assert image_of(seen(thumb)).size == first
        assert len(seen(thumb).png) < 35_000


@pytest.mark.parametrize(
    ("puzzle", "board", "cursor", "part"),
    [
        (KAKURO, largest_kakuro(), "B2", "A1 to I9"),
        (KAKURO, largest_kakuro(), "AY51", "AQ43 to AY51"),
        (ANTIMAGIC, Square((0,) * 144), "L1", "F1 to L7"),
    ],
)
def test_a_large_board_is_shown_round_the_cursor(puzzle, board, cursor, part):
    thumb = Thumb(puzzle, board)
    thumb.view = View(cursor=cursor)
    assert f"Only {part} is shown." in seen(thumb).alt
    assert image_of(seen(thumb)).width == theme.BOARD_WIDTH


def test_the_window_holds_the_cursor_and_its_neighbours():
    for at in range(1, 50):
        grid = Grid(Scene(), 51, 51, False, follow=Cell(at, at))
        assert all(grid.shows(Cell(near, near)) for near in (at - 1, at, at + 1))
        assert grid.side >= 76


def test_holes_are_left_as_paper():
    grid = Grid(Scene(), 3, 3, False, holes=[Cell(0, 0)])
    assert Cell(0, 0) not in grid.cells()
    assert image_of(grid.picture([], [])).getpixel(grid.centre(Cell(0, 0))) == theme.PAPER


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("puzzle", "odd"), [(KAKURO, odd_kakuro), (ANTIMAGIC, odd_square)])
def test_any_view_of_any_board_is_drawn(puzzle, odd, seed):
    rng = Random(seed)
    thumb = Thumb(puzzle, odd(rng))
    for _ in range(40):
        thumb.press(rng.choice([*thumb.keys, *thumb.pad.spare]).id)
    assert (f"The cursor is on {thumb.pad.cursor}." in seen(thumb).alt) != puzzle.is_solved(thumb.board)
    assert image_of(seen(thumb)).width == theme.BOARD_WIDTH
