"""/language, /pings and /pictures: what each member chooses for themself."""

from bot.chat import Response
from bot.commands.core.context import Context, Spec
from bot.languages import OWN_NAME, language_names
from solvers.puzzle import Option
from solvers.wording import Markup, Text, joined

_AUTO = "auto"


async def language(context: Context) -> Response:
    preferences, member = context.services.preferences, context.member.id
    if choice := context.option("choice", str):
        await preferences.save(member, preferences.of(member)._replace(language=None if choice == _AUTO else choice))
    if preferences.of(member).language:
        why = Markup("That is your own choice; `/language choice:auto` undoes it.")
    else:
        why = Markup("That follows the server's setting, or else your Discord. The `choice` option changes it.")
    return context.reply(joined([Markup("Your private messages are in **{language}**.", language=OWN_NAME), why]))


async def pings(context: Context) -> Response:
    preferences, member = context.services.preferences, context.member.id
    if (enabled := context.option("enabled", bool)) is not None:
        await preferences.save(member, preferences.of(member)._replace(pings=enabled))
    if not preferences.of(member).pings:
        return context.reply(Markup("Your turn pings are **off**. `/pings enabled:True` turns them on."))
    reply = Markup("Your turn pings are **on**. `/pings enabled:False` turns them off.")
    overruled = not (await context.settings()).turn_pings
    return context.reply(joined([reply, Text("This server has turned them off for everyone.") if overruled else None]))


async def pictures(context: Context) -> Response:
    preferences, member = context.services.preferences, context.member.id
    if (enabled := context.option("enabled", bool)) is not None:
        await preferences.save(member, preferences.of(member)._replace(pictures=enabled))
    if preferences.of(member).pictures:
        return context.reply(
            Markup(
                "Your boards and hands are **pictures**. "
                "`/pictures enabled:False` makes them text, for a screen reader."
            )
        )
    return context.reply(
        Markup(
            "Your boards and hands are **text**, for a screen reader. `/pictures enabled:True` brings pictures back."
        )
    )


_CHOICE = Option("choice", Text("A language, or auto to follow the server"), choices=(*language_names(), _AUTO))
_ENABLED = Option("enabled", Text("Whether to ping you when a table is waiting for you"), "boolean")
_PICTURED = Option("enabled", Text("True for pictures, False for text"), "boolean")
COMMANDS = {
    "language": Spec(language, Text("Choose the language of your private messages"), (_CHOICE,)),
    "pings": Spec(pings, Text("Turn your own pings for UNO and races on or off"), (_ENABLED,)),
    "pictures": Spec(
        pictures, Text("See your boards and hands as pictures, or as text for a screen reader"), (_PICTURED,)
    ),
}
