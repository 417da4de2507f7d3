"""The mahjong solver beside plain depth-first search, and the cost of deals and hints. All times are CPU time.

python -m tests.benchmarks.mahjong [--deals N] [--peer-deals N] [--corpus PATH] [--hints]
"""

import argparse
import json
import statistics
import time
from collections import Counter
from pathlib import Path
from random import Random

from bot.resources import ASSETS
from solvers.bits import members
from solvers.mahjong.puzzle import PUZZLE
from solvers.mahjong.rules import Position
from solvers.mahjong.solve import problem_of
from solvers.puzzle import Budget, GaveUp
from tests.solvers.mahjong.auditor import PROOF, REASON, SOLVER_ONLY, TOLD_PROOF, Auditor
from tests.solvers.mahjong.samples import dealt, referee_of, shuffled, unhurried

LIMIT = 1.0
LAYOUTS = ("mini", "pyramid", "turtle")


class CpuBudget(Budget):
    """Counts CPU time, so that a busy machine does not make a search give up early."""

    def __init__(self, seconds):
        super().__init__(3600)
        self._stop = time.process_time() + seconds

    def spend(self, steps=1):
        self.steps += steps
        if self.steps % 16 == 0 and time.process_time() > self._stop:
            raise GaveUp("Out of time.")


def ours(board, budget):
    solution = PUZZLE.solve(board, budget)
    return solution.status, solution.solution


def depth_first(board, budget):
    """Tries every free pair in turn and remembers lost positions, on the same bit masks as our solver."""
    stack, groups = problem_of(board)
    lost = set()

    def search(present, free):
        budget.spend()
        if not present:
            return []
        if present in lost:
            return None
        for group in groups:
            if (free & group).bit_count() > 1:
                for first in members(free & group):
                    for second in members(free & group & (1 << first) - 1):
                        pair = 1 << first | 1 << second
                        rest = present ^ pair
                        if (order := search(rest, free & rest | stack.freed_by(pair, rest))) is not None:
                            return [(first, second), *order]
        lost.add(present)
        return None

    try:
        order = search(sum(groups), stack.free(sum(groups)))
    except GaveUp:
        return "gave_up", None
    return "impossible" if order is None else "solved", order


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return result, (time.process_time() - start) * 1000


def run(solver, boards):
    """Each board's status and milliseconds. Every order is replayed by the referee."""
    results = []
    for board in boards:
        (status, order), milliseconds = timed(solver, board, CpuBudget(LIMIT))
        assert status != "solved" or not referee_of(board).replay(order)
        results.append((status if milliseconds <= LIMIT * 1000 else "gave_up", milliseconds))
    return results


def table(title, headings, rows):
    print(f"### {title}\n")
    for cells in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(map(str, cells)) + " |")
    print(flush=True)


def spread(times):
    times = sorted(times)
    figures = statistics.median(times), times[len(times) * 95 // 100], times[-1]
    return [f"{figure:.1f} ms" if figure < LIMIT * 1000 else f"over {LIMIT:g} s" for figure in figures]


def solver_row(name, results):
    statuses = [status for status, _ in results]
    decided = f"{1 - statuses.count('gave_up') / len(statuses):.1%}"
    return [name, len(results), decided, statuses.count("impossible"), *spread(time for _, time in results)]


def solving(deals, peer_deals):
    boards = [shuffled("turtle", seed) for seed in range(deals)]
    results, peers = run(ours, boards), run(depth_first, boards[:peer_deals])
    assert all({own[0], peer[0]} != {"solved", "impossible"} for own, peer in zip(results, peers, strict=False))
    rows = [solver_row("Tekateki", results)]
    if peer_deals < deals:
        rows.append(solver_row("Tekateki, on the same deals as the next row", results[:peer_deals]))
    rows.append(solver_row("Plain depth-first search", peers))
    headings = ["Solver", "Deals", "Decided in 1 s", "Proved impossible", "Median", "95%", "Worst"]
    table("Mahjong: random Turtle deals", headings, rows)


def playing():
    rows = []
    for layout in LAYOUTS:
        boards, dealing = zip(*(timed(dealt, layout, seed) for seed in range(30)), strict=True)
        hinting = [timed(PUZZLE.hint, board, unhurried())[1] for board in boards]
        planning = []
        for seed, board in enumerate(boards):
            position = Position(board)
            blocked = [tile for tile in position.tiles if any(position.showing(tile)) and not position.is_free(tile)]
            label = position.labels[Random(seed).choice(blocked)]
            planning.append(timed(PUZZLE.hint, board, unhurried(), label)[1])
        works = ("Deal", dealing), ("First hint", hinting), ("Free a blocked tile", planning)
        rows += [[layout, name, *spread(times)] for name, times in works]
    table("Mahjong: 30 deals of each layout", ["Layout", "Work", "Median", "95%", "Worst"], rows)


def reasons():
    """What hints rest on, as the auditor finds it, when they are followed from the deal to the end."""
    rows, kinds = [], (PROOF, TOLD_PROOF, REASON, SOLVER_ONLY)
    for layout, deals in (("mini", 200), ("castle", 100), ("turtle", 30)):
        verdicts, words, times = Counter(), [], []
        for board in (dealt(layout, 1000 + seed) for seed in range(deals)):
            while not PUZZLE.is_solved(board):
                hint, milliseconds = timed(PUZZLE.hint, board, unhurried())
                verdicts[Auditor(board, hint).verdict()] += 1
                words.append(len(hint.text.split()))
                times.append(milliseconds)
                board = PUZZLE.play(board, hint.move, 0).board
        shares = [f"{verdicts[kind] / len(words):.1%}" for kind in kinds]
        rows.append([layout, len(words), *shares, f"{statistics.median(words):g}; {max(words)}", *spread(times)])
    headings = ["Layout", "Hints", *map(str.capitalize, kinds), "Words: median; most", "Median", "95%", "Worst"]
    table("Mahjong: what hints rest on", headings, rows)


def layouts():
    rows = []
    for layout in ASSETS.names("layouts"):
        boards = [dealt(layout, seed) for seed in range(100)]
        statuses, times = zip(*run(ours, boards), strict=True)
        rows.append([layout, len(boards[0].tiles), statuses.count("solved"), *spread(times)])
    table("Mahjong: solving 100 deals of every layout", ["Layout", "Tiles", "Won", "Median", "95%", "Worst"], rows)


def corpus(path):
    """A JSON object a line, with `puzzle` and `solvable`."""
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    results = run(ours, [PUZZLE.read(case["puzzle"]) for case in cases])
    expected = ["solved" if case["solvable"] else "impossible" for case in cases]
    right = sum(status == answer for (status, _), answer in zip(results, expected, strict=True))
    undecided = sum(status == "gave_up" for status, _ in results)
    row = [len(cases), right, len(cases) - right - undecided, undecided, *spread(time for _, time in results)]
    table("Mahjong: deals with known answers", ["Deals", "Right", "Wrong", "Gave up", "Median", "95%", "Worst"], [row])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--peer-deals", type=int, default=60, help="the peer spends a whole second on most")
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--hints", action="store_true", help="measure only what hints rest on")
    arguments = parser.parse_args()
    if arguments.hints:
        reasons()
        return
    solving(arguments.deals, arguments.peer_deals)
    playing()
    layouts()
    if arguments.corpus:
        corpus(arguments.corpus)


if __name__ == "__main__":
    main()
