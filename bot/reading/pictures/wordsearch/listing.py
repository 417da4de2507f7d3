"""Telling a word search's list from the other writing on the page."""

import re
from itertools import pairwise
from statistics import median

from bot.reading.pictures.wordsearch.lines import Line, Place
from bot.reading.pictures.wordsearch.matching import Entry

_SIZE_RATIO = 1.45
_LEAST_WEIGHT = 2  # letters past each word's second: less is found by chance
_CLEAR = 4  # the most surprise in a word that shows where the list is
_CLUE = re.compile(r"\(\d[\d, -]*\)$")  # ends with the length of its word
_HEADING = re.compile(r"\b(words?|kata|palabras|palavras)\b", re.IGNORECASE)


def list_columns(lines: dict[Line, list[Entry]]) -> list[list[Line]]:
    """The lines that the grid bears out, and those that are set like them and stand among them."""
    found = [line for line, entries in lines.items() if _is_borne_out(entries)]
    if not found:
        return []
    height = median(line.height for line in found)
    fitting = [line for line in lines if lines[line] and 1 / _SIZE_RATIO < line.height / height < _SIZE_RATIO]
    found = [line for line in found if line in fitting]
    groups = _groups(found)
    weights = [sum(len(entry.spelling) - 2 for line in group for entry in lines[line]) for group in groups]
    # A title or a button may be in the grid by chance, but then it stands apart from the list.
    members = [
        line for group, weight in zip(groups, weights, strict=True) if weight > 0.3 * max(weights) for line in group
    ]
    if max(weights, default=0) < _LEAST_WEIGHT:
        return []
    styles = {_style(line) for line in members}
    for line in members:
        beside = (other for other in lines if lines[other] and other not in members and _is_next_to(line, other))
        members += [
            other
            for other in beside
            if _is_between(other, members)
            or (
                other in fitting
                and _could_be_listed(other, lines[other], styles)
                and not _is_title(other, lines[other], found)
                and not _is_footer(other, lines[other], members)
            )
            or (other.middle > line.middle and _is_borne_out(lines[other]) and other.height < 2 * height)
        ]
    return _columns(members)


def left_out(lines: dict[Line, list[Entry]], columns: list[list[Line]]) -> tuple[list[str], list[str]]:
    """Outside the list: words of the grid that are too long to be chance, and other lines that are next to it."""
    members = [line for column in columns for line in column]
    taken = {entry.spelling for line in members for entry in lines[line]}
    others = [line for line in lines if line not in members]
    found = [line for line in others if _is_borne_out(lines[line])]
    words = [entry for line in found for entry in lines[line] if entry.surprise < _CLEAR and len(entry.spelling) > 3]
    beside = [line for line in others if line not in found and lines[line] and could_join(line, columns)]
    return (
        [entry.label for entry in words if entry.spelling not in taken],
        [line.text for line in beside if not _HEADING.search(line.text)],
    )


def has_gap(columns: list[list[Line]]) -> bool:
    """Whether a column skips a line, which may hold a word that was not seen."""
    lines = [line for column in columns for line in column]
    drops = [
        lower.middle - upper.middle
        for column in columns
        for upper, lower in pairwise(column)
        if _are_stacked(upper, lower, 12) and not any(_fills(line, upper, lower) for line in lines)
    ]
    drops = [drop for drop in drops if drop > lines[0].height]
    return bool(drops) and any(1.75 < drop / median(drops) < 2.25 for drop in drops)


def _fills(line: Line, upper: Line, lower: Line) -> bool:
    """In a list that runs on like prose, words line up only by chance, and others stand between them."""
    is_between = upper.middle + upper.height / 2 < line.middle < lower.middle - lower.height / 2
    return is_between and line.left < max(upper.right, lower.right) and line.right > min(upper.left, lower.left)


def could_join(place: Place, columns: list[list[Line]]) -> bool:
    """Whether writing there would be set like a line of the list, and next to one."""
    lines = (line for column in columns for line in column)
    return any(1 / 2 < place.height / line.height < 2 and _is_next_to(line, place) for line in lines)


def _is_next_to(line: Line, other: Place) -> bool:
    return _are_stacked(line, other) or (_are_level(line, other) and _are_near(line, other))


def _is_between(line: Line, members: list[Line]) -> bool:
    return len({other.middle < line.middle for other in members if _are_stacked(other, line)}) == 2


def _groups(lines: list[Line]) -> list[list[Line]]:
    groups, left = [], lines.copy()
    while left:
        group = [left.pop()]
        for line in group:
            group += [other for other in left if _are_near(line, other)]
            left = [other for other in left if other not in group]
        groups.append(group)
    return groups


def _is_borne_out(entries: list[Entry]) -> bool:
    found = sum(len(entry.spelling) for entry in entries if entry.surprise < _CLEAR and len(entry.spelling) > 2)
    return found > 0.6 * sum(len(entry.spelling) for entry in entries)


def _style(line: Line) -> tuple[bool, bool]:
    """Whether it starts with a capital, and whether it is mostly capitals."""
    letters = [character for character in line.text if character.isalpha()] or [""]
    return letters[0].isupper(), sum(map(str.isupper, letters)) > 0.6 * len(letters)


def _could_be_listed(line: Line, entries: list[Entry], styles: set[tuple[bool, bool]]) -> bool:
    if all(entry.cells for entry in entries) or _CLUE.search(line.text):
        return True
    is_heading = line.text.endswith((":", "!", "?")) or bool(_HEADING.search(line.text))
    return _style(line) in styles and not is_heading and all(entry.label.count(" ") < 3 for entry in entries)


def _is_title(line: Line, entries: list[Entry], found: list[Line]) -> bool:
    """Whether it is absent from the grid, above the whole list, and larger or further off than the next line is."""
    if any(entry.cells for entry in entries) or any(other.middle < line.middle + 0.6 * line.height for other in found):
        return False
    drop = min(other.middle for other in found) - line.middle
    return line.height > 1.2 * max(other.height for other in found) or _is_wider_than_spacing(drop, found)


def _is_footer(line: Line, entries: list[Entry], members: list[Line]) -> bool:
    """Whether it is absent from the grid, and further below the whole list than a next line would be."""
    drop = line.middle - max(other.middle for other in members)
    return not any(entry.cells for entry in entries) and _is_wider_than_spacing(drop, members)


def _is_wider_than_spacing(drop: float, lines: list[Line]) -> bool:
    gaps = [
        min(below)
        for upper in lines
        if (below := [lower.middle - upper.middle for lower in lines if lower.middle > upper.middle + upper.height])
    ]
    return bool(gaps) and drop > 1.2 * median(gaps)


def without_heading(line: Line, entries: list[Entry]) -> list[Entry]:
    """Without the "Words" of "Words: cat, dog"."""
    heading, colon, _ = line.text.partition(":")
    return [entry for entry in entries if not (colon and entry.label in heading and not entry.cells)]


def _are_level(line: Line, other: Place) -> bool:
    return abs(line.middle - other.middle) < 0.6 * line.height


def _are_stacked(line: Line, other: Place, reach: float = 3.2) -> bool:
    """In one column, by their left ends, middles or right ends, and no more than `reach` heights apart."""
    left, right = line.left - other.left, line.right - other.right
    is_aligned = min(abs(left), abs(left + right) / 2, abs(right)) < line.height
    return is_aligned and abs(line.middle - other.middle) < reach * line.height


def _are_near(line: Line, other: Place) -> bool:
    gap = max(line.left - other.right, other.left - line.right)
    is_beside = _are_level(line, other) and gap < 25 * line.height
    is_above = gap < 0 and abs(line.middle - other.middle) < 3.2 * line.height
    return is_beside or is_above or _are_stacked(line, other, reach=6)


def _columns(lines: list[Line]) -> list[list[Line]]:
    columns: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.left):
        if columns and line.left < min(other.right for other in columns[-1]):
            columns[-1].append(line)
        else:
            columns.append([line])
    return [sorted(column, key=lambda line: line.middle) for column in columns]
