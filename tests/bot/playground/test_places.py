"""The playground's channels, threads and group chat, over the real commands."""

import pytest

from tests.bot.playground.harness import FOX, FRIENDS, GAMES, LOUNGE, OWL, Client, Playground


@pytest.fixture
async def playground(tmp_path):
    async with Playground(tmp_path) as playground:
        yield playground


@pytest.fixture
async def client(playground):
    async with Client(playground.address) as client:
        yield client


async def threads(client):
    async with client.http.get("/setup") as response:
        return [channel["name"] for channel in (await response.json())["channels"] if channel["kind"] == "thread"]


async def panels(client):
    return {post["channel"]: post["text"] for post in await client.posts() if post["pinned"]}


async def test_each_place_opens_on_the_panel_which_follows_the_servers_language(client):
    before = await panels(client)
    assert before.keys() == {GAMES, LOUNGE, FRIENDS} and "What shall we play?" in before[GAMES]
    events, _ = await client.listen(OWL)
    await client.type("/settings bot_language:spanish")
    while (event := await events.receive_json())["kind"] != "language":
        pass
    after = await panels(client)
    assert event["language"] == "spanish" and after[GAMES] != before[GAMES] == after[FRIENDS]


async def test_threads_have_different_names_and_keep_them_through_a_restart(playground, client):
    for player in (FOX, OWL):
        await client.type("/uno new thread:true", player=player)
    first, second = await threads(client)
    assert (first, second) == ("UNO 1 · 12:00", "UNO 2 · 12:00")
    async with playground.stopped():
        pass
    async with Client(playground.address) as again:
        assert await threads(again) == [first, second]


async def test_the_group_chat_keeps_its_games_to_itself_and_through_a_restart(playground, client):
    await client.type("/puzzle mahjong layout:mini", channel=FRIENDS)
    await client.type("/usage")
    assert "Mahjong" not in (await client.texts())[-1]
    await client.type("/settings", channel=FRIENDS)
    assert "belong to a server" in (await client.texts())[-1]
    async with playground.stopped():
        pass
    async with Client(playground.address) as again:
        assert [post["channel"] for post in await again.posts(OWL) if "Mahjong" in post["text"]] == [FRIENDS]
