"""Bringing a copy of one's own daily or race board."""

from itertools import combinations
from random import Random

import pytest

from bot.commands.records.fair_play import is_copy
from bot.resources import ASSETS
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget, Options
from tests.bot.commands.test_daily import open_daily
from tests.bot.commands.test_races import SMALL, begin
from tests.bot.room import ANA, BUDI, CITRA, DM, buttons


async def text_of(room, pad):
    sitting = await room.sitting(pad)
    return sitting.puzzle.write(sitting.state.board)


@pytest.mark.parametrize("kind", KINDS)
async def test_solving_a_copy_of_ones_daily_costs_what_solve_does(room, kind):
    pad = await open_daily(room, ANA, kind=kind)
    text = await text_of(room, pad)
    await room.say(ANA, "answer", move=(await room.moves_to_finish(pad))[0])
    question = await room.say(ANA, "solve", kind=kind, text=text)
    assert question.picture is None and question.text == (await room.say(ANA, "solve")).text
    await room.press(ANA, question, "Show the solution")
    await room.finish(ANA, pad)
    assert "Ana" not in (await room.say(ANA, "leaderboard", game="daily")).text


async def test_every_way_of_bringing_a_racers_board_asks_them_to_retire(room):
    _, (pad, _) = await begin(room, ANA, BUDI)
    text = await text_of(room, pad)
    reading = await room.say(ANA, "Help me with this", text=text)
    answers = [await room.press(ANA, reading, label) for label in ("Hint", "Play", "Solve")]
    answers += [await room.say(ANA, command, text=text) for command in ("solve", "puzzle import")]
    assert all(answer.picture is None and "Yes, give up" in buttons(answer) for answer in answers)
    elsewhere = await room.say(ANA, "solve", DM, text=text)
    assert elsewhere.picture is None and "another server" in elsewhere.text
    assert (await room.say(CITRA, "solve", text=text)).picture
    await room.finish(ANA, pad)
    assert (await room.say(ANA, "solve", text=text)).picture


@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_may_be_partly_played_and_other_boards_are_not_copies(kind):
    puzzle, options = puzzle_of(kind), Options(difficulty="easy", **SMALL[kind])
    boards = [puzzle.generate(options, Random(seed), Budget(), ASSETS).board for seed in range(5)]
    assert not any(is_copy(kind, *pair) for pair in combinations(boards, 2))
    played = boards[0]
    for hint in list(puzzle.walkthrough(played, Budget()))[:3]:
        played = puzzle.play(played, hint.move, 0).board
    assert is_copy(kind, puzzle.read(puzzle.write(played)), boards[0]) and is_copy(kind, boards[0], played)


def test_a_cropped_and_misread_grid_is_still_a_copy():
    puzzle = puzzle_of("wordsearch")
    board = puzzle.generate(Options(size=12), Random(1), Budget(), ASSETS).board
    grid = "\n".join(" ".join(row[2:].replace("O", "Q")) for row in board.rows[1:])
    assert is_copy("wordsearch", puzzle.read(f"{grid}\n\nCAT"), board)
