"""What a pair does for the player, as it can be counted on the picture. None of it proves the pair safe."""

from typing import NamedTuple

from solvers.bits import mask_of, members
from solvers.mahjong.look import Look
from solvers.mahjong.rules import Pair


class Gain(NamedTuple):
    pair: Pair
    freed: int
    held: int  # the tiles that it is in the way of, freed or not
    match: int  # the free tiles, afterwards, of a face that it gives a first pair or frees wholly
    is_whole_face: bool  # whether those are all that is left of their face


def by_gain(look: Look, pairs: list[Pair]) -> list[Gain]:
    """The pair with the best reason first."""

    def worth(gain: Gain) -> tuple[int, ...]:
        is_in_view = look.in_one_view(mask_of(gain.pair) | (gain.freed or gain.held))
        count = gain.freed.bit_count() + bool(gain.match) + gain.is_whole_face
        weight = sum(look.stack.weight(tile, look.present) for tile in gain.pair)
        return bool(gain.held), is_in_view, bool(gain.freed), count, weight

    return sorted((_gain(look, pair) for pair in pairs), key=worth, reverse=True)


def _gain(look: Look, pair: Pair) -> Gain:
    taken = mask_of(pair)
    freed = look.freed(taken)
    seen_free = (look.free | freed) & ~look.hidden
    matches = [(False, 0)]
    for tile in members(freed & ~look.hidden & ~look.rest(pair)):
        group = look.group_of[tile]
        is_whole = not group & ~seen_free
        if is_whole or (group & look.free).bit_count() < 2 <= (group & seen_free).bit_count():
            matches.append((is_whole, group & seen_free))
    is_whole, match = max(matches)
    return Gain(pair, freed, (look.held(pair[0]) | look.held(pair[1])) & ~taken, match, is_whole)


def rivals(look: Look, pair: Pair) -> list[Pair]:
    """The other free pairs of its face."""
    group = look.group_of[pair[0]]
    return [other for other in look.pairs if other != pair and group >> other[0] & 1]


def stranded_by(look: Look, pair: Pair) -> Pair | None:
    """The last two tiles of the pair's face, if one can be seen to lie on the other; the upper one first."""
    rest = members(look.rest(pair))
    if len(rest) == 2 and not look.rest(pair) & look.hidden:
        for upper, lower in (rest, rest[::-1]):
            if look.stack.above[lower] >> upper & 1:
                return upper, lower
    return None
