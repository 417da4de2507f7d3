"""The shipped languages, as members meet them."""

import pytest

from bot.chat import Member, Place
from bot.commands.core import language_choice
from bot.languages import language_named, language_names
from solvers.uno.sentences import HOUSE_RULES
from tests.bot.commands.conftest import no_errors_logged, seeded  # noqa: F401
from tests.bot.room import ADMIN, ANA, BUDI, DM, HERE, Room, buttons
from tests.translation.tour import Tour


@pytest.fixture
async def room(tmp_path):
    room = await Room(tmp_path / "bot.db").open()
    yield room
    await room.app.close()


@pytest.mark.parametrize("name", language_names()[1:])
async def test_every_command_keeps_within_discords_limits(room, monkeypatch, name):
    """The room checks each message's and form's limits."""
    for chooser in ("language_for", "language_named"):
        monkeypatch.setattr(language_choice, chooser, lambda _: language_named(name))
    tour = Tour(room)
    await tour.run()
    assert {message.language.name for message in room.sent} == {name}
    assert [message.text for message in room.sent if len(message.text) == 2000] == [], "cut short"
    assert all(0 < len(picture.alt) <= 1024 for picture in await tour.pictures(most=30))


async def test_each_hand_is_in_its_readers_language_and_the_table_in_the_servers(room):
    await room.say(BUDI, "language", choice="spanish")
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 7, Blue 1, Blue 2", "Red 9, Green 1, Green 2")
    await room.say(BUDI, "uno hand")
    await room.say(ADMIN, "settings", bot_language="indonesian")
    await room.say(ANA, "language", choice="english")
    await room.restart()
    await room.play(ANA, "Red 7")
    for message, word in ((room.public(), "merah"), (room.panel(BUDI), "rojo"), (room.panel(ANA), "red 7")):
        assert word in message.text.lower() and word in (await message.picture()).alt.lower()


@pytest.mark.parametrize(
    ("setting", "choice", "client", "server", "private", "public"),
    [
        (None, None, "ja", "ja", "english", "english"),
        (None, None, "pt-BR", "es-419", "portuguese", "spanish"),
        (None, None, "en-GB", "es-ES", "english", "spanish"),
        ("indonesian", None, "pt-BR", "es-ES", "indonesian", "indonesian"),
        ("indonesian", "english", "pt-BR", None, "english", "indonesian"),
        (None, "auto", "es-ES", None, "spanish", "spanish"),
    ],
)
async def test_who_gets_which_language(room, setting, choice, client, server, private, public):
    member, place = Member(5, "Eka", locale=client), Place(HERE.server, HERE.channel, locale=server)
    if setting:
        await room.say(ADMIN, "settings", bot_language=setting)
    if choice:
        await room.say(member, "language", choice=choice)
    assert (await room.say(member, "help", place)).language.name == private
    assert (await room.say(member, "stats", place)).language.name == public


async def test_game_stays_in_its_starters_language_where_the_server_has_none(room):
    await room.say(ANA, "language", choice="indonesian")
    lobby = await room.say(ANA, "uno new")
    await room.restart()
    await room.click(BUDI, lobby, f"1:uno.join:{lobby.key.game}")
    await room.say(BUDI, "uno table")
    assert (await room.say(BUDI, "uno hand")).language.name == "english"
    assert await room.wait(3600)
    assert {message.language.name for message in room.sent if message.viewer is None} == {"indonesian"}


async def test_a_direct_message_is_all_in_its_members_language_until_they_are_forgotten(room):
    await room.say(ANA, "language", choice="portuguese")
    assert (await room.say(ANA, "uno new", DM)).language.name == "portuguese"
    question = await room.say(ANA, "forgetme")
    await room.press(ANA, question, next(iter(buttons(question))))
    assert (await room.say(ANA, "help")).language.name == "english" and not await room.sql("SELECT * FROM preferences")


@pytest.mark.parametrize(
    ("across", "down", "clear"),
    [("mendatar", "menurun", "hapus"), ("HORIZONTAL", "vertical", "borrar"), ("horizontal", "vertical", "apagar")],
)
async def test_moves_are_understood_in_every_language(room, across, down, clear):
    await room.say(ANA, "puzzle import", kind="kakuro", text="# 4\\ 7\\ / \\3 . . / \\8 . .", private=True)
    assert "1 in B2 and 2 in C2" in (await room.say(ANA, "answer", move=f"B2 {across} 12")).text
    assert "cleared C2" in (await room.say(ANA, "answer", move=f"C2 {clear}")).text
    assert "2 in C2 and 5 in C3" in (await room.say(ANA, "answer", move=f"C2 {down} 25")).text


async def test_house_rules_and_themes_are_understood_and_words_follow_the_server(room):
    typed = language_named("portuguese").word(HOUSE_RULES["stacking"][0]).upper()
    assert "Stacking" in (await room.say(ADMIN, "settings", house_rules=typed)).text
    await room.say(ADMIN, "settings", bot_language="spanish")
    assert "Animales" in (await room.say(ANA, "puzzle wordsearch", theme="hewan")).text
