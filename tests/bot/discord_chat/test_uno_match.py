"""A match of several rounds, through discord.py."""

from tests.bot.discord_chat.simulation import alt, labels
from tests.bot.discord_chat.test_uno import play, start


async def test_next_round_keeps_the_ending_above_one_table_and_one_hand(sim):
    await start(sim, sim.ani, computers=1, target=10_000, cards=3)
    await play(sim, [sim.ani])
    await sim.ani.click(sim.public()[-1], label="Next round")
    ending, table = sim.public()
    assert "wins the round" in ending.content and labels(ending) == ["Review"]
    assert "round 2" in table.content and "My hand" in labels(table)
    [hand] = sim.private(sim.ani)
    assert alt(hand) and hand.id > ending.id
