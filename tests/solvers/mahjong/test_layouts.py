from hashlib import sha256
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.resources import ASSETS
from solvers.mahjong.puzzle import PUZZLE
from solvers.puzzle import Options, PuzzleError
from tests.solvers.mahjong.samples import can_win, dealt, referee_of, unhurried

NAMES = ASSETS.names("layouts")
PLACES = {(0, 0, 0), (2, 0, 0), (4, 0, 0), (0, 2, 0), (2, 2, 0), (4, 2, 0), (1, 1, 1), (3, 1, 1)}
LAYERS = [["121212", "434343", "121212", "434343"], ["......", ".1212.", ".4343.", "......"]]
KMAHJONGG = "kmahjongg-layout-v1.1\n# Two layers\nw6\nh4\nd2\n" + "\n# Above\n".join(map("\n".join, LAYERS))
OLD_KMAHJONGG = "kmahjongg-layout-v1.0\n" + "\n".join(
    row.ljust(32, ".") for layer in [*LAYERS, [], [], []] for row in [*layer, *[""] * 16][:16]
)
GNOME = """<?xml version="1.0" encoding="UTF-8"?>
<mahjongg>
  <map name="Hut" scorename="hut">
    <layer z="1"><row y="0.5" left="0.5" right="1.5"/><tile x="0" y="0" z="0"/></layer>
    <block left="1" right="2" top="0" bottom="1"/>
    <column x="0" top="1" bottom="1"/>
  </map>
</mahjongg>"""

KYODAI = "Kyodai 6.0\nHut :: Houses\n" + "".join(
    str(int((x, y, z) in PLACES)) for z in range(5) for y in range(20) for x in range(34)
)
MAH = """{"mah": "1.0", "boards": [
  {"name": "Hut", "map": [[0, [[0, [[0, 3]]], [2, [0, [2, 2]]]]], [1, [[1, 1], [1, 3]]]]}]}"""
FILES = {"1.1": KMAHJONGG, "no k": KMAHJONGG[1:], "1.0": OLD_KMAHJONGG, "gnome": GNOME, "lay": KYODAI, "mah": MAH}


def gnome(shapes):
    return f"<mahjongg><map name='A'>\n{shapes}</map></mahjongg>"


def generated(text, seed=1):
    return PUZZLE.generate(Options(layout=text), Random(seed), unhurried(), ASSETS)


def test_the_layouts_fit_a_menu_and_all_have_names_to_translate():
    assert 15 <= len(NAMES) <= 25
    assert all(PUZZLE.grade(name).template.one == name for name in NAMES)


@pytest.mark.parametrize("layout", NAMES)
def test_deals_of_every_layout_are_won(layout):
    for seed in range(2):
        board = dealt(layout, seed)
        assert 24 <= len(board.tiles) <= 144
        assert PUZZLE.read(PUZZLE.write(board)).tiles == board.tiles
        assert not referee_of(board).replay(PUZZLE.solve(board, unhurried()).solution)


def test_the_first_three_layouts_keep_their_deals():
    deals = "".join(PUZZLE.write(dealt(layout, 7)) for layout in ("mini", "pyramid", "turtle"))
    assert sha256(deals.encode()).hexdigest()[:16] == "338f7b5b8b31a574"


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff\r\n" + text.replace("\n", " \r\n"), "```\n{}\n```".format])
def test_a_layout_file_gets_a_winnable_deal(text, saved):
    for made in (generated(saved(text)), PUZZLE.prepare(PUZZLE.read(saved(text)), unhurried())):
        assert set(made.board.spots) == PLACES and can_win(made.board)
        assert (made.difficulty, made.note) == ("imported", "")


def test_the_first_of_several_layouts_is_taken_and_named():
    text = GNOME.replace("</mahjongg>", "<map name='Odd'><tile x='0' y='0'/></map></mahjongg>")
    made = generated(text)
    assert set(made.board.spots) == PLACES and "first, “Hut”" in made.note
    assert PUZZLE.parse(text).notes == (made.note,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (gnome("<row left='0' right='2'/>"), "has 3 tiles"),
        (gnome("<tile/><tile z='1'/>"), "cannot be won"),
        (gnome("<tile/>\n<tile x='0.5'/>"), "Line 3: .*overlaps one on line 2"),
        (gnome("<block right='400' bottom='400'/>"), "Line 2: .*288 tiles"),
        (gnome("<row right='1e99'/>"), "Line 2: right is “1e99”"),
        (gnome("<tile x='0.3'/>"), "Line 2: x is “0.3”"),
        (gnome("<row left='3' right='1'/>"), "Line 2: .*ends before"),
        (gnome("<ring/>"), "Line 2: “ring” is not part"),
        (gnome(""), "no tiles"),
        (GNOME[:-30], "XML is broken"),
        ('<!DOCTYPE a [<!ENTITY b "bb">]>' + gnome("&b;"), "Line 1: .*entities"),
        (KMAHJONGG.replace("v1.1", "v2.0"), "Line 1: expected"),
        (KMAHJONGG.replace(".1212.", ".1212"), "Line 12: .*6 characters"),
        (KMAHJONGG.removesuffix("......"), "needs 8 rows .* has 7"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_layout_is_refused_with_the_cause(text, message):
    for attempt in (generated, PUZZLE.read):
        with pytest.raises(PuzzleError, match=message):
            attempt(text)


def test_a_file_that_is_no_layout_is_refused():
    with pytest.raises(PuzzleError, match="not a layout"):
        generated("\n")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from([KMAHJONGG, GNOME]), st.integers(0, len(GNOME)), st.text('12.\n<>"/#w& ', max_size=3))
def test_a_damaged_layout_is_dealt_or_refused(text, place, inserted):
    try:
        board = PUZZLE.read(text[:place] + inserted + text[place + 1 :])
    except PuzzleError as error:
        assert "\n" not in str(error)
    else:
        assert not referee_of(board).replay(PUZZLE.solve(board, unhurried()).solution)


def test_the_first_of_a_mah_files_boards_is_taken_and_named():
    made = generated(MAH.replace("}]}", '}, {"map": []}]}'))
    assert set(made.board.spots) == PLACES and "first, “Hut”" in made.note


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (KYODAI[:-1], "Line 3: .* 3,400 digits, but this has 3,399"),
        ("Kyodai 3.0\nHut", "this has 0"),
        (KYODAI.replace("101", "111", 1), "Line 3: the tile at 1 0 0 overlaps"),
        (MAH[:-3], "broken or cut short"),
        (MAH.replace("[0, 3]", "[0, -3]"), "broken"),
        (MAH.replace("[0, 3]", "[0, 400]"), "288 tiles"),
        (MAH.replace("[0, 3]", "[0, 4]"), "9 tiles"),
        ('{"boards": []}', "broken"),
        ('{"boards": [], "a": ' + "[" * 50_000, "broken"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_faulty_lay_or_mah_file_gets_its_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.read(text)
