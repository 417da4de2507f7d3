"""/puzzle print: a class set as one PDF."""

import re
from dataclasses import replace
from functools import partial

from bot.chat import Document, Pending, Response, lines, small
from bot.commands.core.context import Context, Spec
from bot.commands.core.controls import Refusal
from bot.commands.puzzles.any_kind import any_kinds_options, any_kinds_suggestions, passed_over
from bot.commands.puzzles.options import options_of
from bot.kinds import PRINTABLE
from bot.paper import PAPERS
from bot.paper.sets import ClassSet, as_pdf, checked_title, make_sheet
from bot.paper.sheets import Look
from solvers.puzzle import GaveUp, Option, Options
from solvers.wording import Markup, Text, clipped, joined

MAX_COPIES = 40
_LONGEST_RUN = 12 * 60  # seconds; Discord takes an answer for 15 minutes
_MOST_NOTES = 3


async def print_set(context: Context) -> Response:
    kind, copies = context.option("kind", str) or "", context.option("copies", int)
    if copies is not None and not 1 <= copies <= MAX_COPIES:
        raise Refusal(Markup("`copies` must be from 1 to {most}.", most=MAX_COPIES))
    own_turn = context.services.lock("printing", context.member.id)
    if own_turn.locked():
        raise Refusal(Text("Your last set is still being made. Wait for it, then ask again."))
    async with own_turn:
        context.services.allowance.spend(context.member.id, context.services.clock.now())
        title = context.option("title", str) or ""
        if title:
            title = await context.search(partial(checked_title, title), counted=False)
        look = Look(title, context.option("paper", str) or next(iter(PAPERS)), await context.language())
        made = await _gathered(context, ClassSet(kind, copies or 1), await options_of(context, kind))
        async with context.services.lock("printing"):
            pdf = await context.search(partial(as_pdf, kind, made.sheets, look), counted=False, is_owed=True)
    ready = Text.plural(
        "Here is {count} sheet, followed by its answer key.",
        "Here are {count} different sheets, followed by their answer keys.",
        count=len(made.sheets),
    )
    notes = [small(clipped(note, 400)) for note in made.notes[:_MOST_NOTES]]
    message = context.tell(lines(joined([ready, made.shortfall, passed_over(context, kind)]), *notes))
    name = "-".join(re.findall(r"\w+", title.lower())) or kind
    return Response(replace(message, document=Document(f"{name}.pdf", pdf)))


async def _gathered(context: Context, made: ClassSet, options: Options) -> ClassSet:
    """A sheet at a time, with all members' sets taking turns, so that games always have a worker.

    Only the first can be refused for a full queue.
    """
    services = context.services
    deadline = services.clock.now() + _LONGEST_RUN
    await context.defer(Pending.PRIVATE)
    while made.wants_more and (not made.sheets or services.clock.now() < deadline):
        try:
            async with services.lock("printing"):
                sheet = partial(make_sheet, made.kind, options, None)
                made.take(await context.search(sheet, counted=False, is_owed=made.tries > 0))
        except GaveUp as error:
            made.take(error)
        await context.desk.report(Text("Making sheets: {done} of {total}…", done=len(made.sheets), total=made.copies))
    return made


_OPTIONS = (
    Option("kind", Text("What kind of puzzle it is"), required=True, choices=tuple(PRINTABLE)),
    Option("copies", Text("How many different sheets, 1 to {most}", most=MAX_COPIES), "integer"),
    Option("title", Text("The heading of every sheet")),
    *any_kinds_options(tuple(PRINTABLE)),
    Option("paper", Text("The paper's size; A4 unless you choose"), choices=tuple(PAPERS)),
)
COMMANDS = {
    "puzzle print": Spec(print_set, Text("Make a PDF of puzzles and their answers"), _OPTIONS, any_kinds_suggestions)
}
