"""Practice positions: give a small board's digits one by one, until one step of a technique finds the next.

Then give or change other digits, for as long as that stays so, until the board has one solution.
"""

from random import Random

from solvers.kakuro.digits import SIZE, exact, usable
from solvers.kakuro.draft import Draft
from solvers.kakuro.ladder import Position
from solvers.kakuro.layout import make_layout
from solvers.kakuro.rules import Board
from solvers.kakuro.techniques import (
    IN_AND_OUT,
    LOCKED_PAIR,
    TECHNIQUES,
    grade_filter,
    grade_of,
)
from solvers.puzzle import DIFFICULTIES, Budget

_SIZE = 6
_LEAST_EMPTY = 6
_FILLINGS = 4  # of each layout
_PAIR_RUN = 4  # in a shorter run, the sum alone does a pair's work
_PLANTINGS = 1500
_TRIES = 60  # to give a position one solution
_GIVING = 0.4  # the share of those that give a digit


def practice(technique: str, rng: Random, budget: Budget) -> Board:
    """Its earlier digits are given."""
    while True:
        layout = make_layout(_SIZE, _SIZE, rng, budget)
        for _ in range(_FILLINGS):
            draft = Draft(layout, rng, budget)
            if technique == IN_AND_OUT and not Position(draft.network, {}).settles_at_once(technique, budget):
                break  # no single cell joins two parts of this layout
            if technique == LOCKED_PAIR:
                _plant_pair(draft, rng)
            if board := _Exercise(draft, technique, rng, budget).made():
                return board


def _plant_pair(draft: Draft, rng: Random) -> None:
    """Chance seldom locks a pair, so changes digits until three cells of a long run have few candidates."""
    network = draft.network
    run = rng.choice([run for run, cells in enumerate(network.members) if len(cells) >= _PAIR_RUN])

    def breadth() -> int:
        own, *others = (usable(len(network.members[at]), network.totals[at]) for at in (run, *network.crossing[run]))
        masks = tuple([own & mask for mask in others])
        if any(SIZE[mask] == 1 for mask in masks):
            return 99
        if any(SIZE[mask] == 1 for mask in TECHNIQUES[LOCKED_PAIR](None, 0, masks)):
            return 0
        return sum(sorted(SIZE[mask] for mask in masks)[:3])

    least = breadth()
    for _ in range(_PLANTINGS):
        cell = rng.choice(network.members[rng.choice(network.crossing[run])])
        old = draft.digits[cell]
        draft.change(cell)
        if not (now := breadth()):
            return
        if now <= least + (rng.random() < 0.2):
            least = now
        else:
            draft.set(cell, old)


class _Exercise:
    def __init__(self, draft: Draft, technique: str, rng: Random, budget: Budget) -> None:
        self._draft, self._technique, self._rng, self._budget = draft, technique, rng, budget
        level = DIFFICULTIES.index(grade_of(technique)) + (technique == IN_AND_OUT)
        self._easier = grade_filter(DIFFICULTIES[level - 1]) if level else None

    def made(self) -> Board | None:
        draft, rng = self._draft, self._rng
        given: list[int] = []
        while (undecided := self._left_open(position := self._position(given))) is None:
            if len(position.masks) <= _LEAST_EMPTY:
                return None
            given.append(rng.choice(list(position.masks)))
        for _ in range(_TRIES):
            if not undecided:
                return draft.board(self._position(given).digits)
            cell = rng.choice(undecided)
            old, more = draft.digits[cell], [*given, cell] if rng.random() < _GIVING else given
            draft.change(cell)
            if (left := self._left_open(self._position(more))) is not None and len(left) <= len(undecided):
                given, undecided = more, left
            else:
                draft.set(cell, old)
        return None

    def _position(self, given: list[int]) -> Position:
        """With those cells filled, and all that the easier grade finds from them."""
        network, digits = self._draft.network, self._draft.digits
        masks = network.candidates({cell: digits[cell] for cell in given})
        if self._easier:
            network.propagate(masks, self._easier, self._budget)
        return Position(network, {cell: digits[cell] for cell, mask in enumerate(masks) if SIZE[mask] == 1})

    def _left_open(self, position: Position) -> list[int] | None:
        """The cells that stay open after the hint's digit, or None if the hint is not one step of the technique."""
        if len(position.masks) < _LEAST_EMPTY or not position.settles_at_once(self._technique, self._budget):
            return None
        network, found = self._draft.network, position.deduce(self._budget)
        if found is None or found.technique != self._technique or len(found.steps) > 1:
            return None
        if self._technique == IN_AND_OUT and found.steps[0].others:
            return None
        masks = network.candidates(position.digits | {network.numbers[found.cell]: found.digit})
        network.propagate(masks, exact, self._budget)
        return [cell for cell, mask in enumerate(masks) if SIZE[mask] > 1]
