"""Practice positions: give a small board's digits one by one, until one step of a technique finds the next.

Then give or change other digits, for as long as that stays so, until the board has one solution.
"""

from collections.abc import Iterator
from random import Random

from solvers.kakuro.digits import SIZE, exact
from solvers.kakuro.draft import Draft
from solvers.kakuro.ladder import Position
from solvers.kakuro.layout import make_layout
from solvers.kakuro.rules import Board
from solvers.kakuro.techniques import (
    IN_AND_OUT,
    LOCKED_PAIR,
    grade_filter,
    grade_of,
)
from solvers.puzzle import DIFFICULTIES, Budget

_SIZE = 5
_LEAST_EMPTY = 6
_FILLINGS = 4  # of each layout
_PAIR_RUN = 5  # in a shorter run, the sum alone does a pair's work
_PAIRS = ((1, 2, 3), (1, 3, 2), (9, 8, 7), (9, 7, 8))  # the first digit goes with either of the others
_TRIES = 100  # to give a position one solution
_GIVING = 0.4  # the share of those that give a digit


def practice(technique: str, rng: Random, budget: Budget) -> Board:
    """Its earlier digits are given."""
    while True:
        layout = make_layout(_SIZE, _SIZE, rng, budget)
        for _ in range(_FILLINGS):
            draft = Draft(layout, rng, budget)
            if board := _Exercise(draft, technique, rng, budget).made():
                return board


class _Exercise:
    def __init__(self, draft: Draft, technique: str, rng: Random, budget: Budget) -> None:
        self._draft, self._technique, self._rng, self._budget = draft, technique, rng, budget
        level = DIFFICULTIES.index(grade_of(technique)) + (technique == IN_AND_OUT)
        self._easier = grade_filter(DIFFICULTIES[level - 1]) if level else None

    def made(self) -> Board | None:
        for given in self._openings():
            if (undecided := self._left_open(position := self._position(given))) is not None and self._shows(position):
                return self._with_one_solution(given, undecided)
        return None

    def _with_one_solution(self, given: list[int], undecided: list[int]) -> Board | None:
        draft, rng = self._draft, self._rng
        for _ in range(_TRIES):
            if not undecided:
                return draft.board(position.digits) if self._shows(position := self._position(given)) else None
            cell = rng.choice(undecided)
            old, more = draft.change(cell), [*given, cell] if rng.random() < _GIVING else given
            left = self._left_open(position := self._position(more))
            # Among easy steps it is quick to tell which comes first. For the others, that waits until the end.
            if left is not None and len(left) <= len(undecided) and (self._easier or self._shows(position)):
                given, undecided = more, left
            else:
                draft.write(old)
        return None

    def _openings(self) -> Iterator[list[int]]:
        """Cells to give. Chance seldom calls for in and out or a locked pair, so those are set up."""
        cells = len(self._draft.digits)
        if self._technique == IN_AND_OUT:
            cuts = Position(self._draft.network, {}).cuts(self._budget)
            yield from (self._rng.sample(cut.cells, len(cut.cells) - 1) for cut in cuts)
        elif self._technique == LOCKED_PAIR:
            yield from self._planted_pairs()
        else:
            order = self._rng.sample(range(cells), cells)
            yield from (order[:count] for count in range(cells // 3))

    def _planted_pairs(self) -> Iterator[list[int]]:
        """Three cells of a long run are each crossed by two open cells with one combination, two of them the same."""
        draft, rng, network = self._draft, self._rng, self._draft.network
        for run in (run for run, cells in enumerate(network.members) if len(cells) >= _PAIR_RUN):
            crossings = list(zip(network.members[run], network.crossing[run], strict=True))
            crossings.sort(key=lambda crossing: len(network.members[crossing[1]]) + rng.random())
            end, paired, third = rng.choice(_PAIRS)
            planted: dict[int, int] = {}
            given = []
            for (cell, other), digits in zip(crossings, ((end, paired), (paired, end), (third, end)), strict=False):
                partner, *rest = rng.sample(others := [at for at in network.members[other] if at != cell], len(others))
                planted |= dict(zip((cell, partner), digits, strict=True))
                given += rest
            if draft.plant(planted):
                yield given

    def _position(self, given: list[int]) -> Position:
        """With those cells filled, and all that the easier grade finds from them."""
        network, digits = self._draft.network, self._draft.digits
        masks = network.candidates({cell: digits[cell] for cell in given})
        if self._easier:
            network.propagate(masks, self._easier, self._budget)
        return Position(network, {cell: digits[cell] for cell, mask in enumerate(masks) if SIZE[mask] == 1})

    def _left_open(self, position: Position) -> list[int] | None:
        """The cells that stay open after the technique has given a digit, or None if it gives none."""
        if len(position.masks) < _LEAST_EMPTY or not (settled := position.settled_by(self._technique, self._budget)):
            return None
        network = self._draft.network
        masks = network.candidates(position.digits | {cell: self._draft.digits[cell] for cell in settled})
        network.propagate(masks, exact, self._budget)
        return [cell for cell, mask in enumerate(masks) if SIZE[mask] > 1]

    def _shows(self, position: Position) -> bool:
        """Whether the hint is a single step of the technique, and for in and out about a single cell."""
        found = position.deduce(self._budget)
        if found is None or found.technique != self._technique or len(found.steps) > 1:
            return False
        return self._technique != IN_AND_OUT or not found.steps[0].others
