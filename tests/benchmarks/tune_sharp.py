"""Tunes one column of solvers/uno/weights.py: python -m tests.benchmarks.tune_sharp --deck flip --write

The method is natural policy gradient. While tuning, sharp picks moves at random, with odds of e to the power of their
scores. Each step plays a batch of rounds, and regresses how much better than expected each choice turned out on how its
terms differed from the alternatives'. Every choice is a sample, where a search over win rates gets one a batch.

It starts from the present weights, and plays half its rounds against `random` and half against the other three. It
plays with no house rules, so weights that such games never use, such as classic's for swapping, are estimates. The
columns for teams follow their deck's for three or more players; docs/strategies.md says which were tuned. To add a
term, set it in terms.py or deck_terms.py, list it under a theme there, give it a row of zeros in weights.py, and tune.
Terms overlap, so one weight means little alone: judge a change in the arena.

Tuning deals are seeded "tune/...", which no arena seed can equal. It needs numpy, from the `bench` group.
"""

import argparse
import math
import re
from pathlib import Path
from random import Random

import numpy as np

from solvers.uno import sharp, weights
from solvers.uno.decks import DECKS
from solvers.uno.odds import Odds
from solvers.uno.rules import perform
from solvers.uno.seats import deal
from solvers.uno.setup import Rules
from solvers.uno.strategies import strategy_named
from solvers.uno.terms import terms_of
from solvers.uno.view import view_of

# Mostly the yardstick, with enough of the others that sharp does not learn to count on careless play.
OPPONENTS = ("random", "safe", "random", "counting", "random", "sharp")
FIXED_TERMS = ("goes_out", "points")  # a certain win, and a tie-break that lowers the cost of a loss
TRUST = 0.85  # how much of a choice's credit comes from later play, rather than from the next position's estimate
RIDGE = 2e-4


def hand_features(round, hand):
    deck, near, load = round.deck, 1 / len(hand), len(hand) / 25
    faces = [deck.faces[card] for card in hand]
    draws = [face.symbol.draws for face in faces]
    kinds = (
        sum(face.is_wild for face in faces),
        sum(draws) / 4,
        max(draws) / 4,
        sum(face.symbol.steers for face in faces),
        sum(face.symbol.number == 7 for face in faces),
        sum(face.symbol.discards_colour or face.symbol.flips for face in faces),
        len({face.colour for face in faces if not face.is_wild}),
        any(face.colour == round.colour for face in faces),
        faces[-1].is_wild,
    )
    return [1, near, near * near, math.log(len(hand)), load, load**3, *kinds, *(near * kind for kind in kinds)]


def position_features(round, seat):
    """For judging who is ahead. This sees every hand, which lowers the noise; sharp itself never does."""
    following, team = round.after(seat), round.team_of(seat)
    others = [other for other in round.still_in if other not in (seat, following)]
    others.sort(key=lambda other: (other not in team, len(round.hands[other])))
    features = [f for each in (seat, following, *others[:2]) for f in hand_features(round, round.hands[each])]
    padding = [0] * (len(features) // (2 + len(others[:2])) * (2 - len(others[:2])))
    return [sum(1 / len(round.hands[other]) for other in others), round.penalty / 10, round.side, *features, *padding]


class Batch:
    """The choices made in some rounds, and how the rounds ended."""

    def __init__(self, terms):
        self.columns = {term: column for column, term in enumerate(terms)}
        self.candidates, self.chances, self.starts, self.chosen, self.positions = [], [], [], [], []
        self.rounds = []  # the range of each round's choices, and whether it was won

    def play(self, column, opponent, seat, players, rules, rng):
        round, _ = deal(players, rules, rng, first=0)
        first_choice, team = len(self.chosen), round.team_of(seat)
        while round.phase != "over" and any(round.hands[each] for each in team):
            view = view_of(round, round.turn)
            if round.turn not in team:
                move = opponent(view, rng)
            elif sharp.column_for(view) == column:
                move = self.explore(round, view, weights.WEIGHTS[column], rng)
            else:  # players have been put out, and another column has taken over
                move = sharp.best_move(view)
            perform(round, round.turn, view.for_the_round(move), rng)
        self.rounds.append((range(first_choice, len(self.chosen)), round.winner in team))

    def explore(self, round, view, current, rng):
        moves = sharp.candidates(view)
        if len(moves) == 1:
            return moves[0]
        odds = Odds(view)
        terms = [terms_of(view, odds, move) for move in moves]
        scores = [sharp.score(each, current) for each in terms]
        odds_of = [math.exp(score - max(scores)) for score in scores]
        [choice] = rng.choices(range(len(moves)), odds_of)
        self.starts.append(len(self.candidates))
        self.chosen.append(len(self.candidates) + choice)
        self.chances += [each / sum(odds_of) for each in odds_of]
        self.candidates += [self.row(each) for each in terms]
        self.positions.append(np.array(position_features(round, round.turn), np.float32))
        return moves[choice]

    def row(self, terms):
        row = np.zeros(len(self.columns) + 1, np.float32)  # the last takes the terms that are not being tuned
        row[[self.columns.get(term, -1) for term in terms]] = list(terms.values())
        return row[:-1]

    def surprises(self):
        """For each choice, how much better the round went than its position promised."""
        positions = np.array(self.positions, float)
        won = np.array([won for choices, won in self.rounds for _ in choices], float)
        model = np.zeros(positions.shape[1])
        for _ in range(6):  # logistic regression by Newton's method
            promise = 1 / (1 + np.exp(-positions @ model))
            curvature = (positions.T * (promise * (1 - promise))) @ positions + np.eye(len(model))
            model += np.linalg.solve(curvature, positions.T @ (won - promise) - model)
        surprises = np.zeros(len(won))
        for choices, outcome in self.rounds:
            for choice in reversed(choices):
                surprises[choice] = outcome - promise[choice]
                outcome = promise[choice] + TRUST * surprises[choice]
        return surprises

    def step(self, size):
        """The change of weights that helps most while moving the odds of the choices by `size` (KL divergence)."""
        candidates, chances = np.array(self.candidates, float), np.array(self.chances)
        usual = np.add.reduceat(candidates * chances[:, None], self.starts)
        candidates -= np.repeat(usual, np.diff([*self.starts, len(candidates)]), axis=0)
        gradient = candidates[self.chosen].T @ self.surprises() / len(usual)
        fisher = (candidates.T * chances) @ candidates / len(usual) + RIDGE * np.eye(len(gradient))
        direction = np.linalg.solve(fisher, gradient)
        return dict(zip(self.columns, direction * math.sqrt(2 * size / (direction @ gradient)), strict=True))


def write(column):
    """Reads the file afresh, so that several columns can be tuned at once."""
    path = Path(weights.__file__)

    def row(match):
        values = match[2].split(", ")
        values[weights.COLUMNS.index(column)] = f"{round(weights.WEIGHTS[column][match[1]], 2):g}"
        return f'"{match[1]}": ({", ".join(values)})'

    path.write_text(re.sub(r'"(\w+)": \(([^)]*)\)', row, path.read_text(encoding="utf-8")), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--players", type=int, default=2, choices=range(2, 11), help="the table size to tune at")
    parser.add_argument("--steps", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=6000, help="in each step")
    parser.add_argument("--step-size", type=float, default=0.02, help="of the first step; the later ones shrink")
    parser.add_argument("--soften", type=float, default=1, help="divide the weights by this first, to explore more")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--deck", choices=DECKS, default="classic")
    parser.add_argument("--teams", action="store_true")
    parser.add_argument("--write", action="store_true", help="save the result in solvers/uno/weights.py")
    args = parser.parse_args()

    rules = Rules(deck_name=args.deck, teams=args.teams)
    column = sharp.column_for(view_of(deal(args.players, rules, Random(0))[0], 0))
    current = weights.WEIGHTS[column]
    terms = [term for term in current if term not in FIXED_TERMS]
    current.update({term: current[term] / args.soften for term in terms})
    for step in range(args.steps):
        batch = Batch(terms)
        for number in range(args.rounds):
            opponent = strategy_named(OPPONENTS[number // args.players % len(OPPONENTS)])
            rng = Random(f"tune/{args.seed}/{step}/{number}")
            batch.play(column, opponent, number % args.players, args.players, rules, rng)
        for term, change in batch.step(args.step_size * (1 - step / args.steps)).items():
            current[term] += change
        print(f"Step {step + 1}: won {sum(won for _, won in batch.rounds) / args.rounds:.1%} exploring", flush=True)
    if args.write:
        write(column)


if __name__ == "__main__":
    main()
