"""The letters round the words. They must look like the words' own, or the words would stand out."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from solvers.wordsearch.alphabet import common_letters, plain_form, script_of
from solvers.wordsearch.make.placing import EMPTY

# Roughly how many of each letter there are in 200 of running text. Other languages use only the words' letters.
FREQUENCIES = {
    "spanish": "A23 B3 C8 D10 E25 F2 G3 H2 I12 J1 L10 M6 N13 O17 P5 Q2 R14 S15 T9 U7 V2 Y2 Z1 Ñ1 Á1 É1 Í1 Ó1",
    "portuguese": "A26 B2 C8 D10 E23 F2 G3 H2 I12 J1 L6 M9 N10 O20 P5 Q2 R13 S14 T9 U8 V3 X1 Z1 Ç1 Ã2 Á1 É1 Ê1 Í1 Ó1",
}

_FEWEST_LETTERS = 6
_LANGUAGE_WEIGHT = 3  # so that a language's letters outnumber the words' own
_LOOKALIKES = 2  # of each accented letter, outside the words


class Filler:
    def __init__(self, words: Sequence[str], language: str | None, masks_accents: bool) -> None:
        own = "".join(words)
        script = Counter(map(script_of, own)).most_common(1)[0][0]
        self.spare_letters = "0123456789" if own.isdigit() else common_letters(script)
        self.letters = own
        if language in FREQUENCIES and script == "Latin" and not own.isdigit():
            usual = "".join(entry[0] * int(entry[1:]) for entry in FREQUENCIES[language].split())
            self.letters += usual * _LANGUAGE_WEIGHT
        elif len(set(own)) < _FEWEST_LETTERS:
            self.letters += self.spare_letters
        self._accented = sorted({letter for letter in own if masks_accents and plain_form(letter) != letter})

    def mask_accents(self, flat: list[str], laid: Sequence[str], rng: Random) -> None:
        """Chance alone often leaves a word's Ñ the only one in the grid."""
        if not self._accented:
            return
        free = [cell for cell, letter in enumerate(laid) if letter == EMPTY]
        counts = Counter(flat[cell] for cell in free)
        wanted = [letter for letter in self._accented for _ in range(_LOOKALIKES - counts[letter])]
        plain = [cell for cell in free if flat[cell] not in self._accented]
        for cell, letter in zip(rng.sample(plain, len(plain)), wanted, strict=False):
            flat[cell] = letter
