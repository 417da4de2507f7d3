"""UNO's speed and strength: python -m tests.benchmarks.uno [--only speed|strength|sizes|decks|teams] [--rounds N]

Speeds are in CPU time. RLCard comes with the `bench` group. Win rates do not depend on the machine, and their deals
played no part in tuning. docs/strategies.md gives the commands behind its figures.
"""

import argparse
import statistics
import time
from random import Random

from msgspec.structs import replace

from solvers.uno import sharp, tells
from solvers.uno.advice import advise
from solvers.uno.arena import play_round, run_arena
from solvers.uno.decks import DECKS
from solvers.uno.setup import Rules
from solvers.uno.strategies import STRATEGIES, strategy_named
from tests.benchmarks.tables import print_table

SEED = 1


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def rlcard_rounds(rounds, seed):
    """The bare game, with none of the environment's encoding of states."""
    from rlcard.games.uno.game import UnoGame

    game, rng = UnoGame(num_players=2), Random(seed)
    game.np_random.seed(seed)
    for _ in range(rounds):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(rng.choice(state["legal_actions"]))


def arena_speed():
    rounds, ours, theirs = 1000, [], []
    for seed in range(5):  # by turns, so that both meet the same load
        ours.append(rounds / seconds(run_arena, "random", "random", 2, rounds, seed))
        theirs.append(rounds / seconds(rlcard_rounds, rounds, seed))
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    print_table(
        "Two-player random rounds a second (median of 5 runs of 1,000)",
        ["Tekateki's arena", "RLCard's bare engine", "Ratio"],
        [[f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}"]],
    )


def move_speed(deck):
    views, rng = [], Random(SEED)

    def recording(view, rng):
        views.append(view)
        return strategy_named("counting")(view, rng)

    most = min(8, DECKS[deck].most_seats)
    for players, teams in [(2, False), (4, False), (4, True), (most, False)] * 15:
        play_round([recording] * players, rng, Rules(deck_name=deck, teams=teams))
    names = [f"Seat {seat}" for seat in range(most)]
    deciders = {f"`{name}`": strategy_named(name) for name in STRATEGIES}
    deciders["A hint with its reason"] = lambda view, rng: advise(view, names)
    rows = []
    for label, decide in deciders.items():
        times = [1e6 * seconds(decide, view, rng) for view in views]
        rows.append([label, f"{statistics.mean(times):.0f}", f"{statistics.quantiles(times, n=100)[-1]:.0f}"])
    title = f"Microseconds to choose a move, {deck} ({len(views):,} positions at 2, 4 and {most} players, and in teams)"
    print_table(title, ["Strategy", "Mean", "99th percentile"], rows)


def win_rate(strategy, opponent, players, rounds, deck="classic"):
    result = run_arena(strategy, opponent, players, rounds, SEED, deck=deck)
    return f"{100 * result.win_rate:.1f} ± {100 * result.margin:.1f}"


def strength(rounds, deck="classic", sizes=(2, 4, 8)):
    pairs = [("safe", "random"), ("counting", "random"), ("sharp", "random"), ("sharp", "safe"), ("sharp", "counting")]
    print_table(
        f"Rounds won with the {deck} deck, % ({rounds:,} rounds each, seed {SEED})",
        ["Strategy", "Against", *(f"{players} players (par {100 / players:g})" for players in sizes)],
        ([f"`{a}`", f"`{b}`", *(win_rate(a, b, players, rounds, deck) for players in sizes)] for a, b in pairs),
    )


def table_sizes(rounds):
    print_table(
        f"`safe` and `counting` head to head, % ({rounds:,} rounds each, seed {SEED})",
        ["Players", "Par", "One `safe` among `counting`", "One `counting` among `safe`"],
        (
            [n, f"{100 / n:.1f}", win_rate("safe", "counting", n, rounds), win_rate("counting", "safe", n, rounds)]
            for n in range(2, 11)
        ),
    )


def ignoring_partner(view, rng):
    """Sharp as it plays without teams: it takes its partner for a rival whose cards it cannot see."""
    unseen = [
        tells.unknown(view.counts[seat]) if seat in view.partners else tell for seat, tell in enumerate(view.tells)
    ]
    return sharp.best_move(replace(view, partners=(), tells=tuple(unseen)))


def partners(rounds):
    def row(deck):
        rules, seats = Rules(deck_name=deck, teams=True), [strategy_named("sharp"), ignoring_partner] * 3
        wins = sum(
            play_round(seats[number % 2 :][:4], Random(f"{SEED}/{number}"), rules).winner % 2 == number % 2
            for number in range(rounds)
        )
        return [deck, f"{100 * wins / rounds:.1f} ± {98 / rounds**0.5:.1f}"]

    title = f"Two `sharp` partners against two who ignore each other ({rounds:,} rounds each, seed {SEED})"
    print_table(title, ["Deck", "Rounds won, % (par 50)"], map(row, DECKS))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=["speed", "strength", "sizes", "decks", "teams"])
    parser.add_argument("--rounds", type=int, default=1500, help="for each win rate")
    args = parser.parse_args()
    if args.only in (None, "speed"):
        arena_speed()
        for deck in DECKS:
            move_speed(deck)
    if args.only in (None, "strength"):
        strength(args.rounds)
    if args.only in (None, "sizes"):
        table_sizes(args.rounds)
    if args.only in (None, "decks"):
        for deck in list(DECKS)[1:]:
            strength(args.rounds, deck, sizes=(2, 4))
    if args.only in (None, "teams"):
        partners(args.rounds)


if __name__ == "__main__":
    main()
