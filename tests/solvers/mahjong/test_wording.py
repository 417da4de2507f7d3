import re
from random import Random

import msgspec
import pytest

from bot.resources import ASSETS
from solvers.mahjong.puzzle import PUZZLE
from solvers.mahjong.rules import labels_of
from solvers.puzzle import Event, PuzzleError
from tests.solvers.mahjong.samples import heap, row, unhurried
from tests.solvers.told import told
from tests.solvers.wordless import Wordless


def test_it_offers_the_layouts_that_there_are():
    layout, difficulty = PUZZLE.options(ASSETS)
    assert (difficulty.name, difficulty.choices) == ("difficulty", ("easy", "medium", "hard"))
    assert (layout.name, list(layout.choices)) == ("layout", ASSETS.names("layouts"))
    assert {"mini", "pyramid", "turtle"} < set(layout.choices)
    assert [Wordless().word(PUZZLE.grade(name)) for name in layout.choices] == [""] * len(layout.choices)


@pytest.mark.parametrize(
    ("moves", "deed"),
    [
        ("AB AK", "removed AB and AK (Flower)"),
        ("AB AK, AC AH", "removed AB and AK (Flower), then AC and AH (Red Dragon)"),
        ("AB AK, AC AH, AD AG, AE AF", "removed 4 pairs"),
    ],
)
def test_a_move_is_told_from_its_stored_event(moves, deed):
    played = PUZZLE.play(row("F1 DR B1 C2 C2 B1 DR F3"), moves, 0)
    event = msgspec.json.decode(msgspec.json.encode(played.event), type=Event)
    assert (PUZZLE.tell(event, "Ana"), PUZZLE.tell(event, None)) == (f"Ana {deed}.", f"You {deed}.")


def test_only_a_stuck_board_offers_a_reshuffle():
    stuck = row("B1 B2 B1 B2")
    assert [action.name for action in PUZZLE.actions(stuck)] == ["shuffle"]
    played = PUZZLE.act("shuffle", stuck, 0, Random(1), unhurried())
    assert told(PUZZLE, played) == "reshuffled the 4 tiles that are left"
    assert not PUZZLE.actions(played.board)
    assert told(PUZZLE, PUZZLE.undo(played.board, 0)) == "took back the reshuffle"
    with pytest.raises(PuzzleError, match="cannot be done"):
        PUZZLE.act("juggle", stuck, 0, Random(1), unhurried())


def test_every_word_is_in_a_template():
    for seed in range(40):
        board = heap(seed)
        labels, solution = labels_of(board), PUZZLE.solve(board, unhurried())
        said = [PUZZLE.heading(board), PUZZLE.progress(board), solution.text, solution.message]
        said += [PUZZLE.hint(board, unhurried(), label).text for label in (None, *labels[:2])]
        said += [PUZZLE.check(board, unhurried()).text]
        for moves in (" ".join(labels[:2]), " ".join(labels[-4:]), "B1 Q", ""):
            try:
                said.append(PUZZLE.tell(PUZZLE.play(board, moves, 0).event, None))
            except PuzzleError as error:
                said.append(error.text)
        assert not [text for text in said if re.search("[a-z]", Wordless().word(text))]
