"""The page that is read before a clock starts: a kind's goal, with a solved example."""

from dataclasses import replace

from bot.chat import Button, Message, lines
from bot.commands.core.context import Context
from bot.commands.lessons.courses import course_link
from bot.commands.puzzles.rules import rules_page
from solvers.wording import Text


def introduction(context: Context, kind: str, terms: Text, *buttons: Button) -> Message:
    """`terms` says how the daily or the race is won."""
    page = rules_page(context, kind)
    return replace(page, text=lines(page.text, terms), rows=((*buttons, *course_link(kind)),))
