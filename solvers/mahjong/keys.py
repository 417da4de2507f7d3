"""Playing by taps: a key for each free tile, which says nothing of its face."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from solvers.mahjong import sentences, spoken
from solvers.mahjong.faces import FACE_NAMES
from solvers.mahjong.generate import may_be_reshuffled
from solvers.mahjong.moves import tile_labelled
from solvers.mahjong.rules import LABELS, Board, Position
from solvers.mahjong.solve import measure_loss
from solvers.mahjong.window import following, holding, is_wide, slid, window_on
from solvers.pad import MENU_LENGTH, ROWS, Key, Pad, Tap, View, chunks, laid_out
from solvers.puzzle import Budget, Marks, PuzzleError
from solvers.wording import Text, joined, verbatim

_PAGE_LENGTH = ROWS * MENU_LENGTH
_PAGE_KEYS = {f"page-{page}": page for page in range(len(LABELS) // _PAGE_LENGTH + 1)}
_SLIDES = {"slide-left": ("◀", -1), "slide-right": ("▶", 1)}
_GLANCE_STEPS = 600  # a pad is made outside the workers; a hint searches further


def chosen_tile(position: Position, view: View) -> int | None:
    """None too if another member has since taken it or covered it."""
    for index in position.tiles:
        if (position.labels[index],) == view.chosen:
            return index if position.is_free(index) else None
    return None


def pad_for(board: Board, view: View, in_words: bool = False) -> Pad:
    position = Position(board)
    if not position.tiles:
        return Pad()
    chosen, is_stuck = chosen_tile(position, view), not position.free_pairs()

    def key(tile: int) -> Key:
        label, lit = position.labels[tile], tile == chosen
        name = joined([label, spoken.face_name(position, tile) if in_words else None], " · ")
        return Key(label, joined([name, "✓" if lit else None]), lit, is_stuck, "move")

    # Labels run in reading order, so keys in the order of the alphabet also run down the picture.
    pages = chunks([key(tile) for tile in position.free_tiles()], _PAGE_LENGTH)
    shown = min(view.page, len(pages) - 1)
    turns = tuple(Key(f"page-{page}", verbatim(_span(pages[page]))) for page in range(len(pages)) if page != shown)
    spare = turns or (_slides(board, position, view) if is_wide(board) and not in_words else ())
    rows = laid_out(pages[shown], ROWS, lambda batch: Text("Tiles {labels}", labels=_span(batch)))
    if is_stuck:  # its dead keys keep Undo in its place
        return Pad(rows=rows, spare=spare, lines=() if may_be_reshuffled(board) else (_dead_end(board),))
    is_first = in_words and chosen is None
    return Pad(
        rows=rows, spare=spare, lines=(Text("Tap two tiles that match.") if is_first else _prompt(position, chosen),)
    )


def _slides(board: Board, position: Position, view: View) -> tuple[Key, ...]:
    def moves(step: int) -> bool:
        return window_on(board, position, slid(board, position, view, step)) != window_on(board, position, view)

    return tuple(Key(name, verbatim(arrow), disabled=not moves(step)) for name, (arrow, step) in _SLIDES.items())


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
        return Tap(replace(view, page=_PAGE_KEYS[key]))
    position = Position(board)
    if key in _SLIDES:
        return Tap(slid(board, position, view, _SLIDES[key][1]))
    if key not in position.labels:
        return Tap(view)
    try:
        tile = tile_labelled(position, key)
    except PuzzleError as error:
        return Tap(view, remark=error.text)
    if not position.is_free(tile):
        return Tap(view, remark=sentences.why_blocked(position, tile))

    chosen, held, empty = chosen_tile(position, view), replace(view, chosen=(key,)), replace(view, chosen=())
    if chosen is None:
        return Tap(held)
    if chosen == tile:
        return Tap(empty)
    if position.match(chosen, tile):
        after = following(board, position, empty, (position.tiles[tile], position.tiles[chosen]))
        return Tap(after, move=f"{position.labels[chosen]} {key}")
    return Tap(held, remark=sentences.faces_differ(position, (chosen, tile)))


def turned_to(board: Board, view: View, marks: Marks) -> View:
    """Once a hint names tiles, nothing stays chosen, so that tapping the two of them removes them."""
    named = marks.pairs[0] if marks.pairs else marks.focus
    position = Position(board)
    tiles = {position.labels[index]: tile for index, tile in position.tiles.items()}
    if marked := [tiles[label] for label in (*named, *marks.wrong, *marks.context) if label in tiles]:
        view = holding(board, position, view, marked)
    if not named:
        return view
    free = [position.labels[tile] for tile in position.free_tiles()]
    return replace(view, chosen=(), page=free.index(named[0]) // _PAGE_LENGTH if named[0] in free else view.page)


def in_words(board: Board, view: View | None, marks: Marks) -> list[Text]:
    position = Position(board)
    return spoken.in_words(position, chosen_tile(position, view or View()), marks)
