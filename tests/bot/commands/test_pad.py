import asyncio
import re

import pytest

from bot.chat import Command, Later, Member
from bot.commands.puzzles import views
from bot.workers import InlineWorkers
from tests.bot.commands.test_daily import open_daily
from tests.bot.room import ADMIN, ANA, BUDI, CITRA, HERE, HOUR, NEXT_DOOR, buttons, menu
from tests.solvers.mahjong.samples import free_pairs

# Its one solution: B2 1, C2 3, B3 2, C3 9.
KAKURO = "# 3\\ 12\\ / \\4 . . / \\11 . ."
TILES = "0 0 0 B1 / 2 0 0 B2 / 4 0 0 B1 / 6 0 0 B2 / 0 4 0 B1 / 0 8 0 B1"


async def kakuro(room, member=ANA, place=HERE, **options):
    return await room.say(member, "puzzle import", place, kind="kakuro", text=KAKURO, **options)


def cursor(pad):
    return re.search(r"\*\*([A-Z]\d+)\*\*", pad.text)[1]


async def test_taps_sent_without_waiting_all_count_in_order(room):
    pad = await kakuro(room, private=True)
    answers = await asyncio.gather(*(room.press(ANA, pad, key) for key in ("1", "7", "Undo", "3", "9", "2")))
    assert [cursor(answer) for answer in answers[:-1]] == ["C2", "C3", "C2", "C3", "B3"]
    assert "Solved" in answers[-1].text
    assert [answer.revision for answer in answers] == sorted({answer.revision for answer in answers})


async def test_a_cursor_is_the_members_own_and_survives_a_restart_without_touching_the_board(room):
    board = await kakuro(room)
    anas, budis = [await room.press(member, board, "Play") for member in (ANA, BUDI)]
    assert anas.viewer == ANA.id and not room.response.in_place
    before = await room.sql("SELECT * FROM games")
    moved = await room.tap(ANA, anas, "↓")
    assert room.response.in_place and not room.response.updates and moved.revision > anas.revision
    assert await room.sql("SELECT * FROM games") == before
    await room.restart(HOUR)
    assert "2 in B3" in (await room.tap(ANA, anas, "2")).text
    assert "1 in B2" in (await room.tap(BUDI, budis, "1")).text


async def test_anothers_move_refreshes_pads_without_closing_what_they_show(room):
    board = await kakuro(room)
    await room.tap(ANA, board, "Play", "More")
    hint = await room.tap(CITRA, board, "Play", "Hint")
    await room.tap(BUDI, board, "Play", "1")
    assert [(update.viewer, update.viewer in room.could_wait) for update in room.response.updates] == [
        (None, False),
        (ANA.id, True),
        (CITRA.id, True),
    ]
    assert "Budi put 1" in room.panel(ANA).text and list(buttons(room.panel(ANA))) == [
        "Rules",
        "Give up",
        "Answer",
        "Check",
        "Back",
    ]
    assert room.panel(CITRA).text == hint.text and (await room.panel(CITRA).picture()).png != (await hint.picture()).png
    await room.wait(14 * 60)
    await room.tap(CITRA, hint, "Back")
    await room.wait(2 * 60)
    await room.finish(BUDI, board)
    assert "Solved" in room.panel(CITRA).text and "Solved" not in room.panel(ANA).text


async def test_a_move_builds_only_the_movers_pad(room, monkeypatch):
    board = await kakuro(room)
    for number in range(5):
        await room.tap(Member(number + 1, "Guest"), board, "Play")
    built, pad_of = [], views.pad_of
    monkeypatch.setattr(
        views, "pad_of", lambda sitting, member, screen: built.append(member) or pad_of(sitting, member, screen)
    )
    response = await room.app.handle(Command(ANA, HERE, "answer", {"move": "B2 1"}))
    assert built == [ANA.id] and sum(isinstance(update, Later) for update in response.updates) == 5


async def test_a_half_chosen_word_outlasts_anothers_move_and_a_restart(room):
    board = await room.say(ANA, "puzzle import", kind="wordsearch", text="C A T / O X E / W I N / / CAT / COW / WIN")
    await room.tap(ANA, board, "Play", "A", "1")
    await room.say(BUDI, "answer", move="A3 C3")
    await room.restart()
    assert "CAT" in (await room.tap(ANA, room.panel(ANA), "→")).text and "2 of 3" in room.public().text


async def test_a_hint_shows_one_stage_and_one_row_and_moves_the_cursor(room):
    await kakuro(room, private=True)
    pads = [await room.say(ANA, "hint", cell="C3")]
    while "Tell me more" in buttons(pads[-1]):
        pads.append(await room.press(ANA, pads[-1], "Tell me more"))
    assert all(len(pad.rows) == 1 and pad.text.count("\n") == 2 for pad in pads)
    assert "9 in C3" in (await room.tap(ANA, pads[-1], "Back", "9")).text


async def test_the_cursor_moves_on_from_a_cell_that_a_hint_or_a_typed_move_filled(room):
    pad = await room.tap(ANA, await kakuro(room, private=True), "Hint", "Tell me more", "Tell me more")
    hinted, played = cursor(pad), await room.press(ANA, pad, "Play it")
    typed = await room.say(ANA, "answer", move=f"{cursor(played)} 5")
    assert len({hinted, cursor(played), cursor(typed)}) == 3
    assert cursor(await room.tap(ANA, typed, "Undo", "Undo")) == hinted


async def test_a_pad_says_you_to_whoever_moved(room):
    board = await kakuro(room)
    await room.tap(ANA, board, "Play")
    assert "You put 1" in (await room.tap(BUDI, board, "Play", "1")).text
    assert "Budi put 1" in room.panel(ANA).text and "Budi put 1" in room.public().text


class HeldWorkers(InlineWorkers):
    """Searches wait until they are let go."""

    def __init__(self):
        super().__init__()
        self.asked, self.let_go = asyncio.Event(), asyncio.Event()

    async def search(self, work, **options):
        self.asked.set()
        await self.let_go.wait()
        return await super().search(work, **options)


@pytest.mark.parametrize(
    ("label", "said"), [("Hint", "Hint"), ("Yes, give up", "Given up"), ("Reshuffle", "nothing changed")]
)
async def test_a_waiting_search_does_not_hold_the_board(room, label, said):
    board = await room.say(ANA, "puzzle import", kind="mahjong", text=TILES)
    sitting = await room.sitting(board)
    await room.say(ANA, "answer", move=free_pairs(sitting.state.board)[-1])
    stuck = room.public()
    control = await room.press(ANA, stuck, "Give up") if "give up" in label else stuck
    room.services.workers = workers = HeldWorkers()
    waiting = asyncio.create_task(room.press(ANA, control, label))
    async with asyncio.timeout(60):
        await workers.asked.wait()
        assert "0 of 3" in (await room.press(BUDI, stuck, "Undo")).text
    workers.let_go.set()
    assert said in (await waiting).text


async def test_a_check_that_names_the_pair_that_lost_a_mahjong_board_counts_as_a_hint(room):
    pad = await room.say(ANA, "puzzle import", kind="mahjong", text=TILES, private=True)
    sitting = await room.sitting(pad)
    await room.tap(ANA, pad, "More", "Check")
    assert (await room.sitting(pad)).hints_used == 0
    await room.say(ANA, "answer", move=free_pairs(sitting.state.board)[-1])
    checked = await room.tap(ANA, pad, "More", "Check")
    assert "It was lost when" in checked.text and "Marked" not in (await checked.picture()).alt
    assert (await room.sitting(pad)).hints_used == 1


async def test_a_stuck_pad_keeps_its_last_row_and_offers_a_reshuffle(room):
    pad = await room.say(ANA, "puzzle import", kind="mahjong", text=TILES, private=True)
    stuck = await room.tap(ANA, pad, "AF", "AG")
    assert list(buttons(stuck)) == ["Reshuffle", "Hint", "Undo", "More"] and "No move is left" in stuck.text


async def test_themes_are_suggested_in_the_servers_language(room):
    await room.say(ADMIN, "settings", bot_language="indonesian")
    for command in ("puzzle wordsearch", "puzzle race", "puzzle print"):
        assert await room.app.suggest(command, "theme", "hew", {}, HERE.server) == ["hewan"]
        assert await room.app.suggest(command, "theme", "anim", {"language": "english"}, HERE.server) == ["animals"]


async def test_giving_up_promises_no_solution_when_the_search_finds_none(room):
    pad = await room.say(ANA, "puzzle antimagic", size=4, private=True)
    room.services.workers = InlineWorkers(-1)
    assert "could not find the solution" in (await room.tap(ANA, pad, "More", "Give up", "Yes, give up")).text


async def test_a_daily_names_its_day_in_words(room):
    assert "Daily puzzle, Monday 1 March" in (await open_daily(room, ANA, kind="mahjong")).text


async def test_an_undo_too_many_or_a_hint_already_played_is_answered_on_the_pad(room):
    board = await kakuro(room)
    assert "no move to take back" in (await room.tap(ANA, board, "Play", "Undo")).text and room.response.in_place
    hint = await room.tap(ANA, board, "Hint", "Tell me more", "Tell me more")
    await room.say(BUDI, "answer", move=(await room.moves_to_finish(board))[0])
    assert "already shows" in (await room.press(ANA, hint, "Play it")).text and room.response.in_place


async def test_a_bad_move_comes_back_to_be_mended(room):
    board = await kakuro(room)
    refusal = await room.submit(BUDI, await room.press(BUDI, board, "Answer"), "B2 1, Z9 3")
    assert refusal.viewer == BUDI.id and "off the board" in refusal.text
    form = await room.press(BUDI, refusal, "Edit")
    assert form.fields[0].value == "B2 1, Z9 3" and not (await room.press(ANA, board, "Answer")).fields[0].value
    await room.submit(BUDI, form, "B2 1, C2 3")
    assert not (await room.press(BUDI, board, "Answer")).fields[0].value


async def test_show_offers_every_open_board_and_answers_name_theirs(room):
    private = await kakuro(room, private=True)
    await open_daily(room, ANA, NEXT_DOOR, kind="mahjong")
    await kakuro(room, BUDI, private=True)
    await room.wait(1)
    shared = await kakuro(room)
    assert "Shared board" in (await room.say(ANA, "answer", move="Z9 1")).text
    chooser = await room.say(ANA, "puzzle show")
    assert [option.description.split()[0] for option in menu(chooser).options] == ["Shared", "Daily", "Private"]
    await room.wait(1)
    assert (await room.choose(ANA, chooser, str(private.key.game))).key == private.key
    for command, options in (("answer", {"move": "B2 1"}), ("answer", {"move": "Z9 1"}), ("hint", {}), ("solve", {})):
        assert f"Private board #{private.key.game}" in (await room.say(ANA, command, **options)).text.replace("\\", "")
    assert (await room.choose(ANA, chooser, str(shared.key.game))).key == shared.key
    assert (await room.say(CITRA, "puzzle show")).key == shared.key
    assert "someone else's" in (await room.choose(CITRA, chooser, str(private.key.game))).text


async def test_the_oldest_of_many_boards_can_be_reached(room, monkeypatch):
    monkeypatch.setattr("bot.commands.puzzles.limit.MOST_OPEN", 99)
    boards = []
    for _ in range(27):
        await room.wait(10)
        boards.append(await kakuro(room, private=True))
    older = await room.press(ANA, await room.say(ANA, "puzzle show"), "Older boards")
    assert menu(older).options[-1].value == str(boards[0].key.game)


async def test_commands_follow_a_daily_from_channel_to_channel_while_it_is_being_played(room):
    shared = await kakuro(room, BUDI)
    for place in (HERE, NEXT_DOOR, HERE, NEXT_DOOR):
        await room.wait(1)
        daily = await open_daily(room, ANA, place, kind="mahjong")
        assert (await room.say(ANA, "hint")).key == daily.key
    await open_daily(room, ANA, NEXT_DOOR, kind="mahjong")
    await room.wait(HOUR)
    assert (await room.say(ANA, "hint")).key.game == shared.key.game


async def test_solve_on_a_daily_costs_nothing_until_it_is_confirmed(room):
    daily = await open_daily(room, ANA, kind="mahjong")
    question = await room.say(ANA, "solve")
    assert "ranking" in question.text and question.picture is None
    assert (await room.press(ANA, question, "Keep playing")).key == daily.key
    await room.finish(ANA, daily)
    assert "Ana" in (await room.say(ANA, "leaderboard", game="daily")).text


@pytest.mark.parametrize("key", ["", "nonsense", "9" * 40])
async def test_a_key_that_means_nothing_changes_nothing(room, key):
    board = await kakuro(room)
    pad = await room.click(Member(5, "New"), board, f"1:pad:{board.key.game}:{key}")
    assert pad.viewer == 5 and "0 of 4" in pad.text


async def test_forgetme_takes_a_members_view_and_their_name_off_the_board_and_others_pads(room):
    board = await kakuro(room)
    await room.tap(ANA, board, "Play")
    await room.tap(BUDI, board, "Play", "1", "Notes", "3")
    notes = "SELECT view FROM players WHERE view LIKE '%notes%'"
    assert "Budi" in room.public().text and "Budi" in room.panel(ANA).text and await room.sql(notes)
    await room.press(BUDI, await room.say(BUDI, "forgetme"), "Erase my data")
    assert "Budi" not in room.public().text + room.panel(ANA).text and not await room.sql(notes)
