"""The easiest next digit in a position, with the shortest reasoning that leads to it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from solvers.grid import Cell
from solvers.kakuro.cuts import Cut, Graph
from solvers.kakuro.digits import SIZE, SUM, bit, combinations, count_fillings, usable
from solvers.kakuro.network import Network
from solvers.kakuro.rules import Run
from solvers.kakuro.techniques import CROSSING, IN_AND_OUT, LADDER, LAST_CELL, ONE_COMBINATION, RUNGS, TECHNIQUES
from solvers.puzzle import Budget

_PROOFS_COMPARED = 8


class Remainder(NamedTuple):
    """What is left to do in a run."""

    run: Run
    total: int | None
    used: int  # a mask
    cells: tuple[Cell, ...]  # the empty ones

    @property
    def combinations(self) -> tuple[int, ...]:
        return combinations(len(self.cells), self.total, self.used)


class Elimination(NamedTuple):
    technique: str
    within: tuple[Remainder, ...]  # one run; for in and out, those of the region
    candidates: dict[Cell, int]  # beforehand, of the cells that it weighs
    cell: Cell
    left: int  # the cell's candidates afterwards
    supports: tuple[Remainder, ...]  # crossing runs whose combinations it relies on, if no earlier step did

    @property
    def others(self) -> dict[Cell, int]:
        return {cell: mask for cell, mask in self.candidates.items() if cell != self.cell}

    @property
    def removed(self) -> int:
        return self.candidates[self.cell] & ~self.left

    @property
    def involved(self) -> list[Run]:
        return [part.run for part in (*self.within, *self.supports)]


class Deduction(NamedTuple):
    """A digit, and all the reasoning that it needs."""

    technique: str
    cell: Cell
    digit: int
    runs: tuple[Remainder, ...]  # through the cell; the one to work on comes first
    steps: tuple[Elimination, ...] = ()
    after: tuple[tuple[Cell, int], ...] = ()  # digits that must be worked out first

    @property
    def involved(self) -> list[Run]:
        if self.steps:
            return [run for step in self.steps for run in step.involved]
        return [part.run for part in (self.runs[:1] if self.technique == LAST_CELL else self.runs)]


class _Left(NamedTuple):
    total: int | None
    used: int
    cells: list[int]

    def after(self, cell: int, digit: int) -> "_Left":
        total = None if self.total is None else self.total - digit
        return _Left(total, self.used | bit(digit), [other for other in self.cells if other != cell])

    def plain_technique(self) -> str:
        """How the run settles a cell with no help but the crossing run's."""
        if len(combinations(len(self.cells), self.total, self.used)) != 1:
            return CROSSING
        return LAST_CELL if len(self.cells) == 1 else ONE_COMBINATION


class _Step(NamedTuple):
    technique: str
    run: int
    cell: int
    cut: Cut | None = None


class Position:
    """The digits placed so far, and for each empty cell the digits that both its runs' combinations use."""

    def __init__(self, network: Network, digits: Mapping[int, int]) -> None:
        self.network = network
        self.digits = dict(digits)
        self._left = [self._left_in(run) for run in range(len(network.totals))]
        self._plain = [left.plain_technique() for left in self._left]
        self.masks = {cell: self._shared(cell) for cell in range(len(network.cells)) if cell not in digits}

    def place(self, cell: int, digit: int) -> None:
        self.digits[cell] = digit
        del self.masks[cell]
        for run in self.network.runs_at[cell]:
            self._left[run] = self._left[run].after(cell, digit)
            self._plain[run] = self._left[run].plain_technique()
            for other in self._left[run].cells:
                self.masks[other] = self._shared(other)

    def remainder(self, run: int) -> Remainder:
        total, used, cells = self._left[run]
        return Remainder(self.network.run(run), total, used, tuple([self.network.cells[cell] for cell in cells]))

    def deduce(self, budget: Budget, among: Iterable[int] | None = None) -> Deduction | None:
        """The easiest digit to find in any empty cell, or in one of those given."""
        targets = list(self.masks if among is None else among)
        budget.spend()
        settled = [cell for cell in targets if SIZE[self.masks[cell]] == 1]
        if places := [(run, cell) for cell in settled for run in self.network.runs_at[cell]]:
            easiest = min({self._plain[run] for run, _ in places}, key=LADDER.index)
            plain = [_Step(easiest, run, cell) for run, cell in places if self._plain[run] == easiest]
            _, run, cell, _ = min(plain, key=self._priority)
            return self.deduction(easiest, cell, self.masks[cell].bit_length(), run)
        for grade, with_cuts in (("medium", False), ("hard", False), ("hard", True)):
            cuts = self.cuts(budget) if with_cuts else []
            steps, decided = self._eliminate(RUNGS[grade], cuts, set(targets), budget)
            last_steps = {step.cell: step for step in steps if step.cell in decided}
            chosen = sorted(last_steps.values(), key=self._priority)[:_PROOFS_COMPARED]
            if proofs := [self._pruned(steps, step.cell, budget) for step in chosen]:
                return self._explained(min(proofs, key=self._effort))
        return None

    def settled_by(self, technique: str, budget: Budget) -> list[int]:
        """The cells that one step of it fills, which is far quicker to tell than which step is the easiest."""
        if technique == IN_AND_OUT:
            return [cut.cells[0] for cut in self.cuts(budget) if len(cut.cells) == 1]
        masks = list(self.masks.items())
        if narrow := TECHNIQUES.get(technique):
            for total, used, cells in self._left:
                masks += zip(cells, narrow(total, used, tuple([self.masks[cell] for cell in cells])), strict=True)
        return [cell for cell, mask in masks if SIZE[mask] == 1]

    def deduction(self, technique: str, cell: int, digit: int, run: int | None = None) -> Deduction:
        runs = sorted(self.network.runs_at[cell], key=lambda other: other != run)
        return Deduction(technique, self.network.cells[cell], digit, tuple(map(self.remainder, runs)))

    def _left_in(self, run: int) -> _Left:
        cells, total = self.network.members[run], self.network.totals[run]
        used = sum({bit(self.digits[cell]) for cell in cells if cell in self.digits})
        empty = [cell for cell in cells if cell not in self.digits]
        return _Left(None if total is None else total - SUM[used], used, empty)

    def _usable(self, run: int) -> int:
        total, used, cells = self._left[run]
        return usable(len(cells), total, used)

    def _shared(self, cell: int) -> int:
        across, down = self.network.runs_at[cell]
        return self._usable(across) & self._usable(down)

    def _priority(self, step: _Step) -> tuple[int, int, int]:
        """The run with the fewest fillings; on a tie, the highest clue."""
        total, _, cells = self._left[step.run]
        fillings = count_fillings(total, tuple([self.masks[cell] for cell in cells]))
        return fillings, -(self.network.totals[step.run] or 0), step.cell

    def _effort(self, proof: list[_Step]) -> tuple[int, ...]:
        return len(proof), max(LADDER.index(step.technique) for step in proof), *self._priority(proof[-1])

    def _graph(self) -> Graph:
        return Graph(self.network, [left.total for left in self._left], list(self.masks))

    def cuts(self, budget: Budget) -> list[Cut]:
        """Those that are more than one run's own cells."""
        runs = {frozenset(left.cells) for left in self._left if left.total}
        return [cut for cut in self._graph().cuts(budget) if frozenset(cut.cells) not in runs]

    def _eliminate(
        self, techniques: Sequence[str], cuts: Sequence[Cut], targets: set[int], budget: Budget
    ) -> tuple[list[_Step], set[int]]:
        """Works in rounds until a target is decided, so that the first one decided has shallow reasons."""
        masks = dict(self.masks)
        steps: list[_Step] = []
        changed = masks
        while changed:
            runs = sorted({run for cell in changed for run in self.network.runs_at[cell]})
            budget.spend(len(runs))
            changed = {}
            for run in runs:
                total, used, cells = self._left[run]
                before = tuple([masks[cell] for cell in cells])
                for technique in techniques:
                    if (after := TECHNIQUES[technique](total, used, before)) != before:
                        for cell, mask in zip(cells, after, strict=True):
                            if mask != masks[cell]:
                                changed[cell] = changed.get(cell, mask) & mask
                                steps.append(_Step(technique, run, cell))
            if not changed and (found := self._best_cut(cuts, masks, budget)):
                cut, changed = found
                steps += [_Step(IN_AND_OUT, self.network.runs_at[cell][0], cell, cut) for cell in changed]
            masks.update(changed)
            if decided := {cell for cell, mask in changed.items() if SIZE[mask] == 1 and cell in targets}:
                return steps, decided
        return [], set()

    def _best_cut(
        self, cuts: Sequence[Cut], masks: Mapping[int, int], budget: Budget
    ) -> tuple[Cut, dict[int, int]] | None:
        """The one that leaves a cell the fewest digits, from the smallest region, and the cells that it narrows."""
        useful = {}
        for cut in cuts:
            budget.spend()
            after = cut.narrowed(tuple([masks[cell] for cell in cut.cells]))
            if changed := {cell: mask for cell, mask in zip(cut.cells, after, strict=True) if mask != masks[cell]}:
                useful[cut] = changed
        if not useful:
            return None
        graph = self._graph()
        best = min(useful, key=lambda cut: (min(SIZE[mask] for mask in useful[cut].values()), len(graph.region(cut))))
        return best, useful[best]

    def _weighed(self, step: _Step) -> Sequence[int]:
        return step.cut.cells if step.cut else self._left[step.run].cells

    def _pruned(self, steps: list[_Step], target: int, budget: Budget) -> list[_Step]:
        """Only the steps without which the target would stay open. Harder ones are the first to go."""
        relevant = {target}
        proof: dict[int, _Step] = {}
        for index in reversed(range(len(steps))):
            if steps[index].cell in relevant:
                relevant.update(self._weighed(steps[index]))
                proof[index] = steps[index]
        proof = dict(reversed(proof.items()))
        for spared in sorted(proof, key=lambda index: (-LADDER.index(steps[index].technique), index)):
            budget.spend(len(proof))
            if self._proves((step for index, step in proof.items() if index != spared), target, {}):
                del proof[spared]
        return list(proof.values())

    def _proves(self, proof: Iterable[_Step], target: int, masks: dict[int, int]) -> bool:
        for step in proof:
            masks[step.cell] = self._apply(step, masks)[1]
        return SIZE[masks.get(target, 0)] == 1

    def _supports(self, proof: list[_Step]) -> dict[int, int]:
        """By cell, the runs outside the proof that it would fail without."""
        inside = {step.run for step in proof if not step.cut}
        ignored: dict[int, int] = {}
        supports = {}
        for run in sorted(inside):
            for cell in self._left[run].cells:
                if (other := sum(self.network.runs_at[cell]) - run) not in inside:
                    if self._proves(proof, proof[-1].cell, ignored | {cell: self._usable(run)}):
                        ignored[cell] = self._usable(run)
                    else:
                        supports[cell] = other
        return supports

    def _apply(self, step: _Step, narrowed: Mapping[int, int]) -> tuple[tuple[int, ...], int]:
        """The candidates that the step weighs, and its cell's afterwards."""
        (total, used, _), cells = self._left[step.run], self._weighed(step)
        before = tuple([narrowed.get(cell) or self.masks[cell] for cell in cells])
        after = step.cut.narrowed(before) if step.cut else TECHNIQUES[step.technique](total, used, before)
        return before, after[cells.index(step.cell)]

    def _explained(self, proof: list[_Step]) -> Deduction:
        masks: dict[int, int] = {}
        supports = self._supports(proof)
        eliminations = []
        for step in proof:
            before, masks[step.cell] = self._apply(step, masks)
            cells, weighed = self.network.cells, self._weighed(step)
            within = tuple(map(self.remainder, self._graph().region(step.cut) if step.cut else [step.run]))
            candidates = {cells[at]: mask for at, mask in zip(weighed, before, strict=True)}
            crossing = tuple([self.remainder(supports.pop(at)) for at in weighed if at in supports])
            eliminations.append(
                Elimination(step.technique, within, candidates, cells[step.cell], masks[step.cell], crossing)
            )
        hardest = max((step.technique for step in proof), key=LADDER.index)
        last = proof[-1]
        found = self.deduction(hardest, last.cell, masks[last.cell].bit_length(), last.run)
        return found._replace(steps=tuple(eliminations))
