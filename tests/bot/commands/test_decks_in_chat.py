"""Every deck as players meet it, and a fourth that the product has never heard of."""

import re
from itertools import combinations
from random import Random

import pytest

from bot.commands.uno import pictures
from bot.commands.uno.hand import panel
from bot.commands.uno.public import table_message
from solvers.uno import cards
from solvers.uno.advice import advise
from solvers.uno.deck import Copies, Deck, Side
from solvers.uno.decks import DECKS, numbers
from solvers.uno.rules import apply
from solvers.uno.seats import deal
from solvers.uno.secrecy import as_seen_by
from solvers.uno.setup import Rules, in_force
from solvers.uno.strategies import STRATEGIES
from solvers.uno.view import view_of
from solvers.wording import verbatim
from tests.bot.room import ANA, BUDI, CITRA, DITA, buttons, menu
from tests.solvers.uno.tables import laid_out, legal_moves, load, with_hidden_cards_changed
from tests.solvers.uno.test_any_play import finish, pairs

TWILIGHT = Deck(
    verbatim("Twilight"),
    verbatim("Few numbers, dark colours, and 12 cards put you out."),
    sides=(
        Side(
            cards.DARK,
            coloured=(
                *numbers(range(1, 6), copies=3),
                Copies(cards.DISCARD_ALL, 1, points=30),
                Copies(cards.Symbol(verbatim("Reverse Draw Three"), draws=3, reverses=True), 2, points=25),
            ),
            wilds=(Copies(cards.WILD_ROULETTE, 3, points=40), Copies(cards.WILD_DRAW_COLOUR, 3, points=60)),
        ),
    ),
    most_seats=4,
    built_in=frozenset({"stacking"}),
    card_limit=12,
    put_out_points=100,
)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
async def test_a_fourth_deck_needs_only_its_declaration(room, monkeypatch, level):
    monkeypatch.setitem(DECKS, "twilight", TWILIGHT)
    lobby = await room.say(ANA, "uno new", computers=2, house_rules="auto-uno")
    lobby = await room.tap(ANA, lobby, "Twilight", f"All computers: {level.title()}")
    assert "Stacking" not in [option.label for option in menu(lobby).options]
    await room.press(ANA, lobby, "Start")
    await room.restart()
    hand = await room.say(ANA, "uno hand")
    while "wins the round" not in hand.text:
        assert re.search("Pink|Teal|Orange|Purple", (await hand.picture()).alt)
        if "Hint" in buttons(hand):
            assert "💡" in (await room.press(ANA, hand, "Hint")).text
        await room.wait(4)
        hand = await room.press(ANA, hand, next(iter(buttons(hand))))
    assert "wins the round" in room.public().text
    assert "Hard would" in (await room.press(ANA, hand, "Review")).text
    assert "1 round" in (await room.say(ANA, "stats")).text


def every_mix(deck_name, teams):
    rules = Rules(deck_name=deck_name, teams=teams, hand_size=3)
    offered = [rule for rule in rules.offered if rule not in ("no_hints", "free_wilds")]  # these change no move
    mixes = (rules.choosing(*mix) for size in range(len(offered) + 1) for mix in combinations(offered, size))
    return list(dict.fromkeys(map(in_force, mixes)))


async def all_that_is_shown(session, round, seat, painted):
    """Painting is slow, so most rounds compare the one value that the hand's picture and alt text are made from."""
    session.table.round = round
    messages = [panel(session, session.table.chairs[seat].player), *[table_message(session)] * painted]
    return (
        [(message.text, message.rows, painted and await message.picture()) for message in messages],
        pictures.hand_view(session, as_seen_by(round, seat), seat),
        seat == round.turn and advise(view_of(round, seat), session.seat_names()),
    )


@pytest.mark.parametrize("teams", [False, True])
@pytest.mark.parametrize("deck_name", DECKS)
async def test_every_mix_of_rules_keeps_its_cards_and_its_secrets_and_ends(room, deck_name, teams):
    await room.start_uno(ANA, BUDI, CITRA, DITA, deck=deck_name, teams=teams)
    session, mixes = await room.session(), every_mix(deck_name, teams)
    chairs = session.table.chairs
    for seed, rules in enumerate(mixes):
        rng = Random(seed)
        seats = 4 if teams else rng.choice([2, 2, 3])
        round, _ = deal(seats, rules, rng)
        paired = round.backs and pairs(round)
        for _ in range(rng.randrange(12)):
            if round.phase != "over":
                apply(round, round.turn, rng.choice(legal_moves(round, round.turn)), rng, secret=True)
        if round.phase != "over":
            session.table.chairs, session.table.rules = chairs[:seats], rules
            seat, painted = rng.choice([round.turn, rng.randrange(seats)]), rng.random() < 12 / len(mixes)
            twin = with_hidden_cards_changed(as_seen_by(round, seat), seat, rng)
            shown = await all_that_is_shown(session, round, seat, painted)
            assert await all_that_is_shown(session, twin, seat, painted) == shown
        bluffed = None if round.evidence else list(round.bluffed)
        finish(round, rng.choices(list(STRATEGIES), [1, 4, 4, 2], k=seats), rng)
        assert bluffed in (None, round.bluffed), "computers never bluff"
        assert not round.backs or pairs(round) == paired
        assert round.gone_out == seats - 1 if rules.play_on else round.winner is not None


async def test_no_mercy_is_introduced_warns_of_a_fatal_penalty_and_lets_its_victim_watch(room):
    hand = await room.say(ANA, "uno new", private=True, deck="no-mercy")
    assert "25 cards put you out" in hand.text
    await room.start_uno(ANA, BUDI, CITRA, deck="no-mercy")
    async with room.editing_table() as table:
        table.round = laid_out("no-mercy", "Red 1", "Wild Draw Ten, Red 2, Red 3", "Blue 2", "Blue 3, Blue 4")
        load(table.round, 1, 15)
    await room.play(ANA, "Wild Draw Ten", "Blue")
    hand = await room.say(BUDI, "uno hand")
    assert "Drawing puts you out" in hand.text
    assert "you can watch" in (await room.press(BUDI, hand, "Draw 10")).text
    assert "Budi: out of the round" in (await room.public().picture()).alt
