"""/settings: what a server's admins can choose."""

import re
from datetime import date, datetime, timedelta
from functools import partial

from msgspec.structs import replace

from bot.chat import Response, bullet, channel_link, countdown, labelled, lines
from bot.commands.admin.time_zones import suggest_time_zones, time_zone, zone_name
from bot.commands.core.context import Context, Services, Spec, Typing
from bot.commands.core.controls import Refusal
from bot.commands.daily.post_failure import daily_post_failure
from bot.commands.daily.schedule import next_post_time
from bot.commands.puzzles.any_kind import any_kinds_options
from bot.commands.uno.rule_names import NO_RULES, parse_house_rules, suggest_house_rules
from bot.languages import OWN_NAME, folded, language_named, language_names, spellings
from bot.storage.servers import Settings
from solvers.puzzle import Option
from solvers.uno.levels import LEVELS
from solvers.uno.sentences import HOUSE_RULES
from solvers.uno.strategies import STRATEGIES
from solvers.wording import Markup, Text, joined, quoted

_MOST_CHANNELS = 25
_TURN_SECONDS = range(15, 3601)
_TURN_LIMITS = {"least": str(_TURN_SECONDS[0]), "most": str(_TURN_SECONDS[-1])}  # as they are typed
_PINGS_ON, _PINGS_OFF = Text.meaning("turn pings", "on"), Text.meaning("turn pings", "off")
_POST_OFF = Text.meaning("daily post", "off")
_TAKEN_AS_GIVEN = ("strategy", "turn_seconds", "turn_pings", "language", "bot_language", "own_words", "daily_channel")
_OWN_WORDS = {
    "filtered": Text("everyone's, unless they are rude"),
    "everyone": Text("everyone's, with no filter"),
    "moderators": Text("only moderators'"),
}


async def settings(context: Context) -> Response:
    services, server = context.services, context.place.server
    if not context.place.is_server:
        raise Refusal(Markup("Settings belong to a server. Use `/settings` there."))
    if not context.member.manages_server:
        raise Refusal(Text("You need the Manage Server permission to see or change the settings."))
    async with services.lock("settings", server):
        before = await context.settings()
        after, wall_time = _changed(before, context), services.clock.wall()
        today = before.day_at(wall_time)
        # A new zone must not bring another day: one gained would feed a streak twice, and one skipped would end it.
        if after.time_zone != before.time_zone and await _has_daily_players(services, server, today):
            after = replace(after, held_day=(today, max(before.end_of(today), after.end_of(today))))
        next_post = await next_post_time(services, server, after, wall_time)
        if _schedule_of(after) != _schedule_of(before):
            await services.servers.save_schedule(server, after, next_post)
        elif after != before:
            await services.servers.save_settings(server, after)
    failure = await daily_post_failure(services, server) if next_post else None
    return context.reply(lines(_summary(after, next_post, wall_time, changed=after != before), failure))


async def _has_daily_players(services: Services, server: int, today: date) -> bool:
    is_announced = await services.games.has_notice_since(server, str(today))
    return is_announced or await services.servers.has_daily_puzzle_since(server, str(today - timedelta(days=2)))


def _schedule_of(settings: Settings) -> tuple[object, ...]:
    return settings.daily_channel, settings.daily_time, settings.time_zone


def _changed(settings: Settings, context: Context) -> Settings:
    """All of the options, or a refusal."""
    changes: dict[str, object] = {name: context.options[name] for name in _TAKEN_AS_GIVEN if name in context.options}
    if changes.get("turn_seconds", settings.turn_seconds) not in _TURN_SECONDS:
        raise Refusal(Markup("`turn_seconds` must be from {least} to {most}, such as `90`.", **_TURN_LIMITS))
    if (channel := context.option("daily_channel", int)) and (obstacle := context.desk.obstacle_in(channel)):
        refusal = Markup("I cannot post in {channel}, so nothing was saved.", channel=channel_link(channel))
        raise Refusal(joined([refusal, obstacle]))
    zone_now = partial(time_zone, wall_time=context.services.clock.wall())
    for name, parse in (("house_rules", _house_rules), ("daily_time", _time_of_day), ("time_zone", zone_now)):
        if (typed := context.option(name, str)) is not None:
            changes[name] = parse(typed)
    return replace(settings, channels=_channels(settings.channels, context), **changes)


def _channels(channels: tuple[int, ...], context: Context) -> tuple[int, ...]:
    added, removed = context.option("add_channel", int), context.option("remove_channel", int)
    if removed and removed not in channels:
        raise Refusal(
            Markup(
                "{channel} is not on the list. `add_channel` limits games to the channels that you add.",
                channel=channel_link(removed),
            )
        )
    channels = tuple(channel for channel in dict.fromkeys((*channels, added)) if channel and channel != removed)
    if len(channels) > _MOST_CHANNELS:
        raise Refusal(
            Markup("The list holds at most {most} channels. Take one off with `remove_channel`.", most=_MOST_CHANNELS)
        )
    return () if context.option("all_channels", bool) else channels


def _means_none(typed: str) -> bool:
    return any(folded(typed) in spellings(word) for word in (NO_RULES, _PINGS_OFF, _POST_OFF))


def _house_rules(typed: str) -> tuple[str, ...]:
    return () if _means_none(typed) else parse_house_rules(typed)


def _time_of_day(typed: str) -> str | None:
    if _means_none(typed):
        return None
    if found := re.fullmatch(r"([0-9]{1,2})(?:[:.]([0-5][0-9]))? *(am|pm)?", typed.strip().lower()):
        hour, half = int(found[1]), found[3]
        if hour in (range(1, 13) if half else range(24)):
            hour = hour % 12 + 12 * (half == "pm") if half else hour
            return f"{hour:02}:{found[2] or '00'}"
    raise Refusal(
        Markup("{typed} is not a time of day. Give one such as `08:00` or `18:30`, or `off`.", typed=quoted(typed))
    )


async def _suggest(typing: Typing) -> list[str]:
    return (suggest_time_zones if typing.option == "time_zone" else suggest_house_rules)(typing.typed)


def _language_name(name: str | None) -> str | None:
    """As the option has it, and in that language, so that someone who cannot read the rest can find theirs."""
    if not name:
        return None
    own = language_named(name).word(OWN_NAME) if name in language_names() else name.title()
    return own if own == name.title() else f"{own} ({name.title()})"


def _daily_post(settings: Settings, next_post: float | None) -> Text:
    channel, time = channel_link(settings.daily_channel or 0), settings.daily_time
    if next_post:
        return joined([Markup("in {channel} at {time}", channel=channel, time=time), countdown(next_post)], " · ")
    if settings.daily_channel:
        return Markup("off until `daily_time` is set, such as `08:00`; it will go to {channel}", channel=channel)
    return Markup("off until `daily_channel` is set; it will go out at {time}", time=time) if time else _POST_OFF


def _local_time(settings: Settings, wall_time: float) -> Text:
    time = f"{datetime.fromtimestamp(wall_time, settings.zone):%H:%M}"
    zone = Text("{zone}, where it is {time}.", zone=zone_name(settings.time_zone), time=time)
    if settings.held_day and wall_time < settings.held_day[1]:
        return joined([zone, Text("Today's puzzles stay until their day ends."), countdown(settings.held_day[1])])
    return zone


def _summary(settings: Settings, next_post: float | None, wall_time: float, *, changed: bool) -> Text:
    house_rules = joined((HOUSE_RULES[field][0] for field in settings.house_rules), ", ")
    values = (
        (Text("Games may start in"), joined(map(channel_link, settings.channels), ", ") or Text("every channel")),
        (Text("UNO house rules"), house_rules or NO_RULES),
        (Text("Computers' level"), LEVELS[settings.strategy].name),
        (Text("Turn time"), Text("{seconds} s", seconds=settings.turn_seconds)),
        (Text("Turn pings"), _PINGS_ON if settings.turn_pings else _PINGS_OFF),
        (Text("Bot language"), _language_name(settings.bot_language) or Text("as each reader's Discord")),
        (Text("Word language"), _language_name(settings.language) or Text("as the server's")),
        (Text("Own words in public"), _OWN_WORDS[settings.own_words]),
        (Text("Daily post"), _daily_post(settings, next_post)),
        (Text("Time zone"), _local_time(settings, wall_time)),
    )
    body = lines(*(bullet(labelled(name, value)) for name, value in values))
    if changed:
        return Markup("### Settings saved\n{body}\n-# Games in progress keep their settings.", body=body)
    return Markup("### Settings\n{body}\n-# Change one with an option of `/settings`.", body=body)


_WORD_LANGUAGES = next((option.choices for option in any_kinds_options() if option.name == "language"), ())
_OPTIONS = (
    Option("add_channel", Text("Allow games in this channel; with none listed, all are allowed"), "channel"),
    Option("remove_channel", Text("Take this channel off the list"), "channel"),
    Option("all_channels", Text("Empty the list, so that games may start anywhere"), "boolean"),
    Option("house_rules", Text("UNO house rules for new tables, with commas between them, or none"), suggests=True),
    Option("strategy", Text("How computers play at new tables"), choices=tuple(STRATEGIES)),
    Option("turn_seconds", Text("The time for an UNO turn, {least} to {most}", **_TURN_LIMITS), "integer"),
    Option("turn_pings", Text("Ping a player when their turn comes"), "boolean"),
    Option("language", Text("The language of word searches"), choices=_WORD_LANGUAGES),
    Option("daily_channel", Text("Where to post the daily puzzle"), "text channel"),
    Option("daily_time", Text("When to post it, such as 08:00, or off")),
    Option("time_zone", Text("This server's time zone: a city, a country or an offset"), suggests=True),
    Option("bot_language", Text("The language that the bot speaks here"), choices=language_names()),
    Option("own_words", Text("Who may show their own words or titles in public"), choices=tuple(_OWN_WORDS)),
)
_DESCRIPTION = Text("See or change this server's settings (Manage Server)")
COMMANDS = {"settings": Spec(settings, _DESCRIPTION, _OPTIONS, _suggest, for_managers=True)}
