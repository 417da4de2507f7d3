"""What a player must read on a pad is at least 12 px on a phone 360 px wide."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.render import canvas, kakuro, mahjong_tiles, wordsearch
from bot.render.boards import Scene, draw_board
from bot.resources import ASSETS
from solvers.catalogue import puzzle_of
from solvers.mahjong.rules import Position
from solvers.pad import View
from solvers.puzzle import Budget, Options

PHONE, LEAST = 360, 12
CAPITAL = 0.72  # a capital's height, as a share of its type's size
NARROWEST = 288  # what a pad's picture gets there, once its text and keys have their room


def made(kind, **options):
    return puzzle_of(kind).generate(Options(**options), Random(1), Budget(60), ASSETS).board


def scale_of(kind, board, view):
    return PHONE / Image.open(BytesIO(draw_board(kind, board, Scene(("Ana",), view=view, clues_apart=True)).png)).width


@pytest.fixture
def sizes(monkeypatch):
    """Of all the type that is drawn."""
    sizes = []
    for module, cached in ((canvas, "_text"), (canvas, "_text_levels"), (wordsearch, "_letter"), (kakuro, "_clue")):
        monkeypatch.setattr(module, cached, getattr(module, cached).__wrapped__)
    for module in (canvas, wordsearch):
        draw = module.draw_text
        monkeypatch.setattr(module, "draw_text", lambda *given, draw=draw: sizes.append(given[3]) or draw(*given))
    return sizes


@pytest.mark.parametrize(
    ("kind", "options", "shown"),
    [
        *(("wordsearch", {"size": size}, NARROWEST) for size in (12, 17, 25)),
        *(("kakuro", {"size": size, "difficulty": "easy"}, NARROWEST) for size in (8, 11)),
        *(("antimagic", {"size": size, "difficulty": "blank"}, NARROWEST) for size in (5, 8, 9)),
        ("kakuro", {"size": 10, "difficulty": "easy"}, PHONE),
    ],
)
def test_the_type_on_a_grids_pad(kind, options, shown, sizes):
    board = made(kind, **options)
    scale = scale_of(kind, board, View())
    assert min(sizes) * scale * shown / PHONE >= LEAST
    scale = scale_of(kind, board, View(notes={"C3": (1, 2, 3)}))
    assert min(sizes) * scale >= LEAST


@pytest.mark.parametrize("layout", ASSETS.names("layouts"))
def test_the_labels_on_a_mahjong_pad(layout, monkeypatch):
    heights, condensed = [], mahjong_tiles._condensed
    monkeypatch.setattr(mahjong_tiles, "draw_layer", labels_only)
    monkeypatch.setattr(mahjong_tiles, "_condensed", lambda *given: heights.append(given[2]) or condensed(*given))
    scale = scale_of("mahjong", made("mahjong", layout=layout), View())
    assert min(heights) / CAPITAL * scale >= LEAST


def labels_only(image, tiles, size):
    for tile in tiles:
        if tile.label:
            mahjong_tiles._draw_markings(image, tile, size)


def test_the_turtles_window_shows_every_free_tile_large_and_follows_the_play(monkeypatch):
    puzzle, board, view, drawn = puzzle_of("mahjong"), made("mahjong", layout="turtle"), View(), []
    monkeypatch.setattr(mahjong_tiles, "draw_layer", lambda _, tiles, size: drawn.extend((t, size) for t in tiles))
    lefts = set()
    for step, pair in enumerate(puzzle.solve(board, Budget(60)).marks.pairs[:-1]):
        if step % 10 == 0:
            drawn.clear()
            scale, position = scale_of("mahjong", board, view), Position(board)
            whole = {t.label for t, size in drawn if t.label and 0 <= t.left <= PHONE / scale - size.width}
            assert whole == {position.labels[tile] for tile in position.free_tiles()}
            assert drawn[0][1].width * scale >= 33
        tap = puzzle.tap(board, puzzle.tap(board, view, pair[0]).view, pair[1])
        board, view = puzzle.play(board, tap.move, 0).board, tap.view
        lefts.add(view.left)
    assert len(lefts) > 1


def test_the_turtles_window_slides_to_each_end():
    puzzle, board, view = puzzle_of("mahjong"), made("mahjong", layout="turtle"), View()
    assert [key.disabled for key in puzzle.pad(board, view).spare] == [True, False]
    view = puzzle.tap(board, view, "slide-right").view
    assert [key.disabled for key in puzzle.pad(board, view).spare] == [False, True]
