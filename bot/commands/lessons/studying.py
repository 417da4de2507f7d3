"""Taking a lesson: turning its pages, and answering its questions."""

from functools import partial

from cachetools import LRUCache

from bot.chat import Message, Response, bold
from bot.commands.core.context import Context, Handler
from bot.commands.core.controls import unknown_control
from bot.commands.lessons import jobs, views
from bot.commands.lessons.bookmark import OWN_ARGUMENTS, Bookmark
from bot.commands.lessons.progress import finish
from solvers.lessons import Exercise, Page
from solvers.wording import Text, joined

_EXERCISES_KEPT = 200


class _Exercises(LRUCache[tuple[str, str, int, str], Exercise]):
    """One that has been dropped is made again from its seed."""


async def _exercise(context: Context, mark: Bookmark) -> Exercise:
    kept = context.services.memory(_Exercises, _EXERCISES_KEPT)
    recipe = mark.kind, mark.lesson.name, mark.seed, (await context.language()).name
    if not (exercise := kept.get(recipe)):
        exercise = kept[recipe] = await context.search(
            partial(jobs.make_exercise, *recipe), counted=False, is_ours=True
        )
    if mark.step >= len(exercise):
        raise unknown_control()
    return exercise


async def turn_page(context: Context) -> Response:
    mark, number = Bookmark.of(context.clicked), context.clicked.number(OWN_ARGUMENTS)
    if number >= len(mark.lesson.pages):
        raise unknown_control()
    return Response(views.explanation(context, mark, number), in_place=context.on_private)


async def ask(context: Context) -> Response:
    mark = Bookmark.of(context.clicked)
    return Response(views.asking(context, mark, await _exercise(context, mark)), in_place=context.on_private)


async def answer(context: Context) -> Response:
    """A choice, or Show me."""
    mark = Bookmark.of(context.clicked)
    exercise = await _exercise(context, mark)
    if views.fingerprint(exercise[mark.step]) != context.clicked.number(OWN_ARGUMENTS):
        news = Text("That position is no longer available, so here is a new one.")
        message = views.asking(context, mark._replace(step=0, tried=0), exercise, news)
    elif context.clicked.action == "learn.show":
        told = joined(["💡", Text("The answer is {answer}.", answer=bold(exercise[mark.step].answer.label))])
        message = await _moved_on(context, mark, exercise, told, is_counted=False)
    else:
        message = await _judged(context, mark, exercise, context.clicked.number(OWN_ARGUMENTS + 1))
    return Response(message, in_place=context.on_private)


async def _judged(context: Context, mark: Bookmark, exercise: Exercise, index: int) -> Message:
    choices = exercise[mark.step].choices
    if index >= len(choices) or not (verdict := choices[index].verdict):
        raise unknown_control()
    if choices[index].is_right:
        return await _moved_on(context, mark, exercise, "✅", is_counted=not mark.tried)
    mark = mark._replace(tried=mark.tried | 1 << index)
    return views.asking(context, mark, exercise, joined(["❌", verdict.text]), verdict.figure)


async def _moved_on(context: Context, mark: Bookmark, exercise: Exercise, opening: str, is_counted: bool) -> Message:
    right = exercise[mark.step].answer.verdict
    assert right is not None
    verdict = Page(joined([opening, right.text]), right.figure)
    if mark.step + 1 < len(exercise):
        return views.asking(context, mark._replace(step=mark.step + 1, tried=0), exercise, verdict.text)
    mark, rounds = mark._replace(score=mark.score + is_counted), mark.lesson.rounds
    if rounds and not (is_counted and mark.score == rounds):
        return views.answered(context, mark, exercise, verdict, is_counted)
    return views.finished(context, mark, exercise, verdict, await finish(context, mark.kind, mark.lesson))


CONTROLS: dict[str, Handler] = {"learn.page": turn_page, "learn.ask": ask, "learn.pick": answer, "learn.show": answer}
