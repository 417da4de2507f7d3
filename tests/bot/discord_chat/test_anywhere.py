"""Friends' chats, and servers that the bot is not in. The stand-in allows only tokens there, and five follow-ups."""

import sys

import pytest

from tests.bot.discord_chat.watching import board_shows, play_for_26_minutes, told
from tests.standin.members import Member
from tests.standin.model import until

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="needs /proc"),
    pytest.mark.asyncio(loop_scope="module"),
]


@pytest.fixture
def channel(discord):
    return discord.new_chat(installer=1)


@pytest.fixture
def guest(discord):
    """A member who has brought the bot into a server that has not installed it."""
    [server] = discord.gateway.without_bot
    member = Member(discord, discord.new_channel(server))
    member.channel.installer = member.id
    return member


async def test_games_are_offered_anywhere_and_settings_only_in_servers(discord):
    offered = {each["name"]: (each["integration_types"], each["contexts"]) for each in discord.commands}
    assert offered["uno"] == offered["Help me with this"] == ([0, 1], [0, 1, 2])
    assert offered["settings"] == ([0], [0])


async def test_long_game_goes_on_through_tokens(bot, ani, budi):
    first = await play_for_26_minutes(bot, ani, budi)
    assert not first.exists


async def test_race_runs_from_its_lobby_to_its_ending_through_tokens(channel, ani, budi):
    lobby = await ani.ask("puzzle race", kind="antimagic", size=4)
    await budi.press(lobby, "Join")
    await ani.press(lobby, "Start")
    race = await until(lambda: next((message for message in channel.public if "Play" in message.buttons), None))
    pad = await budi.press(race, "Play")
    await ani.press(await ani.press(race, "End"), "End it now")
    await until(lambda: channel.shows("The race is over") and channel.shows("Nobody finished"))
    await until(lambda: "Rematch" in pad.buttons)


async def test_each_chat_has_themes_and_records_of_its_own(discord, channel, ani):
    channel.installer = ani.id  # and so its owner, who moderates
    await ani.ask("theme save", name="Ours", words="plum, pear, kiwi")
    assert "Ours" in (await ani.ask("theme list")).text
    ani.channel = discord.new_chat(installer=ani.id)
    assert "Ours" not in (await ani.ask("theme list")).text


async def test_board_that_fell_behind_catches_up_at_the_next_tap(discord, channel, ani, budi):
    board = await ani.start_square()
    refusal = discord.faults.refuse("token edit", "token post", status=400, code=200000, times=99, only_public=True)
    await told(await ani.slash("answer", move="A1 1"), "not a member here")
    refusal.release()
    await budi.press(board, "Play")
    await until(lambda: channel.shows("1 of 25"))


async def test_server_that_never_installed_the_bot_is_not_nagged(discord, guest):
    await guest.start_square()
    await guest.ask("answer", move="A1 1")
    await board_shows(guest.channel, 1)
    assert discord.calls_to(guest.channel, "token post") == []
    assert "http" not in (await guest.ask("uno new", thread=True)).text


@pytest.mark.parametrize("hidden", [False, True])
async def test_where_answers_are_forced_private_the_member_is_offered_a_game_alone(guest, hidden):
    guest.channel.forces_private, guest.channel.hides_that = True, hidden
    offer = await told(await guest.slash("uno new"), "only to you")
    assert list(offer.buttons) == ["Play alone"]
