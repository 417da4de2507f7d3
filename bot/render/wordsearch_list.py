"""The list beneath a word search. Nothing in it moves as words are found."""

import math
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from bot.render import theme
from bot.render.boards import Scene
from bot.render.grid import MARGIN, Grid
from bot.render.lettering import fitted, text_width
from bot.render.theme import INK, TEXT_SIZE, Rgb
from solvers.wording import Text, shortened
from solvers.wordsearch.play.clues import listed_as
from solvers.wordsearch.rules import Board

_LINE, _WRAPPED_LINE, _COLUMN_GAP = 40, 35, 22
_NOTE_ROOM, _LARGEST_NOTE, _INDENT = 84, 33, 20
_ABSENT = Text.meaning("a word that is not in the grid", "absent")
_MOST_LISTED = 150


class Entry(NamedTuple):
    label: str
    note: str = ""  # who found it, or that it is absent
    colour: Rgb | None = None  # None until it is found
    struck: bool = False
    clue: str = ""
    riddle: str = ""  # the clue and the word's length, which are all that shows until it is found


def ring_colour(word: int, player: int, scene: Scene) -> Rgb:
    """The solver's rings take the colours in turn, so that neighbours can be told apart."""
    return theme.player_colour(player if scene.is_member(player) else word)


def entries_of(board: Board, scene: Scene) -> list[Entry]:
    claims = {claim.word: claim for claim in reversed(board.claims)}
    is_alone = (scene.view is not None or scene.in_chat) and len(scene.names) == 1
    entries = []
    for index, word in enumerate(board.words):
        entry = Entry(word.label, clue=word.clue, riddle=listed_as(word) if word.clue else "")
        if claim := claims.get(index):
            name = scene.drawn_name(claim.player, TEXT_SIZE, 200) if scene.is_member(claim.player) else ""
            where, colour = f"{claim.start.name}–{claim.end.name}", ring_colour(index, claim.player, scene)
            entry = entry._replace(note="" if name and is_alone else name or where, colour=colour, struck=bool(name))
        entries.append(entry)
    entries += [Entry(label, scene.language.word(_ABSENT), theme.WRONG) for label in board.absent]
    if len(entries) <= _MOST_LISTED:
        return entries
    entries.sort(key=lambda entry: (entry.colour is not None, entry.colour != theme.WRONG))
    more = Text.plural("and {count} more", "and {count} more", count=len(entries) - _MOST_LISTED + 1)
    return [*entries[: _MOST_LISTED - 1], Entry(scene.language.word(more))]


def draw_list(grid: Grid, entries: list[Entry]) -> None:
    width = grid.image.width - 2 * MARGIN + _COLUMN_GAP
    columns = _column_count(grid, entries, width)
    pitch, depth = width // columns, math.ceil(len(entries) / columns)
    room = pitch - _COLUMN_GAP
    stacks = [entries[first : first + depth] for first in range(0, len(entries), depth)]
    tops = [list(accumulate((_height(grid, entry, room) for entry in stack), initial=0)) for stack in stacks]
    top = grid.grow(max(ends[-1] for ends in tops) + MARGIN) + 8 + _LINE // 2
    for column, stack in enumerate(stacks):
        for entry, down in zip(stack, tops[column], strict=False):
            draw = _draw_clued if entry.clue else _draw_word
            draw(grid, entry, MARGIN + column * pitch, top + down, room)


def _column_count(grid: Grid, entries: list[Entry], width: int) -> int:
    """Room is left for a name beside each word from the start. Clues get two columns, or one if most are long."""
    # A pad would rather shorten a found word than take more of a phone's screen from the grid.
    most, note_room = grid.image.width // 300, _NOTE_ROOM if grid.scene.view is None else 0
    widest = max(text_width(shortened(entry.label, 40), grid.text_size) for entry in entries)
    columns = max(1, min(width // (widest + note_room + _COLUMN_GAP), most))
    if riddles := sorted(text_width(entry.riddle, TEXT_SIZE) for entry in entries if entry.clue):
        return min(columns, max(2, most - 1) if riddles[len(riddles) // 2] < width * 3 // 4 else 1)
    return columns


def _height(grid: Grid, entry: Entry, room: int) -> int:
    if entry.clue:
        return _LINE + _WRAPPED_LINE * (len(_wrapped(entry.riddle, TEXT_SIZE, room)) - 1)
    return max(_LINE, grid.text_size + 6)


def _draw_word(grid: Grid, entry: Entry, x: int, y: int, room: int) -> None:
    label = fitted(entry.label, grid.text_size, room - (_NOTE_ROOM if entry.note else 0), "?")
    end = grid.write((x, y), label, grid.text_size, theme.MUTED if entry.struck else INK, align="left")
    if entry.colour is None:
        return
    if entry.struck:
        grid.fill((x - 1, y - 1, end + 1, y + 2), entry.colour)
    _draw_note(grid, entry, end, y, x + room)


def _draw_note(grid: Grid, entry: Entry, x: int, y: int, right: int) -> None:
    note, spare, size = entry.note, right - x + 4, min(grid.text_size, _LARGEST_NOTE)
    if text_width(note, size) > spare and not entry.struck:
        note = note.partition("–")[0]
    grid.write((x + 6, y), fitted(note, size, spare), size, entry.colour or INK, align="left")


def _draw_clued(grid: Grid, entry: Entry, x: int, y: int, room: int) -> None:
    """A found word is not struck out: beside its clue, it is what the player came to learn."""
    lines = _wrapped(entry.riddle, TEXT_SIZE, room)
    if entry.colour is None:
        for number, line in enumerate(lines):
            grid.write((x + _INDENT * bool(number), y + number * _WRAPPED_LINE), line, TEXT_SIZE, INK, align="left")
        return
    note_room = _NOTE_ROOM if entry.note else 0
    label = fitted(entry.label, TEXT_SIZE, room - note_room, "?")
    end = grid.write((x, y), label, TEXT_SIZE, entry.colour, align="left")
    if len(lines) > 1:
        for number, line in enumerate(_in_lines(entry.clue, len(lines) - 1, room - _INDENT), 1):
            grid.write((x + _INDENT, y + number * _WRAPPED_LINE), line, TEXT_SIZE, theme.MUTED, align="left")
    else:
        clue = fitted(entry.clue, TEXT_SIZE, x + room - end - note_room)
        end = grid.write((end + 6, y), clue, TEXT_SIZE, theme.MUTED, align="left")
    _draw_note(grid, entry, end, y, x + room)


def _in_lines(text: str, most: int, room: int) -> list[str]:
    lines = _wrapped(text, TEXT_SIZE, room)
    return [*lines[: most - 1], fitted(" ".join(lines[most - 1 :]), TEXT_SIZE, room)]


@lru_cache(maxsize=512)
def _wrapped(text: str, size: int, room: int) -> tuple[str, ...]:
    """Breaks at spaces, or inside a word too long for a line. The closing length stays with the last word."""
    *words, length = fitted(text, size, len(text) * size * 8, text).split()
    words[-1:] = [" ".join([*words[-1:], length])]
    lines = [""]
    for word in words:
        limit = room - _INDENT * (len(lines) > 1)
        if text_width(longer := f"{lines[-1]} {word}".lstrip(), size) <= limit:
            lines[-1] = longer
            continue
        lines += [""] if lines[-1] else []
        for character in word:
            if text_width(lines[-1] + character, size) > room - _INDENT:
                lines.append("")
            lines[-1] += character
    return tuple(lines)
