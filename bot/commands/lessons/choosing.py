"""/learn, and the menus of courses and of their lessons."""

from collections.abc import Iterator

from bot.chat import Button, Menu, MenuOption, Message, Response, bold, heading, in_rows, lines, small
from bot.commands.core.context import Context, Handler, Spec, Typing
from bot.commands.core.controls import Refusal, control_id, unknown_control
from bot.commands.lessons import views
from bot.commands.lessons.bookmark import Bookmark
from bot.commands.lessons.courses import COURSES, lesson_on, slug
from bot.commands.lessons.progress import Progress, progress_in
from bot.commands.welcome.play import SHORT_TITLES
from bot.languages import languages
from solvers.catalogue import puzzle_of
from solvers.lessons import Lesson
from solvers.pad import MENU_LENGTH, chunks
from solvers.puzzle import Option
from solvers.wording import Markup, Text, joined, listed, quoted
from solvers.wordsearch.alphabet import bare

_GRADES = {"easy": Text("For easy boards"), "medium": Text("For medium boards"), "hard": Text("For hard boards")}


async def learn(context: Context) -> Response:
    kind, typed = context.option("kind", str), (context.option("technique", str) or "").strip()
    if not typed:
        return Response(await (_resumed(context, kind) if kind else _courses(context)))
    found = list(_lessons_called(typed, kind))
    if len(found) == 1:
        return Response(_opened(context, *found[0]))
    if found:
        buttons = [
            Button(control_id("learn.next", 0, name, slug(lesson)), puzzle_of(name).title) for name, lesson in found
        ]
        return context.reply(Text("More than one course has that lesson. Which do you mean?"), *in_rows(buttons))
    if kind:
        names = listed((lesson.name for lesson in COURSES[kind]), "or")
        raise Refusal(Text("There is no lesson called {typed}. Choose {names}.", typed=quoted(typed), names=names))
    raise Refusal(
        Markup("There is no lesson called {typed}. `/learn` by itself lists the courses.", typed=quoted(typed))
    )


def _folded(name: str) -> str:
    return bare(" ".join(name.lower().replace("-", " ").split()))


def _names_of(lesson: Lesson) -> set[str]:
    """What hints call it, and its title in every language."""
    return {*map(_folded, [lesson.name, *lesson.covers, *(spoken.word(lesson.title) for spoken in languages())])}


def _lessons_of(kind: object) -> Iterator[tuple[str, Lesson]]:
    return ((name, lesson) for name, course in COURSES.items() if kind in (None, name) for lesson in course)


def _lessons_called(typed: str, kind: str | None) -> Iterator[tuple[str, Lesson]]:
    return ((name, lesson) for name, lesson in _lessons_of(kind) if _folded(typed) in _names_of(lesson))


async def _suggestions(typing: Typing) -> list[str]:
    typed, lessons = _folded(typing.typed), (lesson for _, lesson in _lessons_of(typing.given.get("kind")))
    names = (lesson.name for lesson in lessons if any(typed in name for name in _names_of(lesson)))
    return list(dict.fromkeys(names))[:MENU_LENGTH]


async def open_lesson(context: Context) -> Response:
    """`learn.open` answers with a message of its own, since the board or the page that offered it is still wanted."""
    control = context.clicked
    if not control.arguments:
        message = await _courses(context)
    elif technique := [*control.arguments[1:], *context.values]:
        if not (lesson := lesson_on(_clicked_kind(context), technique[0])):
            raise unknown_control()
        message = _opened(context, control.word(0), lesson)
    else:
        message = await _resumed(context, _clicked_kind(context))
    return Response(message, in_place=context.on_private and control.action != "learn.open")


async def after_solving(context: Context) -> Response:
    kind = _clicked_kind(context)
    progress = await progress_in(context, kind)
    lesson = progress.after_solving(context.clicked.word(1))
    return Response(_opened(context, kind, lesson) if lesson else _contents(context, kind, progress))


async def show_contents(context: Context) -> Response:
    kind = _clicked_kind(context)
    return Response(_contents(context, kind, await progress_in(context, kind)), in_place=context.on_private)


def _clicked_kind(context: Context) -> str:
    if (kind := context.clicked.word(0)) not in COURSES:
        raise unknown_control()
    return kind


def _opened(context: Context, kind: str, lesson: Lesson) -> Message:
    return views.explanation(context, Bookmark.opening(kind, lesson), 0)


async def _resumed(context: Context, kind: str) -> Message:
    progress = await progress_in(context, kind)
    lesson = progress.next_lesson()
    return _opened(context, kind, lesson) if lesson else _contents(context, kind, progress)


def _how_far(progress: Progress) -> Text:
    return Text.plural(
        "{done} of {count} lesson finished",
        "{done} of {count} lessons finished",
        done=progress.count,
        count=len(progress.course),
    )


async def _courses(context: Context) -> Message:
    entries, buttons = [], []
    for kind in COURSES:
        puzzle, progress = puzzle_of(kind), await progress_in(context, kind)
        entries += [joined([puzzle.emoji, bold(puzzle.title)]), small(puzzle.tagline, _how_far(progress))]
        buttons.append(
            Button(control_id("learn.next", 0, kind), SHORT_TITLES.get(kind, puzzle.title), emoji=puzzle.emoji)
        )
    about = Text("Each course starts with a tiny board, one move at a time. Nothing is timed, and only you see it.")
    text = lines(heading(Text("What would you like to learn?")), about, *entries)
    return context.tell(text, *chunks(buttons, 2), (Button(control_id("play.menu"), Text("More games")),))


def _contents(context: Context, kind: str, progress: Progress) -> Message:
    puzzle, following = puzzle_of(kind), progress.next_lesson()
    entries, options, grade = [], [], None
    for number, lesson in enumerate(progress.course, 1):
        if lesson.grade != grade:
            entries.append(bold(_GRADES[grade := lesson.grade]))
        sign = "✅" if progress.has(lesson) else "👉" if lesson is following else "⬜"
        title = joined([number, lesson.title], " · ")
        entries.append(joined([sign, title]))
        options.append(MenuOption(slug(lesson), title, lesson.gist, sign))
    if following:
        first = Button(
            control_id("learn.next", 0, kind, slug(following)), Text("Next: {title}", title=following.title), "primary"
        )
    else:
        first = views.play_button(kind, progress.course[-1].grade)
    return context.tell(
        lines(
            heading(joined([puzzle.emoji, puzzle.title])),
            small(_how_far(progress), None if following else views.COURSE_DONE),
            *entries,
        ),
        Menu(control_id("learn.next", 0, kind), Text("Choose any lesson"), tuple(options)),
        (first, Button(control_id("learn.next"), Text("Other courses"))),
    )


_OPTIONS = (
    Option("kind", Text("The puzzle to learn"), choices=tuple(COURSES)),
    Option("technique", Text("A lesson to go straight to"), suggests=True),
)
COMMANDS = {
    "learn": Spec(learn, Text("Learn a puzzle, from its rules to its hardest technique"), _OPTIONS, _suggestions)
}
CONTROLS: dict[str, Handler] = {
    "learn.open": open_lesson,
    "learn.next": open_lesson,
    "learn.after": after_solving,
    "learn.course": show_contents,
}
