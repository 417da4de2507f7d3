"""How lists are set out: bullets, numbering, lengths, headings, and the sign between a word and its clue."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from solvers.grid import are_labels
from solvers.reading.text import Line
from solvers.wordsearch.alphabet import label_of, letters_of

EVIDENCE = 50  # lines or words: enough to tell how a long list is set out

SEPARATOR = r"[,;|\t•·、，；،]|\s/|/\s"
SIGN = re.compile(r"\s?=>?|\s(?:--?|[–—→]|->)\s|(?<=\w\w)—|::|[:：](?!//|[0-9])")
ASIDE = re.compile(r"(?<=\S)\s?\([^()]{1,60}\)")
_NUMBERING = (
    r"(?<!\S)\(?(?:[0-9]{1,4}(?:\)|\.(?![0-9]))|(?:[^\W\d]|[ivx]{2,5}|(?P<twice>[a-z])(?P=twice))\))|\[[ x]?\]|[①-⑳]"
)
_LENGTHS = r"[(\[][0-9][0-9,\s–-]{0,20}(?:letters|huruf|letras)?[)\]]"
MARK = re.compile(f"{_LENGTHS}|{_NUMBERING}", re.IGNORECASE)
PHRASE = re.compile(r"(?i:an?|the|to) \w|\S+ \S+ \S+ \S")  # more likely a clue than a word to hide
_BULLET = re.compile(r"[^\w\s\"'(#¿¡]\s(?!=)|\S\t|[0-9]{1,4}(?:\t|\s?[-–:]\s)")
_DASH = re.compile(" [-–—] ")
_BARE_LENGTHS = re.compile(r"(?<=\S) ([0-9]{1,2}(?:[,-][0-9]{1,2})*)$")

# These could belong to a word, as in "E. coli", "o gato" or "Нью–Йорк", unless they run through the list.
_LOOSE_BULLETS = (
    r"^[oOØü]\s+",
    r"(?<!\S)o\s+",
    r"(?<!\S)[a-zA-Z]\.(\)|\s+|(?=\w\w))",
    r"(?i)(?<!\S)[ivx]{1,5}\.\s+",
    r"^[0-9]\.[0-9]+\s+",
)
_COUNTERS = (r"^#?([0-9]{1,4})(?:[ ,;]+|-(?=\w\w))", r"^([a-zA-Z]) [-–] ", r"(?<!\S)#?([0-9]{1,4}) (?=[^\W\d])")
_LOOSE_SIGNS = (r"(?<=\w)[-–] | [-–](?=\w)", r"(?<=\w) ?(?:\.{3,}|…) ?(?=\w)", r"(?<=[0-9.]\)) (?=[^\W\d]+\b(?!\)))")
_GAPS = (r"(?<=\w)–(?=\w)", r"(?<=\w) {2,}(?=\w)")  # signs only if phrases follow them

_HEADING = re.compile(
    r"((THE|MY|HIDDEN|SPELLING|SIGHT|VOCABULARY|THIS WEEK S) )*(WORD(S| ?LIST| BANK)?( TO FIND)?|SPELLINGS?|VOCABULARY)"
    r"|(FIND|SEARCH FOR)( THESE| THE( FOLLOWING)?)?( WORDS)?|WORD ?SEARCH"
    r"|(DAFTAR |CARI |TEMUKAN )?(KOSA ?)?KATA( KATA)?"
    r"|(LISTA DE |BUSCA LAS |ENCUENTRA LAS |ENCONTRE AS )?PALA[BV]RAS?"
)
TITLE = re.compile(
    r"#+ |.*\b(week|unit|lesson|list|chapter|minggu|bab|semana|unidade?|lista) "
    r"([0-9]|(one|two|three|four|five|six|seven|eight|nine|ten)\b)"
    r"|.*\b((spelling|vocab(ulary)?) (list|test|words)|word ?(list|search)|sopa de letras|caça.palavras)\b"
    r"|(?-i:[A-Z]).* (words|vocabulary)\b",
    re.IGNORECASE,
)
_TO_FILL_IN = re.compile(r"(name|date|class|nama|kelas|tanggal|nombre|fecha|nome|data)\W*_{3}", re.IGNORECASE)


def is_heading(text: str) -> bool:
    """Such as "Words" or "Find these words", which may stand over a list with no colon."""
    return bool(_HEADING.fullmatch(" ".join(re.findall(r"[^\W\d]+", text.upper()))))


def labels_in(text: str) -> list[str]:
    """Without bullets, numbering or lengths. A space does not end a word."""
    if text.isascii() and text.isalpha():
        return [text.upper()]
    labels = (label_of(piece) for piece in re.split(SEPARATOR, MARK.sub(",", text)))
    return [label for label in labels if any(map(str.isalnum, label))]


def style_of(text: str) -> str:
    text = text.partition("=")[0]
    if not any(map(str.isalpha, text)) or (" " in text and re.search(r"\w [0-9]+\W*$", text)):
        return "numbered"
    return "upper" if text.isupper() else "lower" if text.islower() else "mixed"


def headings(lines: Sequence[Line]) -> list[Line]:
    """Those that say they are headings, or open a part of the list and are set out unlike the rest."""
    is_bulleted = 2 * sum(_is_marked(line.text) for line in lines[:EVIDENCE]) >= len(lines[:EVIDENCE])
    found: list[Line] = []
    for at, ((number, text), below) in enumerate(pairwise(lines)):
        is_first = at == len(found) < 3
        is_underlined = len(below.text) > 2 and not below.text.strip("-=")
        is_named = TITLE.match(text) and not TITLE.match(below.text)
        opens_bullets = is_bulleted and (is_first or number - lines[at - 1].number > 1) and _is_marked(below.text)
        is_likely = is_underlined or is_named or opens_bullets or (is_first and _is_title(lines[at:]))
        if _TO_FILL_IN.match(text) or (is_likely and not _is_set_out(text)):
            found.append(lines[at])
    return found


def _is_title(lines: Sequence[Line]) -> bool:
    top, *rest = lines
    is_apart = rest[0].number - top.number > 1 and 0 < rest[-1].number - rest[0].number < len(rest)
    if top.text.islower() and not is_apart:
        return is_heading(top.text) and top.text not in ("find", "spelling")
    return is_heading(top.text) or is_apart or all(_is_set_out(line.text) for line in rest)


def _is_marked(text: str) -> bool:
    return bool(_BULLET.match(text) or MARK.match(text) or any(re.match(mark, text) for mark in _LOOSE_BULLETS))


def _is_set_out(text: str) -> bool:
    """Whether a line is set out as part of a list: with a bullet, a number, a clue or several words."""
    has_clue = SIGN.search(text.rstrip(":")) and ("=" in text or not TITLE.match(text) or ":" in text)
    return bool(_is_marked(text) or has_clue or re.search(_LENGTHS, text) or len(labels_in(text)) > 1)


def tidied(lines: Sequence[Line], is_word: Callable[[str], bool]) -> list[Line]:
    """Without bullets, and with = for any looser sign. A line that a grid holds whole has neither."""
    texts = [line.text for line in lines]
    if not any(map(is_word, texts[:2])):
        texts = _without_bare_lengths(_unbulleted(texts))
    texts = [text[found.end() :] if (found := _BULLET.match(text)) else text for text in texts]
    texts = _with_commas(texts, is_word)
    if len(texts) > 1 and not any(map(SIGN.search, texts)):
        texts = _signed(texts, is_word)
    return [Line(line.number, text) for line, text in zip(lines, texts, strict=True)]


def _unbulleted(texts: list[str]) -> list[str]:
    """A bullet must open most lines. A 1, 2, 3 or a, b, c with no full stop must open all, and count up."""
    sample = texts[:EVIDENCE]
    has_articles = any(re.match(r"(?i)(a|[ao]s) \w", text) for text in sample)  # then o is Portuguese for the
    for mark in map(re.compile, _LOOSE_BULLETS[2 if has_articles else 0 :] + _COUNTERS):
        is_counter = mark.pattern in _COUNTERS
        if sum(bool(mark.match(text)) for text in sample) > (len(sample) - 1 if is_counter else len(sample) / 2):
            found = [each for text in texts for each in mark.findall(text)]
            if len(found) > 1 and (not is_counter or are_labels(found)):
                return [mark.sub("• ", text) for text in texts]
    return texts


def _with_commas(texts: list[str], is_word: Callable[[str], bool]) -> list[str]:
    """Dashes or slashes part words if nothing else does, or a grid says so. Beside commas or lines, AC/DC is one."""
    is_alone = len(texts) == 1 and not re.search(SEPARATOR, texts[0]) and not is_word(texts[0])
    dashed = [parts[1:3] for parts in map(_DASH.split, texts[:2]) if len(parts) > 2]
    if any(is_alone or all(map(is_word, parts)) for parts in dashed):
        return [_DASH.sub(",", text) for text in texts]
    return [re.sub("(?<!<)/", ",", texts[0])] if is_alone and not SIGN.search(texts[0]) else texts


def _without_bare_lengths(texts: list[str]) -> list[str]:
    """Numbers outside brackets are lengths only if every one of them is right."""
    words = []
    for word, *lengths in map(_BARE_LENGTHS.split, texts):
        if not lengths or sum(map(int, re.split("[,-]", lengths[0]))) != len(letters_of(word)):
            return texts
        words.append(word)
    return words if len(words) > 1 else texts


def _signed(texts: list[str], is_word: Callable[[str], bool]) -> list[str]:
    sample = texts[:EVIDENCE]
    for sign in (*_LOOSE_SIGNS, *_GAPS):
        clues = [parts[1] for text in sample if len(parts := re.split(sign, text)) == 2 and labels_in(parts[0])]
        is_usual = 2 * len(clues) > max(len(sample), 2) and not any(map(MARK.search, clues))
        if is_usual and (sign not in _GAPS or any(map(PHRASE.match, clues))) and not all(map(is_word, clues)):
            return [re.sub(sign, " = ", text, count=1) for text in texts]
    return texts
