"""What every puzzle offers. Boards are immutable, so a refused move can never leave one half changed."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from random import Random
from typing import ClassVar, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

BoardT = TypeVar("BoardT", bound=Struct)

BUDGET_SECONDS = 10.0
DIFFICULTIES = ("easy", "medium", "hard")


class PuzzleError(Exception):
    """Bad input. The message is one line of plain text that names the cause and what to do next."""


class GaveUp(Exception):
    """A search ran out of budget, which says nothing about whether an answer exists."""


class Budget:
    """The time that one piece of work may take, and a count of the steps it has made."""

    def __init__(self, seconds: float = BUDGET_SECONDS, max_steps: int | None = None) -> None:
        self.seconds = seconds
        self.steps = 0
        self._max_steps = max_steps
        self._deadline = time.monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if time.monotonic() >= self._deadline:
            raise GaveUp(f"Gave up after {self.seconds:g} s.")
        if self._max_steps is not None and self.steps > self._max_steps:
            raise GaveUp(f"Gave up after {self._max_steps:,} steps.")


class Assets(Protocol):
    """Word lists and layouts, passed in so that solvers do no I/O of their own."""

    def read(self, path: str) -> str: ...

    def names(self, folder: str) -> list[str]:
        """The names of the folder's files without their suffixes, sorted."""


class Options(Struct, frozen=True, kw_only=True):
    """What was asked of a generator. None means the puzzle's default."""

    size: int | None = None
    difficulty: str | None = None
    theme: str | None = None
    language: str | None = None
    words: str | None = None
    layout: str | None = None


class Made(Struct, Generic[BoardT], frozen=True):
    """A board that is ready to play."""

    board: BoardT
    difficulty: str  # the grade really made; for mahjong, the layout
    note: str = ""  # anything that differs from what was asked
    words: tuple[str, ...] | None = None


class Played(Struct, Generic[BoardT], frozen=True):
    board: BoardT
    summary: str  # reads on from the player's name: "put 7 in B3"


class Marks(Struct, frozen=True, kw_only=True):
    """What to point at in a picture, by the names that /answer uses for cells or tiles."""

    focus: tuple[str, ...] = ()
    context: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    pairs: tuple[tuple[str, str], ...] = ()  # numbered tile pairs, or a word's two ends


class Remark(Struct, frozen=True):
    text: str
    marks: Marks = Marks()


class Hint(Struct, frozen=True):
    technique: str
    stages: tuple[Remark, ...]  # each gives away more than the last: where to look, why, the answer
    cells: tuple[str, ...]
    move: str | None  # as /answer takes it

    @property
    def text(self) -> str:
        return " ".join(stage.text for stage in self.stages)


class Solution(Struct, Generic[BoardT], frozen=True, kw_only=True):
    status: Literal["solved", "impossible", "gave_up"]
    steps: int
    unique: bool | None = None
    solution: object = None  # as `solve --json` prints it
    text: str = ""  # the same for a person to read
    message: str = ""  # why it is not solved, or where two solutions differ, or which words are absent
    board: BoardT | None = None  # what to draw
    marks: Marks = Marks()


class Choice(Struct, frozen=True):
    """A move that can be picked from a menu."""

    label: str
    move: str


class Puzzle(ABC, Generic[BoardT]):
    """One kind of puzzle.

    A board holds its own history. Players are small numbers, in the order they first moved.
    Methods that take a budget run in a worker process; the others must return within a few milliseconds.
    All text is plain: the caller escapes it.
    """

    kind: ClassVar[str]
    title: ClassVar[str]
    board_type: type[BoardT]
    methods: ClassVar[tuple[str, ...]]  # the first is the default
    unit: ClassVar[str]  # what `contributions` counts, in the singular: "cell", "word", "pair"
    rules: ClassVar[str]  # how to play, with an example, for /help
    move_examples: ClassVar[tuple[str, ...]]  # the simplest first
    text_example: ClassVar[str]  # a tiny puzzle that `read` accepts

    @abstractmethod
    def generate(self, options: Options, rng: Random, budget: Budget, assets: Assets) -> Made[BoardT]:
        """Raises PuzzleError for options it cannot honour, and GaveUp if it made nothing in time."""

    @abstractmethod
    def read(self, text: str) -> BoardT:
        """Raises PuzzleError with the line and the cause."""

    @abstractmethod
    def write(self, board: BoardT) -> str:
        """The present position, as `read` takes it."""

    @abstractmethod
    def heading(self, board: BoardT) -> str:
        """Such as "Kakuro 8×8"."""

    @abstractmethod
    def progress(self, board: BoardT) -> str:
        """Such as "12 of 40 cells filled"."""

    @abstractmethod
    def play(self, board: BoardT, moves: str, player: int) -> Played[BoardT]:
        """Applies all of the moves, or raises PuzzleError if any is bad or nothing would change."""

    @abstractmethod
    def undo(self, board: BoardT, player: int) -> Played[BoardT]:
        """Raises PuzzleError if there is nothing for this player to take back."""

    @abstractmethod
    def is_solved(self, board: BoardT) -> bool:
        """Judged by the rules, never against a stored answer."""

    @abstractmethod
    def contributions(self, board: BoardT) -> dict[int, int]:
        """How many units of the present position each player made."""

    @abstractmethod
    def check(self, board: BoardT, budget: Budget) -> Remark:
        """Whether the position can still be finished, and if not, what is wrong."""

    @abstractmethod
    def hint(self, board: BoardT, budget: Budget, cell: str | None = None) -> Hint:
        """The same position always gives the same hint. Raises PuzzleError if there is none to give, or GaveUp."""

    @abstractmethod
    def solve(self, board: BoardT, budget: Budget, method: str | None = None) -> Solution[BoardT]:
        """Solves the puzzle, whatever mistakes players have made in it. Never raises GaveUp."""

    def walkthrough(self, board: BoardT, budget: Budget) -> Iterator[Hint]:
        """Every step from this position to the end."""
        while not self.is_solved(board):
            hint = self.hint(board, budget)
            yield hint
            if hint.move is None:
                return
            board = self.play(board, hint.move, 0).board

    def prepare(self, board: BoardT, budget: Budget) -> Made[BoardT]:
        """Makes a member's own puzzle ready to play, or raises PuzzleError if it cannot be played."""
        if self.is_solved(board):
            raise PuzzleError("That puzzle is already finished, so there is nothing to play.")
        solution = self.solve(board, budget)
        if solution.status == "impossible":
            raise PuzzleError(solution.message)
        return Made(board, "imported", solution.message)

    def size(self, board: BoardT) -> str:
        """Such as "8×8", or nothing if the grade says it all. Records are stored under this, so it never changes."""
        return ""

    def choices(self, board: BoardT) -> tuple[Choice, ...]:
        """Moves to offer in a menu, for puzzles that have few enough."""
        return ()

    def is_stuck(self, board: BoardT) -> bool:
        """True if the board is unfinished and no move is left."""
        return False

    def reshuffle(self, board: BoardT, player: int, rng: Random, budget: Budget) -> Played[BoardT]:
        raise PuzzleError(f"{self.title} boards cannot be reshuffled.")
