"""Playing by taps: a key for each free tile, which says nothing of its face."""

from collections.abc import Sequence
from functools import lru_cache

from solvers.mahjong import sentences
from solvers.mahjong.faces import FACE_NAMES
from solvers.mahjong.generate import may_be_reshuffled
from solvers.mahjong.moves import tile_labelled
from solvers.mahjong.rules import LABELS, Board, Position
from solvers.mahjong.solve import measure_loss
from solvers.pad import MENU_LENGTH, ROWS, Key, Pad, Tap, View, chunks, laid_out
from solvers.puzzle import Budget, Marks, PuzzleError
from solvers.wording import Text, verbatim

_PAGE_LENGTH = ROWS * MENU_LENGTH
_PAGE_KEYS = {f"page-{page}": page for page in range(len(LABELS) // _PAGE_LENGTH + 1)}
_GLANCE_STEPS = 600  # a pad is made outside the workers; a hint searches further


def chosen_tile(position: Position, view: View) -> int | None:
    """None too if another member has since taken it or covered it."""
    for index in position.tiles:
        if (position.labels[index],) == view.chosen:
            return index if position.is_free(index) else None
    return None


def pad_for(board: Board, view: View) -> Pad:
    position = Position(board)
    if not position.tiles:
        return Pad()
    if not position.free_pairs():
        return Pad(lines=() if may_be_reshuffled(board) else (_dead_end(board),))
    chosen = chosen_tile(position, view)
    # Labels run in reading order, so keys in the order of the alphabet also run down the picture.
    labels = [(position.labels[tile], tile == chosen) for tile in position.free_tiles()]
    keys = [Key(label, verbatim(f"{label} ✓" if lit else label), lit=lit, role="move") for label, lit in labels]
    pages = chunks(keys, _PAGE_LENGTH)
    shown = min(view.page, len(pages) - 1)
    turns = tuple(Key(f"page-{page}", verbatim(_span(pages[page]))) for page in range(len(pages)) if page != shown)
    rows = laid_out(pages[shown], ROWS, lambda batch: Text("Tiles {labels}", labels=_span(batch)))
    return Pad(rows=rows, spare=turns, lines=(_prompt(position, chosen),))


def _prompt(position: Position, chosen: int | None) -> Text:
    if chosen is None:
        return Text("Find two bright tiles that match, and tap their labels.")
    label, face = position.labels[chosen], FACE_NAMES[position.tiles[chosen].face]
    return Text("{tile} ({face}) is chosen. Tap its match, or tap it again to let go.", tile=label, face=face)


@lru_cache(maxsize=16)
def _dead_end(board: Board) -> Text:
    return sentences.no_reshuffle(measure_loss(board, Budget(max_steps=_GLANCE_STEPS)))


def _span(keys: Sequence[Key]) -> str:
    return f"{keys[0].id}–{keys[-1].id}"


def tapped(board: Board, view: View, key: str) -> Tap:
    if key in _PAGE_KEYS:
        return Tap(View(chosen=view.chosen, page=_PAGE_KEYS[key]))
    position = Position(board)
    if key not in position.labels:
        return Tap(view)
    try:
        tile = tile_labelled(position, key)
    except PuzzleError as error:
        return Tap(view, remark=error.text)
    if not position.is_free(tile):
        return Tap(view, remark=sentences.why_blocked(position, tile))

    chosen, holding, empty = chosen_tile(position, view), View(chosen=(key,), page=view.page), View(page=view.page)
    if chosen is None:
        return Tap(holding)
    if chosen == tile:
        return Tap(empty)
    if position.match(chosen, tile):
        return Tap(empty, move=f"{position.labels[chosen]} {key}")
    return Tap(holding, remark=sentences.faces_differ(position, (chosen, tile)))


def turned_to(board: Board, view: View, marks: Marks) -> View:
    """Once a hint names tiles, nothing stays chosen, so that tapping the two of them removes them."""
    named = marks.pairs[0] if marks.pairs else marks.focus
    if not named:
        return view
    position = Position(board)
    free = [position.labels[tile] for tile in position.free_tiles()]
    return View(page=free.index(named[0]) // _PAGE_LENGTH if named[0] in free else view.page)
