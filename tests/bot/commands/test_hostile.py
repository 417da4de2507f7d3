"""Whatever is clicked or typed, the answer is a result or a clear refusal. The conftest fails on any logged error."""

import asyncio

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.chat import Click, plain
from bot.commands.catalogue import COMMANDS, FEATURES
from solvers.catalogue import KINDS
from tests.bot.room import ADMIN, ANA, BUDI, HERE, Room

fuzz = settings(
    max_examples=400, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)

words = st.one_of(
    st.integers(-2, 60).map(str),
    st.sampled_from(["play", "draw", "colour", "private", "uno", "2027-03-01", "", "9" * 19, "9" * 40, "²", *KINDS]),
    st.text(max_size=4),
)
control_ids = st.one_of(
    st.text(max_size=100),
    st.tuples(st.sampled_from(sorted(FEATURES.controls)), st.integers(0, 6), st.lists(words, max_size=5)).map(
        lambda parts: ":".join(["1", parts[0], str(parts[1]), *parts[2]])
    ),
)
typed = st.one_of(st.text(max_size=30), st.text("AB123 ,=/\\.#\n@`*", max_size=300))


@pytest.fixture
def busy_room(tmp_path):
    async def open_games():
        room = await Room(tmp_path / "bot.db").open()
        await room.start_uno(ANA, BUDI, computers=1)
        await room.say(ANA, "puzzle mahjong")
        await room.say(ANA, "puzzle antimagic", size=4, private=True)
        await room.say(BUDI, "puzzle wordsearch", size=8, private=True)
        await room.say(ADMIN, "puzzle kakuro", size=5, private=True)
        return room

    with asyncio.Runner() as runner:
        room = runner.run(open_games())
        yield room, runner.run
        runner.run(room.app.close())


@fuzz
@given(st.sampled_from([ANA, BUDI]), control_ids, st.lists(typed, max_size=2), st.booleans())
def test_any_control_id(busy_room, member, control, values, on_private):
    room, run = busy_room
    answer = run(room.app.handle(Click(member, HERE, control, tuple(values), on_private))).answer
    assert "went wrong" not in getattr(answer, "text", "")


@fuzz
@given(st.data(), st.sampled_from([ANA, BUDI, ADMIN]))
def test_any_text_in_any_option(busy_room, data, member):
    room, run = busy_room
    name = data.draw(st.sampled_from(["answer", "hint", "solve", "puzzle import", "puzzle wordsearch", "settings"]))
    values = {"text": typed, "integer": st.integers(-(2**53), 2**53)}
    options = {
        option.name: data.draw(st.sampled_from(option.choices) if option.choices else values[option.type])
        for option in COMMANDS[name].options
        if option.type in values and (option.required or data.draw(st.booleans()))
    }
    room.time += 10
    assert "went wrong" not in getattr(run(room.say(member, name, **options)), "text", "")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@&1> <t:1:R>", "\\<@\u200b&1\\> \\<t:1:R\\>"),
        ("**a** _b_ ||c|| `d`", "\\*\\*a\\*\\* \\_b\\_ \\|\\|c\\|\\| \\`d\\`"),
        ("# big\n-# small", "\\# big\n\\-# small"),
        ("https://a.b discord.gg/x", "https:\u200b//a.b discord\u200b.gg/x"),
        (":smile::100: :+1: a: b 1:02:03", "\\:smile:\\:100: \\:+1: a: b 1:02:03"),
        ("1. one\n 22.\n3.5 and 4. ", "1\\. one\n 22\\.\n3.5 and 4. "),
        ("abc\u202edef", "abcdef"),
        ("שלום", "\u2068שלום\u2069"),
    ],
)
def test_plain_text_stays_plain(text, shown):
    assert plain(text) == shown
