"""Playing by taps. A board is shared, judged and undone; a view of it is one member's own."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

from msgspec import Struct

from solvers.wording import NOTHING, Text

ROWS, ROW_LENGTH, MENU_LENGTH, SPARE_KEYS = 4, 5, 25, 2

Item = TypeVar("Item")


def chunks(items: Sequence[Item], size: int) -> list[tuple[Item, ...]]:
    return [tuple(items[start : start + size]) for start in range(0, len(items), size)]


class View(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """It is stored, and others may move meanwhile, so a kind must make sense of any view on any position."""

    cursor: str | None = None  # a cell's name; None until it has been moved
    down: bool = False  # the way that the cursor runs
    steered: bool = False  # the member chose that way, so it holds until the run is full
    noting: bool = False
    notes: dict[str, tuple[int, ...]] = {}  # pencil marks, by cell
    wrong: dict[str, int] = {}  # the numbers that a check or a hint has shown to be mistakes, by cell
    chosen: tuple[str, ...] = ()  # a half-made move: a word's column and row, or a tile
    left: int = 0  # where a window on a wide board begins
    page: int = 0  # of keys or clues that do not all fit


class Key(Struct, frozen=True):
    id: str  # what `tap` is given: up to 40 ASCII letters, digits and hyphens, which never change their meaning
    label: Text
    lit: bool = False
    disabled: bool = False
    role: Literal["move", "other"] = "other"  # the keys that make moves stand out


class KeyMenu(Struct, frozen=True):
    """Takes a whole row, and costs two taps."""

    prompt: Text
    keys: tuple[Key, ...]


Row = tuple[Key, ...] | KeyMenu


def laid_out(keys: Sequence[Key], rows: int, prompt: Callable[[Sequence[Key]], Text]) -> tuple[Row, ...]:
    """As many buttons as leave room for the rest in menus, which cannot hold a disabled key."""
    menus = next(count for count in range(rows + 1) if (rows - count) * ROW_LENGTH + count * MENU_LENGTH >= len(keys))
    buttons = (rows - menus) * ROW_LENGTH
    rest = chunks([key for key in keys[buttons:] if not key.disabled], MENU_LENGTH)
    return *chunks(keys[:buttons], ROW_LENGTH), *(KeyMenu(prompt(batch), batch) for batch in rest)


class Pad(Struct, frozen=True, kw_only=True):
    rows: tuple[Row, ...] = ()  # at most ROWS
    spare: tuple[Key, ...] = ()  # at most SPARE_KEYS, which join Hint and Undo in the last row
    cursor: str | None = None  # shown in bold, before the first of the lines
    lines: tuple[Text, ...] = ()  # what to do next, or what is known at the cursor
    clues: tuple[Text, ...] = ()  # a few of `Puzzle.clues`


class Tap(Struct, frozen=True):
    view: View  # for after the move; if the move is refused, the member keeps their view without its `chosen`
    move: str | None = None  # as /answer takes it
    remark: Text = NOTHING  # such as why two tiles are no pair
