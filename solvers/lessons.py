"""What a course is made of: lessons that explain something with a picture, and then ask about it."""

from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from solvers.puzzle import Assets, Budget, Marks
from solvers.wording import NOTHING, Text


class Figure(NamedTuple):
    """A board as a lesson shows it."""

    board: object
    marks: Marks = Marks()
    notes: Mapping[str, tuple[int, ...]] = {}  # pencil marks, by cell
    unseen: Text = NOTHING  # what the picture shows and the board's own words leave out


class Page(NamedTuple):
    text: Text
    figure: Figure


class Choice(NamedTuple):
    label: Text
    verdict: Page | None = None  # why it is right or wrong; with none, it only keeps its place among the keys
    is_right: bool = False


class Question(NamedTuple):
    page: Page
    ask: Text
    choices: tuple[Choice, ...]  # exactly one is right
    row_length: int = 5

    @property
    def answer(self) -> Choice:
        return next(choice for choice in self.choices if choice.is_right)


class Workshop(NamedTuple):
    """What an exercise is made with. The same seed and language must give the same exercise."""

    rng: Random
    budget: Budget
    assets: Assets
    language: str  # the learner's, by name


Exercise = tuple[Question, ...]  # one question, or each move of a guided board


class Lesson(NamedTuple):
    name: str  # a technique's lesson has the name that hints give it
    title: Text
    gist: Text  # at most 100 characters, in every language
    grade: str  # the easiest that needs it
    pages: tuple[Page, ...]
    exercise: Callable[[Workshop], Exercise]
    rounds: int = 3  # the exercises to get right at the first try; 0 for a guided board, which is only to be finished
    covers: tuple[str, ...] = ()  # other techniques of hints that it explains
    parting: Text = NOTHING  # said when it is finished


Course = tuple[Lesson, ...]

FIRST_BOARD = "first board"
