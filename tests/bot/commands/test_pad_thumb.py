"""A pad does what its member meant: Undo, Check, hints that stay, and votes."""

import pytest

from tests.bot.commands.test_pad import TILES, cursor, kakuro
from tests.bot.room import ANA, BUDI, CITRA, HOUR, buttons

WORDS = "C A T S / O X E U / W I N N / / CAT / COW / SUN"


async def alt(pad):
    return (await pad.picture()).alt


async def hints_used(room, message):
    return (await room.sitting(message)).hints_used


async def test_undo_takes_back_pencil_marks_and_their_clearing_before_any_digit(room):
    pad = await room.tap(ANA, await kakuro(room, private=True), "1", "Notes", "3", "4", "Clear", "↓")
    await room.restart()
    for notes in ("C2 (3 4)", "C2 (3)"):
        pad = await room.tap(ANA, pad, "Undo")
        assert notes in await alt(pad) and cursor(pad) == "C2" and "1 of 4" in pad.text
    pad = await room.tap(ANA, pad, "Undo")
    assert "notes" not in await alt(pad) and "1 of 4" in pad.text
    pad = await room.tap(ANA, pad, "Undo")
    assert "0 of 4" in pad.text and cursor(pad) == "B2"


async def test_check_puts_the_cursor_on_a_mistake_which_stays_marked_until_it_is_mended(room):
    pad = await kakuro(room, private=True)
    await room.say(ANA, "answer", move="B2 2, C2 3, C3 8")
    pad = await room.tap(ANA, pad, "More", "Check")
    assert cursor(pad) == "B2"
    marked = await room.tap(ANA, pad, "↓", "↑")
    assert "Still to mend: B2 and C3" in marked.text and "Marked wrong: B2 and C3" in await alt(marked)
    pad = await room.tap(ANA, marked, "Clear")
    assert "You cleared B2" in pad.text and "Still to mend: C3" in pad.text
    pad = await room.tap(ANA, pad, "1")
    assert cursor(pad) == "C3" and "mend" not in (await room.tap(ANA, pad, "9")).text


@pytest.mark.parametrize("between", [(), ("↓", "2")])
async def test_a_check_and_a_hint_on_the_same_mistake_count_once(room, between):
    pad = await room.tap(ANA, await kakuro(room, private=True), "3", "More", "Check", *between)
    pad = await room.tap(ANA, pad, "Hint", "Tell me more", "Back", "More", "Check")
    assert await hints_used(room, pad) == 1
    await room.tap(ANA, pad, "2", "More", "Check")
    assert await hints_used(room, pad) == 2


@pytest.mark.parametrize("label", ["Tell me more", "Hint"])
async def test_a_hint_whose_word_someone_else_found_is_replaced_for_nothing(room, label):
    board = await room.say(ANA, "puzzle import", kind="wordsearch", text=WORDS)
    hint = await room.press(ANA, board, "Hint")
    await room.say(BUDI, "answer", move="A1 C1")
    assert "CAT" in hint.text and "COW" in (await room.press(ANA, board if label == "Hint" else hint, label)).text
    assert await hints_used(room, board) == 1
    await room.say(ANA, "answer", move="A1 A3")
    await room.press(ANA, board, "Hint")
    assert await hints_used(room, board) == 2


async def test_a_hint_stays_above_the_keys_until_its_move_is_made(room):
    pad = await room.say(ANA, "puzzle import", kind="wordsearch", text=WORDS, private=True)
    pad = await room.tap(ANA, pad, "Hint", "Back", "D", "1", "↓")
    assert "1 of 3" in pad.text and "CAT starts in" in pad.text and "Marked: the block" in await alt(pad)
    pad = await room.tap(ANA, pad, "A", "1", "→")
    assert "You found CAT" in pad.text and "💡" not in pad.text and "Marked" not in await alt(pad)


async def test_a_hint_about_a_mistake_goes_when_the_cell_is_written_over(room):
    pad = await room.tap(ANA, await kakuro(room, private=True), "3", "Hint", "Tell me more", "Tell me more", "Back")
    assert "is wrong" in pad.text and "💡" not in (await room.tap(ANA, pad, "1")).text


def place_of(label, pad):
    """Its row from the top and from the foot, and its place in that row."""
    row, place = next((r, p) for r, row in enumerate(pad.rows) for p, key in enumerate(row) if key.label == label)
    return row, len(pad.rows) - row, place, len(pad.rows[row])


async def test_undo_keeps_its_place_on_a_stuck_mahjong(room):
    pad = await room.say(ANA, "puzzle import", kind="mahjong", text=TILES, private=True)
    stuck = await room.tap(ANA, pad, "AF", "AG")
    assert stuck.rows[0][1].id.startswith("1:pad:")  # by which the playground lays it out as a pad
    assert place_of("Undo", stuck) == place_of("Undo", await room.tap(ANA, stuck, "Undo"))


async def test_back_keeps_its_place_in_a_word_search(room):
    pad = await room.say(ANA, "puzzle import", kind="wordsearch", text=WORDS, private=True)
    chosen = await room.tap(ANA, pad, "A")
    assert place_of("Back", chosen) == place_of("Back", await room.tap(ANA, chosen, "Back"))


async def test_a_vote_to_give_up_can_be_withdrawn(room):
    board = await kakuro(room)
    await room.tap(CITRA, board, "Play")
    voted = await room.tap(BUDI, board, "Play", "More", "Give up", "Yes, give up")
    assert "Voting to give up: Budi" in room.public().text
    assert "Withdraw my vote" in buttons(await room.tap(BUDI, voted, "Back", "More"))
    assert "Withdraw my vote" in buttons(await room.press(BUDI, board, "Give up"))
    await room.press(BUDI, voted, "Withdraw my vote")
    assert "Voting" not in room.public().text
    assert "1 of the 3" in (await room.tap(CITRA, board, "Give up", "Yes, give up")).text


async def test_pencil_marks_keep_a_shared_board_from_being_replaced(room):
    board = await kakuro(room)
    await room.tap(BUDI, board, "Play", "Notes", "3")
    await room.wait(HOUR)
    assert "still in play" in (await kakuro(room, CITRA)).text
    await room.tap(BUDI, room.panel(BUDI), "4")
    assert "1 of the 2" in (await room.tap(CITRA, board, "Give up", "Yes, give up")).text


async def test_a_second_tap_on_give_up_does_not_confirm_it(room):
    more = await room.tap(ANA, await kakuro(room, private=True), "More")
    question = await room.tap(ANA, more, "Give up")
    top, foot, place, _ = place_of("Give up", more)
    yes_top, yes_foot, yes_place, _ = place_of("Yes, give up", question)
    assert (top, place) != (yes_top, yes_place) and foot != yes_foot
