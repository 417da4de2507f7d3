import codecs
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.reading.files import contents_of
from bot.reading.text import decoded
from bot.reading.wordlist import read_list
from solvers.puzzle import Budget, PuzzleError
from solvers.reading.text import MAX_BYTES


def text_in(data):
    return contents_of(data, Budget())[0]


def notes_on(data):
    return contents_of(data, Budget())[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_usual_encodings_are_read(encoding):
    assert text_in("Café – 1\r\n2 3".encode(encoding)) == "Café – 1\r\n2 3"


def test_big_endian_mark_is_read():
    assert text_in(codecs.BOM_UTF16_BE + "я б".encode("utf-16-be")) == "я б"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0", "spreadsheet"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"GIF89a", "picture"),
        (b"\x1f\x8b\x08\x00", "compressed"),
        (b"{\\rtf1", "rich text"),
        (b"1 2\0", "not text"),
        (b"\0\0\0\0", "not text"),
        (b"a\x81", "not text"),
        (codecs.BOM_UTF8 + b"a\xe9", "not text"),
        (codecs.BOM_UTF16_LE + b"a\0b", "not text"),
    ],
)
def test_other_files_are_named(data, cause):
    with pytest.raises(PuzzleError, match=cause):
        text_in(data)


@pytest.mark.parametrize(
    "text", ["", "BMAT\nCATS\n\nCAT", "MZÉT\nCATS\n\nCAT", "1 2\n3 4\x1a", "A " * 110_000 + "É"], ids="abcde"
)
def test_text_that_looks_like_something_else_is_still_text(text):
    assert decoded(text.encode()) == (text, None)


def test_a_legacy_encoding_is_named_only_if_it_was_assumed():
    (note,) = notes_on("К О Т".encode("cp1251"))
    assert "Windows-1252" in note
    assert notes_on("C A T".encode("cp1252")) == notes_on("К О Т".encode()) == ()


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(PuzzleError, match="256 KB"):
        text_in(b"1" * (MAX_BYTES + 1))


@settings(deadline=None)
@given(st.binary(max_size=40))
def test_any_bytes_give_text_or_a_puzzle_error(data):
    with suppress(PuzzleError):
        assert "\0" not in text_in(data)


@pytest.mark.parametrize(
    "text", ["a,b", "кошка", "γάτα", "кот, ёж, чай", "P,L,U,M\nK,I,W,I\n\nPLUM", "┌───┐\n│1 2│\n└───┘"]
)
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_list_in_utf_16_with_no_mark_is_read_or_refused(text, encoding):
    with suppress(PuzzleError):
        assert read_list(text.encode(encoding), budget=Budget()).source == text
