"""Turning people's writing into capital letters, one to a cell, and knowing which of them a picture can show."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from solvers.puzzle import PuzzleError
from solvers.wording import Text, joined, quoted

# Every letter and digit in these ranges is in the pictures' font.
DRAWABLE = (
    (0x0030, 0x03E1),
    (0x03F0, 0x052F),
    (0x1C80, 0x1C88),
    (0x1D00, 0x1FFF),
    (0x2C60, 0x2C7F),
    (0xA640, 0xA69D),
    (0xA717, 0xA7AE),
    (0xA7B0, 0xA7B7),
    (0xA7F7, 0xA7FF),
)
_COMMON_LETTERS = {"Latin": "EAINTRSOLUDMKHGP", "Greek": "ΑΟΕΙΤΝΗΣΡΚΠΜΛΥΓΔ", "Cyrillic": "ОЕАИНТСРВЛКМДПУБ"}
_SCRIPT_ALIASES = {"Cjk": "Han", "Ideographic": "Han", "Hiragana": "Kana", "Katakana": "Kana", "Digit": "Latin"}
_SCRIPT_NAMES = {  # any other goes by Unicode's name for it
    "Arabic": Text.meaning("writing system", "Arabic"),
    "Han": Text.meaning("writing system", "Chinese (Han)"),
    "Hangul": Text.meaning("writing system", "Korean (Hangul)"),
    "Hebrew": Text.meaning("writing system", "Hebrew"),
    "Kana": Text.meaning("writing system", "Japanese (Kana)"),
    "Thai": Text.meaning("writing system", "Thai"),
}
_PLAIN_FORMS = {"Й": "Й", "ך": "כ", "ם": "מ", "ן": "נ", "ף": "פ", "ץ": "צ", "Ø": "O", "Ł": "L"}
_LOOSE_ACCENTS = re.compile("[\u0300-\u036f\ufe00-\ufe0f\u20e3]")
_KEPT_IN_LABELS = "-'.&"
_VIRAMA = 9  # the combining class of the sign that joins two consonants into one letter
_TAMIL_VIRAMA = "\u0bcd"  # which joins nothing


def capitals(text: str) -> str:
    """Upper case with accents composed. ß stays one letter, and an accent that fits on no letter goes."""
    if text.isascii():
        return text.upper()
    # Thai and Lao AM are single letters that compatibility forms would split.
    parts = re.split("([\u0e33\u0eb3™])", text)
    text = "".join(part if index % 2 else unicodedata.normalize("NFKC", part) for index, part in enumerate(parts))
    return _LOOSE_ACCENTS.sub("", unicodedata.normalize("NFC", text.replace("ß", "ẞ").upper()))


def label_of(text: str) -> str:
    """A word as a list shows it: in capitals, with no punctuation but what belongs inside words."""
    if text.isascii() and text.isalnum():
        return text.upper()
    text = re.sub("[‐-―]", "-", capitals(re.sub("[‘’ʼ´]", "'", text)))
    kept = "".join(c if c.isalnum() or c in _KEPT_IN_LABELS or _is_mark(c) else " " for c in text)
    return " ".join(kept.split()).strip(_KEPT_IN_LABELS + " ")


def letters_of(text: str) -> list[str]:
    """What goes in each cell: a letter or digit, with any marks that are written on it."""
    if text.isascii():
        return list(filter(str.isalnum, text))
    letters: list[str] = []
    joining = False
    for character in text:
        if character.isalnum() and not joining:
            letters.append(character)
        elif letters and (character.isalnum() or _is_mark(character)):
            letters[-1] += character
        joining = bool(letters) and unicodedata.combining(character) == _VIRAMA and character != _TAMIL_VIRAMA
    return letters


def is_letters(text: str) -> bool:
    return text.isalnum() or (text[:1].isalnum() and "".join(letters_of(text)) == text)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


@lru_cache(maxsize=1024)
def plain_form(letter: str) -> str:
    """The letter without its accent."""
    bare = _LOOSE_ACCENTS.sub("", unicodedata.normalize("NFD", letter))
    return _PLAIN_FORMS.get(letter) or unicodedata.normalize("NFC", bare)


def bare(text: str) -> str:
    return "".join(map(plain_form, text))


@lru_cache(maxsize=1024)
def script_of(letter: str) -> str:
    first = re.split("[ -]", unicodedata.name(letter[0], "unknown"))[0].title()
    return _SCRIPT_ALIASES.get(first, first)


def common_letters(script: str) -> str:
    return _COMMON_LETTERS.get(script, _COMMON_LETTERS["Latin"])


def check_drawable(texts: Iterable[str]) -> None:
    for text in texts:
        for character in "" if text.isascii() else text:
            if not character.isascii() and not any(low <= ord(character) <= high for low, high in DRAWABLE):
                raise PuzzleError(joined([undrawable(character, text), Text("Use Latin, Greek or Cyrillic letters.")]))


def undrawable(letter: str, text: str) -> Text:
    script = script_of(letter)
    if script in _COMMON_LETTERS:
        return Text("Pictures cannot show the rare letter {letter}, as in {text}.", letter=letter, text=quoted(text))
    name = _SCRIPT_NAMES.get(script, script)
    return Text("Pictures cannot show {script} script, as in {text}.", script=name, text=quoted(text))
