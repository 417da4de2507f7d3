"""Putting back the accents, spaces and hyphens that matching leaves out."""

from bot.reading.pictures.wordsearch.grid import Grid
from bot.reading.pictures.wordsearch.letters import capital, is_accented, plain
from bot.reading.pictures.wordsearch.matching import Entry
from solvers.grid import Cell

_PUNCTUATION = " -'.&"


def label_of(entry: Entry, grid: Grid) -> str:
    """The word as it was seen, as far as that fits its spelling and its cells."""
    seen = [capital(character) for character in entry.label if plain(character) or character in _PUNCTUATION]
    if sum(bool(plain(character)) for character in seen) != len(entry.spelling):
        seen = list(entry.spelling)
    accents = {letter.shown for letter in grid.values() if is_accented(letter.shown)}
    places = [place for place, character in enumerate(seen) if plain(character)]
    for number, (place, symbol) in enumerate(zip(places, entry.spelling, strict=True)):
        letter = grid[entry.cells[number]] if entry.cells else None
        is_stray_accent = len(accents) > 1 and is_accented(seen[place]) and seen[place] not in accents
        if letter and letter.symbol == symbol and (letter.face or is_stray_accent):
            seen[place] = letter.shown
        elif plain(seen[place]) != symbol:
            seen[place] = symbol
    return "".join(seen).strip(_PUNCTUATION)


def letters_of(grid: Grid, proved: dict[Cell, str]) -> dict[Cell, str]:
    """What to write in each cell. A speck can pass for an accent, so a lone one counts only if the list has it."""
    accents = [letter.shown for letter in grid.values() if is_accented(letter.shown)]
    believed = {*proved.values(), *(accents if len(accents) > 1 else ())}
    letters = {
        cell: letter.shown if letter.face or letter.shown in believed else letter.symbol
        for cell, letter in grid.items()
        if letter.seen
    }
    has_accents = any(map(is_accented, letters.values()))
    for cell, letter in proved.items():
        if plain(letters.get(cell, "")) != letter:  # else the list only lacks the grid's accent, or agrees
            letters[cell] = letter if has_accents else plain(letter)
    return letters
