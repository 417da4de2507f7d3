"""The arithmetic in hints, read back from their English and checked against the board."""

import re
from collections import Counter
from itertools import combinations
from random import Random
from statistics import median

from solvers.antimagic import explain
from solvers.antimagic.ladder import HARD, steps_from
from solvers.antimagic.puzzle import PUZZLE
from solvers.antimagic.search import propagate
from tests.solvers.antimagic.samples import ample, made, played

LINE = r"([Rr]ow \d|[Cc]olumn [A-D]|[Tt]he A[14]–D[14] diagonal)"
LONG_STEP = "16 18 . 2 11 / 4 . 17 12 25 / 22 19 9 8 . / . 23 10 . 5 / . . 21 . 15"
LINES = {
    **{f"row {row + 1}": slice(4 * row, 4 * row + 4) for row in range(4)},
    **{f"column {letter}": slice(col, 16, 4) for col, letter in enumerate("abcd")},
    "the a1–d4 diagonal": slice(0, 16, 5),
    "the a4–d1 diagonal": slice(3, 13, 3),
}


def sums_within_reach(held, unused):
    return [sum(held) + sum(more) for more in combinations(unused, held.count(0))]


def claims(text, numbers, solution, placed):
    """The name of each claim, and whether it is true."""
    unused = set(solution) - set(numbers)
    for line, total in re.findall(LINE + r"(?:, which)? has (\d+)", text):
        yield "has", sum(numbers[LINES[line.lower()]]) == int(total)
    for line, total in re.findall(r"would bring " + LINE + r" to (\d+)", text):
        yield "would make", sum(numbers[LINES[line.lower()]]) + placed == int(total)
    for line, end, total in re.findall(LINE + r"(?:, to| short, with) at (least|most) (\d+)", text):
        held = list(numbers[LINES[line.lower()]])
        held[held.index(0)] = placed
        yield "bound", (min if end == "least" else max)(sums_within_reach(held, unused - {placed})) == int(total)
    for amounts in re.findall(r"what others lack: (.*?)\.", text):
        for amount, line in re.findall(r"(\d+) in " + LINE, amounts):
            held = numbers[LINES[line.lower()]]
            yield "cannot add", sum(held) + int(amount) not in sums_within_reach(held, unused)
    fitting = [(col, row, listed) for listed, col, row in re.findall(r"left, (\d[\d, tor]*) fits ([A-D])(\d)", text)]
    for col, row, listed in fitting + re.findall(r"([A-D])(\d) (?:must be|is) (\d[\d, tor]*)\.", text):
        spans = re.findall(r"(\d+)(?: to (\d+))?", listed)
        truth = solution[4 * (int(row) - 1) + "ABCD".index(col)]
        yield "candidates", any(int(low) <= truth <= int(high or low) for low, high in spans)


def test_what_a_hint_claims_is_true():
    seen, rng = Counter(), Random(0)
    for _ in range(6):
        solution = next(propagate((0,) * 16, ample(), rng))
        for _ in range(6):
            empty = rng.sample(range(16), rng.randint(4, 6))
            numbers = tuple(0 if cell in empty else number for cell, number in enumerate(solution))
            for step in list(steps_from(numbers, HARD))[::3]:
                text = explain.why(step, ())
                for claim, is_true in claims(text, numbers, solution, step.number):
                    assert is_true, (claim, text, numbers)
                    seen[claim] += 1
    assert len(seen) == 5


def test_hints_are_short():
    boards = [made(size, grade).board for size in (4, 5, 6) for grade in ("medium", "hard")]
    hints = [hint for board in boards for hint in PUZZLE.walkthrough(board, ample())]
    words = [len(hint.text.split()) for hint in hints if not hint.technique.startswith("last")]
    assert median(words) <= 55 and max(words) <= 110


def test_a_square_that_needs_a_step_too_long_for_any_grade_is_still_explained():
    board = PUZZLE.read(LONG_STEP)
    assert not any(steps_from(board.numbers, HARD))
    hint = PUZZLE.hint(board, ample())
    assert hint.technique != "search"
    assert "can be finished from here" in PUZZLE.check(played(board, hint.move), ample()).text
