"""Reading what a real bot process shows through the stand-in."""

import re
import sqlite3
import time
from contextlib import closing

from tests.standin.members import next_move
from tests.standin.model import until


def saved_changes(bot):
    with closing(sqlite3.connect(bot.database)) as database:
        return database.execute("SELECT sum(revision) FROM games").fetchone()[0]


def filled(text):
    return int(found[1]) if (found := re.search(r"(\d+) of 25 cells", text)) else None


def seated(text):
    return re.findall(r"^- member(\d+)", text, re.MULTILINE)


async def board_shows(channel, cells):
    """The channel's only public message, once it shows this many cells filled."""
    await until(lambda: [filled(message.text) for message in channel.public] == [cells], f"for {cells} cells")
    return channel.public[0]


async def told(interaction, words):
    def notes():
        return [message for message in (interaction.original, *interaction.follow_ups) if message]

    note = await until(lambda: next((note for note in notes() if words in note.text), None), f"to hear “{words}”")
    assert note.viewer == interaction.user
    return note


def expire_tokens(discord):
    for interaction in discord.interactions.values():
        interaction.is_expired = True


async def deal(host, guest):
    """The table, and each member's hand."""
    table = await host.ask("uno new")
    await guest.press(table, "Join")
    await host.press(table, "Start")
    return table, {member: await member.press(table, "My hand") for member in (host, guest)}


async def play_for_26_minutes(bot, host, guest):
    """Returns the first table's message, once the player on turn has been pinged."""
    table, hands = await deal(host, guest)
    for _ in range(4):
        bot.age_tokens()
        for member, hand in hands.items():
            await member.press(hand, "Hint" if "Hint" in hand.buttons else "Refresh hand")
        mover = next(member for member, hand in hands.items() if next_move(hand.buttons))
        moved_at = time.monotonic()
        await mover.press(hands[mover], next_move(hands[mover].buttons))
        while "Hint" in hands[mover].buttons or "Back to hand" in hands[mover].buttons:
            await mover.press(hands[mover], next_move(hands[mover].buttons))
        await _shown_since(host.channel, moved_at)
    await until(lambda: host.channel.shows("<@") and len(host.channel.public) == 2, "for the ping")
    return table


async def _shown_since(channel, moment):
    def tables():
        return [message.versions[-1].at > moment for message in channel.public if message.files]

    await until(lambda: tables() == [True], "for the table to show the move")
