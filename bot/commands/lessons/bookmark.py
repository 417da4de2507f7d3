"""Where a member is in a lesson. It rides in each control's id, so any lesson's message works on after a restart."""

from random import Random
from typing import NamedTuple, Self

from bot.commands.core.controls import Control, control_id, unknown_control
from bot.commands.lessons.courses import lesson_on, slug
from solvers.lessons import Lesson


class Bookmark(NamedTuple):
    kind: str
    lesson: Lesson
    seed: int  # of the exercise
    score: int = 0  # the exercises got right at the first try
    step: int = 0  # the exercise's question
    tried: int = 0  # a mask of its wrong choices

    @classmethod
    def opening(cls, kind: str, lesson: Lesson) -> Self:
        return cls(kind, lesson, Random().randrange(10**9))

    @classmethod
    def of(cls, control: Control) -> Self:
        if not (lesson := lesson_on(control.word(0), control.word(1))):
            raise unknown_control()
        return cls(control.word(0), lesson, *map(control.number, range(2, OWN_ARGUMENTS)))

    def control(self, action: str, *more: object) -> str:
        return control_id(action, 0, self.kind, slug(self.lesson), *self[2:], *more)

    def next_exercise(self) -> Self:
        return self._replace(seed=self.seed + 1, step=0, tried=0)


OWN_ARGUMENTS = len(Bookmark._fields)
