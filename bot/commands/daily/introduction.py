"""The page that is read before a clock starts: a kind's goal, with a solved example."""

from bot.chat import Button, Message, heading, lines
from bot.commands.core.context import Context
from bot.commands.core.controls import control_id
from bot.commands.puzzles.rules import example_of, goal_of
from bot.commands.puzzles.views import has_pictures
from solvers.catalogue import puzzle_of
from solvers.wording import Text, joined


def introduction(context: Context, kind: str, terms: Text, *buttons: Button) -> Message:
    """`terms` says how the daily or the race is won."""
    puzzle, services = puzzle_of(kind), context.services
    picture = example_of(services, kind) if has_pictures(services, context.member.id) else None
    text = lines(heading(joined([puzzle.emoji, puzzle.title])), goal_of(kind), picture and puzzle.example_note)
    learn = Button(control_id("learn.open", 0, kind), Text("Learn"))
    return context.tell(joined([text, terms], "\n\n"), (*buttons, learn), picture=picture)
