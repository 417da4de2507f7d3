"""Times each picture in CPU time, with warm caches and PNG encoding included.

Boards are taken from every stage of a game. The peer draws only a box and a label for each cell, tile or card, at the
same size, with plain Pillow to an RGB PNG.
"""

import argparse
import math
import statistics
import time
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw

from bot.render.boards import Scene, draw_board
from bot.render.lettering import font
from bot.render.uno import HandView, SeatView, TableView, draw_hand, draw_table, warm_up
from bot.resources import ASSETS
from solvers.catalogue import puzzle_of
from solvers.puzzle import Budget, Options
from tests.solvers.uno.classic import COLOUR_OF, DECK, MATCHES, RANK_OF, WILD

NAMES = ("Fox", "Owl", "Panda")
BOARDS = [
    ("wordsearch", Options(size=15, difficulty="hard"), 15 * 15),
    ("wordsearch", Options(size=25, difficulty="hard"), 25 * 25),
    ("kakuro", Options(size=8), 9 * 9),
    ("kakuro", Options(size=12), 13 * 13),
    ("antimagic", Options(size=5), 6 * 6),
    ("antimagic", Options(size=9), 10 * 10),
    ("mahjong", Options(layout="mini"), 36),
    ("mahjong", Options(layout="turtle"), 144),
]


def plain_pillow(size, items):
    """The least that such a picture needs: a box and a label for each item, at the same size."""
    image = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(image)
    across = math.ceil(math.sqrt(items * size[0] / size[1]))
    pitch = size[0] // across
    for item in range(items):
        top, left = (pitch * place for place in divmod(item, across))
        pen.rounded_rectangle(
            (left, top, left + pitch - 3, top + pitch - 3), 6, (250, 240, 200 + item % 3 * 20), "black"
        )
        pen.text((left + pitch / 2, top + pitch / 2), str(item % 45), "black", font(pitch // 2), anchor="mm")
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def timed(draw):
    start = time.process_time()
    result = draw()
    return (time.process_time() - start) * 1000, result


def report(name, drawings, items):
    drawings[0]()
    times, pictures = zip(*map(timed, drawings), strict=True)
    size = Image.open(BytesIO(pictures[0].png)).size
    plain_times, plain = zip(*(timed(lambda: plain_pillow(size, items)) for _ in range(10)), strict=True)
    largest = max(len(picture.png) for picture in pictures) / 1024
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(
        f"| {name} | {size[0]}×{size[1]} | {median:.1f} | {slow:.1f} "
        f"| {largest:.0f} | {statistics.median(plain_times):.1f} | {len(plain[0]) / 1024:.0f} |"
    )


def board_drawings(kind, options, count):
    """Positions from the start of a game to its end, each with its hint marked."""
    puzzle = puzzle_of(kind)
    board, drawings = puzzle.generate(options, Random(1), Budget(60), ASSETS).board, []
    heading = puzzle.heading(board).partition(":")[0]
    while not puzzle.is_solved(board):
        hint = puzzle.hint(board, Budget(60))
        scene = Scene(NAMES, hint.stages[-1].marks)
        drawings.append(lambda board=board, scene=scene: draw_board(kind, board, scene))
        board = puzzle.play(board, hint.move, len(drawings) % len(NAMES)).board
    return heading, [drawings[index * len(drawings) // count] for index in range(count)]


def table_drawing(seats, rng):
    top = rng.choice([card for card in DECK if card < WILD])
    views = tuple(SeatView(f"Player {rng.randrange(1000)}", rng.randint(1, 15)) for _ in range(seats))
    return lambda: draw_table(TableView(top, COLOUR_OF[top], True, views, 0))


def hand_drawing(cards, rng):
    top = rng.choice([card for card in DECK if card < WILD])
    hand = tuple(sorted(rng.sample(DECK, cards)))
    playable = frozenset(card for card in hand if card in MATCHES[COLOUR_OF[top]][RANK_OF[top]])
    return lambda: draw_hand(HandView(hand, playable, top, COLOUR_OF[top], True))


def main(count):
    print("| Picture | Pixels | Median ms | 95% ms | Largest KB | Plain Pillow ms | Plain Pillow KB |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for kind, options, items in BOARDS:
        report(*board_drawings(kind, options, count), items)
    warm_up()
    rng = Random(1)
    for seats in (4, 10):
        report(f"UNO table, {seats} seats", [table_drawing(seats, rng) for _ in range(count)], seats + 1)
    for cards in (7, 60):
        report(f"UNO hand, {cards} cards", [hand_drawing(cards, rng) for _ in range(count)], cards + 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=60, help="pictures of each kind")
    main(parser.parse_args().count)
