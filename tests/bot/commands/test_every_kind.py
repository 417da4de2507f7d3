"""What every kind of puzzle must do. tests/fifth runs this for a toy kind too, so nothing here may name a kind."""

from collections import deque
from random import Random

import msgspec
import pytest

from bot.chat import Click, Menu
from bot.commands.core.controls import control_id
from bot.kinds import DECLARED, PRINTABLE
from bot.resources import ASSETS
from solvers.catalogue import KINDS, puzzle_of
from solvers.pad import KeyMenu, View
from solvers.puzzle import Budget, Options, PuzzleError
from tests.bot.paper.reading_back import pages_of
from tests.bot.room import ANA, BUDI, HERE, buttons

pytestmark = pytest.mark.parametrize("kind", KINDS)


async def first_pad(room, kind):
    return await room.ask(Click(ANA, HERE, control_id("board.new", 0, kind)))


def keys_of(pad):
    rows = [row.keys if isinstance(row, KeyMenu) else row for row in pad.rows]
    return [key.id for row in (*rows, pad.spare) for key in row if not key.disabled]


def taps_to(puzzle, board, view, wanted):
    """The fewest keys that turn the board into the wanted one."""
    routes, seen = deque([(view, ())]), set()
    while routes:
        view, route = routes.popleft()
        for key in keys_of(puzzle.pad(board, view)):
            tap = puzzle.tap(board, view, key)
            if tap.move and leads_to(puzzle, board, tap.move) == wanted:
                return (*route, key)
            if not tap.move and not tap.view.notes and (state := msgspec.json.encode(tap.view)) not in seen:
                seen.add(state)
                routes.append((tap.view, (*route, key)))
    raise AssertionError("No taps make this move.")


def leads_to(puzzle, board, move):
    try:
        after = puzzle.play(board, move, 0).board
    except PuzzleError:
        return None
    return puzzle.write(after), puzzle.progress(after)


def control_for(message, key):
    """The arguments of a click on the button, or the menu's option, that carries this key."""
    for row in message.rows:
        if isinstance(row, Menu) and key in [option.value for option in row.options]:
            return row.id, key
    return next(
        (button.id,)
        for row in message.rows
        if not isinstance(row, Menu)
        for button in row
        if button.id.endswith(f":{key}")
    )


def test_it_is_declared_and_a_seed_gives_a_board_that_survives_text_and_storage(kind):
    puzzle = puzzle_of(kind)
    assert DECLARED[kind].puzzle() is puzzle and puzzle.kind == kind
    board, again = (puzzle.generate(Options(), Random(1), Budget(120), ASSETS).board for _ in range(2))
    assert board == again == msgspec.json.decode(msgspec.json.encode(board), type=puzzle.board_type)
    assert puzzle.write(puzzle.read(puzzle.write(board))) == puzzle.write(board)
    solution = puzzle.solve(board, Budget(120))
    assert solution.status == "solved" and not puzzle.is_solved(board)


async def test_a_hinted_move_can_be_made_by_taps_and_undone(room, kind):
    pad, puzzle = await first_pad(room, kind), puzzle_of(kind)
    board = (await room.sitting(pad)).state.board
    wanted = leads_to(puzzle, board, puzzle.hint(board, Budget(120)).move)
    for key in taps_to(puzzle, board, View(), wanted):
        pad = await room.click(ANA, pad, *control_for(pad, key))
    played = (await room.sitting(pad)).state.board
    assert (puzzle.write(played), puzzle.progress(played)) == wanted
    assert puzzle.progress(puzzle.undo(played, 0).board) == puzzle.progress(board) != puzzle.progress(played)
    picture = await pad.picture()
    assert picture.png.startswith(b"\x89PNG") and picture.alt and picture.text


async def test_hints_alone_finish_it(room, kind):
    pad = await first_pad(room, kind)
    for _ in await room.moves_to_finish(pad):
        pad = await room.press(ANA, pad, "Hint")
        while "Play it" not in buttons(pad):
            pad = await room.press(ANA, pad, next(iter(buttons(pad))))
        pad = await room.press(ANA, pad, "Play it")
    assert "Solved" in pad.text and buttons(pad)


async def test_it_can_be_raced(room, kind):
    race = await room.press(BUDI, await room.say(ANA, "puzzle race", kind=kind), "Join")
    race = await room.press(ANA, race, "Start")
    for member in (BUDI, ANA):
        await room.wait(10)
        await room.finish(member, await room.press(member, race, "Play"))
    await room.wait(5)
    assert "Budi wins the race" in room.public(part="podium").text


async def test_it_is_printed_with_its_key_or_else_refused(room, kind):
    answer = await room.say(ANA, "puzzle print", kind=kind)
    if kind in PRINTABLE:
        assert len(pages_of(answer.document.data)) == 2
    else:
        assert not answer.document and "can be" in answer.text


async def test_its_text_is_known_for_what_it_is_and_can_be_played(room, kind):
    puzzle = puzzle_of(kind)
    text = puzzle.write((await room.sitting(await first_pad(room, kind))).state.board)
    sitting = await room.sitting(await room.say(ANA, "puzzle import", text=text, private=True))
    assert sitting.game.kind == kind and puzzle.write(sitting.state.board) == text
