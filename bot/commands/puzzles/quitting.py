"""Ending a board that is not solved: giving up, voting to, and a moderator's removal."""

from dataclasses import replace
from functools import partial

from bot.chat import Button, Response
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id
from bot.commands.puzzles.buttons import remove_button, withdraw_button
from bot.commands.puzzles.moves import turn_to
from bot.commands.puzzles.open_pads import Screen
from bot.commands.puzzles.sitting import Sitting, held_sitting, load_sitting
from bot.commands.puzzles.views import after_change, public_board, refreshed, title
from solvers.wording import Markup, Text, joined

_COSTS = {
    "shared": Text("It ends for everyone and shows the solution. If others are working on it, most must agree."),
    "private": Text("You will see the solution."),
    "daily": Text("You will see the solution, and this one will not rank."),
    "racer": Text("You retire from the race, and cannot see the solution until it ends."),
}


def _confirm_button(sitting: Sitting) -> Button:
    return Button(control_id("board.quit.yes", sitting.game.id), Text("Yes, give up"), "danger")


async def ask_to_give_up(context: Context, game_id: int | None = None) -> Response:
    async with held_sitting(context, game_id) as sitting:
        question = joined([Markup("Give up on **{title}**?", title=title(sitting)), _COSTS[sitting.game.role]])
        offers = [_confirm_button(sitting)]
        if sitting.solver_for(context).gives_up:
            offers.append(withdraw_button(sitting))
        if sitting.is_shared and context.member.moderates:
            offers.append(remove_button(sitting))
        if not context.on_private:
            return context.reply(question, tuple(offers))
        return await turn_to(context, sitting, Screen("reading", question, offers=tuple(offers)))


async def give_up(context: Context) -> Response:
    async with held_sitting(context) as seen:
        seen.solver_for(context).gives_up = True
        if seen.game.role == "racer":  # the solution could be passed on to those who are still racing
            seen.close("given up")
            await seen.save()
            return after_change(context, seen)
        in_favour = {player for player, solver in enumerate(seen.state.solvers) if solver.gives_up}
        votes, voters = len(in_favour), seen.at_work() | in_favour
        if votes * 2 <= len(voters) and not context.member.moderates:
            await seen.save()
            waiting = Text.plural(
                "{count} of the {voters} people working on it would give up. It ends when most agree.",
                "{count} of the {voters} people working on it would give up. It ends when most agree.",
                count=votes,
                voters=len(voters),
            )
            offers = replace(_confirm_button(seen), disabled=True), withdraw_button(seen)
            return after_change(context, seen, screen=Screen("reading", waiting, offers=offers))
    solution = await context.search(partial(seen.puzzle.solve, seen.state.board), counted=False, others_wait=True)
    async with held_sitting(context) as sitting:
        sitting.enrol(context)
        sitting.state.reached = sum(sitting.puzzle.contributions(sitting.state.board).values())
        sitting.state.board, sitting.state.marks = solution.board or sitting.state.board, solution.marks
        sitting.close("given up")
        await sitting.save()
        return after_change(context, sitting)


async def withdraw_vote(context: Context) -> Response:
    async with held_sitting(context) as sitting:
        solver = sitting.solver_for(context)
        solver.gives_up, solver.active = False, context.services.clock.now()
        await sitting.save()
        return after_change(context, sitting, screen=Text("You are no longer voting to give up."))


async def _to_remove(context: Context, game_id: int | None) -> Sitting:
    if not context.member.moderates:
        raise Refusal(Text("Only a moderator can remove a board."))
    sitting = await load_sitting(context, game_id, finished_too=True) if game_id else None
    if not sitting or not sitting.is_shared or sitting.state.outcome == "removed":
        raise Refusal(Text("There is no shared board here to remove."))
    return sitting


async def ask_to_remove(context: Context) -> Response:
    game_id = context.control.game if context.control else await context.services.games.last_shared(context.place)
    sitting = await _to_remove(context, game_id)
    question = Markup("Remove **{title}**? Its picture and words go, for everyone.", title=title(sitting))
    return context.reply(
        question, (Button(control_id("board.remove.yes", sitting.game.id), Text("Remove it"), "danger"),)
    )


async def remove(context: Context) -> Response:
    async with context.services.game_lock(context.clicked.game):
        sitting = await _to_remove(context, context.clicked.game)
        sitting.close("removed")
        await sitting.save()
        done = context.tell(Text("The board is removed."))
        return Response(done, (public_board(sitting), *refreshed(sitting)), in_place=context.on_private)


COMMANDS = {"puzzle remove": Spec(ask_to_remove, Text("Take this channel's latest board off the screen (moderators)"))}
CONTROLS: dict[str, Handler] = {
    "board.quit": ask_to_give_up,
    "board.quit.yes": give_up,
    "board.quit.no": withdraw_vote,
    "board.remove": ask_to_remove,
    "board.remove.yes": remove,
}
