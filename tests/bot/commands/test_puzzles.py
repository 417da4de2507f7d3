import asyncio

import pytest

from bot.chat import Form, Member
from solvers.catalogue import KINDS, puzzle_of
from tests.bot.room import ABROAD, ADMIN, ANA, BUDI, CITRA, DM, HOUR, NEXT_DOOR, buttons, upload
from tests.solvers.mahjong.samples import free_pairs

SMALL = {"wordsearch": {"size": 8}, "kakuro": {"size": 5}, "antimagic": {"size": 4}, "mahjong": {}}
# Its one solution: B2 1, C2 3, B3 2, C3 9.
KAKURO = "# 3\\ 12\\\n\\4 . .\n\\11 . ."


async def start(room, kind="kakuro", member=ANA, **options):
    return await room.say(member, f"puzzle {kind}", **SMALL[kind], **options)


async def import_kakuro(room, **options):
    return await room.say(ANA, "puzzle import", kind="kakuro", file=upload(KAKURO.encode()), **options)


@pytest.mark.parametrize("kind", KINDS)
async def test_a_board_is_solved_together_across_a_restart(room, kind):
    board = await start(room, kind)
    assert board.viewer is None
    assert list(buttons(board)) == ["Play", "Answer", "Hint", "Rules", "Check", "Undo", "Give up"]
    before = await board.picture()
    first, *rest = await room.moves_to_finish(board)

    await room.restart(HOUR)
    await room.submit(BUDI, await room.press(BUDI, board, "Answer"), first)
    assert room.response.in_place and "Budi" in room.public().text
    assert (await room.public().picture()).png != before.png

    await room.wait(125)
    await room.say(CITRA, "answer", move=", ".join(rest))
    one, news = puzzle_of(kind).tally(1), room.response.updates[-1]
    assert news.viewer is None and "solved, in 2:05 with no hints" in news.text and f"Budi: {one}" in news.text
    assert "Citra" in room.public().text
    assert list(buttons(room.public())) == ["Play another", "A harder one", "Next lesson", "More games"]
    assert "has ended" in (await room.press(ANA, board, "Undo")).text
    assert "Answer" in buttons(await room.press(ANA, room.public(), "Play another"))


@pytest.mark.parametrize("kind", KINDS)
async def test_following_hints_finishes_a_board(room, kind):
    panel = await start(room, kind, private=True)
    hints = 0
    while "Solved" not in panel.text:
        panel, hints = await room.press(ANA, panel, "Hint"), hints + 1
        while "Tell me more" in buttons(panel):
            panel = await room.press(ANA, panel, "Tell me more")
        panel = await room.press(ANA, panel, "Play it")
    assert f"with {hints} hints" in panel.text
    assert {message.viewer for message in room.sent} == {ANA.id}


async def test_asking_again_goes_further_and_counts_as_one_hint(room):
    board = await import_kakuro(room)
    hints = [await room.say(BUDI, "hint") for _ in range(4)]
    assert [f"step {step} of 3" in hint.text for step, hint in zip((1, 2, 3, 3), hints, strict=True)] == [True] * 4
    assert (await hints[0].picture()).png != (await board.picture()).png
    assert "step 1 of 3" in (await room.say(CITRA, "hint")).text
    await room.press(BUDI, hints[-1], "Play it")
    assert "nothing changed" in (await room.press(BUDI, hints[-1], "Play it")).text
    assert "with 2 hints" in (await room.finish(ANA, board)).text


async def test_a_hint_about_one_cell_stays_on_that_cell(room):
    await import_kakuro(room)
    panel = await room.say(ANA, "hint", cell="c3")
    while "Tell me more" in buttons(panel):
        panel = await room.press(ANA, panel, "Tell me more")
    assert "9 in C3" in (await room.press(ANA, panel, "Play it")).text


@pytest.mark.parametrize(("move", "cause"), [("Z9 1", "off the board"), ("B2 0", "1 to 9"), ("hello", "not a cell")])
async def test_a_bad_move_changes_nothing(room, move, cause):
    board = await import_kakuro(room)
    before, typed = (await room.sitting(board)).state, move if move == "hello" else f"C2 3, {move}"
    answer = await room.say(BUDI, "answer", move=typed)
    assert answer.viewer == BUDI.id and cause in answer.text and not room.response.updates
    after = (await room.sitting(board)).state
    assert (after.board, after.moves) == (before.board, 0)
    assert (await room.press(BUDI, answer, "Edit")).fields[0].value == typed


async def test_simultaneous_answers_all_count_and_undo_takes_back_only_your_own(room):
    await import_kakuro(room)
    moves = {ANA: "B2 1", BUDI: "C2 2", CITRA: "B3 2"}
    await asyncio.gather(*(room.say(member, "answer", move=move) for member, move in moves.items()))
    board = room.public()
    assert "3 of 4" in board.text
    assert "C2" in (await room.press(ANA, board, "Check")).text

    await asyncio.gather(room.press(BUDI, board, "Undo"), room.press(BUDI, board, "Undo"))
    await room.press(CITRA, board, "Undo")
    sitting = await room.sitting(board)
    assert sitting.puzzle.write(sitting.state.board).split()[4:] == ["1", ".", "\\11", ".", "."]
    assert "no move to take back" in (await room.press(BUDI, room.public(), "Undo")).text


@pytest.mark.parametrize(("released", "left"), [(True, "1 of 4"), (False, "0 of 4")])
async def test_two_quick_undos_count_twice_on_a_pad_and_once_on_a_released_button(room, released, left):
    board = await import_kakuro(room)
    await room.say(ANA, "answer", move="B2 1")
    panel = await room.say(ANA, "answer", move="C2 3")
    undo = f"1:board.undo:{board.key.game}:2" if released else buttons(panel)["Undo"].id
    await asyncio.gather(room.click(ANA, panel, undo), room.click(ANA, panel, undo))
    assert left in room.public().text


async def give_up(room, member):
    return await room.press(member, await room.press(member, room.public(), "Give up"), "Yes, give up")


async def test_giving_up_a_shared_board_needs_most_of_those_at_work(room):
    await import_kakuro(room)
    await room.say(BUDI, "answer", move="B2 1")
    assert "1 of the 2" in (await give_up(room, ANA)).text
    assert "Voting to give up: Ana" in room.public().text
    await give_up(room, BUDI)
    assert "Given up" in room.public().text and "9" in (await room.public().picture()).text
    assert await room.sql("SELECT * FROM results") == []


@pytest.mark.parametrize("kind", KINDS)
async def test_anyone_can_give_up_a_board_that_was_left_and_a_moderator_any_board(room, kind):
    await start(room, kind)
    await room.wait(601)
    assert "Given up" in (await give_up(room, BUDI)).text
    assert (await room.public().picture()).alt
    await start(room, kind)
    assert "Given up" in (await give_up(room, ADMIN)).text


async def test_a_new_board_never_replaces_one_in_use(room):
    first = await start(room)
    assert "still in play" in (await start(room, member=BUDI)).text
    second = await start(room, "antimagic")
    assert "took this one's place" in room.standing[first.key].text

    await room.say(ANA, "answer", move=(await room.moves_to_finish(second))[0])
    await room.wait(24 * HOUR)
    refusal = await start(room)
    assert refusal.viewer == ANA.id and (await room.press(ANA, refusal, "Show it")).key == second.key


async def test_two_boards_asked_for_at_once_make_one(room):
    answers = await asyncio.gather(start(room), start(room, member=BUDI))
    assert [answer.viewer for answer in answers] == [None, BUDI.id]


async def test_commands_act_on_the_board_last_touched_in_that_channel(room):
    shared = await start(room, member=BUDI)
    await room.wait(1)
    private = await start(room, "antimagic", private=True)
    assert (await room.say(ANA, "hint")).key.game == private.key.game
    assert (await room.say(CITRA, "hint")).key.game == shared.key.game
    assert "no board" in (await room.say(ANA, "hint", NEXT_DOOR)).text
    await room.wait(1)
    await room.press(ANA, shared, "Check")
    assert (await room.say(ANA, "hint")).key.game == shared.key.game


async def test_a_board_answers_only_its_own_members_and_server(room):
    private = await start(room, private=True)
    assert "someone else's" in (await room.press(BUDI, private, "Hint")).text
    elsewhere = await room.say(ANA, "help", ABROAD)
    assert "gone" in (await room.click(ANA, elsewhere, buttons(private)["Hint"].id)).text


async def test_a_released_pair_menu_still_works(room):
    board = await start(room, "mahjong")
    pair, pick = (await room.moves_to_finish(board))[0], f"1:board.pick:{board.key.game}"
    assert "1 of 18" in (await room.click(ANA, board, pick, pair)).text
    before = await room.dump()
    assert (await room.click(BUDI, board, pick, pair)).viewer == BUDI.id
    assert await room.dump() == before


async def test_a_stuck_mahjong_board_offers_a_reshuffle_that_can_be_won(room):
    tiles = "0 0 0 B1 / 2 0 0 B2 / 4 0 0 B1 / 6 0 0 B2 / 0 4 0 B1 / 0 8 0 B1"
    board = await room.say(ANA, "puzzle import", kind="mahjong", text=tiles)
    sitting = await room.sitting(board)
    await room.say(ANA, "answer", move=free_pairs(sitting.state.board)[-1])
    stuck = room.public()
    assert "No move is left" in stuck.text
    await room.press(BUDI, stuck, "Reshuffle")
    assert "nothing changed" in (await room.press(ANA, stuck, "Reshuffle")).text
    assert "Solved" in (await room.finish(ANA, board)).text


@pytest.mark.parametrize("kind", KINDS)
async def test_solve_is_private_and_ends_the_members_scoring(room, kind):
    board = await start(room, kind)
    first, second, *rest = await room.moves_to_finish(board)
    await room.say(ANA, "answer", move=first)
    solution = await room.say(ANA, "solve")
    assert solution.viewer == ANA.id and not room.response.updates and (await solution.picture()).alt
    await room.say(BUDI, "answer", move=second)
    await room.say(ANA, "answer", move=", ".join(rest))
    results = await room.sql("SELECT member, won, points, seconds FROM results ORDER BY member")
    assert results == [(ANA.id, 0, 1, None), (BUDI.id, 1, 1, None)]


async def test_a_members_own_puzzle_is_solved_alike_from_text_file_and_form(room):
    form = await room.say(ANA, "solve", kind="kakuro")
    assert isinstance(form, Form)
    answers = [
        await room.submit(ANA, form, f"```\n{KAKURO}\n```"),
        await room.say(ANA, "solve", kind="kakuro", text=KAKURO.replace("\n", " / ")),
        await room.say(ANA, "solve", kind="kakuro", file=upload(KAKURO.replace("\n", "\r\n").encode("utf-16"))),
    ]
    assert len({answer.text for answer in answers}) == 1
    assert "only solution" in answers[0].text and "\\11 2 9" in answers[0].text


@pytest.mark.parametrize("command", ["solve", "puzzle import"])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"file": upload(b"", size=256 * 1024 + 1)}, "256 KB"),
        ({"file": upload(b"\x89PNG\r\n")}, "picture"),
        ({"file": upload(KAKURO.replace("11 . .", "11 . what").encode())}, "ine 3"),
        ({"text": KAKURO.replace("12", "13")}, "16"),
        ({"text": KAKURO, "file": upload(b"x")}, "not both"),
    ],
)
async def test_what_cannot_be_used_is_refused_privately_with_its_cause(room, command, options, cause):
    answer = await room.say(ANA, command, kind="kakuro", **options)
    assert answer.viewer == ANA.id and cause in answer.text
    assert await room.sql("SELECT * FROM games") == []


async def test_import_from_the_form(room):
    board = await room.submit(ANA, await room.say(ANA, "puzzle import", kind="kakuro", private=True), KAKURO)
    assert board.viewer == ANA.id and "imported" in board.text


async def test_own_puzzles_and_own_words_do_not_rank(room):
    assert "Solved" in (await room.finish(ANA, await import_kakuro(room))).text
    board = await room.say(ANA, "puzzle wordsearch", words="ice cream, katak, tin, platinum")
    assert "Solved" in (await room.finish(ANA, board)).text
    assert await room.sql("SELECT * FROM results") == []


async def test_ten_generations_and_solves_a_minute(room):
    for _ in range(10):
        assert "Solved" in (await room.say(ANA, "solve", kind="kakuro", text=KAKURO)).text
    assert "10 new puzzles and solves a minute" in (await start(room)).text
    assert (await start(room, member=BUDI)).viewer is None
    assert "Hint" in (await room.say(ANA, "hint")).text
    await room.wait(60)
    assert (await start(room, private=True)).picture


@pytest.mark.parametrize(
    ("kind", "size", "limit"), [("kakuro", 13, "12"), ("wordsearch", 7, "8"), ("antimagic", 10, "9")]
)
async def test_a_size_past_the_limit_names_it(room, kind, size, limit):
    answer = await room.say(ANA, f"puzzle {kind}", size=size)
    assert answer.viewer == ANA.id and limit in answer.text


async def test_names_and_words_stay_text(room):
    hostile = Member(7, "@everyone **<@1>** [x](https://a.b)")
    board = await room.say(hostile, "puzzle wordsearch", DM, words="everyone, here")
    await room.say(hostile, "answer", DM, move="@everyone `x`")
    await room.say(hostile, "solve", DM, kind="wordsearch", text="A B / C D / / @here ```")
    await room.finish(hostile, board)
    for message in room.sent:
        assert not any(live in message.text for live in ("@everyone", "@here", "https://", "**<"))


async def test_a_check_that_shows_a_mistake_counts_as_one_hint(room):
    board = await import_kakuro(room)
    await room.press(ANA, board, "Check")
    await room.say(ANA, "answer", move="B2 3")
    assert ["counts as a hint" in (await room.press(ANA, board, "Check")).text for _ in range(2)] == [True, False]
    assert "with 1 hint" in (await room.say(ANA, "answer", move="B2 across 13, B3 across 29")).text


async def test_a_double_tap_on_tell_me_more_goes_one_step(room):
    await import_kakuro(room)
    first = await room.say(ANA, "hint")
    for _ in range(2):
        assert "step 2 of 3" in (await room.press(ANA, first, "Tell me more")).text


async def test_two_people_undoing_one_mahjong_pair_take_back_only_that_pair(room):
    board = await start(room, "mahjong")
    await room.say(ANA, "answer", move=", ".join((await room.moves_to_finish(board))[:2]))
    seen = room.public()
    await asyncio.gather(room.press(BUDI, seen, "Undo"), room.press(CITRA, seen, "Undo"))
    assert "1 of 18" in room.public().text


@pytest.mark.parametrize("private", [False, True])
async def test_a_double_click_on_play_another_makes_one_board(room, private):
    await room.finish(ANA, await start(room, "mahjong", private=private))
    finished = room.panel(ANA)
    await asyncio.gather(*(room.press(ANA, finished, "Play another") for _ in range(2)))
    assert await room.sql("SELECT count(*) FROM games") == [(2,)]


async def test_votes_to_give_up_stand_until_withdrawn(room):
    await import_kakuro(room)
    await give_up(room, BUDI)
    await give_up(room, CITRA)
    assert "Given up" in room.public().text


async def test_the_form_replaces_an_untouched_board_as_text_does(room):
    await start(room)
    assert (await room.submit(ANA, await room.say(ANA, "puzzle import", kind="kakuro"), KAKURO)).viewer is None


async def test_a_forgotten_private_board_does_not_capture_commands(room):
    private = await start(room, "mahjong", private=True)
    await room.wait(25 * HOUR)
    shared = await start(room, "mahjong", member=BUDI)
    assert (await room.say(ANA, "hint")).key.game == shared.key.game != private.key.game


async def test_nobody_waits_behind_another_members_own_queue(room):
    board = await import_kakuro(room)
    confirmation = await room.press(ANA, board, "Give up")
    async with room.services.lock("searches", ANA.id, False), asyncio.timeout(60):
        assert (await room.say(ANA, "daily", kind="mahjong")).picture
        assert "Given up" in (await room.press(ANA, confirmation, "Yes, give up")).text


async def test_typed_moves_count_in_the_order_they_came_though_the_first_waits_for_the_disk(room, monkeypatch):
    await room.say(ANA, "puzzle antimagic", difficulty="blank", size=4)
    games, delays = room.services.games, [0.05, 0]
    last_board_of = games.last_board_of

    async def slow_at_first(*arguments):
        await asyncio.sleep(delays.pop(0))
        return await last_board_of(*arguments)

    monkeypatch.setattr(games, "last_board_of", slow_at_first)
    first, second = await asyncio.gather(room.say(ANA, "answer", move="A1 1"), room.say(BUDI, "answer", move="B1 2"))
    assert "1 of 16" in first.text and "2 of 16" in second.text
