"""Share: a few lines on how a solve went, with nothing of the puzzle in them."""

from collections.abc import Sequence
from itertools import pairwise

from bot.chat import Button, Key, Message, Response, bold, lines, small
from bot.commands.core.context import Context, Handler, duration
from bot.commands.core.controls import control_id, unknown_control
from bot.commands.daily.ending import day_of, rank_of
from bot.commands.daily.results import may_post_in
from bot.commands.daily.schedule import play_button
from bot.commands.puzzles.sitting import Sitting, load_sitting
from bot.commands.puzzles.views import hint_count
from bot.commands.records.periods import today_of
from bot.commands.records.ranks import rank_in_words
from bot.commands.records.streaks import members_streak, streak_badge
from solvers.wording import Text, joined

_STRETCHES = 10
_QUICK, _SLOW, _HINTED = "🟩", "🐢", "💡"
_SLOW_FROM = 1.5  # times the solver's own mean for a stretch


def strip_of(splits: Sequence[tuple[int, int]], seconds: int, hints: int) -> str:
    """A sign for each stretch of the board, in the order it was solved. Mending mistakes belongs to the last."""
    count = min(_STRETCHES, len(splits))
    ends = [(0, 0), *(splits[len(splits) * stretch // count - 1] for stretch in range(1, count)), (seconds, hints)]
    slow = max(_SLOW_FROM * seconds / (len(ends) - 1), 1)
    return "".join(
        _HINTED if hints_after > hints_before else _SLOW if after - before > slow else _QUICK
        for (before, hints_before), (after, hints_after) in pairwise(ends)
    )


async def share(context: Context) -> Response:
    """The message holds nothing else, since a phone copies a message whole."""
    sitting = await _solved(context)
    post = Button(control_id("daily.post", sitting.game.id), Text("Post it here"), "primary")
    may_post = may_post_in(context.place, await context.settings())
    return context.reply(await _summary(context, sitting), *[(post,)] * may_post)


async def post(context: Context) -> Response:
    """Posting again replaces the earlier post."""
    sitting = await _solved(context)
    if context.place.channel != (await context.settings()).daily_channel:
        await context.settings_for_new_game()
    game, legend = sitting.game, Text("🟩 steady · 🐢 slow · 💡 hint")
    text = lines(bold(context.member.name), await _summary(context, sitting), small(legend))
    rows = ((play_button(day_of(sitting), game.kind),),)
    return Response(Message(context.place, text, rows=rows, key=Key(game.id, "share"), revision=game.revision))


async def _solved(context: Context) -> Sitting:
    sitting = await load_sitting(context, context.clicked.game, finished_too=True)
    if sitting.game.role != "daily" or sitting.state.outcome != "solved":
        raise unknown_control()
    return sitting


async def _summary(context: Context, sitting: Sitting) -> Text:
    state, puzzle, rank = sitting.state, sitting.puzzle, await rank_of(sitting)
    streak = await members_streak(context.services, context.place.server, context.member.id, await today_of(context))
    standing = Text("after seeing the solution") if sitting.was_peeked_at else rank and rank_in_words(*rank)
    return lines(
        joined([puzzle.emoji, Text("Tekateki daily: {title}", title=puzzle.title)]),
        day_of(sitting),
        strip_of(state.splits, state.seconds, sitting.hints_used),
        joined([duration(state.seconds), hint_count(sitting.hints_used), standing], " · "),
        streak_badge(streak.current) if streak.current > 1 else None,
    )


CONTROLS: dict[str, Handler] = {"daily.share": share, "daily.post": post}
