import re
from zoneinfo import available_timezones

import pytest

from bot.chat import Command, Desk, Place
from bot.commands.admin.time_zones import suggest_time_zones, time_zone
from bot.resources import ASSETS
from bot.storage.migrations import MIGRATIONS
from solvers.wording import Text
from tests.bot.room import ABROAD, ADMIN, ANA, BUDI, DAY, DM, HERE, MONDAY_NOON, NEXT_DOOR


async def test_only_for_manage_server(room):
    assert "Manage Server" in (await room.say(ANA, "settings", turn_seconds=30)).text
    assert "belong to a server" in (await room.say(ADMIN, "settings", DM)).text
    assert "90 s" in (await room.say(ADMIN, "settings")).text


async def test_new_tables_take_the_servers_settings(room):
    options = {"house_rules": "Jump in, STACKING", "strategy": "safe", "turn_seconds": 30, "turn_pings": False}
    await room.say(ADMIN, "settings", **options)
    await room.restart()
    shown = (await room.say(ADMIN, "settings")).text
    assert all(value in shown for value in ("Stacking, Jump-in", "Normal", "30 s", "pings:** off"))
    assert "Classic rules" in (await room.say(ANA, "uno new", ABROAD)).text

    await room.start_uno(ANA, BUDI, computers=1)
    assert "Stacking and Jump-in" in room.public().text and (await room.table()).strategy == "safe"
    await room.wait(30)
    assert "ran out of time" in room.public().text and not any(message.pings for message in room.sent)


async def test_the_word_language(room):
    await room.say(ADMIN, "settings", language="indonesian")
    board = await room.say(ANA, "puzzle wordsearch", theme="animals")
    assert "hewan" in (await board.picture()).alt.lower()


async def test_games_start_only_in_listed_channels_and_their_threads(room):
    table = await room.say(ANA, "uno new")
    await room.say(ADMIN, "settings", add_channel=NEXT_DOOR.channel)
    for command in ("uno new", "puzzle mahjong", "daily"):
        assert f"Try <#{NEXT_DOOR.channel}>" in (await room.say(ANA, command)).text
    assert "Budi" in (await room.press(BUDI, table, "Join")).text
    assert (await room.say(ANA, "uno new", Place(HERE.server, 99, parent=NEXT_DOOR.channel))).viewer is None
    assert "every channel" in (await room.say(ADMIN, "settings", remove_channel=NEXT_DOOR.channel)).text
    await room.say(ADMIN, "settings", add_channel=NEXT_DOOR.channel)
    assert "every channel" in (await room.say(ADMIN, "settings", all_channels=True)).text


@pytest.mark.parametrize(
    ("option", "value", "example"),
    [
        ("turn_seconds", 5, "`90`"),
        ("house_rules", "stacking, cheating", "`stacking, jump-in`"),
        ("house_rules", ",", "`stacking, jump-in`"),
        ("daily_time", "25:00", "`08:00`"),
        ("daily_time", "13pm", "`08:00`"),
        ("time_zone", "Mars/Olympus", "`Asia/Jakarta`"),
        ("time_zone", "../../etc/passwd", "`Asia/Jakarta`"),
        ("time_zone", "new yrok", "`America/New_York`"),
        ("time_zone", "Paris, TX", "`Europe/Paris`"),
        ("time_zone", "CST", "`America/Chicago` (06:00), `America/Mexico_City` (06:00) or `Asia/Shanghai` (20:00)"),
        ("time_zone", "GMT", "`UTC` (12:00) or `Europe/London`"),
        ("time_zone", "Indonesia", "`Asia/Jakarta` (19:00), `Asia/Makassar` (20:00) or `Asia/Jayapura` (21:00)"),
        ("time_zone", "Paris, Texas", "`Europe/Paris` (13:00) or `America/Chicago`"),
        ("language", "klingon", "english, indonesian, portuguese or spanish"),
    ],
)
async def test_a_bad_value_is_refused_with_an_example_and_saves_nothing(room, option, value, example):
    assert example in (await room.say(ADMIN, "settings", strategy="safe", **{option: value})).text
    assert "level:** Hard" in (await room.say(ADMIN, "settings")).text


@pytest.mark.parametrize(
    ("typed", "stored"), [("8", "08:00"), ("8.30", "08:30"), ("12am", "00:00"), ("6:15 PM", "18:15")]
)
async def test_times_as_people_type_them(room, typed, stored):
    assert f"at {stored}" in (await room.say(ADMIN, "settings", daily_time=typed, daily_channel=HERE.channel)).text


async def test_suggestions(room):
    assert await room.app.suggest("settings", "time_zone", "jakar", {}) == ["Asia/Jakarta"]
    assert await room.app.suggest("settings", "house_rules", "stacking, ju", {}) == ["stacking, jump-in"]
    assert len(await room.app.suggest("settings", "time_zone", "", {})) == 25
    assert len(await room.app.suggest("puzzle wordsearch", "theme", "", {"language": "indonesian"})) >= 12


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("GMT+7", "UTC+07:00, where it is 19:00"),
        ("utc -3", "UTC-03:00, where it is 09:00"),
        ("+5:30", "UTC+05:30, where it is 17:30"),
        ("UTC+0545", "UTC+05:45, where it is 17:45"),
        ("UTC+10", "UTC+10:00, where it is 22:00"),
        ("asia/jakarta", "Asia/Jakarta, where it is 19:00"),
    ],
)
async def test_a_time_zone_is_shown_back_with_its_time(room, typed, shown):
    assert await room.app.suggest("settings", "time_zone", typed, {}) == [shown.partition(",")[0]]
    await room.say(ADMIN, "settings", time_zone=typed)
    await room.restart()
    assert shown in (await room.say(ADMIN, "settings")).text


async def test_an_abbreviation_keeps_summer_time(room):
    room.time += 130 * DAY  # July
    assert "York, where it is 08:00" in (await room.say(ADMIN, "settings", time_zone="EST")).text


async def test_an_upgrade_gives_a_stored_est_its_summer_time(room):
    await room.sql("""INSERT INTO servers (id, settings) VALUES (1, '{"time_zone": "EST", "turn_seconds": 45}')""")
    await room.sql(re.search(r"UPDATE servers .*?;", MIGRATIONS[2], re.DOTALL)[0])
    shown = (await room.say(ADMIN, "settings")).text
    assert "York" in shown and "45 s" in shown


@pytest.mark.parametrize(
    ("zone", "ways"),
    [
        ("America/New_York", ["ET", "edt", "Eastern Time", "new york", "Nueva York", "NYC", "Boston, USA"]),
        ("America/Los_Angeles", ["PST", "Pacific Standard Time", "San Francisco", "San José, California"]),
        ("America/Sao_Paulo", ["São Paulo", "sao paulo", "America/São Paulo", "Horário de Brasília", "Rio, Brasil"]),
        ("Asia/Jakarta", ["WIB", "Waktu Indonesia Barat", "Surabaya"]),
        ("Europe/Madrid", ["Barcelona", "Córdoba, España"]),
        ("Europe/Paris", ["París", "Lyon, France", "Prancis"]),
        ("Europe/Berlin", ["CET", "Germany"]),
        ("Asia/Kolkata", ["India", "Mumbai", "Calcuta"]),
        ("America/Argentina/Buenos_Aires", ["Argentina"]),
    ],
)
def test_the_zone_that_was_meant_is_taken_and_suggested_first(zone, ways):
    for typed in ways:
        assert (time_zone(typed, MONDAY_NOON), suggest_time_zones(typed)[0]) == (zone, zone), typed


def test_the_common_names_are_those_of_real_zones():
    rows = [line for line in ASSETS.read("time_zones.txt").splitlines() if not line.startswith("#")]
    assert {row.partition(":")[0] for row in rows} <= available_timezones()


async def test_own_words_is_kept(room):
    assert "unless they are rude" in (await room.say(ADMIN, "settings")).text
    await room.say(ADMIN, "settings", own_words="moderators")
    await room.restart()
    assert "only moderators" in (await room.say(ADMIN, "settings")).text


async def test_a_daily_channel_where_the_bot_cannot_write_is_refused(room):
    class Locked(Desk):
        def obstacle_in(self, channel):
            return Text("I need Send Messages.")

    answer = await room.ask(Command(ADMIN, HERE, "settings", {"daily_channel": 12}, Locked()))
    assert "<#12>" in answer.text and "Send Messages" in answer.text
    assert "<#12>" not in (await room.say(ADMIN, "settings")).text


async def test_an_etc_zone_is_shown_with_its_real_offset(room):
    shown = (await room.say(ADMIN, "settings", time_zone="etc/gmt+7")).text
    assert "Etc/GMT+7 (UTC-07:00), where it is 05:00" in shown


async def test_play_on_may_be_typed_short(room):
    assert "Play on for places" in (await room.say(ADMIN, "settings", house_rules="play on")).text
