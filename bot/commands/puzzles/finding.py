"""/puzzle show: bringing a board back into view, and choosing among those that are open."""

from bot.chat import MAX_MENU_OPTIONS, Button, Menu, MenuOption, Response, Row
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id, number_in, unknown_control
from bot.commands.puzzles.sitting import NO_BOARD, Sitting, held_sitting
from bot.commands.puzzles.views import on_pad, public_board, title, whose
from solvers.wording import Markup, Text, clipped, joined

_LONGEST_LABEL = 100


async def show(context: Context) -> Response:
    skipped = context.control.number(0) if context.control else 0
    games = await context.services.games.open_boards_of(context.member.id, context.place, skipped, MAX_MENU_OPTIONS + 1)
    if not games:
        raise Refusal(NO_BOARD)
    if len(games) == 1:
        return await _bring(context, games[0].id)
    options = tuple(_option(Sitting(context.services, game)) for game in games[:MAX_MENU_OPTIONS])
    rows: list[Row] = [Menu(control_id("board.choose"), Text("Choose a board"), options)]
    if len(games) > MAX_MENU_OPTIONS:
        rows.append((Button(control_id("board.older", 0, skipped + MAX_MENU_OPTIONS), Text("Older boards")),))
    text = Markup("You have several boards open. `/answer`, `/hint` and `/solve` will act on the one that you choose.")
    return Response(context.tell(text, *rows), in_place=context.on_private)


def _option(sitting: Sitting) -> MenuOption:
    about = joined([whose(sitting), sitting.puzzle.progress(sitting.state.board)], " · ")
    label, about = clipped(title(sitting), _LONGEST_LABEL), clipped(about, _LONGEST_LABEL)
    return MenuOption(str(sitting.game.id), label, about, sitting.puzzle.emoji)


async def choose(context: Context) -> Response:
    if len(context.values) != 1:
        raise unknown_control()
    return await _bring(context, number_in(context.values[0]))


async def show_clicked(context: Context) -> Response:
    return await _bring(context, context.clicked.game)


async def _bring(context: Context, game_id: int) -> Response:
    async with held_sitting(context, game_id) as sitting:
        sitting.enrol(context)
        await sitting.save()
        return Response(public_board(sitting)) if sitting.is_shared else on_pad(context, sitting)


COMMANDS = {"puzzle show": Spec(show, Text("Bring back a board, or choose among your open ones"))}
CONTROLS: dict[str, Handler] = {"board.show": show_clicked, "board.choose": choose, "board.older": show}
