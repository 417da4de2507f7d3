"""Time zones as people type them: an offset, a zone's name, an abbreviation, a city or a country."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from bot.chat import code
from bot.commands.core.controls import Refusal
from bot.languages import folded, languages
from bot.resources import ASSETS
from bot.storage.erasure import DAY
from solvers.wording import Markup, joined, listed, quoted

_OFFSET = re.compile(r"(?:gmt|utc)?_*([-+−–])_*([0-9]{1,2}?)(?:[:.]?(00|30|45))?")
# As in "Pacific Standard Time", "hora de México" and "Waktu Indonesia Barat".
_FILLER = re.compile(r"\b(standard|daylight|summer|time|zone|timezone|waktu|hor(a|[aá]rio)( del?)?)\b", re.IGNORECASE)
_EXAMPLE = Markup.meaning("a time zone where this language is spoken", "`Asia/Jakarta`")
_MOST_OFFERED = 6


def time_zone(typed: str, wall_time: float) -> str:
    if offset := _offset(typed):
        return offset
    # EST is also the name of a zone with no summer time, which is never the one that is meant.
    zones = _with_different_clocks(_meant_by(typed), wall_time)
    if len(zones) > 1:
        offered = (joined([code(zone), f"({_clock(zone, wall_time):%H:%M})"]) for zone in zones)
        raise Refusal(
            Markup(
                "{typed} can mean several time zones, so nothing was saved. Give your city, or one of these, which "
                "are shown with their time now: {zones}.",
                typed=quoted(typed),
                zones=listed(offered, "or", _MOST_OFFERED),
            )
        )
    if zone := next(iter(zones), _official_names().get(_tidied(typed))):
        return zone
    raise Refusal(
        Markup(
            "{typed} is not a time zone that I know. Give your country, a large city near you, a zone such as "
            "{example}, or an offset such as `UTC+7`.",
            typed=quoted(typed),
            example=next(map(code, suggest_time_zones(typed)), _EXAMPLE),
        )
    )


def zone_name(zone: str) -> str:
    """An Etc/GMT zone's sign is the wrong way round, so its real offset is shown too."""
    if found := re.fullmatch(r"Etc/GMT([-+][1-9][0-9]?)", zone):
        return f"{zone} (UTC{-int(found[1]):+03}:00)"
    return zone


def suggest_time_zones(typed: str) -> list[str]:
    """What it means, then what it is the start of, or else what it may be a slip for."""
    if offset := _offset(typed):
        return [offset]
    meanings, start = _meanings(), _key(typed.partition(",")[0])
    names = [name for name in meanings if name.startswith(start)] or get_close_matches(start, meanings, cutoff=0.8)
    return list(dict.fromkeys([*_meant_by(typed), *(zone for name in names for zone in meanings[name])]))


def _tidied(typed: str) -> str:
    return typed.strip().lower().replace(" ", "_")


def _key(name: str) -> str:
    return folded(_FILLER.sub("", name))


def _offset(typed: str) -> str | None:
    """Such as UTC+07:00, which is east of Greenwich."""
    if (found := _OFFSET.fullmatch(_tidied(typed))) and int(found[2]) <= 14:
        return f"UTC{'+' if found[1] == '+' else '-'}{int(found[2]):02}:{found[3] or '00'}"
    return None


def _meant_by(typed: str) -> list[str]:
    """In "Córdoba, Spain" the country chooses among the cities, and in "Lyon, France" it stands for one not listed."""
    place, comma, region = typed.partition(",")
    zones = _meanings().get(_key(place), [])
    if not comma:
        return zones
    in_region = _meanings().get(_key(region), [])
    return [zone for zone in zones if zone in in_region] or (in_region and zones + in_region)


def _clock(zone: str, wall_time: float) -> datetime:
    return datetime.fromtimestamp(wall_time, ZoneInfo(zone))


def _with_different_clocks(zones: Iterable[str], wall_time: float) -> list[str]:
    """The first of each group of zones that will agree all year."""
    firsts: dict[tuple[timedelta | None, ...], str] = {}
    for zone in zones:
        firsts.setdefault(tuple(_clock(zone, wall_time + week * 7 * DAY).utcoffset() for week in range(52)), zone)
    return list(firsts.values())


@cache
def _official_names() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}


@cache
def _meanings() -> dict[str, list[str]]:
    """The zones that each name can stand for, the best known first."""
    meanings: dict[str, dict[str, None]] = {}
    common = list(_common_names())
    best_known = {zone: rank for rank, zone in enumerate(dict.fromkeys(zone for zone, _ in common))}
    for zone, names in (*common, *sorted(_place_names(), key=lambda place: best_known.get(place[0], len(common)))):
        for name in filter(None, names):
            meanings.setdefault(_key(name), {})[zone] = None
    return {name: list(zones) for name, zones in meanings.items()}


def _rows_of(text: str, separator: str) -> Iterator[list[str]]:
    return (line.split(separator) for line in text.splitlines() if not line.startswith("#"))


def _common_names() -> Iterator[tuple[str, list[str]]]:
    return ((zone, names.split(", ")) for zone, names in _rows_of(ASSETS.read("time_zones.txt"), ": "))


def _place_names() -> Iterator[tuple[str, list[str]]]:
    """Each inhabited zone with its city and country, in every language that the bot speaks."""
    from babel.core import Locale, get_global

    locales, babel_names = [Locale(language.code) for language in languages()], get_global("zone_aliases")
    for country, _, zone, *_ in _rows_of(files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8"), "\t"):
        cities = [locale.time_zones.get(babel_names.get(zone, zone), {}).get("city", "") for locale in locales]
        countries = [locale.territories.get(country, "") for locale in locales]
        yield zone, [zone, zone.rpartition("/")[2], *cities, *countries, *["US", "USA"] * (country == "US")]
