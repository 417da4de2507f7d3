"""The games that a member has left open."""

from bot.chat import Place
from bot.storage.games import Game, Games


async def open_games_of(games: Games, member: int, place: Place, most: int) -> list[Game]:
    """Their tables, races and own boards in this server, and this channel's board if they played it; latest first."""
    clause = """JOIN players AS me ON me.game = games.id AND me.member = ?
        WHERE +server = ? AND open AND (role != 'shared' OR channel = ?)
        ORDER BY iif(role = 'shared', me.touched, max(me.touched, games.touched)) DESC, id DESC LIMIT ?"""
    return await games.matching(clause, member, place.server, place.channel, most)
