import re
from functools import partial
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.render.boards import Scene, draw_board
from bot.render.uno import HandView, SeatView, TableView, draw_hand, draw_table
from solvers.catalogue import puzzle_of
from solvers.puzzle import Budget, Marks
from solvers.wording import ENGLISH, Language
from tests.solvers.antimagic.samples import UNIQUE
from tests.solvers.kakuro.samples import SMALL
from tests.solvers.mahjong.samples import row
from tests.solvers.uno.classic import BLUE, DRAW_TWO, NO_COLOUR, WILD, card_of
from tests.solvers.wordsearch.samples import PLAIN


class Wordy(Language):
    """Has no lower-case Latin letter, and its words are half as long again."""

    def template(self, template, count):
        def word(found):
            return found[0] if found[0][0] == "{" else "п" * (len(found[0]) * 3 // 2)

        return re.sub(r"\{\w+\}|[A-Za-z]+", word, super().template(template, count))

    def series(self, items, joiner):
        return ", ".join(items)


def board_picture(kind, finished, language):
    puzzle, texts = puzzle_of(kind), {"antimagic": UNIQUE, "kakuro": SMALL, "wordsearch": PLAIN}
    board = puzzle.read(texts[kind]) if kind in texts else row("B1 DR DR B1")
    hints = list(puzzle.walkthrough(board, Budget()))
    for hint in hints if finished else hints[:1]:
        board = puzzle.play(board, hint.move, 0).board
    return draw_board(kind, board, Scene(("",), Marks() if finished else hints[1].stages[-1].marks, language))


TOP = card_of(BLUE, DRAW_TWO)
SEATS = (SeatView("", 7, score=499), SeatView("BO", 1, computer=True, called_uno=True, score=1))
KINDS = ("antimagic", "kakuro", "mahjong", "wordsearch")
PICTURES = {
    **{f"{kind} {end}": partial(board_picture, kind, end) for kind in KINDS for end in (False, True)},
    "table": partial(draw_table, TableView(WILD, NO_COLOUR, False, SEATS, 0, penalty=16)),
    "won table": partial(draw_table, TableView(WILD, BLUE, True, SEATS, None, winner=0)),
    "hand": partial(draw_hand, HandView((TOP, TOP, 3, WILD), frozenset({TOP}), TOP, BLUE, True, WILD, 16)),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_in_its_readers_language_and_no_later_one_is(name):
    before, wordy, after = (PICTURES[name](language) for language in (ENGLISH, Wordy(), ENGLISH))
    assert before == after
    assert wordy.png != before.png
    assert re.findall("[a-z]{2,}", f"{wordy.alt} {wordy.text}") == []
    english, longer = (Image.open(BytesIO(picture.png)).convert("RGB") for picture in (before, wordy))
    left, _, right, _ = ImageChops.difference(english, longer).getbbox()
    assert left > 4 and right < english.width - 4
