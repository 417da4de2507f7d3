"""Looking about a board that is shown a part at a time. It is private, so nobody moves another's picture."""

from bot.chat import Button, Response, lines
from bot.commands.core.context import Context, Handler
from bot.commands.core.controls import control_id, unknown_control
from bot.commands.puzzles.buttons import PLAY, arrows
from bot.commands.puzzles.open_pads import open_pads
from bot.commands.puzzles.sitting import load_sitting
from bot.commands.puzzles.views import UNSHOWN, board_name, picture_of, present_state
from bot.render.boards import Scene
from solvers.grid import Cell
from solvers.wording import NOTHING, Text


async def look(context: Context) -> Response:
    sitting = await load_sitting(context, context.clicked.game, finished_too=True)
    game = sitting.game
    if sitting.state.outcome in UNSHOWN:
        return present_state(context, sitting, NOTHING)
    part = sitting.puzzle.part(sitting.state.board, Cell(context.clicked.number(0), context.clicked.number(1)))
    if part is None:
        raise unknown_control()
    if context.on_private:  # it may take the place of a pad, which others' moves would bring back
        open_pads(context.services).screens.pop((game.id, game.number_of(context.member.id)), None)
    leave = Button(control_id("pad.open", game.id), PLAY if game.is_open else Text.meaning("button", "Back"), "primary")
    text = lines(board_name(sitting), Text("The arrows show the rest of the board."))
    page = context.tell(text, arrows(game.id, part), (leave,), picture=picture_of(sitting, Scene(part=part)))
    return Response(page, in_place=context.on_private)


CONTROLS: dict[str, Handler] = {"board.look": look}
