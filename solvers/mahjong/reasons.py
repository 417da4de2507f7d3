"""Why a hint suggests its pair, in words and marks. Every tile that is named shows on the picture, and is marked.

A pad shows one stage at a time, so each reason names its face.
"""

from collections.abc import Iterable

from solvers.bits import least, mask_of, members
from solvers.mahjong.faces import group_name
from solvers.mahjong.gains import Gain, rivals, stranded_by
from solvers.mahjong.look import Look
from solvers.mahjong.rules import Pair
from solvers.mahjong.safety import Proof
from solvers.mahjong.sentences import numbered, pair_name
from solvers.puzzle import Marks, Remark
from solvers.wording import Template, Text, joined, listed

_GAVE_UP = Text("The solver gave up, so this pair is unchecked and may lose the board.")

_MOST_NAMED = 6
_PLAIN = {
    "last pair": Template(
        "Only two {face} tiles are left, and both are free. They can pair with nothing else, so taking them costs "
        "nothing."
    ),
    "all free": Template("Every {face} tile that is left is free, so no choice of partners can leave one stranded."),
    "only pair": Template("Two {face} tiles make the only free pair on the board, so there is nothing to choose."),
}
_FREES_THE_REST = Template(
    "Taking {pair} frees the rest of this face: {tiles}. All {left} can go in a row, so none is stranded."
)
_FORCED = Template(
    "The other two {face} tiles are {tiles}. Neither is free until {either} has gone, so those two must pair with "
    "each other."
)
_UNSEEN = Template(
    "You will see the hidden tile's face once you make the move.",
    "You will see the hidden tiles' faces once you make the move.",
)
_SPARE_NOW = Template(
    "Three {face} tiles are free, and {tile} is in no tile's way. It can wait for the fourth, so take the other two."
)
_SPARE = Template(
    "Once {pair} are gone, {tiles} is free and in no tile's way. It can wait for the fourth at no cost.",
    "Once {pair} are gone, the other two, {tiles}, are in no tile's way. They can wait for each other at no cost.",
)
_RUN = Template("Follow these pairs, starting with {face}: {steps}.")
_RUN_CLEARS = Template("That takes every {faces} tile. No face is left half taken, so it is safe.")
_RUN_LEAVES = Template(
    "That finishes those faces, except for two {face} tiles. {tiles} is then free and in no tile's way, so it can "
    "safely wait for the other.",
    "That finishes those faces, except for two {face} tiles. {tiles} are then in no tile's way, so they can "
    "safely wait for each other.",
)
_STRANDS = Template("{upper} lies on {lower}, so those two can never pair: taking {pair} would lose the board.")
_REMOVE = Template("Remove {tiles}.")
_CHECKED = Text("No simple rule proves it safe, but the solver has checked that you can still win.")
_CHECKED_BOTH = Template("The solver has checked that you can still win after that, but not after taking {pair}.")


def where(look: Look, pair: Pair, is_unchecked: bool) -> Remark:
    look_at = Text("Look at the {face} tiles.", face=_face(look, pair[0]))
    return Remark(joined([_GAVE_UP if is_unchecked else None, look_at]))


def why_safe(look: Look, proof: Proof, with_numbers: bool = True) -> Remark:
    """`with_numbers` has the picture number the pairs of a run."""
    pair, tiles, group = mask_of(proof.pair), proof.tiles, look.group_of[proof.pair[0]]
    face = _face(look, proof.pair[0])
    if proof.technique in _PLAIN:
        text = _PLAIN[proof.technique].fill(face=face)
        return Remark(text, Marks(context=_labels(look, group & ~look.hidden)))
    if proof.then:
        return _run(look, proof, with_numbers)
    if proof.technique == "spare tile" and tiles & look.free and not look.held(least(tiles)):
        return Remark(_SPARE_NOW.fill(face=face, tile=_named(look, tiles)), _marks(look, 0, tiles, group & look.free))
    sentence = {"frees the rest": _FREES_THE_REST, "forced pair": _FORCED, "spare tile": _SPARE}[proof.technique]
    text = sentence.fill(
        pair=pair_name(*look.position.described(proof.pair)),
        face=face,
        either=listed(_labels(look, pair), "or"),
        tiles=_named(look, tiles),
        count=tiles.bit_count(),
        left=group.bit_count(),
    )
    unseen = (tiles & look.hidden).bit_count()
    text = joined([text, _UNSEEN.fill(count=unseen) if unseen else None])
    return Remark(text, _marks(look, pair, tiles, group & ~look.hidden))


def _run(look: Look, proof: Proof, with_numbers: bool) -> Remark:
    pairs, waiting = (proof.pair, *proof.then), proof.tiles
    if waiting:
        face = _face(look, least(waiting))
        ending = _RUN_LEAVES.fill(count=waiting.bit_count(), face=face, tiles=_named(look, waiting))
    else:
        groups = dict.fromkeys(look.group_of[tile] for tile, _ in pairs)
        ending = _RUN_CLEARS.fill(faces=listed(_face(look, least(group)) for group in groups))
    steps = ", ".join(numbered(look.position, pairs))
    text = joined([_RUN.fill(face=_face(look, proof.pair[0]), steps=steps), ending])
    if with_numbers:
        return Remark(text, Marks(context=_labels(look, waiting), pairs=tuple(map(look.position.named, pairs))))
    return Remark(text, _marks(look, mask_of(proof.pair), proof.named))


def why_useful(look: Look, gain: Gain, trap: Pair | None = None) -> Remark:
    """`trap` is another pair of the face, which would lose."""
    pair, shown = mask_of(gain.pair), gain.freed or gain.held
    if gain.freed:
        does = Template("Taking {pair} frees {tiles}.")
    elif gain.held:
        does = Template("Taking {pair} frees nothing yet, but it clears part of the way to {tiles}.")
    else:
        does = Template("{pair} are free, and they match.")
    name = pair_name(*look.position.described(gain.pair))
    parts = [does.fill(pair=name, tiles=_named(look, shown)), _opens(look, gain), _compared(look, gain)]
    involved = 0
    if trap and (stranded := stranded_by(look, trap)):
        upper, lower = (look.position.labels[tile] for tile in stranded)
        parts.insert(0, _STRANDS.fill(upper=upper, lower=lower, pair=_named(look, mask_of(trap))))
        involved = mask_of(stranded)
    return Remark(joined(parts), _marks(look, pair, shown, involved, gain.match, look.rest(gain.pair) & look.free))


def _compared(look: Look, gain: Gain) -> Text | None:
    """Only with pairs that the reader can see at the same time."""

    def lead_over(pairs: Iterable[Pair]) -> int:
        counts = [look.freed(mask_of(pair)).bit_count() for pair in pairs if pair != gain.pair]
        return gain.freed.bit_count() - max(counts) if counts else -1

    if not gain.freed:
        return None
    if look.in_one_view(look.present) and (lead := lead_over(look.pairs)) >= 0:
        return Text("No other pair frees as many tiles.") if lead else Text("No other pair frees more tiles.")
    face_tiles = look.group_of[gain.pair[0]] & look.free
    if look.in_one_view(face_tiles | gain.freed) and lead_over(rivals(look, gain.pair)) > 0:
        return Text("Any other pair of this face frees fewer tiles.")
    return None


def _opens(look: Look, gain: Gain) -> Text | None:
    if not gain.match:
        return None
    if not gain.is_whole_face:
        sentence = Template("Then {tiles} ({face}) are free and match.")
    elif gain.match.bit_count() == 2:
        sentence = Template("Then the last two {face} tiles, {tiles}, can go.")
    else:
        sentence = Template("Then every {face} tile is free: {tiles}.")
    return sentence.fill(tiles=_named(look, gain.match), face=_face(look, least(gain.match)))


def answer(look: Look, pair: Pair, why: Remark) -> Remark:
    """Says what the pair frees, unless the reason has already pointed at the pair and what it does."""
    taken = mask_of(pair)
    freed = 0 if why.marks.focus else look.freed(taken)
    frees = Text("That frees {tiles}.", tiles=_named(look, freed)) if freed else None
    return Remark(joined([_REMOVE.fill(tiles=_named(look, taken)), frees]), _marks(look, taken, freed))


def checked_answer(look: Look, pair: Pair, trap: Pair | None) -> Remark:
    """Owns up to what only the search knows."""
    taken, losing = mask_of(pair), mask_of(trap) if trap and not stranded_by(look, trap) else 0
    checked = _CHECKED_BOTH.fill(pair=_named(look, losing)) if losing else _CHECKED
    return Remark(joined([_REMOVE.fill(tiles=_named(look, taken)), checked]), _marks(look, taken, losing))


def _face(look: Look, tile: int) -> Text:
    return group_name(look.position.tiles[tile].face)


def _labels(look: Look, tiles: int) -> tuple[str, ...]:
    return tuple(sorted(look.position.labels[tile] for tile in members(tiles)))


def _covers(look: Look, tiles: int) -> int:
    """For each of these that is hidden, the highest tile over it."""
    over = (members(look.stack.above[tile] & look.present & ~look.hidden) for tile in members(tiles & look.hidden))
    return mask_of(max(covers, key=lambda cover: look.stack.spots[cover].z) for covers in over)


def _named(look: Look, tiles: int) -> Text:
    """A hidden tile's label cannot be seen, so it goes by what lies on it."""
    names: list[object] = [*_labels(look, tiles & ~look.hidden)]
    if count := (tiles & look.hidden).bit_count():
        covers = listed(_labels(look, _covers(look, tiles)), most=_MOST_NAMED)
        names.append(
            Text.plural("a tile hidden under {tiles}", "{count} tiles hidden under {tiles}", count=count, tiles=covers)
        )
    return listed(names, most=None if count else _MOST_NAMED)


def _marks(look: Look, pair: int, *others: int) -> Marks:
    """The earlier tiles matter more, and a pad's window goes to them first."""
    shown = ((tiles & ~look.hidden | _covers(look, tiles)) & ~pair for tiles in others)
    context = dict.fromkeys(label for tiles in shown for label in _labels(look, tiles))
    return Marks(focus=_labels(look, pair), context=tuple(context))
