"""/forgetme."""

from bot.chat import Button, Message, Pending, Response, Update
from bot.commands.core.context import Context, Handler, Services, Spec
from bot.commands.core.controls import Refusal, control_id
from bot.commands.member.erased_names import games_naming, redrawn
from bot.commands.uno.lobby import leave_everywhere
from bot.storage.erasure import erase_member
from bot.storage.preferences import Preference
from solvers.wording import Markup, Text


async def ask(context: Context) -> Response:
    buttons = (
        Button(control_id("forget", 0, context.member.id), Text("Erase my data"), "danger"),
        Button(control_id("forget.no"), Text("Keep it")),
    )
    return context.reply(
        Markup(
            "This erases your results, streaks, private boards, choices and stored name, in every server that this "
            "bot's database holds, and takes you out of any game in play. Older messages stay. "
            "**It cannot be undone.**"
        ),
        buttons,
    )


async def forget(context: Context) -> Response:
    if context.clicked.number(0) != context.member.id:
        raise Refusal(Markup("That button is someone else's. Use `/forgetme` to erase your own data."))
    await context.defer(Pending.IN_PLACE)
    updates: list[Update] = [*await leave_everywhere(context)]
    named = await games_naming(context.services, context.member.id)
    await context.services.preferences.save(context.member.id, Preference())
    await erase_member(context.services.database, context.member.id)
    updates += await redrawn(context.services, named)
    done = Text("Done. Your records and name are erased.")
    if context.services.database.log_holds_erased_rows:
        done = Text("Your records and name are erased. The last traces go as soon as the host's backup has finished.")
    return Response(context.tell(done), tuple(updates), in_place=True)


async def finish_erasing(services: Services) -> list[Message]:
    if services.database.log_holds_erased_rows:
        await services.database.empty_log()
    return []


async def keep(context: Context) -> Response:
    return Response(context.tell(Text("Nothing was erased.")), in_place=True)


COMMANDS = {"forgetme": Spec(ask, Text("Erase your records and your stored name"))}
CONTROLS: dict[str, Handler] = {"forget": forget, "forget.no": keep}
