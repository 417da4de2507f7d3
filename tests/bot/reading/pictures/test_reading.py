"""Pictures that are drawn here, read from their bytes."""

import json
import textwrap
from dataclasses import replace

import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw

from bot.cli import tekateki
from bot.reading.pictures import read_picture
from solvers.puzzle import Budget
from tests.bot.reading.pictures import prints
from tests.bot.reading.pictures.prints import (
    Style,
    in_browser,
    made,
    own_picture,
    parts,
    parts_of,
    photographed,
    printed,
    saved,
    with_lines_below,
)

KAKURO = "# # 23\\ 11\\ #\n# 16\\17 . . 4\\\n\\20 . . . .\n\\17 . . . ."
SQUARE = "2 15 . 13\n16 . 7 12\n9 8 14 .\n. 4 11 10"
GRID = "P L U M X K\nE Q W A Z I\nA D F N B W\nR H I G T I\nV Y C O J S\nL E M O N U"
SEARCH = f"{GRID}\n\nKIWI\nLEMON\nMANGO\nPEAR\nPLUM"
NEWS = "The council met on Tuesday to discuss the new bridge, which will open in about two years. "
PUZZLES = {"kakuro": KAKURO, "antimagic": SQUARE, "wordsearch": SEARCH}


def read(data, kind=None):
    return read_picture(data, kind, Budget(120))


def assert_reads(data, kind, text):
    reading = read(data)
    assert (reading.kind, parts_of(reading), reading.doubts) == (kind, parts(text), ())


def cell_box(row, col, inset=0):
    side = prints.NEWSPAPER.cell
    x, y = prints.MARGIN + col * side, prints.MARGIN + row * side
    return x + inset, y + inset, x + side - inset, y + side - inset


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("kakuro", {"size": 6}),
        ("antimagic", {"size": 5}),
        ("wordsearch", {"size": 9, "shape": "diamond", "words": "São Paulo, piñata, R2D2"}),
        ("wordsearch", {"size": 8, "words": "кошка, жираф, медведь, заяц"}),
    ],
)
def test_our_own_pictures_read_back_exactly(kind, options):
    text = made(kind, **options)
    assert read(own_picture(kind, text)).text.strip() == text


@pytest.mark.parametrize(
    ("kind", "style"),
    [
        ("kakuro", prints.TRIANGLES),
        ("kakuro", prints.DARK),
        ("antimagic", prints.DARK),
        ("wordsearch", replace(prints.DARK, bullet="{}. ")),
    ],
)
def test_a_screenshot_is_read_without_the_page_round_it(kind, style):
    assert_reads(saved(in_browser(printed(PUZZLES[kind], style)), "WEBP"), kind, PUZZLES[kind])


@pytest.mark.parametrize(
    ("kind", "style"),
    [
        ("kakuro", prints.GREY),
        ("kakuro", prints.PASTEL),
        ("antimagic", prints.NEWSPAPER),
        ("wordsearch", replace(prints.GREY, rule=None)),
    ],
)
def test_a_photo_is_read_through_tilt_shadow_and_exif_rotation(kind, style):
    assert_reads(photographed(printed(PUZZLES[kind], style)), kind, PUZZLES[kind])


@pytest.mark.parametrize(("kind", "degrees"), [("antimagic", 180), ("wordsearch", 90)])
def test_a_scan_may_lie_any_way_up(kind, degrees):
    assert_reads(saved(printed(PUZZLES[kind]).rotate(degrees, expand=True)), kind, PUZZLES[kind])


def test_letters_that_a_turn_makes_into_others_are_still_taken_for_upright():
    text = "M I N I O N\nS W I S S X\nN O O N M I\nW O O N I S\nS O X I S W\nI N N S S O\n\nMINION\nNOON\nSWISS"
    assert_reads(saved(printed(text, replace(prints.PASTEL, font="ubuntubo", rule=None))), "wordsearch", text)


def test_a_small_l_is_not_taken_for_a_capital_i():
    assert_reads(saved(printed(SEARCH, Style(font="notosbo", cell=70, lower_case=True))), "wordsearch", SEARCH)


def test_typewriting_under_a_kakuro_is_not_taken_for_a_word_search():
    image = with_lines_below(printed(KAKURO), textwrap.wrap(NEWS * 2, 20), Style(font="spacemo").face(0.4), 24)
    assert_reads(saved(image), "kakuro", KAKURO)


def test_buttons_under_a_list_are_not_part_of_it():
    image = with_lines_below(printed(GRID), ["Kiwi", "Lemon", "Pear", "Plum"], Style().face(0.42), spacing=30)
    image = with_lines_below(image, ["Reset"], Style().face(0.42), spacing=60, gap=14)
    assert_reads(saved(image), "wordsearch", SEARCH.replace("MANGO\n", ""))


def test_accents_that_the_list_lacks_are_kept_in_a_word_and_outside_one():
    text = SEARCH.replace("A D F N B W", "A D F Ñ B W").replace("V Y C", "V Y Ç")
    assert_reads(saved(printed(text)), "wordsearch", text)


def test_only_the_first_page_of_a_pdf_is_read():
    data = saved(printed(SQUARE), "PDF", save_all=True, append_images=[printed(KAKURO)])
    assert_reads(data, "antimagic", SQUARE)


def test_our_own_printed_sheet_reads_back(tmp_path):
    sheet = tmp_path / "sheet.pdf"
    arguments = ["generate", "wordsearch", "--size=8", "--seed=1", "--words=кошка, жираф, заяц", f"--pdf={sheet}"]
    generated = CliRunner().invoke(tekateki, [*arguments, "--json"])
    assert_reads(sheet.read_bytes(), "wordsearch", json.loads(generated.stdout)["puzzle"])


def test_transparency_counts_as_white():
    ink = printed(SQUARE, prints.Style()).convert("L").point(lambda level: 255 - level)
    image = Image.new("RGBA", ink.size, "black")
    image.putalpha(ink)
    assert_reads(saved(image), "antimagic", SQUARE)


def test_sums_in_a_last_row_and_column_are_not_part_of_a_square():
    rows = [f"{row} {total}" for row, total in zip(SQUARE.splitlines(), (35, 38, 32, 31), strict=True)]
    assert_reads(saved(printed("\n".join([*rows, "33 30 37 36 29"]))), "antimagic", SQUARE)


def test_a_kakuro_half_filled_by_hand_gives_its_clues_and_says_so():
    image = printed(KAKURO)
    for row, col in ((1, 2), (2, 2), (3, 4)):
        x, y, _, _ = cell_box(row, col)
        scribble = [(x + 14, y + 16), (x + 38, y + 12), (x + 16, y + 34), (x + 40, y + 30), (x + 22, y + 8)]
        ImageDraw.Draw(image).line(scribble, "#2040c0", 2)
    reading = read(saved(image), "kakuro")
    assert (reading.text.strip(), reading.doubts) == (KAKURO, ())
    assert "left out the digits" in reading.notes[0]


def test_printed_digits_that_fit_a_kakuro_are_kept():
    begun = KAKURO.replace("16\\17 . .", "16\\17 9 8")
    assert read(saved(printed(begun)), "kakuro").text.strip() == begun


def test_a_kakuro_that_breaks_its_rules_is_doubted_and_not_rewritten():
    misprinted = KAKURO.replace("\\20", "\\21")
    reading = read(saved(printed(misprinted)), "kakuro")
    assert reading.text.strip() == misprinted
    assert "misprint" in reading.doubts[0] and "21" in reading.doubts[0]


def test_a_kakuro_that_the_picture_cuts_short_is_doubted():
    image = printed(KAKURO)
    assert read(saved(image.crop((0, 0, cell_box(0, 4)[0] + 10, image.height))), "kakuro").doubts


def test_a_number_that_is_there_twice_is_named():
    reading = read(saved(printed(SQUARE.replace("16", "15"))), "antimagic")
    assert reading.doubtful in (("B1",), ("A2",))
    assert reading.doubtful[0] in reading.doubts[0]


def test_the_list_mends_a_blotted_letter_and_a_word_that_is_absent_is_named():
    image = printed(f"{SEARCH}\nORANGE")
    ImageDraw.Draw(image).ellipse(cell_box(5, 2, inset=14), "#222")
    reading = read(saved(image), "wordsearch")
    assert parts(reading.text) == parts(f"{SEARCH}\nORANGE")
    assert any("ORANGE is in the list" in doubt for doubt in reading.doubts)


def test_a_grid_with_no_list_is_doubted():
    reading = read(saved(printed(GRID)), "wordsearch")
    assert reading.text == GRID
    assert "no list" in reading.doubts[0]
