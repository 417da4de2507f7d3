"""The courses on offer, and the buttons that lead to them from boards."""

from bot.chat import Button
from bot.commands.core.controls import control_id
from bot.kinds import DECLARED
from solvers.lessons import Lesson
from solvers.wording import Text

COURSES = {name: course for name, kind in DECLARED.items() if (course := kind.course())}
NEXT_LESSON = Text("Next lesson")


def slug(lesson: Lesson) -> str:
    """Its name in a control's id."""
    return lesson.name.replace(" ", "-")


def lesson_on(kind: str, technique: str) -> Lesson | None:
    """Takes a name or a slug."""
    name = technique.replace("-", " ")
    return next((lesson for lesson in COURSES.get(kind, ()) if name in (lesson.name, *lesson.covers)), None)


def course_link(kind: str) -> tuple[Button, ...]:
    return (Button(control_id("learn.open", 0, kind), Text("Learn")),) if kind in COURSES else ()


def technique_link(kind: str, technique: str) -> tuple[Button, ...]:
    """For a hint. One that comes from search, or shows a mistake, has no lesson."""
    if not (lesson := lesson_on(kind, technique)):
        return ()
    return (Button(control_id("learn.open", 0, kind, slug(lesson)), Text("Lesson"), emoji="🎓"),)


def link_after_solving(kind: str, grade: str) -> tuple[Button, ...]:
    return (Button(control_id("learn.after", 0, kind, grade), NEXT_LESSON, emoji="🎓"),) if kind in COURSES else ()
