"""The pairs that free and remove one tile: a graph of what each pair needs first, sorted topologically."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from graphlib import TopologicalSorter
from typing import Literal, NamedTuple, TypeVar

from solvers.bits import mask_of, members
from solvers.mahjong.rules import Pair
from solvers.mahjong.solve import Problem, at_most, find_order
from solvers.puzzle import Budget, GaveUp

Node = TypeVar("Node", str, tuple[str, str])

# A plan never spoils a board, so "lost" means that it was lost already.
Outlook = Literal["winnable", "lost", "unchecked"]

# Steps and not seconds, so that a position always gives the same plan.
_SHORTENING_STEPS = 6000
_CHECKING_STEPS = 500


class Plan(NamedTuple):
    pairs: list[Pair]
    outlook: Outlook


class _Graph(NamedTuple):
    """A pair is the mask of its two tiles."""

    pair_of: dict[int, int]  # by tile
    needs: dict[int, int]  # by pair: the tiles that must go first

    def with_pair(self, pair: int, needs: int) -> "_Graph":
        return _Graph(self.pair_of | dict.fromkeys(members(pair), pair), self.needs | {pair: needs})

    def leads_to(self, needs: int, pair: int) -> bool:
        """Whether those tiles in turn need this pair, which would make a cycle."""
        seen = 0
        while needs and not needs & pair:
            seen |= needs
            further = 0
            for other, first in self.needs.items():
                if other & needs:
                    further |= first
            needs = further & ~seen
        return bool(needs)


def in_rounds(needs: Mapping[Node, Iterable[Node]]) -> list[Node]:
    """Round by round, all that need nothing more; alphabetically within a round. Raises graphlib.CycleError."""
    sorter = TopologicalSorter(needs)
    sorter.prepare()
    order: list[Node] = []
    while ready := sorted(sorter.get_ready()):
        order += ready
        sorter.done(*ready)
    return order


def plan_removal(problem: Problem, target: int, labels: Sequence[str], budget: Budget) -> Plan | None:
    """A short plan, which keeps the board winnable if it is so now. None if the tile can never be removed."""
    order: list[Pair] | None = None
    outlook: Outlook = "unchecked"
    part = budget.part(budget.seconds_left / 2)
    with suppress(GaveUp):
        order = find_order(problem, part)
        outlook = "lost" if order is None else "winnable"
    budget.spend(part.steps)
    order = order or find_order(problem, budget, goal=1 << target)
    if order is None:
        return None
    planner = _Planner(problem, target, order, keep_winnable=outlook == "winnable")
    with suppress(GaveUp), at_most(_SHORTENING_STEPS, budget) as part:
        planner.shorten(part)
    return Plan(_sorted_pairs(planner.best, labels), outlook)


def _sorted_pairs(graph: _Graph, labels: Sequence[str]) -> list[Pair]:
    def named(pair: int) -> tuple[str, str]:
        first, second = sorted(labels[tile] for tile in members(pair))
        return first, second

    needs = {
        named(pair): {named(graph.pair_of[tile]) for tile in members(first)} for pair, first in graph.needs.items()
    }
    return [(labels.index(first), labels.index(second)) for first, second in in_rounds(needs)]


class _Planner:
    """Starts from the part of a known order that the tile depends on, then looks for a smaller graph."""

    def __init__(self, problem: Problem, target: int, order: list[Pair], keep_winnable: bool) -> None:
        self._problem = problem
        self._target = target
        self._keep_winnable = keep_winnable
        self._present = problem.present
        self._ways = cache(self._ways_out)
        self._cost = cache(self._likely_cost)
        self._row = cache(self._row_beside)
        self._checked: set[int] = set()
        self.best = self._part_of(order)

    def _row_beside(self, tile: int, leftwards: bool) -> int:
        """All that must go for one side to open. A neighbour that leaves first can only leave by its far side."""
        stack = self._problem.stack
        needs = 0
        for neighbour in members((stack.left if leftwards else stack.right)[tile] & self._present):
            needs |= 1 << neighbour | self._row(neighbour, leftwards)
        return needs

    def _ways_out(self, tile: int) -> list[int]:
        """What must go first if the tile leaves by the left or by the right, shorter side first."""
        above = self._problem.stack.above
        ways = []
        for leftwards in (True, False):
            needs = self._row(tile, leftwards)
            covered = needs | 1 << tile
            while covered:
                covering = 0
                for lower in members(covered):
                    covering |= above[lower]
                covered = covering & self._present & ~needs
                needs |= covered
            ways.append(needs)
        shorter, longer = sorted(ways, key=int.bit_count)
        return [shorter] if shorter & longer == shorter else [shorter, longer]

    def _likely_cost(self, needs: int) -> int:
        """These tiles, with the shorter way out for each."""
        for tile in members(needs):
            if not any(way & needs == way for way in self._ways(tile)):
                needs |= self._ways(tile)[0]
        return needs

    def _part_of(self, order: list[Pair]) -> _Graph:
        graph = _Graph({}, {})
        wanted = 1 << self._target
        earlier = mask_of(tile for pair in order for tile in pair)
        for tiles in reversed(order):
            pair = mask_of(tiles)
            earlier ^= pair
            if pair & wanted:
                needs = 0
                for tile in tiles:
                    open_ways = (way for way in self._ways(tile) if way & earlier == way)
                    needs |= min(open_ways, key=lambda way: (way & ~wanted).bit_count())
                graph = graph.with_pair(pair, needs)
                wanted |= needs
        return graph

    def shorten(self, budget: Budget) -> None:
        """Tries the likeliest graph, then those that depart from it once, twice and so on."""
        for departures in range(len(self.best.needs) * 4):
            if self._grow(_Graph({}, {}), 1 << self._target, 0, departures, budget):
                return

    def _grow(self, graph: _Graph, wanted: int, paired: int, departures: int, budget: Budget) -> bool:
        """Finds partners for the wanted tiles, backing up from cycles. True if it left nothing untried."""
        budget.spend()
        if self._fewest_pairs(wanted) >= len(self.best.needs):
            return True
        if wanted == paired:
            self._consider(graph, wanted, budget)
            return True
        tile = max(members(wanted & ~paired), key=lambda tile: self._ways(tile)[0].bit_count())
        complete = True
        for rank, (pair, needs) in enumerate(self._options(graph, tile, wanted, paired)):
            if rank > departures:
                return False
            grown = graph.with_pair(pair, needs)
            complete &= self._grow(grown, wanted | pair | needs, paired | pair, departures - rank, budget)
        return complete

    def _fewest_pairs(self, wanted: int) -> int:
        return sum(((group & wanted).bit_count() + 1) // 2 for group in self._problem.groups)

    def _options(self, graph: _Graph, tile: int, wanted: int, paired: int) -> Iterator[tuple[int, int]]:
        """Each unused partner with each way out, cheapest first."""
        options = [
            (1 << tile | 1 << partner, way | partners_way)
            for partner in members(self._problem.group_with(tile) & ~paired & ~(1 << tile))
            for way in self._ways(tile)
            for partners_way in self._ways(partner)
        ]
        options.sort(key=lambda option: ((option[0] | self._cost(option[1])) & ~wanted).bit_count())
        return (option for option in dict.fromkeys(options) if not graph.leads_to(option[1], option[0]))

    def _consider(self, graph: _Graph, gone: int, budget: Budget) -> None:
        if not self._keep_winnable:
            self.best = graph
        elif gone not in self._checked:
            self._checked.add(gone)
            with at_most(_CHECKING_STEPS, budget) as part:
                if find_order(self._problem.without(gone), part) is not None:
                    self.best = graph
