"""The hand is the table: what it shows of the others, with each deck, at each level and pace."""

import pytest

from bot.chat import Menu, Placing
from bot.commands.uno.pictures import hand_view
from solvers.uno import turns
from tests.bot.room import ANA, BUDI, CITRA, HOUR, buttons, menu
from tests.solvers.uno.tables import laid_out, load, set_backs


async def lay_out(room, deck, top, *hands, held=(), **options):
    async with room.editing_table() as table:
        table.round, table.log = laid_out(deck, top, *hands, **options), []
        for seat, count in enumerate(held):
            load(table.round, seat, count)


async def alt(message):
    return (await message.picture()).alt


async def test_the_picture_has_each_move_since_my_turn_and_the_text_only_what_hit_me(room):
    await room.start_uno(ANA, computers=3)
    hands = "Red 7, Blue 1, Blue 2", "Red 1, Green 8", "Red 2, Green 6, Green 5", "Red Draw Two, Green 3, Green 4"
    await room.rig("Red 5", *hands, next_draws="Blue 3, Blue 4, Yellow 9, Yellow 8, Yellow 7")
    hand, session = await room.play(ANA, "Red 7"), await room.session()
    view = hand_view(session, session.table.round, 0)
    assert [(step.name, step.kind, step.hits_you) for step in view.trail] == [
        (None, "card", False),
        *((name, "card", False) for name in ("Kancil", "Komodo", "Elang")),
        (None, "penalty", True),
        *((name, "drew", False) for name in ("Kancil", "Komodo", "Elang")),
    ]
    assert hand.text.splitlines() == [
        "💥 🤖\u00a0Elang made you draw 2 cards.",
        "**Your turn** on **Red Draw Two**. Nothing fits, so draw.",
    ]


async def test_the_players_are_listed_in_the_order_of_play(room):
    await room.start_uno(ANA, BUDI, CITRA)
    await room.rig("Red 5", "Red Reverse, Blue 1, Blue 2", "Green 1", "Green 2, Green 3")
    assert "After you: Budi: 1 card; Citra: 2 cards" in await alt(await room.play(ANA))
    assert "After you: Citra: 2 cards; Budi: 1 card" in await alt(await room.play(ANA, "Red Reverse"))


async def test_without_pictures_the_hand_says_all_that_its_picture_would(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 7, Blue 1, Blue 2", "Yellow 7, Green 2")
    await room.say(BUDI, "pictures", enabled=False)
    assert (await room.play(ANA, "Red 7")).picture and not room.panel(BUDI).picture
    told = "Yellow 7", "Green 2", "Top card: Red 7", "Ana: 2 cards", "Ana played Red 7"
    assert all(part in room.panel(BUDI).text for part in told)


async def test_in_flip_i_see_every_back_but_my_own(room):
    await room.start_uno(ANA, BUDI, deck="flip")
    await lay_out(room, "flip", "Red 5", "Red 7, Blue 1", "Green 1, Green 2")
    async with room.editing_table() as table:
        set_backs(table.round, "", "Teal 8, Teal 9", "Orange 3, Orange 4")
    seen = await alt(await room.play(ANA))
    assert "The backs of Budi's cards: Orange 3, 4" in seen and "The back of the next card" in seen
    assert "Teal 8" not in seen and "Teal 8" not in await alt(await room.say(ANA, "uno table"))


async def test_in_no_mercy_the_stack_is_totalled_and_one_who_is_put_out_watches_on(room):
    await room.start_uno(ANA, BUDI, CITRA, deck="no-mercy")
    hands = "Red Draw Two, Blue 1, Blue 2", "Green Draw Four, Green 1, Green 2", "Yellow 1"
    await lay_out(
        room, "no-mercy", "Red 5", *hands, held=(0, 0, 20), draws=", ".join(f"Green {n}" for n in range(3, 10))
    )
    await room.play(ANA, "Red Draw Two")
    await room.play(BUDI, "Green Draw Four")
    seen = await alt(room.panel(CITRA))
    assert "Waiting to be drawn: 6 cards" in seen and "Whoever reaches 25" in seen
    assert "you can watch it here" in (await room.play(CITRA, "Draw 6")).text
    assert "Citra: out of the round" in await alt(room.panel(ANA))
    await room.play(ANA, "Draw")
    assert "Ana played Green 8" in await alt(room.panel(CITRA))


async def test_alone_with_computers_the_ending_tells_how_i_was_put_out(room):
    await room.start_uno(ANA, computers=5, deck="no-mercy")
    hands = "Red 7", *(f"Red {n}" for n in range(1, 5)), "Wild Draw Ten"
    await lay_out(room, "no-mercy", "Red 5", *hands, held=(23, 7, 7, 7, 7, 7))
    async with room.editing_table() as table:
        table.round.phase, table.round.penalty = "penalty", 10
    ending = await room.play(ANA, "Draw 10")
    assert "Ana reached 25 cards" in ending.text and "Ana: **0** (put out)" in ending.text


async def test_outlasting_every_rival_wins_the_round(room):
    await room.start_uno(ANA, BUDI, deck="no-mercy")
    await lay_out(room, "no-mercy", "Red 5", "Red Draw Four, Blue 1, Blue 2", "Yellow 1", held=(0, 22))
    await room.play(ANA, "Red Draw Four")
    await room.play(BUDI, "Draw 4")
    assert "Ana wins the round\nEvery rival was put out.\n- Ana: **250**" in room.public().text
    assert await room.sql("SELECT deck, won FROM results ORDER BY member") == [("no-mercy", 1), ("no-mercy", 0)]


async def test_a_no_mercy_round_is_neither_won_by_removing_a_rival_nor_cheapened_by_a_leaver(room):
    await room.start_uno(ANA, BUDI, computers=1, deck="no-mercy")
    await lay_out(room, "no-mercy", "Red 5", "Red 1", "Blue 2", "")
    async with room.editing_table() as table:
        table.round.put_out = [2]
    assert "needs that computer" in (await room.say(ANA, "uno kick")).text
    await room.say(BUDI, "uno leave")
    await room.play(ANA, "Red 1")
    assert "Ana: **252**" in room.public().text


async def test_the_most_cards_that_can_fit_keep_to_a_phones_screen_and_each_can_be_played(room):
    await room.start_uno(ANA, BUDI, deck="no-mercy")
    actions = "Skip", "Reverse", "Draw Two", "Draw Four", "Discard All", "Skip Everyone"
    wilds = "Wild Reverse Draw Four", "Wild Colour Roulette", "Wild Draw Six", "Wild Draw Ten"
    names = [*(f"Red {rank}" for rank in (*range(10), *actions)), "Blue 5", "Green 5", "Yellow 5", *wilds]
    await lay_out(room, "no-mercy", "Red 5", ", ".join(names), "Blue 1")
    hand = await room.play(ANA)
    assert {option.label for option in menu(hand).options} == set(names)
    assert all(sum(len(b.label) + 4 for b in row) <= 42 for row in hand.rows if not isinstance(row, Menu))
    await room.tap(ANA, hand, "Wild Draw Ten", "Green")
    assert "Ana played Wild Draw Ten and chose green" in room.public().text


async def test_multi_play_offers_the_same_number_until_pass(room):
    await room.start_uno(ANA, BUDI, rules=["multi_play", "no_hints"])
    await room.rig("Red 5", "Red 7, Blue 7, Green 7, Blue 1, Blue 2", "Yellow 3, Yellow 4")
    assert list(buttons(await room.play(ANA, "Red 7", "Blue 7"))) == ["Green 7", "Pass"]
    assert "Hints are off" in (await room.say(ANA, "uno hint")).text
    assert "**Budi** to play on **Blue 7**" in (await room.play(ANA, "Pass")).text


async def test_easy_never_catches(room):
    await room.start_uno(ANA, computers=1, strategy="random")
    await room.rig("Red 5", "Red 7, Blue 1", "Red 3, Yellow 2, Yellow 4")
    await room.play(ANA, "Red 7")
    await room.wait(60)
    assert [len(hand) for hand in (await room.table()).round.hands] == [1, 2]


async def test_easy_can_be_caught_when_it_forgets_to_call(room, monkeypatch):
    monkeypatch.setattr(turns, "forgets_to_call", lambda strategy, rng: True)
    await room.start_uno(ANA, computers=1, strategy="random")
    await room.rig("Red 5", "Red 7, Blue 1, Blue 2", "Red 3, Yellow 2")
    await room.play(ANA, "Red 7", "Catch")
    assert "Ana caught 🤖\u00a0Kancil" in room.public().text


async def test_a_lone_player_has_no_clock_until_someone_joins(room):
    await room.start_uno(ANA, computers=1)
    await room.rig("Red 5", "Red 7, Blue 1, Blue 2", "Yellow 3, Yellow 4")
    assert "<t:" not in (await room.play(ANA)).text and await room.wait(14 * 60) == []
    await room.press(BUDI, room.public(), "Join")
    assert f"<t:{round(room.time + 90)}:R>" in room.panel(ANA).text


@pytest.mark.parametrize(("pace", "seconds"), [("quick", 20), ("normal", 90), ("relaxed", 600), ("none", None)])
async def test_the_pace_is_how_long_a_turn_may_take(room, pace, seconds):
    await room.start_uno(ANA, BUDI, pace=pace)
    await room.wait((seconds or 12 * HOUR) - 1)
    assert "ran out of time" not in room.public().text and "Paused" not in room.public().text
    await room.wait(1)
    assert ("ran out of time" in room.public().text) == bool(seconds)


async def test_someone_whose_hand_is_open_is_pinged_after_fifteen_seconds(room):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 7, Blue 1, Blue 2", "Yellow 3, Yellow 4")
    await room.play(BUDI)
    await room.play(ANA, "Red 7")
    assert await room.wait(14.9) == []
    assert [message.pings for message in await room.wait(0.2)] == [(BUDI.id,)]


async def test_nobody_loses_a_turn_that_could_not_be_shown_to_them(room, monkeypatch):
    await room.start_uno(ANA, BUDI)
    await room.rig("Red 5", "Red 7, Blue 1, Blue 2", "Yellow 3, Yellow 4")
    monkeypatch.setattr(type(room.services.reach), "can_show", lambda *_: False)
    for _ in range(4):
        assert not any(message.placing is Placing.REPOST for message in await room.wait(90))
    await room.play(ANA, "Red 7")
    assert "ran out of time" not in room.public().text and "Ana played Red 7" in room.public().text
