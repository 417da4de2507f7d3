"""How sentences name runs, clues and sets of digits, and which cells a picture marks for them."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import chain, groupby

from solvers.grid import Cell
from solvers.kakuro.digits import DIGITS, SIZE, SUM
from solvers.kakuro.rules import Run
from solvers.wording import Template, Text, joined, listed

# In words, since digits would be taken for a sum.
CELLS = {
    1: Text("one cell"),
    2: Text("two cells"),
    3: Text("three cells"),
    4: Text("four cells"),
    5: Text("five cells"),
    6: Text("six cells"),
    7: Text("seven cells"),
    8: Text("eight cells"),
    9: Text("nine cells"),
}
# By direction and whether there is a clue: within a sentence, and at the start of one.
_RUNS = {
    ("across", True): (Template("the {total} across ({span})"), Template("The {total} across ({span})")),
    ("down", True): (Template("the {total} down ({span})"), Template("The {total} down ({span})")),
    ("across", False): (Template("the unclued run across ({span})"), Template("The unclued run across ({span})")),
    ("down", False): (Template("the unclued run down ({span})"), Template("The unclued run down ({span})")),
}
_CLUES = {"across": Template("the across clue in {cell}"), "down": Template("the down clue in {cell}")}


@lru_cache(maxsize=1024)
def run_name(run: Run, opening: bool = False) -> Text:
    return _RUNS[run.direction, bool(run.total)][opening].fill(total=run.total, span=span_of(run))


def span_of(run: Run) -> str:
    return run.cells[0].name + (f"–{run.cells[-1].name}" if len(run.cells) > 1 else "")


def clue_name(cell: Cell, direction: str) -> Text:
    return _CLUES[direction].fill(cell=cell.name)


def cells_of(runs: Iterable[Run]) -> tuple[str, ...]:
    """With their clues, so that the picture can light those up too."""
    return tuple(dict.fromkeys(chain(*map(_names_in, runs))))


@lru_cache(maxsize=1024)
def _names_in(run: Run) -> tuple[str, ...]:
    return tuple(cell.name for cell in ((run.head, *run.cells) if run.total else run.cells))


def candidates(masks: Mapping[Cell, int]) -> Text:
    return listed(f"{cell.name} {braced(mask)}" for cell, mask in masks.items())


@cache
def braced(mask: int) -> str:
    """Such as {1,2} or {1,4–9}."""
    parts = []
    for _, group in groupby(enumerate(DIGITS[mask]), key=lambda pair: pair[1] - pair[0]):
        digits = [str(digit) for _, digit in group]
        parts += [f"{digits[0]}–{digits[-1]}"] if len(digits) > 3 else digits
    return "{" + ",".join(parts) + "}"


@lru_cache(maxsize=512)
def digits_in(mask: int) -> Text:
    """Such as "1, 4 and 7"."""
    return listed(DIGITS[mask])


@lru_cache(maxsize=1024)
def sums(*masks: int) -> Text:
    """Such as "1+4 or 2+3"."""
    return listed(("+".join(map(str, DIGITS[mask])) for mask in masks), "or")


def added(mask: int) -> Text:
    """Such as "1+4 = 5", or a lone digit."""
    return joined([sums(mask), SUM[mask]], " = ") if SIZE[mask] > 1 else sums(mask)
