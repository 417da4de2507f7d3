"""The sentences of plans, refusals, verdicts and moves."""

from collections.abc import Sequence
from functools import reduce

from solvers.mahjong.faces import FACE_NAMES, group_name
from solvers.mahjong.freeing import Plan
from solvers.mahjong.rules import Pair, Position
from solvers.mahjong.solve import Loss
from solvers.puzzle import Event
from solvers.wording import Template, Text, joined, listed

RULES = Text(
    "Tap the labels of two free tiles with the same face to remove them. Flowers are marked Fl, and seasons Se.\n"
    "Every deal can be won, but the wrong pair can lose it: when three of a face are free, take the two that hold "
    "back the most. Ask for a hint about any label to see the pairs that free that tile."
)
CLEARED = Text("The board is cleared: there is no tile left.")
UNDECIDED = Text("The solver gave up before it could tell whether this board can still be won.")
NOT_STUCK = Text("There is still a pair to remove. Tiles can be reshuffled only when the board is stuck.")
SOLVED_FROM_DEAL = Text(
    "The position on the board can no longer be won, so this order starts from the tiles as they were dealt."
)
_NO_RESHUFFLE = Text(
    "No reshuffle can save this board: however the faces fall, some tiles would be left on top of one another."
)
STILL_WINNABLE = Template(
    "The board can still be won: {count} pair to go, and {free} to choose from now.",
    "The board can still be won: {count} pairs to go, and {free} to choose from now.",
)

_PLAN = Template("To remove it, take this pair: {steps}.", "To remove it, take these {count} pairs in order: {steps}.")
_PLAN_GOES_ON = Template("The list of pairs to remove {tile} goes on: {steps}.")
_PAIRS_IN_A_STAGE = 30

# What is said to the player, and what is said of them.
_MOVES = {
    "removed": (Template("You removed {pairs}."), Template("{name} removed {pairs}.")),
    "removed many": (
        Template("You removed {count} pair.", "You removed {count} pairs."),
        Template("{name} removed {count} pair.", "{name} removed {count} pairs."),
    ),
    "put back": (Template("You put back {pairs}."), Template("{name} put back {pairs}.")),
    "shuffled": (
        Template("You reshuffled the {count} tile that is left.", "You reshuffled the {count} tiles that are left."),
        Template(
            "{name} reshuffled the {count} tile that is left.", "{name} reshuffled the {count} tiles that are left."
        ),
    ),
    "unshuffled": (Template("You took back the reshuffle."), Template("{name} took back the reshuffle.")),
}


def told(event: Event, name: str | None) -> Text:
    values = {**event.values, "name": name}
    if "pairs" in values:
        values["pairs"] = reduce(_then, (pair_name(*pair) for pair in event.values["pairs"]))
    to_player, of_player = _MOVES[event.name]
    return (to_player if name is None else of_player).fill(**values)


def _then(earlier: Text, later: Text) -> Text:
    return Text.meaning("pairs of tiles in order", "{earlier}, then {later}", earlier=earlier, later=later)


def _labels(position: Position, tiles: Sequence[int]) -> Text:
    return listed((position.labels[tile] for tile in position.in_order(tiles)), most=4)


def pair_name(first: str, second: str, face: str) -> Text:
    return Text("{first} and {second} ({face})", first=first, second=second, face=group_name(face))


def how_to_name(position: Position) -> Text:
    if not position.tiles:
        return Text("A tile's label is the two letters at its foot.")
    example = position.labels[position.free_tiles()[0]]
    return Text("A tile's label is the two letters at its foot, such as {label}.", label=example)


def face_is_not_label(position: Position, face: str) -> Text:
    refusal = Text("{code} is a face ({face}), not a tile's label.", code=face, face=FACE_NAMES[face])
    showing = [index for index, tile in position.tiles.items() if tile.face == face and any(position.showing(index))]
    advice = Text("It shows on {tiles}: use those labels.", tiles=_labels(position, showing))
    return joined([refusal, advice if showing else how_to_name(position)])


def faces_differ(position: Position, pair: Pair) -> Text:
    first, second = (
        Text("{tile} ({face})", tile=position.labels[tile], face=FACE_NAMES[position.tiles[tile].face]) for tile in pair
    )
    return Text("The faces differ: {first} does not match {second}.", first=first, second=second)


def why_blocked(position: Position, tile: int) -> Text:
    above, left, right = (_labels(position, tiles) if tiles else None for tiles in position.blockers(tile))
    if above and left and right:
        why = Template("{tile} is covered by {above}, and blocked by {left} on its left and {right} on its right.")
    elif left and right:
        why = Template("{tile} is blocked by {left} on its left and {right} on its right.")
    else:
        why = Template("{tile} is covered by {above}.") if above else Template("{tile} is free.")
    return why.fill(tile=position.labels[tile], above=above, left=left, right=right)


def _way_back(loss: Loss) -> Text:
    if loss.moves is None:
        return Text("No order of pairs clears it as it was dealt, so Undo will not help.")
    if not loss.exact:
        return Text.plural(
            "Undo at least {count} move; the solver gave up before it could check further back.",
            "Undo at least {count} moves; the solver gave up before it could check further back.",
            count=loss.moves,
        )
    return Text.plural(
        "Undo {count} move to make it winnable again.",
        "Undo {count} moves to make it winnable again.",
        count=loss.moves,
    )


def no_reshuffle(loss: Loss) -> Text:
    return joined([_NO_RESHUFFLE, _way_back(loss)])


def lost(loss: Loss, is_stuck: bool, can_reshuffle: bool, mistake: Sequence[str] | None) -> Text:
    state = Text("No pair is free, so the board is stuck.") if is_stuck else Text("This board cannot be won from here.")
    cause = Text("It was lost when {pair} were removed together.", pair=pair_name(*mistake)) if mistake else None
    return joined([state, cause, _way_back(loss), Text("You can also try a reshuffle.") if can_reshuffle else None])


def numbered(position: Position, pairs: Sequence[Pair]) -> list[str]:
    return [f"{number}. {' '.join(position.named(pair))}" for number, pair in enumerate(pairs, 1)]


def plan_stages(position: Position, target: int, plan: Plan, loss: Loss | None) -> list[Text]:
    """One stage, unless the list is too long for one."""
    steps = numbered(position, plan.pairs)
    first, *rest = (", ".join(steps[at : at + _PAIRS_IN_A_STAGE]) for at in range(0, len(steps), _PAIRS_IN_A_STAGE))
    parts = [why_blocked(position, target)]
    partnership = next(pair for pair in plan.pairs if target in pair)
    if position.is_free(target) and not all(map(position.is_free, partnership)):
        parts = [Text("{tile} is free. The partner that it needs is not.", tile=position.labels[target])]
    parts.append(_PLAN.fill(count=len(steps), steps=first))
    if plan.outlook == "winnable":
        parts.append(Text("The board can still be won afterwards."))
    elif loss:
        parts += [Text("The board cannot be won afterwards, as it is already lost."), _way_back(loss)]
    else:
        parts.append(Text("The solver gave up, so whether the board can be won afterwards is unchecked."))
    return [joined(parts), *(_PLAN_GOES_ON.fill(tile=position.labels[target], steps=stage) for stage in rest)]


def out_of_reach(position: Position, target: int, loss: Loss) -> Text:
    verdict = Text("No order of pairs can remove it, so the board cannot be won from here.")
    return joined([why_blocked(position, target), verdict, _way_back(loss)])


def order_text(position: Position, order: Sequence[Pair]) -> Text:
    """Nothing but numbers and labels, so that it can be given as an answer."""
    return joined(numbered(position, order), "\n")


def impossible(position: Position) -> Text:
    if not position.free_pairs():
        return Text("This board cannot be won: no two free tiles match.")
    return Text("This board cannot be won: every way of pairing its tiles leaves some of them blocked.")
