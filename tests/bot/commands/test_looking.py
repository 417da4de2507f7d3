"""Boards too large to be read whole on a phone, as the channel sees them."""

import re

from tests.bot.render.samples import kakuro_text
from tests.bot.room import ADMIN, ANA, BUDI, buttons

ARROWS = {"◀", "▲", "▼", "▶"}


async def shown(message):
    picture = await message.picture()
    assert picture.least_width <= 360
    return re.search(r"Only (\w+) to (\w+) is shown", picture.alt).groups()


async def imported(room, text):
    return await room.submit(ANA, await room.say(ANA, "puzzle import"), text)


async def test_the_public_picture_follows_the_latest_move_and_goes_back_with_undo(room):
    board = await imported(room, kakuro_text(20))
    assert await shown(board) == ("A1", "K11")
    await room.say(BUDI, "answer", move="U21 1")
    assert await shown(room.public()) == ("K11", "U21")
    await room.press(BUDI, room.public(), "Undo")
    assert await shown(room.public()) == ("A1", "K11")


async def test_arrows_reach_every_corner_in_private_and_outlast_a_restart(room):
    board = await imported(room, kakuro_text(20))
    assert ARROWS & set(buttons(board)) == {"▼", "▶"}
    before, look = await room.dump(), await room.press(BUDI, board, "▶")
    assert look.viewer == BUDI.id and not room.response.updates and await shown(look) == ("F1", "P11")
    await room.restart()
    for arrow, corners in (("▶", ("K1", "U11")), ("▼▼", ("K11", "U21")), ("◀◀", ("A11", "K21"))):
        look = await room.tap(BUDI, look, *arrow)
        assert room.response.in_place and await shown(look) == corners and arrow[0] not in buttons(look)
    assert await room.dump() == before
    assert "Undo" in buttons(await room.press(BUDI, look, "Play"))


async def test_the_solution_of_a_large_board_can_be_looked_over_until_it_is_removed(room):
    board = await imported(room, kakuro_text(14))
    await room.press(ANA, await room.press(ANA, board, "Give up"), "Yes, give up")
    ended = room.public()
    look = await room.press(BUDI, ended, "▼")
    assert await shown(look) == ("A5", "K15") and "solved" in (await look.picture()).alt
    await room.press(ADMIN, await room.say(ADMIN, "puzzle remove"), "Remove it")
    assert (await room.press(BUDI, ended, "▼")).picture is None


async def test_a_large_word_search_is_shown_round_the_latest_word(room):
    rows = [("BCDFHJK" * 6)[row % 7 :][:30] for row in range(29)] + ["BCDFHJK" * 3 + "TIGERLION"]
    board = await imported(room, "\n".join(map(" ".join, rows)) + "\n\nTIGER\nLION")
    await room.say(ANA, "answer", move="V30 Z30")
    assert await shown(board) == ("A1", "T20") and await shown(room.public()) == ("K11", "AD30")


async def test_a_board_that_fits_has_no_arrows_and_a_long_list_is_in_its_text(room):
    board = await room.say(ANA, "puzzle wordsearch", size=25)
    words = [word.label for word in (await room.sitting(board)).state.board.words]
    assert not ARROWS & set(buttons(board)) and len(words) > 20 and all(word in board.text for word in words)
