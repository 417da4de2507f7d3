"""/stats and /leaderboard."""

from collections.abc import Hashable, Mapping, Sequence
from datetime import date

from bot.chat import DIRECT, Member, Message, Response, Row, bold, heading, labelled, lines, small
from bot.commands.core.context import Context, Spec, duration
from bot.commands.core.controls import Refusal
from bot.commands.records.daily_tables import daily_leaderboard, period_buttons
from bot.commands.records.periods import PERIOD_NAMES, today_of
from bot.commands.records.ranks import entry, ranks_of
from bot.commands.records.streaks import members_streak, streak_badge
from bot.commands.records.uno_records import LEVELS, OPPONENTS, uno_record, uno_stats, uno_title, win_count
from bot.storage.records import ALL_VARIANTS, Total, leaders_among, periods_of, uno_kind
from solvers.catalogue import GAMES, KINDS, puzzle_of
from solvers.puzzle import Option
from solvers.uno.decks import DECKS
from solvers.wording import NOTHING, Markup, Raw, Text, joined

_RACES = Text("Races")
_NO_GAMES = {
    "today": Text("No finished games today."),
    "week": Text("No finished games this week."),
    "month": Text("No finished games this month."),
    "all": Text("No finished games yet."),
}


def _nothing(period: str) -> Text:
    return joined([_NO_GAMES[period], Markup("`/play` starts one.")])


async def stats(context: Context) -> Response:
    records, server = context.services.records, context.place.server
    member = context.option("member", Member) or context.member
    if server == DIRECT and member.id != context.member.id:
        raise Refusal(Text("In a direct message you can see only your own records. Ask in a server that you share."))
    today, period = await today_of(context), context.option("period", str) or "all"
    if period == "today":
        totals = [total for total in await records.totals_on(server, today) if total.member == member.id]
    else:
        totals = await records.totals_of(server, member.id, periods_of(today)[period])
    body = [] if totals else [_nothing(period)]
    body += uno_stats(totals)
    body += [_puzzle_record(kind, own) for kind in KINDS if (own := [t for t in totals if t.kind == kind])]
    body += [labelled(_RACES, _race_record(t)) for t in leaders_among((t for t in totals if t.kind == "race"), 1)]
    current, longest, _ = await members_streak(context.services, server, member.id, today)
    if longest:
        days = Text.plural("{count} day (longest {most})", "{count} days (longest {most})", count=current, most=longest)
        body.append(labelled(Text("Daily streak"), days))
    return await _answer(context, lines(heading(joined([member.name, PERIOD_NAMES[period]], ", ")), *body))


def _race_record(total: Total) -> Text:
    return Text.plural(
        "{wins} in {count} race", "{wins} in {count} races", count=total.played, wins=win_count(total.wins)
    )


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
    game, period = context.option("game", str), context.option("period", str)
    if game == "daily":
        period = period or "today"
        return await _answer(context, await daily_leaderboard(context, period), period_buttons(period))
    deck, level = context.option("deck", str) or "", context.option("level", str) or ""
    if (deck or level) and (game := game or "uno") != "uno":
        raise Refusal(Markup("`deck` and `level` belong to UNO. Leave them out, or choose `game:uno`."))
    period, titles = period or "all", _titles(game, deck, level)
    sections = await _sections(context, period, titles, is_one_game=bool(game))
    if not sections:
        sections = [*map(bold, titles.values() if game else ()), _nothing(period)]
    elif not game:
        sections.append(small(Markup("Name a game to see more places, as in `/leaderboard game:uno`.")))
    title = Text("Leaderboard, {period}", period=PERIOD_NAMES[period])
    return await _answer(context, lines(heading(title), *sections))


def _titles(game: str | None, deck: str, level: str) -> dict[tuple[str, str], Text]:
    """The leaderboard's sections, by the kind and variant of their totals."""
    titles: dict[tuple[str, str], Text] = {}
    for kind in [game] if game else (*GAMES, "race"):
        if kind == "uno":
            opponents = ["computers"] if level else OPPONENTS
            titles |= {(uno_kind(deck, level), each): uno_title(each, deck, level) for each in opponents}
        else:
            titles[kind, ALL_VARIANTS] = _RACES if kind == "race" else puzzle_of(kind).title
    return titles


async def _sections(
    context: Context, period: str, titles: Mapping[tuple[str, str], Text], *, is_one_game: bool
) -> list[Text]:
    records, server, today = context.services.records, context.place.server, await today_of(context)
    # Direct messages share one set of records, but not with each other.
    only = context.member.id if server == DIRECT else None
    todays = (
        [t for t in await records.totals_on(server, today) if only in (None, t.member)] if period == "today" else []
    )
    sections = [_standings(todays)] if todays and not is_one_game else []
    for (kind, variant), title in titles.items():
        most = 2 if not is_one_game else 8 if variant else 10
        if period == "today":
            leaders = leaders_among((t for t in todays if t.kind == kind and variant in ("", t.variant)), most)
        else:
            leaders = await records.leaders(server, periods_of(today)[period], kind, variant, most, only)
        if leaders:
            streaks = [await _streak(context, t, today) if is_one_game and kind in KINDS else 0 for t in leaders]
            scores = [(t.wins, t.points if variant else 0) for t in leaders]  # only what a line shows
            sections.append(_ranked(title, leaders, list(map(_record, leaders, streaks)), scores))
    return sections


def _standings(totals: Sequence[Total]) -> Text:
    """Who has won the evening. Beating only computers does not count toward that."""
    leaders = leaders_among((t for t in totals if t.kind in (*GAMES, "race") and t.variant != "computers"), 12)
    title = Text("All games: rounds and races won, and puzzles solved")
    records, scores = [win_count(total.wins) for total in leaders], [total.wins for total in leaders]
    return _ranked(title, leaders, records, scores) if leaders else NOTHING


async def _streak(context: Context, total: Total, today: date) -> int:
    return (await members_streak(context.services, context.place.server, total.member, today)).current


def _record(total: Total, streak: int) -> Text:
    if total.variant in OPPONENTS:
        return uno_record(total)
    if total.kind == "race":
        return _race_record(total)
    best = Text("best {time}", time=_best_times(total)) if total.best_seconds else None
    return joined([_solved(total.wins), best, streak_badge(streak) if streak else None], " · ")


def _ranked(title: Text, leaders: Sequence[Total], records: Sequence[Text], scores: Sequence[Hashable]) -> Text:
    """Someone who has won nothing is listed, but has no rank."""
    rows = zip(leaders, records, ranks_of(scores), strict=True)
    return lines(
        bold(title), *(entry(rank if total.wins else None, total.name, record) for total, record, rank in rows)
    )


async def _answer(context: Context, text: Text, *rows: Row) -> Response:
    is_public = (await context.settings()).allows(context.place)
    return Response(Message(context.place, text, rows=rows, viewer=None if is_public else context.member.id))


_PERIOD = Option("period", Text("How far back to count"), choices=tuple(PERIOD_NAMES))
_MEMBER = Option("member", Text("Whose records; yours if left out"), "member")
_GAME = Option("game", Text("Which game, or the daily puzzles"), choices=(*GAMES, "race", "daily"))
_DECK = Option("deck", Text("Count only UNO rounds with this deck"), choices=tuple(DECKS))
_LEVEL = Option("level", Text("Count only UNO rounds against computers of this level"), choices=tuple(LEVELS))
COMMANDS = {
    "stats": Spec(stats, Text("See a member's records"), (_MEMBER, _PERIOD)),
    "leaderboard": Spec(leaderboard, Text("See who leads here"), (_GAME, _PERIOD, _DECK, _LEVEL)),
}
