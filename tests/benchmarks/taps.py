"""Plays each kind at its default size on a private pad, and measures every tap's answer.

The CPU time covers loading, the move, saving, wording and drawing. The size is the picture with the text and controls.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from bot.chat import Click, Menu
from bot.resources import ASSETS
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget, Options
from tests.benchmarks.tables import print_table
from tests.bot.room import ANA, HERE, Room
from tests.solvers.kakuro.thumb import taps_in_solving_order

MOST_MILLISECONDS, MOST_KILOBYTES = 25, 40


def keys_of(pad):
    """Each of the kind's keys, as a control and its values."""
    menus = [row for row in pad.rows if isinstance(row, Menu)]
    buttons = [button for row in pad.rows if not isinstance(row, Menu) for button in row if not button.disabled]
    keys = [(button.id, ()) for button in buttons if button.id.startswith("1:pad:")]
    return keys + [(menu.id, (option.value,)) for menu in menus for option in menu.options]


async def measure(room, control, values):
    started = time.process_time()
    answer = (await room.app.handle(Click(ANA, HERE, control, values, on_private=True))).answer
    picture = await answer.picture()
    milliseconds = 1000 * (time.process_time() - started)
    return answer, milliseconds, (len(picture.png) + len(f"{answer.text}{picture.alt}{answer.rows}".encode())) / 1024


async def play(room, kind, rng):
    """Any three keys at every stage of a game, taken back if they made a move, so that the game can go on."""
    await room.wait(60)
    pad, costs = await room.say(ANA, f"puzzle {kind}", private=True), []
    for move in (await room.moves_to_finish(pad))[:-2]:
        before = await room.sitting(pad)
        for _ in range(3):
            if keys := keys_of(pad):
                pad, *cost = await measure(room, *rng.choice(keys))
                costs.append(cost)
        await before.save()
        pad = await room.say(ANA, "answer", move=move)
    return costs


def print_kakuro_taps(boards):
    made = (puzzle_of("kakuro").generate(Options(), Random(seed), Budget(), ASSETS) for seed in range(boards))
    taps, cells = map(sum, zip(*(taps_in_solving_order(each.board) for each in made), strict=True))
    row = boards, cells, taps, f"{taps / cells:.2f}"
    print_table("A kakuro filled in the order of its hints", ("Boards", "Cells", "Fewest taps", "Taps a cell"), [row])


async def main(boards):
    rows, missed = [], []
    with tempfile.TemporaryDirectory() as folder:
        room = await Room(Path(folder) / "bot.db").open()
        try:
            for kind in KINDS:
                rng = Random(1)
                await play(room, kind, rng)  # warms the caches
                times, sizes = zip(*[cost for _ in range(boards) for cost in await play(room, kind, rng)], strict=True)
                slow = statistics.quantiles(times, n=20)[-1]
                rows.append((kind, len(times), f"{statistics.median(times):.1f}", f"{slow:.1f}", f"{max(sizes):.0f}"))
                if slow > MOST_MILLISECONDS or max(sizes) > MOST_KILOBYTES:
                    missed.append(kind)
        finally:
            await room.app.close()
    print_table("A tap's answer", ("Kind", "Taps", "Median CPU, ms", "p95 CPU, ms", "Largest, KB"), rows)
    print_kakuro_taps(4 * boards)
    return f"Over {MOST_MILLISECONDS} ms or {MOST_KILOBYTES} KB: {', '.join(missed)}" if missed else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=3, help="of each kind")
    raise SystemExit(asyncio.run(main(parser.parse_args().boards)))
