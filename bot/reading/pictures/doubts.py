"""What the readers of all kinds say when they are unsure."""

from collections.abc import Iterable, Sequence

from solvers.grid import Cell
from solvers.wording import Text, listed

MOST_NAMED = 8


def names_of(cells: Iterable[Cell]) -> tuple[str, ...]:
    return tuple(cell.name for cell in sorted(set(cells)))


def hard_to_read(cells: Iterable[Cell]) -> list[Text]:
    if not (names := names_of(cells)):
        return []
    return [
        Text.plural(
            "{cells} was hard to read. Compare it with your picture.",
            "{cells} were hard to read. Compare them with your picture.",
            count=len(names),
            cells=listed(names, most=MOST_NAMED),
        )
    ]


def not_in_grid(words: Sequence[str]) -> list[Text]:
    if not words:
        return []
    return [
        Text.plural(
            "{words} is in the list as I read it, but not in the grid.",
            "{words} are in the list as I read it, but not in the grid.",
            count=len(words),
            words=listed(words, most=MOST_NAMED),
        )
    ]
