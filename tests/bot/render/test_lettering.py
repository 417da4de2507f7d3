import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw

from bot.render.lettering import can_draw, draw_text, fitted, font, text_width
from bot.render.theme import WHITE


def drawn(text, align="centre"):
    image = Image.new("RGB", (400, 100))
    draw_text(image, (200, 50), text, 40, WHITE, align)
    return image


@pytest.mark.parametrize(("align", "start"), [("left", 0), ("centre", 0.5), ("right", 1)])
def test_text_is_aligned_and_its_capitals_are_centred(align, start):
    left, top, right, bottom = drawn("HIH", align).getbbox()
    assert left + (right - left) * start == pytest.approx(200, abs=4)
    assert (top + bottom) / 2 == pytest.approx(50, abs=1)


@pytest.mark.parametrize("text", ["Ayu 45", "Żółć", "Дима"])
def test_text_looks_as_pillow_would_set_it(text):
    expected = Image.new("RGB", (400, 100))
    ImageDraw.Draw(expected).text((200, 64), text, WHITE, font(40), "ls")
    assert ImageChops.difference(drawn(text, "left"), expected).convert("L").getextrema()[1] < 32
    assert text_width(text, 40) == font(40).getlength(text)


@pytest.mark.parametrize("text", ["", "  "])
def test_blank_text_draws_nothing(text):
    assert drawn(text).getbbox() is None


def test_it_knows_which_characters_the_font_has():
    assert all(map(can_draw, "a Z9é…×ЖΩ"))
    assert not any(map(can_draw, "田م😀\n\0"))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ayu", "Ayu"),
        ("J", "J"),
        ("@everyone", "@everyone"),
        ("Zoe\u0308", "Zoë"),
        ("𝓐𝔂𝓾", "Ayu"),
        ("😀 Bo 😀", "Bo"),
        ("Ann\nLee\tJr", "Ann Lee Jr"),
        ("\u202eZ\u0334a\u0337k\ud800", "Zak"),
        ("山田太郎 Ken", "Ken"),
        ("田中 1", "Player 2"),
        ("田中さんx", "Player 2"),
        ("محمد", "Player 2"),
        ("...", "Player 2"),
        ("", "Player 2"),
    ],
    ids=ascii,
)
def test_a_name_keeps_what_can_be_drawn_or_falls_back(name, shown):
    assert fitted(name, 26, 300, "Player 2") == shown


def test_text_is_cut_only_when_it_must_be():
    width = text_width("Bartholomew", 26)
    assert fitted("Bartholomew", 26, width) == "Bartholomew"
    assert fitted("Bartholomew", 26, width - 1) == "Bartholom…"
    assert fitted("Bartholomew", 26, 3) == ""
    assert fitted("W" * 50_000, 26, text_width("WW…", 26)) == "WW…"


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=40), st.integers(0, 300))
def test_any_text_fits_and_can_be_drawn(text, width):
    shown = fitted(text, 26, width, "Player 1")
    assert text_width(shown, 26) <= width
    assert all(map(can_draw, shown))
