"""The playground's players, channels and group chat. Their ids are in users' databases, so they never change."""

from dataclasses import dataclass

from bot.chat import Member

SERVER = 1


@dataclass(frozen=True)
class Player:
    member: Member
    emoji: str


PLAYERS = (
    Player(Member(11, "Fox", moderates=True, manages_server=True), "🦊"),
    Player(Member(12, "Owl"), "🦉"),
    Player(Member(13, "Panda"), "🐼"),
    Player(Member(14, "Frog"), "🐸"),
)
CHANNELS = {101: "games", 102: "lounge"}
GROUP_CHATS = {103: "friends"}  # apart from the server, and without the bot
