"""Numbers that players write into a grid: reading their moves, and the history behind Undo."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct

from solvers.grid import CELL_PATTERN, Cell, parse_cell
from solvers.puzzle import PuzzleError
from solvers.wording import Text, quoted

EMPTY = 0
NOBODY = -1  # the writer of numbers that came from a solver or from a saved game
_UNDO_TURNS = 200
_UNDO_ENTRIES = 2000
_CLEAR_WORDS = {"clear", "erase", "delete", "empty", "x", ".", "-", "_"}
_DIRECTIONS = {"across": (0, 1), "right": (0, 1), "down": (1, 0)}
_FILLER_WORDS = {"and", "is", "put", "then"}
_CELL = rf"\b{CELL_PATTERN}\b"
# Other ways of saying a move, and how each becomes a cell followed by its value.
_REWORDINGS = (
    (re.compile(rf"\b([0-9]+) (?:in|at) ({_CELL})", re.IGNORECASE), r"\2 \1"),
    (re.compile(rf"({_CELL}) ?(?:->|→|=>|-) ?(?=[0-9])"), r"\1 "),
    (re.compile(r"(?<=\w)[.!]$"), ""),
)
_CLEAR_FIRST = re.compile(rf"(?:clear|erase|delete)((?:,? ?(?:and )?{_CELL})+)", re.IGNORECASE)


Entry = tuple[Cell, int]


class Turn(Struct, frozen=True, omit_defaults=True):
    player: int
    entries: tuple[Entry, ...]
    settled: bool = False  # it stands for all of the player's turns that are beyond the reach of Undo
    rubbed_out: tuple[Entry, ...] = ()  # by others, in those turns; still this player's if they are written again


History = tuple[Turn, ...]


def parse_entries(moves: str, height: int, width: int, highest: int) -> dict[Cell, int]:
    """Reads `B3 7`, `b3=7, c3=9`, `B3 across 798`, `7 in B3` and `B3 clear`. A cleared cell maps to EMPTY."""
    entries: dict[Cell, int] = {}
    for name, words in _by_cell(moves):
        start = parse_cell(name, height, width)
        for cell, value in _entries_from(start, words, highest):
            if cell.row >= height or cell.col >= width:
                raise PuzzleError(Text("The numbers from {cell} run off the board.", cell=start.name))
            if entries.setdefault(cell, value) != value:
                raise PuzzleError(Text("That gives {cell} two different values. Keep one of them.", cell=cell.name))
    return entries


def _words(moves: str) -> list[str]:
    moves = " ".join(unicodedata.normalize("NFKC", moves).replace("`", " ").split())
    for pattern, plain in _REWORDINGS:
        moves = pattern.sub(plain, moves)
    if found := _CLEAR_FIRST.fullmatch(moves):
        moves = re.sub(_CELL, r"\g<0> clear", found[1])
    return [word for word in re.findall(r"[^\s,;=:]+", moves) if word.lower() not in _FILLER_WORDS]


def _by_cell(moves: str) -> list[tuple[str, list[str]]]:
    groups: list[tuple[str, list[str]]] = []
    for word in _words(moves):
        if re.fullmatch(CELL_PATTERN, word):
            groups.append((word, []))
        elif groups:
            groups[-1][1].append(word.lower())
        else:
            raise PuzzleError(Text("{typed} is not a cell. Start with the cell, as in B3 7.", typed=quoted(word)))
    if not groups:
        raise PuzzleError(Text("Give a cell and a number, as in B3 7."))
    return groups


def _entries_from(start: Cell, words: list[str], highest: int) -> Iterator[tuple[Cell, int]]:
    if len(words) > 1 and words[0] in _DIRECTIONS:
        down, across = _DIRECTIONS[words[0]]
        values = words[1:]
        if highest <= 9:
            values = [part for word in values for part in (word if word.isdigit() else [word])]
        for step, word in enumerate(values):
            yield Cell(start.row + down * step, start.col + across * step), _value(word, highest)
    elif len(words) == 1 and words[0] not in _DIRECTIONS:
        yield start, _value(words[0], highest)
    else:
        raise PuzzleError(
            Text("Say what goes in {cell}, as in {cell} 7, {cell} across 7 9 8 or {cell} clear.", cell=start.name)
        )


def _value(word: str, highest: int) -> int:
    if word in _CLEAR_WORDS:
        return EMPTY
    if re.fullmatch(r"[0-9]{1,3}", word) and 1 <= int(word) <= highest:
        return int(word)
    raise PuzzleError(
        Text(
            "{typed} does not fit in a cell. Use a number from 1 to {highest}, or the word clear.",
            typed=quoted(word),
            highest=highest,
        )
    )


def written(history: History) -> dict[Cell, int]:
    """The number now in each cell that a player has filled."""
    latest = {cell: value for turn in history for cell, value in turn.entries}
    return {cell: value for cell, value in latest.items() if value != EMPTY}


def authors(history: History) -> dict[Cell, int]:
    """Who first wrote each number now on the board. Rubbing out another's number and writing it again gains nothing."""
    firsts = _first_writers(history)
    return {cell: firsts[cell, value] for cell, value in written(history).items()}


def _first_writers(history: History) -> dict[Entry, int]:
    present: dict[Cell, int] = {}
    firsts: dict[Entry, int] = {}
    for turn in history:
        firsts.update(dict.fromkeys(turn.rubbed_out, turn.player))
        for cell, value in turn.entries:
            # Changing your own number gives it up, or one player could claim every number by trying them all.
            if firsts.get(replaced := (cell, present.get(cell, EMPTY))) == turn.player:
                del firsts[replaced]
            present[cell] = value
            firsts.setdefault((cell, value), turn.player)
    return firsts


def cells_by_player(history: History) -> dict[int, int]:
    return dict(Counter(authors(history).values()))


def compacted(history: History) -> History:
    """The same numbers and authors, in a size that depends on the board and not on how long it has been played."""
    recent = [turn for turn in history[-_UNDO_TURNS:] if not turn.settled]
    entries = sum([len(turn.entries) for turn in recent])
    while entries > _UNDO_ENTRIES and len(recent) > 1:
        entries -= len(recent.pop(0).entries)
    old = history[: -len(recent)]
    return (*_settled(old), *recent) if old else history


def _settled(history: History) -> History:
    present = written(history)
    claims: dict[int, list[Entry]] = defaultdict(list)
    for (cell, value), player in _first_writers(history).items():
        if value != EMPTY:
            claims[player].append((cell, value))
    turns = []
    for player, entries in claims.items():
        showing = tuple((cell, value) for cell, value in entries if present.get(cell) == value)
        rubbed_out = tuple((cell, value) for cell, value in entries if present.get(cell) != value)
        turns.append(Turn(player, showing, settled=True, rubbed_out=rubbed_out))
    return tuple(turns)
