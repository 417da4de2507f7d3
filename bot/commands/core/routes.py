"""From a request to the command that answers it, and from a refusal to a private message."""

from dataclasses import replace

from bot.chat import Click, Command, Defer, NoThread, Request, Response, code
from bot.commands.core.context import Context, Services
from bot.commands.core.controls import Refusal, parse_control, unknown_control
from bot.commands.core.feature import Feature
from bot.workers import MAX_QUEUED, QueueFull, WorkerLost
from solvers.puzzle import GaveUp, PuzzleError
from solvers.uno.state import IllegalMove
from solvers.wording import Markup, Text, joined, listed, quoted


async def route(features: Feature, services: Services, request: Request, defer: Defer) -> Response:
    context = Context(services, request.member, request.place, defer, desk=request.desk)
    try:
        if isinstance(request, Click):
            control = parse_control(request.control)
            if control.action not in features.controls:
                raise unknown_control()
            context = replace(context, control=control, values=request.values, on_private=request.on_private)
            return await features.controls[control.action](context)
        _check_options(features, request)
        return await features.commands[request.name].run(replace(context, options=request.options))
    except tuple(features.recoveries) as error:
        return features.recoveries[type(error)](context, error)
    except (Refusal, PuzzleError, IllegalMove, NoThread) as error:
        return context.reply(error.text)
    except GaveUp as error:
        return context.reply(joined([error.text, Text("Nothing changed. Try again, or try a smaller puzzle.")]))
    except QueueFull:
        full = Text("The queue is full: {most} puzzles are waiting. Try again in a minute.", most=MAX_QUEUED)
        return context.reply(full)
    except WorkerLost:
        return context.reply(Text("The solver stopped unexpectedly, twice. Nothing changed. Try again in a minute."))


def _check_options(features: Feature, command: Command) -> None:
    """Discord checks these too, but a client may still hold the commands of another release."""
    if command.name not in features.commands:
        raise Refusal(Markup("I do not know that command. `/help` lists them."))
    for option in features.commands[command.name].options:
        value, name = command.options.get(option.name), code(option.name)
        if value is None and option.required:
            raise Refusal(Markup("{command} needs its {option} option.", command=code(f"/{command.name}"), option=name))
        if value is not None and option.choices and value not in option.choices:
            choices, typed = listed(option.choices, "or"), quoted(str(value))
            raise Refusal(Markup("{option} can be {choices}, not {typed}.", option=name, choices=choices, typed=typed))
