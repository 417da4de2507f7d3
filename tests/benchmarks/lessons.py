"""Practice positions: python -m tests.benchmarks.lessons

The CPU time that a worker takes to make one, with the verdict on every answer. It should be under 2 s.
"""

import time
from statistics import median

from bot.commands.lessons.courses import COURSES
from bot.commands.lessons.jobs import make_exercise
from solvers.puzzle import Budget

SEEDS = 40


def main():
    print(f"| Kind | Lesson | Median of {SEEDS}, s | Slowest, s |\n|---|---|--:|--:|")
    for kind, course in COURSES.items():
        for lesson in course[1:]:
            times = []
            for seed in range(SEEDS):
                start = time.process_time()
                make_exercise(kind, lesson.name, seed, "english", budget=Budget(600))
                times.append(time.process_time() - start)
            print(f"| {kind} | {lesson.name} | {median(times):.3f} | {max(times):.2f} |", flush=True)


if __name__ == "__main__":
    main()
