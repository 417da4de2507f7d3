"""The main search. It chooses partners, not moves: once every tile has a partner, the order no longer matters.

After de Bondt (arXiv 1203.6559). A group of four has three pairings, and a lenient scan, in which tiles of an undecided
group may leave singly, proves a choice wrong when even it sticks. At each dead end that scan finds the few choices that
are to blame. The search jumps back to the latest of them, never makes them together again, and after a restart settles
the most troublesome groups first.
"""

from collections import defaultdict

from solvers.mahjong.rules import Pair
from solvers.mahjong.stack import Stack, members
from solvers.puzzle import Budget

_FIRST_RESTART = 12  # dead ends
_RESTART_GROWTH = 1.2
_BLAME_GROWTH = 1.05


class _Restart(Exception):
    pass


class PairingSearch:
    """A choice is the mask of two tiles made partners. A tile is "reached" once it is free or gone."""

    def __init__(self, stack: Stack, groups: list[int], goal: int, budget: Budget) -> None:
        self._stack = stack
        self._groups = groups
        self._goal = goal
        self._budget = budget
        self._matching = [0] * len(stack.spots)
        for group in groups:
            for tile in members(group):
                self._matching[tile] = group
        self._partners: list[int] = []  # for each tile, itself and all that it may still leave with
        self._choices: list[int] = []
        self._fatal: defaultdict[int, list[frozenset[int]]] = defaultdict(list)
        self._trouble = dict.fromkeys(groups, 0.0)
        self._blame = 1.0
        self._patience = 0.0

    def run(self) -> list[Pair] | None:
        """An order of pairs that removes every tile of the goal, or None if there is none."""
        present = sum(self._groups)
        free = self._stack.free(present)
        patience = float(_FIRST_RESTART)
        while True:
            self._partners, self._choices, self._patience = self._matching.copy(), [], patience
            try:
                if self._search(*self._play(present, free, list(members(free)))) is not None:
                    return None
                return self._order(present, free)
            except _Restart:
                patience *= _RESTART_GROWTH

    def _search(self, present: int, reached: int) -> frozenset[int] | None:
        """None on success, with the choices left in place; otherwise choices that cannot all be right."""
        self._budget.spend()
        if not present & self._goal:
            return None
        undecided = self._next_group(present, reached)
        if not undecided:
            return self._culprits(present, reached)
        group = self._matching[undecided.bit_length() - 1]
        blamed = {choice for choice in self._choices if choice & group}  # they took partners that are not tried here
        for choice in self._options(undecided, present, reached):
            self._choices.append(choice)
            made = set(self._choices)
            culprits = next((fatal for fatal in self._fatal[choice] if fatal <= made), None)
            if culprits is None:
                self._join(choice)
                self._join(undecided ^ choice)
                culprits = self._search(*self._play(present, reached, list(members(undecided & reached))))
                if culprits is None:
                    return None
                self._join(undecided)
            self._choices.pop()
            if choice not in culprits:
                return culprits
            blamed |= culprits - {choice}
        return self._learn(frozenset(blamed))

    def _next_group(self, present: int, reached: int) -> int:
        """The undecided tiles of the group to settle next, or 0 if no pair can be played."""
        best, best_rank = 0, (-1.0, 0)
        free = present & reached
        for tile in members(free):
            undecided = self._partners[tile]
            count = (undecided & free).bit_count()
            if count > 1 and (rank := (self._trouble[self._matching[tile]], count)) > best_rank:
                best, best_rank = undecided, rank
        return best

    def _options(self, undecided: int, present: int, reached: int) -> list[int]:
        """Every partner for one tile of the group, starting with those that clear the most."""
        weights = {tile: 1 + self._stack.weight(tile, present) for tile in members(undecided & reached)}
        is_four = undecided.bit_count() == 4
        # A group of four always turns on the same tile, so that each pairing has one name in what is learnt.
        pivot = next(members(undecided)) if is_four else max(weights, key=weights.__getitem__)

        def cleared(choice: int) -> int:
            pairs = (choice, undecided ^ choice) if is_four else (choice,)
            return sum(weights[tile] for pair in pairs if pair & reached == pair for tile in members(pair))

        return sorted((1 << pivot | 1 << tile for tile in members(undecided ^ 1 << pivot)), key=cleared, reverse=True)

    def _join(self, tiles: int) -> None:
        for tile in members(tiles):
            self._partners[tile] = tiles

    def _play(self, present: int, reached: int, waiting: list[int], lenient: bool = False) -> tuple[int, int]:
        """Removes all that needs no further choice. If lenient, a tile may leave once any partner has been reached."""
        partners, holds = self._partners, self._stack.holds
        for start in waiting:
            going = partners[start] & reached
            if (not going & going - 1) if lenient else (going != partners[start]):
                continue
            going &= present
            present ^= going
            while going:
                tile = going.bit_length() - 1
                going ^= 1 << tile
                for held, bit, above, left, right in holds[tile]:
                    if not (reached & bit or present & above or (present & left and present & right)) and present & bit:
                        reached |= bit
                        waiting.append(held)
        return present, reached

    def _culprits(self, present: int, reached: int) -> frozenset[int]:
        """Lifts each choice in turn, latest first, and keeps only those without which the board would come unstuck."""
        partners = self._partners.copy()
        kept: list[int] = []
        chosen = sum(self._choices)
        for choice in reversed(self._choices):
            chosen ^= choice
            rest = self._matching[choice.bit_length() - 1] & ~chosen
            self._join(rest)
            after = self._play(present, reached, list(members(rest & reached & present)), lenient=True)
            if after[0] & self._goal:
                present, reached = after
            else:
                kept.append(choice)
                chosen |= choice
                self._join(choice)
                self._join(rest ^ choice)
        self._partners = partners
        for choice in kept:
            self._trouble[self._matching[choice.bit_length() - 1]] += self._blame
        self._blame *= _BLAME_GROWTH
        if self._blame > 1e100:
            self._trouble = {group: trouble / self._blame for group, trouble in self._trouble.items()}
            self._blame = 1.0
        culprits = self._learn(frozenset(kept))
        self._patience -= 1
        if culprits and self._patience < 0:
            raise _Restart
        return culprits

    def _learn(self, culprits: frozenset[int]) -> frozenset[int]:
        for choice in culprits:
            self._fatal[choice].append(culprits)
        return culprits

    def _order(self, present: int, free: int) -> list[Pair]:
        order: list[Pair] = []
        while present & self._goal:
            for tiles in dict.fromkeys(self._partners[tile] for tile in members(free)):
                if tiles & free == tiles:
                    going = list(members(tiles))
                    order += zip(going[::2], going[1::2], strict=True)
                    present ^= tiles
                    free = free & present | self._stack.freed_by(tiles, present)
        return order
