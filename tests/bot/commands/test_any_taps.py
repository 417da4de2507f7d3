"""Two members press anything, on messages however old, and the board must hold."""

from random import Random

import pytest

from bot.chat import Form, Menu
from tests.bot.room import ANA, BUDI, HOUR

LARGEST = [
    ("puzzle wordsearch", {"size": 25, "shape": "heart"}),
    ("puzzle kakuro", {"size": 12, "difficulty": "easy"}),
    ("puzzle antimagic", {"size": 9, "difficulty": "blank"}),
    ("puzzle mahjong", {"layout": "turtle"}),
    ("puzzle import", {"kind": "antimagic", "text": "\n".join([". " * 12] * 12)}),
    ("puzzle import", {"kind": "wordsearch", "text": "\n".join(["CATDOGHEN" * 5] * 40) + "\n\nCAT\nDOG\nHEN"}),
]


def any_control(message, rng):
    row = rng.choice(message.rows)
    return (row.id, rng.choice(row.options).value) if isinstance(row, Menu) else (rng.choice(row).id,)


@pytest.mark.parametrize(("command", "options"), LARGEST)
async def test_any_tap_on_the_largest_boards_is_answered_on_the_pad(room, command, options):
    rng, board = Random(1), await room.say(ANA, command, **options)
    pads = {member: [await room.press(member, board, "Play")] for member in (ANA, BUDI)}
    for step in range(50):
        member = rng.choice((ANA, BUDI))
        pad = rng.choice(pads[member][-4:])
        control = any_control(pad, rng)
        if "quit.yes" in control[0] or ":learn." in control[0]:  # a lesson is a message of its own
            continue
        answer = await room.click(member, pad, *control)
        if not isinstance(answer, Form):
            assert room.response.in_place and answer.key == pad.key
            assert step % 5 or (await answer.picture()).png
            pads[member].append(answer)
        await room.wait(1)
        if step == 30:
            await room.restart(HOUR)
