"""Which day's puzzle is meant."""

import re
from datetime import date, timedelta

from bot.chat import code
from bot.commands.core.context import Context, Typing
from bot.commands.core.controls import Refusal, unknown_control
from bot.commands.records.periods import PERIOD_NAMES
from bot.languages import folded, languages, spellings
from bot.storage.dailies import DAYS_BACK
from solvers.wording import Markup, Text, quoted

_TODAY, _YESTERDAY = PERIOD_NAMES["today"], Text("yesterday")


def open_days(today: date) -> list[date]:
    """Those that can be played, the latest first."""
    return [today - timedelta(days=back) for back in range(DAYS_BACK + 1)]


def clicked_day(context: Context) -> date:
    try:
        return date.fromisoformat(context.clicked.word(0))
    except ValueError:
        raise unknown_control() from None


def typed_day(typed: str, today: date) -> date:
    """So few days are open that a weekday, or a date in any order, can mean only one."""
    days = open_days(today)
    for word, day in zip((_TODAY, _YESTERDAY), days, strict=False):
        if folded(typed) in spellings(word):
            return day
    if found := next((day for day in days if _names(typed, day)), None):
        return found
    raise Refusal(
        Markup(
            "{typed} is not one of the last {days} days. Give `yesterday`, a weekday, or a date such as {example}.",
            typed=quoted(typed),
            days=DAYS_BACK,
            example=code(str(days[2])),
        )
    )


def _names(typed: str, day: date) -> bool:
    numbers = sorted(int(number) for number in re.findall(r"[0-9]{1,9}", typed))
    words = [word for word in _words(typed) if word not in ("st", "nd", "rd", "th", "of")]
    names = [_words(language.day(day)) for language in languages()]  # each starts with the weekday
    if not numbers:
        return bool(words) and any(len(words[0]) > 2 and name[0].startswith(words[0]) for name in names)
    forms = [[day.day, *month, *year] for month in ([], [day.month]) for year in ([], [day.year], [day.year % 100])]
    is_worded_so = all(any(known.startswith(word) for name in names for known in name) for word in words)
    return is_worded_so and numbers in map(sorted, forms)


def _words(text: str) -> list[str]:
    return [folded(word) for word in re.findall(r"[^\W\d_]+", text)]


async def suggest_days(typing: Typing) -> list[str]:
    today = (await typing.services.servers.settings(typing.server)).day_at(typing.services.clock.wall())
    return [name for name in ("yesterday", *map(str, open_days(today)[2:])) if typing.typed.strip().lower() in name]
