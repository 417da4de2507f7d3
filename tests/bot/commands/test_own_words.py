"""A moderator decides whose words a channel sees, and can take a board away."""

from unittest.mock import AsyncMock

import pytest

from bot.chat import Command, Pending
from bot.commands.core.context import Context
from bot.commands.core.controls import Refusal
from bot.commands.puzzles.start import start_board
from bot.resources import ASSETS
from bot.storage.servers import Settings
from solvers.catalogue import puzzle_of
from solvers.puzzle import Made
from solvers.rudeness import Rudeness
from solvers.wording import verbatim
from tests.bot.commands.test_pad import KAKURO, kakuro
from tests.bot.room import ADMIN, ANA, BUDI, DM, HERE, buttons

GRID = "C A T S X\nO X E U Y\nW I N N Z"


async def policy(room, own_words):
    await room.services.servers.save_settings(HERE.server, Settings(own_words=own_words))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("puzzle wordsearch", {"words": "plum, pear, shit"}),
        ("puzzle wordsearch", {"words": "plum = a sh1t fruit, pear = green"}),
        ("puzzle wordsearch", {"words": "plum, pear, coño"}),
        ("puzzle wordsearch", {"words": "plum, pear, bang sat"}),
        ("puzzle import", {"kind": "wordsearch", "text": f"Wanker Budi\n\n{GRID}\n\nCAT\nCOW"}),
        ("puzzle import", {"kind": "wordsearch", "text": f"{GRID}\n\nCAT\nCOW\nWANKER"}),
        ("puzzle import", {"kind": "wordsearch", "text": f"{GRID}\nB I T C H\n\nCAT\nCOW"}),
    ],
)
async def test_a_rude_word_is_refused_in_public_and_allowed_alone(room, command, options):
    refusal = await room.say(ANA, command, **options)
    assert refusal.viewer == ANA.id and "rude words" in refusal.text and not await room.sql("SELECT 1 FROM games")
    assert (await room.say(ANA, command, private=True, **options)).key
    assert (await room.say(ANA, command, DM, **options)).key
    await policy(room, "everyone")
    assert (await room.say(ANA, command, **options)).viewer is None


@pytest.mark.parametrize(("own_words", "words"), [("filtered", "plum, bang sat"), ("moderators", "plum, pear")])
async def test_the_channel_never_sees_the_bot_start_on_words_that_it_will_refuse(room, own_words, words):
    await policy(room, own_words)
    defer = AsyncMock()
    refused = await room.app.handle(Command(ANA, HERE, "puzzle wordsearch", {"words": words}), defer)
    assert refused.answer.viewer == ANA.id and not defer.called
    await room.app.handle(Command(ADMIN, HERE, "puzzle wordsearch", {"words": "plum, pear"}), defer)
    defer.assert_called_once_with(Pending.PUBLIC)


async def test_a_note_that_would_quote_a_rude_word_goes_to_the_importer_alone(room):
    made = Made(puzzle_of("kakuro").read(KAKURO), "imported", verbatim("Left out: wanker"))
    response = await start_board(Context(room.services, ANA, HERE, None), "kakuro", made, private=False)
    assert "wanker" not in response.answer.text and [note.viewer for note in response.updates] == [ANA.id]


@pytest.mark.parametrize(
    "phrase",
    ["Motherfuckers", "fuuuck", "boooobs", "\u0455hit", "Budi is a s h i t", "gilipollas", "ngentot", "сука"],
)
def test_long_insults_and_disguises_are_seen(phrase):
    assert Rudeness(ASSETS).in_phrases([phrase])


async def test_what_the_filler_spells_in_another_language_is_not_held_against_a_member(room):
    board = puzzle_of("wordsearch").read(f"{GRID}\nP E N E X\n\nCAT\nCOW")
    context = Context(room.services, ANA, HERE, None)
    with pytest.raises(Refusal, match="PENE"):
        await start_board(context, "wordsearch", Made(board, "imported"), private=False)
    assert (await start_board(context, "wordsearch", Made(board, "easy"), private=False)).answer.viewer is None


def test_everyday_words_pass():
    phrases = ["anjing = dog", "bola", "año", "cono", "caça", "grape therapist", "Scunthorpe", "Unit 455"]
    phrases += [
        "snigger",
        "shiitake",
        "disputas",
        "who reads",
        "Henry VIII",
        "negro = black",
        "gelo = ice",
        "сор",
        "сосна",
    ]
    themes = [f"words/{language}/{theme}.txt" for language in ("english", "indonesian", "spanish", "portuguese")
              for theme in ASSETS.names(f"words/{language}")]  # fmt: skip
    phrases += [line for theme in themes for line in ASSETS.read(theme).splitlines()]
    rudeness = Rudeness(ASSETS)
    assert len(phrases) > 1000 and [phrase for phrase in phrases if rudeness.in_phrases([phrase])] == []


async def test_only_moderators_words_and_saved_themes_are_shown_if_so_set(room):
    await policy(room, "moderators")
    assert "only moderators" in (await room.say(ANA, "puzzle wordsearch", words="plum, pear")).text
    assert "only moderators" in (await room.say(ANA, "puzzle import", kind="wordsearch", text=f"{GRID}\n\nCAT")).text
    await room.say(ADMIN, "theme save", name="Quiz", words="plum, pear, peach")
    for member, options in ((ANA, {"theme": "Quiz"}), (ANA, {"size": 8}), (ADMIN, {"words": "plum, pear"})):
        await room.wait(3600)
        assert (await room.say(member, "puzzle wordsearch", **options)).viewer is None


@pytest.mark.parametrize("is_given_up", [False, True])
async def test_a_moderator_removes_a_board_with_its_picture_and_title(room, is_given_up):
    board = await room.say(ANA, "puzzle import", kind="wordsearch", text=f"Budi smells\n\n{GRID}\n\nCAT")
    assert ": Budi smells" in board.text.splitlines()[0]
    pad = await room.press(BUDI, board, "Play")
    if is_given_up:
        await room.tap(ADMIN, board, "Give up", "Yes, give up")
    assert "Only a moderator" in (await room.press(ANA, room.public(), "Remove")).text
    question = await room.press(ADMIN, room.public(), "Remove")
    assert "Only a moderator" in (await room.click(ANA, question, buttons(question)["Remove it"].id)).text
    await room.press(ADMIN, question, "Remove it")
    shown = [room.public(), room.panel(BUDI), await room.tap(BUDI, pad, "A"), *await room.app.public_message(1)]
    assert all("removed" in each.text and "smells" not in each.text and not each.picture for each in shown)


async def test_any_shared_board_can_be_removed_by_command(room):
    assert "no shared board" in (await room.say(ADMIN, "puzzle remove")).text
    await room.finish(ANA, await kakuro(room))
    await room.press(ADMIN, await room.say(ADMIN, "puzzle remove"), "Remove it")
    assert room.public().picture is None and (await kakuro(room)).picture
