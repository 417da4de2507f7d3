"""Which lessons a member has finished. It is all that is stored: the rest is in the buttons' ids."""

from dataclasses import dataclass

from bot.commands.core.context import Context
from bot.commands.lessons.courses import COURSES
from solvers.lessons import Course, Lesson
from solvers.puzzle import DIFFICULTIES


@dataclass(frozen=True)
class Progress:
    course: Course
    finished: tuple[str, ...]  # by name, the latest last

    @property
    def count(self) -> int:
        return sum(map(self.has, self.course))

    def has(self, lesson: Lesson) -> bool:
        return lesson.name in self.finished

    def next_lesson(self) -> Lesson | None:
        """Onwards from the latest, so that someone who skipped ahead is not sent back until the end."""
        names = [lesson.name for lesson in self.course]
        start = names.index(self.finished[-1]) if self.finished and self.finished[-1] in names else 0
        return next((lesson for lesson in self.course[start:] + self.course[:start] if not self.has(lesson)), None)

    def after_solving(self, grade: str) -> Lesson | None:
        """Someone who solves boards without the course joins it at the next grade's techniques."""
        if self.finished or grade not in DIFFICULTIES:
            return self.next_lesson()
        harder = DIFFICULTIES[DIFFICULTIES.index(grade) + 1 :] or DIFFICULTIES[-1:]
        return next((lesson for lesson in self.course if lesson.grade in harder), self.course[-1])


async def progress_in(context: Context, kind: str) -> Progress:
    finished = await context.services.memos.load(context.member.id, f"lessons {kind}", tuple[str, ...])
    return Progress(COURSES[kind], finished or ())


async def finish(context: Context, kind: str, lesson: Lesson) -> Progress:
    async with context.services.lock("lessons", context.member.id):
        earlier = (await progress_in(context, kind)).finished
        finished = (*(name for name in earlier if name != lesson.name), lesson.name)
        await context.services.memos.save(context.member.id, f"lessons {kind}", finished)
    return Progress(COURSES[kind], finished)
