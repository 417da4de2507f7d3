import sys

import pytest

from bot.chat import Click, Form, Upload
from bot.reading.reading import Reading
from solvers.catalogue import KINDS, puzzle_of
from solvers.wording import Text
from tests.bot.room import ANA, BUDI, HERE, HOUR, buttons, upload

KAKURO = "# 4\\ 6\\\n\\3 . .\n\\7 . ."
MISTYPED = "# 4\\ 6\\ / \\3 . / \\7 . ."
PICTURE = upload(b"\x89PNG")


async def help_with(room, **message):
    return await room.say(ANA, "Help me with this", **message)


@pytest.fixture
def blurred(monkeypatch):
    board = puzzle_of("kakuro").read(KAKURO)
    reading = Reading("kakuro", KAKURO, (Text("Look at {cell}.", cell="A2"),), ("A2",), board=board)
    monkeypatch.setattr("bot.reading.files._read_picture", lambda *_: reading)


@pytest.mark.parametrize("kind", KINDS)
async def test_no_kind_need_be_named(room, kind):
    example = puzzle_of(kind).text_example
    assert "Solved" in (await room.say(ANA, "solve", text=example)).text
    board = await room.submit(ANA, await room.say(ANA, "puzzle import"), example)
    assert board.viewer is None and (await room.sitting(board)).game.kind == kind


async def test_a_message_gives_a_hint_a_board_or_the_solution_even_after_a_restart(room):
    seen = await help_with(room, text=f"Can anyone help?\n{KAKURO}")
    assert seen.viewer == ANA.id and list(buttons(seen)) == ["Hint", "Play", "Solve", "Edit"]
    assert "Kakuro" in (await seen.picture()).alt and "Can anyone help?" in seen.text
    await room.restart()
    assert "Hint, step 1" in (await room.press(ANA, seen, "Hint")).text
    assert "imported" in (await room.press(ANA, seen, "Play")).text
    assert "\\3 1 2" in (await room.press(ANA, seen, "Solve")).text


@pytest.mark.parametrize(
    ("command", "options", "viewer", "said"),
    [
        ("solve", {}, ANA.id, "only solution"),
        ("puzzle import", {}, None, "imported"),
        ("puzzle import", {"private": True}, ANA.id, "imported"),
        ("Help me with this", {}, ANA.id, "what I read"),
    ],
)
async def test_sending_the_mended_text_does_what_was_first_asked(room, command, options, viewer, said):
    refusal = await room.say(ANA, command, text=MISTYPED, **options)
    assert refusal.viewer == ANA.id and "has 2 cells" in refusal.text
    form = await room.press(ANA, refusal, "Edit")
    assert form.fields[0].value.splitlines() == ["   A  B  C", "1  # 4\\ 6\\", "2 \\3  .", "3 \\7  .  ."]
    answer = await room.submit(ANA, form, KAKURO)
    assert answer.viewer == viewer and said in answer.text


@pytest.mark.parametrize("command", ["solve", "puzzle import"])
async def test_a_wrong_clue_can_be_mended_too(room, command):
    answer = await room.say(ANA, command, text=KAKURO.replace("7", "8"))
    assert "\\8" in (await room.press(ANA, answer, "Edit")).fields[0].value


async def test_a_puzzle_of_a_named_kind_that_breaks_its_rules_is_told_where(room):
    answer = await room.say(ANA, "puzzle import", kind="antimagic", text="1 1 . . / . . . . / . . . . / . . . .")
    assert "A1" in answer.text and list(buttons(answer)) == ["Edit"]


async def test_it_asks_the_kind_when_it_cannot_tell(room):
    question = await room.say(ANA, "solve", text="1 13 3 12\n7 2 16 8\n14 6 11 5")
    assert "cannot tell" in question.text
    title = puzzle_of("antimagic").title
    assert "3 rows of 4 cells" in (await room.press(ANA, question, title)).text


async def test_a_doubt_is_marked_and_waits_to_be_confirmed(room, blurred):
    seen = await room.say(ANA, "puzzle import", file=PICTURE)
    assert seen.viewer == ANA.id and "A2" in seen.text and list(buttons(seen)) == ["Play", "Edit"]
    assert (await seen.picture()).png != (await (await help_with(room, text=KAKURO)).picture()).png
    assert await room.sql("SELECT * FROM games") == []
    [(kept,)] = await room.sql("SELECT DISTINCT text FROM drafts")
    assert kept.split("\x1e") == [KAKURO, (await room.press(ANA, seen, "Edit")).fields[0].value]
    assert (await room.press(ANA, seen, "Play")).viewer is None


async def test_pictures_count_against_the_allowance(room, blurred):
    answers = [await help_with(room, file=PICTURE) for _ in range(11)]
    assert ["limit is 10" in answer.text for answer in answers] == [False] * 10 + [True]
    assert await room.sql("SELECT count(*) FROM drafts") == [(5,)]


async def test_without_the_extra_it_says_how_to_add_it(room, monkeypatch):
    monkeypatch.setitem(sys.modules, "bot.reading.pictures", None)
    assert "--extra photos" in (await help_with(room, file=PICTURE)).text


@pytest.mark.parametrize(("name", "size", "limit"), [("a.JPG", 10 << 20, "10 MiB"), ("a.xlsx", 1 << 20, "1 MiB")])
async def test_sizes_are_checked_before_downloading(room, name, size, limit):
    assert limit in (await help_with(room, file=Upload(name, size + 1, upload(b"", 1).read))).text


async def test_a_text_too_long_for_a_form_comes_back_as_a_file(room):
    text = "A B C D E F G H J K\n" * 99 + "A B\n\n" + "ABCD\n" * 500
    refusal = await room.say(ANA, "solve", kind="wordsearch", file=upload(text.encode()))
    assert refusal.document.data == (await room.press(ANA, refusal, "Edit")).document.data == text.encode()


async def test_what_was_assumed_or_left_out_is_said(room):
    file = upload(f"Café\n{KAKURO}".encode("cp1252"))
    for command in ("solve", "puzzle import"):
        answer = await room.say(ANA, command, file=file)
        assert "Windows-1252" in answer.text and "Café" in answer.text


async def test_a_waiting_text_is_for_its_member_and_for_an_hour(room):
    seen = await help_with(room, text=KAKURO)
    assert "no longer have" in (await room.press(BUDI, seen, "Edit")).text
    assert isinstance(await room.press(ANA, seen, "Edit"), Form)
    await room.wait(HOUR + 1)
    assert "no longer have" in (await room.press(ANA, seen, "Edit")).text
    assert await room.sql("SELECT * FROM drafts") == []


async def test_forgetme_erases_a_waiting_text(room):
    await help_with(room, text=KAKURO)
    await room.press(ANA, await room.say(ANA, "forgetme"), "Erase my data")
    assert await room.sql("SELECT * FROM drafts") == []


@pytest.mark.parametrize(
    ("control", "said"), [("1:solve:0:kakuro", "Solved"), ("1:board.import:0:kakuro:shared", "imported")]
)
async def test_the_first_releases_forms_still_work(room, control, said):
    assert said in (await room.ask(Click(ANA, HERE, control, (KAKURO,)))).text


async def test_a_message_with_nothing_in_it(room):
    assert "no text or file" in (await help_with(room)).text


TWO_MAPS = '<mahjongg><map name="Pair"><row left="0" right="1"/></map><map name="Other"/></mahjongg>'


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(("text", "said"), [(TWO_MAPS, "several layouts"), ("0 0 0 B1\nOops\n2 0 0 B1", "Oops")])
async def test_an_import_says_what_its_file_lost(room, text, said, private):
    assert said in (await room.say(ANA, "puzzle import", file=upload(text.encode()), private=private)).text
