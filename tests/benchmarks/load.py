"""UNO tables of four people, played against a real bot process over a slow, rate-limited link. Linux only.

The link is the loopback stand-in's: 75 to 150 ms each way, which the times include. It shares the machine with the bot.
A player thinks for 1 to 4 s, and one turn in ten for 17 to 21 s, by when they should have been pinged.
"""

import argparse
import asyncio
import gc
import math
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from tests.benchmarks.tables import print_table
from tests.standin.faults import CHANNEL_KINDS
from tests.standin.link import Link, SlowLink
from tests.standin.members import Member, next_move
from tests.standin.process import Bot
from tests.standin.server import Standin

PEOPLE, TABLES_A_SERVER = 4, 10
STALL_SECONDS = 10
TARGETS = {
    "p99 acknowledgement (s)": 1,
    "p95 next hand (s)": 1,
    "p95 table (s)": 1.5,
    "Stalled tables": 0,
    "Long thinks not pinged (%)": 5,
    "Channel requests/s": 40,
    "Peak memory (MB)": 350,
}


@dataclass
class Samples:
    acknowledgements: list[float] = field(default_factory=list)
    hands: list[float] = field(default_factory=list)
    tables: list[float] = field(default_factory=list)
    pings: list[bool] = field(default_factory=list)
    stalls: int = 0


def is_on_turn(hand):
    return not hand.buttons.keys().isdisjoint({"Hint", "Back to hand"})


class Table:
    def __init__(self, discord, channel, seed):
        self.channel, self.rng = channel, Random(seed)
        self.members = [Member(discord, channel) for _ in range(PEOPLE)]
        self.hands = {}

    async def deal(self):
        host, *guests = self.members
        lobby = await host.ask("uno new")
        for guest in guests:
            await guest.press(lobby, "Join")
        await host.press(lobby, "Start")
        self.hands = {member: await member.press(lobby, "My hand") for member in self.members}

    def whose_turn(self):
        return next((member for member, hand in self.hands.items() if is_on_turn(hand)), None)

    def shown_after(self, moment):
        versions = (version for message in self.channel.public if message.files for version in message.versions)
        return next((version.at for version in versions if version.at > moment), None)

    async def play(self, until, samples):
        await asyncio.sleep(self.rng.uniform(0, 4))
        while time.monotonic() < until and (mover := self.whose_turn()):
            hand = self.hands[mover]
            click = await mover.click(hand, next_move(hand.buttons))
            await click.reply()
            samples.acknowledgements.append(click.acknowledged_at - click.sent_at)
            if is_on_turn(hand):  # as after a Draw, or with a colour to name
                await asyncio.sleep(1)
            elif not await self.pass_turn(click, samples):
                return

    async def pass_turn(self, click, samples):
        """False if the table has stopped."""
        follower = await self.channel.wait_for(lambda: self.whose_turn() or self.is_over(), STALL_SECONDS)
        samples.stalls += not follower
        if follower not in self.hands:
            return False
        samples.hands.append(self.hands[follower].versions[-1].at - click.sent_at)
        is_long = self.rng.random() < 0.1
        await asyncio.sleep(self.rng.uniform(17, 21) if is_long else self.rng.uniform(1, 4))
        shown_at = await self.channel.wait_for(lambda: self.shown_after(click.sent_at), STALL_SECONDS)
        samples.tables.append((shown_at or math.inf) - click.sent_at)
        if is_long:
            ping = self.channel.shows(f"<@{follower.id}>")
            samples.pings.append(bool(ping and ping.id > click.id))
        return True

    def is_over(self):
        return bool(self.channel.shows("wins the round"))


def percentile(values, rank):
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1] if values else math.nan


async def come_to_rest(bot):
    before = -math.inf
    while (now := sum(bot.cpu_seconds())) - before > 0.1:
        before = now
        await asyncio.sleep(1)


async def open_tables(tables):
    for start in range(0, len(tables), TABLES_A_SERVER):
        group = tables[start : start + TABLES_A_SERVER]
        await group[0].members[0].ask("settings", turn_seconds=3600)  # a table must not play itself while it waits
        await asyncio.gather(*(table.deal() for table in group))


async def measure(bot, tables, seconds):
    discord, samples, memory = bot.discord, Samples(), []
    discord.link, discord.calls, cpu_before = SlowLink(), [], sum(bot.cpu_seconds())
    gc.freeze()  # the stand-in's own collections would be counted against the bot
    end = time.monotonic() + seconds
    playing = asyncio.gather(*(table.play(end, samples) for table in tables))
    while time.monotonic() < end:
        await asyncio.sleep(2)
        memory.append(bot.megabytes())
    await playing
    discord.link, moves = Link(), len(samples.acknowledgements)
    figures = (
        percentile(samples.acknowledgements, 99),
        percentile(samples.hands, 95),
        percentile(samples.tables, 95),
        samples.stalls,
        100 * samples.pings.count(False) / max(1, len(samples.pings)),
        sum(call.kind in CHANNEL_KINDS and call.at < end for call in discord.calls) / seconds,
        max(memory),
    )
    holds = all(figure <= target for figure, target in zip(figures, TARGETS.values(), strict=True))
    return (
        len(tables),
        f"{moves / seconds:.0f}",
        *(f"{figure:.3g}" for figure in figures),
        f"{1000 * (sum(bot.cpu_seconds()) - cpu_before) / moves:.1f}",
        f"{sum(call.size for call in discord.calls) / moves / 1024:.0f}",
        "yes" if holds else "no",
    )


async def seconds_to_restart(bot, member):
    assert await bot.stop() == 0
    started = time.monotonic()
    await bot.start()
    await member.ask("help")
    return time.monotonic() - started


async def main(sizes, seconds):
    with tempfile.TemporaryDirectory() as folder:
        async with Standin() as discord, Bot(discord, Path(folder), "real", LOG_LEVEL="INFO") as bot:
            servers = [discord.new_server() for _ in range(math.ceil(max(sizes) / TABLES_A_SERVER))]
            tables = [Table(discord, discord.new_channel(servers[n // TABLES_A_SERVER]), n) for n in range(max(sizes))]
            await bot.start()
            rows = [("Target", "", *TARGETS.values(), "", "", "")]
            for size in sorted(sizes):
                await open_tables([table for table in tables[:size] if not table.hands])
                await come_to_rest(bot)
                rows.append(await measure(bot, tables[:size], seconds))
            header = ("Tables", "Moves/s", *TARGETS, "CPU a move (ms)", "Sent a move (KB)", "Holds")
            print_table("UNO tables of four", header, rows)
            restart = await seconds_to_restart(bot, tables[0].members[0])
            print(f"\nWith {len(tables)} tables open, it answers {restart:.1f} s after it is launched.")
            assert await bot.stop() == 0
            bot.check_conduct()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.load", description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[250, 350, 500], help="the sizes to try (250 350 500)")
    parser.add_argument("--seconds", type=float, default=30, help="of play at each size (30)")
    chosen = parser.parse_args()
    if min(chosen.tables) < 1 or chosen.seconds < 5:
        parser.error("it needs at least 1 table and 5 seconds")
    if sys.platform != "linux":
        parser.error("this benchmark reads /proc, so it needs Linux")
    asyncio.run(main(chosen.tables, chosen.seconds))
