"""A kind's rules at a glance: its goal, and a solved example."""

from functools import cache
from typing import Any

from bot.chat import Button, Message, Painter, Response, Row, bold, lines
from bot.commands.core.context import Context, Handler, Services
from bot.commands.core.controls import control_id, unknown_control
from bot.commands.puzzles.views import board_painter
from bot.render.boards import Scene
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget, Solution
from solvers.wording import Text


def goal_of(kind: str) -> Text:
    puzzle = puzzle_of(kind)
    return puzzle.goal or puzzle.rules


def example_of(services: Services, kind: str) -> Painter:
    solution = _solved_example(kind)
    return board_painter(services, kind, solution.board, Scene((), solution.marks))


@cache
def _solved_example(kind: str) -> Solution[Any]:
    """It is tiny, so it needs no worker."""
    puzzle = puzzle_of(kind)
    return puzzle.solve(puzzle.read(puzzle.text_example), Budget())


def clicked_kind(context: Context) -> str:
    if (kind := context.clicked.word(0)) not in KINDS:
        raise unknown_control()
    return kind


def _page(context: Context, kind: str, *rows: Row) -> Message:
    puzzle = puzzle_of(kind)
    text = lines(bold(puzzle.title), goal_of(kind), puzzle.example_note)
    has_pictures = context.services.preferences.of(context.member.id).pictures
    return context.tell(text, *rows, picture=example_of(context.services, kind) if has_pictures else None)


async def show_rules(context: Context) -> Response:
    """As a message of its own, since whatever offered it is still wanted."""
    kind = clicked_kind(context)
    return Response(_page(context, kind, (Button(control_id("board.new", 0, kind), Text("Try one alone")),)))


CONTROLS: dict[str, Handler] = {"board.rules": show_rules}
