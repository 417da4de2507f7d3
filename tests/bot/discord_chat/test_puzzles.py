"""The puzzles through discord.py: commands, buttons, forms, menus and files."""

import pytest

from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget
from tests.bot.discord_chat.simulation import alt, labels
from tests.standin.model import PATIENCE

SMALL = {
    "wordsearch": {"size": 8, "words": "tiger, otter, heron, gecko"},
    "kakuro": {"size": 5, "difficulty": "easy"},
    "antimagic": {"size": 4, "difficulty": "easy"},
    "mahjong": {"layout": "mini"},
}
KAKURO = puzzle_of("kakuro").text_example


async def moves_left(sim, message):
    sitting = await sim.sitting(message)
    return [hint.move for hint in sitting.puzzle.walkthrough(sitting.state.board, Budget(PATIENCE)) if hint.move]


async def answer_in_form(member, message, move):
    return await member.submit_modal(await member.click(message, label="Answer"), {"0": move})


@pytest.mark.parametrize("kind", KINDS)
async def test_board_is_solved_together_by_command_form_and_hint(sim, kind):
    board = (await sim.ani.slash(sim.channel, f"puzzle {kind}", **SMALL[kind])).response
    assert (await board.attachments[0].read()).startswith(b"\x89PNG")
    pictures = [alt(board)]

    await sim.ani.slash(sim.channel, "answer", move=(await moves_left(sim, board))[0])
    pictures.append(alt(board))
    await sim.ani.click(board, label="Undo")
    assert alt(board) == pictures[0]
    await answer_in_form(sim.budi, board, (await moves_left(sim, board))[0])
    assert alt(board).replace("Budi", "Ani") == pictures[1] != pictures[0]
    pictures.append(alt(board))
    assert (await sim.budi.click(board, label="Check")).ephemeral

    await sim.restart()
    hint = (await sim.budi.click(board, label="Hint")).response
    while "Tell me more" in labels(hint):
        await sim.budi.click(hint, label="Tell me more")
    await sim.budi.click(hint, label="Play it")
    assert alt(board) not in pictures

    await answer_in_form(sim.ani, board, ", ".join(await moves_left(sim, board)))
    assert "Solved" in board.content
    first, news = sim.public()
    assert first.id == board.id
    assert all(words in news.content for words in ("is solved", "Ani", "Budi"))


async def test_mahjong_is_cleared_on_a_pad(sim):
    text = "0 0 0 B1 / 4 0 0 B1 / 8 0 0 DR / 12 0 0 DR / 16 0 0 C5 / 20 0 0 C5"
    board = (await sim.ani.slash(sim.channel, "puzzle import", kind="mahjong", text=text)).response
    pad = (await sim.budi.click(board, label="Play")).response
    for tile in " ".join(await moves_left(sim, board)).split():
        await sim.budi.click(pad, label=next(label for label in labels(pad) if label.startswith(tile)))
    assert pad.ephemeral
    assert "Solved" in board.content


async def test_private_board_leaves_the_channel_empty(sim):
    panel = (await sim.ani.slash(sim.channel, "puzzle kakuro", private=True, **SMALL["kakuro"])).response
    assert "no board" in (await sim.budi.slash(sim.channel, "hint")).response.content
    await sim.ani.click(panel, label="More")
    await answer_in_form(sim.ani, panel, ", ".join(await moves_left(sim, panel)))
    assert "Solved" in panel.content
    assert panel.ephemeral
    assert sim.public() == []


async def test_bad_move_and_solution_are_private_and_leave_the_board_alone(sim):
    board = (await sim.ani.slash(sim.channel, "puzzle import", kind="kakuro", text=KAKURO)).response
    shown = alt(board)
    refusal = await answer_in_form(sim.ani, board, "Z99 1")
    solution = await sim.budi.slash(sim.channel, "solve")
    assert refusal.ephemeral
    assert "Z99" in refusal.response.content
    assert solution.ephemeral
    assert alt(solution.response) != shown == alt(board)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
async def test_attached_puzzle_is_solved_or_played(sim, encoding):
    file = ("puzzle.txt", KAKURO.encode(encoding))
    solved = await sim.ani.slash(sim.channel, "solve", kind="kakuro", file=file)
    assert solved.ephemeral
    assert "only solution" in solved.response.content
    await sim.ani.slash(sim.channel, "puzzle import", kind="kakuro", file=file)
    assert "Kakuro" in alt(sim.public()[0])


@pytest.mark.parametrize(
    ("data", "words"), [(b"." * 300_000, "256 KB"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture")], ids=["huge", "png"]
)
async def test_unusable_attachment_is_refused_privately(sim, data, words):
    await sim.ani.slash(sim.channel, "puzzle import", kind="kakuro", file=("puzzle.txt", data))
    assert words in sim.private(sim.ani)[0].content
    assert sim.public() == []


async def test_pasted_puzzle_comes_through_a_form_even_across_a_restart(sim):
    solving = await sim.ani.slash(sim.channel, "solve", kind="kakuro")
    importing = await sim.budi.slash(sim.channel, "puzzle import", kind="kakuro")
    await sim.restart()
    assert "only solution" in (await sim.ani.submit_modal(solving, {"0": KAKURO})).response.content
    await sim.budi.submit_modal(importing, {"0": KAKURO})
    assert "Answer" in labels(sim.public()[0])


async def test_show_moves_the_board_and_giving_up_ends_it(sim):
    await sim.ani.slash(sim.channel, "puzzle import", kind="kakuro", text=KAKURO)
    board = (await sim.ani.slash(sim.channel, "puzzle show")).response
    assert [message.id for message in sim.public()] == [board.id]
    await sim.ani.click((await sim.ani.click(board, label="Give up")).response, label="Yes, give up")
    assert "Given up" in board.content


async def test_daily_is_the_same_private_board_for_all_and_a_finish_is_announced(sim):
    anis, budis = [(await who.slash(sim.channel, "daily", kind="antimagic")).response for who in (sim.ani, sim.budi)]
    for who, page in ((sim.ani, anis), (sim.budi, budis)):
        await who.click(page, label="Start")
    assert alt(anis) == alt(budis)
    assert sim.public() == []
    await sim.ani.click(anis, label="More")
    await answer_in_form(sim.ani, anis, ", ".join(await moves_left(sim, anis)))
    [news] = sim.public()
    assert "🥇 Ani" in news.content
    assert not news.attachments
    assert (await sim.member("Citra").click(news, label="Play")).ephemeral
    assert "Ani" in (await sim.budi.slash(sim.channel, "leaderboard", game="daily")).response.content


async def test_daily_post_goes_out_once_at_its_time(sim):
    admin = sim.member("Admin", manage_guild=True)
    await admin.slash(sim.channel, "settings", daily_channel=sim.channel, daily_time="09:00", time_zone="UTC")
    await sim.wait(3000)  # the simulation starts at 08:00
    assert sim.public() == []
    await sim.wait(700)
    await sim.restart()
    [post] = sim.public()
    assert labels(post) == ["Play"]
