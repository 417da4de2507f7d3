"""What is too small to read in a picture goes in the text, and with pictures off everything does."""

import re
from io import BytesIO

import pytest
from PIL import Image

from bot.storage.preferences import Preference
from solvers.catalogue import KINDS
from tests.bot.commands.test_pad import kakuro
from tests.bot.commands.test_pad_thumb import WORDS
from tests.bot.room import ANA, BUDI, buttons


@pytest.fixture
async def unsighted(room):
    await room.services.preferences.save(ANA.id, Preference(pictures=False))
    return room


@pytest.mark.parametrize("kind", KINDS)
async def test_nothing_on_the_way_through_a_board_is_a_picture(unsighted, kind):
    room = unsighted
    pad = await room.click(ANA, await room.say(ANA, "help"), f"1:board.new:0:{kind}")
    first = len(room.sent) - 1
    await room.say(ANA, "solve")
    ending = await room.tap(ANA, pad, "Hint", "Back", "More", "Rules", "Back", "More", "Give up", "Yes, give up")
    assert not any(message.picture or "```" in message.text for message in room.sent[first:])
    assert "Here is the solution.\n" in ending.text and "…" not in pad.text


async def test_a_kakuro_gives_the_cursors_runs_first_with_their_notes(unsighted):
    pad = await unsighted.tap(ANA, await kakuro(unsighted, private=True), "1", "Notes", "3", "Notes")
    assert pad.text.splitlines()[-4:] == [
        "4 across, B2 to C2: 1, C2 blank (notes: 3).",
        "12 down, C2 to C3: C2 blank (notes: 3), C3 blank.",
        "3 down, B2 to B3: 1, blank.",
        "11 across, B3 to C3: empty.",
    ]


async def test_a_word_search_is_spelt_out_and_only_for_the_member_who_asked(unsighted):
    board = await unsighted.say(ANA, "puzzle import", kind="wordsearch", text=WORDS)
    pad = await unsighted.tap(ANA, board, "Play", "D", "2")
    assert "Row 2: O X E U.\nColumn D: S U N.\nTo find: CAT, COW and SUN.\nRow 1: C A T S." in pad.text
    assert "← U E X O" in buttons(pad) and (await unsighted.press(BUDI, board, "Play")).picture
    assert "C A T S; O X E U" in (await board.picture()).alt


async def test_mahjong_keys_name_their_tiles_and_no_text_sorts_them_into_pairs(unsighted):
    tiles = "0 0 0 D3 / 2 0 0 DR / 4 0 0 B1 / 0 4 0 DR / 0 8 0 D3 / 0 12 0 B1"
    board = await unsighted.say(ANA, "puzzle import", kind="mahjong", text=tiles)
    pad = await unsighted.tap(ANA, board, "Play")
    assert list(buttons(pad))[:2] == ["AB · 3 Dots", "AD · 1 Bamboo"]
    free = "Free tiles: AB 3 Dots, AD 1 Bamboo, AE Red Dragon, AF 3 Dots, AG 1 Bamboo."
    assert free in pad.text and free in (await board.picture()).alt
    assert "in the way of: AC Red Dragon" in (await unsighted.tap(ANA, pad, "AB")).text


async def test_clues_are_in_the_text_and_a_pad_pages_through_them(room):
    words = ", ".join(f"{a}{b}ing = clue {a}{b}" for a in "bcd" for b in "aeiou")
    board = await room.say(ANA, "puzzle wordsearch", words=words)
    assert len(re.findall(r"- clue \w\w \(5\)", board.text)) == 15
    pad, seen = await room.press(ANA, board, "Play"), []
    for page in (1, 2, 3):
        seen += re.findall(r"- clue \w\w", pad.text)
        pad = await room.press(ANA, pad, f"Clues {page}/3")
    assert len(seen) == len(set(seen)) == 15


async def test_long_clues_are_fewer_to_a_page(room):
    words = ", ".join(f"{a}ing = a clue so long that it takes two lines {a}" for a in "bdkr")
    pad = await room.say(ANA, "puzzle wordsearch", words=words, private=True)
    assert pad.text.count("- a clue") == 3 and (await room.press(ANA, pad, "Clues 1/2")).text.count("- a clue") == 1


async def test_a_long_list_is_in_the_pads_text_and_loses_each_word_that_is_found(room):
    words = [f"{a}{b}ING" for a in "BCD" for b in "AEIOU"]
    pad = await room.say(ANA, "puzzle wordsearch", words=", ".join(words), private=True)
    assert re.findall(r"\w+ING", pad.text.splitlines()[-1]) == words
    pad = await room.say(ANA, "answer", move=(await room.moves_to_finish(pad))[0])
    found = re.search(r"You found (\w+)", pad.text)[1]
    assert re.findall(r"\w+ING", pad.text.splitlines()[-1]) == [word for word in words if word != found]
    picture = Image.open(BytesIO((await pad.picture()).png))
    assert picture.height <= picture.width


async def test_sums_are_read_out_without_shorthand(unsighted):
    square = "1 . 3 12\n15 9 . 10\n. 2 . 8\n14 6 11 ."
    pad = await unsighted.say(ANA, "puzzle import", kind="antimagic", text=square, private=True)
    assert "Row 1 has 16, and 1 blank. Column B has 17, and 1 blank.\nRow 1: 1, B1 blank, 3, 12." in pad.text
    assert "The A1–D4 diagonal has 10, and 2 blanks." in pad.text and "Sums still wanted" in pad.text
    assert not set("?╲╱…") & set(pad.text)
