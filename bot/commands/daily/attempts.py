"""Opening a daily: a private copy of the server's puzzle, solved against the clock."""

from dataclasses import replace
from datetime import date
from functools import partial

from bot.chat import DIRECT, Button, Menu, MenuOption, Pending, Response, lines, small
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id, unknown_control
from bot.commands.daily.days import clicked_day, open_days, suggest_days, typed_day
from bot.commands.daily.ending import next_puzzles
from bot.commands.daily.introduction import introduction
from bot.commands.daily.week import featured_kind, options_on, puzzle_of_the_day
from bot.commands.puzzles.sitting import BoardOver, Sitting, held_sitting
from bot.commands.puzzles.views import panel
from bot.commands.records.daily_tables import period_buttons
from bot.commands.records.periods import today_of
from bot.storage.dailies import Dailies
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Option
from solvers.wording import NOTHING, Markup, Text

_CATCHING_UP = Text("This is a past day's puzzle, so it is not ranked.")


async def daily(context: Context) -> Response:
    typed, today = context.option("day", str), await today_of(context)
    day = typed_day(typed, today) if typed else today
    return await _open(context, day, context.option("kind", str) or featured_kind(day))


async def play(context: Context, *, is_ready: bool = False) -> Response:
    if (kind := context.clicked.word(1)) not in KINDS:
        raise unknown_control()
    return await _open(context, clicked_day(context), kind, is_ready=is_ready)


async def choose_kind(context: Context) -> Response:
    if len(context.values) != 1 or context.values[0] not in KINDS:
        raise unknown_control()
    return await _open(context, clicked_day(context), context.values[0])


async def next_daily(context: Context) -> Response:
    """Today's, from the featured kind on, and then the past week's."""
    today = await today_of(context)
    ended = await Dailies(context.services.database).ended_by(context.member.id, context.place.server)
    for day in open_days(today):
        first = KINDS.index(featured_kind(day))
        for kind in (*KINDS[first:], *KINDS[:first]):
            if (day, kind) not in ended:
                return await _open(context, day, kind)
    text = lines(Text("You have played all of the last week's dailies."), next_puzzles(await context.settings(), today))
    tables = () if context.place.server == DIRECT else (period_buttons(None),)
    return context.reply(text, (Button(control_id("play.menu"), Text("More games"), "primary"),), *tables)


async def _open(context: Context, day: date, kind: str, *, is_ready: bool = False) -> Response:
    """A member who `is_ready` has asked for the clock to start, so even their first daily needs no introduction."""
    services, member = context.services, context.member.id
    in_place = context.on_private and (is_ready or bool(context.values))  # from the introduction
    async with services.lock("daily attempt", member):
        if game := await services.games.daily_attempt(member, context.place.server, str(day), kind):
            return await _resume(context, game.id, in_place=in_place)
        today = await today_of(context)
        if day not in open_days(today):
            raise Refusal(Markup("That day's puzzle has closed. `/daily` gives today's."))
        # The scheduled post's buttons work where it is, though games may not otherwise start there.
        if not (context.control and context.place.channel == (await context.settings()).daily_channel):
            await context.settings_for_new_game()
        remark = _CATCHING_UP if day < today else NOTHING
        if not is_ready and not await Dailies(services.database).has_tried(member, kind):
            return _introduce(context, day, kind, remark, in_place=in_place)
        options = options_on(day, kind, await context.word_language())
        pending = Pending.IN_PLACE if in_place else Pending.PRIVATE
        made = await puzzle_of_the_day(context, day, kind, options, pending)
        sitting = Sitting.begin(context, kind, "daily", made, options, str(day))
        sitting.state.is_catch_up = day < today
        await sitting.save()
        return Response(panel(context, sitting, remark), in_place=in_place)


def _introduce(context: Context, day: date, kind: str, remark: Text, *, in_place: bool) -> Response:
    ranking = remark or Text("Everyone here gets the same board. Fewest hints ranks first, then the quickest.")
    terms = lines(Markup("Your clock waits until you press **Start**."), small(day, ranking))
    start = Button(control_id("daily", 0, day, kind), Text("Start"), "success")
    others = tuple(MenuOption(p.kind, p.title, emoji=p.emoji) for p in map(puzzle_of, KINDS) if p.kind != kind)
    page = introduction(context, kind, terms, start)
    rows = (*page.rows, Menu(control_id("daily.kind", 0, day), Text("The day's other puzzles"), others))
    return Response(replace(page, rows=rows), in_place=in_place)


async def _resume(context: Context, game_id: int, *, in_place: bool) -> Response:
    try:
        async with held_sitting(context, game_id) as sitting:
            sitting.enrol(context)
            await sitting.save()
            return Response(panel(context, sitting), in_place=in_place)
    except BoardOver as over:
        return Response(panel(context, over.sitting, Text("You have played this one.")), in_place=in_place)


_KIND = Option("kind", Text("Which of today's puzzles"), choices=KINDS)
_DAY = Option("day", Text("yesterday, or a date in the last week; it is not ranked"), suggests=True)
COMMANDS = {"daily": Spec(daily, Text("Play today's puzzle against the clock"), (_KIND, _DAY), suggest_days)}
CONTROLS: dict[str, Handler] = {
    "daily": partial(play, is_ready=True),
    "daily.open": play,
    "daily.kind": choose_kind,
    "daily.menu": daily,
    "daily.next": next_daily,
}
