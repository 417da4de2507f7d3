"""One strategy against copies of another, on the same rules engine as the chat."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random

from msgspec import Struct

from solvers.uno.decks import DECKS
from solvers.uno.rules import perform
from solvers.uno.seats import deal
from solvers.uno.setup import Rules
from solvers.uno.state import Round
from solvers.uno.strategies import Strategy, strategy_named
from solvers.uno.view import view_of
from solvers.wording import listed, quoted

_CLASSIC = Rules()
_PROGRESS_STEP = 100
_Z_95 = 1.96


class ArenaResult(Struct, frozen=True):
    win_rate: float
    margin: float  # win_rate ± margin covers the 95% Wilson interval
    rounds: int
    points_per_round: float  # scored by the strategy, over all rounds, won or lost


def play_round(players: Sequence[Strategy], rng: Random, rules: Rules = _CLASSIC) -> Round:
    """Seat 0 starts. Computers always call UNO, so calls and catches change nothing and are left out."""
    round, _ = deal(len(players), rules, rng, first=0)
    while round.phase != "over":
        seat = round.turn
        view = view_of(round, seat)
        move = players[seat](view, rng)
        perform(round, seat, move if move.target is None else view.for_the_round(move), rng)
    return round


def run_arena(
    strategy: str,
    opponent: str,
    players: int,
    rounds: int,
    seed: int,
    progress: Callable[[int], object] | None = None,
    *,
    deck: str = "classic",
) -> ArenaResult:
    """No house rules, with the strategy one seat further on each round. `progress` is told of rounds newly done."""
    hero, rival = strategy_named(strategy), strategy_named(opponent)
    if deck not in DECKS:
        raise ValueError(f"There is no deck called {quoted(deck)}. Choose {listed(DECKS, 'or')}.")
    rules = Rules(deck_name=deck)
    if objection := rules.objection_to(players):
        raise ValueError(objection)
    if rounds < 1:
        raise ValueError(f"The arena needs at least 1 round, not {rounds}.")
    tables = [[hero if seat == own else rival for seat in range(players)] for own in range(players)]
    wins = points = 0
    for start in range(0, rounds, _PROGRESS_STEP):
        batch = range(start, min(start + _PROGRESS_STEP, rounds))
        for number in batch:
            # A seed for each round, so that two strategies run with one seed meet the same deals.
            round = play_round(tables[number % players], Random(f"{seed}/{number}"), rules)
            if round.winner == number % players:
                wins += 1
                points += round.points
        if progress is not None:
            progress(len(batch))
    return ArenaResult(wins / rounds, _margin(wins / rounds, rounds), rounds, points / rounds)


def _margin(rate: float, rounds: int) -> float:
    """Wilson's interval stays honest for a few rounds, where the usual one shrinks to nothing at 0% and 100%."""
    pull = _Z_95**2 / rounds
    centre = (rate + pull / 2) / (1 + pull)
    return abs(centre - rate) + sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
