"""The page that is read before a clock starts: a kind's goal, with a solved example."""

from dataclasses import replace

from bot.chat import Button, Message, lines
from bot.commands.core.context import Context
from bot.commands.core.controls import control_id
from bot.commands.puzzles.rules import rules_page
from solvers.wording import Text


def introduction(context: Context, kind: str, terms: Text, *buttons: Button) -> Message:
    """`terms` says how the daily or the race is won."""
    page, learn = rules_page(context, kind), Button(control_id("learn.open", 0, kind), Text("Learn"))
    return replace(page, text=lines(page.text, terms), rows=((*buttons, learn),))
