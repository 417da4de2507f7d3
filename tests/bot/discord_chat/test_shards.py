"""A process whose database holds servers of a shard that has moved to another."""

from bot.chat import Place, Reach
from bot.config import Shards
from bot.discord_chat.reach import DiscordReach
from tests.bot.room import ADMIN, ANA, BUDI, DAY, DM, Room

KEPT, MOVED = Place(2 << 22, 11), Place(3 << 22, 21)


class Publisher:
    can_show = Reach().can_show


async def test_no_timer_fires_and_no_daily_is_posted_in_a_server_of_another_process(tmp_path):
    room = await Room(tmp_path / "games.db").open()
    for place in (KEPT, MOVED):
        await room.say(ADMIN, "settings", place, daily_channel=place.channel + 1, daily_time="09:00")
        lobby = await room.press(BUDI, await room.say(ANA, "uno new", place), "Join")
        await room.press(ANA, lobby, "Start")

    await room.app.use_reach(DiscordReach(Shards(2, (0,)), Publisher()))
    assert {message.place.channel for message in await room.wait(DAY)} == {KEPT.channel, KEPT.channel + 1}
    behind = await room.services.games.load_all(await room.app.behind())
    assert {game.place.server for game in behind} == {KEPT.server}

    await room.app.use_reach(DiscordReach(Shards(2), Publisher()))
    await room.app.joined([MOVED.server])
    assert {MOVED.channel, MOVED.channel + 1} <= {message.place.channel for message in await room.wait(1)}
    await room.app.close()


async def test_what_has_moved_is_deleted_after_thirty_days_unless_its_shard_comes_back(tmp_path):
    async def servers_after(days, shards):
        await room.app.use_reach(DiscordReach(Shards(2, shards), Publisher()))
        await room.wait(days * DAY)
        return {server for (server,) in await room.sql("SELECT id FROM servers")}

    room, chat = await Room(tmp_path / "games.db").open(), Place.chat(41)
    for place in (MOVED, DM, chat):
        await room.say(ANA, "uno new", place)
    await room.app.used_without_bot(chat.server)
    everywhere = {MOVED.server, DM.server, chat.server}
    assert await servers_after(29, (1,)) == await servers_after(40, (0, 1)) == everywhere
    assert await servers_after(31, (1,)) == {MOVED.server}
    await room.app.close()
