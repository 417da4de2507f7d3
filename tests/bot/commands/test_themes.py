from io import BytesIO
from itertools import islice, product

import pytest
from openpyxl import Workbook

from bot.chat import Click, Upload
from tests.bot.room import ABROAD, ADMIN, ANA, DAY, DM, HERE, buttons, upload

FRUIT = "plum, pear, São Paulo, red oak, fig"


def many(count):
    return ["".join(letters) for letters in islice(product("bdfgk", "aeio", "lmnrs", "aeio", "ptvwxz"), count)]


async def board_words(room, name, member=ANA):
    pad = await room.say(member, "puzzle wordsearch", theme=name, private=True)
    return (await room.sitting(pad)).state.board.words


async def test_a_theme_outlives_a_restart_and_stays_in_its_server(room):
    saved = await room.say(ADMIN, "theme save", name="Week 4", words=FRUIT)
    assert "5 words" in saved.text and "PLUM\nPEAR\nSÃO PAULO\nRED OAK\nFIG" in saved.text
    await room.restart()
    assert {word.label for word in await board_words(room, " wEEK  4")} == set(FRUIT.upper().split(", "))
    assert "no theme called" in (await room.say(ANA, "puzzle wordsearch", ABROAD, theme="Week 4")).text
    assert "Week 4" in (await room.say(ANA, "theme list")).text
    assert "RED OAK" in (await room.say(ANA, "theme list", name="week 4")).text
    assert "RED OAK" in (await room.say(ADMIN, "theme delete", name="WEEK 4")).text
    assert "no saved themes" in (await room.say(ANA, "theme list")).text


async def test_saving_says_what_it_skipped_replaced_and_hid(room):
    first = await room.say(ADMIN, "theme save", name="Animals", words="Unit 3: kucing = cat, anjing = dog")
    assert "KUCING = cat" in first.text and "Unit 3" in first.text and "built-in theme" in first.text
    assert "earlier list" not in first.text
    question = await room.say(ADMIN, "theme save", name="ANIMALS", words="ikan = fish")
    assert "earlier list" in (await room.press(ADMIN, question, "Replace it")).text
    assert [(word.label, word.clue) for word in await board_words(room, "animals")] == [("IKAN", "fish")]
    found = await room.app.suggest("puzzle wordsearch", "theme", "a", {}, HERE.server)
    assert found[0] == "ANIMALS" and "animals" not in found and len(found) > 1


@pytest.mark.parametrize("words", ["plum, words, fig", "Title\n\nwords\nplum\nfig", "big red oak,", "a1 = x, y = z"])
async def test_a_saved_list_is_read_as_it_was_typed(room, words):
    saved = await room.say(ADMIN, "theme save", name="Odd", words=words)
    typed = await room.say(ANA, "puzzle wordsearch", words=words, private=True)
    if typed.key:
        assert (await room.sitting(typed)).state.board.words == await board_words(room, "odd", ADMIN)
    else:
        assert saved.text == typed.text


async def test_a_spreadsheet_gives_words_and_clues(room):
    book, data = Workbook(), BytesIO()
    for row in (["Word", "Meaning"], ["kucing", "cat"], ["burung", "bird"]):
        book.active.append(row)
    book.save(data)
    file = Upload("week.xlsx", len(data.getvalue()), upload(data.getvalue()).read)
    assert "KUCING = cat\nBURUNG = bird" in (await room.say(ADMIN, "theme save", name="Pets", file=file)).text


async def test_the_form_edits_a_list_and_gives_back_what_it_refuses(room):
    await room.say(ADMIN, "theme save", name="Fruit", words="plum, fig")
    form = await room.say(ADMIN, "theme save", name="Fruit")
    assert [field.value for field in form.fields] == ["Fruit", "PLUM\nFIG"]
    refused = await room.ask(Click(ADMIN, HERE, form.id, ("Fruit", "q\nx")))
    assert "too short" in refused.text and "q\nx" in refused.text
    assert "permission" in (await room.ask(Click(ANA, HERE, form.id, ("Fruit", "kiwi")))).text
    assert "KIWI\nLIME" in (await room.ask(Click(ADMIN, HERE, form.id, ("Fruit", "kiwi\nlime")))).text


@pytest.mark.parametrize(
    ("member", "place", "options", "cause"),
    [
        (ANA, HERE, {"words": FRUIT}, "permission"),
        (ADMIN, DM, {"words": FRUIT}, "belong to a server"),
        (ADMIN, HERE, {"words": ", ".join(many(2001))}, "more than 2,000 words"),
        (ADMIN, HERE, {"words": "ab" * 13}, "at most 25 letters"),
        (ADMIN, HERE, {"words": "kucing = 猫"}, "cannot show"),
        (ADMIN, HERE, {"words": FRUIT, "name": "n" * 41}, "at most 40"),
        (ADMIN, HERE, {"file": upload(b"", size=10**7)}, "limit"),
    ],
)
async def test_refusals_store_nothing(room, member, place, options, cause):
    assert cause in (await room.say(member, "theme save", place, **{"name": "Week"} | options)).text
    assert await room.sql("SELECT * FROM themes") == []


async def test_a_full_server_can_only_replace(room):
    for number in range(100):
        await room.say(ADMIN, "theme save", name=f"A rather long name {number}", words="plum")
    assert "the limit" in (await room.say(ADMIN, "theme save", name="More", words="plum")).text
    question = await room.say(ADMIN, "theme save", name="a rather long name 7", words="fig")
    assert "Saved" in (await room.press(ADMIN, question, "Replace it")).text
    assert len((await room.say(ANA, "theme list")).document.data.splitlines()) == 100
    assert "animals" in await room.app.suggest("puzzle wordsearch", "theme", "", {}, HERE.server)


async def test_a_long_list_gives_a_new_selection_each_time(room):
    saved = await room.say(ADMIN, "theme save", name="Long", words=", ".join(many(2000)))
    assert saved.document.data.decode().lower().split() == many(2000)
    assert await board_words(room, "long") != await board_words(room, "long", ADMIN)


async def test_a_saved_theme_plays_again_but_sets_no_record(room):
    await room.say(ADMIN, "theme save", name="Week 4", words=FRUIT)
    await room.finish(ANA, await room.say(ANA, "puzzle wordsearch", theme="week 4"))
    another = await room.press(ANA, room.public(), "Play another")
    assert len((await room.sitting(another)).state.board.words) == 5
    assert await room.sql("SELECT * FROM results") == []


async def test_themes_go_with_their_server(room):
    await room.say(ADMIN, "theme save", name="Week 4", words=FRUIT)
    await room.app.removed_from([HERE.server])
    await room.wait(31 * DAY)
    assert await room.sql("SELECT * FROM themes") == []


async def test_an_unknown_theme_is_refused_with_the_saved_names_too(room):
    await room.say(ADMIN, "theme save", name="Week 4", words=FRUIT)
    assert "Choose Week 4, animals" in (await room.say(ANA, "puzzle wordsearch", theme="Weak 4")).text
    assert await board_words(room, "animals")


async def test_a_name_in_use_asks_first_and_the_question_outlives_a_restart(room):
    await room.say(ADMIN, "theme save", name="Fruit", words="plum, fig")
    question = await room.say(ADMIN, "theme save", name="fruit", words="kiwi")
    assert "Replace it with this list?" in question.text and "KIWI" in question.text
    assert "Nothing was saved" in (await room.press(ADMIN, question, "Keep the earlier list")).text
    assert len(await board_words(room, "fruit")) == 2
    await room.restart()
    assert "permission" in (await room.press(ANA, question, "Replace it")).text
    assert "Saved" in (await room.press(ADMIN, question, "Replace it")).text
    assert len(await board_words(room, "fruit", ADMIN)) == 1


async def test_a_form_replaces_only_the_list_that_it_showed(room):
    for name in ("Fruit", "Trees"):
        await room.say(ADMIN, "theme save", name=name, words="plum, fig")
    form, before = await room.say(ADMIN, "theme save", name="Fruit"), await room.sql("SELECT * FROM themes")
    for control, name in ((form.id, "Trees"), ("1:theme.save:0", "Fruit")):
        assert "Replace it" in buttons(await room.ask(Click(ADMIN, HERE, control, (name, "kiwi"))))
    assert await room.sql("SELECT * FROM themes") == before
    assert "Saved" in (await room.ask(Click(ADMIN, HERE, form.id, ("Fruit", "kiwi")))).text
    assert "Replace it" in buttons(await room.ask(Click(ADMIN, HERE, form.id, ("Fruit", "lime"))))


@pytest.mark.parametrize("name", ["Week 4 👩\u200d🏫", "Week\u200b 4", "Wales 🏴\U000e0067\U000e0062\U000e007f"])
async def test_a_name_with_invisible_parts_is_found_by_the_same_text(room, name):
    assert name.replace("\u200b", "") in (await room.say(ADMIN, "theme save", name=name, words=FRUIT)).text
    assert await board_words(room, name)
    assert "Deleted" in (await room.say(ADMIN, "theme delete", name=name)).text


async def test_a_name_that_a_release_stored_without_its_joiner_is_found_either_way(room):
    await room.say(ADMIN, "theme save", name="x", words=FRUIT)
    await room.sql("UPDATE themes SET key = 'week 4 👩🏫', name = 'Week 4 👩🏫'")
    for name in ("Week 4 👩🏫", "Week 4 👩\u200d🏫"):
        assert "PLUM" in (await room.say(ANA, "theme list", name=name)).text


async def test_only_moderators_see_a_clued_word(room):
    await room.say(ADMIN, "theme save", name="Quiz", words="kucing = cat / ikan / anjing = dog")
    seen = (await room.say(ANA, "theme list", name="Quiz")).text
    assert "cat (6)\ndog (6)\nIKAN" in seen and "KUCING" not in seen and "Only moderators" in seen
    assert "KUCING = cat" in (await room.say(ADMIN, "theme list", name="Quiz")).text


async def test_a_theme_is_one_tap_from_being_played(room):
    saved = await room.say(ADMIN, "theme save", name="Week: 4 👩\u200d🏫", words=FRUIT)
    for member, message in ((ADMIN, saved), (ANA, await room.say(ANA, "theme list", name="week: 4 👩🏫"))):
        pad = await room.press(member, message, "Play")
        assert pad.viewer == member.id and not room.response.in_place
        assert len((await room.sitting(pad)).state.board.words) == 5
    await room.say(ADMIN, "theme delete", name="week: 4 👩🏫")
    assert "has been deleted" in (await room.press(ADMIN, saved, "Play")).text


TABLE = upload(b"Unit,English,Spanish\n3,otter,nutria\n3,heron,garza\n4,frog,rana\n4,x,equis")


async def test_two_menus_change_a_tables_columns(room):
    saved = await room.say(ADMIN, "theme save", name="Pond", file=TABLE)
    assert "OTTER = nutria" in saved.text and "column 2 (“English”)" in saved.text and "left out: “x”" in saved.text
    await room.restart()
    swapped = await room.tap(ADMIN, saved, "Words: column 3 (“Spanish”)")
    assert room.response.in_place and "NUTRIA = otter" in swapped.text
    assert [option.value for row in swapped.rows[:2] for option in row.options if option.selected] == ["3", "2"]
    assert ("RANA", "frog") in [(word.label, word.clue) for word in await board_words(room, "pond")]
    bare = await room.tap(ADMIN, swapped, "Clues: none")
    assert await room.sql("SELECT words FROM themes") == [("NUTRIA\nGARZA\nRANA\nEQUIS",)]
    assert "7 words" in (await room.tap(ADMIN, bare, "Words: every column")).text
    assert "permission" in (await room.tap(ANA, bare, "Words: every column")).text


async def test_a_menu_replaces_no_list_but_the_one_that_it_saved(room):
    saved = await room.say(ADMIN, "theme save", name="Pond", file=TABLE)
    await room.press(ADMIN, await room.say(ADMIN, "theme save", name="Pond", words="newt"), "Replace it")
    question = await room.tap(ADMIN, saved, "Clues: none", "Words: column 3 (“Spanish”)")
    assert await room.sql("SELECT words FROM themes") == [("NEWT",)]
    await room.press(ADMIN, question, "Replace it")
    assert await room.sql("SELECT words FROM themes") == [("NUTRIA\nGARZA\nRANA\nEQUIS",)]
