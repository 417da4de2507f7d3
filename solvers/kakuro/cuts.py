"""In and out: where a few empty cells are all that join some runs to the rest, those runs' sums fix the cells' total.

A region's across sums and its down sums count the same cells, except for those with only one of their runs in it.
Runs are the nodes of a graph and empty cells its edges, so such cells are a cut.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from operator import mul
from random import Random
from typing import NamedTuple

from solvers.kakuro.digits import DIGITS, bit
from solvers.kakuro.network import Masks, Network
from solvers.puzzle import Budget

_UNCLUED = -1  # one node for all the runs without a total, which no region may hold


class Cut(NamedTuple):
    """The cells, each times its sign, add up to the total. Cells of one sign have the same direction in the region."""

    cells: tuple[int, ...]
    signs: tuple[int, ...]
    total: int

    def narrowed(self, masks: Masks) -> Masks:
        kept = [0] * len(masks)
        for digits in product(*(DIGITS[mask] for mask in masks)):
            if sum(map(mul, digits, self.signs)) == self.total:
                kept = [mask | bit(digit) for mask, digit in zip(kept, digits, strict=True)]
        return tuple(kept)


class Graph:
    def __init__(self, network: Network, totals: Sequence[int | None], empty: Sequence[int]) -> None:
        """`totals` are what each run still needs."""
        self._network, self._totals = network, totals
        self._ends = {
            cell: [_UNCLUED if totals[run] is None else run for run in network.runs_at[cell]] for cell in empty
        }
        self._edges: defaultdict[int, list[int]] = defaultdict(list)
        for cell, ends in self._ends.items():
            for node in ends:
                self._edges[node].append(cell)

    def cuts(self, budget: Budget) -> list[Cut]:
        """Every cut of up to three cells."""
        digits, labels = self._labelled()
        return [
            Cut(cells, signs, sum(digits[cell] * sign for cell, sign in zip(cells, signs, strict=True)))
            for cells, signs in _cancelling(labels, budget)
        ]

    def region(self, cut: Cut) -> list[int]:
        """The runs on the smaller side of the cut."""
        sides = [self._tree(node, cut.cells) for node in self._ends[cut.cells[0]]]
        return min((sorted(side) for side in sides if _UNCLUED not in side), key=len)

    def _tree(self, root: int, without: Sequence[int] = ()) -> dict[int, int]:
        """Each node that can be reached, nearest first, with the cell that leads to it."""
        tree, nodes = {root: -1}, [root]
        for node in nodes:
            for cell in self._edges[node]:
                if (other := sum(self._ends[cell]) - node) not in tree and cell not in without:
                    tree[other] = cell
                    nodes.append(other)
        return tree

    def _labelled(self) -> tuple[dict[int, int], dict[int, int]]:
        """Two ways to put whole numbers in the cells: one that gives each run its total, and a random one that gives 0.

        Cells are a cut when their random numbers cancel, and the first way then gives their total.
        """
        forest: dict[int, int] = {}
        for root in sorted(self._edges):
            if root not in forest:
                forest |= self._tree(root)
        rng = Random(0)
        digits, labels = dict.fromkeys(self._ends, 0), {cell: rng.getrandbits(96) for cell in self._ends}
        for node, cell in reversed(forest.items()):
            if cell >= 0:
                digits[cell] += (self._totals[node] or 0) - sum(digits[other] for other in self._edges[node])
                labels[cell] -= sum(labels[other] for other in self._edges[node])
        return digits, labels


def _cancelling(labels: Mapping[int, int], budget: Budget) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The smallest sets of cells, and their signs, whose labels add up to 0."""
    by_size = defaultdict(list)
    for cell, label in labels.items():
        by_size[abs(label)].append(cell)

    def signs(cells: Sequence[int], wanted: Sequence[int]) -> tuple[int, ...]:
        return tuple(sign if labels[cell] > 0 else -sign for cell, sign in zip(cells, wanted, strict=True))

    yield from (((cell,), (1,)) for cell in by_size.pop(0, ()))
    for alike in by_size.values():
        yield from ((cells, signs(cells, (1, -1))) for cells in combinations(alike, 2))
    sizes = sorted(by_size)
    for place, first in enumerate(sizes):
        budget.spend()
        for second in sizes[place + 1 :]:
            if first + second in by_size:
                trios = product(by_size[first], by_size[second], by_size[first + second])
                yield from ((cells, signs(cells, (1, 1, -1))) for cells in trios)
