"""Starting a board."""

from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from typing import Any

from bot.chat import Button, Pending, Response, Update, lines
from bot.commands.core.alone import ONLY_PRIVATE
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id, unknown_control
from bot.commands.puzzles import jobs
from bot.commands.puzzles.hints import hint
from bot.commands.puzzles.last_played import harder, next_choices, remember_choices
from bot.commands.puzzles.limit import MOST_OPEN, no_room
from bot.commands.puzzles.options import options_of, suggestions
from bot.commands.puzzles.own_words import check_own_words, may_quote
from bot.commands.puzzles.rules import clicked_kind
from bot.commands.puzzles.sitting import Sitting, load_sitting
from bot.commands.puzzles.views import on_pad, panel, public_board, refreshed, title
from bot.resources import ASSETS
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Made, Option, Options
from solvers.wording import NOTHING, Markup, Text

_DOUBLE_TAP_SECONDS = 5


async def new_puzzle(kind: str, context: Context) -> Response:
    await context.settings_for_new_game()
    return await _start(context, kind, await options_of(context, kind), bool(context.option("private", bool)))


async def one_tap(context: Context) -> Response:
    """A private board, in the place of the private menu that offered it."""
    kind, services = clicked_kind(context), context.services
    async with services.lock("one tap", context.member.id):
        last = await services.games.last_board_of(context.member.id, context.place)
        sitting = Sitting(services, last) if last and (last.kind, last.role) == (kind, "private") else None
        if sitting and not sitting.has_work and services.clock.now() - sitting.state.started < _DOUBLE_TAP_SECONDS:
            return on_pad(context, sitting)
        choices = await next_choices(context, kind)
        if context.clicked.arguments[1:]:  # a lesson offers the grade that it has taught
            choices["difficulty"] = context.clicked.word(1)
        return await new_puzzle(kind, replace(context, options={**choices, "private": True}))


async def play_another(context: Context) -> Response:
    await context.settings_for_new_game()
    last = await load_sitting(context, context.clicked.game, finished_too=True)
    kind, options = last.game.kind, last.state.options
    if options and context.clicked.arguments == ("harder",):
        options = harder(kind, options)
    if options is None:
        raise unknown_control()
    # A second click finds the board that the first one made.
    async with context.services.lock("another board", last.game.id):
        if last.is_shared and await _shared_board(context):
            raise Refusal(Markup("This channel already has a board in play. `/puzzle show` brings it down here."))
        newer = await context.services.games.last_board_of(context.member.id, context.place)
        sitting = Sitting(context.services, newer) if newer and newer.id > last.game.id else None
        if sitting and (sitting.game.kind, sitting.game.role, sitting.state.options) == (kind, last.game.role, options):
            return Response(panel(context, sitting))
        return await _start(replace(context, on_private=False), kind, options, not last.is_shared)


async def _start(context: Context, kind: str, options: Options, private: bool) -> Response:
    is_public = not private and not context.place.forces_private
    if is_public:
        await check_own_words(context, kind, None, options)
    if is_public and (busy := await channel_is_busy(context)):
        return busy
    if full := await no_room(context, partial(_start, kind=kind, options=options, private=private)):
        return full
    made = await context.search(partial(jobs.generate, kind, options), Pending.PUBLIC if is_public else None)
    if options.words:
        return await start_board(context, kind, made, private=private)
    await remember_choices(context, kind, options)
    return await start_board(context, kind, made, private=private, options=options)


async def start_board(
    context: Context, kind: str, made: Made[Any], *, private: bool, options: Options | None = None, hinted: bool = False
) -> Response:
    """A board with no `options` never ranks. A private one that is `hinted` opens on its first hint."""
    services, is_public = context.services, not private and not context.place.forces_private
    if is_public:
        await check_own_words(context, kind, made.board, options, is_imported=made.difficulty == "imported")
    async with services.lock("open boards", context.member.id):
        again = partial(start_board, kind=kind, made=made, private=private, options=options, hinted=hinted)
        if full := await no_room(context, again):
            return full
        await services.games.drop_large_ended(context.member.id, context.place.server, kept=MOST_OPEN)
        if is_public:
            return await _start_shared(context, kind, made, options)
        sitting = Sitting.begin(context, kind, "private", made, options)
        await sitting.save()
    if hinted:
        return await hint(context, sitting.game.id)
    if not private:
        sitting.note = lines(ONLY_PRIVATE, sitting.note)
    return on_pad(context, sitting)


async def channel_is_busy(context: Context) -> Response | None:
    """The answer to give if the channel has no room for a new shared board. Ask before any slow work."""
    earlier = None if context.place.forces_private else await _shared_board(context)
    return _still_in_play(context, earlier) if earlier and _is_in_use(context, earlier) else None


async def _start_shared(context: Context, kind: str, made: Made[Any], options: Options | None) -> Response:
    services, updates = context.services, list[Update]()
    async with services.lock("new board", context.place.channel), AsyncExitStack() as held:
        if earlier := await _shared_board(context):
            await held.enter_async_context(services.game_lock(earlier.game.id))
            earlier = await _shared_board(context)
        if earlier and _is_in_use(context, earlier):
            return _still_in_play(context, earlier)
        sitting = Sitting.begin(context, kind, "shared", made, options)
        if made.note and options is None and not await may_quote(context, made.note):
            sitting.note, updates = NOTHING, [context.tell(made.note)]
        if not earlier:
            await sitting.save()
            return Response(public_board(sitting), tuple(updates))
        earlier.close("replaced")
        await sitting.save(earlier)
        return Response(public_board(sitting), (*updates, public_board(earlier), *refreshed(earlier)))


async def _shared_board(context: Context) -> Sitting | None:
    game = await context.services.games.open_in(context.place, "shared")
    return Sitting(context.services, game) if game else None


def _is_in_use(context: Context, sitting: Sitting) -> bool:
    return sitting.has_work or bool(sitting.at_work() - {sitting.game.number_of(context.member.id)})


def _still_in_play(context: Context, sitting: Sitting) -> Response:
    buttons = (
        Button(control_id("board.show", sitting.game.id), Text("Show it"), "primary"),
        Button(control_id("board.quit", sitting.game.id), Text("Give up"), "danger"),
    )
    return context.reply(
        Markup(
            "This channel's board, **{title}**, is still in play. "
            "Finish it or give it up first, or add `private: True` for a board of your own.",
            title=title(sitting),
        ),
        buttons,
    )


def _spec(kind: str) -> Spec:
    puzzle = puzzle_of(kind)
    options = (*puzzle.options(ASSETS), PRIVATE)
    return Spec(partial(new_puzzle, kind), puzzle.invitation, options, partial(suggestions, kind))


PRIVATE = Option("private", Text("A board for you alone"), "boolean")
COMMANDS = {f"puzzle {kind}": _spec(kind) for kind in KINDS}
CONTROLS: dict[str, Handler] = {"board.new": one_tap, "board.again": play_another}
