"""The Discord front end: the only code that imports discord."""

from bot.discord_chat.serving import LoginRefused, Unreachable, serve

__all__ = ["LoginRefused", "Unreachable", "serve"]
