"""The built-in word lists. A theme has a file in each language, whose first line gives its name in that language."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import NamedTuple

from solvers.puzzle import Assets, PuzzleError
from solvers.wording import Template, listed, quoted
from solvers.wordsearch.alphabet import bare

_USUAL_LANGUAGE = "english"
_OTHER_NAMES = {  # of languages that share a theme's name, the first here has it
    **dict.fromkeys(("en", "eng", "ingles", "inggris", "bahasa inggris"), "english"),
    **dict.fromkeys(("id", "ind", "indo", "indonesia", "indonesio", "bahasa", "bahasa indonesia"), "indonesian"),
    **dict.fromkeys(("es", "spa", "espanol", "castellano", "espanhol", "spanyol"), "spanish"),
    **dict.fromkeys(("pt", "por", "portugues", "portugis"), "portuguese"),
}
_NO_SUCH_LANGUAGE = Template("There are no themes in {typed}. Choose {names}.")
_NO_SUCH_THEME = Template("There is no theme called {typed}. Choose {names}, or give your own words.")


class Theme(NamedTuple):
    name: str
    words: list[str]
    language: str


def languages(assets: Assets) -> tuple[str, ...]:
    return tuple(folder for folder in assets.names("words") if folder != "rude")


def language_of(typed: str | None, assets: Assets) -> str | None:
    """Takes a name or a code such as id or en-GB."""
    name = bare(_tidied(typed or "")).replace("_", "-").partition("-")[0]
    language = _OTHER_NAMES.get(name, name)
    if language and language not in languages(assets):
        raise PuzzleError(_NO_SUCH_LANGUAGE.fill(typed=quoted(typed or ""), names=listed(languages(assets), "or")))
    return language or None


def load_theme(key: str, language: str, assets: Assets) -> Theme:
    return _parsed(assets.read(f"words/{language}/{key}.txt"), language)


@cache
def _parsed(text: str, language: str) -> Theme:
    heading, *words = text.splitlines()
    return Theme(heading.lstrip("# "), [word.upper() for word in words if word], language)


class _Name(NamedTuple):
    key: str
    language: str
    name: str


def _names(assets: Assets) -> list[_Name]:
    """Each theme's name in each language."""
    spoken = languages(assets)
    return [
        _Name(key, language, load_theme(key, language, assets).name.lower())
        for language in dict.fromkeys((*_OTHER_NAMES.values(), *spoken))
        if language in spoken
        for key in assets.names(f"words/{language}")
    ]


def _tidied(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed).lower().split())


def _best(matches: list[_Name], language: str) -> list[_Name]:
    return [match for match in matches if match.language == language] or matches


def choose_theme(typed: str, language: str | None, rng: Random, assets: Assets, saved: Sequence[str] = ()) -> Theme:
    """With no language, the words are in the language that the theme was named in. A refusal also offers `saved`."""
    wanted, preferred = _tidied(typed), language or _USUAL_LANGUAGE
    if not wanted:
        return load_theme(rng.choice(assets.names(f"words/{preferred}")), preferred, assets)
    known, plain = _names(assets), bare(wanted)
    matches = _best(
        [theme for theme in known if theme.name == wanted]
        or [theme for theme in known if bare(theme.name) in (plain, plain.removesuffix("s"))]
        or [theme for theme in known if len(plain) > 2 and bare(theme.name).startswith(plain)],
        preferred,
    )
    if len({match.key for match in matches}) != 1:
        offered = sorted((theme.name for theme in known if theme.language == preferred), key=bare)
        raise PuzzleError(_NO_SUCH_THEME.fill(typed=quoted(typed), names=listed([*saved, *offered], "or")))
    return load_theme(matches[0].key, language or matches[0].language, assets)


def suggest_themes(typed: str, language: str | None, assets: Assets) -> list[str]:
    """Names for autocomplete, one a theme: in the given language, unless only another matches what was typed."""
    wanted, preferred = bare(_tidied(typed)), _USUAL_LANGUAGE
    with suppress(PuzzleError):
        preferred = language_of(language, assets) or preferred
    matches = _best([theme for theme in _names(assets) if wanted in bare(theme.name)], preferred)
    best: dict[str, str] = {}
    for theme in sorted(matches, key=lambda theme: (not bare(theme.name).startswith(wanted), bare(theme.name))):
        best.setdefault(theme.key, theme.name)
    return list(best.values())
