"""Kakuro's figures: python -m tests.benchmarks.kakuro [--corpus PATH] [--runs N]

Times are CPU time. Puzzles are solved and proved unique by one whole `tekateki solve` process, and by turns by CP-SAT
with one worker and the table model, whose start-up is not counted. The answers must agree. Then hints are followed to
the end, and one clue of each puzzle is changed by 1 or 2 to see whether the diagnosis names it.

With no corpus it uses the puzzles that it generates. The docs' corpus is 250 puzzles from janko.at, by way of
SmilingWayne/puzzlekit-dataset, which are not free to redistribute. OR-Tools comes with the `bench` group.
"""

import argparse
import json
import math
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache
from itertools import combinations, permutations
from pathlib import Path
from random import Random

from ortools.sat.python import cp_model

from bot.resources import ASSETS
from solvers.kakuro.puzzle import PUZZLE
from solvers.kakuro.rules import runs_of, whites
from solvers.kakuro.techniques import CHOICE, SEARCH
from solvers.puzzle import DIFFICULTIES, Budget, Options
from tests.benchmarks.tables import print_table
from tests.solvers.kakuro.samples import with_clue

LONGEST_TABLE = 5  # for longer runs, a sum and all-different are quicker than a table
REPEATS = 3


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return result, time.process_time() - start


def milliseconds(seconds):
    return f"{seconds * 1000:,.{0 if seconds >= 0.01 else 1}f} ms"


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


@cache
def fillings(length, total):
    sets = (digits for digits in combinations(range(1, 10), length) if sum(digits) == total)
    return [order for digits in sets for order in permutations(digits)]


class FirstTwo(cp_model.CpSolverSolutionCallback):
    def __init__(self, variables):
        super().__init__()
        self.variables, self.found = variables, set()

    def on_solution_callback(self):
        self.found.add(tuple(map(self.value, self.variables)))
        if len(self.found) == 2:
            self.stop_search()


def cpsat_solutions(board):
    """Up to two solutions, by the table model on one worker."""
    model = cp_model.CpModel()
    digit = {cell: model.new_int_var(given or 1, given or 9, "") for cell, given in whites(board).items()}
    for run in runs_of(board):
        variables = [digit[cell] for cell in run.cells]
        if run.total and len(variables) <= LONGEST_TABLE:
            model.add_allowed_assignments(variables, fillings(len(variables), run.total))
            continue
        model.add_all_different(variables)
        if run.total:
            model.add(sum(variables) == run.total)
    solver, collector = cp_model.CpSolver(), FirstTwo(list(digit.values()))
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, collector)
    return collector.found


def command_line_solve(files, folder):
    """One whole `tekateki solve` process, with compiled modules kept as they are in an installed copy."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "compiled")}
    command = [sys.executable, "-m", "bot", "solve", "kakuro", "--json", *files]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return list(map(json.loads, printed.splitlines())), sum(after[:2]) - sum(before[:2])


def solving(boards, source):
    texts = list(map(PUZZLE.write, boards))
    whole, inside, theirs = [], [], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = [folder / f"{number}.txt" for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, encoding="utf-8")
        command_line_solve(files[:1], folder)
        for _ in range(REPEATS):  # by turns, so that both meet the same load
            records, seconds = command_line_solve(files, folder)
            whole.append(seconds)
            inside.append(sum(timed(lambda text: PUZZLE.solve(PUZZLE.read(text), Budget()), text)[1] for text in texts))
            results = [timed(cpsat_solutions, board) for board in boards]
            theirs.append(sum(seconds for _, seconds in results))
    for record, (found, _) in zip(records, results, strict=True):
        agrees = record["unique"] is (len(found) == 1 if found else None)
        if not agrees or (record["unique"] and {tuple(whites(PUZZLE.read(record["solution"])).values())} != found):
            raise SystemExit(f"CP-SAT disagrees about puzzle {Path(record['file']).stem}.")
    peer = statistics.median(theirs)
    print_table(
        f"Solving and proving uniqueness: {len(boards)} {source} (median of {REPEATS} runs; the answers agree)",
        ["Solver", "Total", "Faster than CP-SAT by"],
        [
            [label, milliseconds(statistics.median(times)), f"{peer / statistics.median(times):.1f}×"]
            for label, times in (
                ("CP-SAT, table model, one worker, start-up not counted", theirs),
                ("One `tekateki solve` process, start-up counted", whole),
                ("Tekateki reading and solving, start-up not counted", inside),
            )
        ],
    )


def generating(runs):
    boards, rows = [], []
    for size in (5, 8, 12):
        for grade in DIFFICULTIES:
            options = Options(size=size, difficulty=grade)
            results = [timed(PUZZLE.generate, options, Random(seed), Budget(), ASSETS) for seed in range(runs)]
            times = [seconds for _, seconds in results]
            white = statistics.mean(len(whites(made.board)) for made, _ in results) / size**2
            earned = sum(made.difficulty == grade for made, _ in results)
            spread = map(milliseconds, (statistics.median(times), percentile(times, 0.95), max(times)))
            layouts = len({tuple(whites(made.board)) for made, _ in results})
            long = sum(any(len(run.cells) >= 8 for run in runs_of(made.board)) for made, _ in results)
            rows.append([size, grade, *spread, f"{earned} of {runs}", f"{white:.0%}", layouts, long])
            boards += [made.board for made, _ in results]
    header = ["Size", "Grade", "Median", "95%", "Slowest", "Grade made", "White", "Layouts", "With a run of 8 or 9"]
    print_table(f"Generating ({runs} seeds each)", header, rows)
    return boards


def hinting(boards, source):
    walks = [[step.technique for step in PUZZLE.walkthrough(board, Budget())] for board in boards]
    finished = sum(not {SEARCH, CHOICE} & set(walk) for walk in walks)
    searched = sum(technique in (SEARCH, CHOICE) for walk in walks for technique in walk)
    times = [timed(PUZZLE.hint, board, Budget())[1] for board in boards]
    print_table(
        f"Hints: {len(boards)} {source}",
        ["Finished by the ladder alone", "Digits from search", "First hint, median", "Slowest"],
        [
            [
                f"{finished} ({finished / len(boards):.1%})",
                f"{searched} of {sum(len(whites(board)) for board in boards):,}",
                *map(milliseconds, (statistics.median(times), max(times))),
            ]
        ],
    )


def mistyping(boards, source):
    rng, times, refused, named = Random(1), [], 0, 0
    for board in boards:
        run = rng.choice([run for run in runs_of(board) if run.total > 2])
        solution, seconds = timed(PUZZLE.solve, with_clue(board, run, run.total + rng.choice([-2, -1, 1, 2])), Budget())
        times.append(seconds)
        refused += solution.status == "impossible"
        named += f"{run.direction} clue in {run.head.name} " in solution.message
    print_table(
        f"One clue wrong by 1 or 2: {len(boards)} {source}",
        ["Reported impossible", "That clue among the five named at most", "Median", "Slowest"],
        [[refused, named, *map(milliseconds, (statistics.median(times), max(times)))]],
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, metavar="PATH", help="JSON lines, each with a `puzzle` as text")
    parser.add_argument("--runs", type=int, default=30, help="seeds for each size and grade")
    arguments = parser.parse_args()
    lines = arguments.corpus.read_text(encoding="utf-8").splitlines() if arguments.corpus else []
    corpus = [PUZZLE.read(json.loads(line)["puzzle"]) for line in lines if line.strip()]
    generated = generating(arguments.runs)
    for measure in (solving, hinting, mistyping):
        measure(corpus or generated, "corpus puzzles" if corpus else "generated puzzles")


if __name__ == "__main__":
    main()
