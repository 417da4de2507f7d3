"""Word search beside word-search-generator: python -m tests.benchmarks.wordsearch [--corpus FILE.jsonl]

Times are CPU time. Both generators hide the same lists of 20 words on 15 by 15, in eight directions. How often the peer
drops a word depends on the words' lengths, so quote a rate only with its list. A grid is "rude" if it spells by
accident a word of four letters or more from our own lists, which hold some innocent words too.
"""

import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path
from random import Random
from string import ascii_uppercase

from bot.resources import ASSETS
from solvers.puzzle import DIFFICULTIES, Budget, Options, PuzzleError
from solvers.wordsearch.make.themes import load_theme
from solvers.wordsearch.puzzle import PUZZLE
from tests.solvers.wordsearch.samples import every_line, sightings

PEER = "word-search-generator==5.0.0"
# The peer pins its own Pillow, so it runs in an environment of its own. Its level 3 is all eight directions.
PEER_SCRIPT = """
import json, random, sys, time
from word_search_generator import WordSearch

random.seed(1)
lists, results = json.load(sys.stdin), []
for words in [lists[0], *lists]:
    start = time.process_time()
    grid = WordSearch(",".join(words), level=3, size=15).puzzle
    results.append([time.process_time() - start, ["".join(row) for row in grid]])
json.dump(results[1:], sys.stdout)
"""


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def table(title, head, rows):
    print(f"\n### {title}\n")
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(map(str, row)) + " |")


def milliseconds(seconds):
    return f"{seconds * 1000:.2f} ms" if seconds < 0.1 else f"{seconds * 1000:.0f} ms"


def generate(seed, **options):
    return PUZZLE.generate(Options(**options), Random(seed), Budget(), ASSETS).board


def word_lists(count, lengths):
    """Twenty theme words each. The peer refuses palindromes and words inside others, so there are none."""
    words = {word for key in ASSETS.names("words/english") for word in load_theme(key, "english", ASSETS).words}
    readings = " ".join(reading for word in words for reading in (word, word[::-1]))
    pool = sorted(word for word in words if len(word) in lengths and readings.count(word) == 1)
    rng = Random(1)
    return [rng.sample(pool, 20) for _ in range(count)]


def our_rows(seed, words):
    try:
        return generate(seed, words=",".join(words), size=15, difficulty="hard").rows
    except PuzzleError:
        return [" "]  # counted as dropping every word


def peer_grids(lists):
    command = ["uv", "run", "--quiet", "--no-project", "--isolated", "--with", PEER, "python", "-c", PEER_SCRIPT]
    return json.loads(
        subprocess.run(command, input=json.dumps(lists), stdout=subprocess.PIPE, text=True, check=True).stdout
    )


def faults(rows, words, rude):
    counts = [len(sightings(rows, word)) for word in words]
    lines, intended = every_line(rows), every_line([" ".join(words)])
    return min(counts) == 0, max(counts) > 1, any(word in lines and word not in intended for word in rude)


def compare_generators(count, lengths):
    lists = word_lists(count, lengths)
    rude = [word for word in ASSETS.read("words/rude/latin.txt").upper().split() if len(word) > 3]
    our_rows(0, lists[0])
    results = {
        "Tekateki": [timed(our_rows, seed, words) for seed, words in enumerate(lists)],
        PEER.replace("==", " "): peer_grids(lists),
    }
    rows, medians = [], []
    for name, grids in results.items():
        times = sorted(seconds for seconds, _ in grids)
        tallies = zip(*(faults(grid, words, rude) for (_, grid), words in zip(grids, lists, strict=True)), strict=True)
        medians.append(statistics.median(times))
        shares = [f"{sum(tally) / count:.1%}" for tally in tallies]
        rows.append([name, milliseconds(medians[-1]), milliseconds(times[count * 95 // 100]), *shares])
    head = ["Generator", "Median", "95th percentile", "Drops a word", "Repeats a word", "Rude by accident"]
    what = f"20 words of {lengths[0]} to {lengths[-1]} letters on 15 by 15 at hard"
    table(f"Word search: {what}, {count:,} grids, CPU time", head, rows)
    print(f"\nTekateki is {medians[1] / medians[0]:.1f} times as fast. Rude: a listed word of 4 letters or more.")


def time_themes():
    rows = []
    for size in (8, 15, 25):
        runs = [
            [timed(lambda s=s, d=d, n=size: generate(s, size=n, difficulty=d))[0] for s in range(100)]
            for d in DIFFICULTIES
        ]
        rows.append([size, *(f"{milliseconds(statistics.median(run))} ({milliseconds(max(run))})" for run in runs)])
    table("Word search: themed puzzles, median (worst) of 100", ["Size", *DIFFICULTIES], rows)


def compare_methods():
    boards = [generate(seed, difficulty="hard") for seed in range(200)]
    rows = []
    for method in PUZZLE.methods:
        runs = [timed(PUZZLE.solve, board, Budget(), method) for board in boards]
        steps = statistics.median(solution.steps for _, solution in runs)
        rows.append([f"`{method}`", f"{steps:,.0f}", milliseconds(statistics.median(seconds for seconds, _ in runs))])
    table("Word search: solving 20 words on 15 by 15, median of 200", ["Method", "Steps", "CPU time"], rows)


def largest_text(letters, rng):
    rows = ["".join(rng.choices(letters, k=100)) for _ in range(100)]
    lines, words = every_line(rows).split(), set()
    while len(words) < 2000:
        line, length = rng.choice(lines), rng.randint(4, 12) if len(letters) > 2 else rng.randint(12, 20)
        if len(line) >= length:
            start = rng.randint(0, len(line) - length)
            words.add(line[start : start + length])
    return "\n".join([*map(" ".join, rows), "", *sorted(words)])


def read_and_solve(text, method):
    return PUZZLE.solve(PUZZLE.read(text), Budget(), method)


def time_largest():
    rows = []
    for name, letters in (("A to Z", ascii_uppercase), ("A and B only", "AB")):
        runs = [timed(read_and_solve, largest_text(letters, Random(1)), method) for method in PUZZLE.methods]
        agree = all(run.status == "solved" and run.solution == runs[0][1].solution for _, run in runs)
        rows.append([name, *(milliseconds(seconds) for seconds, _ in runs), "yes" if agree else "NO"])
    head = ["Letters", *(f"`{method}`" for method in PUZZLE.methods), "Same answer"]
    table("Word search: reading and solving 2,000 words on 100 by 100, CPU time", head, rows)


def check_corpus(path):
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    rows = []
    for method in PUZZLE.methods:
        solutions = [read_and_solve("\n".join([*case["grid"], "", *case["words"]]), method) for case in cases]
        right = sum(solution.solution == case["expected"] for solution, case in zip(solutions, cases, strict=True))
        rows.append([f"`{method}`", f"{right} of {len(cases)}"])
    table("Word search: published puzzles", ["Method", "Right"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="JSON lines with grid, words and expected")
    parser.add_argument("--grids", type=int, default=500, help="how many grids each generator makes")
    arguments = parser.parse_args()
    for lengths in (range(3, 11), range(7, 11)):
        compare_generators(arguments.grids, lengths)
    time_themes()
    compare_methods()
    time_largest()
    if arguments.corpus:
        check_corpus(arguments.corpus)


if __name__ == "__main__":
    main()
