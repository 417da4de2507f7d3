"""/stats and /leaderboard."""

from collections.abc import Sequence
from datetime import date

from bot.chat import DIRECT, Member, Message, Response, bold, heading, labelled, lines, small
from bot.commands.core.context import Context, Services, Spec, duration
from bot.commands.core.controls import Refusal
from bot.commands.puzzles.views import hint_count
from bot.commands.records.medals import places_of
from bot.commands.records.streaks import streak_badge, streak_of
from bot.storage.records import ALL_VARIANTS, DailyTime, Total, leaders_among, periods_of
from solvers.catalogue import GAMES, KINDS, puzzle_of
from solvers.puzzle import Option
from solvers.wording import NOTHING, Markup, Raw, Text, joined, shortened, verbatim

_PERIOD_NAMES = {
    "today": Text.meaning("period", "today"),
    "week": Text("this week"),
    "month": Text("this month"),
    "all": Text("all time"),
}
_UNO_VARIANTS = {"people": Text("UNO against people"), "computers": Text("UNO against computers only")}
_RACES = Text("Races")
_NO_GAMES = {
    "today": Text("No finished games today."),
    "week": Text("No finished games this week."),
    "month": Text("No finished games this month."),
    "all": Text("No finished games yet."),
}


async def _period(context: Context) -> tuple[date, str]:
    """Today, and the period that was asked for."""
    today = (await context.settings()).day_at(context.services.clock.wall())
    return today, context.option("period", str) or "all"


def _nothing(period: str) -> Text:
    return joined([_NO_GAMES[period], Markup("Try `/uno new`, `/puzzle` or `/daily`.")])


async def stats(context: Context) -> Response:
    records, server = context.services.records, context.place.server
    member = context.option("member", Member) or context.member
    if server == DIRECT and member.id != context.member.id:
        raise Refusal(Text("In a direct message you can see only your own records. Ask in a server that you share."))
    today, period = await _period(context)
    if period == "today":
        totals = [total for total in await records.totals_on(server, today) if total.member == member.id]
    else:
        totals = await records.totals_of(server, member.id, periods_of(today)[period])
    body = [] if totals else [_nothing(period)]
    body += [labelled(_UNO_VARIANTS[total.variant], _uno_record(total)) for total in totals if total.kind == "uno"]
    body += [_puzzle_record(kind, own) for kind in KINDS if (own := [t for t in totals if t.kind == kind])]
    body += [labelled(_RACES, _race_record(t)) for t in leaders_among((t for t in totals if t.kind == "race"), 1)]
    current, longest = streak_of(await records.daily_days(server, member.id), today)
    if longest:
        days = Text.plural("{count} day (longest {most})", "{count} days (longest {most})", count=current, most=longest)
        body.append(labelled(Text("Daily streak"), days))
    return _answer(context, joined([member.name, _PERIOD_NAMES[period]], ", "), lines(*body))


def _wins(count: int) -> Text:
    return Text.plural("{count} win", "{count} wins", count=count)


def _uno_record(total: Total) -> Text:
    wins = _wins(total.wins)
    rounds = Text.plural("{wins} in {count} round", "{wins} in {count} rounds", count=total.played, wins=wins)
    return joined([rounds, Text.plural("{count} point", "{count} points", count=total.points)], " · ")


def _race_record(total: Total) -> Text:
    return Text.plural("{wins} in {count} race", "{wins} in {count} races", count=total.played, wins=_wins(total.wins))


def _solved(count: int) -> Text:
    return Text.plural("{count} solved", "{count} solved", count=count)


def _grade_and_size(kind: str, variant: str) -> Text:
    grade, _, size = variant.partition(" ")
    return joined([" (", joined([puzzle_of(kind).grade(grade), size]), ")"], "")


def _best_times(*totals: Total) -> Text:
    """Joined in one go, since a member's records can have twenty."""
    parts: list[Text] = []
    for total in totals:
        time = duration(total.best_seconds or 0)
        parts += Raw(f", {time}" if parts else time), _grade_and_size(total.kind, total.variant)
    return joined(parts, "")


def _puzzle_record(kind: str, totals: Sequence[Total]) -> Text:
    puzzle = puzzle_of(kind)
    solved, points = sum(total.wins for total in totals), sum(total.points for total in totals)
    timed = sorted((total for total in totals if total.best_seconds), key=lambda total: -total.played)
    bests = small(Text("Best: {times}", times=_best_times(*timed[:5]))) if timed else None
    return lines(labelled(puzzle.title, joined([_solved(solved), puzzle.tally(points)], " · ")), bests)


async def leaderboard(context: Context) -> Response:
    today, period = await _period(context)
    game = context.option("game", str)
    # Direct messages share one set of records, but not with each other.
    only = context.member.id if context.place.server == DIRECT else None
    if game == "daily":
        if only:
            raise Refusal(Markup("The daily ranking belongs to a server. Here, `/stats` shows your streak."))
        ranking = await daily_ranking(context.services, context.place.server, today, most=5)
        nobody = Markup("Nobody has finished one yet. Try `/daily`.")
        return _answer(context, Text("Today's daily puzzles"), ranking or nobody)
    records, server = context.services.records, context.place.server
    todays = (
        [t for t in await records.totals_on(server, today) if only in (None, t.member)] if period == "today" else []
    )
    sections = [_standings(todays)] if todays and not game else []
    for kind in [game] if game else (*GAMES, "race"):
        for variant in _UNO_VARIANTS if kind == "uno" else [ALL_VARIANTS]:
            most = 2 if not game else 8 if variant else 10
            if period == "today":
                leaders = leaders_among((t for t in todays if t.kind == kind and variant in ("", t.variant)), most)
            else:
                leaders = await records.leaders(server, periods_of(today)[period], kind, variant, most, only)
            if leaders:
                streaks = [await _streak(context, t, today) if game in KINDS else 0 for t in leaders]
                sections.append(_section(kind, variant, tuple(leaders), tuple(streaks)))
    if sections and not game:
        sections.append(small(Markup("Name a game to see more places, as in `/leaderboard game:uno`.")))
    if game and not sections:
        sections = [bold(verbatim("UNO") if game == "uno" else _title(game, ALL_VARIANTS)), _nothing(period)]
    title = Text("Leaderboard, {period}", period=_PERIOD_NAMES[period])
    return _answer(context, title, lines(*sections) or _nothing(period))


def _title(kind: str, variant: str) -> Text:
    return _RACES if kind == "race" else _UNO_VARIANTS[variant] if variant else puzzle_of(kind).title


def _standings(totals: Sequence[Total]) -> Text:
    """Who has won the evening. Beating only computers does not count toward that."""
    leaders = leaders_among((total for total in totals if total.variant != "computers"), 12)
    places = [_entry(total.name, _wins(total.wins)) for total in leaders]
    title = Text("All games: rounds and races won, and puzzles solved")
    return _ranked(title, places, [total.wins for total in leaders]) if places else NOTHING


async def _streak(context: Context, total: Total, today: date) -> int:
    return streak_of(await context.services.records.daily_days(context.place.server, total.member), today).current


def _section(kind: str, variant: str, leaders: tuple[Total, ...], streaks: tuple[int, ...]) -> Text:
    """Places go by the score that a line shows."""
    entries = [_entry(total.name, _record(total, streak)) for total, streak in zip(leaders, streaks, strict=True)]
    scores = [(total.wins, total.points if kind == "uno" else 0) for total in leaders]
    return _ranked(_title(kind, variant), entries, scores)


def _record(total: Total, streak: int) -> Text:
    if total.kind == "uno":
        return _uno_record(total)
    if total.kind == "race":
        return _race_record(total)
    best = Text("best {time}", time=_best_times(total)) if total.best_seconds else None
    return joined([_solved(total.wins), best, streak_badge(streak) if streak else None], " · ")


async def daily_ranking(services: Services, server: int, day: date, most: int = 3) -> Text:
    bests = [await services.records.daily_best(server, str(day), kind, most) for kind in KINDS]
    return lines(*(_daily_section(*times) for times in bests if times))


def _daily_section(*times: DailyTime) -> Text:
    scores = [(best.is_doubtful, best.hints, best.seconds) for best in times]
    return _ranked(puzzle_of(times[0].kind).title, [_daily_line(best) for best in times], scores)


def _daily_line(best: DailyTime) -> Text:
    hints = hint_count(best.hints) if best.hints else None
    doubt = Text("new since someone erased an attempt, so placed last") if best.is_doubtful else None
    return _entry(best.name, joined([Raw(duration(best.seconds)), hints, doubt], ", "))


def _entry(name: str, record: Text) -> Text:
    return joined([shortened(name, 24), record], ": ")


def _ranked(title: Text, entries: Sequence[Text], scores: Sequence[object]) -> Text:
    return lines(bold(title), *map(joined, zip(places_of(scores), entries, strict=True)))


def _answer(context: Context, title: Text, body: Text) -> Response:
    return Response(Message(context.place, lines(heading(title), body)))


_PERIOD = Option("period", Text("How far back to count"), choices=tuple(_PERIOD_NAMES))
_MEMBER = Option("member", Text("Whose records; yours if left out"), "member")
_GAME = Option("game", Text("Which game, or today's daily puzzles"), choices=(*GAMES, "race", "daily"))
COMMANDS = {
    "stats": Spec(stats, Text("See a member's records"), (_MEMBER, _PERIOD)),
    "leaderboard": Spec(leaderboard, Text("See who leads on this server"), (_GAME, _PERIOD)),
}
