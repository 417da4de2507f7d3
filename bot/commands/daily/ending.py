"""How a daily ends: what is recorded, and what its solver is told."""

from dataclasses import replace
from datetime import date

from bot.chat import DIRECT, Button, Message, countdown, lines, small
from bot.commands.core.context import duration
from bot.commands.core.controls import control_id
from bot.commands.daily.results import may_post_in, note_finish, results_messages
from bot.commands.puzzles.contests import Ending
from bot.commands.puzzles.sitting import Sitting
from bot.commands.puzzles.views import against_best
from bot.commands.records.daily_tables import ranks_by_time
from bot.commands.records.ranks import own_rank
from bot.commands.records.streaks import members_streak, streak_badge
from bot.storage.daily_ranks import DailyRanks, credit_ranks
from bot.storage.records import Result
from bot.storage.servers import Settings
from solvers.wording import NOTHING, Text, joined

_GRACE_SECONDS = 60 * 60  # for an attempt that runs past the end of its day


def day_of(sitting: Sitting) -> date:
    return date.fromisoformat(str(sitting.game.day))


def _member_of(sitting: Sitting) -> int:
    return sitting.game.players[0].member


async def save_ended(sitting: Sitting, results: list[Result]) -> list[Message]:
    """The result, its points and the channel's message change together, so that a kill can lose none of them."""
    services, place, day = sitting.services, sitting.game.place, day_of(sitting)
    settings = await services.servers.settings(place.server)
    is_in_time = not sitting.state.is_catch_up and settings.day_at(services.clock.wall() - _GRACE_SECONDS) <= day
    is_ranked = bool(results) and is_in_time and not sitting.was_peeked_at
    results = [replace(result, daily=str(day) if is_ranked else None) for result in results]
    async with services.database.transaction() as transaction:
        await services.games.write(transaction, sitting.packed(), now=services.clock.now(), results=results)
        if not is_ranked or place.server == DIRECT:
            return []
        await credit_ranks(transaction, place.server, day, sitting.game.kind)
        shown = await note_finish(services, transaction, place, day, may_post=may_post_in(place, settings))
    game = await services.games.load(shown) if shown else None
    return await results_messages(services, game) if game else []


async def rank_of(sitting: Sitting) -> tuple[int, int] | None:
    """The attempt's rank as it now stands, and among how many. Direct messages have no ranking."""
    server = sitting.game.place.server
    if server == DIRECT or sitting.state.is_catch_up:
        return None
    times = await DailyRanks(sitting.services.database).times(server, day_of(sitting), sitting.game.kind)
    ranks = dict(zip((time.member for time in times), ranks_by_time(times), strict=True))
    return (ranks[_member_of(sitting)], len(times)) if _member_of(sitting) in ranks else None


async def ending(sitting: Sitting) -> Ending:
    services, game, is_solved = sitting.services, sitting.game, sitting.state.outcome == "solved"
    settings = await services.servers.settings(game.place.server)
    today = settings.day_at(services.clock.wall())
    text = lines(
        await _standing(sitting) if is_solved else None,
        await _against_own_times(sitting) if is_solved and not sitting.was_peeked_at else None,
        await _streak(sitting, today),
        next_puzzles(settings, today),
    )
    share = Button(control_id("daily.share", game.id), Text("Share"), "success")
    ranking = Button(control_id("daily.ranking", 0, game.day, game.kind), Text("Ranking"))
    onward = Button(control_id("daily.next"), Text("Next daily"), "primary")
    return Ending(text, ((*[share] * is_solved, *[ranking] * (game.place.server != DIRECT), onward),))


def next_puzzles(settings: Settings, today: date) -> Text:
    return small(Text("New puzzles"), countdown(settings.end_of(today)))


async def _standing(sitting: Sitting) -> Text:
    if rank := await rank_of(sitting):
        return own_rank(*rank)
    if sitting.was_peeked_at:
        return Text("That was after seeing the solution, so it is not ranked.")
    if sitting.game.place.server == DIRECT:
        return NOTHING
    return Text("That is too late for the ranking of {day}.", day=day_of(sitting))


async def _against_own_times(sitting: Sitting) -> Text:
    """Sunday's time says little beside Monday's, so boards of the same grade and size are preferred."""
    game, ranks = sitting.game, DailyRanks(sitting.services.database)
    whose = game.id, game.place.server, _member_of(sitting), game.kind
    alike = await ranks.times_before(*whose, sitting.variant)
    if not (times := alike or await ranks.times_before(*whose, None)):
        return Text("From your next one on, I will compare your time with your average and your best.")
    seconds, average = sitting.state.seconds, round(times.average)
    values = {"gap": duration(abs(seconds - average)), "average": duration(average)}
    if seconds < average:
        pace = Text("{gap} quicker than your average of {average}.", **values)
    elif seconds > average:
        pace = Text("{gap} slower than your average of {average}.", **values)
    else:
        pace = Text("Exactly your average.")
    basis = (
        None if alike else small(Text("That is over all sizes, as this is your first daily of this size and grade."))
    )
    return lines(joined([pace, _best(sitting, times.best)]), basis)


def _best(sitting: Sitting, best: int | None) -> Text:
    if best is None:
        return NOTHING if sitting.hints_used else Text("Your first without hints!")
    return against_best(sitting, best)


async def _streak(sitting: Sitting, today: date) -> Text:
    streak = await members_streak(sitting.services, sitting.game.place.server, _member_of(sitting), today)
    if not streak.current:
        return NOTHING
    notice = Text("It outlived {day}. One missed day in seven is forgiven.", day=streak.forgiven)
    return lines(streak_badge(streak.current), small(notice) if streak.is_on_notice(today) else None)
