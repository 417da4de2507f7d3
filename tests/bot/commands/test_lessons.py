from itertools import count
from random import Random

import pytest

from bot.commands.core.controls import parse_control
from bot.commands.lessons import bookmark, jobs
from bot.commands.lessons.courses import COURSES, lesson_on
from solvers.puzzle import Budget
from tests.bot.room import ABROAD, ANA, BUDI, HERE, buttons, menu


@pytest.fixture(autouse=True)
def seeded_lessons(monkeypatch):
    seeds = count()
    monkeypatch.setattr(bookmark, "Random", lambda: Random(next(seeds)))


def question_on(message, language="english"):
    mark = bookmark.Bookmark.of(parse_control(message.rows[0][0].id))
    return jobs.make_exercise(mark.kind, mark.lesson.name, mark.seed, language, budget=Budget(120))[mark.step]


def wrong_choice(message):
    return next(choice for choice in question_on(message).choices if choice.verdict and not choice.is_right)


async def answer(room, member, message):
    return await room.press(member, message, question_on(message).answer.label)


async def take(room, member, message):
    """From a lesson's first page to its end, with every screen on the way."""
    screens = [message]
    while "🎉" not in message.text:
        onward = [label for label in ("Go on", "Try it", "Next position") if label in buttons(message)]
        message = await (room.press(member, message, onward[0]) if onward else answer(room, member, message))
        assert room.response.in_place
        screens.append(message)
    return screens


async def test_a_beginner_goes_from_the_panel_to_a_solved_kakuro(room):
    courses = await room.press(ANA, await room.say(ANA, "play"), "Learn")
    page = await room.tap(ANA, courses, "Kakuro")
    assert "Lesson 1 of 9" in page.text and page.viewer == ANA.id and (await page.picture()).png
    miss = await room.tap(ANA, page, "Try it", "4")
    assert "❌ With 4 in C2" in miss.text and "add up to 6" in miss.text and "4" not in buttons(miss)
    assert "Marked wrong: C2" in (await miss.picture()).alt
    end = await room.tap(ANA, miss, *"593186")
    assert "You have solved a kakuro!" in end.text and "solved" in (await end.picture()).alt
    assert "Last cell" in (await room.press(ANA, end, "Next lesson")).text


@pytest.mark.parametrize("kind", ["wordsearch", "mahjong"])
async def test_a_whole_course_ends_on_a_board_of_its_hardest_grade(room, kind):
    page = await room.say(ANA, "learn", kind=kind)
    for lesson in COURSES[kind]:
        assert lesson.title in page.text
        *_, end = await take(room, ANA, page)
        page = await room.press(ANA, end, "Next lesson") if "Next lesson" in buttons(end) else None
    assert page is None and "the whole course" in end.text
    grade = COURSES[kind][-1].grade
    assert grade in (await room.press(ANA, end, f"Play a {grade} board")).text
    assert "{0} of {0} lessons finished".format(len(COURSES[kind])) in (await room.say(ANA, "learn", kind=kind)).text


async def test_only_answers_at_the_first_try_count(room):
    asked = await room.tap(ANA, await room.say(ANA, "learn", kind="kakuro", technique="last cell"), "Try it")
    second_try = await answer(room, ANA, await room.press(ANA, asked, wrong_choice(asked).label))
    fresh = await room.press(ANA, second_try, "Next position")
    assert question_on(fresh).page.figure.board != question_on(asked).page.figure.board
    shown = await room.press(ANA, fresh, "Show me")
    assert "0 of 2 right" in second_try.text and "0 of 2 right" in shown.text
    answer_shown = question_on(fresh).answer
    assert f"The answer is **{answer_shown.label}**. {answer_shown.verdict.text}" in shown.text
    right = await answer(room, ANA, await room.press(ANA, shown, "Next position"))
    assert "1 of 2 right" in right.text and not await room.sql("SELECT * FROM memos")


async def test_a_second_tap_counts_once_and_the_keys_stay_under_the_thumb(room):
    asked = await room.tap(ANA, await room.say(ANA, "learn", technique="one combination"), "Try it")
    once, twice = await answer(room, ANA, asked), await answer(room, ANA, asked)
    assert once.text == twice.text and "1 of 3 right" in once.text
    assert [[key.label for key in row] for row in once.rows[:2]] == [list("12345"), list("6789")]


async def test_a_lesson_goes_on_after_a_restart_and_a_second_look_at_its_example(room):
    asked = await room.tap(ANA, await room.say(ANA, "learn", technique="crossing lines"), "Try it")
    asked = await room.press(ANA, await answer(room, ANA, asked), "Next position")
    await room.restart()
    again = await room.tap(ANA, asked, "Explain again", "Try it")
    assert again.text == asked.text and "2 of 3 right" in (await answer(room, ANA, again)).text


async def test_progress_is_each_members_own_in_every_server_until_they_are_forgotten(room):
    await take(room, ANA, await room.say(ANA, "learn", kind="antimagic"))
    await room.restart()
    assert "Lesson 2 of" in (await room.say(ANA, "learn", ABROAD, kind="antimagic")).text
    assert "Lesson 1 of" in (await room.say(BUDI, "learn", kind="antimagic")).text
    assert "1 of 14 lessons finished" in (await room.say(ANA, "learn")).text
    await room.press(ANA, await room.say(ANA, "forgetme"), "Erase my data")
    assert "Lesson 1 of" in (await room.say(ANA, "learn", kind="antimagic")).text
    assert not await room.sql("SELECT * FROM memos")


async def test_whoever_skips_ahead_goes_on_from_there(room):
    contents = await room.tap(ANA, await room.say(ANA, "learn", kind="mahjong"), "Lessons")
    assert len(menu(contents).options) == 5
    await take(room, ANA, await room.choose(ANA, contents, "frees-the-rest"))
    *_, end = await take(room, ANA, await room.say(ANA, "learn", kind="mahjong"))
    assert "Right partner" in end.text and "Next: Your first mahjong" in end.text


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"technique": " Locked-PAIR "}, "**Locked pair**"),
        ({"technique": "two empty cells"}, "**Two empty cells**"),
        ({"technique": "only place", "kind": "antimagic"}, "Every unused number"),
        ({"technique": "only place"}, "Which do you mean?"),
        ({"technique": "twin cells", "kind": "kakuro"}, "fitting combinations or in and out"),
        ({"technique": "**x**"}, "no lesson called “\\*\\*x\\*\\*”"),
    ],
)
async def test_a_lesson_is_asked_for_by_name(room, options, said):
    assert said in (await room.say(ANA, "learn", **options)).text


async def test_techniques_are_suggested_for_the_kind(room):
    assert await room.app.suggest("learn", "technique", "cross", {}, HERE.server) == ["crossing runs", "crossing lines"]
    assert await room.app.suggest("learn", "technique", "cross", {"kind": "kakuro"}, HERE.server) == ["crossing runs"]


@pytest.mark.parametrize(
    "control",
    [
        "learn.open:0:chess",
        "learn.open:0:kakuro:x-wing",
        "learn.course:0",
        "learn.after:0:kakuro",
        "learn.page:0:kakuro:last-cell:1:0:0:0:7",
        "learn.ask:0:kakuro:last-cell:1:0:9:0",
        "learn.ask:0:kakuro:last-cell:-1:0:0:0",
    ],
)
async def test_a_button_that_makes_no_sense_is_refused(room, control):
    page = await room.say(ANA, "learn")
    assert "no longer works" in (await room.click(ANA, page, f"1:{control}")).text


async def test_an_answer_to_a_position_that_an_upgrade_has_changed_is_not_judged(room):
    page = await room.say(ANA, "learn")
    asked = await room.click(ANA, page, "1:learn.pick:0:kakuro:last-cell:5:1:0:0:12345:3")
    assert "here is a new one" in asked.text and "1 of 2 right" in asked.text and "❌" not in asked.text


@pytest.mark.parametrize(
    ("kind", "technique", "told"),
    [
        ("kakuro", "high and low", " can be "),
        ("antimagic", "diagonal total", "Sums still wanted"),
        ("wordsearch", "rare letter", "Row 8:"),
        ("mahjong", "right partner", "is covered by"),
        ("mahjong", "frees the rest", "ed by "),
    ],
)
async def test_without_pictures_a_lesson_is_all_in_words(room, kind, technique, told):
    await room.say(ANA, "pictures", enabled=False)
    screens = await take(room, ANA, await room.say(ANA, "learn", kind=kind, technique=technique))
    assert not any(screen.picture or screen.text.endswith("…") for screen in screens)
    assert all(told in screen.text for screen in screens if "Show me" in buttons(screen))


async def test_a_word_search_is_practised_in_the_members_language(room):
    await room.say(ANA, "language", choice="spanish")
    page = await room.say(ANA, "learn", technique="first letter")
    asked = await room.click(ANA, page, page.rows[0][0].id)
    assert question_on(asked, "spanish").ask.values["word"] in asked.text


@pytest.mark.parametrize("kind", COURSES)
async def test_a_hint_leads_to_its_techniques_lesson_and_leaves_the_pad_standing(room, kind):
    pad = await room.click(ANA, await room.say(ANA, "play"), f"1:board.new:0:{kind}")
    sitting = await room.sitting(pad)
    lesson = lesson_on(kind, sitting.puzzle.hint(sitting.state.board, Budget(120)).technique)
    page = await room.tap(ANA, pad, "Hint", "Lesson")
    assert f"**{lesson.title}**" in page.text and "Lessons" in buttons(page) and not room.response.in_place


async def test_a_solved_board_suggests_the_next_grades_lesson_or_the_next_of_a_course_begun(room):
    end = await room.finish(ANA, await room.say(ANA, "puzzle antimagic", size=4, difficulty="easy", private=True))
    assert "A harder one" in buttons(end)
    assert "**Two empty cells**" in (await room.press(ANA, end, "Next lesson")).text
    await take(room, ANA, await room.say(ANA, "learn", kind="antimagic"))
    assert "**Last cell**" in (await room.press(ANA, end, "Next lesson")).text
