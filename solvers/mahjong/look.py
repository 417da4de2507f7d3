"""A position as a player sees it. A hint's reason may rest only on that."""

from solvers.bits import mask_of, members
from solvers.mahjong.rules import Board, Pair, Position
from solvers.mahjong.solve import problem_of
from solvers.mahjong.window import WIDTH


class Look:
    """A set of tiles is an int. `gone` is those that the player imagines taken."""

    def __init__(self, board: Board) -> None:
        self.position, self.problem = Position(board), problem_of(board)
        self.stack, self.present = self.problem.stack, self.problem.present
        self.free = self.stack.free(self.present)
        self.hidden = mask_of(tile for tile in self.position.tiles if not any(self.position.showing(tile)))
        self.group_of = {tile: group for group in self.problem.groups for tile in members(group)}
        self.pairs = self.position.free_pairs()

    def rest(self, pair: Pair) -> int:
        """The other tiles of its face."""
        return self.group_of[pair[0]] & ~mask_of(pair)

    def freed(self, gone: int) -> int:
        return self.stack.freed_by(gone, self.present & ~gone) & ~self.free

    def held(self, tile: int, gone: int = 0) -> int:
        """The tiles that it is in the way of: those beneath it, and those beside it that have no open side."""
        present = self.present & ~gone
        return present & sum(
            {
                bit
                for _, bit, above, left, right in self.stack.holds[tile]
                if above >> tile & 1 or (present & left and present & right)
            }
        )

    def in_one_view(self, tiles: int) -> bool:
        """Whether a pad's window can show all these in their places."""
        xs = [self.stack.spots[tile].x for tile in members(tiles)]
        return max(xs) + 2 - min(xs) <= WIDTH
