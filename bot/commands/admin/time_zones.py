"""Time zones as people type them."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.chat import code
from bot.commands.core.controls import Refusal
from solvers.wording import Markup, quoted

_OFFSET = re.compile(r"(?:gmt|utc)?_*([-+−–])_*([0-9]{1,2}?)(?:[:.]?(00|30|45))?")
_EXAMPLE = Markup.meaning("a time zone where this language is spoken", "`Asia/Jakarta`")


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(available_timezones() - {"localtime", "Factory"})}


def _tidied(typed: str) -> str:
    return typed.strip().lower().replace(" ", "_")


def _offset(typed: str) -> str | None:
    """Such as UTC+07:00, which is east of Greenwich."""
    if (found := _OFFSET.fullmatch(_tidied(typed))) and int(found[2]) <= 14:
        return f"UTC{'+' if found[1] == '+' else '-'}{int(found[2]):02}:{found[3] or '00'}"
    return None


def time_zone(typed: str) -> str:
    if zone := _offset(typed) or _zones().get(_tidied(typed)):
        return zone
    example = next(map(code, suggest_time_zones(typed)), _EXAMPLE)
    raise Refusal(
        Markup(
            "{typed} is not a time zone. Give a region and a city, such as {example}, or an offset such as `UTC+7`.",
            typed=quoted(typed),
            example=example,
        )
    )


def zone_name(zone: str) -> str:
    """An Etc/GMT zone's sign is the wrong way round, so its real offset is shown too."""
    if found := re.fullmatch(r"Etc/GMT([-+][1-9][0-9]?)", zone):
        return f"{zone} (UTC{-int(found[1]):+03}:00)"
    return zone


def suggest_time_zones(typed: str) -> list[str]:
    """Never one of the Etc/GMT zones, which mislead."""
    if offset := _offset(typed):
        return [offset]
    return [zone for name, zone in _zones().items() if _tidied(typed) in name and not name.startswith("etc/")]
