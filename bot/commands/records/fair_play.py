"""Noticing that a puzzle which a member brings is a copy of their own open daily or race board."""

from collections import Counter, defaultdict
from typing import Any

from bot.chat import Response, lines
from bot.commands.core.context import Context
from bot.commands.puzzles.sitting import Sitting
from bot.commands.puzzles.solutions import solve_board
from bot.commands.puzzles.views import board_name
from solvers.catalogue import puzzle_of
from solvers.wording import Markup

# A copy may be cropped, misread in places or partly filled in. Unrelated boards have far less than this in common.
_SHARE_ALIKE, _FEWEST_ALIKE = 0.6, 4
_MOST_TIMES_LARGER = 5

_Sign = tuple[int, int, str]  # a letter, number, clue or tile, after its two coordinates


async def cost_of_bringing(context: Context, kind: str, board: object) -> Response | None:
    """What `/solve` would answer on the member's ranked board, if this one is a copy of it."""
    services = context.services
    games = [game for role in ("daily", "racer") for game in await services.games.played_by(context.member.id, role)]
    for sitting in (Sitting(services, game) for game in games if game.is_open and game.kind == kind):
        if not (sitting.was_peeked_at or sitting.state.is_catch_up) and is_copy(kind, board, sitting.state.board):
            if sitting.game.place.server == context.place.server:
                return await solve_board(context, sitting.game.id)
            elsewhere = Markup(
                "You are playing that board in another server or chat. Finish it there, or use `/solve` there."
            )
            return context.reply(lines(board_name(sitting), elsewhere))
    return None


def is_copy(kind: str, brought: object, own: object) -> bool:
    theirs, ours = _signs(kind, brought), _signs(kind, own)
    if len(theirs) > _MOST_TIMES_LARGER * len(ours):
        return False
    where = defaultdict(list)
    for x, y, sign in ours:
        where[sign].append((x, y))
    shifts = Counter((x - our_x, y - our_y) for x, y, sign in theirs for our_x, our_y in where[sign])
    return max(shifts.values(), default=0) >= max(_FEWEST_ALIKE, _SHARE_ALIKE * min(len(theirs), len(ours)))


def _signs(kind: str, board: Any) -> list[_Sign]:
    """From the board as text, where a blank line ends a grid, and mahjong has a tile a line."""
    rows = [line.split() for line in puzzle_of(kind).write(board).split("\n\n")[0].splitlines()]
    if kind == "mahjong":
        return [(int(x), int(y), f"{layer} {face}") for x, y, layer, face in rows]
    return [(x, y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row) if any(map(str.isalnum, cell))]
