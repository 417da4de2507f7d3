"""The letters that a word search may hold. They are matched without case or accents, and by their Latin twins."""

import string
import unicodedata
from functools import cache

import numpy as np

from bot.reading.pictures import engine
from bot.reading.pictures.guesses import Alphabet
from bot.reading.pictures.pixels import Floats

SCRIPTS = {
    "Latin": string.ascii_uppercase + "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝĄĆČĎĘĚĞİŁŃŇŐŒŘŚŞŠŤŮŰŹŻŽẞ",
    "Greek": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΆΈΉΊΌΎΏΪΫ",
    "Cyrillic": "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЄІЇҐЎЈЉЊЋЂЏ",
}
_TWINS = {
    "Latin": {},
    "Greek": str.maketrans("ABEZHIKMNOPTYX", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"),
    "Cyrillic": str.maketrans("ABEKMHOPCTYXIJ", "АВЕКМНОРСТУХІЈ"),
}
_TO_LATIN = {twin: latin for twins in _TWINS.values() for latin, twin in twins.items()} | str.maketrans("ØŁ", "OL")
_LOOKALIKES = {
    "l": {"L": 0.7, "I": 0.3},
    "I": {"I": 0.97, "L": 0.03},
    "|": {"I": 0.9, "L": 0.1},
    "0": {"O": 0.9, "0": 0.1},
    "1": {"I": 0.7, "L": 0.2, "1": 0.1},
}
_DIGIT_TWINS = {"2": "Z", "5": "S", "6": "G", "8": "B", "9": "G"}


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFKD", letter)[0].translate(_TO_LATIN)


SYMBOLS = "".join(dict.fromkeys(map(_bare, "".join(SCRIPTS.values()) + string.digits)))


def capital(character: str) -> str:
    return "ẞ" if character == "ß" else character.upper()[:1]


def is_accented(letter: str) -> bool:
    return letter in ("Ø", "Ł") or not unicodedata.is_normalized("NFD", letter)


@cache
def plain(character: str) -> str:
    """The symbol that a character is matched as, or nothing."""
    return bare if character and (bare := _bare(capital(character))) in SYMBOLS else ""


def script_of(symbols: list[str]) -> str:
    shares = {
        script: sum(symbol in letters for symbol in symbols if not symbol.isascii())
        for script, letters in SCRIPTS.items()
    }
    script = max(shares, key=shares.__getitem__)
    return script if shares[script] > 0.08 * len(symbols) else "Latin"


def in_script(text: str, script: str) -> str:
    return text.translate(_TWINS[script])


def _meanings(character: str) -> dict[str, float]:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if character in _DIGIT_TWINS:
        return {character: 0.6, _DIGIT_TWINS[character]: 0.4}
    return {plain(character): 1} if plain(character) or not character.isalnum() else {}


LETTERS = Alphabet(SYMBOLS, _meanings)


def among_small_letters(frames: Floats) -> Floats:
    """In many fonts an l is just like an I, so the engine's votes for I go to l: all of them, or half if it chose I."""
    small, tall = map(engine.characters().index, "lI")
    moved = frames[:, tall] * np.where(frames[:, small] > frames[:, tall], 1, 0.5)
    frames = frames.copy()
    frames[:, small] += moved
    frames[:, tall] -= moved
    return frames


def certainly(character: str) -> Floats:
    """The chances of the blank and of each symbol, where there is no doubt."""
    return np.eye(1, len(LETTERS.symbols), LETTERS.symbols.index(plain(character))).ravel()
