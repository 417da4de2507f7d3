import unicodedata
from io import BytesIO
from random import Random
from string import ascii_uppercase

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.chat import MAX_ALT_TEXT
from bot.render import theme
from bot.render.boards import Scene
from bot.render.lettering import can_draw
from bot.render.wordsearch import draw
from solvers.pad import View
from solvers.puzzle import PuzzleError
from solvers.wordsearch.alphabet import DRAWABLE
from solvers.wordsearch.play.clues import SIGNS
from solvers.wordsearch.puzzle import PUZZLE
from solvers.wordsearch.rules import Board, Word
from tests.solvers.wordsearch.samples import PLAIN, budget, make, solved

NAMES = ("Ayu", "Bartholomew the Magnificent", "小明", "", "Eko", "Fatima", "Gus", "Hana", "Ivan")
BOARD = PUZZLE.read(PLAIN)


def opened(picture):
    return Image.open(BytesIO(picture.png)).convert("RGB")


def colours(image):
    return {colour for _, colour in image.getcolors()}


def test_the_font_has_every_letter_that_a_puzzle_may_use():
    letters = [chr(code) for low, high in DRAWABLE for code in range(low, high + 1) if chr(code).isalnum()]
    assert [letter for letter in letters if not can_draw(letter)] == []


def test_a_script_that_the_font_lacks_is_refused_by_name():
    with pytest.raises(PuzzleError, match="Hebrew"):
        draw(solved("ח ת\nו ל\n\nחת").board, Scene())


def test_a_found_word_is_ringed_and_struck_in_its_finders_colour():
    before = opened(draw(BOARD, Scene(NAMES)))
    picture = draw(PUZZLE.play(BOARD, "A5 C3", 4).board, Scene(NAMES))
    after = opened(picture)
    grid, word_list = (0, 0, after.width, before.height - 70), (0, before.height - 70, after.width, before.height)
    assert theme.player_colour(4) not in colours(before)
    assert theme.player_colour(4) in colours(after.crop(grid)) & colours(after.crop(word_list))
    for text in (picture.alt, picture.text):
        assert "To find: BOS." in text
        assert "Eko found 1: BIG A5-C3." in text
        assert "B3" not in text


def test_the_finish_shows_who_found_how_many():
    board = make(difficulty="easy").board
    for turn, hint in enumerate(PUZZLE.walkthrough(board, budget())):
        assert theme.GOOD not in colours(opened(draw(board, Scene(NAMES))))
        board = PUZZLE.play(board, hint.move, 4 if turn > 2 else 0).board
    picture = draw(board, Scene(NAMES))
    assert opened(picture).getpixel((2, 2)) == theme.GOOD
    assert picture.alt.index("Eko found 5") < picture.alt.index("Ayu found 3")


def test_each_stage_of_a_hint_shows():
    scenes = [Scene(), *(Scene(marks=stage.marks) for stage in PUZZLE.hint(BOARD, budget()).stages)]
    pictures = [draw(BOARD, scene) for scene in scenes]
    assert len({picture.png for picture in pictures}) == len({picture.alt for picture in pictures}) == 4


def test_the_theme_is_on_the_picture():
    plain, titled = (opened(draw(PUZZLE.read(text), Scene())) for text in (PLAIN, "Friday\n\n" + PLAIN))
    assert ImageChops.difference(plain, titled).getbbox()[3] < 68


def test_the_text_form_can_be_played_from():
    assert draw(BOARD, Scene()).text.splitlines() == [
        "  a b c d", "1 A S C G", "2 B L K J", "3 Z B G M", "4 O I O K", "5 B E D S", "", "To find: BIG and BOS.",
    ]  # fmt: skip


@pytest.mark.parametrize("size", [8, 15, 20, 22, 25])
def test_generated_boards_make_small_pictures(size):
    board = finished = make(size=size, difficulty="hard", language="id").board
    for turn, hint in enumerate(PUZZLE.walkthrough(board, budget())):
        finished = PUZZLE.play(finished, hint.move, turn % len(NAMES)).board
    for position in (board, finished, PUZZLE.solve(board, budget()).board):
        picture = draw(position, Scene(NAMES))
        assert opened(picture).width == theme.BOARD_WIDTH
        assert len(picture.png) <= 100_000
        assert len(picture.text) < 1500
        assert len(picture.alt) <= MAX_ALT_TEXT


@pytest.mark.parametrize(("height", "width"), [(1, 1), (1, 100), (100, 1), (100, 100)])
def test_imported_boards_draw_up_to_the_limits(height, width):
    rng = Random(1)
    rows = [" ".join(rng.choices(ascii_uppercase, k=width)) for _ in range(height)]
    words = [rows[0][0], "熊猫", "W" * 300, *("".join(rng.choices(ascii_uppercase, k=3)) for _ in range(1990))]
    picture = draw(solved("\n".join([f"{height} {width}", *rows, "", ", ".join(words)])).board, Scene())
    assert max(opened(picture).size) < 9000
    assert f"{width} columns by {height} rows" in picture.alt
    assert "Not in the grid: 熊猫" in picture.text


def test_a_long_list_of_a_members_own_makes_a_small_picture():
    rng = Random(1)
    words = ("".join(rng.choices(ascii_uppercase, k=rng.randint(4, 7))) for _ in range(70))
    board = finished = make(words=",".join(words), size=25, difficulty="hard").board
    for turn, hint in enumerate(PUZZLE.walkthrough(board, budget())):
        finished = PUZZLE.play(finished, hint.move, turn % 3).board
    for position in (board, finished):
        assert len(draw(position, Scene(("Ayu", "Budi", "Citra"))).png) <= 100_000


def test_the_font_has_every_sign_that_a_clue_may_use():
    signs = [chr(code) for low, high in (*DRAWABLE, *SIGNS) for code in range(low, high + 1)]
    assert [sign for sign in signs if unicodedata.category(sign)[0] in "LNPS" and not can_draw(sign)] == []


def test_a_hidden_word_leaves_no_trace_in_the_picture():
    board = make(words="kucing = cat, anjing = dog").board
    other = replace(board, words=tuple(Word("QWERTY", "QWERTY", word.clue) for word in board.words))
    assert draw(board, Scene()) == draw(other, Scene())


@pytest.mark.parametrize("clue", ["a small animal that purrs " * 3, "w" * 100, "кошка, ψάρι – “5 €”"])
def test_a_long_clue_is_drawn_to_its_end_and_finding_it_moves_nothing(clue):
    board = make(words=f"kucing = {clue}\nanjing = dog\nikan = fish").board
    index = next(index for index, word in enumerate(board.words) if word.label == "KUCING")
    longer = replace(
        board, words=tuple(replace(word, letters=word.letters + "S" * (word.label == "KUCING")) for word in board.words)
    )
    before = opened(draw(board, Scene()))
    changed = ImageChops.difference(before, opened(draw(longer, Scene()))).getbbox()
    assert changed[2] < before.width - 10  # the length, which comes last, is on the page
    found = PUZZLE.play(board, PUZZLE.hint(board, budget(), board.words[index].label).move, 0).board
    assert opened(draw(found, Scene())).size == before.size


def test_each_step_of_a_choice_shows_on_the_pad():
    board = make(shape="heart", language="spanish").board
    steps = [(), ("D",), ("E",), ("E", "5"), ("E", "6")]
    assert len({draw(board, Scene(view=View(chosen=chosen))).png for chosen in steps}) == len(steps)
    assert draw(board, Scene(view=View(chosen=("ZZ", "9")))).png == draw(board, Scene(view=View())).png


def test_a_pad_shows_part_of_a_large_grid_at_the_usual_width():
    rows = tuple("".join(Random(row).choices(ascii_uppercase, k=100)) for row in range(100))
    board = Board(rows, (Word(rows[99][60:], rows[99][60:]),))
    stages = PUZZLE.hint(board, budget()).stages
    pictures = [
        draw(board, Scene(marks=stage.marks, view=PUZZLE.pointed(board, View(), stage.marks))) for stage in stages
    ]
    assert {opened(picture).width for picture in pictures} == {theme.BOARD_WIDTH}
    assert all(theme.FOCUS in colours(opened(picture)) for picture in pictures[::2])


def test_a_pad_stays_small_to_the_last_word():
    board = make(3, language="portuguese").board
    for hint in list(PUZZLE.walkthrough(board, budget()))[1:]:
        board = PUZZLE.play(board, hint.move, 0).board
    assert len(draw(board, Scene(NAMES, view=View(chosen=("F",)))).png) <= 38_000


def test_a_pad_names_a_words_finder_only_if_there_are_several_players():
    board = PUZZLE.read(PLAIN)
    board = PUZZLE.play(board, PUZZLE.hint(board, budget()).move, 0).board

    def pad(*names):
        return draw(board, Scene(names, view=View())).png

    assert pad("Ana") == pad("Budi")
    assert pad("Ana", "Citra") != pad("Budi", "Citra")
