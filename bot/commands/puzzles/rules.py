"""A kind's rules at a glance: its goal, and a solved example."""

from dataclasses import replace
from functools import cache
from typing import Any

from bot.chat import Button, Message, Painter, Response, bold, lines
from bot.commands.core.context import Context, Handler, Services
from bot.commands.core.controls import control_id, unknown_control
from bot.commands.puzzles.open_pads import Screen, open_pads
from bot.commands.puzzles.sitting import held_sitting
from bot.commands.puzzles.views import board_in_words, board_painter, has_pictures, panel
from bot.render.boards import Scene
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget, Marks, Solution
from solvers.wording import Text


def goal_of(kind: str) -> Text:
    puzzle = puzzle_of(kind)
    return puzzle.goal or puzzle.rules


def example_of(services: Services, kind: str) -> Painter:
    solution = _solved_example(kind)
    first_step = Marks(pairs=solution.marks.pairs[:1])  # a whole order of tiles would be drawn with its layers apart
    return board_painter(services, kind, solution.board, Scene((), first_step))


@cache
def _solved_example(kind: str) -> Solution[Any]:
    """It is tiny, so it needs no worker."""
    puzzle = puzzle_of(kind)
    return puzzle.solve(puzzle.read(puzzle.text_example), Budget())


def clicked_kind(context: Context) -> str:
    if (kind := context.clicked.word(0)) not in KINDS:
        raise unknown_control()
    return kind


def rules_page(context: Context, kind: str) -> Message:
    puzzle = puzzle_of(kind)
    text = lines(bold(puzzle.title), goal_of(kind), puzzle.example_note)
    if has_pictures(context.services, context.member.id):
        return context.tell(text, picture=example_of(context.services, kind))
    solution = _solved_example(kind)
    return context.tell(lines(text, board_in_words(kind, solution.board, solution.marks)))


async def show_rules(context: Context) -> Response:
    """As a message of its own, since whatever offered it is still wanted."""
    kind = clicked_kind(context)
    try_one = Button(control_id("board.new", 0, kind), Text("Try one alone"))
    return Response(replace(rules_page(context, kind), rows=((try_one,),)))


async def turn_to_rules(context: Context) -> Response:
    """On the pad, with a way back to it."""
    async with held_sitting(context) as sitting:
        await sitting.save_seat(context)
        pad, page = panel(context, sitting, Screen("reading")), rules_page(context, sitting.game.kind)
        open_pads(context.services).screens.pop((sitting.game.id, sitting.enrol(context)), None)  # moves leave it alone
        return Response(replace(pad, text=page.text, picture=page.picture), in_place=context.on_private)


CONTROLS: dict[str, Handler] = {"board.rules": show_rules, "pad.rules": turn_to_rules}
