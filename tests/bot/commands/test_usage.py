from bot.chat import Place
from tests.bot.room import ABROAD, ADMIN, ANA, BUDI, DAY, HERE, buttons

KAKURO = {"kind": "kakuro", "text": "# 4\\ 7\\ / \\3 . . / \\8 . ."}


async def periods(room, place=HERE):
    return (await room.say(ADMIN, "usage", place)).text.split("###")[1:]


async def test_only_for_manage_server(room):
    assert "Manage Server" in (await room.say(ANA, "usage")).text
    assert "for a server" in (await room.say(ADMIN, "usage", Place.chat(77))).text


async def test_games_players_and_dailies_are_counted_by_kind_and_period(room):
    await room.finish(ANA, await room.say(ANA, "puzzle mahjong", private=True, layout="mini"))
    await room.say(BUDI, "puzzle import", private=True, **KAKURO)
    await room.wait(7 * DAY)
    await room.start_uno(ANA, BUDI)
    daily = await room.say(ANA, "daily", kind="mahjong")
    await room.finish(ANA, await room.press(ANA, daily, "Start") if "Start" in buttons(daily) else daily)

    week, month = await periods(room)
    assert "\n2 games · 2 players · 1 daily\n" in week and "Kakuro" not in week
    assert "**UNO:** 1 game · 2 players\n" in week and ":** 1 game · 1 player · 1 daily" in week
    assert "\n4 games · 2 players · 1 daily\n" in month and ":** 2 games · 1 player · 1 daily" in month
    assert "**Kakuro:** 1 game · 1 player" in month
    assert all("Nothing was played" in period for period in await periods(room, ABROAD))
