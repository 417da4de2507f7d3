"""What a player must read is at least 12 px on a phone 360 px wide, and a hint's picture shows what it is about."""

import re
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from bot.commands.lessons.courses import COURSES
from bot.languages import language_named, languages
from bot.render import canvas, kakuro, mahjong, mahjong_faces, mahjong_tiles, wordsearch
from bot.render.boards import Scene, draw_board
from bot.render.grid import Grid
from bot.render.palette import Palette
from bot.resources import ASSETS
from solvers.antimagic.rules import MAX_ORDER
from solvers.catalogue import KINDS, puzzle_of
from solvers.grid import CELL_PATTERN, Cell
from solvers.mahjong.rules import Position
from solvers.pad import View
from solvers.puzzle import Budget, Marks, Options
from solvers.wordsearch.make.hiding import SIZES
from tests.bot.render.samples import kakuro_text

PHONE, LEAST = 360, 12
CAPITAL = 0.714  # a capital's height, as a share of its type's size
NARROWEST = 288  # what leaves a pad's text and keys their room
PUBLIC = Scene(("Ana", "Budi"), clues_apart=True, in_chat=True, labels_all=False)
MORE = replace(PUBLIC, labels_all=True)


@cache
def made(kind, **options):
    return puzzle_of(kind).generate(Options(**options), Random(1), Budget(60), ASSETS).board


def on_pad(kind, board, marks=Marks(), **view):  # noqa: B008
    return replace(PUBLIC, marks=marks, view=puzzle_of(kind).pointed(board, View(**view), marks))


def letters(height, width, word="TIGER"):
    rows = ["MW" * width] * (height - 1) + [word.rjust(width, "M")]
    return puzzle_of("wordsearch").read("\n".join(" ".join(row[:width]) for row in rows) + f"\n\n{word}")


class Ruler:
    """Notes the size of all the type that is drawn, in pixels of the picture."""

    def __init__(self, patch):
        self.sizes, self.tiles, self.grid = [], [], None
        patch.setattr(Palette, "encode", self._header)
        patch.setattr(Palette, "in_four_bits", self._header)
        patch.setattr(canvas, "_badge", canvas._badge.__wrapped__)
        for module, name, place in ((canvas, "_text", 1), (wordsearch, "draw_text", 3), (mahjong, "draw_text", 3)):
            patch.setattr(module, name, self._noting(getattr(module, name), place))
        for module, name in ((wordsearch, "_letter"), (kakuro, "_clue")):
            patch.setattr(module, name, self._remembering(getattr(module, name).__wrapped__))
        finish = Grid.picture
        patch.setattr(Grid, "picture", lambda grid, *a, **k: setattr(self, "grid", grid) or finish(grid, *a, **k))
        patch.setattr(mahjong_tiles, "draw_layer", self._labels)
        patch.setattr(mahjong_tiles, "face_mask", self._remembering(mahjong_faces.face_mask.__wrapped__))
        for module in (mahjong_tiles, mahjong_faces):
            patch.setattr(module, "stamp", lambda _, mask, *__: self.sizes.append(mask.height / CAPITAL))

    def _header(self, image, *_):
        self.width = image.width
        return b"PNG"

    def _noting(self, draw, place):
        return lambda *given: self.sizes.append(given[place]) or draw(*given)

    def _remembering(self, draw):
        """A cache that does not hide the type in what it holds."""

        def drawn(*given):
            if given not in kept:
                start = len(self.sizes)
                kept[given] = draw(*given), self.sizes[start:]
                del self.sizes[start:]
            self.sizes += kept[given][1]
            return kept[given][0]

        kept = _KEPT.setdefault(draw, {})
        return drawn

    def _labels(self, image, tiles, size):
        for tile in tiles:
            if tile.label and any(tile.showing):
                start = len(self.sizes)
                mahjong_tiles._draw_markings(image, tile, size)
                *face, label = self.sizes[start:]  # a face is its numeral or letters, and then its design
                self.sizes[start:] = [label]
                if face and 0 <= tile.left <= image.width - size.width:
                    self.tiles.append((tile.label, face[0], size.width))

    def needs(self, kind, board, scene):
        """The width that the picture asks for, once it has been found to be enough."""
        self.sizes, self.tiles = [], []
        part = None if scene.view else puzzle_of(kind).part(board)
        asked = draw_board(kind, board, replace(scene, part=scene.part or part)).least_width
        self.scale = asked / self.width
        assert asked <= PHONE and min(self.sizes) * self.scale >= LEAST
        return asked

    def readable_tiles(self):
        return {label for label, face, _ in self.tiles if face * self.scale >= LEAST}


_KEPT = {}


@pytest.fixture
def ruler(monkeypatch):
    return Ruler(monkeypatch)


GRIDS = {
    **{f"wordsearch {size}": ("wordsearch", lambda size=size: made("wordsearch", size=size)) for size in SIZES},
    **{
        f"wordsearch {h} by {w}": ("wordsearch", lambda h=h, w=w: letters(h, w))
        for h, w in ((26, 26), (40, 9), (9, 100))
    },
    **{
        f"kakuro {size}": ("kakuro", lambda size=size: puzzle_of("kakuro").read(kakuro_text(size)))
        for size in (*range(5, 15), 50)
    },
    **{
        f"antimagic {n}": ("antimagic", lambda n=n: puzzle_of("antimagic").read(f"{'. ' * n}\n" * n))
        for n in range(4, MAX_ORDER + 1)
    },
}


@pytest.mark.parametrize("name", GRIDS)
def test_the_type_on_a_grid_of_any_size(name, ruler):
    kind, make = GRIDS[name]
    puzzle, board = puzzle_of(kind), make()
    move = puzzle.hint(board, Budget(60)).move if kind == "wordsearch" else puzzle.example_move(board)
    board = puzzle.play(board, move, 1).board
    ruler.needs(kind, board, PUBLIC)
    ruler.needs(kind, board, on_pad(kind, board))
    if kind != "wordsearch":
        last = Cell(*(side - 1 for side in puzzle.limits(board)[:2])).name
        for marks in (Marks(), Marks(focus=("C3",), context=("B2", last))):
            ruler.needs(kind, board, on_pad(kind, board, marks, notes={"C3": tuple(range(1, 10))}))


@pytest.mark.parametrize("kind", KINDS)
def test_a_default_boards_pad_leaves_room_for_its_keys_and_every_language_fits(kind, ruler):
    puzzle, board = puzzle_of(kind), made(kind)
    solution = puzzle.solve(board, Budget(60))
    for language in languages():
        assert ruler.needs(kind, board, replace(on_pad(kind, board), language=language)) <= NARROWEST
        ruler.needs(kind, board, replace(PUBLIC, language=language))
        ruler.needs(kind, solution.board, Scene((), solution.marks, language, in_chat=True))


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("kakuro", {"size": 12, "difficulty": "easy"}),
        ("antimagic", {"size": 9, "difficulty": "easy"}),
        ("wordsearch", {"size": 25}),
    ],
)
def test_a_hints_picture_shows_every_cell_that_it_names_or_marks(kind, options, ruler):
    puzzle, board = puzzle_of(kind), made(kind, **options)
    for step in range(8):
        hint = puzzle.hint(board, Budget(60))
        for stage in hint.stages[step % 2 :: 2]:
            ruler.needs(kind, board, on_pad(kind, board, stage.marks))
            named = {*re.findall(rf"\b{CELL_PATTERN}\b", stage.text), *stage.marks.context, *stage.marks.focus}
            assert named <= {cell.name for cell in ruler.grid.cells()}
        board = puzzle.play(board, hint.move, 0).board


@pytest.mark.parametrize("length", [9, 16, 25])
def test_a_hint_shows_the_whole_of_a_long_word(length, ruler):
    board = letters(25, 25, "TIGER".ljust(length, "S"))
    marks = puzzle_of("wordsearch").hint(board, Budget(60)).stages[-1].marks
    ruler.needs("wordsearch", board, on_pad("wordsearch", board, marks))
    assert set(marks.pairs[0]) <= {cell.name for cell in ruler.grid.cells()}


def imported(across, down, layers):
    spots = product(range(across), range(down), range(layers))
    return puzzle_of("mahjong").read("\n".join(f"{2 * x} {2 * y} {z} DW" for x, y, z in spots))


LAYOUTS = {
    **{name: lambda name=name: made("mahjong", layout=name) for name in ASSETS.names("layouts")},
    "widest": lambda: imported(32, 2, 2),
    "tallest": lambda: imported(2, 20, 1),
    "deepest": lambda: imported(3, 1, 12),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_tile_that_is_free_or_in_a_hint_or_a_solution_can_be_read(layout, ruler):
    puzzle, board = puzzle_of("mahjong"), LAYOUTS[layout]()
    solution = puzzle.solve(board, Budget(60))
    ruler.needs("mahjong", board, Scene((), solution.marks, language_named("spanish"), in_chat=True))  # long names
    assert len(ruler.readable_tiles()) == len(board.tiles)

    board = puzzle.play(board, ", ".join(map(" ".join, solution.marks.pairs[:4])), 0).board
    position = Position(board)
    free = {position.labels[tile] for tile in position.free_tiles()}
    for scene in (PUBLIC, on_pad("mahjong", board)):
        ruler.needs("mahjong", board, scene)
        assert ruler.readable_tiles() == free
    ruler.needs("mahjong", board, MORE)

    least_shown = [
        position.labels[tile] for tile in sorted(position.tiles, key=lambda at: sum(position.showing(at)) or 5)
    ]
    ruler.needs("mahjong", board, on_pad("mahjong", board, Marks(context=tuple(least_shown[:6]))))
    assert ruler.readable_tiles() == free | set(least_shown[:6])
    plan = puzzle.hint(board, Budget(60), least_shown[-1]).stages[-1].marks
    ruler.needs("mahjong", board, on_pad("mahjong", board, plan))
    assert ruler.readable_tiles() >= {label for pair in plan.pairs for label in pair}


@pytest.mark.parametrize("kind", COURSES)
def test_the_type_in_a_lesson(kind, ruler):
    for lesson in COURSES[kind]:
        for _, figure in lesson.pages:
            ruler.needs(kind, figure.board, Scene((), figure.marks, notes=figure.notes, in_chat=True))


def test_the_turtles_public_picture_has_its_free_tiles_large_and_its_file_is_the_board_alone(ruler):
    board = made("mahjong", layout="turtle")
    ruler.needs("mahjong", board, PUBLIC)
    assert len({label for label, _, width in ruler.tiles if width * PHONE / ruler.width >= 32}) == 35
    ruler.tiles.clear()
    draw_board("mahjong", board, Scene())
    assert len({width for _, _, width in ruler.tiles}) == 1 and len(ruler.tiles) > 80


def test_the_turtles_window_follows_the_play_and_moves_to_hold_a_hint(ruler):
    puzzle, board, view, lefts = puzzle_of("mahjong"), made("mahjong", layout="turtle"), View(), set()
    assert puzzle.pointed(board, view, Marks(focus=("EF",), context=("HS", "HN"))).left == 10
    for step, pair in enumerate(puzzle.solve(board, Budget(60)).marks.pairs[:-1]):
        if step % 10 == 0:
            ruler.needs("mahjong", board, replace(PUBLIC, view=view))
            position = Position(board)
            assert ruler.readable_tiles() == {position.labels[tile] for tile in position.free_tiles()}
            assert min(width for *_, width in ruler.tiles) * PHONE / ruler.width >= 33
        tap = puzzle.tap(board, puzzle.tap(board, view, pair[0]).view, pair[1])
        board, view = puzzle.play(board, tap.move, 0).board, tap.view
        lefts.add(view.left)
    assert len(lefts) > 1


def test_the_turtles_window_slides_to_each_end():
    puzzle, board, view = puzzle_of("mahjong"), made("mahjong", layout="turtle"), View()
    assert [key.disabled for key in puzzle.pad(board, view).spare] == [True, False]
    view = puzzle.tap(board, view, "slide-right").view
    assert [key.disabled for key in puzzle.pad(board, view).spare] == [False, True]
