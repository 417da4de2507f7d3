"""A local web chat over the same commands as Discord."""

from bot.playground.server import serve

__all__ = ["serve"]
